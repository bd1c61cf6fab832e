//! Problems with answers from momentum and restitution.

use collide::Vector;

use super::{
    given::{Given, Measure},
    knowns::{Knowns, PartialVector},
    problem::Problem,
    solution::solve,
    unsolved::{Cause, Unsolved},
};
use crate::analysis::{Side, setup::tests::pair, side::VELOCITIES};

/// In 1D, with A's mass 2 and B's unknown.
fn problem(velocities: [Option<f64>; 4], restitution: Option<f64>) -> Problem {
    let mut setup = pair((2.0, 0.0), (f64::NAN, 0.0), 0.0);
    setup.dimension = 1;
    setup.contact.restitution = restitution;
    let known = |speed: f64| PartialVector::known(Vector::x() * speed);
    let velocities = velocities.map(|speed| speed.map_or(PartialVector::unknown(1), known));
    let knowns = Knowns::new(&setup, velocities).unwrap();
    let mut problem = Problem::new(setup, knowns, [[None; 3]; 2], Vec::new(), false).unwrap();
    problem.givens = givens(&problem.knowns);
    problem
}

fn givens(knowns: &Knowns) -> Vec<Given> {
    let mut numbers = vec![(Measure::Mass(Side::A), 2.0)];
    for id in VELOCITIES.into_iter().filter(|&id| !knowns.is_exactly_at_rest(id)) {
        numbers.extend(knowns.velocities[id].components[0].map(|x| (Measure::Component(id, 0), x)));
    }
    numbers.extend(knowns.restitution.map(|e| (Measure::Restitution, e)));
    let given =
        |(measure, value)| Given { measure, value, error: 0.005, is_stated: false, scale: value };
    numbers.into_iter().map(given).collect()
}

#[test]
fn an_elastic_impact_gives_the_unknown_mass() {
    // vb′ = 4 + 1, and 2·(4 − 1) = mb·5.
    let (best, others) =
        solve(&problem([Some(4.0), Some(0.0), Some(1.0), None], Some(1.0))).unwrap();
    assert!((best.mass(Side::B).unwrap() - 1.2).abs() < 1e-12);
    assert!((best.outcome.after[Side::B].velocity.x - 5.0).abs() < 1e-12);
    assert!(others.is_empty());
}

#[test]
fn a_body_that_speeds_up_in_the_impact_would_need_a_negative_mass() {
    let error = solve(&problem([Some(4.0), Some(0.0), Some(5.0), None], Some(1.0))).err().unwrap();
    assert!(
        matches!(error, Unsolved::Impossible { cause: Some(Cause::Mass(Side::B, ..0.0)), .. }),
        "{error:?}"
    );
}

#[test]
fn too_few_values_leave_the_problem_open() {
    let error = solve(&problem([Some(4.0), Some(0.0), Some(1.0), None], None)).err().unwrap();
    assert!(matches!(error, Unsolved::TooLittle { .. }), "{error:?}");
}
