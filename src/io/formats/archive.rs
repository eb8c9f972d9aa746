//! The chess files in a zip archive, each readable by itself on any thread.

mod directory;
mod member;
#[cfg(feature = "commands")]
mod writer;

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::companions::with_companions;
use super::contents::{Contents, is_hidden};
use super::readers::{invalid_data, temporary_copy};
pub(crate) use directory::ends_like_archive;
pub(crate) use member::Member;
#[cfg(feature = "commands")]
pub(crate) use writer::ZipWriter;

/// So many archives may lie one within the other.
pub(crate) const DEPTH_LIMIT: usize = 4;

/// The members to read, in the archive's order, the notices of those that are passed over, and what
/// is wrong with the archive itself. `depth` is 1 for an archive that lies in no other.
pub(crate) fn members(
    file: &Arc<File>,
    depth: usize,
) -> (Vec<Member>, Vec<String>, Option<io::Error>) {
    let ((archives, damage), mut notices) = (directory::list(file), Vec::new());
    let choose = |members: Vec<Member>| {
        let members = with_companions(members, |member| member.name.clone());
        let judged = members.into_iter().map(|(mut member, companions)| {
            member.companions = companions;
            let contents = contents_of(&member, file, depth);
            (member, contents)
        });
        let kinds = [Contents::PGN, Contents::POSITIONS, Contents::TABLES];
        let (chosen, notice) = Contents::choose(kinds, judged.collect(), |it| it.name.as_ref());
        notices.extend(notice);
        chosen
    };
    let found: Vec<_> = archives.into_iter().flat_map(choose).collect();
    // A member that is cut off reports that itself.
    let damage = match found.last() {
        Some(last) => damage.filter(|_| !last.is_cut_off(file)),
        None => damage.or_else(|| Some(invalid_data("there is no PGN file in this archive"))),
    };
    (found, notices, damage)
}

/// What the members of an archive hold. The search ends at the first PGN, which outranks the rest.
pub(crate) fn contents(file: io::Result<File>, depth: usize) -> Contents {
    let Some(file) = file.ok().filter(|_| depth <= DEPTH_LIMIT).map(Arc::new) else {
        return Contents::UNREADABLE;
    };
    let (archives, damage) = directory::list(&file);
    let mut found = damage.map_or(Contents::empty(), |_| Contents::UNREADABLE);
    for member in archives.iter().flatten() {
        found |= contents_of(member, &file, depth);
        if found.contains(Contents::PGN) {
            break;
        }
    }
    found
}

/// `file` is the member's archive, which lies at `depth`.
fn contents_of(member: &Member, file: &Arc<File>, depth: usize) -> Contents {
    if member.name.split(['/', '\\']).any(is_hidden) {
        return Contents::empty();
    }
    let open = || member.open(file, Arc::default());
    Contents::of(Path::new(&member.name), &open, &|| {
        contents(open().and_then(|mut inner| temporary_copy(&mut inner, "the archive")), depth + 1)
    })
}
