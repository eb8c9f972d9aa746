//! Writing figures as CSV, TSV or JSON, with the cells that `analyze` uses.

use crate::knowledge::columns::{Cell, CellStyle, CellWriter};

pub(super) fn count(count: u64) -> Cell<'static> {
    Cell::Integer(count as i64)
}

pub(super) fn write<'a>(
    style: CellStyle,
    columns: &[&str],
    rows: impl Iterator<Item = Vec<Cell<'a>>>,
) -> Vec<u8> {
    let prefix = |(index, name): (usize, &&str)| style.format.cell_prefix(index, name);
    let prefixes: Vec<_> = columns.iter().enumerate().map(prefix).collect();
    let mut writer = CellWriter::new(style);
    writer.push_header(columns.iter().copied());
    for row in rows {
        let start = writer.bytes.len();
        for (prefix, cell) in prefixes.iter().zip(row) {
            writer.bytes.extend_from_slice(prefix);
            writer.push(cell);
        }
        writer.end_row(start);
    }
    writer.bytes
}
