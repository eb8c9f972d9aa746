//! Packed cells, in which rows travel to a Parquet file or to a program.

use std::ops::Range;

use super::cell::ColumnType;
use crate::text::ShortWord;

/// The eight bytes that a packed cell starts with. Only a long text has more, which follow them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct CellHead(pub(super) u64);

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
    pub(super) const TOP: u64 = 1 << 63;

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
pub(super) fn take_head<'a>(packed: &mut &'a [u8]) -> (&'a [u8; 8], CellHead) {
    let bytes;
    (bytes, *packed) = packed.split_first_chunk().expect("packed rows are whole");
    (bytes, CellHead(u64::from_le_bytes(*bytes)))
}

#[inline(always)]
pub(super) fn take_text<'a>(packed: &mut &'a [u8], span: Range<usize>) -> &'a [u8] {
    packed.split_off(..span.end).expect("packed rows are whole")
}
