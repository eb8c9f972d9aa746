//! What one cheap replay tells of a game.

use std::ops::ControlFlow;

use super::column::Needs;
use super::fen::FenWriter;
use crate::base::chess::{Board, Color, Line, Move, MoveKind, Rules, State, Wing};
use crate::games::replay::Observer;

/// What is not needed, or has no position to come from, stays empty.
#[derive(Default)]
pub(crate) struct Tally {
    needs: Needs,
    /// Checks in the low half and captures in the high one, so that a ply costs one addition.
    /// They are kept under the side that suffered them.
    blows: [u64; 2],
    pub castled: [Option<Wing>; 2],
    pub promotions: i64,
    pub en_passants: i64,
    pub start_fen: FenWriter,
    /// These four are of the last position.
    pub state: Option<State>,
    pub material: Option<[i64; 2]>,
    pub pieces: String,
    pub fen: FenWriter,
}

impl Tally {
    /// All that it can supply.
    pub const SUPPLIES: Needs = Needs::COUNTS
        .with(Needs::START_FEN)
        .with(Needs::STATE)
        .with(Needs::MATERIAL)
        .with(Needs::FEN);

    pub fn new(needs: Needs) -> Self {
        Self { needs, ..Self::default() }
    }

    pub fn checks(&self, by: Color) -> i64 {
        (self.blows[!by as usize] as u32).into()
    }

    pub fn captures(&self, by: Color) -> i64 {
        (self.blows[!by as usize] >> 32) as i64
    }

    #[inline(never)]
    fn count_special(&mut self, mover: Color, mv: Move) {
        let castled = &mut self.castled[mover as usize];
        *castled = mv.wing().or(*castled);
        self.promotions += i64::from(mv.promotion.is_some());
        self.en_passants += i64::from(mv.is_en_passant());
    }
}

/// White's and Black's.
#[inline]
pub(crate) fn material(board: &Board) -> [i64; 2] {
    Color::BOTH.map(|color| board.material(color).into())
}

impl Observer for Tally {
    fn clear(&mut self) {
        (self.blows, self.castled, self.promotions, self.en_passants) = Default::default();
        (self.state, self.material) = (None, None);
        self.start_fen.clear();
        self.pieces.clear();
        self.fen.clear();
    }

    fn start<R: Rules>(&mut self, position: &R) {
        if self.needs.has(Needs::START_FEN) {
            self.start_fen.write(position);
        }
    }

    #[inline(always)]
    fn played<R: Rules>(&mut self, after: &Line<R>, mv: Move) -> ControlFlow<()> {
        let position = after.position();
        self.blows[position.turn() as usize] +=
            u64::from(position.is_check()) | u64::from(mv.captured.is_some()) << 32;
        if mv.kind != MoveKind::Normal || mv.promotion.is_some() {
            self.count_special(!position.turn(), mv);
        }
        ControlFlow::Continue(())
    }

    fn finish<R: Rules>(&mut self, line: &Line<R>) {
        if self.needs.has(Needs::STATE) {
            self.state = Some(line.state());
        }
        if self.needs.has(Needs::MATERIAL) {
            let board = line.position().board();
            self.material = Some(material(&board));
            board.write_material(&mut self.pieces);
        }
        if self.needs.has(Needs::FEN) {
            self.fen.write(line.position());
        }
    }
}
