//! Counting move paths.

use super::{Move, Position};
use crate::base::cpu;

/// How many ways there are to play `depth` plies.
pub(crate) fn count(position: &Position, depth: u32) -> u64 {
    walk(position, depth, &mut Vec::new())
}

/// `pending` is a stack that holds the moves of every position on the path to this one.
fn walk(position: &Position, depth: u32, pending: &mut Vec<Move>) -> u64 {
    if depth < 2 {
        return if depth == 0 { 1 } else { position.count_legal_moves().into() };
    }
    cpu::fastest(
        #[inline(always)]
        |_| {
            let (first, mut paths) = (pending.len(), 0);
            position.each_legal_move(
                #[inline(always)]
                |mv| pending.push(mv),
            );
            for index in first..pending.len() {
                // `after` would copy the position a second time, and wait for the stores of `play`.
                let mut next = position.clone();
                next.play(pending[index]);
                paths += match depth {
                    2 => next.count_legal_moves().into(),
                    _ => walk(&next, depth - 1, pending),
                };
            }
            pending.truncate(first);
            paths
        },
    )
}
