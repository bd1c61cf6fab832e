//! Reading a file that an option names, before the run.

use std::{fs::File, path::Path};

use anyhow::{Context, Result, anyhow};

use super::read_all::{place, read_all};
use crate::{
    input::{Chunk, Chunker, ReadOptions},
    record::{Field, Record, RecordKind, Vocabulary},
    value::InputError,
};

/// Like [`read_all`], but the first bad record is an error.
pub fn read(
    path: &Path,
    vocabulary: &Vocabulary,
    of_run: &ReadOptions,
    mut take_record: impl FnMut(&Record, [usize; 2]) -> Result<(), InputError>,
    take_chunk: impl FnMut(Chunk),
) -> Result<()> {
    let name = path.display().to_string();
    let file = File::open(path)
        .map_err(|error| anyhow!("{name}: cannot read this file: {error}; check the path"))?;
    let options = ReadOptions {
        decimal: of_run.decimal,
        encoding: of_run.encoding,
        ..ReadOptions::default()
    };
    let mut chunker =
        Chunker::open(&name, Box::new(file), vocabulary, &options).with_context(|| name.clone())?;
    let take_record = |record: &mut Record, place| take_record(record, place);
    read_all(&mut chunker, vocabulary, &mut Vec::new(), take_record, take_chunk)?
        .map_err(|(line, error)| anyhow!("{}: {}", place(&name, line), error.describe(false)))
}

/// Reads an earlier run's output. Every value but the id is left as text.
pub fn read_results(
    path: &Path,
    of_run: &Vocabulary,
    mut take_row: impl FnMut(&Record) -> Result<(), InputError>,
) -> Result<()> {
    let vocabulary = Vocabulary {
        fields: Field::Id.into(),
        kind: RecordKind::Result,
        row_kind: RecordKind::Result,
        results: of_run.results.clone(),
        ..Vocabulary::default()
    };
    read(path, &vocabulary, &ReadOptions::default(), |row, _| take_row(row), drop)
}
