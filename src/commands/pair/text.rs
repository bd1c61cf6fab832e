//! Phrases and rows of text that several commands use.

use collide::{Slip, Vector, length};

use super::{
    outcome::{Outcome, energy},
    resolution::Resolution,
};
use crate::{
    output::{Page, Printer},
    record::{BODIES, Field, Scenario},
    value::{
        DISTANCES, Part,
        Quantity::{Angle, Energy, Length, Speed},
    },
};

pub fn trend(closing_speed: f64) -> &'static str {
    match closing_speed {
        0.0 => "steady",
        ..0.0 => "approaching",
        _ => "separating",
    }
}

/// "-7 (approaching)"
pub fn closing_speed(speed: f64, print: &Printer<'_>) -> String {
    format!("{} ({})", print.number(speed, Speed), trend(speed))
}

pub fn slip(slip: Slip) -> &'static str {
    match slip {
        Slip::Sticks => "sticks",
        Slip::Slides => "slides",
    }
}

/// `None` is for bodies that stick.
pub fn bounce(restitution: Option<f64>, print: &Printer<'_>) -> String {
    restitution.map_or("they stick".into(), |e| format!("restitution {}", print.bare(e)))
}

/// What was done to keep an impact from gaining energy.
pub fn energy_limit(resolution: &Resolution, print: &Printer<'_>, page: &mut Page) {
    if let Some(law) = resolution.changed_law() {
        page.line("Law", &format!("{law}, as Newton's would gain energy"));
    }
    if let Some(lowered) = resolution.lowered_restitution() {
        page.line(
            "Restitution used",
            &format!("{}, as more would gain energy", print.bare(lowered)),
        );
    }
}

/// Where the scenario has heights or skids: those that it gives or asks for, and those afterwards.
pub fn distances(outcome: &Outcome, scenario: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
    let record = scenario.record;
    for part in (record.parts_given() | record.unknown_parts) & DISTANCES {
        for (index, body) in BODIES.into_iter().enumerate() {
            let distance = |velocity: &Vector| {
                let distance = part.of(velocity, || record.deceleration(part, body).ok());
                distance.map(|distance| print.number(distance, Length))
            };
            let (before, after) = (&outcome.before[index], &outcome.after[index]);
            let is_given = record
                .get(Field::Velocity.of(body))
                .is_some_and(|value| value.parts().contains(part))
                || record.unknown.has(Field::Velocity.of(body))
                    && record.unknown_parts.contains(part);
            let velocity =
                if part == Part::Height { outcome.rising_velocity(index) } else { after.velocity };
            if let Some(after) = distance(&velocity).filter(|_| !after.mass.is_infinite()) {
                let before = distance(&before.velocity).filter(|_| is_given).unwrap_or_default();
                page.pair(&format!("{} {}", body.letter(), part.name()), &before, &after);
            }
        }
    }
}

/// Each body's change of velocity, and in 2D where the force on it comes from.
pub fn delta_v(outcome: &Outcome, print: &Printer<'_>, page: &mut Page) {
    page.blank();
    for (index, change) in
        outcome.changes.iter().enumerate().filter(|(_, change)| **change != Vector::zeros())
    {
        let mut text = match print.dimension {
            1 => print.vector(change, Speed),
            2 => print.polar(change),
            _ => format!(
                "{}, that is {}",
                print.number(length(change), Speed),
                print.vector(change, Speed)
            ),
        };
        if let Some(pdof) = outcome.pdof(index).filter(|_| print.dimension == 2) {
            text += &format!(" (force from {} clockwise of its travel)", print.number(pdof, Angle));
        }
        page.line(&format!("{} delta-V", BODIES[index].letter()), &text);
    }
}

/// The kinetic energy before and after, or without a mass the share of it that is lost.
pub fn kinetic_energy(outcome: &Outcome, print: &Printer<'_>, page: &mut Page) {
    let (before, after) = (energy(&outcome.before), energy(&outcome.after));
    if outcome.has_mass && print.has_mass_unit {
        let after = energy_after(after, before, outcome.energy_lost, print);
        page.pair("Kinetic energy", &print.number(before, Energy), &after);
    } else if before > 0.0 {
        page.pair("Kinetic energy", "100%", &print.percentage(after / before));
    }
}

/// "20.416 (34.1% lost)"
fn energy_after(after: f64, before: f64, lost: f64, print: &Printer<'_>) -> String {
    let verb = if lost > 0.0 { "lost" } else { "gained" };
    // A moving wall does work, and then the totals differ by something else.
    let is_share_of_total = before > 0.0 && (before - after - lost).abs() <= 1e-9 * before;
    let remark = match lost {
        0.0 => String::new(),
        _ if is_share_of_total => {
            format!(" ({} {verb})", print.percentage((lost / before).abs()))
        }
        _ => format!(" ({} {verb} at the contact)", print.number(lost.abs(), Energy)),
    };
    print.number(after, Energy) + &remark
}
