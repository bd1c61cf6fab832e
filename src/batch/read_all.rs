//! Reading an input to its end before any of it is used.

use anyhow::{Context, Result};

use crate::{
    input::{Chunk, Chunker, RecordReader},
    record::{Record, Vocabulary, without_flags},
    value::InputError,
};

/// An error, and its line if it has one.
pub type LineError = (Option<u64>, InputError);

/// Passes on each record with the index of its chunk and of its frame, and then that chunk. It
/// stops at the first bad record, which is the inner result.
pub fn read_all(
    chunker: &mut Chunker,
    vocabulary: &Vocabulary,
    notes: &mut Vec<String>,
    mut take_record: impl FnMut(&mut Record, [usize; 2]) -> Result<(), InputError>,
    mut take_chunk: impl FnMut(Chunk),
) -> Result<Result<(), LineError>> {
    let mut reader = RecordReader::new(vocabulary);
    let mut record = Record::default();
    for chunk_index in 0.. {
        let chunk = chunker.next_chunk().with_context(|| chunker.name.to_string())?;
        let Some(mut chunk) = chunk else { break };
        notes.append(&mut chunk.notes);
        for (index, frame) in chunk.frames.iter().enumerate() {
            for run in 0..chunk.dialect.run_count() {
                record.clear();
                let read = reader.read_run(&chunk, frame, run, &mut record);
                if let Err(error) =
                    read.and_then(|()| take_record(&mut record, [chunk_index, index]))
                {
                    return Ok(Err((Some(frame.line), without_flags(&error))));
                }
            }
        }
        take_chunk(chunk);
    }
    notes.append(&mut reader.notes);
    Ok(Ok(()))
}

/// `shots.csv:7`, or the name alone.
pub fn place(name: &str, line: Option<u64>) -> String {
    line.map_or_else(|| name.into(), |line| format!("{name}:{line}"))
}
