//! Running a job over the games that the conditions choose. Games are checked in parallel, admitted
//! in input order, and then rendered in parallel.

use std::ops::Range;

use crate::base::text::{Locator, Place, counted, printable};
use crate::games::replay::{Games, Verdict};
use crate::knowledge::query::{Admitted, Match, PlayChecker, Selection, TagConditions};
use crate::running::batch::Batch;
use crate::running::game_chunks::GameChunk;
use crate::running::io::{Finished, Start, Turns, say};

/// A game that the conditions have chosen, with what the job has gathered from it.
pub(crate) struct Chosen<T> {
    /// The game's number in its input, from 1.
    pub number: u64,
    /// The game's place in its chunk's text. `Games::seek(span.start)` and `advance` lead back to it.
    pub span: Range<usize>,
    pub matched: Match,
    pub gathered: T,
}

/// What a run has read and chosen.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub finished: Finished,
    /// The games that were read, up to the one that filled `--limit`.
    pub games: u64,
    pub chosen: u64,
    /// How many of `games` had an error that a replay met.
    pub invalid: u64,
}

impl Totals {
    /// Whether inputs have failed and none gave a game, so that figures of 0 would mislead.
    pub fn is_void(&self) -> bool {
        self.games == 0 && self.finished.failed > 0
    }
}

/// What a run remembers from chunk to chunk. Jobs only name it, in the type of their `Turns`.
#[derive(Default)]
pub(crate) struct Ledger {
    totals: Totals,
    admissions: Admitted,
    first_invalid: Option<String>,
}

/// Checks games against the conditions on tags and play. Each thread has one.
struct GameChecker<'a> {
    /// A copy, since threads that share a regex wait for each other.
    tags: TagConditions,
    play: PlayChecker<'a>,
    scratch: String,
}

/// The games of a chunk that wait to be admitted. Until then a game's `number` is its index in the
/// chunk.
struct Candidates<T> {
    games: u64,
    offered: Vec<Chosen<T>>,
    /// For each of `offered`, its digest (0 if none is needed) if it has met the conditions so far.
    passed: Vec<Option<u128>>,
    /// The index and the offset of each invalid game.
    invalid: Vec<(u64, usize)>,
}

impl Selection {
    /// Runs a job over the chosen games, and says on standard error if it met invalid ones.
    ///
    /// `gather` is offered each game that may be chosen, with `games` standing at it. Unless a
    /// condition has needed it, the movetext has not been read yet, so a job that replays here
    /// lexes the game once; it hands back its verdict, for invalid games to be counted. It must
    /// have no effect but its `T`, since the game may still be left out.
    ///
    /// `render` is called once for every chunk, with the games that were admitted, if any, and the
    /// place where the chunk begins. It may write, but not admit.
    pub fn run<S: Send, W, T>(
        &self,
        batch: &Batch,
        sink: &mut S,
        make_worker: impl Fn() -> anyhow::Result<W> + Sync,
        gather: impl Fn(&mut W, &mut Games, Match) -> (T, Option<Verdict>) + Sync,
        render: impl Fn(
            &mut W,
            &GameChunk,
            &mut Games,
            &[Chosen<T>],
            Place,
            &mut Turns<Ledger, S>,
        ) -> anyhow::Result<()>
        + Sync,
    ) -> anyhow::Result<Totals> {
        let make_both = || {
            let play = PlayChecker::new(&self.play, self.strict, self.set.unique);
            Ok((
                GameChecker { tags: self.tags.clone(), play, scratch: String::new() },
                make_worker()?,
            ))
        };
        let mut ledger = Ledger::default();
        let finished =
            batch.run(&mut ledger, sink, make_both, |(judge, worker), chunk, games, turns| {
                let mut candidates =
                    self.judge_all(judge, games, |games, matched| gather(worker, games, matched));
                let place = turns.admit(candidates.games, |ledger, start| {
                    self.admit(&mut candidates, chunk, ledger, start);
                    start.place
                })?;
                render(worker, chunk, games, &candidates.offered, place, turns)
            })?;
        if let Some(first) = ledger.first_invalid.filter(|_| !batch.inputs.silent) {
            let games = counted(ledger.totals.invalid, "invalid game");
            let which = if ledger.totals.invalid == 1 { "" } else { "the first " };
            say(format_args!(
                "met {games}, {which}at {first}; `pgnkit validate` says what is wrong"
            ));
        }
        Ok(Totals { finished, ..ledger.totals })
    }

    fn judge_all<T>(
        &self,
        judge: &mut GameChecker,
        games: &mut Games,
        mut gather: impl FnMut(&mut Games, Match) -> (T, Option<Verdict>),
    ) -> Candidates<T> {
        let mut candidates =
            Candidates { games: 0, offered: Vec::new(), passed: Vec::new(), invalid: Vec::new() };
        while games.advance() {
            let (passed, judged) = self.judge(judge, games);
            let is_offered = passed.is_some() != self.invert || self.invert && !self.set.is_empty();
            let matched = passed.filter(|_| !self.invert).unwrap_or_default().0;
            let (gathered, replayed) = is_offered.then(|| gather(games, matched)).unzip();
            if judged == Some(false)
                || replayed.flatten().is_some_and(|verdict| !verdict.is_valid())
            {
                candidates.invalid.push((candidates.games, games.head().start));
            }
            if let Some(gathered) = gathered {
                let (number, span) = (candidates.games, games.span());
                candidates.offered.push(Chosen { number, span, matched, gathered });
                candidates.passed.push(passed.map(|(_, digest)| digest));
            }
            candidates.games += 1;
        }
        candidates
    }

    /// The first value is the match and the digest, if the game meets the conditions on tags and
    /// play. The second says whether the game is valid as far as it was replayed, if it was.
    #[inline]
    fn judge(
        &self,
        judge: &mut GameChecker,
        games: &mut Games,
    ) -> (Option<(Match, u128)>, Option<bool>) {
        let player = judge.tags.judge(games, &mut judge.scratch);
        if judge.play.is_idle() || player.is_none() && !self.strict {
            return (player.map(|player| (Match { ply: None, player }, 0)), None);
        }
        let (ply, verdict) = judge.play.judge(games);
        let passed = ply.zip(player).map(|(ply, player)| {
            let digest = judge.play.digest.as_mut().map(|digest| digest.finish(games, &verdict));
            (Match { ply, player }, digest.unwrap_or(0))
        });
        (passed, Some(verdict.is_valid()))
    }

    /// Keeps the chosen games, and counts what was met up to the one that fills the limit.
    fn admit<T>(
        &self,
        candidates: &mut Candidates<T>,
        chunk: &GameChunk,
        ledger: &mut Ledger,
        start: Start,
    ) {
        let Ledger { totals, admissions, first_invalid } = ledger;
        let is_over = |admissions: &Admitted| !self.invert && self.set.is_full(admissions);
        let mut read = if is_over(admissions) { 0 } else { candidates.games };
        let mut passed = candidates.passed.iter();
        candidates.offered.retain_mut(|game| {
            let index = game.number;
            let is_admitted = (passed.next().copied().flatten())
                .is_some_and(|digest| self.set.admit(admissions, totals.games + index, digest));
            if is_admitted && is_over(admissions) {
                read = index + 1;
            }
            game.number += start.games_before + 1;
            is_admitted != self.invert
        });
        if is_over(admissions) {
            start.stop();
        }
        candidates.invalid.retain(|&(index, _)| index < read);
        totals.games += read;
        totals.chosen += candidates.offered.len() as u64;
        totals.invalid += candidates.invalid.len() as u64;
        if let Some(&(index, offset)) = candidates.invalid.first() {
            first_invalid.get_or_insert_with(|| {
                let line = Locator::new(chunk.text, start.place).line(offset);
                let (name, number) = (printable(&chunk.input.name), start.games_before + index + 1);
                format!("{name}:{line} (game {number})")
            });
        }
    }
}
