//! Chess games (PGN) and positions (FEN): legal moves, notation and validation.
//!
//! This is the library under the `pgnkit` command. A [`Position`] lists, reads, writes and plays
//! legal moves, and says why another is illegal. A [`GameReader`] reads and validates games.
//!
//! ```
//! use pgnkit::{GameReader, Reason};
//!
//! let pgn = "1. d4 e6 2. Nc3 Bb4 3. Ne4 *";
//! for game in GameReader::new(pgn.as_bytes()) {
//!     let game = game?;
//!     assert!(!game.is_valid());
//!     assert_eq!(game.findings()[0].reason, Some(Reason::Pinned));
//! }
//! # Ok::<(), std::io::Error>(())
//! ```

#![warn(missing_docs)]

mod base;
mod faces;
#[cfg(fuzzing)]
#[doc(hidden)]
#[path = "../fuzz/checks/mod.rs"]
pub mod fuzz;
mod games;
mod jobs;
mod knowledge;
mod running;

pub use base::chess::{
    Color, FenError, Move, MoveError, Piece, Position, Reason, Role, Square, State, Wing,
};
pub use base::pgn::Eval;
#[doc(hidden)]
pub use faces::cli::run;
pub use games::game::{Cursor, Finding, Game, GameWriter, Node, NodeId, TagError};
pub use games::replay::{Code, Severity};
pub use jobs::analyze::{Table, TableBuilder, Value};
pub use knowledge::columns::ColumnType;
pub use running::filter::Filter;
pub use running::library::{GameReader, ParallelReader, TagView};
