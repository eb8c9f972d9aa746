//! How a game's layout departs from the export format.

use std::ops::Range;

use super::pasted::{PASTED, pasted_in};
use super::space::{count_line_ends, is_padding, is_space, skip_with_markup};
use super::token::{Token, lex};
use super::{Head, TagName, Tags};
use crate::chess::Letters;

type Departure = (Range<usize>, &'static str);

/// The first place in the game, which ends at `end`, that is laid out as no program exports it.
/// Long lines and `1.e4` are accepted, since most programs do write them. Without `letters`, the
/// movetext is known to have no such place.
pub(crate) fn first_departure(
    text: &str,
    head: Head,
    end: usize,
    tags: Tags,
    letters: Option<Letters>,
) -> Option<Departure> {
    let text = &text[..end];
    in_tags(text, head, tags).or_else(|| in_movetext(text, head, letters?))
}

/// Whether the movetext, with which `text` ends, has only what every program reads alike.
#[cfg(feature = "commands")]
pub(crate) fn is_plain_movetext(text: &str, head: Head) -> bool {
    in_movetext(text, head, Letters::English).is_none()
}

fn in_tags(text: &str, head: Head, tags: Tags) -> Option<Departure> {
    let mut previous = None;
    for tag in tags.iter() {
        let (name, value) = (tag.name_span(), tag.value_span());
        let before = &text[previous.unwrap_or(0).min(name.start)..name.start];
        let is_on_next_line = previous.is_some() && matches!(before, "\n[" | "\r\n[");
        let between = previous.unwrap_or(name.start).min(name.start)..name.start;
        if !is_on_next_line && let Some(piece) = pasted_in(text, between).next() {
            return Some((piece, PASTED));
        }
        let is_first_on_line = |before: &str| {
            before
                .trim_end_matches('\u{feff}')
                .chars()
                .next_back()
                .is_none_or(|c| matches!(c, '\n' | '\r'))
        };
        let has_special = |value: &str| value.bytes().any(|byte| matches!(byte, b'"' | b'\\'));
        let unescaped = || tag.raw().replace("\\\\", "").replace("\\\"", "");
        let fault = match () {
            () if !before.strip_suffix('[').is_some_and(is_first_on_line) => {
                "a tag should start its own line"
            }
            () if !is_on_next_line && previous.is_some() && count_line_ends(before) > 1 => {
                "the tags should follow one another line by line"
            }
            () if &text[name.end..value.start] != " \""
                || !text[value.end..].starts_with("\"]") =>
            {
                "a tag is written [Name \"value\"]"
            }
            () if TagName::from_name(tag.name())
                .is_some_and(|known| known.name() != tag.name()) =>
            {
                "the tag's name has the wrong letter case"
            }
            () if !tag.name().bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') => {
                "a tag's name has only letters, digits and `_`"
            }
            () if has_special(tag.raw()) && has_special(&unescaped()) => {
                "a `\"` or `\\` in a value needs a `\\` before it"
            }
            () => {
                previous = Some(value.end + 2);
                continue;
            }
        };
        return Some((name, fault));
    }
    let first = skip_with_markup(text, head.movetext, is_space);
    if let Some(piece) = pasted_in(text, head.movetext..first).next() {
        return Some((piece, PASTED));
    }
    let is_cramped = previous.is_some()
        && first < text.len()
        && count_line_ends(&text[head.movetext..first]) != 2;
    is_cramped.then_some((first..first, "one blank line should follow the tags"))
}

fn in_movetext(text: &str, head: Head, letters: Letters) -> Option<Departure> {
    let (mut from, mut previous) = (head.movetext, Token::End);
    loop {
        let (token, span) = lex(text, from, letters);
        let (space, written) = (&text[from..span.start], &text[span.clone()]);
        let after_number = matches!(previous, Token::Number(_));
        let is_odd =
            |c| is_padding(c) && !matches!(c, ' ' | '\n' | '\r') && !(c == '.' && after_number);
        if space != " "
            && let Some(piece) = pasted_in(text, from..span.start).next()
        {
            return Some((piece, PASTED));
        }
        if let Some(odd) = space.find(is_odd) {
            return Some((
                from + odd..from + odd,
                "only spaces and line ends should part the tokens",
            ));
        }
        let fault = match token {
            Token::End => return None,
            _ if after_number && !space.starts_with('.') => "a move number ends in a full stop",
            Token::Move(_) if from == head.movetext => "the first move should have its number",
            Token::Filler => "this adds nothing to the move",
            Token::Comment if written.starts_with('(') => "a draw offer is written as a comment",
            Token::Close if previous == Token::Open => "the variation is empty",
            Token::Nag(_) if !written.starts_with(['$', '!', '?']) => {
                "an assessment is written as a NAG, such as $16"
            }
            Token::LineResult(_) => "a variation has no result",
            Token::Result(result) if written != result.name() => {
                "a result is written 1-0, 0-1, 1/2-1/2 or *"
            }
            Token::Result(_) if space.is_empty() => "a space should come before the result",
            _ => {
                (from, previous) = (span.end, token);
                continue;
            }
        };
        return Some((span, fault));
    }
}
