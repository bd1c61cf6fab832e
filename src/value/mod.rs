//! Text to quantities and back: numbers, vectors and units. It knows no field.

mod compass;
mod data;
mod decimal;
mod error;
mod expression;
mod formula;
pub mod geometry;
mod item;
mod kind;
mod list;
mod logged_shape;
mod measured;
mod name;
mod notation;
mod number;
mod parse;
mod phrase;
mod printed;
mod quantity;
mod range;
mod scalar;
mod unit;
mod vector;
mod word;

pub use self::{
    data::{Parsed, Text, Value},
    decimal::{Decimal, is_grouped_by},
    error::{InputError, Result},
    formula::{looks_like_formula, without_formula_guard},
    geometry::{BALL, PLANE, QUATERNION},
    item::Item,
    kind::{Bounds, Kind},
    list::may_have_decimal_comma,
    measured::{after_marks, has_uncertainty},
    name::{is_same_name, nearest, normalise},
    notation::Notation,
    number::{
        is_number, leading_number, rounded, shortest, significant, split_number, with_error,
        with_zeros,
    },
    parse::ValueType,
    phrase::{capitalised, escape_controls, is_terminal_control, listed, listed_briefly, quoted},
    quantity::{Quantity, UnitSystem},
    scalar::{is_non_finite, starts_like_number, to_ascii_signs},
    unit::{HAND_UNITS, Unit},
    vector::{
        AXES, CARTESIAN, DIRECTIONS, DISTANCES, INDIRECT, MAGNITUDES, POLAR, Part, Parts, axes,
        dimensions_needed,
    },
    word::FALSE_WORDS,
};
