//! The order that `--sort` asks for, as keys whose bytes compare in that order.

use super::cell::Cell;
use super::column::{Needs, RowFacts};
use super::game_facts::GameFacts;
use super::layout::{BadColumn, ChosenColumn, Layout, Per, RunOptions};
use super::origin::Origin;

const KNOWN: u8 = 1;
const UNKNOWN: u8 = 2;
/// Ends a text. It comes before every byte that the text is written with.
const END: u8 = 0;

/// Game columns, each with whether its greatest value comes first.
#[derive(Clone)]
pub(crate) struct SortOrder {
    columns: Vec<(ChosenColumn, bool)>,
    pub needs: Needs,
}

impl SortOrder {
    /// Each of `keys` is a game column, perhaps with `:desc` or `:asc` after it.
    pub fn new(keys: &[String], options: RunOptions) -> Result<Self, BadColumn> {
        let mut order = Self { columns: Vec::new(), needs: Needs::empty() };
        for key in keys.iter().map(|key| key.trim()) {
            let (name, is_descending) = match key.rsplit_once(':') {
                Some((name, way @ ("asc" | "desc"))) => (name, way == "desc"),
                Some((name, way)) if !matches!(name, "tag" | "op") => {
                    return Err(BadColumn(format!("expected `asc` or `desc`, not `{way}`")));
                }
                _ => (key, false),
            };
            let mut layout = Layout::new(Per::Game, &[name], options)?;
            if layout.columns.len() != 1 {
                return Err(BadColumn(format!("`{name}` is more than one column")));
            }
            order.needs |= layout.game_needs;
            order.columns.push((layout.columns.remove(0), is_descending));
        }
        Ok(order)
    }

    /// Appends the game's key. An unknown value comes last in either direction.
    pub fn write_key(&self, origin: &Origin, game: &GameFacts, key: &mut Vec<u8>) {
        let row = RowFacts { origin: Some(origin), game: Some(game), ply: None };
        for (column, is_descending) in &self.columns {
            let cell = column.cell(row).unwrap_or(Cell::Null);
            key.push(if matches!(cell, Cell::Null) { UNKNOWN } else { KNOWN });
            let start = key.len();
            match cell {
                Cell::Null => {}
                Cell::Boolean(value) => key.push(value.into()),
                Cell::Integer(number) | Cell::Decimal(number) => {
                    key.extend((number ^ i64::MIN).to_be_bytes());
                }
                Cell::Text(text) => write_text(&text.to_str(), key),
            }
            if *is_descending {
                key[start..].iter_mut().for_each(|byte| *byte = !*byte);
            }
        }
    }
}

/// Text is ordered without regard to case, and a run of digits in it by its number. The exact
/// spelling follows, so that different texts never mix.
fn write_text(text: &str, key: &mut Vec<u8>) {
    let lower = text.to_lowercase();
    for run in lower.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            key.push(b'0');
            key.extend((digits.len() as u32).to_be_bytes());
            key.extend(digits);
        } else {
            key.extend(run.iter().map(|&byte| byte.max(END + 1)));
        }
    }
    key.push(END);
    key.extend(text.bytes().map(|byte| byte.max(END + 1)).chain([END]));
}

#[cfg(test)]
mod tests {
    use super::write_text;

    #[test]
    fn text_is_ordered_as_people_would() {
        let texts =
            ["1", "1.9", "1.10", "02", "10", "Adams", "adams", "de Firmian", "Euwe", "Euwe, M"];
        let keys = texts.map(|text| {
            let mut key = Vec::new();
            write_text(text, &mut key);
            key
        });
        assert!(keys.is_sorted_by(|a, b| a < b));
    }
}
