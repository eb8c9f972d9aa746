//! The conditions that replay a game.

use super::chosen;

const NIMZO: &str = "rnbqkb1r/pppp1ppp/4pn2/8/2PP4/8/PP2PPPP/RNBQKBNR w KQkq - 0 3";

#[test]
fn an_invalid_game_is_judged_up_to_its_error() {
    let games = [
        ("", "1. f3 e5 2. g4 Qh4# 0-1"),
        ("", "1. e4 e5 2. Ke3 a6 3. a3 *"),
        ("", "1. e4 (1. e5) *"),
    ];
    assert_eq!(chosen(&games, &["--valid"]), [0]);
    assert_eq!(chosen(&games, &["--invalid"]), [1, 2]);
    assert_eq!(chosen(&games, &["--valid", "--main-line-only"]), [0, 2]);
    assert_eq!(chosen(&games, &["--min-plies", "2", "--max-plies", "2"]), [1]);
    assert_eq!(chosen(&games, &["--final-state", "stalemate,checkmate"]), [0]);
    assert_eq!(chosen(&games, &["--starts-with", "e4", "--invalid"]), [1, 2]);
}

#[test]
fn a_position_is_reached_by_any_move_order_but_an_opening_by_one() {
    let games = [
        ("", "1. d4 Nf6 2. c4 e6 3. Nc3 *"),
        ("", "1. c4 e6 2. d4 Nf6 *"),
        ("", "1. d4 Sf6 2. c4 e6 3. Sc3 *"),
        (&format!("FEN={NIMZO}"), "3. g3 *"),
        ("", "1. d3 Nf6 2. c4 e6 3. d4 *"),
        ("", "1. d4 Nf6 *"),
    ];
    assert_eq!(chosen(&games, &["--position", NIMZO]), [0, 1, 2, 3]);
    assert_eq!(chosen(&games, &["--position", NIMZO.split(' ').next().unwrap()]), [0, 1, 2, 3, 4]);
    assert_eq!(chosen(&games, &["--position", &NIMZO.replace("KQkq", "Kkq")]), [0; 0]);
    assert_eq!(chosen(&games, &["--starts-with", "1. d4 Nf6 2. c4 e6"]), [0, 2]);
    assert_eq!(chosen(&games, &["--position", "startpos"]), [0, 1, 2, 4, 5]);
}

#[test]
fn side_lines_are_searched_only_on_request() {
    let games = [
        ("", "1. d4 d5 (1... Nf6 2. c4 g6 (2... e6)) 2. c4 *"),
        ("", "1. e4 (1. c4 e6 2. d4 Nf6) *"),
    ];
    assert_eq!(chosen(&games, &["--position", NIMZO]), [0; 0]);
    assert_eq!(chosen(&games, &["--position", NIMZO, "--variations"]), [0, 1]);
    assert_eq!(chosen(&games, &["--starts-with", "d4 Nf6 c4", "--variations"]), [0]);
}

#[test]
fn a_search_waits_for_promotions() {
    let games = [
        ("FEN=4k3/P7/8/8/8/8/r7/1K6 w - - 0 1", "1. Kxa2 Ke7 2. a8=N *"),
        ("FEN=1k6/R7/8/8/8/8/p7/4K3 b - - 0 1", "1... Kxa7 2. Ke2 a1=N *"),
        ("FEN=4k3/P7/8/8/8/8/r7/1K6 w - - 0 1", "1. Kxa2 Ke7 2. a8=Q *"),
    ];
    assert_eq!(chosen(&games, &["--material", "KNvK"]), [0, 1]);
    assert_eq!(chosen(&games, &["--material", "KQ*R*vK"]), [2]);
    assert_eq!(chosen(&games, &["--material", "KRvKPP*"]), [0, 1, 2]);
    assert_eq!(chosen(&games, &["--contains", "N7/8/8/8/8/8/8/8"]), [0]);
    assert_eq!(chosen(&games, &["--position", "N7/4k3/8/8/8/8/K7/8 b - -"]), [0]);
}

#[test]
fn a_search_waits_for_drops_in_crazyhouse() {
    let games = [("Variant=Crazyhouse", "1. e4 d5 2. exd5 Qxd5 3. @e2 @d7 *")];
    assert_eq!(chosen(&games, &["--contains", "8/3p4/8/3q4/8/8/4P3/8"]), [0]);
    assert_eq!(chosen(&games, &["--starts-with", "e4 d5"]), [0]);
}

#[test]
fn an_opening_is_read_in_the_language_of_the_pieces() {
    let games = [("", "1. Sf3 *"), ("", "1. f3 *")];
    assert_eq!(chosen(&games, &["--pieces", "de", "--starts-with", "1. Sf3"]), [0]);
}

#[test]
fn an_opening_starts_with_all_castling_rights() {
    let start = |rights| format!("FEN=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR {rights} - 0 1");
    let tags = ["w KQkq", "w Kkq", "b KQkq"].map(start);
    let games = tags.each_ref().map(|tags| (tags.as_str(), "1. e4 *"));
    assert_eq!(chosen(&games, &["--starts-with", "e4"]), [0]);
}
