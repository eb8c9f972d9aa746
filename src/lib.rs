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

mod batch;
mod chess;
mod cli;
mod cpu;
mod draw;
mod io;
mod library;
mod openings;
mod pgn;
mod replay;
mod report;
mod rewrite;
mod search;
mod select;
mod stats;
mod table;
mod tui;

pub use chess::{Color, FenError, Move, MoveError, Piece, Position, Reason, Role, Square, State};
#[doc(hidden)]
pub use cli::run;
pub use library::{Finding, Game, GameReader};
pub use replay::{Code, Severity};
