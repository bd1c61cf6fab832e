//! Finding the normal: as given, along the line of centres, or head-on.

use collide::{Mass, Normal, Vector, length};

use super::{
    Scenario,
    fault::{Checked, Fault},
    fields::{BODIES, Field},
    warning::{Warning, Warnings},
};

/// Velocities whose directions differ by less than this many radians lie on one line.
const COLLINEAR: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NormalSource {
    Given,
    Centres,
    HeadOn,
    /// Bodies that stick need no normal, and the direction of the impulse stands in for it.
    Impulse,
}

impl Scenario<'_> {
    /// The normal that the record gives, turned to point from A to B.
    #[inline(always)]
    pub fn given_normal(&self) -> Checked<Option<Normal>> {
        let Some(direction) = self.vector(Field::Normal)? else { return Ok(None) };
        let normal =
            Normal::new(direction).map_err(|error| Fault::from(error).placed("`normal`"))?;
        Ok(Some(self.choice(Field::NormalDirection, [normal, normal.reversed()])))
    }

    /// The normal for bodies with these velocities, and B at `offset` from A if that is known.
    #[inline(always)]
    pub(super) fn normal(
        &self,
        [va, vb]: [Vector; 2],
        offset: Option<Vector>,
        warnings: &mut Warnings,
    ) -> Checked<(Normal, NormalSource)> {
        if let Some(normal) = self.given_normal()? {
            let seems_reversed = match offset {
                Some(offset) => offset.dot(&normal.get()) < 0.0,
                None => (vb - va).dot(&normal.get()) > 0.0,
            };
            let contact_settles_it = offset.is_some() && self.has(Field::Contact);
            warnings.add_if(seems_reversed && !contact_settles_it, Warning::NormalMayBeReversed);
            return Ok((normal, NormalSource::Given));
        }
        if let Some(offset) = offset {
            return Ok((along_centres(offset)?, NormalSource::Centres));
        }
        if self.dimension > 1 {
            self.check_head_on(&va, &vb)?;
            warnings.add(Warning::AssumedHeadOn);
        }
        let normal = if va == vb { Normal::X } else { Normal::new(va - vb)? };
        Ok((normal, NormalSource::HeadOn))
    }

    fn check_head_on(&self, va: &Vector, vb: &Vector) -> Checked<()> {
        if BODIES.iter().any(|body| self.mass(body.mass).is_some_and(Mass::is_infinite)) {
            return Err(self.missing(Field::Normal, "an immovable body could face any way, so give the direction from A to B, such as 0,-1 for a floor under A"));
        }
        let sine = length(&(va / length(va)).cross(&(vb / length(vb))));
        if sine > COLLINEAR {
            return Err(self.missing(Field::Normal, "the velocities are not on one line, so give the direction from A to B at the contact, or the positions `pa` and `pb`, or `stick`"));
        }
        Ok(())
    }
}

#[inline(always)]
pub(super) fn along_centres(offset: Vector) -> Checked<Normal> {
    if offset == Vector::zeros() {
        return Err(Fault::new(
            "the centres `pa` and `pb` coincide, so they give no direction; add `normal`",
        ));
    }
    Ok(Normal::new(offset)?)
}
