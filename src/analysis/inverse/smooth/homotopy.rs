//! All roots of `k` quadratic equations in `k` unknowns, by homotopy continuation.
//!
//! The system `xᵢ² = 1` has `2ᵏ` known roots. It is bent into the real one along
//! `H = s·γ·(xᵢ² − 1) + (1 − s)·Fᵢ(x)` as `s` falls from 1 to 0. For almost any complex `γ` the
//! roots never meet on the way, so every isolated root of `F` ends one of their paths (Sommese and
//! Wampler, *The Numerical Solution of Systems of Polynomials*, 2005). A point is kept as a unit
//! vector `z`, with `xᵢ = zᵢ / z₀`, so that a far root is as easy to reach as a near one.

use collide::nalgebra::{Complex, DMatrix, DVector};

use super::algebra::Quadric;

type Number = Complex<f64>;
type Projective = DVector<Number>;

/// The angles of `γ`. The second is for when two paths have ended at one root.
const TURNS: [f64; 2] = [1.123_456, -2.345_678];

const MAX_STEPS: usize = 600;

/// How far rounding error may move an ill-conditioned root.
const NOISE: f64 = 1e-8;

/// A path that has not ended by this `s` leads to a multiple root, or to infinity.
const LAST_S: f64 = 1e-20;

/// Roots beyond this are at infinity. A path that did not end is taken for one much sooner.
const FARTHEST: [f64; 2] = [1e10, 1e2];

pub struct Root {
    /// The real parts.
    pub values: Vec<f64>,
    /// Whether it is a simple root with no imaginary part.
    pub is_real: bool,
}

/// `Fᵢ = zᵀ·Aᵢ·z` for symmetric matrices `Aᵢ`.
struct System {
    matrices: Vec<DMatrix<f64>>,
}

struct End {
    point: Projective,
    is_simple: bool,
}

/// `None` if the equations depend on each other, so that no root is isolated.
pub fn roots(equations: &[Quadric], unknowns: &[usize]) -> Option<Vec<Root>> {
    let system = System::new(equations, unknowns);
    system.is_independent().then_some(())?;
    let mut ends: Vec<End> = Vec::new();
    for turn in TURNS {
        let gamma = Number::new(turn.cos(), turn.sin());
        let earlier = ends.len();
        let mut has_jumped = false;
        for signs in 0..1_usize << unknowns.len() {
            let start = Projective::from_fn(unknowns.len() + 1, |i, _| {
                Number::from(if signs << 1 >> i & 1 == 1 { -1.0 } else { 1.0 })
            });
            let end = system.track(start.normalize(), gamma);
            let is_same = |other: &End| {
                other.is_simple
                    && (&end.point - &other.point * other.point.dotc(&end.point)).norm() < NOISE
            };
            match ends.iter().position(is_same) {
                Some(index) => has_jumped |= index >= earlier,
                None => ends.push(end),
            }
        }
        if !has_jumped {
            break;
        }
    }
    Some(ends.iter().filter_map(End::root).collect())
}

impl End {
    fn root(&self) -> Option<Root> {
        let values = self.point.rows(1, self.point.len() - 1) / self.point[0];
        let size = values.norm();
        let is_real = self.is_simple && values.iter().all(|x| x.im.abs() <= NOISE * (1.0 + size));
        if size < FARTHEST[usize::from(!self.is_simple)] {
            Some(Root { values: values.iter().map(|x| x.re).collect(), is_real })
        } else {
            None
        }
    }
}

impl System {
    fn new(equations: &[Quadric], unknowns: &[usize]) -> Self {
        let place = |term: usize| unknowns.iter().position(|&x| x == term).map_or(0, |at| at + 1);
        let matrix = |equation: &Quadric| {
            let mut matrix = DMatrix::zeros(unknowns.len() + 1, unknowns.len() + 1);
            for &((i, j), coefficient) in equation.terms() {
                matrix[(place(i), place(j))] = coefficient / equation.largest_coefficient();
            }
            (matrix.transpose() + matrix) / 2.0
        };
        Self { matrices: equations.iter().map(matrix).collect() }
    }

    /// Whether the Jacobian has full rank at an arbitrary point.
    fn is_independent(&self) -> bool {
        let count = self.matrices.len();
        let point = DVector::from_fn(count + 1, |i, _| (2.7 * (i * i) as f64).cos());
        let rows: Vec<_> = self
            .matrices
            .iter()
            .map(|matrix| (matrix * &point).rows(1, count).transpose())
            .collect();
        let pivots = DMatrix::from_rows(&rows).full_piv_lu().u().diagonal();
        pivots.iter().all(|pivot| pivot.abs() > 1e-14)
    }

    /// Solves `∂H/∂z · step = −right(F, G)`, with the step at right angles to `z`.
    fn step(
        &self,
        z: &Projective,
        s: f64,
        gamma: Number,
        right: impl Fn(Number, Number) -> Number,
    ) -> Option<Projective> {
        let size = z.len();
        let mut jacobian = DMatrix::zeros(size, size);
        let mut step = Projective::zeros(size);
        for (row, matrix) in self.matrices.iter().enumerate() {
            let mut target = Number::from(0.0);
            for (column, entries) in matrix.as_slice().chunks(size).enumerate() {
                let half: Number = z.iter().zip(entries).map(|(z, entry)| z * entry).sum();
                jacobian[(row, column)] = half * (2.0 * (1.0 - s));
                target += half * z[column];
            }
            jacobian[(row, row + 1)] += gamma * z[row + 1] * (2.0 * s);
            jacobian[(row, 0)] -= gamma * z[0] * (2.0 * s);
            step[row] = -right(target, gamma * (z[row + 1] * z[row + 1] - z[0] * z[0]));
        }
        for column in 0..size {
            jacobian[(size - 1, column)] = z[column].conj();
        }
        jacobian.lu().solve_mut(&mut step).then_some(step)
    }

    /// The point of the path at `to`: a midpoint step along its tangent, then Newton's method.
    /// `None` unless that converges at once, as it may otherwise have left for another path.
    fn advance(&self, z: &Projective, [from, to]: [f64; 2], gamma: Number) -> Option<Projective> {
        let along = |z: &Projective, s: f64, by: f64| {
            self.step(z, s, gamma, |target, start| (start - target) * by)
        };
        let middle = z + along(z, from, (to - from) / 2.0)?;
        let mut next = z + along(&middle, (from + to) / 2.0, to - from)?;
        let mut allowed = 0.01;
        for _ in 0..if to == 0.0 { 7 } else { 4 } {
            let step =
                self.step(&next, to, gamma, |target, start| target * (1.0 - to) + start * to)?;
            let size = step.norm();
            next += step;
            // Near a cluster of roots, rounding error keeps the steps from shrinking further.
            if size < if to == 0.0 { 1e-14 } else { 1e-10 } || size < NOISE && size > allowed {
                return Some(next.normalize());
            }
            allowed = (size <= allowed).then_some(size / 8.0)?;
        }
        None
    }

    fn track(&self, mut point: Projective, gamma: Number) -> End {
        // The share of what is left of `s` that the next step takes.
        let mut s = 1.0;
        let mut stride = 0.1_f64;
        for _ in 0..MAX_STEPS {
            let to = s * (1.0 - stride);
            match self.advance(&point, [s, to], gamma) {
                Some(next) if to == 0.0 => return End { point: next, is_simple: true },
                Some(next) => {
                    point = next;
                    s = to;
                    stride = (stride * 1.5).min(1.0);
                }
                None => stride /= 2.0,
            }
            if s < LAST_S || stride < 1e-7 || point[0].norm_sqr() < FARTHEST[0].powi(-2) {
                break;
            }
        }
        End { point, is_simple: false }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::algebra::Affine, *};

    #[test]
    fn a_circle_meets_a_hyperbola_four_times_at_any_scale() {
        // x² + (y/k)² = 25 and x·y/k = 12 hold at (±3, ±4k) and (±4, ±3k).
        for k in [1.0, 1e-3, 1e3] {
            let x = Affine::unknown(1);
            let y = Affine::unknown(2) * (1.0 / k);
            let one = Affine::constant(1.0);
            let equations = [
                Quadric::of([(x, x), (y, y), (one, one * -25.0)]),
                Quadric::of([(x, y), (one, one * -12.0)]),
            ];
            let roots = roots(&equations, &[1, 2]).unwrap();
            assert_eq!(roots.len(), 4);
            for [x, y] in [[3.0, 4.0], [4.0, 3.0], [-3.0, -4.0], [-4.0, -3.0]] {
                let is_it =
                    |root: &Root| (root.values[0] - x).hypot(root.values[1] / k - y) < 1e-11;
                assert!(roots.iter().any(|root| root.is_real && is_it(root)), "({x}, {y}) at {k}");
            }
        }
    }
}
