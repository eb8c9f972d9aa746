//! Reading a book: Lichess's TSV, or a PGN file with a game for each opening.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::{Listing, Outline};
use crate::base::chess::{Line, Position, Rules};
use crate::base::pgn::{GameCutter, TagName};
use crate::base::text::printable;
use crate::games::replay::{Games, Observer, Replayer, Settings};
use crate::running::io::{Chunks, Locator, Options, Place};

pub(super) fn read(path: &Path) -> anyhow::Result<Listing> {
    let mut chunks = Chunks::<GameCutter>::from_path(path, &Options::default());
    let mut text = String::new();
    while let Some((chunk, _)) = chunks.next().context("can't read the openings")? {
        text.push_str(chunk.text);
        ensure!(
            !chunk.oversize && text.len() <= LARGEST,
            "{}: too large for a book of openings",
            path.display()
        );
    }
    let mut listing = Listing { names: HashMap::new(), outline: Box::new(Outline::EMPTY) };
    let text = text.trim_start_matches('\u{feff}');
    let header: Vec<_> = text.lines().next().unwrap_or_default().split('\t').collect();
    let is_tsv = header.len() >= 3 && !text.trim_start().starts_with(['[', '{']);
    let read =
        if is_tsv { read_tsv(text, &header, &mut listing) } else { read_pgn(text, &mut listing) };
    if let Err((line, cause)) = read {
        bail!("{}:{line}: {}", path.display(), printable(&cause));
    }
    ensure!(
        !listing.names.is_empty(),
        "{}: no openings: expected a TSV with the columns eco, name and pgn, or games with ECO \
         and Opening tags",
        path.display()
    );
    Ok(listing)
}

const LARGEST: usize = 64 << 20;

/// A line number and what is wrong there.
type Fault = (u64, String);

fn read_tsv(text: &str, header: &[&str], listing: &mut Listing) -> Result<(), Fault> {
    let column = |name, usual| header.iter().position(|&title| title == name).unwrap_or(usual);
    let columns = [column("eco", 0), column("name", 1), column("pgn", 2)];
    let mut replayer = Replayer::new(Settings::default());
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let fields: Vec<_> = line.split('\t').collect();
        let [Some(eco), Some(name), Some(moves)] = columns.map(|at| fields.get(at).copied()) else {
            return Err((number, "expected eco, name and pgn, with tabs between them".into()));
        };
        // Lichess's five files may have been joined, each with its header.
        if moves == "pgn" {
            continue;
        }
        let mut games = replayer.games(moves);
        if !games.advance() {
            return Err((number, format!("`{moves}` is no line of moves")));
        }
        let position = last_position(&mut games).map_err(|(_, cause)| (number, cause))?;
        listing.add(&position, eco.into(), name.into());
    }
    Ok(())
}

fn read_pgn(text: &str, listing: &mut Listing) -> Result<(), Fault> {
    let mut replayer = Replayer::new(Settings::default());
    let mut games = replayer.games(text);
    while games.advance() {
        let tags = games.tags();
        let eco = tags.value(TagName::Eco).unwrap_or_default().into_owned();
        // Joined as Lichess joins them: `Family: Variation, Subvariation`.
        let mut name = String::new();
        let parts = ["Opening", "Variation", "SubVariation"].into_iter();
        let parts = parts.filter_map(|tag| tags.find(tag)?.known_value());
        parts.zip(["", ": ", ", "]).for_each(|(part, joint)| name.extend([joint, &part]));
        if !eco.is_empty() || !name.is_empty() {
            let position = last_position(&mut games)
                .map_err(|(at, cause)| (Locator::new(text, Place::START).line(at), cause))?;
            listing.add(&position, eco, name);
        }
    }
    Ok(())
}

/// Where the game ends, or else the offset of its first error and what that is.
fn last_position(games: &mut Games) -> Result<Position, (usize, String)> {
    struct Last(Option<Position>);

    impl Observer for Last {
        fn finish<R: Rules>(&mut self, line: &Line<R>) {
            self.0 = line.position().standard().cloned();
        }
    }

    let mut last = Last(None);
    games.replay(&mut last);
    match games.findings().listed().first() {
        Some(error) => Err((error.span.start, error.message.clone())),
        None => last.0.ok_or((games.head().start, "this is no game of standard chess".into())),
    }
}

impl Listing {
    /// The first name of a position stays.
    fn add(&mut self, position: &Position, eco: String, name: String) {
        self.outline.include(position);
        self.names.entry(position.fingerprint()).or_insert((eco, name));
    }
}
