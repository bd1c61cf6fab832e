use collide::{
    Approach, Collider, Error, Manifold, Shape, ShapeDimension, ShapeTouch, Vector, first_touch,
};
use proptest::prelude::*;

use crate::scene::{Scene, config, scene, vector};

fn manifold(scene: &Scene) -> Manifold {
    let shapes = scene.shapes();
    let [a, b] = scene.colliders(&shapes);
    Manifold::new(&a, &b).unwrap()
}

fn touch(scene: &Scene) -> Option<ShapeTouch> {
    let shapes = scene.shapes();
    let [a, b] = scene.colliders(&shapes);
    first_touch(&a, &b, 3.0).unwrap()
}

fn corners(body: &Collider<'_>) -> Vec<Vector> {
    body.shape.vertices().iter().map(|vertex| body.position + body.orientation * vertex).collect()
}

/// The gap along a direction, from the vertices alone.
fn gap_along(a: &Collider<'_>, b: &Collider<'_>, direction: &Vector) -> f64 {
    let reach = |body: &Collider<'_>, direction: Vector| {
        if body.shape.is_plane() {
            let is_normal = (body.orientation * Vector::y() - direction).norm() < 1e-12;
            return if is_normal { body.position.dot(&direction) } else { f64::INFINITY };
        }
        let reaches = corners(body).into_iter().map(|corner| corner.dot(&direction));
        reaches.fold(f64::NEG_INFINITY, f64::max) + body.shape.radius()
    };
    -reach(a, *direction) - reach(b, -direction)
}

/// Every direction that can be the normal: between any two features, or across any two chords.
fn every_axis(a: &Collider<'_>, b: &Collider<'_>) -> Vec<Vector> {
    let chords = |body: &Collider<'_>| {
        let corners = corners(body);
        let from =
            |index: usize| Vec::from_iter(corners[..index].iter().map(|to| to - corners[index]));
        Vec::from_iter((0..corners.len()).flat_map(from)).into_iter()
    };
    let chords: Vec<Vector> = chords(a).chain(chords(b)).chain([Vector::z()]).collect();
    let mut axes = vec![b.orientation * Vector::y(), Vector::x()];
    axes.extend(
        chords.iter().flat_map(|first| chords.iter().map(move |second| first.cross(second))),
    );
    for between in corners(a).iter().flat_map(|p| corners(b).into_iter().map(move |q| q - p)) {
        axes.push(between);
        axes.extend(chords.iter().map(|chord| chord.cross(&between.cross(chord))));
    }
    let is_flat = a.shape.dimension() == Some(ShapeDimension::Two);
    let units = axes
        .iter()
        .filter_map(|axis| axis.try_normalize(1e-9))
        .filter(|axis| !is_flat || axis.z == 0.0);
    units.flat_map(|axis| [axis, -axis]).collect()
}

fn assert_same(
    found: &Manifold,
    expected: &Manifold,
    place: impl Fn(&Vector) -> Vector,
    scale: f64,
) {
    assert!((found.gap - expected.gap * scale).abs() < 1e-11 * scale, "{found:?} {expected:?}");
    if expected.is_unique {
        assert_eq!(found.points.len(), expected.points.len(), "{found:?} {expected:?}");
        for point in expected.points.iter().map(place) {
            assert!(
                found.points.iter().any(|other| (other - point).norm() < 1e-7 * scale),
                "{found:?} {expected:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn no_direction_has_a_wider_gap_than_the_normal(mut scene in scene(1.0)) {
        scene.pieces.iter_mut().for_each(|piece| piece.cloud.truncate(6));
        let (shapes, found) = (scene.shapes(), manifold(&scene));
        let [a, b] = scene.colliders(&shapes);
        let widest = every_axis(&a, &b).iter().map(|axis| gap_along(&a, &b, axis)).fold(f64::MIN, f64::max);
        prop_assert!((found.gap - widest).abs() < 1e-12, "{} for {widest}", found.gap);
        prop_assert!((found.gap - gap_along(&a, &b, &found.normal.get())).abs() < 1e-12);
    }

    #[test]
    fn swapping_the_shapes_reverses_the_normal(scene in scene(1.0)) {
        let (found, expected) = (manifold(&scene.swapped()), manifold(&scene));
        assert_same(&found, &expected, |point| *point, 1.0);
        prop_assert!(!expected.is_unique || expected.gap == 0.0 || (found.normal.get() + expected.normal.get()).norm() < 1e-11);
    }

    #[test]
    fn turning_or_scaling_the_frame_carries_the_points_along(scene in scene(1.0), turn in vector(3.0)) {
        let (expected, turn) = (manifold(&scene), scene.turn(turn));
        assert_same(&manifold(&scene.turned(&turn)), &expected, |point| turn * point, 1.0);
        for scale in [1e-6, 1e6] {
            assert_same(&manifold(&scene.scaled(scale)), &expected, |point| point * scale, scale);
        }
    }

    #[test]
    fn nothing_overlaps_before_the_first_touch(scene in scene(4.0)) {
        let (shapes, found) = (scene.shapes(), touch(&scene));
        let [a, b] = scene.colliders(&shapes);
        let gap = |time: f64| Manifold::new(&a.after(time), &b.after(time)).unwrap().gap;
        let end = found.as_ref().map_or(3.0, |touch| touch.time);
        prop_assert!(end == 0.0 || (0..60).all(|step| gap(end * f64::from(step) / 60.0) > 0.0));
        let Some(found) = found else { return Ok(()) };
        prop_assert!(gap(end) < 1e-12 && (end == 0.0 || gap(end) > -1e-12), "{}", gap(end));

        // Each point is on both surfaces.
        let probe = Shape::point(scene.dimension);
        prop_assert!(!found.manifold.points.is_empty());
        for point in found.manifold.points.iter().filter(|_| end > 0.0) {
            for body in [a, b] {
                let distance = Manifold::new(&Collider::new(&probe, *point), &body.after(end)).unwrap().gap;
                prop_assert!(distance.abs() < 1e-8, "{distance}");
            }
        }
    }

    #[test]
    fn the_time_of_touch_is_the_same_at_any_scale(scene in scene(4.0)) {
        let expected = touch(&scene).map(|touch| touch.time);
        for other in [scene.swapped(), scene.scaled(1e-6), scene.scaled(1e6)] {
            let found = touch(&other).map(|touch| touch.time);
            // The time of a graze moves with the square root of the rounding.
            prop_assert!((found.unwrap_or(9.0) - expected.unwrap_or(9.0)).abs() < 1e-6, "{found:?} {expected:?}");
        }
    }

    #[test]
    fn balls_touch_when_their_centres_are_the_sum_of_the_radii_apart(offset in vector(5.0), swerve in vector(2.0)) {
        let shapes = [0.4, 0.7].map(|radius| Shape::ball(ShapeDimension::Three, radius).unwrap());
        let b = Collider::new(&shapes[1], offset).moving(swerve - offset, swerve);
        let found = first_touch(&Collider::new(&shapes[0], Vector::zeros()), &b, f64::INFINITY).unwrap();
        let expected = Approach::new(offset, b.velocity).first_touch(1.1);
        prop_assert!((found.map_or(-1.0, |touch| touch.time) - expected.map_or(-1.0, |touch| touch.time)).abs() < 1e-11);
    }
}

#[test]
fn a_bullet_does_not_pass_through_foil() {
    let (bullet, foil) = (
        Shape::rod(ShapeDimension::Three, 0.02).unwrap(),
        Shape::cuboid([1e-6, 1.0, 1.0]).unwrap(),
    );
    let bullet =
        Collider::new(&bullet, Vector::x() * -900.0).moving(Vector::x() * 900.0, Vector::x() * 2e4);
    let touch = first_touch(&bullet, &Collider::new(&foil, Vector::zeros()), f64::INFINITY);
    assert!((touch.unwrap().unwrap().time - (900.0 - 0.01 - 5e-7) / 900.0).abs() < 1e-14);
}

#[test]
fn meshed_rotors_circle_for_ever_unless_the_time_is_limited() {
    let rod = Shape::rod(ShapeDimension::Two, 2.0).unwrap();
    let still = Collider::new(&rod, Vector::zeros());
    let a = still.moving(Vector::zeros(), Vector::z());
    let mut b = a.after(std::f64::consts::FRAC_PI_2).moving(Vector::zeros(), -Vector::z());
    b.position.x = 1.9;
    assert_eq!(first_touch(&a, &b, f64::INFINITY), Err(Error::TouchSearchLimit));
    assert_eq!(first_touch(&a, &b, 100.0), Ok(None));
    // Out of each other's reach they need no limit.
    b.position.x = 2.1;
    assert_eq!(first_touch(&a, &b, f64::INFINITY), Ok(None));
}

#[test]
fn a_search_that_means_nothing_is_refused() {
    let square = Shape::rectangle([1.0, 1.0]).unwrap();
    let (a, b) =
        (Collider::new(&square, Vector::zeros()), Collider::new(&square, Vector::x() * 3.0));
    assert_eq!(first_touch(&a, &b, f64::NAN), Err(Error::Overflow));
    let still = Vector::zeros();
    let off_the_plane = [
        Collider::new(&square, Vector::z()),
        b.moving(Vector::z(), still),
        b.moving(still, Vector::x()),
    ];
    for b in off_the_plane {
        assert_eq!(first_touch(&a, &b, 1.0), Err(Error::OutOfPlane), "{b:?}");
    }
}
