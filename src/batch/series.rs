//! An input whose records give scenarios only as a whole.

use std::sync::Arc;

use anyhow::Result;

use super::{
    plan::Plan,
    read_all::{LineError, read_all},
};
use crate::{
    command::Series,
    input::Chunker,
    record::{Field, Record},
    value::{InputError, Text, Value},
};

/// An input that has gone into a series.
pub struct Gathered {
    pub name: Arc<str>,
    pub series: Box<dyn Series>,
    /// How many scenarios it gives.
    pub outcome: Result<u64, LineError>,
    pub notes: Vec<String>,
    /// The bytes that were read.
    pub size: usize,
    /// Among several inputs, the id of each scenario starts with its name.
    is_id: bool,
}

impl Gathered {
    pub fn read(chunker: &mut Chunker, mut series: Box<dyn Series>, plan: &Plan) -> Result<Self> {
        let mut notes = Vec::new();
        let mut own_notes = Vec::new();
        let mut size = 0;
        let add = |record: &mut Record, _| series.add(record);
        let read =
            read_all(chunker, &plan.vocabulary, &mut notes, add, |chunk| size += chunk.size())?;
        let outcome = read.and_then(|()| {
            series.finish(&plan.flags, &mut own_notes).map_err(|error| (None, error))
        });
        let name = chunker.name.clone();
        notes.extend(own_notes.iter().map(|note| format!("{name}: {note}")));
        Ok(Self { name, series, outcome, notes, size, is_id: plan.files().len() > 1 })
    }

    /// An input that has failed is one scenario, which has the error.
    pub fn count(&self) -> u64 {
        *self.outcome.as_ref().unwrap_or(&1)
    }

    pub fn fill(&self, index: u64, record: &mut Record) -> Result<(), InputError> {
        let filled = match &self.outcome {
            Ok(_) => self.series.fill(index, record),
            Err((_, error)) => Err(error.clone()),
        };
        if self.is_id {
            let id = record
                .id()
                .map_or(self.name.to_string(), |run| format!("{} {}", self.name, run.plain()));
            record.replace(Field::Id.into(), Value::Text(Text::Plain(id.into())).into());
        }
        filled
    }
}
