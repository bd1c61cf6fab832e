//! Whether the givens settle the unknowns, and if not, what would.

use collide::{Slip, length};

use super::trial::{Forward, Trial};
use crate::{
    commands::{
        pair::fields::VELOCITIES,
        solve::{
            given::{self, Given, Motion},
            least_squares::{Numbers, jacobian, null_space},
            refusal::Unsolved,
        },
    },
    record::{BODIES, Field, Key},
    value::{InputError, listed},
};

/// The least relative change that counts as one.
const NEGLIGIBLE: f64 = 1e-6;

/// How far along a level direction a second fit starts.
const STRIDE: f64 = 0.05;

/// A contact that stops sliding does the same for any higher friction. This is the same impact with
/// the least such friction, if friction is an unknown and that is so.
pub fn with_least_friction(forward: &mut Forward<'_>, trial: &Trial) -> Option<Trial> {
    let index = forward.coordinate_of(Field::Friction.into())?;
    let impact = &trial.resolution.impact;
    let mut same_at = |coordinate: f64| {
        let mut point = trial.point.clone();
        point[index] = coordinate;
        forward.at(&point).ok().filter(|other| {
            let other = &other.resolution.impact;
            other.slip == Slip::Sticks
                && length(&(other.impulse_vector - impact.impulse_vector))
                    <= 1e-9 * length(&impact.impulse_vector)
        })
    };
    let (mut low, mut high) = (0.0, trial.point[index].abs() + 1.0);
    // With no sliding to stop, friction is not even bounded.
    let mut least = same_at(high)
        .filter(|_| length(&impact.friction_impulse) > NEGLIGIBLE * impact.impulse.abs())?;
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = f64::midpoint(low, high);
        match same_at(middle) {
            Some(same) => (high, least) = (middle, same),
            None => low = middle,
        }
    }
    Some(least)
}

/// Refuses an answer that is one of a whole range.
pub fn check(forward: &mut Forward<'_>, givens: &[Given], best: &Trial) -> Result<(), Unsolved> {
    let held =
        with_least_friction(forward, best).and(forward.coordinate_of(Field::Friction.into()));
    // The last row holds the friction where it is.
    let misses = |motion: &Motion, point: &Numbers| {
        let misses = givens.iter().map(|given| given.miss(motion) / given.scale);
        Numbers::from_iterator(
            givens.len() + 1,
            misses.chain([held.map_or(0.0, |index| point[index])]),
        )
    };
    let mut residuals = |point: &Numbers| Some(misses(&forward.motion(point)?, point));
    let rates = jacobian(&mut residuals, &best.point, &misses(&best.motion(), &best.point));
    let misfit = |trial: &Trial| given::misfit(givens, &trial.motion()).relative;
    // A double root is level too, but a fit comes back to it.
    let another = |direction: &Numbers| {
        [STRIDE, -STRIDE].into_iter().find_map(|stride| {
            let other = forward.fit(givens, &best.point + direction * stride)?;
            let has_moved = (&other.point - &best.point).norm() > STRIDE / 2.0;
            (has_moved && misfit(&other) <= 1.01 * misfit(best) + NEGLIGIBLE).then_some(other)
        })
    };
    let others: Vec<Trial> = null_space(&rates, NEGLIGIBLE).iter().filter_map(another).collect();
    if others.is_empty() {
        Ok(())
    } else {
        Err(Unsolved::TooLittle(too_little(forward, best, &others)))
    }
}

fn too_little(forward: &Forward<'_>, best: &Trial, others: &[Trial]) -> InputError {
    let free = forward.unknowns.iter().enumerate().filter(|&(index, unknown)| {
        others.iter().any(|other| {
            unknown.distance(&best.values[index].1, &other.values[index].1) > NEGLIGIBLE
        })
    });
    let free: Vec<Key> = free.map(|(_, unknown)| unknown.name()).collect();
    let (here, mut settling) = (best.motion(), free.clone());
    for there in others.iter().map(Trial::motion) {
        for (index, body) in BODIES.into_iter().enumerate() {
            let pairs = [
                (VELOCITIES[index + 2], here.velocities[index + 2], there.velocities[index + 2]),
                (Field::SpinAfter.of(body), here.spins_after[index], there.spins_after[index]),
            ];
            for (key, here, there) in pairs {
                if length(&(there - here)) > NEGLIGIBLE * length(&here) && !settling.contains(&key)
                {
                    settling.push(key);
                }
            }
        }
    }
    let names = |keys: &[Key], conjunction: &str| {
        listed(keys.iter().map(|key| format!("`{key}`")), conjunction)
    };
    let remedy = match others.len() {
        1 => "one more value would settle it: give".into(),
        count => format!("{count} more numbers are needed, from"),
    };
    InputError::new(format!(
        "too little is given to find {}; {remedy} {}",
        names(&free, "and"),
        names(&settling, "or")
    ))
}
