//! A legal position of standard chess or Chess960, and how a move changes it.

use std::hint::{cold_path, select_unpredictable};

use super::{
    Bitboard, Board, Color, Move, MoveKind, Piece, Role, SimpleMove, Square, Wing, attacks,
};

/// A position of standard chess or Chess960. It always has one king a side, no pawn on a back
/// rank, and no check to the side that has just moved.
///
/// ```
/// use pgnkit::{Position, State};
///
/// let mut position = Position::default();
/// assert_eq!(position.legal_moves().len(), 20);
/// for text in ["f3", "e5", "g2g4", "Qh4"] {
///     position.play_move(position.parse_move(text)?)?;
/// }
/// assert_eq!(position.state(), State::Checkmate);
/// # Ok::<(), pgnkit::MoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    pub(super) board: Board,
    /// The enemy pieces that attack the king of the side to move, which is "our" king below.
    pub(super) checkers: Bitboard,
    /// The enemy sliders that share a line with our king, whatever stands between.
    pub(super) aligned_sliders: Bitboard,
    /// Our king.
    pub(super) king: Square,
    /// The rooks that were given castling rights, and their kings, for as long as they stay put.
    pub(super) unmoved: Bitboard,
    /// The square that a pawn has just passed over, whether or not it can be taken there.
    pub(super) skipped: Bitboard,
    /// The plies since the last capture or pawn move.
    pub(super) halfmoves: u32,
    pub(super) fullmoves: u32,
    pub(super) turn: Color,
    /// Whether the game is one of Chess960. This only changes how UCI spells castling.
    pub(super) chess960: bool,
}

/// The start position.
impl Default for Position {
    fn default() -> Self {
        Self::START
    }
}

impl Position {
    pub(crate) const START: Self = Self {
        board: Board::START,
        checkers: Bitboard::EMPTY,
        aligned_sliders: Bitboard::EMPTY,
        king: Square::E1,
        unmoved: Bitboard(0x9100_0000_0000_0091),
        skipped: Bitboard::EMPTY,
        halfmoves: 0,
        fullmoves: 1,
        turn: Color::White,
        chess960: false,
    };

    /// The position that so many legal `plies` have led to from the usual start.
    #[inline]
    pub(crate) fn reached(
        board: Board,
        unmoved: Bitboard,
        skipped: Bitboard,
        halfmoves: u32,
        plies: usize,
    ) -> Self {
        let (turn, fullmoves) = (Color::BOTH[plies % 2], plies as u32 / 2 + 1);
        let mut position = Self { board, unmoved, skipped, halfmoves, fullmoves, ..Self::START };
        position.give_turn_to(turn);
        let Self { board, king, .. } = &position;
        position.checkers = board.attackers(*king, !turn, board.occupied());
        position
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The plies since the last capture or pawn move, which the fifty-move rule counts.
    ///
    /// ```
    /// let position: pgnkit::Position = "4k3/8/8/8/8/8/8/R3K3 b - - 7 52".parse()?;
    /// assert_eq!((position.halfmove_clock(), position.fullmove_number()), (7, 52));
    /// # Ok::<(), pgnkit::FenError>(())
    /// ```
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmoves
    }

    /// The number of the next move. It starts at 1, and grows after each move of Black.
    pub fn fullmove_number(&self) -> u32 {
        self.fullmoves
    }

    /// What stands on `square`.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.checkers.any()
    }

    #[inline(always)]
    #[cfg(feature = "commands")]
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    #[cfg(feature = "commands")]
    pub(crate) fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Where the king of a side stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.board.pieces(color, Role::King).lowest()
    }

    /// The squares of the pieces of one kind that the side to move has.
    #[inline(always)]
    pub(crate) fn ours(&self, role: Role) -> Bitboard {
        self.board.pieces(self.turn, role)
    }

    /// The enemy pieces that would attack our king after `mv`, which must not be castling.
    #[inline(always)]
    pub(super) fn attackers_after(&self, mv: Move) -> Bitboard {
        self.attackers_of_king_on(
            select_unpredictable(mv.role == Role::King, mv.target, self.king),
            mv,
        )
    }

    /// The same, for a caller that knows where the king will stand.
    #[inline(always)]
    pub(super) fn attackers_of_king_on(&self, king: Square, mv: Move) -> Bitboard {
        let standing = self.board.occupied() & !(Bitboard::of(mv.from) | mv.captured_square());
        self.board.attackers(king, !self.turn, standing | mv.target) & standing
    }

    /// Our pawns that can legally capture en passant.
    #[inline(always)]
    pub(super) fn en_passant_takers(&self) -> Bitboard {
        let Some(to) = self.skipped.first() else { return Bitboard::EMPTY };
        let beside = attacks::pawn(!self.turn, to) & self.ours(Role::Pawn);
        beside.filter(|&from| self.attackers_after(Move::en_passant(from, to)).is_empty()).collect()
    }

    /// The square on which a pawn can capture en passant. There is none unless that is legal.
    ///
    /// ```
    /// use pgnkit::{Position, Square};
    ///
    /// let position: Position = "4k3/8/8/3Pp3/8/8/8/4K3 w - e6".parse()?;
    /// assert_eq!(position.en_passant_square(), Some(Square::E6));
    /// let no_pawn_beside: Position = "4k3/8/8/4p3/8/8/8/4K3 w - e6".parse()?;
    /// assert_eq!(no_pawn_beside.en_passant_square(), None);
    /// # Ok::<(), pgnkit::FenError>(())
    /// ```
    #[inline]
    pub fn en_passant_square(&self) -> Option<Square> {
        self.skipped.first().filter(|_| self.en_passant_takers().any())
    }

    /// Plays a move that is legal here, or a null move when not in check.
    #[inline(always)]
    pub(crate) fn play(&mut self, mv: Move) {
        if mv.kind == MoveKind::Normal && mv.promotion.is_none() {
            self.play_simple(SimpleMove {
                color: self.turn,
                role: mv.role,
                from: mv.from,
                to: mv.target,
                captured: mv.captured,
            });
        } else {
            self.play_special(mv);
        }
    }

    /// Plays an ordinary legal move.
    #[inline(always)]
    pub(crate) fn play_simple(&mut self, simple: SimpleMove) {
        let SimpleMove { color: us, role, from, to, captured } = simple;
        let piece = Piece { color: us, role };
        self.board.move_piece(piece, from, to, captured);
        self.unmoved &= !(Bitboard::of(from) | to);
        let is_pawn = role == Role::Pawn;
        self.skipped = select_unpredictable(is_pawn, attacks::path(from, to), Bitboard::EMPTY);
        self.count_move(us, is_pawn | captured.is_some());

        let (king, occupied) = (self.king, self.board.occupied());
        self.checkers = if (attacks::ray(king, from) & self.aligned_sliders).is_empty() {
            // Nothing can have been uncovered, so only the piece that has moved may give check.
            let is_clear = (attacks::between(king, to) & occupied).is_empty();
            attacks::threats(piece, king) & Bitboard(u64::from(is_clear) << to as u8)
        } else {
            cold_path();
            self.board.attackers(king, us, occupied)
        };
    }

    #[inline(always)]
    fn count_move(&mut self, mover: Color, is_irreversible: bool) {
        self.halfmoves = select_unpredictable(is_irreversible, 0, self.halfmoves + 1);
        self.fullmoves += mover as u32;
        self.give_turn_to(!mover);
    }

    /// Sets the side to move, its `king` and the `aligned_sliders`. The caller sets `checkers`.
    #[inline(always)]
    pub(super) fn give_turn_to(&mut self, color: Color) {
        (self.turn, self.king) = (color, self.king(color));
        self.aligned_sliders = self.board.aligned_sliders(self.king, !color);
    }

    /// Plays castling, en passant, a promotion or a null move.
    #[inline(never)]
    fn play_special(&mut self, mv: Move) {
        if !mv.is_null() {
            self.move_pieces(mv);
        }
        self.skipped = Bitboard::EMPTY;
        self.count_move(self.turn, mv.role == Role::Pawn);
        self.checkers = self.board.attackers(self.king, !self.turn, self.board.occupied());
    }

    fn move_pieces(&mut self, mv: Move) {
        let color = self.turn;
        self.unmoved &= !(Bitboard::of(mv.from) | mv.target);
        self.board.remove(mv.from, Piece { color, role: mv.role });
        if let Some(role) = mv.captured {
            self.board.remove(mv.captured_square(), Piece { color: !color, role });
        }
        if mv.is_castle() {
            let rook = Piece { color, role: Role::Rook };
            self.board.remove(mv.target, rook);
            self.board.put(Wing::of(mv.from, mv.target).rook_landing(mv.from), rook);
        }
        self.board.put(mv.to(), Piece { color, role: mv.promotion.unwrap_or(mv.role) });
    }

    /// Whether a legal move gives check. Most moves need not be played to see that.
    #[inline(always)]
    pub(crate) fn gives_check(&self, mv: Move) -> bool {
        let (king, board) = (self.king(!self.turn), &self.board);
        let uncovered = attacks::ray(king, mv.from) & board.aligned_sliders(king, self.turn);
        let direct = attacks::threats(Piece { color: self.turn, role: mv.role }, king);
        let is_special = mv.kind != MoveKind::Normal || mv.promotion.is_some();
        (is_special | uncovered.any() | direct.contains(mv.target)) && self.after(mv).is_check()
    }

    /// The position after a legal move.
    #[inline(always)]
    pub(crate) fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.play(mv);
        next
    }
}
