//! The squares that a piece could reach from one square in each lane. They come from shifts, since
//! a table would need a load for each lane.

use fearless_simd::Simd;

use super::vector::Vector;
use crate::chess::Color;

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILES_A_AND_B: u64 = 3 * FILE_A;

/// The steps up the board of a knight and a king, as bits at their distance from square 0.
const KNIGHT_STEPS: u64 = 1 << 6 | 1 << 10 | 1 << 15 | 1 << 17;
const KING_STEPS: u64 = 1 << 1 | 1 << 7 | 1 << 8 | 1 << 9;

/// A square, and the squares that pieces reach from it on an empty board.
#[derive(Clone, Copy)]
pub(super) struct Star<S: Simd> {
    pub middle: Vector<S>,
    pub ring: Vector<S>,
    pub jumps: Vector<S>,
    /// The first two rays of each kind lead to higher squares, and the other two to lower ones.
    straight: [Vector<S>; 4],
    diagonal: [Vector<S>; 4],
}

/// The squares that `steps` lead to from `square`, if they are taken forwards or backwards.
#[inline(always)]
fn both_ways<S: Simd>(steps: u64, square: Vector<S>) -> Vector<S> {
    square.all(steps) << square | square.all(steps.reverse_bits()) >> (square ^ 63)
}

impl<S: Simd> Star<S> {
    #[inline(always)]
    pub fn new(square: Vector<S>) -> Self {
        let (file, from_top) = (square.all(FILE_A) << (square & 7), square ^ 63);
        let rank = square.all(0xff) << (square & 56);
        let west = file - FILE_A;
        let east = !(west | file);
        let (rising, falling) = (0x8040_2010_0804_0200, 0x0102_0408_1020_4080);
        // A step that goes over the edge ends in none of these files.
        let near = square.all(!FILES_A_AND_B) ^ (square & 4).is_empty() & (FILES_A_AND_B * 0x41);
        Self {
            middle: square.all(1) << square,
            ring: both_ways(KING_STEPS, square) & near,
            jumps: both_ways(KNIGHT_STEPS, square) & near,
            straight: [
                square.all(FILE_A << 8) << square,
                rank & east,
                square.all(FILE_A >> 1) >> from_top,
                rank & west,
            ],
            diagonal: [
                square.all(rising) << square & east,
                square.all(falling) << square & west,
                square.all(rising.reverse_bits()) >> from_top & west,
                square.all(falling.reverse_bits()) >> from_top & east,
            ],
        }
    }

    /// The squares from which a pawn of `color` attacks the middle.
    #[inline(always)]
    pub fn pawn_attackers(&self, color: Color) -> Vector<S> {
        let first = if color == Color::White { 2 } else { 0 };
        self.ring & (self.diagonal[first] | self.diagonal[first + 1])
    }

    /// The squares of all eight rays.
    #[inline(always)]
    pub fn lines(&self) -> Vector<S> {
        let ([a, b, c, d], [e, f, g, h]) = (self.straight, self.diagonal);
        a | b | c | d | e | f | g | h
    }

    /// Not zero where one of the `straight` or `diagonal` sliders is the nearest piece on a ray of its kind.
    #[inline(always)]
    pub fn meets_any(
        &self,
        straight: Vector<S>,
        diagonal: Vector<S>,
        occupied: Vector<S>,
    ) -> Vector<S> {
        // Downwards the nearest piece is the highest bit, so its set is the greater number.
        let [upwards, signs] = self.along_rays(
            [straight, diagonal],
            occupied,
            #[inline(always)]
            |sliders, others| others - sliders,
        );
        upwards | signs >> 63
    }

    /// Those of the `straight` and `diagonal` sliders that are the nearest piece on a ray of their
    /// kind. On a ray that leads down, the sliders behind such a one are given too.
    #[inline(always)]
    pub fn nearest(
        &self,
        straight: Vector<S>,
        diagonal: Vector<S>,
        occupied: Vector<S>,
    ) -> Vector<S> {
        let [upwards, downwards] = self.along_rays(
            [straight, diagonal],
            occupied,
            #[inline(always)]
            |sliders, others| sliders & sliders.exceeds(others),
        );
        upwards | downwards
    }

    /// The straight and the diagonal `sliders` that are the nearest piece on a ray of their kind that
    /// leads up, and all that `judge` makes of the sliders and the other pieces on the rays that lead down.
    #[inline(always)]
    fn along_rays(
        &self,
        sliders: [Vector<S>; 2],
        occupied: Vector<S>,
        judge: impl Fn(Vector<S>, Vector<S>) -> Vector<S>,
    ) -> [Vector<S>; 2] {
        let (mut upwards, mut downwards) = (occupied.all(0), occupied.all(0));
        for (rays, sliders) in [(&self.straight, sliders[0]), (&self.diagonal, sliders[1])] {
            let nearest = (rays[0] & occupied).lowest_bit() | (rays[1] & occupied).lowest_bit();
            upwards = upwards | nearest & sliders;
            let others = occupied ^ sliders;
            for ray in [rays[2], rays[3]] {
                downwards = downwards | judge(ray & sliders, ray & others);
            }
        }
        [upwards, downwards]
    }

    /// Holds where all of `squares` lie on one ray that leads down.
    #[inline(always)]
    pub fn has_in_a_row(&self, squares: Vector<S>) -> Vector<S> {
        let mut holds = squares.all(0);
        for ray in [self.straight[2], self.straight[3], self.diagonal[2], self.diagonal[3]] {
            holds = holds | (squares & !ray).is_empty();
        }
        holds
    }
}
