//! Setups with answers from the textbook formulas.

use collide::{Mass, RoundBody, Vector};

use super::{meeting::Meeting, normal::NormalSource, *};
use crate::analysis::{Input, Side, Warning};

/// Two bodies in the plane, each as its mass and its velocity along x.
pub fn pair(a: (f64, f64), b: (f64, f64), restitution: f64) -> Setup {
    let body = |(mass, speed): (f64, f64)| BodySetup {
        mass: Mass::new(mass).ok(),
        velocity: Some(Vector::x() * speed),
        ..BodySetup::default()
    };
    Setup {
        bodies: [body(a), body(b)],
        contact: ContactSetup { restitution: Some(restitution), ..ContactSetup::default() },
        dimension: 2,
        ..Setup::default()
    }
}

fn xy(x: f64, y: f64) -> Vector {
    Vector::new(x, y, 0.0)
}

#[test]
fn bodies_on_one_line_meet_head_on() {
    let resolution = pair((2.0, 5.0), (3.0, -2.0), 0.8).resolve().unwrap();
    // j = 1.8 · 1.2 · 7
    assert!((resolution.impact.impulse - 15.12).abs() < 1e-12);
    assert_eq!(resolution.collision.normal_source, NormalSource::HeadOn);
    assert_eq!(resolution.warnings, Warning::AssumedHeadOn);
}

#[test]
fn balls_that_are_apart_move_on_to_their_first_touch() {
    let mut setup = pair((1.0, 2.0), (1.0, 0.0), 1.0);
    setup.set(Input::Position(Side::A), xy(0.0, 0.0));
    setup.set(Input::Position(Side::B), xy(10.0, 3.0));
    setup.bodies[Side::A].radius = Some(2.0);
    setup.bodies[Side::B].radius = Some(3.0);
    // The centres are then 4 apart along x, by the 3-4-5 triangle.
    let resolution = setup.resolve().unwrap();
    assert_eq!(resolution.collision.meeting, Meeting::After(3.0));
    assert!((resolution.normal() - xy(0.8, 0.6)).norm() < 1e-15);

    setup.set(Input::Position(Side::B), xy(10.0, 6.0));
    assert_eq!(setup.resolve().unwrap().collision.meeting, Meeting::Never);
}

#[test]
fn a_ball_that_grips_the_floor_keeps_five_sevenths_of_its_speed() {
    let mut setup = pair((1.0, 0.0), (f64::INFINITY, 0.0), 0.5);
    setup.bodies[Side::A].velocity = Some(xy(7.0, -4.0));
    setup.bodies[Side::A].radius = Some(0.5);
    setup.contact.normal = Some(xy(0.0, -1.0));
    setup.contact.friction = 1.0;
    assert_eq!(setup.resolve().unwrap_err(), SetupError::WouldSpin([true, false]));

    setup.bodies[Side::A].inertia = Some(InertiaSetup::Round(RoundBody::Sphere));
    let ball = setup.resolve().unwrap().impact.a;
    assert!((ball.velocity - xy(5.0, 2.0)).norm() < 1e-12);
    assert!((ball.spin.z + 10.0).abs() < 1e-12);
}

#[test]
fn what_is_missing_or_contradictory_is_named() {
    type Change = fn(&mut Setup);
    let cases: [(Change, SetupError); 5] = [
        (|setup| setup.bodies[Side::B].mass = None, SetupError::NoMass(Side::B)),
        (|setup| setup.bodies[Side::A].velocity = None, SetupError::NoVelocity(Side::A)),
        (
            |setup| setup.bodies[Side::B].velocity = Some(xy(0.0, 1.0)),
            SetupError::NoNormalForObliqueImpact,
        ),
        (
            |setup| setup.contact.stick = true,
            SetupError::JoinedBeside { is_weld: false, other: Input::Restitution },
        ),
        (
            |setup| {
                setup.set(Input::Position(Side::A), xy(0.0, 0.0));
                setup.set(Input::Position(Side::B), xy(1.0, 0.0));
                setup.set(Input::Normal, xy(-1.0, 0.0));
            },
            SetupError::NormalAgainstCentres,
        ),
    ];
    for (change, expected) in cases {
        let mut setup = pair((2.0, 5.0), (3.0, -2.0), 0.8);
        change(&mut setup);
        assert_eq!(setup.resolve().unwrap_err(), expected);
    }
}
