//! The lexer for one token of movetext. It reads all the lenient forms.

use std::ops::Range;

use super::markup::markup_len;
use super::move_number::MoveNumber;
use super::signs::{allows_letter_sign, letter_sign, nag};
use super::space::{is_first_on_line, is_padding, line_end, skip_with_markup};
use super::values::GameResult;
use super::{comment, tag};
use crate::chess::{Form, Letters, San, as_latin};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Token {
    Move(San),
    /// A move number. Its dots are not part of the token's span.
    Number(MoveNumber),
    /// A comment in braces or from `;` to the end of the line, or the draw offer `(=)`.
    Comment,
    /// `$14`, or a sign such as `!?` or `±`.
    Nag(u8),
    /// A line that starts with `%`.
    Escape,
    Open,
    Close,
    /// Text that means nothing and does no harm: a comma, `e.p.`, a `+` that stands alone.
    Filler,
    /// A result inside a variation that then closes.
    LineResult(GameResult),
    /// Neither a move nor an annotation.
    Bad,
    /// A `)` with no variation open.
    StrayClose,
    /// A `{` without a `}`, and the text after it up to the next game.
    UnclosedComment,
    /// The end of the game.
    Result(GameResult),
    /// The end of the game without a result: the next one's tags, a line that starts it at
    /// move 1, or the end of the text.
    End,
}

impl Token {
    pub(super) fn is_number(self, value: u32) -> bool {
        matches!(self, Self::Number(number) if number.value() == value)
    }

    /// Shorthand may as well be a word of prose, such as "de".
    pub(super) fn is_shorthand(self) -> bool {
        matches!(self, Self::Move(san) if san.form == Form::Shorthand)
    }
}

/// The mark that a score sheet has for a draw offer. It is read as a comment with this text.
const DRAW_OFFER: &str = "(=)";

const FILLERS: [&str; 6] = [",", "++", "+", "#", "e.p", "ep"];

/// The next token from `from`, and its place. What depends on the tokens around it (`LineResult`,
/// `StrayClose`, an arbiter's result and an `End` before a first move) is left to `Movetext`.
pub(crate) fn lex(text: &str, from: usize, letters: Letters) -> (Token, Range<usize>) {
    let (bytes, start) = (text.as_bytes(), skip_with_markup(text, from, is_padding));
    let (token, end) = match bytes.get(start) {
        None => (Token::End, start),
        Some(b'[') if tag::opening(bytes, start).is_some() || tag::has_known_name(text, start) => {
            (Token::End, start)
        }
        Some(b'{') => match comment::end(text, start) {
            Ok(end) => (Token::Comment, end),
            Err(end) => (Token::UnclosedComment, end),
        },
        Some(b';') => (Token::Comment, line_end(bytes, start)),
        Some(b'%') if is_first_on_line(text, start) => (Token::Escape, line_end(bytes, start)),
        Some(b'(') => draw_offer_end(bytes, start)
            .map_or((Token::Open, start + 1), |end| (Token::Comment, end)),
        Some(b')') => (Token::Close, start + 1),
        Some(b'}') => (Token::Bad, start + 1),
        Some(_) => {
            let rest = &text[start..];
            let sign = || whole_letter_sign(rest).filter(|_| allows_letter_sign(&text[..start]));
            let (token, len) = (word(rest, letters).or_else(sign))
                .unwrap_or_else(|| (Token::Bad, bad_word_len(rest)));
            (token, start + len)
        }
    };
    (token, start..end)
}

/// The same as [`lex`] within the movetext that starts at `movetext`. Of the text before that, only
/// one character counts, so that a game on a line of its own never depends on the line above.
#[inline]
pub(crate) fn lex_in_game(
    text: &str,
    movetext: usize,
    from: usize,
    letters: Letters,
) -> (Token, Range<usize>) {
    let hidden = text.floor_char_boundary(movetext.saturating_sub(1));
    let (token, span) = lex(&text[hidden..], from - hidden, letters);
    (token, hidden + span.start..hidden + span.end)
}

/// The end of the `(=)` whose `(` is at `open`. It may have spaces inside.
fn draw_offer_end(text: &[u8], open: usize) -> Option<usize> {
    let rest = text[open + 1..].trim_ascii_start().strip_prefix(b"=")?;
    Some(text.len() - rest.trim_ascii_start().strip_prefix(b")")?.len())
}

/// `N`, `TN` or `D`, where no more than another sign is glued to its end.
fn whole_letter_sign(text: &str) -> Option<(Token, usize)> {
    let (sign, len) = letter_sign(text)?;
    (is_boundary(&text[len..])
        || nag(&text[len..]).is_some_and(|(_, more)| is_boundary(&text[len + more..])))
    .then_some((Token::Nag(sign), len))
}

fn word(text: &str, letters: Letters) -> Option<(Token, usize)> {
    if let Some((result, len)) = GameResult::termination(text) {
        return Some((Token::Result(result), len));
    }
    if let Some((nag, len)) = nag(text) {
        return Some((Token::Nag(nag), len));
    }
    let digits = count_digits(text);
    if digits > 0 && !text.starts_with('0') {
        let number = MoveNumber::parse(text, digits).filter(|_| is_boundary(&text[digits..]))?;
        return Some((Token::Number(number), digits));
    }
    if text.strip_prefix("0000").is_some_and(is_boundary) {
        return Some((Token::Move(San::parse("--", letters)?), 4));
    }
    if let Some((san, len)) = San::parse_prefix(text, letters)
        && may_follow_a_move(&text[len..])
        && (san.form != Form::Shorthand
            || ends_like_a_move(&text[..len])
            || !starts_with_result(&text[len..]))
    {
        // No pawn promotes in the middle of the board, so the `N` of `e5N` marks a novelty.
        if san.promotion.is_some() && matches!(text.as_bytes()[..len], [.., b'3'..=b'6', b'N']) {
            return Some((Token::Move(San::parse(&text[..len - 1], letters)?), len - 1));
        }
        return Some((Token::Move(san), len));
    }
    if digits > 0 && is_boundary(&text[digits..]) {
        return Some((Token::Number(MoveNumber::parse(text, digits)?), digits));
    }
    let filler = FILLERS.iter().find(|&&filler| {
        text.strip_prefix(filler).is_some_and(|rest| {
            filler == "," || may_follow_a_move(rest) || rest.starts_with(['+', '#'])
        })
    })?;
    Some((Token::Filler, filler.len()))
}

fn count_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Whether `rest` begins with something that ends any word.
fn is_boundary(rest: &str) -> bool {
    rest.chars()
        .next()
        .is_none_or(|c| is_padding(c) || matches!(c, '{' | '}' | '(' | ')' | ';' | ','))
        || tag::opening(rest.as_bytes(), 0).is_some()
        || markup_len(rest.as_bytes()).is_some()
}

/// A move that anything else is glued to, as in `Nf3-f9` or `e44`, is a bad word as a whole.
fn may_follow_a_move(rest: &str) -> bool {
    let is_novelty = |text: &str| text.starts_with('N') && whole_letter_sign(text).is_some();
    let ends_sign = |after: &str| !after.starts_with(char::is_alphabetic) || is_novelty(after);
    let is_sign = || nag(rest).is_some_and(|(_, len)| ends_sign(&rest[len..])) || is_novelty(rest);
    // After a move, `0-0` is more likely castling that has lost its space.
    let is_arbiters = || !rest.starts_with("0-0") && GameResult::arbiters(rest).is_some();
    is_boundary(rest) || GameResult::termination(rest).is_some() || is_sign() || is_arbiters()
}

/// Whether a result that is glued to `word` is a token of its own.
fn ends_like_a_move(word: &str) -> bool {
    let mut from_last = word.chars().rev().map(as_latin);
    match from_last.next() {
        Some('1'..='8') => matches!(from_last.next(), Some('a'..='h')),
        last => matches!(last, Some('+' | '#' | 'A'..='Z' | 'Ф' | 'Л')),
    }
}

fn starts_with_result(text: &str) -> bool {
    GameResult::termination(text).is_some() || GameResult::arbiters(text).is_some()
}

fn bad_word_len(text: &str) -> usize {
    // A full stop inside a word, as in an address or an abbreviation, does not end it. But a result
    // that is glued to a move in other letters does, so that a game ends at the same place in every
    // language.
    let ends = |&(at, c): &(usize, char)| {
        c != '.' && is_boundary(&text[at..])
            || ends_like_a_move(&text[..at]) && GameResult::termination(&text[at..]).is_some()
    };
    let len = text.char_indices().skip(1).find(ends).map_or(text.len(), |(at, _)| at);
    text[..len].trim_end_matches('.').len()
}

/// Looks ahead at the tokens from `from` to the next result or game.
pub(crate) fn tokens_from(
    text: &str,
    mut from: usize,
    letters: Letters,
) -> impl Iterator<Item = Token> {
    std::iter::from_fn(move || {
        let (token, span) = lex(text, from, letters);
        from = span.end;
        Some(token).filter(|token| !matches!(token, Token::Result(_) | Token::End))
    })
}

/// How many bytes the move at `at` has, if it is one in these letters.
pub(crate) fn move_len(text: &str, at: usize, letters: Letters) -> Option<usize> {
    let (token, span) = lex(text, at, letters);
    matches!(token, Token::Move(_)).then_some(span.len())
}

/// The token that starts at `at`, as it is written.
pub(crate) fn token_text(text: &str, at: usize, letters: Letters) -> &str {
    &text[lex(text, at, letters).1]
}

/// The inside of the `Token::Comment` that starts at `at`.
#[inline]
pub(crate) fn comment_text(text: &str, at: usize) -> &str {
    let bytes = text.as_bytes();
    let end = match bytes[at] {
        b'{' => memchr::memchr(b'}', &bytes[at..]).map_or(bytes.len(), |found| at + found),
        b';' => line_end(bytes, at),
        _ => return DRAW_OFFER,
    };
    &text[at + 1..end]
}
