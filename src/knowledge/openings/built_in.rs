//! The Lichess catalogue, as the esca crate carries it.

use super::{Opening, Outline};
use crate::base::chess::Position;

/// esca takes microseconds to answer and can't list its positions, so a test below works this out
/// from its data files.
pub(super) static OUTLINE: Outline = Outline::from_bytes(include_bytes!("built_in.outline"));

/// Twice as many as the catalogue has positions.
const SLOTS: usize = 1 << 13;

/// Asks esca, which takes a FEN, and remembers its latest answers.
#[derive(Default)]
pub(super) struct Catalogue {
    answers: Vec<(u64, Option<Opening<'static>>)>,
    fen: String,
}

impl Catalogue {
    pub fn find(&mut self, position: &Position) -> Option<Opening<'static>> {
        if self.answers.is_empty() {
            self.answers.resize(SLOTS, (0, None));
        }
        let fingerprint = position.fingerprint();
        let slot = &mut self.answers[fingerprint as usize % SLOTS];
        if slot.0 != fingerprint {
            self.fen.clear();
            position.write_fen(&mut self.fen);
            let theirs = esca::Position::from_fen(&self.fen).ok();
            let found = theirs.and_then(|position| esca::openings::lookup(&position));
            *slot = (fingerprint, found.map(|found| Opening { eco: found.eco, name: found.name }));
        }
        slot.1
    }
}

#[cfg(test)]
mod tests {
    use std::path::{Path, PathBuf};
    use std::{env, fs};

    use super::*;
    use crate::knowledge::openings::file;

    /// Where Cargo has unpacked the data of the locked release, unless the crates are vendored.
    fn data_folder() -> Option<PathBuf> {
        let lock =
            fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.lock")).ok()?;
        let version = lock.split_once("name = \"esca\"")?.1.split('"').nth(1)?;
        let home = env::var_os("CARGO_HOME").map(PathBuf::from);
        let home = home.or_else(|| Some(env::home_dir()?.join(".cargo")))?;
        let registries = fs::read_dir(home.join("registry/src")).ok()?.flatten();
        let data = format!("esca-{version}/data/openings");
        registries.map(|registry| registry.path().join(&data)).find(|folder| folder.is_dir())
    }

    /// `PGNKIT_BLESS=1 cargo test` writes the outline anew.
    #[test]
    fn the_outline_is_that_of_the_catalogue() {
        assert_eq!(esca::openings::count(), 3_810, "bless the outline, and count anew in the docs");
        let Some(folder) = data_folder() else { return };
        let volumes = ["a", "b", "c", "d", "e"].map(|volume| folder.join(format!("{volume}.tsv")));
        let joined = tempfile::NamedTempFile::new().unwrap();
        fs::write(&joined, volumes.map(|path| fs::read(path).unwrap()).concat()).unwrap();
        let listing = file::read(joined.path()).unwrap();
        assert_eq!(listing.names.len(), esca::openings::count());
        if env::var_os("PGNKIT_BLESS").is_some() {
            let path =
                concat!(env!("CARGO_MANIFEST_DIR"), "/src/knowledge/openings/built_in.outline");
            return fs::write(path, listing.outline.to_bytes()).unwrap();
        }
        assert!(*listing.outline == OUTLINE);
    }
}
