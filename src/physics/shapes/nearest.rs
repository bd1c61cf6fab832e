//! The point of a convex set that is nearest to the origin, by the method of Gilbert, Johnson and
//! Keerthi (1988), with Wolfe's rule (1976) for dropping points from the simplex.

use crate::physics::vector::{Vector, length};

/// Polytopes within the limit of vertices take under 20; this only bounds the time.
const MAX_ITERATIONS: usize = 64;

/// A unit direction, and how far the whole set lies beyond the origin along it.
#[derive(Clone, Copy, Debug)]
pub struct Separation {
    pub direction: Vector,
    pub distance: f64,
}

/// The direction with the greatest separation, to within `rounding`. Its distance is never too
/// large, and is zero or less if the set holds the origin.
///
/// `lowest` gives the set's point that lies least far along a direction.
pub fn separation(lowest: impl Fn(&Vector) -> Vector, guess: Vector, rounding: f64) -> Separation {
    let mut best = Separation { direction: guess, distance: f64::NEG_INFINITY };
    let (mut simplex, mut direction) = (Simplex::default(), guess);
    for _ in 0..MAX_ITERATIONS {
        let point = lowest(&direction);
        let distance = point.dot(&direction);
        let is_final = simplex.len > 0 && (simplex.points[0] - point).dot(&direction) <= rounding;
        if distance > best.distance || is_final && distance + rounding >= best.distance {
            best = Separation { direction, distance };
        }
        if is_final {
            break;
        }
        match simplex.add(point) {
            Some(next) => direction = next,
            None => break,
        }
    }
    best
}

/// Up to four points, with the weights that give their nearest point.
#[derive(Default)]
struct Simplex {
    points: [Vector; 4],
    weights: [f64; 4],
    len: usize,
}

impl Simplex {
    /// The new direction to the nearest point, or `None` if that is the origin.
    fn add(&mut self, point: Vector) -> Option<Vector> {
        (self.points[self.len], self.weights[self.len]) = (point, 0.0);
        self.len += 1;
        loop {
            // Move towards the nearest point of the line or plane, until a weight reaches zero.
            let goal = self.affine_weights();
            let first_to_vanish = (0..self.len)
                .filter(|&i| goal[i] < 0.0)
                .map(|i| (self.weights[i] / (self.weights[i] - goal[i]), i))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            let Some((share, dropped)) = first_to_vanish else {
                self.weights = goal;
                return self.direction();
            };
            for (weight, goal) in self.weights.iter_mut().zip(goal) {
                *weight += share * (goal - *weight);
            }
            self.len -= 1;
            self.points.swap(dropped, self.len);
            self.weights.swap(dropped, self.len);
        }
    }

    /// Barycentric coordinates of the origin's projection.
    fn affine_weights(&self) -> [f64; 4] {
        let [p, q, r, s] = &self.points;
        let weights = match self.len {
            1 => [1.0, 0.0, 0.0, 0.0],
            2 => [q.dot(&(q - p)), p.dot(&(p - q)), 0.0, 0.0],
            3 => {
                let normal = (q - p).cross(&(r - p));
                let area = |from: &Vector, to: &Vector| normal.dot(&from.cross(&(to - from)));
                [area(q, r), area(r, p), area(p, q), 0.0]
            }
            _ => {
                let volume = |a: &Vector, b: &Vector, c: &Vector| a.dot(&(b - a).cross(&(c - a)));
                [volume(q, r, s), volume(p, s, r), volume(p, q, s), volume(p, r, q)]
            }
        };
        let total: f64 = weights.iter().sum();
        weights.map(|weight| weight / total)
    }

    /// Cross products keep the direction exact as the distance goes to zero.
    fn direction(&self) -> Option<Vector> {
        let [p, q, r, _] = &self.points;
        let direction = match self.len {
            1 => *p,
            2 => (q - p).cross(&p.cross(&(q - p))),
            3 => {
                let normal = (q - p).cross(&(r - p));
                normal * normal.dot(p)
            }
            _ => return None,
        };
        let size = length(&direction);
        size.is_normal().then(|| direction / size)
    }
}
