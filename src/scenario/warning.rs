//! What was assumed, or looks wrong, in a scenario that could still be answered.

use super::set::{Row, Set};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Warning {
    AssumedElastic, AssumedHeadOn, NormalMayBeReversed, NormalIsNoAngle, MixedUnits, BelowThreshold, WillNotSpin,
    EnergyGained, NotUnique, StickPulls, DtIgnored, AtIgnored, SpinIgnored, SpinNotChecked,
    MomentumNotConserved, RestitutionMismatch, NormalMismatch, Superelastic, PassedThrough,
    ContactPulls, NoCollision, IllConditioned,
}

pub type Warnings = Set<Warning>;

/// Each warning, its stable code, and its words for people.
#[rustfmt::skip]
pub static WARNINGS: [(Warning, &str, &str); 22] = {
    use Warning::*;
    [
        (AssumedElastic, "assumed-elastic", "no `restitution` was given, so the bounce loses nothing (e = 1)"),
        (AssumedHeadOn, "assumed-head-on", "no `normal` or positions were given, so the bodies meet head-on"),
        (NormalMayBeReversed, "normal-may-be-reversed", "the normal seems to point from B to A; if it does, set `normal_direction` to b-to-a"),
        (NormalIsNoAngle, "normal-is-no-angle", "a `normal` of one bare number gives only a sign in 1D; write an angle as 30deg, or add --ignore n for a column of your own"),
        (MixedUnits, "mixed-units", "a bare number stands beside one with a non-SI unit, and was taken as SI; give it a unit"),
        (BelowThreshold, "below-threshold", "the approach is slower than `restitution_threshold`, so there is no bounce"),
        (WillNotSpin, "will-not-spin", "a body without an inertia will not spin; set `ia` or `ib` to a number or a shape such as sphere"),
        (EnergyGained, "energy-gained", "the impact gains energy; unless a restitution above 1 or a Baumgarte bias is meant to add it, set `law` to stronge, which cannot"),
        (NotUnique, "not-unique", "Newton's law has several solutions here, and this one has the least impulse; poisson and stronge have one each"),
        (StickPulls, "stick-pulls", "sticking pulls the bodies together, so the impulse acts against the normal"),
        (DtIgnored, "dt-ignored", "`dt` has no effect unless `correction_method` is baumgarte"),
        (AtIgnored, "at-ignored", "`at` has an effect only in collide closing"),
        (SpinIgnored, "spin-ignored", "closing follows the centres and leaves spin out; resolve gives the closing speed at the contact"),
        (SpinNotChecked, "spin-not-checked", "a body can turn, but its `wa_after` or `wb_after` is not given, so its spin was not checked"),
        (MomentumNotConserved, "momentum-not-conserved", "the given values miss momentum by over 5%; look for a wrong sign, a wrong mass or an outside force"),
        (RestitutionMismatch, "restitution-mismatch", "the velocities disagree with the given `restitution` or `stick`"),
        (NormalMismatch, "normal-mismatch", "the velocities change across the given normal, as they would with friction"),
        (Superelastic, "superelastic", "the restitution is above 1, so something released energy, such as a spring or a charge"),
        (PassedThrough, "passed-through", "the restitution is below 0: the bodies still approach afterwards, as if one passed through the other"),
        (ContactPulls, "contact-pulls", "no pushing contact gives these velocities; check their signs, and which body is which"),
        (NoCollision, "no-collision", "the only answer is that the bodies do not collide"),
        (IllConditioned, "ill-conditioned", "an error of 1% in the given values can change the answer by 25% or more"),
    ]
};

impl Row for Warning {
    fn index(self) -> usize {
        self as usize
    }

    fn at(index: usize) -> Self {
        WARNINGS[index].0
    }
}

impl Warning {
    pub fn code(self) -> &'static str {
        WARNINGS[self as usize].1
    }

    pub fn advice(self) -> &'static str {
        WARNINGS[self as usize].2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_stand_in_the_order_of_the_enum() {
        for (index, (warning, code, _)) in WARNINGS.iter().enumerate() {
            assert_eq!(warning.index(), index, "{code}");
        }
    }
}
