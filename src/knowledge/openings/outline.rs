//! What can be said of a book's positions without looking them up.

use crate::base::chess::{Bitboard, Color, Position, Role};

#[derive(PartialEq)]
pub(super) struct Outline {
    /// For each number of white and of black pawns still at home, the fewest men in a book position
    /// that has at most so many. None of the three numbers ever grows in a game, so one that has
    /// fewer men is out of the book for good.
    fewest_men: [u8; HORIZON],
    /// A Bloom filter of the positions' occupied squares.
    sieve: [u8; SIEVE],
}

const HORIZON: usize = 9 * 9;
/// It lets through about 1% of the positions that a book of Lichess's size lacks.
const SIEVE: usize = 1 << 13;

impl Outline {
    pub const EMPTY: Self = Self { fewest_men: [u8::MAX; _], sieve: [0; _] };

    pub const fn from_bytes(bytes: &[u8; HORIZON + SIEVE]) -> Self {
        Self { fewest_men: *bytes.first_chunk().unwrap(), sieve: *bytes.last_chunk().unwrap() }
    }

    #[cfg(test)]
    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.fewest_men[..], &self.sieve].concat()
    }

    pub fn include(&mut self, position: &Position) {
        let ([white, black], men) = measure(position);
        for fewest in self.fewest_men.chunks_mut(9).skip(white).flat_map(|row| &mut row[black..]) {
            *fewest = men.min(*fewest);
        }
        for bit in sieve_bits(position) {
            self.sieve[bit / 8] |= 1 << (bit % 8);
        }
    }

    #[inline]
    pub fn may_hold(&self, position: &Position) -> bool {
        sieve_bits(position).iter().all(|bit| self.sieve[bit / 8] >> (bit % 8) & 1 == 1)
    }

    /// Whether neither the position nor any that can follow it is in the book.
    #[inline]
    pub fn is_passed_by(&self, position: &Position) -> bool {
        let ([white, black], men) = measure(position);
        men < self.fewest_men[9 * white + black]
    }
}

#[inline]
fn measure(position: &Position) -> ([usize; 2], u8) {
    let board = position.board();
    let at_home = |color: Color| board.pieces(color, Role::Pawn) & Bitboard::rank(color.rank(1));
    (Color::BOTH.map(|color| at_home(color).len() as usize), board.occupied().len() as u8)
}

#[inline]
fn sieve_bits(position: &Position) -> [usize; 2] {
    let product = u128::from(position.board().occupied().0) * 0x9e37_79b9_7f4a_7c15;
    let hash = product as u64 ^ (product >> 64) as u64;
    [hash >> 16, hash >> 32].map(|bits| bits as usize % (8 * SIEVE))
}
