//! The moves of a game from the usual start, in one byte each for the most part.
//!
//! The high half of a byte is the number of the piece that moves, and the low half picks one of the
//! squares that such a piece reaches on an empty board. A low half of 15 means that a second byte
//! has the target square and the promotion. Indexed files hold these bytes, so they must not change.

#[cfg(feature = "commands")]
use super::MoveKind;
use super::attacks::between;
use super::{Color, Move, Position, Role, SimpleMove, Square};

const LONG_FORM: u8 = 15;

/// For each kind of piece and each square, the first 15 squares that the piece reaches from there.
/// The kinds are a black pawn and then the roles. A pawn's promotions are left out. The rest of a
/// row is the piece's own square, to which no move is legal.
static TARGETS: [[[u8; 16]; 64]; 7] = {
    let mut targets = [[[0; 16]; 64]; 7];
    let mut row = 0;
    while row < 7 * 64 {
        let (kind, from) = (row / 64, row % 64);
        targets[kind][from] = [from as u8; 16];
        let (mut to, mut found) = (0, 0);
        while to < 64 && found < LONG_FORM as usize {
            if to != from && reaches(kind, from as i32, to as i32) {
                targets[kind][from][found] = to as u8;
                found += 1;
            }
            to += 1;
        }
        row += 1;
    }
    targets
};

const fn reaches(kind: usize, from: i32, to: i32) -> bool {
    let (across, up) = ((to % 8 - from % 8).abs(), to / 8 - from / 8);
    let (is_straight, is_diagonal) = (across == 0 || up == 0, across == up.abs());
    match kind {
        0 => to >= 8 && (up == -1 && across <= 1 || up == -2 && across == 0 && from / 8 == 6),
        1 => to < 56 && (up == 1 && across <= 1 || up == 2 && across == 0 && from / 8 == 1),
        2 => across * up.abs() == 2,
        3 => is_diagonal,
        4 => is_straight,
        5 => is_straight || is_diagonal,
        _ => across <= 1 && up.abs() <= 1,
    }
}

/// The squares of each row of `TARGETS`, without the piece's own.
#[cfg(feature = "commands")]
static REACH: [[u64; 64]; 7] = {
    let (mut reach, mut index) = ([[0; 64]; 7], 0);
    while index < 7 * 64 * 16 {
        let (kind, from) = (index / 1024, index / 16 % 64);
        reach[kind][from] |= 1 << TARGETS[kind][from][index % 16] & !(1 << from);
        index += 1;
    }
    reach
};

#[inline(always)]
fn kind(color: Color, role: Role) -> usize {
    role as usize - usize::from((role == Role::Pawn) & (color == Color::Black))
}

/// Packs the moves of one game, in their order.
#[cfg(feature = "commands")]
#[derive(Clone)]
pub(crate) struct MovePacker {
    /// For each side and square, a bit for the number of each piece that [`MoveUnpacker`] has there.
    numbers: [[u16; 64]; 2],
}

#[cfg(feature = "commands")]
impl MovePacker {
    pub const START: Self = {
        let (mut numbers, mut number) = ([[0; 64]; 2], 0);
        while number < 16 {
            (numbers[0][number], numbers[1][48 + number]) = (1 << number, 1 << number);
            number += 1;
        }
        Self { numbers }
    };

    /// Appends a legal move of `color`, which is no null move.
    #[inline(always)]
    pub fn pack(&mut self, color: Color, mv: Move, out: &mut Vec<u8>) {
        let (reach, target) = (REACH[kind(color, mv.role)][mv.from as usize], 1 << mv.target as u8);
        if mv.kind == MoveKind::Normal && reach & target != 0 {
            let number = self.follow(color, mv.from, mv.target);
            out.push(number << 4 | (reach & (target - 1)).count_ones() as u8);
        } else {
            out.extend(self.pack_long(color, mv));
        }
    }

    #[inline(never)]
    fn pack_long(&mut self, color: Color, mv: Move) -> [u8; 2] {
        let number = self.lift(color, mv.from);
        if let Some(wing) = mv.wing() {
            self.follow(color, mv.target, wing.rook_landing(mv.from));
        }
        self.numbers[color as usize][mv.to() as usize] |= number;
        let promotion = mv.promotion.map_or(0, |role| role as u8 - Role::Knight as u8);
        [(number.trailing_zeros() as u8) << 4 | LONG_FORM, promotion << 6 | mv.target as u8]
    }

    /// Takes the lowest number off a square, and returns its bit.
    #[inline(always)]
    fn lift(&mut self, color: Color, from: Square) -> u16 {
        let numbers = &mut self.numbers[color as usize][from as usize];
        let lowest = *numbers & numbers.wrapping_neg();
        *numbers ^= lowest;
        lowest
    }

    /// Moves the lowest number of a square, and returns it.
    #[inline(always)]
    fn follow(&mut self, color: Color, from: Square, to: Square) -> u8 {
        let number = self.lift(color, from);
        self.numbers[color as usize][to as usize] |= number;
        number.trailing_zeros() as u8
    }
}

/// Unpacks the moves of one game, in their order.
#[derive(Clone)]
pub(crate) struct MoveUnpacker {
    /// Each side's squares by the number of the piece. A piece that is taken keeps its last square.
    squares: [[u8; 16]; 2],
}

impl MoveUnpacker {
    pub fn new() -> Self {
        Self { squares: [0, 48].map(|first| std::array::from_fn(|number| first + number as u8)) }
    }

    #[inline(always)]
    fn follow(&mut self, color: Color, number: u8, mv: Move) {
        let squares = &mut self.squares[color as usize];
        if let Some(wing) = mv.wing()
            && let Some(rook) = squares.iter_mut().find(|square| **square == mv.target as u8)
        {
            *rook = wing.rook_landing(mv.from) as u8;
        }
        squares[usize::from(number)] = mv.to() as u8;
    }

    /// The move of a byte that needs no second one. It is `None` for any other byte, and for a move
    /// that is illegal.
    #[inline(always)]
    pub fn unpack_short(&mut self, position: &Position, byte: u8) -> Option<SimpleMove> {
        let (us, board) = (position.turn, &position.board);
        let square = &mut self.squares[us as usize][usize::from(byte >> 4)];
        let from = Square::new(u32::from(*square));
        let role = board.role_at(from)?;
        let to = Square::new(TARGETS[kind(us, role)][from as usize][usize::from(byte & 15)].into());
        let simple =
            SimpleMove { color: position.turn(), role, from, to, captured: board.role_at(to) };
        let ours = board.by_color(us);
        let obstacles = between(from, to) & board.occupied() | ours & to | !ours & from;
        let is_wrong_for_a_pawn =
            (role == Role::Pawn) & ((from.file() == to.file()) == simple.captured.is_some());
        if obstacles.any() | is_wrong_for_a_pawn || position.exposes_king(simple.to_move()) {
            return None;
        }
        *square = to as u8;
        Some(simple)
    }

    /// The move of two bytes, if they are in the long form and the move is legal.
    pub fn unpack_long(&mut self, position: &Position, [first, second]: [u8; 2]) -> Option<Move> {
        let (us, board, number) = (position.turn, &position.board, first >> 4);
        let from = Square::new(self.squares[us as usize][usize::from(number)].into());
        let (role, to) = (board.role_at(from)?, Square::new(second.into()));
        let mut mv = Move::normal(role, from, to, board.role_at(to));
        if role == Role::King && position.ours(Role::Rook).contains(to) {
            mv = Move::castle(from, to);
        } else if role == Role::Pawn && position.skipped.contains(to) {
            mv = Move::en_passant(from, to);
        } else if role == Role::Pawn {
            mv.promotion = Some(Role::PROMOTIONS[3 - usize::from(second >> 6)]);
        }
        (first & 15 == LONG_FORM && position.is_legal(mv)).then(|| {
            self.follow(us, number, mv);
            mv
        })
    }
}

#[cfg(all(test, feature = "commands"))]
mod tests {
    use super::*;

    fn unpack(packer: &mut MoveUnpacker, position: &Position, bytes: [u8; 2]) -> Option<Move> {
        let short = packer.unpack_short(position, bytes[0]).map(SimpleMove::to_move);
        short.or_else(|| packer.unpack_long(position, bytes))
    }

    #[test]
    fn every_legal_move_comes_back_and_no_bytes_give_another() {
        let (mut random, mut kinds) =
            (fastrand::Rng::with_seed(1), std::collections::HashSet::new());
        for _ in 0..40 {
            let (mut position, mut packer) = (Position::START, MovePacker::START);
            let mut unpacker = MoveUnpacker::new();
            for _ in 0..250 {
                let (legal, copy) = (position.legal_moves(), || unpacker.clone());
                for &mv in &legal {
                    let mut bytes = Vec::new();
                    packer.clone().pack(position.turn, mv, &mut bytes);
                    bytes.push(0);
                    assert_eq!(unpack(&mut copy(), &position, [bytes[0], bytes[1]]), Some(mv));
                    kinds.insert((mv.kind, mv.promotion));
                }
                for first in 0..=u8::MAX {
                    let found = unpack(&mut copy(), &position, [first, random.u8(..)]);
                    assert!(found.is_none_or(|mv| legal.contains(&mv)), "{found:?}");
                }
                let Some(&mv) = random.choice(&legal) else { break };
                let mut bytes = Vec::new();
                packer.pack(position.turn, mv, &mut bytes);
                unpack(&mut unpacker, &position, [bytes[0], bytes[bytes.len() - 1]]);
                position.play(mv);
            }
        }
        assert_eq!(kinds.len(), 7, "ordinary moves, castling, en passant and four promotions");
    }
}
