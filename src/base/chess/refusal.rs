//! Why a move can't be played, in a player's words.

use super::attacks::between;
use super::resolve::promotion_fits;
use super::square::{file_letter, rank_digit};
use super::{
    Bitboard, Board, Form, Line, Move, MoveError, Notation, Position, Reason, Role, Rules, San,
    Square, Unresolved, Wing, label,
};

type Why = (Reason, String);

/// `a`, `a and b`, `a, b and c`.
fn listed(items: impl Iterator<Item = String>, last_joint: &str) -> String {
    let items: Vec<_> = items.collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => {
            format!("{} {last_joint} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}

impl Board {
    /// `the knight on c3 and the bishop on b4`
    pub(super) fn name_pieces(&self, squares: impl Into<Bitboard>) -> String {
        let name = |square| Some(format!("the {} on {square}", self.role_at(square)?));
        listed(squares.into().filter_map(name), "and")
    }
}

impl<R: Rules> Line<R> {
    /// Explains why `resolve` turned `san` down.
    pub fn refuse(&self, san: &San, unresolved: Unresolved) -> MoveError {
        let position = self.position();
        let settled = san.settled(&position.board(), position.turn());
        if unresolved == Unresolved::Ambiguous {
            let fitting = position.legal_moves().into_iter().filter(|&mv| settled.fits(mv));
            let mut names: Vec<_> = fitting.map(|mv| Notation::San.spell(position, mv)).collect();
            names.sort();
            return MoveError::plain(format!("it could be {}", listed(names.into_iter(), "or")));
        }
        let (reason, message) = match position.standard() {
            Some(position) if position.has_legal_move() => match settled.form {
                Form::Castle(wing) => {
                    position.why_no_castling(wing, || self.loss_of_castling(wing))
                }
                _ => position.why_illegal(san, &settled),
            },
            _ if position.has_legal_move() => {
                return MoveError::plain("the rules of this variant don't allow it");
            }
            _ if position.variant_decision().is_some() => {
                (Reason::GameOver, "the game is over".into())
            }
            _ => {
                let state = if position.is_check() { "checkmated" } else { "stalemated" };
                (Reason::GameOver, format!("the game is over: {} is {state}", position.turn()))
            }
        };
        MoveError { reason: Some(reason), message }
    }

    /// How the side to move lost its right to castle, if that happened in this line.
    fn loss_of_castling(&self, wing: Wing) -> Option<String> {
        let us = self.position().turn();
        let rook_of = |position: &R| position.standard()?.castling_rook(us, wing);
        let (before, mv) = self.past().filter(|(before, _)| rook_of(before).is_some()).last()?;
        let what = match (before.turn() == us, mv.role) {
            (true, Role::King) if mv.is_castle() => format!("{us} has already castled"),
            (true, Role::King) => "the king moved".into(),
            (true, _) => format!("the rook left {}", mv.from),
            (false, _) => format!("the rook on {} was captured", mv.target),
        };
        Some(format!("{what} with {}", label(&before, &Notation::San.spell(&before, mv))))
    }
}

impl Position {
    fn name(&self, squares: impl Into<Bitboard>) -> String {
        self.board.name_pieces(squares)
    }

    fn why_no_castling(&self, wing: Wing, loss: impl FnOnce() -> Option<String>) -> Why {
        let king = self.king(self.turn);
        let Some(rook) = self.castling_rook(self.turn, wing) else {
            let cause = loss().map_or_else(String::new, |loss| format!(": {loss}"));
            return (
                Reason::CastlingRights,
                format!("{} has no right to castle {}{cause}", self.turn, wing.name()),
            );
        };
        let blockers = self.castling_blockers(king, rook);
        match self.castling_danger(self.turn, king, rook).filter(|_| blockers.is_empty()) {
            None => {
                (Reason::CastlingBlocked, format!("the way is blocked by {}", self.name(blockers)))
            }
            Some(square) => {
                let occupied = self.board.occupied() ^ king ^ rook;
                let attackers = if self.is_check() {
                    self.checkers
                } else {
                    self.board.attackers(square, !self.turn, occupied)
                };
                let peril = match square {
                    _ if self.is_check() => format!("on {king} can't castle out of check from"),
                    _ if square == wing.king_landing(king) => {
                        format!("would land on {square}, which is attacked by")
                    }
                    _ => format!("would cross {square}, which is attacked by"),
                };
                (Reason::CastlingAttacked, format!("the king {peril} {}", self.name(attackers)))
            }
        }
    }

    /// `written` is kept beside `san`, its settled form, to be tried for the other side.
    fn why_illegal(&self, written: &San, san: &San) -> Why {
        match san.form {
            Form::Null => (
                Reason::KingInCheck,
                format!("a player can't pass in check from {}", self.name(self.checkers)),
            ),
            Form::Drop => (Reason::NoSuchPiece, "only Crazyhouse has pieces to drop".into()),
            Form::Plain => (self.attempts(san).filter_map(|mv| self.why_unsafe(mv)).min())
                .or_else(|| self.why_no_promotion(san))
                .or_else(|| self.why_no_way(san))
                .or_else(|| self.why_not_our_turn(written))
                .unwrap_or_else(|| self.why_no_piece(san)),
            _ => self.why_not_our_turn(written).unwrap_or_else(|| {
                (Reason::NoSuchPiece, format!("{} has no piece{}", self.turn, named_origin(san)))
            }),
        }
    }

    fn why_unsafe(&self, mv: Move) -> Option<Why> {
        let (attackers, king) = (self.attackers_after(mv), self.name(self.king(self.turn)));
        let by = self.name(attackers);
        Some(match () {
            () if attackers.is_empty() => return None,
            () if mv.role == Role::King => (
                Reason::IntoCheck,
                format!("the king would be in check on {} from {by}", mv.target),
            ),
            () if (attackers & self.checkers).any() => (
                Reason::KingInCheck,
                format!("{king} is in check from {}", self.name(attackers & self.checkers)),
            ),
            () if mv.is_en_passant() => {
                (Reason::Pinned, format!("taking en passant would expose {king} to {by}"))
            }
            () => (Reason::Pinned, format!("{} is pinned to {king} by {by}", self.name(mv.from))),
        })
    }

    fn why_no_promotion(&self, san: &San) -> Option<Why> {
        let message = match san.promotion {
            _ if promotion_fits(san) => return None,
            None if (san.reach(self.turn) & self.ours(Role::Pawn)).is_empty() => return None,
            None => format!("the pawn must become a queen, rook, bishop or knight on {}", san.to),
            Some(_) if san.role != Role::Pawn => {
                format!("only a pawn promotes, not a {}", san.role)
            }
            Some(role) if Bitboard::BACK_RANKS.contains(san.to) => {
                format!("a pawn can't become a {role}")
            }
            Some(_) => format!("a pawn promotes on the last rank, not on {}", san.to),
        };
        Some((Reason::Promotion, message))
    }

    /// For a piece that moves that way on an empty board.
    fn why_no_way(&self, san: &San) -> Option<Why> {
        let (to, occupied) = (san.to, self.board.occupied());
        let origins = san.reach(self.turn) & self.ours(san.role);
        let from = origins.min_by_key(|&from| (between(from, to) & occupied).len())?;
        let mover = self.name(from);
        if self.board.by_color(self.turn).contains(to) {
            let own = self.board.role_at(to)?;
            return Some((
                Reason::OwnPiece,
                format!("{mover} can't go to {to}, where {}'s own {own} stands", self.turn),
            ));
        }
        let is_pawn = san.role == Role::Pawn;
        if !(is_pawn && san.is_pawn_capture()) {
            let blocked = |from| {
                let path = if is_pawn { between(from, to) | to } else { between(from, to) };
                let nearest =
                    (path & occupied).min_by_key(|&square| between(from, square).len())?;
                Some(format!("{} is blocked by {}", self.name(from), self.name(nearest)))
            };
            return Some((Reason::Blocked, listed(origins.filter_map(blocked), "and")));
        }
        let beside = Square::at(to.file(), from.rank());
        Some(
            if from.rank() == self.turn.rank(4)
                && self.board.pieces(!self.turn, Role::Pawn).contains(beside)
            {
                let rule = "could be taken en passant only right after a double step";
                (Reason::EnPassant, format!("{to} is empty, and {} {rule}", self.name(beside)))
            } else {
                (
                    Reason::NothingToCapture,
                    format!("there is nothing on {to} for {mover} to capture"),
                )
            },
        )
    }

    fn why_not_our_turn(&self, san: &San) -> Option<Why> {
        // Our king may be in check, and it is not to be had.
        let mv = self
            .after(Move::NULL)
            .resolve(san)
            .ok()
            .filter(|mv| mv.captured != Some(Role::King))?;
        let (us, them) = (self.turn, (!self.turn).name());
        let piece = format!("the {them} {} on {}", mv.role, mv.from);
        Some((
            Reason::WrongTurn,
            format!("it is {us}'s turn, and only {piece} can go to {}", mv.to()),
        ))
    }

    fn why_no_piece(&self, san: &San) -> Why {
        let (us, role, to) = (self.turn, san.role, san.to);
        let pieces = self.ours(role) & san.hinted();
        let message = match pieces.len() {
            0 if self.ours(role).is_empty() => {
                return (Reason::NoSuchPiece, format!("{us} has no {role}"));
            }
            0 => return (Reason::NoSuchPiece, format!("{us} has no {role}{}", named_origin(san))),
            _ if pieces.contains(to) => format!("the {role} is on {to} already"),
            1 => format!("{} can't reach {to}", self.name(pieces)),
            _ => format!(
                "the {role}s on {} can't reach {to}",
                listed(pieces.map(|from| from.to_string()), "and")
            ),
        };
        (Reason::Unreachable, message)
    }
}

/// ` on g1`, ` on the g-file` or ` on rank 1`. A pawn's step names its file.
fn named_origin(san: &San) -> String {
    match (san.file.get(), san.rank.get()) {
        (Some(file), Some(rank)) => format!(" on {}", Square::at(file, rank)),
        (None, Some(rank)) => format!(" on rank {}", rank_digit(rank)),
        (file, None) => format!(" on the {}-file", file_letter(file.unwrap_or(san.to.file()))),
    }
}
