//! What the picture of a solved impact shows.

use collide::{Normal, Vector};

use super::solved::{Method, Solved};
use crate::{
    commands::pair::{body::positions, sketch::Sketch, text::bounce},
    output::Printer,
    record::Scenario,
    value::{Quantity, Result},
};

pub fn of(solved: &Solved, scenario: &Scenario<'_>, print: &Printer<'_>) -> Result<Sketch> {
    let outcome = solved.outcome.clone();
    let mut sketch = match &solved.method {
        Method::Rough(trial) => Sketch { outcome, ..Sketch::of(&trial.resolution, print) },
        Method::Smooth(answer) => {
            let has_bounce = solved.knowns.stick || solved.restitution.is_some();
            let restitution = solved.restitution.filter(|_| !solved.knowns.stick);
            let closing_speed = solved.normal.map(|normal| answer.closing_speed(&normal));
            let number = |name: &str, value: Option<f64>, quantity: Quantity| {
                Some(format!("{name} {}", print.number(value?, quantity)))
            };
            let facts = [
                has_bounce.then(|| bounce(restitution, print)),
                number("closing speed", closing_speed, Quantity::Speed),
                number(
                    "impulse",
                    solved.impulse.filter(|_| outcome.has_mass && print.has_mass_unit),
                    Quantity::Impulse,
                ),
            ];
            Sketch {
                normal: solved.normal.unwrap_or(Normal::X),
                positions: positions(scenario)?,
                depth: 0.0,
                geometry: None,
                touches: outcome.impulse != Vector::zeros(),
                facts: facts.into_iter().flatten().collect(),
                outcome,
            }
        }
    };
    let count = 1 + solved.alternatives.len();
    sketch.facts.extend((count > 1).then(|| format!("the first of {count} answers")));
    Ok(sketch)
}
