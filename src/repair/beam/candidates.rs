//! The most promising ways to go one ply further from the states of a beam.

use super::super::alignment::{Cursor, Step};
use super::super::error_model::Played;
use super::super::likely_moves;
use super::{BENEFIT_OF_DOUBT, Beam, COST_OF_A_MISFIT, COST_OF_A_MOVE, State, class};
use crate::chess::{Bitboard, Form, Move, Role};

/// The cost of a null move, where the sheet has one.
const NULL_MOVE: f32 = 2.0;

/// A move from a state, with the way in which each sheet records it.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub rank: f32,
    pub cost: f32,
    pub state: u32,
    pub mv: Move,
    pub slot: Option<u16>,
    pub cursors: [Cursor; 2],
}

/// The steps of one sheet from one state, and the cost of each with each move.
#[derive(Default)]
struct Options {
    steps: Vec<Step>,
    /// A row for each step, with a cost for each move.
    costs: Vec<f32>,
}

pub(super) fn keep_best(candidates: &mut Vec<Candidate>, count: usize) -> Option<f32> {
    (candidates.len() > count).then(|| {
        let first_dropped =
            candidates.select_nth_unstable_by(count, |a, b| a.rank.total_cmp(&b.rank)).1.rank;
        candidates.truncate(count);
        first_dropped
    })
}

/// Lists the candidates of one ply. It keeps its buffers from state to state.
#[derive(Default)]
pub(super) struct Expander {
    /// The candidates of each `class`, and the rank that a new one must beat.
    pub candidates: [Vec<Candidate>; 2],
    limits: [f32; 2],
    likely: Vec<(Move, f32)>,
    moves: Vec<Played>,
    options: [Options; 2],
}

impl Expander {
    pub fn start_ply(&mut self) {
        self.candidates.iter_mut().for_each(Vec::clear);
        self.limits = [f32::INFINITY; 2];
    }

    /// `is_alone` if no other state has been kept for this ply.
    pub fn expand(&mut self, beam: &Beam, state: &State, index: usize, ply: usize, is_alone: bool) {
        let fixed = beam.fixed.get(ply).copied();
        let few_misfits = beam.breadth.few_misfits;
        let fits = state.misfits.later < few_misfits || fixed.is_some() && few_misfits > 0.0;
        let plain = fits.then(|| beam.records[0].plain_move(state.cursors[0], &state.position));
        let plain = plain.flatten();
        self.list_moves(beam, state, fixed.or(plain), is_alone && plain.is_some());
        let count = self.moves.len();
        if count == 0 {
            return;
        }
        let base = state.rank_so_far() + COST_OF_A_MISFIT * state.misfits.later;
        for (nth, Options { steps, costs }) in self.options.iter_mut().enumerate() {
            costs.clear();
            let Some(record) = beam.records.get(nth) else {
                let none = Step { cost: 0.0, read: None, slot: None, after: Cursor::default() };
                steps.splice(.., [none]);
                costs.resize(count, 0.0);
                continue;
            };
            record.list_steps(state.cursors[nth], state.position.turn(), steps);
            steps.truncate(if plain.is_some() { 1 } else { usize::MAX });
            let is_unwritten = nth == 0 && fixed.is_some() && beam.inserted.contains(&ply);
            steps.retain(|step| {
                let mut cursors = state.cursors;
                cursors[nth] = step.after;
                // The other sheet may still take a step, or end a lost pair.
                let limit = if beam.records.len() == 1 {
                    self.limits[class(cursors)]
                } else {
                    self.limits[0].max(self.limits[1]) + beam.cost_of_a_ply()
                };
                let room = limit - (base + step.cost + beam.cost_left(cursors));
                let entry = step.read.map(|read| &record.entries[read]);
                if room <= 0.0 || is_unwritten && entry.is_some_and(|entry| !entry.is_empty()) {
                    return false;
                }
                let exact = entry.and_then(|entry| entry.resolve(&state.position));
                let cost_of_box =
                    |(&(mv, cost_of_move), &played): (&(Move, f32), &Played)| match entry {
                        _ if cost_of_move >= room => f32::INFINITY,
                        Some(entry) => record.model.cost_of_box(entry, played, exact == Some(mv)),
                        None if fixed.is_none() && played.mv.is_null() => f32::INFINITY,
                        None => 0.0,
                    };
                let moves = self.likely.iter().zip(&self.moves);
                costs.extend(moves.map(cost_of_box).map(|cost| step.cost + cost));
                true
            });
        }
        let [first, second] = &self.options;
        for (step, costs) in first.steps.iter().zip(first.costs.chunks(count)) {
            for (other, other_costs) in second.steps.iter().zip(second.costs.chunks(count)) {
                let (cursors, slot) =
                    ([step.after, other.after], step.slot.map(|slot| slot as u16));
                let (class, base) = (class(cursors), base + beam.cost_left(cursors));
                let (candidates, limit) = (&mut self.candidates[class], &mut self.limits[class]);
                if base + step.cost + other.cost >= *limit {
                    continue;
                }
                for (nth, &(mv, cost_of_move)) in self.likely.iter().enumerate() {
                    let cost = cost_of_move + costs[nth] + other_costs[nth];
                    let rank = base + cost;
                    if rank < *limit {
                        *limit = limit.min(rank + beam.breadth.margin + BENEFIT_OF_DOUBT);
                        candidates.push(Candidate {
                            rank,
                            cost,
                            state: index as u32,
                            mv,
                            slot,
                            cursors,
                        });
                    }
                }
                let most = beam.breadth.width * beam.breadth.steps_per_state / (1 + class);
                if candidates.len() > 2 * most {
                    *limit = limit.min(keep_best(candidates, most).unwrap_or(f32::INFINITY));
                }
            }
        }
    }

    /// Fills `likely` and `moves`, in the same order. A null move comes last.
    fn list_moves(&mut self, beam: &Beam, state: &State, fixed: Option<Move>, is_alone: bool) {
        let (position, record) = (&state.position, &beam.records[0]);
        if let Some(mv) = fixed.filter(|_| is_alone) {
            // With no other reading to compare, the move's cost does not matter.
            self.likely.splice(.., [(mv, COST_OF_A_MOVE)]);
            self.moves.splice(.., [Played::new(position, mv)]);
            return;
        }
        likely_moves::list(position, state.last, record.model.costs.skill, &mut self.likely);
        let (mut once, mut twice) = ([Bitboard::EMPTY; 7], [Bitboard::EMPTY; 7]);
        for (mv, _) in self.likely.iter().filter(|(mv, _)| mv.role != Role::Pawn) {
            twice[mv.role as usize] |= once[mv.role as usize] & mv.target;
            once[mv.role as usize] |= mv.target;
        }
        let next = record.entries.get(state.cursors[0].next());
        let pass = next.filter(|entry| entry.san.is_some_and(|san| san.form == Form::Null));
        self.likely
            .extend(pass.and_then(|entry| entry.resolve(position)).map(|mv| (mv, NULL_MOVE)));
        self.likely.retain(|&(mv, _)| fixed.is_none_or(|fixed| fixed == mv));
        self.moves.clear();
        self.moves.extend(self.likely.iter().map(|&(mv, _)| Played {
            mv,
            checks: position.gives_check(mv),
            has_rival: twice[mv.role as usize].contains(mv.target),
        }));
    }
}
