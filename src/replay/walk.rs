//! The loop over one game's tokens. Its findings are made in `move_errors`, `move_warnings` and
//! `move_numbers`, and `variations` enters and leaves variations.

use std::hint::cold_path;
use std::ops::ControlFlow::{self, Break, Continue};

use super::dyn_observer::DynObserver;
use super::{Annotation, Code, Findings, Levels, game_checks};
use crate::chess::{Form, Letters, Line, Marks, Rules, San, State};
use crate::cpu::{self, Cpu};
use crate::pgn::{
    DIAGRAM, DottedNumber, GameResult, Lexicon, Movetext, NOVELTY, Token, comment_text,
    is_doubled_forfeit, lex_in_game,
};

/// Where a game's movetext is, and how to read it.
#[derive(Clone, Copy)]
pub(super) struct MovetextSource<'a> {
    pub text: &'a str,
    pub at: usize,
    pub letters: Letters,
    /// What the Result tag says.
    pub declared: Option<GameResult>,
    /// There is a FEN tag, so the first move number may be any.
    pub is_set_up: bool,
    pub main_line_only: bool,
    /// The rules if the game names none.
    pub variant: Option<super::Variant>,
}

impl<'a> MovetextSource<'a> {
    /// The tokens from `at`, which is in the main line or just inside a variation.
    #[inline]
    pub fn tokens<'b>(&self, at: usize, lexicon: &'b mut Lexicon) -> Movetext<'b>
    where
        'a: 'b,
    {
        Movetext::new(self.text, at, self.letters, self.declared, lexicon)
    }

    pub fn written(&self, at: usize) -> &'a str {
        &self.text[lex_in_game(self.text, self.at, at, self.letters).1]
    }

    /// The number of the move at `at`, unless it ends the line above a game that has its own line.
    pub fn number_before(&self, at: usize) -> Option<DottedNumber> {
        DottedNumber::before(self.text, at).filter(|number| number.at >= self.at)
    }
}

/// A line of play that stopped at an illegal, ambiguous or unreadable move.
pub(super) struct BrokenLine {
    /// Where the line's text starts: the game's movetext, or just past a `(`.
    pub from: usize,
    pub is_main: bool,
    /// Where the bad token starts.
    pub at: usize,
}

/// How a walk ended.
pub(super) struct Walked {
    /// Just past the result, or else where the next game starts.
    pub end: usize,
    /// The result that ends the movetext, and where it starts.
    pub termination: Option<(GameResult, usize)>,
    /// The next game starts at move 1, and the walk has read past `end` up to that number.
    pub meets_next_line: bool,
    /// A move has been written as two squares, as `g1f3` is.
    pub has_unnamed_piece: bool,
    /// An unclosed comment or variation hides the end of the game.
    pub end_is_hidden: bool,
    /// Every move of the main line was played.
    pub is_whole: bool,
    /// The check of a `#` has shown that the main line ends in checkmate.
    pub is_mated: bool,
    /// Where the move starts after which the observer stopped the replay, if it did.
    pub stopped_at: Option<usize>,
    pub checks: u32,
    /// What is added, wrapping, to a position's move number to give the written one.
    pub number_shift: u32,
    pub broken: Vec<BrokenLine>,
}

/// The state that the walk keeps for each line of play.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    /// Where the line's text starts: the game's movetext, or just past a `(`.
    pub from: usize,
    /// How many plies the line shares with its parent line.
    pub shared: usize,
    pub checks: u32,
    /// From this many reversible plies on, a move takes the slow path if the game may be drawn
    /// before it. At 0, every move does.
    pub slow_path_from: u32,
}

/// One pass over a game's movetext.
pub(super) struct Walk<'a, R> {
    pub movetext: MovetextSource<'a>,
    pub findings: &'a mut Findings,
    pub line: &'a mut Line<R>,
    pub progress: Progress,
    /// The lines that wait for a variation to close, the main line first.
    pub parents: Vec<(Line<R>, Progress)>,
    /// What is added, wrapping, to a position's move number to give the written one. After a FEN
    /// tag it is None until the first number is read.
    pub number_shift: Option<u32>,
    /// What is added to the line's count of plies to give `MoveNumber::plies` of a true number.
    pub ply_offset: u64,
    /// The codes that are reported once a game, and have been.
    pub reported: [bool; Code::COUNT],
    pub has_reported_variation_number: bool,
    /// The last move, if the hot loop has left its checks to the slow path.
    pub pending: Option<Played>,
    pub walked: Walked,
}

/// An observer together with the loop that replays for it.
pub(super) trait Walker<R>: DynObserver<R> {
    fn take_all(&mut self, walk: &mut Walk<R>, tokens: &mut Movetext);
}

impl<R: Rules, O: DynObserver<R>> Walker<R> for O {
    fn take_all(&mut self, walk: &mut Walk<R>, tokens: &mut Movetext) {
        if !R::IS_COMMON {
            return walk.run_for_any(tokens, self);
        }
        cpu::fastest(
            #[inline(always)]
            |cpu| loop {
                walk.take_usual(cpu, tokens, self);
                if walk.take_any(tokens, self).is_break() {
                    return;
                }
            },
        );
    }
}

/// Whether each move is compared with its standard spelling, which the hot loop does not do.
#[inline]
pub(super) fn checks_spelling(levels: &Levels) -> bool {
    levels.shows(Code::NonStandardMove) || levels.shows(Code::MissingMark)
}

/// Replays the movetext of `movetext` on `line`, which is left as the main line.
#[inline]
pub(super) fn walk<R: Rules>(
    movetext: MovetextSource,
    line: &mut Line<R>,
    lexicon: &mut Lexicon,
    findings: &mut Findings,
    observer: &mut dyn Walker<R>,
) -> Walked {
    let slow_path_from = if checks_spelling(&findings.levels) { 0 } else { State::EARLIEST_DRAW };
    let mut walk = Walk {
        movetext,
        findings,
        line,
        progress: Progress { from: movetext.at, shared: 0, checks: 0, slow_path_from },
        parents: Vec::new(),
        number_shift: (!movetext.is_set_up).then_some(0),
        // After a FEN tag no number fits this offset, so the first is sure to set the count.
        ply_offset: if movetext.is_set_up { 1 << 40 } else { 2 },
        reported: [false; Code::COUNT],
        has_reported_variation_number: false,
        pending: None,
        walked: Walked {
            end: movetext.at,
            termination: None,
            meets_next_line: false,
            has_unnamed_piece: false,
            end_is_hidden: false,
            is_whole: true,
            is_mated: false,
            stopped_at: None,
            checks: 0,
            number_shift: 0,
            broken: Vec::new(),
        },
    };
    let mut tokens = movetext.tokens(movetext.at, lexicon);
    observer.start(walk.line.position());
    observer.take_all(&mut walk, &mut tokens);
    walk.finish(&tokens, observer)
}

/// A move that has been played.
#[derive(Clone, Copy)]
pub(super) struct Played {
    at: usize,
    marks: Marks,
    /// The observer wants to stop.
    stops: bool,
}

impl<R: Rules> Walk<'_, R> {
    /// The loop that all observers share under the rules of a variant.
    fn run_for_any(&mut self, tokens: &mut Movetext, observer: &mut dyn DynObserver<R>) {
        loop {
            self.take_usual(Cpu::BASELINE, tokens, observer);
            if self.take_any(tokens, observer).is_break() {
                return;
            }
        }
    }

    /// The hot loop. It takes tokens for as long as they need no finding, which is nearly always.
    #[inline(always)]
    fn take_usual(
        &mut self,
        cpu: Cpu,
        tokens: &mut Movetext,
        observer: &mut (impl DynObserver<R> + ?Sized),
    ) {
        let (is_watched, text) = (self.is_watched(observer), self.movetext.text);
        let Progress { mut checks, slow_path_from, .. } = self.progress;
        // `MoveNumber::plies` of the number that belongs before the next move.
        let mut expected = self.ply_offset.wrapping_add(self.line.plies() as u64);
        let (line, pending) = (&mut *self.line, &mut self.pending);

        tokens.take_known(
            cpu,
            #[inline(always)]
            |known| {
                let mut ahead = known.look_ahead(0, expected);
                loop {
                    let tells = is_watched && observer.watches_annotations();
                    while tells && let Some(at) = known.take_comment() {
                        observer.annotation(Annotation::Comment(comment_text(text, at)), at);
                    }
                    let Some((at, token)) = known.go_to(ahead) else { return Continue(()) };
                    let Token::Move(san) = token else {
                        cold_path();
                        match *token {
                            Token::Number(number) if number.plies == expected => {}
                            // Only the signs from `!` to `?!` need no closer look.
                            Token::Nag(nag @ 1..=6) if tells => {
                                observer.annotation(Annotation::Nag(nag), at)
                            }
                            Token::Nag(1..=6) => {}
                            _ => return Break(()),
                        }
                        known.pass();
                        ahead = known.look_ahead(0, expected);
                        continue;
                    };
                    // The next word is found before this move is played. The wait for the table of
                    // words then overlaps the move, and is not repeated after a mispredicted branch.
                    ahead = known.look_ahead(1, expected.wrapping_add(1));
                    if line.position().halfmoves() >= slow_path_from {
                        cold_path();
                        if slow_path_from == 0 || line.may_be_drawn() {
                            return Break(());
                        }
                    }
                    let Some(simple) = line.position().resolve_quickly(san) else {
                        return Break(());
                    };
                    known.pass();
                    if is_watched {
                        observer.playing(line, simple.to_move(), at);
                    }
                    line.play_simple(simple);
                    let is_check = line.position().is_check();
                    expected = expected.wrapping_add(1);
                    let stops = is_watched && observer.played(line, simple.to_move()).is_break();
                    // Few moves give check or have a mark, so both are handled off the usual path.
                    if stops || san.marks.has(Marks::CHECK | Marks::MATE) || is_check {
                        cold_path();
                        checks += u32::from(is_check);
                        if stops || !san.marks.matches_check(is_check) {
                            *pending = Some(Played { at, marks: san.marks, stops });
                            return Break(());
                        }
                    }
                }
            },
        );
        self.progress.checks = checks;
    }

    #[inline(always)]
    pub fn is_watched(&self, observer: &(impl DynObserver<R> + ?Sized)) -> bool {
        observer.watches_variations() || self.parents.is_empty()
    }

    /// The slow path, which takes one token of any kind. `Break` at the end of the game.
    #[inline(never)]
    fn take_any(
        &mut self,
        tokens: &mut Movetext,
        observer: &mut dyn DynObserver<R>,
    ) -> ControlFlow<()> {
        if let Some(played) = self.pending.take() {
            return self.check_played(played, tokens);
        }
        let (at, &token) = tokens.next(Cpu::BASELINE);
        let annotation = match token {
            Token::Move(san) if self.is_doubled_forfeit(&san, at) => return Continue(()),
            Token::Move(san) => {
                let Some(mv) = self.resolve_and_check(&san, at) else {
                    return self.abandon_line(at, tokens, observer);
                };
                self.walked.has_unnamed_piece |= san.form == Form::Squares;
                let is_watched = self.is_watched(observer);
                if is_watched {
                    observer.playing(self.line, mv, at);
                }
                self.line.play(mv);
                self.progress.checks += u32::from(self.line.position().is_check());
                let stops = is_watched && observer.played(self.line, mv).is_break();
                let played = Played { at, marks: san.marks, stops };
                return self.check_played(played, tokens);
            }
            Token::Number(number) => {
                self.check_number(number.value(), at);
                return Continue(());
            }
            Token::Comment => {
                // The scan stops at a `"` or a second `{`, so a comment with one always comes here.
                game_checks::comment(self.movetext.text, at, self.findings);
                Annotation::Comment(comment_text(self.movetext.text, at))
            }
            Token::Nag(NOVELTY | DIAGRAM) if self.is_split_move(at) => {
                self.report_bad_token(Token::Bad, at);
                return self.abandon_line(at, tokens, observer);
            }
            Token::Nag(nag) => Annotation::Nag(nag),
            Token::Escape => Annotation::Escape(self.movetext.written(at)),
            Token::LineResult(result) => Annotation::LineResult(result),
            Token::Open => return self.open_variation(at, tokens, observer),
            Token::Close => return self.close_variation(observer),
            Token::Bad | Token::StrayClose => {
                self.report_bad_token(token, at);
                return self.abandon_line(at, tokens, observer);
            }
            Token::UnclosedComment => {
                self.report_unclosed_comment(at);
                return self.abandon_line(at, tokens, observer);
            }
            _ => return self.take_ending(token, at),
        };
        if observer.watches_annotations() && self.is_watched(observer) {
            observer.annotation(annotation, at);
        }
        Continue(())
    }

    /// Whether the word at `at` is the first half of `0-0 0-0`, which is how The Week in Chess ends
    /// a game that both players lose. Where castling is legal, it is castling.
    #[inline]
    fn is_doubled_forfeit(&self, san: &San, at: usize) -> bool {
        self.movetext.declared == Some(GameResult::BothLose)
            && self.parents.is_empty()
            && is_doubled_forfeit(self.movetext.text, at)
            && self.line.position().resolve(san).is_err()
    }

    /// Notes a token that has to do with the end of the game. `Break` if it is the last.
    pub fn take_ending(&mut self, token: Token, at: usize) -> ControlFlow<()> {
        match token {
            Token::Result(result) => self.walked.termination = Some((result, at)),
            Token::End => {}
            Token::UnclosedComment => {
                self.report_unclosed_comment(at);
                return Continue(());
            }
            _ => return Continue(()),
        }
        Break(())
    }

    /// Checks the marks of a move that has been played. `Break` if the observer wants to stop.
    fn check_played(&mut self, played: Played, tokens: &mut Movetext) -> ControlFlow<()> {
        if played.marks != Marks::NONE {
            self.check_marks(played.marks, played.at);
        }
        if !played.stops {
            return Continue(());
        }
        (self.walked.stopped_at, self.walked.is_whole) = (Some(played.at), false);
        self.walked.termination = tokens.skip_rest().map(|result| (result, tokens.end()));
        Break(())
    }

    #[inline]
    fn finish(mut self, tokens: &Movetext, observer: &mut dyn DynObserver<R>) -> Walked {
        if tokens.depth() > 0 || tokens.too_deep().is_some() {
            self.report_open_variations(tokens);
        }
        if !self.parents.is_empty() {
            self.leave_open_variations(tokens, observer);
        }
        Walked {
            end: tokens.end(),
            meets_next_line: tokens.meets_next_line(),
            checks: self.progress.checks,
            number_shift: self.number_shift.unwrap_or(0),
            ..self.walked
        }
    }
}
