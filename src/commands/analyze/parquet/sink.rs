//! Where the bytes of a Parquet file go.

use std::io::{self, Write};

/// The crate writes a few kilobytes at a time, which are not worth a system call.
const WORTH_A_WRITE: usize = 256 << 10;

/// Passes bytes on in large pieces. Unlike a `BufWriter`, it writes nothing when it is flushed or
/// dropped, so a run that can read nothing writes nothing.
pub(super) struct Sink<W> {
    pub output: W,
    /// The bytes that have not been passed on.
    pub held: Vec<u8>,
    /// All further bytes are held, so that the footer can be changed.
    pub is_at_footer: bool,
}

impl<W: Write> Write for Sink<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.held.len() >= WORTH_A_WRITE && !self.is_at_footer {
            let written = self.output.write_all(&self.held);
            self.held.clear();
            written?;
        }
        self.held.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
