//! JSON as a table: a list of objects, an object on each line, or an object with a list `games`.
//!
//! The text is cut between records, and the parts are rewritten side by side, so a list of any size
//! takes bounded memory.

mod expected;
mod own;
mod record;
mod rewrite;
mod walk;

use std::sync::Arc;

use super::format::InputFormat;
use super::table::{Layout, Survey};
use crate::pgn::{Cut, GAME_LIMIT, GameCutter, InputKind, line_end};
use crate::text::{Decoded, Extent, decode};
use record::Row;
use rewrite::{JsonTable, each_record, read_record};
use walk::{Level, Stop, Walk, cause, skip_gap, value_end, value_start};

/// Cuts a JSON text between its records.
pub(crate) struct JsonCutter {
    table: Arc<JsonTable>,
    /// How many bytes above the JSON are still to be dropped.
    preamble: usize,
    /// What cuts a text that has a record on each line.
    lines: Option<GameCutter>,
    /// What the chunk that was just cut starts in, and what the next one does.
    chunk_level: Level,
    level: Level,
    /// The records and the line ends that have been cut off.
    records: u64,
    line_ends: u64,
    /// An unfinished record is read from its start, so the next try waits for twice the text.
    next_try: usize,
    /// Why the rest of the text is not read.
    fault: Option<String>,
    /// What the user should be told of how the records are read.
    pub notice: Option<String>,
    pub has_played_games: bool,
}

/// The length of the lines at the start that are remarks, or open a code fence.
fn preamble_len(head: &[u8]) -> usize {
    let mut len = if head.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
    loop {
        let rest = head[len..].trim_ascii_start();
        if !matches!(rest, [b'#' | b'`', ..] | [b'/', b'/', ..]) {
            return len;
        }
        len = line_end(head, head.len() - rest.len());
    }
}

/// Whether the text is JSON. In PGN, a `[` starts a tag and a `{` a comment.
fn is_json(suffix: Option<&str>, head: &[u8]) -> bool {
    let start = skip_gap(head, 0);
    let inside = skip_gap(head, head.len().min(start + 1));
    let is_named = matches!(suffix, Some("json" | "jsonl" | "ndjson"));
    match (head.get(start), head.get(inside)) {
        (Some(b'['), Some(b'{')) => is_named || is_json(None, &head[inside..]),
        (Some(b'['), Some(b']')) => is_named || skip_gap(head, inside + 1) == head.len(),
        (Some(b'['), Some(b'"' | b'[') | None) | (Some(b'{'), Some(b'}') | None) => is_named,
        (Some(b'{'), Some(b'"')) if is_named => true,
        (Some(b'{'), Some(b'"')) if value_start(head, inside).is_ok() => {
            match value_end(head, start).map(|end| head.get(skip_gap(head, end))) {
                Ok(next) => matches!(next, None | Some(b'{' | b']')),
                Err(Stop::Unfinished) => true,
                Err(Stop::Broken(_)) => false,
            }
        }
        (Some(b'{'), _) => is_named,
        _ => false,
    }
}

/// Whether one of the first two lines is a whole record. The first may be broken.
fn has_a_record_on_each_line(head: &[u8]) -> bool {
    let start = skip_gap(head, 0);
    let is_record = |at: usize| {
        let line = &head[at..line_end(head, at)];
        let mut walk = Walk::default();
        at + line.len() < head.len()
            && matches!(walk.find_record(line), Ok(true))
            && walk.level == Level::Top
    };
    let is_broken = || matches!(value_end(head, start), Err(Stop::Broken(_)));
    let is_wrapper =
        || memchr::memmem::find(&head[..line_end(head, start)], b"\"games\"").is_some();
    is_record(start)
        || head[start] == b'{'
            && is_broken()
            && !is_wrapper()
            && is_record(skip_gap(head, line_end(head, start)))
}

impl JsonCutter {
    /// Judges an input by the suffix of its name and by its first bytes. It fails for JSON whose
    /// first records have no positions or moves.
    pub fn find(
        suffix: Option<&str>,
        head: &[u8],
        format: &InputFormat,
    ) -> Result<Option<Self>, String> {
        let preamble = preamble_len(head);
        let (above, head) = head.split_at(preamble);
        if !is_json(suffix, head) {
            return Ok(None);
        }
        let (has_lines, text) = (has_a_record_on_each_line(head), decode(head));
        let (mut rows, mut has_own) = (Vec::new(), false);
        each_record(text.text(), Level::Top, has_lines, |_, rest| {
            let (record, len) = read_record(rest, has_lines);
            if let Ok(record) = record {
                has_own |= own::is_own(&record);
                rows.push_mut(Row::default()).fill(&record);
            }
            len
        });
        let layout = |row: &Row| {
            let (titles, counts) = row.columns();
            Layout::new(titles, &|index| counts[index], format)
        };
        let rank = |row: &&Row| {
            let layout = layout(row);
            (layout.has_moves(), layout.has_games())
        };
        let model = rows.iter().rev().max_by_key(rank).filter(|_| !has_own);
        let may_gain_moves = model.is_some_and(|model| layout(model).may_gain_moves);
        let (mut format, mut has_moves, mut notice) = (format.clone(), true, None);
        let mut has_played_games = may_gain_moves;
        if let Some(model) = model.filter(|_| !may_gain_moves) {
            let alike = rows.iter().filter(|row| row.shape == model.shape);
            let alike: Vec<_> = alike.map(|row| row.cells.clone()).collect();
            let survey = Survey::of(model.columns().0, &alike, &format)?;
            (has_moves, notice) = (survey.layout.has_moves(), survey.notice);
            (has_played_games, format.date_order) = (survey.has_played_games, survey.date_order);
            format.columns.extend(survey.layout.moves_read_as_tags());
        }
        Ok(Some(Self {
            table: Arc::new(JsonTable::new(has_lines, has_moves, format)),
            lines: has_lines.then(|| GameCutter::new(InputKind::GameLines)),
            chunk_level: Level::Top,
            level: Level::Top,
            records: 0,
            line_ends: Extent::of(above).line_ends,
            preamble,
            next_try: 0,
            fault: None,
            notice,
            has_played_games,
        }))
    }

    pub fn has_moves(&self) -> bool {
        self.table.has_moves
    }

    /// What makes PGN of the chunk that was just cut.
    pub fn rewriter(&self) -> impl Fn(&Decoded) -> Decoded<'static> + Send + 'static {
        let (table, level) = (Arc::clone(&self.table), self.chunk_level);
        move |records| table.rewrite(records, level)
    }

    pub fn next_cut(&mut self, pending: &[u8], at_end: bool) -> Cut {
        if self.preamble > 0 {
            let dropped = self.preamble.min(pending.len());
            self.preamble -= dropped;
            return Cut::Discard(dropped);
        } else if let Some(lines) = &mut self.lines {
            return lines.next_cut(pending, at_end);
        } else if self.fault.is_some() {
            return Cut::Discard(pending.len());
        } else if pending.len() < self.next_try && !at_end {
            return Cut::More;
        }
        // A number or an escape that is cut short would look broken, so the text ends in a bracket.
        let last_bracket = memchr::memrchr2(b'}', b']', pending).map_or(0, |at| at + 1);
        let text = if at_end { pending } else { &pending[..last_bracket] };
        let mut walk = Walk { at: 0, level: self.level };
        let stop = self.pass_records(&mut walk, text).err();
        self.line_ends += Extent::of(&text[..walk.at]).line_ends;
        let rest = pending.len() - walk.at;
        let trouble = match stop {
            Some(Stop::Broken(error)) => Some(format!("is not valid JSON: {}", cause(&error))),
            Some(Stop::Unfinished) if at_end => Some("is truncated".into()),
            _ if rest > GAME_LIMIT => Some(format!("is longer than {} MiB", GAME_LIMIT >> 20)),
            _ => None,
        };
        self.fault = trouble.map(|trouble| {
            let (record, line) = (self.records + 1, self.line_ends + 1);
            format!("record {record}, from line {line} on, {trouble}; the rest was not read")
        });
        self.next_try = (GAME_LIMIT + 1).min(2 * rest);
        (self.chunk_level, self.level) = (self.level, walk.level);
        if walk.at == 0 && self.fault.is_some() { Cut::Discard(rest) } else { Cut::At(walk.at) }
    }

    fn pass_records(&mut self, walk: &mut Walk, text: &[u8]) -> Result<(), Stop> {
        while walk.find_record(text)? {
            walk.at = value_end(text, walk.at)?;
            self.records += 1;
        }
        Ok(())
    }

    /// Why a part of the input was not read, once it has ended.
    pub fn take_fault(&mut self) -> Option<String> {
        let unclosed =
            || format!("truncated JSON: the list is not closed after record {}", self.records);
        self.fault.take().or_else(|| (self.level != Level::Top).then(unclosed))
    }
}
