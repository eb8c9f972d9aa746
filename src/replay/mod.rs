//! The one replay loop: a game's tokens walked over the rules, and what is found on the way.
//!
//! A thread keeps a [`Replayer`], asks it for the [`GameCursor`] of each chunk, and replays each game
//! for an [`Observer`] or passes over it.

mod codes;
#[cfg(feature = "commands")]
mod cross_check;
mod dyn_observer;
mod findings;
mod game_checks;
mod game_cursor;
mod hint;
#[cfg(feature = "commands")]
mod kept_moves;
mod lanes;
mod language;
#[cfg(feature = "commands")]
pub(crate) mod located_finding;
mod move_errors;
mod move_numbers;
mod move_warnings;
mod observer;
mod operation_checks;
pub(crate) mod record;
mod recorder;
#[cfg(feature = "commands")]
mod side_lines;
mod source;
mod start;
mod stored;
mod variant;
mod variations;
mod verdict;
mod walk;

pub(crate) use codes::Levels;
pub use codes::{Code, Severity};
#[cfg(feature = "commands")]
pub(crate) use cross_check::CrossCheck;
pub(crate) use findings::{Finding, Findings};
#[cfg(feature = "commands")]
pub(crate) use findings::{MoveContext, Suggestion, shortened};
pub(crate) use game_cursor::{GameCursor, Replayer, Settings};
#[cfg(feature = "commands")]
pub(crate) use hint::{Cause, Hint};
#[cfg(feature = "commands")]
pub(crate) use hint::{Edit, EditKind};
#[cfg(feature = "commands")]
pub(crate) use kept_moves::KeptMoves;
pub(crate) use lanes::{Interest, OrdinaryGame};
#[cfg(feature = "commands")]
pub(crate) use move_errors::{is_descriptive, is_like_a_result};
pub(crate) use observer::{Annotation, Observer};
#[cfg(feature = "commands")]
pub(crate) use recorder::MoveKeeper;
pub(crate) use recorder::{PlainMove, PlainMoves};
#[cfg(feature = "commands")]
pub(crate) use side_lines::{Branch, SideLineObserver, SideLines};
#[cfg(feature = "commands")]
pub(crate) use source::StoredNeeds;
pub(crate) use source::{Source, StoredGame, StoredGames, StoredTag};
pub(crate) use variant::{Variant, VariantPosition};
pub(crate) use verdict::Verdict;
