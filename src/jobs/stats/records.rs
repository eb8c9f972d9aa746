//! Rows for programs, with the cells of `analyze`.

use crate::knowledge::columns::{Cells, Format, Style};

#[derive(Clone, Copy)]
pub(super) enum Cell<'a> {
    /// The empty one is null.
    Text(&'a str),
    Integer(Option<i64>),
    HalfPoints(u64),
}

impl Cell<'_> {
    pub fn count(count: u64) -> Self {
        Self::Integer(Some(count as i64))
    }
}

pub(super) fn write<'a>(
    style: Style,
    columns: &[&str],
    rows: impl Iterator<Item = Vec<Cell<'a>>>,
) -> Vec<u8> {
    let (mut cells, is_json) = (Cells::new(style), style.format == Format::Jsonl);
    let header = (!is_json).then(|| columns.iter().map(|name| Cell::Text(name)).collect());
    let mut write_row = |row: Vec<Cell>| {
        let start = cells.bytes.len();
        for (index, (name, cell)) in columns.iter().zip(row).enumerate() {
            if is_json {
                cells
                    .bytes
                    .extend([if index == 0 { "{\"" } else { "\"" }, name, "\":"].concat().bytes());
            }
            match cell {
                Cell::Text(text) => cells.text(Some(text)),
                Cell::Integer(number) => cells.integer(number),
                Cell::HalfPoints(halves) => cells.decimal(Some(500 * halves as i64)),
            }
        }
        cells.end_row(start);
    };
    header.into_iter().for_each(&mut write_row);
    rows.for_each(write_row);
    cells.bytes
}
