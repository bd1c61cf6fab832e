//! The contents of an impact's picture, before they are laid out.

use collide::{Normal, Vector, length};

use super::{
    geometry::Geometry, meeting::Meeting, outcome::Outcome, resolution::Resolution, text::bounce,
};
use crate::{output::Printer, value::Quantity};

/// What the picture of an impact shows.
pub struct Sketch {
    pub outcome: Outcome,
    pub normal: Normal,
    /// As the bodies meet.
    pub positions: [Option<Vector>; 2],
    pub depth: f64,
    pub touches: bool,
    pub geometry: Option<Box<Geometry>>,
    /// For the line under the panels.
    pub facts: Vec<String>,
}

impl Sketch {
    pub fn of(resolution: &Resolution, print: &Printer<'_>) -> Self {
        let (collision, impact) = (&resolution.collision, &resolution.impact);
        let contact = &collision.contact;
        let mut facts = vec![bounce((!contact.stick).then_some(impact.restitution), print)];
        facts.extend(
            (contact.friction.get() > 0.0)
                .then(|| format!("friction {}", print.bare(contact.friction.get()))),
        );
        facts
            .push(format!("closing speed {}", print.number(impact.closing_speed, Quantity::Speed)));
        let impulse = if contact.stick { length(&impact.impulse_vector) } else { impact.impulse };
        facts.extend(match collision.meeting {
            _ if impact.acted && !print.has_mass_unit => None,
            _ if impact.acted => resolution
                .if_mass_known(format!("impulse {}", print.number(impulse, Quantity::Impulse))),
            Meeting::Never => Some("they miss each other".into()),
            _ => Some("not approaching, so no impulse".into()),
        });
        Self {
            outcome: resolution.outcome(),
            normal: contact.normal,
            positions: collision.positions,
            depth: collision.depth(),
            geometry: collision.geometry.clone(),
            touches: collision.meeting != Meeting::Never,
            facts,
        }
    }
}
