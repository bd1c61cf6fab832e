//! The elimination, step by step: each law, the equations that it gave, and what they settled.

use enumset::EnumSet;

use super::common::{MASS_SYMBOLS, SYMBOLS};
use crate::{
    analysis::{
        Input, SIDES, Side, Total, VELOCITIES,
        inverse::{
            answer::{Answer, EXACT},
            knowns::Knowns,
            smooth::{
                algebra::{Affine, Quadric},
                constraint::Constraint,
                eliminate,
                roots::{COLLISION, NO_COLLISION},
                state::{BALANCE, EliminationStep, RATIO, State, Weighting, component_of},
            },
        },
    },
    output::Steps,
    value::{AXES, Quantity as Q, capitalised, listed},
};

struct Working<'a> {
    answer: &'a Answer,
    knowns: &'a Knowns,
    weighting: Weighting,
    /// The solver's unit of speed, in that of the working.
    speed_unit: f64,
}

/// Returns false, and writes nothing, unless the answer is a root of the equations.
pub fn explain(answer: &Answer, knowns: &Knowns, steps: &mut Steps<'_>) -> bool {
    let constraints =
        if answer.collides() || knowns.is_all_measured() { COLLISION } else { NO_COLLISION };
    let is_it = |state: &State<'_>| answer.distance(&Answer::new(knowns, state.values())) <= EXACT;
    let Some(state) = eliminate::solve(knowns, constraints, true).solved.into_iter().find(is_it)
    else {
        return false;
    };
    let working = Working {
        answer,
        knowns,
        weighting: state.weighting,
        speed_unit: state.speed_unit / steps.unit(Q::Speed),
    };
    let all = state.steps.unwrap_or_default();
    let mut open: Vec<Input> = all.iter().flat_map(|step| step.found.clone()).collect();
    let mut shown = EnumSet::empty();
    let mut undefined = vec![RATIO, BALANCE];
    for step in &all {
        let used = working.used(step, steps);
        steps.step(&capitalised(&listed(
            used.iter().map(|constraint| working.name(constraint)),
            "and",
        )));
        for constraint in used {
            let mut lines = Vec::new();
            if shown.insert(constraint) {
                lines.extend(working.equations(constraint, &Vec::from_iter(Input::all()), steps));
            }
            if !matches!(constraint, Constraint::Headings | Constraint::Speeds) {
                lines.extend(working.equations(constraint, &open, steps));
            }
            lines.dedup();
            for line in &lines {
                steps.say(line);
            }
        }
        for unknown in undefined.extract_if(.., |unknown| mentions(step, *unknown)) {
            steps.say(&format!(
                "Let {} = {}.",
                working.symbol(unknown),
                working.definition(unknown)
            ));
        }
        working.solve(step, steps);
        open.retain(|input| !step.found.contains(input));
    }
    if !all.is_empty() && answer.miss(knowns) > EXACT {
        steps.say("The given values cannot all hold exactly, so the later equations hold only approximately.");
    }
    true
}

fn mentions(step: &EliminationStep, unknown: usize) -> bool {
    let mut terms = step.quadratics.iter().flat_map(Quadric::terms);
    terms.any(|&((i, j), _)| i == unknown || j == unknown)
        || step.solved.iter().any(|(_, form)| form.0[unknown] != 0.0)
}

impl Working<'_> {
    /// The step's constraints, less those that do not apply to the problem.
    fn used(&self, step: &EliminationStep, steps: &Steps<'_>) -> EnumSet<Constraint> {
        step.constraints.iter().filter(|&one| !self.equations(one, &[], steps).is_empty()).collect()
    }

    fn name(&self, constraint: Constraint) -> &'static str {
        match constraint {
            Constraint::Headings => "the given headings",
            Constraint::Speeds => "the given speeds",
            Constraint::Momentum if self.knowns.wall().is_some() => "the immovable body",
            Constraint::Momentum => "momentum",
            Constraint::Stick => "sticking",
            Constraint::AlongNormal => "the impulse's direction",
            Constraint::Restitution => "restitution",
            Constraint::Impulse => "the impulse",
            Constraint::Work => "the work of the force",
            Constraint::EnergyLost | Constraint::FractionLost => "energy",
            Constraint::Unchanged => "no collision",
        }
    }

    fn definition(&self, unknown: usize) -> &'static str {
        match (unknown, self.weighting) {
            (RATIO, Weighting::Ratio(Side::A)) => "ma / mb",
            (RATIO, Weighting::Ratio(Side::B)) => "mb / ma",
            (RATIO, Weighting::Share) => "mb / (ma + mb)",
            (_, Weighting::Ratio(Side::A)) => "(1 − fraction lost)·|va|² − |va′|²",
            (_, Weighting::Ratio(Side::B)) => "(1 − fraction lost)·|vb|² − |vb′|²",
            (_, Weighting::Share) => "(1 − fraction lost)·(|vb|² − |va|²) − (|vb′|² − |va′|²)",
        }
    }

    /// A constraint's equations, with symbols for the inputs in `open` and numbers for the rest.
    fn equations(&self, constraint: Constraint, open: &[Input], steps: &Steps<'_>) -> Vec<String> {
        let Self { answer, knowns, .. } = *self;
        let term = |input: Input, symbol: &str, number: Option<String>| match number {
            Some(number) if !open.contains(&input) => number,
            _ => symbol.into(),
        };
        let [va, vb, va_after, vb_after] = VELOCITIES.map(|id| {
            term(
                Input::Velocity(id),
                SYMBOLS[id],
                Some(steps.vector_term(&answer.velocities[id], Q::Speed)),
            )
        });
        let [ma, mb] = SIDES.map(|side| {
            let number = knowns.finite_mass().map(|_| steps.term(answer.masses[side], Q::Mass));
            term(Input::Mass(side), MASS_SYMBOLS[side], number)
        });
        let e = term(Input::Restitution, "e", answer.restitution.map(|e| steps.term(e, Q::Ratio)));
        let n = term(
            Input::Normal,
            "n",
            knowns.normal.map(|normal| steps.vector_term(&normal.get(), Q::Ratio)),
        );
        let total = |total: Total, symbol: &str, value: Option<f64>, quantity: Q| {
            Some(term(Input::Total(total), symbol, Some(steps.term(value?, quantity))))
        };
        let bodies = [(&ma, &va, &va_after), (&mb, &vb, &vb_after)];
        let movable = || {
            SIDES.into_iter().filter(|&body| knowns.wall() != Some(body)).map(|body| bodies[body])
        };
        let energy = |after: bool| {
            let terms = movable()
                .map(|(m, v, v_after)| format!("½·{m}·|{}|²", if after { v_after } else { v }));
            terms.collect::<Vec<_>>().join(" + ")
        };
        let impulse = || {
            knowns
                .finite_mass()
                .map(|(body, _)| bodies[body])
                .map(|(m, v, v_after)| format!("{m}·|{v_after} − {v}|"))
        };
        let given = SYMBOLS.iter().zip(&knowns.velocities);
        let bounces = knowns.restitution.is_some() && !knowns.stick;
        let equation = || {
            Some(match constraint {
                Constraint::Headings | Constraint::Speeds => return None,
                Constraint::Momentum => match knowns.wall().map(|wall| bodies[wall]) {
                    Some((_, v, v_after)) => format!("{v_after} = {v}"),
                    None => format!("{ma}·{va} + {mb}·{vb} = {ma}·{va_after} + {mb}·{vb_after}"),
                },
                Constraint::Stick if knowns.stick => format!("{va_after} = {vb_after}"),
                Constraint::Stick => return None,
                Constraint::AlongNormal => knowns
                    .normal
                    .map(|_| format!("({vb_after} − {va_after}) − ({vb} − {va}) lies along {n}"))?,
                Constraint::Restitution if !bounces => return None,
                Constraint::Restitution if knowns.dimension == 1 => {
                    format!("{vb_after} − {va_after} = −{e}·({vb} − {va})")
                }
                Constraint::Restitution => {
                    let remark =
                        if knowns.normal.is_none() { ", with n along the impulse" } else { "" };
                    format!("({vb_after} − {va_after}) · {n} = −{e}·({vb} − {va}) · {n}{remark}")
                }
                Constraint::Impulse => {
                    format!(
                        "{} = {}",
                        impulse()?,
                        total(
                            Total::Impulse,
                            "impulse",
                            knowns.totals.whole_impulse(),
                            Q::Impulse
                        )?
                    )
                }
                Constraint::Work => {
                    let work = total(
                        Total::AverageForce,
                        "force·distance",
                        knowns.totals.work(),
                        Q::Energy,
                    )?;
                    format!("½·{}·|({va} − {vb}) · {n}| / (1 + {e}) = {work}", impulse()?)
                }
                Constraint::EnergyLost => {
                    let lost = total(
                        Total::EnergyLost,
                        "energy lost",
                        knowns.totals.energy_lost,
                        Q::Energy,
                    )?;
                    format!("{} = {} + {lost}", energy(false), energy(true))
                }
                Constraint::FractionLost => {
                    let lost = total(
                        Total::FractionLost,
                        "fraction lost",
                        knowns.totals.fraction_lost,
                        Q::Ratio,
                    )?;
                    format!("(1 − {lost})·({}) = {}", energy(false), energy(true))
                }
                Constraint::Unchanged => format!("{va_after} = {va} and {vb_after} = {vb}"),
            })
        };
        match constraint {
            Constraint::Headings => given
                .filter_map(|(symbol, known)| {
                    Some(format!("{symbol} points at {}", steps.print.direction(&known.heading?)))
                })
                .collect(),
            Constraint::Speeds => given
                .filter_map(|(symbol, known)| {
                    Some(format!("|{symbol}| = {}", steps.term(known.speed?, Q::Speed)))
                })
                .collect(),
            _ => Vec::from_iter(equation()),
        }
    }

    /// The equations in the unknowns that are left, solved, and then the values that they settle.
    fn solve(&self, step: &EliminationStep, steps: &mut Steps<'_>) {
        let Self { answer, knowns, .. } = *self;
        if !step.quadratics.is_empty() {
            steps.say("With the results so far, that is");
            for quadric in step.quadratics.iter() {
                steps.say(&format!("{} = 0", self.quadratic(quadric, steps)));
            }
            steps.say("and the root for this answer is");
        }
        for (pivot, equation) in &step.solved {
            let is_said_below = component_of(*pivot)
                .is_some_and(|(id, _)| step.found.contains(&Input::Velocity(id)))
                && equation.unknowns().count() == 1;
            if !is_said_below || !step.quadratics.is_empty() {
                steps.say(&format!(
                    "{} = {}",
                    self.symbol(*pivot),
                    self.rearranged(*pivot, equation, steps)
                ));
            }
        }
        // A mass follows from the velocities, so it comes after them.
        for index in
            VELOCITIES.into_iter().filter(|&index| step.found.contains(&Input::Velocity(index)))
        {
            steps.say(&format!(
                "so {} = {}",
                SYMBOLS[index],
                steps.vector(&answer.velocities[index], Q::Speed)
            ));
        }
        for body in SIDES.into_iter().filter(|&body| {
            step.found.contains(&Input::Mass(body)) && knowns.finite_mass().is_some()
        }) {
            let other = MASS_SYMBOLS[body.other()];
            let ratio = answer.masses[body] / answer.masses[body.other()];
            let mass = steps.number(answer.masses[body], Q::Mass);
            steps.say(&format!(
                "so {} = {}·{other} = {mass}",
                MASS_SYMBOLS[body],
                steps.term(ratio, Q::Ratio)
            ));
        }
    }

    /// `va′` in 1D, and `va′x` otherwise.
    fn symbol(&self, unknown: usize) -> String {
        match component_of(unknown) {
            Some((id, _)) if self.knowns.dimension == 1 => SYMBOLS[id].into(),
            Some((id, axis)) => format!("{}{}", SYMBOLS[id], AXES[axis].name()),
            None if unknown == RATIO => "r".into(),
            None if unknown == BALANCE => "q".into(),
            None => String::new(),
        }
    }

    /// What the solver's value of an unknown is multiplied by for the working.
    fn unit(&self, unknown: usize) -> f64 {
        match unknown {
            0 | RATIO => 1.0,
            BALANCE => self.speed_unit.powi(2),
            _ => self.speed_unit,
        }
    }

    /// What `equation = 0` makes of the unknown `pivot`.
    fn rearranged(&self, pivot: usize, equation: &Affine, steps: &Steps<'_>) -> String {
        let others = [0].into_iter().chain(equation.unknowns().filter(|&unknown| unknown != pivot));
        let factor = -self.unit(pivot) / equation.0[pivot];
        sum(
            others.map(|unknown| {
                (factor * equation.0[unknown] / self.unit(unknown), self.symbol(unknown))
            }),
            steps,
        )
    }

    /// With the highest powers first, and 1 as the first coefficient.
    fn quadratic(&self, quadric: &Quadric, steps: &Steps<'_>) -> String {
        let mut terms = quadric.terms().to_vec();
        terms.sort_by_key(|&((i, j), _)| (i == 0, j == 0, i, j));
        let scaled = |&((i, j), coefficient): &((usize, usize), f64)| {
            coefficient / self.unit(i) / self.unit(j)
        };
        let product = |(i, j): (usize, usize)| match i {
            0 => self.symbol(j),
            _ if i == j => self.symbol(i) + "²",
            _ => format!("{}·{}", self.symbol(i), self.symbol(j)),
        };
        sum(terms.iter().map(|term| (scaled(term) / scaled(&terms[0]), product(term.0))), steps)
    }
}

/// `3 − 0.5·x`, from each term's coefficient and symbol.
fn sum(terms: impl Iterator<Item = (f64, String)>, steps: &Steps<'_>) -> String {
    let mut text = String::new();
    for (coefficient, symbol) in terms.filter(|(coefficient, _)| *coefficient != 0.0) {
        text += match (text.is_empty(), coefficient < 0.0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " − ",
        };
        text += &match steps.print.bare(coefficient.abs()) {
            size if symbol.is_empty() => size,
            size if size == "1" => symbol,
            size => format!("{size}·{symbol}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}
