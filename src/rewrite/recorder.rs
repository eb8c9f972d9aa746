//! Filling a record as its game is replayed.

use std::ops::ControlFlow;

use super::Target;
use super::record::{FirstMove, Record};
use crate::chess::{Line, Move, Notation, Rules, write_marks};
use crate::pgn::ShortWord;
use crate::replay::{Annotation, Observer};

pub(super) struct Recorder<'r, 'a> {
    record: &'r mut Record<'a>,
    /// The text that the game is in, where the moves are wanted as SAN alone. Otherwise empty.
    source: &'r str,
    /// Where the spelling starts of the move that is being played, if it is kept.
    start: Option<usize>,
}

impl<'r, 'a> Recorder<'r, 'a> {
    pub fn new(record: &'r mut Record<'a>, source: &'r str) -> Self {
        let is_san = record.style.notation == Notation::San && record.style.target == Target::Pgn;
        Self { record, source: if is_san { source } else { "" }, start: None }
    }

    #[inline(never)]
    fn spell(&mut self, position: &impl Rules, mv: Move) {
        let Record { style, text, .. } = self.record;
        if style.target == Target::Json {
            Notation::Uci.write_unmarked(position, mv, text);
            text.push(' ');
        }
        style.notation.write_unmarked(position, mv, text);
    }

    #[inline(never)]
    fn mark(&mut self, after: &impl Rules) {
        if self.record.style.notation != Notation::Uci {
            write_marks(after, &mut self.record.text);
        }
    }
}

/// The SAN of `mv` if it needs no hint and promotes nothing. There is no branch on the piece or
/// the capture, which a processor would often guess wrong.
#[inline(always)]
fn plainest_san(mv: Move) -> ShortWord {
    const LETTERS: &[u8; 7] = b"\0\0NBRQK";
    let (letter, captures) = (LETTERS[mv.role as usize], u8::from(mv.captured.is_some()));
    let pawns_file = (b'a' + mv.from.file()) * (captures & u8::from(letter == 0));
    ShortWord::EMPTY
        .then(letter | pawns_file)
        .then(b'x' * captures)
        .then(b'a' + mv.target.file())
        .then(b'1' + mv.target.rank())
}

impl Observer for Recorder<'_, '_> {
    #[inline(always)]
    fn watches_variations(&self) -> bool {
        self.record.style.keeps_variations
    }

    #[inline(always)]
    fn watches_annotations(&self) -> bool {
        true
    }

    fn clear(&mut self) {
        self.record.clear();
    }

    fn start<R: Rules>(&mut self, position: &R) {
        let first = FirstMove { number: position.fullmoves(), turn: position.turn() };
        self.record.first_move = Some(first);
        if let Some(fen) = &mut self.record.fen {
            *fen = position.fen();
        }
    }

    #[inline(always)]
    fn playing<R: Rules>(&mut self, before: &Line<R>, mv: Move, at: usize) {
        if self.record.stops_at(before.plies()) {
            self.start = None;
            return;
        }
        self.start = Some(self.record.text.len());
        // A move that was written without a hint, and was not ambiguous, needs none.
        let plainest = plainest_san(mv);
        if plainest.stands_at(self.source, at) && mv.promotion.is_none() {
            plainest.push_to(&mut self.record.text);
        } else {
            self.spell(before.position(), mv);
        }
    }

    #[inline(always)]
    fn played<R: Rules>(&mut self, after: &Line<R>, _: Move) -> ControlFlow<()> {
        if let Some(start) = self.start {
            let after = after.position();
            if after.is_check() || after.variant_decision().is_some() {
                self.mark(after);
            }
            self.record.add_move(start);
        }
        ControlFlow::Continue(())
    }

    fn annotation(&mut self, annotation: Annotation<'_>, _: usize) {
        self.record.annotate(annotation);
    }

    fn enter_variation(&mut self) {
        self.record.enter_variation();
    }

    fn leave_variation(&mut self) {
        self.record.leave_variation();
    }
}
