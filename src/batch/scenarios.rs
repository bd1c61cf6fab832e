//! `--scenarios`: a file whose records are found by their ids.

use std::{
    collections::HashMap,
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
};

use compact_str::CompactString;

use super::side_file;
use crate::{
    input::{Chunk, ReadOptions, RecordReader},
    record::{Record, Vocabulary},
    value::{InputError, Result, quoted},
};

const NO_ID: &str = "`id` is missing, and --scenarios joins the records by it; give each its own";

/// They are kept as text, which is many times smaller than their records.
pub struct Scenarios {
    name: String,
    chunks: Vec<Chunk>,
    by_id: HashMap<CompactString, StoredScenario>,
}

struct StoredScenario {
    /// The index of its chunk, and of its frame in that.
    place: [usize; 2],
    is_answered: AtomicBool,
}

impl Scenarios {
    pub fn read(
        path: &Path,
        vocabulary: &Vocabulary,
        options: &ReadOptions,
    ) -> anyhow::Result<Self> {
        let mut chunks = Vec::new();
        let mut by_id = HashMap::new();
        let index = |record: &Record, place| {
            let id = record.id_key().ok_or(NO_ID)?;
            match by_id.insert(id.clone(), StoredScenario { place, is_answered: false.into() }) {
                None => Ok(()),
                Some(_) => Err(InputError::new(format!(
                    "an earlier scenario has the id {} too; give each its own",
                    quoted(&id)
                ))),
            }
        };
        side_file::read(path, vocabulary, options, index, |chunk| chunks.push(chunk))?;
        Ok(Self { name: path.display().to_string(), chunks, by_id })
    }

    pub fn count(&self) -> u64 {
        self.by_id.len() as u64
    }

    /// Fills `scenario` with the one that has the record's id.
    pub fn find(
        &self,
        record: &Record,
        reader: &mut RecordReader<'_>,
        scenario: &mut Record,
    ) -> Result<()> {
        scenario.clear();
        let id = record.id_key().ok_or(NO_ID)?;
        let StoredScenario { place: [chunk, frame], is_answered } =
            self.by_id.get(&id).ok_or_else(|| {
                let name = &self.name;
                let id = quoted(&id);
                format!(
                    "{name} has no scenario with the id {id}; name the file that the engine ran"
                )
            })?;
        is_answered.store(true, Ordering::Relaxed);
        let chunk = &self.chunks[*chunk];
        reader.read(chunk, &chunk.frames[*frame], scenario)
    }

    /// An error, if these rows answer fewer scenarios than they should.
    pub fn repeated(&self, rows: u64) -> Option<String> {
        let answered =
            self.by_id.values().filter(|entry| entry.is_answered.load(Ordering::Relaxed)).count();
        if (answered as u64) < rows {
            Some(format!(
                "the {rows} records answer only {answered} of the scenarios of {}; see whether the engine repeats an id",
                self.name
            ))
        } else {
            None
        }
    }

    /// An error, if some scenario was never asked for.
    pub fn unanswered(&self) -> Option<String> {
        let left =
            self.by_id.iter().filter(|(_, entry)| !entry.is_answered.load(Ordering::Relaxed));
        let (first, _) = left.clone().min_by_key(|(_, entry)| entry.place)?;
        Some(format!(
            "the input has no result for {} of the {} scenarios of {}, the first with the id {}; see whether the engine stopped early, or give --expect-count to check only a part",
            left.count(),
            self.count(),
            self.name,
            quoted(first)
        ))
    }
}
