//! Where results go: standard output or a path, compressed if its name says so.

use std::{
    fs::OpenOptions,
    io::{self, IsTerminal, Write},
    path::Path,
};

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};

use super::{plan::is_standard_stream, sink::Sink};

pub struct Destination {
    name: String,
    sink: Sink,
    /// For a name that ends in `.gz`.
    compressor: Option<GzEncoder<Vec<u8>>>,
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
        let sink = Sink::open(path).map_err(|error| {
            anyhow::anyhow!("cannot write {name}: {error}; check the path and its permissions")
        })?;
        let compressor = if path.extension().is_some_and(|extension| extension == "gz") {
            Some(GzEncoder::new(Vec::new(), Compression::fast()))
        } else {
            None
        };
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
            sink.commit()
        };
        finish().with_context(|| format!("cannot write {name}"))
    }
}

/// Whether the path leads to a terminal, under any name such as `/dev/stderr`.
#[cfg(unix)]
pub fn is_terminal(path: &Path) -> bool {
    use std::os::unix::fs::FileTypeExt;
    // Opening a named pipe to ask it would wait for its other end.
    path.metadata().is_ok_and(|metadata| metadata.file_type().is_char_device())
        && opens_as_terminal(path)
}

#[cfg(not(unix))]
pub fn is_terminal(path: &Path) -> bool {
    opens_as_terminal(path)
}

fn opens_as_terminal(path: &Path) -> bool {
    OpenOptions::new().append(true).open(path).is_ok_and(|file| file.is_terminal())
}
