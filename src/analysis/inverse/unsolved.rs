//! Why a problem has no answer, or too many.

use collide::Error;

use super::given::{Given, Measure, Prediction};
use crate::analysis::{Input, Side, Total, VelocityId, setup::SetupError};

/// No measurement tells a smaller relative miss from none.
const INDISTINCT: f64 = 1e-5;

#[derive(Clone, Debug, PartialEq)]
pub enum Unsolved {
    Setup(SetupError),
    BallsApart,
    FrictionBesideStick,
    CannotStartSpinning(Side),

    /// `free` can change and still meet every given.
    TooLittle {
        free: Vec<Input>,
        remedy: Remedy,
    },
    /// The trials do not settle these shared values.
    NotShared(Vec<Input>),
    /// The givens barely depend on the unknowns.
    BarelyDependent,

    /// It is proved that no collision has the givens, of which these are totals.
    Impossible {
        cause: Option<Cause>,
        totals: Vec<Total>,
    },
    NoneFound(Nearest),
    /// With spin or friction, only a bounce or sticking is looked for.
    BeyondABounce,
}

/// What would settle a problem that is left open.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// Any one of these masses.
    Mass(Vec<Input>),
    OneOf(Vec<Input>),
    MassAndOneOf {
        masses: Vec<Input>,
        others: Vec<Input>,
    },
    /// This many more numbers.
    Several(usize),
}

/// How near the search for a collision came.
#[derive(Clone, Debug, PartialEq)]
pub enum Nearest {
    /// It misses these most, by up to this share.
    Misses {
        measures: Vec<Measure>,
        most: f64,
    },
    TooWeaklyDependent,
    Unphysical(Cause),
    Nothing,
}

/// Why a solution of the equations is no collision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    NothingHappens,
    /// What this body's mass would have to be.
    Mass(Side, f64),
    Backwards(VelocityId),
    Pulls,
}

impl Unsolved {
    pub fn none_found(
        givens: &[Given],
        nearest: Option<&Prediction>,
        cause: Option<Cause>,
    ) -> Self {
        let Some(nearest) = nearest else {
            return Self::NoneFound(cause.map_or(Nearest::Nothing, Nearest::Unphysical));
        };
        let most = givens.iter().map(|given| given.relative_residual(nearest)).fold(0.0, f64::max);
        if most < INDISTINCT {
            return Self::NoneFound(Nearest::TooWeaklyDependent);
        }
        let missed = givens.iter().filter(|given| given.relative_residual(nearest) > most / 4.0);
        let measures: Vec<Measure> = missed.map(|given| given.measure).collect();
        if measures.is_empty() {
            return Self::none_found(givens, None, cause);
        }
        Self::NoneFound(Nearest::Misses { measures, most })
    }
}

impl From<SetupError> for Unsolved {
    fn from(error: SetupError) -> Self {
        Self::Setup(error)
    }
}

impl From<Error> for Unsolved {
    fn from(error: Error) -> Self {
        Self::Setup(error.into())
    }
}
