//! `--like`: the conventions of real engines, as defaults for what a record leaves out.

use crate::{
    record::{BODIES, Field, Key, Record},
    value::{Notation, Parsed, Value},
};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Engine {
    #[value(name = "box2d", alias = "box2d-3")]
    Box2d,
    #[value(alias = "box2d-2")]
    Planck,
    Rapier,
    #[value(alias = "pymunk")]
    Chipmunk,
    #[value(alias = "ammo")]
    Bullet,
    Pybullet,
    Jolt,
    #[value(aliases = ["matter", "matter.js"])]
    MatterJs,
}

struct EngineDefaults {
    /// The slowest approach that bounces.
    threshold: Option<f64>,
    /// For restitution, and for friction.
    combine: [&'static str; 2],
    is_zero_mass_fixed: bool,
    /// The factor and the slop, unless a spring removes the overlap.
    correction: Option<[f64; 2]>,
}

impl Engine {
    /// The defaults in each engine's source. `docs/check.md` has their versions.
    fn conventions(self) -> EngineDefaults {
        let above_one = Some(1_f64.next_up());
        #[rustfmt::skip]
        let (threshold, combine, is_zero_mass_fixed, correction) = match self {
            Self::Box2d => (Some(1.0), ["max", "geometric-mean"], true, None),
            Self::Planck => (above_one, ["max", "geometric-mean"], true, Some([0.2, 0.005])),
            Self::Rapier => (None, ["mean", "mean"], true, None),
            Self::Chipmunk => (None, ["product", "product"], false, Some([0.1, 0.1])),
            Self::Bullet => (Some(0.2), ["product", "product"], true, Some([0.2, 0.0])),
            Self::Pybullet => (Some(0.2), ["product", "product"], true, Some([0.08, 1e-5])),
            Self::Jolt => (above_one, ["max", "geometric-mean"], false, Some([0.2, 0.02])),
            Self::MatterJs => (Some(2.0), ["max", "min"], false, None),
        };
        EngineDefaults { threshold, combine, is_zero_mass_fixed, correction }
    }

    pub fn set_contact_defaults(self, record: &mut Record) {
        let EngineDefaults { threshold, combine, is_zero_mass_fixed, .. } = self.conventions();
        if let Some(threshold) = threshold {
            // All but matter-js's are in m/s, and so do not go with pixels.
            let notation = (self != Self::MatterJs).then_some(Notation::RealLength);
            let threshold =
                Parsed { value: threshold.into(), notation: notation.into_iter().collect() };
            record.set_default(Field::RestitutionThreshold, threshold);
        }
        for (rule, word) in [Field::RestitutionCombine, Field::FrictionCombine].iter().zip(combine)
        {
            if rule.combines().is_some_and(|each| record.given().body_fields().contains(each)) {
                record.set_default(*rule, Value::Word(word));
            }
        }
        if is_zero_mass_fixed {
            record.fix_zero_masses();
        }
        let counts_from_b = matches!(self, Self::Bullet | Self::Pybullet | Self::MatterJs);
        if counts_from_b && record.given().has(Field::Normal) {
            let direction = if points_to_b(record) { "a-to-b" } else { "b-to-a" };
            record.set_default(Field::NormalDirection, Value::Word(direction));
        }
    }

    /// Those that `check` leaves open. Every engine here aims at Newton's law.
    pub fn set_correction_defaults(self, record: &mut Record) {
        record.set_default(Field::Law, Value::Word("newton"));
        if self != Self::MatterJs {
            record.set_default(Field::Split, Value::Word("mass"));
        }
        if let Some([factor, slop]) = self.conventions().correction {
            record.set_default(Field::CorrectionFactor, Value::Number(factor));
            record.set_default(Field::Slop, Value::Number(slop));
        }
    }
}

/// Whether the positions show the normal to point from A to B, as a generated scenario's does.
fn points_to_b(record: &Record) -> bool {
    let vector = |key: Key| match record.get(key)? {
        Value::Vector(parts) => Some(parts.cartesian()),
        value => value.as_number().map(|x| collide::Vector::x() * x),
    };
    match (BODIES.map(|body| vector(Field::Position.of(body))), vector(Field::Normal.into())) {
        ([Some(pa), Some(pb)], Some(normal)) => (pb - pa).dot(&normal) > 0.0,
        _ => false,
    }
}
