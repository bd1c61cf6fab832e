//! The text of `closing`.

use collide::{Vector, length};

use crate::{
    analysis::setup::encounter::Encounter,
    output::{PLAIN, Page, Printer, STRONG, without_rounding},
    present::phrases::closing_speed,
    value::Quantity as Q,
};

pub fn describe(encounter: &Encounter, print: &Printer<'_>, page: &mut Page) {
    let relative = encounter.relative_velocity;
    let normal = encounter.normal.get();
    let along = encounter.normal_velocity();
    let across = without_rounding(encounter.normal.tangential(&relative), length(&relative));
    let velocity = |velocity: &Vector| print.velocity(velocity);
    let time = |ahead: f64| print.number(encounter.at + ahead, Q::Time);

    if encounter.at != 0.0 {
        page.line("At time", &time(0.0));
    }
    let speed = closing_speed(encounter.closing_speed, print);
    page.row([("Closing speed", PLAIN), (&speed, STRONG)]);
    page.line("Normal", &print.vector(&normal, Q::Ratio));
    page.line("Relative velocity", &velocity(&relative));
    if print.dimension > 1 {
        page.line("  along the normal", &velocity(&along));
        page.line("  across it", &velocity(&across));
    }
    if encounter.course.is_some() || encounter.surfaces.is_some() {
        page.blank();
    }
    if let Some(course) = &encounter.course {
        let of = if encounter.surfaces.is_some() { " between the centres" } else { "" };
        page.line("Distance", &(print.number(course.approach.distance, Q::Length) + of));
        let closest = print.number(course.approach.closest_distance, Q::Length);
        page.line(
            "Closest approach",
            &format!("{closest} at time {}", time(course.approach.closest_time)),
        );
    }
    if let Some(gap) = encounter.gap() {
        if encounter.surfaces.is_some() {
            let remark = if gap < 0.0 { " (they overlap)" } else { " between the surfaces" };
            page.line("Gap", &(print.number(gap, Q::Length) + remark));
        }
        let touch = encounter.time_to_touch().map(|ahead| format!("at time {}", time(ahead)));
        page.line("First touch", touch.as_deref().unwrap_or("none"));
    }
}
