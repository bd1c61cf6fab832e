//! What the picture of a solved impact shows.

use collide::{Normal, Vector};

use super::solved::Solved;
use crate::{
    analysis::{SIDES, VELOCITIES},
    commands::pair::{self, inputs::velocity_key},
    output::Printer,
    present::{drawing::sketch::Sketch, phrases::bounce},
    record::Scenario,
    value::{Quantity, Result},
};

pub fn of(solved: &Solved, scenario: &Scenario<'_>, print: &Printer<'_>) -> Result<Sketch> {
    let count = 1 + solved.alternatives.len();
    let solved = &solved.solution;
    let outcome = solved.outcome.clone();
    let open = scenario.record.unknown | VELOCITIES.into_iter().map(velocity_key).collect();
    let setup = pair::read::partial_impact(scenario, open)?;
    let mut sketch = match &solved.answer.trial {
        Some(trial) => Sketch { outcome, ..Sketch::of(&setup, &trial.resolution, print) },
        None => {
            let answer = &solved.answer;
            let mut facts = Vec::new();
            if solved.knowns.stick {
                facts.push(bounce(None, print));
            } else if answer.restitution.is_some() {
                facts.push(bounce(answer.restitution, print));
            }
            if let Some(normal) = answer.normal {
                facts.push(format!(
                    "closing speed {}",
                    print.number(answer.closing_speed(&normal), Quantity::Speed)
                ));
            }
            if let Some(impulse) = solved.impulse
                && outcome.has_mass
                && print.has_mass_unit
            {
                facts.push(format!("impulse {}", print.number(impulse, Quantity::Impulse)));
            }
            Sketch {
                normal: answer.normal.unwrap_or(Normal::X),
                positions: setup.positions(),
                radii: SIDES.map(|side| setup.bodies[side].radius),
                point: setup.contact.point,
                depth: 0.0,
                geometry: None,
                touches: outcome.impulse != Vector::zeros(),
                facts,
                outcome,
            }
        }
    };
    if count > 1 {
        sketch.facts.push(format!("the first of {count} answers"));
    }
    Ok(sketch)
}
