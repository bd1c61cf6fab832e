//! A scenario's answers, as a row of the output.

use collide::Vector;

use super::{derived, errors, read};
use crate::{
    analysis::{
        Input, Outcome, SIDES, Side,
        inverse::solution::{self, Solution},
        setup::normal::NormalSource,
    },
    commands::pair::inputs::key_of,
    record::{Field, Fields, Key, Scenario},
    value::{Part, Parts, Result, Value},
};

#[derive(Clone)]
pub struct Solved {
    pub solution: Solution,
    /// The unknowns that no result shows, such as the friction.
    pub found: Vec<(Key, Value)>,
    /// The fields that the scenario has.
    pub given: Fields,
    /// The other answers to the same problem. They have no alternatives of their own.
    pub alternatives: Vec<Solved>,
}

impl Solved {
    pub fn new(scenario: &Scenario<'_>) -> Result<Self> {
        let braked = read::with_braked_speeds(scenario)?;
        let scenario =
            &Scenario { record: braked.as_ref().unwrap_or(scenario.record), ..*scenario };
        let problem = read::problem(scenario)?;
        let (best, others) =
            solution::solve(&problem).map_err(|error| errors::describe(error, scenario))?;
        let mut solved = Self::of(best, scenario)?;
        solved.check_heights(scenario)?;
        for other in others {
            solved.alternatives.push(Self::of(other, scenario)?);
        }
        Ok(solved)
    }

    fn of(mut solution: Solution, scenario: &Scenario<'_>) -> Result<Self> {
        let record = scenario.record;
        let mut given = record.given().fields();
        let mut found = Vec::new();
        if let Some(trial) = &solution.answer.trial {
            given |= record.unknown.fields();
            for &(input, value) in &trial.values {
                if !matches!(
                    input,
                    Input::Mass(_) | Input::Velocity(_) | Input::Normal | Input::Restitution
                ) {
                    found.push((key_of(input), as_value(input, value, scenario.dimension)));
                }
            }
        }
        for key in derived::keys(scenario) {
            let value =
                derived::find(key, &solution.prediction(), solution.outcome.has_mass, scenario)?;
            solution.span = derived::span(key.field, value).or(solution.span);
            found.push((key, value.into()));
        }
        Ok(Self { solution, found, given, alternatives: Vec::new() })
    }

    /// A height was taken for the whole speed, which it is not after an oblique bounce.
    fn check_heights(&self, scenario: &Scenario<'_>) -> Result<()> {
        let outcome = self.outcome();
        for side in SIDES {
            let key = Field::VelocityAfter.of(side);
            let has_height =
                scenario.record.get(key).is_some_and(|value| value.parts().contains(Part::Height));
            if has_height && outcome.rising_velocity(side) != outcome.after[side].velocity {
                return Err(key.with_part(Part::Height).error(format!(
                    "after an oblique bounce a height gives only the vertical part of the velocity; give that as `{key}_y`, which is √(2·g·height)"
                )));
            }
        }
        Ok(())
    }

    /// The normal, if it was worked out from where the bodies are.
    pub fn derived_fields(&self) -> Fields {
        let is_placed = !self.given.is_disjoint(Field::Position | Field::Shape);
        let is_derived = match self.solution.resolution() {
            Some(resolution) => resolution.collision.normal_source != NormalSource::Given,
            None => self.solution.knowns.normal.is_some() && !self.given.contains(Field::Normal),
        };
        if is_placed && is_derived { Field::Normal.into() } else { Fields::empty() }
    }

    pub fn outcome(&self) -> &Outcome {
        &self.solution.outcome
    }

    pub fn spin_after(&self, side: Side) -> Option<Vector> {
        self.outcome().has_spin[side].then_some(self.outcome().after[side].spin)
    }
}

pub fn as_value(input: Input, value: Vector, dimension: usize) -> Value {
    match input {
        Input::Spin(_) if dimension < 3 => value.z.into(),
        Input::Spin(_)
        | Input::Velocity(_)
        | Input::Position(_)
        | Input::Normal
        | Input::Contact => Parts::components(&value.as_slice()[..dimension]).into(),
        _ => value.x.into(),
    }
}
