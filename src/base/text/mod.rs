//! Small helpers for text that is shown to people.

mod counts;
mod printable;

pub(crate) use counts::{counted, grouped};
pub(crate) use printable::printable;
