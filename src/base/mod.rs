//! Layer 1: the rules of chess and the text of PGN.

pub(crate) mod chess;
pub(crate) mod cpu;
pub(crate) mod pgn;
pub(crate) mod text;
