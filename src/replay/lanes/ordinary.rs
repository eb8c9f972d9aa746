//! What the lanes have found out about an ordinary game, in the terms of the rest of the crate.

use super::batch::{End, PlainGame};
use super::boards::CHECKS;
#[cfg(feature = "commands")]
use super::boards::{EN_PASSANTS, LONG_CASTLES, PROMOTIONS, SHORT_CASTLES};
use super::spelling::{CAPTURES, CASTLES, DIAGONAL, KNIGHT, MoveCode, PAWN, STRAIGHT};
use super::stretch::Stretch;
use crate::chess::{Bitboard, Board, Color, Decision, Move, Position, Role, Rules, Square, Wing};
use crate::pgn::GameResult;

/// A game from the usual start whose moves are all legal, and give no cause for a finding.
pub(crate) struct OrdinaryGame<'a> {
    /// How the board settles the game.
    pub decision: Option<Decision>,
    game: &'a PlainGame,
    end: &'a End,
    stretch: &'a Stretch,
}

impl<'a> OrdinaryGame<'a> {
    /// None if the lanes have doubted the game, or if its `#` is no mate.
    #[inline]
    pub(super) fn new(game: &'a PlainGame, stretch: &'a Stretch) -> Option<Self> {
        let mut ordinary = Self { decision: None, game, end: game.end.as_ref()?, stretch };
        if !ordinary.end.has_move {
            ordinary.decision = ordinary.last().decision();
        }
        (ordinary.decision.is_some() || !game.scanned.claims_mate).then_some(ordinary)
    }

    /// Makes the last position.
    #[inline(never)]
    pub fn last(&self) -> Position {
        let &End { sides, pawns, knights, diagonal, straight, unmoved, skipped, .. } = self.end;
        let kings = (sides[0] | sides[1]) & !(pawns | knights | diagonal | straight);
        let (bishops, rooks) = (diagonal & !straight, straight & !diagonal);
        let by_role = [pawns, knights, bishops, rooks, diagonal & straight, kings];
        let board = Board::from_sets(by_role.map(Bitboard), sides.map(Bitboard));
        let (unmoved, skipped) = (Bitboard(unmoved), Bitboard(skipped));
        Position::reached(board, unmoved, skipped, self.end.halfmoves, self.plies())
    }

    pub fn plies(&self) -> usize {
        self.game.scanned.plies
    }

    /// The result that ends the movetext and where it starts, or else none and the end of the line.
    pub fn termination(&self) -> (Option<GameResult>, usize) {
        (self.game.scanned.result, self.game.scanned.result_at)
    }

    fn count(&self, by: Color, field: u64) -> u32 {
        (self.end.counts[by as usize] >> field & 0xfff) as u32
    }

    pub fn checks(&self, by: Color) -> u32 {
        self.count(by, CHECKS)
    }

    pub(super) fn claims_mate(&self) -> bool {
        self.game.scanned.claims_mate
    }

    #[inline(always)]
    pub(super) fn codes(&self) -> &[MoveCode] {
        &self.stretch.codes[self.game.first_code..][..self.plies()]
    }

    /// Calls `visit` with each move and its side. This takes `Interest::Moves`.
    #[inline(always)]
    pub fn each_move(&self, mut visit: impl FnMut(Color, Move)) {
        let (first, step) = (self.end.origins.0 as usize, usize::from(self.end.origins.1));
        let origins = &self.stretch.origins[first..];
        let mut roles: [_; 64] =
            std::array::from_fn(|at| Board::START.role_at(Square::new(at as u32)));
        let mut color = Color::White;
        for (ply, code) in self.codes().iter().enumerate() {
            let [to, flags, ..] = code.to_le_bytes();
            let (from, to) = (Bitboard(origins[ply * step]).lowest(), Square::new(to.into()));
            let (role, captured) = (roles[from as usize].take(), roles[to as usize]);
            roles[to as usize] = role;
            let simple = Move::normal(role.unwrap_or(Role::Pawn), from, to, captured);
            // A promotion has `PAWN` and a lower bit, and en passant has an `x` but lands on nothing.
            let is_usual = (flags & (CASTLES | PAWN | (PAWN - 1)) <= PAWN)
                & (captured.is_some() == (flags & CAPTURES != 0));
            // With a call in each branch, the usual one is compiled for usual moves alone.
            if is_usual {
                visit(color, simple);
            } else {
                visit(color, special_move(simple, flags, &mut roles));
            }
            color = !color;
        }
    }
}

#[cfg(feature = "commands")]
impl OrdinaryGame<'_> {
    pub fn captures(&self, by: Color) -> u32 {
        16 - self.end.sides[!by as usize].count_ones()
    }

    pub fn promotions(&self, by: Color) -> u32 {
        self.count(by, PROMOTIONS)
    }

    pub fn en_passants(&self, by: Color) -> u32 {
        self.count(by, EN_PASSANTS)
    }

    pub fn castled(&self, color: Color) -> Option<Wing> {
        let has = |field| self.count(color, field) > 0;
        has(SHORT_CASTLES).then_some(Wing::King).or(has(LONG_CASTLES).then_some(Wing::Queen))
    }

    /// How often the last position has stood, rounded down to 1 or 3, unless that is in doubt.
    pub fn repetitions(&self) -> Option<u32> {
        self.end.repetitions
    }
}

/// The castling, promotion or capture en passant of which `simple` is the part that has been played on `roles`.
#[cold]
fn special_move(simple: Move, flags: u8, roles: &mut [Option<Role>; 64]) -> Move {
    let (from, to) = (simple.from, simple.target);
    if simple.role == Role::King {
        let rook = Square::at(if to.file() > from.file() { 7 } else { 0 }, from.rank());
        roles.swap(rook as usize, Wing::of(from, rook).rook_landing(from) as usize);
        return Move::castle(from, rook);
    }
    let promotion = match flags & (KNIGHT | DIAGONAL | STRAIGHT) {
        0 => {
            let mv = Move::en_passant(from, to);
            roles[mv.captured_square() as usize] = None;
            return mv;
        }
        KNIGHT => Role::Knight,
        DIAGONAL => Role::Bishop,
        STRAIGHT => Role::Rook,
        _ => Role::Queen,
    };
    roles[to as usize] = Some(promotion);
    Move { promotion: Some(promotion), ..simple }
}
