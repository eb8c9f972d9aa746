use std::process::Command;

use super::*;

/// For tests that wait for it to run out. Starting up is given the usual time.
const SHORT: Duration = Duration::from_millis(400);

fn engine(script: &str) -> Engine {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/engines");
    Engine::start(&folder.join(script), Engine::PATIENCE).unwrap()
}

fn impatient(script: &str) -> Engine {
    Engine { patience: SHORT, ..engine(script) }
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
    let named = message.contains(engine.program.to_str().unwrap());
    assert!(named && message.contains(expected), "{message}");
}

#[test]
fn search_gives_the_last_exact_score_and_the_move() {
    let mut engine = engine("scripted");
    let opening = Analysis { score: Some(Score::Centipawns(20)), best: game("e4").pop() };
    assert_eq!(search(&mut engine, "").unwrap(), opening);
    engine.new_game().unwrap();
    let mate = Analysis { score: Some(Score::Mate(1)), best: game("f3 e5 g4 Qh4").pop() };
    assert_eq!(search(&mut engine, "f3 e5 g4").unwrap(), mate);
}

#[test]
fn engine_is_not_asked_about_a_finished_game() {
    let mated = Analysis { score: Some(Score::Mate(0)), best: None };
    assert_eq!(search(&mut engine("dies"), "f3 e5 g4 Qh4").unwrap(), mated);
}

#[test]
fn bounds_second_lines_and_strings_are_no_scores() {
    assert_eq!(exact_score("info depth 9 score mate -3 pv e2e4"), Some(Score::Mate(-3)));
    for info in ["score cp 5 upperbound", "multipv 2 score cp 5", "string score cp 5", "score cp"] {
        assert_eq!(exact_score(info), None, "{info}");
    }
}

#[test]
fn null_move_is_never_sent() {
    let (command, _) = position_command(&Position::START, &game("e4 -- d4"));
    let fen = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2";
    assert_eq!(command, format!("position fen {fen} moves d2d4"));
}

#[test]
fn programs_that_are_no_engines_are_named() {
    for (program, expected) in [
        ("./absent", "the engine ./absent can't be started"),
        ("true", "the engine true ended without an answer (exit status: 0); is it a UCI engine?"),
        ("cat", "the engine cat only repeats what it is told; is it a UCI engine?"),
    ] {
        let error = Engine::start(Path::new(program), Engine::PATIENCE).err().unwrap();
        assert_eq!(error.to_string(), expected);
    }
}

#[test]
fn death_is_reported_with_the_last_words() {
    assert_fails(engine("dies"), "(exit status: 3), after saying `out of memory`");
}

#[test]
fn flood_is_cut_off() {
    assert_fails(engine("floods"), "floods its output");
}

#[test]
fn illegal_best_move_is_refused() {
    assert_fails(engine("cheats"), "chose `e1e8`, not a legal move in rnbqkbnr/");
}

#[test]
fn engine_that_is_awake_but_never_searches_has_stalled() {
    assert_fails(impatient("idles"), "has stalled");
}

#[test]
fn long_silent_search_is_no_stall() {
    let mut engine = Engine { patience: 3 * SHORT, ..engine("ponders") };
    assert_eq!(search(&mut engine, "").unwrap().best, game("e4").pop());
}

#[test]
fn stopped_search_gives_its_move_so_far() {
    let stop = AtomicBool::new(true);
    let analysis = engine("ponders").search(&Position::START, &[], Limit::Nodes(1 << 40), &stop);
    assert_eq!(analysis.unwrap().best, game("d4").pop());
}

#[test]
fn chess960_needs_an_engine_that_plays_it() {
    let start = "4k3/8/8/8/8/8/8/1R2K3 w B".parse().unwrap();
    let result = engine("scripted").search(&start, &[], Limit::Depth(1), &AtomicBool::new(false));
    assert!(result.unwrap_err().to_string().ends_with("does not play Chess960"));
}

#[test]
fn stalled_engine_behind_a_wrapper_is_not_left_running() {
    let engine = impatient("stalls");
    let id = engine.name().replace("Scripted ", "");
    // A killed orphan stays a zombie for as long as the system takes to collect it.
    let probe = format!("kill -0 {id} && ! grep -q zombie /proc/{id}/status");
    let runs = || Command::new("sh").args(["-c", &probe]).output().unwrap().status.success();
    assert!(runs());
    assert_fails(engine, "has stalled: no answer to `isready` in 0.4 seconds");
    assert!((0..1000).any(|_| !runs()));
}

#[test]
fn real_engine_repeats_itself_and_castles_in_chess960() {
    let started = |program| Engine::start(Path::new(program), Engine::PATIENCE).ok();
    let Some(mut engine) = ["stockfish", "/usr/games/stockfish"].into_iter().find_map(started)
    else {
        return eprintln!("skipped: Stockfish is not installed");
    };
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
