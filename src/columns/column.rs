//! What a column is, and the macro that defines one.

use super::cell::{Cell, ColumnType};
use super::cell_writer::CellWriter;
use super::game_facts::GameFacts;
use super::move_facts::{MaterialCounts, MoveFacts, MoveReadings, PlayedMove};
use super::needs::Needs;
use super::origin::Origin;

pub(crate) struct Column {
    pub name: &'static str,
    pub kind: ColumnType,
    pub about: &'static str,
    pub needs: Needs,
    pub source: Source,
}

/// Returns a column's cell, given the facts that it is made from.
type Get<Facts> = for<'a> fn(&'a Facts) -> Cell<'a>;

/// Writes the cell that the `Get` beside it returns. It is compiled for one column, so it saves a
/// branch on the cell's type.
type Put<Facts> = fn(&Facts, &mut CellWriter);

/// The facts that a column is made from, and its two functions over them. A column sees nothing
/// else, so `CellMemo` can reuse the cells of the last three kinds wherever their facts are equal.
#[derive(Clone, Copy)]
pub(crate) enum Source {
    Origin(for<'a> fn(&'a Origin<'a>) -> Cell<'a>, fn(&Origin, &mut CellWriter)),
    GameFacts(for<'a> fn(&'a GameFacts<'a>) -> Cell<'a>, fn(&GameFacts, &mut CellWriter)),
    MoveFacts(Get<MoveFacts>, Put<MoveFacts>),
    PlayedMove(Get<PlayedMove>, Put<PlayedMove>),
    MaterialCounts(Get<MaterialCounts>, Put<MaterialCounts>),
    MoveReadings(Get<MoveReadings>, Put<MoveReadings>),
}

/// What is known of a row so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct RowFacts<'a> {
    pub origin: Option<&'a Origin<'a>>,
    pub game: Option<&'a GameFacts<'a>>,
    pub ply: Option<&'a MoveFacts>,
}

impl Source {
    /// The column's cell, or `None` if `row` lacks the facts that it is made from.
    pub fn cell(self, row: RowFacts<'_>) -> Option<Cell<'_>> {
        Some(match self {
            Self::Origin(get, _) => get(row.origin?),
            Self::GameFacts(get, _) => get(row.game?),
            Self::MoveFacts(get, _) => get(row.ply?),
            Self::PlayedMove(get, _) => get(&row.ply?.played),
            Self::MaterialCounts(get, _) => get(&row.ply?.material),
            Self::MoveReadings(get, _) => get(&row.ply?.readings),
        })
    }

    pub fn is_about_a_move(self) -> bool {
        !matches!(self, Self::Origin(..) | Self::GameFacts(..))
    }
}

impl Needs {
    /// Whether the game's moves have to be read.
    pub fn has_replay(self) -> bool {
        !(Self::LINE | Self::PLAYER | Self::SEARCH).contains(self)
    }
}

/// A list of columns, in groups of the form `Facts as name { … }`, where `Facts` is a variant of
/// [`Source`]. Each column is a doc comment and `name: type [NEEDS] = value;`, where the type is
/// the constructor of [`Cell`] that takes the value.
macro_rules! columns {
    ($($source:ident as $facts:ident {$(
        $(#[doc = $about:literal])+
        $name:ident: $make:ident $([$($need:ident),+])? = $value:expr;
    )+})+) => {
        &[$($(Column {
            name: stringify!($name),
            kind: columns!(@kind $make),
            about: concat!($($about),+).trim_ascii_start(),
            needs: Needs::empty() $($(.union(Needs::$need))+)?,
            source: Source::$source(
                |$facts| Cell::$make($value),
                |$facts, writer| writer.push(Cell::$make($value)),
            ),
        }),+),+]
    };
    (@kind integer) => { ColumnType::Integer };
    (@kind decimal) => { ColumnType::Decimal };
    (@kind boolean) => { ColumnType::Boolean };
    (@kind optional_boolean) => { ColumnType::Boolean };
    (@kind $text:ident) => { ColumnType::Text };
}

/// The default columns about a move: `DEFAULT`, as `columns!` makes it, and `put_default`, which
/// writes all their cells in one call. That is faster than a call for each, or than the memo.
macro_rules! default_move_columns {
    (@put $ply:ident, $format:ident, $writer:ident, $($source:ident as $facts:ident {$(
        $(#[doc = $about:literal])+
        $name:ident: $make:ident $([$($need:ident),+])? = $value:expr;
    )+})+) => {$(
        let $facts = default_move_columns!(@facts $source, $ply);
        match ($(default_move_columns!(@short $make, $value, $format),)+) {
            ($(Some($name),)+) => $writer.push_short($format, [$($name),+]),
            _ => { $($writer.push(Cell::$make($value));)+ }
        }
    )+};
    // A word is its own short cell, also if it is null, which saves a branch.
    (@short short, $value:expr, $format:ident) => { Some($value.padded()) };
    (@short $make:ident, $value:expr, $format:ident) => {{
        let cell = Cell::$make($value);
        short_cell($format, &cell)
    }};
    (@facts MoveFacts, $ply:ident) => { $ply };
    (@facts PlayedMove, $ply:ident) => { &$ply.played };
    (@facts MaterialCounts, $ply:ident) => { &$ply.material };
    (@facts MoveReadings, $ply:ident) => { &$ply.readings };
    ($($list:tt)+) => {
        pub(in crate::columns) static DEFAULT: &[Column] = columns! { $($list)+ };

        /// The format of `writer` is not JSON. Inlined into a loop, this would keep all its cells
        /// on the stack.
        #[inline(never)]
        pub(in crate::columns) fn put_default<const IS_PACKED: bool>(
            ply: &MoveFacts,
            writer: &mut CellWriter,
        ) {
            // TSV differs only in its delimiter, which the writer has.
            let format = if IS_PACKED { FileFormat::Parquet } else { FileFormat::Csv };
            default_move_columns!(@put ply, format, writer, $($list)+);
        }
    };
}

pub(super) use {columns, default_move_columns};
