//! Layer 2: whole games, replayed from their text.

pub(crate) mod joining;
pub(crate) mod replay;
