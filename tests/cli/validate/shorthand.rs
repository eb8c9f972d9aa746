//! Captures in shorthand, and descriptive notation.

use super::{codes, validate};
use crate::support::piped;

fn moves(pgn: &str) -> String {
    let table = piped(pgn, &["analyze", "--columns", "moves_san"]).ok();
    table.lines().skip(1).collect::<Vec<_>>().join(" | ")
}

#[test]
fn shorthand_is_the_one_legal_move_that_fits() {
    for (pgn, expected) in [
        ("1. e4 d5 2. ed QxP 3. Nc3 Qxg 4. BxQg2 *", "e4 d5 exd5 Qxd5 Nc3 Qxg2 Bxg2"),
        ("1. e4 a6 2. e5 d5 3. exd e.p. cxP 4. BxP bxB *", "e4 a6 e5 d5 exd6 cxd6 Bxa6 bxa6"),
        ("1. e4 e5 2. Sf3 Sc6 3. Sxe SxS *", "e4 e5 Nf3 Nc6 Nxe5 Nxe5"),
        ("[FEN \"3r3k/4P3/8/8/8/8/8/K7 w - - 0 1\"] 1. ed=N *", "exd8=N"),
        ("[Variant \"Atomic\"] 1. e4 d5 2. PxP *", "e4 d5 exd5"),
    ] {
        assert_eq!(moves(pgn), expected);
    }
    assert!(codes("1. e4 d5 2. exd *", &["--strict"]).contains(&"non-standard-move@3".into()));
}

#[test]
fn shorthand_that_fits_no_move_or_several_is_explained() {
    for (pgn, message) in [
        ("1. e4 d5 2. c4 f5 3. PxP *", "3. PxP is ambiguous: it could be cxd5, exd5 or exf5"),
        ("1. e4 d5 2. BxN *", "2. BxN is illegal: no bishop can capture a knight"),
        (
            "1. e4 d5 2. ef *",
            "2. ef is illegal: the pawn on e4 can't capture anything on the f-file",
        ),
        ("1. d4 e6 2. Nc3 Bb4 3. e3 d5 4. Nxd *", "4. Nxd is illegal: the knight on c3 is pinned"),
        ("1. e4 P-K4 *", "`P-K4` is not a move: it is in descriptive notation"),
        ("1. P-K4 P-K4 2. N-KB3 *", "`P-K4` is not a move: it is in descriptive notation"),
    ] {
        let (findings, _) = validate(pgn, &["--no-suggest"]);
        assert!(findings[0]["message"].as_str().unwrap().starts_with(message), "{findings:?}");
    }
}

#[test]
fn prose_starts_no_game() {
    for prose in ["de Vries wins", "RxBb7 was best", "1. de Vries 5\n2. de Boer 4", "ab\ncd"] {
        assert_eq!(moves(&format!("1. e4 *\n\n{prose}\n\n1. d4 *\n")), "e4 | d4", "{prose}");
    }
}
