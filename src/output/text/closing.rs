//! The text of `closing`.

use collide::length;

use super::{
    page::{PLAIN, Page, STRONG},
    show::{Show, denoised},
};
use crate::{
    jobs::closing::{Closing, trend},
    scenario::units::Quantity as Q,
};

pub fn describe(closing: &Closing, show: &Show<'_>, page: &mut Page) {
    let encounter = &closing.encounter;
    let (relative, normal) = (closing.relative_velocity, encounter.normal.get());
    let (along, across) = (
        normal * closing.closing_speed,
        denoised(encounter.normal.tangential(&relative), length(&relative)),
    );
    let velocity = show.velocities(&[relative, along]);
    let time = |ahead: f64| show.number(encounter.at + ahead, Q::Time);

    if encounter.at != 0.0 {
        page.line("At time", &time(0.0));
    }
    let speed = format!(
        "{} ({})",
        show.number(closing.closing_speed, Q::Speed),
        trend(closing.closing_speed)
    );
    page.row([("Closing speed", PLAIN), (&speed, STRONG)]);
    page.line("Normal", &show.vector(&normal, Q::Ratio));
    page.line("Relative velocity", &velocity(&relative));
    if show.dimension > 1 {
        page.line("  along the normal", &velocity(&along));
        page.line("  across it", &velocity(&across));
    }
    let Some(course) = &encounter.course else { return };
    page.blank();
    page.line("Distance", &show.number(course.approach.distance, Q::Length));
    let closest = show.number(course.approach.closest_distance, Q::Length);
    page.line(
        "Closest approach",
        &format!("{closest} at time {}", time(course.approach.closest_time)),
    );
    if course.radii.is_some() {
        page.line(
            "First touch",
            &course
                .touch
                .map_or_else(|| "none".into(), |touch| format!("at time {}", time(touch.time))),
        );
    }
}
