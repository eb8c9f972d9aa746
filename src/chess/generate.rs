//! Every legal move of a position. Replaying a game needs none of this until its last ply.

use super::{Bitboard, Color, Move, Position, Role, Square, attacks};

/// Receives the legal moves in groups, so that a caller who only counts need not list them.
pub(super) trait MoveSink {
    /// The piece on `from`, not a pawn, may go to each of `targets`.
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard);
    /// A pawn may reach each of `targets` from the square whose index is lower by `step`.
    fn pawns(&mut self, step: i32, targets: Bitboard);
    /// Castling or en passant.
    fn special(&mut self, mv: Move);
}

/// Calls a function with each move.
struct Each<'a, F>(&'a Position, F);

impl<F: FnMut(Move)> MoveSink for Each<'_, F> {
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        for to in targets {
            self.1(Move::normal(role, from, to, self.0.board.role_at(to)));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, targets: Bitboard) {
        for to in targets {
            let mv = Move::normal(Role::Pawn, to.offset(-step), to, self.0.board.role_at(to));
            if Bitboard::BACK_RANKS.contains(to) {
                for role in Role::PROMOTIONS {
                    self.1(Move { promotion: Some(role), ..mv });
                }
            } else {
                self.1(mv);
            }
        }
    }

    #[inline(always)]
    fn special(&mut self, mv: Move) {
        self.1(mv);
    }
}

struct Count(u32);

impl MoveSink for Count {
    #[inline(always)]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i32, targets: Bitboard) {
        self.0 += targets.len() + 3 * (targets & Bitboard::BACK_RANKS).len();
    }

    #[inline(always)]
    fn special(&mut self, _: Move) {
        self.0 += 1;
    }
}

/// The lines from our king to each enemy slider that pins a piece, the slider included.
struct Pins {
    straight: Bitboard,
    diagonal: Bitboard,
}

impl Position {
    /// The legal moves, in no promised order.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.each_legal_move(|mv| moves.push(mv));
        moves
    }

    #[inline(always)]
    pub(crate) fn each_legal_move(&self, visit: impl FnMut(Move)) {
        self.generate(&mut Each(self, visit));
    }

    #[inline(always)]
    pub(crate) fn count_legal_moves(&self) -> u32 {
        let mut count = Count(0);
        self.generate(&mut count);
        count.0
    }

    pub(crate) fn has_legal_move(&self) -> bool {
        // Nearly always a pawn that no pin can hold has a free square before it.
        let king = self.king(self.turn);
        let free = self.ours(Role::Pawn) & !(attacks::straights(king) | attacks::diagonals(king));
        !self.is_check() && (free.advanced(self.turn) & !self.board.occupied()).any()
            || self.count_legal_moves() > 0
    }

    #[inline(always)]
    pub(super) fn generate(&self, sink: &mut impl MoveSink) {
        let (board, king) = (&self.board, self.king(self.turn));
        let (ours, occupied) = (board.by_color(self.turn), board.occupied());

        let mut steps = attacks::king(king) & !ours;
        for to in steps {
            if board.attackers(to, !self.turn, occupied ^ king).any() {
                steps ^= to;
            }
        }
        sink.piece(Role::King, king, steps);
        if self.checkers.several() {
            return;
        }

        let allowed = match self.checkers.first() {
            Some(checker) => attacks::between(king, checker) | checker,
            None => !ours,
        };
        let pins = self.pins(king);
        match self.turn {
            Color::White => self.generate_pawn_moves(Color::White, allowed, &pins, sink),
            Color::Black => self.generate_pawn_moves(Color::Black, allowed, &pins, sink),
        }
        for from in self.ours(Role::Knight) & !(pins.straight | pins.diagonal) {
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
        for from in self.en_passant_takers() {
            sink.special(Move::en_passant(from, self.skipped.lowest()));
        }
        for rook in self.castling_rooks(self.turn) {
            if let Some(mv) = self.castle_with(rook) {
                sink.special(mv);
            }
        }
    }

    #[inline(always)]
    fn pins(&self, king: Square) -> Pins {
        let (ours, theirs) = (self.board.by_color(self.turn), self.board.by_color(!self.turn));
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

        let (takers, prey) = (pawns & !pins.straight, self.board.by_color(!us) & allowed);
        for (sideways, edge) in [(-1, 0), (1, 7)] {
            let step = us.forward() + sideways;
            let strike = |pawns: Bitboard| {
                Bitboard((pawns & !Bitboard::file(edge)).0.rotate_left(step.rem_euclid(64) as u32))
            };
            let along_pins = strike(takers & pins.diagonal) & pins.diagonal;
            sink.pawns(step, (strike(takers & !pins.diagonal) | along_pins) & prey);
        }
    }
}
