//! The names of the mistakes that collision code makes.

use enumset::{EnumSet, EnumSetType};

pub type Mistakes = EnumSet<Mistake>;

/// Of several that give the same numbers, the first is the simplest explanation.
#[derive(Debug, PartialOrd, Ord, EnumSetType, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake {
    NotFinite,
    ReversedNormal,
    ContactMissing,
    FlippedImpulse,
    NoResponse,
    NoApproachTest,
    EForOnePlusE,
    ScaledElasticImpulse,
    RestitutionDropped,
    OneMinusE,
    SameSign,
    OneBodyUpdated,
    UnnormalisedNormal,
    MassForInverseMass,
    SwappedMasses,
    OneShareForBoth,
    MassLeftOut,
    WallVelocityIgnored,
    PerAxis,
    RestitutionOnWholeVelocity,
    OtherBodyFixed,
    ComponentReflection,
    TangentReversed,
    SpeedForClosingSpeed,
    StaleVelocity,
    GravityInBounce,
    RotationLeftOut,
    FlippedTorque,
    SpinLeftOut,
    SpinSign,
    InertiaLeftOut,
    InertiaNotInverted,
    BodyFrameInertia,
    ContactAsArm,
    BodyFrameArm,
    OneContactOnly,
    PointImpulsesAdded,
    PointImpulsesAveraged,
    SinglePassFriction,
    FlippedFriction,
    FrictionLeftOut,
    FrictionNormalMass,
    FrictionUnclamped,
    FrictionOvershoot,
    SquareFriction,
    BounceAfterFriction,
    InexactFriction,
    UnsettledContact,
    PulledTogether,
    WholeOverlapEach,
    WallMoved,
}

impl Mistake {
    pub fn id(self) -> &'static str {
        self.into()
    }
}
