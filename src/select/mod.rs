//! Conditions on games, and the run over the chosen ones that `filter`, `analyze` and `stats` share.
//!
//! The conditions come in three kinds, cheapest first: on the tags, on the play (which takes a
//! replay), and on a game's place among the others (which takes a turn in input order).

mod control;
mod copy;
mod digest;
mod file_name;
mod filter;
mod material;
mod names;
mod play;
mod run;
mod search;
mod set;
mod split;
mod tags;

pub(crate) use control::{SuppliedControl, time_control};
pub(crate) use material::Material;
pub(crate) use names::{Name, fold};
pub(crate) use play::PlayConditions;
pub(crate) use run::{Chosen, Ledger, Match, Totals};
pub(crate) use search::{Opening, Search, Target};
pub(crate) use set::{Sample, SetConditions};
pub(crate) use split::Folder;
pub(crate) use tags::{EcoRange, TagConditions, TagTest};

/// Which games a job is about. The default is all of them.
#[derive(Default)]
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
    /// That of the games that lack one.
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
