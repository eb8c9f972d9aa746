//! Boards as text and SVG.

mod diagram;
mod text;

pub(crate) use diagram::{Diagram, Mark};
pub(crate) use text::{Cell, Theme};
