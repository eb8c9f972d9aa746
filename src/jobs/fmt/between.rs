//! The text between games, and keeping one game from running into the next.

use std::borrow::Cow;

use super::Style;
use crate::base::chess::Letters;
use crate::base::cpu::Cpu;
use crate::base::pgn::{
    self, Lexicon, Movetext, TagName, Token, Writer, count_line_ends, is_space,
};
use crate::games::replay::Games;

/// What a reader is still inside at the end of some text. Other inputs, and the tags that are
/// dropped or added, can put something after it that did not stand there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Ending {
    #[default]
    Closed,
    /// A result such as `0-0`, which is castling unless only comments part it from a tag.
    ArbitersResult,
    /// Moves without a result.
    Moves,
    /// Tags without moves. Only a second Event tag is sure to start another game.
    Tags {
        has_event: bool,
    },
    Comment,
}

impl Ending {
    /// Of the game that `games` is at, when it is passed through.
    pub fn of_game(games: &mut Games, lexicon: &mut Lexicon) -> Self {
        let text = &games.source().text[..games.span().end];
        let mut tokens =
            Movetext::new(text, games.head().movetext, Letters::English, None, lexicon);
        let has_event = games.tags().get(TagName::Event).is_some();
        let mut ending = Self::Tags { has_event };
        loop {
            match tokens.next(Cpu::BASELINE).1 {
                Token::Result(_) => return Self::Closed,
                Token::End => return ending,
                Token::UnclosedComment => return Self::Comment,
                Token::Comment | Token::Escape => {}
                _ => ending = Self::Moves,
            }
        }
    }

    /// `next`, changed as little as keeps it apart from what has this ending.
    pub fn guard(self, next: &str, starts_input: bool) -> Cow<'_, str> {
        match self {
            Self::Closed => next.into(),
            Self::Tags { has_event: true } if next.starts_with("[Event ") => next.into(),
            Self::Tags { .. } => format!("*\n\n{next}").into(),
            _ if next.starts_with('[') => next.into(),
            Self::Moves => format!("*\n\n{next}").into(),
            // What follows in the same input is a game that has lost its tags.
            Self::Comment if !starts_input => format!("[Event \"?\"]\n\n{next}").into(),
            Self::Comment => format!("}} *\n\n{next}").into(),
            Self::ArbitersResult => {
                let (stray, games) = next.split_at(next.find("\n[").unwrap_or(next.len()));
                (escaped(stray) + games).into()
            }
        }
    }
}

/// `text` as `%` lines, which no program reads as a game.
pub(super) fn escaped(text: &str) -> String {
    let needs_mark = |line: &str| !line.starts_with('%') && !line.trim().is_empty();
    let lines = text.split_inclusive('\n');
    lines.flat_map(|line| [if needs_mark(line) { "% " } else { "" }, line]).collect()
}

/// Writes the text between two games, or at either end of the games, with LF for its line ends.
/// `follows_game` if the writer ends in the game that stood before it.
pub(super) fn write_gap(
    gap: &str,
    follows_game: bool,
    style: &Style,
    lexicon: &mut Lexicon,
    writer: &mut Writer,
) {
    let words = gap.trim_start_matches(is_space);
    if words.is_empty() {
        return;
    }
    let space = &gap[..gap.len() - words.len()];
    let indent = match count_line_ends(space) {
        0 if follows_game => "",
        _ => &space[space.trim_end_matches([' ', '\t']).len()..],
    };
    let mut kept = with_line_feeds(&[indent, words.trim_end_matches(is_space)].concat());
    if !style.keeps_comments
        && let Some(escapes) = without_comments(&kept, lexicon)
    {
        kept = escapes;
    }
    if kept.is_empty() {
        return;
    }
    // A remark right under a result is about that game, and other programs read it with it.
    if follows_game && count_line_ends(space) < 2 && writer.text().ends_with("\n\n") {
        writer.truncate(writer.text().len() - 1);
    }
    writer.verbatim(&kept);
    // Right above a tag, a line that starts with a bracket would be a broken one.
    let last_line = kept.rsplit('\n').next().unwrap_or_default().trim_start_matches(is_space);
    let may_lead_moves = style.tags.may_leave_none() && !last_line.starts_with('[');
    writer.verbatim(if may_lead_moves { "\n" } else { "\n\n" });
}

pub(super) fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The `%` lines of a gap that has nothing else but comments. Prose is left whole, since without
/// a part of it the rest might be read as moves.
pub(super) fn without_comments(gap: &str, lexicon: &mut Lexicon) -> Option<String> {
    let mut tokens = Movetext::new(gap, 0, Letters::English, None, lexicon);
    let mut escapes = Vec::new();
    loop {
        match tokens.next(Cpu::BASELINE) {
            (_, Token::Comment) => {}
            (at, Token::Escape) => escapes.push(pgn::token_text(gap, at, Letters::English)),
            (_, Token::End) => return Some(escapes.join("\n").trim_end_matches(is_space).into()),
            _ => return None,
        }
    }
}
