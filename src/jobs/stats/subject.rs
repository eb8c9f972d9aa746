//! What the rows of a table are about, and which rows a game belongs to.

use std::fmt::{Display, Write};
use std::ops::Range;

use super::next_moves::NextMoves;
use super::tally::Outing;
use crate::base::chess::Color;
use crate::base::pgn::{SuppliedControl, TagName};
use crate::games::replay::{Games, Verdict};
use crate::knowledge::openings::{Book, Follower};
use crate::knowledge::query::{Match, Selection};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum By {
    Player,
    Eco,
    Opening,
    Year,
    Speed,
}

impl By {
    pub const ALL: [Self; 5] = [Self::Player, Self::Eco, Self::Opening, Self::Year, Self::Speed];

    pub fn name(self) -> &'static str {
        ["player", "eco", "opening", "year", "speed"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    By(By),
    NextMove,
}

impl Subject {
    pub(super) fn column(self) -> &'static str {
        match self {
            Self::By(by) => by.name(),
            Self::NextMove => "move",
        }
    }
}

/// What the games of a chunk add to which rows. Its memory serves chunk after chunk.
#[derive(Default)]
pub(super) struct Entries {
    names: String,
    entries: Vec<(Range<usize>, Outing)>,
}

impl Entries {
    /// An unknown name is the empty one.
    fn push(&mut self, name: Option<impl Display>, outing: Outing) {
        let start = self.names.len();
        if let Some(name) = name {
            let _ = write!(self.names, "{name}");
        }
        self.entries.push((start..self.names.len(), outing));
    }

    pub fn get(&self, game: Range<usize>) -> impl Iterator<Item = (&str, Outing)> {
        self.entries[game].iter().map(|(name, outing)| (&self.names[name.clone()], *outing))
    }

    pub fn clear(&mut self) {
        self.names.clear();
        self.entries.clear();
    }
}

/// One thread's means of sorting games into rows.
pub(super) struct Sorter<'a> {
    subject: Subject,
    follower: Follower<'a>,
    next_moves: NextMoves,
    supplied_control: Option<&'a SuppliedControl>,
    pub entries: Entries,
}

impl<'a> Sorter<'a> {
    pub fn new(subject: Subject, selection: &'a Selection, book: &'a Book) -> Self {
        let (follower, next_moves) = (book.follower(), NextMoves::new(selection));
        let supplied_control = selection.time_control();
        Self { subject, follower, next_moves, supplied_control, entries: Entries::default() }
    }

    /// Makes the game's entries, and returns which they are. It is replayed only if need be.
    pub fn sort(&mut self, games: &mut Games, matched: Match) -> (Range<usize>, Option<Verdict>) {
        let (first, side) = (self.entries.entries.len(), matched.player);
        let mut verdict = None;
        match self.subject {
            Subject::By(By::Player) => {
                for (side, tag) in [(Color::White, TagName::White), (Color::Black, TagName::Black)]
                {
                    let outing = Outing::of(games, None, Some(side));
                    self.entries.push(games.tags().value(tag), outing);
                }
            }
            Subject::By(By::Eco) => verdict = self.by_opening(games, TagName::Eco, side),
            Subject::By(By::Opening) => verdict = self.by_opening(games, TagName::Opening, side),
            Subject::By(By::Year) => {
                let year = games.tags().date().map(|date| date.year);
                self.entries.push(year, Outing::of(games, None, side));
            }
            Subject::By(By::Speed) => {
                let control = games.control(self.supplied_control).of_game();
                let speed = control.map(|control| control.speed().name());
                self.entries.push(speed, Outing::of(games, None, side));
            }
            Subject::NextMove => {
                verdict = Some(games.replay(&mut self.next_moves));
                let outing = Outing::of(games, verdict.as_ref(), side);
                self.next_moves.moves.iter().for_each(|san| self.entries.push(Some(san), outing));
            }
        }
        (first..self.entries.entries.len(), verdict)
    }

    fn by_opening(
        &mut self,
        games: &mut Games,
        tag: TagName,
        side: Option<Color>,
    ) -> Option<Verdict> {
        let verdict = games.tags().value(tag).is_none().then(|| games.replay(&mut ()));
        let outing = Outing::of(games, verdict.as_ref(), side);
        match &verdict {
            None => self.entries.push(games.tags().value(tag), outing),
            Some(verdict) => {
                let opening = self.follower.opening(games, verdict);
                let name = opening.map(|it| if tag == TagName::Eco { it.eco } else { it.name });
                self.entries.push(name, outing);
            }
        }
        verdict
    }
}
