//! Going through the games of a chunk.

use std::ops::Range;

#[cfg(feature = "commands")]
use super::Finding;
use super::lanes::Lanes;
use super::walk::MovetextSource;
use super::{Code, Findings, Levels, Observer, Severity, Source, game_checks};
use crate::chess::{Label, Letters, Line, Position};
use crate::cpu::Vectors;
use crate::pgn::{self, GameResult, Gap, Head, Lexicon, TagList, TagName, Tags};

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// The language of the piece letters. Without one it is English, or else guessed.
    pub letters: Option<Letters>,
    pub main_line_only: bool,
    pub levels: Levels,
}

/// Looks for errors only.
impl Default for Settings {
    fn default() -> Self {
        Self { letters: None, main_line_only: false, levels: Levels::down_to(Severity::Error) }
    }
}

/// The buffers that one thread replays with. They are costly to make, so they are reused.
pub(crate) struct Replayer {
    pub(super) settings: Settings,
    pub(super) lexicon: Lexicon,
    pub(super) tags: TagList,
    pub(super) findings: Findings,
    /// The line that every game of standard chess is replayed on, so that its buffer is reused.
    pub(super) line: Option<Box<Line>>,
    pub(super) lanes: Lanes,
}

impl Replayer {
    pub fn new(settings: Settings) -> Self {
        let findings = Findings::new(settings.levels.clone());
        Self {
            settings,
            lexicon: Lexicon::default(),
            tags: TagList::default(),
            findings,
            line: None,
            lanes: Lanes::new(Vectors::all().next()),
        }
    }

    /// Puts the line at the usual start, and tells `observer` that a game begins there.
    #[inline]
    pub(super) fn start_line(&mut self, observer: &mut impl Observer) -> &mut Line {
        let line = self.line.get_or_insert_with(|| Box::new(Line::new(Position::START)));
        line.restart(&Position::START);
        observer.clear();
        observer.start(line.position());
        line
    }

    pub fn games<'a>(&'a mut self, source: impl Into<Source<'a>>) -> GameCursor<'a> {
        let source = source.into();
        self.lanes.restart(source.content);
        GameCursor {
            source,
            whole_text: source.text,
            replayer: self,
            gap: Gap::default(),
            head: Head::default(),
            end: Some(0),
            after_result: 0,
            meets_next_line: false,
            gap_is_title: false,
            met_any: false,
            ends_in_variation: false,
            number_shift: 0,
            stored_passed: 0,
        }
    }
}

/// A cursor over the games of a text. All offsets are into that text.
///
/// ```text
/// while games.advance() {
///     if wanted(games.tags()) {
///         let verdict = games.replay(&mut observer);
///     }
/// }
/// ```
pub(crate) struct GameCursor<'a> {
    /// Where a game ends with its line, the text here ends there too.
    pub(super) source: Source<'a>,
    pub(super) whole_text: &'a str,
    pub(super) replayer: &'a mut Replayer,
    gap: Gap,
    pub(super) head: Head,
    /// Where the game ends. It is known once the movetext has been read.
    pub(super) end: Option<usize>,
    /// How many of the game's bytes follow its result.
    after_result: usize,
    /// The game ends without a result, where the next one starts at move 1.
    meets_next_line: bool,
    /// The game before did so, and the text between the two leads up to this one.
    pub gap_is_title: bool,
    met_any: bool,
    ends_in_variation: bool,
    pub(super) number_shift: u32,
    /// How many of the stored games `advance` has gone to.
    pub(super) stored_passed: usize,
}

impl<'a> GameCursor<'a> {
    pub fn source(&self) -> Source<'a> {
        self.source
    }

    /// The language of the piece letters, if it is not left to be guessed.
    #[cfg(feature = "commands")]
    pub fn letters(&self) -> Option<Letters> {
        self.replayer.settings.letters
    }

    /// Goes to the next game and reads its tags. Either way, `gap` and `findings` are then those of
    /// the text that was passed.
    pub fn advance(&mut self) -> bool {
        if let Some(stored) = self.source.stored {
            return self.advance_in(stored);
        }
        let (from, text) = (self.span().end, self.whole_text);
        let Replayer { tags, findings, .. } = &mut *self.replayer;
        let (gap, head) = match self.source.content {
            // Whatever seems to follow the head of a huge game is part of it.
            _ if self.source.oversize && from > 0 => {
                (Gap { span: from..from, ..Gap::default() }, None)
            }
            content => content.read_head(text, from, tags),
        };
        findings.clear();
        game_checks::gap(text, &gap, findings);
        if findings.levels.shows(Code::Layout) && self.source.content.is_pgn() {
            for piece in pgn::pasted_pieces(text, gap.span.clone()) {
                findings.add(Code::Layout, piece, || pgn::PASTED.into());
            }
        }
        if self.source.oversize && from == 0 && head.is_none() {
            findings
                .add(Code::LimitExceeded, 0..0, || "more than 64 MiB of text hold no game".into());
        }
        findings.sort_and_find_error();
        self.gap_is_title = std::mem::take(&mut self.meets_next_line);
        (self.gap, self.after_result) = (gap, 0);
        self.head = head.unwrap_or(Head { start: text.len(), movetext: text.len() });
        if self.source.content.has_a_game_on_each_line() && !self.source.oversize {
            self.source.text = &text[..pgn::line_end(text.as_bytes(), self.head.movetext)];
        }
        self.end = match self.source.content {
            _ if head.is_none() || self.source.oversize => Some(text.len()),
            content if content.has_movetext() => None,
            _ => Some(self.head.movetext),
        };
        self.met_any |= head.is_some();
        if head.is_some() {
            self.replayer.lanes.advance();
        }
        head.is_some()
    }

    /// Makes `advance` go to the game that starts at `start`, for a second look.
    pub fn seek(&mut self, start: usize) {
        self.end = Some(start);
        self.replayer.lanes.seek();
    }

    /// Counts the games that are left, and goes back to the start of the text.
    #[cfg(feature = "commands")]
    pub fn count_and_rewind(&mut self) -> u64 {
        if let Some(stored) = self.source.stored {
            return stored.count;
        }
        let count = std::iter::from_fn(|| self.advance().then_some(())).count();
        self.seek(0);
        count as u64
    }

    /// Whether `advance` has found any game.
    #[cfg(feature = "commands")]
    pub fn met_any(&self) -> bool {
        self.met_any
    }

    /// The text between the last game and this one, or the end: space, comments and stray text.
    pub fn gap(&self) -> Range<usize> {
        self.gap.span.clone()
    }

    pub fn tags(&self) -> Tags<'_> {
        self.replayer.tags.of(self.source.text)
    }

    pub fn head(&self) -> Head {
        self.head
    }

    /// The game's text, from its first tag or move through its result, with the comments that touch
    /// it. If it has not been replayed, this reads its movetext to find the end.
    pub fn span(&mut self) -> Range<usize> {
        if self.end.is_none() {
            self.termination();
        }
        self.head.start..self.end.unwrap_or(self.head.movetext)
    }

    /// The part of `span` from the last tag through the result. Only comments follow it.
    pub fn movetext(&mut self) -> Range<usize> {
        let end = self.span().end;
        self.head.movetext..end - self.after_result
    }

    /// The result that the movetext ends in, found without replaying it. A position has that of
    /// its label.
    pub fn termination(&mut self) -> Option<GameResult> {
        if self.source.content.has_movetext()
            && !(self.source.oversize || self.meets_next_line)
            && let Some((result, end)) =
                pgn::plain_end_of_game(self.source.text.as_bytes(), self.head.movetext)
        {
            self.ends_in_variation = false;
            self.end_at(end, true, false);
            return Some(result);
        }
        self.read_to_end(|tokens| tokens.skip_rest())
    }

    /// The same, where `read` takes the game's tokens up to their end and returns their result.
    #[inline]
    pub fn read_to_end(
        &mut self,
        read: impl FnOnce(&mut pgn::Movetext) -> Option<GameResult>,
    ) -> Option<GameResult> {
        if self.source.oversize {
            return None;
        } else if !self.source.content.has_movetext() {
            let label = Label::of(self.tags().get(TagName::Fen)?.raw())?;
            let results = [GameResult::BlackWins, GameResult::Draw, GameResult::WhiteWins];
            return Some(results[usize::from(label.half_points)]);
        }
        let movetext = self.movetext_source(Letters::English);
        let mut tokens = movetext.tokens(movetext.at, &mut self.replayer.lexicon);
        let (result, end) = (read(&mut tokens), tokens.end());
        let meets_next_line = tokens.meets_next_line();
        self.ends_in_variation = tokens.depth() > 0;
        self.end_at(end, result.is_some(), meets_next_line);
        result
    }

    /// Whether a variation was still open where the last call of `termination` found the game's end.
    pub fn ends_in_variation(&self) -> bool {
        self.ends_in_variation
    }

    /// After `replay`: what is added, wrapping, to a position's move number to give the written one.
    /// It is 0 unless a FEN tag's move number differs from the first number in the movetext.
    pub fn number_shift(&self) -> u32 {
        self.number_shift
    }

    /// The result from the Result tag, or else from the movetext, without a replay.
    #[cfg(feature = "commands")]
    pub fn result(&mut self) -> Option<GameResult> {
        let of_movetext =
            |games: &mut Self| games.stored().map_or_else(|| games.termination(), |it| it.result);
        self.tags().result().or_else(|| of_movetext(self))
    }

    /// The findings of the last `advance` or `replay`.
    pub fn findings(&self) -> &Findings {
        &self.replayer.findings
    }

    #[cfg(feature = "commands")]
    pub fn findings_mut(&mut self) -> &mut [Finding] {
        &mut self.replayer.findings.listed
    }

    pub(super) fn movetext_source(&self, letters: Letters) -> MovetextSource<'a> {
        let text = self.source.text;
        MovetextSource {
            text: self.end.filter(|_| self.meets_next_line).map_or(text, |end| &text[..end]),
            at: self.head.movetext,
            letters,
            declared: self.tags().result(),
            is_set_up: self.tags().get(TagName::Fen).is_some(),
            main_line_only: self.replayer.settings.main_line_only,
            variant: self.source.variant,
        }
    }

    /// Notes where the reading of the movetext has stopped, and returns where the movetext ends.
    #[inline]
    pub(super) fn end_at(&mut self, end: usize, has_result: bool, meets_next_line: bool) -> usize {
        let text = self.source.text;
        let end = pgn::trim_end(text, self.head.movetext..end);
        let last = has_result.then(|| pgn::comments_after_result(text, end).last()).flatten();
        self.after_result = last.map_or(0, |comment| pgn::trim_end(text, comment) - end);
        self.meets_next_line |= meets_next_line;
        self.end = Some(end + self.after_result);
        end
    }
}
