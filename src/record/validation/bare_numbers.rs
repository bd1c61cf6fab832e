//! A number without a unit is taken as SI only where nothing suggests another unit.

use enumset::EnumSet;
use strum::EnumCount;

use super::validate::place_of;
use crate::{
    analysis::{Warning, Warnings},
    record::{
        fields::{
            field::Field,
            key::{Key, SCOPES},
        },
        values::store::Record,
    },
    value::{DISTANCES, HAND_UNITS, InputError, Notation, Parsed, Quantity, Result, Value},
};

/// In m/s². No planet has this much, so such a gravity is in a smaller unit of length.
const IMPLAUSIBLE_GRAVITY: f64 = 100.0;

/// A radius of gyration that is this many times every length given is in a smaller unit.
const IMPLAUSIBLE_GYRATION: f64 = 10.0;

/// The first value of each kind that states a unit, by its index in [`Record::all_entries`].
#[derive(Default)]
struct StatedUnits {
    /// For each quantity, a unit that is not SI.
    other: [Option<usize>; Quantity::COUNT],
    us: Option<usize>,
    /// Whether any unit has a mass in it.
    has_mass: bool,
}

/// Refuses a bare number whose unit is in doubt. Masses that are all bare still give their ratio,
/// and are marked as [`Notation::RelativeMass`].
#[inline(never)]
pub fn check(record: &mut Record) -> Result<Warnings> {
    let is_bare = |(key, parsed): (Key, &Parsed)| {
        parsed.notation.contains(Notation::Bare) && key.quantity() != Quantity::Ratio
    };
    let has_bare = SCOPES.into_iter().any(|scope| record.entries_of(scope).any(is_bare));
    if !has_bare && record.elements.is_empty() {
        return Ok(Warnings::empty());
    }
    let stated = StatedUnits::of(record);
    let mut has_relative_masses = false;
    for (index, (key, parsed)) in record.all_entries().enumerate() {
        let quantity = written_quantity(key, parsed);
        if !parsed.notation.contains(Notation::Bare) || quantity == Quantity::Ratio {
            continue;
        }
        let is_mass = matches!(quantity, Quantity::Mass | Quantity::InverseMass);
        let cause = if record.replaced_with_unit.has(key) {
            "the value that it replaces has one".into()
        } else if let Some(other) = stated.rival_of(record, key, parsed) {
            if other == index {
                let place = place_of(record, index);
                return Err(format!("{place} has a unit on some of its numbers but not on all; give each one, or add --units SI if the others are in {}", quantity.base_unit()).into());
            }
            format!("{} has one that is not SI", place_of(record, other))
        } else if (quantity.has_mass() || quantity.has_length())
            && let Some(us) = stated.us
        {
            if is_mass && !stated.has_mass {
                has_relative_masses = true;
                continue;
            }
            format!("{} is in US units", place_of(record, us))
        } else {
            continue;
        };
        return Err(no_unit(&place_of(record, index), &cause, quantity, record.notation()));
    }
    if has_relative_masses {
        mark_masses(record);
        record.edit_elements(|ball| {
            mark_masses(ball);
            Ok(())
        })?;
    }
    Ok(Warning::MassesHaveNoUnit.when(has_relative_masses))
}

impl StatedUnits {
    fn of(record: &Record) -> Self {
        let mut stated = Self::default();
        for (index, (key, parsed)) in record.all_entries().enumerate() {
            let quantity = written_quantity(key, parsed);
            if parsed.notation.contains(Notation::OtherUnit) {
                stated.other[quantity as usize].get_or_insert(index);
            }
            if parsed.notation.contains(Notation::UsUnit) {
                stated.us.get_or_insert(index);
            }
            // An immovable body has no mass for a unit to measure.
            let is_infinite = parsed.value.as_number() == Some(f64::INFINITY);
            stated.has_mass |= quantity.has_mass() && parsed.has_unit() && !is_infinite;
        }
        stated
    }

    /// The value whose unit this bare one may well share.
    fn rival_of(&self, record: &Record, key: Key, parsed: &Parsed) -> Option<usize> {
        let quantity = written_quantity(key, parsed);
        let own = self.other[quantity as usize];
        let is_implausible = |number: &f64| number.abs() >= IMPLAUSIBLE_GRAVITY;
        if quantity == Quantity::Acceleration && parsed.value.numbers().iter().any(is_implausible) {
            return own.or(self.other[Quantity::Length as usize]);
        }
        let of_parts =
            self.other[Quantity::Length as usize].or(self.other[Quantity::Mass as usize]);
        if quantity == Quantity::Inertia
            && of_parts.is_some()
            && is_implausible_inertia(record, key, parsed)
        {
            return own.or(of_parts);
        }
        own
    }
}

fn is_implausible_inertia(record: &Record, key: Key, inertia: &Parsed) -> bool {
    let largest =
        |parsed: &Parsed| parsed.value.numbers().into_iter().map(f64::abs).fold(0.0, f64::max);
    let Some(mass) = record.get(Field::Mass.of(key.scope)).and_then(Value::as_number) else {
        return false;
    };
    let lengths = record.entries().filter(|(key, _)| key.quantity() == Quantity::Length);
    let reach =
        IMPLAUSIBLE_GYRATION * lengths.map(|(_, parsed)| largest(parsed)).fold(0.0, f64::max);
    let moment = largest(inertia);
    moment.is_finite() && reach > 0.0 && moment > mass * reach * reach
}

/// A velocity that is given by a height or a skid is written as a length.
fn written_quantity(key: Key, parsed: &Parsed) -> Quantity {
    if parsed.value.parts().is_disjoint(DISTANCES) { key.quantity() } else { Quantity::Length }
}

fn mark_masses(record: &mut Record) {
    for scope in SCOPES {
        let key = Field::Mass.of(scope);
        if record.given().has(key) {
            record.slot(key).notation |= Notation::RelativeMass;
        }
    }
}

/// `notation` is that of the whole record, which suggests the unit that was meant.
fn no_unit(
    place: &str,
    cause: &str,
    quantity: Quantity,
    notation: EnumSet<Notation>,
) -> InputError {
    let in_use = HAND_UNITS.iter().find(|unit| unit.1 == quantity && notation.contains(unit.0));
    let is_us = notation.contains(Notation::UsUnit);
    let example = match (in_use, quantity) {
        (Some(unit), _) => unit.2,
        (None, Quantity::Mass) if is_us => "lb",
        (None, Quantity::Length) if is_us => "ft",
        (None, Quantity::Length) => "cm",
        (None, Quantity::Speed) if is_us => "mph",
        _ => quantity.example_units().nth(1).unwrap_or(quantity.base_unit()),
    };
    InputError::new(format!(
        "{place} has no unit, but {cause}; write its unit after it. Or add --units SI if it is in {}, or name another, as in --units {example}",
        quantity.base_unit()
    ))
}
