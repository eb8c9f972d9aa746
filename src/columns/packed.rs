//! Packed cells, in which rows travel to a Parquet file or to a program, and sorting them into columns.

use std::ops::Range;

use super::cell::ColumnType;
use super::column::Source;
use super::layout::Layout;
use crate::text::ShortWord;

/// `RowSplitter` hands over its columns after so many bytes, while they are still in the cache.
const BYTES_AT_ONCE: usize = 256 << 10;

/// The eight bytes that a packed cell starts with. Only a long text has more, which follow them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct CellHead(u64);

/// What the head of a text says.
pub(crate) enum PackedText {
    Word(ShortWord),
    /// The text's place in the bytes after the head, or else in its column's `long_texts`.
    Long(Range<usize>),
}

impl CellHead {
    pub const NULL: Self = Self(0);
    /// No `ShortWord` has this bit, so it marks a long text. In a number it is flipped, so that
    /// null takes the place of `i64::MIN`, which no column has.
    const TOP: u64 = 1 << 63;

    #[inline(always)]
    pub(super) fn of_number(number: i64) -> Self {
        debug_assert!(number != i64::MIN);
        Self(number as u64 ^ Self::TOP)
    }

    /// The empty word is null.
    #[inline(always)]
    pub(super) fn of_word(word: ShortWord) -> Self {
        Self(u64::from_le_bytes(word.padded()))
    }

    /// Both numbers fit in 31 bits, since games and batches are limited to far less.
    #[inline(always)]
    pub(super) fn of_long_text(start: usize, len: usize) -> Self {
        Self(Self::TOP | (start as u64) << 32 | len as u64)
    }

    #[inline(always)]
    pub(super) fn bytes(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    #[inline(always)]
    pub fn is_known(self) -> bool {
        self != Self::NULL
    }

    #[inline(always)]
    pub fn integer(self) -> i64 {
        (self.0 ^ Self::TOP) as i64
    }

    #[inline(always)]
    pub fn decimal(self) -> f64 {
        self.integer() as f64 / 1_000.0
    }

    #[inline(always)]
    pub fn boolean(self) -> bool {
        self == Self::of_number(1)
    }

    /// Null gives the empty word.
    #[inline(always)]
    pub fn text(self) -> PackedText {
        if self.0 & Self::TOP == 0 {
            return PackedText::Word(ShortWord::of_padded(self.bytes()));
        }
        let start = ((self.0 ^ Self::TOP) >> 32) as usize;
        PackedText::Long(start..start + self.0 as u32 as usize)
    }
}

/// Splits the first cell from packed rows. Returns its head and its text.
#[inline(always)]
pub(crate) fn unpack_cell<'a>(kind: ColumnType, packed: &mut &'a [u8]) -> (CellHead, &'a [u8]) {
    let (bytes, head) = take_head(packed);
    let text = match head.text() {
        _ if kind != ColumnType::Text => &[],
        PackedText::Word(word) => &bytes[..word.len()],
        PackedText::Long(span) => take_text(packed, span),
    };
    (head, text)
}

#[inline(always)]
fn take_head<'a>(packed: &mut &'a [u8]) -> (&'a [u8; 8], CellHead) {
    let bytes;
    (bytes, *packed) = packed.split_first_chunk().expect("packed rows are whole");
    (bytes, CellHead(u64::from_le_bytes(*bytes)))
}

#[inline(always)]
fn take_text<'a>(packed: &mut &'a [u8], span: Range<usize>) -> &'a [u8] {
    packed.split_off(..span.end).expect("packed rows are whole")
}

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

    /// This is `retain` without a branch on each cell, which would often be guessed wrong.
    pub fn drop_nulls(&mut self) {
        let heads = &mut self.heads[..];
        let known = heads.iter().filter(|head| head.is_known()).count();
        if 0 < known && known < heads.len() {
            let mut kept = 0;
            for index in 0..heads.len() {
                let head = heads[index];
                heads[kept] = head;
                kept += usize::from(head.is_known());
            }
        }
        self.heads.truncate(known);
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
        known.drop_nulls();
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
