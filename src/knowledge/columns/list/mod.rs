//! The one table of columns. Defaults are only ever added at the end of their list.

pub(super) mod game;
pub(super) mod ply;

use super::column::{Column, Fill, Kind, Needs, columns};

/// Where a game is.
pub(crate) struct Origin<'a> {
    pub file: &'a str,
    pub game: u64,
    pub line: u64,
}

pub(super) static ORIGIN: &[Column] = columns! {
    Origin as origin;

    /// The input, as it was named or found; `-` is standard input.
    file: text = Some(origin.file);
    /// The game's number in its file, from 1.
    game: integer = Some(origin.game as i64);
    /// The line on which the game starts.
    line: integer [LINE] = Some(origin.line as i64);
};
