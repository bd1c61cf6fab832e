//! The steps that the working of several commands has.

use collide::{Normal, Vector, length};

use crate::{
    analysis::{Both, ImpactSpan, VelocityId, setup::normal::NormalSource},
    output::{Steps, without_rounding},
    present::phrases::trend,
    value::Quantity,
};

/// The symbols of the four velocities.
pub const SYMBOLS: [&str; 4] = ["va", "vb", "va′", "vb′"];

pub const MASS_SYMBOLS: Both<&str> = ["ma", "mb"];

/// A speed that is given as a height, or with a drag factor as a skid.
pub struct SpeedFromDistance {
    pub id: VelocityId,
    pub distance: f64,
    pub gravity: f64,
    pub drag: Option<f64>,
    pub speed: f64,
}

pub fn given_speeds(steps: &mut Steps<'_>, speeds: &[SpeedFromDistance]) {
    if !speeds.is_empty() {
        steps.step("Speeds from heights and skids");
    }
    for given in speeds {
        let g = steps.term(given.gravity, Quantity::Acceleration);
        let distance = steps.term(given.distance, Quantity::Length);
        let (formula, numbers) = match given.drag {
            None => ("√(2·g·height)", format!("√(2·{g}·{distance})")),
            Some(drag) => {
                let drag = steps.term(drag, Quantity::Ratio);
                ("√(2·drag·g·length)", format!("√(2·{drag}·{g}·{distance})"))
            }
        };
        let speed = steps.number(given.speed, Quantity::Speed);
        steps.derive(&format!("|{}|", SYMBOLS[given.id]), &[formula, &numbers, &speed]);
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
            let m = steps.term(effective_mass, Quantity::Mass);
            let un = steps.term(closing_speed, Quantity::Speed);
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
    let u = steps.vector_term(relative, Quantity::Speed);
    let n = steps.vector_term(&normal.get(), Quantity::Ratio);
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
