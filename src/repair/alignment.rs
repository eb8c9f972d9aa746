//! Which box of a sheet records the next move, where moves may be lost, doubled or swapped.

use super::error_model::{ANY_WORD, ErrorModel, SlipCosts};
use super::sheet::Entry;
use crate::chess::{Color, Move, Position};

/// The cost of a move in the column of the other side.
const WRONG_COLUMN: f32 = 2.5;
/// The cost that the only word under a move number is Black's, and White's box is the empty one.
const LONE_WORD_IS_BLACKS: f32 = 2.0;
/// The cost of numbers that skip although no move is missing.
const SKIPPED_NUMBERS: f32 = 7.0;
/// The cost that a word which is no move stands for none.
const STRAY_WORD: f32 = 1.0;
/// The cost that a word which follows prose is part of that prose, even if it looks like a move.
const MOVE_IN_PROSE: f32 = 2.5;
/// The cost of king moves that tell an electronic board the result, if the first is illegal.
const RESULT_SIGNAL: f32 = 2.0;
/// The cost of each move that is played after the end of one of two sheets.
const AFTER_THE_END: f32 = 0.3;

/// The longest stretch of moves that may be written twice: about a line of text.
const LONGEST_DOUBLED: usize = 24;

/// A slip that spans several plies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Detour {
    #[default]
    None,
    LostPair,
    SwappedMoves,
    SwappedColumns,
    SwappedRows,
    /// The only word under a move number is Black's.
    EmptyWhiteBox,
}

impl Detour {
    /// For each ply of the slip, the box that records it, counted from the slip's first box.
    fn boxes(self) -> &'static [Option<usize>] {
        match self {
            Self::None => &[],
            Self::LostPair => &[None, None],
            Self::SwappedMoves => &[Some(2), Some(1), Some(0)],
            Self::SwappedColumns | Self::EmptyWhiteBox => &[Some(1), Some(0)],
            Self::SwappedRows => &[Some(2), Some(3), Some(0), Some(1)],
        }
    }

    fn boxes_used(self) -> usize {
        if self == Self::LostPair { 0 } else { self.boxes().len() }
    }
}

/// How far a reading has got on a sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Cursor {
    /// The first box that is unread, or else the first box of the detour.
    next: u16,
    detour: Detour,
    /// How many plies of the detour have been played.
    done: u8,
}

impl Cursor {
    fn at(next: usize) -> Self {
        Self { next: next as u16, ..Self::default() }
    }

    pub fn next(self) -> usize {
        self.next.into()
    }

    /// Whether the first move of a lost pair has been played, and the second has not.
    pub fn is_in_lost_pair(self) -> bool {
        self.detour == Detour::LostPair
    }

    /// Whether the next word is taken for Black's, although it stands first under its number.
    pub fn is_after_empty_white_box(self) -> bool {
        self.detour == Detour::EmptyWhiteBox
    }

    /// The boxes of the coming plies, before box `end`, if the writer makes no new slip.
    pub fn upcoming(self, end: usize) -> impl Iterator<Item = Option<usize>> {
        let detour = self.detour.boxes()[self.done.into()..].iter();
        let rest = self.next() + self.detour.boxes_used()..end;
        detour.map(move |nth| nth.map(|nth| self.next() + nth)).chain(rest.map(Some))
    }

    /// Plays the next ply of the detour.
    fn follow_detour(self, cost: f32) -> Step {
        let (boxes, done) = (self.detour.boxes(), usize::from(self.done));
        let read = boxes[done].map(|nth| self.next() + nth);
        let after = if done + 1 == boxes.len() {
            Self::at(self.next() + self.detour.boxes_used())
        } else {
            Self { done: self.done + 1, ..self }
        };
        let is_swap = self.detour != Detour::EmptyWhiteBox;
        Step {
            cost,
            read,
            slot: read.map(|read| if is_swap { self.next() + done } else { read }),
            after,
        }
    }
}

/// One way in which a sheet may record the next move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub cost: f32,
    /// The box that holds the move's word.
    pub read: Option<usize>,
    /// The box in which that word belongs. It differs from `read` in a swap.
    pub slot: Option<usize>,
    pub after: Cursor,
}

/// A line's score-sheet entries and their error model.
pub(super) struct Record<'a> {
    pub entries: &'a [Entry],
    pub model: ErrorModel<'a>,
    /// For each box, the cost of leaving out all before it, so that a stretch costs a difference.
    dropped_before: Vec<f32>,
    /// For each box, the length of a long stretch from there on that repeats the one before it.
    long_copies: Vec<Option<usize>>,
}

impl<'a> Record<'a> {
    pub fn new(entries: &'a [Entry], costs: &'a SlipCosts, slip_rate: f32) -> Self {
        let model = ErrorModel::new(costs, slip_rate, entries);
        let mut dropped_before = vec![0.0];
        for (nth, entry) in entries.iter().enumerate() {
            let cost = match entry.partial {
                _ if entry.is_empty() && nth > 0 && entries[nth - 1].is_empty() => 0.0,
                _ if entry.is_empty() => SKIPPED_NUMBERS,
                Some(_) if entry.follows_prose => MOVE_IN_PROSE,
                Some(word) if word.is_clearly_a_move() => model.slip + costs.extra_word + ANY_WORD,
                Some(_) => model.slip + costs.extra_word,
                None => STRAY_WORD,
            };
            dropped_before.push(dropped_before[nth] + cost);
        }
        let long_copy = |first| (5..=LONGEST_DOUBLED).find(|&count| is_copy(entries, first, count));
        let long_copies = (0..entries.len()).map(long_copy).collect();
        Self { entries, model, dropped_before, long_copies }
    }

    pub fn is_finished(&self, cursor: Cursor) -> bool {
        cursor == Cursor::at(self.entries.len())
    }

    /// How many plies are still to come, if the writer makes no new slip.
    pub fn plies_left(&self, cursor: Cursor) -> usize {
        let in_detour = cursor.detour.boxes().len() - usize::from(cursor.done);
        in_detour + self.entries.len() - cursor.next() - cursor.detour.boxes_used()
    }

    /// The move of the next box, if that is legal as it is written and no slip is under way.
    pub fn plain_move(&self, cursor: Cursor, position: &Position) -> Option<Move> {
        self.entries.get(cursor.next()).filter(|_| cursor.detour == Detour::None)?.resolve(position)
    }

    /// Lists the ways to record a move by `turn`. The first has no new slip.
    pub fn list_steps(&self, cursor: Cursor, turn: Color, steps: &mut Vec<Step>) {
        let (next, ErrorModel { costs, slip, .. }) = (cursor.next(), &self.model);
        let unwritten = |cost| Step { cost, read: None, slot: None, after: cursor };
        steps.clear();
        if cursor.detour != Detour::None {
            steps.push(cursor.follow_detour(0.0));
        } else if self.is_finished(cursor) {
            steps.push(unwritten(AFTER_THE_END));
        } else {
            let rest = &self.entries[next..];
            let no_moves = rest.iter().take_while(|entry| entry.partial.is_none()).count();
            let prose =
                rest.iter().take_while(|it| it.partial.is_none() || it.follows_prose).count();
            let long_runs = [
                Some(no_moves).filter(|_| no_moves > 4),
                Some(prose).filter(|_| prose > no_moves.max(4)),
                self.long_copies[next],
            ];
            for skipped in (0..=4).chain(long_runs.into_iter().flatten()) {
                let (at, after) = (Some(next + skipped), Cursor::at(next + skipped + 1));
                if skipped < rest.len() {
                    steps.push(Step {
                        cost: self.cost_of_dropping(next, skipped),
                        read: at,
                        slot: at,
                        after,
                    });
                }
            }
            steps.push(unwritten(slip + costs.lost_move));
            for (detour, cost) in [
                (Detour::LostPair, costs.lost_pair),
                (Detour::SwappedMoves, costs.swapped),
                (Detour::SwappedColumns, costs.swapped_boxes),
                (Detour::SwappedRows, costs.swapped_boxes),
            ] {
                let boxes = rest.get(..detour.boxes_used());
                if boxes.is_some_and(|boxes| !boxes.iter().any(Entry::is_empty)) {
                    steps.push(Cursor { detour, ..cursor }.follow_detour(slip + cost));
                }
            }
            if let [word, after, ..] = rest
                && (turn, word.side) == (Color::White, Some(Color::White))
                && after.is_empty()
            {
                let cursor = Cursor { detour: Detour::EmptyWhiteBox, ..cursor };
                steps.push(cursor.follow_detour(LONE_WORD_IS_BLACKS));
            }
        }
        if cursor.is_after_empty_white_box() {
            return;
        }
        for step in steps {
            if step.slot.is_some_and(|slot| self.entries[slot].side == Some(!turn)) {
                step.cost += WRONG_COLUMN;
            }
        }
    }

    /// The cost that the `count` boxes from `first` on record no move.
    fn cost_of_dropping(&self, first: usize, count: usize) -> f32 {
        let cost = self.dropped_before[first + count] - self.dropped_before[first];
        let rarity = [0.0, 1.5, 0.0, 5.0, 4.0].get(count).unwrap_or(&9.0);
        if is_copy(self.entries, first, count) {
            cost.min(self.model.slip + self.model.costs.doubled + rarity)
        } else {
            cost
        }
    }

    /// The cost that the game ends in `position`, with the boxes from `cursor` on left over.
    pub fn cost_of_ending(&self, cursor: Cursor, position: &Position) -> f32 {
        if cursor.detour != Detour::None {
            return f32::INFINITY;
        }
        let rest = &self.entries[cursor.next()..];
        let mut words = rest.iter().filter(|entry| entry.partial.is_some());
        let is_signal = rest.len() <= 4
            && words
                .clone()
                .all(|entry| entry.partial.is_some_and(|word| word.is_king_to_centre()))
            && words.any(|entry| entry.resolve(position).is_none());
        let cost = self.cost_of_dropping(cursor.next(), rest.len());
        let starts_legally = || rest[0].resolve(position).is_some();
        if is_signal && !starts_legally() { cost.min(RESULT_SIGNAL) } else { cost }
    }
}

/// Whether the `count` boxes from `first` on repeat those before them.
fn is_copy(entries: &[Entry], first: usize, count: usize) -> bool {
    (1..=first.min(entries.len() - first)).contains(&count)
        && (first..first + count).all(|nth| {
            entries[nth].partial.is_some() && entries[nth].partial == entries[nth - count].partial
        })
}
