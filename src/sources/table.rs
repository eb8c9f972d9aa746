//! Tables as inputs. Each row is rewritten as one line of PGN, and from there on it is read like any
//! other game. JSON and Parquet are tables too.

pub(super) mod cutter;
mod delimited;
mod header;
mod layout;
mod move_tree;
mod moves;
mod row;
mod sites;
mod survey;
mod tags;
mod values;

pub(crate) use delimited::DelimitedTable;
pub(super) use layout::{Layout, is_count};
pub(super) use move_tree::write_move_tree;
#[cfg(feature = "commands")]
pub(crate) use moves::CELL_LINE_BREAK;
pub(super) use moves::{MoveNotes, push_moves};
pub(super) use row::{close_tag, open_tag, push_tag};
pub(super) use survey::Survey;
