//! Why a setup has no answer.

use collide::{Error, RoundBody};

use crate::analysis::{Both, Input, Side};

pub type Result<T, E = SetupError> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq)]
pub enum SetupError {
    Physics(Error),
    /// The physics refuses this input's value.
    Invalid(Input, Error),
    InvalidShape(Side, Error),

    NoMass(Side),
    NoVelocity(Side),
    NoTimeStep,
    BiasNeedsNewton,
    /// Bodies that stick or weld are given a bounce or a friction.
    JoinedBeside {
        is_weld: bool,
        other: Input,
    },
    /// This body lacks what the other has, and both are needed.
    OnlyOnePosition {
        lacking: Side,
    },
    OnlyOneRadius {
        lacking: Side,
    },

    NoNormalForWall,
    NoNormalForObliqueImpact,
    NoNormalForOverlap,
    NoNormalForTurningBall,
    NoNormalForPoints,
    CentresCoincide,

    NoInertiaForSpin(Side),
    TurnsIn1D(Side),
    /// A disc or a ring in 3D.
    InertiaHasAxis(Side, RoundBody),
    RoundInertiaOfShape(Side, RoundBody),
    NoRadiusForInertia(Side, RoundBody),
    /// The body turns, and nothing tells where it is hit.
    NoLeverArm(Side),
    NoPositionForPoint(Side),
    NoPositionForWeld(Side),
    PointGivenTwice,
    NoPositionForPivot(Side),
    NoMassForPivot(Side),
    /// Its velocity is not that of turning about its pivot, or it turns before the bodies touch.
    LeavesPivot(Side),
    /// No bounce along the normal is low enough.
    TangentialGain,

    /// `contact_would_do` says that a normal and a point could be given in its place.
    NoShape {
        side: Side,
        contact_would_do: bool,
    },
    NoPositionForShape {
        side: Side,
        contact_would_do: bool,
    },
    MovablePlane(Side),
    SpinningPlane(Side),
    TurningPlane(Side),

    /// A number in 1D that is likely an angle.
    NormalIsNoDirection(f64),
    NormalAgainstCentres,
    NormalAgainstShapes,
    NormalOffBalls {
        degrees: f64,
        is_reversed: bool,
    },
    NormalOffPlane {
        plane: Side,
        degrees: f64,
    },
    BehindPlane {
        plane: Side,
        depth: f64,
    },
    PointOffShapes,
    /// The impulse has a torque on these bodies, which have no inertia.
    WouldSpin(Both<bool>),
    SticksOffCentre,
}

impl From<Error> for SetupError {
    fn from(error: Error) -> Self {
        Self::Physics(error)
    }
}
