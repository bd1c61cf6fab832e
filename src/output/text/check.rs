//! The text of `check`: one verdict, and the summary of many.

use super::{
    page::{BAD, GOOD, PLAIN, Page, STRONG},
    show::Show,
};
use crate::{
    jobs::{
        check::{DEFAULT_TOLERANCE, Judgement, summary::Summary},
        results::Cell,
    },
    output::row::given,
    scenario::{
        fault::{flag, listed},
        fields::{BODIES, Field, Kind},
        numbers::{shortest, significant},
        record::Record,
        units::Quantity as Q,
    },
};

/// A deviation below this may be nothing but results printed to two or three digits.
const ROUNDED_OUTPUT: f64 = 0.01;

pub fn describe(judgement: &Judgement<'_>, show: &Show<'_>, page: &mut Page) {
    let (verdict, style) = if judgement.is_right() { ("ok", GOOD) } else { ("wrong", BAD) };
    page.row([("Verdict", PLAIN), (verdict, style)]);
    page.line(
        "Deviation",
        &format!(
            "{} (tolerance {})",
            significant(judgement.deviation, 3),
            shortest(judgement.tolerance)
        ),
    );

    page.headings("observed", "expected");
    let (observed, expected) = (&judgement.observed, judgement.expected.bodies_after());
    for (index, body) in BODIES.iter().enumerate() {
        let label = |noun: &str| format!("{} {noun}", body.letter);
        page.pair(
            &label("velocity"),
            &show.vector(&observed.velocities[index], Q::Speed),
            &show.vector(&expected[index].velocity, Q::Speed),
        );
        if let Some(spin) = observed.spins[index] {
            page.pair(
                &label("spin"),
                &show.spin(&spin, Q::Spin),
                &show.spin(&expected[index].spin, Q::Spin),
            );
        }
        if let (Some(seen), Some(due)) =
            (observed.positions[index], judgement.expected.position_after(index))
        {
            let remark = if observed.positions_are_exact { "" } else { " (for example)" };
            page.pair(
                &label("position"),
                &show.vector(&seen, Q::Length),
                &(show.vector(&due, Q::Length) + remark),
            );
        }
    }
    if judgement.is_right() {
        return;
    }
    page.blank();
    for (index, violation) in judgement.violations.iter().enumerate() {
        let words = violation
            .law
            .words
            .replace("{}", &show.number(violation.amount, violation.law.quantity));
        page.line(if index == 0 { "Broken" } else { "" }, &words);
    }
    for suspect in judgement.diagnosis.iter() {
        let mistake = suspect.mistake();
        page.row([
            ("Diagnosis", PLAIN),
            (&format!("{}: {}", mistake.id, mistake.explanation), STRONG),
        ]);
        page.line("", mistake.remedy);
    }
    if judgement.diagnosis.is_empty() {
        page.line("Diagnosis", "no known mistake gives these numbers");
    }
}

/// What a batch showed. `failed` counts the records that could not be checked.
pub fn summary(summary: &Summary, failed: u64) -> String {
    let (wrong, total) = (summary.wrong, summary.right + summary.wrong);
    let verb =
        |count: u64, one: &'static str, many: &'static str| if count == 1 { one } else { many };
    let mut text = match wrong {
        0 => format!("{total} of {total} {} right.", verb(total, "is", "are")),
        _ => format!("{wrong} of {total} {} wrong.", verb(wrong, "is", "are")),
    };
    if failed > 0 {
        text += &format!(" {failed} more could not be checked.");
    }
    if summary.impacts == 0 && total > 1 {
        text += "\nIn none do the bodies approach, so no impulse was tested; see whether the adapter overwrites va and vb.";
    }
    let leads = summary.leader().is_some();
    let (leading, others): (Vec<_>, Vec<_>) =
        summary.ranking().into_iter().partition(|ranked| leads && ranked.2);
    for (suspect, count, _) in leading {
        let mistake = suspect.mistake();
        let subject =
            if count == wrong && count > 1 { format!("All {count}") } else { count.to_string() };
        text += &format!(
            "\n{subject} {} {}: {}.\n  {}.",
            verb(count, "matches", "match"),
            mistake.id,
            mistake.explanation,
            mistake.remedy
        );
    }
    if let count @ 1.. = summary.unexplained() {
        text += &format!("\n{count} {} no known mistake.", verb(count, "matches", "match"));
        let worst = summary.worst_unexplained;
        let hint = if worst < ROUNDED_OUTPUT {
            " If the engine's output is rounded, raise --tolerance."
        } else {
            ""
        };
        text += &format!("\n  The largest deviation is {}.{hint}", significant(worst, 2));
        if !summary.broken.is_empty() {
            text += &format!(
                "\n  Violations: {}.",
                listed(summary.broken.iter().map(|(law, count)| format!("{law} ({count})")), "and")
            );
        }
    }
    if !others.is_empty() {
        let others =
            others.iter().map(|(suspect, count, _)| format!("{} ({count})", suspect.mistake().id));
        text += &format!("\nSome match {}, perhaps by chance.", listed(others, "or"));
    }
    if let Some(example) = summary.simplest() {
        text += &format!("\nThe simplest that fails:\n  {}", example.command);
    }
    text
}

/// The command line that checks this one record again, to the last bit.
pub fn command(record: &Record, dimension: usize, tolerance: f64) -> String {
    let mut text = String::from("collide check");
    for field in record.given().iter().filter(|&field| field != Field::Id) {
        let numbers = |numbers: &[f64]| {
            numbers.iter().map(|&number| shortest(number)).collect::<Vec<_>>().join(",")
        };
        let value = match given(record, field, None) {
            Some(Cell::Number(number)) => shortest(number),
            Some(Cell::Vector(spin)) if field.spec().kind == Kind::Spin && dimension < 3 => {
                shortest(spin.z)
            }
            Some(Cell::Vector(vector)) => numbers(&vector.as_slice()[..dimension]),
            Some(Cell::Moments(moments)) => numbers(moments),
            Some(Cell::Word(word)) => word.into(),
            Some(Cell::Switch(true)) => String::new(),
            _ => continue,
        };
        text += format!(" {} {value}", flag(field.name())).trim_end();
        if field == Field::Restitution && value.parse().is_ok_and(|e: f64| e > 1.0) {
            text += " --superelastic";
        }
    }
    if tolerance != DEFAULT_TOLERANCE {
        text += &format!(" --tolerance {}", shortest(tolerance));
    }
    text
}
