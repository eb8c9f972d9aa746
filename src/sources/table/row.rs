//! Writing one row of a table as one line of PGN.

use std::borrow::Cow;

use super::layout::Layout;
use super::moves::{LINE_BREAKS, MoveNotes, is_whole_game, lead_to, push_moves, starts_legally};
use super::sites::SiteColumns;
use super::tags::{ColumnTag, termination};
use super::values::filled;
use crate::chess::Position;
use crate::pgn::row_fault::{NO_POSITION, ROW_TAG, TOO_FEW_CELLS, TOO_MANY_CELLS};
use crate::pgn::{COMMENT_STARTS, TagList, TagName, is_space, read_head};
use crate::replay::{Variant, VariantPosition};
use crate::text::without_guard;

/// `analyze` gives this as the `start_fen` of a game that has no FEN tag.
const USUAL_START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

impl Layout {
    /// The text of a cell, without the spaces around it and without its guard.
    #[inline(always)]
    fn text_of<'a>(&self, cell: &'a str) -> &'a str {
        let cell = match cell.as_bytes() {
            [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => cell,
            _ => cell.trim_matches(is_space),
        };
        if self.may_be_guarded { without_guard(cell) } else { cell }
    }

    /// The text of a column's cell, which is empty if there is none or only a placeholder.
    pub(super) fn cell<'a>(&self, cells: &'a [Cow<str>], column: Option<usize>) -> &'a str {
        column.and_then(|column| cells.get(column)).map_or("", |cell| filled(self.text_of(cell)))
    }

    /// The texts of the cells that give tags.
    fn tagged<'a>(
        &'a self,
        cells: &'a [Cow<str>],
    ) -> impl Iterator<Item = (&'a ColumnTag, &'a str)> + Clone {
        let columns = self.tags.iter().zip(cells);
        columns.filter_map(|(tag, cell)| Some((tag.as_ref()?, self.text_of(cell))))
    }

    /// Tells a game such as a forfeit from a line of totals or units, which has gaps and no result.
    fn is_game_without_moves(&self, cells: &[Cow<str>]) -> bool {
        let mut tags = self.tagged(cells);
        let result = tags.clone().find(|(tag, _)| tag.known == Some(TagName::Result));
        let has_result = result.map(|(_, cell)| !filled(cell).is_empty());
        let of_site = self.site_tags.iter().find(|tag| tag.known == Some(TagName::Result));
        self.has_moves()
            && match of_site {
                Some(tag) => {
                    let mut result = String::new();
                    self.push_site_value(tag, cells, &mut result);
                    matches!(&*result, "1-0" | "0-1" | "1/2-1/2" | "*")
                }
                // Without a column of results, any game of `analyze` may have gaps.
                None => {
                    has_result.unwrap_or(self.is_from_analyze)
                        || tags.all(|(_, cell)| !filled(cell).is_empty())
                }
            }
    }

    #[inline(always)]
    fn push_site_value(&self, site: &SiteColumns, cells: &[Cow<str>], out: &mut String) {
        let text = |column: Option<usize>| Some(self.text_of(cells.get(column?)?));
        let [a, b, c, d] = site.columns;
        site.tag.push_value([text(a), text(b), text(c), text(d)], out);
    }

    /// Appends the row whose text is `row`. `has_more` says that it has text in more than its `cells`.
    pub fn write_row(&self, row: &str, cells: &[Cow<str>], has_more: bool, out: &mut String) {
        let [fen, moves] = [self.fen, self.moves].map(|column| self.cell(cells, column));
        let fault = match () {
            () if has_more => Some(TOO_MANY_CELLS),
            () if self.fen.max(self.moves) >= Some(cells.len()) => Some(TOO_FEW_CELLS),
            () if fen.is_empty() && moves.is_empty() && !self.is_game_without_moves(cells) => {
                Some(NO_POSITION)
            }
            () => None,
        };
        if let Some([broken_tag, _]) = fault {
            push_tag(ROW_TAG, row.trim_end_matches(['\n', '\r']), out);
            return out.push_str(broken_tag);
        }
        // A cell may hold a whole game, whose own tags outrank the columns.
        let own_list = is_whole_game(moves).then(|| {
            let mut list = TagList::default();
            read_head(moves, 0, &mut list);
            list
        });
        let own_tags = own_list.as_ref().map(|list| list.of(moves));
        let start = out.len();
        let (mut has_set_up, mut variant) = (false, self.variant);
        let mut stated_end = termination(self.cell(cells, self.end_reason));
        let is_new = |name: &str| own_tags.is_none_or(|tags| tags.find(name).is_none());
        let push = |name: &str, value: &str, out: &mut String| {
            if !value.is_empty() && is_new(name) {
                push_tag(name, value, out);
            }
        };
        let mut note = |known, value: &str| match known {
            _ if value.is_empty() => {}
            Some(TagName::SetUp) => has_set_up = true,
            // The rules only matter for judging the position.
            Some(TagName::Variant) if !fen.is_empty() => variant = Variant::from_tag(value),
            Some(TagName::Termination) => stated_end = "",
            _ => {}
        };
        for site in &self.site_tags {
            let (before, value) = (out.len(), open_tag(site.tag.name, out));
            self.push_site_value(site, cells, out);
            note(site.known, &out[value..]);
            match out.len() > value && is_new(site.tag.name) {
                true => close_tag(value, out),
                false => out.truncate(before),
            }
        }
        for (tag, cell) in self.tagged(cells) {
            let value = tag.value(cell, self.date_order);
            note(tag.known, &value);
            push(&tag.name, &value, out);
        }
        push("Termination", stated_end, out);

        let mut movetext = out.len();
        let [clocks, analysis] = self.move_notes.map(|column| self.cell(cells, column));
        push_moves(moves, MoveNotes { clocks, analysis }, out);
        let variant = variant.unwrap_or(Variant::Standard);
        let is_usual = fen == "startpos"
            || self.is_from_analyze
                && fen == USUAL_START
                && !has_set_up
                && variant != Variant::Chess960;
        let is_start = match own_tags {
            _ if fen.is_empty() || is_usual && self.has_moves() => false,
            Some(tags) => tags.get(TagName::Fen).is_none() && is_only_start(fen, moves),
            None => !(self.fen_may_be_last && is_last_position(fen, &out[movetext..], variant)),
        };
        if is_start {
            let end = out.len();
            if !has_set_up && is_new("SetUp") {
                out.push_str("[SetUp \"1\"] ");
            }
            push("FEN", fen, out);
            // The moves were needed to judge the position, and now go behind its tags.
            out.extend_from_within(movetext..end);
            out.drain(movetext..end);
            movetext = out.len() - (end - movetext);
        }
        // Without this, a row that has no tags could be taken for a blank line or a remark.
        if movetext == start && out[start..].trim_matches(is_space).is_empty() {
            out.push('*');
        } else if movetext == start && out[start..].starts_with(COMMENT_STARTS) {
            out.insert(start, ' ');
        }
    }
}

/// Whether a whole `game` without a FEN tag can begin at `fen`, and not at the usual start.
fn is_only_start(fen: &str, game: &str) -> bool {
    let head = read_head(game, 0, &mut TagList::default()).1;
    let moves = &game[head.map_or(0, |head| head.movetext)..];
    starts_legally(&Position::START, moves) == Some(false)
        && fen.parse().is_ok_and(|start: Position| starts_legally(&start, moves) == Some(true))
}

/// Whether `moves` lead from the usual start to `fen`, which is another position.
fn is_last_position(fen: &str, moves: &str, variant: Variant) -> bool {
    match variant {
        _ if fen == USUAL_START => false,
        // So short a text has at most one move by Black, which is a pawn's or a knight's.
        Variant::Standard if moves.len() < 8 && fen.trim_start().get(2..6) != Some("bqkb") => false,
        Variant::Standard | Variant::Chess960 => lead_to(Position::START, moves, fen),
        _ => VariantPosition::new(variant, None).is_ok_and(|start| lead_to(start, moves, fen)),
    }
}

#[inline(always)]
pub(crate) fn push_tag(name: &str, value: &str, out: &mut String) {
    let start = open_tag(name, out);
    out.push_str(value);
    close_tag(start, out);
}

/// Appends a tag up to its value, and returns where that starts.
#[inline(always)]
pub(crate) fn open_tag(name: &str, out: &mut String) -> usize {
    out.push('[');
    out.push_str(name);
    out.push_str(" \"");
    out.len()
}

/// Escapes the text from `value` on, and ends its tag.
#[inline(always)]
pub(crate) fn close_tag(value: usize, out: &mut String) {
    // 0xe2 is the first byte of `CELL_LINE_BREAK`.
    let is_special = |byte: u8| (byte < b' ') | (byte == b'"') | (byte == b'\\') | (byte == 0xe2);
    if out.as_bytes()[value..]
        .iter()
        .fold(false, |has_special, &byte| has_special | is_special(byte))
    {
        escape(value, out);
    }
    out.push_str("\"] ");
}

#[cold]
fn escape(value: usize, out: &mut String) {
    for c in out.split_off(value).replace("\r\n", " ").chars() {
        out.extend(matches!(c, '"' | '\\').then_some('\\'));
        out.push(if LINE_BREAKS.contains(&c) || c == '\t' { ' ' } else { c });
    }
}
