//! Engines written as a game programmer would, each with one mistake. They share no code with the program.

use collide::nalgebra::Vector3;
use serde_json::{Value, json};

use crate::support::numbers;

type V = Vector3<f64>;

#[derive(Clone, Copy)]
struct Body {
    m: f64,
    i: f64,
    p: V,
    v: V,
    w: V,
    r: V,
}

impl Body {
    fn push(&mut self, impulse: V) {
        self.v += impulse / self.m;
        self.w += self.r.cross(&impulse) / self.i;
    }
}

struct Pair(Body, Body);

impl Pair {
    fn velocity(&self) -> V {
        self.1.v + self.1.w.cross(&self.1.r) - self.0.v - self.0.w.cross(&self.0.r)
    }

    fn k(&self, along: V) -> f64 {
        [self.0, self.1]
            .iter()
            .map(|body| 1.0 / body.m + body.r.cross(&along).norm_squared() / body.i)
            .sum()
    }

    fn push(&mut self, impulse: V) {
        self.0.push(-impulse);
        self.1.push(impulse);
    }

    /// Sequential impulses, repeated until they settle.
    fn converge(&mut self, n: V, parting: f64, mu: f64) {
        let (mut normal, mut friction) = (0.0, V::zeros());
        let stiffest: f64 =
            [self.0, self.1].iter().map(|body| 1.0 / body.m + body.r.norm_squared() / body.i).sum();
        for _ in 0..150 {
            let total = (normal + (parting - self.velocity().dot(&n)) / self.k(n)).max(0.0);
            self.push(n * (total - std::mem::replace(&mut normal, total)));
            let total = (friction - (self.velocity() - n * self.velocity().dot(&n)) / stiffest)
                .cap_magnitude(mu * normal);
            self.push(total - std::mem::replace(&mut friction, total));
        }
    }
}

/// The scenario with what an engine that has this mistake computes; "none" is a right engine.
pub fn run_engine(mistake: &str, scenario: &Value) -> Value {
    let dimension = numbers(&scenario["normal"]).len();
    let number = |name: &str, otherwise: f64| scenario[name].as_f64().unwrap_or(otherwise);
    let vector = |name: &str| match (name.starts_with('w'), &numbers(&scenario[name])[..]) {
        (true, [z]) => V::z() * *z,
        (_, parts) => V::from_fn(|axis, _| parts.get(axis).copied().unwrap_or(0.0)),
    };
    let body = |side: &str| {
        let [p, v, w] = ["p", "v", "w"].map(|name| vector(&format!("{name}{side}")));
        let [m, i] = ["m", "i"].map(|name| number(&format!("{name}{side}"), f64::INFINITY));
        Body { m, i, p, v, w, r: vector("contact") - p }
    };
    let mut pair = Pair(body("a"), body("b"));
    let n = if mistake == "unnormalised-normal" { pair.1.p - pair.0.p } else { vector("normal") };
    if pair.velocity().dot(&n) < 0.0 || mistake == "no-approach-test" {
        respond(mistake, &mut pair, n, number("restitution", 0.0), number("friction", 0.0));
    }

    let (wa, wb, overlap) =
        (1.0 / pair.0.m, 1.0 / pair.1.m, vector("normal") * number("penetration", 0.0));
    let (back, forth) = match mistake {
        "pulled-together" => (-0.6 * wa / (wa + wb), -0.6 * wb / (wa + wb)),
        "whole-overlap-each" => (1.0, 1.0),
        "wall-moved" => (0.4, 0.4),
        _ => (0.3 * wa / (wa + wb), 0.3 * wb / (wa + wb)),
    };
    (pair.0.p, pair.1.p) = (pair.0.p - overlap * back, pair.1.p + overlap * forth);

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

fn respond(mistake: &str, pair: &mut Pair, n: V, e: f64, mu: f64) {
    let (u, k, Pair(a, b)) = (pair.velocity().dot(&n), pair.k(n), &*pair);
    let (a, b, j) = (*a, *b, -(1.0 + e) * u / k);
    match mistake {
        "no-response" => {}
        "flipped-impulse" => pair.push(n * -j),
        "no-approach-test" | "unnormalised-normal" | "friction-left-out" => pair.push(n * j),
        "e-for-one-plus-e" => pair.push(n * (-e * u / k)),
        "scaled-elastic-impulse" => pair.push(n * (-2.0 * e * u / k)),
        "restitution-dropped" => pair.push(n * (-u / k)),
        "mass-for-inverse-mass" => pair.push(n * (-(1.0 + e) * u / (a.m + b.m))),
        "rotation-left-out" => pair.push(n * (-(1.0 + e) * u / (1.0 / a.m + 1.0 / b.m))),
        "one-minus-e" => pair.push(n * (-(1.0 - e) * u / k)),
        "same-sign" => (pair.0.v, pair.1.v) = (a.v - n * j / a.m, b.v - n * j / b.m),
        "one-body-updated" => pair.0.push(n * -j),
        "spin-left-out" => pair.push(n * (-(1.0 + e) * (b.v - a.v).dot(&n).min(0.0) / k)),
        "flipped-torque" => {
            (pair.0.r, pair.1.r) = (-a.r, -b.r);
            pair.push(n * j);
        }
        "swapped-masses" => (pair.0.v, pair.1.v) = (a.v - n * j / b.m, b.v + n * j / a.m),
        "per-axis" => {
            let momentum = a.v * a.m + b.v * b.m;
            (pair.0.v, pair.1.v) = (
                (momentum + (b.v - a.v) * b.m * e) / (a.m + b.m),
                (momentum + (a.v - b.v) * a.m * e) / (a.m + b.m),
            );
        }
        "restitution-on-whole-velocity" => {
            pair.push(n * (-2.0 * u / k));
            (pair.0.v, pair.1.v) = (pair.0.v * e, pair.1.v * e);
        }
        "other-body-fixed" => {
            [pair.0.v, pair.1.v] = [a.v, b.v].map(|v| v - n * (1.0 + e) * v.dot(&n))
        }
        "stale-velocity" => {
            pair.0.push(n * -j);
            pair.1.push(n * (-(1.0 + e) * pair.velocity().dot(&n) / k));
        }
        "friction-normal-mass"
        | "friction-unclamped"
        | "friction-overshoot"
        | "flipped-friction"
        | "single-pass-friction" => {
            pair.push(n * j);
            let slip = pair.velocity() - n * pair.velocity().dot(&n);
            let stop = slip.norm()
                / if mistake == "friction-normal-mass" { k } else { pair.k(slip.normalize()) };
            let friction = match mistake {
                "friction-unclamped" => stop,
                "friction-overshoot" => mu * j,
                "flipped-friction" => -stop.min(mu * j),
                _ => stop.min(mu * j),
            };
            pair.push(slip.normalize() * -friction);
        }
        "bounce-after-friction" => {
            pair.converge(n, 0.0, mu);
            pair.push(n * (-e * u / k));
        }
        _ if mu == 0.0 => pair.push(n * j),
        _ => pair.converge(n, -e * u, mu),
    }
}
