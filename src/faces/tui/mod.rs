//! The interactive screens of `play`, `view` and `repair`, and their plain modes.
//!
//! ```text
//! game_view ─┬─ session ─┬─ plain
//!            │           └─ play ───┐
//!            ├─ game_store ─ view ──┼─ screen, terminal
//!            └────────────── repair ┘
//! ```
//!
//! `game_view`, `session` and `game_store` know nothing of terminals.

mod command;
mod game_store;
mod game_view;
mod plain;
mod play;
mod repair;
mod screen;
mod session;
mod terminal;
mod view;

pub(crate) use game_store::GameStore;
pub(crate) use plain::converse;
pub(crate) use play::play;
pub(crate) use repair::{TypedLines, review_in_lines, review_on_screen};
pub(crate) use screen::Look;
pub(crate) use session::{Lineup, Player, Session};
pub(crate) use terminal::has_screen;
pub(crate) use view::view;
