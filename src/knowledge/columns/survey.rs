//! Finding out about a game what its columns need, and no more.

use anyhow::Result;

use super::column::Needs;
use super::judgement::Losses;
use super::tally::Tally;
use super::timekeeper::Timekeeper;
use super::walker::{Ply, Walker, push_word};
use crate::base::chess::Position;
use crate::base::pgn::{Tag, TagName, Tags, TimeControl};
use crate::games::replay::{Games, Verdict};
use crate::knowledge::openings::{Book, Follower, Opening};
use crate::knowledge::query::{Match, SuppliedControl, time_control};
use crate::knowledge::search::Analysis;

/// What a game's cells are made from.
pub(crate) struct Game<'a> {
    pub source: &'a str,
    pub tags: Tags<'a>,
    pub verdict: &'a Verdict,
    pub matched: Match,
    pub tally: &'a Tally,
    pub review: &'a Review,
    pub opening: Option<Opening<'a>>,
    pub supplied_control: Option<&'a SuppliedControl>,
}

impl<'a> Game<'a> {
    #[inline(always)]
    pub fn tag(&self, name: TagName) -> (&'a str, Option<Tag<'a>>) {
        (self.source, self.tags.get(name))
    }

    pub fn time_control(&self) -> Option<TimeControl> {
        time_control(self.tags, self.supplied_control)
    }
}

/// What is summed over a game's moves, once they are described.
#[derive(Default)]
pub(crate) struct Review {
    pub san: String,
    pub uci: String,
    pub losses: [Losses; 2],
}

impl Review {
    const SUPPLIES: Needs = Needs::SAN.with(Needs::UCI).with(Needs::EVALS);

    fn clear(&mut self) {
        self.san.clear();
        self.uci.clear();
        self.losses = Default::default();
    }

    fn add(&mut self, ply: &Ply) {
        push_word(&mut self.san, &ply.san);
        push_word(&mut self.uci, &ply.uci);
        if let Some(swing) = ply.swing() {
            self.losses[ply.color as usize].add(swing);
        }
    }
}

/// One thread's means of looking at games.
pub(crate) struct GameFacts<'a> {
    /// Those of the game columns.
    needs: Needs,
    tally: Tally,
    review: Review,
    follower: Follower<'a>,
    ply: Ply,
    supplied_control: Option<&'a SuppliedControl>,
}

impl<'a> GameFacts<'a> {
    pub fn new(
        needs: Needs,
        book: &'a Book,
        supplied_control: Option<&'a SuppliedControl>,
    ) -> Self {
        let (tally, follower) = (Tally::new(needs), book.follower());
        Self {
            needs,
            tally,
            review: Review::default(),
            follower,
            ply: Ply::default(),
            supplied_control,
        }
    }

    /// Shows `look` the game that `games` is at, and gives the verdict on it, which may be `known`.
    #[inline]
    pub fn survey(
        &mut self,
        games: &mut Games,
        known: Option<Verdict>,
        matched: Match,
        analyses: Option<&[Analysis]>,
        look: impl FnOnce(&Game),
    ) -> Verdict {
        let verdict = match known {
            Some(verdict) if !self.needs.has(Tally::SUPPLIES) => verdict,
            _ => games.replay(&mut self.tally),
        };
        let mut opening = None;
        if self.needs.has(Needs::BOOK) {
            opening = self.follower.opening(games, &verdict);
        }
        if self.needs.has(Review::SUPPLIES) {
            self.review(games, &verdict, analyses);
        }
        look(&Game {
            source: games.source().text,
            tags: games.tags(),
            verdict: &verdict,
            matched,
            tally: &self.tally,
            review: &self.review,
            opening,
            supplied_control: self.supplied_control,
        });
        verdict
    }

    fn review(&mut self, games: &mut Games, verdict: &Verdict, analyses: Option<&[Analysis]>) {
        let mut review = std::mem::take(&mut self.review);
        review.clear();
        let needs = self.needs.only(Review::SUPPLIES);
        // Only the visitor could fail.
        let _ = self.walk(games, verdict, needs, analyses, &mut |ply| {
            review.add(ply);
            Ok(())
        });
        self.review = review;
    }

    /// Shows `visit` each move of the main line. Gives the start, unless the game is of a variant.
    pub fn walk(
        &mut self,
        games: &mut Games,
        verdict: &Verdict,
        needs: Needs,
        analyses: Option<&[Analysis]>,
        visit: &mut dyn FnMut(&Ply) -> Result<()>,
    ) -> Result<Option<Position>> {
        let timekeeper = match needs.has(Needs::CLOCKS) {
            true => {
                Timekeeper::new(games.tags(), time_control(games.tags(), self.supplied_control))
            }
            false => Timekeeper::default(),
        };
        let mut walker =
            Walker { needs, ply: &mut self.ply, timekeeper, analyses, visit, outcome: Ok(None) };
        games.replay_in(Some(verdict.letters), &mut walker);
        walker.outcome
    }
}
