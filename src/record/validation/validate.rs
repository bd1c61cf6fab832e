//! The checks that every command shares: ranges, one number of dimensions, unambiguous vectors.

use std::cmp::Reverse;

use enumset::{EnumSet, EnumSetType, enum_set};

use crate::{
    record::{
        RESULTS,
        fields::{
            bounds::{is_within, out_of_bounds},
            field::Field,
            key::Key,
        },
        values::{element::names, store::Record},
    },
    value::{
        CARTESIAN, DIRECTIONS, DISTANCES, InputError, Kind, Notation, Parsed, Part, Parts,
        Quantity, Result, Value, dimensions_needed, shortest,
    },
};

const GROUPED: EnumSet<Notation> =
    enum_set!(Notation::MaybeGrouped | Notation::MaybeGroupedDecimal);

#[derive(Debug, EnumSetType)]
pub enum Dimension {
    One = 1,
    Two,
    Three,
}

/// What validation found out about a record.
pub struct Validated {
    /// Those that all of its vectors allow. There is at least one.
    pub dimensions: EnumSet<Dimension>,
    pub notation: EnumSet<Notation>,
}

pub fn validate(record: &Record, superelastic: bool) -> Result<Validated> {
    let mut dimensions = EnumSet::all();
    let mut notation = EnumSet::empty();
    record.try_each(
        #[inline(always)]
        |key, parsed| {
            dimensions &= check_value(key, parsed, superelastic)?;
            notation |= parsed.notation;
            Ok(())
        },
    )?;
    for (index, element) in record.elements.iter().enumerate() {
        for (key, parsed) in element.entries.iter() {
            let named = |error| element.error(&names(&record.elements)[index], error);
            dimensions &= check_value(*key, parsed, superelastic).map_err(named)?;
            notation |= parsed.notation;
        }
    }
    if !notation.is_disjoint(GROUPED | Notation::MaybeSeveral | Notation::Pixels) {
        check_thousands_separator(record, dimensions.is_empty())?;
        check_one_contact(record)?;
        check_pixels(record)?;
    }
    if dimensions.is_empty() {
        return Err(mixed_dimensions(record));
    }
    Ok(Validated { dimensions, notation })
}

/// Checks one value by itself, and returns the dimensions that it allows.
#[inline(always)]
fn check_value(key: Key, parsed: &Parsed, superelastic: bool) -> Result<EnumSet<Dimension>> {
    match (&parsed.value, &key.field.spec().kind) {
        (&Value::Number(number), &Kind::Number(bounds)) => {
            if !is_within(bounds, number, superelastic) && !number.is_nan() {
                return Err(out_of_bounds(key, bounds, number));
            }
            Ok(if key.field == Field::Angle { Dimension::Two.into() } else { EnumSet::all() })
        }
        (Value::Vector(parts), Kind::Vector) => {
            if !parts.given().is_subset(CARTESIAN) {
                check_polar(key, parts)?;
            }
            Ok(vector_dimensions(parts, parsed.notation))
        }
        (_, Kind::Text) => Ok(EnumSet::all()),
        (value, &kind) => Ok(other_dimensions(value, kind)),
    }
}

/// Where a vector is given part by part, a component that is left out may still be missing.
#[inline(always)]
fn vector_dimensions(parts: &Parts, notation: EnumSet<Notation>) -> EnumSet<Dimension> {
    use Dimension::{One, Three, Two};
    let given = parts.given();
    let is_closed = parts.is_whole && !notation.contains(Notation::UnitVectors);
    if given.contains(Part::Z) {
        Three.into()
    } else if !given.is_disjoint(DIRECTIONS) {
        Two.into()
    } else if given.contains(Part::Y) {
        if is_closed { Two.into() } else { Two | Three }
    } else if is_closed {
        One.into()
    } else {
        EnumSet::all()
    }
}

#[inline(never)]
fn other_dimensions(value: &Value, kind: Kind) -> EnumSet<Dimension> {
    match (value, kind) {
        (_, Kind::Orientation) => Dimension::Three.into(),
        (_, Kind::Shape | Kind::Points) => geometry_dimensions(value),
        // A bare 0 is a vector of any size.
        (&Value::Number(x), Kind::Vector) if x.abs() > 0.0 => Dimension::One.into(),
        // A spin about z alone fits 2D too.
        (Value::Vector(parts), Kind::Spin) if parts.given() != Part::Z => Dimension::Three.into(),
        (Value::List(_), Kind::Inertia(_)) => Dimension::Three.into(),
        _ => EnumSet::all(),
    }
}

/// A box has a size for each dimension, and points have a component for each.
#[cold]
fn geometry_dimensions(value: &Value) -> EnumSet<Dimension> {
    let count = match (value.as_shape(), value) {
        (Some(("box", Some(sizes))), _) => sizes.numbers().len(),
        (Some((_, Some(Value::List(points)))), _) | (None, Value::List(points)) => {
            points.first().map_or(0, |point| point.parts().len())
        }
        _ => 0,
    };
    match count {
        2 => Dimension::Two.into(),
        3 => Dimension::Three.into(),
        _ => Dimension::Two | Dimension::Three,
    }
}

#[cold]
fn mixed_dimensions(record: &Record) -> InputError {
    let ranges = record.all_entries().enumerate().filter_map(|(index, (key, parsed))| {
        let allowed = check_value(key, parsed, true).ok()?;
        Some((key, index, allowed.iter().next()? as usize, allowed.iter().next_back()? as usize))
    });
    let wide = ranges.clone().min_by_key(|&(.., fewest, _)| Reverse(fewest));
    let narrow = ranges.min_by_key(|&(.., most)| most);
    let sizes = wide.zip(narrow).map(|((_, wide, fewest, _), (_, narrow, _, most))| {
        let [wide, narrow] = [wide, narrow].map(|index| place_of(record, index));
        format!("{wide} is {fewest}D but {narrow} is {most}D")
    });
    let size_alone = narrow
        .map(|(key, ..)| format!("give it two components, or its size alone as `{key}_speed`"));
    let remedy =
        match (wide.map(|(key, ..)| key.field), narrow.map(|(key, .., most)| (key.field, most))) {
            (_, Some((field, 1))) if RESULTS.contains(field) => {
                size_alone.as_deref().unwrap_or_default()
            }
            (_, Some((Field::Acceleration, 1))) => "give gravity its direction, as in 0,-9.81",
            (_, Some((Field::Angle, _))) => {
                "in 3D give an orientation in its place, such as 30 deg about 0,0,1"
            }
            (Some(Field::Orientation), _) => "in 2D give an angle in its place, such as 30",
            (Some(Field::Shape), Some((_, 2))) | (_, Some((Field::Shape, _))) => {
                "a polygon or a box with two sizes is for 2D, and a hull or a box with three for 3D"
            }
            _ => "give every vector the same number of components, as in 5,0 or 5@0 for 2D",
        };
    InputError::new(format!("{}; {remedy}", sizes.unwrap_or_default()))
}

/// What a message calls the value at this index of [`Record::all_entries`].
pub fn place_of(record: &Record, index: usize) -> String {
    let own = record.entries().map(|(key, parsed)| {
        let part = (parsed.value.parts() & DISTANCES).iter().next();
        format!("`{}`", Key { part, ..key })
    });
    let inner = record.elements.iter().zip(names(&record.elements)).flat_map(|(element, name)| {
        element.entries.iter().map(move |(key, _)| format!("the {key} of {}", element.label(&name)))
    });
    own.chain(inner).nth(index).unwrap_or_default()
}

/// `1,200` is taken as a vector only if some other value shows that the scenario is 2D. A position
/// in whole numbers does, as pixels are written so.
fn check_thousands_separator(record: &Record, has_mixed_dimensions: bool) -> Result<()> {
    let planar = record.all_entries().filter(|(_, parsed)| {
        matches!(&parsed.value, Value::Vector(parts) if dimensions_needed(parts.given()) > 1)
    });
    let is_ambiguous = |(key, parsed): (Key, &Parsed)| {
        let is_pixels = !has_mixed_dimensions
            && key.quantity() != Quantity::Speed
            && parsed.notation.contains(Notation::MaybeGrouped);
        !parsed.notation.is_disjoint(GROUPED) && !is_pixels
    };
    match planar.clone().next() {
        Some((key, _)) if planar.clone().all(is_ambiguous) => Err(key.error(format!(
            "is ambiguous, as it may be a vector or one number with a thousands separator; \
             write a vector as (1, 200), and a number as 1200 or under the name `{key}_x`",
        ))),
        _ => Ok(()),
    }
}

fn check_one_contact(record: &Record) -> Result<()> {
    match record.written(Notation::MaybeSeveral).find(|key| key.field == Field::Contact) {
        Some(key) => Err(key.error(
            "is ambiguous, as it may be several points or one point with decimal commas; \
             write one point as 1.5,0, and give several in `contacts`",
        )),
        None => Ok(()),
    }
}

fn check_pixels(record: &Record) -> Result<()> {
    let first = |notation| {
        let index =
            record.all_entries().position(|(_, parsed)| parsed.notation.contains(notation))?;
        Some(place_of(record, index))
    };
    match first(Notation::Pixels).and_then(|pixels| Some((pixels, first(Notation::RealLength)?))) {
        Some((pixels, real)) => Err(InputError::new(format!(
            "{pixels} is in pixels but {real} has a real length in its unit, and a pixel has no size; use one of the two throughout"
        ))),
        None => Ok(()),
    }
}

#[cold]
fn check_polar(key: Key, parts: &Parts) -> Result<()> {
    let given = parts.given();
    let overfills_angle =
        !given.is_disjoint(DIRECTIONS) && (given.len() > 2 || given.contains(Part::Z));
    let mixes_distance = !given.is_disjoint(DISTANCES) && !given.is_disjoint(CARTESIAN);
    if overfills_angle || mixes_distance || given.is_superset(Part::X | Part::Y) {
        return Err(
            key.error("is given both by components and by speed or angle; keep one of the two")
        );
    }
    match parts.magnitude() {
        Some((part, number)) if number < 0.0 || number.is_infinite() => Err(key.error(format!(
            "a {} must be finite and 0 or more, but is {}; put the direction in `{key}_angle`",
            part.name(),
            shortest(number)
        ))),
        _ => Ok(()),
    }
}
