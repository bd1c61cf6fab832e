//! The contents of an impact's picture, before they are laid out.

use collide::{Normal, Vector, length};

use crate::{
    analysis::{
        Both, Outcome, SIDES,
        setup::{Setup, geometry::Geometry, meeting::Meeting, resolution::Resolution},
    },
    output::Printer,
    present::phrases::bounce,
    value::Quantity,
};

/// What the picture of an impact shows.
pub struct Sketch {
    pub outcome: Outcome,
    pub normal: Normal,
    /// As the bodies meet.
    pub positions: Both<Option<Vector>>,
    pub radii: Both<Option<f64>>,
    /// The one contact point, if it is given.
    pub point: Option<Vector>,
    pub depth: f64,
    pub touches: bool,
    pub geometry: Option<Box<Geometry>>,
    /// For the line under the panels.
    pub facts: Vec<String>,
}

impl Sketch {
    pub fn of(setup: &Setup, resolution: &Resolution, print: &Printer<'_>) -> Self {
        let collision = &resolution.collision;
        let impact = &resolution.impact;
        let contact = &collision.contact;
        let mut facts = vec![bounce((!contact.stick).then_some(impact.restitution), print)];
        if contact.friction.get() > 0.0 {
            facts.push(format!("friction {}", print.bare(contact.friction.get())));
        }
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
            radii: SIDES.map(|side| setup.bodies[side].radius),
            point: setup.contact.point,
            depth: collision.depth(),
            geometry: collision.geometry.clone(),
            touches: collision.meeting != Meeting::Never,
            facts,
        }
    }
}
