//! The arguments and the help of `pgnkit moves`.

use std::io::Write;

use serde::Serialize;

use crate::arguments::format::Formats;
use crate::arguments::outcome::Outcome;
use crate::arguments::position::no_move::why_no_move;
use crate::arguments::position::{Question, SourceArgs, notation_parser, parse_square};
#[cfg(feature = "full")]
use crate::arguments::summary::Summary;
#[cfg(feature = "full")]
use crate::arguments::summary::{self};
use crate::chess::{Line, Move, Notation, Position, Role, Rules, Square, mark};
use crate::io::{Console, Output};
use crate::text::{FileFormat, ShortWord};

/// List the legal moves of a position
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    position: SourceArgs,

    /// How the text format writes a move
    #[arg(long, value_parser = notation_parser(), default_value = "san")]
    notation: Notation,

    /// Only the moves of the piece on this square
    #[arg(long, value_name = "SQUARE", value_parser = parse_square)]
    from: Option<Square>,

    /// Only moves that give check, mates included
    #[arg(long)]
    checks: bool,

    /// Only captures
    #[arg(long)]
    captures: bool,

    /// Only moves that give mate
    #[arg(long)]
    mates: bool,

    /// What to print
    #[arg(long, default_value = "text", value_parser = FORMATS.parser())]
    format: FileFormat,
}

#[cfg(feature = "full")]
pub(crate) const SUMMARY: Summary = Summary {
    name: "moves",
    does: "List the legal moves of a position",
    arguments: &[
        summary::FEN,
        summary::AFTER,
        summary::GAME,
        summary::PLY,
        ("from", "Only the moves of the piece on this square"),
        ("checks", "Only checks"),
        ("captures", "Only captures"),
        ("mates", "Only mates"),
        summary::NOTATION,
        ("format", "text, csv or json"),
    ],
};

const FORMATS: Formats = Formats(&[
    ("text", "A move a line, in byte order, with an empty line between positions"),
    ("csv", "A row for each move, with its position and its details"),
    ("json", "A line for each position, with its state and the details of each move"),
]);

const EXAMPLES: &str = "\
Examples:
  pgnkit moves \"4k3/8/8/8/8/8/8/R3K3 w Q - 0 1\"
  pgnkit moves --after \"1. f3 e5 2. g4\" --mates
  pgnkit moves --game games.pgn:4 --ply 71
  pgnkit moves --from g1 --notation uci
  pgnkit moves - --format json < positions.epd";

const CSV_HEADER: &str = "fen,san,uci,piece,from,to,captured,promotion,check,checkmate";

#[derive(Serialize)]
struct MoveListing<'a> {
    fen: &'a str,
    state: &'static str,
    moves: &'a [MoveDetails],
}

#[derive(Serialize)]
struct MoveDetails {
    san: ShortWord,
    uci: ShortWord,
    piece: &'static str,
    from: &'static str,
    to: &'static str,
    captured: Option<&'static str>,
    promotion: Option<&'static str>,
    check: bool,
    checkmate: bool,
}

impl MoveDetails {
    /// The details of each move, in the byte order of their SAN.
    fn of(position: &Position, moves: &[Move]) -> Vec<Self> {
        let describe = |&mv: &Move| {
            let (after, san) = (position.after(mv), Notation::San.word(position, mv));
            Self {
                san: mark(&after).map_or(san, |mark| san.then(mark)),
                uci: Notation::Uci.word(position, mv),
                piece: mv.role().name(),
                from: mv.from().name(),
                to: mv.to().name(),
                captured: mv.captured().map(Role::name),
                promotion: mv.promotion().map(Role::name),
                check: after.is_check(),
                checkmate: after.is_checkmate(),
            }
        };
        let mut details: Vec<_> = moves.iter().map(describe).collect();
        details.sort_unstable_by_key(|details| details.san.sort_key());
        details
    }
}

pub(crate) fn run(args: Args, console: &Console) -> anyhow::Result<Outcome> {
    let (mut is_first, mut answer) = (true, Vec::new());
    let mut out = Output::stdout(console)?;
    args.position.each(console, |question| {
        answer.clear();
        match (args.format, std::mem::take(&mut is_first)) {
            (FileFormat::Csv, true) => answer.extend(args.position.csv_header(CSV_HEADER).bytes()),
            (FileFormat::Text, false) => answer.push(b'\n'),
            _ => {}
        }
        let line = match question {
            Question::Position(line, _) => line,
            Question::Bad(bad) => {
                answer.extend(bad.record(args.format, CSV_HEADER)?.bytes());
                out.write_all(&answer)?;
                return Ok(Outcome::Failed);
            }
        };
        args.list(line, &mut answer)?;
        out.write_all(&answer)?;
        if let Some(cause) = why_no_move(line, args.from) {
            let place = args.position.is_piped().then(|| format!("{}: ", line.position()));
            console.say(format_args!("{}no legal move: {cause}", place.unwrap_or_default()));
        }
        Ok(Outcome::Done)
    })
}

impl Args {
    fn wants(&self, position: &Position, mv: Move) -> bool {
        self.from.is_none_or(|square| mv.from() == square)
            && (!self.captures || mv.captured().is_some())
            && (!self.checks || position.gives_check(mv))
            && (!self.mates || position.after(mv).is_checkmate())
    }

    fn list(&self, line: &Line, out: &mut Vec<u8>) -> anyhow::Result<()> {
        let position = line.position();
        let mut moves = position.legal_moves();
        moves.retain(|&mv| self.wants(position, mv));
        match self.format {
            FileFormat::Text => {
                let spell = |&mv: &Move| self.notation.spell(position, mv);
                let mut names: Vec<_> = moves.iter().map(spell).collect();
                names.sort();
                names.iter().try_for_each(|name| writeln!(out, "{name}"))?;
            }
            FileFormat::Csv => {
                let (fen, details) = (position.fen(), MoveDetails::of(position, &moves));
                self.position.write_csv(details.iter().map(|details| (&fen, details)), out)?;
            }
            _ => {
                let (fen, moves) = (&position.fen(), &MoveDetails::of(position, &moves));
                let listing = MoveListing { fen, state: line.state().name(), moves };
                serde_json::to_writer(&mut *out, &listing)?;
                out.push(b'\n');
            }
        }
        Ok(())
    }
}
