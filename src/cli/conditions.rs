//! Arguments that select games.
