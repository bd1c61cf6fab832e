//! The slope of a result, from its values with one uncertain input moved.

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

/// Independent errors add in quadrature.
pub fn combined(slopes: impl IntoIterator<Item = f64>) -> f64 {
    slopes.into_iter().fold(0.0, f64::hypot)
}
