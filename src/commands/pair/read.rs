//! From a scenario to a setup.

use collide::{Mass, Vector, nalgebra::Matrix3};
use enumset::EnumSet;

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
    value::{Part, Result, Value, axes},
};

/// The setup of an impact.
pub fn impact(scenario: &Scenario<'_>) -> Result<Setup> {
    partial_impact(scenario, KeySet::default())
}

/// Likewise, where the vectors of these keys may be incomplete, and are then left out.
pub fn partial_impact(scenario: &Scenario<'_>, open: KeySet) -> Result<Setup> {
    let mut setup = Setup::default();
    fill_impact(&mut setup, scenario, open)?;
    Ok(setup)
}

/// Likewise, into an empty setup.
pub fn fill_impact(setup: &mut Setup, scenario: &Scenario<'_>, open: KeySet) -> Result<()> {
    let reader = Reader::new(scenario, open);
    reader.fill_approach(setup)?;
    reader.fill_contact(&mut setup.contact)?;
    setup.correction = reader.correction();
    setup.warnings |= Warning::AtIgnored.when(scenario.has(Field::At));
    Ok(())
}

/// The setup of two bodies on their way, with no more of the contact than its normal.
pub fn approach(scenario: &Scenario<'_>) -> Result<Setup> {
    let mut setup = Setup::default();
    Reader::new(scenario, KeySet::default()).fill_approach(&mut setup)?;
    Ok(setup)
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
    axes: EnumSet<Part>,
}

impl<'a> Reader<'a> {
    fn new(scenario: &'a Scenario<'a>, open: KeySet) -> Self {
        Self { scenario, open, axes: axes(scenario.dimension) }
    }
    #[inline(always)]
    fn fill_vector(&self, vector: &mut Option<Vector>, key: Key) -> Result<()> {
        match self.scenario.record.get(key) {
            None => {}
            Some(Value::Vector(parts)) if parts.given().is_superset(self.axes) => {
                *vector = Some(parts.cartesian())
            }
            Some(_) => *vector = self.unless_open(key, self.scenario.vector(key))?,
        }
        Ok(())
    }

    fn unless_open(&self, key: Key, vector: Result<Option<Vector>>) -> Result<Option<Vector>> {
        match vector {
            Err(_) if self.open.has(key) => Ok(None),
            vector => vector,
        }
    }

    #[inline(always)]
    fn fill_approach(&self, setup: &mut Setup) -> Result<()> {
        let scenario = self.scenario;
        self.fill_body(&mut setup.bodies[Side::A], Side::A)?;
        self.fill_body(&mut setup.bodies[Side::B], Side::B)?;
        let contact = &mut setup.contact;
        self.fill_vector(&mut contact.normal, Field::Normal.into())?;
        contact.normal_direction =
            scenario.record.choice(Field::NormalDirection, &NORMAL_DIRECTIONS);
        contact.within = scenario.number(Field::Within);
        setup.dimension = scenario.dimension;
        setup.warnings = scenario.warnings;
        Ok(())
    }

    #[inline(always)]
    fn fill_body(&self, body: &mut BodySetup, side: Side) -> Result<()> {
        let scenario = self.scenario;
        body.mass = scenario.number(Field::Mass.of(side)).and_then(|mass| Mass::new(mass).ok());
        self.fill_vector(&mut body.velocity, Field::Velocity.of(side))?;
        self.fill_vector(&mut body.position, Field::Position.of(side))?;
        body.radius = scenario.number(Field::Radius.of(side));
        let spin = Field::Spin.of(side);
        if scenario.has(spin) {
            body.spin = self.unless_open(spin, scenario.spin(spin))?;
        }
        if let Some(value) = scenario.record.get(Field::Inertia.of(side)) {
            body.inertia = Some(inertia(value));
        }
        self.fill_vector(&mut body.pivot, Field::Pivot.of(side))?;
        if let Some(skid) = scenario.number(Field::BrakingSkid.of(side)) {
            body.braking =
                Some(2.0 * scenario.record.deceleration(Part::Skid, side.into())? * skid);
        }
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
        Ok(())
    }

    #[inline(always)]
    fn fill_contact(&self, contact: &mut ContactSetup) -> Result<()> {
        let scenario = self.scenario;
        self.fill_vector(&mut contact.point, Field::Contact.into())?;
        if let Some(value) = scenario.record.get(Field::Contacts) {
            contact.points = Some(points(value));
        }
        contact.penetration = scenario.number(Field::Penetration);
        contact.restitution = scenario.number(Field::Restitution);
        contact.restitution_threshold = scenario.number(Field::RestitutionThreshold).unwrap_or(0.0);
        contact.tangential_restitution =
            scenario.number(Field::TangentialRestitution).unwrap_or(0.0);
        contact.friction = scenario.number(Field::Friction).unwrap_or(0.0);
        contact.law = scenario.record.choice(Field::Law, &LAWS);
        contact.stick = scenario.switch(Field::Stick);
        contact.weld = scenario.has(Field::Weld).then_some(scenario.switch(Field::Weld));
        contact.span = span(scenario);
        Ok(())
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
