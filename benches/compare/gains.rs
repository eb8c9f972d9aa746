//! The rows that time pgnkit beside an earlier release of itself.

use std::fs;
use std::io::Write;
use std::path::Path;

use crate::games::Corpus;
use crate::job::{Job, OutputKind};
use crate::rows::{Figure, Plan, Programs, Row, chosen, installed};

const EARLIER: &str = "the earlier pgnkit";

/// The engine gets only so many games. With fewer, starting it would be much of the time.
const ENGINE_GAMES: usize = 20;
/// The table of positions is made of the games in so many bytes.
const POSITION_BYTES: usize = 3_000_000;

/// The quick jobs get all of `games`, and the slow ones its `part`.
pub fn rows(
    run: &Programs,
    earlier: &Path,
    [games, part]: [&Corpus; 2],
    wanted: &dyn Fn(&str) -> bool,
) -> anyhow::Result<Vec<Row>> {
    let jobs = |args: &[&str], path: String, output_kind: OutputKind| {
        let ours = run.pgnkit(&[args, &["-j1", &path]].concat(), output_kind);
        (Job { program: earlier.into(), ..ours.clone() }, ours)
    };
    let speed = |args: &[&str], path: String, output_kind: OutputKind| {
        let (peer, ours) = jobs(args, path, output_kind);
        Ok((ours, Figure::Speed(peer)))
    };
    let validate = |path| speed(&["validate", "--format=json"], path, OutputKind::Summary);
    let moves = |args: &[&str], path| {
        speed(&[&["analyze", "--per=move"], args].concat(), path, OutputKind::Csv("plies".into()))
    };
    let positions = || {
        let (path, table) = (part.head(POSITION_BYTES)?, part.scratch("moves.csv"));
        let args = ["analyze", "--per=move", "--columns=fen_before,uci", &path, "-o", &table];
        run.pgnkit(&args, OutputKind::Nothing).sample()?;
        let text = fs::read_to_string(&table)?.replacen("fen_before,uci", "fen,moves", 1);
        part.made("positions.csv", |out| Ok(out.write_all(text.as_bytes())?))
    };
    let plans: [Plan; _] = [
        ("`validate -j1`", EARLIER, &|| validate(games.plain()?)),
        ("`analyze -j1` to CSV", EARLIER, &|| {
            speed(&["analyze"], games.plain()?, OutputKind::Csv("games".into()))
        }),
        ("`analyze -j1 --per move` to CSV", EARLIER, &|| moves(&[], part.plain()?)),
        ("`analyze -j1 --per move` to Parquet", EARLIER, &|| {
            let path = part.scratch("moves.parquet");
            let args = ["analyze", "--per=move", "-o", &path];
            speed(&args, part.plain()?, OutputKind::Parquet(path.clone().into()))
        }),
        ("`analyze -j1 --per move --rows 'ply = 20'`", EARLIER, &|| {
            moves(&["--rows", "ply = 20"], part.plain()?)
        }),
        ("`analyze -j1 --per move --engine --sample-rows 0.02`", EARLIER, &|| {
            let engine = installed("stockfish").unwrap_or_else(|| "stockfish".into());
            let engine = format!("--engine={}", engine.display());
            moves(&[&engine, "--depth=8", "--sample-rows=0.02"], part.first_games(ENGINE_GAMES)?)
        }),
        ("`validate -j1`, a FEN and a move in each row", EARLIER, &|| validate(positions()?)),
        ("`validate -j1`, a typo in each game", EARLIER, &|| validate(games.typos()?)),
        ("`repair -j1` of sound games", EARLIER, &|| {
            speed(&["repair"], part.plain()?, OutputKind::Pgn)
        }),
        ("memory of `merge -j1 --min-games 5`", EARLIER, &|| {
            let (peer, ours) = jobs(&["merge", "--min-games=5"], games.plain()?, OutputKind::Pgn);
            Ok((ours, Figure::MemoryShare(peer)))
        }),
    ];
    chosen(&plans, wanted)
}
