//! Records made from the fuzzer's bytes, most of which are valid.

use libfuzzer_sys::arbitrary::{Result, Unstructured};

use crate::{
    record::{BODIES, Field, Fields, Key, Record},
    value::{
        Bounds, Decimal, Kind,
        geometry::{Measures, SHAPES},
    },
};

/// Mostly small and round, so that special cases come up; sometimes any double at all.
fn number(data: &mut Unstructured<'_>) -> Result<f64> {
    Ok(match data.int_in_range(0..=7)? {
        0 => Some(data.arbitrary::<f64>()?)
            .filter(|number| !number.is_nan())
            .unwrap_or(f64::INFINITY),
        1 => 10f64.powi(data.arbitrary::<i8>()?.into()),
        2 | 3 => f64::from(data.arbitrary::<i8>()? % 4),
        _ => f64::from(data.arbitrary::<i8>()?) / 20.0,
    })
}

fn numbers(data: &mut Unstructured<'_>, count: usize, fit: fn(f64) -> f64) -> Result<String> {
    let numbers = (0..count).map(|_| Ok(format!("{:e}", fit(number(data)?))));
    numbers.collect::<Result<Vec<_>>>().map(|numbers| numbers.join(","))
}

fn fraction(data: &mut Unstructured<'_>) -> Result<String> {
    numbers(data, 1, |x| x.abs().min(1.0))
}

/// A value that cannot be read is left out.
fn set(record: &mut Record, key: impl Into<Key>, text: &str) {
    let key = key.into();
    _ = key.value_type().text(text, Decimal::Point).map(|parsed| record.set(&key, parsed));
}

pub fn two_bodies(data: &mut Unstructured<'_>, fields: Fields) -> Result<Record> {
    let (mut record, dimension) = (Record::default(), data.int_in_range(1..=3)?);
    let axes = if dimension == 3 { 3 } else { 1 };
    for mut key in Key::all(fields) {
        // Many of the other fields rule each other out, so few are given at a time.
        let twelfths = match key.field {
            Field::Mass | Field::Velocity | Field::Position | Field::Restitution => 11,
            Field::Shape | Field::VelocityAfter | Field::Normal | Field::Friction => 6,
            Field::Spin | Field::Inertia | Field::Radius | Field::Contact => 2,
            _ => u8::from(data.ratio(1, 4)?),
        };
        if data.int_in_range(0..=11)? >= twelfths {
            continue;
        }
        let kind = key.value_type().kind;
        let text = match kind {
            _ if kind.is_numeric() && data.ratio(1, 40)? => "?".into(),
            Kind::Number(Bounds::Fraction | Bounds::Restitution) => fraction(data)?,
            Kind::Number(_) => numbers(data, 1, f64::abs)?,
            Kind::Inertia(_) => numbers(data, axes, f64::abs)?,
            Kind::Spin => numbers(data, axes, |x| x)?,
            Kind::Vector if data.ratio(1, 4)? => {
                key = key.with_part(data.choose_iter(key.value_type().parts())?);
                numbers(data, 1, |x| x)?
            }
            Kind::Vector => numbers(data, dimension, |x| x)?,
            Kind::Choice(words) => data.choose(words)?.to_string(),
            Kind::Switch => "true".into(),
            Kind::Shape | Kind::Points => {
                let (name, measures, _) = *data.choose(&SHAPES)?;
                let name = if kind == Kind::Shape { name } else { "" };
                let (groups, count) = match measures {
                    Measures::Sizes(&[2, 3]) => (1, dimension),
                    Measures::Sizes(counts) => (1, counts[0]),
                    Measures::Points(count) => (data.int_in_range(2..=6)?, count),
                };
                let groups = (0..groups).map(|_| numbers(data, count, f64::abs));
                format!("{name} {}", groups.collect::<Result<Vec<_>>>()?.join(" "))
            }
            Kind::Orientation => {
                format!("{} about {}", numbers(data, 1, |x| x)?, numbers(data, 3, |x| x)?)
            }
            _ => continue,
        };
        set(&mut record, key, &text);
    }
    Ok(record)
}

pub fn scene(data: &mut Unstructured<'_>) -> Result<Record> {
    let (mut record, dimension) = (Record::default(), data.int_in_range(1..=3)?);
    let vector = |data: &mut Unstructured<'_>| numbers(data, dimension, |x| x);
    let size = |data: &mut Unstructured<'_>| numbers(data, 1, f64::abs);
    for _ in 0..data.int_in_range(1..=7)? {
        let mass = if data.ratio(1, 6)? { "inf".into() } else { size(data)? };
        let radius = numbers(data, 1, |x| x.abs() / 4.0)?;
        let mut ball = format!("m={mass} p=[{}] v=[{}] r={radius}", vector(data)?, vector(data)?);
        if dimension > 1 && data.ratio(1, 3)? {
            ball += &format!(" i=sphere w={}", numbers(data, 2 * dimension - 3, |x| x)?);
        }
        _ = record.add_typed_element(Field::Bodies, &ball);
    }
    for _ in 0..data.int_in_range(0..=3)? {
        let wall = format!("p=[{}] n=[{}] e={}", vector(data)?, vector(data)?, fraction(data)?);
        _ = record.add_typed_element(Field::Walls, &wall);
    }
    let optional = [
        (Field::Restitution, fraction(data)?),
        (Field::Friction, size(data)?),
        (Field::Acceleration, vector(data)?),
        (Field::Box, numbers(data, dimension, f64::abs)?),
        (Field::Until, size(data)?),
    ];
    for (field, text) in optional {
        if data.arbitrary()? {
            set(&mut record, field, &text);
        }
    }
    set(&mut record, Field::MaxCollisions, "300");
    Ok(record)
}

/// Stretches of steady acceleration, with noise, gaps, repeats and jumps.
pub fn samples(data: &mut Unstructured<'_>) -> Result<Vec<Record>> {
    let (bodies, dimension) = (data.int_in_range(1..=2)?, data.int_in_range(1..=3)?);
    let (mut time, noise) = (number(data)?, number(data)? / 100.0);
    let (mut positions, mut samples) = (vec![0.0; bodies * dimension], Vec::new());
    for _ in 0..data.int_in_range(1..=5)? {
        let (step, acceleration) = (number(data)?.abs() / 10.0, number(data)?);
        let mut velocities = positions.iter().map(|_| number(data)).collect::<Result<Vec<_>>>()?;
        for _ in 0..data.int_in_range(1..=40)? {
            let (mut sample, luck) = (Record::default(), data.arbitrary::<i8>()?);
            let error =
                if luck == i8::MAX { number(data)? } else { noise * f64::from(luck) / 128.0 };
            time += if luck == i8::MIN { number(data)? } else { step };
            for (position, velocity) in positions.iter_mut().zip(&mut velocities) {
                *velocity += acceleration * step;
                *position += *velocity * step;
            }
            set(&mut sample, Field::Time, &format!("{time:e}"));
            for (body, position) in BODIES.into_iter().zip(positions.chunks(dimension)) {
                let parts = Vec::from_iter(position.iter().map(|x| format!("{:e}", x + error)));
                set(&mut sample, Field::Position.of(body), &format!("[{}]", parts.join(",")));
            }
            samples.push(sample);
        }
    }
    Ok(samples)
}
