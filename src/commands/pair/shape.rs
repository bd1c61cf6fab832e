//! Reading a body's shape and orientation.

use collide::{
    Shape, ShapeDimension,
    nalgebra::{Quaternion, UnitQuaternion},
};

use crate::{
    analysis::{
        Side,
        setup::{ShapeSetup, solid::shape_dimension},
    },
    record::{Field, Scenario},
    value::{PLANE, Result, Value},
};

pub fn read(scenario: &Scenario<'_>, side: Side) -> Result<Option<Box<ShapeSetup>>> {
    let key = Field::Shape.of(side);
    let Some((name, measures)) = scenario.record.get(key).and_then(Value::as_shape) else {
        return Ok(None);
    };
    let sizes = measures.map(Value::numbers).unwrap_or_default();
    let radius_key = Field::Radius.of(side);
    if let Some(radius) = scenario.number(radius_key) {
        if name != "ball" {
            return Err(
                format!("`{radius_key}` makes a ball, but `{key}` is a {name}; keep one").into()
            );
        }
        if sizes != [radius] {
            return Err(format!("`{radius_key}` and `{key}` give different radii; keep one").into());
        }
    }
    let shape = match build(name, &sizes, shape_dimension(scenario.dimension)) {
        Some(Ok(shape)) => shape,
        Some(Err(error)) => return Err(key.error(error)),
        None => return Err(key.error(format!("a {name} is not supported here"))),
    };
    Ok(Some(Box::new(ShapeSetup { shape, name, sizes, orientation: orientation(scenario, side) })))
}

/// Parsing has checked the count of the numbers, and validation their dimension, so `None` means
/// that a row of `SHAPES` has no arm here.
fn build(
    name: &str,
    numbers: &[f64],
    dimension: ShapeDimension,
) -> Option<Result<Shape, collide::Error>> {
    Some(match (name, numbers) {
        ("ball", &[radius]) => Shape::ball(dimension, radius),
        ("box", &[width, height]) => Shape::rectangle([width, height]),
        ("box", &[width, height, depth]) => Shape::cuboid([width, height, depth]),
        ("capsule", &[length, radius]) => Shape::capsule(dimension, length, radius),
        ("rod", &[length]) => Shape::rod(dimension, length),
        ("polygon", _) => Shape::polygon(numbers.as_chunks().0),
        ("hull", _) => Shape::hull(numbers.as_chunks().0),
        (PLANE, []) => Ok(Shape::plane()),
        _ => return None,
    })
}

fn orientation(scenario: &Scenario<'_>, side: Side) -> UnitQuaternion<f64> {
    match scenario.record.get(Field::Orientation.of(side)).map(Value::numbers).as_deref() {
        Some(&[w, x, y, z]) => {
            let quaternion = Quaternion::new(w, x, y, z);
            UnitQuaternion::from_quaternion(quaternion / quaternion.coords.amax())
        }
        _ => ShapeSetup::turned_by(scenario.number(Field::Angle.of(side)).unwrap_or(0.0)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plane_is_built_as_a_plane() {
        assert!(build(PLANE, &[], ShapeDimension::Two).unwrap().unwrap().is_plane());
        assert!(build("cone", &[1.0, 2.0], ShapeDimension::Three).is_none());
        assert!(build("box", &[1.0], ShapeDimension::Two).is_none());
    }
}
