//! A body's inertia and spin, and the lever arm on which an impulse turns it.

use collide::{Body, Error, Inertia, Mass, Normal, RoundBody, Vector};

use super::{
    description::{InertiaSetup, Setup},
    error::{Result, SetupError},
};
use crate::analysis::{Both, Input, Side};

/// The body with the inertia and spin that the setup gives it.
pub fn with_spin(setup: &Setup, side: Side, body: Body) -> Result<Body> {
    let given = &setup.bodies[side];
    let inertia = match &given.inertia {
        Some(described) => inertia(setup, side, described, body.mass)?,
        None if !given.is_spinning() || body.mass.is_infinite() => Inertia::INFINITE,
        None => return Err(SetupError::NoInertiaForSpin(side)),
    };
    if setup.dimension == 1 && !inertia.is_infinite() {
        return Err(SetupError::TurnsIn1D(side));
    }
    Ok(body.with_spin(inertia, given.spin.unwrap_or_default()))
}

/// Whether it matters where the body is hit.
#[inline(always)]
pub fn turns(body: &Body) -> bool {
    !body.inertia.is_infinite() || body.spin != Vector::zeros()
}

fn inertia(setup: &Setup, side: Side, described: &InertiaSetup, mass: Mass) -> Result<Inertia> {
    let body = &setup.bodies[side];
    let inertia = match *described {
        InertiaSetup::Round(round) if setup.dimension == 3 && !round.is_isotropic() => {
            return Err(SetupError::InertiaHasAxis(side, round));
        }
        InertiaSetup::Round(round) => match body.radius {
            Some(radius) if radius > 0.0 => round_inertia(round, mass, radius),
            _ if body.shape.is_some() => return Err(SetupError::RoundInertiaOfShape(side, round)),
            _ => return Err(SetupError::NoRadiusForInertia(side, round)),
        },
        InertiaSetup::Moment(moment) => Inertia::scalar(moment),
        InertiaSetup::Principal(moments) => Inertia::diagonal(moments),
        InertiaSetup::Tensor(ref tensor) => Inertia::tensor(**tensor),
    };
    inertia.map_err(|error| SetupError::Invalid(Input::Inertia(side), error))
}

/// A moment that overflows must not pass for that of a body that cannot turn.
pub fn round_inertia(round: RoundBody, mass: Mass, radius: f64) -> Result<Inertia, Error> {
    let moment = round.moment(mass.get(), radius);
    if moment.is_normal() || mass.is_infinite() {
        Inertia::scalar(moment)
    } else {
        Err(Error::Overflow)
    }
}

/// What tells where the contact point is.
pub struct Placement {
    pub positions: Both<Option<Vector>>,
    pub normal: Option<Normal>,
    pub depth: f64,
}

impl Placement {
    /// From a body's centre to the contact point; zero for a body that neither spins nor can.
    #[inline(always)]
    pub fn arm(&self, setup: &Setup, side: Side, body: &Body) -> Result<Vector> {
        if !turns(body) {
            return Ok(Vector::zeros());
        }
        if let Some(point) = setup.contact.point {
            return self.arm_to(side, &point);
        }
        match self.radial_arm(setup, side).or_else(|| self.arm_to_other_ball(setup, side)) {
            Some(arm) => Ok(arm),
            None if setup.bodies[side].radius.is_some() => Err(SetupError::NoNormalForTurningBall),
            None => Err(SetupError::NoLeverArm(side)),
        }
    }

    #[inline(always)]
    pub fn arm_to(&self, side: Side, point: &Vector) -> Result<Vector> {
        match self.positions[side] {
            Some(centre) => Ok(point - centre),
            None => Err(SetupError::NoPositionForPoint(side)),
        }
    }

    fn radial_arm(&self, setup: &Setup, side: Side) -> Option<Vector> {
        let reach = setup.bodies[side].radius? - self.depth / 2.0;
        Some(self.normal?.get() * (-side.sign() * reach))
    }

    fn arm_to_other_ball(&self, setup: &Setup, side: Side) -> Option<Vector> {
        let to_other = self.positions[side.other()]? - self.positions[side]?;
        Some(to_other + self.radial_arm(setup, side.other())?)
    }
}
