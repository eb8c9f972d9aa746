//! Chess games (PGN) and positions (FEN): legal moves, notation and validation.
#![allow(dead_code, unused_imports)]

mod batch;
mod chess;
mod cli;
mod cpu;
mod draw;
mod io;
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
