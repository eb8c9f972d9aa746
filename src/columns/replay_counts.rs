//! The counts and the last position of a game, which one cheap replay gives.

use std::hint::cold_path;
use std::ops::ControlFlow;

use super::end_reason::LastPosition;
use super::fen::FenWriter;
use super::needs::Needs;
use crate::chess::{Board, Color, Line, Move, MoveKind, Position, Rules, Wing};
use crate::cpu;
use crate::replay::{Interest, Observer, OrdinaryGame};

/// A field stays empty if no column needs it, or if the game has no usable start position.
#[derive(Default)]
pub(crate) struct ReplayCounts {
    needs: Needs,
    /// These two are indexed by the side that was checked or lost the piece.
    checks: [u32; 2],
    captures: [u32; 2],
    pub castled: [Option<Wing>; 2],
    pub promotions: i64,
    pub en_passants: i64,
    pub start_fen: FenWriter,
    /// This field and those below describe the last position.
    pub last: Option<LastPosition>,
    pub material: Option<[i64; 2]>,
    pub pieces: String,
    pub fen: FenWriter,
}

impl ReplayCounts {
    /// The needs that this replay meets.
    pub const SUPPLIES: Needs = Needs::COUNTS
        .union(Needs::START_FEN)
        .union(Needs::STATE)
        .union(Needs::MATERIAL)
        .union(Needs::FEN);

    pub fn new(needs: Needs) -> Self {
        Self { needs, ..Self::default() }
    }

    pub fn checks(&self, by: Color) -> i64 {
        self.checks[!by as usize].into()
    }

    pub fn captures(&self, by: Color) -> i64 {
        self.captures[!by as usize].into()
    }

    fn note_last(&mut self, position: &impl Rules) {
        if self.needs.contains(Needs::MATERIAL) {
            let board = position.board();
            self.material = Some(material(&board));
            cpu::fastest(
                #[inline(always)]
                |_| board.write_material(&mut self.pieces),
            );
        }
        if self.needs.contains(Needs::FEN) {
            self.fen.write(position);
        }
    }

    #[inline(never)]
    fn count_special(&mut self, mover: Color, mv: Move) {
        let castled = &mut self.castled[mover as usize];
        *castled = mv.wing().or(*castled);
        self.promotions += i64::from(mv.promotion.is_some());
        self.en_passants += i64::from(mv.is_en_passant());
    }
}

/// White's material and Black's, counting 1, 3, 3, 5, 9.
pub(crate) fn material(board: &Board) -> [i64; 2] {
    cpu::fastest(
        #[inline(always)]
        |_| [board.material(Color::White).into(), board.material(Color::Black).into()],
    )
}

impl Observer for ReplayCounts {
    fn clear(&mut self) {
        (self.checks, self.captures, self.castled, self.promotions, self.en_passants) =
            Default::default();
        (self.last, self.material) = (None, None);
        self.start_fen.clear();
        self.pieces.clear();
        self.fen.clear();
    }

    fn start<R: Rules>(&mut self, position: &R) {
        if self.needs.contains(Needs::START_FEN) {
            self.start_fen.write(position);
        }
    }

    #[inline(always)]
    fn played<R: Rules>(&mut self, after: &Line<R>, mv: Move) -> ControlFlow<()> {
        let position = after.position();
        self.captures[position.turn() as usize] += u32::from(mv.captured.is_some());
        if position.is_check() {
            cold_path();
            self.checks[position.turn() as usize] += 1;
        }
        if mv.kind != MoveKind::Normal || mv.promotion.is_some() {
            self.count_special(!position.turn(), mv);
        }
        ControlFlow::Continue(())
    }

    fn finish<R: Rules>(&mut self, line: &Line<R>) {
        if self.needs.contains(Needs::STATE) {
            self.last = Some(LastPosition::of(line));
        }
        self.note_last(line.position());
    }

    fn interest(&self) -> Interest {
        Interest::End
    }

    fn take_ordinary(&mut self, game: &OrdinaryGame) -> bool {
        if self.needs.intersects(Needs::STATE | Needs::MATERIAL | Needs::FEN) {
            let last = game.last();
            if self.needs.contains(Needs::STATE) {
                let Some(repetitions) = game.repetitions() else { return false };
                self.last = Some(LastPosition::new(&last, repetitions));
            }
            self.note_last(&last);
        }
        self.start(&Position::START);
        for by in Color::BOTH {
            self.checks[!by as usize] = game.checks(by);
            self.captures[!by as usize] = game.captures(by);
            self.castled[by as usize] = game.castled(by);
            self.promotions += i64::from(game.promotions(by));
            self.en_passants += i64::from(game.en_passants(by));
        }
        true
    }
}
