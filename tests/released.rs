//! The two promises to users of version 1: their programs still compile and get the same answers,
//! and what that version wrote still opens or is written again in the same form.
//!
//! A failure here is a broken promise. Change a test only if the released result was wrong.

#[path = "released/library.rs"]
mod library;
#[path = "released/stored.rs"]
mod stored;
#[expect(dead_code, reason = "the tests in `cli` use the rest")]
#[path = "cli/support.rs"]
mod support;
