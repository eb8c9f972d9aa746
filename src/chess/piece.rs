//! The two sides and the six kinds of piece.

use std::fmt;
use std::ops::Not;

/// One of the two sides.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    White,
    Black,
}

impl Color {
    pub(crate) const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// `white` or `black`.
    pub const fn name(self) -> &'static str {
        ["white", "black"][self as usize]
    }

    /// The index of the `nth` rank as seen from this side. Both count from 0.
    #[inline(always)]
    pub(crate) const fn rank(self, nth: u8) -> u8 {
        nth ^ (self as u8 * 7)
    }

    /// What a pawn's step adds to the index of its square.
    #[inline(always)]
    pub(crate) const fn forward(self) -> i32 {
        8 - 16 * self as i32
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

/// `White` or `Black`, as in a sentence.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["White", "Black"][*self as usize])
    }
}

/// A kind of piece.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    // The numbers start at 1, so that `Option<Role>` is 0 for none and can index a table as it is.
    Pawn = 1,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    /// Every role, in the order in which material is spelled.
    pub(crate) const ALL: [Self; 6] =
        [Self::King, Self::Queen, Self::Rook, Self::Bishop, Self::Knight, Self::Pawn];
    pub(crate) const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];

    /// The name in lower case, such as `knight`.
    pub const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self as usize - 1]
    }

    /// The English capital, `P` for a pawn.
    pub(crate) fn letter(self) -> char {
        char::from(b"PNBRQK"[self as usize - 1])
    }

    /// The role with this English letter, in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }

    /// The worth in pawns. A king counts for nothing.
    #[cfg(feature = "commands")]
    pub(crate) const fn value(self) -> u32 {
        [1, 3, 3, 5, 9, 0][self as usize - 1]
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A piece of one side.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub color: Color,
    pub role: Role,
}

const FIGURINES: [[char; 6]; 2] = [['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚']];

impl Piece {
    /// The letter that a FEN uses, which is a capital for White.
    pub const fn letter(self) -> char {
        [b"PNBRQK", b"pnbrqk"][self.color as usize][self.role as usize - 1] as char
    }

    #[cfg(feature = "commands")]
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Some(Self { color, role: Role::from_letter(letter)? })
    }

    pub(crate) fn figurine(self) -> char {
        FIGURINES[self.color as usize][self.role as usize - 1]
    }
}
