//! Replaying one game from its tags to its result, and the verdict on it.

use std::ops::Range;

#[cfg(feature = "commands")]
use super::Variant;
use super::findings::shortened;
use super::start::{self, Start};
use super::walk::{MovetextSource, Walker, checks_spelling, walk};
use super::{
    Annotation, Code, GameCursor, Interest, Observer, OrdinaryGame, Replayer, VariantPosition,
    game_checks, language, operation_checks,
};
use crate::chess::{Color, Decision, Letters, Line, Position, Rules, State};
use crate::cpu::Cpu;
use crate::pgn::{GAME_LIMIT, GameResult, TagName, Token, comment_text, comments_after_result};

/// What replaying a game has shown.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Verdict {
    /// The game's variant, or None if its rules are unknown.
    #[cfg(feature = "commands")]
    pub variant: Option<Variant>,
    /// The language that the game was read in.
    pub letters: Letters,
    /// The result from the Result tag, or else from the movetext.
    pub result: Option<GameResult>,
    /// The result that the movetext ends in.
    pub termination: Option<GameResult>,
    /// The code and the ply of the first error.
    pub error: Option<(Code, Option<usize>)>,
    /// Main-line moves that were replayed, and the checks among them.
    pub plies: usize,
    pub checks: u32,
    /// How the board settles the game, in the last position reached.
    pub decision: Option<Decision>,
    /// `State::Checkmate` or `State::Stalemate`, if that position is either.
    pub mate: Option<State>,
    /// The observer stopped the replay, so the other fields cover only the moves up to there.
    pub stopped: bool,
}

impl Verdict {
    pub fn is_valid(&self) -> bool {
        self.error.is_none()
    }

    /// Sets `mate` from `decision`, which is that of the `last` position.
    #[inline(always)]
    pub(super) fn note_mate(&mut self, last: &impl Rules) {
        if self.decision.is_some() && last.variant_decision().is_none() {
            self.mate = Some(if last.is_check() { State::Checkmate } else { State::Stalemate });
        }
    }
}

/// An observer under any rules.
trait AnyWalker: Walker<Position> + Walker<VariantPosition> {
    fn interest(&self) -> Interest;
    fn take_ordinary(&mut self, game: &OrdinaryGame) -> bool;
}

impl<O: Observer> AnyWalker for O {
    fn interest(&self) -> Interest {
        Observer::interest(self)
    }

    fn take_ordinary(&mut self, game: &OrdinaryGame) -> bool {
        Observer::take_ordinary(self, game)
    }
}

impl GameCursor<'_> {
    /// Replays the game for `observer`. It may be replayed again for another.
    #[cfg(feature = "commands")]
    pub fn replay(&mut self, observer: &mut impl Observer) -> Verdict {
        self.replay_in(self.replayer.settings.letters, observer)
    }

    /// Replays the game so that its `findings` have its warnings too, whatever the run looks for.
    #[cfg(feature = "commands")]
    pub fn replay_for_warnings(&mut self) {
        let levels = &self.replayer.settings.levels;
        self.replayer.findings.levels = levels.clone().lowered_to(super::Severity::Warning);
        self.replay(&mut ());
        self.replayer.findings.levels = self.replayer.settings.levels.clone();
    }

    /// Replays the game in a language that is known. If it has been replayed before, the observer
    /// sees it only once.
    pub fn replay_in(&mut self, letters: Option<Letters>, observer: &mut impl Observer) -> Verdict {
        match self.source.stored {
            Some(stored) => self.replay_stored(stored, observer),
            None => self.replay_text(letters, observer),
        }
    }

    fn replay_text(&mut self, letters: Option<Letters>, observer: &mut dyn AnyWalker) -> Verdict {
        let movetext = self.movetext_source(letters.unwrap_or_default());
        self.number_shift = 0;
        let Replayer { tags, findings, .. } = &mut *self.replayer;
        let tags = tags.of(movetext.text);
        findings.clear();
        (observer as &mut dyn Walker<Position>).clear();
        let (variant, start) = start::read(tags, &movetext, findings);
        #[cfg(not(feature = "commands"))]
        let _ = variant;
        let mut verdict = Verdict {
            #[cfg(feature = "commands")]
            variant,
            letters: movetext.letters,
            result: movetext.declared,
            ..Verdict::default()
        };
        let may_be_huge = movetext.text.len() - self.head.start > GAME_LIMIT;
        if self.source.oversize || may_be_huge && self.span().len() > GAME_LIMIT {
            let (at, findings) = (self.head.start, &mut self.replayer.findings);
            findings.clear();
            findings.add(Code::LimitExceeded, at..at, || "the game is longer than 64 MiB".into());
            return Verdict { error: findings.sort_and_find_error(), ..verdict };
        }
        let may_guess = letters.is_none();
        let is_ordinary = matches!(start, Start::Usual)
            && self.take_from_lanes(&movetext, observer, &mut verdict).is_some();
        match start {
            Start::Usual if is_ordinary => {}
            Start::Usual => {
                self.replay_from(&Position::START, movetext, may_guess, observer, &mut verdict)
            }
            Start::SetUp(start) => {
                self.replay_from(&start, movetext, may_guess, observer, &mut verdict)
            }
            Start::Variant(start) => {
                let mut line = Line::new((*start).clone());
                self.replay_on(&mut line, &start, movetext, may_guess, observer, &mut verdict);
            }
            Start::Diagram(span, fault) => {
                self.judge_diagram(movetext, span, &fault);
                verdict.termination = self.termination();
            }
            Start::Unusable => verdict.termination = self.termination(),
        }
        let (end, span_end) = (self.movetext().end, self.span().end);
        let Replayer { tags, findings, .. } = &mut *self.replayer;
        if self.source.content.has_tags() {
            game_checks::tags(movetext.text, tags.of(movetext.text), findings);
            if self.source.content.is_pgn()
                && [Code::MissingTag, Code::Encoding, Code::Layout]
                    .iter()
                    .any(|&code| findings.levels.shows(code))
            {
                // The one fault of layout that the lanes let pass is a first move without its number.
                let is_numbered = movetext.text[movetext.at..].trim_ascii_start().starts_with('1');
                game_checks::form(
                    &self.source,
                    self.head,
                    end,
                    tags.of(movetext.text),
                    (!(is_ordinary && is_numbered)).then_some(verdict.letters),
                    findings,
                );
            }
        }
        if !verdict.stopped && self.source.content.has_movetext() {
            if self.source.content.has_a_game_on_each_line() && span_end < movetext.text.len() {
                game_checks::rest_of_line(movetext.text, span_end, findings);
            }
            if verdict.plies == 0 {
                game_checks::no_moves(end, findings);
            }
        }
        Verdict {
            error: findings.sort_and_find_error(),
            result: verdict.result.or(verdict.termination),
            ..verdict
        }
    }

    /// Does the work of `replay_from`, if the lanes can vouch for the game and the observer takes it.
    #[inline]
    fn take_from_lanes(
        &mut self,
        movetext: &MovetextSource,
        observer: &mut dyn AnyWalker,
        verdict: &mut Verdict,
    ) -> Option<()> {
        let (Replayer { lanes, tags, findings, .. }, interest) =
            (&mut *self.replayer, observer.interest());
        let is_eligible = interest != Interest::Walk
            && self.source.content.has_movetext()
            && movetext.letters == Letters::English;
        is_eligible.then_some(())?;
        let checks_spelling = checks_spelling(&findings.levels);
        let interest = if checks_spelling { Interest::Moves } else { interest };
        let game = lanes.ordinary(self.whole_text, movetext.at, interest);
        let game = game.filter(|game| !checks_spelling || game.is_standard());
        let game = game.as_ref().filter(|game| observer.take_ordinary(game))?;

        let (result, at) = game.termination();
        let end = at + result.map_or(0, |result| result.name().len());
        (verdict.termination, verdict.plies) = (result, game.plies());
        verdict.checks = game.checks(Color::White) + game.checks(Color::Black);
        verdict.decision = game.decision;
        let termination = result.map(|result| (result, at));
        game_checks::termination(movetext.declared, termination, false, end, findings);
        if let Some(decision) = game.decision {
            let (last, written) = (game.last(), result.map(|result| (result, at..end)));
            verdict.note_mate(&last);
            game_checks::decision(&last, decision, tags.of(movetext.text), written, findings);
        }
        self.end_at(end, result.is_some(), false);
        Some(())
    }

    fn replay_from(
        &mut self,
        start: &Position,
        movetext: MovetextSource,
        may_guess: bool,
        observer: &mut dyn Walker<Position>,
        verdict: &mut Verdict,
    ) {
        let mut line =
            self.replayer.line.take().unwrap_or_else(|| Box::new(Line::new(Position::START)));
        self.replay_on(&mut line, start, movetext, may_guess, observer, verdict);
        self.replayer.line = Some(line);
    }

    fn replay_on<R: Rules>(
        &mut self,
        line: &mut Line<R>,
        start: &R,
        mut movetext: MovetextSource,
        may_guess: bool,
        observer: &mut dyn Walker<R>,
        verdict: &mut Verdict,
    ) {
        line.restart(start);
        if self.source.content.has_movetext() {
            let Replayer { lexicon, findings, .. } = &mut *self.replayer;
            let (mut may_guess, mut meets_next_line) = (may_guess, false);
            let walked = loop {
                let walked = walk(movetext, line, lexicon, findings, observer);
                if walked.meets_next_line {
                    // The walk has taken in the next game's title and comments.
                    (movetext.text, meets_next_line) = (&movetext.text[..walked.end], true);
                    findings.forget_from(movetext.at);
                } else if std::mem::take(&mut may_guess)
                    && (!walked.broken.is_empty() || language::is_in_doubt(movetext, line, &walked))
                    && let Some((letters, span)) =
                        language::guess(movetext, start, &walked, lexicon)
                {
                    (movetext.letters, verdict.letters) = (letters, letters);
                    findings.forget_from(movetext.at);
                    findings.add(Code::GuessedNotation, span.clone(), || {
                    let (written, name, code) = (shortened(&movetext.text[span]), letters.name(), letters.code());
                    format!("`{written}` is no English move, so the game was read in {name} (--pieces {code})")
                });
                } else {
                    break walked;
                }
                line.restart(start);
                observer.clear();
            };
            verdict.termination = walked.termination.map(|(result, _)| result);
            (verdict.plies, verdict.checks, verdict.stopped) =
                (line.plies(), walked.checks, walked.stopped_at.is_some());
            self.number_shift = walked.number_shift;
            verdict.decision = match walked.is_mated {
                true => Some(Decision::Win(!line.position().turn())),
                false => line.position().decision(),
            };

            let end = self.end_at(walked.end, walked.termination.is_some(), meets_next_line);
            if observer.watches_annotations() && !verdict.stopped && self.span().end > end {
                for Range { start: at, .. } in comments_after_result(movetext.text, end) {
                    observer.annotation(Annotation::Comment(comment_text(movetext.text, at)), at);
                }
            }
            let Replayer { tags, findings, .. } = &mut *self.replayer;
            // A game that ends with its line needs no result.
            if walked.termination.is_some() || self.source.content.is_pgn() {
                let is_pairing =
                    movetext.declared.is_some() && line.plies() == 0 && walked.is_whole;
                let needs_result = !walked.end_is_hidden && !is_pairing;
                game_checks::termination(
                    movetext.declared,
                    walked.termination,
                    needs_result,
                    end,
                    findings,
                );
            }
            if let Some(decision) = verdict.decision.filter(|_| walked.is_whole) {
                let written = walked.termination.map(|(result, at)| (result, at..end));
                game_checks::decision(
                    line.position(),
                    decision,
                    tags.of(movetext.text),
                    written,
                    findings,
                );
            }
        } else {
            let Replayer { tags, findings, .. } = &mut *self.replayer;
            if findings.levels.shows(Code::BadOperation)
                && !self.source.content.has_tags()
                && let Some(epd) = tags.of(movetext.text).get(TagName::Fen)
            {
                operation_checks::check(epd, start, movetext.letters, findings);
            }
            verdict.termination = self.termination();
            observer.start(start);
            verdict.decision = start.decision();
        }
        verdict.note_mate(line.position());
        observer.finish(line);
    }

    /// A position that lacks a king may be shown, but not played from.
    #[cold]
    fn judge_diagram(&mut self, movetext: MovetextSource, span: Range<usize>, fault: &str) {
        let Replayer { lexicon, findings, .. } = &mut *self.replayer;
        let mut tokens = movetext.tokens(movetext.at, lexicon);
        let is_diagram = self.source.content.has_movetext()
            && loop {
                match tokens.next(Cpu::BASELINE).1 {
                    Token::Comment
                    | Token::Nag(_)
                    | Token::Escape
                    | Token::Filler
                    | Token::Number(_) => {}
                    token => break matches!(token, Token::Result(_) | Token::End),
                }
            };
        if is_diagram {
            findings.add(Code::OddFen, span, || format!("{fault}, so this is only a diagram"));
        } else {
            findings.add(Code::BadFen, span, || format!("the position is impossible: {fault}"));
        }
    }
}
