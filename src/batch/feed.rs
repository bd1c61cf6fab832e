//! The run's scenarios, in pieces that threads can work on alone.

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

use super::{Input, Plan};
use crate::{
    input::{Chunk, Dialect, Source, decode},
    jobs::generate::Recipe,
    scenario::{numbers::is_number, record::Text, units::Unit},
};

/// The most rows in one piece of work.
pub const MOST_ROWS: u64 = 1024;

#[derive(Clone)]
pub enum Origin {
    Flags,
    Chunk(Arc<Chunk>),
    Generated(Recipe),
}

/// Row `r` is point `r % points` of the sweep, on scenario `r / points` of the origin.
#[derive(Clone)]
pub struct Work {
    pub origin: Origin,
    pub rows: Range<u64>,
}

impl Work {
    pub fn has_long_record(&self) -> bool {
        matches!(&self.origin, Origin::Chunk(chunk) if chunk.longest_record() > 16 << 10)
    }

    /// The bytes of input that its results may repeat.
    pub fn size(&self) -> usize {
        match &self.origin {
            Origin::Chunk(chunk) => chunk.size(),
            _ => 0,
        }
    }
}

/// How far a run has come: in bytes for files, else in rows.
#[derive(Clone)]
pub struct Meter {
    pub done: Arc<AtomicU64>,
    pub total: Option<u64>,
}

pub struct Feed {
    plan: Arc<Plan>,
    /// Work that was looked at ahead of time, and what is left of the latest origin.
    held: VecDeque<Work>,
    rest: Option<Work>,
    source: Option<Source>,
    files_opened: usize,
    meter: Meter,
    /// What the first file is.
    pub dialect: Option<Dialect>,
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

impl Feed {
    /// Finds every file, so that a missing one stops the run before any output, and opens the first.
    pub fn open(plan: Arc<Plan>) -> Result<Self> {
        let sizes =
            plan.files().iter().map(|path| size_of_input(path)).collect::<Result<Vec<_>>>()?;
        let rest = match plan.input {
            Input::Flags => Some(Work { origin: Origin::Flags, rows: 0..plan.sweep.len() }),
            Input::Generated { recipe, count } => {
                Some(Work { origin: Origin::Generated(recipe), rows: 0..count })
            }
            Input::Files(_) => None,
        };
        let total =
            rest.as_ref().map_or_else(|| sizes.into_iter().sum(), |work| Some(work.rows.end));
        let meter = Meter { done: Arc::default(), total };
        let mut feed = Self {
            plan,
            held: VecDeque::new(),
            rest,
            source: None,
            files_opened: 0,
            meter,
            dialect: None,
        };
        feed.open_next_file()?;
        feed.dialect = feed.source.as_ref().map(|source| source.dialect.clone());
        Ok(feed)
    }

    pub fn meter(&self) -> Meter {
        self.meter.clone()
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

    fn produce(&mut self) -> Result<Option<Work>> {
        loop {
            if let Some(rest) = self.rest.as_mut().filter(|rest| !rest.rows.is_empty()) {
                let most = most_rows(&self.plan, rest);
                let rows = rest.rows.start..rest.rows.end.min(rest.rows.start.saturating_add(most));
                rest.rows.start = rows.end;
                if self.plan.files().is_empty() {
                    self.meter.done.store(rows.end, Ordering::Relaxed);
                }
                return Ok(Some(Work { origin: rest.origin.clone(), rows }));
            }
            let Some(chunk) = self.next_chunk()? else { return Ok(None) };
            let rows = 0..chunk.frames.len() as u64 * self.plan.sweep.len();
            self.rest = Some(Work { origin: Origin::Chunk(Arc::new(chunk)), rows });
        }
    }

    /// Whether any record follows the first chunk. One that does is lost.
    pub fn has_more_input(&mut self) -> Result<bool> {
        let chunk = |work: &Work| {
            if let Origin::Chunk(chunk) = &work.origin { Some(Arc::as_ptr(chunk)) } else { None }
        };
        Ok(self.held.front().and_then(chunk) != self.rest.as_ref().and_then(chunk)
            || self.next_chunk()?.is_some())
    }

    fn next_chunk(&mut self) -> Result<Option<Chunk>> {
        while let Some(source) = &mut self.source {
            match source.next_chunk().with_context(|| source.name.to_string())? {
                None => self.open_next_file()?,
                chunk => return Ok(chunk),
            }
        }
        Ok(None)
    }

    fn open_next_file(&mut self) -> Result<()> {
        self.source = None;
        let Some(path) = self.plan.files().get(self.files_opened) else { return Ok(()) };
        self.files_opened += 1;
        let name = if is_stdin(path) { "<stdin>".into() } else { path.display().to_string() };
        let open = || {
            let bytes: Box<dyn Read + Send> =
                if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
            let bytes = decode(Box::new(Metered { bytes, done: self.meter.done.clone() }))?;
            Source::open(&name, bytes, &self.plan.vocabulary, self.plan.decimal)
        };
        self.source = Some(open().with_context(|| name.clone())?);
        Ok(())
    }
}

impl Iterator for Feed {
    type Item = Result<Work>;

    fn next(&mut self) -> Option<Self::Item> {
        self.held.pop_front().map(Ok).or_else(|| self.produce().transpose())
    }
}

/// Fewer where every row repeats something long, so that the results stay near a mebibyte.
fn most_rows(plan: &Plan, work: &Work) -> u64 {
    const EXPLANATION: usize = 4 << 10;
    let id = plan.flags.id().map_or(0, |(Text::Plain(id) | Text::Json(id))| id.len());
    let repeated =
        id + usize::from(plan.is_sweep()) * work.size() + usize::from(plan.explain) * EXPLANATION;
    ((1 << 20) / repeated.max(1) as u64).clamp(1, MOST_ROWS)
}

/// `None` for a pipe.
fn size_of_input(path: &Path) -> Result<Option<u64>> {
    if is_stdin(path) {
        return Ok(same_file::Handle::stdin()
            .and_then(|stdin| stdin.as_file().metadata())
            .ok()
            .filter(fs::Metadata::is_file)
            .map(|file| file.len()));
    }
    let name = path.display().to_string();
    let metadata = fs::metadata(path).map_err(|error| {
        let is_value = is_number(name.split(',').next().unwrap_or_default()) || Unit::parse(&name).is_some() || name.starts_with('@');
        let remedy = if is_value { "if it belongs to a flag's value, put quotes around the whole value, as in --ma \"150 g\"" } else { "check the path" };
        anyhow!("{name}: cannot read this file: {error}; {remedy}")
    })?;
    if metadata.is_dir() {
        bail!("{name}: this is a folder; name the files in it");
    }
    Ok(metadata.is_file().then_some(metadata.len()))
}

struct Metered {
    bytes: Box<dyn Read + Send>,
    done: Arc<AtomicU64>,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes
            .read(buffer)
            .inspect(|&count| _ = self.done.fetch_add(count as u64, Ordering::Relaxed))
    }
}
