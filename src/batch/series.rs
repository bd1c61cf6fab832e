//! Reading one input as a series of samples, which gives scenarios only as a whole.

use anyhow::{Context, Result};

use super::plan::Plan;
use crate::{
    command::Series,
    input::{Chunker, RecordReader},
    record::Record,
    value::InputError,
};

/// Returns the notes for the user. A bad row loses its input, and no other.
pub fn read(chunker: &mut Chunker, series: &mut dyn Series, plan: &Plan) -> Result<Vec<String>> {
    let (mut reader, mut row) = (RecordReader::new(&plan.resolver), Record::default());
    let (name, mut notes, mut outcome) = (chunker.name.clone(), Vec::new(), Ok(()));
    while outcome.is_ok()
        && let Some(mut chunk) = chunker.next_chunk().with_context(|| name.to_string())?
    {
        notes.append(&mut chunk.notes);
        outcome = chunk.frames.iter().try_for_each(|frame| {
            row.clear();
            let added = reader.read(&chunk, frame, &mut row).and_then(|()| series.add(&row));
            added.map_err(|error| {
                InputError::new(error.text(false)).at(format!("{name}:{}", frame.line))
            })
        });
    }
    notes.append(&mut reader.notes);
    let own = series.finish(&name, outcome, &plan.flags);
    notes.extend(own.into_iter().map(|note| format!("{name}: {note}")));
    Ok(notes)
}
