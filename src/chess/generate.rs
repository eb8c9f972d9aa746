//! Every legal move of a position. Replaying a game needs none of this until its last ply.

use super::{Bitboard, Color, Move, Position, Role, Square, attacks};

/// Receives the legal moves in groups, so that a caller who only counts need not list them.
trait MoveSink {
    /// The piece on `from`, not a pawn, may go to each of `targets`.
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard);
    /// A pawn may reach each of `targets` from the square whose index is lower by `step`.
    fn pawns(&mut self, step: i32, targets: Bitboard);
    /// One move, such as castling or an en passant capture.
    fn single(&mut self, mv: Move);

    /// The targets that are of interest for a piece. Others may be left out.
    #[inline(always)]
    fn wanted(&self, _role: Role, _from: Square) -> Bitboard {
        Bitboard::FULL
    }
}

/// Calls the first function with each move whose target the second gives for its piece.
struct VisitMoves<'a, F, W>(&'a Position, F, W);

impl<F: FnMut(Move), W: Fn(Role, Square) -> Bitboard> MoveSink for VisitMoves<'_, F, W> {
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        for to in targets & self.wanted(role, from) {
            self.1(Move::normal(role, from, to, self.0.board.role_at(to)));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, targets: Bitboard) {
        for to in targets {
            let mv = Move::normal(Role::Pawn, to.offset(-step), to, self.0.board.role_at(to));
            if Bitboard::BACK_RANKS.contains(to) {
                for role in Role::PROMOTIONS {
                    self.single(Move { promotion: Some(role), ..mv });
                }
            } else {
                self.single(mv);
            }
        }
    }

    #[inline(always)]
    fn single(&mut self, mv: Move) {
        if self.wanted(mv.role, mv.from).contains(mv.target) {
            self.1(mv);
        }
    }

    #[inline(always)]
    fn wanted(&self, role: Role, from: Square) -> Bitboard {
        self.2(role, from)
    }
}

/// Counts the moves without making them.
struct CountMoves(u32);

impl MoveSink for CountMoves {
    #[inline(always)]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i32, targets: Bitboard) {
        self.0 += targets.len();
        if (targets & Bitboard::BACK_RANKS).any() {
            std::hint::cold_path();
            self.0 += 3 * (targets & Bitboard::BACK_RANKS).len();
        }
    }

    #[inline(always)]
    fn single(&mut self, _: Move) {
        self.0 += 1;
    }
}

/// Notes for each square where its piece may go.
struct CollectTargets<'a>(&'a Position, [u64; 64]);

impl MoveSink for CollectTargets<'_> {
    #[inline(always)]
    fn piece(&mut self, _: Role, from: Square, targets: Bitboard) {
        self.1[from as usize] |= targets.0;
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, targets: Bitboard) {
        for to in targets {
            self.1[to.offset(-step) as usize] |= Bitboard::of(to).0;
        }
    }

    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self.1[mv.from as usize] |= Bitboard::of(self.0.uci_target(mv)).0;
    }
}

/// The lines from our king to each enemy slider that pins a piece, the slider included.
#[derive(PartialEq)]
struct Pins {
    straight: Bitboard,
    diagonal: Bitboard,
}

impl Pins {
    const NONE: Self = Self { straight: Bitboard::EMPTY, diagonal: Bitboard::EMPTY };
}

impl Position {
    /// The legal moves, in no promised order.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.each_legal_move(|mv| moves.push(mv));
        moves
    }

    /// The legal moves as a mask: bit `to` of entry `from` is set if that move is legal, with the
    /// squares of UCI notation.
    pub fn legal_targets(&self) -> [u64; 64] {
        let mut targets = CollectTargets(self, [0; _]);
        crate::cpu::fastest(
            #[inline(always)]
            |_| self.generate(&mut targets),
        );
        targets.1
    }

    #[inline(always)]
    pub(crate) fn each_legal_move(&self, visit: impl FnMut(Move)) {
        self.each_legal_move_to(|_, _| Bitboard::FULL, visit);
    }

    /// Visits the moves that have one of the `targets` for their piece and its square.
    #[inline(always)]
    pub(crate) fn each_legal_move_to(
        &self,
        targets: impl Fn(Role, Square) -> Bitboard,
        visit: impl FnMut(Move),
    ) {
        self.generate(&mut VisitMoves(self, visit, targets));
    }

    #[inline(always)]
    #[cfg(feature = "commands")]
    pub(crate) fn count_legal_moves(&self) -> u32 {
        let mut count = CountMoves(0);
        self.generate(&mut count);
        count.0
    }

    pub(crate) fn has_legal_move(&self) -> bool {
        // Nearly always the king, or a pawn that can't be pinned, has a square to go to.
        let (king, occupied) = (self.king, self.board.occupied());
        let free = self.ours(Role::Pawn) & !(attacks::straights(king) | attacks::diagonals(king));
        let mut steps = attacks::king(king) & !self.board.by_color(self.turn);
        !self.is_check() && (free.advanced(self.turn) & !occupied).any()
            || Iterator::any(&mut steps, |to| {
                self.board.attackers(to, !self.turn, occupied ^ king).is_empty()
            })
            || self.has_move_without_king()
    }

    #[inline(never)]
    fn has_move_without_king(&self) -> bool {
        let mut count = CountMoves(0);
        self.generate_without_king(self.turn, &mut count);
        count.0 > 0
    }

    #[inline(always)]
    fn generate(&self, sink: &mut impl MoveSink) {
        // Compiling the code once for each side turns its shifts and ranks into constants.
        match self.turn {
            Color::White => self.generate_for(Color::White, sink),
            Color::Black => self.generate_for(Color::Black, sink),
        }
    }

    #[inline(always)]
    fn generate_for(&self, us: Color, sink: &mut impl MoveSink) {
        let (king, ours) = (self.king(us), self.board.by_color(us));
        let mut steps = attacks::king(king) & !ours & sink.wanted(Role::King, king);
        for to in steps {
            if self.board.is_attacked(to, !us, self.board.occupied() ^ king) {
                steps ^= to;
            }
        }
        sink.piece(Role::King, king, steps);
        self.generate_without_king(us, sink);
    }

    /// Generates all moves but the king's single steps.
    #[inline(always)]
    fn generate_without_king(&self, us: Color, sink: &mut impl MoveSink) {
        let (king, ours) = (self.king(us), self.board.by_color(us));
        let allowed = match self.checkers.first() {
            None => !ours,
            Some(_) if self.checkers.several() => return,
            Some(checker) => attacks::between(king, checker) | checker,
        };
        match self.pins(us) {
            // Most positions have no pin, so they get a copy of the code without the tests for pins.
            Pins::NONE => self.generate_plain_moves(us, allowed, &Pins::NONE, sink),
            pins => self.generate_plain_moves(us, allowed, &pins, sink),
        }
        if self.skipped.any() {
            for from in self.en_passant_takers() {
                sink.single(Move::en_passant(from, self.skipped.lowest()));
            }
        }
        for rook in self.castling_rooks(us) {
            if self.may_castle(us, king, rook) {
                sink.single(Move::castle(king, rook));
            }
        }
    }

    /// Generates the moves that end on an `allowed` square, except the king's and en passant.
    #[inline(always)]
    fn generate_plain_moves(
        &self,
        us: Color,
        allowed: Bitboard,
        pins: &Pins,
        sink: &mut impl MoveSink,
    ) {
        let board = &self.board;
        let (ours, occupied) = (board.by_color(us), board.occupied());
        self.generate_pawn_moves(us, allowed, pins, sink);
        for from in board.pieces(us, Role::Knight) & !(pins.straight | pins.diagonal) {
            sink.piece(Role::Knight, from, attacks::knight(from) & allowed);
        }
        let slider = |from, plain| {
            if board.by_role(Role::Queen).contains(from) { Role::Queen } else { plain }
        };
        let within =
            |from, lines: Bitboard| if lines.contains(from) { allowed & lines } else { allowed };
        for from in ours & board.diagonal_sliders() & !pins.straight {
            let targets = attacks::bishop(from, occupied) & within(from, pins.diagonal);
            sink.piece(slider(from, Role::Bishop), from, targets);
        }
        for from in ours & board.straight_sliders() & !pins.diagonal {
            let targets = attacks::rook(from, occupied) & within(from, pins.straight);
            sink.piece(slider(from, Role::Rook), from, targets);
        }
    }

    #[inline(always)]
    fn pins(&self, us: Color) -> Pins {
        let king = self.king(us);
        let (ours, theirs) = (self.board.by_color(us), self.board.by_color(!us));
        let lines = |sliders: Bitboard| {
            let mut lines = Bitboard::EMPTY;
            for slider in sliders & theirs {
                let path = attacks::between(king, slider);
                let shields = path & (ours | theirs);
                if !shields.several() && (shields & ours).any() {
                    lines |= path | slider;
                }
            }
            lines
        };
        Pins {
            straight: lines(attacks::straights(king) & self.board.straight_sliders()),
            diagonal: lines(attacks::diagonals(king) & self.board.diagonal_sliders()),
        }
    }

    #[inline(always)]
    fn generate_pawn_moves(
        &self,
        us: Color,
        allowed: Bitboard,
        pins: &Pins,
        sink: &mut impl MoveSink,
    ) {
        let (pawns, empty) = (self.board.pieces(us, Role::Pawn), !self.board.occupied());

        let pushers = pawns & !pins.diagonal;
        let along_pins = (pushers & pins.straight).advanced(us) & pins.straight;
        let single = ((pushers & !pins.straight).advanced(us) | along_pins) & empty;
        let double = (single & Bitboard::rank(us.rank(2))).advanced(us) & empty;
        sink.pawns(us.forward(), single & allowed);
        sink.pawns(2 * us.forward(), double & allowed);

        let (takers, enemies) = (pawns & !pins.straight, self.board.by_color(!us) & allowed);
        for (sideways, edge) in [(-1, 0), (1, 7)] {
            let step = us.forward() + sideways;
            let capture_targets = |pawns: Bitboard| {
                Bitboard((pawns & !Bitboard::file(edge)).0.rotate_left(step.rem_euclid(64) as u32))
            };
            let along_pins = capture_targets(takers & pins.diagonal) & pins.diagonal;
            sink.pawns(step, (capture_targets(takers & !pins.diagonal) | along_pins) & enemies);
        }
    }
}
