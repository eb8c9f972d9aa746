//! Following a game through the book.

use std::ops::ControlFlow;

use super::built_in::{self, Catalogue};
use super::{Listing, Opening};
use crate::base::chess::{Line, Move, Position, Rules};
use crate::games::replay::{Games, Observer, Verdict};

/// Finds the last named position of a game's main line.
pub(crate) struct Follower<'a> {
    from_file: Option<&'a Listing>,
    catalogue: Catalogue,
    /// The positions that are still to be looked up.
    passed: Vec<Position>,
    last: Option<Opening<'a>>,
}

/// A game that shuffles about for longer inside the book is looked up as it goes.
const MOST_PASSED: usize = 64;

impl<'a> Follower<'a> {
    pub(super) fn new(from_file: Option<&'a Listing>) -> Self {
        Self { from_file, catalogue: Catalogue::default(), passed: Vec::new(), last: None }
    }

    /// The opening of the game that `games` is at, whose replay gave `verdict`. This plays its
    /// first moves again, and so replaces `games.findings()`.
    pub fn opening(&mut self, games: &mut Games, verdict: &Verdict) -> Option<Opening<'a>> {
        games.replay_in(Some(verdict.letters), self);
        self.look_back();
        self.last
    }

    /// Only the last name counts, so the search starts from the end.
    fn look_back(&mut self) {
        let found = self.passed.iter().rev().find_map(|position| match self.from_file {
            Some(listing) => {
                listing.names.get(&position.fingerprint()).map(|(eco, name)| Opening { eco, name })
            }
            None => self.catalogue.find(position),
        });
        self.last = found.or(self.last);
        self.passed.clear();
    }

    /// `Break` once no book position can follow.
    #[inline(never)]
    fn pass(&mut self, position: Option<&Position>) -> ControlFlow<()> {
        let outline = self.from_file.map_or(&built_in::OUTLINE, |listing| &listing.outline);
        let Some(position) = position.filter(|position| !outline.is_passed_by(position)) else {
            return ControlFlow::Break(());
        };
        if outline.may_hold(position) {
            if self.passed.len() == MOST_PASSED {
                self.look_back();
            }
            self.passed.push(position.clone());
        }
        ControlFlow::Continue(())
    }
}

impl Observer for Follower<'_> {
    fn clear(&mut self) {
        self.passed.clear();
        self.last = None;
    }

    fn start<R: Rules>(&mut self, position: &R) {
        let _ = self.pass(position.standard());
    }

    #[inline(always)]
    fn played<R: Rules>(&mut self, after: &Line<R>, _: Move) -> ControlFlow<()> {
        self.pass(after.position().standard())
    }
}
