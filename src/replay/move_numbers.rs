//! The replay loop's checks on move numbers and on the side that their dots name.

use super::Code;
use super::hint::{Cause, QuotedMove};
use super::walk::Walk;
use crate::chess::{Color, Letters, Move, Notation, Rules, San};
use crate::pgn::{DottedNumber, Token, lex, tokens_from};

/// `12.` or `12...`
pub(super) fn spell_number(number: u32, side: Color) -> String {
    format!("{number}{}", [".", "..."][side as usize])
}

/// What is added to a line's count of plies to give `MoveNumber::plies` of a true number. The
/// line has `plies` up to `position`, and `shift` is added to its move numbers.
#[inline]
pub(super) fn ply_offset(position: &impl Rules, plies: usize, shift: u32) -> u64 {
    let number = u64::from(position.fullmoves().wrapping_add(shift));
    (2 * number + position.turn() as u64).wrapping_sub(plies as u64)
}

/// Whether `san` would be legal if the side to move passed.
fn is_legal_for_other_side<R: Rules>(position: &R, san: &San) -> bool {
    San::parse("--", Letters::English).and_then(|pass| position.resolve(&pass).ok()).is_some_and(
        |pass| {
            let mut passed = position.clone();
            passed.play(pass);
            passed.resolve(san).is_ok()
        },
    )
}

impl<R: Rules> Walk<'_, R> {
    /// The number that the game's text gives to a move from `position`.
    pub fn number_of(&self, position: &R) -> u32 {
        position.fullmoves().wrapping_add(self.number_shift.unwrap_or(0))
    }

    /// Checks the number at `at` against the count of moves, and its dots against the side to move.
    pub fn check_number(&mut self, number: u32, at: usize) {
        let position = self.line.position();
        if self.number_shift.is_none() {
            let shift = number.wrapping_sub(position.fullmoves());
            self.number_shift = Some(shift);
            self.ply_offset = ply_offset(position, self.line.plies(), shift);
        }
        if !self.findings.levels.shows(Code::MoveNumber) || self.has_reported_a_number() {
            return;
        }
        if number != self.number_of(position) {
            self.report_wrong_number(number, at);
        } else if DottedNumber::side_at(self.movetext.text, at) == Some(!position.turn()) {
            self.check_dots_of_next_move(at);
        }
    }

    /// One wrong number a game is enough. But one in a variation must not hide that the main line
    /// has lost moves.
    fn has_reported_a_number(&self) -> bool {
        self.reported[Code::MoveNumber as usize]
            || self.has_reported_variation_number && !self.parents.is_empty()
    }

    fn note_reported_number(&mut self) {
        match self.parents.is_empty() {
            true => self.reported[Code::MoveNumber as usize] = true,
            false => self.has_reported_variation_number = true,
        }
    }

    #[cold]
    fn report_wrong_number(&mut self, number: u32, at: usize) {
        let (turn, expected) = (self.line.position().turn(), self.number_of(self.line.position()));
        self.note_reported_number();
        self.report(Code::MoveNumber, at, |_| {
            format!("the number is {number}, but this is {turn}'s move {expected}")
        });
        // One wrong number is a typo. If the next number goes on from it, the moves are at fault.
        let goes_on =
            self.line.plies() > 0 && self.next_number(at, number) == number.checked_add(1);
        let cause = match i64::from(number) - i64::from(expected) {
            _ if self.is_in_nested_comment(at) => Some(Cause::NestedComment),
            1 if goes_on => Some(Cause::NumbersAhead {
                #[cfg(feature = "commands")]
                may_be_repaired: self.parents.is_empty()
                    && self.line.position().standard().is_some(),
            }),
            -1 if goes_on => Some(Cause::NumbersBehind),
            _ => None,
        };
        self.findings.explain_last(at, cause);
    }

    /// The first number after `number`, which is at `at`, that differs from it in the same line.
    fn next_number(&self, at: usize, number: u32) -> Option<u32> {
        let tokens = tokens_from(self.movetext.text, at, self.movetext.letters);
        let mut in_line = tokens.take_while(|token| !matches!(token, Token::Open | Token::Close));
        in_line.find_map(|token| match token {
            Token::Number(next) if next.value() != number => Some(next.value()),
            _ => None,
        })
    }

    #[cold]
    fn check_dots_of_next_move(&mut self, number_at: usize) {
        let mut from = self.span(number_at).end;
        loop {
            match lex(self.movetext.text, from, self.movetext.letters) {
                (Token::Comment, span) => from = span.end,
                (Token::Move(san), span) => return self.check_dots(&san, span.start),
                _ => return,
            }
        }
    }

    /// Warns if the move at `at` is legal, but the dots of its number name the other side. Many
    /// writers give Black's moves a single dot, so that counts only if the move could also be
    /// White's move of that number.
    #[cold]
    pub fn check_dots(&mut self, san: &San, at: usize) {
        let turn = self.line.position().turn();
        let Some(number) = self.movetext.number_before(at) else { return };
        if number.side == turn || self.line.position().resolve(san).is_err() {
            return;
        }
        let is_legal_for_named = match self.line.branch() {
            Some(before) => before.position().resolve(san).is_ok(),
            None => is_legal_for_other_side(self.line.position(), san),
        };
        if (number.side == Color::White && !is_legal_for_named) || self.has_reported_a_number() {
            return;
        }
        self.note_reported_number();
        self.report(Code::MoveNumber, number.at, |walk| {
            let (written, named) = (spell_number(number.value, number.side), number.side);
            let played = walk.movetext.written(at);
            format!("`{written}` numbers a move by {named}, but {played} is played by {turn}")
        });
        let cause = Cause::FenSide {
            named: number.side,
            #[cfg(feature = "commands")]
            is_legal_for_named,
        };
        self.findings.explain_last(number.at, self.is_at_fen().then_some(cause));
    }

    /// Whether the line still stands at the position of the game's FEN tag.
    fn is_at_fen(&self) -> bool {
        self.movetext.is_set_up && self.line.plies() == 0
    }

    /// Why `number` stands before the illegal move `san`, if it is not the number of the next ply.
    pub fn explain_misnumbered(&self, san: &San, number: DottedNumber) -> Option<Cause> {
        let (position, named) = (self.line.position(), number.side);
        let has_number =
            |position: &R| (self.number_of(position), position.turn()) == (number.value, named);
        if has_number(position) {
            return None;
        }
        let quote = |before: &R, mv: Move| QuotedMove {
            number: spell_number(self.number_of(before), before.turn()),
            text: self.movetext.letters.translate(&Notation::San.spell(before, mv)),
        };
        let parent = self.parents.last().filter(|_| self.line.plies() == self.progress.shared);
        if let Some((parent, _)) = parent
            && parent.position().turn() == named
            && parent.position().resolve(san).is_ok()
            && has_number(parent.position())
        {
            return Some(Cause::Continuation { of: quote(position, parent.last_move()?) });
        }
        if let Some((before, played)) = self.line.past().find(|(before, _)| has_number(before))
            && before.resolve(san).is_ok_and(|mv| mv != played || parent.is_some())
        {
            let to = quote(&before, played);
            return Some(Cause::Alternative { to, starts_variation: parent.is_some() });
        }
        let is_legal_for_named = is_legal_for_other_side(position, san);
        match named {
            _ if named == position.turn() => None,
            Color::White if !is_legal_for_named => None,
            _ if self.is_at_fen() => Some(Cause::FenSide {
                named,
                #[cfg(feature = "commands")]
                is_legal_for_named,
            }),
            _ => Some(Cause::OtherSide { named }),
        }
    }
}
