//! The values of terms, and a store for those that have been read.

use crate::columns::{Cell, Text};
use crate::query::language::{Comparison, ONE};

/// Any value but a set of squares.
#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Unknown,
    Boolean(bool),
    /// A number in thousandths. NaN is unknown.
    Number(f64),
    Text(&'a [u8]),
}

impl<'a> Value<'a> {
    /// The value of a cell that has no text, or only a word.
    #[inline(always)]
    pub fn of(cell: &Cell<'a>) -> Self {
        match *cell {
            Cell::Boolean(value) => Self::Boolean(value),
            Cell::Integer(value) => Self::Number(value as f64 * ONE),
            Cell::Decimal(thousandths) => Self::Number(thousandths as f64),
            Cell::Text(Text::Word(word)) => Self::Text(word),
            Cell::Text(Text::Short(word)) => Self::Text(word.as_bytes()),
            _ => Self::Unknown,
        }
    }

    #[inline(always)]
    pub fn holds(self) -> bool {
        match self {
            Self::Unknown => false,
            Self::Boolean(value) => value,
            Self::Number(number) => number.abs() > 0.0,
            Self::Text(_) => true,
        }
    }

    #[inline(always)]
    pub fn number(self) -> f64 {
        if let Self::Number(number) = self { number } else { f64::NAN }
    }

    #[inline(always)]
    pub fn text(self) -> Option<&'a [u8]> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    #[inline(always)]
    pub fn meets(self, comparison: Comparison, other: Value) -> bool {
        match (self, other) {
            (Self::Boolean(left), Value::Boolean(right)) => comparison.holds(left, right),
            (Self::Number(left), Value::Number(right)) => comparison.holds(left, right),
            (Self::Text(left), Value::Text(right)) => comparison.holds(left, right),
            _ => false,
        }
    }
}

#[derive(Clone, Copy)]
enum Entry {
    NotRead,
    Plain(Value<'static>),
    /// The start and the end of the text in `Store::text`.
    Text(usize, usize),
}

/// Cells that outlast the facts that they were made from. Its memory serves game after game.
#[derive(Default)]
pub(super) struct Store {
    entries: Vec<Entry>,
    text: Vec<u8>,
}

impl Store {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.text.clear();
    }

    #[inline]
    pub fn push(&mut self, cell: Cell) {
        let start = self.text.len();
        let entry = match (&cell, Value::of(&cell)) {
            (Cell::Text(text), _) => {
                match text {
                    Text::Word(word) => self.text.extend_from_slice(word),
                    Text::Short(word) => self.text.extend_from_slice(word.as_bytes()),
                    _ => self.text.extend_from_slice(text.to_str().as_bytes()),
                }
                Entry::Text(start, self.text.len())
            }
            (_, Value::Boolean(value)) => Entry::Plain(Value::Boolean(value)),
            (_, Value::Number(number)) => Entry::Plain(Value::Number(number)),
            _ => Entry::Plain(Value::Unknown),
        };
        self.entries.push(entry);
    }

    pub fn set(&mut self, index: usize, cell: Cell) {
        self.entries.resize(self.entries.len().max(index + 1), Entry::NotRead);
        self.push(cell);
        self.entries.swap_remove(index);
    }

    /// The value at `index`, if it has been read.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Value<'_>> {
        match *self.entries.get(index)? {
            Entry::NotRead => None,
            Entry::Plain(value) => Some(value),
            Entry::Text(start, end) => Some(Value::Text(&self.text[start..end])),
        }
    }
}
