//! The verdict on one observed result.

use collide::Vector;

use super::{
    allowance,
    baseline::BaselineStatus,
    diagnosis::Diagnosis,
    invariants::{self, Violation},
    mistakes::{self, Mistake, Mistakes},
    observed::{Observed, RelativeError},
    rules::Rules,
    search,
    shifts::Shifts,
    valid::ValidResult,
};
use crate::{
    commands::pair::{
        body::{mass, missing_mass},
        resolution::Resolution,
    },
    record::{BODIES, Field, Scenario, Warning},
    value::Result,
};

#[derive(Clone, Copy, PartialEq, PartialOrd, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Ok,
    Allowed,
    Wrong,
}

#[derive(Clone)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The right result that is nearest to the observed one.
    pub expected: Resolution,
    pub observed: Observed,
    pub shifts: Option<Box<Shifts>>,
    pub motion: RelativeError,
    pub position: RelativeError,
    pub violations: Vec<Violation>,
    pub diagnosis: Diagnosis,
    /// The point that `contact-missing` suggests.
    pub missing_contact: Option<Vector>,
    pub rules: Rules,
    /// Against `--baseline`.
    pub status: Option<BaselineStatus>,
    pub is_written: bool,
}

impl Judgement {
    pub fn new(scenario: &Scenario<'_>, rules: &Rules) -> Result<Self> {
        let gravity_delta_v = gravity_in_step(scenario, rules)?;
        let valid_results = first_valid_result(scenario)?.all(rules, gravity_delta_v)?;
        let allowed = |valid: &ValidResult| allowance::for_motion(scenario, valid, rules.tolerance);
        let tolerance = valid_results.first().map_or(0.0, allowed);
        let key = |valid: &&ValidResult| if valid.error <= tolerance { 0.0 } else { valid.error };
        let nearest = valid_results.iter().min_by(|x, y| key(x).total_cmp(&key(y)));
        let nearest = nearest.unwrap_or(&valid_results[0]);

        let mut judgement = Self::unjudged(nearest, tolerance, rules);
        if !nearest.observed.is_finite() {
            judgement.motion.size = f64::INFINITY;
            judgement.add(Diagnosis::of([Mistake::NotFinite.into()]));
            return Ok(judgement);
        }
        if judgement.motion.fails() {
            let ValidResult { expected, observed, error } = nearest;
            judgement.violations.extend(invariants::of_motion(expected, observed, tolerance));
            let (found, offset) =
                search::in_motion(scenario, &valid_results, rules, *error, tolerance);
            let given = expected.points().first().copied().or(scenario.vector(Field::Contact)?);
            judgement.missing_contact = given.zip(offset).map(|(point, offset)| point + offset);
            judgement.add(found);
        }
        judgement.judge_positions(scenario, gravity_delta_v);
        Ok(judgement)
    }

    fn unjudged(valid: &ValidResult, tolerance: f64, rules: &Rules) -> Self {
        let ValidResult { mut expected, observed, error } = valid.clone();
        let is_unseen = |index: usize| {
            observed.spins[index].is_none()
                && !expected.collision.bodies[index].inertia.is_infinite()
        };
        let is_hidden = allowance::hides_impact(valid, tolerance);
        let lacks_step = rules.step.is_none() && rules.gravity.is_some_and(|g| g.dimension > 1);
        expected.warnings |= Warning::SpinNotChecked.when(is_unseen(0) || is_unseen(1))
            | Warning::ImpactUnseen.when(is_hidden && error <= tolerance)
            | Warning::StepMissing.when(lacks_step);
        Self {
            verdict: Verdict::Ok,
            expected,
            observed,
            shifts: None,
            motion: RelativeError { size: error, tolerance },
            position: RelativeError { size: 0.0, tolerance: rules.tolerance.fraction() },
            violations: Vec::new(),
            diagnosis: Diagnosis::default(),
            missing_contact: None,
            rules: *rules,
            status: None,
            is_written: true,
        }
    }

    /// Engines correct positions in many ways, so any sensible one is right unless the scenario names one.
    fn judge_positions(&mut self, scenario: &Scenario<'_>, gravity_delta_v: Vector) {
        let (expected, observed) = (&self.expected, &self.observed);
        let Some(shifts) = Shifts::new(expected, observed, self.rules.step, gravity_delta_v) else {
            return;
        };
        let rounding = allowance::for_positions(scenario, self.rules.tolerance);
        self.position.tolerance += if rounding > 0.0 { shifts.relative(rounding) } else { 0.0 };
        self.position.size = shifts.error([0, 1].map(|index| expected.displacement(index)));
        let violations =
            |tolerance| invariants::of_position(expected, observed, &shifts, tolerance);
        if !observed.positions_are_exact {
            let largest = violations(0.0).map(|violation| violation.amount).fold(0.0, f64::max);
            self.position.size = self.position.size.min(shifts.relative(largest));
        }
        if self.position.fails() {
            self.violations.extend(violations(self.position.tolerance));
            let found = mistakes::in_position(scenario, expected, &shifts, self.position.tolerance);
            self.add(Diagnosis::of(found.iter().map(Mistakes::from)));
        }
        self.shifts = Some(Box::new(shifts));
    }

    /// Counts a fault, which has this diagnosis.
    fn add(&mut self, found: Diagnosis) {
        let is_allowed = found.is_within(self.rules.allowed) && self.verdict != Verdict::Wrong;
        self.diagnosis = match self.verdict {
            Verdict::Ok => found,
            _ => std::mem::take(&mut self.diagnosis).and(found, self.rules.allowed),
        };
        self.verdict = if is_allowed { Verdict::Allowed } else { Verdict::Wrong };
    }

    pub fn deviation(&self) -> f64 {
        self.motion.size.max(self.position.size)
    }

    /// Whether it makes the run fail.
    pub fn fails(&self) -> bool {
        self.verdict == Verdict::Wrong && self.status != Some(BaselineStatus::Known)
    }

    /// At the end of the step, if there is one.
    pub fn expected_velocity(&self, index: usize) -> Vector {
        self.expected.bodies_after()[index].velocity + self.observed.gravity_delta_vs[index]
    }

    pub fn expected_position(&self, index: usize) -> Option<Vector> {
        let left =
            self.rules.step.map_or(0.0, |step| step - self.expected.collision.meeting.time());
        Some(self.expected.position_after(index)? + self.expected_velocity(index) * left)
    }

    /// The observed impulse along the normal, over the right one.
    pub fn impulse_ratio(&self) -> Option<f64> {
        let seen = self.observed.impulse(&self.expected.collision).dot(&self.expected.normal());
        Some(seen / self.expected.impact.impulse).filter(|ratio| ratio.is_finite())
    }

    /// The parting speed over the speed of approach.
    pub fn restitution_achieved(&self) -> Option<f64> {
        let approach = -self.expected.impact.closing_speed;
        let achieved = self.observed.parting_speed(&self.expected) / approach;
        (approach > 0.0 && achieved.is_finite()).then_some(achieved)
    }
}

fn first_valid_result(scenario: &Scenario<'_>) -> Result<ValidResult> {
    let expected = Resolution::by_pure_law(scenario)?;
    // What a mistake does depends on the mass, even where the right answer does not.
    if let Some(body) = BODIES.into_iter().find(|&body| mass(scenario, body).is_none()) {
        return Err(missing_mass(scenario, body));
    }
    if !scenario.has(Field::Restitution) && !expected.collision.contact.stick {
        return Err(scenario.missing(Field::Restitution, "give the one that the engine used"));
    }
    let observed = Observed::new(scenario, &expected)?;
    ValidResult::new(expected, observed)
}

/// The velocity that gravity adds in the step.
fn gravity_in_step(scenario: &Scenario<'_>, rules: &Rules) -> Result<Vector> {
    let Some((gravity, step)) = rules.gravity.zip(rules.step) else { return Ok(Vector::zeros()) };
    if gravity.dimension == scenario.dimension || gravity.vector == Vector::zeros() {
        return Ok(gravity.vector * step);
    }
    let example = ["-9.81", "0,-9.81", "0,-9.81,0"][scenario.dimension.clamp(1, 3) - 1];
    Err(format!(
        "--gravity is {}D, but the scenario is {}D; give it with its direction, such as {example}",
        gravity.dimension, scenario.dimension
    )
    .into())
}
