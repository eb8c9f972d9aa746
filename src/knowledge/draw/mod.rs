//! Boards as text and SVG.

mod diagram;
mod shapes;
mod svg;
mod text;

pub(crate) use diagram::{Diagram, Mark};
pub(crate) use text::{Cell, Theme};
