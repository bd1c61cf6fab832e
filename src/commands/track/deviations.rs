//! The errors of an impact's fits, as the independent deviations of a scenario.

use crate::{
    analysis::{
        VELOCITIES,
        tracking::{estimate::Estimate, sample::Noise},
    },
    commands::pair::inputs::velocity_key,
    record::{Deviation, Field, Key, Size, Step},
    value::AXES,
};

impl Estimate {
    /// One for each velocity's component, and one for the time. An error in a position
    /// moves the crossing, and a body that accelerates has another velocity there.
    pub fn deviations(&self, noise: &Noise, bodies: usize, dimension: usize) -> Vec<Deviation> {
        let keys = &keys(bodies, dimension);
        let jump = self.jump();
        let pull = jump.component_mul(&noise.weights) / noise.chi_squared(&jump);
        let later = |delay: f64| {
            let steps = keys.iter().map(move |&(index, key)| {
                Step::new(key, self.sides[index / 6].fit.acceleration()[index % 6] * delay)
            });
            [Step::new(Field::Time.into(), delay)]
                .into_iter()
                .chain(steps)
                .filter(|step| step.length != 0.0)
        };
        let mut deviations = Vec::new();
        let mut time_variance = 0.0;
        for &(index, key) in keys {
            let side = &self.sides[index / 6];
            let sign = if index < 6 { 1.0 } else { -1.0 };
            let [position, both, velocity] = side.fit.covariance(self.time);
            let size = side.variances[index % 6].sqrt();
            let pull = sign * pull[index % 6] * size;
            time_variance += pull * pull * (position - both * both / velocity).max(0.0);
            let steps = [Step::new(key, size * velocity.sqrt())]
                .into_iter()
                .chain(later(pull * both / velocity.sqrt()));
            deviations.push(Deviation {
                key: key.whole(),
                steps: steps.collect(),
                size: Size::AsValue,
            });
        }
        let steps = later(time_variance.sqrt()).collect();
        deviations.push(Deviation { key: Field::Time.into(), steps, size: Size::AsValue });
        deviations
    }
}

/// The key of each fitted velocity, with its index among the coordinates before and then after.
fn keys(bodies: usize, dimension: usize) -> Vec<(usize, Key)> {
    let key =
        |index: usize| (index, velocity_key(VELOCITIES[index / 3]).with_part(AXES[index % 3]));
    (0..12).filter(|index| index % 3 < dimension && index / 3 % 2 < bodies).map(key).collect()
}
