//! What was assumed, or looks wrong, in a problem that could still be answered.

use enumset::{EnumSet, EnumSetType};

/// A larger relative error is more than careful measurement explains.
pub const LARGE_MISS: f64 = 0.05;

pub type Warnings = EnumSet<Warning>;

/// A variant's name is its code, which scripts rely on.
#[derive(Debug, PartialOrd, Ord, EnumSetType, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Warning {
    AssumedElastic,
    AssumedHeadOn,
    NormalMayBeReversed,
    MassesHaveNoUnit,
    BelowThreshold,
    BounceLowered,
    EnergyGained,
    NotUnique,
    #[strum(serialize = "energy-gained")]
    EnergyGainedAtPoints,
    #[strum(serialize = "not-unique")]
    NotUniqueAtPoints,
    #[strum(serialize = "not-unique")]
    NormalNotUnique,
    LoadAssumed,
    NearlyFlat,
    BehindPlane,
    OffShapes,
    StickPulls,
    DtIgnored,
    AtIgnored,
    SpinIgnored,
    SpinNotChecked,
    ImpactUnseen,
    GravityInBounce,
    StepMissing,
    MomentumNotConserved,
    RestitutionMismatch,
    NormalMismatch,
    ImpulseMismatch,
    EnergyMismatch,
    NearestFit,
    PoorFit,
    SeveralAnswers,
    FrictionAtLeast,
    Superelastic,
    PassedThrough,
    #[strum(serialize = "passed-through")]
    PassedThroughObliquely,
    ContactPulls,
    NoCollision,
    IllConditioned,
    CombineIgnored,
    SamplesDiffer,
    #[strum(serialize = "assumed-elastic")]
    SceneAssumedElastic,
    InitialOverlap,
    Simultaneous,
    Settled,
    #[strum(serialize = "contact")]
    Pressing,
    #[strum(serialize = "contact")]
    Sliding,
    #[strum(serialize = "contact")]
    Crushing,
    #[strum(serialize = "contact")]
    Chattering,
}

impl Warning {
    pub fn code(self) -> &'static str {
        self.into()
    }

    /// A measured restitution may stray beyond 0 and 1 by as much as momentum may.
    pub fn of_restitution(restitution: f64, is_oblique: bool) -> Warnings {
        let passed = if is_oblique { Self::PassedThroughObliquely } else { Self::PassedThrough };
        Self::Superelastic.when(restitution > 1.0 + LARGE_MISS)
            | passed.when(restitution < -LARGE_MISS)
    }

    /// How far a restitution is beyond 0 or 1, if this warning is about that.
    pub fn excess_of_restitution(self, restitution: Option<f64>) -> Option<f64> {
        match self {
            Self::Superelastic => Some(restitution? - 1.0),
            Self::PassedThrough | Self::PassedThroughObliquely => restitution,
            _ => None,
        }
    }

    /// This warning if the condition holds, and otherwise none.
    pub fn when(self, condition: bool) -> Warnings {
        if condition { self.into() } else { Warnings::empty() }
    }
}
