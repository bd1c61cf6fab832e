//! A problem with its answers.

use collide::{Body, Mass, Normal, Vector, length};

use super::{
    derived, errors,
    given::Motion,
    knowns::Knowns,
    marked,
    rough::{self, Trial},
    smooth::{self, answer::Answer, warnings},
    totals::Totals,
};
use crate::{
    commands::pair::{
        force::ImpactSpan,
        outcome::{Outcome, momentum},
        resolution::Resolution,
    },
    record::{BODIES, Field, Fields, Key, Scenario, Warning, Warnings},
    value::{InputError, Part, Result, Value},
};

#[derive(Clone)]
pub struct Solved {
    pub knowns: Knowns,
    pub method: Method,
    /// With every measured value as it was given.
    pub outcome: Outcome,
    pub spins_after: [Option<Vector>; 2],
    pub restitution: Option<f64>,
    pub normal: Option<Normal>,
    /// Along the normal, unless the bodies pull.
    pub impulse: Option<f64>,
    pub momentum_residual: Option<Vector>,
    pub span: Option<ImpactSpan>,
    /// The unknowns that no result shows, such as the friction.
    pub found: Vec<(Key, Value)>,
    /// The fields that the scenario has.
    pub given: Fields,
    /// The other answers to the same problem. They have no alternatives or warnings of their own.
    pub alternatives: Vec<Solved>,
    pub warnings: Warnings,
}

#[derive(Clone)]
pub enum Method {
    Smooth(Answer),
    Rough(Box<Trial>),
}

impl Solved {
    pub fn new(scenario: &Scenario<'_>) -> Result<Self> {
        marked::check(scenario)?;
        let knowns = Knowns::new(scenario, Totals::new(scenario)?)?;
        if rough::applies(scenario)? {
            let (trials, warnings) = rough::solve(scenario, &knowns)?;
            let answers = trials.into_iter().map(|trial| Self::rough(trial, &knowns, scenario));
            Self::first_of(answers, warnings, scenario)
        } else {
            let knowns = knowns.with_normal(scenario)?;
            let (answers, warnings) = smooth::solve(scenario, &knowns)?;
            let answers = answers.into_iter().map(|answer| Self::smooth(answer, &knowns, scenario));
            Self::first_of(answers, warnings, scenario)
        }
    }

    fn first_of(
        answers: impl Iterator<Item = Result<Self>>,
        warnings: Warnings,
        scenario: &Scenario<'_>,
    ) -> Result<Self> {
        let mut answers = answers.map(|answer| answer?.with_derived(scenario));
        let first = answers.next().ok_or_else(|| errors::none_found(&[], None, None))??;
        first.check_heights(scenario)?;
        Ok(Self { alternatives: answers.collect::<Result<_>>()?, warnings, ..first })
    }

    /// A height was taken for the whole speed, which it is not after an oblique bounce.
    fn check_heights(&self, scenario: &Scenario<'_>) -> Result<()> {
        for (index, body) in BODIES.into_iter().enumerate() {
            let key = Field::VelocityAfter.of(body);
            let has_height =
                scenario.record.get(key).is_some_and(|value| value.parts().contains(Part::Height));
            if has_height
                && self.outcome.rising_velocity(index) != self.outcome.after[index].velocity
            {
                return Err(key.with_part(Part::Height).error(format!(
                    "after an oblique bounce a height gives only the vertical part of the velocity; give that as `{key}_y`, which is √(2·g·height)"
                )));
            }
        }
        Ok(())
    }

    /// The impact that `resolve` gives, if the answer was found by running that.
    pub fn resolution(&self) -> Option<&Resolution> {
        match &self.method {
            Method::Rough(trial) => Some(&trial.resolution),
            Method::Smooth(_) => None,
        }
    }

    /// The normal, if it was worked out from where the bodies are.
    pub fn derived_fields(&self) -> Fields {
        let is_placed = !self.given.is_disjoint(Field::Position | Field::Shape);
        let is_derived = match self.resolution() {
            Some(resolution) => resolution.derived.contains(Field::Normal),
            None => self.knowns.normal.is_some() && !self.given.contains(Field::Normal),
        };
        if is_placed && is_derived { Field::Normal.into() } else { Fields::empty() }
    }

    fn smooth(answer: Answer, knowns: &Knowns, scenario: &Scenario<'_>) -> Result<Self> {
        let [ma, mb] =
            answer.masses.map(|mass| Mass::new(mass).map_err(|_| InputError::overflow()));
        let (masses, [va, vb, va_after, vb_after]) = ([ma?, mb?], answer.velocities);
        let bodies =
            |velocities: [Vector; 2]| [0, 1].map(|body| Body::new(masses[body], velocities[body]));
        let [wa_after, wb_after] = BODIES.map(|body| scenario.spin(Field::SpinAfter.of(body)));
        Ok(Self {
            outcome: Outcome {
                before: bodies([va, vb]),
                after: bodies([va_after, vb_after]),
                changes: [va_after - va, vb_after - vb],
                impulse: answer.change() * answer.reduced_mass(),
                normal: answer.normal.map(|normal| normal.get()),
                parting_speed: answer.normal.map(|normal| answer.parting_speed(&normal)),
                energy_lost: knowns.totals.energy_lost.unwrap_or_else(|| answer.energy_lost()),
                has_mass: knowns.has_mass(),
                dimension: knowns.dimension,
            },
            spins_after: [wa_after?, wb_after?],
            restitution: answer.restitution,
            normal: answer.normal,
            impulse: knowns.totals.impulse.or_else(|| answer.impulse()),
            momentum_residual: answer.momentum_residual(),
            span: ImpactSpan::given(scenario),
            found: Vec::new(),
            given: scenario.record.given().fields(),
            knowns: knowns.clone(),
            method: Method::Smooth(answer),
            alternatives: Vec::new(),
            warnings: Warnings::empty(),
        })
    }

    fn rough(trial: Trial, knowns: &Knowns, scenario: &Scenario<'_>) -> Result<Self> {
        let (resolution, outcome) = (&trial.resolution, trial.as_measured(knowns, scenario));
        let is_isolated = outcome.before.iter().all(|body| !body.mass.is_infinite());
        let residual = momentum(&outcome.after) - momentum(&resolution.bodies_after());
        let contact = &resolution.collision.contact;
        let is_result = |key: &Key| {
            matches!(key.field, Field::Mass | Field::Velocity | Field::Normal | Field::Restitution)
        };
        Ok(Self {
            spins_after: [0, 1]
                .map(|body| resolution.spin_after(body).map(|_| outcome.after[body].spin)),
            restitution: Some(if contact.stick { 0.0 } else { resolution.given_restitution() }),
            normal: Some(contact.normal),
            impulse: Some(knowns.totals.impulse.unwrap_or(trial.motion().normal_impulse)),
            momentum_residual: is_isolated.then_some(residual),
            span: resolution.span,
            found: trial.values.iter().filter(|(key, _)| !is_result(key)).cloned().collect(),
            given: (scenario.record.given() | scenario.record.unknown).fields(),
            knowns: knowns.clone(),
            outcome,
            method: Method::Rough(Box::new(trial)),
            alternatives: Vec::new(),
            warnings: Warnings::empty(),
        })
    }

    fn with_derived(mut self, scenario: &Scenario<'_>) -> Result<Self> {
        for key in marked::derived(scenario) {
            let value = derived::find(key, &self.motion(), self.outcome.has_mass, scenario)?;
            self.span = ImpactSpan::of(key.field, value).or(self.span);
            self.found.push((key, value.into()));
        }
        Ok(self)
    }

    pub fn motion(&self) -> Motion {
        match &self.method {
            Method::Smooth(answer) => Motion { velocities: answer.velocities, ..answer.motion() },
            Method::Rough(trial) => trial.motion(),
        }
    }

    /// The amount that a warning is about, where it has one.
    pub fn excess(&self, warning: Warning) -> Option<f64> {
        match (warning, &self.method) {
            (Warning::Superelastic, _) => Some(self.restitution? - 1.0),
            (Warning::PassedThrough | Warning::PassedThroughObliquely, _) => self.restitution,
            (_, Method::Smooth(answer)) => {
                let misses =
                    warnings::misses(answer, &self.knowns).filter(|(kind, _)| *kind == warning);
                misses.map(|(_, miss)| miss).reduce(f64::max)
            }
            _ => None,
        }
    }

    /// Against an immovable body, the other's may be left open.
    pub fn mass(&self, body: usize) -> Option<f64> {
        let mass = self.outcome.before[body].mass;
        (self.outcome.has_mass || mass.is_infinite()).then(|| mass.get())
    }

    pub fn average_force(&self) -> Option<f64> {
        let (span, Motion { effective_mass, closing_speed, .. }) = (self.span?, self.motion());
        let found = || {
            self.outcome.if_mass_known(|outcome| {
                span.average_force(length(&outcome.impulse), effective_mass, closing_speed)
            })
        };
        self.knowns.totals.force.map(|(force, _)| force).or_else(found)
    }

    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }
}
