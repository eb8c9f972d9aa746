//! The loop over one game's tokens. What it does when something is amiss is in `move_errors`
//! and `move_warnings`, and how it goes into and out of side lines in `variations`.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Annotation, Code, Findings, Observer, game_checks};
use crate::base::chess::{Letters, Line, Marks, Rules};
use crate::base::cpu::{self, Cpu};
use crate::base::pgn::{
    DIAGRAM, GameResult, Lexicon, Movetext, NOVELTY, Taken, Token, comment_text, token_text,
};

/// A position can't have stood five times with fewer reversible plies behind it.
pub(super) const EARLIEST_DRAW: u32 = 16;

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
        token_text(self.text, at, self.letters)
    }
}

/// A line of play that stopped at an illegal, ambiguous or unreadable move.
pub(super) struct BrokenLine<R> {
    /// Up to the move before.
    pub line: Line<R>,
    /// Where the line's text starts: the game's movetext, or just past a `(`.
    pub from: usize,
    /// The plies that it shares with the line that it leaves; 0 for the main line.
    pub shared: usize,
    pub is_main: bool,
    /// Where the bad token starts.
    pub at: usize,
    /// What is added to a position's move number to give the written one.
    pub numbering: u32,
}

/// How a walk ended.
pub(super) struct Walked<R> {
    /// Just past the result, or else where the next game starts.
    pub end: usize,
    /// The result that ends the movetext, and where it starts.
    pub termination: Option<(GameResult, usize)>,
    /// An error has swallowed the end of the game.
    pub swallowed: bool,
    /// Every move of the main line was played.
    pub is_whole: bool,
    /// The observer broke off.
    pub stopped: bool,
    pub checks: u32,
    /// What is added, wrapping, to a position's move number to give the written one.
    pub number_shift: u32,
    pub broken: Vec<BrokenLine<R>>,
}

/// What belongs to the line of play that the walk is in.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub from: usize,
    pub shared: usize,
    pub checks: u32,
    /// From this many reversible plies on, each move takes the slow path.
    pub wary_from: u32,
}

pub(super) struct Walk<'a, R> {
    pub script: MovetextSource<'a>,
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
    pub said: [bool; Code::COUNT],
    /// The last move, if it still needs a look.
    pub pending: Option<Played>,
    pub walked: Walked<R>,
}

/// Replays the movetext of `script` on `line`, which is left as the main line.
#[inline]
pub(super) fn walk<R: Rules, O: Observer>(
    script: MovetextSource,
    line: &mut Line<R>,
    lexicon: &mut Lexicon,
    findings: &mut Findings,
    observer: &mut O,
) -> Walked<R> {
    let spells =
        findings.levels.shows(Code::NonStandardMove) || findings.levels.shows(Code::MissingMark);
    let mut walk = Walk {
        script,
        findings,
        line,
        progress: Progress {
            from: script.at,
            shared: 0,
            checks: 0,
            wary_from: if spells { 0 } else { EARLIEST_DRAW },
        },
        parents: Vec::new(),
        number_shift: (!script.is_set_up).then_some(0),
        // After a FEN tag no number fits this offset, so the first is sure to set the count.
        ply_offset: if script.is_set_up { 1 << 40 } else { 2 },
        said: [false; Code::COUNT],
        pending: None,
        walked: Walked {
            end: script.at,
            termination: None,
            swallowed: false,
            is_whole: true,
            stopped: false,
            checks: 0,
            number_shift: 0,
            broken: Vec::new(),
        },
    };
    let mut tokens = script.tokens(script.at, lexicon);
    observer.start(walk.line.position());
    cpu::fastest(
        #[inline(always)]
        |cpu| walk.run(cpu, &mut tokens, observer),
    );
    walk.finish(&tokens, observer)
}

/// A move that has been played.
#[derive(Clone, Copy)]
pub(super) struct Played {
    at: usize,
    marks: Marks,
    /// The observer has seen enough.
    stops: bool,
}

impl<R: Rules> Walk<'_, R> {
    #[inline(always)]
    fn run<O: Observer>(&mut self, cpu: Cpu, tokens: &mut Movetext, observer: &mut O) {
        loop {
            self.take_usual(cpu, tokens, observer);
            if self.take_any(tokens, observer).is_break() {
                return;
            }
        }
    }

    /// Takes the tokens that nothing is amiss with: nearly all of nearly every game.
    #[inline(always)]
    fn take_usual<O: Observer>(&mut self, cpu: Cpu, tokens: &mut Movetext, observer: &mut O) {
        let (is_watched, text, ply_offset) =
            (self.is_watched(observer), self.script.text, self.ply_offset);
        let Progress { mut checks, wary_from, .. } = self.progress;
        let (line, pending) = (&mut *self.line, &mut self.pending);

        tokens.take_known(
            cpu,
            #[inline(always)]
            |at, token| match token {
                Token::Move(san) if line.position().halfmoves() < wary_from => {
                    let Some(shift) = line.position().resolve_quickly(san) else {
                        return Taken::No;
                    };
                    if is_watched {
                        observer.playing(line, shift.to_move(), at);
                    }
                    line.shift(shift);
                    let is_check = line.position().is_check();
                    checks += u32::from(is_check);
                    let stops = is_watched && observer.played(line, shift.to_move()).is_break();
                    if stops || !san.marks.is_check_mark_just(is_check) {
                        *pending = Some(Played { at, marks: san.marks, stops });
                        return Taken::AsTheLast;
                    }
                    Taken::Yes
                }
                Token::Number(number)
                    if number.plies == ply_offset.wrapping_add(line.plies() as u64) =>
                {
                    Taken::Yes
                }
                Token::Comment => {
                    if observer.watches_annotations() && is_watched {
                        observer.annotation(Annotation::Comment(comment_text(text, at)), at);
                    }
                    Taken::Yes
                }
                _ => Taken::No,
            },
        );
        self.progress.checks = checks;
    }

    #[inline(always)]
    pub fn is_watched(&self, observer: &impl Observer) -> bool {
        observer.watches_variations() || self.parents.is_empty()
    }

    /// Takes one token of any kind. `Break` at the end of the game.
    #[inline(never)]
    fn take_any<O: Observer>(
        &mut self,
        tokens: &mut Movetext,
        observer: &mut O,
    ) -> ControlFlow<()> {
        if let Some(played) = self.pending.take() {
            return self.look_at(played, tokens);
        }
        let (at, &token) = tokens.next(Cpu::BASELINE);
        let annotation = match token {
            Token::Move(san) => {
                let Some(mv) = self.resolve_warily(&san, at) else {
                    return self.abandon_line(at, tokens, observer);
                };
                let is_watched = self.is_watched(observer);
                if is_watched {
                    observer.playing(self.line, mv, at);
                }
                self.line.play(mv);
                self.progress.checks += u32::from(self.line.position().is_check());
                let stops = is_watched && observer.played(self.line, mv).is_break();
                let played = Played { at, marks: san.marks, stops };
                return self.look_at(played, tokens);
            }
            Token::Number(number) => {
                self.check_number(number.value(), at);
                return Continue(());
            }
            Token::Comment => {
                // The scan stops at a quotation mark, so a comment with a tag always comes here.
                game_checks::comment(self.script.text, at, self.findings);
                Annotation::Comment(comment_text(self.script.text, at))
            }
            Token::Nag(NOVELTY | DIAGRAM) if self.is_split_move(at) => {
                self.refuse_token(Token::Bad, at);
                return self.abandon_line(at, tokens, observer);
            }
            Token::Nag(nag) => Annotation::Nag(nag),
            Token::Escape => Annotation::Escape(self.script.written(at)),
            Token::LineResult(result) => Annotation::LineResult(result),
            Token::Open => return self.open_variation(at, tokens, observer),
            Token::Close => return self.close_variation(observer),
            Token::Bad | Token::StrayClose => {
                self.refuse_token(token, at);
                return self.abandon_line(at, tokens, observer);
            }
            Token::UnclosedComment => {
                self.refuse_unclosed_comment(at);
                return self.abandon_line(at, tokens, observer);
            }
            _ => return self.take_ending(token, at),
        };
        if observer.watches_annotations() && self.is_watched(observer) {
            observer.annotation(annotation, at);
        }
        Continue(())
    }

    /// Notes a token that has to do with the end of the game. `Break` if it is the last.
    pub fn take_ending(&mut self, token: Token, at: usize) -> ControlFlow<()> {
        match token {
            Token::Result(result) => self.walked.termination = Some((result, at)),
            Token::End => {}
            Token::UnclosedComment => {
                self.refuse_unclosed_comment(at);
                return Continue(());
            }
            _ => return Continue(()),
        }
        Break(())
    }

    /// `Break` if the observer has seen enough.
    fn look_at(&mut self, played: Played, tokens: &mut Movetext) -> ControlFlow<()> {
        if played.marks != Marks::NONE {
            self.weigh_marks(played.marks, played.at);
        }
        if !played.stops {
            return Continue(());
        }
        (self.walked.stopped, self.walked.is_whole) = (true, false);
        self.walked.termination = tokens.skip_rest().map(|result| (result, tokens.end()));
        Break(())
    }

    #[inline]
    fn finish(mut self, tokens: &Movetext, observer: &mut impl Observer) -> Walked<R> {
        if tokens.depth() > 0 || tokens.too_deep().is_some() {
            self.refuse_nesting(tokens);
        }
        if !self.parents.is_empty() {
            self.leave_open_variations(tokens, observer);
        }
        Walked {
            end: tokens.end(),
            checks: self.progress.checks,
            number_shift: self.number_shift.unwrap_or(0),
            ..self.walked
        }
    }
}
