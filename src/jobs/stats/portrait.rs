//! The figures of a whole collection.

mod text;

use std::collections::BTreeMap;
use std::ops::Range;

use super::Format;
use super::records;
use super::table::Tallies;
use super::tally::{Outing, Tally};
use crate::base::chess::{Line, Rules, State};
use crate::base::pgn::TagName;
use crate::games::replay::{Games, Observer, Verdict};
use crate::knowledge::columns::{Cell, EndReason};
use crate::knowledge::openings::{Book, Follower};
use crate::knowledge::query::{Match, Selection};
use crate::running::batch::Batch;
use crate::running::selection::Totals;

#[derive(Default)]
pub(crate) struct Portrait {
    by_player: bool,
    tally: Tally,
    invalid: u64,
    plies: u64,
    checks: u64,
    checkmates: u64,
    stalemates: u64,
    /// The first and the last.
    years: Option<(u16, u16)>,
    /// By `EndReason`.
    ends: [u64; EndReason::ALL.len()],
    /// How many games have each number of plies.
    lengths: BTreeMap<usize, u64>,
    /// By family: `Sicilian Defense`, whatever the variation.
    openings: Tallies,
}

/// What one game adds.
struct Sketch {
    verdict: Verdict,
    outing: Outing,
    year: Option<u16>,
    end: Option<EndReason>,
    /// In `Sketcher::openings`.
    opening: Range<usize>,
}

struct Sketcher<'a> {
    follower: Follower<'a>,
    /// The names of a chunk's openings, one after the other.
    openings: String,
}

struct FinalState(Option<State>);

impl Observer for FinalState {
    fn finish<R: Rules>(&mut self, line: &Line<R>) {
        self.0 = Some(line.state());
    }
}

impl Sketcher<'_> {
    fn sketch(&mut self, games: &mut Games, matched: Match) -> (Sketch, Option<Verdict>) {
        let mut state = FinalState(None);
        let verdict = games.replay(&mut state);
        let start = self.openings.len();
        match games.tags().value(TagName::Opening) {
            Some(name) => self.openings.push_str(family(&name)),
            None => {
                let opening = self.follower.opening(games, &verdict);
                self.openings.push_str(opening.map_or("", |opening| family(opening.name)));
            }
        }
        let movetext = games.head().movetext..games.span().end;
        let movetext = games.source().text.get(movetext).unwrap_or_default();
        let sketch = Sketch {
            verdict,
            outing: Outing::of(games, Some(&verdict), matched.player),
            year: games.tags().date().map(|date| date.year),
            end: EndReason::of(games.tags(), movetext, &verdict, state.0),
            opening: start..self.openings.len(),
        };
        (sketch, Some(verdict))
    }
}

fn family(opening: &str) -> &str {
    opening.split([':', ',', '#']).next().unwrap_or(opening).trim()
}

impl Portrait {
    pub fn gather(
        selection: &Selection,
        batch: &Batch,
        book: &Book,
    ) -> anyhow::Result<(Self, Totals)> {
        let mut portrait = Self { by_player: selection.has_player(), ..Self::default() };
        let totals = selection.run(
            batch,
            &mut portrait,
            || Ok(Sketcher { follower: book.follower(), openings: String::new() }),
            Sketcher::sketch,
            |sketcher, _, _, chosen, _, turns| {
                turns.write(|portrait| {
                    chosen.iter().for_each(|game| portrait.add(&game.gathered, &sketcher.openings));
                    Ok(())
                })?;
                sketcher.openings.clear();
                Ok(())
            },
        )?;
        Ok((portrait, totals))
    }

    fn add(&mut self, sketch: &Sketch, openings: &str) {
        let Sketch { verdict, outing, year, end, opening } = sketch;
        self.tally.add(*outing);
        self.invalid += u64::from(!verdict.is_valid());
        self.plies += verdict.plies as u64;
        self.checks += u64::from(verdict.checks);
        self.checkmates += u64::from(verdict.mate == Some(State::Checkmate));
        self.stalemates += u64::from(verdict.mate == Some(State::Stalemate));
        if let Some(year) = *year {
            let (first, last) = self.years.unwrap_or((year, year));
            self.years = Some((first.min(year), last.max(year)));
        }
        if let Some(end) = *end {
            self.ends[end as usize] += 1;
        }
        *self.lengths.entry(verdict.plies).or_default() += 1;
        self.openings.add(&openings[opening.clone()], *outing);
    }

    /// Of an even number of games, the shorter of the middle two.
    fn median_plies(&self) -> Option<usize> {
        let mut so_far = 0;
        self.lengths.iter().find_map(|(&plies, games)| {
            so_far += games;
            (2 * so_far >= self.tally.games).then_some(plies)
        })
    }

    fn max_plies(&self) -> Option<usize> {
        self.lengths.keys().next_back().copied()
    }

    /// `top` is how many ends and openings the text lists; by default, what fits on a screen.
    pub fn render(&self, format: Format, top: Option<usize>) -> Vec<u8> {
        let Format::Records(style) = format else { return self.text(top).into() };
        let length = |plies: Option<usize>| Cell::integer(plies.map(|plies| plies as i64));
        let figures = [
            ("invalid", records::count(self.invalid)),
            ("plies", records::count(self.plies)),
            ("checks", records::count(self.checks)),
            ("checkmates", records::count(self.checkmates)),
            ("stalemates", records::count(self.stalemates)),
            ("median_plies", length(self.median_plies())),
            ("max_plies", length(self.max_plies())),
        ];
        let end_names = EndReason::ALL.map(|end| format!("end_{}", end.name().replace('-', "_")));
        let ends = EndReason::ALL.map(|end| records::count(self.ends[end as usize]));
        let results =
            Tally::columns(self.by_player).iter().copied().zip(self.tally.cells(self.by_player));
        let (columns, cells): (Vec<_>, _) =
            results.chain(figures).chain(end_names.iter().map(String::as_str).zip(ends)).unzip();
        records::write(style, &columns, [cells].into_iter())
    }
}
