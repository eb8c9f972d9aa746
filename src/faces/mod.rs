//! Layer 6: the command line and the screens.

pub(crate) mod cli;
mod locale;
pub(crate) mod tui;
