//! Layer 2: whole games, replayed from their text or held as trees.

pub(crate) mod game;
pub(crate) mod joining;
pub(crate) mod move_list;
pub(crate) mod replay;
