//! Writing cells as the bytes of a format. The bytes can be kept, and joined into rows later.

use std::borrow::Cow;

use super::cell::{Cell, Text};
use super::digits::{push_digits, push_first, small_number};
use super::packed::CellHead;
use crate::pgn::{Date, Tag};
use crate::text::{FileFormat, ShortWord, may_need_guard, needs_guard, printable};

impl FileFormat {
    /// What goes before each cell of the column at `index`. In JSON it is the key, and else nothing.
    pub fn cell_prefix(self, index: usize, name: &str) -> Vec<u8> {
        let opening = if index == 0 { "{" } else { "" };
        match self {
            Self::Json => format!("{opening}{}:", serde_json::Value::from(name)).into(),
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CellStyle {
    /// CSV, TSV, JSON Lines or Parquet. Cells on their way to a Parquet file or to a program are
    /// packed, as `CellHead` describes.
    pub format: FileFormat,
    /// Text that a spreadsheet would run as a formula gets no leading `'`.
    pub raw_text: bool,
    /// The output is a terminal, so control characters are replaced by pictures of them.
    pub is_terminal: bool,
}

/// A cell that fits in a register: a packed cell's head, or else a word without its delimiter.
pub(super) type ShortCell = [u8; 8];

/// A buffer that cells are written to, each followed by its delimiter.
pub(crate) struct CellWriter {
    pub bytes: Vec<u8>,
    style: CellStyle,
    delimiter: u8,
}

impl CellWriter {
    pub fn new(style: CellStyle) -> Self {
        let delimiter = if style.format == FileFormat::Tsv { b'\t' } else { b',' };
        Self { bytes: Vec::new(), style, delimiter }
    }

    /// Once this is inlined into a column, only the arms for that column's type are left.
    #[inline(always)]
    pub fn push(&mut self, cell: Cell) {
        if let Some(short) = short_cell(self.style.format, &cell) {
            return self.push_short(self.style.format, [short]);
        }
        match cell {
            Cell::Null | Cell::Boolean(_) => unreachable!("these cells are short in every format"),
            Cell::Integer(value) => self.long_number(value, 0),
            Cell::Decimal(thousandths) => {
                debug_assert!(thousandths >= 0, "times and scores are never negative");
                self.long_number(thousandths / 1_000, (thousandths % 1_000) as u32);
            }
            Cell::Text(Text::Word(word)) => self.long_word(word),
            Cell::Text(Text::Short(word)) => self.long_word(word.as_bytes()),
            Cell::Text(Text::Date(date)) => self.date(date),
            Cell::Text(Text::Tag(source, tag)) => self.tag(source, tag),
            Cell::Text(Text::Any(text)) => self.text(&text),
        }
    }

    /// Writes several cells with one test for room. `format` is the writer's own, which a caller may
    /// know while compiling.
    #[inline(always)]
    pub(super) fn push_short<const N: usize>(&mut self, format: FileFormat, cells: [ShortCell; N]) {
        if format == FileFormat::Parquet {
            return self.bytes.extend_from_slice(cells.as_flattened());
        }
        let (start, mut len, delimiter) = (self.bytes.len(), 0, self.delimiter);
        self.bytes.extend_from_slice([[0; 8]; N].as_flattened());
        let room = &mut self.bytes[start..][..8 * N];
        for cell in cells {
            room[len..][..8].copy_from_slice(&cell);
            len += ShortWord::of_padded(cell).len() + 1;
            room[len - 1] = delimiter;
        }
        self.bytes.truncate(start + len);
    }

    #[inline(never)]
    fn long_word(&mut self, word: &[u8]) {
        self.unescaped(word, false);
    }

    #[inline(never)]
    fn long_number(&mut self, whole: i64, thousandths: u32) {
        push_digits(&mut self.bytes, whole);
        let [a, b, c] = [100, 10, 1].map(|place| (thousandths / place % 10) as u8);
        let len = 2 * usize::from(a | b | c > 0) + usize::from(b | c > 0) + usize::from(c > 0);
        push_first(&mut self.bytes, &[b'.', b'0' + a, b'0' + b, b'0' + c], len);
        self.bytes.push(self.delimiter);
    }

    fn date(&mut self, Date { year, month, day }: Date) {
        let pair = |number: u8| [b'0' + number / 10, b'0' + number % 10];
        let [[a, b], [c, d], [e, f], [g, h]] =
            [(year / 100) as u8, (year % 100) as u8, month, day].map(pair);
        let len = 4 + 3 * usize::from(month > 0) + 3 * usize::from(day > 0);
        self.unescaped(&[a, b, c, d, b'-', e, f, b'-', g, h][..len], false);
    }

    fn text(&mut self, value: &str) {
        if self.style.format == FileFormat::Parquet {
            let is_word = (1..8).contains(&value.len()) && value.is_ascii();
            return match is_word.then(|| ShortWord::of(value)) {
                Some(word) => self.bytes.extend_from_slice(&CellHead::of_word(word).bytes()),
                None => self.unescaped(value.as_bytes(), false),
            };
        }
        let (has_special, has_comma) =
            value.bytes().fold((false, false), |(special, comma), byte| {
                (special | is_special(byte), comma | (byte == b','))
            });
        let starts_formula = value.bytes().next().is_some_and(may_need_guard);
        if has_special || starts_formula || self.style.is_terminal {
            self.escaped(value);
        } else {
            self.unescaped(value.as_bytes(), has_comma);
        }
    }

    #[inline]
    fn tag(&mut self, source: &str, tag: Tag) {
        let span = tag.value_span();
        let (rest, len) = (&source.as_bytes()[span.start..], span.len());
        if self.style.format == FileFormat::Parquet
            || self.style.is_terminal
            || !(self.plain_value::<32>(rest, len) || self.plain_value::<MASKED>(rest, len))
        {
            self.text(&tag.value());
        }
    }

    /// Writes the first `len` of `bytes` if they are plain and fit a window of `WIDTH` bytes, as most
    /// tag values do. They are checked and copied with no branch on their length or their bytes.
    #[inline(always)]
    fn plain_value<const WIDTH: usize>(&mut self, bytes: &[u8], len: usize) -> bool {
        let Some(window) = bytes.first_chunk::<WIDTH>().filter(|_| len <= WIDTH) else {
            return false;
        };
        let (mut has_special, mut has_comma) = (0, 0);
        for (&byte, &is_in_value) in window.iter().zip(&VALUE_MASK[MASKED - len..][..WIDTH]) {
            has_special |= u8::from(is_special(byte)) & is_in_value;
            has_comma |= u8::from(byte == b',') & is_in_value;
        }
        if has_special != 0 || may_need_guard(window[0]) && (len, window[0]) != (1, b'-') {
            return false;
        }
        let is_quoted = self.needs_quotes(has_comma != 0);
        push_first(&mut self.bytes, b"\"", is_quoted.into());
        push_first(&mut self.bytes, window, len);
        push_first(&mut self.bytes, b"\"", is_quoted.into());
        self.bytes.push(self.delimiter);
        true
    }

    /// Writes the header line, if the format has one.
    pub fn push_header<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        if matches!(self.style.format, FileFormat::Csv | FileFormat::Tsv) {
            let start = self.bytes.len();
            names.for_each(|name| self.text(name));
            self.end_row(start);
        }
    }

    /// Ends the row that began at `start`.
    #[inline]
    pub fn end_row(&mut self, start: usize) {
        if self.style.format == FileFormat::Parquet {
            return;
        }
        self.bytes.pop();
        match self.style.format {
            FileFormat::Json => self.bytes.push(b'}'),
            // Readers would skip a blank line, so a lone null is written as empty quotes.
            _ if self.bytes.len() == start => self.bytes.extend_from_slice(b"\"\""),
            _ => {}
        }
        self.bytes.push(b'\n');
    }

    #[inline(always)]
    fn needs_quotes(&self, has_comma: bool) -> bool {
        (self.style.format == FileFormat::Json)
            | (has_comma & (self.style.format == FileFormat::Csv))
    }

    #[inline(always)]
    fn unescaped(&mut self, value: &[u8], has_comma: bool) {
        if self.style.format == FileFormat::Parquet {
            self.bytes.extend_from_slice(&CellHead::of_long_text(0, value.len()).bytes());
            self.bytes.extend_from_slice(value);
        } else if self.needs_quotes(has_comma) {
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
            FileFormat::Json => {
                serde_json::to_writer(&mut self.bytes, value).expect("a Vec has room")
            }
            _ => {
                let is_guarded = !self.style.raw_text && needs_guard(value);
                let value =
                    if self.style.is_terminal { printable(value) } else { Cow::from(value) };
                // A spreadsheet may split a row at `;` and tabs, whatever the file's own delimiter.
                let needs_quotes = |byte| byte == self.delimiter || b"\"\n\r\t;".contains(&byte);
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

/// None if `cell` is too long in this format.
#[inline(always)]
pub(super) fn short_cell(format: FileFormat, cell: &Cell) -> Option<ShortCell> {
    if format == FileFormat::Parquet {
        let head = match *cell {
            Cell::Null => CellHead::NULL,
            Cell::Boolean(value) => CellHead::of_number(value.into()),
            Cell::Integer(number) | Cell::Decimal(number) => CellHead::of_number(number),
            Cell::Text(ref text) => CellHead::of_word(text.to_short()?),
        };
        return Some(head.bytes());
    }
    let word = match *cell {
        Cell::Null if format == FileFormat::Json => const { ShortWord::of("null") },
        Cell::Null => ShortWord::EMPTY,
        Cell::Boolean(value) => {
            (const { [ShortWord::of("false"), ShortWord::of("true")] })[usize::from(value)]
        }
        Cell::Integer(value) => small_number(value)?,
        Cell::Decimal(thousandths) if thousandths % 1_000 == 0 => {
            small_number(thousandths / 1_000)?
        }
        Cell::Text(ref text) if format != FileFormat::Json => text.to_short()?,
        _ => return None,
    };
    Some(word.padded())
}

/// The longest value that `VALUE_MASK` can mark.
const MASKED: usize = 96;

/// Ones and then as many zeros. The window that starts `len` before the middle marks `len` bytes.
static VALUE_MASK: [u8; 2 * MASKED] = {
    let mut mask = [0; _];
    mask.split_at_mut(MASKED).0.copy_from_slice(&[1; MASKED]);
    mask
};

/// Whether PGN or any format treats the byte specially, the comma aside.
#[inline(always)]
fn is_special(byte: u8) -> bool {
    (byte < b' ') | (byte == b'"') | (byte == b'\\') | (byte == b';')
}
