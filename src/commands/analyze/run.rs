//! Turning the chosen games into rows, on all threads and in input order.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use anyhow::Result;

use super::rows::{FirstRows, RowChoice, begin_row, end_row};
use super::searches::{MetPositions, RowSearches};
use super::suite::SuiteTally;
use crate::columns::{
    CellMemo, CellRuns, CellStyle, CellWriter, FactFinder, GameAnalysis, GameFacts, Layout, Match,
    MoveContext, Needs, Origin, Per, RowWriter, Searches, SortOrder,
};
use crate::engine::{EngineSettings, Engines, PendingGame};
use crate::novelty;
use crate::openings::Book;
use crate::pipeline::OrderedSteps;
use crate::pipeline::game_chunks::GameChunk;
use crate::pipeline::read_config::ReadConfig;
use crate::pipeline::selection::{Chosen, SelectionState, Totals};
use crate::pipeline::sorting::{Sorter, begin_record, end_record};
use crate::query::{RowTester, Selection};
use crate::replay::{GameCursor, KeptMoves, SideLines, Verdict};
use crate::text::{Locator, Place};

/// Everything that decides what a table's rows hold.
pub(crate) struct TableJob<'a> {
    pub layout: &'a Layout,
    pub choice: &'a RowChoice,
    pub style: CellStyle,
    pub book: &'a Book,
    pub engine: Option<EngineSettings>,
}

/// Takes whole rows, in input order. An error from it ends the run.
type RowSink<'a> = &'a mut (dyn FnMut(&[u8]) -> Result<()> + Send);

/// What is kept of a game between the first look at it and the writing of its rows.
enum Gathered {
    /// The game's cells are in `Worker::games`, from the run with this index on.
    Written(usize),
    /// The game has only been replayed, and is examined once it has been admitted. Its moves may be
    /// in this part of `Worker::kept`.
    Verdict(Verdict, Range<usize>),
}

/// The memory of one thread.
struct Worker<'a> {
    layout: &'a Layout,
    choice: &'a RowChoice,
    tester: Option<RowTester<'a>>,
    searches: Option<RowSearches<'a>>,
    side_lines: SideLines,
    row_writer: &'a RowWriter,
    order: Option<&'a SortOrder>,
    tally: &'a SuiteTally,
    finder: FactFinder<'a>,
    origin: CellRuns,
    games: CellRuns,
    /// It is none unless most moves of most games get a row.
    kept: Option<KeptMoves>,
    memo: CellMemo,
    rows: CellWriter,
}

impl TableJob<'_> {
    /// An engine that nothing needs is still started once, so that a wrong path is reported.
    pub fn start_engines(
        &self,
        config: &ReadConfig,
        selection: &Selection,
    ) -> Result<Option<Arc<Engines>>> {
        let engines = self.engine.as_ref().map(|it| it.start(&config.options)).transpose()?;
        Ok(engines.filter(|_| self.choice.needs_engine(self.layout, selection)))
    }

    pub(crate) fn run(
        &self,
        config: &ReadConfig,
        selection: &Selection,
        engines: Option<&Arc<Engines>>,
        sink: RowSink,
    ) -> Result<Totals> {
        let engine = engines.filter(|_| selection.conditions.asks_engine());
        let mut selection = selection.clone();
        let config = &novelty::find(config, &mut selection, &mut |_, _| Ok(()))?;
        selection.engine = engine.map(|it| Arc::clone(it) as _);
        let (selection, engines) = (&selection, engines.map(Arc::as_ref));
        let mut first_rows = self.choice.unique_positions.then(FirstRows::new);
        let sink = &mut |rows: &[u8]| match &mut first_rows {
            Some(first_rows) => sink(first_rows.keep(rows)),
            None => sink(rows),
        };
        let Some(sort) = &selection.sort else {
            return self.render_all(config, selection, engines, sink);
        };
        let mut sorter = Sorter::new(sort);
        let totals =
            self.render_all(config, selection, engines, &mut |records| sorter.add(records))?;
        Ok(Totals { chosen: sorter.finish(sink)?, ..totals })
    }

    /// Gives `sink` the rows in input order. With `--sort`, each game's rows are a record.
    fn render_all(
        &self,
        config: &ReadConfig,
        selection: &Selection,
        engines: Option<&Engines>,
        mut sink: RowSink,
    ) -> Result<Totals> {
        let (layout, row_writer) = (self.layout, &RowWriter::new(self.layout, self.style));
        // Writing a game's cells at the first look saves a replay, but is wasted on a game that
        // `--sample` or `--skip` then leaves out.
        let may_leave_out = selection.set.sample.is_some() || selection.set.skip > 0;
        let order = selection.sort.as_ref().map(|sort| &sort.order);
        let is_eager =
            layout.per == Per::Game && order.is_none() && engines.is_none() && !may_leave_out;
        let (tally, met) = (SuiteTally::default(), MetPositions::default());
        let conditions = &self.choice.conditions;
        let keeps_moves = layout.per == Per::Move && conditions.is_empty() && !may_leave_out;
        let make_worker = || {
            Ok(Worker {
                layout,
                choice: self.choice,
                tester: (!conditions.is_empty()).then(|| RowTester::new(conditions, selection)),
                searches: engines.map(|engines| {
                    RowSearches::new(engines, (layout, self.choice), selection, &met)
                }),
                side_lines: SideLines::default(),
                row_writer,
                order,
                tally: &tally,
                finder: FactFinder::new(layout.game_needs, self.book, selection.time_control())
                    .with_repertoire(selection.repertoire.as_deref())
                    .with_novelties(selection.novelties.as_deref()),
                origin: CellRuns::new(self.style),
                games: CellRuns::new(self.style),
                kept: keeps_moves.then(KeptMoves::default),
                memo: CellMemo::default(),
                rows: CellWriter::new(self.style),
            })
        };
        let totals = selection.run(
            config,
            &mut sink,
            make_worker,
            |worker, games, matched| worker.gather(games, matched, is_eager),
            |worker, chunk, games, chosen, place, steps| {
                let rendered = worker.render(chunk, games, chosen, place, steps);
                if let (Err(error), Some(engines)) = (&rendered, engines) {
                    engines.give_up(error);
                }
                rendered
            },
        )?;
        if self.engine.is_some() {
            let has_searched = layout.per == Per::Game && layout.searches.contains(Searches::LAST)
                || selection.engine.is_some();
            tally.report(layout.per, has_searched, config.console());
        }
        Ok(totals)
    }
}

impl Worker<'_> {
    fn gather(
        &mut self,
        games: &mut GameCursor,
        matched: Match,
        is_eager: bool,
    ) -> (Gathered, Option<Verdict>) {
        if !is_eager {
            let (verdict, moves) = match &mut self.kept {
                Some(kept) => games.replay_keeping(kept),
                None => (games.replay(&mut ()), 0..0),
            };
            return (Gathered::Verdict(verdict, moves), Some(verdict));
        }
        let first = self.games.len();
        let write = |game: &GameFacts| self.row_writer.write_game(game, &mut self.games);
        (Gathered::Written(first), Some(self.finder.examine(games, None, matched, None, write)))
    }

    fn render(
        &mut self,
        chunk: &GameChunk,
        games: &mut GameCursor,
        chosen: &[Chosen<Gathered>],
        place: Place,
        steps: &mut OrderedSteps<SelectionState, RowSink>,
    ) -> Result<()> {
        if !chunk.kind.has_movetext() {
            self.tally.add_positions(chosen.len());
        }
        let mut pending = Vec::new();
        if let Some(searches) = &mut self.searches {
            if searches.needs_order() {
                steps.write(|_| Ok(()))?;
            }
            pending = searches.queue(chunk, games, chosen, place)?;
        }
        let (layout, row_writer, mut pending) = (self.layout, self.row_writer, pending.into_iter());
        let mut lines = Locator::new(chunk.text, place);
        for game in chosen {
            let line = if layout.game_needs.contains(Needs::LINE) || self.tester.is_some() {
                lines.line(game.span.start)
            } else {
                0
            };
            self.origin.clear();
            let origin = Origin { file: &chunk.input.name, game: game.number, line };
            row_writer.write_origin(&origin, &mut self.origin);
            match game.gathered {
                Gathered::Written(first) => {
                    row_writer.write_row(
                        self.origin.from(0),
                        self.games.from(first),
                        None,
                        &mut self.rows,
                    );
                }
                Gathered::Verdict(verdict, ref moves) => {
                    let analyses = pending.next().map(PendingGame::wait).transpose()?;
                    let start = self.rows.bytes.len();
                    let game = (game, &origin, chunk.input.index);
                    self.write_rows(
                        games,
                        game,
                        (verdict, moves.clone()),
                        analyses.as_ref(),
                        steps,
                    )?;
                    if self.order.is_some() {
                        end_record(&mut self.rows.bytes, start);
                    }
                }
            }
            if steps.should_write(self.rows.bytes.len()) {
                flush(&mut self.rows, steps)?;
            }
        }
        self.games.clear();
        self.kept.iter_mut().for_each(|kept| kept.moves.clear());
        flush(&mut self.rows, steps)
    }

    /// Replays an admitted game of the input with the index `input`, and writes its rows.
    fn write_rows(
        &mut self,
        games: &mut GameCursor,
        (game, place, input): (&Chosen<Gathered>, &Origin, usize),
        (verdict, moves): (Verdict, Range<usize>),
        analyses: Option<&GameAnalysis>,
        steps: &mut OrderedSteps<SelectionState, RowSink>,
    ) -> Result<()> {
        let Self {
            layout,
            choice,
            tester,
            searches: _,
            side_lines,
            row_writer,
            order,
            tally,
            finder,
            origin,
            games: game_cells,
            kept,
            memo,
            rows,
        } = self;
        games.seek(game.span.start);
        games.advance();
        if let Some(last) = analyses.and_then(|analyses| analyses.last.as_ref())
            && let Some(result) = last.test(games.tags(), verdict.letters)
        {
            tally.add_result(result);
        }
        game_cells.clear();
        finder.examine(games, Some(verdict), game.matched, analyses, |game| {
            if let Some(order) = order {
                begin_record(&mut rows.bytes, |key| order.write_key(place, game, key));
            }
            row_writer.write_game(game, game_cells)
        });
        if layout.per == Per::Game {
            row_writer.write_row(origin.from(0), game_cells.from(0), None, rows);
            return Ok(());
        }
        if choice.side_lines {
            side_lines.record(games, verdict.letters);
        }
        let kept_moves = kept.as_ref().map_or(&[][..], |kept| &kept.moves[moves]);
        let mut context =
            MoveContext { analyses, side_lines: Some(side_lines), has_row: None, kept_moves };
        if let Some(tester) = tester
            && !tester.test(games, (&verdict, game.matched, place), context)
        {
            return Ok(());
        }
        let holds = |index| tester.as_ref().is_none_or(|tester| tester.holds(index));
        let samples = |index| choice.samples([input as u64, game.number, index as u64 + 1]);
        let has_row = |index| holds(index) && samples(index);
        if tester.is_some() || choice.sample.is_some() {
            context.has_row = Some(&has_row);
        }
        let last = tester.as_ref().and_then(RowTester::last_holding);
        let (mut written, mut count) = (Ok(()), 0);
        finder.walk_lines(games, &verdict, layout.ply_needs, context, &mut |ply| {
            let index = count;
            count += 1;
            if !holds(index) {
                return ControlFlow::Continue(());
            }
            let position = choice.unique_positions.then_some(ply.extras.identity_before);
            let start = position.map(|position| begin_row(&mut rows.bytes, position));
            if samples(index) {
                row_writer.write_row(origin.from(0), game_cells.from(0), Some((ply, memo)), rows);
            }
            if let Some(start) = start {
                end_row(&mut rows.bytes, start);
            }
            if steps.should_write(rows.bytes.len())
                && order.is_none()
                && let Err(error) = flush(rows, steps)
            {
                written = Err(error);
                return ControlFlow::Break(());
            }
            if last == Some(index) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        written
    }
}

fn flush(rows: &mut CellWriter, steps: &mut OrderedSteps<SelectionState, RowSink>) -> Result<()> {
    if !rows.bytes.is_empty() {
        steps.write(|sink| sink(&rows.bytes))?;
        rows.bytes.clear();
    }
    Ok(())
}
