//! The search: all readings advance one ply at a time, and only the most promising are kept.
//!
//! Readings that reach the same position at the same place of each sheet are merged.

use std::collections::HashMap;

use super::alignment::{Cursor, Record, Step};
use super::forecast::{self, Misfits};
use super::lattice::{Edge, Lattice, either};
use super::likely_moves;
use super::slips::Played;
use crate::base::chess::{Bitboard, Form, Move, Position, Role};

/// What a ply that is still to be read is expected to cost.
const COST_OF_A_PLY: f32 = 2.2;
/// What a coming word that doesn't fit is expected to cost. It is less than the cost of a slip,
/// because one slip makes several words misfit.
const COST_OF_A_MISFIT: f32 = 5.0;
/// How many boxes the forecast looks ahead.
const HORIZON: usize = 60;
/// How much a step may look worse than a state, because its own forecast may be better.
const BENEFIT_OF_DOUBT: f32 = 4.0;
/// How many steps get a forecast, for each state that is kept.
const STEPS_PER_STATE: usize = 5;
/// The cost of a null move, where the sheet has one.
const NULL_MOVE: f32 = 2.0;

/// Where one or more readings stand after some plies.
struct State {
    position: Position,
    last: Option<Move>,
    cursors: [Cursor; 2],
    /// The cost of all readings that lead here together.
    cost: f32,
    /// The expected cost of the boxes that are left, if they fit.
    cost_left: f32,
    misfits: Misfits,
    /// The state's index in the lattice, once it has been kept.
    node: u32,
}

impl State {
    fn rank(&self) -> f32 {
        self.cost + self.cost_left + COST_OF_A_MISFIT * (self.misfits.next + self.misfits.later)
    }
}

/// A move from a state, with the way in which each sheet records it.
#[derive(Clone, Copy)]
struct Candidate {
    rank: f32,
    cost: f32,
    state: u32,
    mv: Move,
    slot: Option<u16>,
    cursors: [Cursor; 2],
}

/// The steps of one sheet from one state, and the cost of each with each move.
#[derive(Default)]
struct Options {
    steps: Vec<Step>,
    /// A row for each step, with a cost for each move.
    costs: Vec<f32>,
}

/// Readings that are halfway through a lost pair compete only with each other, because they have
/// paid for the slip but can't yet show what it gains.
fn class(cursors: [Cursor; 2]) -> usize {
    cursors.iter().any(|cursor| cursor.is_in_lost_pair()).into()
}

pub(super) struct Beam<'a> {
    /// One sheet, or the sheets of both players.
    pub records: &'a [Record<'a>],
    /// The moves that every reading must begin with.
    pub fixed: &'a [Move],
    /// About how many states are kept for each ply.
    pub width: usize,
    /// A state that looks this much worse than the best of its ply is not kept.
    pub margin: f32,
    /// The plies of `fixed` that have no word on the first sheet.
    pub inserted: &'a [usize],
}

impl Beam<'_> {
    pub fn search(&self, start: &Position) -> Lattice {
        let mut lattice = Lattice::new(start.fingerprint());
        let mut states = vec![self.state(start.clone(), None, Default::default())];
        states[0].cost = 0.0;
        let boxes = self.records.iter().map(|record| record.entries.len()).max().unwrap_or(0);
        let most_plies = self.fixed.len() + boxes + boxes / 2 + 8;
        let (mut expander, mut best_ending) = (Expander::default(), f32::INFINITY);
        for ply in 0..=most_plies {
            expander.start_ply();
            for (index, state) in states.iter().enumerate() {
                let sheets = || self.records.iter().zip(state.cursors);
                if ply >= self.fixed.len() {
                    let cost = sheets()
                        .map(|(record, at)| record.cost_of_ending(at, &state.position))
                        .sum();
                    lattice.add_ending(state.node, cost);
                    best_ending = best_ending.min(state.cost + cost);
                    let is_hopeless = state.cost > best_ending + self.margin;
                    if is_hopeless || sheets().all(|(record, at)| record.is_finished(at)) {
                        continue;
                    }
                }
                expander.expand(self, state, index, ply);
            }
            states = self.next_states(&states, &mut expander.candidates, &mut lattice);
            if states.is_empty() {
                break;
            }
        }
        lattice
    }

    fn state(&self, position: Position, last: Option<Move>, cursors: [Cursor; 2]) -> State {
        let (cost_left, misfits) = (self.cost_left(cursors), Misfits::default());
        State { position, last, cursors, cost: f32::INFINITY, cost_left, misfits, node: 0 }
    }

    fn cost_left(&self, cursors: [Cursor; 2]) -> f32 {
        let plies = self.records.iter().zip(cursors).map(|(record, at)| record.plies_left(at));
        COST_OF_A_PLY * plies.sum::<usize>() as f32 / self.records.len() as f32
    }

    /// Plays the best candidates, and keeps the best of the states that they lead to, best first.
    fn next_states(
        &self,
        before: &[State],
        candidates: &mut [Vec<Candidate>; 2],
        lattice: &mut Lattice,
    ) -> Vec<State> {
        let (mut states, mut edges, mut known) = (Vec::new(), Vec::new(), HashMap::new());
        let quotas = [self.width, self.width / 2];
        for (candidates, quota) in candidates.iter_mut().zip(quotas) {
            keep_best(candidates, quota * STEPS_PER_STATE);
            for &Candidate { cost, state, mv, slot, cursors, .. } in &*candidates {
                let parent = &before[state as usize];
                let position = parent.position.after(mv);
                let index = *known.entry((position.fingerprint(), cursors)).or_insert_with(|| {
                    states.push(self.state(position, Some(mv), cursors));
                    states.len() - 1
                });
                let state = &mut states[index];
                if parent.cost + cost < state.cost {
                    state.last = Some(mv);
                }
                state.cost = either(state.cost, parent.cost + cost);
                edges.push(Edge { from: parent.node, to: index as u32, mv, slot, cost });
            }
        }
        for (nth, record) in self.records.iter().enumerate() {
            let end = before[0].cursors[nth].next() + HORIZON;
            for state in &mut states {
                let misfits =
                    forecast::misfits(&state.position, record.entries, state.cursors[nth], end);
                state.misfits.next += misfits.next;
                state.misfits.later += misfits.later;
            }
        }

        let order = self.choose(&mut states, quotas);
        lattice.start_ply();
        let mut nodes = vec![None; states.len()];
        for &index in &order {
            states[index].node = lattice.add_node(states[index].position.fingerprint());
            nodes[index] = Some(states[index].node);
        }
        for edge in edges {
            if let Some(to) = nodes[edge.to as usize] {
                lattice.add_edge(Edge { to, ..edge });
            }
        }
        states.retain(|state| state.node > 0);
        states.sort_by_key(|state| state.node);
        states
    }

    /// The indices of the states to keep, best first. The forecast can mislead, so the states that
    /// have cost least so far are kept whatever it says.
    fn choose(&self, states: &mut [State], mut quotas: [usize; 2]) -> Vec<usize> {
        let sorted_by = |key: fn(&State) -> f32| {
            let mut keyed: Vec<_> = states.iter().map(key).zip(0..states.len()).collect();
            keyed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            keyed
        };
        let (ranked, cheapest) =
            (sorted_by(State::rank), sorted_by(|state| state.cost + state.cost_left));
        let (Some(&(best_rank, best)), Some(&(least_cost, _))) = (ranked.first(), cheapest.first())
        else {
            return Vec::new();
        };
        let (mut is_cheap, best_forecast) = (vec![false; states.len()], states[best].misfits.later);
        for &(cost, index) in cheapest.iter().take(self.width / 6) {
            if cost < least_cost + self.margin / 2.0 {
                is_cheap[index] = true;
                states[index].misfits.later = states[index].misfits.later.min(best_forecast + 1.0);
            }
        }
        let is_kept = |&(rank, index): &(f32, usize)| {
            let class = class(states[index].cursors);
            let is_close = rank < best_rank + self.margin + BENEFIT_OF_DOUBT * class as f32;
            let has_room = is_close && quotas[class] > 0;
            quotas[class] -= usize::from(has_room);
            has_room || is_cheap[index]
        };
        ranked.into_iter().filter(is_kept).map(|(_, index)| index).collect()
    }
}

fn keep_best(candidates: &mut Vec<Candidate>, count: usize) -> Option<f32> {
    (candidates.len() > count).then(|| {
        let first_dropped =
            candidates.select_nth_unstable_by(count, |a, b| a.rank.total_cmp(&b.rank)).1.rank;
        candidates.truncate(count);
        first_dropped
    })
}

/// Lists the candidates of one ply. It keeps its buffers from state to state.
#[derive(Default)]
struct Expander {
    /// The candidates of each `class`, and the rank that a new one must beat.
    candidates: [Vec<Candidate>; 2],
    limits: [f32; 2],
    likely: Vec<(Move, f32)>,
    moves: Vec<Played>,
    options: [Options; 2],
}

impl Expander {
    fn start_ply(&mut self) {
        self.candidates.iter_mut().for_each(Vec::clear);
        self.limits = [f32::INFINITY; 2];
    }

    fn expand(&mut self, beam: &Beam, state: &State, index: usize, ply: usize) {
        let fixed = beam.fixed.get(ply).copied();
        self.list_moves(beam, state, fixed);
        let count = self.moves.len();
        if count == 0 {
            return;
        }
        let base = state.cost + COST_OF_A_MISFIT * state.misfits.later;
        for (nth, Options { steps, costs }) in self.options.iter_mut().enumerate() {
            costs.clear();
            let Some(record) = beam.records.get(nth) else {
                *steps = vec![Step { cost: 0.0, read: None, slot: None, after: Cursor::default() }];
                costs.resize(count, 0.0);
                continue;
            };
            record.list_steps(state.cursors[nth], state.position.turn(), steps);
            let is_unwritten = nth == 0 && fixed.is_some() && beam.inserted.contains(&ply);
            steps.retain(|step| {
                let mut cursors = state.cursors;
                cursors[nth] = step.after;
                // The other sheet may still take a step, or end a lost pair.
                let limit = if beam.records.len() == 1 {
                    self.limits[class(cursors)]
                } else {
                    self.limits[0].max(self.limits[1]) + COST_OF_A_PLY
                };
                let has_word = step.read.is_some_and(|read| !record.entries[read].is_empty());
                base + step.cost + beam.cost_left(cursors) < limit && !(is_unwritten && has_word)
            });
            for step in &*steps {
                let row = costs.len();
                costs.resize(row + count, step.cost);
                match step.read {
                    Some(read) => {
                        record.add_word_costs(read, &state.position, &self.moves, &mut costs[row..])
                    }
                    None if fixed.is_none() && self.moves[count - 1].mv.is_null() => {
                        costs[row + count - 1] = f32::INFINITY
                    }
                    None => {}
                }
            }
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
                        *limit = limit.min(rank + beam.margin + BENEFIT_OF_DOUBT);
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
                let most = beam.width * STEPS_PER_STATE / (1 + class);
                if candidates.len() > 2 * most {
                    *limit = limit.min(keep_best(candidates, most).unwrap_or(f32::INFINITY));
                }
            }
        }
    }

    /// Fills `likely` and `moves`, in the same order. A null move comes last.
    fn list_moves(&mut self, beam: &Beam, state: &State, fixed: Option<Move>) {
        let (position, record) = (&state.position, &beam.records[0]);
        likely_moves::list(position, state.last, record.writer.habits.skill, &mut self.likely);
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
            checks: position.after(mv).is_check(),
            has_rival: twice[mv.role as usize].contains(mv.target),
        }));
    }
}
