//! Reading and validating games from a Rust program.

use std::io::{self, Read};
use std::{fmt, vec};

use crate::base::chess::{Line, Move, Position, Reason, Rules};
use crate::base::pgn::GameCutter;
use crate::games::replay::{Code, Games, Levels, Observer, Replayer, Settings, Severity};
use crate::running::batch::{NOT_PGN, is_not_pgn};
use crate::running::io::{Chunks, Locator, Options};

/// Reads games one by one as the `pgnkit` command does, and replays each.
///
/// The input may be compressed, and needs no buffer. A broken game is an item like any other; an
/// `Err` means that the input itself is unreadable, cut off, or not PGN.
///
/// ```
/// let pgn = "[White \"Greco\"]\n\n1. e4 b6 2. d4 Bb7 1-0";
/// let game = pgnkit::GameReader::new(pgn.as_bytes()).next().unwrap()?;
/// assert_eq!((game.tag("white"), game.result()), (Some("Greco"), Some("1-0")));
///
/// let mut position = game.start().unwrap().clone();
/// for &mv in game.moves() {
///     position.play_move(mv)?;
/// }
/// assert!(position.to_string().starts_with("rn1qkbnr/pbpppppp/1p6/8/3PP3/"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct GameReader<R> {
    chunks: Chunks<GameCutter, R>,
    replayer: Replayer,
    ready: vec::IntoIter<Game>,
}

/// A game that has been read and replayed.
#[derive(Clone, Debug, Default)]
pub struct Game {
    tags: Vec<(String, String)>,
    result: Option<&'static str>,
    start: Option<Position>,
    moves: Vec<Move>,
    is_valid: bool,
    findings: Vec<Finding>,
}

/// An error or a warning, and its place in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What kind of thing it is.
    pub code: Code,
    /// How much it weighs.
    pub severity: Severity,
    /// The rule that an illegal move breaks.
    pub reason: Option<Reason>,
    /// Counted from 1.
    pub line: u64,
    /// Counted from 1, in characters.
    pub column: u64,
    /// Of a move or token, counted from 1 along its own line of play.
    pub ply: Option<usize>,
    /// A sentence for people. Its wording may change.
    pub message: String,
}

impl<R: Read> GameReader<R> {
    /// Reads PGN, or lines of FEN or EPD, from `input`.
    pub fn new(input: R) -> Self {
        let settings =
            Settings { levels: Levels::down_to(Severity::Warning), ..Settings::default() };
        let chunks = Chunks::from_reader("the input", input, &Options::default());
        Self { chunks, replayer: Replayer::new(settings), ready: Vec::new().into_iter() }
    }

    fn read_chunk(&mut self) -> io::Result<Option<Vec<Game>>> {
        let Some((chunk, place)) = self.chunks.next()? else { return Ok(None) };
        if is_not_pgn(&chunk, &mut self.replayer) {
            return Err(io::Error::new(io::ErrorKind::InvalidData, NOT_PGN));
        }
        let (mut games, mut locator) =
            (self.replayer.games(&chunk), Locator::new(chunk.text, place));
        let mut read: Vec<Game> = Vec::new();
        loop {
            let is_game = games.advance();
            let mut findings = located(&games, &mut locator);
            if let Some(previous) = read.last_mut() {
                previous.findings.append(&mut findings);
            }
            if !is_game {
                return Ok(Some(read));
            }
            let mut record = Record(Game::default());
            let verdict = games.replay(&mut record);
            findings.append(&mut located(&games, &mut locator));
            // A line of FEN has no name of its own.
            let name =
                |written: &str| if written.is_empty() { "FEN".into() } else { written.to_owned() };
            let tags = games
                .tags()
                .iter()
                .map(|tag| (name(tag.name()), tag.value().into_owned()))
                .collect();
            let result = verdict.result.map(|result| result.name());
            read.push(Game { tags, result, is_valid: verdict.is_valid(), findings, ..record.0 });
        }
    }
}

fn located(games: &Games, locator: &mut Locator) -> Vec<Finding> {
    let locate = |finding: &crate::games::replay::Finding| {
        let (place, scene) = (locator.locate(finding.span.start), finding.context.as_deref());
        Finding {
            code: finding.code,
            severity: finding.severity,
            reason: scene.and_then(|scene| scene.reason),
            line: place.line,
            column: place.column,
            ply: scene.map(|scene| scene.ply),
            message: finding.message.clone(),
        }
    };
    games.findings().listed().iter().map(locate).collect()
}

impl<R: Read> Iterator for GameReader<R> {
    type Item = io::Result<Game>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.len() == 0 {
            match self.read_chunk().transpose()? {
                Ok(games) => self.ready = games.into_iter(),
                Err(error) => return Some(Err(error)),
            }
        }
        self.ready.next().map(Ok)
    }
}

struct Record(Game);

impl Observer for Record {
    fn clear(&mut self) {
        self.0 = Game::default();
    }

    fn start<R: Rules>(&mut self, position: &R) {
        self.0.start = position.standard().cloned();
    }

    fn playing<R: Rules>(&mut self, before: &Line<R>, mv: Move, _: usize) {
        if before.position().standard().is_some()
            && self.0.moves.len() == before.plies()
            && !mv.is_null()
        {
            self.0.moves.push(mv);
        }
    }
}

impl Game {
    /// Each tag's name and unescaped value, in the order of the input.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of the last tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().filter(|tag| tag.0.eq_ignore_ascii_case(name)).last().map(|tag| tag.1)
    }

    /// From the Result tag, else from the movetext: `1-0`, `0-1`, `1/2-1/2`, `*`, or an arbiter's
    /// `0-0`, `1/2-0` or `0-1/2`.
    pub fn result(&self) -> Option<&str> {
        self.result
    }

    /// None if the FEN tag is unusable, or the game is neither standard chess nor Chess960.
    pub fn start(&self) -> Option<&Position> {
        self.start.as_ref()
    }

    /// The main line from [`Game::start`], up to its first error or null move.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether the game is free of errors, in its variations too.
    pub fn is_valid(&self) -> bool {
        self.is_valid
    }

    /// The game's errors and warnings, and those of the text between it and the next game. The
    /// first game also has those of the text before it.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }
}

/// `LINE:COLUMN: LEVEL[CODE]: MESSAGE`
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, severity, code, message, .. } = self;
        write!(f, "{line}:{column}: {}[{code}]: {message}", severity.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(pgn: &str) -> io::Result<Vec<Game>> {
        GameReader::new(pgn.as_bytes()).collect()
    }

    #[test]
    fn text_between_games_is_told_with_the_game_before() {
        let games = read("Round 1\n\n1. e4 *\nRound 2\n\n1. e5 *").unwrap();
        let lines = |game: &Game| {
            game.findings().iter().map(|finding| (finding.line, finding.code)).collect::<Vec<_>>()
        };
        assert_eq!(lines(&games[0]), [(1, Code::StrayText), (4, Code::StrayText)]);
        assert_eq!(lines(&games[1]), [(6, Code::IllegalMove)]);
        assert_eq!([games[0].is_valid(), games[1].is_valid()], [true, false]);
    }

    #[test]
    fn only_moves_that_a_position_can_play_are_given() {
        let games = read("1. e4 -- 2. d4 *\n[Variant \"Atomic\"]\n1. e4 *").unwrap();
        assert_eq!([games[0].moves().len(), games[1].moves().len()], [1, 0]);
    }

    #[test]
    fn text_without_a_game_is_an_error_and_no_text_is_not() {
        assert_eq!(read("<html>").unwrap_err().kind(), io::ErrorKind::InvalidData);
        assert!(read("\n").unwrap().is_empty());
    }
}
