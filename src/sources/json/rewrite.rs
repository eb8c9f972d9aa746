//! Writing each record of a JSON text as one line of PGN.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use serde::de::Error as _;
use serde_json::{Deserializer, Error};

use super::expected::ExpectedRecords;
use super::own;
use super::record::{Object, Row};
use super::walk::{Level, Walk, cause, skip_gap, value_end};
use crate::pgn::{line_end, push_record_fault};
use crate::sources::format::InputFormat;
use crate::sources::table::Layout;
use crate::text::Decoded;

/// The layouts that are remembered have at most about so many bytes of titles.
const REMEMBERED_TITLES: usize = 256 << 10;

/// The layouts of the records that have been met, by their shapes.
#[derive(Default)]
struct Layouts {
    by_shape: HashMap<String, Arc<Layout>>,
    expected: ExpectedRecords,
    size: usize,
}

pub(super) struct JsonTable {
    /// Each line is read by itself, so a broken one costs only its own record.
    has_lines: bool,
    pub has_moves: bool,
    format: InputFormat,
    /// The layouts that no thread is using.
    idle_layouts: Mutex<Vec<Layouts>>,
}

/// Gives `take` the offset of each record of `text`, and the text from there on that it may have.
/// `take` returns the record's length.
pub(super) fn each_record<'a>(
    text: &'a str,
    level: Level,
    has_lines: bool,
    mut take: impl FnMut(usize, &'a str) -> usize,
) {
    let (bytes, mut walk, mut limit) = (text.as_bytes(), Walk { at: 0, level }, 0);
    loop {
        if has_lines {
            walk.at = skip_gap(bytes, walk.at);
            limit = if limit > walk.at { limit } else { line_end(bytes, walk.at) };
        } else if let Ok(true) = walk.find_record(bytes) {
            limit = text.len();
        } else {
            return;
        }
        if walk.at == text.len() {
            return;
        }
        walk.at += take(walk.at, &text[walk.at..limit]);
    }
}

/// The record that `text` starts with or its fault, and its length.
pub(super) fn read_record(text: &str, is_line: bool) -> (Result<Object<'_>, Error>, usize) {
    let mut records = Deserializer::from_str(text).into_iter();
    let record = records.next().unwrap_or_else(|| Err(Error::custom("expected an object")));
    let len = match record {
        Ok(_) => records.byte_offset(),
        Err(_) if is_line => text.len(),
        Err(_) => value_end(text.as_bytes(), 0).unwrap_or(text.len()),
    };
    (record, len)
}

impl JsonTable {
    pub fn new(has_lines: bool, has_moves: bool, format: InputFormat) -> Self {
        Self { has_lines, has_moves, format, idle_layouts: Mutex::default() }
    }

    /// Rewrites whole records, the first of which lies at `level`.
    pub fn rewrite(&self, records: &Decoded, level: Level) -> Decoded<'static> {
        let idle = || self.idle_layouts.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut layouts, mut row) = (idle().pop().unwrap_or_default(), Row::default());
        let (mut out, mut guessed) = (String::with_capacity(3 * records.text.len()), Vec::new());
        let mut guessed_lines = records.guessed.iter().peekable();
        each_record(records.text(), level, self.has_lines, |at, rest| {
            let start = out.len();
            let len = match layouts.expected.read(rest, &mut row.cells) {
                Some((len, layout)) => {
                    self.write_row(layout, &rest[..len], &row.cells, &mut out);
                    len
                }
                None => self.write_unexpected(rest, &mut row, &mut layouts, &mut out),
            };
            out.push('\n');
            while guessed_lines.next_if(|&&line| line < at + len).is_some() {
                guessed.push(start);
            }
            len
        });
        idle().push(layouts);
        guessed.dedup();
        Decoded { text: out.into(), guessed }
    }

    /// Writes the record that `rest` starts with, and returns its length.
    fn write_unexpected<'a>(
        &self,
        rest: &'a str,
        row: &mut Row<'a>,
        layouts: &mut Layouts,
        out: &mut String,
    ) -> usize {
        let (record, len) = read_record(rest, self.has_lines);
        let text = &rest[..len];
        let written = record.and_then(|record| {
            if own::is_own(&record) && self.has_moves {
                return own::write(&record, text, out);
            }
            row.fill(&record);
            let layout = layouts.of(row, &self.format);
            if !own::may_be_own(&record) {
                layouts.expected.learn(text, row, &layout);
            }
            self.write_row(&layout, text, &row.cells, out);
            Ok(())
        });
        if let Err(error) = written {
            push_record_fault(&format!("its JSON can't be read: {}", cause(&error)), out);
        }
        len
    }

    fn write_row(&self, layout: &Layout, text: &str, cells: &[Cow<str>], out: &mut String) {
        match layout.has_moves() && !self.has_moves {
            true => push_record_fault("it has moves, but the first records are positions", out),
            false => layout.write_row(text, cells, false, out),
        }
    }
}

impl Layouts {
    fn of(&mut self, row: &Row, format: &InputFormat) -> Arc<Layout> {
        if !self.by_shape.contains_key(&row.shape) {
            if self.size > REMEMBERED_TITLES {
                *self = Self::default();
            }
            let (titles, counts) = row.columns();
            let layout = Layout::new(titles, &|index| counts[index], format);
            self.size += row.shape.len();
            self.by_shape.insert(row.shape.clone(), Arc::new(layout));
        }
        Arc::clone(&self.by_shape[&row.shape])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::decode;

    const RECORDS: [&str; 5] = [
        r#"{"id":"a1","players":{"white":{"user":{"name":"Ann"},"rating":1500}},"moves":"e4 e5","clocks":[100,0,90,7]}"#,
        r#"{"id":"a1","players":null,"moves":["d4","d5"],"winner":"white"}"#,
        r#"{ "id": "B\u00f6", "moves": 12, "pgn": "e4", "a": {"b": {"c": {"d": {"e": {}}}}} }"#,
        r#"{"tags":{"White":"A"},"valid":true,"moves":"e4"}"#,
        r#"{"tags":{"White":"A"},"valid":true,"moves":[{"san":"e4"}]}"#,
    ];
    #[rustfmt::skip]
    const INSERTS: [&str; 18] = [
        "", " ", "\t", "\"", "\\", "\\n", "\\ud800", "{", "}", "{}", "[", "]", ",", "0", ".5", "\"e4\"", "\"7\"", "é",
    ];

    #[test]
    fn a_record_is_read_the_same_whatever_records_came_before() {
        let mut random = fastrand::Rng::with_seed(1);
        let new_table = || JsonTable::new(true, true, InputFormat::new());
        let (used, mut broken) = (new_table(), 0);
        for _ in 0..6000 {
            let mut record = RECORDS[random.usize(..RECORDS.len())].to_owned();
            let at = random.usize(..record.len());
            let end = record.len().min(at + random.usize(..5).saturating_sub(1));
            record.replace_range(at..end, INSERTS[random.usize(..INSERTS.len())]);
            let read =
                |table: &JsonTable| table.rewrite(&decode(record.as_bytes()), Level::Top).text;
            let wanted = read(&new_table());
            assert_eq!(read(&used), wanted, "{record}");
            broken += usize::from(wanted.contains("Bad record"));
        }
        assert!((1000..5000).contains(&broken), "{broken}");
        let layouts = &used.idle_layouts.lock().unwrap()[0];
        assert!(layouts.expected.read(RECORDS[0], &mut Vec::new()).is_some());
    }
}
