//! Packed texts as the values that the parquet crate takes.
//!
//! Each is a `Bytes`, whose atomic count of owners costs more than encoding a move does. A static
//! `Bytes` has no count, and most cells are a few thousand short words.

use std::mem::{forget, replace};
use std::sync::OnceLock;

use bytes::Bytes;
use parquet::data_type::ByteArray;

use crate::columns::{PackedColumn, PackedText};
use crate::text::ShortWord;

/// A word may be kept in any of so many neighbouring places.
const PLACES: usize = 4;

/// The first word that came for each place.
static WORDS: [OnceLock<ShortWord>; 1 << 15] = [const { OnceLock::new() }; _];

/// Calls `read` with the values of `cells`, which must have no nulls.
pub(super) fn with_texts<T>(cells: &PackedColumn, read: impl FnOnce(&[ByteArray]) -> T) -> T {
    // The static values come first. A loop that made other kinds too would move each value twice.
    let mut values = Vec::from_iter(cells.heads.iter().map(|head| {
        ByteArray::from(Bytes::from_static(match head.text() {
            PackedText::Word(word) => static_copy(word),
            PackedText::Long(_) => &[],
        }))
    }));
    let (long_texts, mut are_static) = (Bytes::copy_from_slice(&cells.long_texts), true);
    for (value, head) in values.iter_mut().zip(&cells.heads).filter(|it| it.0.is_empty()) {
        are_static = false;
        let text = match head.text() {
            PackedText::Word(word) => Bytes::copy_from_slice(word.as_bytes()),
            PackedText::Long(span) => long_texts.slice(span),
        };
        forget(replace(value, text.into()));
    }
    let result = read(&values);
    // A static value owns nothing, yet dropping it takes a call.
    if are_static {
        values.into_iter().for_each(forget);
    }
    result
}

/// It is empty if other words have taken the places of `word`.
#[inline(always)]
fn static_copy(word: ShortWord) -> &'static [u8] {
    let hash = u64::from_le_bytes(word.padded()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let place = (hash >> (64 - WORDS.len().ilog2())) as usize;
    match WORDS[place].get() {
        Some(kept) if *kept == word => kept.as_bytes(),
        _ => find_or_add(word, place),
    }
}

#[cold]
fn find_or_add(word: ShortWord, place: usize) -> &'static [u8] {
    let mut near = (0..PLACES).map(|step| WORDS[place ^ step].get_or_init(|| word));
    near.find(|&&kept| kept == word).map_or(&[], ShortWord::as_bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_come_back_as_they_were_given_also_when_words_share_a_place() {
        let mut given = Vec::from_iter((0..2 * WORDS.len()).map(|number| number.to_string()));
        given.extend(["é½", "a long text", "e4", "a long text", "another text"].map(String::from));
        let cells = given.iter().map(|text| crate::columns::Cell::text(Some(text)));
        let values = with_texts(&PackedColumn::of("file", cells), <[_]>::to_vec);
        assert!(values.iter().map(ByteArray::data).eq(given.iter().map(String::as_bytes)));
    }
}
