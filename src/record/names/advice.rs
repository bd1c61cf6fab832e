//! What to tell a user whose names are not known.

use super::{
    phrase::element_fields,
    target::{Target, split_unit},
};
use crate::{
    record::fields::{
        field::{Field, STAND_INS},
        key::{Key, Scope},
    },
    value::{InputError, Quantity, Result, Unit, listed, nearest, quoted},
};

impl Target {
    /// A key of an element, perhaps with a unit.
    pub fn of_element(list: Field, text: &str) -> Result<Self> {
        let (name, unit) = split_unit(text);
        Self::with_unit(Key::of_element(list, name).ok_or_else(|| unknown_key(list, name))?, unit)
    }

    /// A ball's key, or else a wall's. The error is that for a ball.
    pub fn of_ball_or_wall(text: &str) -> Result<Self> {
        Self::of_element(Field::Bodies, text)
            .or_else(|error| Self::of_element(Field::Walls, text).or(Err(error)))
    }
}

/// The error for a name that spells no key of this list.
pub fn unknown_key(list: Field, name: &str) -> InputError {
    let fields = element_fields(list) - STAND_INS - Field::Shape;
    let names: Vec<String> =
        fields.iter().map(|field| field.of(Scope::Scenario).to_string()).collect();
    let noun = list.element_noun().unwrap_or_default();
    let remedy = match nearest(name, names.iter().map(String::as_str)) {
        Some(guess) => format!("did you mean {guess}?"),
        None if list == Field::Bodies && Key::of_element(Field::Pairs, name).is_some() => {
            "give that for the scene, a wall or a pair".into()
        }
        None => format!("its keys are {}", listed(&names, "and")),
    };
    InputError::new(format!("{} is not a key of a {noun}; {remedy}", quoted(name)))
}

/// The unit in a name such as `Position (cm) Run 1`, `t/ms` or `x_mm`, if it is one of this quantity.
pub fn unit_within(name: &str, quantity: Quantity) -> Option<&str> {
    let pieces = name
        .split(['(', ')', '[', ']'])
        .skip(1)
        .chain(name.rsplit(['/', '_']).take(1).filter(|last| *last != name));
    pieces
        .map(str::trim)
        .find(|piece| Unit::parse(piece).is_some_and(|unit| unit.quantity == quantity))
}
