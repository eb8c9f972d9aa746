//! The cells of a column as one array, from which Arrow and NumPy take them.

use super::cell::{Cell, ColumnType};
use super::column::{RowFacts, Source};
use super::digits::push_first;
use super::layout::Layout;
use super::packed::{CellHead, PackedText};
use super::splitter::PackedColumn;

/// The values of one column for a run of rows, laid out as Arrow and NumPy want them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TypedColumn {
    /// For each row, false if its cell is null.
    pub is_known: Vec<bool>,
    /// A value for each row. That of a null cell is 0, false or empty.
    pub values: Values,
}

/// The values of a [`TypedColumn`]. The variant is the column's [`ColumnType`].
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// Whole numbers.
    Integer(Vec<i64>),
    /// Numbers with a fraction.
    Decimal(Vec<f64>),
    /// True or false.
    Boolean(Vec<bool>),
    /// Text.
    Text {
        /// All texts, one after another, in UTF-8.
        bytes: Vec<u8>,
        /// Where each text starts in `bytes`, and then where the last one ends.
        bounds: Vec<i64>,
    },
}

impl TypedColumn {
    /// A column without rows.
    pub fn new(kind: ColumnType) -> Self {
        let values = match kind {
            ColumnType::Integer => Values::Integer(Vec::new()),
            ColumnType::Decimal => Values::Decimal(Vec::new()),
            ColumnType::Boolean => Values::Boolean(Vec::new()),
            ColumnType::Text => Values::Text { bytes: Vec::new(), bounds: vec![0] },
        };
        Self { is_known: Vec::new(), values }
    }

    /// Adds the rows of `other`.
    ///
    /// # Panics
    ///
    /// The two columns are of different types.
    pub fn append(&mut self, other: &Self) {
        self.is_known.extend(&other.is_known);
        match (&mut self.values, &other.values) {
            (Values::Integer(ours), Values::Integer(theirs)) => ours.extend(theirs),
            (Values::Decimal(ours), Values::Decimal(theirs)) => ours.extend(theirs),
            (Values::Boolean(ours), Values::Boolean(theirs)) => ours.extend(theirs),
            (Values::Text { bytes, bounds }, Values::Text { bytes: more, bounds: ends }) => {
                bounds.extend(ends.iter().skip(1).map(|end| end + bytes.len() as i64));
                bytes.extend(more);
            }
            _ => panic!("the columns are of different types"),
        }
    }

    /// Moves the rows of `packed`, a column of the same type, to the end of this one.
    pub(crate) fn take_packed(&mut self, packed: &mut PackedColumn) {
        let heads = packed.heads.iter().copied();
        self.is_known.extend(heads.clone().map(CellHead::is_known));
        let numbers =
            heads.clone().map(|head| if head.is_known() { head } else { CellHead::of_number(0) });
        match &mut self.values {
            Values::Integer(values) => values.extend(numbers.map(CellHead::integer)),
            Values::Decimal(values) => values.extend(numbers.map(CellHead::decimal)),
            Values::Boolean(values) => values.extend(numbers.map(CellHead::boolean)),
            Values::Text { bytes, bounds } => bounds.extend(heads.map(|head| {
                match head.text() {
                    PackedText::Word(word) => push_first(bytes, &word.padded(), word.len()),
                    PackedText::Long(span) => bytes.extend_from_slice(&packed.long_texts[span]),
                }
                bytes.len() as i64
            })),
        }
        packed.clear();
    }

    fn push_cell(&mut self, cell: Cell) {
        match cell {
            Cell::Null => self.push(None),
            Cell::Boolean(value) => self.push(Some((value.into(), &[]))),
            Cell::Integer(number) | Cell::Decimal(number) => self.push(Some((number, &[]))),
            Cell::Text(text) => self.push(Some((0, text.to_str().as_bytes()))),
        }
    }

    /// Adds a cell, given as its number and its text unless it is null.
    #[inline(always)]
    fn push(&mut self, cell: Option<(i64, &[u8])>) {
        self.is_known.push(cell.is_some());
        let (number, text) = cell.unwrap_or_default();
        match &mut self.values {
            Values::Integer(values) => values.push(number),
            Values::Decimal(values) => values.push(number as f64 / 1_000.0),
            Values::Boolean(values) => values.push(number != 0),
            Values::Text { bytes, bounds } => {
                bytes.extend_from_slice(text);
                bounds.push(bytes.len() as i64);
            }
        }
    }
}

impl Layout {
    /// A column without rows for each of the layout's.
    pub fn typed_columns(&self) -> Vec<TypedColumn> {
        self.fields().map(|(_, kind)| TypedColumn::new(kind)).collect()
    }

    pub fn has_move_columns(&self) -> bool {
        self.columns.iter().any(|column| column.source.is_some_and(Source::is_about_a_move))
    }

    /// Adds a cell to each of the `typed_columns` that is about a move, or else to each of the others.
    /// It is null if `row` lacks the facts for it.
    pub fn push_cells(&self, row: RowFacts, is_about_a_move: bool, typed: &mut [TypedColumn]) {
        for (column, typed) in self.columns.iter().zip(typed) {
            if column.source.is_some_and(Source::is_about_a_move) == is_about_a_move {
                typed.push_cell(column.cell(row).unwrap_or(Cell::Null));
            }
        }
    }
}
