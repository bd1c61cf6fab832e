//! Phrases that several commands use.

use crate::{
    output::Printer,
    value::{
        Quantity::{Energy, Speed},
        significant,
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

/// "20.416 (34.1% lost)"
pub fn energy_after(after: f64, before: f64, lost: f64, print: &Printer<'_>) -> String {
    let verb = if lost > 0.0 { "lost" } else { "gained" };
    // A moving wall does work, and then the totals differ by something else.
    let is_share_of_total = before > 0.0 && (before - after - lost).abs() <= 1e-9 * before;
    let remark = match lost {
        0.0 => String::new(),
        _ if is_share_of_total => {
            format!(" ({}% {verb})", significant(100.0 * (lost / before).abs(), 3))
        }
        _ => format!(" ({} {verb} at the contact)", print.number(lost.abs(), Energy)),
    };
    print.number(after, Energy) + &remark
}
