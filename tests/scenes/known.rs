use std::f64::consts::PI;

use collide::{
    End, Normal, Pair, Partner, PersistentContact, Restitution, Scene, SceneError, Simulation,
    Vector, Wall,
};

use crate::crowd::{Random, ball, box_walls, deepest_overlap, lattice};

fn finished(scene: &Scene) -> Simulation {
    let mut simulation = Simulation::new(scene).unwrap();
    simulation.try_for_each(|event| event.map(drop)).unwrap();
    simulation
}

/// Balls on a line, each as its mass, position, velocity and radius.
fn line(balls: impl IntoIterator<Item = [f64; 4]>, restitution: f64) -> Scene {
    let balls = balls
        .into_iter()
        .map(|[mass, x, v, radius]| ball(mass, Vector::x() * x, Vector::x() * v, radius));
    Scene::new(1, balls.collect(), Restitution::new(restitution).unwrap())
}

/// Enskog's rate for a disc is `2 n σ g √(π kT/m)`, with Henderson's (1975) `g = (1 − 7φ/16) / (1 − φ)²`.
#[test]
fn a_gas_of_discs_collides_at_enskogs_rate() {
    for packing in [0.1, 0.3] {
        let (side, random) = (40, &mut Random::new(1));
        let (count, spacing) = ((side * side) as f64, (PI / 4.0 / packing).sqrt());
        let balls =
            lattice(2, side, spacing).map(|site| ball(1.0, site, random.vector(2, 1.0), 0.5));
        let mut scene = Scene::new(2, balls.collect(), Restitution::ELASTIC);
        // The centres have a diameter less room than the walls leave, but crowd against them.
        scene.walls = box_walls(2, side as f64 * spacing);
        let temperature =
            scene.balls.iter().map(|ball| ball.body.kinetic_energy()).sum::<f64>() / count;
        let contact = (1.0 - 7.0 * packing / 16.0) / (1.0 - packing).powi(2);
        let enskog = 2.0 * spacing.powi(-2) * contact * (PI * temperature).sqrt();

        let events = Simulation::new(&scene).unwrap().map(Result::unwrap);
        let between_balls = events.filter(|event| matches!(event.pair.b, Partner::Ball(_)));
        let times: Vec<f64> =
            between_balls.map(|event| event.time).skip(10_000).take(30_001).collect();
        let rate = 2.0 * 30_000.0 / (times[30_000] - times[0]) / count;
        assert!(
            (rate / enskog - 1.0).abs() < 0.03,
            "at packing {packing}: {rate} against {enskog}"
        );
    }
}

#[test]
fn forty_touching_balls_take_31180_collisions() {
    let balls = (0..40).map(|index| [1.0, f64::from(index), f64::from(index == 0), 0.5]);
    assert_eq!(finished(&line(balls, 0.5)).collisions(), 31_180);
}

#[test]
fn a_long_train_couples_in_one_collision_for_each_truck() {
    let trucks = (0..200).map(|index| {
        [1.0 + f64::from(index % 7), 2.0 * f64::from(index), f64::from(index == 0), 0.5]
    });
    let scene = line(trucks, 0.0);
    let (simulation, mass) =
        (finished(&scene), scene.balls.iter().map(|ball| ball.body.mass.get()).sum::<f64>());
    assert_eq!((simulation.collisions(), simulation.end()), (199, Some(End::Parted)));
    assert!(simulation.balls().all(|ball| (ball.body.velocity.x * mass - 1.0).abs() < 1e-12));
    assert_eq!(simulation.conventions(), Default::default());
}

#[test]
fn a_light_ball_between_two_heavy_ones_keeps_its_digits() {
    let simulation =
        finished(&line([[1e11, 0.0, 3.0, 0.5], [1.0, 1.0, 1.0, 0.5], [1e11, 2.0, -1.0, 0.5]], 0.5));
    // They part at half their approaches of 2, about a centre that moves at 1.
    for (ball, expected) in simulation.balls().zip([0.0, 1.0, 2.0]) {
        assert!((ball.body.velocity.x - expected).abs() < 1e-13, "{ball:?}");
    }
}

#[test]
fn a_piston_adds_twice_its_speed_at_each_blow() {
    let mut scene = line([[1.0, 1.0, 0.0, 0.0], [f64::INFINITY, 2.0, -1.0, 0.0]], 1.0);
    (scene.walls, scene.max_collisions) = (vec![Wall::new(Vector::zeros(), Normal::X)], 2_000);
    let speeds = Vec::from_iter(finished(&scene).balls().map(|ball| ball.body.velocity.x));
    assert_eq!(speeds, [2_000.0, -1.0]);

    scene.max_collisions = u64::MAX;
    for restitution in [0.0, 0.5] {
        scene.restitution = Restitution::new(restitution).unwrap();
        let (crushed, pair) = (finished(&scene), Pair::new(0, Partner::Ball(1)));
        assert_eq!(crushed.end(), Some(End::Contact(pair, PersistentContact::Crushing)));
        assert!((crushed.time() - 2.0).abs() < 1e-11);
    }
}

#[test]
fn balls_that_slide_on_a_floor_until_they_stop_stay_apart_and_on_it() {
    for seed in 0..40 {
        let random = &mut Random::new(seed);
        let sliding = |site: Vector| {
            ball(random.between(1.0, 5.0), site + Vector::z() * 0.4, random.vector(2, 1.0), 0.4)
        };
        let mut scene =
            Scene::new(3, lattice(2, 4, 1.5).map(sliding).collect(), Restitution::PLASTIC);
        (scene.walls, scene.gravity) = (box_walls(3, 6.0), Vector::z() * -9.81);
        let balls: Vec<_> = finished(&scene).balls().collect();
        assert!(deepest_overlap(&scene, &balls) < 6e-11, "seed {seed}");
        assert!(balls.iter().all(|ball| (ball.position.z - 0.4).abs() < 1e-12), "seed {seed}");
    }
}

#[test]
fn an_approach_that_counts_as_none_does_not_carry_a_bouncing_ball_into_a_wall() {
    let creeping = ball(1.0, Vector::new(0.5, 1.0, 0.0), Vector::new(-9e-15, 1.0, 0.0), 0.5);
    let mut scene = Scene::new(2, vec![creeping], Restitution::ELASTIC);
    (scene.walls, scene.max_collisions) = (box_walls(2, 2.0), 10_000);
    assert!(deepest_overlap(&scene, &Vec::from_iter(finished(&scene).balls())) < 3e-12);
}

/// A ball that slides off a peg leaves it where `v²/R` passes the part of gravity along the normal.
#[test]
fn a_ball_on_a_peg_presses_on_it_unless_it_is_fast_enough() {
    for (speed, presses) in [(0.0, true), (4.4, true), (4.5, false)] {
        let peg = ball(f64::INFINITY, Vector::zeros(), Vector::zeros(), 1.5);
        let mut scene = Scene::new(
            2,
            vec![peg, ball(1.0, Vector::y() * 2.0, Vector::x() * speed, 0.5)],
            Restitution::PLASTIC,
        );
        scene.gravity = Vector::y() * -10.0;
        let pressing = End::Contact(Pair::new(0, Partner::Ball(1)), PersistentContact::Pressing);
        assert_eq!(
            finished(&scene).end(),
            Some(if presses { pressing } else { End::Parted }),
            "{speed}"
        );
    }
}

#[test]
fn a_falling_ball_hits_a_distant_small_peg_to_rounding() {
    let peg = ball(f64::INFINITY, Vector::new(300.0, -500.006, 0.0), Vector::zeros(), 0.004);
    let mut scene = Scene::new(
        2,
        vec![ball(1.0, Vector::zeros(), Vector::x() * 30.0, 0.002), peg],
        Restitution::ELASTIC,
    );
    scene.gravity = Vector::y() * -10.0;
    // After 10 s it is at (300, −500), just above the peg.
    let event = Simulation::new(&scene).unwrap().next().unwrap().unwrap();
    assert!(
        (event.time - 10.0).abs() < 1e-13 && (event.normal.get().y + 1.0).abs() < 1e-9,
        "{event:?}"
    );
}

#[test]
fn balls_that_slide_past_each_other_exactly_do_not_collide() {
    let along = Vector::new(0.6, 0.8, 0.0);
    let balls = vec![
        ball(1.0, along * -7.0, along, 0.1),
        ball(1.0, Vector::new(0.8, -0.6, 0.0) * 0.3, Vector::zeros(), 0.2),
    ];
    let simulation = finished(&Scene::new(2, balls, Restitution::ELASTIC));
    assert_eq!((simulation.collisions(), simulation.time()), (0, 0.0));
}

#[test]
fn collisions_at_one_instant_are_counted_together_wherever_they_are() {
    let pairs = (0..30).flat_map(|pair| {
        [[1.0, 0.7 * f64::from(pair), 0.3, 0.0], [1.0, 0.7 * f64::from(pair) + 0.1, 0.0, 0.0]]
    });
    let mut scene = line(pairs, 1.0);
    scene.max_collisions = 1;
    assert_eq!(finished(&scene).collisions(), 30);
}

#[test]
fn a_scene_that_cannot_run_is_refused() {
    let valid = line([[1.0, 0.0, 1.0, 0.5], [1.0, 2.0, 0.0, 0.5]], 1.0);
    let both = Pair::new(0, Partner::Ball(1));
    type Spoil = fn(&mut Scene);
    let cases: [(Spoil, SceneError); 9] = [
        (|scene| scene.balls[1].position.x = 0.75, SceneError::Overlap(both, 0.25)),
        (
            |scene| scene.walls.push(Wall::new(Vector::x(), Normal::X)),
            SceneError::Overlap(Pair::new(0, Partner::Wall(0)), 1.5),
        ),
        (|scene| scene.gravity.y = 1.0, SceneError::Dimensions),
        (|scene| scene.dimensions = 4, SceneError::Dimensions),
        (|scene| scene.balls[0].radius = -1.0, SceneError::RadiusOrTime(-1.0)),
        (|scene| scene.balls[0].position.x = f64::NAN, SceneError::Range),
        (|scene| scene.balls[0].body.spin.z = f64::NAN, SceneError::Range),
        (|scene| scene.balls[0].body.velocity.x = 1e200, SceneError::Range),
        (
            |scene| scene.pairs.push((Pair::new(0, Partner::Wall(0)), Default::default())),
            SceneError::NoSuchPair(Pair::new(0, Partner::Wall(0))),
        ),
    ];
    for (spoil, expected) in cases {
        let mut scene = valid.clone();
        spoil(&mut scene);
        assert_eq!(Simulation::new(&scene).err(), Some(expected));
    }
}

#[test]
fn no_collision_is_given_out_before_its_time() {
    // Two pairs meet at time 1.
    let balls = [0.0, 10.0].map(|x| [[1.0, x, 1.0, 0.0], [1.0, x + 1.0, 0.0, 0.0]]);
    let mut simulation = Simulation::new(&line(balls.concat(), 1.0)).unwrap();
    assert!(simulation.next_until(1.0).is_some());
    assert!(simulation.next_until(0.5).is_none());
    assert_eq!(simulation.next_until(1.0).unwrap().unwrap().time, 1.0);
}
