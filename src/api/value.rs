//! The cells of a table, for programs.

use std::io;

use crate::columns::{ColumnType, unpack_cell};

/// One cell of a row. Unless it is null, its variant is its column's [`ColumnType`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// The value is unknown or does not apply.
    Null,
    /// True or false.
    Boolean(bool),
    /// A whole number.
    Integer(i64),
    /// A number with a fraction, such as a time in seconds.
    Decimal(f64),
    /// Text, with no quoting or escapes.
    Text(&'a str),
}

impl<'a> Value<'a> {
    /// The text, if the value is text.
    pub fn as_str(self) -> Option<&'a str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Takes the first cell from packed rows.
    pub(super) fn unpack(kind: ColumnType, packed: &mut &'a [u8]) -> io::Result<Self> {
        let (head, text) = unpack_cell(kind, packed);
        Ok(match kind {
            _ if !head.is_known() => Self::Null,
            ColumnType::Boolean => Self::Boolean(head.boolean()),
            ColumnType::Integer => Self::Integer(head.integer()),
            ColumnType::Decimal => Self::Decimal(head.decimal()),
            ColumnType::Text => Self::Text(str::from_utf8(text).map_err(io::Error::other)?),
        })
    }
}
