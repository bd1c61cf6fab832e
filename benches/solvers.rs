//! The time of one impact under each law, with no reading or writing. Run with `cargo bench`.

use std::{hint::black_box, time::Instant};

use collide::{
    Body, Contact, Error, Friction, Inertia, Law, Mass, Normal, Restitution, Vector, resolve,
};

const CASES: usize = 2000;
const ROUNDS: usize = 15;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Point,
    Ball,
    OffCentre,
}

/// Approaching pairs whose numbers are spread evenly by the golden ratio.
fn cases(dimension: usize, shape: Shape, law: Law) -> Result<Vec<(Body, Body, Contact)>, Error> {
    let mut count = 0.0_f64;
    let mut number = move || {
        count += 1.0;
        (count * count * 0.618_033_988_749_895).fract()
    };
    let mut case = || {
        let [va, vb, arm_a, arm_b, normal] = [(); 5].map(|()| {
            Vector::from_fn(|axis, _| if axis < dimension { 2.0 * number() - 1.0 } else { 0.0 })
        });
        let mut body = |velocity: Vector| {
            let body = Body::new(Mass::new(0.5 + 4.0 * number())?, velocity * 5.0);
            let moments = Vector::from_fn(|_, _| 0.1 + number());
            let spin =
                Vector::from_fn(|axis, _| if dimension == 3 || axis == 2 { number() } else { 0.0 });
            Ok(match (shape, dimension) {
                (Shape::Point, _) => body,
                (Shape::OffCentre, 3) => body.with_spin(Inertia::diagonal(moments)?, spin),
                _ => body.with_spin(Inertia::scalar(moments.z)?, spin),
            })
        };
        let (a, b) = (body(va)?, body(vb)?);
        let mut contact = Contact::new(Normal::new(normal)?, Restitution::new(number())?);
        if shape != Shape::Point {
            (contact.arm_a, contact.arm_b) =
                if shape == Shape::Ball { (normal, -normal) } else { (arm_a, arm_b) };
            (contact.friction, contact.law) = (Friction::new(0.05 + number())?, law);
        }
        if contact.relative_velocity(&a, &b).dot(&normal) > 0.0 {
            contact.normal = contact.normal.reversed();
        }
        Ok((a, b, contact))
    };
    (0..CASES).map(|_| case()).collect()
}

/// The median over the rounds of the mean time of one impact.
fn microseconds(cases: &[(Body, Body, Contact)]) -> Result<f64, Error> {
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let start = Instant::now();
        for (a, b, contact) in black_box(cases) {
            black_box(resolve(a, b, contact)?);
        }
        times.push(start.elapsed().as_secs_f64() * 1e6 / cases.len() as f64);
    }
    times.sort_by(f64::total_cmp);
    Ok(times[ROUNDS / 2])
}

fn main() -> Result<(), Error> {
    let baseline = microseconds(&cases(2, Shape::Point, Law::Newton)?)?;
    println!("{:<28}{:>9}{:>11}", "impact", "µs", "× central");
    println!("{:<28}{baseline:>9.3}{:>11.1}", "central, no friction", 1.0);
    let kinds = [
        ("2D off-centre", 2, Shape::OffCentre),
        ("3D balls", 3, Shape::Ball),
        ("3D off-centre", 3, Shape::OffCentre),
    ];
    for (name, dimension, shape) in kinds {
        for law in [Law::Newton, Law::Poisson, Law::Stronge] {
            let time = microseconds(&cases(dimension, shape, law)?)?;
            println!("{:<28}{time:>9.3}{:>11.1}", format!("{name}, {law:?}"), time / baseline);
        }
    }
    Ok(())
}
