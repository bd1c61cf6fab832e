//! Coupled quadratic equations that elimination cannot separate.
//!
//! Damped Gauss–Newton runs from a fixed lattice of starts. The unknowns are scaled to about 1, and
//! the lattice spans four decades of speed and six of mass ratio.

use collide::nalgebra::{DMatrix, DVector};

use super::{
    algebra::{Point, Quadric, TERMS},
    state::{RATIO, State},
};

const STARTS: u32 = 160;
const ITERATIONS: u32 = 80;

/// More distinct solutions than this lie on a curve.
const MAX_ISOLATED: usize = 24;

/// Square roots of primes: multiples of these fill the unit cube evenly (a Kronecker lattice).
const PRIMES: [f64; TERMS] =
    [1.0, 2.0, 3.0, 5.0, 7.0, 11.0, 13.0, 17.0, 19.0, 23.0, 29.0, 31.0, 37.0, 41.0];

pub fn start(number: u32) -> Point {
    let spread = [2.0, 2.0, 0.5, 2.0, 10.0, 2.0, 0.05, 300.0][number as usize % 8];
    std::array::from_fn(|index| {
        let centred = 2.0 * (f64::from(number + 1) * PRIMES[index].sqrt()).fract() - 1.0;
        match index {
            0 => 1.0,
            RATIO => 1e3_f64.powf(centred.powi(3)),
            _ => centred * spread,
        }
    })
}

/// The residuals and their Jacobian, each equation scaled by its largest coefficient.
pub fn linearise(
    equations: &[Quadric],
    unknowns: &[usize],
    point: &Point,
) -> (DVector<f64>, DMatrix<f64>) {
    let mut residuals = DVector::zeros(equations.len());
    let mut jacobian = DMatrix::zeros(equations.len(), unknowns.len());
    for (row, equation) in equations.iter().enumerate() {
        let ((value, _, gradient), scale) = (equation.at(point), equation.largest_coefficient());
        residuals[row] = value / scale;
        for (column, &unknown) in unknowns.iter().enumerate() {
            jacobian[(row, column)] = gradient[unknown] / scale;
        }
    }
    (residuals, jacobian)
}

/// The least-squares point that `point` leads to (Levenberg–Marquardt), and its squared residual.
pub fn descend(equations: &[Quadric], unknowns: &[usize], mut point: Point) -> (Point, f64) {
    let (mut residuals, mut jacobian) = linearise(equations, unknowns, &point);
    let mut damping = 1e-3;
    for _ in 0..ITERATIONS {
        let mut normal = jacobian.tr_mul(&jacobian);
        normal.set_diagonal(
            &normal.diagonal().map(|entry| entry * (1.0 + damping) + f64::MIN_POSITIVE),
        );
        let Some(factor) = normal.cholesky() else { break };
        let step = factor.solve(&jacobian.tr_mul(&residuals));
        let mut trial = point;
        unknowns.iter().zip(&step).for_each(|(&unknown, step)| trial[unknown] -= step);
        if trial == point {
            break;
        }
        let there = linearise(equations, unknowns, &trial);
        if there.0.norm_squared() < residuals.norm_squared() {
            (point, (residuals, jacobian), damping) = (trial, there, (damping / 10.0).max(1e-15));
        } else if is_solution(equations, &point) {
            break;
        } else {
            damping *= 10.0;
        }
    }
    (point, residuals.norm_squared())
}

pub fn is_solution(equations: &[Quadric], point: &Point) -> bool {
    equations.iter().all(|equation| {
        let (value, size, _) = equation.at(point);
        // Where every term vanishes, as in `ratio · x = 0`, their size is no measure.
        value.abs() <= 1e-12 * size + 1e-15 * equation.largest_coefficient()
    })
}

/// Every solution that is a collision, or the best fit if the system is overdetermined and has none.
/// `None` if the solutions are not isolated.
pub fn isolated_solutions(
    state: &State<'_>,
    equations: &[Quadric],
    unknowns: &[usize],
) -> Option<Vec<Point>> {
    let is_near = |x: &Point, y: &Point| {
        unknowns.iter().all(|&i| (x[i] - y[i]).abs() <= 1e-6 * (1.0 + x[i].abs()))
    };
    let (mut solutions, mut best) = (Vec::new(), None::<(Point, f64)>);
    for number in 0..STARTS {
        let (point, misfit) = descend(equations, unknowns, start(number));
        if !state.collides_at(&point) || unknowns.contains(&RATIO) && point[RATIO] <= 0.0 {
            continue;
        }
        if !is_solution(equations, &point) {
            best = Some(best.filter(|best| best.1 <= misfit).unwrap_or((point, misfit)));
        } else if !solutions.iter().any(|known| is_near(known, &point)) {
            solutions.push(point);
        }
        if solutions.len() > MAX_ISOLATED {
            return None;
        }
    }
    if solutions.is_empty() && equations.len() > unknowns.len() {
        solutions.extend(best.map(|best| best.0));
    }
    Some(solutions)
}
