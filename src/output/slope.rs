//! The slope of a result, from its values with one uncertain input moved.

use crate::analysis::turn_between;

/// The share of a standard deviation over which a slope is taken.
const SMALL_STEP: f64 = 1e-3;

/// How far an input is moved, in standard deviations: slightly for the slope, and fully to test it.
pub const MOVES: [f64; 4] = [-SMALL_STEP, SMALL_STEP, -1.0, 1.0];

/// Something for each of [`MOVES`], where the moved scenario has it.
pub type Moves<T> = [Option<T>; 4];

/// A change on one side that is this many times that on the other is a jump, such as that of a
/// bearing from 0 to 360.
const JUMP: f64 = 1e3;

/// So is a slope that is this many times that of the whole step.
const STEEP: f64 = 30.0;

/// A change below this share of a number is rounding error.
const ROUNDING: f64 = 1e-14;

/// A change below this share of a number has few digits.
const FAINT: f64 = 1e-12;

/// To first order, how far a number moves for one standard deviation of an input. On a jump
/// there is no slope, so it is how far the whole step moves it.
pub fn slope(centre: f64, [down, up, lowest, highest]: Moves<f64>) -> f64 {
    let change = match (down.map(|down| centre - down), up.map(|up| up - centre)) {
        (Some(x), Some(y)) if x.abs() > JUMP * y.abs() => y,
        (Some(x), Some(y)) if y.abs() > JUMP * x.abs() => x,
        (Some(x), Some(y)) => x / 2.0 + y / 2.0,
        (Some(slight), None) => one_sided(slight, lowest.map(|low| centre - low)),
        (None, Some(slight)) => one_sided(slight, highest.map(|high| high - centre)),
        (None, None) => 0.0,
    };
    let reach =
        lowest.zip(highest).map(|(low, high)| (centre - low).abs().max((high - centre).abs()));
    match reach {
        _ if change.is_nan() => 0.0,
        // Beside a number such as a clock's time, only the whole step stands out from rounding.
        _ if change.abs() <= FAINT * centre.abs() => {
            let whole = lowest.zip(highest).map_or(0.0, |(low, high)| high / 2.0 - low / 2.0);
            if whole.abs() > ROUNDING * centre.abs()
                && whole.abs() <= 2.0 * FAINT / SMALL_STEP * centre.abs()
            {
                whole
            } else {
                0.0
            }
        }
        Some(reach) if change.abs() > STEEP * SMALL_STEP * reach => reach.copysign(change),
        _ => change / SMALL_STEP,
    }
}

/// The slight change without its curvature, which the whole step shows. Where that is most of it,
/// the slope is 0.
fn one_sided(slight: f64, whole: Option<f64>) -> f64 {
    let linear = whole
        .map_or(slight, |whole| (slight - SMALL_STEP * SMALL_STEP * whole) / (1.0 - SMALL_STEP));
    if linear.abs() < slight.abs() / 2.0 { 0.0 } else { linear }
}

/// How some samples of a number are spread.
#[derive(Clone, Copy, Default)]
pub struct Scatter {
    pub deviation: f64,
    /// The ends of the middle 95%.
    pub low: f64,
    pub high: f64,
}

impl Scatter {
    /// `centre` is the number itself. Angles, in degrees, are taken within half a turn of it.
    pub fn of(centre: f64, samples: impl Iterator<Item = f64>, is_angle: bool) -> Self {
        let offset =
            |sample: f64| if is_angle { turn_between(centre, sample) } else { sample - centre };
        let mut offsets = Vec::from_iter(samples.map(offset).filter(|offset| offset.is_finite()));
        if offsets.len() < 2 {
            return Self { deviation: 0.0, low: centre, high: centre };
        }
        offsets.sort_by(f64::total_cmp);
        let count = offsets.len() as f64;
        let mean = offsets.iter().map(|offset| offset / count).sum::<f64>();
        let deviation = combined(offsets.iter().map(|offset| offset - mean)) / (count - 1.0).sqrt();
        let quantile = |share: f64| {
            let place = (share * count - 0.5).clamp(0.0, count - 1.0);
            let [below, above] = [place.floor(), place.ceil()].map(|index| offsets[index as usize]);
            centre + below + (above - below) * place.fract()
        };
        let deviation = if deviation > FAINT * centre.abs() { deviation } else { 0.0 };
        Self { deviation, low: quantile(0.025), high: quantile(0.975) }
    }
}

/// Independent errors add in quadrature.
pub fn combined(slopes: impl IntoIterator<Item = f64>) -> f64 {
    slopes.into_iter().fold(0.0, f64::hypot)
}
