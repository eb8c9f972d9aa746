//! The interactive screens of `play` and `view`, and `play`'s plain mode.
//!
//! ```text
//! game ─┬─ contest ─┬─ plain        `game`, `contest` and `library` know nothing of terminals.
//!       │           └─ play ─┐
//!       └─ library ─── view ─┴─ screen, terminal
//! ```

mod command;
mod contest;
mod game;
mod library;
mod plain;
mod play;
mod screen;
mod terminal;
mod view;

pub(crate) use contest::{Contest, Lineup, Player};
pub(crate) use library::Library;
pub(crate) use plain::converse;
pub(crate) use play::play;
pub(crate) use screen::Look;
pub(crate) use terminal::has_screen;
pub(crate) use view::view;
