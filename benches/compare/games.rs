//! The files that the contenders read: the given games, and others made from them when asked for.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use fastrand::Rng;
use shakmaty::san::{San, SanPlus};
use shakmaty::{Chess, Position};
use tempfile::TempDir;

use crate::validator::{self, Validator};

const RANDOM_GAMES: usize = 50_000;
const TYPO_GAMES: usize = 5_000;

/// What the random games begin with, so that the searches have something to find.
const OPENINGS: [(&str, &str); 4] = [
    ("B90", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6"),
    ("C84", "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7"),
    ("D37", "d4 d5 c4 e6 Nc3 Nf6 Nf3"),
    ("E60", "d4 Nf6 c4 g6"),
];

pub struct Corpus {
    pub title: String,
    source: Option<PathBuf>,
    folder: TempDir,
}

impl Corpus {
    /// The games of a file, or else seeded random ones.
    pub fn new(source: Option<&PathBuf>) -> anyhow::Result<Self> {
        let title = match source {
            Some(path) => {
                let size = fs::metadata(path).with_context(|| path.display().to_string())?.len();
                let name = path.file_name().unwrap_or_default().display();
                format!("{name}, {:.1} MB", size as f64 / 1e6)
            }
            None => format!("{RANDOM_GAMES} random games"),
        };
        Ok(Self { title, source: source.cloned(), folder: TempDir::new()? })
    }

    /// The games that begin in the first `megabytes`. They are a file in this corpus's folder.
    pub fn part(&self, megabytes: usize) -> anyhow::Result<Self> {
        let source = self.head(megabytes.saturating_mul(1_000_000))?.into();
        let title = format!("{}, up to {megabytes} MB", self.title);
        Ok(Self { title, source: Some(source), folder: TempDir::new()? })
    }

    /// A place for a contender to write to.
    pub fn scratch(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    /// The file `name`, which `write` fills when it is first asked for.
    pub fn made(
        &self,
        name: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> anyhow::Result<()>,
    ) -> anyhow::Result<String> {
        let path = self.scratch(name);
        if !Path::new(&path).exists() {
            let mut out = BufWriter::new(File::create(&path)?);
            write(&mut out).with_context(|| format!("can't make {name} of {}", self.title))?;
            // Writing back in the background would disturb the timings.
            out.into_inner()?.sync_all()?;
        }
        Ok(path)
    }

    fn packed_source(&self) -> Option<&PathBuf> {
        self.source.as_ref().filter(|path| path.extension().is_some_and(|suffix| suffix == "zst"))
    }

    pub fn plain(&self) -> anyhow::Result<String> {
        match (self.packed_source(), &self.source) {
            (Some(path), _) => {
                self.made("games.pgn", |out| Ok(zstd::stream::copy_decode(File::open(path)?, out)?))
            }
            (None, Some(path)) => Ok(path.display().to_string()),
            (None, None) => self.made("games.pgn", write_random_games),
        }
    }

    pub fn packed(&self) -> anyhow::Result<String> {
        if let Some(path) = self.packed_source() {
            return Ok(path.display().to_string());
        }
        let plain = File::open(self.plain()?)?;
        self.made("games.pgn.zst", |out| Ok(zstd::stream::copy_encode(plain, out, 0)?))
    }

    /// The games that begin in the first `bytes`.
    pub fn head(&self, bytes: usize) -> anyhow::Result<String> {
        self.start(&format!("head-{bytes}.pgn"), |_, written| written >= bytes)
    }

    pub fn first_games(&self, count: usize) -> anyhow::Result<String> {
        self.start(&format!("first-{count}.pgn"), |games, _| games >= count)
    }

    /// The first games, until `is_enough` holds for their count and their bytes.
    fn start(
        &self,
        name: &str,
        is_enough: impl Fn(usize, usize) -> bool,
    ) -> anyhow::Result<String> {
        let lines = BufReader::new(File::open(self.plain()?)?).split(b'\n');
        self.made(name, |out| {
            let (mut games, mut written) = (0, 0);
            for line in lines {
                let line = line?;
                if line.starts_with(b"[Event ") {
                    if is_enough(games, written) {
                        break;
                    }
                    games += 1;
                }
                out.write_all(&line)?;
                out.write_all(b"\n")?;
                written += line.len() + 1;
            }
            Ok(())
        })
    }

    pub fn ten_times(&self, path: &str) -> anyhow::Result<String> {
        let name = Path::new(path).file_name().unwrap_or_default().display();
        self.made(&format!("ten-times-{name}"), |out| {
            for _ in 0..10 {
                io::copy(&mut File::open(path)?, out)?;
                out.write_all(b"\n")?;
            }
            Ok(())
        })
    }

    /// The games ten times over, each time with another letter before the players' names.
    pub fn ten_times_distinct(&self) -> anyhow::Result<String> {
        let path = self.plain()?;
        self.made("ten-times-distinct.pgn", |out| {
            for letter in *b"BCDFGHJKLM" {
                for line in BufReader::new(File::open(&path)?).split(b'\n') {
                    let mut line = line?;
                    if line.starts_with(b"[White \"") || line.starts_with(b"[Black \"") {
                        line.insert(8, letter);
                    }
                    line.push(b'\n');
                    out.write_all(&line)?;
                }
            }
            Ok(())
        })
    }

    /// The first games, each broken by one wrong character. In every other one the mistyped move
    /// is itself legal, and the game breaks later.
    pub fn typos(&self) -> anyhow::Result<String> {
        let mut reader = validator::reader(File::open(self.plain()?)?);
        self.made("typos.pgn", |out| {
            let (mut validator, mut rng, mut games) = (Validator::default(), Rng::with_seed(1), 0);
            while games < TYPO_GAMES && reader.read_game(&mut validator)?.is_some() {
                let (line, mut position) = (validator.main_line(), Chess::new());
                if line.start != position || line.moves.len() < 20 {
                    continue;
                }
                let spell = |&mv| SanPlus::from_move_and_play_unchecked(&mut position, mv);
                let moves: Vec<_> = line.moves.iter().map(spell).collect();
                let is_late = games % 2 == 0;
                if let Some(moves) = (0..1000).find_map(|_| mistyped(&moves, is_late, &mut rng)) {
                    games += 1;
                    write_game(out, games, "?", &moves)?;
                }
            }
            ensure!(games > 0, "no game from the start position has 20 plies");
            Ok(())
        })
    }
}

/// `moves` with one character changed, if that breaks the game: later, or else at once.
fn mistyped(moves: &[SanPlus], is_late: bool, rng: &mut Rng) -> Option<Vec<SanPlus>> {
    let (mut moves, ply) = (moves.to_vec(), rng.usize(..moves.len()));
    let mut text = moves[ply].to_string().into_bytes();
    let at = rng.usize(..text.len());
    let kinds: [&[u8]; 3] = [b"abcdefgh", b"12345678", b"KQRBN"];
    text[at] = *rng.choice(kinds.into_iter().find(|kind| kind.contains(&text[at]))?)?;
    moves[ply] = SanPlus::from_ascii(&text).ok()?;

    let mut position = Chess::new();
    for (index, written) in moves.iter().enumerate() {
        let Ok(mv) = written.san.to_move(&position) else {
            // A false or missing `x` alone stops shakmaty, but is no error to pgnkit.
            let mut lenient = written.san;
            if let San::Normal { capture, .. } = &mut lenient {
                *capture = !*capture;
            }
            let is_broken = lenient.to_move(&position).is_err() || lenient == written.san;
            return (is_broken && (index > ply) == is_late).then_some(moves);
        };
        position.play_unchecked(mv);
    }
    None
}

fn write_random_games(out: &mut BufWriter<File>) -> anyhow::Result<()> {
    let mut rng = Rng::with_seed(1);
    for number in 1..=RANDOM_GAMES {
        let (eco, opening) = OPENINGS[number % OPENINGS.len()];
        let (mut position, mut book, mut moves) = (Chess::new(), opening.split(' '), Vec::new());
        for _ in 0..rng.usize(20..140) {
            let from_book = book.next().and_then(|san| san.parse::<San>().ok());
            let from_book = from_book.and_then(|san| san.to_move(&position).ok());
            let random = || rng.choice(&position.legal_moves()[..]).copied();
            let Some(mv) = from_book.or_else(random) else { break };
            moves.push(SanPlus::from_move_and_play_unchecked(&mut position, mv));
        }
        write_game(out, number, eco, &moves)?;
    }
    Ok(())
}

fn write_game(out: &mut impl Write, number: usize, eco: &str, moves: &[SanPlus]) -> io::Result<()> {
    writeln!(out, "[Event \"Benchmark\"]\n[Site \"?\"]\n[Date \"????.??.??\"]")?;
    writeln!(out, "[Round \"{number}\"]\n[White \"White\"]\n[Black \"Black\"]")?;
    writeln!(out, "[Result \"*\"]\n[ECO \"{eco}\"]\n")?;
    for (ply, written) in moves.iter().enumerate() {
        if ply % 2 == 0 {
            write!(out, "{}. ", ply / 2 + 1)?;
        }
        write!(out, "{written}{}", if ply % 10 == 9 { '\n' } else { ' ' })?;
    }
    writeln!(out, "*\n")
}
