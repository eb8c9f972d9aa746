//! Layer 6: the command line and the screens.

pub(crate) mod cli;
pub(crate) mod tui;
