//! The interactive screens of `play`, `view` and `repair`, and their plain modes.
//!
//! ```text
//! game ─┬─ session ─┬─ plain        `game`, `session` and `library` know nothing of terminals.
//!       │           └─ play ─┐
//!       └─ library ─── view ─┼─ screen, terminal
//!                   repair ─┘
//! ```

mod command;
mod game_view;
mod library;
mod plain;
mod play;
mod repair;
mod screen;
mod session;
mod terminal;
mod view;

pub(crate) use library::Library;
pub(crate) use plain::converse;
pub(crate) use play::play;
pub(crate) use repair::{review_in_lines, review_on_screen};
pub(crate) use screen::Look;
pub(crate) use session::{Lineup, Player, Session};
pub(crate) use terminal::has_screen;
pub(crate) use view::view;
