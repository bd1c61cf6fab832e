//! What the residuals of all the final fits show: which curve it takes, and how large the errors are.

use super::{
    corner::crossing,
    estimate::{Estimate, Stretch},
    fit::Curve,
    noise::{Extent, LEAST_NOISE, variance_inflation},
    sample::{Coordinates, Noise, Sample, of_body},
};

/// A side's own variance is drawn toward that of the whole track, as if by this many samples.
const POOLED_SAMPLES: f64 = 10.0;

/// In standard deviations: slowing that is seen, other curvature that is, and slowing that may be there.
const SLOWING: f64 = 2.5;
const CURVATURE: f64 = 4.0;
const DOUBTFUL: f64 = 1.2;

pub enum Curvature {
    Unseen,
    /// The slowing, in standard deviations of one side's.
    Doubtful(f64),
    Seen,
}

fn sides(estimates: &[Estimate]) -> impl Iterator<Item = &Stretch> {
    estimates.iter().flat_map(|estimate| &estimate.sides)
}

/// Each coordinate's variance over all the fits, and its degrees of freedom.
fn pooled(estimates: &[Estimate]) -> (Coordinates, f64) {
    let freedom = sides(estimates).map(|side| side.fit.degrees_of_freedom()).sum::<f64>().max(1.0);
    (sides(estimates).map(|side| side.fit.squares()).sum::<Coordinates>() / freedom, freedom)
}

/// Whether the parabolas bend by more than their errors. Friction is looked for by itself, as it
/// shows sooner in all the sides together than in any one.
pub fn curvature(estimates: &[Estimate], extent: &Extent) -> Curvature {
    let least = extent.rounding.max(LEAST_NOISE * LEAST_NOISE * extent.ranges.max());
    let variances = pooled(estimates).0.map(|variance| variance.max(least * least));
    let mut slowing = 0.0;
    let mut weights = Vec::new();
    let mut strongest = 0.0_f64;
    for (estimate, body) in estimates.iter().flat_map(|estimate| [(estimate, 0), (estimate, 1)]) {
        for Stretch { fit, .. } in &estimate.sides {
            let errors = of_body(&variances, body) * fit.acceleration_variance();
            let acceleration = of_body(&fit.acceleration(), body);
            strongest = strongest.max(acceleration.component_div(&errors.map(f64::sqrt)).amax());
            let line = fit.line();
            let velocity = of_body(&line.velocity(estimate.time), body);
            if velocity.norm_squared()
                > CURVATURE.powi(2)
                    * of_body(&variances, body).sum()
                    * line.velocity_variance(estimate.time)
            {
                let heading = velocity.normalize();
                let variance = heading.component_mul(&heading).dot(&errors);
                slowing -= acceleration.dot(&heading) / variance;
                weights.push(1.0 / variance);
            }
        }
    }
    match slowing / weights.iter().sum::<f64>().sqrt() {
        _ if estimates.iter().any(|estimate| estimate.has_stop) => Curvature::Seen,
        slowing if slowing > SLOWING || strongest > CURVATURE => Curvature::Seen,
        slowing if slowing > DOUBTFUL => {
            Curvature::Doubtful(slowing / (weights.len() as f64).sqrt())
        }
        _ => Curvature::Unseen,
    }
}

/// Takes this curve for every fit, and finds the times and the variances that go with it. `slowing`
/// is what lines may be hiding, as in [`Curvature::Doubtful`].
pub fn settle(
    estimates: &mut [Estimate],
    curve: Curve,
    slowing: f64,
    samples: &[Sample],
    noise: &Noise,
    rounding: f64,
) {
    for side in estimates.iter_mut().flat_map(|estimate| &mut estimate.sides) {
        side.fit.curve = curve;
    }
    let (pooled, all_freedom) = pooled(estimates);
    for estimate in estimates {
        estimate.time =
            crossing(estimate.sides.each_ref().map(|side| &side.fit), noise, estimate.time);
        for side in &mut estimate.sides {
            let freedom = side.fit.degrees_of_freedom() + POOLED_SAMPLES;
            // Two such standard deviations are about as wide as Student's 95% interval.
            let widening = (1.0 + 1.3 / freedom.min(all_freedom)).powi(2);
            let own = (side.fit.squares() + pooled * POOLED_SAMPLES) / freedom;
            // Slowing that is too slight to be sure of still shifts a line's velocity.
            let [line, parabola] = [side.fit.line(), side.fit.parabola()]
                .map(|fit| fit.velocity_variance(estimate.time));
            let bias = 1.0 + (parabola / line - 1.0) * slowing.powi(2);
            let own = own.map(|variance| variance.max(rounding.powi(2)) * widening * bias);
            side.variances = own.component_mul(&variance_inflation(
                &side.fit,
                &samples[side.range.clone()],
                noise,
            ));
        }
    }
}
