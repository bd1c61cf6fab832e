//! A piece of work: some scenarios, and the records that they are read from.

use std::{ops::Range, sync::Arc};

use super::series::Gathered;
use crate::{
    input::{Chunk, RecordReader},
    record::Record,
    value::Result,
};

/// Scenario `i` is point `i % points` of the sweep, on record `i / points`.
#[derive(Clone)]
pub struct Work {
    pub records: Records,
    pub scenarios: Range<u64>,
}

#[derive(Clone)]
pub enum Records {
    /// There is no input, and so one empty record.
    Empty,
    Chunk(Arc<Chunk>),
    Series(Arc<Gathered>),
}

impl Records {
    pub fn count(&self) -> u64 {
        match self {
            Self::Empty => 1,
            Self::Chunk(chunk) => chunk.frames.len() as u64,
            Self::Series(series) => series.count(),
        }
    }

    #[inline(always)]
    pub fn read(
        &self,
        index: u64,
        reader: &mut RecordReader<'_>,
        record: &mut Record,
    ) -> Result<()> {
        match self {
            Self::Empty => Ok(()),
            Self::Chunk(chunk) => reader.read(chunk, &chunk.frames[index as usize], record),
            Self::Series(series) => series.fill(index, record),
        }
    }

    /// That of their input.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Empty => None,
            Self::Chunk(chunk) => Some(&chunk.name),
            Self::Series(series) => Some(&series.name),
        }
    }

    #[inline(always)]
    pub fn line(&self, index: u64) -> Option<u64> {
        match self {
            Self::Empty => None,
            Self::Chunk(chunk) => Some(chunk.frames[index as usize].line),
            Self::Series(series) => series.outcome.as_ref().err()?.0,
        }
    }

    pub fn notes(&self) -> &[String] {
        match self {
            Self::Empty => &[],
            Self::Chunk(chunk) => &chunk.notes,
            Self::Series(series) => &series.notes,
        }
    }

    /// The bytes of one, or of a series' average one.
    pub fn length_of(&self, index: u64) -> usize {
        match self {
            Self::Empty => 0,
            Self::Chunk(chunk) => chunk.frames[index as usize].range.len(),
            Self::Series(series) => series.size / self.count().max(1) as usize,
        }
    }

    /// The bytes of the longest, or of a series' average one.
    pub fn longest(&self) -> usize {
        match self {
            Self::Chunk(chunk) => chunk.longest_record(),
            _ => self.length_of(0),
        }
    }
}
