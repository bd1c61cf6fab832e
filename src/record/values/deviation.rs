//! The uncertainties of a record's numbers, each as the step of one standard deviation.

use std::sync::Arc;

use crate::{
    record::fields::key::Key,
    value::{Kind, Part, Parts, Value},
};

/// An error that is independent of every other. It may move several numbers together.
#[derive(Clone, Debug)]
pub struct Deviation {
    /// The value that it is named after.
    pub key: Key,
    pub steps: Vec<Step>,
    pub size: Size,
    /// Whether it is spread evenly over a range, and not normally.
    pub is_uniform: bool,
}

/// How far one number moves.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// With its part, if the value is a vector.
    pub key: Key,
    /// Which of the numbers of a shape or a list it is.
    pub index: usize,
    pub length: f64,
}

/// What the lengths of a deviation's steps are in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// Whatever its value is in, as they were written together.
    AsValue,
    BaseUnits,
    /// It was written apart from its value, and without a unit.
    Bare,
    /// A share of its value.
    Relative,
}

impl Deviation {
    pub fn of(step: Step, size: Size) -> Self {
        Self { key: step.key, steps: vec![step], size, is_uniform: false }
    }

    /// The one that takes the key's value from `central` to `raised`.
    pub fn between(key: Key, central: &Value, raised: &Value) -> Self {
        let steps = Step::to_each(key, raised).into_iter().zip(central.numbers());
        let steps = steps.map(|(step, from)| Step { length: step.length - from, ..step });
        let steps: Vec<Step> = steps.filter(|step| step.length.abs() > 0.0).collect();
        Self {
            key: steps.first().map_or(key, |step| step.key),
            steps,
            size: Size::AsValue,
            is_uniform: false,
        }
    }
}

impl Step {
    pub fn new(key: Key, length: f64) -> Self {
        Self { key, index: 0, length }
    }

    /// A step for each number of a value, which is as long as that number.
    pub fn to_each(key: Key, value: &Value) -> Vec<Self> {
        match value {
            Value::Vector(parts) => {
                parts.iter().map(|(part, length)| Self::new(key.with_part(part), length)).collect()
            }
            _ => (0..)
                .zip(value.numbers())
                .map(|(index, length)| Self { key, index, length })
                .collect(),
        }
    }

    /// The number that it moves, if the key's whole value has such a number.
    pub fn start(&self, value: &Value) -> Option<f64> {
        match (value, self.key.part, self.key.field.spec().kind) {
            (Value::Vector(parts), part, _) => parts.get(part?),
            (&Value::Number(x), Some(Part::X), Kind::Vector) => Some(x),
            (&Value::Number(0.0), Some(Part::Y | Part::Z), Kind::Vector) => Some(0.0),
            (&Value::Number(z), Some(Part::Z), Kind::Spin) => Some(z),
            (_, None, _) => value.numbers().get(self.index).copied(),
            _ => None,
        }
    }

    /// Moves its number by this many times its length.
    pub fn take(&self, value: &mut Value, times: f64, dimension: usize) {
        let length = times * self.length;
        if let (&Value::Number(x), Some(_), Kind::Vector) =
            (&*value, self.key.part, self.key.field.spec().kind)
        {
            *value = Parts::components(&[x, 0.0, 0.0][..dimension]).into();
        }
        match (value, self.key.part) {
            (Value::Vector(parts), Some(part)) => {
                parts.set(part, parts.get(part).unwrap_or_default() + length)
            }
            (value, _) => {
                let mut index = 0;
                change_numbers(value, &mut |number| {
                    index += 1;
                    if index - 1 == self.index { number + length } else { number }
                })
            }
        }
    }
}

/// In the order of [`Value::numbers`].
fn change_numbers(value: &mut Value, change: &mut impl FnMut(f64) -> f64) {
    match value {
        Value::Number(number) => *number = change(*number),
        Value::Vector(parts) => {
            let before = *parts;
            for (part, number) in before.iter() {
                parts.set(part, change(number));
            }
        }
        Value::List(items) => {
            Arc::make_mut(items).iter_mut().for_each(|item| change_numbers(item, change))
        }
        _ => {}
    }
}
