//! Playing as many games as there are lanes, ply by ply, from their first move to their last.

use std::ops::ControlFlow;

use fearless_simd::Simd;

use super::boards::{Boards, KINGS_AND_ROOKS};
use super::scan::{ROOM, Scanned};
use super::spelling::MoveCode;
use super::vector::{MOST_LANES, Vector};
use crate::chess::{Color, State};

/// A number for each lane.
pub(super) type Row = [u64; MOST_LANES];

/// A game whose movetext is plain.
pub(super) struct PlainGame {
    /// Where its first move or number stands.
    pub start: usize,
    pub scanned: Scanned,
    /// Its place in the list of codes.
    pub first_code: usize,
    /// None until the game has been played, and afterwards if it is in doubt.
    pub end: Option<End>,
}

/// One lane of [`Boards`] after its last move.
pub(super) struct End {
    pub sides: [u64; 2],
    pub pawns: u64,
    pub knights: u64,
    pub diagonal: u64,
    pub straight: u64,
    pub unmoved: u64,
    pub skipped: u64,
    pub counts: [u64; 2],
    pub halfmoves: u32,
    /// The side to move surely has a legal move.
    pub has_move: bool,
    /// How often the position has stood, rounded down to 1 or 3, unless that is in doubt.
    pub repetitions: Option<u32>,
    /// The game's first place in the list of origins, and the distance from each to the next.
    pub origins: (u32, u8),
}

pub(super) struct Batch<'a> {
    pub games: &'a mut [PlainGame],
    pub codes: &'a [MoveCode],
    /// The occupied squares, by the number of plies that have been played.
    pub history: &'a mut [Row; ROOM],
    /// Gets for each ply and lane the square that the piece has left, as a bit.
    pub origins: Option<&'a mut Vec<u64>>,
}

/// How far the games of a batch have been played.
struct Progress<'a> {
    /// The indices of the games that go on, from the shortest to the longest, each with its length
    /// in the high half.
    chosen: &'a [u32],
    /// The lane of the first of those.
    lane: usize,
    plies: usize,
    /// No game ends before so many plies.
    next_end: usize,
    first_origin: usize,
}

/// In each lane, the codes of White's and Black's move with this `index`. White's is the low half.
#[inline(always)]
fn pairs_of<S: Simd>(simd: S, codes: &[&[MoveCode; ROOM]; MOST_LANES], index: usize) -> Vector<S> {
    Vector::from_fn(
        simd,
        #[inline(always)]
        |lane| {
            let [white, black] = codes[lane].as_chunks().0[index];
            u64::from(white) | u64::from(black) << 32
        },
    )
}

impl Batch<'_> {
    /// Plays the `chosen` games. A lane whose game has ended plays on with whatever codes follow, and
    /// is no longer looked at.
    #[inline(always)]
    pub fn play<S: Simd>(&mut self, simd: S, chosen: &[u32]) {
        let (all_codes, mut codes) = (self.codes, [&[0; ROOM]; MOST_LANES]);
        for (codes, &game) in codes.iter_mut().zip(chosen) {
            let first = self.games[game as u16 as usize].first_code;
            *codes = all_codes[first..].first_chunk().expect("the scan has had so much room");
        }
        let first_origin = self.origins.as_ref().map_or(0, |origins| origins.len());
        let mut progress = Progress { chosen, lane: 0, plies: 0, next_end: 0, first_origin };
        let mut boards = Boards::start(simd);
        boards.pieces.occupied().store(&mut self.history[0]);
        // The codes are fetched a move ahead, since all of a ply waits for them.
        let mut next_pairs = pairs_of(simd, &codes, 0);
        for next in 1..ROOM / 2 {
            let pairs = std::mem::replace(&mut next_pairs, pairs_of(simd, &codes, next));
            // Each side has a copy of the code, in which its ranks and directions are constants.
            if self.play_ply(&mut boards, pairs, Color::White, &mut progress).is_break()
                || self.play_ply(&mut boards, pairs >> 32, Color::Black, &mut progress).is_break()
            {
                return;
            }
        }
    }

    /// Returns `Break` once all games have ended.
    #[inline(always)]
    fn play_ply<S: Simd>(
        &mut self,
        boards: &mut Boards<S>,
        codes: Vector<S>,
        color: Color,
        progress: &mut Progress,
    ) -> ControlFlow<()> {
        let from = boards.play(codes, color);
        if let Some(origins) = &mut self.origins {
            origins.extend_from_slice(from.as_slice());
        }
        progress.plies += 1;
        boards.pieces.occupied().store(&mut self.history[progress.plies % ROOM]);
        if boards.halfmoves.exceeds(codes.all(u64::from(State::EARLIEST_DRAW) - 1)).holds_anywhere()
        {
            std::hint::cold_path();
            boards.doubts = boards.doubts | self.may_be_drawn(boards, progress.plies);
        }
        if progress.plies < progress.next_end {
            return ControlFlow::Continue(());
        }
        std::hint::cold_path();
        while let [game, rest @ ..] = progress.chosen {
            progress.next_end = *game as usize >> 16;
            if progress.plies < progress.next_end {
                return ControlFlow::Continue(());
            }
            self.games[*game as u16 as usize].end = self.end(boards, !color, progress);
            (progress.chosen, progress.lane) = (rest, progress.lane + 1);
        }
        ControlFlow::Break(())
    }

    /// Holds where the 75-move rule or a fivefold repetition may have ended the game.
    #[inline(always)]
    fn may_be_drawn<S: Simd>(&self, boards: &Boards<S>, plies: usize) -> Vector<S> {
        let (occupied, halfmoves) = (boards.pieces.occupied(), boards.halfmoves);
        let longest = u64::from(State::SEVENTY_FIVE_MOVES) - 1;
        let reversible = plies - halfmoves.greatest().min(longest) as usize..plies;
        let mut times = occupied.all(1);
        for [earlier, _] in self.history[reversible].as_rchunks().1 {
            // A condition that holds is -1.
            times = times - occupied.equals(occupied.load(earlier));
        }
        times.exceeds(times.all(4)) | halfmoves.exceeds(times.all(longest))
    }

    #[inline(always)]
    fn end<S: Simd>(&self, boards: &Boards<S>, turn: Color, progress: &Progress) -> Option<End> {
        let &Progress { lane, plies, first_origin, .. } = progress;
        if boards.doubts.lane(lane) != 0 {
            return None;
        }
        let (pieces, halfmoves) = (boards.pieces, boards.halfmoves.lane(lane) as usize);
        let earlier = self.history[plies - halfmoves..plies].as_rchunks().1.iter();
        let is_same = |[row, _]: &&[Row; 2]| row[lane] == self.history[plies][lane];
        let mut end = End {
            sides: [pieces.sides[0].lane(lane), pieces.sides[1].lane(lane)],
            pawns: pieces.pawns.lane(lane),
            knights: pieces.knights.lane(lane),
            diagonal: pieces.diagonal.lane(lane),
            straight: pieces.straight.lane(lane),
            unmoved: boards.unmoved.lane(lane),
            skipped: boards.skipped.lane(lane),
            counts: [boards.counts[0].lane(lane), boards.counts[1].lane(lane)],
            halfmoves: halfmoves as u32,
            has_move: boards.has_plain_move(turn).lane(lane) != 0,
            repetitions: Some(1),
            origins: ((first_origin + lane) as u32, Vector::<S>::LANES as u8),
        };
        if halfmoves >= 8 && earlier.filter(is_same).count() >= 2 {
            // The position after a pawn's move is left out, since it may allow en passant.
            let reversible = &self.history[plies - halfmoves + 1..=plies];
            end.repetitions = has_surely_stood_thrice(&end, reversible, lane).then_some(3);
        }
        Some(end)
    }
}

/// Takes back the moves between the `occupied` squares of a lane, of which the last are those of its
/// `end`. It stops at a move that may have cost a right to castle.
#[inline(never)]
fn has_surely_stood_thrice(end: &End, occupied: &[Row], lane: usize) -> bool {
    let last = [end.sides[0], end.sides[1], end.knights, end.diagonal, end.straight];
    let (mut sets, mut times) = (last, 1);
    for (later, [before, after]) in occupied.array_windows().rev().enumerate() {
        let (from, to) = (before[lane] & !after[lane], after[lane] & !before[lane]);
        if from & KINGS_AND_ROOKS != 0 {
            break;
        }
        sets = sets.map(|set| if set & to == 0 { set } else { set ^ from ^ to });
        times += u32::from(later % 2 == 1 && sets == last);
    }
    times >= 3
}
