//! The laws and kinds of given value that an answer has to meet.

use enumset::EnumSetType;

/// In order of priority: where the given values contradict each other, the earlier constraint is kept.
#[derive(Debug, EnumSetType)]
pub enum Constraint {
    Headings,
    Speeds,
    Stick,
    Momentum,
    AlongNormal,
    Restitution,
    Impulse,
    /// A force over a stopping distance.
    Work,
    EnergyLost,
    FractionLost,
    /// In place of the laws, for bodies that do not collide.
    Unchanged,
}
