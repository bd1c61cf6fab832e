//! The results of `closing`.

use crate::{
    analysis::setup::{encounter::Encounter, normal::NormalSource},
    commands::pair::{
        columns::field_names,
        fields::{SHAPES, has_surfaces, may_derive},
    },
    output::{Cell, Column},
    present::phrases::trend,
    record::{Field, KeySet},
    value::Quantity::{Length, Ratio, Speed, Time},
};

type C = Column<Encounter>;

#[rustfmt::skip]
pub const COLUMNS: &[C] = &[
    C::word("status", |e| Some(trend(e.closing_speed))),
    C::vector("normal", Ratio, |e| Some(e.normal.get())),
    C::vector("relative_velocity", Speed, |e| Some(e.relative_velocity)),
    C::number("closing_speed", Speed, |e| Some(e.closing_speed)).headline().charted(),
    C::vector("normal_velocity", Speed, |e| Some(e.normal_velocity())),
    C::vector("tangential_velocity", Speed, |e| Some(e.relative_velocity - e.normal_velocity())),
    C::number("distance", Length, |e| Some(e.course.as_ref()?.approach.distance)).only_if(has_positions).headline(),
    C::number("closest_time", Time, |e| Some(e.at + e.course.as_ref()?.approach.closest_time)).only_if(has_positions).headline(),
    C::number("closest_distance", Length, |e| Some(e.course.as_ref()?.approach.closest_distance)).only_if(has_positions).headline().charted(),
    C::number("impact_time", Time, |e| Some(e.at + e.time_to_touch()?)).only_if(has_surfaces).headline(),
    C::number("gap", Length, Encounter::gap).listed_with(SHAPES).only_if(has_surfaces),
    C::nested("derived_fields", derived_fields).overriding(Field::DerivedFields).only_if(may_derive).on_request(),
];

fn derived_fields(encounter: &Encounter) -> Option<Cell<'_>> {
    match encounter.normal_source {
        NormalSource::Given => None,
        _ => field_names(Field::Normal.into()),
    }
}

fn has_positions(given: &KeySet) -> bool {
    given.both_have(Field::Position)
}
