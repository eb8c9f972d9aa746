//! What a job is given, and how a format says where its text may be cut.

pub(crate) use crate::base::pgn::Cut;
use crate::running::io::input::list::Input;

/// Knows where the text of one input can be cut without changing its meaning.
pub(crate) trait Cutter: Send {
    /// What each chunk is told about its input, such as its format.
    type Kind: Copy + Send;

    /// For the input called `name`. `head` is its first 4 KiB, or all of a shorter one.
    fn new(name: &str, head: &[u8]) -> Self;

    /// Asked after each cut, for the chunk that was cut.
    fn kind(&self) -> Self::Kind;

    /// Looks at the bytes that are in no chunk yet, of which there is at least one. They are
    /// unpacked and transcoded, but not [decoded](crate::base::text::decode()). A cut must not fall inside a
    /// CRLF or a character. One call runs at a time, so this is the serial share of a run.
    fn cut(&mut self, pending: &[u8], at_end: bool) -> Cut;
}

/// A run of whole games. Every readable input gives at least one, and any may be empty.
#[derive(Clone, Copy)]
pub(crate) struct Chunk<'a, K> {
    /// With its BOMs and line ends as they came.
    pub text: &'a str,
    pub kind: K,
    pub input: &'a Input,
    /// True of exactly one chunk of each input.
    pub first: bool,
    /// True of exactly one chunk of each input, unless the run is stopped before it.
    pub last: bool,
    /// This is the last chunk because the input broke off, which is reported after it.
    pub truncated: bool,
    /// This is the head of a game past the size limit: see [`Cut::Oversize`].
    pub oversize: bool,
    /// The offsets in `text`, ascending, of the lines that were read as Windows-1252.
    pub guessed: &'a [usize],
}
