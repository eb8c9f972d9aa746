//! Copying games as they came, so that they read back as the same games.
//!
//! A game without a result ends only where the next one's tags begin, and one with nothing but
//! tags only where a tag comes again. Its new neighbour may do neither, and then something has to
//! stand between them.

use anyhow::ensure;
use memchr::memchr2;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::pgn::{Content, GameResult, TagName};
use crate::games::replay::Games;

/// How a game begins and ends.
#[derive(Clone, Copy)]
pub(super) struct Edges {
    head: Head,
    tail: Tail,
    /// What closes it, if it must be closed.
    result: GameResult,
    has_event: bool,
    line_end: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Head {
    Event,
    /// The hash of its name.
    OtherTag(u64),
    /// A move, or a broken tag.
    NoTag,
    Position,
}

impl Head {
    fn tag(name: &str) -> Self {
        if name.eq_ignore_ascii_case("Event") {
            Self::Event
        } else {
            Self::OtherTag(xxh3_64(name.as_bytes()))
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tail {
    /// It ends, whatever follows.
    Closed,
    Movetext,
    Tag,
}

impl Edges {
    /// Of the game that `games` is at.
    pub fn of(games: &mut Games) -> Self {
        let termination = games.termination();
        let (span, source) = (games.span(), games.source());
        let (tags, text) = (games.tags(), &source.text[span.clone()]);
        let is_broken = tags.broken().first().is_some_and(|(broken, _)| broken.start == span.start);
        let head = match tags.iter().next().map(|tag| tag.name()) {
            _ if source.content == Content::Positions => Head::Position,
            Some(name) if !is_broken => Head::tag(name),
            _ => Head::NoTag,
        };
        let declared = tags.result();
        let tail = match termination {
            _ if head == Head::Position => Tail::Closed,
            // An arbiter's result counts only where the tag agrees and the next game's tags follow.
            Some(result)
                if declared.is_none() || is_plain(result) && text.ends_with(result.name()) =>
            {
                Tail::Closed
            }
            None if span.end == games.head().movetext => Tail::Tag,
            _ => Tail::Movetext,
        };
        Self {
            head,
            tail,
            result: declared.unwrap_or(GameResult::Unfinished),
            has_event: tags.get(TagName::Event).is_some(),
            line_end: line_end(source.text.as_bytes(), span.start),
        }
    }

    pub fn is_position(self) -> bool {
        self.head == Head::Position
    }

    /// For a game that does not begin with a whole tag, one to put before it. Its value will be
    /// unknown, which says nothing. A second Event would start another game.
    fn opener(self) -> Option<&'static str> {
        let name = if self.has_event { "Annotator" } else { "Event" };
        (self.head == Head::NoTag).then_some(name)
    }

    /// Whether a game that begins with the tag `next` would be read as more of this one.
    fn swallows(self, next: Head) -> bool {
        let repeats = next == self.head || next == Head::Event && self.has_event;
        self.tail == Tail::Tag && !repeats
    }
}

fn is_plain(result: GameResult) -> bool {
    !matches!(result, GameResult::BothLose | GameResult::WhiteHalf | GameResult::BlackHalf)
}

/// The end of the line at `at`, or of the one before if that is the last.
fn line_end(text: &[u8], at: usize) -> &'static str {
    match memchr2(b'\n', b'\r', &text[at..]).map(|found| &text[at + found..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        None if text[..at].ends_with(b"\r\n") => "\r\n",
        None if text[..at].ends_with(b"\r") => "\r",
        _ => "\n",
    }
}

/// A text that games are added to.
#[derive(Default)]
pub(super) struct Transcript {
    /// What has not been written yet.
    pub bytes: Vec<u8>,
    last: Option<Edges>,
}

impl Transcript {
    pub fn add(&mut self, game: &str, edges: Edges) -> anyhow::Result<()> {
        if let Some(last) = self.last.replace(edges) {
            ensure!(
                last.is_position() == edges.is_position(),
                "games and FEN lines can't go into one file: filter them apart"
            );
            let opener = edges.opener().filter(|_| last.tail != Tail::Closed);
            if last.swallows(opener.map_or(edges.head, Head::tag)) {
                self.paragraph(last.result.name(), last.line_end);
            }
            if let Some(name) = opener {
                self.paragraph(&format!("[{name} \"?\"]"), edges.line_end);
            }
        }
        if edges.is_position() {
            self.line(game, edges.line_end);
        } else {
            self.paragraph(game, edges.line_end);
        }
        Ok(())
    }

    fn line(&mut self, text: &str, line_end: &str) {
        self.bytes.reserve(text.len() + 2 * line_end.len());
        self.bytes.extend_from_slice(text.as_bytes());
        self.bytes.extend_from_slice(line_end.as_bytes());
    }

    fn paragraph(&mut self, text: &str, line_end: &str) {
        self.line(text, line_end);
        self.line("", line_end);
    }
}
