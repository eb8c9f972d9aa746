//! Counting move paths.

use super::Position;

/// How many ways there are to play `depth` plies.
pub(crate) fn count(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_legal_moves().into(),
        _ => {
            let mut paths = 0;
            position.each_legal_move(|mv| paths += count(&position.after(mv), depth - 1));
            paths
        }
    }
}
