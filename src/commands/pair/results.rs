//! The results of an impact, which `resolve` writes and `check` compares.

use crate::{
    analysis::{
        Side, energy,
        setup::{
            collision::Correction, meeting::Meeting, normal::NormalSource, resolution::Resolution,
        },
    },
    commands::pair::{
        columns::{field_names, with_outcome_columns},
        fields::{SHAPES, has_spin, has_surfaces, may_change_law, may_derive, may_lower_bounce},
    },
    output::{Cell, Column},
    present::phrases::slip,
    record::{Field, Fields, KeySet, LAWS, Scope},
    value::Quantity::{Force, Length, Time},
};

type C = Column<Resolution>;

#[rustfmt::skip]
pub const COLUMNS: &[C] = with_outcome_columns![
    C::word("status", |r| Some(status(r))),
    C::vector("normal", Ratio, |r| Some(r.normal())),
    C::number("closing_speed", Speed, |r| Some(r.impact.closing_speed)),
    C::number("impulse", Impulse, |r| r.if_mass_known(r.impact.impulse.abs())).headline(),
    C::vector("friction_impulse", Impulse, |r| if is_rough(r) { r.if_mass_known(r.impact.friction_impulse) } else { None }).only_if(has_friction),
    C::word("slip", |r| is_rough(r).then_some(slip(r.impact.slip))).only_if(has_friction).headline(),
    C::vector("va_after", Speed, |r| Some(r.velocity_after(A))).rising(|r| Some(r.outcome().rising_velocity(A))).headline().charted(),
    C::vector("vb_after", Speed, |r| Some(r.velocity_after(B))).rising(|r| Some(r.outcome().rising_velocity(B))).headline().charted(),
    C::spin("wa_after", |r| r.spin_after(A)).only_if(|given| has_spin(given, A)).headline(),
    C::spin("wb_after", |r| r.spin_after(B)).only_if(|given| has_spin(given, B)).headline(),
    C::number("energy_before", Energy, |r| r.if_mass_known(energy(&r.collision.bodies))),
    C::number("energy_after", Energy, |r| r.if_mass_known(energy(&r.bodies_after()))),
    C::number("energy_lost", Energy, |r| r.if_mass_known(r.impact.energy_lost)).headline(),
    C::vector("correction", Length, |r| Some(r.normal() * r.collision.overlap?.correction())).only_if(has_overlap),
    C::number("bias_speed", Speed, bias_speed).only_if(|given| given.of(Scope::Scenario).is_superset(Field::CorrectionMethod | Field::Dt)),
    C::vector("pa_after", Length, |r| r.position_after(A)).only_if(|given| has_position(given, A)).headline(),
    C::vector("pb_after", Length, |r| r.position_after(B)).only_if(|given| has_position(given, B)).headline(),
    C::number("penetration_after", Length, Resolution::penetration_after).only_if(has_overlap),
    C::number("impact_time", Time, impact_time).only_if(has_surfaces).headline(),
    C::number("penetration", Length, |r| Some(r.collision.overlap?.depth())).overriding(Field::Penetration).listed_with(SHAPES),
    C::nested("contacts", contacts).measuring(Length).overriding(Field::Contacts).listed_with(SHAPES),
    C::number("average_force", Force, Resolution::average_force).only_if(|given| given.has(Field::Duration)).headline(),

    C::word("law", |r| Some(LAWS.word(r.changed_law()?))).overriding(Field::Law).only_if(may_change_law).headline(),
    C::number("restitution_used", Ratio, Resolution::lowered_restitution).overriding(Field::Restitution).only_if(may_lower_bounce),
    C::nested("derived_fields", |r| field_names(derived_fields(r))).overriding(Field::DerivedFields).only_if(may_derive).on_request(),
    C::vector("relative_velocity", Speed, |r| Some(r.impact.relative_velocity)).on_request(),
    C::vector("normal_velocity", Speed, |r| Some(r.normal() * r.impact.closing_speed)).on_request(),
    C::vector("tangential_velocity", Speed, |r| Some(r.collision.contact.normal.tangential(&r.impact.relative_velocity))).on_request(),
];

fn status(resolution: &Resolution) -> &'static str {
    match resolution.collision.meeting {
        Meeting::Never => "miss",
        _ if resolution.impact.acted => "resolved",
        _ => "separating",
    }
}

/// The fields that were worked out, and that an echo must not pass off as given.
fn derived_fields(resolution: &Resolution) -> Fields {
    let collision = &resolution.collision;
    let mut fields = Fields::empty();
    if collision.normal_source != NormalSource::Given {
        fields |= Field::Normal;
    }
    if collision.overlap.is_some() && !resolution.has_given_penetration {
        fields |= Field::Penetration;
    }
    // The list repeats a lone `contact`.
    let has_points =
        collision.geometry.as_ref().is_some_and(|geometry| !geometry.points.is_empty());
    if has_points && !resolution.has_given_list {
        fields |= Field::Contacts;
    }
    fields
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

fn contacts(resolution: &Resolution) -> Option<Cell<'_>> {
    let points = resolution.collision.points();
    if !points.is_empty() {
        Some(Cell::List(points.iter().copied().map(Cell::Vector).collect()))
    } else {
        None
    }
}

fn has_friction(given: &KeySet) -> bool {
    given.has(Field::Friction)
}

/// A plane has one even if none is given.
fn has_position(given: &KeySet, body: Side) -> bool {
    !given.of(body).is_disjoint(Field::Position | Field::Shape)
}

fn has_overlap(given: &KeySet) -> bool {
    has_surfaces(given) || given.has(Field::Penetration)
}
