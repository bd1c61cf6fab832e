//! Writing to a path wherever the shell's `>` can, but changing a file only once all is written.

use std::{
    fs::{self, File, Metadata, OpenOptions},
    io::{self, ErrorKind, Seek, Write},
    path::{self, Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// A replacement's temporary name is some bytes longer, and a name may have 255.
const MAX_REPLACED_NAME_BYTES: usize = 240;

pub enum Sink {
    /// Standard output, a device or a pipe.
    Stream(Box<dyn Write>),
    /// A new file that takes the old one's name in one step.
    Replacement(AtomicWriteFile),
    /// For a file that cannot be replaced by its like. The content waits in a temporary file.
    Overwrite { spool: AtomicWriteFile, file: File },
}

impl Sink {
    /// Fails now, if it is going to fail for want of permission.
    pub fn open(path: &Path) -> io::Result<Self> {
        let name = path.to_string_lossy();
        if name.strip_suffix('.').unwrap_or(&name).ends_with(path::is_separator) {
            return Err(io::Error::other("this is the name of a folder, not of a file"));
        }
        let existing = match fs::metadata(path) {
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            found => found.ok(),
        };
        let target = match follow_links(path) {
            Some(target) if existing.as_ref().is_none_or(Metadata::is_file) => target,
            _ => return Ok(Self::Stream(Box::new(OpenOptions::new().append(true).open(path)?))),
        };
        let is_short = target.file_name().is_some_and(|name| name.len() <= MAX_REPLACED_NAME_BYTES);
        if existing.is_none() && is_short {
            return AtomicWriteFile::open(target).map(Self::Replacement);
        }
        let file = OpenOptions::new().write(true).create(true).truncate(false).open(path)?;
        match AtomicWriteFile::open(target) {
            Ok(new) if is_short && is_like(&new, &file)? => Ok(Self::Replacement(new)),
            _ => Ok(Self::Overwrite { spool: spool()?, file }),
        }
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Stream(stream) => stream.write_all(bytes).and_then(|()| stream.flush()),
            Self::Replacement(file) => file.write_all(bytes),
            Self::Overwrite { spool, .. } => spool.write_all(bytes),
        }
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Stream(_) => Ok(()),
            Self::Replacement(file) => file.commit(),
            Self::Overwrite { mut spool, mut file } => {
                spool.rewind()?;
                let length = io::copy(spool.as_file_mut(), &mut file)?;
                file.set_len(length)
            }
        }
    }
}

/// A temporary file, which is removed as it is never committed.
fn spool() -> io::Result<AtomicWriteFile> {
    let mut options = AtomicWriteFile::options();
    #[cfg(unix)]
    {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        atomic_write_file::unix::OpenOptionsExt::preserve_mode(&mut options, false);
    }
    options.read(true).open(std::env::temp_dir().join("collide-results"))
}

/// Whether renaming would keep the owner, the group, every link, the ACL and the other extended
/// attributes, and stay on one device. That also rules out another's file in a sticky folder, and
/// a file that is mounted by itself.
#[cfg(unix)]
fn is_like(new: &File, old: &File) -> io::Result<bool> {
    use std::{collections::BTreeMap, os::unix::fs::MetadataExt};

    use xattr::FileExt;

    let attributes = |file: &File| -> BTreeMap<_, _> {
        let names = file.list_xattr().into_iter().flatten();
        names.map(|name| (name.clone(), file.get_xattr(name).ok())).collect()
    };
    let identity = |file: &File| file.metadata().map(|data| (data.uid(), data.gid(), data.dev()));
    Ok(identity(new)? == identity(old)?
        && old.metadata()?.nlink() == 1
        && attributes(new) == attributes(old))
}

#[cfg(not(unix))]
fn is_like(_: &File, _: &File) -> io::Result<bool> {
    Ok(true)
}

/// The file that a chain of links ends at, whether or not it exists. `None` if the chain passes
/// through an open descriptor, as `/dev/stdout` does, which must be written to and not replaced.
pub fn follow_links(path: &Path) -> Option<PathBuf> {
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
