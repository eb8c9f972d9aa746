//! How likely people are to play each legal move of a position.

use super::network::{BIASES, MoveFeatures, ROWS, STEPS_PER_UNIT, Scene, WIDTH};
use crate::chess::{Move, Position, attacks};
use crate::cpu;

/// Written by `examples/fit_move_model.rs`, from the games of PGN Mentor's player files.
static WEIGHTS: &[u8; ROWS * WIDTH + BIASES] = include_bytes!("weights.bin");

/// The weights as whole numbers. A position has at most 65 rows, so their sum fits.
type Row = [i16; WIDTH];

#[inline(always)]
fn row(index: usize) -> &'static [u8; WIDTH] {
    &WEIGHTS.as_chunks().0[index]
}

#[inline(always)]
fn weight(byte: u8) -> i16 {
    (byte as i8).into()
}

/// The sum of the position's rows, with negative numbers set to zero.
#[inline(always)]
fn describe(scene: &Scene) -> Row {
    let mut sum: Row = [0; WIDTH];
    scene.each_row(
        #[inline(always)]
        |index| sum.iter_mut().zip(row(index)).for_each(|(sum, &byte)| *sum += weight(byte)),
    );
    sum.map(|x| x.max(0))
}

/// A move's chance is proportional to the exponential of its score.
#[inline(always)]
fn score(description: &Row, features: &MoveFeatures) -> f32 {
    let (from, to) = (row(features.rows[0]), row(features.rows[1]));
    let (mut product, mut bias) = (0, 0);
    for at in 0..WIDTH {
        product += i32::from(description[at]) * i32::from(weight(from[at]) + weight(to[at]));
    }
    for at in features.biases {
        bias += i32::from(weight(WEIGHTS[ROWS * WIDTH + at]));
    }
    (product as f32 / STEPS_PER_UNIT + bias as f32) / STEPS_PER_UNIT
}

/// People make moves that the network can't explain, so no move costs more than this.
const HIGHEST_COST: f32 = 8.5;

/// Fills `moves` with the legal moves and their costs. The network knows the play of masters, and a
/// `skill` below 1 evens out the chances for weaker players.
pub(crate) fn list(
    position: &Position,
    last: Option<Move>,
    skill: f32,
    moves: &mut Vec<(Move, f32)>,
) {
    moves.clear();
    cpu::fastest(
        #[inline(always)]
        |_| {
            position.each_legal_move(|mv| moves.push((mv, 0.0)));
            let scene = Scene::new(position, last);
            // The features of each move need these entries of a large table.
            for (mv, _) in &*moves {
                attacks::prefetch(mv.target, position.board().occupied() ^ mv.from);
            }
            let description = describe(&scene);
            for (mv, cost) in &mut *moves {
                *cost = skill * score(&description, &scene.features(*mv));
            }
        },
    );
    let highest = moves.iter().fold(f32::MIN, |highest, &(_, score)| highest.max(score));
    let total = moves.iter().map(|&(_, score)| (score - highest).exp()).sum::<f32>().ln() + highest;
    moves.iter_mut().for_each(|(_, score)| *score = (total - *score).min(HIGHEST_COST));
}
