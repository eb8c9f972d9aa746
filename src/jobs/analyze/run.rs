//! Turning the chosen games into rows, and the rows into a file.

use std::io::Write;

use anyhow::Result;

use super::parquet::ParquetWriter;
use crate::base::pgn::Content;
use crate::games::replay::{Games, Verdict};
use crate::knowledge::columns::{
    Cells, Format, Game, GameFacts, Layout, Memo, Needs, Origin, Per, Pieces,
};
use crate::knowledge::openings::Book;
use crate::knowledge::query::{Match, Selection};
use crate::knowledge::search::Analysis;
use crate::running::batch::Batch;
use crate::running::engine::{EngineSettings, Engines, Pending};
use crate::running::io::{Chunk, Locator, Output, Place, Turns};
use crate::running::selection::{Chosen, Ledger, Totals};

pub(crate) struct Table {
    pub layout: Layout,
    pub book: Book,
    pub engine: Option<EngineSettings>,
}

enum Sink<'a> {
    /// With the header, until that is written: a run that can read nothing writes nothing.
    Text(&'a mut Output, Vec<u8>),
    Parquet(Box<ParquetWriter<&'a mut Output>>),
}

impl Sink<'_> {
    fn write(&mut self, rows: &[u8]) -> Result<()> {
        match self {
            Self::Text(output, header) => {
                output.write_all(&std::mem::take(header))?;
                Ok(output.write_all(rows)?)
            }
            Self::Parquet(writer) => writer.write(rows),
        }
    }

    fn finish(mut self) -> Result<()> {
        self.write(&[])?;
        match self {
            Self::Text(..) => Ok(()),
            Self::Parquet(writer) => writer.finish(),
        }
    }
}

enum Gathered {
    /// The game's cells are written, from this piece on.
    Cells(usize),
    Verdict(Verdict),
}

struct Worker<'a> {
    layout: &'a Layout,
    surveyor: GameFacts<'a>,
    origin: Pieces,
    games: Pieces,
    memo: Memo,
    rows: Cells,
}

impl Table {
    /// Leaves it to the caller to finish `output`.
    pub fn write(
        &self,
        batch: &Batch,
        selection: &Selection,
        output: &mut Output,
    ) -> Result<Totals> {
        let (layout, threads) = (&self.layout, batch.options.threads);
        let engines =
            self.engine.as_ref().map(|settings| Engines::start(settings, threads)).transpose()?;
        let engines = engines.as_ref().filter(|_| layout.has_evals());
        let mut sink = match layout.style.format {
            Format::Parquet => {
                Sink::Parquet(Box::new(ParquetWriter::new(output, layout.fields(), threads)?))
            }
            _ => Sink::Text(output, layout.header()),
        };
        // Writing a game's cells at first sight saves a second look, unless it is turned away.
        let may_turn_away =
            selection.set.unique || selection.set.sample.is_some() || selection.set.skip > 0;
        let is_eager = layout.per == Per::Game && engines.is_none() && !may_turn_away;
        let make_worker = || {
            Ok(Worker {
                layout,
                surveyor: GameFacts::new(layout.game_needs, &self.book, selection.time_control()),
                origin: Pieces::new(layout.style),
                games: Pieces::new(layout.style),
                memo: Memo::default(),
                rows: Cells::new(layout.style),
            })
        };
        let totals = selection.run(
            batch,
            &mut sink,
            make_worker,
            |worker, games, matched| worker.gather(games, matched, is_eager),
            |worker, chunk, games, chosen, place, turns| {
                let rendered = worker.render(chunk, games, chosen, place, engines, turns);
                if let (Err(error), Some(engines)) = (&rendered, engines) {
                    engines.give_up(error);
                }
                rendered
            },
        )?;
        if totals.finished.failed == 0 || totals.chosen > 0 {
            sink.finish()?;
        }
        Ok(totals)
    }
}

impl Worker<'_> {
    fn gather(
        &mut self,
        games: &mut Games,
        matched: Match,
        is_eager: bool,
    ) -> (Gathered, Option<Verdict>) {
        if !is_eager {
            let verdict = games.replay(&mut ());
            return (Gathered::Verdict(verdict), Some(verdict));
        }
        let first = self.games.len();
        let write = |game: &Game| self.layout.write_game(game, &mut self.games);
        (Gathered::Cells(first), Some(self.surveyor.survey(games, None, matched, None, write)))
    }

    fn render(
        &mut self,
        chunk: &Chunk<Content>,
        games: &mut Games,
        chosen: &[Chosen<Gathered>],
        place: Place,
        engines: Option<&Engines>,
        turns: &mut Turns<Ledger, Sink>,
    ) -> Result<()> {
        let mut pending = Vec::new();
        if let Some(engines) = engines {
            for game in chosen {
                pending.push(self.consult(engines, games, game)?);
            }
        }
        let (layout, mut pending) = (self.layout, pending.into_iter());
        let mut lines = Locator::new(chunk.text, place);
        for game in chosen {
            let line =
                if layout.game_needs.has(Needs::LINE) { lines.line(game.span.start) } else { 0 };
            self.origin.clear();
            layout.write_origin(
                &Origin { file: &chunk.input.name, game: game.number, line },
                &mut self.origin,
            );
            match game.gathered {
                Gathered::Cells(first) => {
                    layout.write_row(
                        self.origin.from(0),
                        self.games.from(first),
                        None,
                        &mut self.rows,
                    );
                }
                Gathered::Verdict(verdict) => {
                    let analyses = pending.next().map(Pending::wait).transpose()?;
                    self.look_again(games, game, verdict, analyses.as_deref(), turns)?;
                }
            }
            if turns.should_write(self.rows.bytes.len()) {
                flush(&mut self.rows, turns)?;
            }
        }
        self.games.clear();
        flush(&mut self.rows, turns)
    }

    fn consult(
        &mut self,
        engines: &Engines,
        games: &mut Games,
        game: &Chosen<Gathered>,
    ) -> Result<Pending> {
        games.seek(game.span.start);
        games.advance();
        let (verdict, mut moves) = (games.replay(&mut ()), Vec::new());
        let start = self.surveyor.walk(games, &verdict, Needs::NOTHING, None, &mut |ply| {
            moves.push(ply.mv);
            Ok(())
        })?;
        Ok(engines.analyse(start, moves))
    }

    fn look_again(
        &mut self,
        games: &mut Games,
        game: &Chosen<Gathered>,
        verdict: Verdict,
        analyses: Option<&[Analysis]>,
        turns: &mut Turns<Ledger, Sink>,
    ) -> Result<()> {
        let Self { layout, surveyor, origin, games: pieces, memo, rows } = self;
        games.seek(game.span.start);
        games.advance();
        pieces.clear();
        surveyor.survey(games, Some(verdict), game.matched, analyses, |game| {
            layout.write_game(game, pieces)
        });
        if layout.per == Per::Game {
            layout.write_row(origin.from(0), pieces.from(0), None, rows);
            return Ok(());
        }
        surveyor.walk(games, &verdict, layout.ply_needs, analyses, &mut |ply| {
            layout.write_row(origin.from(0), pieces.from(0), Some((ply, memo)), rows);
            if turns.should_write(rows.bytes.len()) { flush(rows, turns) } else { Ok(()) }
        })?;
        Ok(())
    }
}

fn flush(rows: &mut Cells, turns: &mut Turns<Ledger, Sink>) -> Result<()> {
    if !rows.bytes.is_empty() {
        turns.write(|sink| sink.write(&rows.bytes))?;
        rows.bytes.clear();
    }
    Ok(())
}
