//! Findings as text or JSON.

mod printable;

pub(crate) use printable::printable;
