//! `--baseline`: the results that were wrong in an earlier run.

use std::collections::HashMap;

use compact_str::CompactString;

use crate::{
    analysis::audit::observed::RelativeError,
    record::Record,
    value::{Result, is_same_name, quoted},
};

/// A deviation is clearly worse if it is above this many times the earlier one, plus the tolerance.
const CLEARLY_WORSE: f64 = 1.25;

/// The results that split `deviation`, so that the larger part cannot hide a change in the other.
pub const DEVIATIONS: [&str; 2] = ["motion_deviation", "position_deviation"];

/// The [`DEVIATIONS`] of each wrong result, by its id. Any other id was right, or is new.
#[derive(Default)]
pub struct Baseline(HashMap<CompactString, [f64; 2]>);

#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum BaselineStatus {
    New,
    Worse,
    Known,
    Fixed,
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
        let worst = self.0.entry(id(row)?).or_default();
        for (worst, name) in worst.iter_mut().zip(DEVIATIONS) {
            *worst = worst.max(cell(name).and_then(|text| number(&text)).unwrap_or(deviation));
        }
        Ok(())
    }

    /// `None` for a result that is right, and was. `errors` are a wrong one's, as in [`DEVIATIONS`].
    pub fn status(
        &self,
        record: &Record,
        errors: Option<[RelativeError; 2]>,
    ) -> Result<Option<BaselineStatus>> {
        let is_worse =
            |(old, now): (&f64, RelativeError)| now.size > CLEARLY_WORSE * old + now.tolerance;
        Ok(match (self.0.get(&id(record)?), errors) {
            (None, None) => None,
            (None, Some(_)) => Some(BaselineStatus::New),
            (Some(_), None) => Some(BaselineStatus::Fixed),
            (Some(old), Some(now)) if old.iter().zip(now).any(is_worse) => {
                Some(BaselineStatus::Worse)
            }
            _ => Some(BaselineStatus::Known),
        })
    }
}

const REMEDY: &str =
    "--baseline takes the output of collide check, with its id, verdict and deviation";

fn id(record: &Record) -> Result<CompactString> {
    let missing = "`id` is missing, and --baseline matches the records by it; give each its own";
    Ok(record.id_key().ok_or(missing)?)
}
