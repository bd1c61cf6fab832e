//! Too little is given: what is still free, and what would settle it.

use collide::{
    Vector,
    nalgebra::{DMatrix, DVector},
};

use super::{
    algebra::{Point, Quadric},
    search,
    state::State,
};
use crate::scenario::{
    fault::{Fault, listed},
    fields::Field,
    knowns::VELOCITIES,
};

/// The step of the finite differences, and the least squared rate that counts as a change.
const STEP: f64 = 1e-6;
const NEGLIGIBLE: f64 = 1e-12;

pub fn too_little(state: &State<'_>, equations: &[Quadric]) -> Fault {
    let knowns = state.knowns;
    let unknowns = state.unknowns();
    let point = typical_solution(state, equations, &unknowns);
    let directions = null_space(&search::linearise(equations, &unknowns, &point).1);

    // A field settles as many degrees of freedom as it varies in along the solutions.
    let fields =
        [Field::Ma, Field::Mb, Field::Normal, Field::Restitution].into_iter().chain(VELOCITIES);
    let is_open = |field: &Field| match field {
        Field::Ma => knowns.masses[0].is_none(),
        Field::Mb => knowns.masses[1].is_none(),
        Field::Normal => knowns.normal.is_none() && !knowns.stick,
        Field::Restitution => knowns.restitution.is_none() && !knowns.stick,
        _ => true,
    };
    let rank = |field: Field| {
        let rate = |direction: &DVector<f64>| {
            let mut moved = point;
            unknowns
                .iter()
                .zip(direction)
                .for_each(|(&unknown, along)| moved[unknown] += STEP * along);
            (value(state, field, &moved, &point) - value(state, field, &point, &point)) / STEP
        };
        let rates: Vec<Vector> = directions
            .iter()
            .map(rate)
            .map(|rate| rate.map(|x| if x.is_finite() { x } else { 0.0 }))
            .collect();
        let matrix = DMatrix::from_fn(3, rates.len(), |row, column| rates[column][row]);
        (rates.len() - null_space(&matrix).len()).min(if field == Field::Normal {
            knowns.dimension - 1
        } else {
            3
        })
    };
    let ranks: Vec<(Field, usize)> =
        fields.filter(is_open).map(|field| (field, rank(field))).collect();
    let names = |test: &dyn Fn(Field, usize) -> bool, conjunction: &str| {
        listed(
            ranks
                .iter()
                .filter(|(field, rank)| test(*field, *rank))
                .map(|(field, _)| format!("`{}`", field.name())),
            conjunction,
        )
    };

    // Velocities fix only the ratio of the masses, so one finite mass has to be given.
    let is_mass = |field: Field| matches!(field, Field::Ma | Field::Mb);
    let lacks_mass = knowns.masses.iter().flatten().all(|mass| mass.is_infinite());
    let free = names(&|field, rank| rank > 0 || lacks_mass && is_mass(field), "and");
    let masses = names(&|field, _| is_mass(field), "or");
    let settlers = names(&|_, rank| rank == directions.len(), "or");
    let remedy = match (directions.len(), lacks_mass) {
        (0, true) => format!(
            "velocities do not fix the size of a mass, so give {masses}; any value will do for the velocities and the restitution"
        ),
        (1.., false) if !settlers.is_empty() => {
            format!("one more value would settle it: give {settlers}")
        }
        (1.., true) if !settlers.is_empty() => {
            format!("give {masses}, and then one more of {settlers}")
        }
        (count, _) => format!(
            "no one value would settle it, as {} more numbers are needed",
            count.max(1) + usize::from(lacks_mass)
        ),
    };
    Fault::new(format!("too little is given to find {free}; {remedy}"))
}

fn typical_solution(state: &State<'_>, equations: &[Quadric], unknowns: &[usize]) -> Point {
    let solutions =
        (0..16).map(|number| search::descend(equations, unknowns, search::start(number)).0);
    let mut collisions =
        solutions.filter(|point| search::is_solution(equations, point) && state.collides_at(point));
    collisions.next().unwrap_or_else(|| search::start(0))
}

/// A field's value at `point`, scaled to about 1 at `reference`.
fn value(state: &State<'_>, field: Field, point: &Point, reference: &Point) -> Vector {
    let (velocities @ [va, vb, va_after, vb_after], ratio) = state.at(point);
    let unit = state.at(reference).0.iter().map(Vector::amax).fold(0.0, f64::max);
    let (before, after) = ((vb - va) / unit, (vb_after - va_after) / unit);
    let normal =
        state.knowns.normal.map_or_else(|| (after - before).normalize(), |normal| normal.get());
    match VELOCITIES.iter().position(|&velocity| velocity == field) {
        Some(index) => velocities[index] / unit,
        None if field == Field::Normal => normal,
        None if field == Field::Restitution => {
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
