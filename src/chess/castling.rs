//! Castling, by the rules of Chess960, of which the standard ones are a case.

use super::attacks::between;
use super::{Bitboard, Color, Move, Position, Square};

/// The side of the king that a rook castles from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wing {
    King,
    Queen,
}

impl Wing {
    pub const BOTH: [Self; 2] = [Self::King, Self::Queen];

    #[inline(always)]
    pub fn of(king: Square, rook: Square) -> Self {
        if rook > king { Self::King } else { Self::Queen }
    }

    pub fn name(self) -> &'static str {
        ["kingside", "queenside"][self as usize]
    }

    pub fn san(self) -> &'static str {
        ["O-O", "O-O-O"][self as usize]
    }

    #[inline(always)]
    pub fn king_landing(self, king: Square) -> Square {
        Square::at([6, 2][self as usize], king.rank())
    }

    #[inline(always)]
    pub fn rook_landing(self, king: Square) -> Square {
        Square::at([5, 3][self as usize], king.rank())
    }

    /// The end of the king's rank on this wing.
    pub fn corner(self, king: Square) -> Square {
        Square::at([7, 0][self as usize], king.rank())
    }

    /// The squares of the king's rank that lie on this wing.
    #[inline(always)]
    pub fn squares(self, king: Square) -> Bitboard {
        let below = Bitboard(Bitboard::of(king).0 - 1);
        Bitboard::rank(king.rank()) & [!(below | king), below][self as usize]
    }

    /// The one of `rooks` on this wing that is nearest to the corner.
    pub fn outermost(self, king: Square, rooks: Bitboard) -> Option<Square> {
        let rooks = rooks & self.squares(king);
        if self == Self::King { rooks.last() } else { rooks.first() }
    }
}

impl Position {
    /// The rooks that `color` still has the right to castle with.
    #[inline(always)]
    pub(crate) fn castling_rooks(&self, color: Color) -> Bitboard {
        let (king, unmoved) = (self.king(color), self.unmoved & Bitboard::rank(color.rank(0)));
        if unmoved.contains(king) { unmoved ^ king } else { Bitboard::EMPTY }
    }

    #[inline(always)]
    pub(crate) fn castling_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        (self.castling_rooks(color) & wing.squares(self.king(color))).first()
    }

    /// The pieces in the way of the king or the rook.
    #[inline(always)]
    pub(super) fn castling_blockers(&self, king: Square, rook: Square) -> Bitboard {
        let wing = Wing::of(king, rook);
        let (king_to, rook_to) = (wing.king_landing(king), wing.rook_landing(king));
        let paths = between(king, king_to) | king_to | between(rook, rook_to) | rook_to;
        paths & (self.board.occupied() ^ king ^ rook)
    }

    /// The first attacked square that the king starts on, crosses or lands on, with its attackers.
    #[inline(always)]
    pub(super) fn castling_danger(&self, king: Square, rook: Square) -> Option<(Square, Bitboard)> {
        if self.checkers.any() {
            return Some((king, self.checkers));
        }
        let king_to = Wing::of(king, rook).king_landing(king);
        // The rook may have been shielding the king's new square.
        let occupied = self.board.occupied() ^ king ^ rook;
        for square in between(king, king_to) | king_to {
            let attackers = self.board.attackers(square, !self.turn, occupied);
            if attackers.any() {
                return Some((square, attackers));
            }
        }
        None
    }

    /// Castling with `rook`, one of our `castling_rooks`, if it is legal now.
    #[inline(always)]
    pub(super) fn castle_with(&self, rook: Square) -> Option<Move> {
        let king = self.king(self.turn);
        let free = self.castling_blockers(king, rook).is_empty();
        (free && self.castling_danger(king, rook).is_none()).then(|| Move::castle(king, rook))
    }
}
