//! The working of `solve`: the laws in the order that the solver used them.

use collide::Vector;

use super::Sheet;
use crate::{
    jobs::solve::{Answer, EXACT, Law, Solved},
    scenario::{
        fault::listed,
        fields::{Field, Fields},
        knowns::{Knowns, VELOCITIES},
        units::Quantity as Q,
        values::angle_of,
    },
};

const SYMBOLS: [&str; 4] = ["va", "vb", "va′", "vb′"];

pub fn explain(solved: &Solved, sheet: &mut Sheet<'_>) {
    let (answer, knowns) = (&solved.answer, &solved.knowns);
    let mut open = answer.steps.iter().fold(Fields::default(), |open, step| open | step.found);
    let mut shown = Vec::new();
    for step in &answer.steps {
        let names = step.laws.iter().map(|law| name(law, answer));
        let title = listed(names, "and");
        sheet.step(&(title[..1].to_uppercase() + &title[1..]));
        for law in step.laws.iter() {
            if !shown.contains(&law) {
                shown.push(law);
                equations(law, answer, knowns, Field::all(|_| true), sheet)
                    .iter()
                    .for_each(|formula| sheet.say(formula));
            }
            if !matches!(law, Law::Headings | Law::Speeds) {
                equations(law, answer, knowns, open, sheet)
                    .iter()
                    .for_each(|numbers| sheet.say(numbers));
            }
        }
        // A mass follows from the velocities, so it comes after them.
        let masses = Fields::of(&[Field::Ma, Field::Mb]);
        for field in (step.found - masses).iter().chain((step.found & masses).iter()) {
            let (symbol, value) = match VELOCITIES.iter().position(|&velocity| velocity == field) {
                Some(index) => (SYMBOLS[index], sheet.vector(&answer.velocities[index], Q::Speed)),
                None => (
                    field.name(),
                    sheet.number(answer.masses[usize::from(field == Field::Mb)], Q::Mass),
                ),
            };
            sheet.say(&format!("so {symbol} = {value}"));
        }
        open = open - step.found;
    }
    if !answer.steps.is_empty() && answer.misses(knowns).iter().any(|&miss| miss > EXACT) {
        sheet.say("More is given than the laws allow exactly, so this is the nearest fit.");
    }
    derived(answer, knowns, sheet);
}

fn name(law: Law, answer: &Answer) -> &'static str {
    match law {
        Law::Headings => "the given headings",
        Law::Speeds => "the given speeds",
        Law::Momentum if answer.masses.iter().any(|mass| mass.is_infinite()) => {
            "the immovable body"
        }
        Law::Momentum => "momentum",
        Law::Stick => "sticking",
        Law::AlongNormal => "the impulse's direction",
        Law::Restitution => "restitution",
        Law::Unchanged => "no collision",
    }
}

/// A law's equations, with symbols for the fields in `open` and numbers for the rest.
fn equations(
    law: Law,
    answer: &Answer,
    knowns: &Knowns,
    open: Fields,
    sheet: &Sheet<'_>,
) -> Vec<String> {
    let term = |field: Field, symbol: &str, number: String| {
        if open.has(field) { symbol.to_owned() } else { number }
    };
    let [va, vb, va_after, vb_after] = std::array::from_fn(|index| {
        term(VELOCITIES[index], SYMBOLS[index], sheet.v(&answer.velocities[index]))
    });
    let [ma, mb] = [(Field::Ma, 0), (Field::Mb, 1)]
        .map(|(field, body)| term(field, field.name(), sheet.n(answer.masses[body])));
    let e = term(Field::Restitution, "e", sheet.n(answer.restitution.unwrap_or_default()));
    let n = knowns
        .normal
        .map_or_else(|| "n".into(), |normal| term(Field::Normal, "n", sheet.v(&normal.get())));
    let given = SYMBOLS.iter().zip(&knowns.velocities);
    let equation = match law {
        Law::Headings => {
            return given
                .filter_map(|(symbol, known)| {
                    Some(format!(
                        "{symbol} points at {}",
                        sheet.show.number(angle_of(&known.heading?), Q::Angle)
                    ))
                })
                .collect();
        }
        Law::Speeds => {
            return given
                .filter_map(|(symbol, known)| {
                    Some(format!("|{symbol}| = {}", sheet.n(known.speed?)))
                })
                .collect();
        }
        Law::Momentum if answer.masses[0].is_infinite() => format!("{va_after} = {va}"),
        Law::Momentum if answer.masses[1].is_infinite() => format!("{vb_after} = {vb}"),
        Law::Momentum => format!("{ma}·{va} + {mb}·{vb} = {ma}·{va_after} + {mb}·{vb_after}"),
        Law::Stick => format!("{va_after} = {vb_after}"),
        Law::AlongNormal => format!("({vb_after} − {va_after}) − ({vb} − {va}) lies along {n}"),
        Law::Restitution if knowns.dimension == 1 => {
            format!("{vb_after} − {va_after} = −{e}·({vb} − {va})")
        }
        Law::Restitution => {
            let remark = if knowns.normal.is_none() { ", with n along the impulse" } else { "" };
            format!("({vb_after} − {va_after}) · {n} = −{e}·({vb} − {va}) · {n}{remark}")
        }
        Law::Unchanged => format!("{va_after} = {va} and {vb_after} = {vb}"),
    };
    vec![equation]
}

/// The normal and the restitution, which follow from the velocities.
fn derived(answer: &Answer, knowns: &Knowns, sheet: &mut Sheet<'_>) {
    let Some(normal) = answer.normal.map(|normal| normal.get()) else { return };
    let [before, after]: [Vector; 2] = answer.relative();
    if knowns.normal.is_none() && knowns.dimension > 1 {
        sheet.step("Normal, along the change of the relative velocity u = vb − va");
        let change = format!("{} − {}", sheet.v(&after), sheet.v(&before));
        sheet.derive(
            "n",
            &[
                "(u′ − u) / |u′ − u|",
                &format!("({change}) / |{change}|"),
                &sheet.vector(&normal, Q::Ratio),
            ],
        );
    }
    if let Some(restitution) =
        answer.restitution.filter(|_| knowns.restitution.is_none() && !knowns.stick)
    {
        sheet.step("Restitution");
        let numbers =
            format!("−{} / {}", sheet.n(after.dot(&normal)), sheet.n(before.dot(&normal)));
        sheet.derive(
            "e",
            &[
                "−((vb′ − va′) · n) / ((vb − va) · n)",
                &numbers,
                &sheet.number(restitution, Q::Ratio),
            ],
        );
    }
}
