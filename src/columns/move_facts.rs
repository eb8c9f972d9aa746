//! Going through a main line, and finding the facts of one move at a time.

use std::cell::RefCell;
use std::ops::ControlFlow;

use super::clocks::ClockTracker;
use super::fen::FenWriter;
use super::judgement::{EvalChange, Judgement, START_EVAL};
use super::mistake::MistakeKind;
use super::move_extras::MoveExtras;
use super::needs::Needs;
use super::piece_origins::PieceOrigins;
use super::replay_counts::material;
use crate::chess::{Bitboard, Color, Line, Move, Notation, Position, Role, Rules, State, mark};
use crate::columns::{Analysis, Score};
use crate::pgn::{Eval, EvalProfile, Millis, Readings};
use crate::replay::{Annotation, Branch, Observer, SideLineObserver};
use crate::text::ShortWord;

/// What a move's cells are made from. Only what the columns need is filled in.
pub(crate) struct MoveFacts {
    /// The ply, from 1. It is 0 before the first move.
    pub number: usize,
    pub variation_depth: usize,
    pub move_number: u32,
    pub color: Color,
    pub played: PlayedMove,
    /// The move that follows, if there is one. It only serves to fetch its cells early.
    pub(super) likely_next: Move,
    pub san: ShortWord,
    pub legal_moves: usize,
    pub best_move: String,
    pub is_check: bool,
    pub is_checkmate: bool,
    pub material: MaterialCounts,
    pub fen: FenWriter,
    pub comment: String,
    pub nags: String,
    pub readings: MoveReadings,
    /// The evaluation of the position before the move. For the usual start it is `START_EVAL`.
    pub eval_before: Option<Eval>,
    pub extras: MoveExtras,
}

impl MoveFacts {
    /// `eval_before`, but a game without evaluations gets none for its start either.
    pub fn shown_eval_before(&self) -> Option<Eval> {
        let is_lone = self.number == 1 && self.readings.eval.is_none();
        self.eval_before.filter(|&eval| !is_lone || eval != START_EVAL)
    }
}

/// The move itself, apart from the position that it is played in.
pub(crate) struct PlayedMove {
    pub mv: Move,
    pub uci: ShortWord,
}

/// White's material and Black's after the move.
pub(crate) type MaterialCounts = [i64; 2];

/// The times and the evaluation of a move, from its comments or from an engine.
#[derive(Default, PartialEq)]
pub(crate) struct MoveReadings {
    pub clock: Option<Millis>,
    pub spent: Option<Millis>,
    pub eval: Option<Eval>,
    pub change: Option<EvalChange>,
    /// The engine would have played this move.
    is_engines_choice: bool,
}

impl MoveReadings {
    /// An engine's score can drop after its own move, because it then searches one ply further.
    /// That is no fault of the move.
    pub fn judgement(&self) -> Option<Judgement> {
        self.change.filter(|_| !self.is_engines_choice).and_then(Judgement::of)
    }
}

impl Default for MoveFacts {
    fn default() -> Self {
        Self {
            number: 0,
            variation_depth: 0,
            move_number: 0,
            color: Color::White,
            played: PlayedMove { mv: Move::NULL, uci: ShortWord::EMPTY },
            likely_next: Move::NULL,
            san: ShortWord::EMPTY,
            legal_moves: 0,
            best_move: String::new(),
            is_check: false,
            is_checkmate: false,
            material: [0; 2],
            fen: FenWriter::default(),
            comment: String::new(),
            nags: String::new(),
            readings: MoveReadings::default(),
            eval_before: None,
            extras: MoveExtras::default(),
        }
    }
}

/// Watches a replay and fills in the facts of each move. A move is complete only when its comments
/// have been read, so it is handed to `visit` when the next move or the end of the game comes.
pub(crate) struct MoveWalker<'a> {
    /// What is needed of the present move, and of each move that has a row.
    needs: Needs,
    row_needs: Needs,
    ply: &'a mut MoveFacts,
    /// What the comments on the present move have said so far.
    commented: Readings,
    profile: EvalProfile,
    clocks: ClockTracker,
    /// An engine's analysis of the start and of the position after each ply. If there is one, the
    /// evaluations in comments are ignored.
    analyses: Option<&'a [Analysis]>,
    visit: &'a mut dyn FnMut(&MoveFacts) -> ControlFlow<()>,
    /// What `visit` last answered.
    flow: ControlFlow<()>,
    /// The start position, unless the game is of a variant.
    pub start: Option<Position>,
    /// If there is such a list, a position gets its FEN only if its occupied squares are in it.
    pub fen_filter: Option<&'a [Bitboard]>,
    /// Whether the move with this index has a row, unless all have.
    pub has_row: Option<&'a dyn Fn(usize) -> bool>,
    /// The evaluation before each move that has been visited, from which variations go on.
    pub earlier_evals: Option<&'a RefCell<Vec<Option<Eval>>>>,
}

impl<'a> MoveWalker<'a> {
    pub(super) fn new(
        needs: Needs,
        ply: &'a mut MoveFacts,
        clocks: ClockTracker,
        analyses: Option<&'a [Analysis]>,
        visit: &'a mut dyn FnMut(&MoveFacts) -> ControlFlow<()>,
    ) -> Self {
        let (commented, profile, start, earlier_evals) = Default::default();
        let flow = ControlFlow::Continue(());
        Self {
            needs,
            row_needs: needs,
            has_row: None,
            ply,
            commented,
            profile,
            clocks,
            analyses,
            visit,
            flow,
            start,
            earlier_evals,
            fen_filter: None,
        }
    }

    /// Completes the move before `mv`, and fills in what takes the position before `mv`.
    #[inline(never)]
    fn begin<R: Rules>(&mut self, line: &Line<R>, mv: Move) {
        let before = line.position();
        self.ply.likely_next = mv;
        self.complete(line, false);
        if let Some(has_row) = self.has_row {
            let skipped = if has_row(line.plies()) { Needs::empty() } else { Needs::FOR_ONE_ROW };
            self.needs = self.row_needs - skipped;
        }
        let ply = &mut *self.ply;
        (ply.number, ply.move_number) = (line.plies() + 1, before.fullmoves());
        (ply.color, ply.played.mv) = (before.turn(), mv);
        self.commented = Readings::default();
        for text in [&mut ply.best_move, &mut ply.comment, &mut ply.nags] {
            text.clear();
        }
        (ply.san, ply.played.uci) = (ShortWord::EMPTY, ShortWord::EMPTY);
        if self.needs.contains(Needs::SAN) {
            ply.san = Notation::San.word(before, mv);
        }
        if self.needs.contains(Needs::UCI) {
            ply.played.uci = Notation::Uci.word(before, mv);
        }
        if self.needs.contains(Needs::LEGAL_MOVES) {
            let count = before.standard().map(|position| position.count_legal_moves() as usize);
            ply.legal_moves = count.unwrap_or_else(|| before.legal_moves().len());
        }
        if let Some(analyses) = self.analyses {
            let best = analyses.get(line.plies()).and_then(|analysis| analysis.best);
            ply.readings.is_engines_choice = best == Some(mv);
            ply.best_move = best.map(|best| Notation::San.spell(before, best)).unwrap_or_default();
        }
        if self.needs.intersects(MoveExtras::SUPPLIES) {
            let analysis = self.analyses.and_then(|analyses| analyses.get(line.plies()));
            ply.extras.before_move(self.needs, before, mv, analysis);
        }
    }

    /// Fills in what takes the position after the present move or its comments, and visits it.
    fn complete<R: Rules>(&mut self, line: &Line<R>, ends_game: bool) {
        let (ply, needs, after) = (&mut *self.ply, self.needs, line.position());
        let mv = ply.played.mv;
        if needs.contains(Needs::MATERIAL) {
            if ply.number == 0 || mv.promotion.is_some() || after.standard().is_none() {
                ply.material = material(&after.board());
            } else {
                ply.material[!ply.color as usize] -= worth(mv.captured);
            }
        }
        ply.is_checkmate = ends_game && after.is_checkmate();
        if needs.contains(Needs::EVALS) {
            self.evaluate(after);
        }
        let ply = &mut *self.ply;
        if ply.number == 0 {
            return;
        }
        ply.is_check = after.is_check();
        if needs.contains(Needs::SAN) {
            // A game of standard chess that goes on needs no test for mate.
            let mark = match after.standard().filter(|_| !ends_game) {
                Some(_) => ply.is_check.then_some(b'+'),
                None => mark(after),
            };
            ply.san = mark.map_or(ply.san, |mark| ply.san.then(mark));
        }
        if needs.contains(Needs::FEN) {
            match self.fen_filter.is_none_or(|wanted| wanted.contains(&after.occupied())) {
                true => ply.fen.write(after),
                false => ply.fen.clear(),
            }
        }
        if needs.contains(Needs::CLOCKS) {
            (ply.readings.clock, ply.readings.spent) =
                self.clocks.times(ply.color, ply.move_number, &self.commented, ends_game);
        }
        if needs.intersects(MoveExtras::SUPPLIES) {
            self.complete_extras(line);
        }
        if self.flow.is_continue() {
            self.flow = (self.visit)(self.ply);
        }
    }

    #[inline(never)]
    fn complete_extras<R: Rules>(&mut self, line: &Line<R>) {
        let MoveFacts { extras, color, readings, number, .. } = &mut *self.ply;
        extras.after_move(self.needs, line);
        extras.note_clock(
            *color,
            readings.clock,
            Color::BOTH.map(|side| self.clocks.starting_time(side)),
        );
        if let Some(analyses) = self.analyses {
            extras.note_search(analyses.get(*number));
        }
        if self.needs.contains(Needs::MISTAKE) {
            let fault = readings.judgement().and(readings.change);
            extras.mistake = fault.and_then(|it| MistakeKind::of_last(line, it, self.analyses));
        }
    }

    /// Replaces the evaluation of the position before the present move with that of `after`.
    #[inline(always)]
    fn evaluate<R: Rules>(&mut self, after: &R) {
        let ply = &mut *self.ply;
        let is_usual_start = || after.standard().is_some_and(|it| it.repeats(&Position::START));
        let eval = match self.analyses {
            _ if ply.is_checkmate => None,
            _ if ply.number == 0 && is_usual_start() => Some(START_EVAL),
            Some(analyses) => (analyses.get(ply.number))
                .and_then(|analysis| from_whites_side(analysis.score?, after.turn())),
            None => self.commented.eval.or_else(|| self.profile.after(ply.number)),
        };
        let before = std::mem::replace(&mut ply.readings.eval, eval);
        ply.eval_before = before;
        let from_movers_side = |eval: Eval| eval.turned_if(ply.color == Color::Black);
        ply.readings.change =
            before.zip(eval).map(|(before, after)| [before, after].map(from_movers_side));
    }

    #[inline(never)]
    fn annotate(&mut self, annotation: Annotation) {
        let (ply, keeps_notes) = (&mut *self.ply, self.needs.contains(Needs::NOTES));
        match annotation {
            Annotation::Comment(comment) => {
                self.commented.add(comment, ply.color == Color::Black);
                if ply.number <= 1
                    && let Some(profile) = EvalProfile::parse(comment)
                {
                    self.profile = profile;
                }
                if self.needs.contains(Needs::EFFORT) {
                    ply.extras.note_comment(comment);
                }
                if keeps_notes {
                    comment
                        .split_ascii_whitespace()
                        .for_each(|word| push_word(&mut ply.comment, word));
                }
            }
            Annotation::Nag(nag) if keeps_notes => {
                push_word(&mut ply.nags, "$");
                ply.nags.push_str(itoa::Buffer::new().format(nag));
            }
            _ => {}
        }
    }
}

/// It is looked up, since a processor would often guess wrong at a branch on a capture.
#[inline(always)]
fn worth(captured: Option<Role>) -> i64 {
    static WORTH: [i64; 7] = {
        let (mut worth, mut index) = ([0; _], 0);
        while index < Role::ALL.len() {
            worth[Role::ALL[index] as usize] = Role::ALL[index].value() as i64;
            index += 1;
        }
        worth
    };
    WORTH[captured.map_or(0, |role| role as usize)]
}

/// Appends `word`, after a space unless it is the first.
pub(super) fn push_word(text: &mut String, word: &str) {
    if !text.is_empty() {
        text.push(' ');
    }
    text.push_str(word);
}

pub(crate) fn from_whites_side(score: Score, turn: Color) -> Option<Eval> {
    let eval = match score {
        Score::Centipawns(value) => Eval::Centipawns(value.into()),
        Score::Mate(0) => return None,
        Score::Mate(moves) => Eval::Mate(moves.into()),
    };
    Some(eval.turned_if(turn == Color::Black))
}

impl Observer for MoveWalker<'_> {
    #[inline(always)]
    fn watches_annotations(&self) -> bool {
        self.needs.intersects(Needs::CLOCKS | Needs::EVALS | Needs::NOTES)
    }

    fn start<R: Rules>(&mut self, position: &R) {
        self.start = position.standard().cloned();
        self.clocks.restart();
        (self.ply.number, self.ply.variation_depth, self.ply.color) = (0, 0, !position.turn());
        self.ply.readings = MoveReadings::default();
        self.ply.extras.start_game();
        self.ply.comment.clear();
        self.ply.nags.clear();
    }

    #[inline(always)]
    fn playing<R: Rules>(&mut self, before: &Line<R>, mv: Move, _: usize) {
        self.begin(before, mv);
    }

    #[inline(always)]
    fn played<R: Rules>(&mut self, _: &Line<R>, _: Move) -> ControlFlow<()> {
        self.flow
    }

    #[inline(always)]
    fn annotation(&mut self, annotation: Annotation<'_>, _: usize) {
        self.annotate(annotation);
    }

    fn finish<R: Rules>(&mut self, line: &Line<R>) {
        if self.flow.is_break() {
            return;
        }
        // Lichess ends a game after fifty moves by itself, but leaves a repetition to be claimed.
        let last = line.position();
        let goes_on =
            matches!(line.state(), State::ThreefoldRepetition | State::Check | State::Normal);
        self.complete(line, !goes_on || last.variant_decision().is_some());
    }
}

impl SideLineObserver for MoveWalker<'_> {
    fn branch<R: Rules>(&mut self, line: &Line<R>, branch: Branch) {
        self.start(line.position());
        self.ply.variation_depth = branch.depth;
        if self.needs.contains(Needs::ORIGINS) {
            self.ply.extras.origins = PieceOrigins::after(line);
        }
        // A variation was never played, so the game's clocks say nothing about it.
        (self.commented, self.clocks) = Default::default();
        self.commented.eval =
            self.earlier_evals.and_then(|it| *it.borrow().get(branch.replaced)?);
    }
}
