//! A position with the moves that led to it.

use super::{Bitboard, Move, MoveKind, Position, Role, Rules, SimpleMove, Square, State};

/// A line forgets its oldest moves past this many, so that its memory is bounded. It keeps far
/// more than the rule on repetition needs, since the 75-move rule ends a game first.
const MOST_STEPS: usize = 1024;
const KEPT_STEPS: usize = 512;

/// The order is fixed so that one store sets the two fields that an ordinary move leaves empty.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Step {
    // The fields of the move. Storing them one by one costs less than packing them into a `Move`.
    role: Role,
    from: Square,
    target: Square,
    captured: Option<Role>,
    promotion: Option<Role>,
    kind: MoveKind,
    /// The occupied squares before the move. Comparing them rules out nearly all repetitions.
    occupied: Bitboard,
}

impl Step {
    fn mv(&self) -> Move {
        let &Self { role, from, target, captured, promotion, kind, .. } = self;
        Move { role, target, from, captured, promotion, kind }
    }
}

/// A line of play: the position reached, and enough of its past for repetitions and explanations.
#[derive(Clone, Debug)]
pub(crate) struct Line<R = Position> {
    position: R,
    steps: Vec<Step>,
    /// The position before `steps`.
    first: R,
    /// How many moves were played before `first`.
    forgotten: usize,
    /// A position that `branch` has reached, and how many of `steps` lead to it.
    bookmark: Option<(R, usize)>,
}

impl<R: Rules> Line<R> {
    pub fn new(start: R) -> Self {
        Self {
            position: start.clone(),
            steps: Vec::new(),
            first: start,
            forgotten: 0,
            bookmark: None,
        }
    }

    /// Empties the line and sets its start, without freeing its buffer.
    #[inline]
    pub fn restart(&mut self, start: &R) {
        self.position.clone_from(start);
        self.first.clone_from(start);
        self.steps.clear();
        (self.forgotten, self.bookmark) = (0, None);
    }

    #[inline(always)]
    pub fn position(&self) -> &R {
        &self.position
    }

    /// How many moves have been played.
    #[inline(always)]
    pub fn plies(&self) -> usize {
        self.forgotten + self.steps.len()
    }

    pub fn last_move(&self) -> Option<Move> {
        self.steps.last().map(Step::mv)
    }

    /// The moves that are remembered, oldest first.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.steps.iter().map(Step::mv)
    }

    #[inline(always)]
    pub fn play(&mut self, mv: Move) {
        self.remember(mv.role, [mv.from, mv.target], mv.captured, mv.promotion, mv.kind);
        self.position.play(mv);
    }

    #[inline(always)]
    pub fn play_simple(&mut self, simple_move: SimpleMove) {
        let SimpleMove { role, from, to, captured, .. } = simple_move;
        self.remember(role, [from, to], captured, None, MoveKind::Normal);
        self.position.play_simple(simple_move);
    }

    #[inline(always)]
    fn remember(
        &mut self,
        role: Role,
        [from, target]: [Square; 2],
        captured: Option<Role>,
        promotion: Option<Role>,
        kind: MoveKind,
    ) {
        if self.steps.len() == self.steps.capacity() {
            self.make_room();
        }
        let occupied = self.position.occupied();
        self.steps.push(Step { role, from, target, captured, promotion, kind, occupied });
    }

    #[cold]
    fn make_room(&mut self) {
        if self.steps.len() >= MOST_STEPS {
            self.forgotten += self.steps.len() - KEPT_STEPS;
            for step in self.steps.drain(..self.steps.len() - KEPT_STEPS) {
                self.first.play(step.mv());
            }
            self.bookmark = None;
        }
        self.steps.reserve_exact(MOST_STEPS - self.steps.len());
    }

    /// The moves that are remembered, oldest first, each with the position before it. The last
    /// one is move number `plies()`.
    pub fn past(&self) -> impl ExactSizeIterator<Item = (R, Move)> {
        let mut position = self.first.clone();
        self.steps.iter().map(move |step| {
            let before = position.clone();
            position.play(step.mv());
            (before, step.mv())
        })
    }

    /// This line without its last move, which is where a variation starts. The result is none if
    /// this line has played no move of its own.
    pub fn branch(&mut self) -> Option<Self> {
        let (_, shared) = self.steps.split_last()?;
        // Replaying only from the last branch keeps the time linear in the number of variations.
        let (position, done) = self.bookmark.get_or_insert_with(|| (self.first.clone(), 0));
        for step in shared.get(*done..)? {
            position.play(step.mv());
        }
        *done = shared.len();
        let mut steps = Vec::with_capacity(MOST_STEPS);
        steps.extend_from_slice(shared);
        let (position, first, bookmark) =
            (position.clone(), self.first.clone(), self.bookmark.clone());
        Some(Self { position, steps, first, forgotten: self.forgotten, bookmark })
    }

    /// Whether the position has now stood at least `times` times.
    pub fn has_occurred(&self, times: usize) -> bool {
        self.may_have_occurred(times) && self.occurrences() >= times
    }

    /// How often the position has stood, as far as the line remembers.
    fn occurrences(&self) -> usize {
        let (mut old, mut count) = (self.first.clone(), 1);
        for step in &self.steps {
            let may_repeat = step.occupied == self.position.occupied();
            count += usize::from(may_repeat && old.repeats(&self.position));
            old.play(step.mv());
        }
        count
    }

    /// False if neither the 75-move rule nor a fivefold repetition has ended the game. It is quick,
    /// and seldom true otherwise.
    #[inline(always)]
    pub fn may_be_drawn(&self) -> bool {
        self.position.halfmoves() >= State::SEVENTY_FIVE_MOVES || self.may_have_occurred(5)
    }

    /// What `has_occurred` would say if only the occupied squares counted.
    #[inline(always)]
    fn may_have_occurred(&self, times: usize) -> bool {
        let reversible = self.steps.len().min(self.position.halfmoves() as usize);
        let (recent, mut count) = (&self.steps[self.steps.len() - reversible..], 1);
        for [step, _] in recent.as_rchunks().1 {
            if count >= times {
                break;
            }
            count += usize::from(step.occupied == self.position.occupied());
        }
        count >= times
    }

    #[cfg(feature = "commands")]
    pub fn state(&self) -> State {
        State::of(&self.position, self.repetitions())
    }

    /// The state, for a caller that tests for checkmate and stalemate itself.
    #[cfg(feature = "commands")]
    pub fn state_apart_from_mate(&self) -> State {
        State::apart_from_mate(&self.position, self.repetitions())
    }

    /// How often the position has stood, rounded down to 1, 3 or 5.
    #[cfg(feature = "commands")]
    fn repetitions(&self) -> u32 {
        if self.has_occurred(3) { 3 + 2 * u32::from(self.has_occurred(5)) } else { 1 }
    }
}
