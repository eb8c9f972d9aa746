//! The moves that take one byte. Such a byte names a piece, as in "the second rook", and a step.

use std::hint::select_unpredictable;

use super::start::square;
use crate::chess::{Color, Move, Piece, Position, Role, SimpleMove, Square, Wing};

/// What a byte says about its move.
#[derive(Clone, Copy)]
pub(super) struct Step {
    role: Role,
    /// Which of the pieces of its kind moves, counted from 0.
    number: u8,
    /// The files and the ranks that it goes, modulo 8. A pawn's are as its player sees them.
    files: u8,
    ranks: u8,
}

/// The step of each code from 1 to 234, but for the two that castle.
pub(super) static STEPS: [Option<Step>; 256] = {
    use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
    const KING: [(u8, u8); 8] = [(0, 1), (1, 1), (1, 0), (1, 7), (0, 7), (7, 7), (7, 0), (7, 1)];
    const KNIGHT: [(u8, u8); 8] = [(2, 1), (1, 2), (7, 2), (6, 1), (6, 7), (7, 6), (1, 6), (2, 7)];
    const PAWN: [(u8, u8); 4] = [(0, 1), (0, 2), (1, 1), (7, 1)];
    const LINES: [(u8, u8); 4] = [(0, 1), (1, 0), (1, 1), (1, 7)];
    // The pieces in the order of their codes. Each has the next number of its kind.
    const ORDER: [Role; 21] = [
        King, Queen, Rook, Rook, Bishop, Bishop, Knight, Knight, Pawn, Pawn, Pawn, Pawn, Pawn,
        Pawn, Pawn, Pawn, Queen, Queen, Rook, Bishop, Knight,
    ];
    let (mut steps, mut numbers) = ([None; 256], [0; 7]);
    let (mut code, mut piece) = (1, 0);
    while piece < ORDER.len() {
        let role = ORDER[piece];
        let (directions, reach): (&[(u8, u8)], usize) = match role {
            King => (&KING, 1),
            Knight => (&KNIGHT, 1),
            Pawn => (&PAWN, 1),
            Queen => (&LINES, 7),
            Rook => (LINES.split_at(2).0, 7),
            Bishop => (LINES.split_at(2).1, 7),
        };
        let mut nth = 0;
        while nth < directions.len() * reach {
            let ((files, ranks), times) = (directions[nth / reach], (nth % reach + 1) as u8);
            let number = numbers[role as usize];
            steps[code] = Some(Step { role, number, files: files * times, ranks: ranks * times });
            (code, nth) = (code + 1, nth + 1);
        }
        code += if piece == 0 { 2 } else { 0 };
        numbers[role as usize] += 1;
        piece += 1;
    }
    steps
};

/// In place of a square, for a number that no piece has.
const NO_PIECE: u8 = 64;

/// The squares of the pieces that have a number, by colour, kind and number. Eight pawns can have
/// one, and three of any other kind. A fourth never gets one, and always moves in two bytes.
#[derive(Clone)]
pub(super) struct NumberedPieces([[[u8; 8]; 7]; 2]);

impl NumberedPieces {
    /// Numbers the pieces in the order of ChessBase's squares.
    pub fn of(position: &Position) -> Self {
        let mut pieces = Self([[[NO_PIECE; 8]; 7]; 2]);
        for square in (0..64).map(square) {
            if let Some(piece) = position.piece_at(square) {
                pieces.add(piece, square);
            }
        }
        pieces
    }

    fn add(&mut self, Piece { color, role }: Piece, square: Square) {
        let most = if role == Role::Pawn { 8 } else { 3 };
        let squares = &mut self.0[color as usize][role as usize][..most];
        if let Some(free) = squares.iter_mut().find(|it| **it == NO_PIECE) {
            *free = square as u8;
        }
    }

    /// The piece that `step` moves, and the squares that it goes from and to, if it is there.
    #[inline(always)]
    pub fn locate(&self, color: Color, step: Step) -> Option<(Role, Square, Square)> {
        let from = self.0[color as usize][step.role as usize][usize::from(step.number & 7)];
        let is_turned = (step.role == Role::Pawn) & (color == Color::Black);
        let factor = 1 + 6 * u16::from(is_turned);
        let go = |start: u8, by: u8| (u16::from(start) + u16::from(by) * factor) as u8 & 7;
        let to = Square::at(go(from, step.files), go(from >> 3, step.ranks));
        (from != NO_PIECE).then(|| (step.role, Square::new(from.into()), to))
    }

    /// Follows the legal move that `step` has given.
    #[inline(always)]
    pub fn play_step(&mut self, step: Step, SimpleMove { color, to, captured, .. }: SimpleMove) {
        self.0[color as usize][step.role as usize][usize::from(step.number & 7)] = to as u8;
        self.remove(!color, captured, to);
    }

    /// Follows any legal move of `color`.
    pub fn play(&mut self, color: Color, mv: Move) {
        if mv.is_null() {
            return;
        }
        self.remove(!color, mv.captured, mv.captured_square());
        if let Some(role) = mv.promotion {
            self.remove(color, Some(Role::Pawn), mv.from);
            return self.add(Piece { color, role }, mv.target);
        }
        if mv.is_castle() {
            let landing = Wing::of(mv.from, mv.target).rook_landing(mv.from);
            self.replace(color, Role::Rook, mv.target, landing);
        }
        self.replace(color, mv.role, mv.from, mv.to());
    }

    fn replace(&mut self, color: Color, role: Role, from: Square, to: Square) {
        let squares = &mut self.0[color as usize][role as usize];
        *squares = squares.map(|square| if square == from as u8 { to as u8 } else { square });
    }

    /// A pawn keeps its number for good. The other pieces move up when one before them is taken.
    /// Without a `role` nothing changes, since no piece is of kind 0.
    #[inline(always)]
    fn remove(&mut self, color: Color, role: Option<Role>, square: Square) {
        const ONES: u64 = u64::MAX / 255;
        let squares = &mut self.0[color as usize][role.map_or(0, |role| role as usize)];
        let all = u64::from_le_bytes(*squares);
        // No byte has its highest bit, so the lowest byte that borrows is the piece's.
        let borrows = (all ^ (ONES * square as u64)).wrapping_sub(ONES) & ONES << 7;
        let first_bit = (borrows & borrows.wrapping_neg()) >> 7;
        let (own, before) = (first_bit * 255, first_bit.wrapping_sub(1));
        let none = ONES * u64::from(NO_PIECE);
        let with_gap = all & !own | none & own;
        let moved_up = all & before | (all >> 8 | none << 56) & !before;
        *squares = select_unpredictable(role == Some(Role::Pawn), with_gap, moved_up).to_le_bytes();
    }
}
