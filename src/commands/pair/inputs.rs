//! The key that gives each input of an impact.

use crate::{
    analysis::{Figure, Input, Phase, Total, VelocityId},
    record::{Field, Key},
    value::listed,
};

pub fn velocity_key(id: VelocityId) -> Key {
    if id.is_before() { Field::Velocity } else { Field::VelocityAfter }.of(id.side())
}

pub fn key_of(input: Input) -> Key {
    match input {
        Input::Mass(side) => Field::Mass.of(side),
        Input::Velocity(id) => velocity_key(id),
        Input::Position(side) => Field::Position.of(side),
        Input::Radius(side) => Field::Radius.of(side),
        Input::Angle(side) => Field::Angle.of(side),
        Input::Inertia(side) => Field::Inertia.of(side),
        Input::Spin(side) => Field::Spin.of(side),
        Input::SpinAfter(side) => Field::SpinAfter.of(side),
        Input::Normal => Field::Normal.into(),
        Input::Contact => Field::Contact.into(),
        Input::Penetration => Field::Penetration.into(),
        Input::Restitution => Field::Restitution.into(),
        Input::TangentialRestitution => Field::TangentialRestitution.into(),
        Input::Figure(figure) => figure_key(figure),
        Input::Friction => Field::Friction.into(),
        Input::CorrectionFactor => Field::CorrectionFactor.into(),
        Input::Slop => Field::Slop.into(),
        Input::Dt => Field::Dt.into(),
        Input::Total(Total::Impulse) => Field::Impulse.into(),
        Input::Total(Total::AverageForce) => Field::AverageForce.into(),
        Input::Total(Total::EnergyLost) => Field::EnergyLost.into(),
        Input::Total(Total::FractionLost) => Field::FractionLost.into(),
    }
}

fn figure_key(figure: Figure) -> Key {
    let at = |phase, before, after| if phase == Phase::Before { before } else { after };
    match figure {
        Figure::DeltaV(side) => Field::DeltaV.of(side),
        Figure::CentreVelocity => Field::CentreVelocity.into(),
        Figure::ClosingSpeed => Field::ClosingSpeed.into(),
        Figure::PartingSpeed => Field::PartingSpeed.into(),
        Figure::Pdof(side) => Field::Pdof.of(side),
        Figure::Deflection(side) => Field::Deflection.of(side),
        Figure::ImpulseOn(side) => Field::BodyImpulse.of(side),
        Figure::ImpulseVector => Field::ImpulseVector.into(),
        Figure::Momentum(phase) => at(phase, Field::MomentumBefore, Field::MomentumAfter).into(),
        Figure::AngularMomentum(phase) => {
            at(phase, Field::AngularMomentumBefore, Field::AngularMomentumAfter).into()
        }
        Figure::Energy(phase) => at(phase, Field::EnergyBefore, Field::EnergyAfter).into(),
        Figure::BodyEnergy(side, phase) => {
            at(phase, Field::BodyEnergyBefore, Field::BodyEnergyAfter).of(side)
        }
    }
}

pub fn input_of(key: Key) -> Option<Input> {
    Input::all().find(|&input| key_of(input) == key.whole())
}

/// "`ma` or `mb`"
pub fn names(inputs: &[Input], conjunction: &str) -> String {
    listed(inputs.iter().map(|&input| format!("`{}`", key_of(input))), conjunction)
}
