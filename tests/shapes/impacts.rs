use collide::{
    Body, Contact, Error, Friction, Impact, Inertia, Mass, Normal, Restitution, ShapeDimension,
    Vector,
    nalgebra::{Rotation3, UnitQuaternion},
    resolve_patch, weld,
};
use proptest::prelude::*;

use crate::scene::{config, vector};

#[derive(Clone, Debug)]
struct Case {
    bodies: [Body; 2],
    centres: [Vector; 2],
    normal: Vector,
    points: Vec<Vector>,
    restitution: f64,
    friction: f64,
    stick: bool,
}

/// A comes down on B, which may be a floor, at points that are level or nearly so.
fn case() -> impl Strategy<Value = Case> {
    let body = || (0.2..5.0, vector(0.4), vector(3.0), vector(2.0), vector(2.0), vector(0.5));
    let dimension = prop_oneof![Just(ShapeDimension::Two), Just(ShapeDimension::Three)];
    let points = (prop::collection::vec(vector(1.0), 2..9), prop_oneof![Just(0.0), Just(0.02)]);
    let surface = (prop_oneof![Just(0.0), Just(1.0), 0.0..1.0], prop_oneof![Just(0.0), 0.0..1.5]);
    ([body(), body()], any::<bool>(), dimension, points, surface).prop_map(
        |(bodies, has_floor, dimension, (points, tilt), (restitution, friction))| {
            let is_flat = dimension == ShapeDimension::Two;
            let flat = |v: Vector| if is_flat { Vector::new(v.x, v.y, 0.0) } else { v };
            let centres =
                [0, 1].map(|index| flat(bodies[index].5) + Vector::y() * [0.8, -0.8][index]);
            let mut bodies =
                bodies.map(|(mass, moments, axes, velocity, spin, _): (f64, _, _, _, _, _)| {
                    let moments = moments.add_scalar(0.5) * mass;
                    let solid = Inertia::diagonal(moments).unwrap().rotated(&Rotation3::new(axes));
                    let (inertia, spin) = if is_flat {
                        (Inertia::scalar(moments.z), Vector::z() * spin.z)
                    } else {
                        (solid, spin)
                    };
                    Body::new(Mass::new(mass).unwrap(), flat(velocity))
                        .with_spin(inertia.unwrap(), spin)
                });
            bodies[0].velocity.y -= 2.0;
            if has_floor {
                bodies[1] = Body::new(Mass::INFINITE, Vector::zeros());
            }
            let points = points.iter().map(|p| flat(Vector::new(p.x, tilt * p.x, p.z))).collect();
            Case {
                bodies,
                centres,
                normal: -Vector::y(),
                points,
                restitution,
                friction,
                stick: false,
            }
        },
    )
}

impl Case {
    fn contact(&self) -> Contact {
        let middle = self.points.iter().sum::<Vector>() / self.points.len() as f64;
        let mut contact = Contact::new(
            Normal::new(self.normal).unwrap(),
            Restitution::new(self.restitution).unwrap(),
        );
        (contact.arm_a, contact.arm_b) = (middle - self.centres[0], middle - self.centres[1]);
        (contact.friction, contact.stick) = (Friction::new(self.friction).unwrap(), self.stick);
        contact
    }

    /// A load that does not settle is skipped. The configuration limits how often that may happen.
    fn impact(&self) -> Result<Impact, TestCaseError> {
        match resolve_patch(&self.bodies[0], &self.bodies[1], &self.contact(), &self.points) {
            Err(Error::PatchNotConverged) => Err(TestCaseError::reject("unsettled")),
            found => Ok(found?.impact),
        }
    }

    fn after(&self) -> Result<[Body; 2], TestCaseError> {
        self.impact().map(|impact| [impact.a, impact.b])
    }

    fn relative_velocity(&self, bodies: &[Body; 2], point: &Vector) -> Vector {
        let [a, b] =
            [0, 1].map(|i| bodies[i].velocity + bodies[i].spin.cross(&(point - self.centres[i])));
        b - a
    }

    /// Momentum, and angular momentum about the origin.
    fn momenta(&self, bodies: &[Body; 2]) -> [Vector; 2] {
        let angular = (0..2).map(|i| bodies[i].angular_momentum(&-self.centres[i])).sum();
        [bodies[0].momentum() + bodies[1].momentum(), angular]
    }

    fn assert_conserves(&self, after: &[Body; 2], energy_lost: f64) {
        let energy = |[a, b]: &[Body; 2]| a.kinetic_energy() + b.kinetic_energy();
        assert!((energy(&self.bodies) - energy(after) - energy_lost).abs() < 1e-9);
        let ([p, l], [p_after, l_after]) = (self.momenta(&self.bodies), self.momenta(after));
        assert!(
            self.bodies[1].mass.is_infinite()
                || (p - p_after).norm() + (l - l_after).norm() < 1e-10
        );
    }
}

fn assert_same_motion(found: [Body; 2], expected: [Body; 2], turn: &UnitQuaternion<f64>) {
    for (found, expected) in found.iter().zip(expected) {
        let error = (found.velocity - turn * expected.velocity).norm()
            + (found.spin - turn * expected.spin).norm();
        assert!(error < 1e-8, "{error}");
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_point_obeys_newtons_law(case in case()) {
        let impact = case.impact()?;
        let after = [impact.a, impact.b];
        case.assert_conserves(&after, impact.energy_lost);
        let speed = |bodies: &[Body; 2], point: &Vector| case.relative_velocity(bodies, point).dot(&case.normal);
        let excess = |point: &Vector| speed(&after, point) - (-case.restitution * speed(&case.bodies, point)).max(0.0);
        let least = case.points.iter().map(excess).fold(f64::MAX, f64::min);
        prop_assert!(least > -1e-9 && (least < 1e-9 || !impact.acted), "{least}");
        prop_assert!(impact.impulse >= 0.0 && impact.friction_impulse.norm() <= case.friction * impact.impulse + 1e-9);
        let fastest = case.points.iter().map(|point| speed(&case.bodies, point)).fold(f64::MAX, f64::min);
        prop_assert!((impact.closing_speed - fastest).abs() < 1e-12);
        prop_assert!(case.restitution > 0.0 || impact.energy_lost >= 0.0);
    }

    #[test]
    fn the_order_of_bodies_and_points_and_the_frame_play_no_part(case in case(), turn in vector(3.0)) {
        let ([a, b], same) = (case.after()?, UnitQuaternion::identity());
        let mut other = case.clone();
        other.points.reverse();
        assert_same_motion(other.after()?, [a, b], &same);
        other.bodies.reverse();
        other.centres.reverse();
        other.normal *= -1.0;
        assert_same_motion(other.after()?, [b, a], &same);

        let is_flat = case.points.iter().all(|point| point.z == 0.0);
        let turn = UnitQuaternion::from_scaled_axis(if is_flat { Vector::z() * turn.z } else { turn });
        let turned = |body: Body| {
            let inertia = body.inertia.rotated(&turn.to_rotation_matrix()).unwrap();
            Body::new(body.mass, turn * body.velocity).with_spin(inertia, turn * body.spin)
        };
        let other = Case {
            bodies: case.bodies.map(turned),
            centres: case.centres.map(|centre| turn * centre),
            normal: turn * case.normal,
            points: case.points.iter().map(|point| turn * point).collect(),
            ..case
        };
        assert_same_motion(other.after()?, [a, b], &turn);
    }

    #[test]
    fn stuck_points_leave_together(case in case()) {
        let case = Case { stick: true, ..case };
        let impact = case.impact()?;
        case.assert_conserves(&[impact.a, impact.b], impact.energy_lost);
        let slips = case.points.iter().map(|point| case.relative_velocity(&[impact.a, impact.b], point).norm());
        prop_assert!(slips.reduce(f64::max).unwrap() < 1e-7);
    }

    #[test]
    fn welded_bodies_leave_as_one(mut case in case(), is_particle in any::<bool>()) {
        if is_particle {
            case.bodies[0].inertia = Inertia::POINT;
        }
        let impact = weld(&case.bodies[0], &case.bodies[1], &case.contact()).unwrap();
        case.assert_conserves(&[impact.a, impact.b], impact.energy_lost);
        for point in [Vector::zeros(), Vector::x(), Vector::y()] {
            prop_assert!(case.relative_velocity(&[impact.a, impact.b], &point).norm() < 1e-10);
        }
    }
}

#[test]
fn a_point_that_is_not_finite_is_refused() {
    let body = |speed: f64| {
        Body::new(Mass::new(1.0).unwrap(), Vector::x() * speed)
            .with_spin(Inertia::scalar(1.0).unwrap(), Vector::zeros())
    };
    let (contact, points) = (
        Contact::new(Normal::X, Restitution::ELASTIC),
        [Vector::zeros(), Vector::repeat(f64::NAN)],
    );
    assert_eq!(resolve_patch(&body(1.0), &body(0.0), &contact, &points), Err(Error::Overflow));
}
