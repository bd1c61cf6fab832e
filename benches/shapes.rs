//! The time of the geometry and of impacts at several points. Run with `cargo bench --bench shapes`.

use std::{f64::consts::TAU, hint::black_box, time::Instant};

use collide::{
    Body, Collider, Error, Friction, Manifold, Mass, Restitution, Shape, ShapeDimension, Vector,
    first_touch, nalgebra::UnitQuaternion, resolve_patch,
};

const CASES: usize = 400;
const ROUNDS: usize = 7;

/// Numbers from −1 to 1, spread evenly by the golden ratio.
struct Numbers(f64);

impl Numbers {
    fn vector(&mut self, axes: Vector) -> Vector {
        axes.map(|scale| {
            self.0 += 1.0;
            scale * (2.0 * (self.0 * self.0 * 0.618_033_988_749_895).fract() - 1.0)
        })
    }
}

/// Two of one shape, turned any way, `distance` apart and heading for each other.
fn pairs(shape: &Shape, distance: f64, spin: f64) -> Vec<[Collider<'_>; 2]> {
    let (along, about) = match shape.dimension() {
        Some(ShapeDimension::Two) => (Vector::new(1.0, 1.0, 0.0), Vector::z()),
        _ => (Vector::repeat(1.0), Vector::repeat(1.0)),
    };
    let mut numbers = Numbers(0.0);
    let mut pair = || {
        let place = numbers.vector(along).normalize() * (distance / 2.0);
        [-place, place].map(|position| {
            Collider::new(shape, position)
                .oriented(UnitQuaternion::from_scaled_axis(numbers.vector(about * 3.0)))
                .moving(numbers.vector(along * 0.3) - position, numbers.vector(about * spin))
        })
    };
    (0..CASES).map(|_| pair()).collect()
}

/// The shape face down on a floor, with its centre at `height`.
fn landings<'a>(shape: &'a Shape, floor: &'a Shape, height: f64) -> Vec<[Collider<'a>; 2]> {
    let landing = |[a, _]: [Collider<'a>; 2]| {
        let falling = Collider::new(shape, Vector::y() * height)
            .moving(a.velocity - Vector::y() * 3.0, a.spin);
        [falling, Collider::new(floor, Vector::zeros())]
    };
    pairs(shape, 4.0, 2.0).into_iter().map(landing).collect()
}

/// Two blades that pass through each other's circles for ever, and never touch.
fn meshed(blade: &Shape) -> [Collider<'_>; 2] {
    let a = Collider::new(blade, Vector::zeros()).moving(Vector::zeros(), Vector::z());
    let mut b = a.after(TAU / 4.0).moving(Vector::zeros(), -Vector::z());
    b.position.x = 1.9;
    [a, b]
}

fn impact([a, b]: &[Collider<'_>; 2], friction: f64) -> Result<f64, Error> {
    let (manifold, mass) = (Manifold::new(a, b)?, Mass::new(2.0)?);
    let body = Body::new(mass, a.velocity).with_spin(a.shape.inertia(mass, &a.rotation())?, a.spin);
    let mut contact = manifold.contact(Restitution::new(0.5)?);
    contact.friction = Friction::new(friction)?;
    let floor = Body::new(Mass::INFINITE, Vector::zeros());
    Ok(resolve_patch(&body, &floor, &contact, &manifold.points)?.impact.impulse)
}

/// The mean and the greatest of the cases' times in µs, each the median of the rounds, and how
/// many cases were refused.
fn measure<C, T>(cases: &[C], run: impl Fn(&C) -> Result<T, Error>) -> (f64, f64, usize) {
    let time = |case: &C| {
        let mut times = [0.0; ROUNDS].map(|_| {
            let start = Instant::now();
            black_box(run(black_box(case)).is_ok());
            start.elapsed().as_secs_f64() * 1e6
        });
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    };
    let times: Vec<f64> = cases.iter().map(time).collect();
    let refused = cases.iter().filter(|case| run(case).is_err()).count();
    (
        times.iter().sum::<f64>() / times.len() as f64,
        times.iter().copied().fold(0.0, f64::max),
        refused,
    )
}

fn main() -> Result<(), Error> {
    let circle =
        |count: u32| (0..count).map(move |i| (TAU * f64::from(i) / f64::from(count)).sin_cos());
    let mut numbers = Numbers(0.0);
    let on_sphere =
        [(); 64].map(|()| (numbers.vector(Vector::repeat(1.0)).normalize() * 0.7).into());
    let drum: Vec<_> = circle(32).flat_map(|(x, z)| [[x, -0.5, z], [x, 0.5, z]]).collect();
    let polygon = Shape::polygon(&Vec::from_iter(circle(64).map(|(x, y)| [0.7 * x, 0.7 * y])))?;
    let (hull, drum, floor) = (Shape::hull(&on_sphere)?, Shape::hull(&drum)?, Shape::plane());
    let (rectangle, cuboid) = (Shape::rectangle([1.5, 1.0])?, Shape::cuboid([1.5, 1.0, 1.2])?);

    let overlap = |[a, b]: &[Collider<'_>; 2]| Manifold::new(a, b);
    let touch = |[a, b]: &[Collider<'_>; 2]| first_touch(a, b, f64::INFINITY);
    let (baseline, ..) = measure(&pairs(&rectangle, 1.0, 0.0), overlap);
    println!("{:<44}{:>9}{:>9}{:>10}{:>9}", "query", "mean µs", "× first", "worst µs", "refused");
    let show = |name: &str, (mean, worst, refused): (f64, f64, usize)| {
        println!("{name:<44}{mean:>9.2}{:>9.1}{worst:>10.0}{refused:>9}", mean / baseline);
    };
    for (name, shape) in [
        ("2D boxes", &rectangle),
        ("3D boxes", &cuboid),
        ("64-gons", &polygon),
        ("hulls of 64", &hull),
    ] {
        show(&format!("{name}: overlap"), measure(&pairs(shape, 1.0, 0.0), overlap));
        show(&format!("{name}: first touch"), measure(&pairs(shape, 6.0, 0.0), touch));
        show(&format!("{name}: first touch with spin"), measure(&pairs(shape, 6.0, 6.0), touch));
    }
    for (name, shape) in [("2D box", &rectangle), ("3D box", &cuboid), ("drum on 32 points", &drum)]
    {
        let landings = landings(shape, &floor, 0.5);
        show(&format!("{name}: landing"), measure(&landings, |pair| impact(pair, 0.0)));
        show(
            &format!("{name}: landing with friction"),
            measure(&landings, |pair| impact(pair, 0.5)),
        );
    }
    show("building a hull of 64", measure(&[on_sphere], |points| Shape::hull(points)));
    let blade = Shape::polygon(&Vec::from_iter(circle(64).map(|(x, y)| [x, 0.05 * y])))?;
    let rod = Shape::rod(ShapeDimension::Two, 2.0)?;
    show("meshed rotors: search to the limit", measure(&[meshed(&rod), meshed(&blade)], touch));
    Ok(())
}
