//! The quick first step of the search: one move that makes a broken line legal when it takes the
//! place of one word. Unlike the beam, it works under the rules of any variant.

use std::collections::VecDeque;

use super::budget::Budget;
use super::error_model::{ErrorModel, Played};
use super::influence::Influence;
use super::likely_moves;
use super::sheet::Entry;
use crate::chess::{Bitboard, Form, Move, Position, Role, Rules, San};
use crate::cpu;

/// So many replacements are suggested.
pub(super) const MOST_SUGGESTIONS: usize = 3;
/// So many words before the break may be replaced.
const MOST_LOOKED_BACK: usize = 512;
/// So many of them may be replaced by any move. The earlier ones only get moves that look like them.
const NEAR_THE_BREAK: usize = 12;
/// A variant's moves take so many times as long to try.
const VARIANT_SLOWNESS: usize = 8;
/// How much more than the best a replacement's words may cost, if its moves are to be weighed too.
const MARGIN: f32 = 9.0;
/// So many plies after the break are weighed.
const PLIES_WEIGHED: usize = 20;
/// Once so many positions have been weighed, only the best few replacements go on.
const MOST_WEIGHED: usize = 240;
/// How much of its lag a replacement may make up in each ply that is left.
const CAUGHT_UP_IN_A_PLY: f32 = MARGIN / PLIES_WEIGHED as f32;
/// The few moves that are weighed must not outweigh the spelling, so their costs are evened out.
const SKILL: f32 = 0.7;
const COST_OF_A_RARE_MOVE: f32 = 6.0;

/// A line's words, played as far as they go.
pub(super) struct PlayedLine<'a, R> {
    pub words: Vec<&'a Entry>,
    /// The moves of the words that can be played.
    pub moves: Vec<Move>,
    /// The positions before the last of those moves, and before the word that can't be played.
    positions: VecDeque<R>,
    /// The writer gives bishops a capital, so no bishop is brought within reach for `bxc5`.
    has_b_for_pawns: bool,
}

pub(super) struct Replacement {
    /// The index of the word that is replaced.
    pub index: usize,
    pub mv: Move,
    /// The cost of writing the line's words, beyond that of the words before the break as they are.
    pub cost_of_words: f32,
    /// The same with the cost of the moves, beyond that of the best rival when both were last weighed.
    cost: f32,
}

impl<'a, R: Rules> PlayedLine<'a, R> {
    pub fn new(mut position: R, words: impl Iterator<Item = &'a Entry>) -> Self {
        let (words, mut moves): (Vec<_>, Vec<Move>) = (words.collect(), Vec::new());
        let mut positions = VecDeque::with_capacity(words.len().min(MOST_LOOKED_BACK) + 1);
        positions.push_back(position.clone());
        while let Some(mv) = words.get(moves.len()).and_then(|word| word.resolve(&position)) {
            position.play(mv);
            moves.push(mv);
            if positions.len() > MOST_LOOKED_BACK {
                positions.pop_front();
            }
            positions.push_back(position.clone());
        }
        let sans = || words.iter().filter_map(|word| word.san);
        let is_careless =
            sans().zip(&moves).any(|(san, mv)| san.form == Form::SmallB && mv.role == Role::Bishop);
        let has_b_for_pawns = !is_careless && sans().any(|san| san.role == Role::Bishop);
        Self { words, moves, positions, has_b_for_pawns }
    }

    /// The index of the first word that can't be played; past the last if there is none.
    pub fn fault(&self) -> usize {
        self.moves.len()
    }

    /// The first word whose position is still known.
    fn first_known(&self) -> usize {
        self.fault() + 1 - self.positions.len()
    }

    pub fn before(&self, index: usize) -> &R {
        &self.positions[index - self.first_known()]
    }

    /// The replacements, best first, and whether there can be no other. That is only found out
    /// with `tries_all`.
    pub fn replacements(
        &self,
        model: &ErrorModel,
        tries_all: bool,
        budget: &mut Budget,
    ) -> (Vec<Replacement>, bool) {
        let (fault, mut found) = (self.fault(), Vec::new());
        if self.words[fault + 1..].iter().any(|word| word.san.is_none()) {
            return (found, true);
        }
        // Only replacing an unreadable word itself can get past it.
        let earliest = if self.words[fault].san.is_some() { 0 } else { fault };
        let slowness = if self.before(fault).standard().is_some() { 1 } else { VARIANT_SLOWNESS };
        let (mut is_complete, mut as_written) = (tries_all && earliest >= self.first_known(), 0.0);
        let (mut influence, mut candidates) = (Influence::EVERYTHING, Vec::new());
        // Going backwards, a budget that runs out loses the least likely.
        for index in (earliest.max(self.first_known())..=fault).rev() {
            let (position, word, own) =
                (self.before(index), self.words[index], self.moves.get(index));
            as_written += own.map_or(0.0, |&mv| cost_of_word(model, word, position, mv));
            let takes_any = tries_all || fault - index < NEAR_THE_BREAK;
            cpu::fastest(
                #[inline(always)]
                |_| self.list_candidates(index, takes_any, &influence, &mut candidates),
            );
            let mut work = 1;
            for &mv in candidates.iter().filter(|&mv| own != Some(mv)) {
                let reach = cpu::fastest(
                    #[inline(always)]
                    |_| self.follow(index, mv, |_, _, _| {}),
                );
                work += reach - index;
                if reach == self.words.len() {
                    let mut cost_of_words = -as_written;
                    self.follow(index, mv, |word, position, mv| {
                        cost_of_words += cost_of_word(model, word, position, mv);
                    });
                    found.push(Replacement { index, mv, cost_of_words, cost: cost_of_words });
                }
            }
            if !budget.pay_for_moves(work * slowness) {
                is_complete = false;
                break;
            }
            match position.standard().zip(self.san(index)) {
                Some((position, san)) if index == fault => {
                    influence = Influence::on(&san, position)
                }
                Some((position, san)) => influence.go_back(&san, position),
                None => {}
            }
        }
        found.sort_by(|a, b| a.cost_of_words.total_cmp(&b.cost_of_words));
        self.weigh_moves(&mut found);
        (found, is_complete)
    }

    /// Lists the moves that may mend the line in the place of the word at `index`. Without
    /// `takes_any`, they must look like that word.
    #[inline(always)]
    fn list_candidates(
        &self,
        index: usize,
        takes_any: bool,
        influence: &Influence,
        candidates: &mut Vec<Move>,
    ) {
        let (position, word) = (self.before(index), self.words[index].partial);
        let alike = |role| match word {
            _ if takes_any => Bitboard::FULL,
            word => word.map_or(Bitboard::EMPTY, |word| word.near_targets(role)),
        };
        candidates.clear();
        let Some(position) = position.standard() else {
            let moves = position.legal_moves().into_iter();
            return candidates.extend(moves.filter(|mv| alike(mv.role).contains(mv.target)));
        };
        let matters = influence.targets(position);
        let own_matters = self
            .moves
            .get(index)
            .is_none_or(|own| matters(own.role, own.from).contains(own.target));
        position.each_legal_move_to(
            |role, from| {
                alike(role) & if own_matters { Bitboard::FULL } else { matters(role, from) }
            },
            |mv| candidates.push(mv),
        );
    }

    /// Plays `mv` for the word at `index` and then the later words, and shows each to `visit`.
    /// Returns the index of the first word that was not played.
    #[inline(always)]
    fn follow(&self, mut index: usize, mv: Move, mut visit: impl FnMut(&Entry, &R, Move)) -> usize {
        let mut position = self.before(index).clone();
        visit(self.words[index], &position, mv);
        position.play(mv);
        loop {
            index += 1;
            let Some(word) = self.words.get(index) else { return index };
            // Nearly every word takes this way, which keeps its move out of memory.
            if let Some(simple) = word.san.as_ref().and_then(|san| position.resolve_quickly(san)) {
                visit(word, &position, simple.to_move());
                position.play_simple(simple);
            } else if let Some(mv) = self.san(index).and_then(|san| position.resolve(&san).ok()) {
                visit(word, &position, mv);
                position.play(mv);
            } else {
                return index;
            }
        }
    }

    /// The word at `index`, as it is read after a replacement.
    #[inline(always)]
    fn san(&self, index: usize) -> Option<San> {
        let mut san = self.words.get(index)?.san?;
        if self.has_b_for_pawns && san.form == Form::SmallB {
            san.form = Form::Plain;
        }
        Some(san)
    }

    /// Whether the rest is legal once two moves of one side change places at the break.
    pub fn is_mended_by_a_swap(&self) -> bool {
        let mends = |first: usize| {
            let Some([a, b, c, rest @ ..]) = self.words.get(first..) else { return false };
            let mut position = self.before(first).clone();
            let mut words = [c, b, a].into_iter().chain(rest);
            words.all(|word| word.resolve(&position).map(|mv| position.play(mv)).is_some())
        };
        (self.fault().saturating_sub(2)..=self.fault()).any(mends)
    }

    /// Orders the best of `found` by how likely their moves are, too. Their lines are played side
    /// by side, and one that falls far behind is given up.
    fn weigh_moves(&self, found: &mut [Replacement]) {
        let limit = found.first().map_or(0.0, |best| best.cost_of_words + MARGIN);
        let close = found.partition_point(|it| it.cost_of_words < limit);
        let Some(first) = found[..close].iter().map(|it| it.index).min() else { return };
        let Some(start) = self.before(first).standard() else { return };
        let last = first.checked_sub(1).map(|before| self.moves[before]);
        let rival = |replacement| Rival { replacement, position: start.clone(), last };
        let mut rivals: Vec<_> = found[..close].iter_mut().map(rival).collect();
        let (mut likely, mut weighed) = (Vec::new(), 0);
        let end = self.fault() + PLIES_WEIGHED;
        for index in first..end.min(self.words.len()) {
            // Rivals share their positions before they part, and often again after a few plies.
            rivals.sort_by_cached_key(|it| it.position.fingerprint());
            let is_parted = |it: &Rival| it.replacement.index < index;
            if rivals.len() < 2 || rivals.iter().all(|it| is_parted(it) && it.meets(&rivals[0])) {
                break;
            }
            for group in rivals.chunk_by_mut(Rival::meets) {
                likely_moves::list(&group[0].position, group[0].last, SKILL, &mut likely);
                weighed += 1;
                for Rival { replacement, position, last } in group {
                    let written = || position.resolve(&self.san(index)?).ok();
                    *last =
                        if index == replacement.index { Some(replacement.mv) } else { written() };
                    let listed = likely.iter().find(|it| Some(it.0) == *last);
                    replacement.cost += listed.map_or(0.0, |it| it.1.min(COST_OF_A_RARE_MOVE));
                    last.inspect(|&mv| position.play(mv));
                }
            }
            rivals.sort_by(|a, b| a.replacement.cost.total_cmp(&b.replacement.cost));
            let lowest = rivals[0].replacement.cost;
            rivals.iter_mut().for_each(|it| it.replacement.cost -= lowest);
            let margin = (CAUGHT_UP_IN_A_PLY * (end - index) as f32).min(MARGIN);
            rivals.retain(|it| it.replacement.cost < margin);
            rivals.truncate(if weighed > MOST_WEIGHED { MOST_SUGGESTIONS } else { close });
        }
        found[..close].sort_by(|a, b| a.cost.total_cmp(&b.cost));
    }
}

/// A replacement whose line is being weighed, and where that line has got to.
struct Rival<'a> {
    replacement: &'a mut Replacement,
    position: Position,
    last: Option<Move>,
}

impl Rival<'_> {
    /// Whether every move costs both the same.
    fn meets(&self, other: &Self) -> bool {
        self.last == other.last && self.position == other.position
    }
}

/// The cost of writing `word` for `mv`, beyond that of writing a move without a fault.
fn cost_of_word(model: &ErrorModel, word: &Entry, position: &impl Rules, mv: Move) -> f32 {
    let is_exact = word.resolve(position) == Some(mv);
    model.cost_of_box(word, Played::new(position, mv), is_exact) - model.no_slip
}
