use serde_json::{Value, json};

use crate::support::{pgnkit, piped};

/// Paul Morphy's problem.
const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

fn solve(fen: &str) -> Value {
    pgnkit(&["mate", fen, "--format", "json"]).exits(0).json_lines().remove(0)
}

#[test]
fn quiet_sacrifice_is_found() {
    let text = "White mates in 2.\nKey:  Ra6\nLine: 1. Ra6 Bc7 2. Rxa7#\n";
    assert_eq!(pgnkit(&["mate", MORPHY]).ok(), text);
    let line = ["Ra6", "Bc7", "Rxa7#"];
    assert_eq!(solve(MORPHY), json!({"fen": MORPHY, "mate_in": 2, "keys": ["Ra6"], "line": line}));
}

#[test]
fn line_keeps_the_numbers_of_the_game() {
    let text = pgnkit(&["mate", "--after", "1. f3 e5 2. g4"]).ok();
    assert_eq!(text, "Black mates in 1.\nKey:  Qh4#\nLine: 2... Qh4#\n");
}

#[test]
fn every_key_of_the_shortest_length_is_listed() {
    assert_eq!(solve("6k1/5ppp/8/8/8/8/8/RR4K1 w")["keys"], json!(["Ra8#", "Rb8#"]));
}

#[test]
fn line_follows_the_longest_defence() {
    // 2... Kh8 lasts, where 2... Kf8 allows 3. Qf7#.
    let answer = solve("r6k/6pp/8/6N1/8/1Q6/5PPP/q4BK1 w");
    let line = json!(["Nf7+", "Kg8", "Nh6+", "Kh8", "Qg8+", "Rxg8", "Nf7#"]);
    assert_eq!((&answer["mate_in"], &answer["line"]), (&json!(4), &line));
}

#[test]
fn castling_en_passant_and_underpromotion_can_mate() {
    for (fen, key) in [
        ("2rkr3/2p1p3/8/8/8/8/8/RK6 w A", "O-O-O#"),
        ("8/5K2/7p/R4Ppk/7p/7P/8/8 w - g6", "fxg6#"),
        ("6nb/5Ppk/6pp/8/8/8/8/K7 w", "f8=N#"),
    ] {
        let keys = solve(fen)["keys"].clone();
        assert!(keys.as_array().unwrap().contains(&json!(key)), "{fen}: {keys}");
    }
}

#[test]
fn stalemating_is_no_mate() {
    // 1. c8=Q stalemates.
    assert_eq!(solve("8/k1P5/2K5/8/8/8/8/8 w")["keys"], json!(["c8=R"]));
}

#[test]
fn mate_beyond_the_depth_is_none() {
    let run = pgnkit(&["mate", MORPHY, "--depth", "1", "--format", "json"]).exits(1);
    assert_eq!(run.json_lines(), [json!({"fen": MORPHY, "mate_in": null, "keys": [], "line": []})]);
    let text = pgnkit(&["mate", "--depth", "2"]).exits(1).out;
    assert!(text.starts_with("White has no forced mate in 2 moves or fewer"), "{text}");
    pgnkit(&["mate", "--depth", "0"]).exits(2);
}

#[test]
fn finished_game_is_explained() {
    for (fen, explanation) in [
        ("k7/1Q6/2K5/8/8/8/8/8 b", "Black is checkmated already"),
        ("k7/2Q5/2K5/8/8/8/8/8 b", "Black is stalemated"),
        ("k7/8/2K5/8/8/8/8/2B5 w", "Neither side has the material"),
    ] {
        assert!(pgnkit(&["mate", fen, "--depth", "100"]).exits(1).out.starts_with(explanation));
    }
}

#[test]
fn mate_that_the_fifty_move_rule_would_prevent_is_noted() {
    let run = |clock| pgnkit(&["mate", &format!("kbK5/pp6/1P6/8/8/8/8/R7 w - - {clock} 80")]);
    assert_eq!(run(97).exits(0).err, "");
    assert!(run(98).exits(0).err.contains("fifty-move rule"));
}

#[test]
fn each_piped_position_is_answered() {
    let input = format!("startpos\n{MORPHY}\n");
    let answers = piped(&input, &["mate", "-", "--format", "json"]).exits(1).json_lines();
    assert_eq!([&answers[0]["mate_in"], &answers[1]["mate_in"]], [&json!(null), &json!(2)]);
    let text = piped(&input, &["mate", "-"]).exits(1).out;
    assert!(text.contains(&format!("further.\n\n{MORPHY}\nWhite mates in 2.\n")), "{text}");
}
