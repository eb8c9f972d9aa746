//! FIDE's tie-breaks. The first two events and their answers are from Mario Held's "Exercises in
//! Tie-Breaking" for FIDE's Technical Commission.

use super::{columns, games};

const SWISS: &str = "\
    1 1 9 1-0; 1 10 2 0-1; 1 3 11 1/2; 1 12 4 0-1; 1 5 13 0-1; 1 14 6 1-0; 1 7 15 1-0; 1 16 8 1/2;
    2 13 1 1/2; 2 2 7 1-0; 2 6 3 0-1; 2 15 5 1-0; 2 8 14 1-0; 2 9 10 0-1; 2 11 16 0-1;
    2 4 BYE 1/2; 2 12 BYE 1-0;
    3 1 2 1/2; 3 3 8 1-0; 3 4 13 1-0; 3 5 11 1-0; 3 16 7 1-0; 3 10 15 0-1; 3 12 14 +/-;
    3 6 BYE 1-0; 3 9 BYE 1/2;
    4 15 1 0-1; 4 2 16 1-0; 4 4 3 1/2; 4 7 5 1/2; 4 6 10 1-0; 4 8 13 1-0; 4 11 9 +/-;
    5 1 4 1/2; 5 3 2 1/2; 5 5 10 1-0; 5 8 6 0-1; 5 11 7 1-0; 5 13 14 0-1; 5 16 15 1-0; 5 9 BYE 1-0";

#[test]
fn fides_swiss_exercise() {
    let rows = columns(&games(SWISS), &[], "player buchholz sonneborn_berger");
    let published = [
        "1 12.5 8",
        "2 13 9.5",
        "3 15.5 10.5",
        "5 8.5 4.25",
        "7 14.5 3.25",
        "8 13.5 5.25",
        "9 9 2.25",
        "10 13 1.5",
        "12 11.5 4",
        "13 14 4.25",
        "14 11 4.5",
        "15 12 3.5",
        "16 12.5 7.25",
    ];
    // The exercise is older than the limits on a dummy's score. They take 1 from the dummy of
    // player 4 (published: 15, 9.75), ½ from that of 6 (12, 6.5) and 1 from that of 11 (13.5, 5.75).
    for row in published.into_iter().chain(["4 14 9.25", "6 11.5 6", "11 12.5 4.75"]) {
        assert!(rows.contains(&row.into()), "{row}: {rows:?}");
    }
    // Player 4 loses the bye's 2½ to the cut, and player 3 the lowest opponent's.
    let best = columns(&games(SWISS), &[], "rank player buchholz_cut1");
    assert_eq!(best[..5], ["1 2 12", "2 3 13", "3 4 11.5", "4 1 11", "5 16 11"]);
}

#[test]
fn fides_round_robin_exercise_counts_a_forfeit_as_a_game() {
    let pgn = games(
        "1 1 5 1/2; 1 2 6 1-0; 1 3 4 1-0; 2 1 2 1-0; 2 6 3 0-1; 2 5 4 1-0; 3 3 1 0-1; 3 2 5 1-0;
         3 4 6 1/2; 4 1 4 0-1; 4 2 3 1/2; 4 5 6 -/+; 5 6 1 0-1; 5 4 2 0-1; 5 3 5 1-0",
    );
    assert_eq!(
        columns(&pgn, &["--tiebreaks", "sonneborn_berger"], "rank player sonneborn_berger"),
        ["1 1 9.25", "2 2 6.25", "2 3 6.25", "4 4 4.25", "5 5 3.25", "6 6 2.25"]
    );
    assert_eq!(columns(&pgn, &[], "rank player"), ["1 1", "2 2", "2 3", "4 6", "5 5", "6 4"]);
}

/// The example of an unplayed round in FIDE's Arbiters' Manual of 2026.
#[test]
fn a_missed_round_counts_at_most_a_draw_a_round() {
    // The round, the player's half points in it, and the opponent's final half points.
    let card = [
        (1, 2, 10),
        (2, 2, 10),
        (3, 0, 13),
        (5, 2, 9),
        (6, 1, 12),
        (7, 2, 10),
        (8, 1, 13),
        (9, 2, 11),
        (10, 2, 12),
    ];
    let (results, mut list) = (["0-1", "1/2", "1-0"], Vec::new());
    for (round, ours, total) in card {
        list.push(format!("{round} Hero o{round} {}", results[ours]));
        let mut left = total - (2 - ours);
        for other in (1..=10).filter(|&other| other != round) {
            list.push(format!("{other} o{round} x{round}x{other} {}", results[left.min(2)]));
            left -= left.min(2);
        }
    }
    let rows = columns(
        &games(&list.join(";")),
        &[],
        "player points buchholz buchholz_cut1 sonneborn_berger",
    );
    assert_eq!(rows[0], "Hero 7 55 50 37.25");
}

#[test]
fn a_direct_encounter_in_a_swiss_needs_no_luck_and_no_forfeit() {
    let ranks = |list| {
        columns(&games(list), &["--tiebreaks", "direct_encounter"], "rank player")[..3].join(", ")
    };
    // Cy has beaten both others, so their missing game can't matter.
    let rest = "3 Cy D 0-1; 2 Ann E 1-0; 3 Ann F 1-0; 1 Bob G 1-0; 3 Bob H 1-0";
    let played = format!("1 Cy Ann 1-0; 2 Cy Bob 1-0; {rest}");
    assert_eq!(ranks(&played), "1 Cy, 2 Ann, 2 Bob");
    let forfeited = played.replace("Cy Bob 1-0", "Cy Bob +/-");
    assert_eq!(ranks(&forfeited), "1 Ann, 1 Bob, 1 Cy");
}

#[test]
fn arbiters_results_count_as_given_and_forfeits_give_no_performance() {
    let pgn = games("1 Ann Bob 0-0; 2 Ann Bob 1/2-0; 3 Bob Ann +/-")
        .replace("[Round", "[WhiteElo \"1800\"]\n[BlackElo \"1800\"]\n[Round");
    assert_eq!(
        columns(&pgn, &[], "player points games wins draws losses performance"),
        ["Bob 1 3 1 0 2 1000", "Ann 0.5 3 0 1 2 1800"]
    );
}

#[test]
fn an_unfinished_round_robin_can_be_named_as_one() {
    let pgn = games("1 Ann Bob 1-0; 2 Cy Ann 1-0");
    let buchholz =
        |args| columns(&pgn, args, "player buchholz").into_iter().find(|it| it.starts_with("Cy"));
    assert_eq!(buchholz(&[]).unwrap(), "Cy 2");
    assert_eq!(buchholz(&["--system", "round-robin"]).unwrap(), "Cy 1");
}
