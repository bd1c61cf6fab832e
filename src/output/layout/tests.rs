//! The columns that a request gives.

use super::{
    catalogue::Catalogue,
    outline::Outline,
    selected::Source,
    selection::{Layout, Request},
};
use crate::{
    output::{
        column::{ColumnSpec, Listing, Spread},
        settings::Settings,
    },
    record::{Field, Key, Passthrough, Sweep},
    value::Quantity,
};

fn layout(names: &[&str], echoes: bool, swept: &[&str]) -> Layout {
    let hidden = ColumnSpec::new("fraction_lost", Spread::One, Quantity::Ratio);
    let catalogue = Catalogue {
        results: vec![
            ColumnSpec::new("impulse", Spread::One, Quantity::Impulse),
            ColumnSpec::new("va_after", Spread::Vector, Quantity::Speed),
            ColumnSpec { listing: Listing::OnRequest, ..hidden },
        ],
        fields: Field::Id | Field::Mass | Field::Restitution,
        completes_scenario: false,
        takes_uncertainty: true,
        ignored: Vec::new(),
    };
    let mut sweep = Sweep::default();
    swept.iter().for_each(|text| sweep.add(text, catalogue.fields, &Default::default()).unwrap());
    let names: Vec<String> = names.iter().map(|name| (*name).into()).collect();
    Layout::new(
        catalogue,
        Request { names: &names, echoes, sweep: &sweep, settings: &Settings::default() },
    )
    .unwrap()
}

/// `*` stands for the user's own columns.
fn names(layout: &Layout) -> String {
    let names = layout
        .columns
        .iter()
        .map(|column| if column.source == Source::AllPassthrough { "*" } else { &column.name });
    Vec::from_iter(names).join(" ")
}

#[test]
fn the_input_comes_first_and_each_name_once() {
    assert_eq!(names(&layout(&[], false, &[])), "id * impulse va_after warnings error sampling");
    assert_eq!(
        names(&layout(&["all"], false, &[])),
        "id * impulse va_after fraction_lost warnings error sampling"
    );
    assert_eq!(
        names(&layout(&["va_after_x", "e", "va_after_x"], false, &["ma=1,2"])),
        "ma va_after_x restitution"
    );
    assert_eq!(names(&layout(&["impulse"], true, &["e=0,1"])), "id ma mb restitution * impulse");
}

#[test]
fn an_own_column_is_renamed_where_its_name_is_taken() {
    let own = |name: &str| Passthrough {
        name: name.into(),
        spells: Key::named(name),
        ..Passthrough::default()
    };
    let columns = [
        Passthrough { is_result: true, ..own("impulse") },
        own("input_impulse"),
        own("m1"),
        own("site"),
    ];
    let written = |layout: &Layout| Vec::from_iter(layout.renaming.names(columns.iter())).join(" ");
    assert_eq!(written(&layout(&[], false, &[])), "input_input_impulse input_impulse m1 site");
    assert_eq!(written(&layout(&[], true, &[])), "input_input_impulse input_impulse input_m1 site");

    let outline = Outline { passthrough: columns.into(), ..Outline::default() };
    let settled =
        |name: &str| layout(&[name], false, &[]).for_input(&outline, &Settings::default());
    assert_eq!(settled("m1").unwrap().columns[0].source, Source::Passthrough);
    assert_eq!(settled("m2").unwrap().columns[0].source, Source::Given(Key::named("mb").unwrap()));
    assert!(settled("sight").is_err());
}
