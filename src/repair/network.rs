//! A small network that scores the legal moves of a position by how likely people are to play them.
//!
//! The program that fits the weights, `examples/fit_move_model.rs`, includes this file too.

use crate::chess::{Bitboard, Board, Color, Move, Piece, Position, Role, Square, attacks};

/// How many numbers describe a position.
pub(super) const WIDTH: usize = 48;
/// A weight is stored as a signed byte, in units of one part in this many.
pub(super) const STEPS_PER_UNIT: f32 = 32.0;

const PLACES: usize = 6 * 64;
/// The rows are for our pieces, their pieces, their last move, a move's start and a move's end.
pub(super) const ROWS: usize = 5 * PLACES;
pub(super) const TRAITS: usize = 13;
const VALUES_PER_TRAIT: usize = 1024;
pub(super) const BIASES: usize = TRAITS * VALUES_PER_TRAIT;

/// The weights that score one move.
pub(super) struct MoveFeatures {
    pub rows: [usize; 2],
    pub biases: [usize; TRAITS],
}

/// The squares that one side attacks.
#[derive(Default)]
struct Control {
    by_role: [Bitboard; 6],
    once: Bitboard,
    twice: Bitboard,
}

impl Control {
    #[inline(always)]
    fn of(board: &Board, color: Color) -> Self {
        let mut control = Self::default();
        for role in Role::ALL {
            for from in board.pieces(color, role) {
                let squares = attacks::of(color, role, from, board.occupied());
                control.by_role[index(role)] |= squares;
                control.twice |= control.once & squares;
                control.once |= squares;
            }
        }
        control
    }

    /// For each square 0 for no attacker, and then 1 to 5 for a pawn, a minor piece, a rook, a queen
    /// and a king.
    #[inline(always)]
    fn cheapest(&self) -> [u8; 64] {
        /// A 1 in the byte of each of the eight bits.
        #[inline(always)]
        fn spread(bits: u8) -> u64 {
            let own_bits = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            (own_bits + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
        }
        let [pawns, knights, bishops, rooks, queens, _] = self.by_role;
        let (mut left, mut ranks) = (self.once, [0; 8]);
        for set in [pawns, knights | bishops, rooks, queens, Bitboard::EMPTY] {
            for (sum, bits) in ranks.iter_mut().zip(left.0.to_le_bytes()) {
                *sum += spread(bits);
            }
            left &= !set;
        }
        let mut cheapest = [0; 64];
        for (bytes, sum) in cheapest.as_chunks_mut().0.iter_mut().zip(ranks) {
            *bytes = sum.to_le_bytes();
        }
        cheapest
    }

    /// The pieces of `color` that this side attacks with a cheaper piece, or that have no defender.
    fn endangered(&self, board: &Board, color: Color, defended: Bitboard) -> Bitboard {
        let [pawns, knights, bishops, rooks, ..] = self.by_role;
        let attacked = self.once & !defended
            | pawns & !board.by_role(Role::Pawn)
            | (knights | bishops) & board.straight_sliders()
            | rooks & board.by_role(Role::Queen);
        attacked & board.by_color(color) & !board.by_role(Role::King)
    }
}

/// 0 for a pawn, up to 5 for a king.
#[inline(always)]
pub(super) fn index(role: Role) -> usize {
    role as usize - Role::Pawn as usize
}

/// 0 for no piece, and then 1 for a pawn, up to 6 for a king.
#[inline(always)]
fn optional_index(role: Option<Role>) -> usize {
    role.map_or(0, |role| index(role) + 1)
}

/// One number for a trait of a move. Each part is given with how many values it can have.
#[inline(always)]
fn pack<const N: usize>(parts: [(usize, usize); N]) -> usize {
    let value = parts.iter().fold(0, |sum, &(part, values)| sum * values + part);
    debug_assert!(value < VALUES_PER_TRAIT);
    value % VALUES_PER_TRAIT
}

#[inline(always)]
fn distance(a: Square, b: Square) -> usize {
    static DISTANCES: [[u8; 64]; 64] = {
        let (mut table, mut index) = ([[0; 64]; 64], 0);
        while index < 64 * 64 {
            let (a, b): (usize, usize) = (index / 64, index % 64);
            let (files, ranks) = ((a % 8).abs_diff(b % 8), (a / 8).abs_diff(b / 8));
            table[a][b] = if files > ranks { files } else { ranks } as u8;
            index += 1;
        }
        table
    };
    DISTANCES[a as usize][b as usize].into()
}

/// A position as the side to move sees it, with the facts that all its moves share.
pub(super) struct Scene<'a> {
    position: &'a Position,
    last: Option<Move>,
    ours: Control,
    theirs: Control,
    /// Their cheapest attacker of each square.
    cheapest: [u8; 64],
    endangered: Bitboard,
    /// Our sliders on a line with their king.
    aligned: Bitboard,
    /// 0 in the endgame, up to 3 with nearly all pieces on the board.
    phase: usize,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn new(position: &'a Position, last: Option<Move>) -> Self {
        let (board, us) = (position.board(), position.turn());
        let (ours, theirs) = (Control::of(board, us), Control::of(board, !us));
        let endangered = theirs.endangered(board, us, ours.once);
        let pieces = (board.occupied() & !board.by_role(Role::Pawn)).len() as usize;
        let phase = (pieces.saturating_sub(2) / 4).min(3);
        let aligned = board.aligned_sliders(position.king(!us), us);
        let last = last.filter(|mv| !mv.is_null());
        Self {
            position,
            last,
            ours,
            cheapest: theirs.cheapest(),
            theirs,
            endangered,
            aligned,
            phase,
        }
    }

    /// The index of a piece on a square, with the board turned so that the mover plays upwards.
    #[inline(always)]
    fn place(&self, role: Role, square: Square) -> usize {
        index(role) * 64 + (square as usize ^ (self.position.turn() as usize * 56))
    }

    #[inline(always)]
    pub fn each_row(&self, mut visit: impl FnMut(usize)) {
        let us = self.position.turn();
        for (first, color) in [(0, us), (PLACES, !us)] {
            for role in Role::ALL {
                for square in self.position.board().pieces(color, role) {
                    visit(first + self.place(role, square));
                }
            }
        }
        if let Some(last) = self.last {
            visit(2 * PLACES + self.place(last.role, last.to()));
        }
    }

    /// The most valuable piece on `squares`, as an `optional_index`. They hold pieces, and no king.
    #[inline(always)]
    fn dearest(&self, mut squares: Bitboard) -> usize {
        let mut dearest = 0;
        for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            dearest += usize::from(squares.any());
            squares &= !self.position.board().by_role(role);
        }
        dearest
    }

    /// It has few branches, since no processor could predict them.
    #[inline(always)]
    pub fn features(&self, mv: Move) -> MoveFeatures {
        let (board, us) = (self.position.board(), self.position.turn());
        let (from, to, role) = (mv.from, mv.to(), index(mv.role));
        let (enemies, their_king) = (board.by_color(!us), self.position.king(!us));
        let occupied = board.occupied() & !Bitboard::of(from) | to;
        let (straight, diagonal) = (attacks::rook(to, occupied), attacks::bishop(to, occupied));
        let landed = Piece { color: !us, role: mv.promotion.unwrap_or(mv.role) };
        let reach = attacks::threats(landed, to) & (straight | diagonal | attacks::knight(to));
        let others = occupied & !Bitboard::of(to);
        let pawns = |color| board.pieces(color, Role::Pawn);
        let bearing = straight & board.straight_sliders()
            | diagonal & board.diagonal_sliders()
            | attacks::knight(to) & board.by_role(Role::Knight)
            | attacks::king(to) & board.by_role(Role::King)
            | attacks::pawn(us, to) & pawns(!us)
            | attacks::pawn(!us, to) & pawns(us);
        let (defenders, attackers) = (bearing & others & !enemies, bearing & others & enemies);
        let count = |set: Bitboard| usize::from(set.any()) + usize::from(set.several());
        let cheapest = usize::from(self.cheapest[to as usize]);
        let is_safe = usize::from(
            attackers.is_empty() | defenders.any() & (cheapest >= [1, 2, 2, 3, 4, 5][role]),
        );
        let captured = optional_index(mv.captured);
        let takes = usize::from(captured > 0);
        let direct = usize::from(reach.contains(their_king));
        let uncovers = (attacks::ray(their_king, from) & self.aligned).any()
            && (board.attackers(their_king, us, occupied) & others).any();
        let targets = reach & enemies & !Bitboard::of(their_king);
        let loose = targets & !self.theirs.once;
        let flees = usize::from(self.endangered.contains(from));
        let left_in_danger = self.endangered & !Bitboard::of(from);
        let (to_last, from_last, last_captured) = self.last.map_or((8, 8, 0), |last| {
            (distance(to, last.to()), distance(from, last.to()), optional_index(last.captured))
        });
        let answers_last = self.last.is_some_and(|last| reach.contains(last.to()));
        let on_file = |color| usize::from((pawns(color) & Bitboard::file(to.file())).any());
        let ahead = attacks::between(to, Square::at(to.file(), us.rank(7)));
        let is_passed = (ahead & (pawns(!us) | self.theirs.by_role[0])).is_empty();
        let nearer =
            (distance(from, their_king).cmp(&distance(to, their_king)) as isize + 1) as usize;
        let mobility =
            ((reach & !board.by_color(us) & !self.theirs.by_role[0]).len() as usize).min(15);
        let shields = left_in_danger.fold(false, |shields, piece| {
            let is_aimed_at = (attacks::ray(piece, to) & enemies & self.sliders()).any();
            shields | is_aimed_at & (straight | diagonal).contains(piece)
        });
        let from_defence = usize::from(self.ours.once.contains(from))
            + usize::from(self.ours.twice.contains(from));
        let in_check = usize::from(self.position.is_check());
        let rank = usize::from(us.rank(to.rank()));
        let (phase, special) = (self.phase, mv.kind as usize);

        let mut biases = [
            pack([
                (role, 6),
                (cheapest, 6),
                (count(attackers), 3),
                (count(defenders), 3),
                (takes, 2),
            ]),
            pack([
                (role, 6),
                (captured, 7),
                (usize::from(attackers.any()), 2),
                (is_safe, 2),
                (phase, 4),
            ]),
            pack([
                (role, 6),
                (usize::from(self.cheapest[from as usize]), 6),
                (from_defence, 3),
                (usize::from(self.theirs.twice.contains(from)), 2),
                (is_safe, 2),
                (takes, 2),
            ]),
            pack([
                (role, 6),
                (direct, 2),
                (usize::from(uncovers), 2),
                (is_safe, 2),
                (takes, 2),
                (phase, 4),
                (usize::from(loose.any()), 2),
            ]),
            pack([(role, 6), (self.dearest(targets), 7), (self.dearest(loose), 7), (is_safe, 2)]),
            pack([(to_last, 9), (last_captured, 7), (captured, 7), (is_safe, 2)]),
            pack([
                (role, 6),
                (from_last, 9),
                (flees, 2),
                (usize::from(answers_last), 2),
                (is_safe, 2),
            ]),
            pack([
                (self.dearest(left_in_danger), 7),
                (usize::from((reach & left_in_danger).any()), 2),
                (usize::from(shields), 2),
                (captured, 7),
                (direct, 2),
                (is_safe, 2),
            ]),
            pack([(role, 6), (distance(to, their_king), 8), (nearer, 3), (phase, 4)]),
            pack([
                (role, 6),
                (rank, 8),
                (on_file(us), 2),
                (on_file(!us), 2),
                (usize::from(is_passed), 2),
                (phase / 2, 2),
            ]),
            pack([(role, 6), (mobility, 16), (phase, 4), (is_safe, 2)]),
            pack([(role, 6), (distance(from, to), 8), (in_check, 2), (takes, 2), (phase, 4)]),
            pack([
                (special, 5),
                (optional_index(mv.promotion), 7),
                (phase, 4),
                (is_safe, 2),
                (count(targets), 3),
            ]),
        ];
        biases.iter_mut().enumerate().for_each(|(nth, at)| *at += nth * VALUES_PER_TRAIT);
        let rows = [3 * PLACES + self.place(mv.role, from), 4 * PLACES + self.place(mv.role, to)];
        MoveFeatures { rows, biases }
    }

    #[inline(always)]
    fn sliders(&self) -> Bitboard {
        self.position.board().straight_sliders() | self.position.board().diagonal_sliders()
    }
}
