//! When the bodies meet, and where they are then.

use collide::Vector;

use super::{Result, course::Course, description::Setup};
use crate::analysis::side::Both;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meeting {
    /// The setup says that the bodies are in contact.
    Given,
    /// They were moved on to their first touch, which may be at time 0.
    After(f64),
    Never,
}

/// How the bodies lie as they meet, as far as that is known.
pub struct Arrival {
    pub meeting: Meeting,
    pub positions: Both<Option<Vector>>,
    /// `pb − pa`
    pub offset: Option<Vector>,
    pub penetration: Option<f64>,
}

impl Meeting {
    /// How far the bodies were moved on.
    pub fn time(self) -> f64 {
        if let Self::After(time) = self { time } else { 0.0 }
    }
}

impl Arrival {
    /// Moves balls that are apart on to their first touch.
    #[inline(always)]
    pub fn new(setup: &Setup, [va, vb]: Both<Vector>) -> Result<Self> {
        let positions = setup.positions();
        let offset = setup.offset();
        let penetration = setup.contact.penetration;
        let as_given = Self { meeting: Meeting::Given, positions, offset, penetration };
        let ([Some(pa), Some(pb)], Some([ra, rb]), None) = (positions, setup.radii(), penetration)
        else {
            return Ok(as_given);
        };
        let course = Course::new(setup, [pa, pb], [va, vb], 0.0)?;
        let penetration = Some((ra + rb - course.approach.distance).max(0.0));
        if setup.contact.has_point() {
            return Ok(Self { penetration, ..as_given });
        }
        let Some(touch) = course.touch else {
            return Ok(Self { meeting: Meeting::Never, penetration, ..as_given });
        };
        Ok(Self {
            meeting: Meeting::After(touch.time),
            positions: [Some(pa + va * touch.time), Some(pb + vb * touch.time)],
            // Two points touch only head-on, and then have no offset left to give the normal.
            offset: if ra + rb == 0.0 { offset } else { Some(touch.offset) },
            penetration,
        })
    }
}
