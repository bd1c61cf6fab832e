//! The checks that every command shares: ranges, one dimension, complete vectors.

use collide::{Error, Mass, Vector};

use super::{
    fault::{Checked, Fault, listed, quoted},
    fields::{BodyFields, Field, Fields, Kind, Part, Range, VECTORS},
    names::Target,
    numbers::shortest,
    record::{Record, Text},
    set::Set,
    store::Values,
    units::Quantity,
    values::{Parts, Value, heading},
    vocabulary::misspelt,
    warning::{Warning, Warnings},
};

/// Values that are refused unless an option allows them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leniency {
    pub superelastic: bool,
    pub zero_mass_fixed: bool,
    /// Whether an empty component is an unknown, and so still counts as a dimension.
    pub has_unknowns: bool,
}

/// A record whose values are each in range, and agree on the number of dimensions.
#[derive(Clone, Copy)]
pub struct Scenario<'a> {
    pub record: &'a Record,
    pub dimension: usize,
    pub warnings: Warnings,
}

impl<'a> Scenario<'a> {
    #[inline(always)]
    pub fn new(record: &'a mut Record, leniency: Leniency) -> Checked<Self> {
        for mass in [Field::Ma, Field::Mb] {
            if leniency.zero_mass_fixed && record.values.number(mass) == Some(0.0) {
                record.values.put(mass, Value::Number(f64::INFINITY));
            }
        }
        for (name, _, other) in record.carried() {
            if let Some(meant) = other.resembles.filter(|&(field, part)| {
                !record.values.is_taken(&Target { field, part, unit: None })
            }) {
                return Err(misspelt(name, meant));
            }
        }
        for field in record.values.plain().iter() {
            if let (Kind::Number(range), Some(number)) =
                (field.spec().kind, record.values.number(field))
            {
                check_range(field, range, number, leniency)?;
            }
        }
        let dimension =
            dimension(&record.values, if leniency.has_unknowns { record.room } else { 0 })?;
        if !record.may_be_grouped.is_empty() {
            check_is_vector(record)?;
        }
        let mut warnings = Warnings::default();
        let lone_normal = record.values.number(Field::Normal);
        warnings
            .add_if(lone_normal.is_some_and(|normal| normal.abs() > 1.0), Warning::NormalIsNoAngle);
        warnings.add_if(mixes_units(record), Warning::MixedUnits);
        Ok(Self { record, dimension, warnings })
    }

    #[inline(always)]
    pub fn has(&self, field: Field) -> bool {
        self.record.given().has(field)
    }

    #[inline(always)]
    pub fn number(&self, field: Field) -> Option<f64> {
        self.record.values.number(field)
    }

    /// The one of `choices` that the field names. They stand in the order of its words.
    #[inline(always)]
    pub fn choice<T: Copy, const N: usize>(&self, field: Field, choices: [T; N]) -> T {
        choices[self.record.values.word(field).unwrap_or(0)]
    }

    #[inline]
    pub fn sticks(&self) -> bool {
        self.choice(Field::Stick, [false, true])
    }

    #[inline(always)]
    pub fn mass(&self, field: Field) -> Option<Mass> {
        Mass::new(self.number(field)?).ok()
    }

    /// A vector that has to be complete if it is there at all.
    #[inline(always)]
    pub fn vector(&self, field: Field) -> Checked<Option<Vector>> {
        match self.record.values.components(field, self.dimension) {
            None if self.has(field) => self.vector_in_other_form(field).map(Some),
            components => Ok(components),
        }
    }

    #[inline(never)]
    fn vector_in_other_form(&self, field: Field) -> Checked<Vector> {
        let Some(Value::Vector(parts)) = &self.record.get(field) else {
            return Ok(Vector::new(self.number(field).unwrap_or(0.0), 0.0, 0.0));
        };
        match (parts.get(Part::Speed), parts.get(Part::Angle)) {
            (Some(speed), Some(angle)) => Ok(heading(angle) * speed),
            (None, Some(angle)) if field == Field::Normal => Ok(heading(angle)),
            (Some(0.0), None) => Ok(Vector::zeros()),
            (None, None) => Err(incomplete(field, parts, &Part::AXES[..self.dimension])),
            _ => Err(incomplete(field, parts, &[Part::Speed, Part::Angle])),
        }
    }

    /// A velocity that may be left out only for an immovable body, which is then at rest.
    #[inline(always)]
    pub fn velocity(&self, body: &BodyFields) -> Checked<Vector> {
        match self.vector(body.velocity)? {
            Some(velocity) => Ok(velocity),
            None if self.mass(body.mass).is_some_and(Mass::is_infinite) => Ok(Vector::zeros()),
            None => Err(self.missing(body.velocity, "give it, or 0 for a body at rest")),
        }
    }

    /// An angular velocity, on the z axis in 2D.
    #[inline(always)]
    pub fn spin(&self, field: Field) -> Checked<Option<Vector>> {
        if !self.has(field) {
            return Ok(None);
        }
        let about_z = match self.record.get(field) {
            Some(Value::Number(number)) => number,
            Some(Value::Vector(parts)) if self.dimension < 3 => parts.cartesian().z,
            Some(Value::Vector(_)) => return self.vector(field),
            _ => return Ok(None),
        };
        match self.dimension {
            1 if about_z != 0.0 => Err(cannot_turn(field)),
            3 if about_z != 0.0 => Err(Fault::at(
                field,
                format!(
                    "in 3D a spin needs its axis; write 0,0,{} for a spin about z",
                    shortest(about_z)
                ),
            )),
            _ => Ok(Some(Vector::new(0.0, 0.0, about_z))),
        }
    }

    #[cold]
    pub fn missing(&self, field: Field, remedy: &str) -> Fault {
        let fault = Fault::missing(field, remedy);
        let unknown: Vec<_> = self
            .record
            .carried()
            .filter(|(_, text, other)| {
                other.is_unexpected && !matches!(text, Text::Json(json) if json.contains('{'))
            })
            .take(4)
            .collect();
        if unknown.is_empty() {
            return fault;
        }
        let names = listed(unknown.iter().map(|carried| quoted(carried.0)), "or");
        fault.advising(&format!("If it is {names}, add --map {}=NAME", field.name()))
    }
}

/// The one number of dimensions that all the vectors allow; of several, at least `room`.
#[inline(always)]
fn dimension(values: &Values, room: usize) -> Checked<usize> {
    let [x, y, z, speed, angle] = Part::ALL.map(|part| values.with_part(part));
    for field in (speed | angle).iter() {
        if let Some(Value::Vector(parts)) = values.get(field) {
            check_polar(field, &parts)?;
        }
    }
    // A bare 0 is a vector of any size, and a spin about z alone fits 2D too.
    let on_a_line: Fields = (values.plain() & VECTORS)
        .iter()
        .filter(|&field| values.number(field) != Some(0.0))
        .collect();
    let solid = (z & VECTORS) | ((x | y) - VECTORS) | values.tensors();
    let (whole, flat) = (values.whole_vectors() & x, y | angle);
    let (size, widest) =
        if solid.is_empty() { (1 + usize::from(!flat.is_empty()), flat) } else { (3, solid) };
    let (line, plane) = (on_a_line | (whole - y), angle | (whole - z));
    match size {
        2.. if !line.is_empty() => Err(mixed_dimensions((1, line), (size, widest))),
        3 if !plane.is_empty() => Err(mixed_dimensions((2, plane), (size, widest))),
        _ if line.is_empty() && plane.is_empty() => Ok(size.max(room)),
        _ => Ok(size),
    }
}

/// `1,200` is a vector beside other vectors. Where only velocities like it make the scenario 2D, it may not be.
#[cold]
fn check_is_vector(record: &Record) -> Checked<()> {
    let planar = record.values.with_part(Part::Y) | record.values.with_part(Part::Angle);
    let is_doubtful =
        |field: Field| record.may_be_grouped.has(field) && field.spec().quantity == Quantity::Speed;
    match planar.iter().next() {
        Some(field) if planar.iter().all(is_doubtful) => Err(Fault::at(
            field,
            "is ambiguous, as its comma may be a thousands separator; write a number as 1200, and a vector as (1, 200)",
        )),
        _ => Ok(()),
    }
}

fn check_polar(field: Field, parts: &Parts) -> Checked<()> {
    let name = field.name();
    let has_angle = parts.given.has(Part::Angle);
    let numbers = parts.given.iter().count();
    if has_angle && (numbers > 2 || parts.given.has(Part::Z))
        || numbers > 3
        || parts.given.has_all(&[Part::X, Part::Y])
    {
        return Err(Fault::at(
            field,
            "is given both by components and by speed or angle; keep one of the two",
        ));
    }
    match parts.get(Part::Speed) {
        Some(speed) if !(0.0..=f64::MAX).contains(&speed) => Err(Fault::at(
            field,
            format!(
                "a speed must be finite and 0 or more, but is {}; put the direction in `{name}_angle`",
                shortest(speed)
            ),
        )),
        _ if parts.get(Part::Angle).is_some_and(f64::is_infinite) => Err(Error::Overflow.into()),
        _ => Ok(()),
    }
}

#[inline(always)]
fn check_range(field: Field, range: Range, number: f64, leniency: Leniency) -> Checked<()> {
    let is_inside = match range {
        Range::Mass => number > 0.0,
        _ if number.is_infinite() => false,
        Range::Any => true,
        Range::NotNegative => number >= 0.0,
        Range::Positive => number > 0.0,
        Range::Share => (0.0..=1.0).contains(&number),
        Range::Restitution => number >= 0.0 && (number <= 1.0 || leniency.superelastic),
    };
    if is_inside { Ok(()) } else { Err(out_of_range(field, range, number)) }
}

#[cold]
fn out_of_range(field: Field, range: Range, number: f64) -> Fault {
    let found = shortest(number);
    let percentage =
        format!("if you meant {found}%, write {found}% or {}", shortest(number / 100.0));
    let (rule, remedy) = match range {
        _ if number == f64::INFINITY => ("finite", "use larger units"),
        Range::Mass if number == 0.0 => {
            ("above 0", "write inf for an immovable body, or add --zero-mass-fixed to read 0 so")
        }
        Range::Mass => ("above 0", "write inf for an immovable body"),
        Range::Share | Range::Restitution if (5.0..=100.0).contains(&number) => {
            ("between 0 and 1", percentage.as_str())
        }
        Range::Restitution if number > 1.0 => {
            ("between 0 and 1", "add --superelastic if the impact releases energy")
        }
        Range::Restitution => {
            ("between 0 and 1", "use 0 for no bounce and 1 for a perfectly elastic one")
        }
        Range::Share => {
            ("between 0 and 1", "use 0 to remove none of the overlap and 1 for all of it")
        }
        _ if field == Field::Penetration => {
            ("0 or more", "it is a depth of overlap, so use 0 for bodies that only touch")
        }
        Range::Positive => ("above 0", "give a length of time such as 1/60 or 5 ms"),
        Range::Any | Range::NotNegative => ("0 or more", "drop the minus sign, or use 0 for none"),
    };
    Fault::at(field, format!("must be {rule}, but is {found}; {remedy}"))
}

#[inline(always)]
fn mixes_units(record: &Record) -> bool {
    let is_finite = |field: Field| record.values.number(field).is_none_or(f64::is_finite);
    record.in_other_unit.iter().any(|foreign| {
        record
            .bare
            .iter()
            .any(|bare| bare.spec().quantity == foreign.spec().quantity && is_finite(bare))
    })
}

#[cold]
fn mixed_dimensions((fewest, narrow): (usize, Fields), (most, wide): (usize, Fields)) -> Fault {
    let [narrow, wide] = [narrow, wide].map(|fields| fields.iter().next().map_or("", Field::name));
    Fault::new(format!(
        "`{wide}` is {most}D but `{narrow}` is {fewest}D; give every vector the same number of components, as in 5,0 or 5@0 for 2D"
    ))
}

#[cold]
fn incomplete(field: Field, parts: &Parts, needed: &[Part]) -> Fault {
    let names = |set: Set<Part>| {
        listed(set.iter().map(|part| format!("`{}_{}`", field.name(), part.name())), "and")
    };
    Fault::new(format!(
        "{} is given without {}; give the whole vector",
        names(parts.given),
        names(Set::of(needed) - parts.given)
    ))
}

#[cold]
pub fn cannot_turn(field: Field) -> Fault {
    Fault::at(field, "a body cannot turn in 1D; give the vectors two components, such as 5,0")
}
