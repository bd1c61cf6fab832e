//! The text of `simulate`: how it ended, the first events, and the bodies at the end.

use collide::{Ball, Event, Partner, Vector};

use super::{
    run::Ending,
    setup::NamedScene,
    totals::{energy, momentum, spin},
};
use crate::{
    output::{PLAIN, Page, Printer, STRONG, plot::chart::axis_label, without_rounding},
    value::{Quantity as Q, escape_controls},
};

pub const MAX_EVENTS: usize = 12;
const MAX_BODIES: usize = 30;

pub fn describe(
    setup: &NamedScene,
    ending: &Ending,
    events: &[Event],
    print: &Printer<'_>,
    page: &mut Page,
) {
    let scene = &setup.scene;
    page.row([("Collisions", PLAIN), (&ending.collisions.to_string(), STRONG)]);
    page.line("Time", &print.number(ending.time, Q::Time));
    page.line("End", &ending.reason(setup));
    if !events.is_empty() {
        list_events(setup, events, print, page);
    }
    if let more @ 1.. = ending.collisions - events.len() as u64 {
        page.remark(&format!("and {more} more, which --events lists"));
    }
    list_bodies(setup, ending, print, page);
    if let more @ 1.. = ending.balls.len().saturating_sub(MAX_BODIES) {
        page.remark(&format!("and {more} more, which --final lists"));
    }

    if !print.has_mass_unit {
        return;
    }
    let states = [&scene.balls, &ending.balls];
    let has_gravity = scene.gravity != Vector::zeros();
    let label = if has_gravity { "Kinetic and potential energy" } else { "Kinetic energy" };
    let [before, after] = states.map(|balls| print.number(energy(scene, balls), Q::Energy));
    let mut totals = vec![vec![label.into(), before, after]];
    if scene.walls.is_empty()
        && !has_gravity
        && scene.balls.iter().all(|ball| !ball.body.mass.is_infinite())
    {
        let scale = scene.balls.iter().map(|ball| ball.body.momentum().amax()).sum();
        let [before, after] =
            states.map(|balls| print.vector(&without_rounding(momentum(balls), scale), Q::Impulse));
        totals.push(vec!["Momentum".into(), before, after]);
    }
    page.table(&["", "before", "after"].map(String::from), totals.into_iter());
}

/// Without its unit, which the heading has; and without what is rounding beside `scale`.
fn bare(vector: &Vector, scale: f64, quantity: Q, print: &Printer<'_>) -> String {
    print.bare_vector(&without_rounding(*vector, scale).map(|part| print.converted(part, quantity)))
}

fn headings(columns: &[(&str, Q)], print: &Printer<'_>) -> Vec<String> {
    columns.iter().map(|&(name, quantity)| axis_label(name, print.unit(quantity))).collect()
}

fn list_events(setup: &NamedScene, events: &[Event], print: &Printer<'_>, page: &mut Page) {
    let number = |value: f64, quantity: Q| print.bare(print.converted(value, quantity));
    let row = |event: &Event| {
        let [a, b] = setup.names(event.pair).map(escape_controls);
        let [va, vb] =
            event.velocities.map(|velocity| bare(&velocity, -event.closing_speed, Q::Speed, print));
        vec![
            number(event.time, Q::Time),
            format!("{a} – {b}"),
            number(event.closing_speed, Q::Speed),
            if print.has_mass_unit { number(event.impulse, Q::Impulse) } else { String::new() },
            if matches!(event.pair.b, Partner::Ball(_)) { format!("{va} and {vb}") } else { va },
        ]
    };
    let columns = [
        ("time", Q::Time),
        ("collision", Q::Ratio),
        ("closing speed", Q::Speed),
        ("impulse", Q::Impulse),
        ("velocities after", Q::Speed),
    ];
    page.table(&headings(&columns, print), events.iter().map(row));
}

fn list_bodies(setup: &NamedScene, ending: &Ending, print: &Printer<'_>, page: &mut Page) {
    let all = || setup.scene.balls.iter().chain(&ending.balls);
    let largest = |of: fn(&Ball) -> Vector| all().map(|ball| of(ball).amax()).fold(0.0, f64::max);
    let length = largest(|ball| ball.position);
    let speed = largest(|ball| ball.body.velocity);
    let turns = ending.balls.iter().any(|ball| spin(ball).is_some());
    let row = |(name, ball): (&String, &Ball)| {
        let spin = spin(ball)
            .map(|spin| print.bare_spin(&spin.map(|part| print.converted(part, Q::Spin))));
        let position = bare(&ball.position, length, Q::Length, print);
        let velocity = bare(&ball.body.velocity, speed, Q::Speed, print);
        [escape_controls(name).into(), position, velocity].into_iter().chain(spin).collect()
    };
    let columns = [
        ("at the end", Q::Ratio),
        ("position", Q::Length),
        ("velocity", Q::Speed),
        ("spin", Q::Spin),
    ];
    let rows = setup.ball_names.iter().zip(&ending.balls).take(MAX_BODIES).map(row);
    page.table(&headings(&columns[..3 + usize::from(turns)], print), rows);
}
