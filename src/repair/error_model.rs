//! How likely a writer is to make each kind of slip.

use std::array::from_fn;
use std::sync::LazyLock;

use super::network::index;
use super::partial_move::PartialMove;
use super::sheet::Entry;
use crate::chess::{Move, MoveKind, Role, Rules};

/// The cost of one particular word, where any move could have been written.
pub(crate) const ANY_WORD: f32 = 5.0;

/// The cost that a word which is no move stands for a move.
const ILLEGIBLE_WORD: f32 = 6.0;

/// The costs of one kind of writer. Each is that of one particular outcome, given that the writer
/// slips at all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SlipCosts {
    /// How closely the player's moves follow those of masters, from 0 to 1.
    pub skill: f32,
    /// How often the writer is taken to slip, as a share of the rate that a first reading shows.
    /// A typist notices most slips, so few are hidden behind those that make the text illegal.
    pub unseen_slips: f32,
    /// For each piece, file and rank that is meant, the cost of each that is written in its place.
    pub pieces: [[f32; 6]; 6],
    pub files: [[f32; 8]; 8],
    pub ranks: [[f32; 8]; 8],
    /// Both the file and the rank are counted from the other side of the board.
    pub mirrored_square: f32,
    /// A capital B is read for the b-file, or the other way round.
    pub bishop_for_b: f32,
    /// Another piece is said to be taken, or to be promoted to.
    pub other_piece: f32,
    pub left_out_part: f32,
    pub wrong_hint: f32,
    pub missing_hint: f32,
    pub unrelated_word: f32,
    pub lost_move: f32,
    pub lost_pair: f32,
    pub extra_word: f32,
    pub doubled: f32,
    /// Two moves of one player change places.
    pub swapped: f32,
    /// The two moves of a row, or two rows, change places.
    pub swapped_boxes: f32,
    // The rest are no slips, so their costs don't depend on how often the writer slips.
    pub needless_hint: f32,
    pub false_capture: f32,
    pub unmarked_capture: f32,
    pub false_check: f32,
    pub unmarked_check: f32,
}

/// Someone who types a game with care, and so hits a neighbouring key or line at worst.
pub(crate) static TYPED: LazyLock<SlipCosts> = LazyLock::new(|| SlipCosts {
    skill: 1.0,
    unseen_slips: 0.04,
    pieces: table(|meant, written| if meant == 0 || written == 0 { 6.0 } else { 3.2 }),
    files: table(|meant, written| if meant.abs_diff(written) == 1 { 2.5 } else { 6.7 }),
    ranks: table(|meant, written| match (meant.abs_diff(written) == 1, meant + written == 7) {
        (true, true) => 1.6,
        (true, false) => 2.5,
        (false, true) => 2.1,
        (false, false) => 7.0,
    }),
    mirrored_square: 7.0,
    bishop_for_b: 6.0,
    other_piece: 3.2,
    left_out_part: 4.0,
    wrong_hint: 2.8,
    missing_hint: 2.5,
    unrelated_word: 5.0,
    lost_move: 5.0,
    lost_pair: 2.6,
    extra_word: 4.0,
    doubled: 2.1,
    swapped: 2.6,
    swapped_boxes: 5.0,
    needless_hint: 5.0,
    false_capture: 8.0,
    unmarked_capture: 7.0,
    false_check: 8.0,
    unmarked_check: 6.0,
});

fn table<const N: usize>(cost: fn(usize, usize) -> f32) -> [[f32; N]; N] {
    from_fn(|meant| from_fn(|written| cost(meant, written)))
}

/// A legal move, with what a careful writer would add to it.
#[derive(Clone, Copy)]
pub(crate) struct Played {
    pub mv: Move,
    pub checks: bool,
    /// Another piece of the same kind could go to the same square.
    pub has_rival: bool,
}

impl Played {
    pub fn new<R: Rules>(position: &R, mv: Move) -> Self {
        let checks = position.standard().map_or_else(
            || {
                let mut after = position.clone();
                after.play(mv);
                after.is_check()
            },
            |position| position.gives_check(mv),
        );
        let has_rival = mv.role != Role::Pawn && !mv.is_null() && position.rivals(mv).any();
        Self { mv, checks, has_rival }
    }
}

/// How likely the writer of one sheet is to write each word for a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ErrorModel<'a> {
    pub costs: &'a SlipCosts,
    /// These take the places of those in `costs`, for a writer who may never use the mark.
    unmarked_capture: f32,
    unmarked_check: f32,
    /// The cost of slipping at a move.
    pub slip: f32,
    /// The cost of not slipping.
    pub no_slip: f32,
}

impl<'a> ErrorModel<'a> {
    /// A writer who slips at the share `rate` of all moves. One who marks no capture or no check in
    /// a long line of `entries` is taken to leave those marks out by habit.
    pub fn new(costs: &'a SlipCosts, rate: f32, entries: &[Entry]) -> Self {
        let words = || entries.iter().filter_map(|entry| entry.partial);
        let SlipCosts { mut unmarked_capture, mut unmarked_check, .. } = *costs;
        if !words().any(|word| word.captures) {
            unmarked_capture = unmarked_capture.min(40.0 / words().count().max(1) as f32);
        }
        if !words().any(|word| word.checks) {
            unmarked_check = unmarked_check.min(2.5);
        }
        let (slip, no_slip) = (-rate.ln(), -(1.0 - rate).ln());
        Self { costs, unmarked_capture, unmarked_check, slip, no_slip }
    }

    /// The cost of filling a box so for a move. `is_exact` if its word is legal and means that move.
    #[inline]
    pub fn cost_of_box(&self, entry: &Entry, played: Played, is_exact: bool) -> f32 {
        match &entry.partial {
            _ if played.mv.is_null() && !is_exact => f32::INFINITY,
            Some(word) => self.cost_of_word(word, played, is_exact),
            None if entry.is_empty() || played.mv.is_null() => 0.0,
            None => ILLEGIBLE_WORD,
        }
    }

    fn cost_of_word(&self, word: &PartialMove, played: Played, is_exact: bool) -> f32 {
        let (costs, mv) = (self.costs, played.mv);
        let says_capture = word.captures || word.victim.is_some();
        let unrelated = self.slip
            + costs.unrelated_word
            + ANY_WORD
            + f32::from(says_capture)
            + f32::from(word.checks);
        if word.differences(mv) == 3 && !is_exact {
            return unrelated;
        }
        // `ed` and `e4d5` need no `x`.
        let implies_capture =
            word.from_file.is_some() && word.role.is_none_or(|role| role == Role::Pawn);
        let capture = match (says_capture, mv.captured.is_some()) {
            (true, false) => costs.false_capture,
            (false, true) if !implies_capture => self.unmarked_capture,
            _ => 0.0,
        };
        let check = match (word.checks, played.checks) {
            (true, false) => costs.false_check,
            (false, true) => self.unmarked_check,
            _ => 0.0,
        };
        let hints_piece = word.role.is_some_and(|role| role != Role::Pawn)
            && word.from_file.is_some() != word.from_rank.is_some();
        let hint = if hints_piece && !played.has_rival { costs.needless_hint } else { 0.0 };
        let slips = if is_exact { 0.0 } else { self.cost_of_slips(word, played) };
        (self.no_slip + slips + capture + check + hint).min(unrelated)
    }

    fn cost_of_slips(&self, word: &PartialMove, Played { mv, has_rival, .. }: Played) -> f32 {
        let costs = self.costs;
        match (word.castles, mv.wing()) {
            (None, None) => {}
            (Some(written), Some(wing)) if written == wing => return 0.0,
            (Some(_), Some(_)) => return self.slip + costs.wrong_hint,
            _ => return f32::INFINITY,
        }
        let (mut total, to) = (0.0, mv.target);
        let mut add = |cost: f32| total += self.slip + cost;
        let takes_with_pawn = mv.role == Role::Pawn && mv.captured.is_some();
        match word.role {
            Some(role) if role == mv.role => {
                let hints = [(word.from_file, mv.from.file()), (word.from_rank, mv.from.rank())];
                let is_mirrored =
                    word.from_rank == Some(7 - mv.from.rank()) && word.rank == Some(7 - to.rank());
                match hints
                    .iter()
                    .find_map(|&(said, is)| Some(said?.abs_diff(is)).filter(|&by| by > 0))
                {
                    Some(_) if is_mirrored => {}
                    Some(1) => add(costs.wrong_hint),
                    Some(_) => add(costs.wrong_hint + 1.0),
                    None if hints.iter().any(|(said, _)| said.is_some()) => {}
                    None if takes_with_pawn && word.victim.is_none() => add(costs.left_out_part),
                    None if has_rival => add(costs.missing_hint),
                    None => {}
                }
            }
            Some(Role::Bishop) if takes_with_pawn && mv.from.file() == 1 => add(costs.bishop_for_b),
            Some(Role::Pawn) if mv.role == Role::Bishop && word.from_file == Some(1) => {
                add(costs.bishop_for_b)
            }
            Some(role) => add(costs.pieces[index(mv.role)][index(role)]),
            None if word.from_file.is_some() && word.origins().contains(mv.from) => {}
            None if word.from_file.is_some() => add(costs.wrong_hint + 1.5),
            None => add(costs.left_out_part),
        }
        let is_mirrored = (word.file, word.rank) == (Some(7 - to.file()), Some(7 - to.rank()));
        if is_mirrored {
            add(costs.mirrored_square);
        }
        match word.file {
            Some(file) if file == to.file() || is_mirrored => {}
            Some(file) => add(costs.files[usize::from(to.file())][usize::from(file)]),
            None if word.victim.is_some() => {}
            None => add(costs.left_out_part),
        }
        match word.rank {
            Some(rank) if rank == to.rank() || is_mirrored => {}
            Some(rank) => add(costs.ranks[usize::from(to.rank())][usize::from(rank)]),
            None if word.victim.is_some() || word.file.is_none() || takes_with_pawn => {}
            None => add(costs.left_out_part),
        }
        if word.drops != (mv.kind == MoveKind::Drop) {
            add(costs.left_out_part);
        }
        if word.victim.is_some_and(|victim| mv.captured != Some(victim)) {
            add(costs.other_piece);
        }
        match (word.promotion, mv.promotion) {
            (written, promotion) if written == promotion => {}
            (None, _) => add(costs.missing_hint),
            _ => add(costs.other_piece),
        }
        total
    }
}
