//! An impact at one point: relative velocity, effective mass, impulse, new velocities.

use super::{
    body::Body,
    contact::{Contact, Law},
    error::Error,
    laws::{
        local::{Local, Solution, Traction},
        newton, routh,
    },
    vector::{Vector, is_finite, length},
};

/// Sums that cancel to this share of their terms are rounding, not physics.
const ROUNDING: f64 = 1e-13;

/// Beyond this mass ratio, `v − j/m` loses six digits when the lighter body is brought to rest.
const EXTREME_MASS_RATIO: f64 = 1e6;

/// How the surfaces move past each other as the impact ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    /// They grip. Without a tangential restitution they move together, and a ball rolls.
    Sticks,
    /// They still slide.
    Slides,
}

impl Slip {
    #[inline]
    fn of(velocity: &Vector) -> Self {
        if *velocity == Vector::zeros() { Self::Sticks } else { Self::Slides }
    }
}

/// The result of an impact, with the values that led to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// Body A afterwards.
    pub a: Body,
    /// Body B afterwards.
    pub b: Body,
    /// False where the bodies were parting already, and are left as they were.
    pub acted: bool,
    /// `u`: B's velocity relative to A's at the contact beforehand, in m/s.
    pub relative_velocity: Vector,
    /// `u · n` beforehand, in m/s: negative on approach.
    pub closing_speed: f64,
    /// `u · n` afterwards, in m/s.
    pub parting_speed: f64,
    /// Along the normal, in kg: `1 / (1/m_A + 1/m_B + Σ (r × n) · I⁻¹ (r × n))`.
    pub effective_mass: f64,
    /// A's and B's terms of that sum, in 1/kg: zero for a central hit.
    pub turning_terms: [f64; 2],
    /// The restitution that was used: 0 below the threshold, and with `stick`.
    pub restitution: f64,
    /// On B along the normal, in N·s. Only `stick` can make it negative.
    pub impulse: f64,
    /// On B along the surface, in N·s.
    pub friction_impulse: Vector,
    /// The whole impulse on B, in N·s: `impulse · n + friction_impulse`.
    pub impulse_vector: Vector,
    /// How the surfaces move as the impact ends.
    pub slip: Slip,
    /// Present where an impulse could act along the surface, at a single point.
    pub traction: Option<Traction>,
    /// What the contact dissipates, in J: `−½ p · (u + u′)` for the whole impulse `p`.
    pub energy_lost: f64,
    pub(super) solutions: usize,
}

impl Impact {
    /// The result for bodies that pass without touching. They keep their motion, whatever their
    /// closing speed.
    ///
    /// # Errors
    ///
    /// Those of [`resolve`] that do not come from friction.
    #[inline(always)]
    pub fn miss(a: &Body, b: &Body, contact: &Contact) -> Result<Self, Error> {
        if a.mass.is_infinite() && b.mass.is_infinite() {
            return Err(Error::BothImmovable);
        }
        check(contact)?;
        let relative_velocity = contact.relative_velocity(a, b);
        let closing_speed = relative_velocity.dot(&contact.normal.get());
        let turning_terms =
            [turning_term(a, &contact.arm_a, contact), turning_term(b, &contact.arm_b, contact)];
        let reduced_mass = reduced_mass(a.mass.get(), b.mass.get());
        let effective_mass =
            reduced_mass / (1.0 + reduced_mass * (turning_terms[0] + turning_terms[1]));
        if !(closing_speed.is_finite() && effective_mass.is_normal()) {
            return Err(Error::Overflow);
        }
        let bounces = !contact.stick && closing_speed.abs() >= contact.restitution_threshold;
        Ok(Self {
            a: *a,
            b: *b,
            acted: false,
            relative_velocity,
            closing_speed,
            parting_speed: closing_speed,
            effective_mass,
            turning_terms,
            restitution: if bounces { contact.restitution.get() } else { 0.0 },
            impulse: 0.0,
            friction_impulse: Vector::zeros(),
            impulse_vector: Vector::zeros(),
            slip: Slip::of(&contact.normal.tangential(&relative_velocity)),
            traction: None,
            energy_lost: 0.0,
            solutions: 1,
        })
    }

    /// False where Newton's law has other solutions. For one point, [`resolve_all`] lists them.
    pub fn is_unique(&self) -> bool {
        self.solutions == 1
    }

    #[inline(always)]
    pub(super) fn finite(self) -> Result<Self, Error> {
        let moves_finitely = |body: &Body| is_finite(&body.velocity) && is_finite(&body.spin);
        if moves_finitely(&self.a) && moves_finitely(&self.b) && self.impulse.is_finite() {
            Ok(self)
        } else {
            Err(Error::Overflow)
        }
    }

    /// Gives the impulse to B and takes it from A.
    #[inline(always)]
    fn apply(&mut self, contact: &Contact, solution: &Solution) {
        let normal = contact.normal.get();
        self.acted = true;
        self.impulse = solution.normal * self.effective_mass;
        self.friction_impulse = solution.tangential * self.effective_mass;
        self.impulse_vector = normal * self.impulse + self.friction_impulse;
        (self.parting_speed, self.slip) = (solution.parting_speed, Slip::of(&solution.slip));

        let kick = normal * solution.normal + solution.tangential;
        let sides = [(&mut self.a, &contact.arm_a, -1.0), (&mut self.b, &contact.arm_b, 1.0)];
        for (body, arm, sign) in sides {
            // Against a wall this share is exactly 1, so a dead stop is exactly 0.
            body.velocity += kick * (sign * self.effective_mass / body.mass.get());
            if !body.inertia.is_infinite() {
                let torque =
                    contact.normal.leverage(arm) * self.impulse + arm.cross(&self.friction_impulse);
                body.spin += body.inertia.spin_change(&torque) * sign;
            }
        }
        if self.a.inertia.is_infinite() && self.b.inertia.is_infinite() {
            self.refine_lighter_body(contact);
        }
    }

    /// A rocket that hits the Moon ends at the Moon's new speed, which its own `v − j/m` cancels away.
    /// The relative velocity afterwards is known exactly, so it puts the lost digits back.
    #[inline]
    fn refine_lighter_body(&mut self, contact: &Contact) {
        let (ma, mb) = (self.a.mass.get(), self.b.mass.get());
        let is_extreme = ma.max(mb) > EXTREME_MASS_RATIO * ma.min(mb) && ma.max(mb).is_finite();
        if !(is_extreme || contact.stick) {
            return;
        }
        let normal = contact.normal.get();
        let relative = contact.relative_velocity(&self.a, &self.b);
        let settled = if contact.stick { relative } else { normal * relative.dot(&normal) };
        let excess = settled - normal * self.parting_speed;
        if ma < mb {
            self.a.velocity += excess;
        } else {
            self.b.velocity -= excess;
        }
    }

    /// Kelvin's formula for the work of an impulse, which does not subtract two large totals.
    #[inline]
    fn dissipation(&self, slip_before: &Vector, slip_after: &Vector) -> f64 {
        let normal = 0.5 * self.impulse * (self.closing_speed + self.parting_speed);
        if self.traction.is_none() {
            return -normal;
        }
        let lost = -normal - 0.5 * self.friction_impulse.dot(&(slip_before + slip_after));
        let terms = (self.impulse * self.closing_speed).abs()
            + length(&self.friction_impulse) * length(slip_before);
        if lost.abs() < ROUNDING * terms && terms.is_finite() { 0.0 } else { lost }
    }
}

/// Resolves the impact of `a` and `b`.
///
/// Without friction the impulse is `j = −(1 + e) · m · u`, for the closing speed `u` and the
/// effective mass `m`. B receives `+j·n` and A `−j·n`. With friction, `contact.law` is solved to
/// rounding error in bounded time. Of several solutions, this is the one with the least impulse.
///
/// # Errors
///
/// - [`Error::BothImmovable`] if neither mass is finite.
/// - [`Error::NanThreshold`], [`Error::NanBias`], [`Error::BiasNeedsNewton`] or
///   [`Error::TangentialNeedsOnePoint`] for such a contact.
/// - [`Error::Overflow`] if an input or a result is not finite.
/// - With friction or `stick`: [`Error::IllConditioned`], [`Error::NoSolution`] or
///   [`Error::StepLimit`], where double precision cannot settle the impulse.
#[inline(always)]
pub fn resolve(a: &Body, b: &Body, contact: &Contact) -> Result<Impact, Error> {
    resolve_nth(a, b, contact, 0)
}

/// Every solution, by rising impulse. Only Newton's law with friction in 3D can have several.
///
/// # Errors
///
/// Those of [`resolve`].
pub fn resolve_all(a: &Body, b: &Body, contact: &Contact) -> Result<Vec<Impact>, Error> {
    (0..resolve(a, b, contact)?.solutions).map(|nth| resolve_nth(a, b, contact, nth)).collect()
}

#[inline(always)]
fn resolve_nth(a: &Body, b: &Body, contact: &Contact, nth: usize) -> Result<Impact, Error> {
    let mut impact = Impact::miss(a, b, contact)?;
    let Impact { relative_velocity, closing_speed, effective_mass, restitution, .. } = impact;
    let least_parting = contact.bias_speed.max(0.0);
    if !contact.stick && closing_speed >= least_parting {
        return Ok(impact);
    }
    let target = (-restitution * closing_speed).max(least_parting);
    let slip = contact.normal.tangential(&relative_velocity);

    // Reversing the slip by a factor is stopping a slip that is larger by that share.
    let mut reversal = Vector::zeros();
    let solution = if contact.stick || contact.friction.get() > 0.0 {
        let mut stopped = relative_velocity;
        if contact.tangential_restitution.get() > 0.0 && !contact.stick {
            reversal = slip * contact.tangential_restitution.get();
            stopped += reversal;
        }
        let local = Local::new(a, b, contact, &stopped, effective_mass)?;
        let (solution, count) = match contact.law {
            _ if contact.stick => (newton::pinned(&local, target), 1),
            Law::Newton => newton::solve(&local, contact.friction.get(), target, nth)?,
            law => (routh::solve(&local, contact.friction.get(), restitution, law)?, 1),
        };
        (impact.traction, impact.solutions) = (Some(local.traction(solution.compression)), count);
        solution
    } else {
        Solution::smooth(closing_speed, target, slip)
    };

    impact.apply(contact, &solution);
    impact.energy_lost = impact.dissipation(&slip, &(solution.slip - reversal));
    impact.finite()
}

/// Checks the contact's fields that have no type of their own to do so.
#[inline]
fn check(contact: &Contact) -> Result<(), Error> {
    match contact.bias_speed {
        _ if contact.restitution_threshold.is_nan() => Err(Error::NanThreshold),
        _ if contact.law != Law::Newton && contact.tangential_restitution.get() > 0.0 => {
            Err(Error::TangentialNeedsOnePoint)
        }
        bias if bias.is_nan() => Err(Error::NanBias),
        bias if bias > 0.0 && contact.law != Law::Newton => Err(Error::BiasNeedsNewton),
        bias if bias.is_infinite() => Err(Error::Overflow),
        _ => Ok(()),
    }
}

/// `1 / (1/ma + 1/mb)`, with fewer roundings than that and no overflow.
#[inline]
pub(super) fn reduced_mass(ma: f64, mb: f64) -> f64 {
    let (light, heavy) = (ma.min(mb), ma.max(mb));
    let sum = light + heavy;
    if sum.is_finite() { light * (heavy / sum) } else { light / (1.0 + light / heavy) }
}

/// `(r × n) · I⁻¹ (r × n)`
#[inline]
fn turning_term(body: &Body, arm: &Vector, contact: &Contact) -> f64 {
    if body.inertia.is_infinite() {
        return 0.0;
    }
    let leverage = contact.normal.leverage(arm);
    leverage.dot(&body.inertia.spin_change(&leverage))
}
