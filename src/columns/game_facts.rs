//! Finding out about a game what its columns need, and no more.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};

use super::accuracy::AccuracyRecord;
use super::cell::Cell;
use super::clocks::ClockTracker;
use super::game_findings::GameFindings;
use super::judgement::Losses;
use super::last_analysis::{GameAnalysis, LastAnalysis};
use super::move_facts::{MoveFacts, MoveWalker};
use super::needs::Needs;
use super::novelties::Novelties;
use super::replay_counts::ReplayCounts;
use crate::chess::{Color, Move, Operations, Position};
use crate::openings::{Book, Follower, Opening};
use crate::pgn::{ControlSource, SuppliedControl, Tag, TagName, Tags};
use crate::repertoire::{Departure, Repertoire};
use crate::replay::{GameCursor, SideLines, Verdict};

/// What the conditions of a run have found in a game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Match {
    /// The ply by which all searches were met. The start is ply 0.
    pub ply: Option<usize>,
    /// The side of `--player`.
    pub player: Option<Color>,
}

/// What a run has for a game's moves besides their text.
#[derive(Clone, Copy, Default)]
pub(crate) struct MoveContext<'a> {
    pub analyses: Option<&'a GameAnalysis>,
    /// The game's variations, if their moves count too.
    pub side_lines: Option<&'a SideLines>,
    /// Whether the main line's move with this index has a row, unless all have. The others are
    /// visited too, but without the facts that only a row needs.
    pub has_row: Option<&'a dyn Fn(usize) -> bool>,
    /// Unless these are empty, they are played in the place of the movetext, which has no comments.
    pub kept_moves: &'a [Move],
}

/// What a game's cells are made from.
pub(crate) struct GameFacts<'a> {
    /// The text that holds the game.
    source: &'a str,
    /// It is empty unless a column needs `Needs::STATE`.
    movetext: Range<usize>,
    pub tags: Tags<'a>,
    pub verdict: &'a Verdict,
    pub matched: Match,
    pub counts: &'a ReplayCounts,
    pub findings: &'a GameFindings,
    pub summary: &'a MoveSummary,
    pub opening: Option<Opening<'a>>,
    pub departure: Option<Departure<'a>>,
    pub novelty_ply: Option<u32>,
    pub control: ControlSource<'a>,
    /// What `--engine` says of the last position.
    pub engine: Option<&'a LastAnalysis>,
}

impl<'a> GameFacts<'a> {
    /// A tag in the form that `Cell::tag` takes.
    #[inline(always)]
    pub fn tag(&self, name: TagName) -> (&'a str, Option<Tag<'a>>) {
        (self.source, self.tags.get(name))
    }

    /// The cell of the tag with any name, in any letter case.
    #[inline]
    pub fn any_tag(&self, name: &str) -> Cell<'a> {
        Cell::tag((self.source, self.tags.find(name)))
    }

    /// The operands of the EPD operation with this name, in any letter case, with spaces between.
    #[inline(never)]
    pub fn operation(&self, name: &str) -> Cell<'a> {
        let mut operations =
            self.tags.get(TagName::Fen).into_iter().flat_map(|it| Operations::of(it.raw()));
        Cell::text(operations.find(|it| it.name.eq_ignore_ascii_case(name)).map(|operation| {
            operation.operands.iter().map(|operand| operand.text()).collect::<Vec<_>>().join(" ")
        }))
    }

    pub fn movetext(&self) -> &'a str {
        self.source.get(self.movetext.clone()).unwrap_or_default()
    }
}

impl GameCursor<'_> {
    /// What the time control of the present game is found from.
    #[inline]
    pub(crate) fn control<'a>(
        &'a self,
        supplied: Option<&'a SuppliedControl>,
    ) -> ControlSource<'a> {
        let (text, movetext) = (self.source().text, self.head().movetext);
        ControlSource { tags: self.tags(), text, movetext, supplied }
    }
}

/// What is gathered from the facts of all of a game's moves.
#[derive(Default)]
pub(crate) struct MoveSummary {
    pub san: String,
    pub uci: String,
    pub losses: [Losses; 2],
    pub has_evals: bool,
    pub has_clocks: bool,
    pub accuracy: AccuracyRecord,
}

impl MoveSummary {
    const SUPPLIES: Needs = Needs::SAN.union(Needs::UCI).union(Needs::EVALS).union(Needs::CLOCKS);

    fn clear(&mut self) {
        self.san.clear();
        self.uci.clear();
        (self.losses, self.has_evals, self.has_clocks) = Default::default();
        self.accuracy.clear();
    }

    fn add(&mut self, ply: &MoveFacts, needs: Needs) {
        for (moves, word) in [(&mut self.san, ply.san), (&mut self.uci, ply.played.uci)] {
            if !moves.is_empty() {
                moves.push(' ');
            }
            word.push_to(moves);
        }
        if !needs.intersects(Needs::EVALS | Needs::CLOCKS) {
            return;
        }
        self.has_evals |= ply.readings.eval.is_some();
        self.has_clocks |= ply.readings.clock.is_some();
        if needs.contains(Needs::ACCURACY) {
            self.accuracy.add(ply);
        }
        if let Some(change) = ply.readings.change {
            self.losses[ply.color as usize].add(change, ply.readings.judgement());
        }
    }
}

/// Whether a comment of the game may hold an evaluation. Each form that is read has a `v`, as
/// `[%eval`, `[%evp` and `wv=` do, or a `/`, as `+0.31/14` does.
fn may_have_evals(games: &mut GameCursor) -> bool {
    if games.source().stored.is_some() {
        return true;
    }
    let movetext = &games.source().text.get(games.head().movetext..games.span().end);
    movetext.is_none_or(|text| {
        memchr::memchr2(b'v', b'/', text.trim_end_matches("1/2-1/2").as_bytes()).is_some()
    })
}

/// Replays games to find their facts. Each thread has one, whose memory serves game after game.
pub(crate) struct FactFinder<'a> {
    /// What the game columns need.
    needs: Needs,
    counts: ReplayCounts,
    findings: GameFindings,
    summary: MoveSummary,
    follower: Follower<'a>,
    repertoire: Option<&'a Repertoire>,
    novelties: Option<&'a Novelties>,
    ply: MoveFacts,
    supplied_control: Option<&'a SuppliedControl>,
}

impl<'a> FactFinder<'a> {
    pub fn new(
        needs: Needs,
        book: &'a Book,
        supplied_control: Option<&'a SuppliedControl>,
    ) -> Self {
        let (counts, follower) = (ReplayCounts::new(needs), book.follower());
        let (findings, summary, ply) = Default::default();
        Self {
            needs,
            counts,
            findings,
            summary,
            follower,
            repertoire: None,
            novelties: None,
            ply,
            supplied_control,
        }
    }

    /// Follows each game through `repertoire`, if a column needs that.
    pub fn with_repertoire(self, repertoire: Option<&'a Repertoire>) -> Self {
        Self { repertoire: repertoire.filter(|_| self.needs.contains(Needs::REPERTOIRE)), ..self }
    }

    /// Looks each game up in `novelties`, if a column needs that.
    pub fn with_novelties(self, novelties: Option<&'a Novelties>) -> Self {
        Self { novelties: novelties.filter(|_| self.needs.contains(Needs::REFERENCE)), ..self }
    }

    /// Calls `read` with the facts of the game that `games` is at, and returns the game's verdict.
    /// A verdict that is already `known` may save a replay.
    #[inline]
    pub fn examine(
        &mut self,
        games: &mut GameCursor,
        known: Option<Verdict>,
        matched: Match,
        analyses: Option<&GameAnalysis>,
        read: impl FnOnce(&GameFacts),
    ) -> Verdict {
        let verdict = match known {
            _ if self.needs.intersects(ReplayCounts::SUPPLIES) => games.replay(&mut self.counts),
            Some(verdict) => verdict,
            None => games.replay(&mut ()),
        };
        if self.needs.intersects(GameFindings::SUPPLIES) {
            self.findings.read(games, &verdict, self.needs);
        }
        let mut opening = None;
        if self.needs.contains(Needs::BOOK) {
            opening = self.follower.opening(games, &verdict);
        }
        let departure = self.repertoire.and_then(|lines| lines.departure(games, &verdict));
        let novelty_ply = self.novelties.and_then(|novelties| novelties.ply(games));
        if self.needs.intersects(MoveSummary::SUPPLIES) {
            self.summarize(games, &verdict, analyses);
        }
        let end = if self.needs.contains(Needs::STATE) { games.span().end } else { 0 };
        read(&GameFacts {
            source: games.source().text,
            movetext: games.head().movetext..end,
            tags: games.tags(),
            verdict: &verdict,
            matched,
            counts: &self.counts,
            findings: &self.findings,
            summary: &self.summary,
            opening,
            departure,
            novelty_ply,
            control: games.control(self.supplied_control),
            engine: analyses.and_then(|analyses| analyses.last.as_ref()),
        });
        verdict
    }

    fn summarize(
        &mut self,
        games: &mut GameCursor,
        verdict: &Verdict,
        analyses: Option<&GameAnalysis>,
    ) {
        self.summary.clear();
        let mut needs = self.needs;
        if needs.contains(Needs::EVALS) && analyses.is_none() && !may_have_evals(games) {
            needs -= Needs::EVALS | Needs::ACCURACY;
        }
        if !needs.intersects(MoveSummary::SUPPLIES) {
            return;
        }
        let mut summary = std::mem::take(&mut self.summary);
        self.walk(games, verdict, needs & MoveSummary::SUPPLIES, analyses, &mut |ply| {
            summary.add(ply, needs);
            ControlFlow::Continue(())
        });
        self.summary = summary;
    }

    /// Calls `visit` with the facts of each move of the main line, until it breaks off. Returns
    /// the start position, unless the game is of a variant.
    pub fn walk(
        &mut self,
        games: &mut GameCursor,
        verdict: &Verdict,
        needs: Needs,
        analyses: Option<&GameAnalysis>,
        visit: &mut dyn FnMut(&MoveFacts) -> ControlFlow<()>,
    ) -> Option<Position> {
        let mut walker = self.walker(games, needs, analyses, visit);
        games.replay_in(Some(verdict.letters), &mut walker);
        walker.start
    }

    /// The observer that does the work of `walk`, for a replay that serves another one too.
    pub fn walker<'w>(
        &'w mut self,
        games: &GameCursor,
        needs: Needs,
        analyses: Option<&'w GameAnalysis>,
        visit: &'w mut dyn FnMut(&MoveFacts) -> ControlFlow<()>,
    ) -> MoveWalker<'w> {
        let clocks = match needs.contains(Needs::CLOCKS) {
            true => ClockTracker::new(games.control(self.supplied_control))
                .with_spent(needs.contains(Needs::SPENT)),
            false => ClockTracker::default(),
        };
        if needs.contains(Needs::RATINGS) {
            let names = [TagName::WhiteElo, TagName::BlackElo];
            self.ply.extras.ratings = names.map(|name| games.tags().rating(name));
        }
        if needs.contains(Needs::NAMES) {
            let names = [TagName::White, TagName::Black];
            self.ply.extras.names = names.map(|name| Some(games.tags().value(name)?.into()));
        }
        let analyses = analyses.map(|analyses| &analyses.plies[..]);
        MoveWalker::new(needs, &mut self.ply, clocks, analyses, visit)
    }

    /// Like `walk`, and then through each variation that `context` has.
    pub fn walk_lines(
        &mut self,
        games: &mut GameCursor,
        verdict: &Verdict,
        needs: Needs,
        context: MoveContext,
        visit: &mut dyn FnMut(&MoveFacts) -> ControlFlow<()>,
    ) {
        let mut walk_main_line = |visit: &mut dyn FnMut(&MoveFacts) -> ControlFlow<()>| {
            let mut walker = self.walker(games, needs, context.analyses, visit);
            walker.has_row = context.has_row;
            if context.kept_moves.is_empty() || needs.contains(Needs::NOTES) {
                games.replay_in(Some(verdict.letters), &mut walker);
            } else {
                games.replay_kept(context.kept_moves, &mut walker);
            }
        };
        let Some(side_lines) = context.side_lines.filter(|lines| !lines.is_empty()) else {
            return walk_main_line(visit);
        };
        let (evals, mut flow) = (RefCell::new(Vec::new()), ControlFlow::Continue(()));
        let visit = &mut |ply: &MoveFacts| {
            flow?;
            evals.borrow_mut().push(ply.eval_before);
            flow = visit(ply);
            flow
        };
        walk_main_line(visit);
        // An engine searches only the main line.
        let (clocks, analyses) = (ClockTracker::default(), context.analyses.map(|_| &[][..]));
        let mut walker = MoveWalker::new(needs, &mut self.ply, clocks, analyses, visit);
        walker.earlier_evals = Some(&evals);
        side_lines.replay(games, &mut walker);
    }
}
