//! Phrases and rows of text that several commands use.

use collide::Slip;

use crate::{
    analysis::setup::resolution::Resolution,
    output::{Page, Printer},
    value::Quantity::Speed,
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
    if resolution.changed_law().is_some() {
        page.line("Law", "stronge, as Newton's would gain energy");
    }
    if let Some(lowered) = resolution.lowered_restitution() {
        page.line(
            "Restitution used",
            &format!("{}, as more would gain energy", print.bare(lowered)),
        );
    }
}
