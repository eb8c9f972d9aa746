//! Tests of what a finding is told.

use crate::repair::suggest;
use crate::replay::{Finding, Replayer, Settings};

fn first_error(pgn: &str, finds_sole: bool) -> Finding {
    let mut replayer = Replayer::new(Settings::default());
    let mut games = replayer.games(pgn);
    assert!(games.advance());
    let verdict = games.replay(&mut ());
    suggest(&mut games, &verdict, finds_sole);
    games.findings().listed()[0].clone()
}

/// How many suggestions the game's first error has, and whether one may be applied unasked.
fn repairs(pgn: &str) -> (usize, bool) {
    let context = first_error(pgn, true).context.unwrap();
    (context.suggestions.len(), context.is_sole_repair)
}

/// The edits of the first error's hint, each as its ply, its column and its wording.
fn edits(pgn: &str) -> Vec<String> {
    let edits = first_error(pgn, false).hint.unwrap().edits;
    edits.iter().map(|edit| format!("{} at {:?}: {edit}", edit.ply, edit.span)).collect()
}

#[test]
fn the_quick_search_mends_a_typo() {
    let error = first_error(&super::opera_with(&[("Bc4", "Bc5")]), false);
    assert_eq!(error.context.unwrap().suggestions[0].san, "Bc4");
}

#[test]
fn a_repair_is_sole_only_if_no_other_move_mends_the_line() {
    assert_eq!(repairs("1. e4 e5 2. Nf4 Nc6 3. Nxe5 Nxe5 *"), (1, true));
    assert_eq!(repairs("1. e4 e5 2. Bc4 (2. Nf4 Nc6 3. Nxe5 Nxe5 0-1) *"), (1, true));
    assert!(matches!(repairs("1. e4 e5 2. Qh4 Nc6 3. Bc4 d6 4. Qxf7# 1-0"), (2.., false)));
}

#[test]
fn a_repair_is_not_sole_if_part_of_the_line_went_unseen() {
    assert_eq!(repairs("1. e4 e5 2. Nf4 Nc6 3. Nxe5 Nxe5 {open 4. d4 *"), (1, false));
    let forgotten = "Nf3 Nf6 Ng1 Ng8 ".repeat(300);
    assert_eq!(repairs(&format!("{forgotten} e4 e5 Nf4 Nc6 Nxe5 Nxe5 *")), (1, false));
}

#[test]
fn a_repair_is_not_sole_if_the_move_is_likelier_to_be_doubled() {
    assert!(matches!(repairs("1. e4 f5 2. Qh5+ Qh5+ *"), (_, false)));
}

#[test]
fn a_hint_has_the_edits_that_it_speaks_of() {
    assert_eq!(edits("1. e4 f5 2. Qh5+ Qh5+ *"), ["4 at 17..21: 2... without Qh5+"]);
    assert_eq!(
        edits("e4 good e5 fine Nf3 *"),
        ["2 at 3..7: 1... without good", "3 at 11..15: 2. without fine"]
    );
    assert_eq!(edits("1. e4 2. exd5 Qxd5 3. Nc3 *"), ["2 at 9..9: 1... d5"]);
    assert_eq!(
        edits("1. e4 d5 2. Qxd5 exd5 3. Nc3 Qa5 *"),
        ["3 at 12..16: 2. exd5 instead of Qxd5", "4 at 17..21: 2... Qxd5 instead of exd5"]
    );
}

#[test]
fn one_wrong_character_that_later_moves_bear_out_gets_no_hint() {
    let pgn = "1. b4 e5 2. Bc4 Bc5 3. Qf3 Nf6 4. Bb3 O-O 5. Nc3 g5 6. Nh3 g4 7. Qg3 *";
    let error = first_error(pgn, false);
    assert!(error.hint.is_none());
    assert_eq!(error.context.unwrap().suggestions[0].san, "e4");
}

#[test]
fn swapped_moves_are_named_although_one_character_would_mend_the_line() {
    let pgn = "1. e4 c6 2. d4 d5 3. exd5 cxd5 4. c3 Nc6 5. Bf4 Bf5 6. Qb3 Qd7 7. Nf3 e6 8. Bb5 f6 \
        9. Nbd2 g5 10. Be3 h5 11. h3 Nge7 12. O-O-O a6 13. Bxc6+ Qc8 14. Qa4 Nxc6 15. Rdg1 b5 \
        16. Qd1 Nb4 17. Qf1 Bd3 *";
    let error = first_error(pgn, false);
    assert!(error.message.contains("13... Qc8 and 14... Nxc6 may be swapped"), "{}", error.message);
    assert_eq!(error.context.unwrap().suggestions[0].san, "Rc8");
}

#[test]
fn a_line_past_the_budget_gets_nothing() {
    let dance = |rounds| format!("Nf4 Nf6 Ng1 Ng8 {}*", "Nf3 Nf6 Ng1 Ng8 ".repeat(rounds));
    assert_eq!((repairs(&dance(100)).0, repairs(&dance(70_000)).0), (2, 0));
}
