//! The ways of giving a position that `moves`, `show`, `mate` and `perft` share.

use serde_json::json;

use crate::support::{Scratch, pgnkit, piped};

const ROUND: &str = r#"1. f3 e5 2. g4 *

[White "Ann"] [Black "Bob"] [Round "4"]
1. e4 e5 2. Nf3 Nf6 (2... Ke3) 3. Ng1 Ng8 4. Nf3 Nf6 5. Ng1 Ng8 6. d4 *

1. e4 e5 2. Ke3 Nc6 *

[Variant "Atomic"] 1. e4 *

[FEN "4k3/8/8/8/8/8/8/R3K3 b - - 98 70"] 70... Kd8 *
"#;

fn round() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("round.pgn", ROUND);
    scratch
}

#[test]
fn each_command_takes_a_position_from_a_game() {
    let scratch = round();
    assert_eq!(scratch.run(&["moves", "--game", "round.pgn", "--mates"]).ok(), "Qh4#\n");
    assert!(scratch.run(&["mate", "--game", "round.pgn:1"]).ok().contains("2... Qh4#"));
    assert_eq!(scratch.run(&["perft", "2", "--game", "round.pgn:2", "--ply", "0"]).ok(), "400\n");
    let run = scratch.pipe(ROUND, &["moves", "--game", "-:2", "--ply", "2", "--from", "e1"]);
    assert_eq!((run.out.as_str(), run.err.as_str()), ("Ke2\n", ""));
    scratch.write("round.pgn:2", "1. e4 e5 2. Sf3 *");
    let args = ["moves", "--game", "round.pgn:2", "--pieces", "de", "--after", "Sc6", "--captures"];
    assert_eq!(scratch.run(&args).ok(), "Nxe5\n");
}

#[test]
fn a_claim_of_repetition_is_checked_with_the_intended_move() {
    let claim = ["show", "--game", "round.pgn:2", "--ply", "9", "--after", "Ng8"];
    let text = round().run(&claim).ok();
    for line in [
        "Game      Ann – Bob, round 4",
        "Position  after 5... Ng8 (ply 10)",
        "State     threefold-repetition",
        "Repeated  3 times: after 1... e5 (ply 2), after 3... Ng8 (ply 6) and after 5... Ng8 (ply 10)",
        "50 moves  8 plies (4 moves by each side) without a pawn move or a capture, since 1... e5 (ply 2)",
    ] {
        assert!(text.lines().any(|it| it == line), "{line}\n{text}");
    }
    let repeated_at = |args: &[&str]| {
        round().run(&[args, &["--format", "json"]].concat()).json_lines()[0]["repeated_at"].clone()
    };
    assert_eq!(repeated_at(&claim), json!([2, 6, 10]));
    assert_eq!(repeated_at(&["show", "--after", "Nf3 Nf6 Ng1 Ng8"]), json!([0, 4]));
    // Castling rights are part of the position.
    assert_eq!(repeated_at(&["show", "--after", "Nf3 Nf6 Rg1 Ng8 Rh1 Nf6"]), json!([6]));
}

#[test]
fn the_count_of_fifty_moves_goes_on_from_a_fen() {
    let text = round().run(&["show", "--game", "round.pgn:5", "--after", "Ra2"]).ok();
    let count = "100 plies (50 moves by each side) without a pawn move or a capture, since before";
    assert!(text.contains("fifty-moves") && text.contains(count), "{text}");
}

#[test]
fn a_position_that_a_game_lacks_is_an_error() {
    let scratch = round();
    for (args, cause) in [
        (&["round.pgn:6"][..], "round.pgn has 5 games, so there is no game 6"),
        (&["round.pgn:0"], "counted from 1"),
        (&["round.pgn:x"], "counted from 1"),
        (&["absent.pgn:2"], "absent.pgn"),
        (&["round.pgn", "--ply", "4"], "past the end of game 1 of round.pgn, which is at ply 3"),
        (&["round.pgn:3"], "breaks off after ply 2"),
        (&["round.pgn:3", "--ply", "3"], "round.pgn:6:13: error[illegal-move]"),
        (&["round.pgn:4"], "neither standard chess nor Chess960"),
        (&["round.pgn", "startpos"], "cannot be used with"),
        (&["round.pgn:2", "--format", "text", "-o", "round.pgn"], "input"),
    ] {
        let run = scratch.run(&[&["show", "--game"], args].concat()).exits(2);
        assert!(run.err.contains(cause) && run.out.is_empty(), "{args:?}: {run:?}");
    }
    assert_eq!(scratch.read("round.pgn"), ROUND);
    let run = scratch.run(&["show", "--game", "round.pgn:3", "--ply", "2"]).exits(0);
    assert!(run.err.contains("warning: game 3"), "{run:?}");
    scratch.run(&["show", "startpos", "--ply", "2"]).exits(2);
}

#[test]
fn games_in_place_of_a_position_point_to_the_option() {
    let scratch = round();
    scratch.write("some.epd", "4k3/8/8/8/8/8/8/R3K3 w - -\n");
    for (argument, advice) in [
        ("round.pgn", "`--game round.pgn`"),
        ("round.pgn:2", "`--game round.pgn:2`"),
        ("some.epd", "`- < some.epd`"),
        ("-", "`--game -`"),
    ] {
        let run = scratch.pipe("[Event \"A\"]\n\n1. e4 *\n", &["show", argument]).exits(2);
        assert!(run.err.contains(advice) && run.err.lines().count() == 1, "{run:?}");
    }
}

#[test]
fn moves_may_follow_a_fen_as_in_uci() {
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let lines = format!(
        "startpos moves f2f3 e7e5\n{fen} moves f2f3 e7e5\nposition fen {fen} moves f2f3 e7e5\n"
    );
    assert_eq!(
        piped(lines, &["moves", "-", "--after", "g4", "--mates"]).ok(),
        "Qh4#\n\nQh4#\n\nQh4#\n"
    );
    assert_eq!(pgnkit(&["moves", "startpos", "moves", "e2e4", "--from", "a7"]).ok(), "a5\na6\n");
    let remark = format!("{fen} c0 \"White moves e2e4\";");
    assert_eq!(pgnkit(&["moves", &remark, "--from", "e2"]).ok(), "e3\ne4\n");
    let run = pgnkit(&["moves", "startpos moves e2e5"]).exits(2);
    assert!(run.err.contains("moves: 1. e2e5 is illegal"), "{run:?}");
}

#[test]
fn a_bad_line_can_be_kept_so_that_answers_line_up() {
    let lines = "8/8 w\nstartpos\n# A remark\nstartpos moves e2e5\n";
    for command in [&["moves"][..], &["show"], &["mate", "--depth", "1"]] {
        let run = piped(lines, &[command, &["-", "--keep-bad", "--format", "json"]].concat());
        let records = run.exits(2).json_lines();
        let places: Vec<_> = records.iter().map(|record| record["input_line"].as_u64()).collect();
        assert_eq!(places, [Some(1), None, Some(4)]);
        assert!(records[2]["error"].as_str().unwrap().contains("illegal"));
        assert!(records[1].get("error").is_none());
        let text = piped(lines, &[command, &["-", "--keep-bad"]].concat()).exits(2).out;
        assert!(text.starts_with("error: line 1: bad FEN") && text.contains("\n\nerror: line 4"));
    }
    assert_eq!(piped(lines, &["perft", "1", "-", "--keep-bad"]).out.lines().nth(1), Some("20"));

    let scratch = Scratch::new();
    scratch.pipe(lines, &["show", "-", "--keep-bad", "-o", "facts.csv"]).exits(2);
    let moves = piped(lines, &["moves", "-", "--keep-bad", "--format", "csv", "--from", "a2"]).out;
    for (table, has_error) in [
        (scratch.read("facts.csv"), &[true, false, true][..]),
        (moves, &[true, false, false, true]),
    ] {
        let mut reader = csv::Reader::from_reader(table.as_bytes());
        assert_eq!(reader.headers().unwrap().iter().next_back(), Some("error"));
        let errors = reader.records().map(|row| row.unwrap().iter().next_back() != Some(""));
        assert_eq!(errors.collect::<Vec<_>>(), has_error);
    }
}
