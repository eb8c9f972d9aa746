//! Values as the bytes of a format. The bytes of cells can be kept, and joined into rows later.

use std::borrow::Cow;

use super::digits::{push_digits, push_first};
use crate::base::pgn::{Date, Tag};
use crate::base::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Csv,
    Tsv,
    Jsonl,
    /// Its cells are packed for the Parquet sink: a 0 for null, or else a 1 and eight bytes, which
    /// are a number, or the length of the text that follows.
    Parquet,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub format: Format,
    /// Text that a spreadsheet would run gets no `'`.
    pub raw_text: bool,
    /// Control characters are shown, not sent.
    pub is_terminal: bool,
}

/// A buffer that cells are written to, each followed by its delimiter.
pub(crate) struct Cells {
    pub bytes: Vec<u8>,
    style: Style,
    delimiter: u8,
}

impl Cells {
    pub fn new(style: Style) -> Self {
        let delimiter = if style.format == Format::Tsv { b'\t' } else { b',' };
        Self { bytes: Vec::new(), style, delimiter }
    }

    #[inline(always)]
    pub fn null(&mut self) {
        match self.style.format {
            Format::Csv | Format::Tsv => self.bytes.push(self.delimiter),
            Format::Jsonl => self.bytes.extend_from_slice(b"null,"),
            Format::Parquet => self.bytes.push(0),
        }
    }

    #[inline(always)]
    pub fn integer(&mut self, value: Option<i64>) {
        match value {
            None => self.null(),
            Some(value) if self.style.format == Format::Parquet => self.pack(value),
            Some(value) => {
                push_digits(&mut self.bytes, value);
                self.bytes.push(self.delimiter);
            }
        }
    }

    /// A number with a fraction, given in thousandths.
    #[inline]
    pub fn decimal(&mut self, thousandths: Option<i64>) {
        match thousandths {
            None => self.null(),
            Some(value) if self.style.format == Format::Parquet => self.pack(value),
            Some(value) => {
                debug_assert!(value >= 0, "times and scores are never negative");
                push_digits(&mut self.bytes, value / 1_000);
                let [a, b, c] = [100, 10, 1].map(|place| (value / place % 10) as u8);
                let len =
                    2 * usize::from(a | b | c > 0) + usize::from(b | c > 0) + usize::from(c > 0);
                push_first(&mut self.bytes, &[b'.', b'0' + a, b'0' + b, b'0' + c], len);
                self.bytes.push(self.delimiter);
            }
        }
    }

    #[inline(always)]
    pub fn boolean(&mut self, value: bool) {
        if self.style.format == Format::Parquet {
            return self.pack(value.into());
        }
        push_first(
            &mut self.bytes,
            [b"false", b"true "][usize::from(value)],
            5 - usize::from(value),
        );
        self.bytes.push(self.delimiter);
    }

    /// Text of our own, in which nothing needs a quote or an escape.
    #[inline(always)]
    pub fn word(&mut self, value: Option<impl AsRef<[u8]>>) {
        match value {
            None => self.null(),
            Some(value) => self.clean(value.as_ref(), false),
        }
    }

    /// Moves in SAN, which are words but for the `-` of a null move and the `@` of a drop.
    #[inline(always)]
    pub fn san(&mut self, moves: &str) {
        match moves.as_bytes() {
            [b'A'..=b'z', ..] => self.clean(moves.as_bytes(), false),
            _ => self.text(Some(moves)),
        }
    }

    /// As text, since its day or month may be unknown.
    pub fn date(&mut self, date: Option<Date>) {
        let Some(Date { year, month, day }) = date else { return self.null() };
        let pair = |number: u8| [b'0' + number / 10, b'0' + number % 10];
        let [[a, b], [c, d], [e, f], [g, h]] =
            [(year / 100) as u8, (year % 100) as u8, month, day].map(pair);
        let len = 4 + 3 * usize::from(month > 0) + 3 * usize::from(day > 0);
        self.clean(&[a, b, c, d, b'-', e, f, b'-', g, h][..len], false);
    }

    /// Any text. An empty one is null.
    pub fn text(&mut self, value: Option<impl AsRef<str>>) {
        let value = value.as_ref().map_or("", AsRef::as_ref);
        let Some(first) = value.bytes().next() else { return self.null() };
        let (has_odd, has_comma) = value.bytes().fold((false, false), |(odd, comma), byte| {
            (odd | is_odd(byte), comma | (byte == b','))
        });
        if has_odd || may_be_formula(first) || self.style.is_terminal {
            self.escaped(value);
        } else {
            self.clean(value.as_bytes(), has_comma);
        }
    }

    /// The known value of a tag of `source`. Most are short and plain, and take no branch on their
    /// length or their bytes.
    #[inline]
    pub fn tag(&mut self, (source, tag): (&str, Option<Tag>)) {
        const WIDTH: usize = 32;
        let Some(tag) = tag else { return self.null() };
        let span = tag.value_span();
        if let Some(window) = source.as_bytes()[span.start..].first_chunk::<WIDTH>()
            && (1..=WIDTH).contains(&span.len())
            && self.style.format != Format::Parquet
        {
            let (mut has_odd, mut has_comma) = (0, 0);
            let inside = &INSIDE[WIDTH - span.len()..][..WIDTH];
            for (&byte, &inside) in window.iter().zip(inside) {
                has_odd |= u8::from(is_odd(byte)) & inside;
                has_comma |= u8::from(byte == b',') & inside;
            }
            let is_special = may_be_formula(window[0]) | (window[0] == b'?');
            if has_odd == 0 && !is_special && !self.style.is_terminal {
                let is_quoted = self.quotes(has_comma != 0);
                push_first(&mut self.bytes, b"\"", is_quoted.into());
                push_first(&mut self.bytes, window, span.len());
                push_first(&mut self.bytes, b"\"", is_quoted.into());
                return self.bytes.push(self.delimiter);
            }
        }
        self.text(tag.known_value());
    }

    /// Ends the row that began at `start`.
    #[inline]
    pub fn end_row(&mut self, start: usize) {
        if self.style.format == Format::Parquet {
            return;
        }
        self.bytes.pop();
        match self.style.format {
            Format::Jsonl => self.bytes.push(b'}'),
            // Readers skip a blank line.
            _ if self.bytes.len() == start => self.bytes.extend_from_slice(b"\"\""),
            _ => {}
        }
        self.bytes.push(b'\n');
    }

    #[inline(always)]
    fn quotes(&self, has_comma: bool) -> bool {
        (self.style.format == Format::Jsonl) | (has_comma & (self.style.format == Format::Csv))
    }

    #[inline]
    fn pack(&mut self, value: i64) {
        self.bytes.push(1);
        self.bytes.extend_from_slice(&value.to_le_bytes());
    }

    #[inline(always)]
    fn clean(&mut self, value: &[u8], has_comma: bool) {
        if self.style.format == Format::Parquet {
            self.pack(value.len() as i64);
            self.bytes.extend_from_slice(value);
        } else if self.quotes(has_comma) {
            self.bytes.push(b'"');
            self.bytes.extend_from_slice(value);
            self.bytes.extend_from_slice(&[b'"', self.delimiter]);
        } else {
            self.bytes.extend_from_slice(value);
            self.bytes.push(self.delimiter);
        }
    }

    #[inline(never)]
    fn escaped(&mut self, value: &str) {
        match self.style.format {
            Format::Parquet => return self.clean(value.as_bytes(), false),
            Format::Jsonl => serde_json::to_writer(&mut self.bytes, value).expect("a Vec has room"),
            Format::Csv | Format::Tsv => {
                let is_guarded = !self.style.raw_text && is_formula(value);
                let value =
                    if self.style.is_terminal { printable(value) } else { Cow::from(value) };
                let needs_quotes = |byte| [b'"', b'\n', b'\r', self.delimiter].contains(&byte);
                let is_quoted = value.bytes().any(needs_quotes);
                push_first(&mut self.bytes, b"\"", is_quoted.into());
                push_first(&mut self.bytes, b"'", is_guarded.into());
                for byte in value.bytes() {
                    push_first(&mut self.bytes, &[byte; 2], 1 + usize::from(byte == b'"'));
                }
                push_first(&mut self.bytes, b"\"", is_quoted.into());
            }
        }
        self.bytes.push(self.delimiter);
    }
}

/// From the right place on, a 1 for each byte of a tag's value and then zeros.
static INSIDE: [u8; 64] = {
    let mut inside = [0; 64];
    inside.split_at_mut(32).0.copy_from_slice(&[1; 32]);
    inside
};

/// Whether PGN or any format treats the byte specially, the comma aside.
#[inline(always)]
fn is_odd(byte: u8) -> bool {
    (byte < b' ') | (byte == b'"') | (byte == b'\\')
}

#[inline(always)]
fn may_be_formula(first: u8) -> bool {
    matches!(first, b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r')
}

fn is_formula(text: &str) -> bool {
    let is_number = |digits: &str| {
        digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
            && digits.parse::<f64>().is_ok()
    };
    text.bytes().next().is_some_and(may_be_formula)
        && text != "-"
        && !text.strip_prefix(['+', '-']).is_some_and(is_number)
}
