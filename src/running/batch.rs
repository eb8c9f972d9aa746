//! Running a job over all the games of the inputs: the parallel driver joined to the replay loop.

use crate::base::pgn::{self, Content, GameCutter};
use crate::games::replay::{Games, Replayer, Settings};
use crate::running::io::{self, Chunk, Finished, Inputs, Options, Turns};

/// What to read, and how.
pub(crate) struct Batch {
    pub inputs: Inputs,
    pub options: Options,
    pub settings: Settings,
}

impl Batch {
    /// [`io::run`], with each chunk's games. An input whose text holds no game is refused.
    pub fn run<L: Send, S: Send, W>(
        &self,
        ledger: &mut L,
        sink: &mut S,
        make_worker: impl Fn() -> anyhow::Result<W> + Sync,
        work: impl Fn(&mut W, &Chunk<Content>, &mut Games, &mut Turns<L, S>) -> anyhow::Result<()>
        + Sync,
    ) -> anyhow::Result<Finished> {
        let make_both = || Ok((Replayer::new(self.settings.clone()), make_worker()?));
        io::run::<GameCutter, _, _, _>(
            &self.inputs,
            &self.options,
            ledger,
            sink,
            make_both,
            |(replayer, worker), chunk, turns| {
                if is_not_pgn(chunk, replayer) {
                    turns.refuse(NOT_PGN);
                    return Ok(());
                }
                work(worker, chunk, &mut replayer.games(chunk), turns)
            },
        )
    }
}

pub(crate) const NOT_PGN: &str = "not PGN: there is no game or position in it";

/// Whether the chunk shows that its input has text but no game. Inputs are only cut where a game
/// starts, so such a one comes in a single chunk, unless it is past the limit.
pub(crate) fn is_not_pgn(chunk: &Chunk<Content>, replayer: &mut Replayer) -> bool {
    let has_text = || pgn::trim_end(chunk.text, 0..chunk.text.len()) > 0;
    chunk.first && (chunk.last || chunk.oversize) && has_text() && !replayer.games(chunk).advance()
}
