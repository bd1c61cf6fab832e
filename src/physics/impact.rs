//! The one solver: relative velocity, effective mass, impulse, new velocities.

use super::{
    body::Body,
    contact::{Contact, Law},
    error::Error,
    laws::{Local, Solution, newton, routh},
    vector::{Vector, is_finite, length},
};

/// Sums that cancel to this share of their terms are rounding, not physics.
const ROUNDING: f64 = 1e-13;

/// Beyond this mass ratio, `v − j/m` loses six digits when the lighter body is brought to rest.
const LOPSIDED: f64 = 1e6;

/// How the surfaces move past each other as the impact ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    /// They move together; a ball rolls.
    Sticks,
    /// They still slide.
    Slides,
}

/// What happened along the surface, in an impact with friction or `stick`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Traction {
    /// Effective mass along the initial slip, in kg.
    pub effective_mass: f64,
    /// Whether an impulse along the normal or the slip also changes the velocity across it. If
    /// not, the friction impulse is the lesser of `μ j` and `effective_mass` × slip speed.
    pub coupled: bool,
    /// What the bodies took in during compression: the impulse (N·s) under [`Law::Poisson`], the
    /// work (J) under [`Law::Stronge`].
    pub compression: Option<f64>,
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
    /// How the surfaces move as the impact ends.
    pub slip: Slip,
    /// Present where an impulse could act along the surface.
    pub traction: Option<Traction>,
    /// What the contact dissipates, in J: `−½ p · (u + u′)` for the whole impulse `p`.
    pub energy_lost: f64,
    solutions: usize,
}

impl Impact {
    /// False where Newton's law has other solutions, which [`resolve_all`] lists.
    pub fn is_unique(&self) -> bool {
        self.solutions == 1
    }
}

/// Resolves the impact of `a` and `b`.
///
/// Without friction the impulse is `j = −(1 + e) · m · u`, for the closing speed `u` and the
/// effective mass `m`. B receives `+j·n` and A `−j·n`. With friction, `contact.law` is solved to
/// rounding error in bounded time. Of several solutions, this is the one with the least impulse.
#[inline]
pub fn resolve(a: &Body, b: &Body, contact: &Contact) -> Result<Impact, Error> {
    resolve_nth(a, b, contact, 0)
}

/// Every solution, by rising impulse. Only Newton's law with friction in 3D can have several.
pub fn resolve_all(a: &Body, b: &Body, contact: &Contact) -> Result<Vec<Impact>, Error> {
    (0..resolve(a, b, contact)?.solutions).map(|nth| resolve_nth(a, b, contact, nth)).collect()
}

#[inline(always)]
fn resolve_nth(a: &Body, b: &Body, contact: &Contact, nth: usize) -> Result<Impact, Error> {
    if a.mass.is_infinite() && b.mass.is_infinite() {
        return Err(Error::BothImmovable);
    }
    if contact.bias_speed > 0.0 && contact.law != Law::Newton {
        return Err(Error::BiasNeedsNewton);
    }
    let relative_velocity = contact.relative_velocity(a, b);
    let closing_speed = relative_velocity.dot(&contact.normal.get());
    let turning_terms =
        [turning_term(a, &contact.arm_a, contact), turning_term(b, &contact.arm_b, contact)];
    let reduced_mass = reduced_mass(a.mass.get(), b.mass.get());
    let effective_mass =
        reduced_mass / (1.0 + reduced_mass * (turning_terms[0] + turning_terms[1]));
    if !(closing_speed.is_finite() && effective_mass.is_normal() && contact.bias_speed.is_finite())
    {
        return Err(Error::Overflow);
    }
    let bounces = !contact.stick && closing_speed.abs() >= contact.restitution_threshold;
    let restitution = if bounces { contact.restitution.get() } else { 0.0 };
    let least_parting = contact.bias_speed.max(0.0);
    let target = (-restitution * closing_speed).max(least_parting);
    let slip = contact.normal.tangential(&relative_velocity);

    let acted = contact.stick || closing_speed < least_parting;
    let (solution, traction, count) = if !acted {
        (Solution::smooth(closing_speed, closing_speed, slip), None, 1)
    } else if contact.stick || contact.friction.get() > 0.0 {
        let local = Local::new(a, b, contact, &relative_velocity, effective_mass)?;
        let (solution, count) = match contact.law {
            _ if contact.stick => (newton::pinned(&local, target), 1),
            Law::Newton => newton::solve(&local, contact.friction.get(), target, nth)?,
            law => (routh::solve(&local, contact.friction.get(), restitution, law)?, 1),
        };
        (solution, Some(local.traction(solution.compression)), count)
    } else {
        (Solution::smooth(closing_speed, target, slip), None, 1)
    };

    let (impulse, friction_impulse) =
        (solution.normal * effective_mass, solution.tangential * effective_mass);
    let mut result = Ok(Impact {
        a: *a,
        b: *b,
        acted,
        relative_velocity,
        closing_speed,
        parting_speed: solution.parting_speed,
        effective_mass,
        turning_terms,
        restitution,
        impulse,
        friction_impulse,
        slip: if solution.slip == Vector::zeros() { Slip::Sticks } else { Slip::Slides },
        traction,
        energy_lost: 0.0,
        solutions: count,
    });
    // Finishing the impact inside its `Result` saves copying it there.
    if let Ok(impact) = &mut result {
        if acted {
            apply(impact, contact, &solution);
            impact.energy_lost = dissipation(impact, &slip, &solution.slip);
        }
        let moves_finitely = |body: &Body| is_finite(&body.velocity) && is_finite(&body.spin);
        if !(moves_finitely(&impact.a) && moves_finitely(&impact.b) && impulse.is_finite()) {
            result = Err(Error::Overflow);
        }
    }
    result
}

/// `1 / (1/ma + 1/mb)`, with fewer roundings than that and no overflow.
#[inline(always)]
fn reduced_mass(ma: f64, mb: f64) -> f64 {
    let (light, heavy) = (ma.min(mb), ma.max(mb));
    let sum = light + heavy;
    if sum.is_finite() { light * (heavy / sum) } else { light / (1.0 + light / heavy) }
}

/// `(r × n) · I⁻¹ (r × n)`
#[inline(always)]
fn turning_term(body: &Body, arm: &Vector, contact: &Contact) -> f64 {
    if body.inertia.is_infinite() {
        return 0.0;
    }
    let leverage = contact.normal.leverage(arm);
    leverage.dot(&body.inertia.spin_change(&leverage))
}

/// Gives the impulse to B and takes it from A.
#[inline(always)]
fn apply(impact: &mut Impact, contact: &Contact, solution: &Solution) {
    let normal = contact.normal.get();
    let kick = normal * solution.normal + solution.tangential;
    let sides = [(&mut impact.a, &contact.arm_a, -1.0), (&mut impact.b, &contact.arm_b, 1.0)];
    for (body, arm, sign) in sides {
        // Against a wall this share is exactly 1, so a dead stop is exactly 0.
        body.velocity += kick * (sign * impact.effective_mass / body.mass.get());
        if !body.inertia.is_infinite() {
            let torque =
                contact.normal.leverage(arm) * impact.impulse + arm.cross(&impact.friction_impulse);
            body.spin += body.inertia.spin_change(&torque) * sign;
        }
    }
    if impact.a.inertia.is_infinite() && impact.b.inertia.is_infinite() {
        refine_lighter_body(impact, contact);
    }
}

/// A rocket that hits the Moon ends at the Moon's new speed, which its own `v − j/m` cancels away.
/// The relative velocity afterwards is known exactly, so it puts the lost digits back.
#[inline(always)]
fn refine_lighter_body(impact: &mut Impact, contact: &Contact) {
    let (ma, mb) = (impact.a.mass.get(), impact.b.mass.get());
    let lopsided = ma.max(mb) > LOPSIDED * ma.min(mb) && ma.max(mb).is_finite();
    if !(lopsided || contact.stick) {
        return;
    }
    let normal = contact.normal.get();
    let relative = contact.relative_velocity(&impact.a, &impact.b);
    let settled = if contact.stick { relative } else { normal * relative.dot(&normal) };
    let excess = settled - normal * impact.parting_speed;
    if ma < mb {
        impact.a.velocity += excess;
    } else {
        impact.b.velocity -= excess;
    }
}

/// Kelvin's formula for the work of an impulse, which does not subtract two large totals.
#[inline(always)]
fn dissipation(impact: &Impact, slip_before: &Vector, slip_after: &Vector) -> f64 {
    let normal = 0.5 * impact.impulse * (impact.closing_speed + impact.parting_speed);
    if impact.traction.is_none() {
        return -normal;
    }
    let lost = -normal - 0.5 * impact.friction_impulse.dot(&(slip_before + slip_after));
    let terms = (impact.impulse * impact.closing_speed).abs()
        + length(&impact.friction_impulse) * length(slip_before);
    if lost.abs() < ROUNDING * terms && terms.is_finite() { 0.0 } else { lost }
}
