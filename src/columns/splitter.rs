//! Sorting packed rows into columns, for Parquet and for Arrow.

use super::cell::ColumnType;
use super::column::Source;
use super::layout::Layout;
use super::packed::{CellHead, PackedText, take_head, take_text};
use crate::cpu;

/// `RowSplitter` hands over its columns after so many bytes, while they are still in the cache.
const BYTES_AT_ONCE: usize = 256 << 10;

/// The cells of one column in a run of rows.
pub(crate) struct PackedColumn {
    pub heads: Vec<CellHead>,
    pub long_texts: Vec<u8>,
    /// The bit that marks a long text, or 0 in a column of another type.
    long_mark: u64,
    /// The column is about a game, so a text is often the same as the last, and is then kept once.
    is_repetitive: bool,
    /// Where the last text starts in `long_texts`.
    last: usize,
}

impl PackedColumn {
    pub fn clear(&mut self) {
        self.heads.clear();
        self.long_texts.clear();
        self.last = 0;
    }

    /// Drops the nulls, and returns for each row 1 if it has a value and 0 if not. Unlike `retain`,
    /// it has no branch on a cell, which would often be guessed wrong.
    pub fn split_off_nulls(&mut self) -> Vec<i16> {
        let heads = &mut self.heads[..];
        let mut levels = vec![0; heads.len()];
        let known = cpu::fastest(
            #[inline(always)]
            |_| {
                let mut known = 0;
                for (level, head) in levels.iter_mut().zip(&*heads) {
                    *level = head.is_known().into();
                    known += usize::from(head.is_known());
                }
                known
            },
        );
        if 0 < known && known < heads.len() {
            let mut kept = 0;
            for index in 0..heads.len() {
                let head = heads[index];
                heads[kept] = head;
                kept += usize::from(head.is_known());
            }
        }
        self.heads.truncate(known);
        levels
    }

    #[inline(always)]
    fn take(&mut self, packed: &mut &[u8]) {
        let (_, mut head) = take_head(packed);
        if head.0 & self.long_mark != 0
            && let PackedText::Long(span) = head.text()
        {
            let text = take_text(packed, span);
            if !(self.is_repetitive && *text == self.long_texts[self.last..]) {
                self.last = self.long_texts.len();
                self.long_texts.extend_from_slice(text);
            }
            head = CellHead::of_long_text(self.last, text.len());
        }
        self.heads.push(head);
    }
}

/// Sorts packed rows into columns, and counts them off in batches. Its owner empties the columns.
pub(crate) struct RowSplitter {
    pub columns: Vec<PackedColumn>,
    /// The rows of the present batch, and the bytes that they took when they were packed.
    rows: usize,
    bytes: usize,
}

impl RowSplitter {
    pub fn new(layout: &Layout) -> Self {
        let columns =
            layout.columns.iter().zip(layout.fields()).map(|(column, (_, kind))| PackedColumn {
                heads: Vec::new(),
                long_texts: Vec::new(),
                long_mark: if kind == ColumnType::Text { CellHead::TOP } else { 0 },
                is_repetitive: !column.source.is_some_and(Source::is_about_a_move),
                last: 0,
            });
        Self { columns: columns.collect(), rows: 0, bytes: 0 }
    }

    /// Takes some whole rows from `packed`, and stops where the batch reaches one of the limits.
    /// Returns whether it has.
    pub fn take(&mut self, packed: &mut &[u8], most_rows: usize, most_bytes: usize) -> bool {
        let (mut rest, mut is_full) = (*packed, false);
        while !(rest.is_empty() || is_full) && packed.len() - rest.len() < BYTES_AT_ONCE {
            let before = rest.len();
            for column in &mut self.columns {
                column.take(&mut rest);
            }
            self.rows += 1;
            self.bytes += before - rest.len();
            is_full = self.rows >= most_rows || self.bytes >= most_bytes;
        }
        *packed = rest;
        is_full
    }

    /// Starts the next batch, and returns how many rows this one had.
    pub fn end_batch(&mut self) -> usize {
        self.bytes = 0;
        std::mem::take(&mut self.rows)
    }
}

#[cfg(test)]
impl PackedColumn {
    /// The column called `name`, with these cells.
    pub fn of<'a>(name: &str, cells: impl IntoIterator<Item = super::Cell<'a>>) -> Self {
        let format = crate::text::FileFormat::Parquet;
        let mut writer =
            super::CellWriter::new(super::CellStyle { format, raw_text: true, is_terminal: false });
        cells.into_iter().for_each(|cell| writer.push(cell));
        let layout = Layout::new(super::Per::Move, &[name], Default::default()).unwrap();
        let (mut splitter, mut packed) = (RowSplitter::new(&layout), &writer.bytes[..]);
        while !packed.is_empty() {
            splitter.take(&mut packed, usize::MAX, usize::MAX);
        }
        splitter.columns.remove(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::columns::{Cell, TypedColumn, Values};

    fn typed(kind: ColumnType, mut packed: PackedColumn) -> TypedColumn {
        let mut typed = TypedColumn::new(kind);
        typed.take_packed(&mut packed);
        typed
    }

    #[test]
    fn no_number_is_taken_for_null_or_for_a_text() {
        let numbers = [Some(0), None, Some(-1), Some(i64::MAX), None, Some(-i64::MAX)];
        let packed = || PackedColumn::of("eval_cp", numbers.map(Cell::integer));
        let TypedColumn { is_known, values } = typed(ColumnType::Integer, packed());
        assert_eq!(is_known, numbers.map(|number| number.is_some()));
        assert_eq!(values, Values::Integer(numbers.map(Option::unwrap_or_default).into()));

        let mut known = packed();
        assert_eq!(known.split_off_nulls(), [1, 0, 1, 1, 0, 1]);
        assert!(known.heads.iter().map(|head| head.integer()).eq(numbers.into_iter().flatten()));
    }

    #[test]
    fn texts_of_any_length_come_back_and_a_repeated_one_is_kept_once() {
        let texts =
            ["\0", "", "seven..", "eight...", "eight...", "e4", "eight...", "ÿ", "eight..."];
        let packed = PackedColumn::of("file", texts.map(|text| Cell::text(Some(text))));
        assert_eq!(packed.long_texts, "eight...ÿeight...".as_bytes());
        let TypedColumn { is_known, values } = typed(ColumnType::Text, packed);
        assert_eq!(is_known, texts.map(|text| !text.is_empty()));
        let bounds = vec![0, 1, 1, 8, 16, 24, 26, 34, 36, 44];
        assert_eq!(values, Values::Text { bytes: texts.concat().into(), bounds });
    }
}
