//! Results by player, opening, year, speed or next move.

use std::cmp::Reverse;
use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use super::bars::{SCREEN_WIDTH, UNKNOWN, fitted, stacked};
use super::records;
use super::subject::Sorter;
use super::tally::{Outing, Tally};
use super::{By, Format, Subject};
use crate::base::pgn::Speed;
use crate::base::text::{counted, grouped, printable};
use crate::knowledge::columns::Cell;
use crate::knowledge::openings::Book;
use crate::knowledge::query::Selection;
use crate::running::batch::Batch;
use crate::running::selection::Totals;

/// How many rows people are shown unless they ask for more.
const SHOWN: usize = 20;
const LONGEST_NAME: usize = 72;
const SHORTEST_BAR: usize = 10;
const LONGEST_BAR: usize = 30;

type Row<'a> = (&'a str, &'a Tally);

/// A tally for each name. The empty name is the unknown one.
#[derive(Default)]
pub(super) struct Tallies(HashMap<Box<str>, Tally>);

impl Tallies {
    pub fn add(&mut self, name: &str, outing: Outing) {
        match self.0.get_mut(name) {
            Some(tally) => tally.add(outing),
            None => self.0.entry(name.into()).or_default().add(outing),
        }
    }

    /// Most games first, then by name, and the unknown one last.
    pub fn ranked(&self) -> Vec<Row<'_>> {
        let mut rows: Vec<_> = self.0.iter().map(|(name, tally)| (&**name, tally)).collect();
        rows.sort_unstable_by_key(|&(name, tally)| (name.is_empty(), Reverse(tally.games), name));
        rows
    }
}

pub(crate) struct Table {
    subject: Subject,
    by_player: bool,
    tallies: Tallies,
}

impl Table {
    pub fn gather(
        subject: Subject,
        selection: &Selection,
        batch: &Batch,
        book: &Book,
    ) -> anyhow::Result<(Self, Totals)> {
        let mut tallies = Tallies::default();
        let totals = selection.run(
            batch,
            &mut tallies,
            || Ok(Sorter::new(subject, selection, book)),
            Sorter::sort,
            |sorter, _, _, chosen, _, turns| {
                turns.write(|tallies| {
                    let entries =
                        chosen.iter().flat_map(|it| sorter.entries.get(it.gathered.clone()));
                    entries.for_each(|(name, outing)| tallies.add(name, outing));
                    Ok(())
                })?;
                sorter.entries.clear();
                Ok(())
            },
        )?;
        let by_player = subject == Subject::By(By::Player) || selection.has_player();
        Ok((Self { subject, by_player, tallies }, totals))
    }

    /// With `top`, only so many rows, those with the most games.
    pub fn render(&self, format: Format, top: Option<usize>) -> Vec<u8> {
        let mut rows = self.tallies.ranked();
        let top = top.unwrap_or(if matches!(format, Format::Text) { SHOWN } else { usize::MAX });
        let hidden = rows.len().saturating_sub(top);
        rows.truncate(top);
        // Years and speeds have an order of their own.
        rows.sort_by_key(|&(name, _)| match self.subject {
            Subject::By(By::Year) => name.parse().unwrap_or(usize::MAX),
            Subject::By(By::Speed) => Speed::ALL.iter().take_while(|it| it.name() != name).count(),
            _ => 0,
        });
        if let Format::Records(style) = format {
            let columns = [&[self.subject.column()], Tally::columns(self.by_player)].concat();
            return records::write(style, &columns, rows.into_iter().map(|row| self.cells(row)));
        }
        let mut text = self.text(&rows);
        if hidden > 0 {
            let more = counted(hidden as u64, "more row");
            text += &format!("… and {more}: --top N shows more, and --format csv has all\n");
        }
        text.into()
    }

    fn cells<'a>(&self, (name, tally): Row<'a>) -> Vec<Cell<'a>> {
        let name = match self.subject {
            Subject::By(By::Year) => Cell::integer(name.parse().ok()),
            _ => Cell::text(Some(name)),
        };
        std::iter::once(name).chain(tally.cells(self.by_player)).collect()
    }

    fn text(&self, rows: &[Row]) -> String {
        let heads: &[&str] = if self.by_player {
            &["games", "wins", "draws", "losses", "score", "perf"]
        } else {
            &["games", "1-0", "draws", "0-1", "white"]
        };
        let head = heads.iter().map(|&head| head.to_owned()).collect();
        let mut lines: Vec<(&str, Vec<String>, [u64; 3])> =
            vec![(self.subject.column(), head, [0; 3])];
        for &(name, tally) in rows {
            let results = [tally.wins, tally.draws, tally.losses];
            let mut figures = vec![grouped(tally.games)];
            figures.extend(results.map(grouped));
            figures.push(tally.percentage());
            figures.extend(tally.performance().map(|rating| rating.to_string()));
            lines.push((if name.is_empty() { UNKNOWN } else { name }, figures, results));
        }
        let names = lines.iter().map(|(name, ..)| printable(name).width());
        let name_width = names.max().unwrap_or(0).min(LONGEST_NAME);
        let widest =
            |column| lines.iter().filter_map(|line| line.1.get(column)).map(String::len).max();
        let widths: Vec<_> =
            (0..heads.len()).map(|column| 2 + widest(column).unwrap_or(0)).collect();
        let room = SCREEN_WIDTH.saturating_sub(name_width + widths.iter().sum::<usize>() + 2);
        let mut text = String::new();
        for (name, figures, results) in &lines {
            let mut line = fitted(name, name_width);
            for (column, width) in widths.iter().enumerate() {
                line += &format!("{:>width$}", figures.get(column).map_or("", String::as_str));
            }
            if room >= SHORTEST_BAR {
                line += &format!("  {}", stacked(*results, room.min(LONGEST_BAR)));
            }
            text.extend([line.trim_end(), "\n"]);
        }
        text
    }
}
