//! The Lichess catalogue, as the esca crate carries it.

use super::{Horizon, Opening};
use crate::chess::Position;

/// esca can't list its positions, so this was worked out from its data files. A test notices
/// when they change.
pub(super) static HORIZON: Horizon = Horizon([
    [33, 33, 33, 33, 33, 33, 33, 33, 33],
    [33, 33, 33, 33, 33, 33, 32, 32, 32],
    [33, 33, 33, 30, 30, 28, 28, 28, 28],
    [33, 33, 33, 27, 27, 26, 26, 26, 26],
    [33, 33, 28, 27, 27, 24, 23, 23, 23],
    [33, 33, 28, 25, 25, 22, 22, 22, 22],
    [33, 33, 27, 25, 25, 22, 22, 22, 22],
    [33, 33, 27, 25, 25, 22, 22, 22, 22],
    [33, 33, 27, 25, 25, 22, 22, 22, 22],
]);

/// Enough for the positions that games have in common, in 2.5 MiB.
const SLOTS: usize = 1 << 16;

/// Asks esca, which takes a FEN, and remembers its latest answers.
#[derive(Default)]
pub(super) struct Catalogue {
    answers: Vec<(u64, Option<Opening<'static>>)>,
    fen: String,
}

impl Catalogue {
    pub fn find(&mut self, position: &Position) -> Option<Opening<'static>> {
        if self.answers.is_empty() {
            self.answers.resize(SLOTS, (0, None));
        }
        let fingerprint = position.fingerprint();
        let slot = &mut self.answers[fingerprint as usize % SLOTS];
        if slot.0 != fingerprint {
            self.fen.clear();
            position.write_fen(&mut self.fen);
            let theirs = esca::Position::from_fen(&self.fen).ok();
            let found = theirs.and_then(|position| esca::openings::lookup(&position));
            *slot = (fingerprint, found.map(|found| Opening { eco: found.eco, name: found.name }));
        }
        slot.1
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_catalogue_is_the_one_that_the_horizon_was_worked_out_from() {
        assert_eq!(esca::openings::count(), 3_810);
    }
}
