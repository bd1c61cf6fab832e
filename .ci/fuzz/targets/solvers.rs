//! Every command on any numbers, through to its text, JSON and picture.
#![no_main]

#[path = "../../../src/jobs/mod.rs"]
mod jobs;
#[path = "../../../src/output/mod.rs"]
mod output;
#[path = "../../../src/scenario/mod.rs"]
mod scenario;

use jobs::{Job, Report};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use output::{Encoding, Row, Writer, plot, selection::Selection, style::Style};
use scenario::{
    Leniency, Scenario,
    fields::{FIELDS, Kind, Part, Range},
    names::Target,
    record::Record,
    sweep::Sweep,
    values::Value,
};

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

fn record(data: &mut Unstructured<'_>) -> Result<Record> {
    let (mut record, dimension, present) =
        (Record::default(), data.int_in_range(1..=3)?, data.arbitrary::<u64>()?);
    for spec in FIELDS.iter().filter(|spec| present >> spec.field as usize & 1 == 1) {
        let target = Target::whole(spec.field);
        let mut numbers =
            |count: usize| (0..count).map(|_| number(data)).collect::<Result<Vec<f64>>>();
        _ = match spec.kind {
            Kind::Number(Range::Share | Range::Restitution) => {
                record.set_number(&target, number(data)?.abs().min(1.0))
            }
            Kind::Number(_) => record.set_number(&target, number(data)?.abs()),
            Kind::Inertia => record.set_numbers(
                &target,
                &mut numbers(if dimension == 3 { 3 } else { 1 })?
                    .iter()
                    .map(|moment| moment.abs())
                    .collect::<Vec<_>>(),
            ),
            Kind::Spin => {
                record.set_numbers(&target, &mut numbers(if dimension == 3 { 3 } else { 1 })?)
            }
            Kind::Vector if present >> (spec.field as usize % 28 + 36) & 1 == 1 => {
                let part = Some(*data.choose(&Part::ALL)?);
                record.set_number(&Target { part, ..target }, number(data)?)
            }
            Kind::Vector => record.set_numbers(&target, &mut numbers(dimension)?),
            Kind::Choice(words) => record.set(
                &target,
                Value::Word(data.choose_index(words.len())?),
                Default::default(),
            ),
            Kind::Switch => record.set(&target, Value::Word(1), Default::default()),
            Kind::Text => Ok(()),
        };
    }
    Ok(record)
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let data = &mut Unstructured::new(data);
    let Ok(&job) =
        data.choose(&[Job::Resolve, Job::Closing, Job::Solve, Job::Check { tolerance: 1e-4 }])
    else {
        return;
    };
    let Ok(mut record) = record(data) else { return };
    let Ok(scenario) = Scenario::new(&mut record, Leniency::default()) else { return };
    _ = job.run(&scenario, |report| {
        let row =
            Row { record: scenario.record, dimension: scenario.dimension, report, line: None };
        let style = Style::default();
        let selection = Selection::new(job, &[], false, &Sweep::default(), &style)?;
        let mut out = Vec::new();
        for encoding in [Encoding::JsonLines, Encoding::Blocks { explain: true }] {
            Writer { encoding, selection: selection.clone(), style: style.clone() }
                .result(&row, &mut out)?;
        }
        out.extend(plot::diagram(&row, &style).unwrap_or_default().bytes());
        let text = String::from_utf8(out).unwrap();
        assert!(!text.contains("NaN"), "{text}");
        if let Report::Resolved(resolution) = report {
            let (impact, contact) = (resolution.impact, &resolution.collision.contact);
            let limit = contact.friction.get() * impact.impulse;
            assert!(contact.stick || impact.impulse >= 0.0, "{resolution:?}");
            assert!(
                contact.stick || collide::length(&impact.friction_impulse) <= 1.01 * limit + 1e-300,
                "{resolution:?}"
            );
        }
        Ok(())
    });
});
