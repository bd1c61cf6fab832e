//! Results of right and wrong code, worked out by hand.

use collide::Vector;

use super::{
    allowance::Rounding,
    error::AuditError,
    invariants::Invariant,
    judgement::{Judgement, Verdict},
    mistake::{Mistake, Mistakes},
    observed::Reported,
    rules::{DEFAULT_TOLERANCE, Rules},
};
use crate::analysis::{Side, setup::tests::pair};

/// For 2 kg at 5 and 3 kg at −2 with e = 0.8, whose impulse is 15.12.
fn judge(after: [Option<f64>; 2], allowed: Mistakes) -> Result<Judgement, AuditError> {
    let velocities = after.map(|speed| Some(Vector::x() * speed?));
    let reported = Reported { velocities, ..Reported::default() };
    let rules =
        Rules { tolerance: DEFAULT_TOLERANCE, allowed, step: None, gravity: None, skin: 0.0 };
    Judgement::new(&pair((2.0, 5.0), (3.0, -2.0), 0.8), &reported, &rules, &Rounding::default)
}

#[test]
fn the_right_result_passes() {
    assert!(judge([Some(-2.56), Some(3.04)], Mistakes::empty()).unwrap().verdict == Verdict::Ok);
}

#[test]
fn a_flipped_impulse_is_named_and_can_be_allowed() {
    let flipped = [Some(12.56), Some(-7.04)];
    let judgement = judge(flipped, Mistakes::empty()).unwrap();
    assert!(judgement.verdict == Verdict::Wrong);
    assert_eq!(judgement.diagnosis.named, Mistake::FlippedImpulse);
    assert!(judgement.violations.iter().any(|broken| broken.invariant == Invariant::EnergyGained));
    assert!(judge(flipped, Mistake::FlippedImpulse.into()).unwrap().verdict == Verdict::Allowed);
}

#[test]
fn a_movable_body_needs_its_velocity_afterwards() {
    let error = judge([Some(-2.56), None], Mistakes::empty()).err();
    assert_eq!(error, Some(AuditError::NoVelocityAfter(Side::B)));
}
