//! Which squares a piece attacks. Every table is made when the program is built.

use super::{Bitboard, Color, Role, Square};

type Step = (i8, i8);

const KING_STEPS: [Step; 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
const KNIGHT_STEPS: [Step; 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

static KING: [Bitboard; 64] = reach(&KING_STEPS, 1);
static KNIGHT: [Bitboard; 64] = reach(&KNIGHT_STEPS, 1);
static PAWN: [[Bitboard; 64]; 2] = [reach(&[(-1, 1), (1, 1)], 1), reach(&[(-1, -1), (1, -1)], 1)];
static STRAIGHTS: [Bitboard; 64] = reach(KING_STEPS.split_at(4).0, 7);
static DIAGONALS: [Bitboard; 64] = reach(KING_STEPS.split_at(4).1, 7);
static BETWEEN: [[Bitboard; 64]; 64] = pairs(false);
static RAYS: [[Bitboard; 64]; 64] = pairs(true);

/// The squares that `step`, taken up to `limit` times, passes over.
const fn walk(from: usize, (right, up): Step, mut limit: u8) -> u64 {
    let (mut file, mut rank) = (from as i8 % 8 + right, from as i8 / 8 + up);
    let mut squares = 0;
    while limit > 0 && 0 <= file && file < 8 && 0 <= rank && rank < 8 {
        squares |= 1 << (rank * 8 + file);
        (file, rank, limit) = (file + right, rank + up, limit - 1);
    }
    squares
}

const fn reach(steps: &[Step], limit: u8) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut index = 0;
    while index < 64 * steps.len() {
        table[index % 64].0 |= walk(index % 64, steps[index / 64], limit);
        index += 1;
    }
    table
}

/// For each two squares on a line: the whole ray from the first through the second, or the part
/// of it that lies between them.
const fn pairs(whole: bool) -> [[Bitboard; 64]; 64] {
    let mut table = [[Bitboard::EMPTY; 64]; 64];
    let mut index = 0;
    while index < 64 * 8 {
        let (from, step) = (index % 64, KING_STEPS[index / 64]);
        let ray = walk(from, step, 7);
        let mut left = ray;
        while left != 0 {
            let to = left.trailing_zeros() as usize;
            table[from][to].0 = if whole { ray } else { ray ^ (1 << to) ^ walk(to, step, 7) };
            left &= left - 1;
        }
        index += 1;
    }
    table
}

/// Turns the blockers of one square into an index into `SLIDES`.
struct Magic {
    mask: u64,
    factor: u64,
    shift: u32,
    offset: u32,
}

#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

const SLIDE_COUNT: usize = 107_648;
static SLIDES: Aligned<[u8; SLIDE_COUNT * 8]> =
    Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/slides.bin")));
/// For rooks, then for bishops.
static MAGICS: [[Magic; 64]; 2] = include!(concat!(env!("OUT_DIR"), "/magics.rs"));

impl Magic {
    #[inline(always)]
    fn attacks(&self, occupied: Bitboard) -> Bitboard {
        let slot = (occupied.0 & self.mask).wrapping_mul(self.factor) >> self.shift;
        let index = self.offset as usize + slot as usize;
        // SAFETY: `slot` has `64 - shift` bits, and the build script puts that many entries at
        // `offset`.
        Bitboard(u64::from_le_bytes(unsafe { *SLIDES.0.as_chunks().0.get_unchecked(index) }))
    }
}

#[inline(always)]
pub(crate) fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    MAGICS[0][from as usize].attacks(occupied)
}

#[inline(always)]
pub(crate) fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    MAGICS[1][from as usize].attacks(occupied)
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub(crate) fn straights(from: Square) -> Bitboard {
    STRAIGHTS[from as usize]
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub(crate) fn diagonals(from: Square) -> Bitboard {
    DIAGONALS[from as usize]
}

#[inline(always)]
pub(crate) fn king(from: Square) -> Bitboard {
    KING[from as usize]
}

#[inline(always)]
pub(crate) fn knight(from: Square) -> Bitboard {
    KNIGHT[from as usize]
}

#[inline(always)]
pub(crate) fn pawn(color: Color, from: Square) -> Bitboard {
    PAWN[color as usize][from as usize]
}

#[inline(always)]
pub(crate) fn of(color: Color, role: Role, from: Square, occupied: Bitboard) -> Bitboard {
    match role {
        Role::Pawn => pawn(color, from),
        Role::Knight => knight(from),
        Role::Bishop => bishop(from, occupied),
        Role::Rook => rook(from, occupied),
        Role::Queen => bishop(from, occupied) | rook(from, occupied),
        Role::King => king(from),
    }
}

/// The squares strictly between two that share a line; else none.
#[inline(always)]
pub(crate) fn between(a: Square, b: Square) -> Bitboard {
    BETWEEN[a as usize][b as usize]
}

/// The squares from `from` (itself left out) through `through` to the edge; none if they share no
/// line.
#[inline(always)]
pub(crate) fn ray(from: Square, through: Square) -> Bitboard {
    RAYS[from as usize][through as usize]
}
