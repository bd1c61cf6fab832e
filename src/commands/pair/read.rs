//! From a scenario to a setup.

use collide::{Mass, Vector, nalgebra::Matrix3};

use super::shape;
use crate::{
    analysis::{
        ImpactSpan, Side, Warning,
        setup::{BodySetup, ContactSetup, CorrectionSetup, InertiaSetup, Setup},
    },
    record::{
        CORRECTION_METHODS, Field, Key, KeySet, LAWS, NORMAL_DIRECTIONS, ROUND_BODIES, SPLITS,
        Scenario,
    },
    value::{Result, Value},
};

/// The setup of an impact.
#[inline(always)]
pub fn impact(scenario: &Scenario<'_>) -> Result<Setup> {
    partial_impact(scenario, KeySet::default())
}

/// Likewise, where the vectors of these keys may be incomplete, and are then left out.
pub fn partial_impact(scenario: &Scenario<'_>, open: KeySet) -> Result<Setup> {
    let reader = Reader { scenario, open };
    Ok(Setup {
        bodies: [reader.body(Side::A)?, reader.body(Side::B)?],
        contact: reader.contact()?,
        correction: reader.correction(),
        dimension: scenario.dimension,
        warnings: scenario.warnings | Warning::AtIgnored.when(scenario.has(Field::At)),
    })
}

/// The setup of two bodies on their way, with no more of the contact than its normal.
pub fn approach(scenario: &Scenario<'_>) -> Result<Setup> {
    let reader = Reader { scenario, open: KeySet::default() };
    Ok(Setup {
        bodies: [reader.body(Side::A)?, reader.body(Side::B)?],
        contact: reader.normal_and_limit()?,
        correction: CorrectionSetup::default(),
        dimension: scenario.dimension,
        warnings: scenario.warnings,
    })
}

pub fn span(scenario: &Scenario<'_>) -> Option<ImpactSpan> {
    match scenario.number(Field::Duration) {
        Some(duration) => Some(ImpactSpan::Duration(duration)),
        None => scenario.number(Field::StoppingDistance).map(ImpactSpan::Distance),
    }
}

struct Reader<'a> {
    scenario: &'a Scenario<'a>,
    open: KeySet,
}

impl Reader<'_> {
    #[inline(always)]
    fn vector(&self, key: Key) -> Result<Option<Vector>> {
        let vector = if key.field == Field::Spin {
            self.scenario.spin(key)
        } else {
            self.scenario.vector(key)
        };
        match vector {
            Err(_) if self.open.has(key) => Ok(None),
            vector => vector,
        }
    }

    #[inline(always)]
    fn body(&self, side: Side) -> Result<BodySetup> {
        let scenario = self.scenario;
        let mut body = BodySetup {
            mass: scenario.number(Field::Mass.of(side)).and_then(|mass| Mass::new(mass).ok()),
            velocity: self.vector(Field::Velocity.of(side))?,
            position: self.vector(Field::Position.of(side))?,
            radius: scenario.number(Field::Radius.of(side)),
            spin: self.vector(Field::Spin.of(side))?,
            inertia: scenario.record.get(Field::Inertia.of(side)).map(inertia),
            shape: None,
        };
        if scenario.has(Field::Shape.of(side)) {
            body.shape = shape::read(scenario, side)?;
        }
        if let Some(given) = &body.shape {
            if given.shape.is_plane() {
                body.mass = body.mass.or(Some(Mass::INFINITE));
            } else if given.name == "ball" {
                body.radius = Some(given.shape.radius());
            }
        }
        Ok(body)
    }

    #[inline(always)]
    fn normal_and_limit(&self) -> Result<ContactSetup> {
        Ok(ContactSetup {
            normal: self.vector(Field::Normal.into())?,
            normal_direction: self
                .scenario
                .record
                .choice(Field::NormalDirection, &NORMAL_DIRECTIONS),
            within: self.scenario.number(Field::Within),
            ..ContactSetup::default()
        })
    }

    #[inline(always)]
    fn contact(&self) -> Result<ContactSetup> {
        let scenario = self.scenario;
        Ok(ContactSetup {
            point: self.vector(Field::Contact.into())?,
            points: scenario.record.get(Field::Contacts).map(points),
            penetration: scenario.number(Field::Penetration),
            restitution: scenario.number(Field::Restitution),
            restitution_threshold: scenario.number(Field::RestitutionThreshold).unwrap_or(0.0),
            friction: scenario.number(Field::Friction).unwrap_or(0.0),
            law: scenario.record.choice(Field::Law, &LAWS),
            stick: scenario.switch(Field::Stick),
            weld: scenario.has(Field::Weld).then_some(scenario.switch(Field::Weld)),
            span: span(scenario),
            ..self.normal_and_limit()?
        })
    }

    #[inline(always)]
    fn correction(&self) -> CorrectionSetup {
        let scenario = self.scenario;
        CorrectionSetup {
            method: scenario
                .record
                .choice(Field::CorrectionMethod, &CORRECTION_METHODS)
                .unwrap_or_default(),
            split: scenario.record.choice(Field::Split, &SPLITS),
            factor: scenario.number(Field::CorrectionFactor),
            slop: scenario.number(Field::Slop).unwrap_or(0.0),
            dt: scenario.number(Field::Dt),
        }
    }
}

fn inertia(value: &Value) -> InertiaSetup {
    match value {
        Value::Number(moment) => InertiaSetup::Moment(*moment),
        Value::Word(word) => InertiaSetup::Round(ROUND_BODIES.meaning(Some(word))),
        _ => match &value.numbers()[..] {
            &[moment] => InertiaSetup::Moment(moment),
            &[x, y, z] => InertiaSetup::Principal(Vector::new(x, y, z)),
            // Parsing allows no other count than nine.
            entries => InertiaSetup::Tensor(Box::new(Matrix3::from_row_slice(entries))),
        },
    }
}

fn points(value: &Value) -> Vec<Vector> {
    let Value::List(points) = value else { return Vec::new() };
    let vector = |point: &Value| Vector::from_iterator(point.numbers().into_iter().chain([0.0]));
    points.iter().map(vector).collect()
}
