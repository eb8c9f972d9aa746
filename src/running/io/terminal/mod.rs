//! What the user sees and does at the terminal: messages, progress, colour and Ctrl-C.

pub(super) mod color;
pub(super) mod interrupt;
pub(super) mod progress;
pub(super) mod screen_text;
