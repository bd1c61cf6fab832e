//! Why a result cannot be judged.

use collide::Error;

use crate::analysis::{Side, setup::SetupError};

#[derive(Clone, Debug, PartialEq)]
pub enum AuditError {
    Setup(SetupError),
    NoRestitution,
    Pivot,
    NoVelocityAfter(Side),
    NoPositionBefore(Side),
    /// Gravity has this many components, and the setup another number.
    GravityDimension(usize),
}

impl From<SetupError> for AuditError {
    fn from(error: SetupError) -> Self {
        Self::Setup(error)
    }
}

impl From<Error> for AuditError {
    fn from(error: Error) -> Self {
        Self::Setup(error.into())
    }
}
