//! Testing whether one given move is legal, without generating the others.

use std::hint::{cold_path, select_unpredictable};

use super::{Bitboard, Move, MoveKind, Piece, Position, Role, SimpleMove, Square, attacks};

impl Position {
    /// Whether `mv` is one of the legal moves. It may come from any position of any variant.
    pub fn is_legal(&self, mv: Move) -> bool {
        self.ours(mv.role).contains(mv.from)
            && match mv.kind {
                MoveKind::Normal => {
                    self.reaches(mv.role, mv.from, mv.target)
                        && mv.captured == self.board.role_at(mv.target)
                        && is_right_promotion(mv.role, mv.target, mv.promotion)
                        && !self.exposes_king(mv)
                }
                MoveKind::EnPassant => {
                    self.skipped.contains(mv.target) && self.en_passant_takers().contains(mv.from)
                }
                MoveKind::Castle => {
                    self.castling_rooks(self.turn).contains(mv.target)
                        && self.may_castle(self.turn, mv.from, mv.target)
                }
                MoveKind::Drop | MoveKind::Null => false,
            }
    }

    /// The move of our piece on `from`, which has the `role`, if it is legal and ordinary: it does
    /// not castle, promote or take en passant. It has few branches, for decoders of stored moves.
    #[inline(always)]
    pub(crate) fn simple_move(&self, role: Role, from: Square, to: Square) -> Option<SimpleMove> {
        let simple =
            SimpleMove { color: self.turn, role, from, to, captured: self.board.role_at(to) };
        let promotes = (role == Role::Pawn) & Bitboard::BACK_RANKS.contains(to);
        let is_refused =
            !self.reaches(role, from, to) | promotes || self.exposes_king(simple.to_move());
        (!is_refused).then_some(simple)
    }

    /// Whether our piece on `from` has an ordinary move to `to`, if the king's safety is ignored.
    #[inline(always)]
    fn reaches(&self, role: Role, from: Square, to: Square) -> bool {
        let (color, occupied) = (self.turn, self.board.occupied());
        let single = Bitboard::of(from).advanced(color);
        let pushes = single | (single & Bitboard::rank(color.rank(2))).advanced(color);
        let is_in_range = select_unpredictable(
            (role == Role::Pawn) & !occupied.contains(to),
            pushes.contains(to),
            attacks::threats(Piece { color, role }, to).contains(from),
        );
        let obstacles = attacks::between(from, to) & occupied | self.board.by_color(color) & to;
        is_in_range & obstacles.is_empty()
    }

    /// Whether our king would be attacked after `mv`, which neither castles nor takes en passant.
    #[inline(always)]
    pub(super) fn exposes_king(&self, mv: Move) -> bool {
        // The role is known before the tables are read, so this branch costs less when mispredicted.
        if mv.role == Role::King {
            cold_path();
            return self.attackers_of_king_on(mv.target, mv).any();
        }
        // Any other move is safe, unless we are in check or it leaves the line of an enemy slider.
        if (attacks::ray(self.king, mv.from) & self.aligned_sliders | self.checkers).is_empty() {
            return false;
        }
        cold_path();
        self.attackers_of_king_on(self.king, mv).any()
    }
}

/// Whether there is a promotion exactly when a pawn reaches a back rank, and to an allowed piece.
#[inline]
pub(super) fn is_right_promotion(role: Role, to: Square, promotion: Option<Role>) -> bool {
    let promotes = role == Role::Pawn && Bitboard::BACK_RANKS.contains(to);
    promotion.map_or(!promotes, |role| promotes && Role::PROMOTIONS.contains(&role))
}
