//! What a written move says, in whatever notation, apart from any position.

use super::{Bitboard, Board, Color, Piece, Role, Square, Wing, attacks};

/// A move as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct San {
    pub role: Role,
    pub to: Square,
    pub marks: Marks,
    pub form: Form,
    pub(super) origin: Origin,
    pub(super) target: Target,
    pub promotion: Option<Role>,
    /// For each side, the set of squares where the piece could start on an empty board. Empty for
    /// every form that the quick path of `resolve` must leave alone. It is kept as bytes, so that
    /// no padding comes between it and the tag of a token.
    origins: [[u8; 8]; 2],
}

/// The file and the rank that a piece is said to come from, if any. They share one byte, so that
/// the lexer's table has two words to a cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Origin(u8);

impl Origin {
    const UNSAID: u8 = 8;
    const NONE: Self = Self(Self::UNSAID << 4 | Self::UNSAID);

    pub fn new(file: Option<u8>, rank: Option<u8>) -> Self {
        Self(rank.unwrap_or(Self::UNSAID) << 4 | file.unwrap_or(Self::UNSAID))
    }

    pub fn file(self) -> Option<u8> {
        (self.0 & Self::UNSAID == 0).then_some(self.0 & 7)
    }

    pub fn rank(self) -> Option<u8> {
        (self.0 >> 4 < Self::UNSAID).then_some(self.0 >> 4)
    }

    pub fn squares(self) -> Bitboard {
        self.file().map_or(Bitboard::FULL, Bitboard::file)
            & self.rank().map_or(Bitboard::FULL, Bitboard::rank)
    }
}

/// The shape of a written move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// An ordinary move whose kind of piece is known.
    Plain,
    /// Two squares and no letter: whatever stands on the first one moves.
    Squares,
    /// The move starts with `b`, which is either a file or a bishop in lower case.
    SmallB,
    Castle(Wing),
    Drop,
    Null,
    /// A capture such as `ed` or `BxN`. Its `to` says no more than [`San::targets`] does.
    Shorthand,
}

/// Which of `x`, `+` and `#` are written with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Marks(pub(super) u8);

bitflags::bitflags! {
    impl Marks: u8 {
        const CAPTURE = 1;
        const CHECK = 2;
        const MATE = 4;
    }
}

impl Marks {
    pub const NONE: Self = Self::empty();

    /// Whether there is a `+` exactly if `is_check`, and no `#`.
    #[inline(always)]
    pub fn matches_check(self, is_check: bool) -> bool {
        self.0 >> 1 == u8::from(is_check)
    }

    #[inline(always)]
    pub fn has(self, mark: Self) -> bool {
        self.intersects(mark)
    }
}

/// What a capture in shorthand says of its target. It takes one byte, as the lexer's table needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Target(u8);

impl Target {
    const VICTIM: u8 = 7;
    const HAS_FILE: u8 = 8;
    const HAS_RANK: u8 = 16;
    /// The target of a move that is not in shorthand.
    pub const SQUARE: Self = Self::new(None, true, true);

    pub const fn new(victim: Option<Role>, has_file: bool, has_rank: bool) -> Self {
        let victim = if let Some(role) = victim { role as u8 + 1 } else { 0 };
        Self(victim | (has_file as u8 * Self::HAS_FILE) | (has_rank as u8 * Self::HAS_RANK))
    }
}

impl San {
    /// The kind of piece that is said to be taken.
    pub fn victim(&self) -> Option<Role> {
        Role::ALL.into_iter().find(|&role| role as u8 + 1 == self.target.0 & Target::VICTIM)
    }

    /// The squares that the move may end on: `to`, or in shorthand its file or the whole board.
    pub fn targets(&self) -> Bitboard {
        match (self.target.0 & Target::HAS_FILE, self.target.0 & Target::HAS_RANK) {
            (0, _) => Bitboard::FULL,
            (_, 0) => Bitboard::file(self.to.file()),
            _ => Bitboard::of(self.to),
        }
    }

    pub(super) const fn new(form: Form, role: Role, to: Square) -> Self {
        let (origins, marks) = ([[0; 8]; 2], Marks::NONE);
        Self {
            origins,
            form,
            role,
            origin: Origin::NONE,
            target: Target::SQUARE,
            to,
            promotion: None,
            marks,
        }
    }

    #[inline(always)]
    pub fn quick_origins(&self, color: Color) -> Bitboard {
        Bitboard(u64::from_ne_bytes(self.origins[color as usize]))
    }

    /// Fills in `origins`, if the quick path can handle this move. This is the last step of parsing.
    pub(super) fn with_quick_origins(self) -> Self {
        let is_pawn = self.role == Role::Pawn;
        let simple = (self.form == Form::Plain
            || is_pawn && matches!(self.form, Form::Squares | Form::SmallB))
            && self.promotion.is_none()
            && !(is_pawn && Bitboard::BACK_RANKS.contains(self.to))
            && !(is_pawn && self.is_pawn_capture() != self.marks.has(Marks::CAPTURE));
        let origins = |color| self.reach(color).0.to_ne_bytes();
        if simple { Self { origins: Color::BOTH.map(origins), ..self } } else { self }
    }

    /// Whether this move, taken as a pawn's, leaves its file.
    pub fn is_pawn_capture(&self) -> bool {
        self.origin.file().map_or(self.marks.has(Marks::CAPTURE), |file| file != self.to.file())
    }

    /// The squares that the written file and rank leave for the piece to start on.
    pub fn hinted(&self) -> Bitboard {
        let is_push = self.role == Role::Pawn && !self.is_pawn_capture();
        let file = if is_push { Some(self.to.file()) } else { self.origin.file() };
        file.map_or(Bitboard::FULL, Bitboard::file)
            & self.origin.rank().map_or(Bitboard::FULL, Bitboard::rank)
    }

    /// The squares from which the piece would make this move on an empty board.
    pub fn reach(&self, color: Color) -> Bitboard {
        let backwards = if self.role != Role::Pawn || self.is_pawn_capture() {
            attacks::threats(Piece { color, role: self.role }, self.to)
        } else {
            let single = Bitboard::of(self.to).advanced(!color);
            single | single.advanced(!color) & Bitboard::rank(color.rank(1))
        };
        backwards & self.hinted()
    }

    /// The same move with what only the board can tell filled in: who stands on the first of two
    /// squares, whether a king's step is castling, and what a `b` is.
    pub fn settled(&self, board: &Board, turn: Color) -> Self {
        let mut san = *self;
        let from =
            self.origin.file().zip(self.origin.rank()).map(|(file, rank)| Square::at(file, rank));
        if let Some(piece) = from.and_then(|from| board.piece_at(from))
            && self.form == Form::Squares
            && piece.color == turn
        {
            (san.form, san.role) = (Form::Plain, piece.role);
        }
        if let Some(from) = from
            && san.form == Form::Plain
            && san.role == Role::King
            && board.pieces(turn, Role::King).contains(from)
            && [from.rank(), self.to.rank()] == [turn.rank(0); 2]
        {
            let two_steps = from.file() == 4 && matches!(self.to.file(), 2 | 6);
            if two_steps || board.pieces(turn, Role::Rook).contains(self.to) {
                san.form = Form::Castle(Wing::of(from, self.to));
            }
        }
        if self.form == Form::SmallB {
            let origin = Origin::new(None, san.origin.rank());
            let bishop = Self { role: Role::Bishop, origin, ..san };
            let stands = |san: &Self| (san.reach(turn) & board.pieces(turn, san.role)).any();
            if self.role == Role::Pawn && !stands(self) && (stands(&bishop) || self.to.file() > 2) {
                san = bishop;
            }
            san.form = Form::Plain;
        }
        san
    }
}
