//! The columns of a table: what is found out about games and moves, the typed cells that are made
//! from it, and the formats that cells are written in.
//!
//! ```text
//! games ─▶ FactFinder ─▶ GameFacts, MoveFacts ─▶ Column ─▶ Cell ─▶ CellWriter
//!          replays       what a row is           chosen by typed   CSV, TSV, JSON
//!                        made from               a Layout          or packed bytes
//! ```
//!
//! A new column is one entry in `list/game.rs` or `list/ply.rs`.

mod accuracy;
mod analysis;
mod cell;
mod cell_writer;
mod clocks;
mod column;
mod digits;
mod end_reason;
mod fen;
mod game_facts;
mod game_findings;
mod judgement;
mod last_analysis;
mod layout;
mod list;
mod memo;
mod mistake;
mod move_extras;
mod move_facts;
mod names;
mod needs;
mod novelties;
mod origin;
mod packed;
mod piece_origins;
mod records;
mod reference;
mod replay_counts;
mod row_writer;
mod single;
mod sort_order;
mod splitter;
mod term;
mod typed;
mod wanted;

#[cfg(feature = "full")]
pub(crate) use accuracy::{AccuracyRecord, win_percent};
#[cfg(feature = "full")]
pub(crate) use analysis::is_draw;
pub(crate) use analysis::{Analysis, Score};
pub use cell::ColumnType;
pub(crate) use cell::{Cell, Text};
pub(crate) use cell_writer::{CellStyle, CellWriter};
pub(crate) use clocks::ClockTracker;
pub(crate) use column::{Column, RowFacts, Source};
pub(crate) use end_reason::{EndReason, LastPosition};
pub(crate) use game_facts::{FactFinder, GameFacts, Match, MoveContext};
#[cfg(feature = "full")]
pub(crate) use judgement::{EvalChange, Judgement, START_EVAL};
pub(crate) use last_analysis::{GameAnalysis, LastAnalysis, TestResult};
pub(crate) use layout::{Layout, Per, RunOptions};
pub(crate) use memo::CellMemo;
#[cfg(feature = "full")]
pub(crate) use mistake::{Cost, MistakeKind};
#[cfg(feature = "full")]
pub(crate) use move_extras::stated_depth;
#[cfg(feature = "full")]
pub(crate) use move_facts::from_whites_side;
pub(crate) use move_facts::{MoveFacts, MoveWalker, PlayedMove};
pub(crate) use needs::Needs;
pub(crate) use novelties::Novelties;
pub(crate) use origin::Origin;
pub(crate) use packed::{PackedText, unpack_cell};
pub(crate) use records::{Field, write_records};
pub(crate) use reference::list_columns;
pub(crate) use row_writer::{CellRuns, RowWriter};
pub(crate) use single::SingleColumn;
pub(crate) use sort_order::SortOrder;
pub(crate) use splitter::{PackedColumn, RowSplitter};
pub use typed::{TypedColumn, Values};
pub(crate) use wanted::{Analyser, Searches, Wanted};
