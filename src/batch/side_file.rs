//! Reading a file that an option names, before the run.

use std::{fs::File, path::Path};

use anyhow::{Context, Result, anyhow};

use crate::{
    input::{Chunk, Chunker, ReadOptions, RecordReader},
    record::{Field, KeyResolver, Record},
    value::{Decimal, InputError},
};

/// Passes on each record with the index of its chunk and of its frame, and then that chunk. The
/// first bad record is an error.
pub fn read(
    path: &Path,
    resolver: &KeyResolver,
    decimal: Option<Decimal>,
    mut take_record: impl FnMut(&Record, [usize; 2]) -> Result<(), InputError>,
    mut take_chunk: impl FnMut(Chunk),
) -> Result<()> {
    let name = path.display().to_string();
    let file = File::open(path)
        .map_err(|error| anyhow!("{name}: cannot read this file: {error}; check the path"))?;
    let options = ReadOptions { decimal, ..ReadOptions::default() };
    let mut chunker =
        Chunker::open(&name, Box::new(file), resolver, &options).with_context(|| name.clone())?;
    let (mut reader, mut record) = (RecordReader::new(resolver), Record::default());
    let mut chunks = 0;
    while let Some(chunk) = chunker.next_chunk().with_context(|| name.clone())? {
        for (index, frame) in chunk.frames.iter().enumerate() {
            record.clear();
            reader
                .read(&chunk, frame, &mut record)
                .and_then(|()| take_record(&record, [chunks, index]))
                .map_err(|error| anyhow!("{name}:{}: {}", frame.line, error.describe(false)))?;
        }
        take_chunk(chunk);
        chunks += 1;
    }
    Ok(())
}

/// Reads an earlier run's output. Every value but the id is left as text.
pub fn read_results(
    path: &Path,
    of_run: &KeyResolver,
    mut take_row: impl FnMut(&Record) -> Result<(), InputError>,
) -> Result<()> {
    let resolver = KeyResolver {
        fields: Field::Id.into(),
        reads_results: true,
        result_names: of_run.result_names.clone(),
        ..KeyResolver::default()
    };
    read(path, &resolver, None, |row, _| take_row(row), drop)
}
