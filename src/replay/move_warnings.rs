//! The replay loop's checks on moves that are legal but unusual: its warnings and notes.

use super::Code;
use super::findings::MoveContext;
use super::walk::Walk;
use crate::chess::{Form, Letters, Marks, Move, Notation, Role, Rules, San, State, mark_of_move};

impl<R: Rules> Walk<'_, R> {
    /// Resolves any move, and makes every check that belongs before it is played.
    #[inline(never)]
    pub fn resolve_and_check(&mut self, san: &San, at: usize) -> Option<Move> {
        let mv = match self.line.position().resolve(san) {
            Ok(mv) => mv,
            Err(unresolved) => {
                self.report_refused_move(san, unresolved, at);
                return None;
            }
        };
        if self.line.position().halfmoves() >= State::EARLIEST_DRAW && self.parents.is_empty() {
            self.check_play_after_draw(at);
        }
        // In `2. … Nf3` the hot loop sees only the first dot, and it leaves the move to this path.
        if self.movetext.text.as_bytes()[..at].trim_ascii_end().ends_with("…".as_bytes()) {
            self.check_dots(san, at);
        }
        if mv.is_null() {
            self.report_null_move(at);
        } else if self.progress.slow_path_from == 0 {
            self.check_spelling(san.marks, mv, at);
        }
        if san.form == Form::SmallB && mv.role == Role::Bishop {
            self.report_once(Code::GuessedNotation, at, |walk| {
                let position = walk.line.position();
                let bishop = Notation::San.spell(position, mv);
                format!(
                    "{} was read as {bishop}, since no b-pawn could make it",
                    walk.label(position, at)
                )
            });
        }
        Some(mv)
    }

    /// Checks the `x`, `+` and `#` of the move that has just been played.
    pub fn check_marks(&mut self, marks: Marks, at: usize) {
        let (after, code) = (self.line.position(), Code::FalseMark);
        let (Some(severity), Some(mv)) = (self.findings.levels.of(code), self.line.last_move())
        else {
            return;
        };
        let is_won = (marks.has(Marks::MATE) || marks.has(Marks::CHECK) && !after.is_check())
            && after.is_won();
        self.walked.is_mated |= is_won && self.parents.is_empty() && after.standard().is_some();
        let claims = [
            (marks.has(Marks::CAPTURE) && mv.captured.is_none(), "captures nothing"),
            (marks.has(Marks::CHECK) && !after.is_check() && !is_won, "gives no check"),
            (
                marks.has(Marks::MATE) && !is_won,
                if after.is_check() {
                    "is only a check, not mate"
                } else {
                    "is not mate, nor even a check"
                },
            ),
        ];
        if claims.iter().any(|claim| claim.0)
            && let Some(before) = self.line.branch()
        {
            let label = self.label(before.position(), at);
            self.findings.add_as(code, Some(severity), self.span(at), || {
                let context = MoveContext::new(before.position(), before.plies() + 1);
                let faults: Vec<_> =
                    claims.iter().filter(|claim| claim.0).map(|claim| claim.1).collect();
                (format!("{label} {}", faults.join(" and ")), Some(context))
            });
        }
    }

    fn check_play_after_draw(&mut self, at: usize) {
        let rule = match () {
            () if self.reported[Code::PlayAfterDraw as usize]
                || !self.findings.levels.shows(Code::PlayAfterDraw) =>
            {
                if self.progress.slow_path_from > 0 {
                    self.progress.slow_path_from = u32::MAX;
                }
                return;
            }
            () if self.line.position().halfmoves() >= State::SEVENTY_FIVE_MOVES => {
                "75 moves without a capture or a pawn move"
            }
            () if self.line.has_occurred(5) => "fivefold repetition",
            () => return,
        };
        self.report_once(Code::PlayAfterDraw, at, |walk| {
            format!(
                "{} is played after the game was drawn by {rule}",
                walk.label(walk.line.position(), at)
            )
        });
    }

    #[cold]
    fn report_null_move(&mut self, at: usize) {
        let (levels, code, position) =
            (&self.findings.levels, Code::NullMove, self.line.position());
        let severity =
            if self.parents.is_empty() { levels.of(code) } else { levels.of_lesser(code) };
        let message = format!("{} passes with {}", position.turn(), self.label(position, at));
        self.report_as(code, severity, at, message);
    }

    /// Whether the text at `at` is the English SAN of `mv`, and then a space. Nearly every move is.
    fn is_plainly_standard(&self, mv: Move, at: usize) -> bool {
        let (before, text) = (self.line.position(), self.movetext.text);
        let word = Notation::San.word(before, mv);
        let end = at + word.len();
        let is_ended = |rest: &[u8]| matches!(rest, [b' ' | b'\n' | b'\r' | b')', ..]);
        word.stands_at(text, at)
            && match (mark_of_move(before, mv), &text.as_bytes()[end..]) {
                (Some(mark), [written, rest @ ..]) => mark == *written && is_ended(rest),
                (_, rest) => is_ended(rest),
            }
    }

    #[cold]
    fn check_spelling(&mut self, marks: Marks, mv: Move, at: usize) {
        if self.movetext.letters == Letters::English && self.is_plainly_standard(mv, at) {
            return;
        }
        let standard =
            self.movetext.letters.translate(&Notation::San.spell(self.line.position(), mv));
        let written = self.movetext.written(at);
        let unmarked =
            |text: &str| text.strip_suffix(['+', '#']).unwrap_or(text).replacen('x', "", 1);
        let lacks = |sign: char, mark: Marks| standard.contains(sign) && !marks.has(mark);
        let missing = match () {
            () if lacks('#', Marks::MATE) => Some("mate"),
            () if lacks('+', Marks::CHECK) && !marks.has(Marks::MATE) => Some("a check"),
            () if lacks('x', Marks::CAPTURE) => Some("a capture"),
            () => None,
        };
        let label = |walk: &Self| walk.label(walk.line.position(), at);
        if unmarked(written) != unmarked(&standard) {
            self.report(Code::NonStandardMove, at, |walk| {
                format!("{} is written {standard} in standard notation", label(walk))
            });
        }
        if let Some(what) = missing {
            self.report(Code::MissingMark, at, |walk| {
                format!("{} is {what}, and is written {standard}", label(walk))
            });
        }
    }
}
