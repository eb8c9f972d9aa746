//! Small helpers for text: decoding it, finding places in it, and showing it to people.

mod cells;
#[cfg(feature = "commands")]
mod counts;
mod decode;
mod file_format;
#[cfg(feature = "commands")]
mod fold;
mod formula;
mod invisible;
mod line_ends;
mod line_feeds;
#[cfg(feature = "commands")]
mod nearest;
#[cfg(feature = "commands")]
mod order;
mod place;
mod printable;
mod short_word;

pub(crate) use cells::{
    LongRow, SEPARATORS, find_separator, is_title, last_row_end, named_separator, split_row,
};
#[cfg(feature = "commands")]
pub(crate) use cells::{MOST_COLUMNS, has_space_after_separator};
#[cfg(feature = "commands")]
pub(crate) use counts::percent;
#[cfg(feature = "commands")]
pub(crate) use counts::{counted, grouped};
pub(crate) use decode::{Decoded, ascii_within, decode, decode_and_measure};
pub(crate) use file_format::FileFormat;
#[cfg(feature = "commands")]
pub(crate) use fold::fold;
pub(crate) use formula::without_guard;
#[cfg(feature = "commands")]
pub(crate) use formula::{may_need_guard, needs_guard};
pub(crate) use invisible::is_invisible;
pub(crate) use line_feeds::with_line_feeds;
#[cfg(feature = "commands")]
pub(crate) use nearest::nearest;
#[cfg(feature = "commands")]
pub(crate) use order::{Point, sort_by_name, write_sort_key};
pub(crate) use place::{Extent, Locator, Place};
pub(crate) use printable::printable;
pub(crate) use short_word::ShortWord;
