//! Facts that hold for every impact, on seeded random ones.

use collide::{
    Body, Contact, Friction, Impact, Inertia, Law, Mass, Normal, Restitution, RoundBody, Slip,
    Vector,
    nalgebra::{Matrix3, Rotation3},
    resolve, resolve_all,
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

const LAWS: [Law; 3] = [Law::Newton, Law::Poisson, Law::Stronge];

#[derive(Clone, Copy, Debug)]
struct Side {
    /// Infinite for a wall or a pivot.
    mass: f64,
    /// False for a wall, whose `tensor` is then unused.
    turns: bool,
    tensor: Matrix3<f64>,
    velocity: Vector,
    spin: Vector,
    arm: Vector,
}

#[derive(Clone, Copy, Debug)]
struct Case {
    sides: [Side; 2],
    normal: Vector,
    restitution: f64,
    friction: f64,
    law: Law,
}

fn vector(reach: f64) -> impl Strategy<Value = Vector> {
    [-reach..reach, -reach..reach, -reach..reach].prop_map(Vector::from)
}

fn side() -> impl Strategy<Value = Side> {
    (
        0.1..10.0,
        [0.02..1.0, 0.02..1.0, 0.02..1.0],
        vector(3.0),
        vector(5.0),
        vector(4.0),
        vector(1.0),
    )
        .prop_map(|(mass, moments, turn, velocity, spin, arm): (f64, [f64; 3], _, _, _, _)| {
            let axes = Rotation3::new(turn).into_inner();
            let tensor =
                axes * Matrix3::from_diagonal(&(Vector::from(moments) * mass)) * axes.transpose();
            Side { mass, turns: true, tensor, velocity, spin, arm }
        })
}

fn wall() -> impl Strategy<Value = Side> {
    side().prop_map(|side| Side { mass: f64::INFINITY, turns: false, ..side })
}

fn pivot() -> impl Strategy<Value = Side> {
    side().prop_map(|side| Side { mass: f64::INFINITY, ..side })
}

/// A free body and a free body, a wall or a pivot, in either order.
fn case() -> impl Strategy<Value = Case> {
    let immovable = || prop_oneof![wall(), pivot()];
    case_of(
        prop_oneof![2 => (side(), side()), 1 => (side(), immovable()), 1 => (immovable(), side())],
    )
}

/// An approaching pair in 3D, hit off-centre, with friction.
fn case_of(sides: impl Strategy<Value = (Side, Side)>) -> impl Strategy<Value = Case> {
    (
        sides.prop_map(<[Side; 2]>::from),
        vector(1.0),
        prop_oneof![Just(0.0), Just(1.0), 0.0..1.0],
        0.01..2.0,
        prop::sample::select(&LAWS[..]),
    )
        .prop_map(|(sides, normal, restitution, friction, law)| {
            Case { sides, normal: normal.normalize(), restitution, friction, law }.approaching()
        })
}

impl Case {
    fn relative_velocity(&self) -> Vector {
        let [a, b] = self.sides.map(|side| side.velocity + side.spin.cross(&side.arm));
        b - a
    }

    fn approaching(self) -> Self {
        Self { normal: self.normal * -self.relative_velocity().dot(&self.normal).signum(), ..self }
    }

    fn with_sides(self, change: impl Fn(usize, Side) -> Side) -> Self {
        Self { sides: [0, 1].map(|index| change(index, self.sides[index])), ..self }
    }

    fn rotated(self, turn: &Matrix3<f64>) -> Self {
        let turned = |_, side: Side| Side {
            tensor: turn * side.tensor * turn.transpose(),
            velocity: turn * side.velocity,
            spin: turn * side.spin,
            arm: turn * side.arm,
            ..side
        };
        Self { normal: turn * self.normal, ..self.with_sides(turned) }
    }

    fn in_the_xy_plane(self) -> Self {
        let flat = |v: Vector| Vector::new(v.x, v.y, 0.0);
        let flatten = |_, side: Side| Side {
            tensor: Matrix3::from_diagonal(&side.tensor.diagonal()),
            velocity: flat(side.velocity),
            spin: Vector::z() * side.spin.z,
            arm: flat(side.arm),
            ..side
        };
        Self { normal: flat(self.normal).normalize(), ..self.with_sides(flatten) }.approaching()
    }

    fn as_balls(self) -> Self {
        let ball = |index: usize, side: Side| Side {
            tensor: Matrix3::identity() * side.tensor.m11,
            arm: self.normal * side.arm.norm() * [1.0, -1.0][index],
            ..side
        };
        self.with_sides(ball)
    }

    fn parts(&self) -> (Body, Body, Contact) {
        let [a, b] = self.sides.map(|side| {
            let inertia =
                if side.turns { Inertia::tensor(side.tensor).unwrap() } else { Inertia::INFINITE };
            Body::new(Mass::new(side.mass).unwrap(), side.velocity).with_spin(inertia, side.spin)
        });
        let mut contact = Contact::new(
            Normal::new(self.normal).unwrap(),
            Restitution::new(self.restitution).unwrap(),
        );
        (contact.arm_a, contact.arm_b) = (self.sides[0].arm, self.sides[1].arm);
        (contact.friction, contact.law) = (Friction::new(self.friction).unwrap(), self.law);
        (a, b, contact)
    }

    fn impact(&self) -> Impact {
        let (a, b, contact) = self.parts();
        resolve(&a, &b, &contact).unwrap()
    }

    fn after(&self, impact: &Impact) -> Self {
        self.with_sides(|index, side| {
            let body = [impact.a, impact.b][index];
            Side { velocity: body.velocity, spin: body.spin, ..side }
        })
    }

    fn resolved(&self) -> Self {
        self.after(&self.impact())
    }

    /// In the frame of any immovable body's contact point or pivot, where that body does no work.
    fn energy(&self) -> f64 {
        let immovable = self.sides.iter().find(|side| side.mass.is_infinite());
        let frame = immovable.map_or(Vector::zeros(), |side| {
            side.velocity + if side.turns { Vector::zeros() } else { side.spin.cross(&side.arm) }
        });
        let energy = |side: &Side| {
            let moving = if side.mass.is_finite() {
                side.mass * (side.velocity - frame).norm_squared()
            } else {
                0.0
            };
            let turning = if side.turns { side.spin.dot(&(side.tensor * side.spin)) } else { 0.0 };
            (moving + turning) / 2.0
        };
        self.sides.iter().map(energy).sum()
    }

    fn distance(&self, other: &Self) -> f64 {
        self.sides
            .iter()
            .zip(&other.sides)
            .map(|(x, y)| (x.velocity - y.velocity).norm() + (x.spin - y.spin).norm())
            .sum()
    }

    /// Routh's process in many small steps, written from its definition.
    fn stepped_impulse(&self) -> Vector {
        let response = |side: &Side| {
            Matrix3::identity() / side.mass
                - side.arm.cross_matrix()
                    * side.tensor.try_inverse().unwrap()
                    * side.arm.cross_matrix()
                    * f64::from(side.turns)
        };
        let (compliance, n) = (response(&self.sides[0]) + response(&self.sides[1]), self.normal);
        let (mut velocity, mut impulse, mut owed) =
            (self.relative_velocity(), Vector::zeros(), 0.0);
        let step = self.impact().impulse / 5000.0;
        let share = self.restitution.powi(if self.law == Law::Stronge { 2 } else { 1 });
        while velocity.dot(&n) < 0.0 || owed > 0.0 {
            let speed = velocity.dot(&n);
            let push = (n - (velocity - n * speed).normalize() * self.friction) * step;
            let measure = if self.law == Law::Stronge { speed.abs() * step } else { step };
            owed += if speed < 0.0 { share * measure } else { -measure };
            (velocity, impulse) = (velocity + compliance * push, impulse + push);
        }
        impulse
    }
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(800))]

    #[test]
    fn an_immovable_body_keeps_its_velocity_and_a_wall_its_spin(case in case_of((side(), prop_oneof![wall(), pivot()]))) {
        let (before, after) = (case.sides[1], case.resolved().sides[1]);
        prop_assert_eq!(after.velocity, before.velocity);
        prop_assert_eq!(after.spin == before.spin, !before.turns);
    }

    #[test]
    fn angular_momentum_about_a_pivot_is_kept(case in case_of((side(), pivot()))) {
        let angular = |case: &Case| {
            let [free, pivot] = case.sides;
            free.tensor * free.spin + (pivot.arm - free.arm).cross(&free.velocity) * free.mass + pivot.tensor * pivot.spin
        };
        prop_assert!((angular(&case.resolved()) - angular(&case)).norm() < 1e-11);
        let (a, b, contact) = case.parts();
        prop_assert!((contact.angular_momentum(&a, &b) - angular(&case)).norm() < 1e-11);
    }

    #[test]
    fn an_immovable_body_is_the_limit_of_a_heavy_one(case in case_of((side(), prop_oneof![wall(), pivot()]))) {
        let heavy = |_, side: Side| Side { mass: side.mass.min(1e15), turns: true, tensor: side.tensor * if side.turns { 1.0 } else { 1e17 }, ..side };
        prop_assert!(case.with_sides(heavy).resolved().distance(&case.resolved()) < 1e-10);
    }

    #[test]
    fn linear_and_angular_momentum_are_kept(case in case_of((side(), side()))) {
        let linear = |case: &Case| case.sides.iter().map(|side| side.velocity * side.mass).sum::<Vector>();
        let angular = |case: &Case| case.sides.iter().map(|side| side.tensor * side.spin - side.arm.cross(&side.velocity) * side.mass).sum::<Vector>();
        let after = case.resolved();
        prop_assert!((linear(&after) - linear(&case)).norm() < 1e-11);
        prop_assert!((angular(&after) - angular(&case)).norm() < 1e-11);
    }

    #[test]
    fn the_impulse_pushes_and_lies_in_the_cone(case in case()) {
        let impact = case.impact();
        prop_assert!(impact.impulse > 0.0);
        prop_assert!(impact.friction_impulse.norm() <= case.friction * impact.impulse * (1.0 + 1e-12));
        prop_assert!(impact.friction_impulse.dot(&case.normal).abs() < 1e-12);
    }

    #[test]
    fn the_whole_impulse_is_the_change_of_momentum(case in case_of((wall(), side()))) {
        let (impact, b) = (case.impact(), case.sides[1]);
        prop_assert!(((impact.b.velocity - b.velocity) * b.mass - impact.impulse_vector).norm() < 1e-12);
    }

    #[test]
    fn a_miss_changes_nothing(case in case()) {
        let (a, b, contact) = case.parts();
        let miss = Impact::miss(&a, &b, &contact).unwrap();
        prop_assert_eq!((miss.a, miss.b, miss.acted, miss.impulse_vector), (a, b, false, Vector::zeros()));
        prop_assert!((miss.parting_speed - case.relative_velocity().dot(&case.normal)).abs() < 1e-12);
    }

    #[test]
    fn energy_never_rises_under_stronge_or_without_friction(case in case()) {
        for case in [Case { law: Law::Stronge, ..case }, Case { friction: 0.0, ..case }] {
            prop_assert!(case.resolved().energy() <= case.energy() * (1.0 + 1e-13));
        }
    }

    #[test]
    fn energy_lost_is_the_difference_of_the_totals(case in case()) {
        prop_assert!((case.energy() - case.resolved().energy() - case.impact().energy_lost).abs() < 1e-12 * case.energy());
    }

    #[test]
    fn every_newton_solution_parts_at_e_times_the_approach_and_opposes_its_slip(case in case()) {
        let case = Case { law: Law::Newton, ..case };
        let (a, b, contact) = case.parts();
        let impacts = resolve_all(&a, &b, &contact).unwrap();
        prop_assert_eq!(impacts.first(), Some(&case.impact()));
        for impact in impacts {
            let after = case.after(&impact).relative_velocity();
            prop_assert!((after.dot(&case.normal) + case.restitution * case.relative_velocity().dot(&case.normal)).abs() < 1e-11);
            let slip = after - case.normal * after.dot(&case.normal);
            let due = match impact.slip {
                Slip::Sticks => Vector::zeros(),
                Slip::Slides => impact.friction_impulse * (-slip.norm() / (case.friction * impact.impulse)),
            };
            prop_assert!((slip - due).norm() < 1e-10);
        }
    }

    #[test]
    fn swapping_the_bodies_changes_nothing(case in case()) {
        let swapped = |case: Case| Case { normal: -case.normal, ..case.with_sides(|index, _| case.sides[1 - index]) };
        prop_assert!(swapped(swapped(case).resolved()).distance(&case.resolved()) < 1e-10);
    }

    #[test]
    fn rotating_the_frame_changes_nothing(case in case(), turn in vector(3.0)) {
        let turn = Rotation3::new(turn).into_inner();
        prop_assert!(case.rotated(&turn).resolved().distance(&case.resolved().rotated(&turn)) < 1e-10);
    }

    #[test]
    fn a_common_velocity_changes_nothing(case in case(), drift in vector(100.0)) {
        let drifting = |case: Case| case.with_sides(|_, side| Side { velocity: side.velocity + drift, ..side });
        prop_assert!(drifting(case).resolved().distance(&drifting(case.resolved())) < 1e-10);
    }

    #[test]
    fn the_laws_agree_for_balls_and_without_friction(case in case()) {
        for case in [case.as_balls().approaching(), Case { friction: 0.0, ..case }] {
            let newton = Case { law: Law::Newton, ..case };
            prop_assert!(case.resolved().distance(&newton.resolved()) < 1e-11);
        }
    }

    #[test]
    fn a_planar_impact_in_3d_equals_its_2d_twin(case in case(), turn in vector(3.0)) {
        let (planar, turn) = (case.in_the_xy_plane(), Rotation3::new(turn).into_inner());
        let twin = planar.with_sides(|_, side| Side { tensor: Matrix3::identity() * side.tensor.m33, ..side });
        prop_assert!(planar.rotated(&turn).resolved().distance(&twin.resolved().rotated(&turn)) < 1e-10);
    }

    #[test]
    fn results_are_continuous_as_the_slip_goes_to_zero(case in case(), nudge in vector(1.0)) {
        let slip = case.relative_velocity() - case.normal * case.relative_velocity().dot(&case.normal);
        let with_slip = |size: f64| case.with_sides(|index, side| Side { velocity: side.velocity + (case.normal.cross(&nudge) * size - slip) * index as f64, ..side });
        for size in [1e-6, 1e-9, 1e-12] {
            let gap = with_slip(size).resolved().distance(&with_slip(0.0).resolved());
            prop_assert!(gap < 1e-10 + 1e3 * size, "a slip of {size} moves the result by {gap}");
        }
    }

    #[test]
    fn bodies_that_stick_leave_the_contact_with_one_velocity(case in case(), parting in any::<bool>()) {
        let (a, b, mut contact) = Case { normal: case.normal * if parting { -1.0 } else { 1.0 }, ..case }.parts();
        contact.stick = true;
        prop_assert!(case.after(&resolve(&a, &b, &contact).unwrap()).relative_velocity().norm() < 1e-11);
    }

    #[test]
    fn a_bias_or_a_threshold_sets_the_parting_speed_with_friction_too(case in case(), bias in 0.0..5.0, threshold in 0.0..8.0) {
        let (a, b, mut contact) = Case { law: Law::Newton, ..case }.parts();
        (contact.bias_speed, contact.restitution_threshold) = (bias, threshold);
        let approach = -case.relative_velocity().dot(&case.normal);
        let due = if approach < threshold { bias } else { f64::max(bias, case.restitution * approach) };
        let parting = case.after(&resolve(&a, &b, &contact).unwrap()).relative_velocity().dot(&case.normal);
        prop_assert!((parting - due).abs() < 1e-11);
    }

    #[test]
    fn scaling_masses_and_speeds_scales_the_result(case in case(), mass in -150..150, speed in -60..60) {
        let (mass, speed) = (10f64.powi(mass), 10f64.powi(speed));
        let scaled = |case: Case| case.with_sides(|_, side| Side { mass: side.mass * mass, tensor: side.tensor * mass, velocity: side.velocity * speed, spin: side.spin * speed, ..side });
        prop_assert!(scaled(case).resolved().distance(&scaled(case.resolved())) < 1e-10 * speed);
    }

    #[test]
    fn hard_cases_end_with_a_sound_result(case in case(), friction in -9..=6, needle in 0..9_i32, graze in 0..14_i32) {
        let thin = |_, side: Side| Side { tensor: Matrix3::from_diagonal(&Vector::new(10f64.powi(-needle), 1.0, 1.0)), ..side };
        let closing = case.normal * case.relative_velocity().dot(&case.normal) * (1.0 - 10f64.powi(-graze));
        let grazing = |index: usize, side: Side| Side { velocity: side.velocity - closing * index as f64, ..side };
        let case = Case { friction: 10f64.powi(friction), ..case.with_sides(thin).with_sides(grazing) };
        let (impact, after) = (case.impact(), case.resolved());
        prop_assert!(impact.impulse >= 0.0 && impact.friction_impulse.norm() <= case.friction * impact.impulse * (1.0 + 1e-6));
        prop_assert!(after.relative_velocity().dot(&case.normal) > -1e-5);
        prop_assert!(case.law != Law::Stronge || after.energy() <= case.energy() * (1.0 + 1e-6));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn rouths_process_matches_small_steps(case in case(), law in prop::sample::select(&LAWS[1..])) {
        let case = Case { law, ..case };
        let impact = case.impact();
        let impulse = case.normal * impact.impulse + impact.friction_impulse;
        prop_assert!((case.stepped_impulse() - impulse).norm() < 5e-3 * impulse.norm());
    }
}

#[test]
fn a_rocket_that_hits_the_moon_ends_at_the_moons_speed() {
    let rocket = Body::new(Mass::new(2000.0).unwrap(), Vector::x() * 2500.0);
    let moon = Body::new(Mass::new(7.36e22).unwrap(), Vector::zeros());
    let impact = resolve(&rocket, &moon, &Contact::new(Normal::X, Restitution::PLASTIC)).unwrap();
    for body in [impact.a, impact.b] {
        assert!((body.velocity.x / (5e6 / 7.36e22) - 1.0).abs() < 1e-12, "{body:?}");
    }
}

#[test]
fn an_inertia_too_small_for_doubles_is_an_error() {
    let rod = Body::new(Mass::new(1.0).unwrap(), Vector::new(1.0, -1.0, 0.0))
        .with_spin(Inertia::scalar(1e-30).unwrap(), Vector::zeros());
    let mut contact = Contact::new(Normal::new(-Vector::y()).unwrap(), Restitution::ELASTIC);
    (contact.arm_a, contact.friction) = (Vector::new(0.6, -0.8, 0.0), Friction::new(0.5).unwrap());
    let floor = Body::new(Mass::INFINITE, Vector::zeros());
    assert_eq!(resolve(&rod, &floor, &contact), Err(collide::Error::IllConditioned));
}

#[test]
fn a_threshold_or_bias_that_is_nan_is_refused() {
    let [a, b] = [1.0, 0.0].map(|speed| Body::new(Mass::new(1.0).unwrap(), Vector::x() * speed));
    let [mut with_threshold, mut with_bias] = [Contact::new(Normal::X, Restitution::ELASTIC); 2];
    (with_threshold.restitution_threshold, with_bias.bias_speed) = (f64::NAN, f64::NAN);
    assert_eq!(resolve(&a, &b, &with_threshold), Err(collide::Error::NanThreshold));
    assert_eq!(resolve_all(&a, &b, &with_bias), Err(collide::Error::NanBias));
}

#[test]
fn round_bodies_have_the_textbook_moments() {
    use RoundBody::*;
    // m r² is 60.
    let moments = [Sphere, Shell, Disc, Ring].map(|body| body.moment(15.0, 2.0));
    assert_eq!(moments, [24.0, 40.0, 30.0, 60.0]);
    let is_isotropic = [Sphere, Shell, Disc, Ring].map(RoundBody::is_isotropic);
    assert_eq!(is_isotropic, [true, true, false, false]);
}

#[test]
fn a_component_that_is_only_rounding_is_zero() {
    let normal = Normal::new(Vector::new(1.0, 1.0, 0.0)).unwrap();
    let across = Vector::new(0.1 + 0.2, -0.3, 0.0);
    assert_ne!(across.dot(&normal.get()), 0.0);
    assert_eq!(normal.component(&across), 0.0);
    assert_eq!(Normal::X.component(&Vector::new(1e-300, 1e300, 0.0)), 1e-300);
}
