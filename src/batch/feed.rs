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
    series::Gathered,
    work::{Records, Work},
};
use crate::{
    command::Command,
    input::{Chunker, Dialect, Header},
    record::RecordKind,
    value::{Decimal, Unit, is_number},
};

/// The most scenarios in one piece of work.
pub const MAX_SCENARIOS: u64 = 1024;

/// Slow scenarios are worth sharing among the threads even if they are few, so a chunk of them is
/// cut into about this many pieces.
const SLOW_PIECES: u64 = 64;

pub struct Feed {
    plan: Arc<Plan>,
    command: Arc<dyn Command>,
    /// Work that was looked at ahead of time.
    held: VecDeque<Work>,
    /// What is left of the latest records.
    rest: Work,
    chunker: Option<Chunker>,
    /// Whether the chunker's input has gone into a series.
    is_gathered: bool,
    files_opened: usize,
    /// How many records have been found so far.
    records_found: u64,
    pub bytes_read: Arc<AtomicU64>,
    /// `None` if an input is a pipe.
    pub total_bytes: Option<u64>,
    /// The format of the first file, and what its records are.
    pub dialect: Option<Dialect>,
    kind: RecordKind,
}

impl Feed {
    /// Finds every file, so that a missing one stops the run before any output, and opens the first.
    pub fn open(plan: Arc<Plan>, command: Arc<dyn Command>) -> Result<Self> {
        let sizes =
            plan.files().iter().map(|path| size_of_input(path)).collect::<Result<Vec<_>>>()?;
        let from_flags = if sizes.is_empty() { plan.sweep.len() } else { 0 };
        let mut feed = Self {
            plan,
            command,
            held: VecDeque::new(),
            rest: Work { records: Records::Empty, scenarios: 0..from_flags },
            chunker: None,
            is_gathered: false,
            files_opened: 0,
            records_found: 0,
            bytes_read: Arc::default(),
            total_bytes: sizes.into_iter().sum(),
            dialect: None,
            kind: RecordKind::Scenario,
        };
        feed.open_next_file()?;
        if let Some(chunker) = &feed.chunker {
            feed.dialect = Some(chunker.dialect.clone());
            feed.kind = chunker.kind;
        }
        Ok(feed)
    }

    /// The first file's header, if each row under it is a scenario.
    pub fn header(&self) -> Option<&Header> {
        match (&self.dialect, self.kind) {
            (Some(Dialect::Table(header)), RecordKind::Scenario) => Some(header),
            _ => None,
        }
    }

    /// The series that is the only input, if one is.
    pub fn only_series(&mut self) -> Result<Option<Arc<Gathered>>> {
        if self.kind == RecordKind::Scenario || self.plan.files().len() > 1 {
            return Ok(None);
        }
        Ok(match self.peek(0)? {
            Some(Work { records: Records::Series(series), .. }) => Some(series.clone()),
            _ => None,
        })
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

    /// The decimal mark that the start of the first input proves. Call it before any work is taken.
    pub fn decimal_mark(&mut self) -> Result<Option<Decimal>> {
        let Some(chunker) = &mut self.chunker else { return Ok(None) };
        chunker.decimal_mark().with_context(|| chunker.name.to_string())
    }

    /// Whether there is more than one record. If so, some of them are lost from the feed.
    pub fn has_several_records(&mut self) -> Result<bool> {
        while self.records_found < 2 && self.next_records()?.is_some() {}
        Ok(self.records_found > 1)
    }

    fn produce(&mut self) -> Result<Option<Work>> {
        // Records that give no scenario are still a piece of work, as they may have notes.
        if self.rest.scenarios.is_empty() {
            let Some(records) = self.next_records()? else { return Ok(None) };
            self.rest = Work { scenarios: 0..records.count() * self.plan.sweep.len(), records };
        }
        let Range { start, end } = self.rest.scenarios;
        let size = if self.plan.is_slow() { end / SLOW_PIECES } else { MAX_SCENARIOS };
        let end = end.min(start + size.clamp(1, MAX_SCENARIOS));
        self.rest.scenarios.start = end;
        Ok(Some(Work { scenarios: start..end, ..self.rest.clone() }))
    }

    fn next_records(&mut self) -> Result<Option<Records>> {
        while let Some(chunker) = &mut self.chunker {
            let records = if chunker.kind == RecordKind::Scenario {
                let chunk = chunker.next_chunk().with_context(|| chunker.name.to_string())?;
                chunk.map(|chunk| Records::Chunk(chunk.into()))
            } else if self.is_gathered {
                None
            } else {
                self.is_gathered = true;
                let series = self.command.series().context("the command takes only scenarios")?;
                Some(Records::Series(Gathered::read(chunker, series, &self.plan)?.into()))
            };
            if let Some(records) = records {
                self.records_found += records.count();
                return Ok(Some(records));
            }
            self.open_next_file()?;
        }
        Ok(None)
    }

    fn open_next_file(&mut self) -> Result<()> {
        self.chunker = None;
        self.is_gathered = false;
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
            Chunker::open(&name, bytes, &self.plan.vocabulary, &self.plan.reading)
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
        let count = self.bytes.read(buffer)?;
        self.count.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}
