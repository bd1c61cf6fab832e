//! The key that gives each input of an impact.

use crate::{
    analysis::{Input, Total, VelocityId},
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

pub fn input_of(key: Key) -> Option<Input> {
    Input::all().find(|&input| key_of(input) == key.whole())
}

/// "`ma` or `mb`"
pub fn names(inputs: &[Input], conjunction: &str) -> String {
    listed(inputs.iter().map(|&input| format!("`{}`", key_of(input))), conjunction)
}
