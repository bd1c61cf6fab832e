use std::collections::HashSet;

use collide::{
    Ball, Contact, End, Event, Mass, Pair, Partner, Scene, Simulation, Vector, length, resolve,
};

use crate::crowd::{Random, deepest_overlap, scene};

/// `SCENES=20000 cargo test --release --test scenes` tries more.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("SCENES").map_or(usual, |count| count.parse().unwrap())
}

fn run(scene: &Scene) -> (Vec<Event>, Simulation) {
    let mut simulation = Simulation::new(scene).unwrap();
    (simulation.by_ref().map(Result::unwrap).collect(), simulation)
}

fn energy(scene: &Scene, balls: &[Ball]) -> f64 {
    let movable = balls.iter().filter(|ball| !ball.body.mass.is_infinite());
    movable
        .map(|ball| {
            ball.body.kinetic_energy() - ball.body.mass.get() * scene.gravity.dot(&ball.position)
        })
        .sum()
}

#[test]
fn nothing_overlaps_or_escapes_and_energy_never_rises() {
    let (mut ends, mut collisions) = (HashSet::new(), 0);
    for seed in seeds(120) {
        let scene = scene(seed);
        let (events, finished) = run(&scene);
        // Half-way between collisions is where a missed one would show.
        let stride = events.len() / 40 + 1;
        let halves =
            events.windows(2).step_by(stride).map(|two| f64::midpoint(two[0].time, two[1].time));
        let (mut simulation, mut size, mut least) =
            (Simulation::new(&scene).unwrap(), 0.0_f64, f64::INFINITY);
        let mut energy_scale = 0.0_f64;
        let mut check = |balls: &[Ball], time: f64| {
            let places = balls
                .iter()
                .map(|ball| ball.position)
                .chain(scene.walls.iter().map(|wall| wall.point));
            size = places.map(|place| place.amax()).fold(size, f64::max);
            let overlap = deepest_overlap(&scene, balls) / size;
            assert!(overlap < 1e-11, "seed {seed}, time {time}: an overlap of {overlap:e}");
            let weight = |ball: &Ball| {
                if ball.body.mass.is_infinite() {
                    0.0
                } else {
                    ball.body.mass.get() * length(&scene.gravity)
                }
            };
            energy_scale = energy_scale.max(
                balls.iter().map(|ball| ball.body.kinetic_energy() + weight(ball) * size).sum(),
            );
            let rise = (energy(&scene, balls) - least) / energy_scale;
            assert!(
                rise < 1e-12 || energy_scale == 0.0,
                "seed {seed}, time {time}: the energy rose by {rise:e}"
            );
            least = least.min(energy(&scene, balls));
        };
        check(&scene.balls, 0.0);
        for time in halves {
            while simulation.next_until(time).is_some() {}
            let balls = (0..scene.balls.len()).map(|ball| simulation.ball_at(ball, time).unwrap());
            check(&Vec::from_iter(balls), time);
        }
        check(&Vec::from_iter(finished.balls()), finished.time());

        simulation.by_ref().for_each(drop);
        assert!(
            simulation.balls().eq(finished.balls()),
            "seed {seed}: stopping to look changed the result"
        );
        assert!(events.is_sorted_by_key(|event| event.time), "seed {seed}");
        ends.insert(std::mem::discriminant(&finished.end().unwrap()));
        collisions += events.len();
    }
    assert_eq!(ends.len(), 5, "every end should come up");
    assert!(collisions > 30_000, "{collisions}");
}

#[test]
fn momentum_is_kept_without_walls() {
    let mut collisions = 0;
    for seed in seeds(120) {
        let mut scene = scene(seed);
        (scene.walls, scene.gravity) = (Vec::new(), Vector::zeros());
        scene
            .balls
            .iter_mut()
            .filter(|ball| ball.body.mass.is_infinite())
            .for_each(|peg| peg.body.mass = Mass::new(7.0).unwrap());
        let (events, finished) = run(&scene);
        let change = finished
            .balls()
            .zip(&scene.balls)
            .map(|(after, before)| after.body.momentum() - before.body.momentum());
        let scale: f64 = scene.balls.iter().map(|ball| length(&ball.body.momentum())).sum();
        assert!(length(&change.sum()) <= 1e-12 * scale, "seed {seed}");
        collisions += events.len();
    }
    assert!(collisions > 5_000, "{collisions}");
}

#[test]
fn the_order_of_the_bodies_and_the_walls_changes_no_digit() {
    let mut collisions = 0;
    for seed in seeds(60) {
        let scene = scene(seed);
        let (mut reversed, last) = (scene.clone(), scene.balls.len() - 1);
        reversed.balls.reverse();
        reversed.walls.reverse();
        reversed
            .pairs
            .iter_mut()
            .for_each(|(pair, _)| *pair = Pair::new(last, Partner::Ball(last - 1)));
        let [(events, own), (other_events, other)] = [&scene, &reversed].map(run);
        let figures = |events: &[Event]| {
            Vec::from_iter(events.iter().map(|event| (event.time, event.impulse)))
        };
        assert_eq!(figures(&events), figures(&other_events), "seed {seed}");
        assert!(own.balls().eq(Vec::from_iter(other.balls()).into_iter().rev()), "seed {seed}");
        collisions += events.len();
    }
    assert!(collisions > 10_000, "{collisions}");
}

#[test]
fn a_lone_collision_is_what_resolve_gives() {
    let mut compared = 0;
    for seed in seeds(150) {
        let mut scene = scene(seed);
        (scene.max_collisions, scene.walls, scene.pairs) = (1, Vec::new(), Vec::new());
        let (events, _) = run(&scene);
        let [event] = events[..] else { continue };
        let Partner::Ball(second) = event.pair.b else { continue };
        let [a, b] = [event.pair.a, second].map(|index| {
            let mut ball = scene.balls[index];
            if !ball.body.mass.is_infinite() {
                ball.body.velocity += scene.gravity * event.time;
            }
            ball
        });
        let mut contact = Contact::new(event.normal, scene.restitution);
        (contact.arm_a, contact.arm_b) =
            (event.normal.get() * a.radius, event.normal.get() * -b.radius);
        contact.friction = scene.friction;
        let impact = resolve(&a.body, &b.body, &contact).unwrap();
        if event.time > 0.0 && !event.is_simultaneous && scene.restitution.get() > 0.0 {
            let agree = |found: Vector, expected: Vector, scale: f64| {
                length(&(found - expected)) <= 1e-14 * scale
            };
            let speed = length(&a.body.velocity)
                + length(&b.body.velocity)
                + length(&impact.relative_velocity);
            assert!(
                agree(event.velocities[0], impact.a.velocity, speed)
                    && agree(event.velocities[1], impact.b.velocity, speed),
                "seed {seed}"
            );
            assert!(
                agree(
                    event.spins[1],
                    impact.b.spin,
                    length(&impact.b.spin) + speed / (a.radius + b.radius + f64::MIN_POSITIVE)
                ),
                "seed {seed}"
            );
            assert!(
                agree(
                    event.friction_impulse,
                    impact.friction_impulse,
                    speed * impact.effective_mass
                ),
                "seed {seed}"
            );
            compared += 1;
        }
    }
    assert!(compared > 50, "{compared}");
}

#[test]
fn a_break_of_any_rack_stays_symmetric() {
    for seed in seeds(30) {
        let random = &mut Random::new(seed);
        let (rows, mut balls) = (random.pick(&[2, 3, 5, 8]), Vec::new());
        for (row, place) in
            (0..rows).flat_map(|row| (0..=row).map(move |place| (f64::from(row), f64::from(place))))
        {
            balls.push(crate::crowd::ball(
                1.0,
                Vector::new(row * 3_f64.sqrt(), 2.0 * place - row, 0.0),
                Vector::zeros(),
                1.0,
            ));
        }
        balls.push(crate::crowd::ball(
            random.between(0.5, 3.0),
            Vector::x() * -5.0,
            Vector::x() * 10.0,
            1.0,
        ));
        let restitution =
            collide::Restitution::new(random.pick(&[0.0, 0.6, 0.9, 0.95, 1.0])).unwrap();
        let mut scene = Scene::new(2, balls, restitution);
        scene.until = Some(0.4);
        let (events, finished) = run(&scene);
        let after: Vec<Ball> = finished.balls().collect();
        let mirrored = |vector: Vector| Vector::new(vector.x, -vector.y, 0.0);
        for (before, own) in scene.balls.iter().zip(&after) {
            let twin = scene
                .balls
                .iter()
                .position(|other| other.position == mirrored(before.position))
                .unwrap();
            assert!(
                length(&(after[twin].body.velocity - mirrored(own.body.velocity))) < 1e-10,
                "seed {seed}"
            );
        }
        assert!(!events.is_empty() && finished.end() == Some(End::Time), "seed {seed}");
    }
}
