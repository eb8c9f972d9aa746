//! Finding the legal move that a written one means, without generating the others.

use std::hint::cold_path;

use super::attacks::path;
use super::legality::is_right_promotion;
use super::{
    Bitboard, Form, Marks, Move, MoveKind, Position, Role, San, SimpleMove, Square, Unresolved,
};

impl Position {
    /// The one legal move that fits `san`, even if its `x`, `+` or `#` is wrong.
    #[inline(always)]
    pub(crate) fn resolve(&self, san: &San) -> Result<Move, Unresolved> {
        match self.resolve_quickly(san) {
            Some(simple_move) => Ok(simple_move.to_move()),
            None => self.resolve_fully(san),
        }
    }

    /// The fast path: it finds an ordinary move that only one piece can make, and that has an `x`
    /// exactly if it captures. For all else it gives none.
    #[inline(always)]
    pub(crate) fn resolve_quickly(&self, san: &San) -> Option<SimpleMove> {
        let (us, role, to) = (self.turn, san.role, san.to);
        let mut origins = san.quick_origins(us) & self.board.pieces(us, role);
        if origins.several() {
            cold_path();
            origins = self.unblocked(origins, to);
            if origins.several() {
                return None;
            }
        }
        let from = origins.first()?;
        let simple = SimpleMove { color: us, role, from, to, captured: self.board.role_at(to) };
        // An `x` needs an enemy piece on the square, and its absence an empty one.
        let (target, occupied) = (Bitboard::of(to), self.board.occupied());
        let claimed_capture = Bitboard(u64::from(san.marks.has(Marks::CAPTURE)) << to as u8);
        let obstacles = ((path(from, to) | target) & occupied ^ claimed_capture)
            | self.board.by_color(us) & target;
        if obstacles.any() || self.exposes_king(simple.to_move()) {
            return None;
        }
        Some(simple)
    }

    /// The slow path, which handles every form of move.
    #[inline(never)]
    pub(crate) fn resolve_fully(&self, san: &San) -> Result<Move, Unresolved> {
        let san = &san.settled(&self.board, self.turn);
        let found = match san.form {
            Form::Castle(wing) => {
                let (king, rook) = (self.king(self.turn), self.castling_rook(self.turn, wing));
                rook.filter(|&rook| self.may_castle(self.turn, king, rook))
                    .map(|rook| Move::castle(king, rook))
            }
            Form::Null => (!self.is_check() && self.has_legal_move()).then_some(Move::NULL),
            Form::Plain if promotion_fits(san) => {
                let mut legal =
                    self.attempts(san).filter(|&mv| self.attackers_after(mv).is_empty());
                let first = legal.next();
                if legal.next().is_some() {
                    return Err(Unresolved::Ambiguous);
                }
                first
            }
            Form::Shorthand => return san.resolve_shorthand(self.legal_moves()),
            _ => None,
        };
        found.ok_or(Unresolved::Illegal)
    }

    /// The moves that fit a plain `san` from [`San::settled`]. Neither the king's safety nor the
    /// promotion is checked.
    #[inline]
    pub(crate) fn attempts(&self, san: &San) -> impl Iterator<Item = Move> {
        let captured = self.board.role_at(san.to);
        let pawn_capture = san.role == Role::Pawn && san.is_pawn_capture();
        let en_passant = pawn_capture && self.skipped.contains(san.to);
        let can_land = !self.board.by_color(self.turn).contains(san.to)
            && (san.role != Role::Pawn || en_passant || pawn_capture == captured.is_some());
        let origins =
            if can_land { san.reach(self.turn) & self.ours(san.role) } else { Bitboard::EMPTY };
        self.unblocked(origins, san.to).map(move |from| {
            let mv = if en_passant {
                Move::en_passant(from, san.to)
            } else {
                Move::normal(san.role, from, san.to, captured)
            };
            Move { promotion: san.promotion, ..mv }
        })
    }

    /// Those of `origins` that have no piece between them and `to`.
    #[inline(always)]
    pub(super) fn unblocked(&self, origins: Bitboard, to: Square) -> Bitboard {
        let mut clear = Bitboard::EMPTY;
        for from in origins {
            let is_clear = (path(from, to) & self.board.occupied()).is_empty();
            clear.0 |= u64::from(is_clear) << from as u8;
        }
        clear
    }
}

/// Whether `san` names a promotion exactly when it must, and to an allowed piece.
pub(super) fn promotion_fits(san: &San) -> bool {
    is_right_promotion(san.role, san.to, san.promotion)
}

impl San {
    /// Whether this written move, which comes from [`San::settled`], describes `mv`.
    pub fn fits(&self, mv: Move) -> bool {
        let same = (self.role, self.to, self.promotion) == (mv.role, mv.target, mv.promotion);
        match (self.form, mv.kind) {
            (Form::Castle(wing), _) => mv.wing() == Some(wing),
            (Form::Shorthand, _) => self.shorthand_fits(mv),
            (Form::Drop, kind) => kind == MoveKind::Drop && same,
            (Form::Plain, MoveKind::Normal | MoveKind::EnPassant) => {
                let straight_on = mv.role == Role::Pawn && mv.captured.is_none();
                same && self.hinted().contains(mv.from) && !(straight_on && self.is_pawn_capture())
            }
            _ => false,
        }
    }
}
