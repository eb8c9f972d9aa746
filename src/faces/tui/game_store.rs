//! The games of an input of any size, read by another thread and fetched when they are wanted.
//!
//! Each chunk is packed into a nameless temporary file, so that files, archives and pipes are all
//! alike, and can change or end without harm. Memory holds a few numbers for each chunk, and the
//! numbers of the invalid games.

mod search;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use anyhow::Context;

use super::game_view::GameView;
use crate::base::chess::Letters;
use crate::base::pgn::{Content, GameCutter};
use crate::base::text::{Locator, Place};
use crate::games::replay::{Games, Levels, Replayer, Settings, Severity, Source};
use crate::jobs::repair::Case;
use crate::running::game_chunks::GameChunk;
use crate::running::game_chunks::{NOT_PGN, is_not_pgn};
use crate::running::io::{Chunks, Options, lock};
pub(super) use search::Search;

/// Reading rests so many pages, about a gigabyte, past the last one that anybody has asked for, or
/// a look at the head of a huge archive would fill the disk.
const MOST_PAGES_AHEAD: usize = 4096;
const PAUSE: Duration = Duration::from_millis(20);
/// A level of zstd that keeps up with the reading, and still halves the size.
const PACKING: i32 = -1;

/// A chunk in the temporary file.
#[derive(Clone)]
struct Page {
    /// Games count from 0 through all inputs.
    games: Range<usize>,
    packed: Range<u64>,
    content: Content,
    oversize: bool,
    input: Arc<str>,
    origin: Place,
}

/// What is known of the games that have been read so far.
#[derive(Default)]
pub(super) struct Catalogue {
    pages: Vec<Page>,
    /// The last page that was asked for.
    wanted: usize,
    /// The numbers of the games, in ascending order.
    pub invalid: Vec<usize>,
    /// Why some input was not read to its end.
    pub failures: Vec<String>,
    /// The first error that is in no game.
    pub stray_error: Option<String>,
    pub is_complete: bool,
}

impl Catalogue {
    pub fn len(&self) -> usize {
        self.pages.last().map_or(0, |page| page.games.end)
    }

    /// Makes the reading thread go on, however far ahead it is.
    pub fn keep_reading(&mut self) {
        self.wanted = self.pages.len();
    }
}

struct Shared {
    catalogue: Mutex<Catalogue>,
    file: Mutex<File>,
}

#[derive(Clone)]
pub(crate) struct GameStore {
    shared: Arc<Shared>,
    letters: Option<Letters>,
}

impl GameStore {
    /// Starts to read a file, a folder or `-`.
    pub fn open(path: &Path, options: Options, letters: Option<Letters>) -> anyhow::Result<Self> {
        let file = tempfile::tempfile().context("can't make a temporary file")?;
        let shared = Arc::new(Shared { catalogue: Mutex::default(), file: Mutex::new(file) });
        let store = Self { shared, letters };
        let (reader, path) = (store.clone(), path.to_owned());
        thread::spawn(move || {
            let outcome = reader.fill(Chunks::from_path(&path, &options));
            let mut catalogue = reader.catalogue();
            catalogue
                .failures
                .extend(outcome.err().map(|error| format!("temporary file: {error}")));
            catalogue.is_complete = true;
        });
        Ok(store)
    }

    pub(super) fn catalogue(&self) -> MutexGuard<'_, Catalogue> {
        lock(&self.shared.catalogue)
    }

    fn replayer(&self) -> Replayer {
        Replayer::new(Settings { letters: self.letters, ..Settings::default() })
    }

    fn fill(&self, mut chunks: Chunks<GameCutter>) -> io::Result<()> {
        let (mut replayer, mut packer) = (self.replayer(), zstd::bulk::Compressor::new(PACKING)?);
        loop {
            match chunks.next() {
                Ok(None) => return Ok(()),
                Ok(Some((chunk, _))) if is_not_pgn(&chunk, &mut replayer) => {
                    self.catalogue().failures.push(format!("{}: {NOT_PGN}", chunk.input.name));
                }
                Ok(Some((chunk, origin))) => {
                    let packed = packer.compress(chunk.text.as_bytes())?;
                    self.add_page(&chunk, origin, &packed, replayer.games(&chunk))?;
                }
                Err(error) => self.catalogue().failures.push(error.to_string()),
            }
            while self.is_far_ahead() {
                thread::sleep(PAUSE);
            }
        }
    }

    fn is_far_ahead(&self) -> bool {
        let catalogue = self.catalogue();
        catalogue.pages.len() > catalogue.wanted + MOST_PAGES_AHEAD
    }

    fn add_page(
        &self,
        chunk: &GameChunk,
        origin: Place,
        packed: &[u8],
        mut games: Games,
    ) -> io::Result<()> {
        let first = self.catalogue().len();
        let (mut end, mut invalid, mut stray_error) = (first, Vec::new(), None);
        loop {
            let is_game = games.advance();
            if let Some(error) = games.findings().listed().first().filter(|_| stray_error.is_none())
            {
                let line = Locator::new(chunk.text, origin).line(error.span.start);
                stray_error = Some(format!("{}, line {line}: {}", chunk.input.name, error.message));
            }
            if !is_game {
                break;
            }
            if !games.replay(&mut ()).is_valid() {
                invalid.push(end);
            }
            end += 1;
        }
        let mut file = lock(&self.shared.file);
        let start = file.seek(SeekFrom::End(0))?;
        file.write_all(packed)?;
        drop(file);

        let mut catalogue = self.catalogue();
        catalogue.invalid.append(&mut invalid);
        catalogue.stray_error = catalogue.stray_error.take().or(stray_error);
        catalogue.pages.push(Page {
            games: first..end,
            packed: start..start + packed.len() as u64,
            content: chunk.kind,
            oversize: chunk.oversize,
            input: chunk.input.name.as_str().into(),
            origin,
        });
        Ok(())
    }

    /// Calls `visit` with each game of the page `index`, and its number.
    fn visit_page(
        &self,
        index: usize,
        replayer: &mut Replayer,
        mut visit: impl FnMut(usize, &mut Games, &Page),
    ) -> io::Result<()> {
        let mut catalogue = self.catalogue();
        catalogue.wanted = catalogue.wanted.max(index);
        let page = catalogue.pages.get(index).cloned().ok_or(io::ErrorKind::NotFound)?;
        drop(catalogue);

        let mut packed = vec![0; (page.packed.end - page.packed.start) as usize];
        let mut file = lock(&self.shared.file);
        file.seek(SeekFrom::Start(page.packed.start))?;
        file.read_exact(&mut packed)?;
        drop(file);
        let text = String::from_utf8(zstd::decode_all(&packed[..])?).map_err(io::Error::other)?;
        let source =
            Source { content: page.content, oversize: page.oversize, ..text.as_str().into() };
        let mut games = replayer.games(source);
        for number in page.games.clone() {
            if games.advance() {
                visit(number, &mut games, &page);
            }
        }
        Ok(())
    }

    fn page_of(&self, game: usize) -> usize {
        self.catalogue().pages.partition_point(|page| page.games.end <= game)
    }

    /// Calls `visit` with the game `number`, and with those that were read together with it.
    pub(super) fn browse(
        &self,
        number: usize,
        mut visit: impl FnMut(usize, &mut Games),
    ) -> io::Result<()> {
        self.visit_page(self.page_of(number), &mut self.replayer(), |number, games, _| {
            visit(number, games)
        })
    }

    /// The game as `repair` sees it, if it needs repair.
    pub(super) fn case(&self, wanted: usize) -> io::Result<Option<Case>> {
        let mut found = None;
        self.visit_page(self.page_of(wanted), &mut self.replayer(), |number, games, page| {
            if number == wanted {
                found =
                    Case::read(games, self.letters, &page.input, number as u64 + 1, page.origin);
            }
        })?;
        Ok(found)
    }

    /// A game with its warnings, errors and suggestions, and the name of its input.
    pub(super) fn game(&self, wanted: usize) -> io::Result<(GameView, Arc<str>)> {
        let levels = Levels::down_to(Severity::Warning);
        let settings =
            Settings { letters: self.letters, levels, suggest: true, ..Settings::default() };
        let mut found = None;
        self.visit_page(
            self.page_of(wanted),
            &mut Replayer::new(settings),
            |number, games, page| {
                if number == wanted {
                    found = Some((GameView::read(games, page.origin).0, Arc::clone(&page.input)));
                }
            },
        )?;
        found.ok_or(io::ErrorKind::NotFound.into())
    }
}
