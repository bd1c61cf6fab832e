//! Each given number, with its precision, and how far a collision misses it.

use collide::{Normal, Vector, length};

use super::{
    knowns::{Knowns, tangents},
    least_squares::Numbers,
    precision::Precision,
};
use crate::{
    commands::pair::{
        fields::{MASSES, VELOCITIES},
        force::ImpactSpan,
    },
    record::{BODIES, Field, Key, Scenario},
    value::{AXES, DIRECTIONS, MAGNITUDES, Part, Parts, Value, angle_of},
};

/// A misfit up to this is within the rounding of the given values.
pub const WITHIN_ROUNDING: f64 = 3.0;

/// A larger relative error is more than careful measurement explains.
pub const LARGE_MISS: f64 = 0.05;

/// A misfit up to this many times the least is about as good, as the least is only a sample of the noise.
const AS_GOOD: f64 = 3.0;

/// A collision as plain numbers.
#[derive(Clone, Debug)]
pub struct Motion {
    pub masses: [f64; 2],
    pub velocities: [Vector; 4],
    pub spins_after: [Vector; 2],
    pub normal: Vector,
    pub restitution: f64,
    /// The size of the whole.
    pub impulse: f64,
    pub normal_impulse: f64,
    pub effective_mass: f64,
    pub closing_speed: f64,
    pub energy_before: f64,
    pub energy_lost: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Mass(usize),
    /// A component, the speed or the angle of the velocity of this index.
    Velocity(usize, Part),
    /// A body's spin afterwards, about one axis.
    Spin(usize, usize),
    /// The normal's component along this tangent of the given one.
    Across(Vector),
    Restitution,
    Total(Field, Option<ImpactSpan>),
}

#[derive(Clone, Copy, Debug)]
pub struct Given {
    pub measure: Measure,
    /// What the user called it.
    pub key: Key,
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

impl Motion {
    pub fn total(&self, field: Field, span: Option<ImpactSpan>) -> f64 {
        match (field, span) {
            (Field::EnergyLost, _) => self.energy_lost,
            (Field::FractionLost, _) => self.energy_lost / self.energy_before,
            (Field::AverageForce, Some(span)) => {
                span.average_force(self.impulse, self.effective_mass, self.closing_speed)
            }
            _ => self.normal_impulse,
        }
    }
}

impl Given {
    pub fn residual(&self, motion: &Motion) -> f64 {
        let found = match self.measure {
            // A logarithm treats half and double alike.
            Measure::Mass(body) => return self.value * (motion.masses[body] / self.value).ln(),
            Measure::Velocity(index, Part::Angle) => {
                let turn = angle_of(&motion.velocities[index]) - self.value;
                return turn - 360.0 * (turn / 360.0).round();
            }
            Measure::Velocity(index, Part::Speed) => length(&motion.velocities[index]),
            Measure::Velocity(index, axis) => motion.velocities[index][axis as usize],
            Measure::Spin(body, axis) => motion.spins_after[body][axis],
            Measure::Across(tangent) => motion.normal.dot(&tangent),
            Measure::Restitution => motion.restitution,
            Measure::Total(field, span) => motion.total(field, span),
        };
        found - self.value
    }

    /// Beyond what a stated error explains.
    pub fn relative_residual(&self, motion: &Motion) -> f64 {
        let scale = match self.measure {
            // Nothing lost is missed by a share of what there was to lose.
            Measure::Total(Field::EnergyLost, _) => self.scale.max(motion.energy_before),
            _ => self.scale,
        };
        let allowed = if self.is_stated { WITHIN_ROUNDING * self.error } else { 0.0 };
        let residual = self.residual(motion).abs();
        (residual - allowed.min(residual)) / scale.abs()
    }
}

/// Each miss, in units of its rounding error.
pub fn residuals(givens: &[Given], motion: &Motion) -> Numbers {
    Numbers::from_iterator(
        givens.len(),
        givens.iter().map(|given| given.residual(motion) / given.error),
    )
}

pub fn misfit(givens: &[Given], motion: &Motion) -> Misfit {
    Misfit {
        weighted_norm: residuals(givens, motion).norm(),
        relative: givens.iter().map(|given| given.relative_residual(motion)).fold(0.0, f64::max),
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

/// Every given number. A body at rest before the impact is exactly so, and is not among them.
pub fn all(scenario: &Scenario<'_>, knowns: &Knowns) -> Vec<Given> {
    let precision = Precision::new(scenario.record);
    let given = |measure: Measure, key: Key, value: f64, scale: f64| {
        let is_stated = scenario.record.stated_deviation(key).is_some();
        let error = if value == 0.0 && !is_stated {
            scale * precision.roughest()
        } else {
            precision.error(key, value)
        };
        Given { measure, key, value, error, is_stated, scale }
    };
    let mut givens = Vec::new();
    for (body, mass) in knowns.masses.iter().enumerate() {
        let mass = mass.map(|mass| mass.get()).filter(|mass| mass.is_finite());
        givens.extend(mass.map(|mass| given(Measure::Mass(body), MASSES[body], mass, mass)));
    }
    givens.extend(velocities(scenario, knowns, &precision));
    for (body, key) in BODIES.map(|body| Field::SpinAfter.of(body)).into_iter().enumerate() {
        let spin: Vec<_> = match scenario.record.get(key) {
            Some(Value::Vector(parts)) => {
                parts.iter().map(|(axis, x)| (axis as usize, x)).collect()
            }
            value => Vec::from_iter(value.and_then(Value::as_number).map(|z| (2, z))),
        };
        let before =
            scenario.spin(Field::Spin.of(key.scope)).ok().flatten().map_or(0.0, |spin| spin.amax());
        let scale = Some(spin.iter().map(|(_, x)| x.abs()).fold(before, f64::max))
            .filter(|&scale| scale > 0.0);
        givens.extend(
            spin.iter()
                .map(|&(axis, x)| given(Measure::Spin(body, axis), key, x, scale.unwrap_or(1.0))),
        );
    }
    if !knowns.stick {
        givens.extend(
            knowns.normal.into_iter().flat_map(|normal| across(scenario, normal, &precision)),
        );
        givens.extend(
            knowns
                .restitution
                .map(|e| given(Measure::Restitution, Field::Restitution.into(), e, 1.0)),
        );
    }
    let energy = knowns.finite_mass().map_or(1.0, |(_, mass)| mass) * knowns.speed_scale().powi(2);
    givens.extend(knowns.totals.iter().map(|(field, value)| {
        let scale = match (field, value) {
            (Field::FractionLost, _) => 1.0,
            (_, 0.0) => energy,
            _ => value.abs(),
        };
        given(Measure::Total(field, ImpactSpan::given(scenario)), field.into(), value, scale)
    }));
    givens
}

fn velocities(scenario: &Scenario<'_>, knowns: &Knowns, precision: &Precision<'_>) -> Vec<Given> {
    let (scale, mut givens) = (knowns.speed_scale(), Vec::new());
    for (index, (key, known)) in VELOCITIES.into_iter().zip(&knowns.velocities).enumerate() {
        let mut add = |part: Part, key: Key, value: f64, error: f64| {
            let scale = if part == Part::Angle { 1.0_f64.to_degrees() } else { scale };
            givens.push(Given {
                measure: Measure::Velocity(index, part),
                key,
                value,
                error,
                is_stated: scenario.record.stated_deviation(key).is_some(),
                scale,
            });
        };
        let is_wall_at_rest =
            knowns.wall() == Some(index % 2) && knowns.velocities[index % 2].is_at_rest();
        match scenario.record.get(key) {
            _ if known.is_at_rest() && (index < 2 || is_wall_at_rest) => {}
            Some(Value::Vector(parts)) if !known.is_at_rest() => {
                for (part, written) in parts.iter() {
                    let named = if parts.is_whole { key } else { key.with_part(part) };
                    let error = |value: f64| precision.error(key.with_part(part), value);
                    if DIRECTIONS.contains(part) {
                        // Whole degrees are as exact at 0 or 5 as at 45.
                        let error = error(if written.fract() == 0.0 {
                            written.abs().max(10.0)
                        } else {
                            written
                        });
                        add(Part::Angle, named, parts.angle().unwrap_or_default(), error);
                    } else if MAGNITUDES.contains(part) {
                        let Ok(Some(speed)) = scenario.record.speed(key, parts) else { continue };
                        add(Part::Speed, named, speed, error(speed));
                    } else {
                        add(part, named, written, error(written));
                    }
                }
            }
            _ => {
                let components = AXES.into_iter().zip(known.components).take(knowns.dimension);
                for (axis, x) in components.filter_map(|(axis, x)| Some((axis, x?))) {
                    add(axis, key, x, precision.error(key, x));
                }
            }
        }
    }
    // A zero is as exact as the finest other number, and none is finer than the arithmetic.
    let is_speed = |given: &Given| !matches!(given.measure, Measure::Velocity(_, Part::Angle));
    let errors = givens
        .iter()
        .filter(|given| is_speed(given) && given.value != 0.0)
        .map(|given| given.error);
    let finest = errors.fold(scale * precision.roughest(), f64::min);
    for given in &mut givens {
        let error = if is_speed(given) && given.value == 0.0 && !given.is_stated {
            finest
        } else {
            given.error
        };
        given.error = error.max(1e-14 * given.scale);
    }
    givens
}

/// The given normal, as having no part across itself.
fn across(
    scenario: &Scenario<'_>,
    normal: Normal,
    precision: &Precision<'_>,
) -> impl Iterator<Item = Given> + use<> {
    let key = Key::from(Field::Normal);
    let parts = if let Some(Value::Vector(parts)) = scenario.record.get(key) {
        *parts
    } else {
        Parts::NONE
    };
    let (size, roughest) = (length(&parts.cartesian()), precision.roughest());
    let error_of = |part: Part| Some(precision.error(key, parts.get(part).filter(|&x| x != 0.0)?));
    let of_angle = DIRECTIONS.iter().find_map(error_of).map(f64::to_radians);
    let of_axes =
        Vector::from(AXES.map(|axis| error_of(axis).map_or(roughest, |error| error / size)));
    let is_stated = scenario.record.stated_deviation(key).is_some();
    tangents(normal, scenario.dimension).map(|tangent| tangent.normalize()).map(move |tangent| {
        Given {
            measure: Measure::Across(tangent),
            key,
            value: 0.0,
            error: of_angle.unwrap_or_else(|| tangent.abs().dot(&of_axes)),
            is_stated,
            scale: 1.0,
        }
    })
}
