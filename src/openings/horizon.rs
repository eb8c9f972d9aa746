//! Where a book ends.

use crate::chess::{Bitboard, Color, Position, Role};

/// For each number of white and of black pawns still at home, the fewest men in a book position
/// that has at most so many. None of the three numbers ever grows in a game, so one that has
/// fewer men is out of the book for good.
pub(super) struct Horizon(pub [[u8; 9]; 9]);

impl Horizon {
    pub const EMPTY: Self = Self([[u8::MAX; 9]; 9]);

    pub fn include(&mut self, position: &Position) {
        let ([white, black], men) = measure(position);
        for fewest in self.0[white..].iter_mut().flat_map(|row| &mut row[black..]) {
            *fewest = men.min(*fewest);
        }
    }

    /// Whether neither the position nor any that can follow it is in the book.
    #[inline]
    pub fn is_passed_by(&self, position: &Position) -> bool {
        let ([white, black], men) = measure(position);
        men < self.0[white][black]
    }
}

#[inline]
fn measure(position: &Position) -> ([usize; 2], u8) {
    let board = position.board();
    let at_home = |color: Color| board.pieces(color, Role::Pawn) & Bitboard::rank(color.rank(1));
    (Color::BOTH.map(|color| at_home(color).len() as usize), board.occupied().len() as u8)
}
