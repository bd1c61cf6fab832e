//! The verdict on one observed result.

use collide::{Vector, length};

use super::{
    allowance::{self, Rounding},
    claim::Claim,
    diagnosis::Diagnosis,
    error::AuditError,
    invariants::{self, Violation},
    mistake::{Mistake, Mistakes},
    observed::{Observed, RelativeError, Reported},
    rules::Rules,
    search::{self, Miss},
    shifts::Shifts,
    valid::ValidResult,
    wrong_code,
};
use crate::analysis::{
    setup::{Setup, SetupError, resolution::Resolution},
    side::{SIDES, Side},
    warning::Warning,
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
    /// Of the other results that are reported: the largest error, and those that are wrong.
    pub report: Option<RelativeError>,
    pub wrong_claims: Vec<Claim>,
    pub violations: Vec<Violation>,
    /// The mistakes that would have changed the motion, if none explains it.
    pub visible: Mistakes,
    pub diagnosis: Diagnosis,
    /// The point that `contact-missing` suggests.
    pub missing_contact: Option<Vector>,
    pub rules: Rules,
}

impl Judgement {
    /// `rounding` is called only where it could change the verdict.
    pub fn new(
        setup: &Setup,
        reported: &Reported,
        rules: &Rules,
        rounding: &dyn Fn() -> Rounding,
    ) -> Result<Self, AuditError> {
        if setup.has_pivot() {
            return Err(AuditError::Pivot);
        }
        let gravity_delta_v = gravity_in_step(setup, rules)?;
        let valid_results = first_valid_result(setup, reported)?.all(rules, gravity_delta_v)?;
        let tolerance = allowance::for_motion(setup, &valid_results[0], rules.tolerance, rounding);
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
            let failure = Miss {
                error: *error,
                tolerance,
                is_admissible: invariants::is_admissible(expected, observed, tolerance),
                is_round: observed
                    .velocities
                    .iter()
                    .flatten()
                    .all(|x| (x * 10.0).round() / 10.0 == *x),
            };
            let found = search::in_motion(setup, &valid_results, rules, &failure);
            let given = expected.collision.points().first().copied().or(setup.contact.point);
            judgement.missing_contact =
                given.zip(found.missing_offset).map(|(point, offset)| point + offset);
            judgement.visible = found.visible;
            judgement.add(found.diagnosis);
        }
        judgement.judge_positions(setup, gravity_delta_v, rounding);
        Ok(judgement)
    }

    fn unjudged(valid: &ValidResult, tolerance: f64, rules: &Rules) -> Self {
        let ValidResult { mut expected, observed, error } = valid.clone();
        let is_unseen = |side: Side| {
            observed.has_motion
                && observed.spins[side].is_none()
                && !expected.collision.bodies[side].inertia.is_infinite()
        };
        let is_hidden = allowance::hides_impact(valid, tolerance);
        let lacks_step = rules.step.is_none() && rules.gravity.is_some_and(|g| g.dimension > 1);
        expected.warnings |= Warning::SpinNotChecked.when(SIDES.into_iter().any(is_unseen))
            | Warning::ImpactUnseen.when(is_hidden && error <= tolerance)
            | Warning::StepMissing.when(lacks_step);
        Self {
            verdict: Verdict::Ok,
            expected,
            observed,
            shifts: None,
            motion: RelativeError { size: error, tolerance },
            position: RelativeError { size: 0.0, tolerance: rules.tolerance.fraction() },
            report: None,
            wrong_claims: Vec::new(),
            violations: Vec::new(),
            visible: Mistakes::empty(),
            diagnosis: Diagnosis::default(),
            missing_contact: None,
            rules: *rules,
        }
    }

    /// Engines correct positions in many ways, so any sensible one is right unless the setup names one.
    fn judge_positions(
        &mut self,
        setup: &Setup,
        gravity_delta_v: Vector,
        rounding: &dyn Fn() -> Rounding,
    ) {
        let expected = &self.expected;
        let observed = &self.observed;
        let Some(shifts) = Shifts::new(expected, observed, self.rules.step, gravity_delta_v) else {
            return;
        };
        let rounding = allowance::for_positions(self.rules.tolerance, rounding);
        self.position.tolerance += if rounding > 0.0 { shifts.relative(rounding) } else { 0.0 };
        self.position.size = shifts.error(SIDES.map(|side| expected.displacement(side)));
        let violations =
            |tolerance| invariants::of_position(expected, observed, &shifts, tolerance);
        if !observed.positions_are_exact {
            let largest =
                violations(0.0).iter().map(|violation| violation.amount).fold(0.0, f64::max);
            let of_half = shifts.nearest_correction(setup, expected).map(|due| shifts.error(due));
            let of_any = shifts.relative(largest).max(of_half.unwrap_or(0.0));
            self.position.size = self.position.size.min(of_any);
        }
        if self.position.fails() {
            self.violations.extend(violations(self.position.tolerance));
            let found = wrong_code::in_position(setup, expected, &shifts, self.position.tolerance);
            self.add(Diagnosis::of(found.iter().map(Mistakes::from)));
        }
        self.shifts = Some(Box::new(shifts));
    }

    /// Adds the other results that the engine reports.
    pub fn add_claims(&mut self, mut claims: Vec<Claim>) {
        let Some(size) = claims.iter().map(|claim| claim.error).reduce(f64::max) else { return };
        let tolerance = self.rules.tolerance.fraction();
        self.report = Some(RelativeError { size, tolerance });
        claims.retain(|claim| claim.error > tolerance);
        let is_reversed = |claim: &Claim| {
            claim.name == "normal" && length(&(claim.reported + claim.right)) <= tolerance
        };
        if claims.iter().any(is_reversed) && claims.len() == 1 {
            self.diagnosis = Diagnosis::of([Mistake::ReversedNormal.into()]);
            let is_allowed = self.diagnosis.is_within(self.rules.allowed);
            self.verdict = if is_allowed { Verdict::Allowed } else { Verdict::Wrong };
        } else if !claims.is_empty() {
            self.add(Diagnosis::default());
        }
        self.wrong_claims = claims;
    }

    /// Counts a fault, which has this diagnosis.
    fn add(&mut self, found: Diagnosis) {
        let is_allowed = found.is_within(self.rules.allowed) && self.verdict != Verdict::Wrong;
        self.diagnosis = match self.verdict {
            Verdict::Ok => found,
            _ => std::mem::take(&mut self.diagnosis).and(found, self.rules.allowed),
        };
        self.verdict = if is_allowed { Verdict::Allowed } else { Verdict::Wrong };
        if !is_allowed {
            // It says that the result is accepted.
            self.expected.warnings -= Warning::GravityInBounce;
        }
    }

    /// Those of the motion, the positions and the other results.
    pub fn errors(&self) -> [RelativeError; 3] {
        let none = RelativeError { size: 0.0, tolerance: self.rules.tolerance.fraction() };
        [self.motion, self.position, self.report.unwrap_or(none)]
    }

    pub fn deviation(&self) -> f64 {
        self.errors().iter().map(|error| error.size).fold(0.0, f64::max)
    }

    /// At the end of the step, if there is one.
    pub fn expected_velocity(&self, side: Side) -> Vector {
        self.expected.bodies_after()[side].velocity + self.observed.gravity_delta_vs[side]
    }

    pub fn expected_position(&self, side: Side) -> Option<Vector> {
        let left =
            self.rules.step.map_or(0.0, |step| step - self.expected.collision.meeting.time());
        Some(self.expected.position_after(side)? + self.expected_velocity(side) * left)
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

fn first_valid_result(setup: &Setup, reported: &Reported) -> Result<ValidResult, AuditError> {
    let mut expected = Resolution::by_pure_law(setup)?;
    // Where they are off, the claim about them is wrong.
    expected.warnings -= Warning::OffShapes;
    // What a mistake does depends on the mass, even where the right answer does not.
    if let Some(side) = Side::find(|side| setup.bodies[side].mass.is_none()) {
        return Err(SetupError::NoMass(side).into());
    }
    if setup.contact.restitution.is_none() && !expected.collision.contact.stick {
        return Err(AuditError::NoRestitution);
    }
    let observed = Observed::new(setup, reported, &expected)?;
    Ok(ValidResult::new(expected, observed)?)
}

/// The velocity that gravity adds in the step.
fn gravity_in_step(setup: &Setup, rules: &Rules) -> Result<Vector, AuditError> {
    let Some((gravity, step)) = rules.gravity.zip(rules.step) else { return Ok(Vector::zeros()) };
    if gravity.dimension != setup.dimension && gravity.vector != Vector::zeros() {
        return Err(AuditError::GravityDimension(gravity.dimension));
    }
    Ok(gravity.vector * step)
}
