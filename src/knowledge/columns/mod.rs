//! `analyze`'s work: the columns, and the formats that rows are written in.
//!
//! ```text
//! Games ─▶ GameFacts ─▶ Game, Ply ─▶ Layout ─▶ Cells ─▶ Sink
//!          replays     what a row    chosen    bytes    text as it is,
//!                      is made from  columns            or Parquet
//! ```

mod cells;
mod column;
mod digits;
mod end_reason;
mod fen;
mod judgement;
mod layout;
mod list;
mod memo;
mod reference;
mod single;
mod survey;
mod tally;
mod timekeeper;
mod walker;

pub(crate) use cells::{Cells, Format, Style};
pub(crate) use column::{Kind, Needs};
pub(crate) use end_reason::EndReason;
pub(crate) use layout::Pieces;
pub(crate) use layout::{Layout, Offers, Per};
pub(crate) use list::Origin;
pub(crate) use memo::Memo;
pub(crate) use reference::list_columns;
pub(crate) use single::SingleColumn;
pub(crate) use survey::{Game, GameFacts};
