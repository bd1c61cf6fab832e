//! Seeded tracks whose impacts are known, from the textbook formulas.

use std::f64::consts::{PI, TAU};

use collide::Vector;
use serde_json::{Value, json};

/// Knuth's linear congruential generator.
pub struct Random(pub u64);

impl Random {
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        low + (high - low) * ((self.0 >> 11) as f64 + 0.5) / (1_u64 << 53) as f64
    }

    pub fn normal(&mut self) -> f64 {
        (-2.0 * self.between(0.0, 1.0).ln()).sqrt() * self.between(0.0, TAU).cos()
    }

    fn vector(&mut self, dimension: usize, reach: f64) -> Vector {
        Vector::from_fn(|axis, _| if axis < dimension { self.between(-reach, reach) } else { 0.0 })
    }
}

pub struct Track {
    pub csv: String,
    pub impacts: Vec<Value>,
}

/// Two carts for two seconds, at 30 samples a second and with 1 mm of noise.
#[derive(Clone, Copy, Default)]
pub struct Carts {
    pub dimension: usize,
    /// The duration of the contact.
    pub contact: f64,
    pub deceleration: f64,
    /// Uneven steps, a gap and a stray point.
    pub is_messy: bool,
    pub is_pushed_and_caught: bool,
    pub sticks: bool,
    pub misses: bool,
    /// Samples a second, if not 30.
    pub rate: Option<f64>,
    /// The bodies stick, and their link rings.
    pub rings: bool,
    /// The impulse comes in three knocks within 40 ms.
    pub is_staged: bool,
    /// A is misplaced by 3 cm for a few samples.
    pub has_glitch: bool,
    /// Each sensor has its own zero, and B's may count the other way.
    pub has_own_zeros: bool,
}

/// The distance that a unit jump of velocity has added at `time`, under a half sine of force about 0.
fn ramp(time: f64, duration: f64) -> f64 {
    let since = time + duration / 2.0;
    match time.abs() < duration / 2.0 {
        true => (since - duration / PI * (PI * since / duration).sin()) / 2.0,
        false => time.max(0.0),
    }
}

fn row(time: f64, numbers: impl IntoIterator<Item = f64>) -> String {
    format!("{time},{}\n", Vec::from_iter(numbers.into_iter().map(|x| x.to_string())).join(","))
}

impl Carts {
    pub fn track(self, random: &mut Random) -> Track {
        let dimension = self.dimension.max(1);
        let (ratio, approach, when) =
            (random.between(0.5, 3.0), random.between(0.5, 1.0), random.between(0.9, 1.1));
        let e = if self.sticks || self.rings { 0.0 } else { random.between(0.2, 0.95) };
        let (normal, aside) =
            (random.vector(dimension, 1.0).normalize(), random.vector(dimension, 0.3));
        let vb = normal * random.between(0.1, 0.2);
        let before = [vb + normal * (approach - aside.dot(&normal)) + aside, vb];
        let change = if self.misses { 0.0 } else { (1.0 + e) * approach / (1.0 + ratio) };
        let after = [before[0] - normal * change * ratio, before[1] + normal * change];
        let passed = |since: f64| match since {
            0.0.. if self.rings => since - (-25.0 * since).exp() * (70.0 * since).sin() / 70.0,
            _ if self.is_staged => {
                (ramp(since - 0.02, 0.0) + ramp(since, 0.0) + ramp(since + 0.02, 0.0)) / 3.0
            }
            _ => ramp(since, self.contact),
        };
        let zero = if self.has_own_zeros { random.between(-2.0, 2.0) } else { 0.0 };
        let glitch = if self.has_glitch { random.between(0.0, 2.0) } else { f64::INFINITY };
        let position = |body: usize, time: f64| {
            let (since, own) = (time - when, if time < when { before[body] } else { after[body] });
            let moving = since.min(own.norm() / self.deceleration);
            let slowed = own.normalize() * self.deceleration * moving * (since - moving / 2.0);
            let hands = before[body] * ramp(0.3 - time, 0.15)
                - after[body] * ramp(time - 1.7 - 0.1 * body as f64, 0.1);
            normal * body as f64 * if self.misses { 2.0 } else { 0.1 }
                + before[body] * since
                + (after[body] - before[body]) * passed(since)
                + normal * (zero * body as f64)
                - slowed
                + hands * f64::from(self.is_pushed_and_caught)
        };
        let names = ["a", "b"].iter().flat_map(|body| {
            ["x", "y", "z"][..dimension].iter().map(move |axis| format!(",p{body}_{axis}"))
        });
        let (mut csv, mut time, mut stray) =
            (format!("t{}\n", String::from_iter(names)), 0.0, random.between(0.0, 2.0));
        while time < 2.1 {
            let mut numbers: Vec<f64> = (0..2)
                .flat_map(|body| position(body, time).as_slice()[..dimension].to_vec())
                .collect();
            numbers.iter_mut().for_each(|number| *number += 1e-3 * random.normal());
            if (glitch..glitch + 0.04).contains(&time) {
                numbers[0] += 0.03;
            }
            if self.is_messy && time > stray {
                (numbers[0], stray) = (numbers[0] + 0.2, f64::INFINITY);
            }
            if !(self.is_messy && (0.5..0.65).contains(&time)) {
                csv += &row(time, numbers);
            }
            time += if self.is_messy { random.between(0.5, 1.5) } else { 1.0 }
                / self.rate.unwrap_or(30.0);
        }
        let [va, vb, va_after, vb_after] =
            [before[0], before[1], after[0], after[1]].map(|v| json!(v.as_slice()[..dimension]));
        let impact = json!({"impact_time": when, "va": va, "vb": vb, "va_after": va_after, "vb_after": vb_after, "restitution": e, "mass_ratio": ratio});
        Track { csv, impacts: Vec::from_iter((!self.misses).then_some(impact)) }
    }
}

/// A light ball that bounces once on a rough floor, at 120 samples a second. The air brakes it by
/// `drag·v²`, and its spin pushes it aside by `lift·v`. The motion is integrated by the midpoint rule.
pub fn ball_in_air(random: &mut Random, drag: f64, lift: f64) -> Track {
    const STEP: f64 = 1.0 / 12_000.0;
    let e = random.between(0.75, 0.92);
    let mut lift = random.between(-lift, lift);
    let mut position = Vector::new(0.0, random.between(0.4, 0.8), 0.0);
    let mut velocity = Vector::new(random.between(3.0, 7.0), 0.0, 0.0);
    let (mut csv, mut impacts, mut end) = (String::from("t,x,y\n"), Vec::new(), f64::INFINITY);
    for step in 0.. {
        let time = f64::from(step) * STEP;
        if time > end {
            break;
        } else if step % 100 == 0 {
            csv += &row(time, [position.x, position.y].map(|x| x + 1e-3 * random.normal()));
        }
        let force =
            |v: Vector| Vector::y() * -9.81 - v * v.norm() * drag + Vector::z().cross(&v) * lift;
        let middle = velocity + force(velocity) * STEP / 2.0;
        position += middle * STEP;
        velocity += force(middle) * STEP;
        if position.y < 0.0 && impacts.is_empty() {
            let after = Vector::new(0.8 * velocity.x, -e * velocity.y, 0.0);
            impacts.push(json!({"impact_time": time + STEP - position.y / velocity.y, "va": [velocity.x, velocity.y], "va_after": [after.x, after.y], "restitution": e, "friction": 0.2 * velocity.x / (after.y - velocity.y)}));
            position.y *= -e;
            (velocity, lift, end) = (after, 0.6 * lift, time + 0.3);
        }
    }
    Track { csv, impacts }
}

/// A ball that is dropped, up to the top of its flight after this many bounces. With none, it stops short of the floor.
pub fn ball(random: &mut Random, bounces: usize, noise: f64) -> Track {
    const G: f64 = 9.81;
    let (e, height) = (random.between(0.75, 0.9), random.between(1.0, 1.5));
    let (mut start, mut speed) = (-(2.0 * height / G).sqrt(), (2.0 * G * height).sqrt());
    let (mut csv, mut impacts, mut step) = (String::from("t,pa\n"), Vec::new(), 0.0);
    for flight in 0..=bounces {
        let landing = start + 2.0 * speed / G;
        let end =
            if flight < bounces { landing } else { landing - (landing - start.max(0.0)) / 3.0 };
        while step / 40.0 < end {
            let since = step / 40.0 - start;
            csv += &row(
                step / 40.0,
                [speed * since - G * since * since / 2.0 + noise * random.normal()],
            );
            step += 1.0;
        }
        impacts.push(json!({"impact_time": landing, "va": [-speed], "va_after": [e * speed], "restitution": e}));
        (start, speed) = (landing, e * speed);
    }
    impacts.pop();
    Track { csv, impacts }
}
