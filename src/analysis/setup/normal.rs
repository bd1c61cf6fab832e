//! Finding the normal: as given, from the shapes, along the line of centres, or head-on.

use collide::{Manifold, Normal, Vector, length};

use super::{
    description::{NormalDirection, Setup},
    error::{Result, SetupError},
};
use crate::analysis::{Both, Input, Warning, Warnings};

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

/// The normal that is given, turned to point from A to B.
#[inline(always)]
pub fn given(setup: &Setup) -> Result<Option<Normal>> {
    let Some(direction) = setup.contact.normal else { return Ok(None) };
    let normal =
        Normal::new(direction).map_err(|error| SetupError::Invalid(Input::Normal, error))?;
    let is_reversed = setup.contact.normal_direction == Some(NormalDirection::BToA);
    Ok(Some(if is_reversed { normal.reversed() } else { normal }))
}

/// The normal for bodies with these velocities. `offset` is `pb − pa`, if that is known.
#[inline(always)]
pub fn find(setup: &Setup, [va, vb]: Both<Vector>, offset: Option<Vector>) -> Result<FoundNormal> {
    if let Some(normal) = given(setup)? {
        let seems_reversed = match offset {
            Some(offset) => offset.dot(&normal.get()) < 0.0 && !setup.contact.has_point(),
            None => (vb - va).dot(&normal.get()) > 0.0,
        };
        let warnings = Warning::NormalMayBeReversed.when(seems_reversed);
        return Ok(FoundNormal { normal, source: NormalSource::Given, warnings });
    }
    if let Some(offset) = offset {
        let normal = along_centres(offset)?;
        return Ok(FoundNormal {
            normal,
            source: NormalSource::Centres,
            warnings: Warnings::empty(),
        });
    }
    if setup.dimension > 1 {
        check_head_on(setup, &va, &vb)?;
    }
    Ok(FoundNormal {
        normal: if va == vb { Normal::X } else { Normal::new(va - vb)? },
        source: NormalSource::HeadOn,
        warnings: Warning::AssumedHeadOn.when(setup.dimension > 1),
    })
}

/// The normal of two shapes, unless one is given.
pub fn of_surfaces(setup: &Setup, manifold: &Manifold) -> Result<FoundNormal> {
    let Some(normal) = given(setup)? else {
        let warnings = Warning::NormalNotUnique.when(!manifold.is_unique);
        return Ok(FoundNormal {
            normal: manifold.normal,
            source: NormalSource::Surfaces,
            warnings,
        });
    };
    let seems_reversed = normal.get().dot(&manifold.normal.get()) < 0.0;
    let warnings = Warning::NormalMayBeReversed.when(seems_reversed);
    Ok(FoundNormal { normal, source: NormalSource::Given, warnings })
}

pub fn along_centres(offset: Vector) -> Result<Normal> {
    if offset == Vector::zeros() {
        return Err(SetupError::CentresCoincide);
    }
    Ok(Normal::new(offset)?)
}

fn check_head_on(setup: &Setup, va: &Vector, vb: &Vector) -> Result<()> {
    if setup.has_immovable_body() {
        return Err(SetupError::NoNormalForWall);
    }
    let sine = length(&(va / length(va)).cross(&(vb / length(vb))));
    if sine > COLLINEAR {
        return Err(SetupError::NoNormalForObliqueImpact);
    }
    Ok(())
}
