//! The text of names and comments, whose encoding a base does not state.

use std::borrow::Cow;
use std::cell::Cell;

use encoding_rs::{Encoding, WINDOWS_1252};

use crate::text::ascii_within;

/// The letters of the pieces, and the characters that ChessBase's fonts draw as them: first in
/// Windows-1252, and then among Unicode's private characters.
const FIGURINES: [(char, [char; 2]); 6] = [
    ('K', ['¢', '\u{e024}']),
    ('Q', ['£', '\u{e025}']),
    ('N', ['¤', '\u{e028}']),
    ('B', ['¥', '\u{e027}']),
    ('R', ['¦', '\u{e026}']),
    ('P', ['§', '\u{e029}']),
];

/// The same for the signs that judge a position.
const JUDGEMENTS: [(char, [char; 2]); 5] = [
    ('⩲', ['²', '\u{e02f}']),
    ('⩱', ['³', '\u{e02e}']),
    ('±', ['±', '\u{e00a}']),
    ('∓', ['µ', '\u{e01a}']),
    ('∞', ['÷', '\u{e009}']),
];

pub(super) struct TextDecoder {
    /// The encoding that the user has named.
    encoding: Option<&'static Encoding>,
    /// Some text was read as Windows-1252, but looks like another alphabet.
    pub is_in_doubt: Cell<bool>,
}

impl TextDecoder {
    pub fn new(encoding: Option<&'static Encoding>) -> Self {
        Self { encoding, is_in_doubt: Cell::new(false) }
    }

    /// The text of a field, which ends at its first NUL. What follows that is left over from
    /// earlier contents.
    pub fn decode<'a>(&self, field: &'a [u8]) -> Cow<'a, str> {
        let bytes = field[..memchr::memchr(0, field).unwrap_or(field.len())].trim_ascii();
        let error = match ascii_within(bytes, 0..=0x7f).map_or_else(|| str::from_utf8(bytes), Ok) {
            Ok(text) => return text.into(),
            Err(error) => error,
        };
        // A name that is too long for its field may be cut inside a character.
        let whole = &bytes[..error.valid_up_to()];
        if error.error_len().is_none() && !whole.is_ascii() && bytes.len() + 1 >= field.len() {
            return String::from_utf8_lossy(whole);
        }
        let is_foreign_word = |word: &[u8]| word.iter().all(|&byte| byte >= 0xc0);
        if self.encoding.is_none() && bytes.windows(4).any(is_foreign_word) {
            self.is_in_doubt.set(true);
        }
        self.encoding.unwrap_or(WINDOWS_1252).decode_without_bom_handling(bytes).0
    }

    /// Appends the text of a comment, in a form that can stand between braces on one line.
    pub fn push_comment(&self, bytes: &[u8], out: &mut String) {
        if let Some(text) = plain_comment(bytes) {
            return out.push_str(text);
        }
        let text = self.decode(bytes);
        for (at, c) in text.char_indices() {
            let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
            // `ž` is the byte that ChessBase's fonts draw as a diagram.
            let is_in_word =
                || before.ends_with(char::is_alphabetic) || after.starts_with(char::is_alphabetic);
            match c {
                '\u{4}' | '\u{e005}' => out.push_str("[#]"),
                'ž' if !is_in_word() => out.push_str("[#]"),
                '{' => out.push('('),
                '}' => out.push(')'),
                '\n' if before.ends_with('\r') => {}
                _ if c.is_control() || c == '\u{2028}' => out.push(' '),
                _ if c.is_ascii() => out.push(c),
                _ => out.push(chess_sign(c, before, after).unwrap_or(c)),
            }
        }
    }
}

/// The text of a comment that can be written as it is stored.
#[inline(always)]
pub(super) fn plain_comment(bytes: &[u8]) -> Option<&str> {
    ascii_within(bytes, b' '..=b'z').map(str::trim_ascii)
}

/// What `c` means in ChessBase's fonts. An ordinary character has that meaning only as a part of
/// a move, so that a price in pounds stays one.
fn chess_sign(c: char, before: &str, after: &str) -> Option<char> {
    let starts_move = matches!(
        after.as_bytes(),
        [b'a'..=b'h' | b'x', b'a'..=b'h' | b'1'..=b'8' | b'x', ..] | [b'1'..=b'8', b'a'..=b'h' | b'x', ..]
    );
    let ends_move = matches!(
        before.trim_end_matches(['+', '!', '?']).as_bytes(),
        [.., b'a'..=b'h', b'1'..=b'8'] | [.., b'-', b'0' | b'O']
    );
    let find = |signs: &[(char, [char; 2])], is_in_move: bool| {
        let mut signs = signs.iter();
        signs
            .find(|(_, [plain, private])| c == *private || is_in_move && c == *plain)
            .map(|it| it.0)
    };
    find(&FIGURINES, starts_move).or_else(|| find(&JUDGEMENTS, ends_move))
}
