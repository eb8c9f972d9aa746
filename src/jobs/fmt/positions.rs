//! A game as the positions of its main line.

use std::ops::ControlFlow;

use super::chunk_output::ChunkOutput;
use super::{Style, Target};
use crate::base::chess::{Line, Move, Rules};
use crate::games::replay::{Games, Observer, Verdict};

/// Writes the start and each later position of a game that has been found valid.
pub(super) fn write(
    games: &mut Games,
    verdict: &Verdict,
    style: &Style,
    outlet: &mut ChunkOutput,
) -> anyhow::Result<()> {
    let mut lister = Lister { style, outlet, written: Ok(()) };
    games.replay_in(Some(verdict.letters), &mut lister);
    lister.written
}

/// Hands its lines on as the game is played, since they are ten times as long as its moves.
struct Lister<'a, 'o, 't> {
    style: &'a Style,
    outlet: &'a mut ChunkOutput<'o, 't>,
    written: anyhow::Result<()>,
}

impl Lister<'_, '_, '_> {
    #[inline(never)]
    fn list(&mut self, position: &impl Rules) {
        self.outlet.writer.compose(|text| {
            position.write_fen(text);
            if self.style.target == Target::Epd {
                let counters = text.rmatch_indices(' ').nth(1);
                text.truncate(counters.map_or(text.len(), |(space, _)| space));
            }
            text.push('\n');
        });
        self.written = self.outlet.offer();
    }
}

impl Observer for Lister<'_, '_, '_> {
    fn start<R: Rules>(&mut self, position: &R) {
        self.list(position);
    }

    #[inline(always)]
    fn played<R: Rules>(&mut self, after: &Line<R>, _: Move) -> ControlFlow<()> {
        if self.written.is_err() || after.plies() > self.style.max_depth {
            return ControlFlow::Break(());
        }
        self.list(after.position());
        ControlFlow::Continue(())
    }
}
