//! Having the engines search the positions that the kept rows need, and no others.

use std::collections::HashSet;
use std::sync::Mutex;

use anyhow::Result;

use super::rows::RowChoice;
use crate::columns::{
    FactFinder, GameAnalysis, Layout, MoveContext, Origin, Per, Searches, Wanted,
};
use crate::engine::{Engines, PendingGame};
use crate::io::lock;
use crate::pipeline::game_chunks::GameChunk;
use crate::pipeline::selection::Chosen;
use crate::query::{RowTester, SearchPlanner, Selection};
use crate::replay::{GameCursor, SideLines, Verdict};
use crate::text::{Locator, Place};

/// The positions that have had their row under `--unique-positions`.
pub(super) type MetPositions = Mutex<HashSet<u64>>;

/// Each thread has one.
pub(super) struct RowSearches<'a> {
    engines: &'a Engines,
    per: Per,
    /// What the columns need.
    searches: Searches,
    choice: &'a RowChoice,
    is_sorted: bool,
    /// It is none if `--sort` decides later which row of a position is the first.
    met: Option<&'a MetPositions>,
    planner: SearchPlanner<'a>,
    tester: RowTester<'a>,
    finder: FactFinder<'a>,
    side_lines: SideLines,
}

impl<'a> RowSearches<'a> {
    pub fn new(
        engines: &'a Engines,
        (layout, choice): (&Layout, &'a RowChoice),
        selection: &'a Selection,
        met: &'a MetPositions,
    ) -> Self {
        Self {
            engines,
            per: layout.per,
            searches: layout.searches,
            choice,
            is_sorted: selection.sort.is_some(),
            met: (choice.unique_positions && selection.sort.is_none()).then_some(met),
            planner: SearchPlanner::new(&choice.conditions, selection),
            tester: RowTester::new(&choice.conditions, selection),
            finder: FactFinder::new(Default::default(), &selection.book, None),
            side_lines: SideLines::default(),
        }
    }

    /// Whether `queue` must be given the chunks in input order.
    pub fn needs_order(&self) -> bool {
        self.met.is_some()
    }

    /// Puts in the queue the searches for each of the `chosen` games. Those that `--rows` needs
    /// come first, since they decide which others are needed.
    pub fn queue<T>(
        &mut self,
        chunk: &GameChunk,
        games: &mut GameCursor,
        chosen: &[Chosen<T>],
        place: Place,
    ) -> Result<Vec<PendingGame>> {
        let (mut lines, mut begun) = (Locator::new(chunk.text, place), Vec::new());
        let choice = self.choice;
        let is_sampled = |game: &Chosen<T>, row: usize| {
            choice.samples([chunk.input.index as u64, game.number, row as u64 + 1])
        };
        for game in chosen {
            let (file, line) = (&chunk.input.name, lines.line(game.span.start));
            let origin = Origin { file, game: game.number, line };
            let verdict = self.go_to(games, game);
            let side_lines = Some(&self.side_lines);
            let mut wanted = Wanted::of(&mut self.finder, games, &verdict, side_lines);
            // Under `--unique-positions`, a row that the sample drops still takes its position.
            let is_asked = |(row, position)| match self.met {
                Some(met) => !lock(met).contains(position),
                None => choice.unique_positions || is_sampled(game, row),
            };
            let asked: Vec<_> = wanted.rows.iter().enumerate().map(is_asked).collect();
            if asked.contains(&true) {
                let game = (&verdict, game.matched, &origin);
                self.planner.plan(games, game, side_lines, |row| asked[row], &mut wanted);
            }
            begun.push((self.engines.queue(&wanted, GameAnalysis::default()), wanted, origin));
        }
        let mut queued = Vec::new();
        for (game, (pending, mut wanted, origin)) in chosen.iter().zip(begun) {
            let (known, verdict) = (pending.wait()?, self.go_to(games, game));
            let context = MoveContext {
                analyses: Some(&known),
                side_lines: Some(&self.side_lines),
                ..MoveContext::default()
            };
            self.tester.test(games, (&verdict, game.matched, &origin), context);
            let is_first = |position| self.met.is_none_or(|met| lock(met).insert(position));
            let is_kept = |&row: &usize| {
                self.tester.holds(row) && is_first(wanted.rows[row]) && is_sampled(game, row)
            };
            let kept: Vec<_> = (0..wanted.rows.len()).filter(is_kept).collect();
            // A game without rows still has its place in the order.
            if self.per == Per::Game || self.is_sorted || !kept.is_empty() {
                wanted.add_game(self.searches);
            }
            kept.into_iter().for_each(|row| wanted.add_row(row, self.searches));
            queued.push(self.engines.queue(&wanted, known));
        }
        Ok(queued)
    }

    fn go_to<T>(&mut self, games: &mut GameCursor, game: &Chosen<T>) -> Verdict {
        games.seek(game.span.start);
        games.advance();
        let verdict = games.replay(&mut ());
        if self.choice.side_lines {
            self.side_lines.record(games, verdict.letters);
        }
        verdict
    }
}
