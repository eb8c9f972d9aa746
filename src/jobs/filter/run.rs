//! The jobs of `filter`: counting the chosen games, copying them, and dealing them into files.

use std::io::Write;
use std::num::NonZero;

use anyhow::Context;

use super::Folder;
use super::copy::{Edges, Transcript};
use crate::base::pgn::Content;
use crate::knowledge::columns::{Origin, SingleColumn};
use crate::knowledge::openings::Book;
use crate::knowledge::query::Selection;
use crate::running::batch::Batch;
use crate::running::io::{Chunk, Locator, Output, Place, Turns};
use crate::running::selection::{Chosen, Ledger, Totals};

impl Selection {
    pub fn count(&self, batch: &Batch) -> anyhow::Result<Totals> {
        self.run(batch, &mut (), || Ok(()), |(), _, _| ((), None), |(), _, _, _, _, _| Ok(()))
    }

    pub fn copy(&self, batch: &Batch, output: &mut Output) -> anyhow::Result<Totals> {
        self.run(
            batch,
            &mut (Transcript::default(), output),
            || Ok(()),
            |(), games, _| (Edges::of(games), None),
            |(), chunk, _, chosen, place, turns| {
                let chosen = whole(chunk, chosen, place, turns);
                turns.write(|(transcript, output)| {
                    for game in chosen {
                        transcript.add(&chunk.text[game.span.clone()], game.gathered)?;
                    }
                    output.write_all(&transcript.bytes)?;
                    transcript.bytes.clear();
                    Ok(())
                })
            },
        )
    }

    pub fn split_every(
        &self,
        size: NonZero<u64>,
        batch: &Batch,
        folder: &mut Folder,
    ) -> anyhow::Result<Totals> {
        self.run(
            batch,
            folder,
            || Ok(()),
            |(), games, _| (Edges::of(games), None),
            |(), chunk, _, chosen, place, turns| {
                let chosen = whole(chunk, chosen, place, turns);
                turns.write(|folder| {
                    chosen.iter().try_for_each(|game| {
                        folder.add_next(size.get(), &chunk.text[game.span.clone()], game.gathered)
                    })
                })
            },
        )
    }

    pub fn split_by(
        &self,
        column: &str,
        book: &Book,
        batch: &Batch,
        folder: &mut Folder,
    ) -> anyhow::Result<Totals> {
        self.run(
            batch,
            folder,
            || SingleColumn::new(column, self, book).context("--split-by"),
            |column, games, matched| {
                let (value, verdict) = column.of_game(games, matched);
                ((value, Edges::of(games)), verdict)
            },
            |column, chunk, _, chosen, place, turns| {
                let chosen = whole(chunk, chosen, place, turns);
                let mut locator = Locator::new(chunk.text, place);
                turns.write(|folder| {
                    chosen.iter().try_for_each(|game| {
                        let (text, (value, edges)) =
                            (&chunk.text[game.span.clone()], &game.gathered);
                        if let Some(value) = value {
                            return folder.add_to(value, text, *edges);
                        }
                        let line = locator.line(game.span.start);
                        let origin = Origin { file: &chunk.input.name, game: game.number, line };
                        folder.add_to(&column.of_origin(&origin), text, *edges)
                    })
                })
            },
        )
    }
}

/// The games that can be copied. Of one past the size limit only the head was kept, so its input
/// fails.
fn whole<'a, T, S>(
    chunk: &Chunk<Content>,
    chosen: &'a [Chosen<T>],
    place: Place,
    turns: &mut Turns<Ledger, S>,
) -> &'a [Chosen<T>] {
    let Some(game) = chosen.first().filter(|_| chunk.oversize) else { return chosen };
    let (number, line) = (game.number, Locator::new(chunk.text, place).line(game.span.start));
    turns.refuse(format_args!(
        "game {number}, at line {line}, is longer than 64 MiB and was not copied (--valid leaves it out)"
    ));
    &[]
}
