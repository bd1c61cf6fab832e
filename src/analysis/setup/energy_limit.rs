//! Newton's law can gain energy. Where no law is named, this keeps an impact from doing so.

use collide::{Law, Restitution};

use super::{
    Result, SetupError,
    collision::{Collision, Correction},
};

/// Enough to halve the range of a restitution down to its last digit.
const BISECTIONS: usize = 53;

/// What was done to an impact that would have gained energy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EnergyLimit {
    /// At one point, Stronge's law is used.
    Stronge,
    /// At several, or with a tangential restitution, the restitution is lowered from this one.
    LoweredFrom(f64),
}

/// Whether a restitution above 1 or Baumgarte's method asks for energy to be added.
pub fn is_driven(collision: &Collision) -> bool {
    collision.contact.restitution.get() > 1.0
        || matches!(collision.correction, Correction::Baumgarte { .. })
}

/// Changes the contact of a collision that gains energy so that it gains none.
#[cold]
pub fn apply(collision: &mut Collision) -> Result<EnergyLimit> {
    if collision.point_offsets().is_empty() && collision.contact.tangential_restitution.get() == 0.0
    {
        collision.contact.law = Law::Stronge;
        return Ok(EnergyLimit::Stronge);
    }
    // An impact without a bounce never gains, so the limit lies between that and the given one.
    let given = collision.contact.restitution.get();
    let mut low = 0.0;
    let mut high = given;
    for _ in 0..BISECTIONS {
        let middle = f64::midpoint(low, high);
        collision.contact.restitution = Restitution::new(middle)?;
        match collision.resolve().map(|found| found.impact.energy_lost) {
            Ok(0.0) => {
                low = middle;
                break;
            }
            Ok(0.0..) => low = middle,
            _ => high = middle,
        }
    }
    collision.contact.restitution = Restitution::new(low)?;
    if low == 0.0
        && collision.contact.tangential_restitution.get() > 0.0
        && collision.resolve()?.impact.energy_lost < 0.0
    {
        return Err(SetupError::TangentialGain);
    }
    Ok(EnergyLimit::LoweredFrom(given))
}
