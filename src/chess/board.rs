//! Where the pieces stand, under any rules, and how much material each side has.

use std::hint::select_unpredictable;

use super::{Bitboard, Color, Piece, Role, Square, attacks};

/// Any placement of pieces, legal or not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    /// Slot 0 stays empty. It lets a move that takes nothing clear "no role" without a branch.
    by_role: [Bitboard; 7],
    by_color: [Bitboard; 2],
    roles: [Option<Role>; 64],
}

impl Board {
    pub const EMPTY: Self =
        Self { by_role: [Bitboard::EMPTY; 7], by_color: [Bitboard::EMPTY; 2], roles: [None; 64] };

    pub const START: Self = {
        use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
        let mut board = Self::EMPTY;
        let mut index = 0;
        while index < 16 {
            let (color, file) = (Color::BOTH[index / 8], index % 8);
            let role = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook][file];
            board.put(Square::at(file as u8, color.rank(0)), Piece { color, role });
            board.put(Square::at(file as u8, color.rank(1)), Piece { color, role: Pawn });
            index += 1;
        }
        board
    };

    /// The three must agree, and the first of `by_role` must be empty.
    #[inline]
    pub(super) fn of(
        by_role: [Bitboard; 7],
        by_color: [Bitboard; 2],
        roles: [Option<Role>; 64],
    ) -> Self {
        Self { by_role, by_color, roles }
    }

    /// The board with these squares for each role, from the pawn to the king, and for each side.
    #[inline]
    pub fn from_sets(by_role: [Bitboard; 6], by_color: [Bitboard; 2]) -> Self {
        // The three bits of the roles' numbers are worked out for a rank at a time.
        let [pawns, knights, bishops, rooks, queens, kings] = by_role;
        let bits = [pawns | bishops | queens, knights | bishops | kings, rooks | queens | kings];
        let mut numbers = [[0; 8]; 8];
        for (rank, numbers) in numbers.iter_mut().enumerate() {
            let spread = |bit: usize| bits[bit].bytes_of_rank(rank as u8) << bit;
            *numbers = (spread(0) | spread(1) | spread(2)).to_le_bytes();
        }
        let roles = std::array::from_fn(|square| match numbers.as_flattened()[square] {
            1 => Some(Role::Pawn),
            2 => Some(Role::Knight),
            3 => Some(Role::Bishop),
            4 => Some(Role::Rook),
            5 => Some(Role::Queen),
            6 => Some(Role::King),
            _ => None,
        });
        let by_role = [Bitboard::EMPTY, pawns, knights, bishops, rooks, queens, kings];
        Self { by_role, by_color, roles }
    }

    /// A byte for each square of a rank, the a-file lowest: the number of its role, or else 0.
    #[inline(always)]
    pub(super) fn roles_of_rank(&self, rank: u8) -> u64 {
        let (roles, mut bytes) = (&self.roles.as_chunks::<8>().0[usize::from(rank % 8)], [0; 8]);
        for file in 0..8 {
            bytes[file] = roles[file].map_or(0, |role| role as u8);
        }
        u64::from_le_bytes(bytes)
    }

    /// Puts a piece on an empty square.
    #[inline(always)]
    pub const fn put(&mut self, square: Square, piece: Piece) {
        debug_assert!(self.roles[square as usize].is_none());
        self.by_role[piece.role as usize].0 |= Bitboard::of(square).0;
        self.by_color[piece.color as usize].0 |= Bitboard::of(square).0;
        self.roles[square as usize] = Some(piece.role);
    }

    /// Removes `piece`, which stands on `square`.
    #[inline(always)]
    pub fn remove(&mut self, square: Square, piece: Piece) {
        debug_assert_eq!(self.piece_at(square), Some(piece));
        self.by_role[piece.role as usize] ^= square;
        self.by_color[piece.color as usize] ^= square;
        self.roles[square as usize] = None;
    }

    /// Moves `piece`, and removes the enemy `captured` from where it lands.
    #[inline(always)]
    pub fn move_piece(&mut self, piece: Piece, from: Square, to: Square, captured: Option<Role>) {
        debug_assert_eq!((self.piece_at(from), self.role_at(to)), (Some(piece), captured));
        let (target, path) = (Bitboard::of(to), Bitboard::of(from) | to);
        self.by_role[captured.map_or(0, |role| role as usize)] &= !target;
        self.by_color[!piece.color as usize] &= !target;
        self.by_role[piece.role as usize] ^= path;
        self.by_color[piece.color as usize] ^= path;
        self.roles[from as usize] = None;
        self.roles[to as usize] = Some(piece.role);
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color as usize]
    }

    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.by_role[role as usize]
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// Rooks and queens, of both sides.
    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard {
        self.by_role(Role::Rook) | self.by_role(Role::Queen)
    }

    /// Bishops and queens, of both sides.
    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.by_role(Role::Bishop) | self.by_role(Role::Queen)
    }

    #[inline(always)]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.roles[square as usize]
    }

    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = Color::BOTH[usize::from(self.by_color(Color::Black).contains(square))];
        Some(Piece { color, role: self.role_at(square)? })
    }

    /// The pieces of `color` that attack `square` when only `occupied` blocks their way.
    #[inline(always)]
    pub fn attackers(&self, square: Square, color: Color, occupied: Bitboard) -> Bitboard {
        // Attacks are symmetric, so look outward from the target.
        let mut attackers = self.by_color(color)
            & (attacks::knight(square) & self.by_role(Role::Knight)
                | attacks::pawn(!color, square) & self.by_role(Role::Pawn)
                | attacks::king(square) & self.by_role(Role::King));
        // Testing the few aligned sliders one by one avoids the large table of sliding attacks,
        // which would fill the cache. Each round tests two, so that the loop can be predicted.
        let mut sliders = self.aligned_sliders(square, color).0;
        loop {
            for _ in 0..2 {
                let path = attacks::between(square, Square::new(sliders.trailing_zeros()));
                let slider = sliders & sliders.wrapping_neg();
                attackers.0 |= select_unpredictable((path & occupied).is_empty(), slider, 0);
                sliders ^= slider;
            }
            if sliders == 0 {
                return attackers;
            }
        }
    }

    /// The sliders of `color` that share a line with `square`, whatever stands between.
    #[inline(always)]
    pub fn aligned_sliders(&self, square: Square, color: Color) -> Bitboard {
        self.by_color(color)
            & (attacks::straights(square) & self.straight_sliders()
                | attacks::diagonals(square) & self.diagonal_sliders())
    }

    /// Whether there are any `attackers`. This is cheaper where the answer is easy to predict.
    #[inline(always)]
    pub fn is_attacked(&self, square: Square, color: Color, occupied: Bitboard) -> bool {
        let straight = self.straight_sliders() & self.by_color(color);
        let diagonal = self.diagonal_sliders() & self.by_color(color);
        let leapers = attacks::knight(square) & self.by_role(Role::Knight)
            | attacks::pawn(!color, square) & self.by_role(Role::Pawn)
            | attacks::king(square) & self.by_role(Role::King);
        (leapers & self.by_color(color)).any()
            || (attacks::straights(square) & straight).any()
                && (attacks::rook(square, occupied) & straight).any()
            || (attacks::diagonals(square) & diagonal).any()
                && (attacks::bishop(square, occupied) & diagonal).any()
    }

    /// The worth of one side's pieces, in pawns.
    #[inline(always)]
    #[cfg(feature = "commands")]
    pub fn material(&self, color: Color) -> u32 {
        let mut sum = 0;
        for role in Role::ALL {
            sum += role.value() * self.pieces(color, role).len();
        }
        sum
    }

    /// White's material less Black's.
    #[cfg(feature = "commands")]
    pub fn material_balance(&self) -> i32 {
        self.material(Color::White) as i32 - self.material(Color::Black) as i32
    }

    /// Spells both sides' pieces, as in `KRPPvKR`.
    #[inline(always)]
    #[cfg(feature = "commands")]
    pub fn write_material(&self, out: &mut String) {
        const LETTERS: &str = "PPPPPPPPNNNNNNNNBBBBBBBBRRRRRRRRQQQQQQQQKKKKKKKK";
        for color in Color::BOTH {
            if color == Color::Black {
                out.push('v');
            }
            for role in Role::ALL {
                // Writing eight letters and cutting them back is quicker than a loop of unknown length.
                let end = out.len() + self.pieces(color, role).len() as usize;
                loop {
                    out.push_str(&LETTERS[8 * (role as usize - 1)..][..8]);
                    if out.len() >= end {
                        break out.truncate(end);
                    }
                }
            }
        }
    }

    /// Whether the kings are alone, or have only one minor piece or bishops all on one colour.
    pub fn is_insufficient_material(&self) -> bool {
        let others = self.occupied() ^ self.by_role(Role::King);
        let lone_knight = others == self.by_role(Role::Knight) && !others.several();
        let one_colour =
            (others & Bitboard::DARK).is_empty() || (others & !Bitboard::DARK).is_empty();
        lone_knight || others == self.by_role(Role::Bishop) && one_colour
    }

    /// A 64-bit hash of the placement and `seed`, the same on every run and machine.
    #[inline]
    pub fn fingerprint(&self, seed: u64) -> u64 {
        let mix = |hash: u64, set: &Bitboard| {
            let product = u128::from(hash ^ set.0 ^ 0x2d35_8dcc_aa6c_78a5) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        let start = mix(seed, &Bitboard::EMPTY);
        self.by_role[1..].iter().chain(&self.by_color[..1]).fold(start, mix)
    }
}
