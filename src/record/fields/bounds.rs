//! The range of each kind of number, and what to say of one outside it.

use super::{field::Field, key::Key};
use crate::value::{Bounds, InputError, Quantity, shortest};

#[inline]
pub fn is_within(bounds: Bounds, number: f64, superelastic: bool) -> bool {
    match bounds {
        Bounds::Mass => number > 0.0,
        Bounds::Any => number.is_finite(),
        Bounds::NotNegative => (0.0..=f64::MAX).contains(&number),
        Bounds::Positive => number > 0.0 && number.is_finite(),
        Bounds::Fraction => (0.0..=1.0).contains(&number),
        Bounds::Count => number >= 0.0 && number.fract() == 0.0,
        Bounds::Restitution => (0.0..=if superelastic { f64::MAX } else { 1.0 }).contains(&number),
    }
}

#[cold]
pub fn out_of_bounds(key: Key, bounds: Bounds, number: f64) -> InputError {
    let found = shortest(number);
    let percentage =
        format!("if you meant {found}%, write {found}% or {}", shortest(number / 100.0));
    let (rule, remedy) = match bounds {
        Bounds::Count => ("a whole number from 0", "write one such as 1000 or 1e6"),
        _ if number == f64::INFINITY => ("finite", "use larger units"),
        Bounds::Mass if number == 0.0 => (
            "above 0",
            "write inf for an immovable body, or add --zero-mass-fixed to read 0 as immovable",
        ),
        Bounds::Mass => ("above 0", "write inf for an immovable body"),
        Bounds::Fraction | Bounds::Restitution if (5.0..=100.0).contains(&number) => {
            ("between 0 and 1", percentage.as_str())
        }
        Bounds::Restitution if number > 1.0 => {
            ("between 0 and 1", "add --superelastic if the impact releases energy")
        }
        Bounds::Restitution => {
            ("between 0 and 1", "use 0 for no bounce and 1 for a perfectly elastic one")
        }
        Bounds::Fraction => {
            ("between 0 and 1", "use 0 to remove none of the overlap and 1 for all of it")
        }
        _ if key.field == Field::Penetration => {
            ("0 or more", "it is a depth of overlap, so use 0 for bodies that only touch")
        }
        _ if key.field == Field::Until => ("0 or more", "a scene starts at time 0"),
        Bounds::Positive if key.quantity() == Quantity::Time => {
            ("above 0", "give a length of time such as 1/60 or 5 ms")
        }
        Bounds::Positive => ("above 0", "give its size, without a sign"),
        Bounds::Any | Bounds::NotNegative => {
            ("0 or more", "drop the minus sign, or use 0 for none")
        }
    };
    key.error(format!("must be {rule}, but is {found}; {remedy}"))
}
