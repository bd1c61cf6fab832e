//! The one table of the words that names are made of.

use crate::{
    record::fields::{field::Field, key::Scope},
    value::Part,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word {
    Field(Field),
    /// It suggests the field, but often means something else, as `weight` does.
    Hint(Field),
    Body(Scope),
    Moment(Moment),
    Part(Part),
    Sd,
    /// `contact`, `manifold` and the like, which may stand before a field of the contact.
    Contact,
    /// A noun for a body, as in `cart 1`.
    Noun,
    /// `run`, which is filler together with the number after it.
    Run,
    Filler,
    /// Physics that no command models.
    Unmodelled,
    /// Any word that is not in the table.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Before,
    After,
}

/// In lower case, and with no space between the words of a term. A field that has a twin for each
/// body or for afterwards is listed as the plain one.
#[rustfmt::skip]
pub static WORDS: &[(Word, &[&str])] = {
    use Field::*;
    &[
        (Word::Field(Id), &["id"]),
        (Word::Field(Name), &["name"]),
        (Word::Field(Between), &["between"]),
        (Word::Field(Mass), &["m", "mass"]),
        (Word::Field(Velocity), &["v", "u", "vel", "velocity", "linvel"]),
        (Word::Field(Position), &["p", "pos", "position", "translation", "centreofmass", "centerofmass"]),
        (Word::Field(Radius), &["r", "radius"]),
        (Word::Field(Diameter), &["diameter"]),
        (Word::Field(Inertia), &["i", "inertia", "momentofinertia", "inertiatensor"]),
        (Word::Field(Spin), &["w", "ω", "omega", "spin", "angularvelocity", "angularvel", "angvel"]),
        (Word::Field(Shape), &["shape"]),
        (Word::Field(Orientation), &["orientation", "quaternion", "quat"]),
        (Word::Field(Normal), &["n", "normal", "unitnormal"]),
        (Word::Field(NormalDirection), &["normaldirection"]),
        (Word::Field(Contacts), &["contacts", "contactpoints", "manifoldpoints"]),
        (Word::Field(Restitution), &["e", "cor", "restitution", "elasticity", "bounciness"]),
        (Word::Field(RestitutionThreshold), &["restitutionthreshold"]),
        (Word::Field(Stick), &["stick"]),
        (Word::Field(Weld), &["weld"]),
        (Word::Field(Friction), &[
            "mu", "μ", "µ", "friction", "staticfriction", "kineticfriction", "dynamicfriction", "slidingfriction",
        ]),
        (Word::Field(Law), &["law"]),
        (Word::Field(Penetration), &["penetration", "depth", "overlap"]),
        (Word::Field(CorrectionMethod), &["correctionmethod"]),
        (Word::Field(CorrectionFactor), &["correctionfactor"]),
        (Word::Field(Slop), &["slop"]),
        (Word::Field(Split), &["split"]),
        (Word::Field(Dt), &["dt"]),
        (Word::Field(At), &["at"]),
        (Word::Field(Within), &["within"]),
        (Word::Field(Duration), &["duration"]),
        (Word::Field(StoppingDistance), &["stoppingdistance"]),
        (Word::Field(Time), &["t", "time"]),
        (Word::Field(Frame), &["frame"]),
        (Word::Field(DerivedFields), &["derivedfields"]),
        (Word::Field(Gravity), &["g", "gravity"]),
        (Word::Field(Drag), &["drag", "dragfactor"]),
        (Word::Field(InverseMass), &["invm", "invmass", "inversemass", "massinv"]),
        (Word::Field(InverseInertia), &["invi", "invinertia", "inverseinertia", "inertiainv"]),
        (Word::Field(Static), &["static", "isstatic", "immovable"]),
        (Word::Field(RestitutionCombine), &["restitutioncombine"]),
        (Word::Field(FrictionCombine), &["frictioncombine"]),
        (Word::Field(Bodies), &["bodies", "balls"]),
        (Word::Field(Walls), &["walls"]),
        (Word::Field(Box), &["box"]),
        (Word::Field(Pairs), &["pairs"]),
        (Word::Field(Until), &["until"]),
        (Word::Field(MaxCollisions), &["maxcollisions"]),
        (Word::Field(Spacing), &["spacing"]),
        (Word::Field(Point), &["point"]),
        (Word::Field(Impulse), &["impulse"]),
        (Word::Field(AverageForce), &["averageforce"]),
        (Word::Field(EnergyLost), &["energylost"]),
        (Word::Field(FractionLost), &["fractionlost"]),

        (Word::Field(TangentialRestitution), &["tangentialrestitution"]),
        (Word::Field(Pivot), &["pivot", "hinge"]),
        (Word::Field(DeltaV), &["deltav"]),
        (Word::Field(Pdof), &["pdof"]),
        (Word::Field(Deflection), &["deflection"]),
        (Word::Field(ImpulseVector), &["impulsevector"]),
        (Word::Field(ClosingSpeed), &["closingspeed"]),
        (Word::Field(PartingSpeed), &["partingspeed"]),
        (Word::Field(CentreVelocity), &["centrevelocity", "centervelocity"]),
        (Word::Field(BrakingSpeed), &["brakingspeed"]),
        (Word::Field(MomentumBefore), &["momentum"]),
        (Word::Field(AngularMomentumBefore), &["angularmomentum"]),
        (Word::Field(EnergyBefore), &["energy", "kineticenergy"]),
        (Word::Field(ImpactTime), &["impacttime", "timeofimpact", "toi"]),
        (Word::Field(FrictionImpulse), &["frictionimpulse"]),
        (Word::Field(Correction), &["correction"]),
        (Word::Field(PenetrationAfter), &["penetrationafter"]),
        (Word::Field(BiasSpeed), &["biasspeed"]),
        (Word::Field(RelativeVelocity), &["relativevelocity"]),
        (Word::Field(NormalVelocity), &["normalvelocity"]),
        (Word::Field(TangentialVelocity), &["tangentialvelocity"]),
        (Word::Hint(Mass), &["weight"]),
        (Word::Hint(Position), &["location", "centre", "center"]),
        (Word::Hint(Spin), &["angularspeed"]),
        (Word::Hint(Shape), &["halfextents", "vertices"]),
        (Word::Hint(Angle), &["theta", "θ", "heading", "direction"]),
        (Word::Hint(Orientation), &["rotation"]),
        (Word::Hint(Restitution), &["bounce", "cr", "ε", "eps", "epsilon"]),
        (Word::Hint(Penetration), &["separation"]),

        (Word::Body(Scope::A), &["a", "1", "bodies0", "balls0"]),
        (Word::Body(Scope::B), &["b", "2", "bodies1", "balls1"]),
        (Word::Moment(Moment::Before), &["0", "before", "initial", "init", "pre"]),
        (Word::Moment(Moment::After), &["f", "'", "after", "final", "post", "prime"]),
        (Word::Part(Part::X), &["x"]),
        (Word::Part(Part::Y), &["y"]),
        (Word::Part(Part::Z), &["z"]),
        (Word::Part(Part::Speed), &["speed"]),
        (Word::Part(Part::Angle), &["angle"]),
        (Word::Part(Part::Bearing), &["bearing"]),
        (Word::Part(Part::Height), &["height"]),
        (Word::Part(Part::Skid), &["skid"]),
        (Word::Sd, &["sd"]),

        (Word::Contact, &["contact", "manifold", "collision", "impact"]),
        (Word::Noun, &["body", "ball", "cart", "car", "vehicle", "glider", "puck", "particle", "object", "ch"]),
        (Word::Run, &["run", "trial"]),
        (Word::Filler, &[
            "coefficient", "coeff", "coef", "of", "linear", "world", "state", "material", "transform", "collider", "latest",
        ]),
        (Word::Unmodelled, &["acceleration", "accel", "damping", "force", "torque", "charge", "stiffness"]),
    ]
};
