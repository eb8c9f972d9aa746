//! The list of what to read.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;
use walkdir::WalkDir;

use super::failure::Failure;
use crate::running::io::formats::archive;
use crate::running::io::formats::compression::Compression;
use crate::running::io::formats::suffix::is_pgn_name;

/// One text that is being read: a file, a stream, or a member of a zip archive.
#[derive(Clone, Debug)]
pub(crate) struct Input {
    /// As it was given or found: `-` for standard input, `a.zip/week/x.pgn` for a member.
    pub name: String,
    /// The regular file that holds it (for a member, the archive). A pipe has none.
    pub path: Option<PathBuf>,
    /// What its content showed. `Zip` for any member of an archive.
    pub compression: Option<Compression>,
    /// It was turned into UTF-8 from UTF-16 or from the encoding that the user named.
    pub transcoded: bool,
    /// How many readable inputs came before it.
    pub index: usize,
}

/// The files and streams to read, in order. Nothing is reported until its turn comes in a run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs {
    pub(crate) entries: Vec<Entry>,
    /// Files that options name, such as a book of openings.
    protected: Vec<Origin>,
    /// Whether a run over these prints no messages. The first input that fails then ends the run,
    /// whose error is an `io::Error` of the cause's kind. Off by default.
    pub silent: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub name: String,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Stdin,
    File {
        path: PathBuf,
        size: u64,
    },
    /// A named pipe or a device, which can be read only once and from its start.
    Pipe(PathBuf),
    Unreadable(ErrorKind, String),
}

impl Inputs {
    /// From files, folders (searched for PGN, plain or compressed, in path order) and `-`.
    pub(crate) fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut inputs = Self::default();
        for path in paths {
            let path = path.as_ref();
            if path.as_os_str() == "-" {
                inputs.push(path, Origin::Stdin);
                continue;
            }
            match fs::metadata(path) {
                Ok(metadata) if metadata.is_dir() => inputs.search(path),
                found => inputs.push(path, Origin::new(path, found)),
            }
        }
        inputs
    }

    /// Keeps output from replacing a file that an option names, as if it were an input.
    pub(crate) fn protect(&mut self, path: Option<&Path>) {
        self.protected.extend(path.map(|path| Origin::new(path, fs::metadata(path))));
    }

    /// The inputs that are known to fail before they are opened.
    pub(crate) fn failures(&self) -> impl Iterator<Item = Failure> {
        self.entries.iter().filter_map(|entry| match &entry.origin {
            Origin::Unreadable(kind, cause) => {
                Some(Failure::new(&entry.name, io::Error::new(*kind, cause.as_str())))
            }
            _ => None,
        })
    }

    /// Whether any input is standard input or another stream, which can't be read twice.
    pub(crate) fn has_stream(&self) -> bool {
        self.entries.iter().any(|entry| entry.origin.is_stream())
    }

    fn push(&mut self, path: &Path, origin: Origin) {
        self.entries.push(Entry { name: path.display().to_string(), origin });
    }

    fn search(&mut self, folder: &Path) {
        let before = self.entries.len();
        for found in WalkDir::new(folder).sort_by_file_name() {
            match found {
                Ok(found) if holds_pgn(found.path()) => match fs::metadata(found.path()) {
                    // A pipe that nobody named might never be written to.
                    Ok(metadata) if !metadata.is_file() => {}
                    metadata => self.push(found.path(), Origin::new(found.path(), metadata)),
                },
                Ok(_) => {}
                Err(error) => {
                    let cause = error.io_error().map_or(error.to_string(), ToString::to_string);
                    let kind = error.io_error().map_or(ErrorKind::Other, io::Error::kind);
                    self.push(error.path().unwrap_or(folder), Origin::Unreadable(kind, cause));
                }
            }
        }
        if self.entries.len() == before {
            let cause = "there is no PGN file in this folder";
            self.push(folder, Origin::Unreadable(ErrorKind::NotFound, cause.into()));
        }
    }

    /// The bytes to read in all, unless a pipe hides that.
    pub(crate) fn size(&self) -> Option<u64> {
        let sizes = self.entries.iter().map(|entry| match entry.origin {
            Origin::File { size, .. } => Some(size),
            Origin::Unreadable(..) => Some(0),
            Origin::Pipe(_) => None,
            Origin::Stdin => regular_size(&Handle::stdin().ok()?),
        });
        sizes.sum()
    }

    /// Whether `file` is a regular file that is one of the inputs, under whatever name.
    pub(crate) fn contains(&self, file: &Handle) -> bool {
        let Some(wanted) = regular_size(file) else { return false };
        let mut origins = self.entries.iter().map(|entry| &entry.origin).chain(&self.protected);
        origins.any(|origin| match origin {
            Origin::File { path, size } if *size == wanted => {
                Handle::from_path(path).is_ok_and(|input| input == *file)
            }
            Origin::Stdin => Handle::stdin().is_ok_and(|input| input == *file),
            _ => false,
        })
    }
}

impl Origin {
    fn new(path: &Path, metadata: io::Result<Metadata>) -> Self {
        match metadata {
            Ok(found) if found.is_file() => Origin::File { path: path.into(), size: found.len() },
            Ok(_) => Origin::Pipe(path.into()),
            Err(error) => Origin::Unreadable(error.kind(), error.to_string()),
        }
    }

    pub(crate) fn is_stream(&self) -> bool {
        matches!(self, Origin::Stdin | Origin::Pipe(_))
    }
}

fn regular_size(file: &Handle) -> Option<u64> {
    file.as_file().metadata().ok().filter(Metadata::is_file).map(|metadata| metadata.len())
}

fn holds_pgn(path: &Path) -> bool {
    let is_zip = Compression::of_path(path) == Some(Compression::Zip);
    is_pgn_name(path) || (is_zip && path.is_file() && !archive::lacks_pgn(path))
}
