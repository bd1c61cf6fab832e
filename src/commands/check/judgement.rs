//! The verdict on one observed result.

use collide::Impact;

use super::{
    diagnosis,
    invariants::{self, Violation},
    mistakes::Mistake,
    observed::{Observed, relative},
};
use crate::{
    commands::pair::{body::missing_mass, resolution::Resolution},
    record::{BODIES, Field, Scenario, Warning},
    value::Result,
};

pub const DEFAULT_TOLERANCE: f64 = 1e-4;

pub struct Judgement {
    pub expected: Resolution,
    pub observed: Observed,
    pub deviation: f64,
    pub tolerance: f64,
    pub violations: Vec<Violation>,
    /// The mistakes that give the observed result.
    pub diagnosis: Vec<&'static Mistake>,
}

impl Judgement {
    pub fn new(scenario: &Scenario<'_>, tolerance: f64) -> Result<Self> {
        let mut expected = Resolution::new(scenario)?;
        // What a mistake does depends on the mass, even where the right answer does not.
        if let Some(body) = BODIES.into_iter().find(|&body| !scenario.has(Field::Mass.of(body))) {
            return Err(missing_mass(scenario, body));
        }
        if !scenario.has(Field::Restitution) && !expected.collision.contact.stick {
            return Err(scenario.missing(Field::Restitution, "give the one that the engine used"));
        }
        let observed = Observed::new(scenario, &expected)?;
        // Of several solutions of Newton's law, the nearest is the one to compare with.
        if !expected.impact.is_unique() {
            let [a, b] = &expected.collision.bodies;
            let error = |impact: &Impact| observed.motion_error(&[impact.a, impact.b]);
            let solutions = collide::resolve_all(a, b, &expected.collision.contact)?.into_iter();
            expected.impact =
                solutions.min_by(|x, y| error(x).total_cmp(&error(y))).unwrap_or(expected.impact);
        }
        let is_unseen = |index: usize| {
            observed.spins[index].is_none()
                && !expected.collision.bodies[index].inertia.is_infinite()
        };
        expected.warnings |= Warning::SpinNotChecked.when(is_unseen(0) || is_unseen(1));
        let motion_error = observed.motion_error(&expected.bodies_after());
        let position_error = position_error(&expected, &observed);

        let (mut violations, mut diagnosis) = (Vec::new(), Vec::new());
        if motion_error > tolerance {
            violations.extend(invariants::of_motion(&expected, &observed, tolerance));
            diagnosis.extend(diagnosis::in_motion(scenario, &expected, &observed, tolerance));
        }
        if position_error > tolerance {
            violations.extend(invariants::of_position(&expected, &observed, tolerance));
            diagnosis.extend(diagnosis::in_position(scenario, &expected, &observed, tolerance));
        }
        let deviation = motion_error.max(position_error);
        Ok(Self { expected, observed, deviation, tolerance, violations, diagnosis })
    }

    pub fn is_right(&self) -> bool {
        self.deviation <= self.tolerance
    }

    pub fn verdict(&self) -> &'static str {
        if self.is_right() { "ok" } else { "wrong" }
    }
}

/// Engines correct positions in many ways, so any sensible one is right unless the scenario names one.
fn position_error(expected: &Resolution, observed: &Observed) -> f64 {
    if observed.positions == [None; 2] {
        return 0.0;
    }
    let exact = observed.shift_error(expected, [0, 1].map(|index| expected.displacement(index)));
    if observed.positions_are_exact {
        return exact;
    }
    let violation_size = invariants::of_position(expected, observed, 0.0)
        .map(|violation| violation.amount)
        .fold(0.0, f64::max);
    exact.min(relative(violation_size, observed.length_scale))
}
