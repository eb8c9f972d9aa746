//! Joins the PGN reader, which takes plain text, to the chunks that `io` makes of an input.

#[cfg(test)]
mod tests;

use std::path::Path;

use crate::base::pgn::{Content, GameCutter};
use crate::games::replay::Source;
use crate::running::io::{Chunk, Cut, Cutter, format_suffix};

impl Cutter for GameCutter {
    type Kind = Content;

    fn new(name: &str, head: &[u8]) -> Self {
        Self::for_content(Content::of(format_suffix(Path::new(name)).as_deref(), head))
    }

    fn kind(&self) -> Content {
        self.content()
    }

    fn cut(&mut self, pending: &[u8], at_end: bool) -> Cut {
        self.next_cut(pending, at_end)
    }
}

impl<'a> From<&Chunk<'a, Content>> for Source<'a> {
    fn from(chunk: &Chunk<'a, Content>) -> Self {
        let &Chunk { text, kind: content, oversize, guessed, .. } = chunk;
        Self {
            text,
            content,
            oversize,
            guessed,
            opens_transcoded: chunk.first && chunk.input.transcoded,
        }
    }
}
