//! Conditions on games, which `filter`, `analyze` and `stats` share.
//!
//! The conditions come in three kinds, cheapest first: on the tags, on the play (which takes a
//! replay), and on a game's place among the others (which takes a turn in input order).

mod control;
mod digest;
mod material;
mod names;
mod play;
mod search;
mod set;
mod tags;

pub(crate) use control::{SuppliedControl, time_control};
pub(crate) use material::Material;
pub(crate) use names::{Name, fold};
pub(crate) use play::{PlayConditions, Watch};
pub(crate) use search::{Opening, Search, Target};
pub(crate) use set::{Admissions, Sample, SetConditions};
pub(crate) use tags::{EcoRange, TagConditions, TagTest};

use crate::base::chess::Color;

/// What the conditions have found in a game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Match {
    /// The ply by which all searches were met; the start is ply 0.
    pub ply: Option<usize>,
    /// The side of `--player`.
    pub player: Option<Color>,
}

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
