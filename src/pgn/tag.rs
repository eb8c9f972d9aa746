//! The syntax of one tag pair.

use std::ops::Range;

use super::TagName;
use super::space::{is_first_on_line, is_line_end, is_space, line_end, skip};

/// A longer name is not read as a tag, so that looking at a `[` has a fixed cost.
const LONGEST_NAME: usize = 80;
/// In a value with bare quotes or backslashes, how far past an escaped `"]` a better end of the value is looked for.
const SECOND_LOOK: usize = 4096;

pub(crate) struct Pair {
    pub name: Range<usize>,
    /// Between the quotation marks, still escaped.
    pub value: Range<usize>,
    pub end: usize,
}

pub(crate) fn is_name(name: &[u8]) -> bool {
    let is_symbol = || name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    name.first().is_some_and(|&first| first.is_ascii_alphabetic() || first >= 0x80 || is_symbol())
        && !name.iter().any(|byte| b"[]{}\"\\\n\r".contains(byte))
}

/// The length of the quotation mark that `text` starts with. Editors and blogs turn a plain one
/// into `“`, `”`, `„` or `″`.
pub(super) fn quote_len(text: &[u8]) -> Option<usize> {
    match text {
        [b'"', ..] => Some(1),
        [0xe2, 0x80, 0x9c..=0x9f | 0xb3, ..] => Some(3),
        _ => None,
    }
}

/// The name and the offset of the value, if `[Name "` stands at `at`.
pub(crate) fn opening(text: &[u8], at: usize) -> Option<(Range<usize>, usize)> {
    text.get(at..)?.starts_with(b"[").then_some(())?;
    let mut offsets = (at + 1..text.len()).take(LONGEST_NAME);
    let (quote, len) = offsets.find_map(|quote| Some((quote, quote_len(&text[quote..])?)))?;
    let start = skip_gap(text, at + 1);
    let mut name = text.get(start..quote)?;
    while let [shorter @ .., b' ' | b'\t' | b'\n' | b'\r']
    | [shorter @ .., 0xc2, 0xa0]
    | [shorter @ .., 0xe2, 0x80, 0x8b..=0x8f | 0xaa..=0xae] = name
    {
        name = shorter;
    }
    is_name(name).then(|| (start..start + name.len(), quote + len))
}

/// Skips the space between two parts of a tag, which may hold a few line ends.
fn skip_gap(text: &[u8], mut at: usize) -> usize {
    for _ in 0..4 {
        at = skip_blanks(text, at);
        at += usize::from(text.get(at).copied().is_some_and(is_line_end));
    }
    skip_blanks(text, at)
}

/// Skips spaces, tabs, no-break spaces, and the invisible marks of joining and direction.
fn skip_blanks(text: &[u8], at: usize) -> usize {
    let mut rest = &text[at..];
    while let [b' ' | b'\t', after @ ..]
    | [0xc2, 0xa0, after @ ..]
    | [0xe2, 0x80, 0x8b..=0x8f | 0xaa..=0xae, after @ ..] = rest
    {
        rest = after;
    }
    text.len() - rest.len()
}

/// The whole tag at `at`, whose quotes may be curly.
pub(crate) fn parse(text: &[u8], at: usize) -> Option<Pair> {
    parse_plain(text, at).or_else(|| {
        let (name, value) = opening(text, at)?;
        let mut closers = (value..text.len()).take_while(|&close| !is_line_end(text[close]));
        let (close, bracket) = closers.find_map(|close| {
            let bracket = skip_gap(text, close + quote_len(&text[close..])?);
            (text.get(bracket) == Some(&b']')).then_some((close, bracket))
        })?;
        Some(Pair { name, value: value..close, end: bracket + 1 })
    })
}

/// The whole tag at `at`, if its quotes are plain. Its value ends at the first unescaped `"` before
/// a `]`, or failing that at the line's first `"]`, as in `[Site "D:\club\"]`.
pub(crate) fn parse_plain(text: &[u8], at: usize) -> Option<Pair> {
    let (name, value) = opening(text, at).filter(|&(_, value)| text[value - 1] == b'"')?;
    let past_bracket = |quote: usize| {
        let bracket = skip_gap(text, quote + 1);
        (text.get(bracket) == Some(&b']')).then_some(bracket + 1)
    };
    let bytes = (value..text.len()).scan(false, |escapes, offset| {
        let escaped = *escapes;
        *escapes = text[offset] == b'\\' && !escaped;
        (!is_line_end(text[offset])).then_some((offset, escaped))
    });
    // A value that is written as the standard says is whole, whatever it holds.
    let (mut quotes, mut ending) = (bytes.clone().filter(|it| text[it.0] == b'"'), None);
    if let Some((close, _)) = quotes.find(|&(_, escaped)| !escaped)
        && let Some(end) = past_bracket(close)
    {
        return Some(Pair { name, value: value..close, end });
    }
    for (offset, escaped) in bytes {
        if ending.is_some_and(|(_, end)| offset > end + SECOND_LOOK) {
            break;
        }
        if text[offset] == b'"'
            && let Some(end) = past_bracket(offset)
        {
            if !escaped || opening(text, skip_blanks(text, end)).is_some() {
                ending = Some((offset, end));
                break;
            }
            ending = ending.or(Some((offset, end)));
        }
    }
    ending.map(|(close, end)| Pair { name, value: value..close, end })
}

/// Whether a line starts at `at` with `[` and the name of a common tag, whatever follows that.
pub(crate) fn has_known_name(text: &str, at: usize) -> bool {
    let Some(rest) = text[at..].strip_prefix('[') else { return false };
    let len = rest.bytes().take(LONGEST_NAME).take_while(u8::is_ascii_alphabetic).count();
    TagName::from_name(&rest[..len]).is_some()
        && rest[len..].starts_with([' ', '\t', '“', '\'', '=', ':'])
        && is_first_on_line(text, at)
}

/// Where the broken tag at `at` ends, and what is wrong with it.
pub(crate) fn diagnose(text: &str, at: usize) -> (usize, &'static str) {
    let bytes = text.as_bytes();
    if let Some((_, value)) = opening(bytes, at) {
        return (line_end(bytes, value), "the tag is not closed: its line has no `\"]`");
    }
    let stop =
        memchr::memchr3(b']', b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |found| at + found);
    let end = stop + usize::from(bytes.get(stop) == Some(&b']'));
    let fault = match () {
        () if bytes[at] == b']' => "this `]` closes no tag",
        () if bytes[at] != b'[' => "the tag has no opening `[`",
        () if text[at..end].contains(['"', '“']) => "the tag has no usable name before its value",
        () => "the tag's value must stand in plain double quotes, as in [Round \"3\"]",
    };
    (end, fault)
}

/// Whether the line that starts at `at` begins with a whole tag in plain quotes, which are all
/// that the quick scans look for.
pub(crate) fn is_tag_line(text: &str, at: usize) -> bool {
    parse_plain(text.as_bytes(), skip(text, at, |c| is_space(c) && !matches!(c, '\n' | '\r')))
        .is_some()
}
