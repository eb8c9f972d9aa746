//! Which earlier moves can change anything about the word at which a line breaks.
//!
//! Most replacements of an earlier move have nothing to do with that word. They need not be played
//! to see that it stays illegal.

use std::ops::BitOr;

use crate::chess::{Bitboard, Color, Form, Position, Role, San, Square, attacks};

/// For each side and role, the squares on which it matters whether such a piece stands there. If
/// another position agrees with the line's on all of them, the words from there on break in it too.
pub(super) struct Influence([[Bitboard; 7]; 2]);

impl Influence {
    pub const EVERYTHING: Self = Self([[Bitboard::FULL; 7]; 2]);

    /// What matters in the `position` in which `san` can't be played.
    pub fn on(san: &San, position: &Position) -> Self {
        if !is_plain(san) || position.attempts(san).next().is_some() {
            return Self::EVERYTHING;
        }
        let mut influence = Self([[Bitboard::EMPTY; 7]; 2]);
        if influence.add_starts(san, position).any() {
            let is_special = may_be_en_passant(san, position.turn());
            influence.add_squares(if is_special { Bitboard::FULL } else { san.to.into() });
            influence.add_ways(san, position);
        }
        influence
    }

    /// Goes back by one ply, to the `position` in which `san` was played.
    pub fn go_back(&mut self, san: &San, position: &Position) {
        if matches!(san.form, Form::Castle(_) | Form::Null) {
            return;
        }
        let us = position.turn();
        let passed = Bitboard::of(san.to).advanced(!us) & self.of(!us, Role::Pawn);
        if !is_plain(san) || may_be_en_passant(san, us) && passed.any() {
            *self = Self::EVERYTHING;
            return;
        }
        // Whatever came before, this word decides what stands on its square.
        self.0.as_flattened_mut().iter_mut().for_each(|squares| *squares &= !Bitboard::of(san.to));
        if (san.reach(us) & position.ours(san.role) & self.of(us, san.role)).is_empty() {
            return;
        }
        // The piece may leave a square that matters, so it matters which piece moves.
        let starts = self.add_starts(san, position);
        if starts.several() {
            self.add_ways(san, position);
            if position.attempts(san).nth(1).is_some() {
                *self = Self::EVERYTHING;
            }
        }
    }

    /// For a piece of the side to move and its square, the targets of the moves that may change
    /// something that matters after this ply. Castling, en passant and promotions always may.
    #[inline]
    pub fn targets(&self, position: &Position) -> impl Fn(Role, Square) -> Bitboard {
        let (us, board) = (position.turn(), position.board());
        let victims = Role::ALL.map(|role| board.pieces(!us, role) & self.of(!us, role));
        let for_any = victims.into_iter().fold(position.ours(Role::Rook), BitOr::bitor);
        let for_pawns = position.en_passant_square().map_or(Bitboard::EMPTY, Bitboard::of)
            | Bitboard::BACK_RANKS;
        move |role, from| match self.of(us, role) {
            squares if squares.contains(from) => Bitboard::FULL,
            squares if role == Role::Pawn => squares | for_any | for_pawns,
            squares => squares | for_any,
        }
    }

    #[inline]
    fn of(&self, side: Color, role: Role) -> Bitboard {
        self.0[side as usize][role as usize]
    }

    /// Adds the squares that the piece of `san` could come from, and returns those that hold one.
    fn add_starts(&mut self, san: &San, position: &Position) -> Bitboard {
        let reach = san.reach(position.turn());
        self.0[position.turn() as usize][san.role as usize] |= reach;
        reach & position.ours(san.role)
    }

    /// Adds the squares on which any piece would stand in the way of `san`.
    fn add_ways(&mut self, san: &San, position: &Position) {
        for from in san.reach(position.turn()) & position.ours(san.role) {
            self.add_squares(attacks::path(from, san.to));
        }
    }

    fn add_squares(&mut self, added: Bitboard) {
        self.0.as_flattened_mut().iter_mut().for_each(|squares| *squares |= added);
    }
}

/// Whether `san` moves the same kind of piece to the same square on every board.
fn is_plain(san: &San) -> bool {
    san.form == Form::Plain && (san.role != Role::King || san.hinted() == Bitboard::FULL)
}

fn may_be_en_passant(san: &San, side: Color) -> bool {
    san.role == Role::Pawn && san.is_pawn_capture() && san.to.rank() == side.rank(5)
}
