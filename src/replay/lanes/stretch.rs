//! Scanning the next games of a text, and playing them in batches of about one length.

use fearless_simd::Simd;
use memchr::memmem;

use super::batch::{Batch, PlainGame, Row};
use super::scan::{ROOM, next_movetext, next_movetext_in_lines, scan};
use super::spelling::{MoveCode, read_moves};
use super::vector::Vector;
use crate::cpu::{VectorWork, Vectors};
use crate::pgn::line_end;

/// A stretch has at most so many games, and takes no game after so many moves. Longer ones would
/// have fewer idle lanes, but their moves would not stay in the cache.
pub(super) const MOST_GAMES: usize = 512;
const ENOUGH_MOVES: usize = 40 << 10;

/// The careful loop plays fewer games than this in less time than a batch takes.
const FEWEST_GAMES: usize = 3;

/// Some games that follow each other in a text, and what the lanes have made of them.
pub(super) struct Stretch {
    /// Those with plain movetext, in the order of the text.
    pub games: Vec<PlainGame>,
    /// How many there are, plain or not.
    pub count: usize,
    /// Where the reading has stopped.
    pub end: usize,
    pub codes: Vec<MoveCode>,
    /// Whether `origins` is to be filled.
    pub keeps_moves: bool,
    pub origins: Vec<u64>,
    /// Each game of the text has a line to itself.
    pub has_lines: bool,
    words: [u64; ROOM],
    history: Vec<Row>,
    by_length: Vec<u32>,
}

impl Stretch {
    pub fn new() -> Self {
        Self {
            games: Vec::new(),
            count: 0,
            end: 0,
            codes: vec![0; ENOUGH_MOVES + ROOM],
            keeps_moves: false,
            origins: Vec::new(),
            has_lines: false,
            words: [0; ROOM],
            history: vec![Row::default(); ROOM],
            by_length: Vec::new(),
        }
    }

    /// Takes up to `most` games of `text`, from the one whose tags end at `from`.
    pub fn fill(&mut self, vectors: Vectors, text: &[u8], from: usize, most: usize) {
        vectors.run(Filling { stretch: self, text, from, most });
    }

    #[inline(always)]
    fn scan_games<S: Simd, const LINES: bool>(
        &mut self,
        simd: S,
        text: &[u8],
        from: usize,
        most: usize,
    ) {
        self.games.clear();
        let (mut at, mut first_code, mut count) = (from, 0, 0);
        while count < most
            && let Some(codes) = self.codes[first_code..].first_chunk_mut()
        {
            let start = match LINES {
                true => next_movetext_in_lines(simd, text, at),
                false => next_movetext(simd, text, at),
            };
            let Some(start) = start else {
                at = text.len();
                break;
            };
            count += 1;
            match scan::<S, LINES>(simd, text, start, &mut self.words) {
                Ok(scanned) => {
                    read_moves(simd, &self.words, scanned.plies, codes);
                    self.games.push(PlainGame { start, scanned, first_code, end: None });
                    (at, first_code) = (scanned.result_at, first_code + scanned.plies);
                }
                Err(_) if LINES => at = start,
                Err(stop) => at = next_tag(text, stop),
            }
            if LINES {
                at = line_end(text, at);
            }
        }
        (self.count, self.end) = (count, at);
    }

    #[inline(always)]
    fn play_games<S: Simd>(&mut self, simd: S) {
        self.origins.clear();
        if self.games.len() < FEWEST_GAMES {
            return;
        }
        let lengths = self.games.iter().map(|game| game.scanned.plies as u32);
        self.by_length.clear();
        self.by_length.extend(lengths.zip(0..).map(|(plies, index)| plies << 16 | index));
        self.by_length.sort_unstable();
        let mut batch = Batch {
            games: &mut self.games,
            codes: &self.codes,
            history: self.history.first_chunk_mut().expect("it was made with this length"),
            origins: self.keeps_moves.then_some(&mut self.origins),
        };
        // The batch that is not full gets the shortest games.
        for chosen in self.by_length.rchunks(Vector::<S>::LANES) {
            batch.play(simd, chosen);
        }
    }
}

struct Filling<'a> {
    stretch: &'a mut Stretch,
    text: &'a [u8],
    from: usize,
    most: usize,
}

impl VectorWork for Filling<'_> {
    fn run<S: Simd>(self, simd: S) {
        let Self { stretch, text, from, most } = self;
        // Only what is inlined into these closures is compiled for the vectors.
        if stretch.has_lines {
            simd.vectorize(
                #[inline(always)]
                || stretch.scan_games::<S, true>(simd, text, from, most),
            );
        } else {
            simd.vectorize(
                #[inline(always)]
                || stretch.scan_games::<S, false>(simd, text, from, most),
            );
        }
        simd.vectorize(
            #[inline(always)]
            || stretch.play_games(simd),
        );
    }
}

/// The end of the line above the next tag after `from`, or else the end of the text.
#[inline(never)]
fn next_tag(text: &[u8], from: usize) -> usize {
    let rest = text.get(from..).unwrap_or_default();
    memmem::find(rest, b"\n[").map_or(text.len(), |found| from + found)
}
