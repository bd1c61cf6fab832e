//! What was assumed, or looks wrong, in a problem that could still be answered.

use enumset::{EnumSet, EnumSetType};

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

    /// This warning if the condition holds, and otherwise none.
    pub fn when(self, condition: bool) -> Warnings {
        if condition { self.into() } else { Warnings::empty() }
    }
}
