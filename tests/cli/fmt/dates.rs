//! `--fix-dates`

use crate::support::{Scratch, piped};

const GAMES: &str = "[Date \"8 Dec 2026\"]\n[EventDate \"25.11.2026\"]\n[Site \"8 Dec 2026\"]\n\n1. e4 *\n\n\
                     [Date \"03/04/2026\"]\n\n1. d4 *\n";

#[test]
fn dates_are_fixed_and_doubts_are_reported() {
    let run = piped(GAMES, &["fmt", "--fix-dates"]).exits(0);
    for tag in ["Date \"2026.12.08", "EventDate \"2026.11.25", "Site \"8 Dec", "Date \"03/04/2026"]
    {
        assert!(run.out.contains(&format!("[{tag}")), "{tag}: {}", run.out);
    }
    assert_eq!(
        run.err,
        "pgnkit: -:7:8: warning: Date `03/04/2026` could be 2026.04.03 (--date-order dmy) or \
         2026.03.04 (mdy); it is left as it is\n"
    );
    assert!(piped(GAMES, &["fmt"]).ok().contains("[Date \"8 Dec 2026\"]"));
    assert_eq!(piped(GAMES, &["fmt", "--fix-dates", "--drop-tag", "Date"]).err, "");
}

#[test]
fn an_order_settles_the_doubts_in_place() {
    let scratch = Scratch::new();
    scratch.write("a.pgn", GAMES);
    let run = scratch.run(&["fmt", "-i", "--fix-dates", "--date-order", "mdy", "a.pgn"]).exits(0);
    assert_eq!(run.err, "");
    assert!(scratch.read("a.pgn").contains("[Date \"2026.03.04\"]"));
    scratch.run(&["fmt", "--check", "--fix-dates", "a.pgn"]).exits(0);
}
