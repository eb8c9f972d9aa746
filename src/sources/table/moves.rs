//! A cell of moves: writing it as one line of movetext, and trying it on a board.

use std::fmt::Write;

use memchr::{memchr, memchr3};
use serde::Deserialize;

use super::move_tree::write_move_tree;
use super::values::{fields, two_digits};
use crate::chess::{Letters, Rules, San};
use crate::pgn::{Token, is_space, tag, tokens_from, trim_pasted, without_game_mark};
use crate::text::ShortWord;

/// It stands for a line break inside a cell whose row must stay on one line.
pub(crate) const CELL_LINE_BREAK: char = '\u{2028}';
pub(super) const LINE_BREAKS: [char; 3] = ['\n', '\r', CELL_LINE_BREAK];

/// A 1 in each of eight bytes.
const ONES: u64 = u64::MAX / 255;

/// The cells in which Lichess says something of each move. Either may be empty.
#[derive(Clone, Copy, Default)]
pub(crate) struct MoveNotes<'a> {
    /// The mover's time left, in hundredths of a second.
    pub clocks: &'a str,
    /// A list of [`Evaluation`]s in JSON.
    pub analysis: &'a str,
}

/// An evaluation from White's side.
#[derive(Deserialize)]
struct Evaluation {
    eval: Option<f64>,
    mate: Option<f64>,
}

/// Whether the cell starts with a tag.
pub(super) fn is_whole_game(cell: &str) -> bool {
    !cell.starts_with(|c: char| c.is_ascii_alphanumeric())
        && tag::parse(trim_pasted(cell).as_bytes(), 0).is_some()
}

/// Appends the cell as PGN without a line break.
pub(crate) fn push_moves(cell: &str, notes: MoveNotes, out: &mut String) {
    let cell = without_game_mark(cell);
    // Numbers, comments and variations would be counted as moves.
    let is_plain = || {
        memchr3(b'.', b'{', b'(', cell.as_bytes()).is_none()
            && cell.is_ascii()
            && memchr(b';', cell.as_bytes()).is_none()
    };
    if let Some(items) = list_items(cell) {
        if items.trim_start().starts_with('{') {
            let line = ["{\"moves\":", &cell.replace(CELL_LINE_BREAK, " "), "}"].concat();
            if write_move_tree(&line, out).is_ok() {
                return;
            }
        }
        push_words(items.split(|c| is_space(c) || "[]{}'\",".contains(c)), notes, out);
    } else if notes.clocks.len() + notes.analysis.len() > 0 && is_plain() {
        push_words(ascii_words(cell), notes, out);
    // 0xe2 is the first byte of `CELL_LINE_BREAK`.
    } else if memchr3(b'\n', b'\r', 0xe2, cell.as_bytes()).is_some() && cell.contains(LINE_BREAKS) {
        push_joined_lines(cell, out);
    } else {
        out.push_str(cell);
    }
}

/// What stands between the brackets of a list, as Python, JSON or PostgreSQL writes it.
fn list_items(cell: &str) -> Option<&str> {
    if let Some(items) = cell.strip_prefix('[') {
        let is_pgn = || is_whole_game(cell) || !trim_pasted(cell).starts_with('[');
        return items.strip_suffix(']').filter(|_| !is_pgn());
    }
    // Braces may also hold a comment.
    let items = cell.strip_prefix('{')?.strip_suffix('}')?;
    let mut words = items.split(',').map(|word| word.trim().trim_matches('"'));
    let is_list = !words.clone().any(|word| word.contains([' ', '{', '}']))
        && words.any(|word| San::parse(word, Letters::English).is_some());
    is_list.then_some(items)
}

/// Appends each move, and its notes as the comment that Lichess's PGN has.
#[inline(never)]
fn push_words<'a>(moves: impl Iterator<Item = &'a str>, notes: MoveNotes, out: &mut String) {
    let mut clocks = whole_numbers(notes.clocks);
    let evaluations: Vec<Option<Evaluation>> = match notes.analysis {
        "" => Vec::new(),
        list => serde_json::from_str(list).unwrap_or_default(),
    };
    let mut evaluations = evaluations.into_iter();
    for word in moves.filter(|word| !word.is_empty()) {
        ShortWord::push_str(word, out);
        let has_evaluation = match evaluations.next().flatten() {
            Some(Evaluation { mate: Some(moves), .. }) => {
                write!(out, " {{ [%eval #{moves}]").is_ok()
            }
            Some(Evaluation { eval: Some(size), .. }) => {
                push_pawns(size, out);
                true
            }
            _ => false,
        };
        match clocks.next() {
            Some(hundredths) if has_evaluation => push_clock(" [%clk ", hundredths, out),
            Some(hundredths) => push_clock(" { [%clk ", hundredths, out),
            None if has_evaluation => out.push_str(" } "),
            None => out.push(' '),
        }
    }
}

/// Starts a comment with the evaluation of so many `centipawns`.
fn push_pawns(centipawns: f64, out: &mut String) {
    out.push_str(" { [%eval ");
    let whole = centipawns.abs() as u32;
    if f64::from(whole) == centipawns.abs() {
        out.extend(centipawns.is_sign_negative().then_some('-'));
        out.extend([itoa::Buffer::new().format(whole / 100), "."]);
        two_digits(whole).push_to(out);
        out.truncate(out.len() - usize::from(whole.is_multiple_of(10)));
    } else {
        let _ = write!(out, "{:?}", centipawns / 100.0);
    }
    out.push(']');
}

/// How many of eight ASCII `bytes`, the first lowest, come before one that is below `least`.
#[inline(always)]
fn run_from(bytes: u64, least: u8) -> usize {
    (!(bytes | ONES << 7).wrapping_sub(u64::from(least) * ONES) & ONES << 7).trailing_zeros()
        as usize
        / 8
}

/// The words of an ASCII text. Some may be empty.
fn ascii_words(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let next = rest.as_bytes().first_chunk().map(|it| run_from(u64::from_le_bytes(*it), b'!'));
        let len = match next.filter(|&len| rest.as_bytes().get(len) == Some(&b' ')) {
            Some(len) => len,
            None if rest.is_empty() => return None,
            None => rest.find(|c: char| c.is_ascii_whitespace()).unwrap_or(rest.len()),
        };
        let word = &rest[..len];
        rest = rest.get(len + 1..).unwrap_or_default();
        Some(word)
    })
}

/// The number of up to seven digits that `bytes` start with, and its length, if a comma follows it.
#[inline(always)]
fn short_number(bytes: &[u8; 8]) -> Option<(u32, usize)> {
    let word = u64::from_le_bytes(*bytes);
    let len = run_from(word, b'0');
    let digits = (word ^ (0x30 * ONES)).checked_shl(64 - 8 * len as u32)?;
    let are_digits = (digits | digits.wrapping_add(0x76 * ONES)) & ONES << 7 == 0;
    (are_digits && bytes.get(len) == Some(&b',')).then_some(())?;
    // Each product joins neighbours: digits into pairs, pairs into fours, and those into the number.
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    Some(((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32, len))
}

/// The numbers of a list, without their decimals.
fn whole_numbers(list: &str) -> impl Iterator<Item = u32> {
    let mut rest = list.as_bytes();
    std::iter::from_fn(
        #[inline(always)]
        move || {
            if let Some((number, len)) = rest.first_chunk().and_then(short_number) {
                rest = &rest[len + 1..];
                return Some(number);
            }
            rest = &rest[rest.iter().position(u8::is_ascii_digit)?..];
            let mut number = 0_u32;
            while let [digit @ b'0'..=b'9', after @ ..] = rest {
                (number, rest) =
                    (number.saturating_mul(10).saturating_add((digit - b'0').into()), after);
            }
            while let [b'0'..=b'9' | b'.', after @ ..] = rest {
                rest = after;
            }
            rest = rest.strip_prefix(b",").unwrap_or(rest);
            Some(number)
        },
    )
}

/// Appends `opening`, the time to the nearest second, and the end of the comment.
#[inline(always)]
fn push_clock(opening: &str, hundredths: u32, out: &mut String) {
    let seconds = hundredths.saturating_add(50) / 100;
    out.push_str(opening);
    if seconds >= 36_000 {
        out.push_str(itoa::Buffer::new().format(seconds / 36_000));
    }
    let hour = ShortWord::EMPTY.then(b'0' + (seconds / 3600 % 10) as u8);
    hour.join(fields(b':', [seconds / 60 % 60, seconds % 60])).push_to(out);
    out.push_str("] } ");
}

/// Appends PGN as one line. A comment that runs to the end of its line is put in braces.
fn push_joined_lines(pgn: &str, out: &mut String) {
    let mut is_in_braces = false;
    for line in pgn.split(LINE_BREAKS).filter(|line| !line.is_empty()) {
        let is_tag = !is_in_braces && tag::parse(line.trim_start().as_bytes(), 0).is_some();
        let mut starts_comment = |&(at, c): &(usize, char)| {
            is_in_braces = c == '{' || is_in_braces && c != '}';
            !is_in_braces && (c == ';' || c == '%' && at == 0)
        };
        match line.char_indices().filter(|_| !is_tag).find(&mut starts_comment) {
            Some((at, _)) => {
                out.extend([&line[..at], "{", &line[at + 1..].replace(['{', '}'], ""), "} "]);
            }
            None => out.extend([line, " "]),
        }
    }
}

/// The moves of the main line. A word that is no move gives `None`.
pub(super) fn main_line(movetext: &str) -> impl Iterator<Item = Option<San>> {
    let mut depth = 0_usize;
    tokens_from(movetext, 0, Letters::English).filter_map(move |token| {
        match token {
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            Token::Move(san) if depth == 0 => return Some(Some(san)),
            Token::Bad if depth == 0 => return Some(None),
            _ => {}
        }
        None
    })
}

/// Whether the first move is legal in `start`, if `movetext` starts with a move.
pub(super) fn starts_legally(start: &impl Rules, movetext: &str) -> Option<bool> {
    Some(start.resolve(&main_line(movetext).next()??).is_ok())
}

/// Whether the moves, played from `position`, reach the board and the side to move of `fen`.
pub(super) fn lead_to(mut position: impl Rules, movetext: &str, fen: &str) -> bool {
    let mut has_moved = false;
    for san in main_line(movetext) {
        let Some(Ok(mv)) = san.map(|san| position.resolve(&san)) else { return false };
        position.play(mv);
        has_moved = true;
    }
    has_moved && fen.split_whitespace().take(2).eq(position.fen().split(' ').take(2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_numbers_are_found_whatever_stands_between_them() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let pieces =
                ["0", "7", "19", "305", "8642", ",", ",", " ", " ", "\t", "\0", "e", ":", "/"];
            let text: String = (0..16).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let words = ascii_words(&text).filter(|word| !word.is_empty());
            assert!(words.eq(text.split_ascii_whitespace()), "{text:?}");
            let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
            let numbers = numbers.map(|digits| digits.parse().unwrap_or(u32::MAX));
            assert!(whole_numbers(&text).eq(numbers), "{text:?}");
        }
    }

    #[test]
    fn an_evaluation_has_no_more_decimals_than_it_needs() {
        for centipawns in (-1100..1100).map(f64::from).chain([-0.0, 12.5, 4e9, 5e9]) {
            let mut text = String::new();
            push_pawns(centipawns, &mut text);
            assert_eq!(text, format!(" {{ [%eval {:?}]", centipawns / 100.0));
        }
    }
}
