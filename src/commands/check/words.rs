//! The words for the laws that a result breaks, and for the figures that it shows.

use crate::{
    analysis::audit::{invariants::Invariant, rules::Rules, symptoms::Symptom},
    value::Quantity,
};

pub fn quantity(invariant: Invariant) -> Quantity {
    use Invariant::*;
    match invariant {
        Momentum | FrictionCone => Quantity::Impulse,
        AngularMomentum => Quantity::AngularMomentum,
        EnergyGained => Quantity::Energy,
        Restitution => Quantity::Ratio,
        StillApproaching | TangentialVelocity | ImmovableMoved => Quantity::Speed,
        PulledTogether | OverCorrected | MovedSideways | ImmovableDisplaced => Quantity::Length,
    }
}

pub fn violation(invariant: Invariant, amount: &str) -> String {
    use Invariant::*;
    match invariant {
        Momentum => format!("momentum changes by {amount}"),
        AngularMomentum => format!("angular momentum changes by {amount}"),
        EnergyGained => format!("energy rises by {amount}"),
        Restitution => format!("the restitution achieved is {amount}"),
        StillApproaching => format!("the bodies still approach, at {amount}"),
        TangentialVelocity => {
            format!("velocity along the surface changes by {amount} without friction")
        }
        FrictionCone => format!("the friction impulse exceeds its limit by {amount}"),
        ImmovableMoved => format!("an immovable body changes its velocity by {amount}"),
        PulledTogether => format!("a body is moved {amount} toward the other"),
        OverCorrected => {
            format!("the bodies are moved {amount} further than the overlap calls for")
        }
        MovedSideways => format!("a body is moved {amount} across the normal"),
        ImmovableDisplaced => format!("an immovable body is moved by {amount}"),
    }
}

pub fn statement(symptom: Symptom, figure: &str) -> String {
    use Symptom::*;
    match symptom {
        ImpulseRatio => format!("the impulse is {figure} of the right one"),
        Restitution => format!("it behaves as if e were {figure}"),
        RestitutionRatio => format!("it behaves as if e were {figure} times the given one"),
        ExtraParting => format!("the bodies part faster than they should, by {figure}"),
        ExtraPartingPerOverlap => {
            format!("the bodies part faster than they should, by {figure} times the overlap")
        }
        Fall => {
            format!("it bounces as if the approach were faster by {figure} (gravity-in-bounce)")
        }
        Impulse => format!("the impulse is {figure}"),
        ShareOfA => format!("A receives {figure} of the right impulse"),
        ShareOfB => format!("B receives {figure} of the right impulse"),
        Friction => format!("it behaves as if μ were {figure}"),
        FrictionRatio => format!("it behaves as if μ were {figure} times the given one"),
        FrictionImpulseRatio => format!("the friction impulse is {figure} of the right one"),
        AngleOffNormal => format!("the impulse is {figure}° off the normal"),
        TorqueRatio => format!("the spins change by {figure} of what the impulse gives them"),
        SpinRatio => format!("the spins afterwards are {figure} of the right ones"),
        VelocityRatio => format!("the velocities afterwards are {figure} of the right ones"),
        SpeedLimit => format!("the speed afterwards is limited to {figure}"),
        Drift => format!("each free body gains a velocity of {figure}"),
        Step => format!("the bodies move on for {figure} s"),
        CorrectionRatio => format!("the position correction is {figure} of the overlap"),
    }
}

/// The options that would make a symptom right, unless they are given.
pub fn remedy(symptom: Symptom, rules: &Rules) -> Option<&'static str> {
    match symptom {
        Symptom::Drift | Symptom::Fall => match (rules.step, rules.gravity) {
            (None, None) => Some("if that is gravity, give --step and --gravity"),
            (None, Some(_)) => Some("if that is gravity, give --step"),
            (Some(_), None) => Some("if that is gravity, give --gravity"),
            (Some(_), Some(_)) => None,
        },
        Symptom::Step => Some("give that as --step"),
        _ => None,
    }
}
