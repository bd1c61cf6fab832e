//! Where results go. A file is replaced only once the whole of its new content is written.

use std::{
    fs::{self, OpenOptions},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use atomic_write_file::AtomicWriteFile;
use flate2::{Compression, write::GzEncoder};
use same_file::Handle;

use super::plan::{Plan, is_standard_stream};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub struct Destination {
    name: String,
    sink: Sink,
    /// For a name that ends in `.gz`.
    compressor: Option<GzEncoder<Vec<u8>>>,
}

enum Sink {
    /// Standard output, a device or a pipe.
    Stream(Box<dyn Write>),
    Replacement(AtomicWriteFile),
}

impl Destination {
    pub fn stdout(colour: bool) -> Self {
        // Colours have to be translated for old Windows consoles.
        let stream: Box<dyn Write> = if colour {
            Box::new(anstream::AutoStream::always(io::stdout()))
        } else {
            Box::new(io::stdout())
        };
        Self { name: "standard output".into(), sink: Sink::Stream(stream), compressor: None }
    }

    pub fn file(path: &Path) -> Result<Self> {
        if is_standard_stream(path) {
            return Ok(Self::stdout(false));
        }
        let name = path.display().to_string();
        let sink = open(path).map_err(|error| {
            anyhow::anyhow!("cannot write {name}: {error}; check the path and its permissions")
        })?;
        let compressor = path
            .extension()
            .is_some_and(|extension| extension == "gz")
            .then(|| GzEncoder::new(Vec::new(), Compression::fast()));
        Ok(Self { name, sink, compressor })
    }

    /// Flushes at once, because a script may be waiting for these bytes.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.compressor {
            _ if bytes.is_empty() => Ok(()),
            Some(compressor) => compressor
                .write_all(bytes)
                .and_then(|()| self.sink.write(&std::mem::take(compressor.get_mut()))),
            None => self.sink.write(bytes),
        };
        written.with_context(|| format!("cannot write {}", self.name))
    }

    pub fn commit(self) -> Result<()> {
        let Self { name, mut sink, compressor } = self;
        let finish = || {
            compressor.map_or(Ok(()), |compressor| sink.write(&compressor.finish()?))?;
            if let Sink::Replacement(file) = sink { file.commit() } else { Ok(()) }
        };
        finish().with_context(|| format!("cannot write {name}"))
    }
}

impl Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Stream(stream) => stream.write_all(bytes).and_then(|()| stream.flush()),
            Self::Replacement(file) => file.write_all(bytes),
        }
    }
}

fn open(path: &Path) -> io::Result<Sink> {
    let target = follow_links(path);
    let existing = fs::metadata(path).ok();
    if target.is_none() || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return Ok(Sink::Stream(Box::new(OpenOptions::new().append(true).open(path)?)));
    }
    if existing.is_some() {
        // Renaming would replace a file that the user may not write to.
        OpenOptions::new().append(true).open(path)?;
    }
    AtomicWriteFile::open(target.as_deref().unwrap_or(path)).map(Sink::Replacement)
}

/// The file that a chain of links ends at, whether or not it exists. `None` if the chain passes
/// through an open descriptor, as `/dev/stdout` does, which must be written to and not replaced.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return None;
        }
        let Ok(target) = fs::read_link(&path) else { return Some(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    None
}

/// Refuses to write over an input, under any of its names.
pub fn check_targets(plan: &Plan) -> Result<()> {
    if plan.plot.is_some() && plan.plot == plan.output {
        bail!("--plot and --output name the same file; give each its own");
    }
    if plan.files().is_empty() {
        return Ok(());
    }
    // Opening a named pipe to compare it would wait for its other end.
    let regular = |handle: io::Result<Handle>| {
        handle
            .ok()
            .filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
    };
    let by_path = |path: &Path| path.is_file().then(|| regular(Handle::from_path(path))).flatten();
    let output = plan.output.as_deref().map_or_else(|| regular(Handle::stdout()), by_path);
    let targets: Vec<Handle> =
        output.into_iter().chain(plan.plot.as_deref().and_then(by_path)).collect();
    for path in plan.files().iter().filter(|_| !targets.is_empty()) {
        let input = if is_standard_stream(path) { regular(Handle::stdin()) } else { by_path(path) };
        if input.is_some_and(|input| targets.contains(&input)) {
            let name = if is_standard_stream(path) {
                "standard input".into()
            } else {
                path.display().to_string()
            };
            bail!("the output is the same file as the input ({name}); write to another file");
        }
    }
    Ok(())
}
