//! `stats`: the portrait of a collection, and its results by player, opening, year or next move.

mod bars;
mod next_moves;
mod portrait;
mod records;
mod subject;
mod table;
mod tally;

pub(crate) use portrait::Portrait;
pub(crate) use subject::{By, Subject};
pub(crate) use table::Table;

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Text,
    Records(crate::knowledge::columns::CellStyle),
}
