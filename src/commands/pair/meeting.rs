//! When the bodies meet, and where they are then.

use collide::Vector;

use super::{
    body::{positions, radii},
    course::Course,
};
use crate::{
    record::{Field, Scenario},
    value::Result,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meeting {
    /// The scenario says that the bodies are in contact.
    Given,
    /// They were moved on to their first touch, which may be at time 0.
    After(f64),
    Never,
}

/// How the bodies lie as they meet, as far as that is known.
pub struct Arrival {
    pub meeting: Meeting,
    pub positions: [Option<Vector>; 2],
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
    pub fn new(scenario: &Scenario<'_>, [va, vb]: [Vector; 2]) -> Result<Self> {
        let (positions, penetration) = (positions(scenario)?, scenario.number(Field::Penetration));
        let offset = positions[0].zip(positions[1]).map(|(pa, pb)| pb - pa);
        let as_given = Self { meeting: Meeting::Given, positions, offset, penetration };
        let ([Some(pa), Some(pb)], None, Some([ra, rb])) =
            (positions, penetration, radii(scenario))
        else {
            return Ok(as_given);
        };
        let course = Course::new(scenario, [pa, pb], [va, vb], 0.0)?;
        let penetration = Some((ra + rb - course.approach.distance).max(0.0));
        Ok(match course.touch {
            _ if scenario.has(Field::Contact) || scenario.has(Field::Contacts) => {
                Self { penetration, ..as_given }
            }
            None => Self { meeting: Meeting::Never, penetration, ..as_given },
            Some(touch) => Self {
                meeting: Meeting::After(touch.time),
                positions: [Some(pa + va * touch.time), Some(pb + vb * touch.time)],
                // Two points touch only head-on, and then have no offset left to give the normal.
                offset: if ra + rb == 0.0 { offset } else { Some(touch.offset) },
                penetration,
            },
        })
    }
}
