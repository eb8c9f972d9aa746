//! Which squares a piece attacks. Every table is made when the program is built.

use super::{Bitboard, Color, Piece, Role, Square};

type Step = (i8, i8);

const KING_STEPS: [Step; 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
const KNIGHT_STEPS: [Step; 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

/// The tables of one square. They are kept together, so that one register can point at all that
/// a move needs to know about a king's square.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct SquareTables {
    /// By colour and role: where such a piece would attack this square from, on an empty board.
    threats: [[Bitboard; 8]; 2],
    /// For each other square on a line with this one: the squares between the two.
    between: [Bitboard; 64],
    /// For each such square: the squares from this one, through that one, to the edge.
    rays: [Bitboard; 64],
}

static SQUARE_TABLES: [SquareTables; 64] = {
    let none = [Bitboard::EMPTY; 64];
    let mut tables =
        [SquareTables { threats: [[Bitboard::EMPTY; 8]; 2], between: none, rays: none }; 64];
    let mut square = 0;
    while square < 64 {
        tables[square] = square_tables(square);
        square += 1;
    }
    tables
};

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

/// The squares that any of `steps`, each taken up to `limit` times, passes over.
const fn reach(from: usize, steps: &[Step], limit: u8) -> Bitboard {
    match steps {
        [] => Bitboard::EMPTY,
        [step, others @ ..] => Bitboard(walk(from, *step, limit) | reach(from, others, limit).0),
    }
}

const fn square_tables(from: usize) -> SquareTables {
    let (straight, diagonal) = KING_STEPS.split_at(4);
    let mut threats = [[
        Bitboard::EMPTY,
        reach(from, &[(-1, -1), (1, -1)], 1),
        reach(from, &KNIGHT_STEPS, 1),
        reach(from, diagonal, 7),
        reach(from, straight, 7),
        reach(from, &KING_STEPS, 7),
        reach(from, &KING_STEPS, 1),
        Bitboard::EMPTY,
    ]; 2];
    threats[Color::Black as usize][Role::Pawn as usize] = reach(from, &[(-1, 1), (1, 1)], 1);
    let (mut between, mut rays, mut index) = ([Bitboard::EMPTY; 64], [Bitboard::EMPTY; 64], 0);
    while index < KING_STEPS.len() {
        let ray = walk(from, KING_STEPS[index], 7);
        let mut left = ray;
        while left != 0 {
            let to = left.trailing_zeros() as usize;
            rays[to].0 = ray;
            between[to].0 = ray ^ (1 << to) ^ walk(to, KING_STEPS[index], 7);
            left &= left - 1;
        }
        index += 1;
    }
    SquareTables { threats, between, rays }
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
/// The 64 entries for rooks, then those for bishops.
static MAGICS: [[Magic; 64]; 2] = include!(concat!(env!("OUT_DIR"), "/magics.rs"));

impl Magic {
    #[inline(always)]
    fn attacks(&self, occupied: Bitboard) -> Bitboard {
        Bitboard(u64::from_le_bytes(*self.entry(occupied)))
    }

    #[inline(always)]
    fn entry(&self, occupied: Bitboard) -> &'static [u8; 8] {
        let slot = (occupied.0 & self.mask).wrapping_mul(self.factor) >> self.shift;
        let index = self.offset as usize + slot as usize;
        // SAFETY: `slot` has `64 - shift` bits, and the build script puts that many entries at
        // `offset`.
        unsafe { SLIDES.0.as_chunks().0.get_unchecked(index) }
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

/// Brings what `rook` and `bishop` will read into the cache.
#[inline(always)]
#[cfg(feature = "commands")]
pub(crate) fn prefetch(from: Square, occupied: Bitboard) {
    MAGICS.iter().for_each(|magics| crate::cpu::prefetch(magics[from as usize].entry(occupied)));
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub(crate) fn straights(from: Square) -> Bitboard {
    threats(Piece { color: Color::White, role: Role::Rook }, from)
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub(crate) fn diagonals(from: Square) -> Bitboard {
    threats(Piece { color: Color::White, role: Role::Bishop }, from)
}

#[inline(always)]
pub(crate) fn king(from: Square) -> Bitboard {
    threats(Piece { color: Color::White, role: Role::King }, from)
}

#[inline(always)]
pub(crate) fn knight(from: Square) -> Bitboard {
    threats(Piece { color: Color::White, role: Role::Knight }, from)
}

#[inline(always)]
pub(crate) fn pawn(color: Color, from: Square) -> Bitboard {
    threats(Piece { color: !color, role: Role::Pawn }, from)
}

/// The squares that a piece attacks from `from`, when only `occupied` blocks its way.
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

/// Where `piece` would attack `target` from, on an empty board. Unlike `of`, this has no branch.
#[inline(always)]
pub(crate) fn threats(piece: Piece, target: Square) -> Bitboard {
    SQUARE_TABLES[target as usize].threats[piece.color as usize][piece.role as usize]
}

/// The squares strictly between `a` and `b`. There are none unless the two share a line.
#[inline(always)]
pub(crate) fn between(a: Square, b: Square) -> Bitboard {
    SQUARE_TABLES[a as usize].between[b as usize]
}

/// The same squares as `between`, from a table of 2 KiB instead of 32. This is faster where neither
/// square is a king's, because the pairs then vary too much for the larger table to stay in the cache.
#[inline(always)]
pub(crate) fn path(from: Square, to: Square) -> Bitboard {
    /// With 16 numbers to a rank, each difference in file and rank has an index of its own.
    const fn index(from: usize, to: usize) -> usize {
        (to + (to & 56)).wrapping_sub(from + (from & 56)) % 256
    }
    static PATHS: [u64; 256] = {
        let (mut paths, mut pair) = ([0; 256], 0);
        while pair < 64 * 64 {
            let (from, to) = (pair / 64, pair % 64);
            paths[index(from, to)] = SQUARE_TABLES[from].between[to].0.rotate_right(to as u32);
            pair += 1;
        }
        paths
    };
    Bitboard(PATHS[index(from as usize, to as usize)].rotate_left(to as u32))
}

/// The squares from `from` (itself left out) through `through` to the edge; none if they share no
/// line.
#[inline(always)]
pub(crate) fn ray(from: Square, through: Square) -> Bitboard {
    SQUARE_TABLES[from as usize].rays[through as usize]
}

#[cfg(test)]
#[test]
fn a_path_has_the_squares_between_its_ends() {
    for pair in 0..64 * 64 {
        let (from, to) = (Square::new(pair / 64), Square::new(pair));
        assert_eq!(path(from, to), between(from, to), "{from} {to}");
    }
}
