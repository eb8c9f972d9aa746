//! The search: all readings advance one ply at a time, and only the most promising are kept.
//!
//! Readings that reach the same position at the same place of each sheet are merged.

mod candidates;

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::alignment::{Cursor, Record};
use super::forecast::{self, Misfits};
use super::lattice::{Edge, Lattice, either};
use crate::chess::{Move, Position};
use candidates::{Candidate, Expander, keep_best};

/// What a move and a slip that are still to be read are expected to cost.
const COST_OF_A_MOVE: f32 = 2.2;
const COST_OF_A_SLIP: f32 = 10.0;
/// What a coming word that doesn't fit is expected to cost.
const COST_OF_A_MISFIT: f32 = 5.0;
/// What each unwritten move beyond a pair adds to the rank of a state.
const COST_OF_DELAY: f32 = 4.0;
/// How much a step may look worse than a state, because its own forecast may be better.
const BENEFIT_OF_DOUBT: f32 = 4.0;
/// More than rounding can change a rank by.
const ROUNDING: f32 = 0.01;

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
    /// About how many of the latest moves no sheet has a box for.
    unwritten: f32,
    /// The state's index in the lattice, once it has been kept.
    node: u32,
}

impl State {
    /// Where the next words are hard to read, a reading that puts them off by playing unwritten
    /// moves looks cheap, so it is ranked lower.
    fn rank_so_far(&self) -> f32 {
        self.cost + COST_OF_DELAY * (self.unwritten - 2.0).max(0.0)
    }

    fn rank(&self) -> f32 {
        self.rank_so_far()
            + self.cost_left
            + COST_OF_A_MISFIT * (self.misfits.next + self.misfits.later)
    }
}

/// Readings that are halfway through a lost pair compete only with each other, because they have
/// paid for the slip but can't yet show what it gains.
fn class(cursors: [Cursor; 2]) -> usize {
    cursors.iter().any(|cursor| cursor.is_in_lost_pair()).into()
}

/// The keys and indices of the states, the lowest key first.
fn sorted_by(states: &[State], key: impl Fn(&State) -> f32) -> Vec<(f32, usize)> {
    let mut keyed: Vec<_> = states.iter().map(key).zip(0..states.len()).collect();
    keyed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    keyed
}

/// How thoroughly a beam searches.
#[derive(Clone, Copy)]
pub(super) struct Breadth {
    /// About how many states are kept for each ply.
    pub width: usize,
    /// A state that looks this much worse than the best of its ply is not kept.
    pub margin: f32,
    /// How many steps get a forecast, for each state that is kept.
    pub steps_per_state: usize,
    /// How many boxes the forecast looks ahead.
    pub horizon: usize,
    /// The board grows less reliable with each misfit, so the later ones weigh so much less.
    pub lost_with_a_misfit: f32,
    /// A legal word is taken as right if the later ones have fewer misfits than this.
    pub few_misfits: f32,
    /// The search gives up once it has kept so many states besides the best of each ply.
    pub most_states: usize,
}

pub(super) struct Beam<'a> {
    /// One sheet, or the sheets of both players.
    pub records: &'a [Record<'a>],
    /// The moves that every reading must begin with.
    pub fixed: &'a [Move],
    pub breadth: Breadth,
    /// The plies of `fixed` that have no word on the first sheet.
    pub inserted: &'a [usize],
}

impl Beam<'_> {
    /// The lattice has no reading if the search gave up.
    pub fn search(&self, start: &Position) -> Lattice {
        let mut states_left = self.breadth.most_states;
        let mut lattice = Lattice::new(start.fingerprint());
        let mut states = vec![self.state(start.clone(), None, Default::default())];
        states[0].cost = 0.0;
        let boxes = self.records.iter().map(|record| record.entries.len()).max().unwrap_or(0);
        let most_plies = self.fixed.len() + boxes + boxes / 2 + 8;
        let (mut expander, mut best_ending) = (Expander::default(), f32::INFINITY);
        for ply in 0..=most_plies {
            states_left = states_left.saturating_sub(states.len() - 1);
            if states_left == 0 {
                return Lattice::new(start.fingerprint());
            }
            expander.start_ply();
            for (index, state) in states.iter().enumerate() {
                let sheets = || self.records.iter().zip(state.cursors);
                if ply >= self.fixed.len() {
                    let cost = sheets()
                        .map(|(record, at)| record.cost_of_ending(at, &state.position))
                        .sum();
                    lattice.add_ending(state.node, cost);
                    best_ending = best_ending.min(state.cost + cost);
                    let is_hopeless = state.cost > best_ending + self.breadth.margin;
                    if is_hopeless || sheets().all(|(record, at)| record.is_finished(at)) {
                        continue;
                    }
                }
                expander.expand(self, state, index, ply, states.len() == 1);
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
        State {
            position,
            last,
            cursors,
            cost: f32::INFINITY,
            cost_left,
            misfits,
            unwritten: 0.0,
            node: 0,
        }
    }

    /// What a ply that is still to be read is expected to cost.
    fn cost_of_a_ply(&self) -> f32 {
        COST_OF_A_MOVE + COST_OF_A_SLIP * (-self.records[0].model.slip).exp()
    }

    fn cost_left(&self, cursors: [Cursor; 2]) -> f32 {
        let plies = self.records.iter().zip(cursors).map(|(record, at)| record.plies_left(at));
        self.cost_of_a_ply() * plies.sum::<usize>() as f32 / self.records.len() as f32
    }

    /// Plays the best candidates, and keeps the best of the states that they lead to, best first.
    fn next_states(
        &self,
        before: &[State],
        candidates: &mut [Vec<Candidate>; 2],
        lattice: &mut Lattice,
    ) -> Vec<State> {
        let quotas = [self.breadth.width, self.breadth.width / 2];
        for (candidates, quota) in candidates.iter_mut().zip(quotas) {
            keep_best(candidates, quota * self.breadth.steps_per_state);
        }
        let count = candidates[0].len() + candidates[1].len();
        let (mut states, mut edges) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut known = HashMap::with_capacity_and_hasher(count, RandomState::default());
        for &Candidate { cost, state, mv, slot, cursors, .. } in candidates.iter().flatten() {
            let parent = &before[state as usize];
            let position = parent.position.after(mv);
            let index = *known.entry((position.fingerprint(), cursors)).or_insert_with(|| {
                states.push(self.state(position, Some(mv), cursors));
                states.len() - 1
            });
            let state = &mut states[index];
            if parent.cost + cost < state.cost {
                state.last = Some(mv);
                let is_unwritten = slot.is_none() && parent.cursors[1].next() == cursors[1].next();
                state.unwritten =
                    (parent.unwritten + if is_unwritten { 1.0 } else { -0.25 }).max(0.0);
            }
            state.cost = either(state.cost, parent.cost + cost);
            edges.push(Edge { from: parent.node, to: index as u32, mv, slot, cost });
        }
        let cheapest = sorted_by(&states, |state| state.rank_so_far() + state.cost_left);
        self.add_forecasts(&mut states, &cheapest, before[0].cursors, quotas);
        let order = self.choose(&mut states, &cheapest, quotas);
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

    /// How much worse than the best of its ply a state of this `class` may look.
    fn margin(&self, class: usize) -> f32 {
        self.breadth.margin + BENEFIT_OF_DOUBT * class as f32
    }

    /// Gives each state its misfits, up to the horizon of the `leader`. A forecast is broken off
    /// once it is certain that `choose` will not keep the state, so the `cheapest` go first.
    fn add_forecasts(
        &self,
        states: &mut [State],
        cheapest: &[(f32, usize)],
        leader: [Cursor; 2],
        quotas: [usize; 2],
    ) {
        let (mut best_rank, mut ranks) = (f32::INFINITY, quotas.map(|it| vec![f32::INFINITY; it]));
        for (nth, &(_, index)) in cheapest.iter().enumerate() {
            let state = &mut states[index];
            let class = class(state.cursors);
            let ranks = &mut ranks[class];
            let limit = match ranks.last() {
                Some(last) if nth >= self.cheap_states() => {
                    last.min(best_rank + self.margin(class))
                }
                _ => f32::INFINITY,
            };
            for (sheet, record) in self.records.iter().enumerate() {
                let misfits = forecast::misfits(
                    &state.position,
                    record.entries,
                    state.cursors[sheet],
                    leader[sheet].next() + self.breadth.horizon,
                    self.breadth.lost_with_a_misfit,
                    (limit + ROUNDING - state.rank()) / COST_OF_A_MISFIT,
                );
                state.misfits.next += misfits.next;
                state.misfits.later += misfits.later;
            }
            let rank = state.rank();
            if rank < limit {
                best_rank = best_rank.min(rank);
                ranks.insert(ranks.partition_point(|&lower| lower <= rank), rank);
                ranks.pop();
            }
        }
    }

    /// The forecast can mislead, so this many states that have cost least so far are kept whatever
    /// it says.
    fn cheap_states(&self) -> usize {
        self.breadth.width / 6
    }

    /// The indices of the states to keep, best first.
    fn choose(
        &self,
        states: &mut [State],
        cheapest: &[(f32, usize)],
        mut quotas: [usize; 2],
    ) -> Vec<usize> {
        let ranked = sorted_by(states, State::rank);
        let (Some(&(best_rank, best)), Some(&(least_cost, _))) = (ranked.first(), cheapest.first())
        else {
            return Vec::new();
        };
        let (mut is_cheap, best_forecast) = (vec![false; states.len()], states[best].misfits.later);
        for &(cost, index) in cheapest.iter().take(self.cheap_states()) {
            if cost < least_cost + self.breadth.margin / 2.0 {
                is_cheap[index] = true;
                states[index].misfits.later = states[index].misfits.later.min(best_forecast + 1.0);
            }
        }
        let is_kept = |&(rank, index): &(f32, usize)| {
            let class = class(states[index].cursors);
            let is_close = rank < best_rank + self.margin(class);
            let has_room = is_close && quotas[class] > 0;
            quotas[class] -= usize::from(has_room);
            has_room || is_cheap[index]
        };
        ranked.into_iter().filter(is_kept).map(|(_, index)| index).collect()
    }
}
