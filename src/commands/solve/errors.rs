//! The words for a problem that is left open, or that has no answer.

use super::givens;
use crate::{
    analysis::{
        Input, Side, Total,
        inverse::unsolved::{Cause, Nearest, Remedy, Unsolved},
    },
    commands::pair::{
        self,
        inputs::{key_of, names, velocity_key},
    },
    record::{Field, Key, Scenario},
    value::{InputError, listed, significant},
};

pub fn describe(error: Unsolved, scenario: &Scenario<'_>) -> InputError {
    match error {
        Unsolved::Setup(error) => pair::errors::describe(error, scenario),
        Unsolved::BallsApart => "the balls are apart, so their centres do not give the normal; give `pa` and `pb` as they touch, or `normal`".into(),
        Unsolved::FrictionBesideStick => {
            Key::from(Field::Friction).error("plays no part where the bodies `stick`; drop one of the two")
        }
        Unsolved::CannotStartSpinning(side) => cannot_start_spinning(scenario, side),
        Unsolved::TooLittle { free, remedy } => too_little(&names(&free, "and"), &what_to_give(&remedy)),
        Unsolved::NotShared(inputs) => too_little(
            &names(&inputs, "and"),
            "the rows fit as well with other values. Measure more in each row; a friction shows only where the contact slides throughout, and a tangential restitution only where it grips",
        ),
        Unsolved::BarelyDependent => "too little is given: the values barely depend on the unknowns; give one more".into(),

        Unsolved::Impossible { cause, totals } => {
            InputError::new(format!("there is no physical answer: {}", impossibility(cause, &totals)))
        }
        Unsolved::NoneFound(nearest) => InputError::new(format!(
            "no physical solution was found: {}; check the values, their signs and their directions",
            how_near(&nearest, scenario)
        )),
        Unsolved::BeyondABounce => InputError::new(
            "no physical solution was found: with spin or friction, the bodies have to approach \
             and then bounce or `stick`, so a recoil or a shot that passes through is not solved; otherwise check the signs of the given values",
        ),
    }
}

/// `unknowns` names what is left open, and `remedy` says what to give.
pub fn too_little(unknowns: &str, remedy: &str) -> InputError {
    InputError::new(format!("too little is given to find {unknowns}; {remedy}"))
}

fn what_to_give(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Mass(masses) => format!(
            "velocities do not fix the size of a mass, so give {}, or `impulse` or `energy_lost`; any mass will do for the velocities and the restitution",
            names(masses, "or")
        ),
        Remedy::OneOf(inputs) => {
            format!("one more value would settle it: give {}", names(inputs, "or"))
        }
        Remedy::MassAndOneOf { masses, others } => {
            format!("give {}, and then one more of {}", names(masses, "or"), names(others, "or"))
        }
        Remedy::Several(count) => {
            format!("no one value would settle it, as {count} more numbers are needed")
        }
    }
}

fn cannot_start_spinning(scenario: &Scenario<'_>, side: Side) -> InputError {
    let inertia = Field::Inertia.of(side);
    let remedy = "a number, a shape such as sphere, or ? to find it";
    if scenario.has(inertia) {
        inertia
            .error(format!("inf keeps the spin at 0, but the body spins afterwards; give {remedy}"))
    } else {
        scenario
            .missing(inertia, &format!("a body that spins afterwards needs its inertia: {remedy}"))
    }
}

fn impossibility(cause: Option<Cause>, totals: &[Total]) -> String {
    if let Some(cause) = cause {
        return format!(
            "{}; check the signs and directions of the given values",
            why_unphysical(cause)
        );
    }
    if totals.is_empty() {
        return "no velocities conserve momentum and also meet the given speeds, angles and restitution; check those, as a light body can deflect a heavy one only so far".into();
    }
    let hint = if totals.iter().any(|total| total.is_loss()) {
        ", as no impact loses more than sticking does, and an explosion's loss is negative"
    } else {
        ""
    };
    let totals = names(&Vec::from_iter(totals.iter().copied().map(Input::Total)), "and");
    format!(
        "no velocities conserve momentum and also meet {totals} and the other given values; check those{hint}"
    )
}

fn how_near(nearest: &Nearest, scenario: &Scenario<'_>) -> String {
    match nearest {
        Nearest::Misses { measures, most } => {
            let mut names: Vec<String> = measures
                .iter()
                .map(|&measure| format!("`{}`", givens::name(scenario, measure)))
                .collect();
            names.dedup();
            format!(
                "the given values disagree, and the nearest collision misses {} by up to {}%",
                listed(names, "and"),
                significant(100.0 * most, 2)
            )
        }
        Nearest::TooWeaklyDependent => {
            "the given values depend on the unknowns too weakly to find them".into()
        }
        Nearest::Unphysical(cause) => format!("by the equations, {}", why_unphysical(*cause)),
        Nearest::Nothing => "nothing near the given values is a collision".into(),
    }
}

fn why_unphysical(cause: Cause) -> String {
    match cause {
        Cause::NothingHappens => {
            "the relative velocity would not change, so the bodies do not collide".into()
        }
        Cause::Mass(side, mass) if mass.is_finite() => {
            format!(
                "`{}` would be {}, and a mass is above 0",
                key_of(Input::Mass(side)),
                significant(mass, 4)
            )
        }
        Cause::Mass(side, _) => format!(
            "{} keeps its velocity while the other body's changes, so `{}` would be inf",
            side.letter(),
            key_of(Input::Mass(side))
        ),
        Cause::Backwards(id) => format!(
            "`{}` would have a negative speed, that is, the opposite heading",
            velocity_key(id)
        ),
        Cause::Pulls => {
            "the bodies would have to pull on each other, and a contact only pushes".into()
        }
    }
}
