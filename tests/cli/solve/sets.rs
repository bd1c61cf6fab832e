//! Seeded round trips over every set of givens: a collision is made here, some of its values are
//! given to `solve`, and the collision has to be among the answers.

use collide::nalgebra::{DMatrix, DVector};
use proptest::{prelude::Strategy, strategy::ValueTree, test_runner::TestRunner};
use serde_json::{Value, json};

use crate::helpers::{answers, has_true_answer, lines, numbers, pipe, size};

const VELOCITIES: [&str; 4] = ["va", "vb", "va_after", "vb_after"];
const TOTALS: [&str; 3] = ["impulse", "energy_lost", "fraction_lost"];

/// Which values are given.
#[derive(Clone, Debug)]
struct Set {
    dimension: usize,
    stick: bool,
    b_rests: bool,
    names: Vec<String>,
}

/// `ln ma`, `ln mb`, `va`, `vb` unless B rests, and the change of `vb − va` unless the bodies stick.
type Point = DVector<f64>;

impl Set {
    fn freedom(&self) -> usize {
        2 + self.dimension * (3 - usize::from(self.b_rests) - usize::from(self.stick))
    }

    /// How many more numbers are given than the collision has freedom for.
    fn surplus(&self) -> isize {
        let count = |name: &String| match name.as_str() {
            "normal" => self.dimension - 1,
            name if VELOCITIES.contains(&name) => self.dimension,
            _ => 1,
        };
        self.names.iter().map(count).sum::<usize>() as isize - self.freedom() as isize
    }

    fn random(&self, mass_ratio: f64, random: &mut impl FnMut() -> f64) -> Point {
        let mut vector = || DVector::from_fn(self.dimension, |_, _| 20.0 * random() - 10.0);
        let (va, vb) = (vector(), vector() * f64::from(!self.b_rests));
        let approach = &va - &vb;
        let normal = (approach.normalize() + vector().normalize() * 0.9).normalize();
        let change = &normal * (1.05 + 0.95 * random()) * approach.dot(&normal);
        let ln_ma = 4.0 * random() - 2.0;
        let vectors = [Some(va), (!self.b_rests).then_some(vb), (!self.stick).then_some(change)];
        let components = vectors.iter().flatten().flatten().copied();
        Point::from_iterator(
            self.freedom(),
            [ln_ma, ln_ma + mass_ratio.ln()].into_iter().chain(components),
        )
    }

    /// The numbers of each of these values, from the textbook's formulas.
    fn values<'a>(&self, point: &Point, names: impl Iterator<Item = &'a str>) -> Vec<Vec<f64>> {
        let (ma, mb) = (point[0].exp(), point[1].exp());
        let mut vectors = point.as_slice()[2..].chunks(self.dimension).map(DVector::from_row_slice);
        let va = vectors.next().unwrap();
        let vb = if self.b_rests { &va * 0.0 } else { vectors.next().unwrap() };
        let change = vectors.next().unwrap_or(&va - &vb);
        let (normal, reduced_mass) = (change.normalize(), ma * mb / (ma + mb));
        let approach = (&va - &vb).dot(&normal);
        let (e, impulse) = (change.norm() / approach - 1.0, reduced_mass * change.norm());
        let lost = reduced_mass * (1.0 - e * e) * approach * approach / 2.0;
        let energy = (ma * va.norm_squared() + mb * vb.norm_squared()) / 2.0;
        let after = [&va - &normal * (impulse / ma), &vb + &normal * (impulse / mb)];
        let velocities = [&va, &vb, &after[0], &after[1]];
        let velocity =
            |name: &str| Some(velocities[VELOCITIES.iter().position(|v| *v == name)?].as_slice());
        let value = |name: &str| match (name, velocity(name), name.rsplit_once('_')) {
            (_, Some(whole), _) => whole.to_vec(),
            ("ma", ..) => vec![ma],
            ("mb", ..) => vec![mb],
            ("normal", ..) => normal.as_slice().to_vec(),
            ("restitution", ..) => vec![e],
            ("impulse", ..) => vec![impulse],
            ("energy_lost", ..) => vec![lost],
            ("fraction_lost", ..) => vec![lost / energy],
            (.., part) => {
                let (v, part) = part.map(|(whole, part)| (velocity(whole).unwrap(), part)).unwrap();
                vec![match part {
                    "speed" => v.iter().map(|x| x * x).sum::<f64>().sqrt(),
                    "angle" => v[1].atan2(v[0]).to_degrees(),
                    _ => v[self.dimension - 1],
                }]
            }
        };
        names.map(value).collect()
    }

    fn givens(&self, point: &Point) -> Vec<Vec<f64>> {
        self.values(point, self.names.iter().map(String::as_str))
    }

    /// How far the masses (relatively) and the velocities (in tens) move, at most, when each given
    /// is off by `error` of itself. It is huge where the givens do not settle them.
    fn spread(&self, point: &Point, error: f64) -> f64 {
        let here = self.givens(point).concat();
        let mut rates = DMatrix::zeros(here.len().max(point.len()), point.len());
        for column in 0..point.len() {
            let step = Point::from_fn(point.len(), |row, _| f64::from(row == column) * 1e-4);
            let [above, below] = [point + &step, point - &step].map(|at| self.givens(&at).concat());
            let unit = if column < 2 { 1.0 } else { 10.0 };
            for (row, value) in here.iter().enumerate() {
                rates[(row, column)] =
                    unit * (above[row] - below[row]) / 2e-4 / value.abs().max(1e-3);
            }
        }
        error * (here.len() as f64).sqrt() / rates.singular_values().min()
    }

    fn problem(&self, point: &Point, digits: usize) -> Value {
        let mut problem = json!({"stick": self.stick});
        if self.b_rests {
            problem["vb"] = json!(vec![0; self.dimension]);
        }
        for (name, value) in self.names.iter().zip(self.givens(point)) {
            let round = |x: &f64| format!("{x:.0$e}", digits - 1).parse::<f64>().unwrap();
            let rounded = Vec::from_iter(value.iter().map(round));
            problem[name] = if value.len() > 1 { json!(rounded) } else { json!(rounded[0]) };
        }
        problem
    }

    fn truth(&self, point: &Point) -> Value {
        let names = ["ma", "mb"].into_iter().chain(VELOCITIES);
        let mut truth = Value::from_iter(names.clone().zip(self.values(point, names)));
        ["ma", "mb"].into_iter().for_each(|name| truth[name] = truth[name][0].take());
        truth
    }
}

/// Every way to give a mass, the bounce, and each velocity whole, in part or not at all.
fn sets(dimension: usize, total: Option<&str>) -> Vec<Set> {
    let parts: &[&str] =
        [&["", "_speed"][..], &["", "_speed", "_angle", "_y"], &["", "_speed", "_z"]]
            [dimension - 1];
    let mut all = Vec::new();
    for (stick, b_rests) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut sets =
            vec![Set { dimension, stick, b_rests, names: Vec::from_iter(total.map(String::from)) }];
        let bounce = [("restitution", !stick), ("normal", !stick && dimension > 1)];
        let singles = [("ma", true), ("mb", true)].into_iter().chain(bounce);
        let singles =
            singles.filter(|(_, applies)| *applies).map(|(name, _)| vec![name.to_string()]);
        let velocities = VELOCITIES.into_iter().filter(|name| !b_rests || *name != "vb");
        for choices in singles.chain(
            velocities.map(|name| parts.iter().map(|part| format!("{name}{part}")).collect()),
        ) {
            let with = |set: &Set, name: &String| Set {
                names: [&set.names[..], std::slice::from_ref(name)].concat(),
                ..set.clone()
            };
            let longer =
                sets.iter().flat_map(|set| choices.iter().map(move |name| with(set, name)));
            sets.extend(Vec::from_iter(longer));
        }
        all.extend(sets);
    }
    // Only a value with a direction tells the dimension.
    let shows_dimension = |set: &Set| {
        set.b_rests
            || dimension == 1
            || set.names.iter().any(|name| {
                !name.ends_with("_speed") && (name.starts_with('v') || name == "normal")
            })
    };
    all.retain(shows_dimension);
    all
}

fn seeded() -> impl FnMut() -> f64 {
    let mut runner = TestRunner::deterministic();
    move || (0.0..1.0_f64).new_tree(&mut runner).unwrap().current()
}

/// An unoptimised build takes a sample of the sets, as it is about fifty times slower.
fn sample(sets: Vec<Set>, count: usize) -> impl Iterator<Item = Set> {
    let stride = if cfg!(debug_assertions) { (sets.len() / count) | 1 } else { 1 };
    sets.into_iter().step_by(stride)
}

/// Solves one collision for each set that settles one to `tolerance`, and returns their number.
fn round_trips(
    sets: impl Iterator<Item = Set>,
    digits: usize,
    largest_ratio: f64,
    tolerance: f64,
) -> usize {
    // The arithmetic itself may cost the last two or three digits.
    let (mut random, error) = (seeded(), 5.0 * 0.1_f64.powi(digits.min(13) as i32));
    let mut trials = Vec::new();
    for set in sets {
        let is_solvable = set.spread(&set.random(1.7, &mut random), 1.0) < 1e5;
        let mut draw = || set.random(largest_ratio.powf(2.0 * random() - 1.0), &mut random);
        let point = (0..4 * usize::from(is_solvable))
            .map(|_| draw())
            .find(|point| set.spread(point, error) < tolerance / 2.0);
        trials.extend(point.map(|point| (set.problem(&point, digits), set.truth(&point))));
    }
    let results =
        pipe("solve", lines(trials.iter().map(|(problem, _)| problem))).records(trials.len());
    for ((problem, truth), found) in trials.iter().zip(results) {
        // Where no given has a sign, the mirror image is the same answer.
        let mut mirrored = truth.clone();
        VELOCITIES.iter().for_each(|name| mirrored[name] = json!([-numbers(&truth[name])[0]]));
        let is_unsigned = VELOCITIES.iter().all(|name| size(&problem[name]) == 0.0)
            && numbers(&truth["va"]).len() == 1;
        let is_found = has_true_answer(&found, truth, tolerance)
            || is_unsigned && has_true_answer(&found, &mirrored, tolerance);
        assert!(is_found, "{problem}\nis from {truth}\nbut gives {found}");
        let is_invented =
            |answer: &Value| (size(&answer["ma"]) / size(&answer["mb"])).log10().abs() > 12.0;
        assert!(!answers(&found).any(is_invented), "{problem}\ngives {found}");
    }
    trials.len()
}

fn with_surplus(dimension: usize, total: Option<&str>, surplus: &[isize]) -> Vec<Set> {
    sets(dimension, total).into_iter().filter(|set| surplus.contains(&set.surplus())).collect()
}

#[test]
fn rounded_redundant_values_keep_the_true_answer() {
    for dimension in 1..=3 {
        let sets = sample(with_surplus(dimension, None, &[1, 2, 3]), 100);
        assert!(round_trips(sets, 4, 10.0, 0.05) > 30);
    }
}

#[test]
fn every_root_is_found_at_mass_ratios_up_to_a_million() {
    for dimension in 1..=3 {
        let sets = sample(with_surplus(dimension, None, &[0, 1]), 60);
        assert!(round_trips(sets, 17, 1e6, 1e-4) > 20);
    }
}

#[test]
fn an_impulse_or_an_energy_serves_as_any_other_value() {
    for (dimension, total) in (1..=2).flat_map(|dimension| TOTALS.map(|total| (dimension, total))) {
        let sets = sample(with_surplus(dimension, Some(total), &[0]), 10);
        assert!(round_trips(sets, 17, 1e3, 1e-4) > 3);
    }
}

#[test]
fn values_that_repeat_each_other_are_too_little_however_they_are_rounded() {
    let mut random = seeded();
    let mut problems = Vec::new();
    for set in (1..=3).flat_map(|dimension| sample(with_surplus(dimension, None, &[0, 1]), 100)) {
        let point = set.random(1.7, &mut random);
        problems.extend((set.spread(&point, 1.0) > 1e9).then(|| set.problem(&point, 4)));
    }
    assert!(problems.len() > 20);
    for (problem, found) in
        problems.iter().zip(pipe("solve", lines(&problems)).records(problems.len()))
    {
        assert!(
            found["error"].as_str().is_some_and(|error| error.contains("too little")),
            "{problem}\ngives {found}"
        );
    }
}
