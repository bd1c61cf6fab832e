//! `check`: is an engine's result right, and if not, which mistake is it?

pub mod diagnosis;
pub mod laws;
pub mod mistakes;
mod observed;
pub mod summary;
mod trial;

use collide::Impact;

use self::{diagnosis::Diagnosis, laws::Violation, observed::Observed};
use super::{
    resolve::Resolution,
    results::{Cell, Output},
};
use crate::scenario::{Scenario, fault::Checked, fields::Field, warning::Warning};

pub const DEFAULT_TOLERANCE: f64 = 1e-4;

#[rustfmt::skip]
pub const OUTPUTS: &[Output] = {
    use Output::*;
    &[
        Verdict, Deviation, ExpectedVaAfter, ExpectedVbAfter, ExpectedWaAfter, ExpectedWbAfter,
        ExpectedPaAfter, ExpectedPbAfter, Violations, Diagnosis,
    ]
};

pub struct Judgement<'a> {
    pub expected: Resolution<'a>,
    pub observed: Observed,
    pub deviation: f64,
    pub tolerance: f64,
    pub violations: Vec<Violation>,
    pub diagnosis: Diagnosis,
}

/// Where Newton's law has several solutions, the one nearest the observed goes in `other_impact`.
pub fn run<'a>(
    scenario: &Scenario<'_>,
    mut expected: Resolution<'a>,
    other_impact: &'a mut Option<Impact>,
    tolerance: f64,
) -> Checked<Judgement<'a>> {
    if !scenario.has(Field::Restitution) && !scenario.sticks() {
        return Err(scenario.missing(Field::Restitution, "give the one that the engine used"));
    }
    let observed = Observed::new(scenario, &expected)?;
    if !expected.impact.is_unique() {
        let [a, b] = &expected.collision.bodies;
        let error = |impact: &Impact| observed.motion_error(&[impact.a, impact.b]);
        let solutions = collide::resolve_all(a, b, &expected.collision.contact)?.into_iter();
        *other_impact = solutions.min_by(|x, y| error(x).total_cmp(&error(y)));
        expected.impact = other_impact.as_ref().unwrap_or(expected.impact);
    }
    let is_unseen = |index: usize| {
        observed.spins[index].is_none() && !expected.collision.bodies[index].inertia.is_infinite()
    };
    expected.warnings.add_if(is_unseen(0) || is_unseen(1), Warning::SpinNotChecked);
    let motion_error = observed.motion_error(&expected.bodies_after());
    let position_error = observed.position_error(&expected);

    let (mut violations, mut diagnosis) = (Vec::new(), Diagnosis::default());
    if motion_error > tolerance {
        violations.extend(laws::of_motion(&expected, &observed, tolerance));
        diagnosis |= diagnosis::in_motion(scenario, &expected, &observed, tolerance);
    }
    if position_error > tolerance {
        violations.extend(laws::of_position(&expected, &observed, tolerance));
        diagnosis |= diagnosis::in_position(scenario, &expected, &observed, tolerance);
    }
    let deviation = motion_error.max(position_error);
    Ok(Judgement { expected, observed, deviation, tolerance, violations, diagnosis })
}

impl Judgement<'_> {
    pub fn is_right(&self) -> bool {
        self.deviation <= self.tolerance
    }

    #[inline(never)]
    pub fn get(&self, output: Output) -> Option<Cell<'_>> {
        let spin = |output: Output, index: usize| {
            let unchanged = || {
                self.observed.spins[index]
                    .map(|_| Cell::Vector(self.expected.bodies_after()[index].spin))
            };
            self.expected.get(output).or_else(unchanged)
        };
        match output {
            Output::Verdict => Some(Cell::Word(if self.is_right() { "ok" } else { "wrong" })),
            Output::Deviation => Some(Cell::Number(self.deviation)),
            Output::ExpectedVaAfter => self.expected.get(Output::VaAfter),
            Output::ExpectedVbAfter => self.expected.get(Output::VbAfter),
            Output::ExpectedWaAfter => spin(Output::WaAfter, 0),
            Output::ExpectedWbAfter => spin(Output::WbAfter, 1),
            Output::ExpectedPaAfter => self.expected.get(Output::PaAfter),
            Output::ExpectedPbAfter => self.expected.get(Output::PbAfter),
            Output::Violations => Some(Cell::Violations(&self.violations)),
            Output::Diagnosis => Some(Cell::Diagnosis(self.diagnosis)),
            _ => None,
        }
    }
}
