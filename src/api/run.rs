//! The one run behind `ParallelReader`, `Table` and `Invocation`, which only set it up.

use std::cell::Cell;
use std::mem::replace;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{io, thread};

use super::main_line::{MainLine, Record};
use super::row_picker::{PlacedGame, RowPicker};
use super::value::Value;
use crate::columns::{CellStyle, ColumnType, Layout, Origin, RowSplitter, TypedColumn};
use crate::commands::analyze::{FirstRows, RowChoice, TableJob};
use crate::engine::EngineSettings;
use crate::io::lock;
use crate::pipeline::read_config::ReadConfig;
use crate::pipeline::selection::{Chosen, read_chosen};
use crate::pipeline::silent_run::{StoppedByCaller, into_io_result, keeping_kind};
use crate::query::Selection;
use crate::replay::Severity;
use crate::text::{FileFormat, Locator};
use crate::tree::Game;

/// How often a run with engines looks whether it has been stopped.
const STOP_CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// A batch ends once its rows take so many bytes, however few they are.
const BATCH_BYTES: usize = 64 << 20;

/// What to read, and which games of it.
pub(super) struct Run {
    pub config: ReadConfig,
    pub selection: Selection,
}

impl Run {
    pub fn games<T>(
        mut self,
        work: impl Fn(Game) -> T + Sync,
        mut take: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> io::Result<()> {
        self.config.settings.levels = self.config.settings.levels.lowered_to(Severity::Warning);
        into_io_result(self.selection.run(
            &self.config,
            &mut take,
            || Ok(()),
            |(), _, _| ((), None),
            |(), _, games, chosen, place, steps| {
                let mut results = Vec::new();
                read_chosen(games, chosen, place, |_, game| results.push(work(game)));
                steps.write(|take| unless_stopped(results.into_iter().try_for_each(take)))
            },
        ))
    }

    /// Like `games`, but `work` may also see games that are then not chosen.
    pub fn main_lines<T>(
        mut self,
        work: impl Fn(&MainLine) -> T + Sync,
        mut take: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> io::Result<()> {
        self.selection.writes_no_text = true;
        into_io_result(self.selection.run(
            &self.config,
            &mut take,
            || Ok(Record::default()),
            |record, games, _| {
                let verdict = record.read(games, self.selection.time_control());
                (Cell::new(Some(work(&record.line(games, verdict)))), Some(verdict))
            },
            |_, _, _, chosen: &[Chosen<Cell<Option<T>>>], _, steps| {
                let mut results = chosen.iter().filter_map(|game| game.gathered.take());
                steps.write(|take| unless_stopped(results.try_for_each(take)))
            },
        ))
    }

    /// Like `main_lines`, with rows that `choice` has kept and the cells of `layout`. Both may depend
    /// on a game's number, so a game is replayed only once it has been admitted.
    pub fn main_lines_with_rows<T>(
        mut self,
        layout: &Layout,
        choice: &RowChoice,
        work: impl Fn(&MainLine) -> T + Sync,
        mut take: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> io::Result<()> {
        self.selection.writes_no_text = layout.fields().all(|(_, kind)| kind != ColumnType::Text);
        let (selection, met) = (&self.selection, Mutex::new(FirstRows::new()));
        into_io_result(selection.run(
            &self.config,
            &mut take,
            || Ok((Record::default(), RowPicker::new(layout, choice, selection))),
            |_, _, _| ((), None),
            |(record, picker), chunk, games, chosen, place, steps| {
                if choice.unique_positions {
                    // Which row is a position's first is known only when it is this chunk's turn.
                    steps.write(|_| Ok(()))?;
                }
                let mut met = choice.unique_positions.then(|| lock(&met));
                let (mut lines, mut results) = (Locator::new(chunk.text, place), Vec::new());
                for game in chosen {
                    games.seek(game.span.start);
                    games.advance();
                    let verdict = &record.read(games, selection.time_control());
                    let (file, line) = (&chunk.input.name, lines.line(game.span.start));
                    let (origin, input) =
                        (&Origin { file, game: game.number, line }, chunk.input.index);
                    let placed = PlacedGame { verdict, matched: game.matched, origin, input };
                    picker.pick(games, placed, met.as_deref_mut(), record);
                    results.push(work(&record.line(games, *verdict)));
                }
                steps.write(|take| unless_stopped(results.into_iter().try_for_each(take)))
            },
        ))
    }

    /// Calls `on_row` with each row, until it returns `Break`.
    pub fn rows(
        self,
        layout: &Layout,
        choice: &RowChoice,
        engine: Option<EngineSettings>,
        on_row: &mut (dyn FnMut(&[Value<'_>]) -> ControlFlow<()> + Send),
    ) -> io::Result<()> {
        let kinds: Vec<_> = layout.fields().map(|(_, kind)| kind).collect();
        self.packed_rows(layout, choice, engine, &mut |mut packed| {
            let mut row = Vec::with_capacity(kinds.len());
            while !packed.is_empty() {
                row.clear();
                for &kind in &kinds {
                    row.push(Value::unpack(kind, &mut packed)?);
                }
                unless_stopped(on_row(&row))?;
            }
            Ok(())
        })
    }

    /// Calls `on_batch` with the columns of `most_rows` rows at a time, or of all, until it returns `Break`.
    pub fn batches(
        self,
        (layout, choice, engine): (&Layout, &RowChoice, Option<EngineSettings>),
        most_rows: Option<usize>,
        on_batch: &mut (dyn FnMut(Vec<TypedColumn>) -> ControlFlow<()> + Send),
    ) -> io::Result<()> {
        let (mut columns, mut splitter) = (layout.typed_columns(), RowSplitter::new(layout));
        let (most_rows, most_bytes) =
            most_rows.map_or((usize::MAX, usize::MAX), |most| (most, BATCH_BYTES));
        let outcome = self.packed_rows(layout, choice, engine, &mut |mut packed| {
            while !packed.is_empty() {
                let is_full = splitter.take(&mut packed, most_rows, most_bytes);
                for (typed, packed) in columns.iter_mut().zip(&mut splitter.columns) {
                    typed.take_packed(packed);
                }
                if is_full {
                    splitter.end_batch();
                    unless_stopped(on_batch(replace(&mut columns, layout.typed_columns())))?;
                }
            }
            Ok(())
        });
        if splitter.end_batch() > 0 {
            let _ = on_batch(columns);
        }
        outcome
    }

    fn packed_rows(
        self,
        layout: &Layout,
        choice: &RowChoice,
        engine: Option<EngineSettings>,
        on_rows: &mut (dyn FnMut(&[u8]) -> anyhow::Result<()> + Send),
    ) -> io::Result<()> {
        let Self { config, selection } = &self;
        let style = CellStyle { format: FileFormat::Parquet, raw_text: true, is_terminal: false };
        let job = TableJob { layout, choice, style, book: &selection.book, engine };
        let engines = job
            .start_engines(config, selection)
            .map_err(|it| keeping_kind(it, io::ErrorKind::Other))?;
        let (running, ended) = channel::<()>();
        thread::scope(|scope| {
            // An engine may take minutes over the games that it has been given.
            if let Some((engines, monitor)) = engines.as_ref().zip(config.options.monitor.as_ref())
            {
                thread::Builder::new().spawn_scoped(scope, move || {
                    while ended.recv_timeout(STOP_CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout)
                    {
                        if monitor.is_stopped() {
                            engines.give_up(&StoppedByCaller.into());
                        }
                    }
                })?;
            }
            let outcome = job.run(config, selection, engines.as_ref(), on_rows);
            drop(running);
            into_io_result(outcome)
        })
    }
}

fn unless_stopped(flow: ControlFlow<()>) -> anyhow::Result<()> {
    flow.continue_value().ok_or_else(|| StoppedByCaller.into())
}
