//! The table of fields. Flags, JSON keys, columns, the help and the schema all come from it.

use enumset::{EnumSet, EnumSetType, enum_set, enum_set_difference, enum_set_union};
use strum::EnumCount;

use super::choice::{
    COMBINE_RULES, CORRECTION_METHODS, LAWS, NORMAL_DIRECTIONS, ROUND_BODIES, SPLITS,
};
use crate::{
    record::{IMPACT_KINDS, NORMAL_SOURCES},
    value::{Bounds, Kind, Quantity},
};

pub type Fields = EnumSet<Field>;

const ALL: Fields = Fields::all();

/// The fields that are another way to give a value. [`Field::stands_for`] says which.
pub const STAND_INS: Fields = enum_set!(
    Field::InverseMass
        | Field::InverseInertia
        | Field::Static
        | Field::Diameter
        | Field::BodyRestitution
        | Field::BodyFriction
        | Field::RestitutionCombine
        | Field::FrictionCombine
);

/// What turns a height or a skid into a speed.
pub const SLOWING: Fields = enum_set!(Field::Gravity | Field::Drag | Field::BodyDrag);

/// The results that sum an impact up, which can be given too.
pub const TOTALS: Fields =
    enum_set!(Field::Impulse | Field::AverageForce | Field::EnergyLost | Field::FractionLost);

/// The other results that can be given.
pub const FIGURES: Fields = enum_set!(
    Field::DeltaV
        | Field::Pdof
        | Field::Deflection
        | Field::BodyImpulse
        | Field::ImpulseVector
        | Field::ClosingSpeed
        | Field::PartingSpeed
        | Field::CentreVelocity
        | Field::BrakingSpeed
        | Field::MomentumBefore
        | Field::MomentumAfter
        | Field::AngularMomentumBefore
        | Field::AngularMomentumAfter
        | Field::EnergyBefore
        | Field::EnergyAfter
        | Field::BodyEnergyBefore
        | Field::BodyEnergyAfter
);
/// The results that only `check` reads.
pub const REPORTS: Fields = enum_set!(
    Field::ImpactTime
        | Field::FrictionImpulse
        | Field::Correction
        | Field::PenetrationAfter
        | Field::BiasSpeed
        | Field::RelativeVelocity
        | Field::NormalVelocity
        | Field::TangentialVelocity
);

/// The results that a record can have beside the state afterwards.
pub const RESULTS: Fields = enum_set_union!(TOTALS, FIGURES, REPORTS);

/// Shapes and what goes with them.
pub const GEOMETRY: Fields =
    enum_set!(Field::Shape | Field::Angle | Field::Orientation | Field::Contacts | Field::Weld);

/// The state of the bodies afterwards.
pub const OBSERVED: Fields =
    enum_set!(Field::VelocityAfter | Field::SpinAfter | Field::PositionAfter);

/// The fields of a sample that no scenario has.
pub const SAMPLE_TIMES: Fields = enum_set!(Field::Time | Field::Frame);

/// What is found in a track beside the velocities. No input gives them.
pub const SIGHTINGS: Fields = enum_set!(Field::NormalFrom | Field::ImpactKind);

/// The fields that only a scene and its elements have.
pub const SCENES: Fields = enum_set!(
    Field::Bodies
        | Field::Walls
        | Field::Pairs
        | Field::Box
        | Field::Acceleration
        | Field::Until
        | Field::MaxCollisions
        | Field::Spacing
        | Field::Name
        | Field::Point
        | Field::Between
);

/// The fields that describe two bodies and their contact before the impact.
pub const SCENARIO: Fields =
    enum_set_difference!(ALL, SCENES, SAMPLE_TIMES, SIGHTINGS, OBSERVED, RESULTS);

pub struct FieldSpec {
    /// A body's field has `{}` for the body's letter, here and in `help`.
    pub name: &'static str,
    /// A body's field also has a long name: the `mass` of `mass_a` and `a.mass`.
    pub noun: Option<&'static str>,
    pub aliases: &'static [&'static str],
    /// Names that people try for it, but that may mean something else. They get a hint.
    pub mistaken: &'static [&'static str],
    pub kind: Kind,
    pub quantity: Quantity,
    pub group: Group,
    pub help: &'static str,
    /// For the help: what holds if the field is left out.
    pub default: Option<&'static str>,
}

/// The headings of the help, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
pub enum Group {
    Scene,
    Bodies,
    #[strum(serialize = "After the impact")]
    After,
    #[strum(serialize = "Other results")]
    Results,
    Shapes,
    Contact,
    Spin,
    Overlap,
    Time,
    #[strum(serialize = "Heights and skids")]
    Slowing,
    #[strum(serialize = "As engines store them")]
    Engine,
    Label,
}

/// Declares a variant of [`Field`] and its [`FieldSpec`] in one row.
macro_rules! fields {
    ($($field:ident: $spec:expr,)*) => {
        // Two words are quicker to index and to walk than one of 128 bits.
        #[derive(Debug, PartialOrd, Ord, EnumSetType, EnumCount, strum::FromRepr)]
        #[enumset(repr = "array")]
        pub enum Field { $($field),* }

        static SPECS: [FieldSpec; Field::COUNT] = { use Group::*; [$($spec),*] };
    };
}

fields! {
    Id: field("id", (Kind::Text, Quantity::Ratio), Label, "A label, copied to the result"),
    Name: field("name", (Kind::Text, Quantity::Ratio), Scene, "The name of a ball or a wall"),
    Between: field("between", (Kind::Text, Quantity::Ratio), Scene, "The two names of a pair"),

    Mass: body("m{}", "mass", number(Bounds::Mass, Quantity::Mass), Bodies, "Mass of {}, or inf if it is immovable"),
    Velocity: body("v{}", "velocity", VELOCITY, Bodies, "Velocity of {}"),
    Position: body("p{}", "position", POSITION, Bodies, "Position of {}'s centre of mass"),
    Radius: body("r{}", "radius", DISTANCE, Bodies, "Radius of {}, if it is a disc or ball"),
    Inertia: body("i{}", "inertia", INERTIA, Spin, "Inertia of {}: a number, three moments, a 3×3 tensor, or sphere, shell, disc or ring").default("its shape's, or inf"),
    Spin: body("w{}", "angular_velocity", SPIN, Spin, "Spin of {}, counter-clockwise: a number in 2D, a vector in 3D"),

    Pivot: body("pivot_{}", "pivot", POSITION, Spin, "A fixed point that {} turns about"),
    Shape: body("shape_{}", "shape", (Kind::Shape, Quantity::Length), Shapes, "Shape of {}: ball 0.5, box 2x1, box 2x1x3, capsule 1.2,0.3, rod 2, polygon 0,0 1,0 0,1, hull and its points, or plane (a floor that faces +y until it is turned)"),
    Angle: body("angle_{}", "angle", number(Bounds::Any, Quantity::Angle), Shapes, "How far {}'s shape is turned in 2D, in degrees counter-clockwise").default("0"),
    Orientation: body("orientation_{}", "orientation", (Kind::Orientation, Quantity::Ratio), Shapes, "How {}'s shape is turned in 3D: 30 deg about 0,0,1, or w=1 x=0 y=0 z=0"),

    Normal: field("normal", (Kind::Vector, Quantity::Ratio), Contact, "Contact normal from A to B, of any length").default("from the shapes, along pb − pa, or head-on").aliases(&["n"]),
    NormalDirection: field("normal_direction", choice(&NORMAL_DIRECTIONS.words), Contact, "Which way the given normal points"),
    Contact: field("contact", POSITION, Spin, "Contact point in world coordinates").default("from the shapes, or one radius along the normal"),
    Contacts: field("contacts", (Kind::Points, Quantity::Length), Spin, "Several contact points that share the normal; --contact may be repeated instead"),
    Restitution: field("restitution", number(Bounds::Restitution, Quantity::Ratio), Contact, "Coefficient of restitution: 0 for no bounce, 1 for an elastic one").default("1").aliases(&["e"]),
    RestitutionThreshold: field("restitution_threshold", number(Bounds::NotNegative, Quantity::Speed), Contact, "Bodies that approach slower than this do not bounce").default("0"),
    TangentialRestitution: field("tangential_restitution", number(Bounds::Fraction, Quantity::Ratio), Contact, "How much of its slip a contact that grips gives back, reversed").default("0"),
    Stick: field("stick", (Kind::Switch, Quantity::Ratio), Contact, "The bodies stick together at the contact point"),
    Weld: field("weld", (Kind::Switch, Quantity::Ratio), Contact, "The bodies join, and leave spinning as one"),
    Friction: field("friction", number(Bounds::NotNegative, Quantity::Ratio), Contact, "Coulomb friction coefficient").default("0").aliases(&["mu"]),
    Law: field("law", choice(&LAWS.words), Contact, "Define restitution by speed (newton), impulse (poisson) or energy (stronge)"),

    Penetration: field("penetration", DISTANCE, Overlap, "Depth of overlap").default("from shapes or radii, and positions").aliases(&["penetration_depth"]),
    CorrectionMethod: field("correction_method", choice(&CORRECTION_METHODS.words), Overlap, "How the overlap is removed"),
    CorrectionFactor: field("correction_factor", number(Bounds::Fraction, Quantity::Ratio), Overlap, "Fraction of the overlap to remove").default("0.8; 0.2 for baumgarte"),
    Slop: field("slop", DISTANCE, Overlap, "Depth of overlap that is allowed to remain").default("0"),
    Split: field("split", choice(&SPLITS.words), Overlap, "Divide the correction equally, or by inverse mass"),
    Dt: field("dt", INTERVAL, Overlap, "Time step, for baumgarte"),

    At: field("at", number(Bounds::Any, Quantity::Time), Time, "The time to report on, where the positions are given for time 0").default("0"),
    Within: field("within", number(Bounds::NotNegative, Quantity::Time), Time, "How far ahead to look for a first touch").default("no limit"),
    Duration: field("duration", INTERVAL, Time, "Duration of the impact, for the average force"),
    StoppingDistance: field("stopping_distance", number(Bounds::Positive, Quantity::Length), Time, "Distance over which the approach ends, in place of the duration"),

    Time: field("t", number(Bounds::Any, Quantity::Time), Time, "The time of a sample").aliases(&["time"]),
    Frame: field("frame", number(Bounds::Any, Quantity::Ratio), Time, "The number of a sample's frame"),

    NormalFrom: field("normal_from", choice(&NORMAL_SOURCES.words), Time, "What a track's normal was taken from"),
    ImpactKind: field("impact_kind", choice(&IMPACT_KINDS.words), Time, "What a track shows of an impact"),
    DerivedFields: field("derived_fields", (Kind::Text, Quantity::Ratio), After, "The fields of an echo that are results, and so are worked out again"),
    Gravity: field("gravity", number(Bounds::Positive, Quantity::Acceleration), Slowing, "Acceleration of free fall, for a part such as va_height or va_after_skid").default("9.80665 m/s²"),
    Drag: field("drag", number(Bounds::Positive, Quantity::Ratio), Slowing, "Drag factor of a skid: the deceleration as a share of gravity"),
    BodyDrag: body("drag_{}", "drag", number(Bounds::Positive, Quantity::Ratio), Slowing, "Drag factor of {} alone"),

    BrakingSkid: body("v{}_skid", "velocity_skid", DISTANCE, Slowing, "Length of {}'s skid before the impact, for its braking speed"),
    InverseMass: body("inverse_mass_{}", "inverse_mass", number(Bounds::NotNegative, Quantity::InverseMass), Engine, "1/mass of {}, or 0 if it is immovable"),
    InverseInertia: body("inverse_inertia_{}", "inverse_inertia", (Kind::Inertia(&[]), Quantity::InverseInertia), Engine, "1/inertia of {}, or 0 if it does not turn"),
    Static: body("static_{}", "static", (Kind::Switch, Quantity::Ratio), Engine, "{} is immovable, whatever its mass"),
    Diameter: body("diameter_{}", "diameter", DISTANCE, Engine, "Diameter of {}, in place of its radius"),
    BodyRestitution: body("restitution_{}", "restitution", number(Bounds::Restitution, Quantity::Ratio), Engine, "Restitution of {} alone"),
    RestitutionCombine: field("restitution_combine", choice(&COMBINE_RULES.words), Engine, "How the two restitutions make one"),
    BodyFriction: body("friction_{}", "friction", number(Bounds::NotNegative, Quantity::Ratio), Engine, "Friction of {} alone"),
    FrictionCombine: field("friction_combine", choice(&COMBINE_RULES.words), Engine, "How the two frictions make one"),

    Bodies: field("bodies", ELEMENTS, Scene, "A ball, as 'm=2 p=0,1 v=5,0 r=0.5'. Its keys are name, m (inf for a peg or piston), p, v, r, inertia and spin").aliases(&["balls"]),
    Walls: field("walls", ELEMENTS, Scene, "A wall through p, with n toward its free side, as 'p=10 n=-1'. It may have a name, e and mu"),
    Box: field("box", POSITION, Scene, "Add the walls of a box from the origin to this corner, called xmin, xmax, ymin and so on"),
    Pairs: field("pairs", ELEMENTS, Scene, "The e or mu of two balls, or of a ball and a wall, as 'A,B e=0.5'"),
    Acceleration: field("gravity", (Kind::Vector, Quantity::Acceleration), Scene, "Acceleration of free fall, such as 0,-9.81").default("none").aliases(&["g"]),
    Until: field("until", number(Bounds::NotNegative, Quantity::Time), Scene, "The time to stop at").default("that of the last collision").mistaken(&["time", "duration", "within"]),
    MaxCollisions: field("max_collisions", number(Bounds::Count, Quantity::Ratio), Scene, "Stop after this many collisions").default("an error after 10 million"),
    Spacing: field("spacing", number(Bounds::Positive, Quantity::Length), Scene, "In 1D, put the balls that have no position this far apart, from 0 in their order").default("1, if it decides no collision"),
    Point: field("point", POSITION, Scene, "Any point of a wall"),

    VelocityAfter: body("v{}_after", "velocity_after", VELOCITY, After, "Velocity of {} afterwards"),
    SpinAfter: body("w{}_after", "angular_velocity_after", SPIN, After, "Spin of {} afterwards"),
    PositionAfter: body("p{}_after", "position_after", POSITION, After, "Position of {} afterwards"),
    Impulse: field("impulse", number(Bounds::Any, Quantity::Impulse), After, "Size of the impulse along the normal"),
    AverageForce: field("average_force", number(Bounds::Any, Quantity::Force), After, "Average force, over the duration or the stopping distance"),
    EnergyLost: field("energy_lost", number(Bounds::Any, Quantity::Energy), After, "Kinetic energy lost; negative for an explosion"),
    FractionLost: field("fraction_lost", number(Bounds::Any, Quantity::Ratio), After, "Kinetic energy lost, as a share of that before"),
    DeltaV: body("delta_v{}", "delta_v", VELOCITY, Results, "Change of {}'s velocity"),
    Pdof: body("pdof_{}", "pdof", number(Bounds::Any, Quantity::Angle), Results, "Where the force on {} comes from, clockwise from its travel"),
    Deflection: body("deflection_{}", "deflection", number(Bounds::NotNegative, Quantity::Angle), Results, "Angle between {}'s velocities before and after"),
    BodyImpulse: body("impulse_{}", "impulse", MOMENTUM, Results, "The whole impulse on {}; with it, no other body is needed"),
    ImpulseVector: field("impulse_vector", MOMENTUM, Results, "The whole impulse on B"),
    ClosingSpeed: field("closing_speed", number(Bounds::Any, Quantity::Speed), Results, "Speed of approach along the normal, with either sign"),
    PartingSpeed: field("parting_speed", number(Bounds::Any, Quantity::Speed), Results, "Speed of parting along the normal"),
    CentreVelocity: field("centre_velocity", VELOCITY, Results, "Velocity of the common centre of mass"),
    BrakingSpeed: body("braking_speed_{}", "braking_speed", number(Bounds::NotNegative, Quantity::Speed), Results, "Speed at which {}'s skid before the impact began"),
    MomentumBefore: field("momentum_before", MOMENTUM, Results, "Total momentum before"),
    MomentumAfter: field("momentum_after", MOMENTUM, Results, "Total momentum afterwards"),
    AngularMomentumBefore: field("angular_momentum_before", (Kind::Spin, Quantity::AngularMomentum), Results, "Total angular momentum before, about the pivot or the origin"),
    AngularMomentumAfter: field("angular_momentum_after", (Kind::Spin, Quantity::AngularMomentum), Results, "Total angular momentum afterwards"),
    EnergyBefore: field("energy_before", ENERGY, Results, "Total kinetic energy before"),
    EnergyAfter: field("energy_after", ENERGY, Results, "Total kinetic energy afterwards"),
    BodyEnergyBefore: body("energy_{}_before", "energy_before", ENERGY, Results, "Kinetic energy of {} before"),
    BodyEnergyAfter: body("energy_{}_after", "energy_after", ENERGY, Results, "Kinetic energy of {} afterwards"),
    ImpactTime: field("impact_time", number(Bounds::Any, Quantity::Time), After, "When the bodies first touch; inf or negative if they never do"),
    FrictionImpulse: field("friction_impulse", MOMENTUM, Results, "The impulse on B along the surface"),
    Correction: field("correction", POSITION, Results, "How far B is moved away from A"),
    PenetrationAfter: field("penetration_after", number(Bounds::Any, Quantity::Length), Results, "Depth of overlap that is left"),
    BiasSpeed: field("bias_speed", number(Bounds::Any, Quantity::Speed), Results, "The parting speed that baumgarte asks for"),
    RelativeVelocity: field("relative_velocity", VELOCITY, Results, "B's velocity relative to A's at the contact, before"),
    NormalVelocity: field("normal_velocity", VELOCITY, Results, "Its part along the normal"),
    TangentialVelocity: field("tangential_velocity", VELOCITY, Results, "Its part along the surface"),
}

type Holds = (Kind, Quantity);

const DISTANCE: Holds = number(Bounds::NotNegative, Quantity::Length);
const INTERVAL: Holds = number(Bounds::Positive, Quantity::Time);
const VELOCITY: Holds = (Kind::Vector, Quantity::Speed);
const POSITION: Holds = (Kind::Vector, Quantity::Length);
const INERTIA: Holds = (Kind::Inertia(&ROUND_BODIES.words), Quantity::Inertia);
const MOMENTUM: Holds = (Kind::Vector, Quantity::Impulse);
const ENERGY: Holds = number(Bounds::NotNegative, Quantity::Energy);
const ELEMENTS: Holds = (Kind::Elements, Quantity::Ratio);
const SPIN: Holds = (Kind::Spin, Quantity::Spin);

const fn number(bounds: Bounds, quantity: Quantity) -> Holds {
    (Kind::Number(bounds), quantity)
}

const fn choice(words: &'static [&'static str]) -> Holds {
    (Kind::Choice(words), Quantity::Ratio)
}

const fn field(name: &'static str, holds: Holds, group: Group, help: &'static str) -> FieldSpec {
    let (kind, quantity) = holds;
    FieldSpec {
        name,
        noun: None,
        aliases: &[],
        mistaken: &[],
        kind,
        quantity,
        group,
        help,
        default: None,
    }
}

const fn body(
    name: &'static str,
    noun: &'static str,
    holds: Holds,
    group: Group,
    help: &'static str,
) -> FieldSpec {
    FieldSpec { noun: Some(noun), ..field(name, holds, group, help) }
}

impl FieldSpec {
    const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    const fn mistaken(self, mistaken: &'static [&'static str]) -> Self {
        Self { mistaken, ..self }
    }

    const fn default(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }
}

impl Field {
    pub fn spec(self) -> &'static FieldSpec {
        &SPECS[self as usize]
    }

    pub fn is_of_a_body(self) -> bool {
        self.spec().noun.is_some()
    }

    /// The field whose value this one gives in another way.
    pub fn stands_for(self) -> Option<Self> {
        match self {
            Self::InverseMass | Self::Static => Some(Self::Mass),
            Self::InverseInertia => Some(Self::Inertia),
            Self::Diameter => Some(Self::Radius),
            Self::BodyRestitution | Self::RestitutionCombine => Some(Self::Restitution),
            Self::BodyFriction | Self::FrictionCombine => Some(Self::Friction),
            Self::StoppingDistance => Some(Self::Duration),
            _ => None,
        }
    }

    /// For a list of a scene, what one element is called. That is its flag too.
    pub fn element_noun(self) -> Option<&'static str> {
        match self {
            Self::Bodies => Some("ball"),
            Self::Walls => Some("wall"),
            Self::Pairs => Some("pair"),
            _ => None,
        }
    }

    /// For a rule, the field of each body that it combines.
    pub fn combines(self) -> Option<Self> {
        match self {
            Self::RestitutionCombine => Some(Self::BodyRestitution),
            Self::FrictionCombine => Some(Self::BodyFriction),
            _ => None,
        }
    }

    /// The word that holds if a choice is left out. Engines differ, so a rule has none.
    pub fn default_word(self) -> Option<&'static str> {
        match self.spec().kind {
            Kind::Choice(words) if self.combines().is_none() => words.first().copied(),
            _ => None,
        }
    }
}
