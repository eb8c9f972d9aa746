//! Conditions on games, which `filter`, `analyze` and `stats` share.
//!
//! The conditions come in three kinds, cheapest first: on the tags, on the play (which takes a
//! replay), and on a game's place among the others (which is decided in input order).
//!
//! A new condition is a field and a test in `tags.rs`, `play.rs` or `set.rs`, and an option in
//! `faces/cli/conditions.rs`.

mod bounds;
mod digest;
mod material;
mod names;
mod play;
mod search;
mod set;
mod tags;

pub(crate) use bounds::Bounds;
pub(crate) use material::Material;
pub(crate) use names::{Name, fold};
pub(crate) use play::{PlayChecker, PlayConditions};
pub(crate) use search::Search;
pub(crate) use set::{Admitted, Sample, SetConditions};
pub(crate) use tags::{EcoRange, TagConditions, TagTest, parse_date, parse_result};

use crate::base::pgn::SuppliedControl;
pub(crate) use crate::knowledge::columns::Match;
use crate::knowledge::columns::RunOptions;

/// Which games a job is about. The default is all of them.
#[derive(Clone, Default)]
pub(crate) struct Selection {
    pub tags: TagConditions,
    pub play: PlayConditions,
    pub set: SetConditions,
    /// Choose the games that the conditions leave out.
    pub invert: bool,
    /// Replay every game whole, and fail if one is invalid.
    pub strict: bool,
}

impl Selection {
    /// Fails if a lower bound is above its upper bound, so that no game could be chosen.
    pub fn check_bounds(&self) -> Result<(), &'static str> {
        let period = self.tags.since.zip(self.tags.until);
        if period.is_some_and(|(since, until)| since.first_day() > until.last_day()) {
            Err("--since is later than --until")
        } else if self.tags.ratings.is_empty() {
            Err("--min-elo is greater than --max-elo")
        } else if self.play.plies.is_empty() {
            Err("--min-plies is greater than --max-plies")
        } else {
            Ok(())
        }
    }

    /// The time control that the user has given for games that have none.
    pub fn time_control(&self) -> Option<&SuppliedControl> {
        self.tags.time_control.as_ref()
    }

    /// Whether every chosen game has a [`Match::player`].
    pub fn has_player(&self) -> bool {
        !self.invert && !self.tags.players.is_empty()
    }

    /// Whether every chosen game has a [`Match::ply`].
    pub fn has_search(&self) -> bool {
        !self.invert && !self.play.searches.is_empty()
    }
}

impl<'a> From<&'a Selection> for RunOptions<'a> {
    /// The options of a run with these conditions and no engine.
    fn from(selection: &'a Selection) -> Self {
        Self {
            has_engine: false,
            has_player: selection.has_player(),
            has_search: selection.has_search(),
            is_inverted: selection.invert,
            supplied_control: selection.time_control(),
        }
    }
}
