//! Every command on any numbers, through to its text, JSON and picture.

use libfuzzer_sys::arbitrary::Unstructured;

use crate::{
    analysis::setup::resolution::Resolution,
    command::{Command, Spec, Stop},
    commands::{check, closing, resolve, simulate, solve, track},
    output::{Catalogue, Layout, Printer, Report, Request, Row, Sequence, Settings, Writer},
    record::{Leniency, Record, Scenario, Sweep},
    records,
    value::InputError,
};

fn with_default_options(spec: &Spec) -> Box<dyn Command> {
    let mut matches =
        (spec.add_options)(clap::Command::new(spec.name)).get_matches_from([spec.name]);
    (spec.read_options)(&mut matches).unwrap()
}

fn assert_has_no_nan(text: &str) {
    assert!(!text.contains("NaN"), "{text}");
}

fn assert_is_in_friction_cone(Resolution { impact, collision, .. }: &Resolution) {
    let limit = 1.01 * collision.contact.friction.get() * impact.impulse + 1e-300;
    let is_in_cone = collide::length(&impact.friction_impulse) <= limit;
    assert!(collision.contact.stick || impact.impulse >= 0.0 && is_in_cone, "{impact:?}");
}

/// Writes all that the command can for a record.
fn run_command(spec: &Spec, mut record: Record) -> Result<(), InputError> {
    let catalogue = Catalogue {
        takes_uncertainty: spec.takes_uncertainty,
        results: (spec.results)(),
        fields: spec.accepted_fields(),
        completes_scenario: spec.completes_scenario,
        ignored: Vec::new(),
    };
    let settings = Settings::default();
    let request = Request {
        names: &["all".into()],
        echoes: false,
        sweep: &Sweep::default(),
        settings: &settings,
    };
    let layout = Layout::new(catalogue, request)?;
    let leniency = Leniency { has_unknowns: spec.completes_scenario, ..Leniency::default() };
    let scenario = Scenario::new(&mut record, leniency)?;
    let mut write = |scenario: &Scenario<'_>, report: &dyn Report| {
        if let Some(resolution) = report.of_type::<Resolution>() {
            assert_is_in_friction_cone(resolution);
        }
        let row = Row::new(scenario, report, None);
        let mut out = Vec::new();
        for (sequence, is_chosen) in
            [(Sequence::JsonLines, true), (Sequence::Blocks { explain: true }, false)]
        {
            let mut layout = layout.clone();
            layout.is_chosen = is_chosen;
            _ = Writer::new(sequence, layout, settings.clone()).row(&row, &mut out);
        }
        assert_has_no_nan(&String::from_utf8(out).unwrap());
        Ok(())
    };
    let command = with_default_options(spec);
    if let Err(Stop::Invalid(error)) = command.run(&scenario, &mut write) {
        return Err(error);
    }
    let print = Printer::new(&settings, scenario.dimension, scenario.record.notation());
    for &picture in spec.pictures {
        assert_has_no_nan(&command.draw(&scenario, &print, picture)?);
    }
    Ok(())
}

fn run_on_two_bodies(spec: &Spec, data: &mut Unstructured<'_>) -> Result<(), InputError> {
    records::two_bodies(data, spec.fields).map_or(Ok(()), |record| run_command(spec, record))
}

fn run_track(mut samples: Vec<Record>) -> Result<(), InputError> {
    let mut series = with_default_options(&track::SPEC).series().unwrap();
    for sample in &mut samples {
        series.add(sample)?;
    }
    let count = series.finish(&Record::default(), &mut Vec::new());
    assert_has_no_nan(&series.picture("", &Settings::default()).unwrap_or_default());
    for index in 0..count? {
        let mut record = Record::default();
        series.fill(index, &mut record)?;
        let mut steps = record.deviations.iter().flat_map(|deviation| &deviation.steps);
        assert!(!steps.any(|step| step.length.is_nan()), "{:?}", record.deviations);
        run_command(&track::SPEC, record)?;
    }
    Ok(())
}

pub fn run(data: &[u8]) {
    let [command, data @ ..] = data else { return };
    let data = &mut Unstructured::new(data);
    let outcome = match command % 6 {
        0 => run_on_two_bodies(&closing::SPEC, data),
        1 => run_on_two_bodies(&solve::SPEC, data),
        2 => run_on_two_bodies(&check::SPEC, data),
        3 => run_on_two_bodies(&resolve::SPEC, data),
        4 => records::scene(data).map_or(Ok(()), |scene| run_command(&simulate::SPEC, scene)),
        _ => records::samples(data).map_or(Ok(()), run_track),
    };
    if let Err(error) = outcome {
        assert_has_no_nan(&error.describe(true));
    }
}
