//! Small helpers for text: decoding it, finding places in it, and showing it to people.

mod counts;
mod decode;
mod line_ends;
mod line_feeds;
mod place;
mod printable;

#[cfg(feature = "full")]
pub(crate) use counts::percent;
pub(crate) use counts::{counted, grouped};
pub(crate) use decode::{Decoded, decode, decode_and_measure};
pub(crate) use line_feeds::with_line_feeds;
pub(crate) use place::{Extent, Locator, Place};
pub(crate) use printable::printable;
