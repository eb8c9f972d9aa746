//! Talking to the scripted engine in `fixtures/engines`, and to real ones.

use std::path::Path;
use std::process::Command;

use super::*;
use crate::columns::Score;

/// A timeout for the tests that wait for one to run out.
const SHORT: Duration = Duration::from_millis(200);

fn program(path: impl Into<PathBuf>) -> EngineProgram {
    EngineProgram { path: path.into(), ..EngineProgram::default() }
}

fn fixture(name: &str) -> EngineProgram {
    program(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/engines").join(name))
}

fn scripted(behaviour: &str) -> EngineProgram {
    EngineProgram { args: vec![behaviour.into()], ..fixture("scripted") }
}

fn engine(behaviour: &str) -> Engine {
    Engine::start(&scripted(behaviour), Purpose::Analysis).unwrap()
}

/// A real engine, from `PATH` or from the folder where Debian puts it.
fn installed(name: &str) -> Engine {
    let in_debian = Path::new("/usr/games").join(name);
    let path = if in_debian.exists() { in_debian } else { name.into() };
    Engine::start(&program(path), Purpose::Analysis).unwrap()
}

fn game(text: &str) -> Vec<Move> {
    let mut position = Position::START;
    let play = |san| {
        let mv = if san == "--" { Move::NULL } else { position.parse_move(san).unwrap() };
        position.play(mv);
        mv
    };
    text.split_whitespace().map(play).collect()
}

fn search(engine: &mut Engine, moves: &str) -> Result<Analysis> {
    engine.search(&Position::START, &game(moves), Limit::Depth(2), &AtomicBool::new(false))
}

#[track_caller]
fn assert_fails(mut engine: Engine, expected: &str) {
    let message = search(&mut engine, "").unwrap_err().to_string();
    let named = message.contains(engine.path.to_str().unwrap());
    assert!(named && message.contains(expected), "{message}");
}

#[test]
fn search_gives_the_last_exact_score_and_the_move() {
    let mut engine = engine("answers");
    let analysis = |score, moves| {
        let best = game(moves).pop();
        Analysis { score: Some(score), best, line: Vec::from_iter(best), depth: 2, nodes: 40 }
    };
    let opening = analysis(Score::Centipawns(20), "e4");
    assert_eq!(search(&mut engine, "").unwrap(), opening);
    engine.new_game().unwrap();
    let mate = analysis(Score::Mate(1), "f3 e5 g4 Qh4");
    assert_eq!(search(&mut engine, "f3 e5 g4").unwrap(), mate);
}

#[test]
fn engine_is_not_asked_about_a_finished_game() {
    let mated = Analysis { score: Some(Score::Mate(0)), ..Analysis::default() };
    assert_eq!(search(&mut engine("dies"), "f3 e5 g4 Qh4").unwrap(), mated);
}

#[test]
fn null_move_is_never_sent() {
    let (command, _) = position_command(&Position::START, &game("e4 -- d4"));
    let fen = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2";
    assert_eq!(command, format!("position fen {fen} moves d2d4"));
}

#[test]
fn programs_that_are_no_engines_are_named() {
    for (path, expected) in [
        ("./absent", "the engine ./absent can't be started"),
        ("true", "the engine true ended without an answer (exit status: 0); is it a UCI engine?"),
        ("cat", "the engine cat only repeats what it is told; is it a UCI engine?"),
    ] {
        let error = Engine::start(&program(path), Purpose::Play).err().unwrap();
        assert_eq!(error.to_string(), expected);
    }
}

#[test]
fn crash_is_reported_with_the_last_message() {
    assert_fails(engine("dies"), "(exit status: 3), after saying `out of memory`");
}

#[test]
fn flood_is_cut_off() {
    let mut engine = engine("floods");
    // However slow the machine is, the count of lines ends the search and no clock does.
    engine.timeouts.stop = Duration::from_secs(3600);
    assert_fails(engine, "floods its output");
}

#[test]
fn illegal_best_move_is_refused() {
    assert_fails(engine("cheats"), "chose `e1e8`, not a legal move in rnbqkbnr/");
}

#[test]
fn search_without_progress_is_stopped_and_gives_its_move() {
    for (behaviour, progress) in
        [("idles", SHORT), ("repeats", SHORT), ("chatters", Timeouts::USUAL.progress)]
    {
        let mut engine = engine(behaviour);
        engine.timeouts.progress = progress;
        assert_eq!(search(&mut engine, "").unwrap().best, game("e4").pop(), "{behaviour}");
        assert!(engine.was_cut_short(), "{behaviour}");
    }
}

#[test]
fn search_past_its_limit_is_stopped_and_gives_its_move() {
    let mut engine = engine("overruns");
    for limit in [Limit::Nodes(1000), Limit::Depth(12)] {
        let analysis = engine.search(&Position::START, &[], limit, &AtomicBool::new(false));
        assert_eq!(analysis.unwrap().best, game("e4").pop());
    }
    assert!(!engine.was_cut_short());
}

#[test]
fn search_that_the_caller_stops_gives_its_move_so_far() {
    let (mut engine, stop) = (engine("idles"), AtomicBool::new(true));
    let analysis = engine.search(&Position::START, &[], Limit::Nodes(1 << 40), &stop);
    assert_eq!(analysis.unwrap().best, game("e4").pop());
    assert!(!engine.was_cut_short());
}

#[test]
fn loading_has_a_timeout_of_its_own() {
    let start = |behaviour, load| {
        let timeouts = Timeouts { load, progress: SHORT, stop: SHORT };
        Engine::start_with(&scripted(behaviour), Purpose::Play, timeouts)
    };
    assert!(start("loads-slowly", Timeouts::USUAL.load).is_ok());
    let error = start("mute", SHORT).err().unwrap().to_string();
    assert!(error.ends_with("no answer to `uci` in 0.2 seconds; is it a UCI engine?"), "{error}");
}

#[test]
fn chess960_needs_an_engine_that_plays_it() {
    let start = "4k3/8/8/8/8/8/8/1R2K3 w B".parse().unwrap();
    let result = engine("answers").search(&start, &[], Limit::Depth(1), &AtomicBool::new(false));
    assert!(result.unwrap_err().to_string().ends_with("does not play Chess960"));
}

#[test]
fn stalled_engine_behind_a_wrapper_is_not_left_running() {
    let mut engine = Engine::start(&fixture("stalls"), Purpose::Analysis).unwrap();
    engine.timeouts = Timeouts { progress: SHORT, stop: SHORT, ..Timeouts::USUAL };
    let id = engine.name().replace("Scripted ", "");
    // A killed orphan stays a zombie for as long as the system takes to collect it.
    let probe = format!("kill -0 {id} && ! grep -q zombie /proc/{id}/status");
    let runs = || Command::new("sh").args(["-c", &probe]).output().unwrap().status.success();
    assert!(runs());
    assert_fails(engine, "has stalled: no answer to `stop` in 0.2 seconds");
    assert!((0..1000).any(|_| !runs()));
}

#[test]
#[ignore = "needs toga2"]
fn real_engine_that_ignores_its_nodes_is_stopped() {
    let (mut engine, stop) = (installed("toga2"), AtomicBool::new(false));
    let analysis = engine.search(&Position::START, &[], Limit::Nodes(1000), &stop).unwrap();
    assert!(analysis.score.is_some() && !engine.was_cut_short());
}

#[test]
#[ignore = "needs Stockfish"]
fn real_engine_repeats_itself_and_castles_in_chess960() {
    let mut engine = installed("stockfish");
    let mut analyse = |start: &Position| {
        engine.new_game().unwrap();
        engine.search(start, &[], Limit::Depth(8), &AtomicBool::new(false)).unwrap()
    };
    let first = analyse(&Position::START);
    let castling = analyse(&"2rkr3/2p1p3/8/8/8/8/8/RK6 w A".parse().unwrap());
    assert_eq!(castling.score, Some(Score::Mate(1)));
    assert!(castling.best.unwrap().is_castle());
    assert_eq!(analyse(&Position::START), first);
}
