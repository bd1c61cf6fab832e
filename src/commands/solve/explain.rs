//! The working of `solve`: the constraints in the order that the solver used them.

use collide::Vector;

use super::{
    answer::Answer,
    candidates::EXACT,
    knowns::{Knowns, MASSES, VELOCITIES},
    solved::Solved,
    state::Constraint,
};
use crate::{
    output::Steps,
    record::{Field, Fields, Key, KeySet},
    value::{Quantity as Q, angle_of, listed},
};

const SYMBOLS: [&str; 4] = ["va", "vb", "va′", "vb′"];

pub fn explain(solved: &Solved, steps: &mut Steps<'_>) {
    let (answer, knowns) = (&solved.answer, &solved.knowns);
    let mut open = answer.steps.iter().fold(KeySet::default(), |open, step| open | step.found);
    let mut shown = Vec::new();
    for step in &answer.steps {
        let names = step.constraints.iter().map(|constraint| name(constraint, answer));
        let title = listed(names, "and");
        steps.step(&(title[..1].to_uppercase() + &title[1..]));
        for constraint in step.constraints.iter() {
            if !shown.contains(&constraint) {
                shown.push(constraint);
                equations(constraint, answer, knowns, Key::all(Fields::all()).collect(), steps)
                    .iter()
                    .for_each(|formula| steps.say(formula));
            }
            if !matches!(constraint, Constraint::Headings | Constraint::Speeds) {
                equations(constraint, answer, knowns, open, steps)
                    .iter()
                    .for_each(|numbers| steps.say(numbers));
            }
        }
        // A mass follows from the velocities, so it comes after them.
        for index in (0..4).filter(|&index| step.found.has(VELOCITIES[index])) {
            steps.say(&format!(
                "so {} = {}",
                SYMBOLS[index],
                steps.vector(&answer.velocities[index], Q::Speed)
            ));
        }
        for body in (0..2).filter(|&body| step.found.has(MASSES[body])) {
            steps.say(&format!(
                "so {} = {}",
                MASSES[body],
                steps.number(answer.masses[body], Q::Mass)
            ));
        }
        open = open - step.found;
    }
    if !answer.steps.is_empty() && answer.misses(knowns).iter().any(|&miss| miss > EXACT) {
        steps.say("The given values cannot all hold exactly, so this is the nearest fit.");
    }
    derived(answer, knowns, steps);
}

fn name(constraint: Constraint, answer: &Answer) -> &'static str {
    match constraint {
        Constraint::Headings => "the given headings",
        Constraint::Speeds => "the given speeds",
        Constraint::Momentum if answer.masses.iter().any(|mass| mass.is_infinite()) => {
            "the immovable body"
        }
        Constraint::Momentum => "momentum",
        Constraint::Stick => "sticking",
        Constraint::AlongNormal => "the impulse's direction",
        Constraint::Restitution => "restitution",
        Constraint::Unchanged => "no collision",
    }
}

/// A constraint's equations, with symbols for the fields in `open` and numbers for the rest.
fn equations(
    constraint: Constraint,
    answer: &Answer,
    knowns: &Knowns,
    open: KeySet,
    steps: &Steps<'_>,
) -> Vec<String> {
    let term = |key: Key, symbol: &str, number: String| {
        if open.has(key) { symbol.to_owned() } else { number }
    };
    let [va, vb, va_after, vb_after] = std::array::from_fn(|index| {
        term(VELOCITIES[index], SYMBOLS[index], steps.vector_term(&answer.velocities[index]))
    });
    let [ma, mb] = [0, 1]
        .map(|body| term(MASSES[body], &MASSES[body].to_string(), steps.term(answer.masses[body])));
    let e =
        term(Field::Restitution.into(), "e", steps.term(answer.restitution.unwrap_or_default()));
    let n = knowns.normal.map_or_else(
        || "n".into(),
        |normal| term(Field::Normal.into(), "n", steps.vector_term(&normal.get())),
    );
    let given = SYMBOLS.iter().zip(&knowns.velocities);
    let equation = match constraint {
        Constraint::Headings => {
            return given
                .filter_map(|(symbol, known)| {
                    Some(format!(
                        "{symbol} points at {}",
                        steps.print.number(angle_of(&known.heading?), Q::Angle)
                    ))
                })
                .collect();
        }
        Constraint::Speeds => {
            return given
                .filter_map(|(symbol, known)| {
                    Some(format!("|{symbol}| = {}", steps.term(known.speed?)))
                })
                .collect();
        }
        Constraint::Momentum if answer.masses[0].is_infinite() => format!("{va_after} = {va}"),
        Constraint::Momentum if answer.masses[1].is_infinite() => format!("{vb_after} = {vb}"),
        Constraint::Momentum => {
            format!("{ma}·{va} + {mb}·{vb} = {ma}·{va_after} + {mb}·{vb_after}")
        }
        Constraint::Stick => format!("{va_after} = {vb_after}"),
        Constraint::AlongNormal => {
            format!("({vb_after} − {va_after}) − ({vb} − {va}) lies along {n}")
        }
        Constraint::Restitution if knowns.dimension == 1 => {
            format!("{vb_after} − {va_after} = −{e}·({vb} − {va})")
        }
        Constraint::Restitution => {
            let remark = if knowns.normal.is_none() { ", with n along the impulse" } else { "" };
            format!("({vb_after} − {va_after}) · {n} = −{e}·({vb} − {va}) · {n}{remark}")
        }
        Constraint::Unchanged => format!("{va_after} = {va} and {vb_after} = {vb}"),
    };
    vec![equation]
}

/// The normal and the restitution, which follow from the velocities.
fn derived(answer: &Answer, knowns: &Knowns, steps: &mut Steps<'_>) {
    let Some(normal) = answer.normal.map(|normal| normal.get()) else { return };
    let [before, after]: [Vector; 2] = answer.relative();
    if knowns.normal.is_none() && knowns.dimension > 1 {
        steps.step("Normal, along the change of the relative velocity u = vb − va");
        let change = format!("{} − {}", steps.vector_term(&after), steps.vector_term(&before));
        steps.derive(
            "n",
            &[
                "(u′ − u) / |u′ − u|",
                &format!("({change}) / |{change}|"),
                &steps.vector(&normal, Q::Ratio),
            ],
        );
    }
    if let Some(restitution) =
        answer.restitution.filter(|_| knowns.restitution.is_none() && !knowns.stick)
    {
        steps.step("Restitution");
        let numbers =
            format!("−{} / {}", steps.term(after.dot(&normal)), steps.term(before.dot(&normal)));
        steps.derive(
            "e",
            &[
                "−((vb′ − va′) · n) / ((vb − va) · n)",
                &numbers,
                &steps.number(restitution, Q::Ratio),
            ],
        );
    }
}
