//! Reading a record quickly where only its values differ from those of an earlier one.
//!
//! The text around the values has then been read by `serde_json` before, and is only compared.

use std::borrow::Cow;
use std::sync::Arc;

use super::record::{Row, cell};
use super::walk::value_end;
use crate::sources::table::{Layout, is_count};

/// So many texts are tried after one value.
const MOST_CHOICES: usize = 16;
/// No gap is added once they take so many bytes.
const MOST_BYTES: usize = 1 << 20;

/// The text from a record's start, or from the end of a value, up to the next value or the record's end.
struct Gap {
    text: Box<[u8]>,
    next: Next,
}

enum Next {
    /// A value, and then one of the gaps at `choices`. If the value's title is one of moves, `is_count`
    /// says whether it has been a number.
    Value {
        choices: usize,
        is_count: Option<bool>,
    },
    End(Arc<Layout>),
}

/// Earlier records, as a tree of their gaps.
#[derive(Default)]
pub(super) struct ExpectedRecords {
    /// The gaps that have come at each place. A record starts with one of the first.
    choices: Vec<Vec<Gap>>,
    size: usize,
}

impl ExpectedRecords {
    /// Expects more records like `text`, which has given `row`.
    pub fn learn(&mut self, text: &str, row: &Row, layout: &Arc<Layout>) {
        let (mut place, mut at) = (0, 0);
        self.choices.resize_with(self.choices.len().max(1), Vec::new);
        for value in row.values.iter().map(Some).chain([None]) {
            let end = value.map_or(text.len(), |it| it.0.as_ptr().addr() - text.as_ptr().addr());
            let (gap, fresh) = (&text.as_bytes()[at..end], self.choices.len());
            let choices = &mut self.choices[place];
            let is_known = choices.iter().any(|known| *known.text == *gap);
            if !is_known && choices.len() < MOST_CHOICES && self.size < MOST_BYTES {
                let next = match value {
                    Some(&(_, is_count)) => Next::Value { choices: fresh, is_count },
                    None => Next::End(Arc::clone(layout)),
                };
                choices.push(Gap { text: gap.into(), next });
                self.choices.push(Vec::new());
                self.size += gap.len() + 4 * size_of::<Gap>();
            }
            let gap = self.choices[place].iter().find(|known| *known.text == *gap);
            match (gap.map(|gap| &gap.next), value) {
                (Some(&Next::Value { choices, is_count }), Some(value)) if is_count == value.1 => {
                    (place, at) = (choices, end + value.0.len());
                }
                _ => return,
            }
        }
    }

    /// Fills `cells` from the record that `text` starts with, and returns its length and its layout.
    pub fn read<'a>(
        &self,
        text: &'a str,
        cells: &mut Vec<Cow<'a, str>>,
    ) -> Option<(usize, &Layout)> {
        let (mut place, mut at) = (0, 0);
        cells.clear();
        loop {
            let rest = &text.as_bytes()[at..];
            // One gap may be the start of another, which goes on with space or into an object.
            let fits = |gap: &&Gap| {
                rest.strip_prefix(&*gap.text).is_some_and(|after| {
                    matches!(gap.next, Next::End(_)) || !matches!(after, [b'{' | ..=b' ', ..])
                })
            };
            let gap = self.choices.get(place)?.iter().find(fits)?;
            at += gap.text.len();
            let (choices, was_count) = match &gap.next {
                Next::End(layout) => return Some((at, layout)),
                &Next::Value { choices, is_count } => (choices, is_count),
            };
            let (cell, len) = read_value(&text[at..])?;
            was_count.is_none_or(|was| was == is_count("moves", &cell)).then_some(())?;
            cells.push(cell);
            (place, at) = (choices, at + len);
        }
    }
}

/// The cell for the value that `text` starts with, and the value's length.
#[inline(always)]
fn read_value(text: &str) -> Option<(Cow<'_, str>, usize)> {
    let bytes = text.as_bytes();
    if let Some(inside) = text.strip_prefix('"')
        && let Some(len) = memchr::memchr2(b'"', b'\\', inside.as_bytes())
        && bytes[1 + len] == b'"'
        && inside.as_bytes()[..len].iter().fold(true, |is_text, &byte| is_text & (byte >= b' '))
    {
        return Some((inside[..len].into(), len + 2));
    }
    let value = &text[..list_of_digits(bytes).or_else(|| value_end(bytes, 0).ok())?];
    Some((cell(value), value.len()))
}

/// The length of the list that `text` starts with, if it has only whole numbers and commas, as clocks do.
#[inline(always)]
fn list_of_digits(text: &[u8]) -> Option<usize> {
    matches!(text, [b'[', b'0'..=b'9', ..]).then_some(())?;
    let list = &text[..=memchr::memchr(b']', text)?];
    let triples = list.iter().zip(&list[1..]).zip(&list[2..]);
    let is_plain = triples.fold(true, |is_plain, ((before, &byte), after)| {
        let (before, digit, after) =
            (before.is_ascii_digit(), byte.is_ascii_digit(), after.is_ascii_digit());
        let is_leading_zero = (byte == b'0') & !before & after;
        is_plain & (digit & !is_leading_zero | (byte == b',') & after)
    });
    is_plain.then_some(list.len())
}
