//! Finding the normal: as given, from the shapes, along the line of centres, or head-on.

use collide::{Manifold, Normal, Vector, length};

use super::body::is_immovable;
use crate::{
    record::{BODIES, Field, Key, NORMAL_DIRECTIONS, NormalDirection, Scenario, Warning, Warnings},
    value::Result,
};

/// Velocities whose directions differ by less than this many radians lie on one line.
pub const COLLINEAR: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NormalSource {
    Given,
    Surfaces,
    Centres,
    HeadOn,
    /// Bodies that stick need no normal, so the direction of the impulse is used.
    Impulse,
}

#[derive(Clone, Copy, Debug)]
pub struct FoundNormal {
    pub normal: Normal,
    pub source: NormalSource,
    pub warnings: Warnings,
}

/// The normal that the scenario gives, turned to point from A to B.
#[inline(always)]
pub fn given(scenario: &Scenario<'_>) -> Result<Option<Normal>> {
    let Some(direction) = scenario.vector(Field::Normal)? else { return Ok(None) };
    let normal = Normal::new(direction).map_err(|error| Key::from(Field::Normal).error(error))?;
    Ok(Some(match scenario.record.choice(Field::NormalDirection, &NORMAL_DIRECTIONS) {
        NormalDirection::AToB => normal,
        NormalDirection::BToA => normal.reversed(),
    }))
}

/// The normal for bodies with these velocities. `offset` is `pb − pa`, if that is known.
#[inline(always)]
pub fn find(
    scenario: &Scenario<'_>,
    [va, vb]: [Vector; 2],
    offset: Option<Vector>,
) -> Result<FoundNormal> {
    let (normal, source, warnings) = if let Some(normal) = given(scenario)? {
        let seems_reversed = match offset {
            Some(offset) => {
                offset.dot(&normal.get()) < 0.0
                    && !scenario.has(Field::Contact)
                    && !scenario.has(Field::Contacts)
            }
            None => (vb - va).dot(&normal.get()) > 0.0,
        };
        (normal, NormalSource::Given, Warning::NormalMayBeReversed.when(seems_reversed))
    } else if let Some(offset) = offset {
        (along_centres(offset)?, NormalSource::Centres, Warnings::empty())
    } else {
        if scenario.dimension > 1 {
            check_head_on(scenario, &va, &vb)?;
        }
        let normal = if va == vb { Normal::X } else { Normal::new(va - vb)? };
        (normal, NormalSource::HeadOn, Warning::AssumedHeadOn.when(scenario.dimension > 1))
    };
    Ok(FoundNormal { normal, source, warnings })
}

/// The normal of two shapes, unless one is given.
pub fn of_surfaces(scenario: &Scenario<'_>, manifold: &Manifold) -> Result<FoundNormal> {
    let (normal, source, warnings) = match given(scenario)? {
        Some(normal) => {
            let seems_reversed = normal.get().dot(&manifold.normal.get()) < 0.0;
            (normal, NormalSource::Given, Warning::NormalMayBeReversed.when(seems_reversed))
        }
        None => (
            manifold.normal,
            NormalSource::Surfaces,
            Warning::NormalNotUnique.when(!manifold.is_unique),
        ),
    };
    Ok(FoundNormal { normal, source, warnings })
}

pub fn along_centres(offset: Vector) -> Result<Normal> {
    if offset == Vector::zeros() {
        return Err(
            "the centres `pa` and `pb` coincide, so they give no direction; add `normal`".into()
        );
    }
    Ok(Normal::new(offset)?)
}

fn check_head_on(scenario: &Scenario<'_>, va: &Vector, vb: &Vector) -> Result<()> {
    let sine = length(&(va / length(va)).cross(&(vb / length(vb))));
    let remedy = if BODIES.into_iter().any(|body| is_immovable(scenario, body)) {
        "an immovable body could face any way, so give the direction from A to B, such as 0,-1 for a floor under A"
    } else if sine > COLLINEAR {
        "the velocities are not on one line, so give the direction from A to B at the contact, or the positions `pa` and `pb`, or `stick`"
    } else {
        return Ok(());
    };
    Err(scenario.missing(Field::Normal, remedy))
}
