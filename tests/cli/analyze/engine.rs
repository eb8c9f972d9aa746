//! Evaluations from an engine.

use std::path::Path;

use super::{OPERA, rows};
use crate::support::{Scratch, fixture, piped};

const FOOL: &str = "1. f3 {[%eval 9.0]} e5 2. g4 Qh4# 0-1\n\n";
const COLUMNS: &str = "eval_cp,eval_mate,cp_loss,judgement,best_move";

#[test]
fn an_engine_outranks_the_comments_and_its_rows_come_in_input_order() {
    let engine = fixture("engines/scripted");
    let games = format!("{FOOL}1. e4 *\n\n[Variant \"Atomic\"]\n\n1. e4 *\n\n").repeat(5);
    let wanted = [
        "-60,,75,inaccuracy,e4",
        "-70,,0,,e5",
        ",-1,930,blunder,Nc3",
        ",,,,Qh4#",
        "30,,0,,e4",
        ",,,,",
    ];
    for threads in ["-j1", "-j3"] {
        assert_eq!(
            rows(&games, COLUMNS, &["--per", "move", "--engine", &engine, threads]),
            wanted.repeat(5)
        );
    }
    assert_eq!(
        rows(FOOL, "white_acpl,white_blunders", &["--engine", &engine, "--nodes", "9"]),
        ["503,1"]
    );
}

#[test]
fn a_broken_engine_fails_the_run_and_leaves_the_old_file() {
    let scratch = Scratch::new();
    scratch.write("old.csv", "old");
    for (engine, cause) in
        [("absent", "can't be started"), ("dies", "out of memory"), ("cheats", "not a legal move")]
    {
        let engine = fixture(&format!("engines/{engine}"));
        let args = ["analyze", "--per", "move", "--engine", &engine, "-j2", "-o", "old.csv"];
        let run = scratch.pipe(FOOL.repeat(900), &args).exits(2);
        assert!(run.err.contains(cause), "{run:?}");
        assert_eq!(scratch.read("old.csv"), "old");
    }
}

#[test]
fn options_and_columns_that_need_an_engine_say_so() {
    for args in [["--depth", "3"], ["--columns", "best_move"]] {
        let run = piped(FOOL, &[&["analyze", "--per", "move"], &args[..]].concat()).exits(2);
        assert!(run.err.contains("--engine"), "{run:?}");
    }
}

#[test]
fn where_installed_stockfish_says_the_same_of_a_game_whatever_came_before() {
    let places = ["/usr/games/stockfish", "/usr/bin/stockfish", "/opt/homebrew/bin/stockfish"];
    let Some(engine) = places.into_iter().find(|place| Path::new(place).exists()) else { return };
    let options = ["--per", "move", "--engine", engine, "--depth", "5", "-j1"];
    let rows = rows(&OPERA.repeat(2), COLUMNS, &options);
    assert_eq!(rows[..33], rows[33..]);
    assert_eq!(rows[31], ",1,0,,Nxb8");
}
