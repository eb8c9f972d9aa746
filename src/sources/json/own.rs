//! The records that `fmt --to json` writes.

use serde_json::Error;

use super::record::{Object, cell};
use crate::chess::{Position, Rules};
use crate::pgn::tag;
use crate::sources::table::{MoveNotes, push_moves, push_tag, write_move_tree};

/// Whether the record has the members that [`is_own`] asks for, whatever their values are.
pub(super) fn may_be_own(record: &Object) -> bool {
    record.get("tags").is_some() && record.get("valid").is_some()
}

pub(super) fn is_own(record: &Object) -> bool {
    let starts = |key, first| record.get(key).is_some_and(|value| value.starts_with(first));
    may_be_own(record) && starts("tags", '{') && (starts("moves", '[') || starts("pgn", '"'))
}

/// Appends the game of `record`, whose text is `text`.
pub(super) fn write(record: &Object, text: &str, out: &mut String) -> Result<(), Error> {
    // A game has its own text if its tags and moves could not say all that it holds.
    if let Some(pgn) = record.get("pgn").map(cell).filter(|pgn| !pgn.trim().is_empty()) {
        out.push(' ');
        push_moves(pgn.trim(), MoveNotes::default(), out);
        return Ok(());
    }
    let tags: Object = serde_json::from_str(record.get("tags").unwrap_or_default())?;
    for (name, value) in tags.0.iter().filter(|(name, _)| tag::is_name(name.as_bytes())) {
        push_tag(name, &cell(value), out);
    }
    let word = |key| record.get(key).map(cell).filter(|it| !it.contains(['\n', '\r']));
    if tags.get("FEN").or(tags.get("Variant")).is_none()
        && let Some(fen) =
            word("fen").filter(|it| !it.is_empty() && *it != Rules::fen(&Position::START))
    {
        push_tag("FEN", &fen, out);
    }
    write_move_tree(text, out)?;
    let result = word("result").filter(|result| !result.is_empty());
    out.extend([" ", result.as_deref().unwrap_or("*")]);
    Ok(())
}
