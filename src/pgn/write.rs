//! Writing the export format: tags, then movetext with as many tokens on a line as fit.

mod comment;

use std::mem;

#[cfg(feature = "commands")]
pub(crate) use comment::{comment_words, tidy_comment};

use super::GameResult;
use super::space::is_space;
use crate::text::ShortWord;

/// `12.` for the numbers that nearly all games stay within.
pub(crate) static MOVE_NUMBERS: [ShortWord; 256] = {
    let (mut words, mut number) = ([ShortWord::EMPTY; 256], 0);
    while number < words.len() {
        words[number] = ShortWord::number(number).then(b'.');
        number += 1;
    }
    words
};

/// The standard keeps lines under 80 characters.
pub(crate) const EXPORT_WIDTH: usize = 79;

/// Appends games to a text. For each game, call `tag` for its tags, then `end_tags`, then the
/// methods for its movetext, and last `result`.
pub(crate) struct Writer {
    text: String,
    width: usize,
    line_start: usize,
    /// The length of `text` at which the present line is full.
    full_at: usize,
    /// The offset of the space before the last word, if the line may be broken there.
    breakpoint: Option<usize>,
    /// The next word takes no space before it: it starts a line or follows a `(`.
    omits_space: bool,
    /// Black's next move needs its number, since something has come after White's.
    black_needs_number: bool,
}

impl Writer {
    /// A `width` of 0 puts each game's moves on one line.
    pub fn new(width: usize) -> Self {
        let width = if width == 0 { usize::MAX } else { width }.min(usize::MAX / 4);
        Self {
            text: String::new(),
            width,
            line_start: 0,
            full_at: width,
            breakpoint: None,
            omits_space: true,
            black_needs_number: true,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Cuts the text back to `len`, which must be the start of a line.
    pub fn truncate(&mut self, len: usize) {
        self.text.truncate(len);
        self.start_line();
        self.black_needs_number = true;
    }

    /// Appends whole lines as they are.
    #[inline]
    pub fn verbatim(&mut self, lines: &str) {
        self.text.push_str(lines);
        self.start_line();
    }

    /// Lets `write` append whole lines, in any format.
    #[cfg(feature = "commands")]
    pub fn compose<T>(&mut self, write: impl FnOnce(&mut String) -> T) -> T {
        let answer = write(&mut self.text);
        self.start_line();
        answer
    }

    /// Quotes and backslashes in `value` are escaped, and its line ends become spaces.
    #[inline]
    pub fn tag(&mut self, name: &str, value: &str) {
        self.text.push('[');
        self.text.push_str(name);
        self.text.push_str(" \"");
        if value.bytes().any(|byte| matches!(byte, b'"' | b'\\' | b'\n' | b'\r')) {
            for c in value.chars() {
                match c {
                    '"' | '\\' => self.text.extend(['\\', c]),
                    '\n' | '\r' => self.text.push(' '),
                    _ => self.text.push(c),
                }
            }
        } else {
            self.text.push_str(value);
        }
        self.verbatim("\"]\n");
    }

    pub fn end_tags(&mut self) {
        self.verbatim("\n");
    }

    /// Writes the next move's number, unless it is Black's and follows White's move directly.
    #[inline(always)]
    pub fn number(&mut self, number: u32, is_black: bool) {
        if !mem::take(&mut self.black_needs_number) && is_black {
            return;
        }
        self.word(|text| {
            match MOVE_NUMBERS.get(number as usize) {
                Some(word) => word.push_to(text),
                None => text.extend([itoa::Buffer::new().format(number), "."]),
            }
            if is_black {
                text.push_str("..");
            }
        });
    }

    /// Writes as many of `moves` as fit on the present line, faster than `number` and `word` would.
    /// `ply` is twice the first move's number, plus one if it is Black's. Returns how many moves
    /// were written.
    #[inline]
    #[cfg(feature = "commands")]
    pub fn fill_line(&mut self, ply: usize, moves: impl Iterator<Item = ShortWord>) -> usize {
        const MOST: usize = 127;
        if self.omits_space || self.black_needs_number {
            return 0;
        }
        let room = self.full_at.saturating_sub(self.text.len()).min(MOST);
        let (mut line, mut len, mut last_space, mut next) = ([0; MOST + 9], 0, 0, ply);
        let mut put = |at: usize, word: ShortWord| {
            line[at & MOST] = b' ';
            line[(at & MOST) + 1..][..8].copy_from_slice(&word.padded());
            at + 1 + word.len()
        };
        for word in moves {
            let mut space = len;
            if next % 2 == 0 {
                let Some(&number) = MOVE_NUMBERS.get(next / 2) else { break };
                space = put(len, number);
            }
            if space + 1 + word.len() > room {
                break;
            }
            (len, last_space, next) = (put(space, word), space, next + 1);
        }
        let Ok(words) = str::from_utf8(&line[..len]) else { return 0 };
        if len > 0 {
            self.breakpoint = Some(self.text.len() + last_space);
            self.text.push_str(words);
        }
        next - ply
    }

    /// Writes a move, or any other token without a space.
    pub fn token(&mut self, token: &str) {
        self.word(|text| text.push_str(token));
    }

    /// Starts a new token, and lets `write` append its text.
    #[inline(always)]
    pub fn word(&mut self, write: impl FnOnce(&mut String)) {
        if !mem::take(&mut self.omits_space) {
            self.breakpoint = Some(self.text.len());
            self.text.push(' ');
        }
        self.extend_word(write);
    }

    /// Appends to the last token, as a `+` is to its move.
    #[inline(always)]
    pub fn extend_word(&mut self, write: impl FnOnce(&mut String)) {
        write(&mut self.text);
        if self.text.len() > self.full_at {
            self.wrap();
        }
    }

    pub fn nag(&mut self, nag: u8) {
        self.word(|text| text.extend(["$", itoa::Buffer::new().format(nag)]));
    }

    /// Writes a `%` line, on a line of its own.
    pub fn escape(&mut self, line: &str) {
        self.end_line();
        self.text.push_str(line.trim_end_matches(is_space));
        self.verbatim("\n");
        self.black_needs_number = true;
    }

    /// Goes to a new line, unless nothing stands on this one.
    pub fn end_line(&mut self) {
        if !self.omits_space || self.text.ends_with('(') {
            self.verbatim("\n");
        }
    }

    pub fn open_variation(&mut self) {
        self.token("(");
        (self.omits_space, self.black_needs_number) = (true, true);
    }

    pub fn close_variation(&mut self) {
        if self.breakpoint.is_none()
            && self.text.len() >= self.full_at
            && self.room_left().unwrap_or(0) == 0
        {
            self.verbatim("\n");
        }
        self.extend_word(|text| text.push(')'));
        (self.omits_space, self.black_needs_number) = (false, true);
    }

    /// Ends the game, with the blank line after it.
    pub fn result(&mut self, result: GameResult) {
        self.token(result.name());
        self.verbatim("\n\n");
        self.black_needs_number = true;
    }

    #[inline]
    fn start_line(&mut self) {
        self.line_start = self.text.len();
        (self.full_at, self.breakpoint, self.omits_space) =
            (self.line_start + self.width, None, true);
    }

    /// How many more characters fit on the line. None if it is too long already.
    fn room_left(&self) -> Option<usize> {
        self.width.checked_sub(self.text[self.line_start..].chars().count())
    }

    /// Breaks the line before the last word, unless its characters fit and only its bytes do not.
    #[inline(never)]
    fn wrap(&mut self) {
        let Some(breakpoint) = self.breakpoint else { return };
        let is_ascii = self.text.as_bytes()[self.line_start..].is_ascii();
        if !is_ascii && let Some(room_left) = self.room_left() {
            self.full_at = self.text.len() + room_left;
            return;
        }
        assert_eq!(self.text.as_bytes()[breakpoint], b' ');
        // SAFETY: one ASCII character takes the place of another.
        unsafe { self.text.as_bytes_mut()[breakpoint] = b'\n' };
        self.line_start = breakpoint + 1;
        (self.full_at, self.breakpoint) = (self.line_start + self.width, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn black_has_a_number_only_after_an_interruption() {
        let mut writer = Writer::new(EXPORT_WIDTH);
        writer.tag("Site", r#"D:\club "A""#);
        writer.end_tags();
        for (number, is_black, san) in [(1, false, "e4"), (1, true, "e5"), (2, false, "f4")] {
            writer.number(number, is_black);
            writer.token(san);
        }
        writer.nag(5);
        writer.open_variation();
        writer.number(2, false);
        writer.token("Nf3");
        writer.close_variation();
        writer.number(2, true);
        writer.token("d5");
        writer.result(GameResult::Unfinished);
        assert_eq!(
            writer.text(),
            "[Site \"D:\\\\club \\\"A\\\"\"]\n\n1. e4 e5 2. f4 $5 (2. Nf3) 2... d5 *\n\n"
        );
    }
}
