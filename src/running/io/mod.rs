//! Bytes in and bytes out: opening, unpacking and decoding inputs, cutting them into chunks, the
//! ordered parallel run over those, and output that never loses a file. Nothing here knows chess.
//!
//! ```text
//! Inputs ─▶ Source ─▶ Stitcher ─▶ Chunk ─▶ the job ─▶ Turns::admit ─▶ Turns::write ─▶ Output
//!           blocks,   in order,   decoded,  parallel   in order        in order
//!           parallel  by a Cutter parallel
//! ```
//!
//! [`run`] does this on all cores, and [`Chunks`] on the calling thread.

mod archive;
mod buffer;
mod chunk;
mod chunks;
mod compression;
mod decode;
mod driver;
mod inputs;
mod interrupt;
mod output;
mod packer;
mod pipe;
mod place;
mod progress;
mod queue;
mod read;
mod scan;
mod source;
mod staged;
mod stitch;
#[cfg(test)]
mod tests;
mod text;
mod turns;
mod turnstile;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use chunk::{Chunk, Cut, Cutter};
pub(crate) use chunks::Chunks;
pub(crate) use compression::{Compression, format_suffix};
pub(crate) use decode::decode;
pub(crate) use driver::{Options, run};
pub(crate) use inputs::{Input, Inputs};
pub(crate) use interrupt::on_interrupt;
pub(crate) use output::Output;
pub(crate) use place::{Locator, Place};
pub(crate) use progress::say;
pub(crate) use turns::{Finished, Start, Turns};

/// Locks in spite of a panic elsewhere, since the other threads still have to wind down.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
