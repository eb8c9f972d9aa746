//! Going through a main line, and describing one move at a time.

use std::ops::ControlFlow;

use super::column::Needs;
use super::fen::FenWriter;
use super::judgement::{START_EVAL, Swing};
use super::tally::material;
use super::timekeeper::Timekeeper;
use crate::base::chess::{Color, Line, Move, Notation, Position, Rules, State, write_marks};
use crate::base::pgn::{Eval, Readings};
use crate::games::replay::{Annotation, Observer};
use crate::knowledge::search::{Analysis, Score};

/// A move and what came of it. Only what is needed is filled in.
pub(crate) struct Ply {
    /// 0 before the first move.
    pub number: usize,
    pub move_number: u32,
    pub color: Color,
    pub mv: Move,
    pub san: String,
    pub uci: String,
    pub legal_moves: usize,
    pub best_move: String,
    pub is_check: bool,
    pub is_checkmate: bool,
    pub material: [i64; 2],
    pub fen: FenWriter,
    pub comment: String,
    pub nags: String,
    pub readings: Readings,
    eval_before: Option<Eval>,
}

impl Default for Ply {
    fn default() -> Self {
        Self {
            number: 0,
            move_number: 0,
            color: Color::White,
            mv: Move::NULL,
            san: String::new(),
            uci: String::new(),
            legal_moves: 0,
            best_move: String::new(),
            is_check: false,
            is_checkmate: false,
            material: [0; 2],
            fen: FenWriter::default(),
            comment: String::new(),
            nags: String::new(),
            readings: Readings::default(),
            eval_before: None,
        }
    }
}

impl Ply {
    #[inline]
    pub fn swing(&self) -> Option<Swing> {
        let evals = [self.eval_before?, self.readings.eval?];
        Some(evals.map(|eval| eval.turned_if(self.color == Color::Black)))
    }
}

/// A move is only complete when its comments have been read, so each is handed to `visit` as the
/// next one comes, or the end.
pub(crate) struct Walker<'a> {
    pub needs: Needs,
    pub ply: &'a mut Ply,
    pub timekeeper: Timekeeper,
    /// An engine's word on the start and on the position after each ply. It outranks comments.
    pub analyses: Option<&'a [Analysis]>,
    pub visit: &'a mut dyn FnMut(&Ply) -> anyhow::Result<()>,
    /// The start, unless it is that of a variant; or the error from `visit` that ended the walk.
    pub outcome: anyhow::Result<Option<Position>>,
}

impl Walker<'_> {
    #[inline(never)]
    fn begin<R: Rules>(&mut self, line: &Line<R>, mv: Move) {
        let before = line.position();
        self.complete(before, false);
        let ply = &mut *self.ply;
        (ply.number, ply.move_number) = (line.plies() + 1, before.fullmoves());
        (ply.color, ply.mv) = (before.turn(), mv);
        ply.eval_before = std::mem::take(&mut ply.readings).eval;
        for text in
            [&mut ply.san, &mut ply.uci, &mut ply.best_move, &mut ply.comment, &mut ply.nags]
        {
            text.clear();
        }
        if self.needs.has(Needs::SAN) {
            Notation::San.write_unmarked(before, mv, &mut ply.san);
        }
        if self.needs.has(Needs::UCI) {
            Notation::Uci.write_unmarked(before, mv, &mut ply.uci);
        }
        if self.needs.has(Needs::LEGAL_MOVES) {
            let count = before.standard().map(|position| position.count_legal_moves() as usize);
            ply.legal_moves = count.unwrap_or_else(|| before.legal_moves().len());
        }
        if let Some(best) = self.analyses.and_then(|all| all.get(line.plies())?.best) {
            ply.best_move = Notation::San.spell(before, best);
        }
    }

    fn complete<R: Rules>(&mut self, after: &R, ends_game: bool) {
        let (ply, needs) = (&mut *self.ply, self.needs);
        if let Some(analyses) = self.analyses {
            let score = analyses.get(ply.number).and_then(|analysis| analysis.score);
            ply.readings.eval = score.and_then(|score| from_whites_side(score, after.turn()));
        }
        let mv = ply.mv;
        let is_quiet =
            mv.captured.is_none() && mv.promotion.is_none() && after.standard().is_some();
        if needs.has(Needs::MATERIAL) && (ply.number == 0 || !is_quiet) {
            ply.material = material(&after.board());
        }
        if ply.number == 0 {
            if after.standard().is_some_and(|start| start.repeats(&Position::START)) {
                ply.readings.eval = Some(START_EVAL);
            }
            return;
        }
        ply.is_check = after.is_check();
        ply.is_checkmate = ends_game && after.is_checkmate();
        if ply.is_checkmate {
            ply.readings.eval = None;
        }
        if needs.has(Needs::SAN) {
            write_marks(after, &mut ply.san);
        }
        if needs.has(Needs::FEN) {
            ply.fen.write(after);
        }
        if needs.has(Needs::CLOCKS) {
            let reckoned =
                self.timekeeper.spent(ply.color, ply.move_number, ply.readings.clock, ends_game);
            ply.readings.spent = ply.readings.spent.or(reckoned);
        }
        if self.outcome.is_ok()
            && let Err(error) = (self.visit)(ply)
        {
            self.outcome = Err(error);
        }
    }

    #[inline(never)]
    fn annotate(&mut self, annotation: Annotation) {
        let (ply, keeps_notes) = (&mut *self.ply, self.needs.has(Needs::NOTES));
        match annotation {
            Annotation::Comment(comment) => {
                ply.readings.add(comment, ply.color == Color::Black);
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

pub(crate) fn push_word(text: &mut String, word: &str) {
    if !text.is_empty() {
        text.push(' ');
    }
    text.push_str(word);
}

fn from_whites_side(score: Score, turn: Color) -> Option<Eval> {
    let eval = match score {
        Score::Centipawns(value) => Eval::Centipawns(value.into()),
        Score::Mate(0) => return None,
        Score::Mate(moves) => Eval::Mate(moves.into()),
    };
    Some(eval.turned_if(turn == Color::Black))
}

impl Observer for Walker<'_> {
    #[inline(always)]
    fn watches_annotations(&self) -> bool {
        self.needs.has(Needs::CLOCKS.with(Needs::EVALS).with(Needs::NOTES))
    }

    fn start<R: Rules>(&mut self, position: &R) {
        self.outcome = Ok(position.standard().cloned());
        (self.ply.number, self.ply.color) = (0, !position.turn());
        self.ply.readings = Readings::default();
        self.ply.comment.clear();
        self.ply.nags.clear();
    }

    #[inline(always)]
    fn playing<R: Rules>(&mut self, before: &Line<R>, mv: Move, _: usize) {
        self.begin(before, mv);
    }

    #[inline(always)]
    fn played<R: Rules>(&mut self, _: &Line<R>, _: Move) -> ControlFlow<()> {
        if self.outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    #[inline(always)]
    fn annotation(&mut self, annotation: Annotation<'_>, _: usize) {
        self.annotate(annotation);
    }

    fn finish<R: Rules>(&mut self, line: &Line<R>) {
        // Lichess ends a game after fifty moves by itself, but leaves a repetition to be claimed.
        let last = line.position();
        let goes_on =
            matches!(line.state(), State::ThreefoldRepetition | State::Check | State::Normal);
        self.complete(last, !goes_on || last.variant_decision().is_some());
    }
}
