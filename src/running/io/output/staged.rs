//! A file that takes the place of another only when it is complete.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once};

use crate::running::io::lock::lock;
use crate::running::io::terminal::interrupt::on_interrupt;

/// The temporary files that exist. It is locked while one is made, renamed or removed.
static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A temporary file beside its target, removed unless it is committed.
pub(crate) struct Staged {
    temporary: PathBuf,
    target: PathBuf,
}

impl Staged {
    pub(crate) fn create(path: &Path) -> io::Result<(Self, File)> {
        static WATCH: Once = Once::new();
        WATCH.call_once(|| on_interrupt(remove_all));

        let target = link_chain(path).last().unwrap_or_default();
        // A rename would replace even a file that its owner has made read-only.
        let existing = match File::options().write(true).open(&target) {
            Ok(file) => Some(file.metadata()?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        if existing.is_some() {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }

        let mut all = lock(&TEMPORARY);
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".pgnkit-")
            .suffix(".tmp")
            .make_in(folder_of(&target), |path| options.open(path))?
            .keep()?;
        all.push(temporary.clone());
        drop(all);

        if let Some(existing) = existing {
            // Only root can give a file away, and some file systems have no permissions.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(&file, Some(existing.uid()), Some(existing.gid()))
                    .or_else(|_| fchown(&file, None, Some(existing.gid())));
            }
            let _ = file.set_permissions(existing.permissions());
        }
        Ok((Self { temporary, target }, file))
    }

    /// The path of the temporary file.
    pub(crate) fn path(&self) -> &Path {
        &self.temporary
    }

    /// With `durably`, the new content is on the disk before the old is given up.
    pub(crate) fn commit(self, file: File, durably: bool) -> io::Result<()> {
        if durably {
            file.sync_all()?;
        }
        drop(file);
        let mut all = lock(&TEMPORARY);
        fs::rename(&self.temporary, &self.target)?;
        all.retain(|path| *path != self.temporary);
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        for path in lock(&TEMPORARY).extract_if(.., |path| *path == self.temporary) {
            let _ = fs::remove_file(path);
        }
    }
}

fn remove_all() {
    let all = lock(&TEMPORARY);
    for path in all.iter() {
        let _ = fs::remove_file(path);
    }
    // The lock is kept, so that nothing is made or committed before the process exits.
    std::mem::forget(all);
}

/// `path`, and then each path that its symbolic links lead to. The last one need not exist.
pub(crate) fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| fs::read_link(link).ok().map(|next| folder_of(link).join(next));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
