//! A move, with all that is needed to play it and to describe it.

use super::{Color, Role, Square, Wing};

/// A legal move of the [`Position`](crate::Position) that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(8))]
pub struct Move {
    pub(crate) role: Role,
    /// The square that the piece goes to. In castling it is the rook's square, because in Chess960
    /// the king's landing square does not tell the move.
    pub(crate) target: Square,
    pub(crate) from: Square,
    pub(crate) captured: Option<Role>,
    pub(crate) promotion: Option<Role>,
    pub(crate) kind: MoveKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MoveKind {
    Normal,
    EnPassant,
    Castle,
    /// A piece from the hand, in Crazyhouse. Its `from` is the same as its `target`.
    Drop,
    /// A pass. Its role and squares mean nothing.
    Null,
}

/// An ordinary move: one piece goes from square to square, and stays what it is.
///
/// It is oversized on purpose. A value of eight bytes is passed as one integer, and packing and
/// unpacking that would cost the replay loop a tenth of its instructions.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct SimpleMove {
    pub color: Color,
    pub role: Role,
    pub from: Square,
    pub to: Square,
    pub captured: Option<Role>,
}

impl SimpleMove {
    #[inline(always)]
    pub fn to_move(self) -> Move {
        Move::normal(self.role, self.from, self.to, self.captured)
    }
}

impl Move {
    pub(crate) const NULL: Self =
        Self { kind: MoveKind::Null, ..Self::normal(Role::King, Square::A1, Square::A1, None) };

    #[inline(always)]
    pub(crate) const fn normal(
        role: Role,
        from: Square,
        to: Square,
        captured: Option<Role>,
    ) -> Self {
        Self { kind: MoveKind::Normal, role, from, target: to, captured, promotion: None }
    }

    #[inline(always)]
    pub(crate) const fn en_passant(from: Square, to: Square) -> Self {
        Self { kind: MoveKind::EnPassant, ..Self::normal(Role::Pawn, from, to, Some(Role::Pawn)) }
    }

    #[inline(always)]
    pub(crate) const fn castle(king: Square, rook: Square) -> Self {
        Self { kind: MoveKind::Castle, ..Self::normal(Role::King, king, rook, None) }
    }

    /// The piece that moves: the king in castling, the pawn in a promotion.
    pub fn role(self) -> Role {
        self.role
    }

    /// The square that the piece leaves.
    pub fn from(self) -> Square {
        self.from
    }

    /// The square that the piece lands on: the king's, in castling.
    #[inline]
    pub fn to(self) -> Square {
        self.wing().map_or(self.target, |wing| wing.king_landing(self.from))
    }

    /// The piece that is taken.
    pub fn captured(self) -> Option<Role> {
        self.captured
    }

    /// What the pawn becomes.
    pub fn promotion(self) -> Option<Role> {
        self.promotion
    }

    /// Whether the move castles.
    #[inline(always)]
    pub fn is_castle(self) -> bool {
        self.kind == MoveKind::Castle
    }

    /// Whether the move captures en passant.
    #[inline(always)]
    pub fn is_en_passant(self) -> bool {
        self.kind == MoveKind::EnPassant
    }

    #[inline(always)]
    pub(crate) fn is_null(self) -> bool {
        self.kind == MoveKind::Null
    }

    /// Bytes that only equal moves share. Every field is named, so that a new one does not compile
    /// until they cover it.
    #[inline(always)]
    #[cfg(feature = "commands")]
    pub(crate) fn to_bytes(self) -> [u8; 4] {
        let Self { kind, role, captured, promotion, from, target } = self;
        let number = |role: Option<Role>| role.map_or(0, |role| role as u8);
        let roles = number(captured) << 4 | number(promotion);
        [from as u8, target as u8, (kind as u8) << 4 | role as u8, roles]
    }

    /// The move whose `to_bytes` these are.
    #[inline]
    #[cfg(feature = "commands")]
    pub(crate) fn from_bytes([from, target, what, roles]: [u8; 4]) -> Self {
        use MoveKind::{Castle, Drop, EnPassant, Normal, Null};
        let role = |number: u8| Role::ALL.get(Role::King as usize - usize::from(number)).copied();
        Self {
            from: Square::new(from.into()),
            target: Square::new(target.into()),
            kind: [Normal, EnPassant, Castle, Drop, Null][usize::from(what >> 4)],
            role: role(what & 15).unwrap_or(Role::King),
            captured: role(roles >> 4),
            promotion: role(roles & 15),
        }
    }

    /// The side that the move castles to.
    #[inline(always)]
    pub(crate) fn wing(self) -> Option<Wing> {
        self.is_castle().then(|| Wing::of(self.from, self.target))
    }

    /// Where the captured piece stood.
    #[inline(always)]
    pub(crate) fn captured_square(self) -> Square {
        if self.is_en_passant() {
            Square::at(self.target.file(), self.from.rank())
        } else {
            self.target
        }
    }
}
