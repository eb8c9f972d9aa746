//! One game column as text, for commands that make no table.

use anyhow::{Result, ensure};

use super::layout::Pieces;
use super::survey::Surveyor;
use super::{Cells, Format, Layout, Offers, Origin, Per, Style};
use crate::openings::Book;
use crate::replay::Games;
use crate::select::{Match, Selection};

/// Each thread makes its own.
pub(crate) struct SingleColumn<'a> {
    layout: Layout,
    surveyor: Surveyor<'a>,
}

const STYLE: Style = Style { format: Format::Csv, raw_text: true, is_terminal: false };

impl<'a> SingleColumn<'a> {
    /// Fails unless `name` is a game column that `selection` allows, or `tag:NAME`.
    pub fn new(name: &str, selection: &Selection, book: &'a Book) -> Result<Self> {
        let layout = Layout::new(Per::Game, &[name], Offers::of(selection), STYLE)?;
        ensure!(layout.fields().count() == 1, "`{name}` is more than one column");
        Ok(Self { surveyor: Surveyor::new(layout.game_needs, book, None), layout })
    }

    /// The cell of the game that `games` is at, which this replays. An unknown value is empty.
    pub fn text(&mut self, games: &mut Games, origin: &Origin, matched: Match) -> String {
        let (mut pieces, mut row) = (Pieces::new(STYLE), Cells::new(STYLE));
        // The one column is either of the two.
        self.layout.write_origin(origin, &mut pieces);
        self.surveyor
            .survey(games, None, matched, None, |game| self.layout.write_game(game, &mut pieces));
        self.layout.write_row(pieces.from(0), pieces.from(0), None, &mut row);
        let row = String::from_utf8_lossy(&row.bytes[..row.bytes.len() - 1]);
        match row.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(quoted) => quoted.replace("\"\"", "\""),
            None => row.into_owned(),
        }
    }
}
