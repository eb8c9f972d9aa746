//! Comparing two pgnkit binaries by the instructions that each command takes. Unlike times, these
//! counts repeat almost exactly, even on a busy machine.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use shakmaty::fen::Fen;
use shakmaty::{Chess, EnPassantMode, Position};
use tempfile::TempDir;

use crate::games::Corpus;
use crate::rows::{KIWIPETE, SICILIAN, START};

const RANDOM_POSITIONS: usize = 1_000;

/// One command to count.
struct Case<'a> {
    name: &'a str,
    args: Vec<&'a str>,
    input: &'a str,
}

/// What one binary did for a case.
struct Count {
    instructions: u64,
    output: Vec<u8>,
}

/// Prints a table for the commands on positions, and one for each corpus. Returns how many rows
/// those had.
pub fn compare(
    binaries: [&Path; 2],
    corpora: &[Corpus],
    wanted: &dyn Fn(&str) -> bool,
) -> anyhow::Result<usize> {
    let mut out = std::io::stdout();
    let [ours, released] = binaries.map(Path::display);
    writeln!(out, "Instructions of {ours} and of {released}, by cachegrind, on one thread.")?;
    let mut shown = 0;
    let mut table = |title: &str, mut cases: Vec<Case>| {
        cases.retain(|case| wanted(case.name));
        if !cases.is_empty() {
            writeln!(out, "\n### {title}\n")?;
            writeln!(out, "| Work | This binary | Released | Ratio | Output |")?;
            writeln!(out, "|---|--:|--:|--:|---|")?;
        }
        shown += cases.len();
        cases.iter().try_for_each(|case| anyhow::Ok(writeln!(out, "{}", row(binaries, case)?)?))
    };
    table("Positions", position_cases(&random_positions()))?;
    for corpus in corpora {
        table(&corpus.title, game_cases(&corpus.plain()?))?;
    }
    Ok(shown)
}

fn position_cases(positions: &str) -> Vec<Case<'_>> {
    let case = |name, args: &[&'static str], input| Case { name, args: args.to_vec(), input };
    vec![
        case("`moves FEN`, start to exit", &["moves", KIWIPETE], ""),
        case("`moves -`, random positions", &["moves", "-"], positions),
        case("`show -`, random positions", &["show", "-"], positions),
        case("`mate --depth 2 -`, random positions", &["mate", "--depth", "2", "-"], positions),
        case("`mate --depth 4`, Kiwipete", &["mate", "--depth", "4", KIWIPETE], ""),
        case("`perft 5`, start position", &["perft", "-j1", "5", START], ""),
        case("`perft 4`, Kiwipete", &["perft", "-j1", "4", KIWIPETE], ""),
        case("`play`, a reply at level 5", &["play", "--level", "5", "--seed", "1"], "e4\n"),
    ]
}

fn game_cases(path: &str) -> Vec<Case<'_>> {
    let case = |name, args: &[&'static str]| Case {
        name,
        args: [args, &["-j1", path]].concat(),
        input: "",
    };
    vec![
        case("`validate`", &["validate"]),
        case("`analyze` to CSV", &["analyze"]),
        case("`analyze --per move` to CSV", &["analyze", "--per", "move"]),
        case("`analyze` to Parquet", &["analyze", "--format", "parquet"]),
        case("`analyze --per move` to Parquet", &["analyze", "--per=move", "--format=parquet"]),
        case("`stats`", &["stats"]),
        case("`filter` on tags", &["filter", "--eco", "B90-B99"]),
        case("`filter` for a position", &["filter", "--position", SICILIAN]),
        case("`filter` that keeps every game", &["filter"]),
        case("`fmt`", &["fmt"]),
    ]
}

/// The positions of seeded random games of up to 100 plies, one FEN a line.
fn random_positions() -> String {
    let (mut random, mut position) = (fastrand::Rng::with_seed(1), Chess::new());
    let mut next = |_| {
        match random.choice(position.legal_moves()).filter(|_| position.fullmoves().get() <= 50) {
            Some(mv) => position.play_unchecked(mv),
            None => position = Chess::new(),
        }
        format!("{}\n", Fen::from_position(&position, EnPassantMode::Legal))
    };
    (0..RANDOM_POSITIONS).map(&mut next).collect()
}

fn row(binaries: [&Path; 2], case: &Case) -> anyhow::Result<String> {
    let count = |binary: &Path| {
        count(binary, case).with_context(|| format!("{} on {}", binary.display(), case.name))
    };
    let (ours, released) = (count(binaries[0])?, count(binaries[1])?);
    let ratio = ours.instructions as f64 / released.instructions as f64;
    let output = if ours.output == released.output {
        "the same".to_owned()
    } else {
        format!("differs: {} bytes against {}", ours.output.len(), released.output.len())
    };
    let [ours, released] = [ours, released].map(|count| count.instructions as f64 / 1e6);
    Ok(format!("| {} | {ours:.2} M | {released:.2} M | {ratio:.3} | {output} |", case.name))
}

fn count(binary: &Path, case: &Case) -> anyhow::Result<Count> {
    let folder = TempDir::new()?;
    let [input, counts, log]: [PathBuf; 3] =
        ["input", "counts", "log"].map(|name| folder.path().join(name));
    fs::write(&input, case.input)?;
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--tool=cachegrind", "--cache-sim=no"]);
    valgrind.arg(format!("--cachegrind-out-file={}", counts.display()));
    valgrind.arg(format!("--log-file={}", log.display())).arg(binary).args(&case.args);
    valgrind.stdin(File::open(input)?).stderr(Stdio::piped());
    let run = valgrind.output().context("can't start valgrind")?;
    // Status 1 only says that some game is invalid, or that nothing was found.
    let errors = String::from_utf8_lossy(&run.stderr);
    ensure!(matches!(run.status.code(), Some(0 | 1)), "failed ({}): {errors:.300}", run.status);

    let counts = fs::read_to_string(counts).with_context(|| format!("no count: {errors:.300}"))?;
    let summary = counts.lines().find_map(|line| line.strip_prefix("summary:"));
    let instructions = summary.context("cachegrind wrote no summary")?.trim().parse()?;
    Ok(Count { instructions, output: run.stdout })
}
