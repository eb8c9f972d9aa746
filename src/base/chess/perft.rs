//! Counting move paths.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::{Move, Position};
use crate::base::cpu;

/// Fewer plies are counted in less time than a thread takes to start.
const SHALLOWEST_SHARED: u32 = 4;

/// How many ways there are to play `depth` plies, counted on up to `threads` threads.
pub(crate) fn count(position: &Position, depth: u32, threads: usize) -> u64 {
    if threads == 1 || depth < SHALLOWEST_SHARED {
        return walk(position, depth, &mut Vec::new());
    }
    // Two plies give hundreds of shares, so that no thread is left alone with a long one.
    let successors =
        |position: Position| position.legal_moves().into_iter().map(move |mv| position.after(mv));
    let shares: Vec<_> = successors(position.clone()).flat_map(successors).collect();
    let taken = AtomicUsize::new(0);
    let work = || {
        let ours = std::iter::from_fn(|| shares.get(taken.fetch_add(1, Ordering::Relaxed)));
        let mut pending = Vec::new();
        ours.map(|share| walk(share, depth - 2, &mut pending)).sum::<u64>()
    };
    thread::scope(|scope| {
        // A thread that the system refuses leaves its shares to the others.
        let start = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let others: Vec<_> = (1..threads.min(shares.len())).map_while(start).collect();
        work() + others.into_iter().map(|other| other.join().expect("no count panics")).sum::<u64>()
    })
}

/// `pending` is a stack with the moves of each position on the way here.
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
