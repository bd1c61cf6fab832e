//! Why no root of the equations is a collision.

use super::answer::{Answer, Defect};
use crate::{
    commands::{
        pair::fields::{MASSES, VELOCITIES},
        solve::knowns::Knowns,
    },
    record::Field,
    value::{InputError, listed, significant},
};

/// For just enough givens, all of whose real roots are known.
pub fn proved(knowns: &Knowns, roots: &[Answer]) -> InputError {
    let reason = match cause(knowns, roots) {
        Some(cause) => format!("{cause}; check the signs and directions of the given values"),
        None if knowns.totals.is_empty() => "no velocities conserve momentum and also meet the given speeds, angles and restitution; check those, as a light body can deflect a heavy one only so far".into(),
        None => {
            let totals = listed(knowns.totals.iter().map(|(field, _)| format!("`{}`", field.spec().name)), "and");
            let is_loss = |(field, _): (Field, f64)| matches!(field, Field::EnergyLost | Field::FractionLost);
            let hint = if knowns.totals.iter().any(is_loss) {
                ", as no impact loses more than sticking does, and an explosion's loss is negative"
            } else {
                ""
            };
            format!("no velocities conserve momentum and also meet {totals} and the other given values; check those{hint}")
        }
    };
    InputError::new(format!("there is no physical answer: {reason}"))
}

/// The most telling reason why one of these roots is no collision.
pub fn cause(knowns: &Knowns, roots: &[Answer]) -> Option<String> {
    let defects = roots.iter().filter_map(|answer| Some((answer.defect(knowns)?, answer)));
    let (defect, answer) = defects.max_by_key(|(defect, _)| *defect)?;
    Some(match defect {
        Defect::NothingHappens => {
            "the relative velocity would not change, so the bodies do not collide".into()
        }
        Defect::Mass(body) => match (MASSES[body], answer.masses[body]) {
            (name, mass) if mass.is_finite() => {
                format!("`{name}` would be {}, and a mass is above 0", significant(mass, 4))
            }
            (name, _) => format!(
                "{} keeps its velocity while the other body's changes, so `{name}` would be inf",
                name.scope.letter()
            ),
        },
        Defect::Backwards(index) => format!(
            "`{}` would have a negative speed, that is, the opposite heading",
            VELOCITIES[index]
        ),
        Defect::Pulls => {
            "the bodies would have to pull on each other, and a contact only pushes".into()
        }
    })
}
