//! Where a game begins: the text before it, the comments that touch it, and its tags.

use std::ops::Range;

use super::lost_brace::swallows_game;
use super::space::{
    count_line_ends, has_blank_line, is_first_on_line, is_line_end, is_space, line_end, skip,
    skip_with_markup,
};
use super::tag::{self, Pair};
use super::tag_name::{NameKey, TagName};
use super::tags::TagList;
use super::token::{Token, lex, tokens_from};
use super::vector::find;
use crate::chess::{Letters, as_latin};
use crate::cpu::{self, Cpu};

/// What lies between two games, or before the first or after the last.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gap {
    pub span: Range<usize>,
    /// The stray text: from the first to the last word in the gap that is not a comment.
    pub stray: Option<Range<usize>>,
    /// The `{` of a comment that is not closed.
    pub unclosed_comment: Option<usize>,
    /// The `{` of the first comment that seems to have swallowed the start of a game.
    pub swallowing_comment: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Head {
    /// Where the game's first tag starts, or else its first move or the comments that touch that.
    pub start: usize,
    /// Just past the last tag.
    pub movetext: usize,
}

/// Reads from the end of one game through the tags of the next, if there is one.
#[inline]
pub(crate) fn read_head(text: &str, from: usize, tags: &mut TagList) -> (Gap, Option<Head>) {
    let (gap, _) = read_gap(text, from);
    let head = read_head_at(text, gap.span.end, tags);
    (gap, (head.start < text.len()).then_some(head))
}

/// Reads the tags of the game that is known to begin at `start`.
#[inline]
pub(super) fn read_head_at(text: &str, start: usize, tags: &mut TagList) -> Head {
    read_head_in(text, start..text.len(), tags)
}

/// The same for a game that lies within `span`. The text after it only lets tags be read in blocks.
#[inline]
pub(super) fn read_head_in(text: &str, span: Range<usize>, tags: &mut TagList) -> Head {
    let start = span.start;
    let movetext = cpu::fastest(
        #[inline(always)]
        |cpu| read_tags(cpu, text, span, tags),
    );
    Head { start, movetext }
}

/// Where the first tag, number or move of the next game after `from` starts.
pub(super) fn game_start_from(text: &str, from: usize) -> usize {
    read_gap(text, from).1
}

/// The gap that starts at `from`, and where the next game's first tag, number or move starts.
#[inline]
fn read_gap(text: &str, from: usize) -> (Gap, usize) {
    let end = match text[from..].starts_with("\n\n[Event \"") {
        true => from + 2,
        false => skip(text, from, is_space),
    };
    let gap = Gap { span: from..end, ..Gap::default() };
    if text[end..].starts_with("[Event \"") { (gap, end) } else { read_gap_by_tokens(text, gap) }
}

#[inline(never)]
fn read_gap_by_tokens(text: &str, mut gap: Gap) -> (Gap, usize) {
    // Where the comments and `%` lines start that touch the next token.
    let mut touching = None;
    loop {
        let (token, span) = lex(text, gap.span.end, Letters::English);
        // In prose, `a1` or `b4` is seldom a move. With a number before it, it is.
        let in_prose = gap.stray.is_some() && !is_first_on_line(text, span.start);
        let starts_game = match token {
            Token::End => true,
            Token::Number(number) => {
                (!in_prose || text[span.end..].starts_with(['.', '…']))
                    && (move_follows(text, span.end)
                        || number.value() == 1 && game_goes_on(text, span.end))
            }
            Token::Bad if text[span.clone()].starts_with('[') => {
                is_broken_first_tag(text, span.start)
            }
            Token::Move(_) | Token::Bad => !in_prose && is_move(text, span.clone()),
            _ => false,
        };
        let lead = touching.take().filter(|_| !has_blank_line(&text[gap.span.end..span.start]));
        if starts_game {
            let is_move = token != Token::End && !text[span.clone()].starts_with('[');
            gap.span.end = lead.filter(|_| is_move).unwrap_or(span.start);
            return (gap, span.start);
        }
        gap.span.end = span.end;
        match token {
            Token::Comment if swallows_game(text, span.start) => {
                gap.swallowing_comment.get_or_insert(span.start);
            }
            Token::Comment | Token::Escape if !text[span.clone()].starts_with('(') => {
                touching = lead.or(Some(span.start));
            }
            Token::UnclosedComment => gap.unclosed_comment = Some(span.start),
            _ => gap.stray.get_or_insert(span.clone()).end = span.end,
        }
    }
}

/// The places of the comments that follow the result which ends at `end`, up to a blank line.
///
/// Comments that start a line right above or before the first move of the next game are that
/// game's, and one that seems to have swallowed a game stays between games.
#[inline]
pub(crate) fn comments_after_result(text: &str, end: usize) -> impl Iterator<Item = Range<usize>> {
    let is_plain = matches!(text.as_bytes()[end..], [b'\n', b'\n', ..] | [b'\r', b'\n', b'\r', ..]);
    let (mut from, mut has_left_line) = (end, false);
    std::iter::from_fn(move || {
        if is_plain {
            return None;
        }
        let span = touching_comment(text, from)?;
        if !has_left_line && is_first_on_line(text, span.start) {
            has_left_line = true;
            (read_gap(text, from).0.span.end != span.start).then_some(())?;
        }
        from = span.end;
        Some(span)
    })
}

#[inline(never)]
fn touching_comment(text: &str, from: usize) -> Option<Range<usize>> {
    let start = skip_with_markup(text, from, is_space);
    if !text[start..].starts_with(['{', ';']) || has_blank_line(&text[from..start]) {
        return None;
    }
    let (token, span) = lex(text, start, Letters::English);
    (token == Token::Comment && !swallows_game(text, start)).then_some(span)
}

/// Whether the word is a move in any language. A row of dashes under a title is no null move, and
/// `00` is no castling.
pub(super) fn is_move(text: &str, span: Range<usize>) -> bool {
    let reads = |&letters: &Letters| is_full_move(lex(text, span.start, letters).0);
    has_square_shape(&text[span.clone()]) && Letters::ALL.iter().any(reads)
        || text[span].starts_with("O-O")
}

fn is_full_move(token: Token) -> bool {
    matches!(token, Token::Move(_)) && !token.is_shorthand()
}

/// Whether a short word has a letter right before a digit, as every move but castling has.
fn has_square_shape(word: &str) -> bool {
    let latin = || word.chars().map(as_latin);
    let is_square =
        |(file, rank): (char, char)| file.is_ascii_alphabetic() && rank.is_ascii_digit();
    word.chars().nth(12).is_none() && latin().zip(latin().skip(1)).any(is_square)
}

/// After a number, a mistyped move counts too: it is better reported as one than as stray text.
fn move_follows(text: &str, at: usize) -> bool {
    match lex(text, at, Letters::English) {
        // A list of players may go "1. de Vries".
        (token, span) if token.is_shorthand() => {
            let is_word = text[span.clone()].len() == 2;
            let next = lex(text, span.end, Letters::English).0;
            text[at..].starts_with(['.', '…']) && (!is_word || is_full_move(next))
        }
        (Token::Move(_), span) => text[at..].starts_with(['.', '…']) || is_move(text, span),
        (Token::Bad, span) => {
            text[span.clone()].chars().nth(7).is_none() && has_square_shape(&text[span])
        }
        _ => false,
    }
}

/// Whether `2.` and a move come within a few words, so that even a garbled first move is one.
fn game_goes_on(text: &str, at: usize) -> bool {
    let words = tokens_from(text, at, Letters::English).take(6);
    let mut from_second = words.skip_while(|&token| !token.is_number(2)).skip(1);
    text[at..].starts_with('.') && from_second.next().is_some_and(is_full_move)
}

/// Whether the bracket at `at` starts a line that stands right above a tag.
fn is_broken_first_tag(text: &str, at: usize) -> bool {
    if !is_first_on_line(text, at) {
        return false;
    }
    let end = line_end(text.as_bytes(), at);
    let next = skip(text, end, is_space);
    let is_tag =
        || tag::opening(text.as_bytes(), next).is_some() && !text[next..].starts_with("[Event ");
    count_line_ends(&text[end..next]) == 1 && is_tag()
}

/// Reads the tags that `span` starts with, and returns the offset just past the last.
#[inline(always)]
fn read_tags(cpu: Cpu, whole: &str, span: Range<usize>, tags: &mut TagList) -> usize {
    let (text, start) = (&whole[..span.end], span.start);
    let bytes = text.as_bytes();
    let (mut end, mut comments) = (tags.restart_with_expected(cpu, whole.as_bytes(), span), 0);
    let mut next = if end == start { Some(start) } else { after_tag(text, end) };
    while let Some(at) = next {
        if let Some((key, pair)) = usual_tag(cpu, bytes, at).or_else(|| unusual_tag(bytes, at)) {
            let repeated = tags.has(key);
            if repeated && starts_next_game(key, &text[end..at]) {
                break;
            }
            tags.push(key, pair.name, pair.value, repeated);
            tags.expect_last(bytes, end, key);
            (end, comments) = (pair.end, tags.comments.len());
            next = after_tag(text, end);
            continue;
        }
        let Some((past, may_be_movetext)) = read_non_tag(text, at, end, comments, tags) else {
            break;
        };
        if !may_be_movetext {
            end = past;
        }
        next = Some(skip_with_markup(text, past, is_space));
    }
    // Comments that no tag follows are the start of the movetext.
    tags.comments.truncate(comments);
    end
}

/// Where the next tag may start after one that ends at `end`, unless the first move plainly follows.
#[inline(always)]
fn after_tag(text: &str, end: usize) -> Option<usize> {
    match text.as_bytes()[end..] {
        [b'\n', b'[', first, ..] if !b"/pP".contains(&first) => Some(end + 1),
        [b'\r', b'\n', b'[', first, ..] if !b"/pP".contains(&first) => Some(end + 2),
        [b'\n', b'\n', b'1', b'.', ..] | [b'\r', b'\n', b'\r', b'\n', b'1', b'.', ..] => None,
        // A row of a table often ends in one move.
        [b' ', ref rest @ ..] if rest.len() < 8 && rest.iter().all(u8::is_ascii_alphanumeric) => {
            None
        }
        _ => Some(skip_with_markup(text, end, is_space)),
    }
}

/// Reads `[Name "value"]` quickly, if it is within 64 bytes and has no escape.
#[inline(always)]
fn usual_tag(cpu: Cpu, text: &[u8], at: usize) -> Option<(NameKey, Pair)> {
    let line: &[u8; 66] = text[at..].first_chunk()?;
    let marks = find(cpu, line.first_chunk()?, *b"\"\\\n\r");
    let open = marks.trailing_zeros() as usize;
    let close = (marks & marks.wrapping_sub(1)).trailing_zeros() as usize;
    if line[0] != b'['
        || open < 3
        || close == 64
        || line[open - 1..=open] != *b" \""
        || line[close..close + 2] != *b"\"]"
    {
        return None;
    }
    let (name, key) = (&line[1..open - 1], NameKey::of(&line[1..], open - 2));
    let is_plain = key.known().is_some() || name.iter().all(u8::is_ascii_alphanumeric);
    is_plain.then(|| {
        (
            key,
            Pair {
                name: at + 1..at + open - 1,
                value: at + open + 1..at + close,
                end: at + close + 2,
            },
        )
    })
}

#[inline(never)]
fn unusual_tag(text: &[u8], at: usize) -> Option<(NameKey, Pair)> {
    let pair = tag::parse(text, at)?;
    Some((NameKey::of(&text[pair.name.start..], pair.name.len()), pair))
}

/// Whether a tag that the game has already, opens a new game. `before` is the text since the last
/// tag.
#[cold]
fn starts_next_game(key: NameKey, before: &str) -> bool {
    let is_blank = |space: &str| count_line_ends(space) >= 2;
    key.known() == Some(TagName::Event) || before.split(|c| !is_space(c)).any(is_blank)
}

/// Notes the comment, stray comma or broken tag at `at`. Returns its end, and whether it is
/// movetext unless a tag follows.
#[inline(never)]
fn read_non_tag(
    text: &str,
    at: usize,
    end: usize,
    comments: usize,
    tags: &mut TagList,
) -> Option<(usize, bool)> {
    /// Broken tags past this many would not be listed, so they are not kept.
    const MOST_BROKEN: usize = 1000;

    let bytes = text.as_bytes();
    match *bytes.get(at)? {
        b'{' | b';' | b'%' => {
            let (Token::Comment | Token::Escape, span) = lex(text, at, Letters::English) else {
                return None;
            };
            tags.comments.push(at as u32);
            return Some((span.end, true));
        }
        b',' | b'.' => return Some((at + 1, true)),
        _ if tags.comments.len() > comments => return None,
        b'[' => {}
        b']' if at == end => {}
        first
            if first.is_ascii_alphabetic() && at > end && lacks_only_its_bracket(&bytes[at..]) => {}
        _ => return None,
    }
    let (past, fault) = tag::diagnose(text, at);
    // A value that runs over two lines is one fault.
    let is_second_half =
        bytes[at] != b'[' && tags.broken.last().is_some_and(|(span, _)| span.end == end);
    if !is_second_half && tags.broken.len() < MOST_BROKEN {
        tags.broken.push((at..past, fault));
    }
    Some((past, false))
}

fn lacks_only_its_bracket(rest: &[u8]) -> bool {
    let Some(close) = memchr::memchr(b']', &rest[..rest.len().min(256)]) else { return false };
    let is_in_tag = |&byte: &u8| !is_line_end(byte) && !b"[{".contains(&byte);
    rest[..close].ends_with(b"\"") && rest[..close].iter().all(is_in_tag)
}
