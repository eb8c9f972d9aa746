//! `validate`'s work: findings gathered from all games, and written as text or JSON.

mod entry;
mod json;
mod printable;
mod reference;
mod summary;
mod text;
mod validation;

pub(crate) use entry::{Entry, title};
pub(crate) use printable::printable;
pub(crate) use reference::explain;
pub(crate) use summary::{counted, grouped};
pub(crate) use validation::{Format, Validation};
