//! `--baseline`: the results that were wrong in an earlier run.

use std::collections::HashMap;

use compact_str::CompactString;

use super::checked::{BaselineStatus, faults};
use crate::{
    analysis::audit::{
        judgement::{Judgement, Verdict},
        observed::RelativeError,
    },
    record::Record,
    value::{Result, is_same_name, quoted},
};

/// A deviation is clearly worse if it is above this many times the earlier one, plus the tolerance.
const CLEARLY_WORSE: f64 = 1.25;

/// The results that split `deviation`, so that the larger part cannot hide a change in the other.
pub const DEVIATIONS: [&str; 3] = ["motion_deviation", "position_deviation", "report_deviation"];

/// Each wrong result, by its id. Any other id was right, or is new.
#[derive(Default)]
pub struct Baseline(HashMap<CompactString, KnownFault>);

#[derive(Default)]
struct KnownFault {
    /// As in [`DEVIATIONS`].
    deviations: [f64; 3],
    /// The names of its violations, if the baseline has them.
    violations: Option<Vec<CompactString>>,
}

impl Baseline {
    pub fn add(&mut self, row: &Record) -> Result<()> {
        let cell = |name: &str| {
            let (_, text) =
                row.passthrough().iter().find(|(column, _)| is_same_name(&column.name, name))?;
            Some(text.plain()).filter(|text| !text.is_empty())
        };
        match cell("verdict").as_deref() {
            Some("wrong") => {}
            Some("ok" | "allowed") => return Ok(()),
            None if cell("error").is_some() => return Ok(()),
            Some(other) => return Err(format!("{} is no verdict; {REMEDY}", quoted(other)).into()),
            None => return Err(format!("there is no verdict; {REMEDY}").into()),
        }
        let number = |text: &str| text.replace(',', ".").parse::<f64>().ok();
        let deviation = match cell("deviation") {
            Some(text) => number(&text),
            None => {
                cell("diagnosis").filter(|ids| ids.contains("not-finite")).map(|_| f64::INFINITY)
            }
        };
        let deviation = deviation.ok_or(format!("there is no deviation; {REMEDY}"))?;
        let known = self.0.entry(id(row)?).or_default();
        let parts = DEVIATIONS.map(|name| cell(name).and_then(|text| number(&text)));
        // Without its parts, it is that of the motion or the positions.
        let whole = [deviation, deviation, 0.0];
        for (index, worst) in known.deviations.iter_mut().enumerate() {
            let unstated = if parts[0].is_some() { 0.0 } else { whole[index] };
            *worst = worst.max(parts[index].unwrap_or(unstated));
        }
        let violations = row.passthrough().iter().find(|(column, _)| column.name == "violations");
        if let Some((_, text)) = violations {
            let text = text.plain();
            let names = text.split(|c: char| !c.is_ascii_lowercase() && c != '_');
            known
                .violations
                .get_or_insert_default()
                .extend(names.filter(|name| name.len() > 1).map(Into::into));
        }
        Ok(())
    }

    /// `None` for a result that is right, and was.
    pub fn status(&self, record: &Record, judgement: &Judgement) -> Result<Option<BaselineStatus>> {
        Ok(match (self.0.get(&id(record)?), judgement.verdict == Verdict::Wrong) {
            (None, false) => None,
            (None, true) => Some(BaselineStatus::New),
            (Some(_), false) => Some(BaselineStatus::Fixed),
            (Some(known), true) if known.is_exceeded_by(judgement) => Some(BaselineStatus::Worse),
            (Some(_), true) => Some(BaselineStatus::Known),
        })
    }
}

impl KnownFault {
    fn is_exceeded_by(&self, judgement: &Judgement) -> bool {
        let is_larger =
            |(old, now): (&f64, RelativeError)| now.size > CLEARLY_WORSE * old + now.tolerance;
        let is_new = |name: String| {
            self.violations.as_ref().is_some_and(|known| known.iter().all(|old| *old != name))
        };
        self.deviations.iter().zip(judgement.errors()).any(is_larger)
            || faults(judgement).any(is_new)
    }
}

const REMEDY: &str =
    "--baseline takes the output of collide check, with its id, verdict and deviation";

fn id(record: &Record) -> Result<CompactString> {
    let missing = "`id` is missing, and --baseline matches the records by it; give each its own";
    Ok(record.id_key().ok_or(missing)?)
}
