//! Where rewritten text goes, in the order of the inputs.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use encoding_rs::{Encoding, UTF_8};

use super::between::Ending;
use super::in_place::Replacement;
use crate::base::pgn::Content;
use crate::base::text::printable;
use crate::running::io::{Chunk, Input, Output};

pub(crate) enum Destination {
    /// All the games, one after the other.
    Stream(Output),
    /// Only the names of the inputs that would change.
    Check(Output),
    InPlace,
}

pub(super) struct Sink {
    destination: Destination,
    /// The one that the user named.
    encoding: Option<&'static Encoding>,
    /// The index of the present input.
    input: Option<usize>,
    /// Nothing of it has been written yet.
    is_unwritten: bool,
    differs: bool,
    ending: Ending,
    /// None once the present file is known to be left as it is.
    replacement: Option<Replacement>,
    /// A file that is named twice is rewritten once: its second reading may be of either content.
    replaced: HashSet<PathBuf>,
    untidy: u64,
}

impl Sink {
    pub fn new(destination: Destination, encoding: Option<&'static Encoding>) -> Self {
        let ending = Ending::Closed;
        Self {
            destination,
            encoding,
            input: None,
            is_unwritten: true,
            differs: false,
            ending,
            replacement: None,
            replaced: HashSet::new(),
            untidy: 0,
        }
    }

    /// Takes a part of `chunk`'s output. Each chunk has at least one, which may be empty.
    pub fn write(
        &mut self,
        chunk: &Chunk<Content>,
        text: &str,
        ending: Ending,
    ) -> anyhow::Result<()> {
        if self.input.replace(chunk.input.index) != Some(chunk.input.index) {
            self.begin_input(chunk);
        }
        if text.is_empty() {
            return Ok(());
        }
        let guarded = std::mem::replace(&mut self.ending, ending)
            .guard(text, std::mem::take(&mut self.is_unwritten));
        self.differs |= guarded.len() != text.len();
        if let Destination::Stream(output) = &mut self.destination {
            output.write_all(guarded.as_bytes())?;
        } else if let Some(replacement) = &mut self.replacement {
            replacement.write(&guarded);
        }
        Ok(())
    }

    fn begin_input(&mut self, chunk: &Chunk<Content>) {
        (self.is_unwritten, self.differs) = (true, false);
        if !matches!(self.destination, Destination::Stream(_)) {
            self.ending = Ending::Closed;
        }
        // If this is not its first chunk, that one was refused.
        let is_replaced = matches!(self.destination, Destination::InPlace)
            && chunk.first
            && self.is_new(chunk.input);
        self.replacement = is_replaced.then(|| Replacement::new(chunk.input));
    }

    fn is_new(&mut self, input: &Input) -> bool {
        let file = input.path.as_deref().and_then(|path| path.canonicalize().ok());
        file.is_none_or(|file| self.replaced.insert(file))
    }

    /// Returns why the chunk's file can't be rewritten in place, if that has just become known.
    pub fn end_chunk(
        &mut self,
        chunk: &Chunk<Content>,
        is_same: bool,
        has_loss: bool,
    ) -> anyhow::Result<Option<String>> {
        self.differs |= !is_same || self.was_converted(chunk);
        let is_whole = !has_loss && !chunk.truncated;
        if let Destination::Check(output) = &mut self.destination
            && chunk.last
            && is_whole
            && self.differs
        {
            self.untidy += 1;
            output.write_all(format!("{}\n", printable(&chunk.input.name)).as_bytes())?;
        }
        let Some(replacement) = self.replacement.take().filter(|_| is_whole) else {
            return Ok(None);
        };
        let replaced = replacement.admit(chunk, self.encoding).and_then(|replacement| {
            if chunk.last && self.differs {
                return replacement.commit();
            }
            self.replacement = Some(replacement).filter(|_| !chunk.last);
            Ok(())
        });
        Ok(replaced.err().map(|cause| format!("left as it is: {cause:#}")))
    }

    /// Whether the chunk's text is not the bytes that its input has.
    fn was_converted(&self, chunk: &Chunk<Content>) -> bool {
        let is_utf8 = |named: &'static Encoding| {
            named == UTF_8 || named.is_ascii_compatible() && chunk.text.is_ascii()
        };
        !chunk.guessed.is_empty() || chunk.input.transcoded && !self.encoding.is_some_and(is_utf8)
    }

    /// Completes the output if all the inputs were read. Returns how many of them a check has named.
    pub fn finish(self, is_complete: bool) -> anyhow::Result<u64> {
        if let Destination::Stream(output) | Destination::Check(output) = self.destination
            && is_complete
        {
            output.finish()?;
        }
        Ok(self.untidy)
    }
}
