//! Where data goes: standard output, or a file that is replaced only by a complete one.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use anyhow::ensure;
use same_file::Handle;

use super::compression::Compression;
use super::inputs::Inputs;
use super::packer::Packer;
use super::progress::write_to_screen;
use super::staged::Staged;

/// A destination for data. It has no buffer, so write large pieces or wrap it in a `BufWriter`.
///
/// A file stays as it was until [`Output::finish`]: dropping this, or Ctrl-C, discards what was
/// written. Errors name the destination and keep their `ErrorKind`.
pub(crate) struct Output {
    name: String,
    packer: Packer<File>,
    staged: Option<Staged>,
    durable: bool,
    is_terminal: bool,
    uses_color: bool,
}

impl Output {
    /// Standard output for no `path` or for `-`; otherwise that file, compressed as its suffix says.
    /// Either is refused if it is one of the `inputs`.
    pub(crate) fn create(path: Option<&Path>, inputs: &Inputs) -> anyhow::Result<Self> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            let is_input = Handle::stdout().is_ok_and(|file| inputs.contains(&file));
            ensure!(!is_input, "standard output goes to a file that is also an input");
            return Self::stdout();
        };
        let is_input =
            path.is_file() && Handle::from_path(path).is_ok_and(|file| inputs.contains(&file));
        ensure!(!is_input, "{}: the output file is also an input", path.display());
        Self::file(path, Compression::of_path(path), false)
    }

    /// Standard output, for a command that reads no files.
    pub(crate) fn stdout() -> anyhow::Result<Self> {
        let name = "standard output";
        // A file of our own goes round the lock and the line buffer of `Stdout`.
        #[cfg(unix)]
        let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
        #[cfg(windows)]
        let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
        Ok(Self {
            name: name.into(),
            packer: Packer::plain(handle.map_err(|error| named(name, error))?.into()),
            staged: None,
            durable: false,
            is_terminal: io::stdout().is_terminal(),
            uses_color: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        })
    }

    /// For a file that may be somebody's only copy: it is synced to disk before it takes the old
    /// one's place, and it may be an input. It is compressed as its suffix says.
    pub(crate) fn replace(path: &Path) -> anyhow::Result<Self> {
        Self::replace_as(path, Compression::of_path(path))
    }

    /// Like [`Output::replace`], with the compression that the old content had, whatever its name.
    pub(crate) fn replace_as(
        path: &Path,
        compression: Option<Compression>,
    ) -> anyhow::Result<Self> {
        Self::file(path, compression, true)
    }

    fn file(path: &Path, compression: Option<Compression>, durable: bool) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let (staged, file) = open(path).map_err(|error| named(&name, error))?;
        let is_terminal = file.is_terminal();
        let packer = Packer::new(file, compression, path).map_err(|error| named(&name, error))?;
        let uses_color = ColorChoice::global() == ColorChoice::Always;
        Ok(Self { name, packer, staged, durable, is_terminal, uses_color })
    }

    /// Whether to write colour codes, by `--color`, `NO_COLOR` and what the destination is.
    pub(crate) fn uses_color(&self) -> bool {
        self.uses_color
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Completes the output, and puts a file in its place.
    pub(crate) fn finish(self) -> anyhow::Result<()> {
        let finished = self.packer.finish().and_then(|file| match self.staged {
            Some(staged) => staged.commit(file, self.durable),
            None => Ok(()),
        });
        Ok(finished.map_err(|error| named(&self.name, error))?)
    }
}

fn open(path: &Path) -> io::Result<(Option<Staged>, File)> {
    // These stand for what the shell has opened, perhaps to append to.
    const DESCRIPTORS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    let is_special = fs::metadata(path).is_ok_and(|metadata| !metadata.is_file());
    if is_special || DESCRIPTORS.iter().any(|prefix| path.starts_with(prefix)) {
        return Ok((None, File::options().append(true).open(path)?));
    }
    // The rename would find this out only when all the work is done.
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::other("this names a folder, not a file"));
    }
    Staged::create(path).map(|(staged, file)| (Some(staged), file))
}

fn named(name: &str, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{name}: {error}"))
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = if self.is_terminal {
            write_to_screen(bytes, |bytes| self.packer.write(bytes))
        } else {
            self.packer.write(bytes)
        };
        written.map(|()| bytes.len()).map_err(|error| named(&self.name, error))
    }

    /// Does nothing: plain bytes are never held back, and flushing a compressor would make its
    /// output depend on where chunks end.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
