//! Writing the rows of a layout in one format.
//!
//! Neighbouring columns that are made from the same facts form a *run*. The runs about a game are
//! written once, and copied into each of its rows.

use std::mem::{Discriminant, discriminant};
use std::ops::Range;

use super::cell_writer::{CellStyle, CellWriter};
use super::column::Source;
use super::game_facts::GameFacts;
use super::layout::{ChosenColumn, Layout};
use super::list::ply::{DEFAULT, put_default};
use super::memo::CellMemo;
use super::move_facts::MoveFacts;
use super::origin::Origin;
use crate::text::FileFormat;

struct Slot {
    column: ChosenColumn,
    /// What goes before the cell. In JSON it is the key.
    prefix: Vec<u8>,
}

struct Run {
    /// The source of the run's first column. The others have the same variant.
    source: Option<Source>,
    slots: Range<usize>,
    /// The run is all the default columns about a move instead, which are written together.
    is_default: bool,
}

pub(crate) struct RowWriter {
    style: CellStyle,
    slots: Vec<Slot>,
    runs: Vec<Run>,
}

/// Runs of cells that were written ahead of their rows.
pub(crate) struct CellRuns {
    writer: CellWriter,
    /// Where each run starts, and then where the last one ends.
    bounds: Vec<usize>,
}

impl CellRuns {
    pub fn new(style: CellStyle) -> Self {
        Self { writer: CellWriter::new(style), bounds: vec![0] }
    }

    pub fn clear(&mut self) {
        self.writer.bytes.clear();
        self.bounds.truncate(1);
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The bytes of each run, from the one at the index `first` on.
    #[inline]
    pub fn from(&self, first: usize) -> impl Iterator<Item = &[u8]> {
        self.bounds[first..].array_windows().map(|&[start, end]| &self.writer.bytes[start..end])
    }
}

/// Writes the cells of a run whose columns are all of one variant of `Source`.
macro_rules! write_run {
    ($rows:expr, $run:expr, $variant:ident, $facts:expr, $writer:expr) => {
        $rows.write_slots($run, $writer, |column, writer| {
            if let Some(Source::$variant(_, put)) = column.source {
                put($facts, writer);
            }
        })
    };
}

impl RowWriter {
    pub fn new(layout: &Layout, style: CellStyle) -> Self {
        let variant = |source: Option<Source>| -> Option<Discriminant<Source>> {
            // A `tag:NAME` or `op:NAME` column has no source, and joins the run of the other game columns.
            source.filter(|it| !matches!(it, Source::GameFacts(..))).as_ref().map(discriminant)
        };
        let (mut slots, mut runs) = (Vec::new(), Vec::<Run>::new());
        for (index, column) in layout.columns.iter().enumerate() {
            let names = layout.columns[index..].iter().map(|column| &column.name);
            let is_default = style.format != FileFormat::Json
                && names.take(DEFAULT.len()).eq(DEFAULT.iter().map(|column| column.name));
            let end = index + if is_default { DEFAULT.len() } else { 1 };
            match runs.last_mut() {
                Some(run) if run.slots.contains(&index) => {}
                Some(run)
                    if !(is_default || run.is_default)
                        && variant(run.source) == variant(column.source) =>
                {
                    run.slots.end = end;
                }
                _ => runs.push(Run { source: column.source, slots: index..end, is_default }),
            }
            let prefix = style.format.cell_prefix(index, &column.name);
            slots.push(Slot { column: column.clone(), prefix });
        }
        Self { style, slots, runs }
    }

    /// The header line, which is empty if the format has none.
    pub fn header(&self) -> Vec<u8> {
        let mut writer = CellWriter::new(self.style);
        writer.push_header(self.slots.iter().map(|slot| slot.column.name.as_str()));
        writer.bytes
    }

    /// Adds the runs about a game's origin to `written`.
    pub fn write_origin(&self, origin: &Origin, written: &mut CellRuns) {
        for run in self.runs.iter().filter(|run| matches!(run.source, Some(Source::Origin(..)))) {
            write_run!(self, run, Origin, origin, &mut written.writer);
            written.bounds.push(written.writer.bytes.len());
        }
    }

    /// Adds the other runs about a game to `written`.
    pub fn write_game(&self, game: &GameFacts, written: &mut CellRuns) {
        let is_about_game = |run: &&Run| matches!(run.source, Some(Source::GameFacts(..)) | None);
        for run in self.runs.iter().filter(is_about_game) {
            self.write_slots(run, &mut written.writer, |column, writer| match column.source {
                Some(Source::GameFacts(_, put)) => put(game, writer),
                _ => writer.push(column.named_cell(game)),
            });
            written.bounds.push(written.writer.bytes.len());
        }
    }

    /// Joins the written runs of an origin and a game, and the cells of `ply`, into a row.
    #[inline]
    pub fn write_row<'a>(
        &self,
        mut origin: impl Iterator<Item = &'a [u8]>,
        mut game: impl Iterator<Item = &'a [u8]>,
        mut ply: Option<(&MoveFacts, &mut CellMemo)>,
        writer: &mut CellWriter,
    ) {
        let start = writer.bytes.len();
        for run in &self.runs {
            let id = run.slots.start;
            match (&run.source, &mut ply) {
                (Some(Source::Origin(..)), _) => {
                    writer.bytes.extend_from_slice(origin.next().unwrap_or_default());
                }
                (Some(Source::GameFacts(..)) | None, _) => {
                    writer.bytes.extend_from_slice(game.next().unwrap_or_default());
                }
                (_, Some((ply, _))) if run.is_default => match self.style.format {
                    FileFormat::Parquet => put_default::<true>(ply, writer),
                    _ => put_default::<false>(ply, writer),
                },
                (Some(Source::MoveFacts(..)), Some((ply, _))) => {
                    write_run!(self, run, MoveFacts, ply, writer);
                }
                // Packing these cells takes less time than fetching them from the memo.
                (Some(Source::PlayedMove(..)), Some((ply, _)))
                    if self.style.format == FileFormat::Parquet =>
                {
                    write_run!(self, run, PlayedMove, &ply.played, writer);
                }
                (Some(Source::PlayedMove(..)), Some((ply, memo))) => {
                    memo.expect(id, ply.likely_next);
                    memo.write(id, &ply.played, writer, |played, writer| {
                        write_run!(self, run, PlayedMove, played, writer);
                    });
                }
                (Some(Source::MaterialCounts(..)), Some((ply, memo))) => {
                    memo.write(id, &ply.material, writer, |material, writer| {
                        write_run!(self, run, MaterialCounts, material, writer);
                    });
                }
                (Some(Source::MoveReadings(..)), Some((ply, memo))) => {
                    memo.write(id, &ply.readings, writer, |readings, writer| {
                        write_run!(self, run, MoveReadings, readings, writer);
                    });
                }
                (_, None) => {}
            }
        }
        writer.end_row(start);
    }

    #[inline(always)]
    fn write_slots(
        &self,
        run: &Run,
        writer: &mut CellWriter,
        write_cell: impl Fn(&ChosenColumn, &mut CellWriter),
    ) {
        for slot in &self.slots[run.slots.clone()] {
            if !slot.prefix.is_empty() {
                writer.bytes.extend_from_slice(&slot.prefix);
            }
            write_cell(&slot.column, writer);
        }
    }
}
