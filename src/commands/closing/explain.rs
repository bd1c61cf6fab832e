//! The working of `closing`.

use collide::length;

use crate::{
    analysis::setup::{course::Course, encounter::Encounter, surfaces::Surfaces},
    commands::pair::distances,
    output::Steps,
    present::working::common,
    record::Scenario,
    value::Quantity as Q,
};

pub fn explain(encounter: &Encounter, scenario: &Scenario<'_>, steps: &mut Steps<'_>) {
    common::given_speeds(steps, &distances::given_speeds(scenario));
    if let Some(surfaces) = &encounter.surfaces {
        return with_shapes(encounter, surfaces, steps);
    }
    common::relative_velocity(steps, encounter.velocities, &encounter.relative_velocity);
    if let Some(Course { positions: [pa, pb], approach, .. }) = &encounter.course {
        let title = if encounter.at == 0.0 {
            "Separation".into()
        } else {
            format!("Separation at time {}", steps.print.number(encounter.at, Q::Time))
        };
        steps.step(&title);
        if encounter.at != 0.0 {
            steps.say(&format!(
                "Each body has moved by its velocity times {}.",
                steps.term(encounter.at, Q::Time)
            ));
        }
        steps.derive(
            "d",
            &[
                "pb − pa",
                &format!(
                    "{} − {}",
                    steps.vector_term(pb, Q::Length),
                    steps.vector_term(pa, Q::Length)
                ),
                &steps.vector(&approach.offset, Q::Length),
            ],
        );
        steps.derive("|d|", &[&steps.number(approach.distance, Q::Length)]);
    }
    common::normal(
        steps,
        &encounter.normal,
        encounter.normal_source,
        encounter.course.as_ref().map(|course| course.approach.offset),
    );
    common::normal_and_tangential(
        steps,
        &encounter.relative_velocity,
        &encounter.normal,
        encounter.closing_speed,
    );
    if let Some(course) = &encounter.course {
        closest_approach(course, steps);
        first_touch(course, steps);
    }
}

fn with_shapes(encounter: &Encounter, surfaces: &Surfaces, steps: &mut Steps<'_>) {
    common::normal(steps, &encounter.normal, encounter.normal_source, None);
    steps.step(&format!("Gap at time {}", steps.print.number(encounter.at, Q::Time)));
    let gap = steps.number(surfaces.manifold.gap, Q::Length);
    steps.derive("gap", &["the least of (b − a) · n, for any point a of A and b of B", &gap]);
    steps.step("Relative velocity where the surfaces are nearest");
    steps.derive(
        "u",
        &["(vb + wb × rb) − (va + wa × ra)", &steps.vector(&encounter.relative_velocity, Q::Speed)],
    );
    common::normal_and_tangential(
        steps,
        &encounter.relative_velocity,
        &encounter.normal,
        encounter.closing_speed,
    );
    steps.step("First touch");
    match surfaces.touch {
        Some(0.0) => steps.say("They touch already."),
        Some(time) => {
            steps.say("The shapes move on in steps, each too short for any of their points to cross the gap.");
            steps.say(&format!(
                "The gap closes after a further time of {}.",
                steps.number(time, Q::Time)
            ));
        }
        None => steps.say("The gap does not close, or not within the time given."),
    }
}

fn closest_approach(Course { approach, .. }: &Course, steps: &mut Steps<'_>) {
    steps.step("Closest approach, after a further time t");
    if approach.closest_time == 0.0 {
        return steps.say("The distance is not shrinking, so they are nearest at t = 0.");
    }
    let d = steps.vector_term(&approach.offset, Q::Length);
    let u = steps.vector_term(&approach.velocity, Q::Speed);
    let numbers = format!("−{d} · {u} / {}²", steps.term(length(&approach.velocity), Q::Speed));
    steps.derive("t", &["−d · u / |u|²", &numbers, &steps.number(approach.closest_time, Q::Time)]);
    let numbers = format!("|{d} + {u}·{}|", steps.term(approach.closest_time, Q::Time));
    steps
        .derive("h", &["|d + u·t|", &numbers, &steps.number(approach.closest_distance, Q::Length)]);
}

fn first_touch(Course { approach, radii, touch, .. }: &Course, steps: &mut Steps<'_>) {
    let Some([ra, rb]) = *radii else { return };
    steps.step("First touch, when the distance is the sum of the radii");
    steps.derive(
        "R",
        &[
            "ra + rb",
            &format!("{} + {}", steps.term(ra, Q::Length), steps.term(rb, Q::Length)),
            &steps.number(ra + rb, Q::Length),
        ],
    );
    match touch {
        None if approach.closest_distance > ra + rb => {
            steps.say("They never come that near, so they miss.")
        }
        None => steps.say("They do not touch within the time given."),
        Some(touch) if touch.time == 0.0 => steps.say("They touch already."),
        Some(touch) => {
            let [t, reach, miss, speed] = steps.terms([
                (approach.closest_time, Q::Time),
                (ra + rb, Q::Length),
                (approach.closest_distance, Q::Length),
                (length(&approach.velocity), Q::Speed),
            ]);
            steps.derive(
                "t_touch",
                &[
                    "t − √(R² − h²) / |u|",
                    &format!("{t} − √({reach}² − {miss}²) / {speed}"),
                    &steps.number(touch.time, Q::Time),
                ],
            );
        }
    }
}
