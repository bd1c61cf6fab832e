//! The results of `resolve`.

use collide::Slip;

use crate::{
    commands::pair::{
        collision::{Correction, Meeting},
        fields::{has_balls, has_spin},
        resolution::{Resolution, energy, momentum},
    },
    output::Column,
    record::{
        Field, KeySet,
        Scope::{A, B, Scenario},
    },
    value::Quantity::{Energy, Force, Impulse, Length, Ratio, Speed, Time},
};

type C = Column<Resolution>;

#[rustfmt::skip]
pub const COLUMNS: &[C] = &[
    C::word("status", |r| Some(status(r))),
    C::vector("normal", Ratio, |r| Some(r.normal())),
    C::number("closing_speed", Speed, |r| Some(r.impact.closing_speed)),
    C::number("impulse", Impulse, |r| Some(r.impact.impulse.abs())).headline(),
    C::vector("friction_impulse", Impulse, |r| is_rough(r).then_some(r.impact.friction_impulse)).only_if(has_friction),
    C::word("slip", |r| is_rough(r).then_some(slip(r.impact.slip))).only_if(has_friction).headline(),
    C::vector("va_after", Speed, |r| Some(r.impact.a.velocity)).headline().charted(),
    C::vector("vb_after", Speed, |r| Some(r.impact.b.velocity)).headline().charted(),
    C::spin("wa_after", |r| r.spin_after(0)).only_if(|given| has_spin(given, A)).headline(),
    C::spin("wb_after", |r| r.spin_after(1)).only_if(|given| has_spin(given, B)).headline(),
    C::number("energy_before", Energy, |r| Some(energy(&r.collision.bodies))),
    C::number("energy_after", Energy, |r| Some(energy(&r.bodies_after()))),
    C::number("energy_lost", Energy, |r| Some(r.impact.energy_lost)).headline(),
    C::vector("correction", Length, |r| Some(r.normal() * r.collision.overlap?.correction())).only_if(has_overlap),
    C::number("bias_speed", Speed, bias_speed).only_if(|given| given.of(Scenario).is_superset(Field::CorrectionMethod | Field::Dt)),
    C::vector("pa_after", Length, |r| r.position_after(0)).only_if(|given| given.has(Field::Position.of(A))).headline(),
    C::vector("pb_after", Length, |r| r.position_after(1)).only_if(|given| given.has(Field::Position.of(B))).headline(),
    C::number("penetration_after", Length, Resolution::penetration_after).only_if(has_overlap),
    C::number("impact_time", Time, impact_time).only_if(has_balls).headline(),
    C::number("average_force", Force, Resolution::average_force).only_if(|given| given.has(Field::Duration)).headline(),

    C::vector("relative_velocity", Speed, |r| Some(r.impact.relative_velocity)).on_request(),
    C::vector("normal_velocity", Speed, |r| Some(r.normal() * r.impact.closing_speed)).on_request(),
    C::vector("tangential_velocity", Speed, |r| Some(r.collision.contact.normal.tangential(&r.impact.relative_velocity))).on_request(),
    C::vector("impulse_vector", Impulse, |r| Some(r.impact.impulse_vector)).on_request(),
    C::vector("delta_va", Speed, |r| Some(-r.impact.impulse_vector / r.impact.a.mass.get())).on_request(),
    C::vector("delta_vb", Speed, |r| Some(r.impact.impulse_vector / r.impact.b.mass.get())).on_request(),
    C::vector("momentum_before", Impulse, |r| Some(momentum(&r.collision.bodies))).on_request(),
    C::vector("momentum_after", Impulse, |r| Some(momentum(&r.bodies_after()))).on_request(),
];

fn status(resolution: &Resolution) -> &'static str {
    match resolution.collision.meeting {
        Meeting::Never => "miss",
        _ if resolution.impact.acted => "resolved",
        _ => "separating",
    }
}

pub fn slip(slip: Slip) -> &'static str {
    match slip {
        Slip::Sticks => "sticks",
        Slip::Slides => "slides",
    }
}

fn is_rough(resolution: &Resolution) -> bool {
    resolution.collision.contact.friction.get() > 0.0
}

fn bias_speed(Resolution { collision, .. }: &Resolution) -> Option<f64> {
    matches!(collision.correction, Correction::Baumgarte { .. })
        .then_some(collision.contact.bias_speed)
}

fn impact_time(resolution: &Resolution) -> Option<f64> {
    if let Meeting::After(time) = resolution.collision.meeting { Some(time) } else { None }
}

fn has_friction(given: &KeySet) -> bool {
    given.has(Field::Friction)
}

fn has_overlap(given: &KeySet) -> bool {
    has_balls(given) || given.has(Field::Penetration)
}
