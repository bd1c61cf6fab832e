//! The numbers that `resolve` needs and a scenario leaves open, each with a coordinate to search by.

use std::f64::consts::{FRAC_PI_2, PI};

use collide::{Normal, Vector, length, nalgebra::Rotation3};

use crate::{
    commands::{
        pair::{
            body::needs_no_mass,
            fields::{VELOCITIES, has_surfaces},
            normal,
        },
        solve::knowns::Knowns,
    },
    record::{BODIES, Field, Key, Scenario},
    value::{AXES, Part, Parts, Result, Value},
};

/// A coordinate is linear up to this share of a typical value, and logarithmic beyond.
const LINEAR: f64 = 0.01;

/// One whole value, of which some numbers are open.
#[derive(Clone, Debug)]
pub struct Unknown {
    pub key: Key,
    form: Form,
    /// About how large it may be.
    typical: f64,
}

#[derive(Clone, Debug)]
enum Form {
    Positive,
    NotNegative,
    /// In degrees.
    Angle,
    /// A vector with these components open.
    Components(Vector, Vec<usize>),
    /// A vector along this unit vector.
    Length(Vector),
    /// A vector of the typical length.
    Direction,
}

pub fn all(scenario: &Scenario<'_>, knowns: &Knowns) -> Result<Vec<Unknown>> {
    let (record, dimension) = (scenario.record, scenario.dimension);
    let (mass, speed) = (knowns.finite_mass().map_or(1.0, |(_, mass)| mass), knowns.speed_scale());
    let size = typical_length(scenario);
    let mut unknowns = Vec::new();
    let mut add =
        |key: Key, form: Form, typical: f64| unknowns.push(Unknown { key, form, typical });

    for (index, body) in BODIES.into_iter().enumerate() {
        let is_idle = needs_no_mass(scenario, body)
            && !record.unknown.body_fields().contains(Field::Inertia)
            && !knowns.has_mass()
            && !knowns.wants_mass;
        if knowns.masses[index].is_none() && !is_idle {
            add(Field::Mass.of(body), Form::Positive, mass);
        }
        let (key, known) = (VELOCITIES[index], knowns.velocities[index]);
        match (known.heading, known.speed) {
            _ if known.is_complete() => {}
            (Some(heading), _) => add(key, Form::Length(heading), speed),
            (None, Some(given))
                if dimension > 1 && known.components[..dimension].iter().all(Option::is_none) =>
            {
                add(key, Form::Direction, given)
            }
            (None, Some(given)) if index == 0 && knowns.is_mirror_symmetric() => {
                match towards_b(scenario)? {
                    // Nothing tells left from right, so A is taken to move along +x.
                    None => {}
                    Some(normal) if knowns.velocities[1].is_at_rest() => {
                        add(key, Form::Components(normal.get() * given, Vec::new()), speed)
                    }
                    Some(_) => add(key, components(known.components), speed),
                }
            }
            _ => add(key, components(known.components), speed),
        }
    }
    let named = record.given() | record.unknown;
    let has_centres = named.both_have(Field::Position) || has_surfaces(&named);
    let needs_normal = !knowns.stick && dimension > 1 && !has_centres;
    if !scenario.has(Field::Normal)
        && (needs_normal || dimension > 1 && record.unknown.has(Field::Normal))
    {
        add(Field::Normal.into(), Form::Direction, 1.0);
    }
    if knowns.restitution.is_none() && !knowns.stick {
        add(Field::Restitution.into(), Form::NotNegative, 1.0);
    }
    for key in record.unknown.iter() {
        let open = |is_free: &dyn Fn(usize) -> bool| {
            let parts =
                if let Some(Value::Vector(parts)) = record.get(key) { *parts } else { Parts::NONE };
            components(std::array::from_fn(|axis| {
                parts.get(AXES[axis]).or((!is_free(axis)).then_some(0.0))
            }))
        };
        match key.field {
            Field::Friction if knowns.stick => {
                return Err(
                    key.error("plays no part where the bodies `stick`; drop one of the two")
                );
            }
            Field::Friction => add(key, Form::NotNegative, 1.0),
            Field::Angle => add(key, Form::Angle, 180.0),
            Field::Radius => add(key, Form::Positive, size),
            Field::Inertia => add(key, Form::Positive, mass * size * size),
            Field::Spin => add(key, open(&|axis| dimension == 3 || axis == 2), speed / size),
            Field::Position | Field::Contact => add(key, open(&|axis| axis < dimension), size),
            _ => {}
        }
    }
    Ok(unknowns)
}

/// The direction from A to B, if the normal or the positions give it.
fn towards_b(scenario: &Scenario<'_>) -> Result<Option<Normal>> {
    let [pa, pb] = BODIES.map(|body| scenario.vector(Field::Position.of(body)).ok().flatten());
    Ok(normal::given(scenario)?.or_else(|| Normal::new(pb? - pa?).ok()))
}

fn components(known: [Option<f64>; 3]) -> Form {
    let open = (0..3).filter(|&axis| known[axis].is_none());
    Form::Components(Vector::from(known.map(Option::unwrap_or_default)), open.collect())
}

/// The largest radius or distance from the origin that is given, or else 1.
fn typical_length(scenario: &Scenario<'_>) -> f64 {
    let is_geometry =
        |key: &Key| matches!(key.field, Field::Radius | Field::Position | Field::Contact);
    let entries = scenario.record.entries().filter(|(key, _)| is_geometry(key));
    let sizes = entries.map(|(_, parsed)| match &parsed.value {
        Value::Vector(parts) => length(&parts.cartesian()),
        value => value.as_number().unwrap_or_default().abs(),
    });
    Some(sizes.fold(0.0, f64::max)).filter(|size| size.is_normal()).unwrap_or(1.0)
}

impl Unknown {
    /// Where a search starts to look, for each of its coordinates.
    pub fn ranges(&self, dimension: usize) -> Vec<[f64; 2]> {
        match &self.form {
            Form::Positive => vec![[-15.0, 15.0]],
            Form::NotNegative => vec![[0.0, 6.5]],
            Form::Angle => vec![[-PI, PI]],
            Form::Length(_) => vec![[0.0, 16.0]],
            Form::Components(_, open) => vec![[-11.0, 11.0]; open.len()],
            Form::Direction => [[-PI, PI], [-FRAC_PI_2, FRAC_PI_2]][..dimension - 1].to_vec(),
        }
    }

    /// Its value at the next of these coordinates.
    pub fn value(&self, coordinates: &mut impl Iterator<Item = f64>, dimension: usize) -> Value {
        let mut next = || coordinates.next().unwrap_or_default();
        let stretched = |x: f64| LINEAR * self.typical * x.sinh();
        let vector = match &self.form {
            Form::Positive => return (self.typical * next().exp()).into(),
            Form::NotNegative => return stretched(next()).abs().into(),
            Form::Angle => return ((next().to_degrees() + 180.0).rem_euclid(360.0) - 180.0).into(),
            Form::Length(heading) => heading * stretched(next()).abs(),
            Form::Components(known, open) => open
                .iter()
                .fold(*known, |vector, &axis| vector + Vector::ith(axis, stretched(next()))),
            Form::Direction if dimension == 2 => {
                Rotation3::from_euler_angles(0.0, 0.0, next()) * Vector::x() * self.typical
            }
            // Longitude and latitude, tilted so that no axis is at a pole.
            Form::Direction => {
                let (tilt, longitude) = (Rotation3::from_euler_angles(0.7, 0.4, 0.0), next());
                tilt * Rotation3::from_euler_angles(0.0, next(), longitude)
                    * Vector::x()
                    * self.typical
            }
        };
        if self.key.field == Field::Spin && dimension < 3 {
            return vector.z.into();
        }
        Parts::components(&vector.as_slice()[..dimension]).into()
    }

    /// The relative difference between two of its values.
    pub fn distance(&self, first: &Value, second: &Value) -> f64 {
        let [first, second] = [first, second].map(|value| match value {
            Value::Vector(parts) => parts.cartesian(),
            _ => Vector::x() * value.as_number().unwrap_or_default(),
        });
        let least = if matches!(self.form, Form::Positive) { 0.0 } else { self.typical };
        length(&(first - second)) / length(&first).max(least)
    }

    /// The key of what is open, such as `va_speed`.
    pub fn name(&self) -> Key {
        match &self.form {
            Form::Length(_) => self.key.with_part(Part::Speed),
            _ => self.key,
        }
    }
}
