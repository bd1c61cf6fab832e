//! The steps that the working of several commands has.

use collide::{Normal, Vector, length};

use super::{fields::VELOCITIES, force::ImpactSpan, normal::NormalSource, text::trend};
use crate::{
    output::{Steps, without_rounding},
    record::Scenario,
    value::{Part, Quantity, Value},
};

/// The symbols of [`VELOCITIES`].
pub const SYMBOLS: [&str; 4] = ["va", "vb", "va′", "vb′"];

/// The speeds that are given as a height or a skid.
pub fn given_speeds(steps: &mut Steps<'_>, scenario: &Scenario<'_>) {
    let record = scenario.record;
    let mut title = Some("Speeds from heights and skids");
    for (key, symbol) in VELOCITIES.into_iter().zip(SYMBOLS) {
        if let Some(Value::Vector(parts)) = record.get(key)
            && let Some((part @ (Part::Height | Part::Skid), distance)) = parts.magnitude()
            && let Ok(Some(speed)) = record.speed(key, parts)
            && let [Ok(gravity), Ok(whole)] =
                [Part::Height, part].map(|part| record.deceleration(part, key.scope))
        {
            title.take().inspect(|title| steps.step(title));
            let (g, distance) = (
                steps.term(gravity, Quantity::Acceleration),
                steps.term(distance, Quantity::Length),
            );
            let drag = steps.term(whole / gravity, Quantity::Ratio);
            let (formula, numbers) = match part {
                Part::Height => ("√(2·g·height)", format!("√(2·{g}·{distance})")),
                _ => ("√(2·drag·g·length)", format!("√(2·{drag}·{g}·{distance})")),
            };
            steps.derive(
                &format!("|{symbol}|"),
                &[formula, &numbers, &steps.number(speed, Quantity::Speed)],
            );
        }
    }
}

/// `effective_mass` and `closing_speed` are along the normal, and `impulse` is the whole one's size.
pub fn average_force(
    steps: &mut Steps<'_>,
    span: ImpactSpan,
    impulse: f64,
    effective_mass: f64,
    closing_speed: f64,
) {
    steps.step("Average force");
    let (formula, numbers) = match span {
        ImpactSpan::Duration(duration) => (
            "|impulse| / duration",
            format!(
                "{} / {}",
                steps.term(impulse, Quantity::Impulse),
                steps.term(duration, Quantity::Time)
            ),
        ),
        ImpactSpan::Distance(distance) => {
            let (m, un) = (
                steps.term(effective_mass, Quantity::Mass),
                steps.term(closing_speed, Quantity::Speed),
            );
            (
                "m·un² / (2·distance)",
                format!("{m}·{un}² / (2·{})", steps.term(distance, Quantity::Length)),
            )
        }
    };
    let force = span.average_force(impulse, effective_mass, closing_speed);
    steps.derive("F", &[formula, &numbers, &steps.number(force, Quantity::Force)]);
}

/// Where the normal came from; `offset` is `pb − pa`.
pub fn normal(
    steps: &mut Steps<'_>,
    normal: &Normal,
    source: NormalSource,
    offset: Option<Vector>,
) {
    steps.step("Normal, from A to B");
    let unit = steps.vector(&normal.get(), Quantity::Ratio);
    match (source, offset) {
        (NormalSource::Centres, Some(offset)) if offset != Vector::zeros() => {
            let numbers = format!(
                "{} / {}",
                steps.vector_term(&offset, Quantity::Length),
                steps.term(length(&offset), Quantity::Length)
            );
            steps.derive("n", &["(pb − pa) / |pb − pa|", &numbers, &unit]);
        }
        (NormalSource::Given, _) => {
            steps.derive("n", &[&format!("{unit}, as given, with length 1")])
        }
        (NormalSource::Surfaces, _) => steps.derive(
            "n",
            &[&format!(
                "{unit}, the direction in which the shapes overlap least or lie furthest apart"
            )],
        ),
        (NormalSource::Impulse, _) => {
            steps.derive("n", &[&format!("{unit}, the direction of the impulse that joins them")])
        }
        _ => steps.derive("n", &[&format!("{unit}, along va − vb: the bodies meet head-on")]),
    }
}

pub fn relative_velocity(steps: &mut Steps<'_>, [va, vb]: [Vector; 2], relative: &Vector) {
    steps.step("Relative velocity");
    steps.derive(
        "u",
        &[
            "vb − va",
            &format!(
                "{} − {}",
                steps.vector_term(&vb, Quantity::Speed),
                steps.vector_term(&va, Quantity::Speed)
            ),
            &steps.vector(relative, Quantity::Speed),
        ],
    );
}

pub fn normal_and_tangential(
    steps: &mut Steps<'_>,
    relative: &Vector,
    normal: &Normal,
    closing_speed: f64,
) {
    steps.step(if steps.print.dimension == 1 {
        "Closing speed"
    } else {
        "Normal and tangential parts"
    });
    let (u, n) = (
        steps.vector_term(relative, Quantity::Speed),
        steps.vector_term(&normal.get(), Quantity::Ratio),
    );
    let result =
        format!("{} ({})", steps.number(closing_speed, Quantity::Speed), trend(closing_speed));
    steps.derive("un", &["u · n", &format!("{u} · {n}"), &result]);
    if steps.print.dimension > 1 {
        let tangential = without_rounding(normal.tangential(relative), length(relative));
        steps.derive(
            "ut",
            &[
                "u − un·n",
                &format!("{u} − {}·{n}", steps.term(closing_speed, Quantity::Speed)),
                &steps.vector(&tangential, Quantity::Speed),
            ],
        );
    }
}
