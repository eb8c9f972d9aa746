//! Replaying several games at once, one in each lane of a vector register.
//!
//! The lanes only ever say "this game is ordinary, and here are its moves, checks and last
//! position". An *ordinary* game starts from the usual position, has no variation, is written in
//! standard English notation, and has nothing in its movetext that could lead to a finding. Any other
//! game is left to the careful loop in `walk`, as is any game that the lanes are not sure of.
//!
//! `scan` lists a game's words, `spelling` reads them as moves, and `boards` plays these. `batch` and
//! `stretch` keep the lanes busy, and this file decides when to work ahead of the cursor.

mod batch;
mod boards;
mod ordinary;
mod scan;
mod spelling;
mod standard;
mod star;
mod stretch;
#[cfg(all(test, feature = "commands"))]
mod tests;
mod vector;

pub(crate) use ordinary::OrdinaryGame;
use stretch::{MOST_GAMES, Stretch};

use crate::cpu::Vectors;
use crate::pgn::InputKind;

/// The lanes start once so many games in a row have been asked for.
const SHORTEST_STREAK: isize = 4;

/// How much an observer must be told of an [`OrdinaryGame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interest {
    /// Its counts and its last position.
    End,
    /// Its moves too.
    Moves,
    /// More than the lanes know, so every game is walked.
    Walk,
}

/// The games that have been replayed ahead of a cursor.
pub(super) struct Lanes {
    /// It is None on a processor whose vectors are too short to gain.
    vectors: Option<Vectors>,
    /// It is made when it is first needed.
    stretch: Option<Box<Stretch>>,
    /// Where the games of `stretch` end, or 0 if they are of no use to the cursor.
    end: usize,
    /// The first of those games that the cursor has not passed.
    next: usize,
    /// How many games in a row have been asked for. The lanes take at most eight times as many
    /// ahead, so a job that replays only some games wastes little. Below zero, the lanes pause.
    streak: isize,
    is_asked: bool,
    /// Each game of the text has a line to itself.
    has_lines: bool,
}

impl Lanes {
    pub fn new(vectors: Option<Vectors>) -> Self {
        Self {
            vectors,
            stretch: None,
            end: 0,
            next: 0,
            streak: 0,
            is_asked: true,
            has_lines: false,
        }
    }

    /// The cursor goes to the start of another text.
    pub fn restart(&mut self, kind: InputKind) {
        (self.end, self.is_asked, self.has_lines) = (0, true, kind.has_a_game_on_each_line());
    }

    /// The cursor jumps.
    pub fn seek(&mut self) {
        (self.end, self.is_asked) = (0, false);
    }

    /// The cursor leaves its game.
    #[inline]
    pub fn advance(&mut self) {
        self.streak =
            if self.is_asked { self.streak.saturating_add(1) } else { self.streak.min(0) };
        self.is_asked = false;
    }

    /// The game whose tags end at `movetext`, if it is ordinary and the lanes are in use.
    #[inline]
    pub fn ordinary(
        &mut self,
        text: &str,
        movetext: usize,
        interest: Interest,
    ) -> Option<OrdinaryGame<'_>> {
        let (text, needs_moves) = (text.as_bytes(), interest == Interest::Moves);
        let vectors = self.vectors?;
        self.is_asked = true;
        if movetext >= self.end || needs_moves && !self.stretch.as_ref()?.keeps_moves {
            self.work_ahead(vectors, text, movetext, needs_moves)?;
        }
        let stretch = self.stretch.as_deref()?;
        while stretch.games.get(self.next)?.start < movetext {
            self.next += 1;
        }
        let game = &stretch.games[self.next];
        let is_space =
            |&byte: &u8| byte == b' ' || matches!(byte, b'\n' | b'\r') && !self.has_lines;
        text[movetext..game.start].iter().all(is_space).then_some(())?;
        OrdinaryGame::new(game, stretch)
    }

    /// Replays the games from `movetext` on, if that is likely to pay.
    #[inline(never)]
    fn work_ahead(
        &mut self,
        vectors: Vectors,
        text: &[u8],
        movetext: usize,
        keeps_moves: bool,
    ) -> Option<()> {
        (self.streak >= SHORTEST_STREAK).then_some(())?;
        let stretch = self.stretch.get_or_insert_with(|| Box::new(Stretch::new()));
        let most = 8 * self.streak.unsigned_abs().min(MOST_GAMES / 8);
        (stretch.keeps_moves, stretch.has_lines) = (keeps_moves, self.has_lines);
        stretch.fill(vectors, text, movetext, most);
        (self.end, self.next) = (stretch.end, 0);

        let ordinary = stretch.games.iter().filter(|game| game.end.is_some()).count();
        if stretch.count >= 16 && ordinary < stretch.count / 4 {
            self.streak = -16 * stretch.count as isize;
        }
        Some(())
    }
}
