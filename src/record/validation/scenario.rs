//! A validated record, and its values in the form that commands need.

use collide::Vector;
use enumset::EnumSet;

use super::{bare_numbers, validate::validate};
use crate::{
    analysis::{Warning, Warnings, heading},
    record::{
        fields::{
            field::{Field, STAND_INS},
            key::{Key, Scope},
        },
        values::{element::names, stand_in::derive, store::Record},
    },
    value::{
        InputError, Notation, POLAR, Parsed, Part, Parts, Quantity, Result, Value, axes, listed,
        shortest,
    },
};

/// Values that are refused unless an option or the command allows them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leniency {
    pub superelastic: bool,
    pub zero_mass_fixed: bool,
    /// An empty component is an unknown, and so still counts as a dimension.
    pub has_unknowns: bool,
    /// A value afterwards may be NaN or infinite.
    pub non_finite: bool,
    /// How to read a quaternion of four bare numbers.
    pub quaternion_order: Option<QuaternionOrder>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum QuaternionOrder {
    ScalarFirst,
    ScalarLast,
}

/// A record whose values are each in range, and agree on the number of dimensions.
#[derive(Clone, Copy)]
pub struct Scenario<'a> {
    pub record: &'a Record,
    pub dimension: usize,
    pub warnings: Warnings,
    /// Every way in which its numbers were written, as validation found them.
    pub notation: EnumSet<Notation>,
}

impl<'a> Scenario<'a> {
    #[inline(always)]
    pub fn new(record: &'a mut Record, leniency: Leniency) -> Result<Self> {
        if leniency.zero_mass_fixed {
            record.fix_zero_masses();
            record.edit_elements(|ball| {
                ball.fix_zero_masses();
                Ok(())
            })?;
        }
        let has_stand_ins = !record
            .given()
            .fields()
            .is_disjoint(STAND_INS | Field::StoppingDistance | Field::Shape);
        let mut warnings = if has_stand_ins { derive(record)? } else { Warnings::empty() };
        let measured = if leniency.has_unknowns { take_negative_restitution(record) } else { None };
        let validated = match validate(record, leniency.superelastic) {
            Err(_) if record.drop_repeated_parts() => validate(record, leniency.superelastic)?,
            validated => validated?,
        };
        if let Some(parsed) = measured {
            record.replace(Field::Restitution.into(), parsed);
        }
        let mut dimension = validated.dimensions.iter().next().map_or(1, |fewest| fewest as usize);
        if leniency.has_unknowns && validated.dimensions.len() > 1 {
            dimension = dimension.max(record.declared_dimension);
        }
        record.check_doubts(dimension)?;
        if validated.notation.contains(Notation::BareQuaternion) {
            order_quaternions(record, leniency.quaternion_order)?;
        }
        if validated.notation.contains(Notation::UnitVectors) {
            record.complete_unit_vectors(dimension);
        }
        if validated.notation.contains(Notation::Unknown) {
            if !leniency.has_unknowns
                && let Some(key) = record.written(Notation::Unknown).next()
            {
                return Err(
                    key.error("\"?\" is not a number; give one, or let collide solve find it")
                );
            }
            record.take_out_unknowns();
        }
        if validated.notation.contains(Notation::NotFinite) {
            record.take_out_non_finite();
            if !leniency.non_finite
                && let Some(key) = record.not_finite.iter().next()
            {
                return Err(key.error("is not a finite number; give one, or leave the field out"));
            }
        }
        let has_other_unit = validated.notation.contains(Notation::OtherUnit)
            || !record.replaced_with_unit.is_empty();
        if has_other_unit && validated.notation.contains(Notation::Bare) {
            warnings |= bare_numbers::check(record)?;
        }
        Ok(Self { record, dimension, warnings, notation: validated.notation })
    }

    /// Visits each element of a list as a scenario by itself, with its name. An error names it.
    pub fn for_each_element(
        &self,
        list: Field,
        mut visit: impl FnMut(&str, &Scenario<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut record = Box::<Record>::default();
        let named = self.record.elements.iter().zip(names(&self.record.elements));
        for (element, name) in named.filter(|(element, _)| element.list == list) {
            record.load(element);
            record.complete_unit_vectors(self.dimension);
            visit(&name, &Scenario { record: &record, ..*self })
                .map_err(|error| element.error(&name, error))?;
        }
        Ok(())
    }

    /// Its id, for a picture.
    pub fn title(&self) -> Option<String> {
        self.record.id().map(|id| id.plain().into())
    }

    /// False where the masses give only their ratio.
    pub fn has_mass_unit(&self) -> bool {
        !self.warnings.contains(Warning::MassesHaveNoUnit)
    }

    pub fn has(&self, key: impl Into<Key>) -> bool {
        self.record.given().has(key)
    }

    #[inline(always)]
    pub fn number(&self, key: impl Into<Key>) -> Option<f64> {
        self.record.get(key)?.as_number()
    }

    pub fn switch(&self, field: Field) -> bool {
        matches!(self.record.get(field), Some(Value::Switch(true)))
    }

    /// A vector that has to be complete if it is given at all.
    #[inline(always)]
    pub fn vector(&self, key: impl Into<Key>) -> Result<Option<Vector>> {
        let key = key.into();
        match self.record.get(key) {
            Some(Value::Vector(parts)) => self.vector_of(key, parts).map(Some),
            Some(&Value::Number(x)) => Ok(Some(Vector::new(x, 0.0, 0.0))),
            _ => Ok(None),
        }
    }

    /// Whether there is a component for each dimension.
    #[inline(always)]
    pub fn is_complete(&self, parts: &Parts) -> bool {
        parts.given().is_superset(axes(self.dimension))
    }

    /// The vector that these parts make, as the key's value.
    #[inline(always)]
    pub fn vector_of(&self, key: Key, parts: &Parts) -> Result<Vector> {
        if self.is_complete(parts) { Ok(parts.cartesian()) } else { self.polar(key, parts) }
    }

    #[cold]
    fn polar(&self, key: Key, parts: &Parts) -> Result<Vector> {
        match (self.record.speed(key, parts)?, parts.angle()) {
            (Some(speed), Some(angle)) => Ok(heading(angle) * speed),
            (None, Some(angle)) if key.field == Field::Normal => Ok(heading(angle)),
            (Some(0.0), None) => Ok(Vector::zeros()),
            (Some(speed), None) if self.dimension == 1 && key == Field::Velocity.of(Scope::A) => {
                Ok(Vector::x() * speed)
            }
            (None, None) => Err(incomplete(key, parts, axes(self.dimension))),
            (Some(_), None) if self.dimension == 1 && key.quantity() == Quantity::Speed => {
                let reason = if key.scope == Scope::Scenario {
                    ""
                } else {
                    ", as only A is taken to move along +x"
                };
                Err(incomplete(key, parts, POLAR)
                    .with_advice(&format!("In 1D, give `{key}` with its sign{reason}")))
            }
            (Some(_), None) if key.scope != Scope::Scenario && self.has(Field::Angle.of(key.scope)) => {
    Err(incomplete(key, parts, POLAR).with_advice(&format!(
        "`{}` turns a shape; if it is the direction of travel, call it `{key}_angle`, or give its column to that with --map",
        Field::Angle.of(key.scope)
    )))
}
_ => Err(incomplete(key, parts, POLAR)),
        }
    }

    /// An angular velocity, on the z axis in 2D.
    #[inline(always)]
    pub fn spin(&self, key: Key) -> Result<Option<Vector>> {
        let about_z = match self.record.get(key) {
            Some(&Value::Number(number)) => number,
            Some(Value::Vector(parts)) if self.dimension < 3 => parts.cartesian().z,
            None => return Ok(None),
            _ => return self.vector(key),
        };
        match self.dimension {
            1 if about_z != 0.0 => Err(cannot_turn(key)),
            3 if about_z != 0.0 => Err(key.error(format!(
                "in 3D a spin needs its axis; write 0,0,{} for a spin about z",
                shortest(about_z)
            ))),
            _ => Ok(Some(Vector::new(0.0, 0.0, about_z))),
        }
    }

    #[cold]
    pub fn missing(&self, key: impl Into<Key>, remedy: &str) -> InputError {
        let key = key.into();
        let mut error = InputError::new(format!("`{key}` is missing; {remedy}"));
        if matches!(key.field, Field::Mass | Field::Velocity) {
            error = error.with_advice_for_flags("To take it from standard input, add -");
        }
        if self.record.passthrough().iter().any(|(column, _)| column.is_unknown) {
            error = error.with_advice("If the input has it under another name, give that to --map");
        }
        error
    }
}

/// Puts the scalar of each quaternion that was written as four bare numbers first.
#[cold]
fn order_quaternions(record: &mut Record, order: Option<QuaternionOrder>) -> Result<()> {
    for key in Vec::from_iter(record.written(Notation::BareQuaternion)) {
        let Some(order) = order else {
            return Err(key.error(
                "four bare numbers are ambiguous, as engines differ in whether w comes first or last; add --quaternion-order wxyz or xyzw, or name them, as in w=1 x=0 y=0 z=0",
            ));
        };
        let mut numbers = record.slot(key).value.numbers();
        if order == QuaternionOrder::ScalarLast {
            numbers.rotate_right(1);
        }
        record.replace(key, Value::List(numbers.into_iter().map(Value::Number).collect()).into());
    }
    Ok(())
}

/// Beside all four velocities a restitution is a result, which for a crash is often a little below 0.
fn take_negative_restitution(record: &mut Record) -> Option<Parsed> {
    let is_negative = (-1.0..0.0).contains(&record.get(Field::Restitution)?.as_number()?);
    let is_result = record.given().both_have(Field::Velocity | Field::VelocityAfter);
    if is_negative && is_result { record.take(Field::Restitution.into()) } else { None }
}

fn incomplete(key: Key, parts: &Parts, needed: EnumSet<Part>) -> InputError {
    let names = |parts: EnumSet<Part>| {
        listed(parts.iter().map(|part| format!("`{}`", key.with_part(part))), "and")
    };
    InputError::new(format!(
        "{} is given without {}; give the whole vector",
        names(parts.given()),
        names(needed - parts.given().iter().map(Part::rivals).sum::<EnumSet<_>>())
    ))
}

pub fn cannot_turn(key: Key) -> InputError {
    key.error("a body cannot turn in 1D; give the vectors two components, such as 5,0")
}
