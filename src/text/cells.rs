//! The cells of CSV and TSV, as spreadsheets save them and as people type them.
//!
//! The csv crate is not used, since it lets a stray quote swallow the rows after it, and does not
//! take a space before a quote.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr3, memrchr2};

/// In order of preference. Names often hold a comma, but seldom one of the others.
pub(crate) const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];

/// Cells past this many are dropped from a row that is kept, so that it can't fill the memory.
pub(crate) const MOST_COLUMNS: usize = 1 << 16;

/// The separator that a first line such as `sep=;` names.
pub(crate) fn named_separator(text: &str) -> Option<char> {
    let (key, value) = text.trim_start_matches('"').split_at_checked(4)?;
    value.chars().next().filter(|&c| key.eq_ignore_ascii_case("sep=") && !matches!(c, '\n' | '\r'))
}

/// The separator of the table that `text` starts with, judged by its first so many `rows`. It is the
/// one that gives a header, or else the one that most plainly gives rows of at least so many
/// `columns`, or else a comma.
pub(crate) fn find_separator(
    text: &str,
    rows: usize,
    columns: usize,
    is_header: &dyn Fn(&[Cow<str>]) -> bool,
) -> char {
    let fit = |&separator: &char| {
        let (mut rest, mut cells) = (text, Vec::new());
        let (mut header_width, mut plain_rows, mut has_wide_row) = (0, 0, false);
        for _ in 0..rows {
            cells.clear();
            let keep = |cell| cells.extend((cells.len() < MOST_COLUMNS).then_some(cell));
            rest = &rest[split_row(rest, separator, keep)..];
            if is_header(&cells) {
                header_width = header_width.max(cells.len());
            }
            if cells.len() >= columns {
                let cuts_quotes = cells.iter().any(|cell| cell.matches('"').count() % 2 == 1);
                // In `Tal, M;Tal` the comma is followed by a space, so it is part of a name.
                let is_punctuation = has_space_after_separator(&cells)
                    && cells.iter().any(|cell| cell.contains(SEPARATORS));
                plain_rows += usize::from(!cuts_quotes && !is_punctuation);
                has_wide_row = true;
            }
        }
        (header_width > 0 || has_wide_row).then_some((header_width, plain_rows))
    };
    let fitting = SEPARATORS.into_iter().filter_map(|it| Some((it, fit(&it)?)));
    // Of equal ones, `max_by_key` takes the last.
    fitting.rev().max_by_key(|it| it.1).map_or(',', |it| it.0)
}

/// Whether a space and text follow a separator, as they do in the name `Tal, Mikhail`. A cell that
/// had quotes has lost the spaces before them.
pub(crate) fn has_space_after_separator(cells: &[Cow<str>]) -> bool {
    cells.iter().skip(1).any(|cell| cell.starts_with(' ') && !cell.trim().is_empty())
}

/// Whether a cell is one of these `titles`, in any letter case and with `_` for a space.
pub(crate) fn is_title(cell: &str, titles: &[&str]) -> bool {
    titles.iter().any(|title| cell.len() == title.len())
        && titles.contains(&&*cell.to_lowercase().replace('_', " "))
}

/// What follows the quote that a cell starts with.
enum Quoting {
    /// All of the cell is in quotes. `inside` is the span between them, and `end` where the cell ends.
    Whole { inside: Range<usize>, end: usize, has_quotes: bool },
    /// The quote is ordinary text.
    Stray,
    /// The text ends before the quote is closed.
    Open,
}

fn quoting(text: &[u8], quote: usize, separator: char) -> Quoting {
    let (mut close, mut has_quotes) = (quote + 1, false);
    loop {
        match memchr(b'"', &text[close..]) {
            Some(found) if text.get(close + found + 1) == Some(&b'"') => {
                (close, has_quotes) = (close + found + 2, true)
            }
            Some(found) => break close += found,
            None => return Quoting::Open,
        }
    }
    let end = close + 1 + text[close + 1..].iter().take_while(|&&byte| byte == b' ').count();
    let is_whole = matches!(text.get(end), None | Some(b'\n' | b'\r'))
        || separator
            .encode_utf8(&mut [0; 4])
            .bytes()
            .zip(end..)
            .all(|(byte, at)| text.get(at) == Some(&byte));
    if is_whole {
        Quoting::Whole { inside: quote + 1..close, end, has_quotes }
    } else {
        Quoting::Stray
    }
}

/// Splits off the cell that `text` starts with. Quotes around all of it are taken off. The rest is
/// empty, or starts with the separator or a line end.
fn split_cell(text: &str, separator: char) -> (Cow<'_, str>, &str) {
    let quote = text.bytes().take_while(|&byte| byte == b' ').count();
    if text[quote..].starts_with('"')
        && let Quoting::Whole { inside, end, has_quotes } =
            quoting(text.as_bytes(), quote, separator)
    {
        let inside = &text[inside];
        let cell = if has_quotes { inside.replace("\"\"", "\"").into() } else { inside.into() };
        return (cell, &text[end..]);
    }
    let end = match separator.is_ascii() {
        true => memchr3(separator as u8, b'\n', b'\r', text.as_bytes()),
        false => text.find([separator, '\n', '\r']),
    };
    let (cell, rest) = text.split_at(end.unwrap_or(text.len()));
    (cell.into(), rest)
}

/// Gives `take` each cell of the row that `text` starts with. Returns the length of the row, with
/// its line end.
pub(crate) fn split_row<'a>(
    text: &'a str,
    separator: char,
    mut take: impl FnMut(Cow<'a, str>),
) -> usize {
    let mut rest = text;
    loop {
        let (cell, after) = split_cell(rest, separator);
        take(cell);
        let mut next = after.chars();
        match next.next().filter(|&c| c == separator) {
            Some(_) => rest = next.as_str(),
            None if after.starts_with("\r\n") => return text.len() - after.len() + 2,
            None => return text.len() - after.len().saturating_sub(1),
        }
    }
}

/// The last line end of `text` that is known to end a row, if more text may follow. `text` starts
/// with a row, and `separator` is ASCII. The search starts at `searched`, and leaves it where it can
/// go on once the text has grown.
pub(crate) fn last_row_end(text: &[u8], separator: char, searched: &mut usize) -> Option<usize> {
    let mut last = None;
    loop {
        let rest = &text[*searched..];
        let plain = memchr(b'"', rest).unwrap_or(rest.len());
        last = memrchr2(b'\n', b'\r', &rest[..plain]).map(|end| *searched + end).or(last);
        *searched += plain;
        if *searched == text.len() {
            return last;
        }
        let before = text[..*searched].iter().rfind(|&&byte| byte != b' ');
        let starts_cell = before.is_none_or(|byte| [separator as u8, b'\n', b'\r'].contains(byte));
        match starts_cell.then(|| quoting(text, *searched, separator)) {
            Some(Quoting::Whole { end, .. }) if end < text.len() => *searched = end,
            Some(Quoting::Whole { .. } | Quoting::Open) => return last,
            Some(Quoting::Stray) | None => *searched += 1,
        }
    }
}

/// Finds the end of a row that is too long to be kept, piece by piece.
pub(crate) struct LongRow {
    separator: u8,
    place: Place,
    /// The quotes of the present cell hold a line end.
    spans_lines: bool,
    /// A quote was taken to open a cell and did not, so the lines after it were rows.
    has_lost_rows: bool,
}

/// Where in a row the next byte stands.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    CellStart,
    Plain,
    Quoted,
    AfterQuote,
    AfterQuoteAndSpace,
}

impl LongRow {
    /// `separator` is ASCII.
    pub fn new(separator: char) -> Self {
        let (separator, place) = (separator as u8, Place::CellStart);
        Self { separator, place, spans_lines: false, has_lost_rows: false }
    }

    /// The offset of the line end that ends the row, if it is in the next `piece`.
    pub fn find_end(&mut self, piece: &[u8]) -> Option<usize> {
        piece.iter().position(|&byte| {
            let is_line_end = matches!(byte, b'\n' | b'\r');
            self.place = match (self.place, byte) {
                (Place::Quoted, b'"') => Place::AfterQuote,
                (Place::Quoted, _) | (Place::CellStart | Place::AfterQuote, b'"') => Place::Quoted,
                _ if is_line_end || byte == self.separator => Place::CellStart,
                (Place::CellStart, b' ') => Place::CellStart,
                (Place::AfterQuote | Place::AfterQuoteAndSpace, b' ') => Place::AfterQuoteAndSpace,
                _ => Place::Plain,
            };
            self.has_lost_rows |= self.place == Place::Plain && self.spans_lines;
            self.spans_lines = self.place != Place::CellStart && (self.spans_lines || is_line_end);
            is_line_end && self.place == Place::CellStart
        })
    }

    /// Whether other rows were passed over, once this row or the text has ended.
    pub fn has_lost_rows(&self) -> bool {
        self.has_lost_rows || self.place == Place::Quoted && self.spans_lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_only_cut_where_the_whole_has_a_row_end() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut cuts = 0;
        for _ in 0..3000 {
            let text: String =
                (0..24).map(|_| random.choice(*b"\"\",,\n a").unwrap() as char).collect();
            let mut ends = vec![0];
            while let Some(&end) = ends.last().filter(|&&end| end < text.len()) {
                ends.push(end + split_row(&text[end..], ',', drop));
            }
            let mut searched = 0;
            for len in 0..text.len() {
                if let Some(end) = last_row_end(&text.as_bytes()[..len], ',', &mut searched) {
                    assert!(ends.contains(&(end + 1)), "{text:?} at {end}");
                    cuts += 1;
                }
            }
        }
        assert!(cuts > 3000);
    }
}
