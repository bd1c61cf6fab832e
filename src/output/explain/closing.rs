//! The working of `closing`.

use collide::length;

use super::Sheet;
use crate::{
    jobs::closing::Closing,
    scenario::{encounter::Course, units::Quantity as Q},
};

pub fn explain(closing: &Closing, sheet: &mut Sheet<'_>) {
    let encounter = &closing.encounter;
    sheet.relative_velocity(encounter.velocities, &closing.relative_velocity);
    if let Some(Course { positions: [pa, pb], approach, .. }) = &encounter.course {
        let title = if encounter.at == 0.0 {
            "Separation".into()
        } else {
            format!("Separation at time {}", sheet.show.number(encounter.at, Q::Time))
        };
        sheet.step(&title);
        if encounter.at != 0.0 {
            sheet.say(&format!(
                "Each body has moved by its velocity times {}.",
                sheet.n(encounter.at)
            ));
        }
        sheet.derive(
            "d",
            &[
                "pb − pa",
                &format!("{} − {}", sheet.v(pb), sheet.v(pa)),
                &sheet.vector(&approach.offset, Q::Length),
            ],
        );
        sheet.derive("|d|", &[&sheet.number(approach.distance, Q::Length)]);
    }
    sheet.normal(
        &encounter.normal,
        encounter.normal_source,
        encounter.course.as_ref().map(|course| course.approach.offset),
    );
    sheet.normal_and_tangential(
        &closing.relative_velocity,
        &encounter.normal,
        closing.closing_speed,
    );
    if let Some(course) = &encounter.course {
        closest_approach(course, sheet);
        first_touch(course, sheet);
    }
}

fn closest_approach(Course { approach, .. }: &Course, sheet: &mut Sheet<'_>) {
    sheet.step("Closest approach, a time t from then");
    if approach.closest_time == 0.0 {
        return sheet.say("The distance is not shrinking, so they are nearest at t = 0.");
    }
    let (d, u) = (sheet.v(&approach.offset), sheet.v(&approach.velocity));
    let numbers = format!("−{d} · {u} / {}²", sheet.n(length(&approach.velocity)));
    sheet.derive("t", &["−d · u / |u|²", &numbers, &sheet.number(approach.closest_time, Q::Time)]);
    let numbers = format!("|{d} + {u}·{}|", sheet.n(approach.closest_time));
    sheet
        .derive("h", &["|d + u·t|", &numbers, &sheet.number(approach.closest_distance, Q::Length)]);
}

fn first_touch(Course { approach, radii, touch, .. }: &Course, sheet: &mut Sheet<'_>) {
    let Some([ra, rb]) = *radii else { return };
    sheet.step("First touch, when the distance is the sum of the radii");
    sheet.derive(
        "R",
        &[
            "ra + rb",
            &format!("{} + {}", sheet.n(ra), sheet.n(rb)),
            &sheet.number(ra + rb, Q::Length),
        ],
    );
    match touch {
        None if approach.closest_distance > ra + rb => {
            sheet.say("They never come that near, so they miss.")
        }
        None => sheet.say("They do not touch within the time given."),
        Some(touch) if touch.time == 0.0 => sheet.say("They are that near already."),
        Some(touch) => {
            let [t, reach, miss, speed] = [
                approach.closest_time,
                ra + rb,
                approach.closest_distance,
                length(&approach.velocity),
            ]
            .map(|value| sheet.n(value));
            sheet.derive(
                "t_touch",
                &[
                    "t − √(R² − h²) / |u|",
                    &format!("{t} − √({reach}² − {miss}²) / {speed}"),
                    &sheet.number(touch.time, Q::Time),
                ],
            );
        }
    }
}
