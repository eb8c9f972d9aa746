//! `pgnkit moves`, and with it the ways to give a position.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::support::{Scratch, pgnkit, piped};

/// White can castle, take en passant, promote and mate.
const BUSY: &str = "7k/1P4pp/8/3pP3/8/8/8/4K2R w K d6 0 1";
const CORNERS: &str = "7k/8/8/8/8/8/8/K7 w - - 0 1";

#[track_caller]
fn listed(args: &[&str]) -> String {
    pgnkit(&[&["moves"], args].concat()).ok().lines().collect::<Vec<_>>().join(" ")
}

#[test]
fn start_position_has_twenty_moves_in_byte_order() {
    assert_eq!(listed(&[]), "Na3 Nc3 Nf3 Nh3 a3 a4 b3 b4 c3 c4 d3 d4 e3 e4 f3 f4 g3 g4 h3 h4");
    assert_eq!(listed(&["startpos"]), listed(&[]));
}

#[test]
fn every_form_of_a_position_gives_the_same_moves() {
    let expected = listed(&[BUSY]);
    assert_eq!(listed(&BUSY.split(' ').collect::<Vec<_>>()), expected);
    for form in [
        BUSY.replace(' ', "_"),
        BUSY.replace(" 0 1", ""),
        BUSY.replace("0 1", "bm b8=Q#; id \"busy\";"),
        BUSY.replace(" K ", " H "),
    ] {
        assert_eq!(listed(&[&form]), expected, "{form}");
    }
}

#[test]
fn every_condition_must_hold() {
    assert_eq!(listed(&[BUSY, "--from", "e5"]), "e6 exd6");
    assert_eq!(listed(&[BUSY, "--captures"]), "Rxh7+ exd6");
    assert_eq!(listed(&[BUSY, "--checks"]), "Rxh7+ b8=Q# b8=R#");
    assert_eq!(listed(&[BUSY, "--mates"]), "b8=Q# b8=R#");
    assert_eq!(listed(&[BUSY, "--checks", "--captures"]), "Rxh7+");
}

#[test]
fn each_notation_spells_the_same_moves() {
    for (notation, expected) in [
        ("uci", "b7b8q b7b8r h1h7"),
        ("lan", "Rh1xh7+ b7-b8=Q# b7-b8=R#"),
        ("figurine", "b8=♕# b8=♖# ♖xh7+"),
    ] {
        assert_eq!(listed(&[BUSY, "--checks", "--notation", notation]), expected);
    }
}

#[test]
fn uci_castling_is_king_takes_rook_only_in_chess960() {
    assert!(listed(&[BUSY, "--notation", "uci"]).contains("e1g1"));
    assert!(listed(&[BUSY, "--notation", "uci", "--chess960"]).contains("e1h1"));
    assert!(listed(&["7k/8/8/8/8/8/8/1K3R2 w K", "--notation", "uci"]).contains("b1f1"));
}

#[test]
fn json_and_csv_describe_each_move() {
    let run = pgnkit(&["moves", BUSY, "--from", "e5", "--captures", "--format", "json"]);
    let taking = json!({"san": "exd6", "uci": "e5d6", "piece": "pawn", "from": "e5", "to": "d6",
        "captured": "pawn", "promotion": null, "check": false, "checkmate": false});
    assert_eq!(run.json_lines(), [json!({"fen": BUSY, "state": "normal", "moves": [taking]})]);

    let table = piped(format!("{BUSY}\n{BUSY}\n"), &["moves", "-", "--format", "csv"]).ok();
    assert!(table.starts_with("fen,san,uci,piece,from,to,captured,promotion,check,checkmate\n"));
    assert_eq!(table.matches("fen,").count(), 1);
    for row in ["O-O,e1g1,king,e1,g1,,,false,false", "b8=Q#,b7b8q,pawn,b7,b8,,queen,true,true"] {
        assert_eq!(table.matches(&format!("\n{BUSY},{row}\n")).count(), 2, "{table}");
    }
}

#[test]
fn moves_of_after_count_towards_repetition() {
    let run = pgnkit(&["moves", "--format", "json", "--after", &"Nf3 Nf6 Ng1 Ng8 ".repeat(2)]);
    assert_eq!(run.json_lines()[0]["state"], "threefold-repetition");
}

#[test]
fn lack_of_a_move_is_explained() {
    for (args, cause) in [
        (&["--after", "f3 e5 g4 Qh4"][..], "White is in checkmate"),
        (&["7k/5Q2/6K1/8/8/8/8/8 b"], "Black is in stalemate"),
        (&["--from", "e4"], "no piece stands on e4"),
        (&["--from", "e7"], "the pawn on e7 is Black's, and it is White's turn"),
        (&["--from", "a1"], "the rook on a1 has nowhere to go"),
        (&["--from", "a7", "--after", "e4 d5 Bb5"], "the pawn on a7 can't answer the check"),
    ] {
        let run = pgnkit(&[&["moves"], args].concat()).exits(0);
        assert_eq!((&*run.out, run.err), ("", format!("pgnkit: no legal move: {cause}\n")));
    }
}

#[test]
fn unusable_position_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    scratch.write("mine.fen", BUSY);
    for (args, cause) in [
        (&["8/8/8/8/8/8/8/8 x"][..], "`w` or `b`\n  8/8/8/8/8/8/8/8 x\n                  ^\n"),
        (&["8/8/8/8/8/8/8/K7"], "impossible position: Black has no king"),
        (&[""], "the piece placement is missing"),
        (&["mine.fen"], "write `- < mine.fen`"),
        (&["e4", "e5"], "write `--after \"e4 e5\"`"),
        (&["--after", "e4 e5 Ke3"], "--after: 2. Ke3 is illegal: the king on e1 can't reach e3"),
        (&["--from", "e9"], "from a1 to h8"),
        (&["\x1b[2J"], "␛[2J"),
    ] {
        let run = scratch.run(&[&["moves"], args].concat()).exits(2);
        assert!(run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn odd_position_is_answered_with_a_warning() {
    let run = pgnkit(&["moves", &CORNERS.replace("w -", "w KQ")]).exits(0);
    assert_eq!(run.out, "Ka2\nKb1\nKb2\n");
    assert!(run.err.contains("warning: the castling rights `KQ` are dropped"), "{}", run.err);
}

#[test]
fn bad_line_of_standard_input_spares_the_others() {
    let input = format!("\u{feff}{CORNERS}\r\n\r\nhello\r\n{}\r\n{CORNERS}", "8/".repeat(50_000));
    let run = piped(input, &["moves", "-"]).exits(2);
    assert_eq!(run.out, "Ka2\nKb1\nKb2\n\nKa2\nKb1\nKb2\n");
    assert!(run.err.contains("line 3: bad FEN"), "{}", run.err);
    assert!(run.err.contains("line 4: the line is too long"), "{}", run.err);
}

#[test]
fn each_position_is_answered_before_the_next_is_sent() {
    let scratch = Scratch::new();
    let mut command = scratch.command(&["moves", "-", "--format", "json"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for fen in [BUSY, CORNERS] {
        writeln!(child.stdin.as_ref().unwrap(), "{fen}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(fen));
    }
    assert!(child.wait().unwrap().success());
}
