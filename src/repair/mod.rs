//! Working out which game a faulty score sheet records.
//!
//! A sheet is taken as a noisy record of a legal game. A reading of it has a cost, which is minus
//! the logarithm of a chance: that people play these moves, and then write these words for them.
//!
//! | Module | Its job |
//! |---|---|
//! | `sheet`, `numbering`, `partial_move` | The text as lines of words and empty boxes |
//! | `likely_moves`, `network` | The cost of playing a move |
//! | `error_model`, `handwriting`, `alignment` | The cost of writing a word for a move, and of losing one's place |
//! | `replacements`, `influence` | The quick first step of the search, which tries to replace one word |
//! | `beam`, `forecast` | The rest of the search, which tries the readings ply by ply |
//! | `budget` | How much work both may do |
//! | `lattice` | The best readings among those tried, and their chances |
//! | `line_search`, `reading`, `mended` | One line's readings, the whole game's, and the new text |
//! | `suggest`, `hints` | What a finding is told of them |

mod alignment;
mod beam;
mod budget;
pub(crate) mod error_model;
mod forecast;
pub(crate) mod handwriting;
mod hints;
mod influence;
mod lattice;
pub(crate) mod likely_moves;
mod line_search;
mod mended;
mod network;
mod no_reading;
mod numbering;
mod partial_move;
mod reading;
mod replacements;
mod sheet;
mod suggest;
#[cfg(test)]
mod tests;

pub(crate) use hints::list_edits;
pub(crate) use mended::in_comment;
pub(crate) use no_reading::NoReading;
pub(crate) use reading::Ply;
pub(crate) use reading::{Change, Reading, SURE, Search};
pub(crate) use sheet::{Sheet, needs_repair};
pub(crate) use suggest::suggest;
