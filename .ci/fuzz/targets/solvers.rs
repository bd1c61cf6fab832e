//! Every command on any numbers, through to its text, JSON and picture.
#![no_main]

#[path = "../../../src/command.rs"]
mod command;
#[path = "../../../src/commands/mod.rs"]
mod commands;
#[path = "../../../src/output/mod.rs"]
mod output;
#[path = "../../../src/record/mod.rs"]
mod record;
mod records;
#[path = "../../../src/value/mod.rs"]
mod value;

use command::{Command, Picture, accepted_fields};
use commands::{
    check::Check,
    closing::Closing,
    resolve::Resolve,
    simulate::{SceneResult, Simulate},
    solve::Solve,
    track::Track,
};
use libfuzzer_sys::arbitrary::Unstructured;
use output::{Catalogue, Layout, Printer, Report, Row, Selection, Settings, Writer};
use record::{Fields, Leniency, Record, Scenario, Sweep};
use value::InputError;

fn with_default_options<C: Command>() -> C {
    let matches = C::augment_args(clap::Command::new(C::NAME)).get_matches_from([C::NAME]);
    C::from_arg_matches(&matches).unwrap()
}

fn assert_has_no_nan(text: &str) {
    assert!(!text.contains("NaN"), "{text}");
}

/// Writes all that the command can for a record, and passes each report to `inspect`.
fn run<C: Command>(mut record: Record, inspect: fn(&C::Report)) -> Result<(), InputError> {
    let (fields, completes_scenario) = (accepted_fields::<C>(), C::Report::COMPLETES_SCENARIO);
    let catalogue = Catalogue {
        takes_uncertainty: C::TAKES_UNCERTAINTY,
        results: C::Report::specs(),
        fields,
        completes_scenario,
        preset: Fields::empty(),
    };
    let settings = Settings::default();
    let selection =
        Selection::new(catalogue, &["all".into()], false, &Sweep::default(), &settings)?;
    let leniency = Leniency { has_unknowns: completes_scenario, ..Leniency::default() };
    let scenario = Scenario::new(&mut record, leniency)?;
    let print = Printer::new(&settings, scenario.dimension, scenario.record.notation());
    let write = |scenario: &Scenario<'_>, report: &C::Report| {
        inspect(report);
        let (row, mut out) = (Row::new(scenario, report, None), Vec::new());
        for (layout, is_chosen) in
            [(Layout::JsonLines, true), (Layout::Blocks { explain: true }, false)]
        {
            let mut selection = selection.clone();
            selection.is_chosen = is_chosen;
            _ = Writer::new(layout, selection, settings.clone()).row(&row, &mut out);
        }
        assert_has_no_nan(&String::from_utf8(out).unwrap());
        if let Some(plot) = C::Report::PLOT {
            assert_has_no_nan(&plot(report, scenario, &print)?);
        }
        Ok(())
    };
    if let Err(command::Stop::Invalid(error)) = with_default_options::<C>().run(&scenario, write) {
        return Err(error);
    }
    for (draw, picture) in
        C::DRAW.iter().flat_map(|draw| [(draw, Picture::Plot), (draw, Picture::Animation)])
    {
        assert_has_no_nan(&draw(&scenario, &print, picture)?);
    }
    Ok(())
}

fn run_on_two_bodies<C: Command>(
    data: &mut Unstructured<'_>,
    inspect: fn(&C::Report),
) -> Result<(), InputError> {
    records::two_bodies(data, C::FIELDS).map_or(Ok(()), |record| run::<C>(record, inspect))
}

fn track(mut samples: Vec<Record>) -> Result<(), InputError> {
    let mut series = with_default_options::<Track>().series().unwrap()();
    samples.iter_mut().try_for_each(|sample| series.add(sample))?;
    let count = series.finish(&Record::default(), &mut Vec::new());
    series.picture("", &Settings::default()).inspect(|picture| assert_has_no_nan(picture));
    (0..count?).try_for_each(|index| {
        let mut record = Record::default();
        series.fill(index, &mut record);
        let mut steps = record.deviations.iter().flat_map(|deviation| &deviation.steps);
        assert!(!steps.any(|step| step.length.is_nan()), "{:?}", record.deviations);
        run::<Track>(record, |_| {})
    })
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [command, data @ ..] = data else { return };
    let data = &mut Unstructured::new(data);
    let outcome = match command % 6 {
        0 => run_on_two_bodies::<Closing>(data, |_| {}),
        1 => run_on_two_bodies::<Solve>(data, |_| {}),
        2 => run_on_two_bodies::<Check>(data, |_| {}),
        3 => run_on_two_bodies::<Resolve>(data, |resolution| {
            let (impact, contact) = (&resolution.impact, &resolution.collision.contact);
            let limit = 1.01 * contact.friction.get() * impact.impulse + 1e-300;
            let is_in_cone = collide::length(&impact.friction_impulse) <= limit;
            assert!(contact.stick || impact.impulse >= 0.0 && is_in_cone, "{impact:?}");
        }),
        4 => {
            records::scene(data).map_or(Ok(()), |scene| run::<Simulate<SceneResult>>(scene, |_| {}))
        }
        _ => records::samples(data).map_or(Ok(()), track),
    };
    if let Err(error) = outcome {
        assert_has_no_nan(&error.describe(true));
    }
});
