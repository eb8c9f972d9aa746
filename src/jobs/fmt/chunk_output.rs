//! The way from one chunk's rewritten text to the sink.

use super::between::Ending;
use super::sink::Sink;
use crate::base::pgn::{Content, Writer};
use crate::running::io::{Chunk, Turns};

pub(super) struct ChunkOutput<'a, 't> {
    /// What has been written and not handed on.
    pub writer: &'a mut Writer,
    /// How that ends.
    pub ending: Ending,
    pub turns: &'a mut Turns<'t, u64, Sink>,
    chunk: &'a Chunk<'a, Content>,
    /// While the output is the same as the chunk: the rest of that.
    unmatched: Option<&'a str>,
}

impl<'a, 't> ChunkOutput<'a, 't> {
    pub fn new(
        writer: &'a mut Writer,
        chunk: &'a Chunk<'a, Content>,
        turns: &'a mut Turns<'t, u64, Sink>,
    ) -> Self {
        writer.truncate(0);
        Self { writer, ending: Ending::Closed, turns, chunk, unmatched: Some(chunk.text) }
    }

    /// To be called before a game or a line is begun. The text is handed on if there is much of it,
    /// or if what comes next may have to be kept apart from it.
    #[inline]
    pub fn offer(&mut self) -> anyhow::Result<()> {
        if self.ending != Ending::Closed || self.turns.should_write(self.writer.text().len()) {
            self.hand_on()?;
        }
        Ok(())
    }

    fn hand_on(&mut self) -> anyhow::Result<()> {
        let (text, ending) = (self.writer.text(), std::mem::take(&mut self.ending));
        self.unmatched = self.unmatched.and_then(|rest| rest.strip_prefix(text));
        self.turns.write(|sink| sink.write(self.chunk, text, ending))?;
        self.writer.truncate(0);
        Ok(())
    }

    /// Hands on the rest. `loss` is why some of the chunk could not be written.
    pub fn close(mut self, loss: Option<String>) -> anyhow::Result<()> {
        self.hand_on()?;
        let is_same = self.unmatched == Some("");
        let refusal =
            self.turns.write(|sink| sink.end_chunk(self.chunk, is_same, loss.is_some()))?;
        if let Some(cause) = loss.or(refusal) {
            self.turns.refuse(cause);
        }
        Ok(())
    }
}
