//! The search for one move whose replacement makes the rest of a line legal.

use std::cmp::Reverse;

use super::budget;
use super::sheet::{Run, Sheet};
use super::spelling::Spelling;
use crate::chess::{Move, Rules};

#[derive(Clone, Copy)]
pub(super) struct Replacement {
    /// Of the word that is replaced.
    pub index: usize,
    pub mv: Move,
    pub run: Run,
    /// Between the spellings of the word and of the move.
    pub distance: u32,
}

pub(super) struct Found {
    /// Those that make the whole line legal, best first.
    pub mending: Vec<Replacement>,
    /// Every move of the line was tried against all the rest of it.
    pub is_exhaustive: bool,
}

/// Goes backwards from the break, so that a budget that runs out loses the least likely.
pub(super) fn search<R: Rules>(sheet: &Sheet<R>) -> Found {
    let fault = sheet.fault();
    // No earlier move can make a word readable.
    let is_readable = sheet.words.get(fault).is_some_and(|word| word.san.is_some());
    let first = if is_readable { 0 } else { fault };
    let is_exhaustive = sheet.has_end && !(is_readable && sheet.forgotten > 0);
    let mut found = Found { mending: Vec::new(), is_exhaustive };
    'words: for index in (first..sheet.words.len().min(fault + 1)).rev() {
        let (stage, mut spelling) = (&sheet.stages[index], None);
        for mv in sheet.legal_moves(&stage.position) {
            if sheet.budget.is_spent() {
                found.is_exhaustive = false;
                break 'words;
            }
            if sheet.moves.get(index) == Some(&mv) {
                continue;
            }
            let run = sheet.follow(stage, &[mv], index + 1);
            if sheet.is_whole(run) {
                sheet.budget.spend(budget::SPELLING);
                let spelling = spelling.get_or_insert_with(|| {
                    Spelling::of(sheet.written(index), sheet.words[index].san, sheet.script.letters)
                });
                let distance = spelling.distance(&stage.position, mv);
                found.mending.push(Replacement { index, mv, run, distance });
            }
        }
    }
    found.mending.sort_by_key(|found| (found.run.clashes, found.distance, Reverse(found.index)));
    found
}
