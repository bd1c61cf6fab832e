//! Engines written as a game programmer would, each with one fault. They share no code with the program.

use collide::nalgebra::{Matrix3, Quaternion, UnitQuaternion, Vector3};
use serde_json::{Value, json};

use crate::helpers::numbers;

type V = Vector3<f64>;

const STEP: f64 = 1.0 / 60.0;
const GRAVITY: V = V::new(0.0, -9.81, 0.0);

#[derive(Clone, Copy)]
struct Body {
    m: f64,
    inverse_inertia: Matrix3<f64>,
    p: V,
    v: V,
    w: V,
    r: V,
}

impl Body {
    fn push(&mut self, impulse: V) {
        self.v += impulse / self.m;
        self.w += self.inverse_inertia * self.r.cross(&impulse);
    }

    fn is_free(&self) -> bool {
        self.m.is_finite()
    }
}

struct Pair(Body, Body);

impl Pair {
    fn touch_at(&mut self, point: V) {
        (self.0.r, self.1.r) = (point - self.0.p, point - self.1.p);
    }

    fn velocity(&self) -> V {
        self.1.v + self.1.w.cross(&self.1.r) - self.0.v - self.0.w.cross(&self.0.r)
    }

    fn k(&self, along: V) -> f64 {
        let own = |body: &Body| {
            let turn = body.inverse_inertia * body.r.cross(&along);
            1.0 / body.m + turn.cross(&body.r).dot(&along)
        };
        own(&self.0) + own(&self.1)
    }

    fn push(&mut self, impulse: V) {
        self.0.push(-impulse);
        self.1.push(impulse);
    }

    fn each_free(&mut self, change: impl Fn(&mut Body)) {
        [&mut self.0, &mut self.1].into_iter().filter(|body| body.is_free()).for_each(change);
    }

    /// Sequential impulses, repeated until they settle. `limit` gives the friction impulse that is allowed.
    fn converge(&mut self, points: &[V], n: V, e: f64, limit: impl Fn(V, f64) -> V) {
        let row = |point: &V| {
            self.touch_at(*point);
            let parting = -e * self.velocity().dot(&n).min(0.0);
            let stiffest = self.k(V::x()) + self.k(V::y()) + self.k(V::z()) - self.k(n);
            (*point, parting, self.k(n), stiffest, 0.0, V::zeros())
        };
        let mut rows: Vec<_> = points.iter().map(row).collect();
        for _ in 0..5000 {
            let mut change = 0.0;
            for (point, parting, k, stiffest, normal, friction) in &mut rows {
                self.touch_at(*point);
                let total = (*normal + (*parting - self.velocity().dot(&n)) / *k).max(0.0);
                let pushed = n * (total - std::mem::replace(normal, total));
                self.push(pushed);
                let slip = self.velocity() - n * self.velocity().dot(&n);
                let total = limit(*friction - slip / *stiffest, *normal);
                let rubbed = total - std::mem::replace(friction, total);
                self.push(rubbed);
                change += (pushed + rubbed).norm() * *k;
            }
            if change < 1e-8 {
                break;
            }
        }
    }
}

fn vector(value: &Value) -> V {
    let parts = numbers(value);
    V::from_fn(|axis, _| parts.get(axis).copied().unwrap_or(0.0))
}

fn body(fault: &str, scenario: &Value, side: &str) -> Body {
    let field = |name: &str| &scenario[format!("{name}{side}")];
    let part = |name: &str| field("orientation_")[name].as_f64().unwrap_or(0.0);
    let turn = Quaternion::new(part("w"), part("x"), part("y"), part("z"));
    let inertia = match field("i").as_array().map(|rows| rows.iter().flat_map(numbers).collect()) {
        None => Matrix3::identity() * field("i").as_f64().unwrap_or(0.0),
        Some::<Vec<f64>>(all) if all.len() == 9 => Matrix3::from_row_slice(&all),
        Some(_) if fault == "body-frame-inertia" => Matrix3::from_diagonal(&vector(field("i"))),
        Some(_) => {
            let rotation = UnitQuaternion::from_quaternion(turn).to_rotation_matrix().into_inner();
            rotation * Matrix3::from_diagonal(&vector(field("i"))) * rotation.transpose()
        }
    };
    let inertia = match fault {
        "body-frame-inertia" => Matrix3::from_diagonal(&inertia.diagonal()),
        _ => inertia,
    };
    let inverse_inertia = match fault {
        "inertia-not-inverted" => inertia,
        _ => inertia.try_inverse().unwrap_or_default(),
    };
    Body {
        m: field("m").as_f64().unwrap_or(f64::INFINITY),
        inverse_inertia,
        p: vector(field("p")),
        v: vector(field("v")),
        w: field("w").as_f64().map_or_else(|| vector(field("w")), |z| V::z() * z),
        r: V::zeros(),
    }
}

/// The scenario with what an engine that has this fault computes; "none" is a right engine.
pub fn run_engine(fault: &str, scenario: &Value) -> Value {
    let dimension = numbers(&scenario["normal"]).len();
    let number = |name: &str| scenario[name].as_f64().unwrap_or(0.0);
    let mut points = match scenario["contacts"].as_array() {
        Some(points) => points.iter().map(vector).collect(),
        None => vec![vector(&scenario["contact"])],
    };
    if fault == "one-contact-only" {
        points.drain(..points.len() - 1);
    }
    let mut pair = Pair(body(fault, scenario, "a"), body(fault, scenario, "b"));
    pair.touch_at(points[0]);
    if fault == "contact-as-arm" {
        (pair.0.r, pair.1.r) = (points[0], points[0]);
    } else if fault == "body-frame-arm" {
        let back =
            |name: &str| UnitQuaternion::from_scaled_axis(V::z() * -number(name).to_radians());
        (pair.0.r, pair.1.r) = (back("angle_a") * pair.0.r, back("angle_b") * pair.1.r);
    }
    let normal = vector(&scenario["normal"]).normalize();
    let n = if fault == "unnormalised-normal" { pair.1.p - pair.0.p } else { normal };
    let fall = |body: &mut Body| body.v += GRAVITY * STEP;
    if ["gravity-in-bounce", "step-with-gravity-first"].contains(&fault) {
        pair.each_free(fall);
    }
    let untested = fault.strip_prefix("untested-");
    if pair.velocity().dot(&n) < 0.0
        || fault == "no-approach-test"
        || untested.is_some()
        || points.len() > 1
    {
        respond(
            untested.unwrap_or(fault),
            &mut pair,
            &points,
            n,
            number("restitution"),
            number("friction"),
        );
    }
    if fault == "step-with-gravity-last" {
        pair.each_free(fall);
    }

    let (wa, wb, overlap) = (1.0 / pair.0.m, 1.0 / pair.1.m, normal * number("penetration"));
    let (back, forth) = match fault {
        "pulled-together" => (-0.6 * wa / (wa + wb), -0.6 * wb / (wa + wb)),
        "whole-overlap-each" => (1.0, 1.0),
        "wall-moved" => (0.4, 0.4),
        _ => (0.3 * wa / (wa + wb), 0.3 * wb / (wa + wb)),
    };
    let time = if fault.starts_with("step") { STEP } else { 0.0 };
    pair.0.p += pair.0.v * time - overlap * back;
    pair.1.p += pair.1.v * time + overlap * forth;

    // In single precision, as most engines are.
    let stored = |vector: V| {
        json!(vector.iter().take(dimension).map(|&part| part as f32).collect::<Vec<_>>())
    };
    let mut result = scenario.clone();
    for (side, body) in [("a", pair.0), ("b", pair.1)] {
        result[format!("v{side}_after")] = stored(body.v);
        result[format!("p{side}_after")] = stored(body.p);
        result[format!("w{side}_after")] =
            if dimension == 3 { stored(body.w) } else { json!(body.w.z as f32) };
    }
    result
}

fn respond(fault: &str, pair: &mut Pair, points: &[V], n: V, e: f64, mu: f64) {
    let (u, k, Pair(a, b)) = (pair.velocity().dot(&n), pair.k(n), &*pair);
    let (a, b, j) = (*a, *b, -(1.0 + e) * u / k);
    let cone = |mu: f64| move |friction: V, normal: f64| friction.cap_magnitude(mu * normal);
    let right = |pair: &mut Pair, e: f64| pair.converge(points, n, e, cone(mu));
    let bounce = |pair: &mut Pair, u: f64| pair.push(n * (-(1.0 + e) * u.min(0.0) / k));
    let per_axis = |pair: &mut Pair, e: f64| {
        let momentum = a.v * a.m + b.v * b.m;
        pair.0.v = (momentum + (b.v - a.v) * b.m * e) / (a.m + b.m);
        pair.1.v = (momentum + (a.v - b.v) * a.m * e) / (a.m + b.m);
    };
    match fault {
        "no-response" => {}
        "flipped-impulse" => pair.push(n * -j),
        "no-approach-test"
        | "unnormalised-normal"
        | "friction-left-out"
        | "contact-as-arm"
        | "body-frame-arm" => pair.push(n * j),
        "one-share-for-both" => (pair.0.v, pair.1.v) = (a.v - n * j / a.m, b.v + n * j / a.m),
        "point-impulses-added" | "point-impulses-averaged" => {
            let count = if fault == "point-impulses-added" { 1.0 } else { points.len() as f64 };
            let alone = |point: &V| {
                pair.touch_at(*point);
                -(1.0 + e) * pair.velocity().dot(&n).min(0.0) / pair.k(n) / count
            };
            for (point, j) in points.iter().zip(Vec::from_iter(points.iter().map(alone))) {
                pair.touch_at(*point);
                pair.push(n * j);
            }
        }
        "e-for-one-plus-e" => pair.push(n * (-e * u / k)),
        "scaled-elastic-impulse" => pair.push(n * (-2.0 * e * u / k)),
        "restitution-dropped" => pair.push(n * (-u / k)),
        "mass-for-inverse-mass" => pair.push(n * (-(1.0 + e) * u / (a.m + b.m))),
        "rotation-left-out" => pair.push(n * (-(1.0 + e) * u / (1.0 / a.m + 1.0 / b.m))),
        "one-minus-e" => pair.push(n * (-(1.0 - e) * u / k)),
        "same-sign" => (pair.0.v, pair.1.v) = (a.v - n * j / a.m, b.v - n * j / b.m),
        "one-body-updated" => pair.0.push(n * -j),
        "spin-left-out" => bounce(pair, (b.v - a.v).dot(&n)),
        "spin-sign" => bounce(pair, (b.v + b.w.cross(&b.r) - a.v + a.w.cross(&a.r)).dot(&n)),
        "speed-for-closing-speed" => bounce(pair, -pair.velocity().norm()),
        "wall-velocity-ignored" => {
            let [va, vb] = [a, b].map(|body| if body.is_free() { body.v } else { V::zeros() });
            bounce(pair, (vb - va).dot(&n));
        }
        "flipped-torque" => {
            (pair.0.r, pair.1.r) = (-a.r, -b.r);
            pair.push(n * j);
        }
        "inertia-left-out" => {
            pair.push(n * j);
            (pair.0.w, pair.1.w) = (a.w - a.r.cross(&n) * j, b.w + b.r.cross(&n) * j);
        }
        "swapped-masses" => (pair.0.v, pair.1.v) = (a.v - n * j / b.m, b.v + n * j / a.m),
        "mass-left-out" => (pair.0.v, pair.1.v) = (a.v - n * j, b.v + n * j),
        "per-axis" => per_axis(pair, e),
        "per-axis-times-e" => {
            per_axis(pair, 1.0);
            pair.each_free(|body| body.v *= e);
        }
        "restitution-on-whole-velocity" => {
            pair.push(n * (-2.0 * u / k));
            pair.each_free(|body| body.v *= e);
        }
        "other-body-fixed" => pair.each_free(|body| body.v -= n * (1.0 + e) * body.v.dot(&n)),
        "component-reflection" => {
            pair.each_free(|body| body.v = body.v.zip_map(&n, |v, n| v - 2.0 * v * n * n))
        }
        "tangent-reversed" => {
            pair.push(n * j);
            pair.each_free(|body| body.v = n * body.v.dot(&n) - n.cross(&body.v).cross(&n));
        }
        "stale-velocity" => {
            pair.0.push(n * -j);
            pair.1.push(n * (-(1.0 + e) * pair.velocity().dot(&n) / k));
        }
        "friction-normal-mass"
        | "friction-unclamped"
        | "friction-overshoot"
        | "flipped-friction"
        | "single-pass-friction"
        | "two-approximations" => {
            let first = if fault == "two-approximations" { -u / k } else { j };
            pair.push(n * first);
            let slip = pair.velocity() - n * pair.velocity().dot(&n);
            let stop = slip.norm()
                / if fault == "friction-normal-mass" { k } else { pair.k(slip.normalize()) };
            let friction = match fault {
                "friction-unclamped" => stop,
                "friction-overshoot" => mu * j,
                "flipped-friction" => -stop.min(mu * j),
                _ => stop.min(mu * first),
            };
            pair.push(slip.normalize() * -friction + n * (j - first));
        }
        "square-friction" => {
            let first = n.cross(&V::new(0.3, -0.5, 0.8)).normalize();
            pair.converge(points, n, e, |friction, normal| {
                let limited = |t: V| t * friction.dot(&t).clamp(-mu * normal, mu * normal);
                limited(first) + limited(n.cross(&first))
            });
        }
        "bounce-after-friction" => {
            right(pair, 0.0);
            pair.push(n * (-e * u / k));
        }

        // These are in no table of mistakes.
        "scaled-impulse" => pair.push(n * (0.87 * j)),
        "fixed-e" => right(pair, 0.35),
        "e-times-0.6" => right(pair, 0.6 * e),
        "threshold" => right(pair, if -u < 3.0 { 0.0 } else { e }),
        "bias" => pair.push(n * (j + 0.25 / k)),
        "capped-impulse" => pair.push(n * j.min(5.0)),
        "half-friction" => pair.converge(points, n, e, cone(mu / 2.0)),
        "weak-b" => (pair.0.v, pair.1.v) = (a.v - n * j / a.m, b.v + n * (0.7 * j / b.m)),
        "weak-off-centre" => pair.push(n * j * if a.r.cross(&n).norm() > 1e-9 { 0.8 } else { 1.0 }),
        "weak-on-moving-walls" => {
            let moves = [a, b].iter().any(|body| !body.is_free() && body.v != V::zeros());
            pair.push(n * j * if moves { 0.8 } else { 1.0 });
        }
        "weak-torque" => {
            pair.push(n * j);
            (pair.0.w, pair.1.w) = (a.w.lerp(&pair.0.w, 0.4), b.w.lerp(&pair.1.w, 0.4));
        }
        "damped" => {
            right(pair, e);
            pair.each_free(|body| body.v *= 0.98);
        }
        _ => right(pair, e),
    }
}
