//! The table of scenario fields. It drives the flags, JSON keys, columns, help and schema.

use super::{
    set::{Row, Set},
    units::Quantity,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Field {
    Id, Ma, Va, Pa, Ra, Ia, Wa, Mb, Vb, Pb, Rb, Ib, Wb,
    Normal, NormalDirection, Contact, Restitution, RestitutionThreshold, Stick, Friction, Law,
    Penetration, CorrectionMethod, CorrectionFactor, Slop, Split, Dt,
    At, Within, Duration,
    VaAfter, VbAfter, WaAfter, WbAfter, PaAfter, PbAfter,
}

pub type Fields = Set<Field>;

/// The fields of one body.
pub struct BodyFields {
    pub letter: &'static str,
    pub mass: Field,
    pub velocity: Field,
    pub position: Field,
    pub radius: Field,
    pub inertia: Field,
    pub spin: Field,
    pub velocity_after: Field,
    pub spin_after: Field,
    pub position_after: Field,
}

pub const BODIES: [BodyFields; 2] = [
    BodyFields {
        letter: "A",
        mass: Field::Ma,
        velocity: Field::Va,
        position: Field::Pa,
        radius: Field::Ra,
        inertia: Field::Ia,
        spin: Field::Wa,
        velocity_after: Field::VaAfter,
        spin_after: Field::WaAfter,
        position_after: Field::PaAfter,
    },
    BodyFields {
        letter: "B",
        mass: Field::Mb,
        velocity: Field::Vb,
        position: Field::Pb,
        radius: Field::Rb,
        inertia: Field::Ib,
        spin: Field::Wb,
        velocity_after: Field::VbAfter,
        spin_after: Field::WbAfter,
        position_after: Field::PbAfter,
    },
];

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Text,
    Number(Range),
    Vector,
    /// A number in 2D, a vector in 3D.
    Spin,
    /// A number, three moments, a tensor, or one of [`SHAPES`].
    Inertia,
    /// One of these words; the first is the default.
    Choice(&'static [&'static str]),
    Switch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Range {
    Any,
    NotNegative,
    Positive,
    /// From 0 to 1.
    Share,
    /// Above 0, or infinite.
    Mass,
    /// From 0 to 1, or above with `--superelastic`.
    Restitution,
}

/// Round bodies: the name, `I / (m r²)`, and whether it has that moment about every axis.
pub const SHAPES: [(&str, f64, bool); 4] =
    [("sphere", 0.4, true), ("shell", 2.0 / 3.0, true), ("disc", 0.5, false), ("ring", 1.0, false)];

/// The heading that a field stands under in the help.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Group {
    Label,
    Bodies,
    Spin,
    Contact,
    Overlap,
    Time,
    Afterwards,
}

pub struct Spec {
    pub field: Field,
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// For a field of body `a` or `b`: the noun of `mass_a` and `a.mass`, and the body.
    pub noun: Option<(&'static str, char)>,
    pub kind: Kind,
    pub quantity: Quantity,
    pub group: Group,
    pub help: &'static str,
}

const fn spec(
    field: Field,
    name: &'static str,
    (kind, quantity): (Kind, Quantity),
    group: Group,
    help: &'static str,
) -> Spec {
    Spec { field, name, aliases: &[], noun: None, kind, quantity, group, help }
}

impl Spec {
    const fn or(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    const fn of(self, body: char, noun: &'static str) -> Self {
        Self { noun: Some((noun, body)), ..self }
    }

    /// The name and every other spelling.
    pub fn spellings(&self) -> Vec<String> {
        let mut all: Vec<String> =
            [self.name].iter().chain(self.aliases).map(|&name| name.to_owned()).collect();
        if let Some((noun, body)) = self.noun {
            all.extend([format!("{noun}_{body}"), format!("{body}.{noun}")]);
            all.extend(noun.strip_suffix("_after").map(|noun| format!("{noun}_{body}_after")));
        }
        all
    }
}

const fn number(range: Range, quantity: Quantity) -> (Kind, Quantity) {
    (Kind::Number(range), quantity)
}

const fn choice(words: &'static [&'static str]) -> (Kind, Quantity) {
    (Kind::Choice(words), Quantity::Ratio)
}

const MASS: (Kind, Quantity) = number(Range::Mass, Quantity::Mass);
const DEPTH: (Kind, Quantity) = number(Range::NotNegative, Quantity::Length);
const INTERVAL: (Kind, Quantity) = number(Range::Positive, Quantity::Time);
const VELOCITY: (Kind, Quantity) = (Kind::Vector, Quantity::Speed);
const POSITION: (Kind, Quantity) = (Kind::Vector, Quantity::Length);
const INERTIA: (Kind, Quantity) = (Kind::Inertia, Quantity::Inertia);
const SPIN: (Kind, Quantity) = (Kind::Spin, Quantity::Spin);

#[rustfmt::skip]
pub static FIELDS: [Spec; 36] = {
    use {Field as F, Group as G, Quantity as Q};
    [
        spec(F::Id, "id", (Kind::Text, Q::Ratio), G::Label, "A label, copied to the result"),

        spec(F::Ma, "ma", MASS, G::Bodies, "Mass of A, or inf if nothing can move it").of('a', "mass"),
        spec(F::Va, "va", VELOCITY, G::Bodies, "Velocity of A").of('a', "velocity"),
        spec(F::Pa, "pa", POSITION, G::Bodies, "Position of A's centre of mass").of('a', "position"),
        spec(F::Ra, "ra", DEPTH, G::Bodies, "Radius of A, if it is a disc or ball").of('a', "radius"),
        spec(F::Ia, "ia", INERTIA, G::Spin, "Inertia of A: a number, three moments, a 3×3 tensor, or sphere, shell, disc or ring [default: inf]").of('a', "inertia"),
        spec(F::Wa, "wa", SPIN, G::Spin, "Spin of A, counter-clockwise: a number in 2D, a vector in 3D").of('a', "angular_velocity"),

        spec(F::Mb, "mb", MASS, G::Bodies, "Mass of B, or inf if nothing can move it").of('b', "mass"),
        spec(F::Vb, "vb", VELOCITY, G::Bodies, "Velocity of B").of('b', "velocity"),
        spec(F::Pb, "pb", POSITION, G::Bodies, "Position of B's centre of mass").of('b', "position"),
        spec(F::Rb, "rb", DEPTH, G::Bodies, "Radius of B, if it is a disc or ball").of('b', "radius"),
        spec(F::Ib, "ib", INERTIA, G::Spin, "Inertia of B, likewise").of('b', "inertia"),
        spec(F::Wb, "wb", SPIN, G::Spin, "Spin of B, likewise").of('b', "angular_velocity"),

        spec(F::Normal, "normal", (Kind::Vector, Q::Ratio), G::Contact, "Contact normal from A to B, of any length [default: along pb − pa, or head-on]").or(&["n"]),
        spec(F::NormalDirection, "normal_direction", choice(&["a-to-b", "b-to-a"]), G::Contact, "Which way the given normal points"),
        spec(F::Contact, "contact", POSITION, G::Spin, "Contact point in world coordinates [default: a radius along the normal]"),
        spec(F::Restitution, "restitution", number(Range::Restitution, Q::Ratio), G::Contact, "Bounce: from 0 for none to 1 for no loss").or(&["e"]),
        spec(F::RestitutionThreshold, "restitution_threshold", number(Range::NotNegative, Q::Speed), G::Contact, "A slower approach does not bounce [default: 0]"),
        spec(F::Stick, "stick", (Kind::Switch, Q::Ratio), G::Contact, "The contact points leave with one velocity"),
        spec(F::Friction, "friction", number(Range::NotNegative, Q::Ratio), G::Contact, "Coulomb friction coefficient [default: 0]").or(&["mu"]),
        spec(F::Law, "law", choice(&["newton", "poisson", "stronge"]), G::Contact, "What the restitution is a ratio of: speeds, impulses or the root of work"),

        spec(F::Penetration, "penetration", DEPTH, G::Overlap, "Depth of overlap [default: from radii and positions]").or(&["penetration_depth"]),
        spec(F::CorrectionMethod, "correction_method", choice(&["projection", "baumgarte", "none"]), G::Overlap, "How the overlap is removed"),
        spec(F::CorrectionFactor, "correction_factor", number(Range::Share, Q::Ratio), G::Overlap, "Share of the overlap removed [default: 0.8; 0.2 for baumgarte]"),
        spec(F::Slop, "slop", DEPTH, G::Overlap, "Overlap that is left alone [default: 0]"),
        spec(F::Split, "split", choice(&["equal", "mass"]), G::Overlap, "Who moves: half each, or by inverse mass"),
        spec(F::Dt, "dt", INTERVAL, G::Overlap, "Time step, for baumgarte"),

        spec(F::At, "at", number(Range::Any, Q::Time), G::Time, "The moment that closing looks at [default: 0]"),
        spec(F::Within, "within", number(Range::NotNegative, Q::Time), G::Time, "How far ahead to look for a first touch [default: no limit]"),
        spec(F::Duration, "duration", INTERVAL, G::Time, "Length of the impact, for the average force"),

        spec(F::VaAfter, "va_after", VELOCITY, G::Afterwards, "Velocity of A afterwards").of('a', "velocity_after"),
        spec(F::VbAfter, "vb_after", VELOCITY, G::Afterwards, "Velocity of B afterwards").of('b', "velocity_after"),
        spec(F::WaAfter, "wa_after", SPIN, G::Afterwards, "Spin of A afterwards").of('a', "angular_velocity_after"),
        spec(F::WbAfter, "wb_after", SPIN, G::Afterwards, "Spin of B afterwards").of('b', "angular_velocity_after"),
        spec(F::PaAfter, "pa_after", POSITION, G::Afterwards, "Position of A afterwards").of('a', "position_after"),
        spec(F::PbAfter, "pb_after", POSITION, G::Afterwards, "Position of B afterwards").of('b', "position_after"),
    ]
};

/// The fields of [`Kind::Vector`].
pub const VECTORS: Fields = {
    let (mut bits, mut index) = (0, 0);
    while index < FIELDS.len() {
        bits |= (matches!(FIELDS[index].kind, Kind::Vector) as u64) << index;
        index += 1;
    }
    Fields::from_bits(bits)
};

impl Row for Field {
    fn index(self) -> usize {
        self as usize
    }

    fn at(index: usize) -> Self {
        FIELDS[index].field
    }
}

impl Field {
    #[inline]
    pub fn spec(self) -> &'static Spec {
        &FIELDS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }

    /// The fields whose row passes `test`.
    pub fn all(test: impl Fn(&Spec) -> bool) -> Fields {
        FIELDS.iter().filter(|spec| test(spec)).map(|spec| spec.field).collect()
    }
}

/// One number of a vector, as in `va_x` or `va_angle`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    X,
    Y,
    Z,
    Speed,
    Angle,
}

impl Part {
    pub const ALL: [Self; 5] = [Self::X, Self::Y, Self::Z, Self::Speed, Self::Angle];
    pub const AXES: [Self; 3] = [Self::X, Self::Y, Self::Z];

    pub fn name(self) -> &'static str {
        ["x", "y", "z", "speed", "angle"][self as usize]
    }

    /// What this part of a vector of `whole` measures.
    pub fn quantity(self, whole: Quantity) -> Quantity {
        if self == Self::Angle { Quantity::Angle } else { whole }
    }
}

impl Row for Part {
    fn index(self) -> usize {
        self as usize
    }

    fn at(index: usize) -> Self {
        Self::ALL[index]
    }
}

impl Kind {
    pub fn parts(self) -> &'static [Part] {
        match self {
            Self::Vector => &Part::ALL,
            Self::Spin => &Part::AXES,
            _ => &[],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_stand_in_the_order_of_the_enum() {
        for (index, spec) in FIELDS.iter().enumerate() {
            assert_eq!(spec.field.index(), index, "{}", spec.name);
        }
    }
}
