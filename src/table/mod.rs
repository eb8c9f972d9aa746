//! `analyze`'s work: the columns, and the formats that rows are written in.
//!
//! ```text
//! Games ─▶ Surveyor ─▶ Game, Ply ─▶ Layout ─▶ Cells ─▶ Sink
//!          replays     what a row    chosen    bytes    text as it is,
//!                      is made from  columns            or Parquet
//! ```

mod cells;
mod column;
mod columns;
mod digits;
mod end_reason;
mod engines;
mod fen;
mod judgement;
mod layout;
mod memo;
mod parquet;
mod reference;
mod run;
mod single;
mod survey;
mod tally;
mod timekeeper;
mod walker;

pub(crate) use cells::{Cells, Format, Style};
pub(crate) use columns::Origin;
pub(crate) use end_reason::EndReason;
pub(crate) use engines::EngineSettings;
pub(crate) use layout::{Layout, Offers, Per};
pub(crate) use reference::list_columns;
pub(crate) use run::Table;
pub(crate) use single::SingleColumn;
