//! The rules of chess and its notations. Nothing here knows of files or PGN.

pub(crate) mod attacks;
mod bitboard;
mod board;
mod castling;
mod entry;
mod epd;
mod fen;
mod generate;
mod identity;
mod legality;
mod letters;
mod line;
mod moves;
mod notation;
pub(crate) mod perft;
mod piece;
mod position;
mod reason;
mod refusal;
mod resolve;
mod rules;
mod san;
mod setup;
mod spelling;
mod square;
mod state;
#[cfg(test)]
mod tests;

pub(crate) use bitboard::Bitboard;
pub(crate) use board::Board;
pub use castling::Wing;
pub(crate) use epd::{Operand, Operation, Operations, Quoting};
pub use fen::FenError;
pub(crate) use letters::Letters;
pub(crate) use line::Line;
pub use moves::Move;
pub(crate) use moves::{MoveKind, SimpleMove};
pub(crate) use notation::{Notation, label, write_marks};
pub use piece::{Color, Piece, Role};
pub use position::Position;
pub use reason::{MoveError, Reason};
pub(crate) use rules::{Decision, Rules, Unresolved};
pub(crate) use san::{Form, Marks, San};
pub(crate) use setup::Setup;
pub use square::Square;
pub use state::State;
