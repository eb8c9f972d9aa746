//! How the PGN that is made from a table says that a row could not be read.

use super::tag::quote_len;

/// The tag that keeps the text of a row that can't be read.
pub(crate) const ROW_TAG: &str = "Row";

/// A row that can't be read is given one of these broken tags, which make its game invalid wherever
/// it is copied to. Each has the message for it.
pub(crate) const TOO_MANY_CELLS: [&str; 2] = [
    "[FEN unknown: too many cells]",
    "the row has more cells than the header; a cell that holds the separator needs quotes",
];
pub(crate) const TOO_FEW_CELLS: [&str; 2] =
    ["[FEN unknown: too few cells]", "the row ends before its position or its moves"];
pub(crate) const NO_POSITION: [&str; 2] =
    ["[FEN unknown: an empty cell]", "the row has no position and no moves"];

/// What is wrong with a row, if `broken_tag` stands for that.
pub(crate) fn row_fault(broken_tag: &str) -> Option<&'static str> {
    let mut faults = [TOO_MANY_CELLS, TOO_FEW_CELLS, NO_POSITION].into_iter();
    faults.find_map(|[tag, message]| (tag == broken_tag).then_some(message))
}

/// The start of the broken tag that a record is given if it can't be decoded. Its cause follows.
const BAD_RECORD: &str = "[Bad record: ";

/// Appends the broken tag that gives a game the finding `bad-record`. Moves may follow it.
pub(crate) fn push_record_fault(cause: &str, out: &mut String) {
    let is_quote = |c: char| quote_len(c.encode_utf8(&mut [0; 4]).as_bytes()).is_some();
    let is_allowed = |&c: &char| !(c.is_control() || matches!(c, '[' | ']') || is_quote(c));
    out.push_str(BAD_RECORD);
    out.extend(cause.chars().filter(is_allowed));
    out.push_str("] ");
}

/// What is wrong with a record, if `broken_tag` stands for that.
pub(crate) fn record_fault(broken_tag: &str) -> Option<&str> {
    broken_tag.strip_prefix(BAD_RECORD)?.strip_suffix(']')
}
