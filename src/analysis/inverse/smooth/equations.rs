//! The laws of an impact and the given values, as polynomials of degree at most 2.

use collide::{Normal, Vector};

use super::{
    algebra::{Affine, Quadric},
    constraint::Constraint,
    state::{Forms, State, Weighting, difference},
};
use crate::analysis::{
    inverse::knowns::{Knowns, tangents},
    side::{SIDES, Side},
};

fn linear(form: Affine) -> Quadric {
    Quadric::of([(form, Affine::constant(1.0))])
}

fn component(forms: &Forms, direction: Vector) -> Affine {
    forms[0] * direction.x + forms[1] * direction.y + forms[2] * direction.z
}

/// `first · second − constant`
fn dot_minus(first: Forms, second: Forms, constant: f64) -> Quadric {
    let constant = (Affine::constant(-constant), Affine::constant(1.0));
    Quadric::of(first.into_iter().zip(second).chain([constant]))
}

impl Constraint {
    /// Each equation is `… = 0`. A constraint that does not apply has none, and nor has one that
    /// would be of a higher degree.
    pub fn equations(self, state: &State<'_>) -> Vec<Quadric> {
        let Knowns { dimension, restitution, stick, .. } = *state.knowns;
        let [va, vb, va_after, vb_after] = &state.velocities;
        let each_axis = |forms: Forms| forms.into_iter().take(dimension).map(linear);
        let known = state.velocities.iter().zip(&state.knowns.velocities);
        let normal = state.knowns.normal.or((dimension == 1).then_some(Normal::X));
        // With no masses to tie them, each body's change of velocity lies along the normal by itself.
        let of_each_body =
            if state.weighting == Weighting::Share && !stick { normal } else { None };
        match (self, normal, restitution) {
            (Self::Headings, ..) => known
                .filter_map(|(v, known)| {
                    Some(linear(component(v, Vector::z().cross(&known.heading?))))
                })
                .collect(),
            (Self::Speeds, ..) => known
                .filter_map(|(&v, known)| {
                    Some(dot_minus(v, v, (known.speed? / state.speed_unit).powi(2)))
                })
                .collect(),
            (Self::Momentum, ..) => {
                let [wa, wb] = state.weights;
                let a = state.change(Side::A);
                let b = state.change(Side::B);
                match of_each_body.map(|normal| normal.get()) {
                    Some(n) => vec![Quadric::of([(wa, component(&a, n)), (wb, component(&b, n))])],
                    None => (0..dimension)
                        .map(|axis| Quadric::of([(wa, a[axis]), (wb, b[axis])]))
                        .collect(),
                }
            }
            (Self::Stick, ..) if stick => each_axis(difference(vb_after, va_after)).collect(),
            (Self::AlongNormal, Some(normal), _) if !stick && dimension > 1 => {
                let changes = match of_each_body {
                    Some(_) => vec![state.change(Side::A), state.change(Side::B)],
                    None => vec![state.relative_change()],
                };
                let across = |change| {
                    tangents(normal, dimension)
                        .map(move |tangent| linear(component(change, tangent)))
                };
                changes.iter().flat_map(across).collect()
            }
            (Self::Restitution, _, Some(e)) if !stick => {
                let before = difference(vb, va);
                let after = difference(vb_after, va_after);
                let excess: Forms = std::array::from_fn(|axis| after[axis] + before[axis] * e);
                // An unknown normal lies along the change of relative velocity.
                vec![normal.map_or_else(
                    || Quadric::of(excess.into_iter().zip(state.relative_change())),
                    |n| linear(component(&excess, n.get())),
                )]
            }
            (Self::Unchanged, ..) => {
                each_axis(state.change(Side::A)).chain(each_axis(state.change(Side::B))).collect()
            }
            _ if state.knowns.totals.is_empty() => Vec::new(),
            _ => match state.balance {
                Some(balance) if self == Self::FractionLost => with_balance(state, balance),
                _ => Vec::from_iter(self.of_total(state)),
            },
        }
    }

    /// The impulse on B is `m·k`, for either body's mass `m` and its `velocity_change` `k`, reversed for A.
    fn of_total(self, state: &State<'_>) -> Option<Quadric> {
        let knowns = state.knowns;
        let unit = state.speed_unit;
        let [va, vb, va_after, vb_after] = &state.velocities;
        let velocity_change = |body: Side| state.change(body).map(|form| form * body.sign());
        // By Kelvin's formula the energy lost is ½·m·k · (approach before + approach after).
        let approach = difference(va, vb);
        let approach_after = difference(va_after, vb_after);
        // A given e goes in at once, or near e = 1 this would almost repeat the law of restitution.
        let approaches: Forms = match knowns.restitution.filter(|&e| e != 1.0 && !knowns.stick) {
            Some(e) => approach.map(|form| form * (1.0 - e)),
            None => std::array::from_fn(|axis| approach[axis] + approach_after[axis]),
        };
        if self == Self::FractionLost {
            let fraction = knowns.totals.fraction_lost?;
            let (body, other_over_own) =
                SIDES.into_iter().find_map(|body| Some((body, relative_mass(state, body)?)))?;
            let energy = |body: Side, weight: f64| {
                state.velocities[body.before()].map(|v| (v, v * (-fraction * weight)))
            };
            let lost = velocity_change(body).into_iter().zip(approaches);
            return Some(Quadric::of(
                lost.chain(energy(body, 1.0)).chain(energy(body.other(), other_over_own)),
            ));
        }
        let (body, mass) = knowns.finite_mass()?;
        let twice_per_mass = |energy: f64| 2.0 * (energy / mass / unit / unit);
        match self {
            Self::Impulse => {
                let speed = knowns.totals.whole_impulse()? / mass / unit;
                // Between bodies that stick, a force is that of the whole impulse.
                let is_along_normal = !knowns.stick || knowns.totals.impulse.is_some();
                Some(match knowns.normal {
                    Some(normal) if is_along_normal => linear(
                        component(&velocity_change(body), normal.get()) - Affine::constant(speed),
                    ),
                    _ => dot_minus(velocity_change(body), velocity_change(body), speed * speed),
                })
            }
            Self::Work => {
                let restitution = knowns.restitution.or(knowns.stick.then_some(0.0))?;
                let work = twice_per_mass(knowns.totals.work()?);
                Some(dot_minus(velocity_change(body), approach, (1.0 + restitution) * work))
            }
            Self::EnergyLost => Some(dot_minus(
                velocity_change(body),
                approaches,
                twice_per_mass(knowns.totals.energy_lost?),
            )),
            _ => None,
        }
    }
}

/// `wa·qa + wb·qb = 0` for the weights `w` and `q = (1 − fraction lost)·v² − v′²`, as two equations.
fn with_balance(state: &State<'_>, balance: Affine) -> Vec<Quadric> {
    let fraction = state.knowns.totals.fraction_lost.unwrap_or_default();
    let q = |body: Side, sign: f64| {
        let before = state.velocities[body.before()];
        let after = state.velocities[body.after()];
        let change = state.change(body);
        let lost = (0..3).map(move |axis| (change[axis] * -sign, before[axis] + after[axis]));
        lost.chain(before.map(|v| (v, v * (-sign * fraction))))
    };
    let minus_balance = [(balance, Affine::constant(-1.0))];
    let (body, definition) = match state.weighting {
        Weighting::Ratio(body) => (body, Quadric::of(q(body, 1.0).chain(minus_balance))),
        // As wa = 1 − wb, the sum is qa + wb·(qb − qa).
        Weighting::Share => {
            (Side::B, Quadric::of(q(Side::B, 1.0).chain(q(Side::A, -1.0)).chain(minus_balance)))
        }
    };
    vec![definition, Quadric::of(q(body.other(), 1.0).chain([(state.weights[body], balance)]))]
}

/// The other body's mass over this movable one's, or 0 if the other has no kinetic energy to count.
fn relative_mass(state: &State<'_>, body: Side) -> Option<f64> {
    let own = state.weights[body];
    let other = state.weights[body.other()];
    match state.knowns.wall() {
        Some(wall) => (wall != body).then_some(0.0),
        None if state.knowns.velocities[body.other().before()].is_at_rest() => Some(0.0),
        None => {
            if own.is_constant() && other.is_constant() {
                Some(other.0[0] / own.0[0])
            } else {
                None
            }
        }
    }
}
