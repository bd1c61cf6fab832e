use std::f64::consts::{PI, TAU};

use collide::{Error, Mass, Shape, ShapeDimension, Vector, nalgebra::Rotation3};

fn moments(shape: Result<Shape, Error>) -> Vector {
    let inertia = shape.unwrap().inertia(Mass::new(1.0).unwrap(), &Rotation3::identity()).unwrap();
    Vector::from_fn(|axis, _| inertia.angular_momentum(&Vector::ith(axis, 1.0))[axis])
}

fn regular(sides: u32) -> Vec<[f64; 2]> {
    (0..sides).map(|i| TAU * f64::from(i) / f64::from(sides)).map(|a| [a.cos(), a.sin()]).collect()
}

#[test]
fn moments_match_the_tables() {
    let grid = |i: u32| [i % 3, i / 3 % 3 * 2, i / 9 * 3].map(|x| 100.0 + f64::from(x) / 2.0);
    let octahedron =
        [[1., 0., 0.], [-1., 0., 0.], [0., 1., 0.], [0., -1., 0.], [0., 0., 1.], [0., 0., -1.]];
    let all = Vector::repeat;
    #[rustfmt::skip]
    let cases = [
        ("a disc", Shape::ball(ShapeDimension::Two, 2.0), all(2.0)),
        ("a sphere", Shape::ball(ShapeDimension::Three, 1.0), all(0.4)),
        ("a cuboid", Shape::cuboid([1.0, 2.0, 3.0]), Vector::new(13.0, 10.0, 5.0) / 12.0),
        ("the same as a hull of 27 points", Shape::hull(&Vec::from_iter((0..27).map(grid))), Vector::new(13.0, 10.0, 5.0) / 12.0),
        ("an octahedron", Shape::hull(&octahedron), all(0.2)),
        ("a rod", Shape::rod(ShapeDimension::Three, 6.0), Vector::new(0.0, 3.0, 3.0)),
        ("a right triangle, clockwise and closed", Shape::polygon(&[[0., 0.], [0., 3.], [3., 3.], [0., 0.]]), all(1.0)),
        ("a square with a point on a side", Shape::polygon(&[[0., 0.], [1., 0.], [3., 0.], [3., 3.], [0., 3.]]), all(1.5)),
        ("a regular 64-gon", Shape::polygon(&regular(64)), all((1.0 + 2.0 * (PI / 64.0).cos().powi(2)) / 6.0)),
        ("a capsule that is all but a sphere", Shape::capsule(ShapeDimension::Three, 1e-14, 1.0), all(0.4)),
        ("a capsule that is all but a rod", Shape::capsule(ShapeDimension::Two, 6.0, 1e-14), all(3.0)),
    ];
    for (case, shape, expected) in cases {
        let found = moments(shape);
        assert!((found - expected).norm() < 1e-12, "{case}: {found}");
    }
}

#[test]
fn bad_shapes_are_refused() {
    let pentagon = regular(5);
    #[rustfmt::skip]
    let cases = [
        ("a dent", Shape::polygon(&[[0., 0.], [2., 0.], [1., 0.2], [1., 2.]]), Error::NotConvex),
        ("a bow tie", Shape::polygon(&[[0., 0.], [1., 1.], [1., 0.], [0., 1.]]), Error::NotConvex),
        ("a star", Shape::polygon(&[0, 2, 4, 1, 3].map(|i| pentagon[i])), Error::NotConvex),
        ("twice round", Shape::polygon(&pentagon.repeat(2)), Error::NotConvex),
        ("a line", Shape::polygon(&[[0.1, 0.2], [0.2, 0.4], [0.3, 0.6]]), Error::FlatShape),
        ("no points", Shape::polygon(&[]), Error::FlatShape),
        ("a slanted sheet", Shape::hull(&[[0., 0., 0.], [1., 0., 0.1], [0., 1., 0.2], [1., 1., 0.3]]), Error::FlatShape),
        ("65 vertices", Shape::polygon(&regular(65)), Error::TooManyVertices(65)),
        ("no width", Shape::rectangle([1.0, 0.0]), Error::ShapeSize(0.0)),
        ("beyond any size", Shape::ball(ShapeDimension::Two, 1e200), Error::Overflow),
    ];
    for (case, shape, expected) in cases {
        assert_eq!(shape, Err(expected), "{case}");
    }
}
