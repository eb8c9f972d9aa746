//! `--match`

use super::{columns, games};
use crate::support::{fixture, pgnkit, piped};

const PAIRS: &str = "pairs_0 pairs_1 pairs_2 pairs_3 pairs_4";

/// The counts and the answers are those of one of fastchess's own tests.
#[test]
fn the_figures_agree_with_fastchess_in_any_order() {
    let kinds = [(34, 0, 0), (54, 0, 1), (31, 2, 0), (32, 1, 1), (64, 2, 1), (75, 2, 2)];
    let pairs = kinds.iter().flat_map(|&(count, first, second)| vec![(first, second); count]);
    let (results, mut list) = (["0-1", "1/2", "1-0"], Vec::new());
    for (round, (first, second)) in pairs.enumerate() {
        list.push(format!("{round} New Old {}", results[first]));
        list.push(format!("{round} Old New {}", results[2 - second]));
    }
    fastrand::Rng::with_seed(1).shuffle(&mut list);
    let figures = |player| {
        let args = ["--match", "--player", player];
        let row = columns(&games(&list.join(";")), &args, "elo elo_error nelo pairs_2").remove(0);
        row.split(' ').map(|it| format!("{:.2}", it.parse::<f64>().unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(figures("new"), ["55.58", "27.65", "57.94", "63.00"]);
    assert_eq!(figures("old"), ["-55.58", "27.65", "-57.94", "63.00"]);
}

#[test]
fn the_manuals_match_leaves_out_its_unfinished_pair() {
    let run = pgnkit(&["standings", "--match", "--sprt", "0,5", &fixture("match.pgn")]).exits(0);
    assert!(run.err.contains("leave out 1 game without a finished pair"), "{}", run.err);
    assert!(include_str!("../../../docs/engine-testers.md").contains(&run.out), "{}", run.out);
}

#[test]
fn neighbours_pair_up_and_an_unfinished_game_shifts_no_pair() {
    let pgn = games("1 A B *; 2 B A 1-0; 3 A B 1-0; 4 B A 0-1; 5 A B 1/2; 6 B A 0-1");
    assert_eq!(columns(&pgn, &["--match"], &format!("games {PAIRS}")), ["5 0 0 0 1 1"]);
}

#[test]
fn games_from_different_starts_are_no_pair() {
    let from = |fen| format!("[FEN \"{fen} w - - 0 1\"]\n");
    let pgn = [
        from("k7/8/8/8/8/8/8/K6R"),
        games("1 A B 1-0"),
        from("k7/8/8/8/8/8/8/K6Q"),
        games("1 B A 1-0"),
    ];
    let row = columns(&pgn.concat(), &["--match"], &format!("elo los {PAIRS}"));
    assert_eq!(row, ["0 0.5 0 0 0 0 0"]);
}

#[test]
fn figures_that_the_games_dont_settle_are_said_in_words() {
    for (list, figures, statement) in [
        ("1 A B 1-0; 1 B A 0-1", "null null null 1", "from a score of 100%"),
        ("1 A B 0-1; 1 B A 1-0", "null null null 0", "from a score of 0%"),
        ("1 A B 1/2; 1 B A 1/2", "0 0 null null", "the results don't vary"),
        ("1 A B *", "null null null null", "none is finished"),
    ] {
        assert_eq!(columns(&games(list), &["--match"], "elo elo_error nelo los"), [figures]);
        let text = piped(games(list), &["standings", "--match", "--sprt", "-3,1"]).ok();
        assert!(
            text.contains(statement) && !text.contains("inf") && !text.contains("NaN"),
            "{text}"
        );
    }
}

#[test]
fn time_losses_come_from_the_tag_or_the_last_comment() {
    let pgn = "[White \"A\"][Black \"B\"][Termination \"time forfeit\"]\n\n1. e4 1-0\n\n\
               [White \"B\"][Black \"A\"]\n\n1. e4 {0.2/9, White loses on time} 0-1\n\n\
               [White \"B\"][Black \"A\"]\n\n1. e4 {Black loses on time} 1-0\n\n\
               [White \"A\"][Black \"B\"][Termination \"time forfeit\"]\n\n1. e4 1/2-1/2\n";
    assert_eq!(columns(pgn, &["--match"], "time_losses opponent_time_losses"), ["1 2"]);
}
