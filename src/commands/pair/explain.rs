//! The steps that the working of several commands has.

use collide::{Normal, Vector, length};

use super::{normal::NormalSource, text::trend};
use crate::{
    output::{Steps, without_rounding},
    value::Quantity,
};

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
            let numbers =
                format!("{} / {}", steps.vector_term(&offset), steps.term(length(&offset)));
            steps.derive("n", &["(pb − pa) / |pb − pa|", &numbers, &unit]);
        }
        (NormalSource::Given, _) => {
            steps.derive("n", &[&format!("{unit}, as given, with length 1")])
        }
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
            &format!("{} − {}", steps.vector_term(&vb), steps.vector_term(&va)),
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
    let (u, n) = (steps.vector_term(relative), steps.vector_term(&normal.get()));
    let result =
        format!("{} ({})", steps.number(closing_speed, Quantity::Speed), trend(closing_speed));
    steps.derive("un", &["u · n", &format!("{u} · {n}"), &result]);
    if steps.print.dimension > 1 {
        let tangential = without_rounding(normal.tangential(relative), length(relative));
        steps.derive(
            "ut",
            &[
                "u − un·n",
                &format!("{u} − {}·{n}", steps.term(closing_speed)),
                &steps.vector(&tangential, Quantity::Speed),
            ],
        );
    }
}
