//! Finding the files to read in a folder.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::is_same_file;
use walkdir::{DirEntry, WalkDir};

use super::system::file_key;
use crate::io::formats::archive;
use crate::io::formats::companions::with_companions;
use crate::io::formats::contents::{Contents, is_hidden, refusal_by_name};

/// A path and its metadata, or why it can't be read.
type Found = (PathBuf, io::Result<Metadata>);

/// Searches the folders of one run, and gives each file once, however many paths lead to it.
#[derive(Default)]
pub(super) struct FolderSearch {
    /// The files that were given, by their key and size.
    given: HashMap<(u64, u64), Vec<PathBuf>>,
    /// The files that were named as inputs.
    named: HashSet<PathBuf>,
}

impl FolderSearch {
    /// The files to read under `folder` in path order, and the notice of those that are passed over.
    /// Whatever may hold games but can't be read is among the files, with its error.
    pub fn files_in(&mut self, folder: &Path) -> (Vec<Found>, Option<String>) {
        let mut entered = HashSet::new();
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        let walk = walk.filter_entry(|entry| is_wanted(entry, &mut entered));
        let files = walk.filter_map(|entry| match entry {
            Ok(entry) => judge_file(entry),
            Err(error) => judge_error(error, folder),
        });
        let files =
            with_companions(files.collect(), |((path, _), _)| path.to_string_lossy().into());
        let files = files.into_iter().map(|(file, _)| file);
        let kinds = [Contents::PGN, Contents::TABLES, Contents::POSITIONS];
        let (mut files, notice) = Contents::choose(kinds, files.collect(), |it| &it.0);
        if files.is_empty() {
            let cause = io::Error::new(ErrorKind::NotFound, "there is no PGN file in this folder");
            files.push((folder.into(), Err(cause)));
        }
        files.retain(|(path, found)| found.as_ref().map_or(true, |found| self.is_new(path, found)));
        (files, notice)
    }

    /// Whether to read a file that is named as an input. Naming it twice in the same words asks for that.
    pub fn takes_named(&mut self, path: &Path, metadata: &Metadata) -> bool {
        !self.named.insert(path.into()) || self.is_new(path, metadata)
    }

    fn is_new(&mut self, path: &Path, metadata: &Metadata) -> bool {
        let alike = self.given.entry((file_key(metadata), metadata.len())).or_default();
        let is_new = !alike.iter().any(|other| is_same_file(path, other).unwrap_or(false));
        alike.extend(is_new.then(|| path.into()));
        is_new
    }
}

/// Leaves out what is hidden, a folder that was `entered` before, and a link to a folder above.
fn is_wanted(entry: &DirEntry, entered: &mut HashSet<PathBuf>) -> bool {
    if entry.depth() > 0 && is_hidden(&entry.file_name().to_string_lossy()) {
        return false;
    }
    let real_path = entry.file_type().is_dir().then(|| fs::canonicalize(entry.path()));
    let Some(Ok(real_path)) = real_path else { return true };
    let leads_up =
        entry.depth() > 0
            && entry.path_is_symlink()
            && entry.path().ancestors().skip(1).take(entry.depth()).any(|above| {
                fs::canonicalize(above).is_ok_and(|above| above.starts_with(&real_path))
            });
    !leads_up && entered.insert(real_path)
}

fn contents_of(path: &Path) -> Contents {
    let look_inside = || archive::contents(File::open(path), 1);
    Contents::of(path, &|| Ok(Box::new(File::open(path)?)), &look_inside)
}

fn judge_file(entry: DirEntry) -> Option<(Found, Contents)> {
    // A named pipe in a folder is skipped, since nothing may ever write to it.
    let path = entry.file_type().is_file().then(|| entry.into_path())?;
    let contents = contents_of(&path);
    let found = (!contents.is_empty())
        .then(|| refusal_by_name(&path).map_or_else(|| fs::metadata(&path), Err))?;
    Some(((path, found), contents))
}

/// A broken link is reported, unless its name shows that it led to no games and to no folder.
fn judge_error(error: walkdir::Error, folder: &Path) -> Option<(Found, Contents)> {
    let path = error.path().unwrap_or(folder).to_owned();
    // Only a circle of folders has no such error.
    let cause = error.into_io_error()?;
    if path == folder || !path.is_symlink() || path.exists() {
        return Some(((path, Err(cause)), Contents::UNREADABLE));
    }
    let is_suffix = |suffix: &str| suffix.starts_with(|c: char| c.is_ascii_alphabetic());
    let contents = match path.extension().and_then(|it| it.to_str()).is_some_and(is_suffix) {
        _ if is_hidden(&path.file_name()?.to_string_lossy()) => return None,
        true => contents_of(&path),
        false => Contents::UNREADABLE,
    };
    let cause = io::Error::new(cause.kind(), format!("the link is broken: {cause}"));
    Some(((path, Err(cause)), contents))
}
