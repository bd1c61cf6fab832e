//! The run's scenarios, in pieces of work that threads can do independently.

use std::{
    collections::VecDeque,
    fs::{self, File},
    io::{self, Read},
    ops::Range,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use anyhow::{Context, Result, anyhow, bail};

use super::{
    plan::{Plan, is_standard_stream},
    series,
};
use crate::{
    command::Series,
    input::{Chunk, Chunker, Dialect},
    record::Record,
    value::{Decimal, InputError, Unit, is_number},
};

/// The most scenarios in one piece of work.
pub const MAX_SCENARIOS: u64 = 1024;

/// The scenes of a chunk are cut into about this many pieces.
const SCENE_PIECES: u64 = 64;

/// Scenario `i` is point `i % points` of the sweep, on record `i / points` of the chunk.
#[derive(Clone)]
pub struct Work {
    /// `None` if there is no input, and so one empty record.
    pub chunk: Option<Arc<Chunk>>,
    /// What has the records in place of a chunk, if the input was a series of samples.
    pub series: Option<Arc<dyn Series>>,
    pub scenarios: Range<u64>,
}

pub struct Feed {
    plan: Arc<Plan>,
    /// Work that was looked at ahead of time.
    held: VecDeque<Work>,
    /// What is left of the latest chunk.
    rest: Work,
    chunker: Option<Chunker>,
    files_opened: usize,
    pub bytes_read: Arc<AtomicU64>,
    /// `None` if an input is a pipe.
    pub total_bytes: Option<u64>,
    /// The format of the first file.
    pub dialect: Option<Dialect>,
}

impl Feed {
    /// Finds every file, so that a missing one stops the run before any output, and opens the first.
    pub fn open(plan: Arc<Plan>) -> Result<Self> {
        let sizes =
            plan.files().iter().map(|path| size_of_input(path)).collect::<Result<Vec<_>>>()?;
        let from_flags = if sizes.is_empty() { plan.sweep.len() } else { 0 };
        let mut feed = Self {
            plan,
            held: VecDeque::new(),
            rest: Work { chunk: None, series: None, scenarios: 0..from_flags },
            chunker: None,
            files_opened: 0,
            bytes_read: Arc::default(),
            total_bytes: sizes.into_iter().sum(),
            dialect: None,
        };
        feed.open_next_file()?;
        feed.dialect = feed.chunker.as_ref().map(|chunker| chunker.dialect.clone());
        Ok(feed)
    }

    /// Reads every input into the series, whose scenarios are then the work. Returns the notes.
    pub fn gather(&mut self, mut series: Box<dyn Series>) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        while let Some(chunker) = &mut self.chunker {
            notes.extend(series::read(chunker, &mut *series, &self.plan)?);
            self.open_next_file()?;
        }
        let scenarios = 0..series.count() * self.plan.sweep.len();
        self.rest = Work { chunk: None, series: Some(series.into()), scenarios };
        Ok(notes)
    }

    /// The series and its error, if its only input has failed.
    pub fn failed_series(&self) -> Option<(&dyn Series, InputError)> {
        let series = self.rest.series.as_deref().filter(|_| self.files_opened == 1)?;
        Some((series, series.fill(0, &mut Record::default()).err()?))
    }

    /// The piece of work `index` places ahead, which stays in the feed.
    pub fn peek(&mut self, index: usize) -> Result<Option<&Work>> {
        while self.held.len() <= index
            && let Some(work) = self.produce()?
        {
            self.held.push_back(work);
        }
        Ok(self.held.get(index))
    }

    /// The first piece of work, if it has arrived. A table's header is answered before its rows are.
    pub fn peek_arrived(&mut self) -> Result<Option<&Work>> {
        let is_waiting = self.held.is_empty()
            && self.chunker.as_ref().is_some_and(|chunker| !chunker.has_unread());
        if is_waiting { Ok(None) } else { self.peek(0) }
    }

    /// The decimal mark that the start of the first input proves. Call it before any work is taken.
    pub fn decimal_mark(&mut self) -> Result<Option<Decimal>> {
        let Some(chunker) = &mut self.chunker else { return Ok(None) };
        chunker.decimal_mark().with_context(|| chunker.name.to_string())
    }

    /// Whether there is more than one record. If so, some of them are lost from the feed.
    pub fn has_several_records(&mut self) -> Result<bool> {
        if let Some(series) = &self.rest.series {
            return Ok(series.count() > 1);
        }
        let first = self.peek(0)?.and_then(|work| work.chunk.clone());
        let is_first =
            |chunk: &Arc<Chunk>| first.as_ref().is_some_and(|first| Arc::ptr_eq(first, chunk));
        let has_several = self
            .rest
            .chunk
            .as_ref()
            .is_some_and(|latest| latest.frames.len() > usize::from(is_first(latest)));
        if has_several {
            return Ok(true);
        }
        while let Some(chunk) = self.next_chunk()? {
            if !chunk.frames.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn produce(&mut self) -> Result<Option<Work>> {
        while self.rest.scenarios.is_empty() {
            let Some(chunk) = self.next_chunk()? else { return Ok(None) };
            let scenarios = 0..chunk.frames.len() as u64 * self.plan.sweep.len();
            self.rest = Work { chunk: Some(Arc::new(chunk)), series: None, scenarios };
            // It has only notes.
            if self.rest.scenarios.is_empty() {
                break;
            }
        }
        let Range { start, end } = self.rest.scenarios;
        let end = end.min(start + self.piece_size(end));
        self.rest.scenarios.start = end;
        Ok(Some(Work { scenarios: start..end, ..self.rest.clone() }))
    }

    /// A scene can take long, so a few of them are already worth sharing among the threads.
    fn piece_size(&self, scenarios: u64) -> u64 {
        if self.plan.resolver.reads_scenes() {
            (scenarios / SCENE_PIECES).clamp(1, MAX_SCENARIOS)
        } else {
            MAX_SCENARIOS
        }
    }

    fn next_chunk(&mut self) -> Result<Option<Chunk>> {
        while let Some(chunker) = &mut self.chunker {
            match chunker.next_chunk().with_context(|| chunker.name.to_string())? {
                None => self.open_next_file()?,
                chunk => return Ok(chunk),
            }
        }
        Ok(None)
    }

    fn open_next_file(&mut self) -> Result<()> {
        self.chunker = None;
        let Some(path) = self.plan.files().get(self.files_opened) else { return Ok(()) };
        self.files_opened += 1;
        let name =
            if is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() };
        let open = || {
            let bytes: Box<dyn Read + Send> = if is_standard_stream(path) {
                Box::new(io::stdin())
            } else {
                Box::new(File::open(path)?)
            };
            let bytes = Box::new(Counted { bytes, count: self.bytes_read.clone() });
            Chunker::open(&name, bytes, &self.plan.resolver, &self.plan.reading)
        };
        self.chunker = Some(open().with_context(|| name.clone())?);
        Ok(())
    }
}

impl Iterator for Feed {
    type Item = Result<Work>;

    fn next(&mut self) -> Option<Self::Item> {
        self.held.pop_front().map(Ok).or_else(|| self.produce().transpose())
    }
}

/// `None` for a pipe.
fn size_of_input(path: &Path) -> Result<Option<u64>> {
    if is_standard_stream(path) {
        return Ok(same_file::Handle::stdin()
            .and_then(|stdin| stdin.as_file().metadata())
            .ok()
            .filter(fs::Metadata::is_file)
            .map(|file| file.len()));
    }
    let name = path.display().to_string();
    let metadata = fs::metadata(path).map_err(|error| {
        let is_value = is_number(name.split(',').next().unwrap_or_default()) || Unit::parse(&name).is_some() || name.starts_with('@') || name.contains('=');
        let remedy = if is_value { "if it belongs to a flag's value, put quotes around the whole value, as in --ma \"150 g\"" } else { "check the path" };
        anyhow!("{name}: cannot read this file: {error}; {remedy}")
    })?;
    if metadata.is_dir() {
        bail!("{name}: this is a folder; name the files in it");
    }
    Ok(metadata.is_file().then_some(metadata.len()))
}

struct Counted {
    bytes: Box<dyn Read + Send>,
    count: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes
            .read(buffer)
            .inspect(|&count| _ = self.count.fetch_add(count as u64, Ordering::Relaxed))
    }
}
