//! The rules of chess and its notations. Nothing here knows of files or PGN.

pub(crate) mod attacks;
mod bitboard;
mod board;
mod castling;
mod claims;
mod derived;
mod epd;
mod fen;
mod fen_fields;
mod generate;
mod identity;
mod label;
mod legality;
mod letters;
mod line;
mod moves;
mod notation;
mod packed;
#[cfg(feature = "commands")]
pub(crate) mod perft;
mod piece;
mod position;
mod questions;
mod rank_text;
mod reason;
mod refusal;
mod resolve;
mod rules;
mod san;
mod setup;
mod shorthand;
mod spelling;
mod square;
mod state;
#[cfg(test)]
mod tests;
mod typed_move;
mod wing;

pub(crate) use bitboard::Bitboard;
pub(crate) use board::Board;
pub(crate) use epd::{Operand, Operation, Operations, Quoting};
pub(crate) use label::Label;
pub(crate) use letters::{Letters, as_latin};
pub(crate) use line::Line;
pub use moves::Move;
pub(crate) use moves::{MoveKind, SimpleMove};
pub(crate) use notation::{Notation, label, mark_of_move, needed_hints};
#[cfg(feature = "commands")]
pub(crate) use notation::{mark, simple_san, spell_for_uci, square_word};
#[cfg(feature = "commands")]
pub(crate) use packed::MovePacker;
pub(crate) use packed::MoveUnpacker;
pub use piece::{Color, Piece, Role};
pub use position::Position;
#[cfg(feature = "commands")]
pub(crate) use rank_text::RankText;
pub use reason::{MoveError, Reason};
pub(crate) use rules::{Decision, Rules, Unresolved};
pub(crate) use san::{Form, Marks, San};
pub use setup::FenError;
pub(crate) use setup::Setup;
pub use square::Square;
pub use state::State;
pub use wing::Wing;
