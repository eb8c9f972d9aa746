//! The names of openings, by position, so that transpositions count.
//!
//! A run has one [`Book`], and each of its threads a [`Follower`].

mod built_in;
mod file;
mod follower;
mod outline;

use std::collections::HashMap;
use std::path::Path;

pub(crate) use follower::Follower;
use outline::Outline;

/// A named position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Opening<'a> {
    /// Such as `C60`. A book from a file may leave this or the name empty.
    pub eco: &'a str,
    pub name: &'a str,
}

/// By default the Lichess catalogue, which costs nothing until a game is followed.
#[derive(Default)]
pub(crate) struct Book {
    from_file: Option<Listing>,
}

/// The positions that a file names.
struct Listing {
    /// The code and the name for each fingerprint.
    names: HashMap<u64, (String, String)>,
    outline: Box<Outline>,
}

impl Book {
    /// Reads a Lichess TSV or an `eco.pgn`.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        Ok(Self { from_file: Some(file::read(path)?) })
    }

    /// Making one is free. Keep it from game to game, since it remembers answers.
    pub fn follower(&self) -> Follower<'_> {
        Follower::new(self.from_file.as_ref())
    }
}
