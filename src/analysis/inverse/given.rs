//! Each given number, with its precision, and how far a collision misses it.

use collide::{Body, Mass, Vector, length};

use crate::analysis::{
    Figure, LARGE_MISS, Outcome, SIDES,
    angle::angle_of,
    fit::Numbers,
    input::{Input, Total},
    side::{Both, Side, VelocityId},
    span::ImpactSpan,
    turn_between,
};

/// A misfit up to this is within the rounding of the given values.
pub const WITHIN_ROUNDING: f64 = 3.0;

/// The share of its scale by which a measurement of motion is typically off.
const TYPICAL_NOISE: f64 = 0.01;
/// A misfit up to this many times the least is about as good, as the least is only a sample of the noise.
const AS_GOOD: f64 = 3.0;

/// A collision as plain numbers.
#[derive(Clone, Debug)]
pub struct Prediction {
    pub masses: [f64; 2],
    pub velocities: [Vector; 4],
    pub spins_after: Both<Vector>,
    pub normal: Vector,
    pub restitution: f64,
    /// The size of the whole.
    pub impulse: f64,
    pub normal_impulse: f64,
    pub effective_mass: f64,
    pub closing_speed: f64,
    pub energy_before: f64,
    pub energy_lost: f64,
    /// Where it comes from a whole setup.
    pub details: Option<Box<ContactFigures>>,
}

#[derive(Clone, Debug)]
pub struct ContactFigures {
    pub outcome: Outcome,
    /// The inputs that vary. That of a number is its `x`.
    pub values: Vec<(Input, Vector)>,
}

/// One number of a vector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Facet {
    Axis(usize),
    Size,
    /// In degrees from +x.
    Angle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Mass(Side),
    /// Along one axis.
    Component(VelocityId, usize),
    Speed(VelocityId),
    /// In degrees from +x.
    Angle(VelocityId),
    /// A body's spin afterwards, about one axis.
    Spin(Side, usize),
    /// The normal's component along this tangent of the given one.
    Across(Vector),
    Restitution,
    Total(Total, Option<ImpactSpan>),
    Figure(Figure, Facet),
    /// One axis of some other input of a setup.
    Input(Input, usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Given {
    pub measure: Measure,
    pub value: f64,
    /// How far rounding may have moved it.
    pub error: f64,
    /// Whether `error` is a standard deviation that the user has stated.
    pub is_stated: bool,
    /// The miss that counts as 100%.
    pub scale: f64,
}

/// How far a collision is from the given values.
#[derive(Clone, Copy, Debug, Default)]
pub struct Misfit {
    /// The root of the sum of the squared misses, each in units of its own rounding error.
    pub weighted_norm: f64,
    /// The largest relative miss.
    pub relative: f64,
}

impl Prediction {
    pub fn value_of(&self, input: Input) -> Option<Vector> {
        self.details.as_ref()?.values.iter().find(|(own, _)| *own == input).map(|(_, value)| *value)
    }

    fn figure(&self, figure: Figure) -> Option<Vector> {
        if let Some(details) = &self.details {
            return figure.of(&details.outcome);
        }
        let masses = [Mass::new(self.masses[Side::A]).ok()?, Mass::new(self.masses[Side::B]).ok()?];
        let bodies = |id: fn(Side) -> VelocityId| {
            SIDES.map(|side| Body::new(masses[side], self.velocities[id(side)]))
        };
        figure.of(&Outcome::between(
            bodies(Side::before),
            bodies(Side::after),
            Some(self.normal),
            2,
        ))
    }

    pub fn top_speed(&self) -> f64 {
        self.velocities.iter().map(length).fold(0.0, f64::max)
    }
    pub fn total(&self, total: Total, span: Option<ImpactSpan>) -> f64 {
        match (total, span) {
            (Total::EnergyLost, _) => self.energy_lost,
            (Total::FractionLost, _) => self.energy_lost / self.energy_before,
            (Total::AverageForce, Some(span)) => {
                span.average_force(self.impulse, self.effective_mass, self.closing_speed)
            }
            _ => self.normal_impulse,
        }
    }
}

impl Measure {
    pub fn input(self) -> Input {
        match self {
            Self::Mass(side) => Input::Mass(side),
            Self::Component(id, _) | Self::Speed(id) | Self::Angle(id) => Input::Velocity(id),
            Self::Spin(side, _) => Input::SpinAfter(side),
            Self::Across(_) => Input::Normal,
            Self::Restitution => Input::Restitution,
            Self::Total(total, _) => Input::Total(total),
            Self::Figure(figure, _) => Input::Figure(figure),
            Self::Input(input, _) => input,
        }
    }

    pub fn is_angle(self) -> bool {
        match self {
            Self::Figure(figure, facet) => figure.is_angle() || facet == Facet::Angle,
            _ => matches!(self, Self::Angle(_)),
        }
    }

    /// Whether it is measured on the moving bodies, which is far less sure than a mass or a length.
    pub fn is_motion(self) -> bool {
        !matches!(self, Self::Mass(_) | Self::Across(_) | Self::Restitution | Self::Input(..))
            || matches!(self.input(), Input::Spin(_))
    }

    /// Whether a setup has it as an input.
    pub fn is_input(self) -> bool {
        match self.input() {
            Input::Velocity(id) => id.is_before(),
            input => !matches!(input, Input::SpinAfter(_) | Input::Total(_) | Input::Figure(_)),
        }
    }
}

impl Given {
    pub fn residual(&self, prediction: &Prediction) -> f64 {
        let found = match self.measure {
            // A logarithm treats half and double alike.
            Measure::Mass(body) => return self.value * (prediction.masses[body] / self.value).ln(),
            Measure::Angle(id) => angle_of(&prediction.velocities[id]),
            Measure::Input(input, axis) => {
                prediction.value_of(input).map_or(self.value, |value| value[axis])
            }
            Measure::Figure(figure, facet) => {
                prediction.figure(figure).map_or(f64::NAN, |value| match facet {
                    Facet::Axis(axis) => value[axis],
                    Facet::Size => length(&value),
                    Facet::Angle => angle_of(&value),
                })
            }
            Measure::Speed(id) => length(&prediction.velocities[id]),
            Measure::Component(id, axis) => prediction.velocities[id][axis],
            Measure::Spin(body, axis) => prediction.spins_after[body][axis],
            Measure::Across(tangent) => prediction.normal.dot(&tangent),
            Measure::Restitution => prediction.restitution,
            Measure::Total(total, span) => prediction.total(total, span),
        };
        let miss = found - self.value;
        if self.measure.is_angle() { turn_between(self.value, found) } else { miss }
    }

    /// The error of a measurement that disagrees with the others by more than its digits allow.
    pub fn widened(self) -> Self {
        if self.is_stated || !self.measure.is_motion() {
            return self;
        }
        Self { error: self.error.hypot(TYPICAL_NOISE * self.scale), ..self }
    }

    /// Beyond what a stated error explains.
    pub fn relative_residual(&self, prediction: &Prediction) -> f64 {
        let scale = match self.measure {
            // Nothing lost is missed by a share of what there was to lose.
            Measure::Total(Total::EnergyLost, _) => self.scale.max(prediction.energy_before),
            _ => self.scale,
        };
        let allowed = if self.is_stated { WITHIN_ROUNDING * self.error } else { 0.0 };
        let residual = self.residual(prediction).abs();
        (residual - allowed.min(residual)) / scale.abs()
    }
}

/// Each miss, in units of its rounding error.
pub fn residuals(givens: &[Given], prediction: &Prediction) -> Numbers {
    Numbers::from_iterator(
        givens.len(),
        givens.iter().map(|given| given.residual(prediction) / given.error),
    )
}

pub fn misfit(givens: &[Given], prediction: &Prediction) -> Misfit {
    Misfit {
        weighted_norm: residuals(givens, prediction).norm(),
        relative: givens
            .iter()
            .map(|given| given.relative_residual(prediction))
            .fold(0.0, f64::max),
    }
}

/// Those within `allowed` roundings, and where surplus values show the noise, those about as good as
/// the best. Each comes with a rank, which misfits share if they are too close to tell apart.
pub fn good_fits<T>(fits: Vec<(T, Misfit)>, has_surplus: bool, allowed: f64) -> Vec<(T, f64)> {
    let least = fits.iter().map(|(_, misfit)| misfit.weighted_norm).fold(f64::INFINITY, f64::min);
    let is_good = |(_, Misfit { weighted_norm, relative }): &(T, Misfit)| {
        *weighted_norm <= allowed
            || has_surplus && *weighted_norm <= AS_GOOD * least && *relative <= LARGE_MISS
    };
    let ranked = |(one, Misfit { weighted_norm, .. }): (T, Misfit)| {
        (one, if weighted_norm <= 1.02 * least + 0.02 { least } else { weighted_norm })
    };
    fits.into_iter().filter(is_good).map(ranked).collect()
}
