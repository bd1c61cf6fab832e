//! Errors by sampling, as in Supplement 1 of the GUM: the command is run on many draws of its inputs.

use std::f64::consts::TAU;

use super::{plan::Plan, propagate::rerun};
use crate::{
    command::Command,
    output::Samples,
    record::{Leniency, Record, Scenario},
    value::Result,
};

pub const DEFAULT_COUNT: usize = 1000;

/// `unvalidated` is the scenario's record as it was read. The draws depend on nothing but their number.
pub fn draw(
    command: &dyn Command,
    scenario: &Scenario<'_>,
    unvalidated: &Record,
    plan: &Plan,
) -> Result<Samples> {
    let count = plan.samples.unwrap_or(DEFAULT_COUNT);
    let deviations = scenario.deviations()?;
    let mut random = fastrand::Rng::with_seed(1);
    // A Latin hypercube: each input takes each of its quantiles once, in an order of its own.
    let mut draws = Vec::new();
    for deviation in &deviations {
        let quantile = if deviation.is_uniform { uniform_quantile } else { normal_quantile };
        let shares = (0..count).map(|index| (index as f64 + 0.5) / count as f64);
        let mut values = Vec::from_iter(shares.map(quantile));
        random.shuffle(&mut values);
        draws.push(values);
    }
    let leniency = Leniency { superelastic: true, ..plan.leniency };
    let mut reruns = Vec::new();
    for index in 0..count {
        let mut record = unvalidated.clone();
        for (deviation, values) in deviations.iter().zip(&draws) {
            record.nudge(&deviation.steps, values[index], scenario.dimension);
        }
        let drawn = Scenario::new(&mut record, leniency);
        reruns.extend(drawn.and_then(|drawn| rerun(command, &drawn)).ok());
    }
    Ok(Samples { count, reruns })
}

/// With a standard deviation of 1.
fn uniform_quantile(share: f64) -> f64 {
    (share - 0.5) * 12_f64.sqrt()
}

/// Newton's method on `Φ(x) = (1 + erf(x/√2))/2`, which converges from 0 as `Φ` bends away from it.
fn normal_quantile(share: f64) -> f64 {
    let mut x = 0.0_f64;
    for _ in 0..50 {
        let step = (libm::erfc(-x / 2_f64.sqrt()) / 2.0 - share) * TAU.sqrt() * (x * x / 2.0).exp();
        x -= step;
        if step.abs() < 1e-9 {
            break;
        }
    }
    x
}
