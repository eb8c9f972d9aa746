//! One game column as text, for commands that make no table.

use anyhow::{Result, ensure};

use super::layout::Pieces;
use super::survey::{Game, GameFacts};
use super::{Cells, Format, Layout, Offers, Origin, Per, Style};
use crate::base::chess::Letters;
use crate::games::replay::{Games, Verdict};
use crate::knowledge::openings::Book;
use crate::knowledge::query::{Match, Selection};

/// Each thread makes its own.
pub(crate) struct SingleColumn<'a> {
    layout: Layout,
    surveyor: GameFacts<'a>,
}

const STYLE: Style = Style { format: Format::Csv, raw_text: true, is_terminal: false };

/// Stands in where the column does not look at the verdict.
const UNPLAYED: Verdict = Verdict {
    variant: None,
    letters: Letters::English,
    result: None,
    termination: None,
    error: None,
    plies: 0,
    checks: 0,
    decision: None,
    mate: None,
    stopped: true,
};

impl<'a> SingleColumn<'a> {
    /// Fails unless `name` is a game column that `selection` allows, or `tag:NAME`.
    pub fn new(name: &str, selection: &'a Selection, book: &'a Book) -> Result<Self> {
        let layout = Layout::new(Per::Game, &[name], Offers::of(selection), STYLE)?;
        ensure!(layout.fields().count() == 1, "`{name}` is more than one column");
        let surveyor = GameFacts::new(layout.game_needs, book, selection.time_control());
        Ok(Self { surveyor, layout })
    }

    /// The cell of the game that `games` is at, unless the column is about its origin; and the
    /// verdict, if that took a replay. An unknown value is empty.
    pub fn of_game(
        &mut self,
        games: &mut Games,
        matched: Match,
    ) -> (Option<String>, Option<Verdict>) {
        let (mut pieces, replays) = (Pieces::new(STYLE), self.layout.game_needs.has_play());
        let known = (!replays).then_some(UNPLAYED);
        let write = |game: &Game| self.layout.write_game(game, &mut pieces);
        let verdict = self.surveyor.survey(games, known, matched, None, write);
        ((pieces.len() > 0).then(|| self.text(&pieces)), replays.then_some(verdict))
    }

    /// The cell that `of_game` does not give.
    pub fn of_origin(&self, origin: &Origin) -> String {
        let mut pieces = Pieces::new(STYLE);
        self.layout.write_origin(origin, &mut pieces);
        self.text(&pieces)
    }

    fn text(&self, pieces: &Pieces) -> String {
        let mut row = Cells::new(STYLE);
        self.layout.write_row(pieces.from(0), pieces.from(0), None, &mut row);
        let row = String::from_utf8_lossy(&row.bytes[..row.bytes.len() - 1]);
        match row.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(quoted) => quoted.replace("\"\"", "\""),
            None => row.into_owned(),
        }
    }
}
