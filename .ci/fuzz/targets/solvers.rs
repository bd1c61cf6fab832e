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
#[path = "../../../src/value/mod.rs"]
mod value;

use command::{Command, accepted_fields};
use commands::{check::Check, closing::Closing, resolve::Resolve, solve::Solve};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use output::{Catalogue, Layout, Printer, Report, Row, Selection, Settings, Writer};
use record::{Fields, Key, Leniency, Record, Scenario, Sweep};
use value::{Bounds, Decimal, Kind, Measures, SHAPES};

/// Mostly small and round, so that special cases come up; sometimes any double at all.
fn number(data: &mut Unstructured<'_>) -> Result<f64> {
    Ok(match data.int_in_range(0..=7)? {
        0 => Some(data.arbitrary::<f64>()?)
            .filter(|number| !number.is_nan())
            .unwrap_or(f64::INFINITY),
        1 => 10f64.powi(data.arbitrary::<i8>()?.into()),
        2 | 3 => f64::from(data.arbitrary::<i8>()? % 4),
        _ => f64::from(data.arbitrary::<i8>()?) / 20.0,
    })
}

fn record(data: &mut Unstructured<'_>, fields: Fields) -> Result<Record> {
    let (mut record, dimension) = (Record::default(), data.int_in_range(1..=3)?);
    let axes = if dimension == 3 { 3 } else { 1 };
    for mut key in Key::all(fields) {
        if !data.arbitrary()? {
            continue;
        }
        let numbers = |data: &mut Unstructured<'_>, count: usize, fit: fn(f64) -> f64| {
            let numbers = (0..count).map(|_| Ok(format!("{:e}", fit(number(data)?))));
            numbers.collect::<Result<Vec<_>>>().map(|numbers| numbers.join(","))
        };
        let kind = key.value_type().kind;
        let text = match kind {
            Kind::Number(Bounds::Fraction | Bounds::Restitution) => {
                numbers(data, 1, |x| x.abs().min(1.0))?
            }
            Kind::Number(_) => numbers(data, 1, f64::abs)?,
            Kind::Inertia(_) => numbers(data, axes, f64::abs)?,
            Kind::Spin => numbers(data, axes, |x| x)?,
            Kind::Vector if data.ratio(1, 4)? => {
                key = key.with_part(data.choose_iter(key.value_type().parts())?);
                numbers(data, 1, |x| x)?
            }
            Kind::Vector => numbers(data, dimension, |x| x)?,
            Kind::Choice(words) => data.choose(words)?.to_string(),
            Kind::Switch => "true".into(),
            Kind::Shape | Kind::Points => {
                let (name, measures, _) = *data.choose(&SHAPES)?;
                let name = if kind == Kind::Shape { name } else { "" };
                let (groups, count) = match measures {
                    Measures::Sizes(counts) => (1, *data.choose(counts)?),
                    Measures::Points(count) => (data.int_in_range(2..=6)?, count),
                };
                let groups = (0..groups).map(|_| numbers(data, count, f64::abs));
                format!("{name} {}", groups.collect::<Result<Vec<_>>>()?.join(" "))
            }
            Kind::Orientation => {
                format!("{} about {}", numbers(data, 1, |x| x)?, numbers(data, 3, |x| x)?)
            }
            _ => continue,
        };
        _ = key.value_type().text(&text, Decimal::Point).map(|parsed| record.set(&key, parsed));
    }
    Ok(record)
}

/// Runs a command with its default options, and passes each report to `inspect`.
fn run<C: Command>(data: &mut Unstructured<'_>, inspect: fn(&C::Report)) -> Option<()> {
    let matches = C::augment_args(clap::Command::new(C::NAME)).get_matches_from([C::NAME]);
    let command = C::from_arg_matches(&matches).unwrap();
    let (fields, completes_scenario) = (accepted_fields::<C>(), C::Report::COMPLETES_SCENARIO);
    let catalogue = Catalogue {
        takes_uncertainty: C::TAKES_UNCERTAINTY,
        results: C::Report::specs(),
        fields,
        completes_scenario,
        preset: Fields::empty(),
    };
    let settings = Settings::default();
    let selection = Selection::new(catalogue, &[], false, &Sweep::default(), &settings).unwrap();

    let mut record = record(data, fields).ok()?;
    let scenario = Scenario::new(&mut record, Leniency::default()).ok()?;
    let outcome = command.run(&scenario, |scenario: &Scenario<'_>, report: &C::Report| {
        inspect(report);
        let (row, mut out) = (Row::new(scenario, report, None), Vec::new());
        for layout in [Layout::JsonLines, Layout::Blocks { explain: true }] {
            Writer::new(layout, selection.clone(), settings.clone()).row(&row, &mut out)?;
        }
        if let Some(plot) = C::Report::PLOT {
            out.extend(
                plot(
                    report,
                    scenario,
                    &Printer::new(&settings, scenario.dimension, scenario.record.notation()),
                )?
                .bytes(),
            );
        }
        let text = String::from_utf8(out).unwrap();
        assert!(!text.contains("NaN"), "{text}");
        Ok(())
    });
    outcome.ok()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [command, data @ ..] = data else { return };
    let data = &mut Unstructured::new(data);
    match command % 4 {
        0 => run::<Closing>(data, |_| {}),
        1 => run::<Solve>(data, |_| {}),
        2 => run::<Check>(data, |_| {}),
        _ => run::<Resolve>(data, |resolution| {
            let (impact, contact) = (&resolution.impact, &resolution.collision.contact);
            let limit = 1.01 * contact.friction.get() * impact.impulse + 1e-300;
            let is_in_cone = collide::length(&impact.friction_impulse) <= limit;
            assert!(contact.stick || impact.impulse >= 0.0 && is_in_cone, "{impact:?}");
        }),
    };
});
