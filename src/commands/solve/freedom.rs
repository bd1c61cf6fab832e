//! The error for an underdetermined problem: which values are free, and which would fix them.

use collide::{
    Vector,
    nalgebra::{DMatrix, DVector},
};

use super::{
    algebra::{Point, Quadric},
    knowns::{MASSES, VELOCITIES},
    search,
    state::State,
};
use crate::{
    record::{Field, Key, Scope},
    value::{InputError, listed},
};

/// The step of the finite differences, and the least squared rate that counts as a change.
const STEP: f64 = 1e-6;
const NEGLIGIBLE: f64 = 1e-12;

pub fn too_little(state: &State<'_>, equations: &[Quadric]) -> InputError {
    let knowns = state.knowns;
    let unknowns = state.unknowns();
    let point = typical_solution(state, equations, &unknowns);
    let directions = null_space(&search::linearise(equations, &unknowns, &point).1);

    // A field settles as many degrees of freedom as it varies in along the solutions.
    let keys = MASSES
        .into_iter()
        .chain([Field::Normal, Field::Restitution].map(Key::from))
        .chain(VELOCITIES);
    let is_open = |key: &Key| match key.field {
        Field::Mass => knowns.masses[usize::from(key.scope == Scope::B)].is_none(),
        Field::Normal => knowns.normal.is_none() && !knowns.stick,
        Field::Restitution => knowns.restitution.is_none() && !knowns.stick,
        _ => true,
    };
    let rank = |key: Key| {
        let rate = |direction: &DVector<f64>| {
            let mut moved = point;
            unknowns
                .iter()
                .zip(direction)
                .for_each(|(&unknown, along)| moved[unknown] += STEP * along);
            (value(state, key, &moved, &point) - value(state, key, &point, &point)) / STEP
        };
        let rates: Vec<Vector> = directions
            .iter()
            .map(rate)
            .map(|rate| rate.map(|x| if x.is_finite() { x } else { 0.0 }))
            .collect();
        let matrix = DMatrix::from_fn(3, rates.len(), |row, column| rates[column][row]);
        (rates.len() - null_space(&matrix).len()).min(if key.field == Field::Normal {
            knowns.dimension - 1
        } else {
            3
        })
    };
    let ranks: Vec<(Key, usize)> = keys.filter(is_open).map(|key| (key, rank(key))).collect();
    let names = |test: &dyn Fn(Key, usize) -> bool, conjunction: &str| {
        listed(
            ranks.iter().filter(|(key, rank)| test(*key, *rank)).map(|(key, _)| format!("`{key}`")),
            conjunction,
        )
    };

    // Velocities fix only the ratio of the masses, so one finite mass has to be given.
    let is_mass = |key: Key| key.field == Field::Mass;
    let lacks_mass = knowns.masses.iter().flatten().all(|mass| mass.is_infinite());
    let free = names(&|key, rank| rank > 0 || lacks_mass && is_mass(key), "and");
    let masses = names(&|key, _| is_mass(key), "or");
    let sufficient = names(&|_, rank| rank == directions.len(), "or");
    let remedy = match (directions.len(), lacks_mass) {
        (0, true) => format!(
            "velocities do not fix the size of a mass, so give {masses}; any value will do for the velocities and the restitution"
        ),
        (1.., false) if !sufficient.is_empty() => {
            format!("one more value would settle it: give {sufficient}")
        }
        (1.., true) if !sufficient.is_empty() => {
            format!("give {masses}, and then one more of {sufficient}")
        }
        (count, _) => format!(
            "no one value would settle it, as {} more numbers are needed",
            count.max(1) + usize::from(lacks_mass)
        ),
    };
    InputError::new(format!("too little is given to find {free}; {remedy}"))
}

fn typical_solution(state: &State<'_>, equations: &[Quadric], unknowns: &[usize]) -> Point {
    let solutions =
        (0..16).map(|number| search::descend(equations, unknowns, search::start(number)).0);
    let mut collisions =
        solutions.filter(|point| search::is_solution(equations, point) && state.collides_at(point));
    collisions.next().unwrap_or_else(|| search::start(0))
}

/// A field's value at `point`, scaled to about 1 at `reference`.
fn value(state: &State<'_>, key: Key, point: &Point, reference: &Point) -> Vector {
    let (velocities @ [va, vb, va_after, vb_after], ratio) = state.at(point);
    let unit = state.at(reference).0.iter().map(Vector::amax).fold(0.0, f64::max);
    let (before, after) = ((vb - va) / unit, (vb_after - va_after) / unit);
    let normal =
        state.knowns.normal.map_or_else(|| (after - before).normalize(), |normal| normal.get());
    match VELOCITIES.iter().position(|&velocity| velocity == key) {
        Some(index) => velocities[index] / unit,
        None if key.field == Field::Normal => normal,
        None if key.field == Field::Restitution => {
            Vector::x() * (after.dot(&normal) / before.dot(&normal))
        }
        None => Vector::x() * ratio.abs().ln(),
    }
}

/// Unit vectors that span what `matrix` maps to zero.
fn null_space(matrix: &DMatrix<f64>) -> Vec<DVector<f64>> {
    let square = matrix.tr_mul(matrix);
    let threshold = NEGLIGIBLE * square.trace().max(1.0);
    let is_usable = !square.is_empty() && square.iter().all(|entry| entry.is_finite());
    let Some(eigen) = is_usable.then(|| square.try_symmetric_eigen(f64::EPSILON, 500)).flatten()
    else {
        return Vec::new();
    };
    let pairs = eigen.eigenvalues.iter().zip(eigen.eigenvectors.column_iter());
    pairs.filter(|(value, _)| **value <= threshold).map(|(_, vector)| vector.into_owned()).collect()
}
