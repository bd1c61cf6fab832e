//! The table of two bodies before and after an impact.

use anstyle::Style;
use collide::{Body, Vector, length};

use crate::{
    analysis::{Both, Outcome, SIDES, Side, energy, inverse::knowns::without_noise, momentum},
    output::{PLAIN, Page, Printer, STRONG, without_rounding},
    value::{Part, Quantity as Q},
};

pub struct BeforeAfter<'a> {
    outcome: &'a Outcome,
    print: &'a Printer<'a>,
    page: &'a mut Page,
    found: Option<FoundValues>,
}

/// Which values were found, where any of them could have been given.
#[derive(Clone, Copy)]
pub struct FoundValues {
    pub velocities: [bool; 4],
    pub spins_before: Both<bool>,
    pub spins_after: Both<bool>,
}

/// A body's height or skid.
pub struct DistanceRow {
    pub side: Side,
    pub part: Part,
    pub deceleration: f64,
    pub has_before: bool,
}

/// A value that was found stands out, and has a star.
pub fn marked(text: String, is_found: bool) -> (String, Style) {
    if is_found { (text + " *", STRONG) } else { (text, PLAIN) }
}

impl<'a> BeforeAfter<'a> {
    /// Writes the headings.
    pub fn new(outcome: &'a Outcome, print: &'a Printer<'a>, page: &'a mut Page) -> Self {
        page.headings("before", "after");
        Self { outcome, print, page, found: None }
    }

    pub fn marking(self, found: FoundValues) -> Self {
        Self { found: Some(found), ..self }
    }

    /// Unless it is told which of the two values were found, the later one stands out.
    fn body_row(
        &mut self,
        side: Side,
        noun: &str,
        [before, after]: [String; 2],
        found: Option<[bool; 2]>,
    ) {
        let [before, after] = match found {
            Some([first, second]) => [marked(before, first), marked(after, second)],
            None => [(before, PLAIN), (after, STRONG)],
        };
        let label = format!("{} {noun}", side.letter());
        self.page.row([(&label, PLAIN), (&before.0, before.1), (&after.0, after.1)]);
    }

    pub fn pair(&mut self, label: &str, before: &str, after: &str) {
        self.page.pair(label, before, after);
    }

    pub fn velocities(&mut self, sides: &[Side]) {
        let velocities = self.outcome.velocities();
        let print = self.print;
        let text = |velocity: &Vector| print.velocity(velocity);
        for &side in sides {
            let ids = [side.before(), side.after()];
            let found = self.found.map(|found| ids.map(|id| found.velocities[id]));
            self.body_row(side, "velocity", ids.map(|id| text(&velocities[id])), found);
            if let Some(speed) = self.outcome.braking_speed(side) {
                self.page.line(
                    &format!("{} before braking", side.letter()),
                    &self.print.number(speed, Q::Speed),
                );
            }
        }
    }

    pub fn spins(&mut self, sides: &[Side]) {
        let Outcome { before, after, has_spin, .. } = self.outcome;
        for &side in sides.iter().filter(|&&side| has_spin[side]) {
            let texts = [before, after].map(|bodies| self.print.spin(&bodies[side].spin, Q::Spin));
            let found = self.found.map(|found| [found.spins_before[side], found.spins_after[side]]);
            self.body_row(side, "spin", texts, found);
        }
    }

    pub fn position(&mut self, side: Side, before: Vector, after: Vector) {
        let texts = [before, after].map(|position| self.print.vector(&position, Q::Length));
        if texts[0] != texts[1] {
            self.body_row(side, "position", texts, None);
        }
    }

    pub fn distances(&mut self, rows: &[DistanceRow]) {
        for &DistanceRow { side, part, deceleration, has_before } in rows {
            let Outcome { before, after, .. } = self.outcome;
            if after[side].mass.is_infinite() {
                continue;
            }
            let distance = |velocity: Vector| {
                self.print.number(velocity.norm_squared() / (2.0 * deceleration), Q::Length)
            };
            let before = if has_before { distance(before[side].velocity) } else { String::new() };
            let after = match part {
                Part::Height => distance(self.outcome.rising_velocity(side)),
                _ => distance(after[side].velocity),
            };
            self.page.pair(&format!("{} {}", side.letter(), part.name()), &before, &after);
        }
    }

    pub fn momentum(&mut self, has_acted: bool) {
        let scale = self.outcome.largest_momentum();
        let text = |bodies: &Both<Body>| {
            self.print.vector(&without_rounding(momentum(bodies), scale), Q::Impulse)
        };
        let mut after = text(&self.outcome.after);
        if has_acted && self.outcome.has_immovable_body() {
            after += " (without the immovable body)";
        }
        self.page.pair("Momentum", &text(&self.outcome.before), &after);
    }

    /// Of an impact that was measured, and misses the balance by `residual`.
    pub fn measured_momentum(&mut self, residual: Vector) {
        let bodies = self.outcome.before.iter().chain(&self.outcome.after);
        let scale: f64 = bodies.map(|body| length(&body.momentum())).sum();
        let text =
            |momentum: Vector| self.print.vector(&without_noise(momentum, scale), Q::Impulse);
        let before = momentum(&self.outcome.before);
        let mut after = text(before + residual);
        if without_noise(residual, scale) != Vector::zeros() {
            after += &format!(" (off by {})", text(residual));
        }
        self.page.pair("Momentum", &text(before), &after);
    }

    /// Without a mass, the share of it that is left.
    pub fn kinetic_energy(&mut self) {
        let print = self.print;
        let before = energy(&self.outcome.before);
        let after = energy(&self.outcome.after);
        if self.outcome.has_mass && print.has_mass_unit {
            let after = print.number(after, Q::Energy)
                + &loss(before, after, self.outcome.energy_lost, print);
            self.page.pair("Kinetic energy", &print.number(before, Q::Energy), &after);
        } else if before > 0.0 {
            self.page.pair("Kinetic energy", "100%", &print.percentage(after / before));
        }
    }

    /// Each body's change of velocity, and for a crash in 2D where the force on it comes from.
    pub fn delta_v(&mut self, is_crash: bool) {
        let print = self.print;
        self.page.blank();
        for side in SIDES {
            let change = &self.outcome.changes[side];
            if *change == Vector::zeros() {
                continue;
            }
            let mut text = match print.dimension {
                1 => print.vector(change, Q::Speed),
                2 => print.polar(change),
                _ => format!(
                    "{}, that is {}",
                    print.number(length(change), Q::Speed),
                    print.vector(change, Q::Speed)
                ),
            };
            if print.dimension == 2
                && is_crash
                && let Some(pdof) = self.outcome.pdof(side)
            {
                text += &format!(
                    " (force from {} clockwise of its travel)",
                    print.number(pdof, Q::Angle)
                );
            }
            self.page.line(&format!("{} delta-V", side.letter()), &text);
        }
    }
}

/// " (10.6 J lost, 34.1%)"
fn loss(before: f64, after: f64, lost: f64, print: &Printer<'_>) -> String {
    let verb = if lost > 0.0 { "lost" } else { "gained" };
    // A moving wall does work, and then the totals differ by something else.
    let is_share_of_total = before > 0.0 && (before - after - lost).abs() <= 1e-9 * before;
    if lost == 0.0 {
        String::new()
    } else if is_share_of_total {
        let amount = print.number(lost.abs(), Q::Energy);
        format!(" ({amount} {verb}, {})", print.percentage((lost / before).abs()))
    } else {
        format!(" ({} {verb} at the contact)", print.number(lost.abs(), Q::Energy))
    }
}
