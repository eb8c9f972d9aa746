//! Which findings a game has, and where.

use serde_json::json;

use super::{codes, validate};
use crate::support::piped;

/// Each game beside its errors and warnings.
#[track_caller]
fn assert_findings(cases: &[(&str, &[&str])]) {
    for &(pgn, expected) in cases {
        assert_eq!(codes(pgn, &["--no-suggest"]), expected, "{pgn}");
    }
}

#[track_caller]
fn first_message(pgn: &str) -> String {
    validate(pgn, &["--no-suggest"]).0[0]["message"].as_str().unwrap().to_owned()
}

#[test]
fn a_line_stops_at_its_first_error_and_the_others_go_on() {
    assert_findings(&[
        ("1. d4 d5 2. Qd4 Qd5 3. Zz *", &["illegal-move/own-piece@3"]),
        (
            "1. d4 (1. Nf4 c6 (1... Zz)) d5 (1... Nf6 2. Nf6) 2. Kd3 *",
            &[
                "illegal-move/unreachable@1",
                "illegal-move/unreachable@3",
                "illegal-move/unreachable@3",
            ],
        ),
        ("1. Nf3 a6 2. d3 a5 3. Nd2 *", &["ambiguous-move@5"]),
        ("1. d4 resigns 1-0", &["bad-token@2"]),
        ("1. d4 d55 *", &["bad-token@2"]),
        ("1. d4 Nf6-f9 *", &["bad-token@2"]),
        ("1. d4 $256 *", &["bad-token@2"]),
        ("1. d4 \x01 d5 *", &["bad-token@2"]),
        ("[Event \"a\"]\n(1. c4) 1. d4 *", &["bad-token@1"]),
        ("1. d4 d5 ((1... e6)) *", &["bad-token@2"]),
        ("1. d4 ) d5 *", &["unbalanced-variation@2"]),
    ]);
    let (findings, summary) = validate("1. d4 (1. d5) d5 2. c4 *", &["--main-line-only"]);
    assert_eq!((findings.len(), &summary["plies"]), (0, &json!(3)));
}

#[test]
fn what_is_left_open_is_reported_where_it_opens_and_spares_the_next_game() {
    for (broken, code, column) in [
        ("1. d4 {so d5 1-0", "unclosed-comment", 7),
        ("1. d4 (1. c4 {so d5) 1-0", "unclosed-comment", 14),
        ("1. d4 (1. c4 (1. e4) c5 d5 1-0", "unbalanced-variation", 7),
        ("1. d4 (1. c4", "unbalanced-variation", 7),
    ] {
        let (findings, summary) =
            validate(format!("[Event \"a\"]\n{broken}\n[Event \"b\"]\n1. e4 {{x}} e5 *"), &[]);
        let places: Vec<_> =
            findings.iter().map(|f| json!([f["code"], f["line"], f["column"]])).collect();
        assert_eq!(places, [json!([code, 2, column])], "{broken}");
        assert_eq!(json!([summary["valid"], summary["plies"]]), json!([1, 3]), "{broken}");
    }
    assert!(first_message("1. d4 (1. c4 c5 d5 *").ends_with("it may be missing before d5"));
}

#[test]
fn games_begin_and_end_where_people_mean_them_to() {
    for (pgn, games, plies) in [
        ("1. d4 1-0 1. c4 c5 0-1 Nf3 *", 3, 4),
        ("[Event \"a\"] [Result \"1-0\"] [Event \"b\"] [Result \"*\"]", 2, 0),
        ("[Round \"1\"]\n[Result \"*\"]\n\n[Round \"2\"]\n[Result \"*\"]", 2, 0),
        ("[Event \"a\"]\n\n{about it}\n; more\n[Round \"1\"]\n\n\n1. d4\n\nd5 *", 1, 2),
        ("1. d4 (1. c4 1-0 {as played}) d5 *", 1, 2),
        ("1. d4 {as in\n[Event \"b\"]\n1. c4 *\n} d5 *", 1, 2),
        ("{A preface}\n% escaped 1. e4\n1. d4 * {an afterword}", 1, 1),
        ("1. d4 ; 1-0 {\nd5 *", 1, 2),
        ("1. d4 (1. c4 1-0 (1. e4 0-1)) d5 *", 1, 2),
        ("1. d4 (1. c4 1-0 (1. e4 0-1) (1. a4 *)) d5 *", 1, 2),
        ("[White \"a\"],\n[Black \"b\"].\n[Round \"1\"]\n1. d4 *", 1, 1),
        ("[Result \"+--\"]\n1. d4 +--\n\n1. c4 *", 2, 2),
        ("[Result \"1-0\"]\n1. d4 d51:0", 1, 2),
        (
            "[Result \"+/-\"]\n+/-\n[Result \"0-1\"]\n1. d4 0:1\n[Result \"1/2-0\"]\n1. d4 1/2-0",
            3,
            2,
        ),
        ("[Result \"0-0\"]\n1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. 0-0 0-0", 1, 7),
    ] {
        let (findings, summary) = validate(pgn, &[]);
        assert_eq!(
            json!([findings, summary["games"], summary["plies"]]),
            json!([[], games, plies]),
            "{pgn}"
        );
    }
}

#[test]
fn text_between_games_is_one_warning() {
    assert_findings(&[
        ("Round 3, board a1\n--------\n1. Table one\n\n1. d4 *", &["stray-text"]),
        ("Game 1: 1. d4 d5 * and so on", &["stray-text", "stray-text"]),
        ("1. d4 1-0 1-0", &["stray-text"]),
        ("1. Nf9 d5 *", &["bad-token@1"]),
        ("1. D4 d5 2. c4 *", &["bad-token@1"]),
        ("1. N f3 d5 2. g3 *", &["bad-token@1"]),
        ("[Result \"0-0\"]\n0-0\n\nRound 2\n[Event \"b\"] *", &["stray-text"]),
        ("[Result \"1-0\"]\n1. d4 1:0 on time", &["stray-text"]),
        ("{open\n[Event \"a\"]\n1. d4 *", &["unclosed-comment"]),
        (" \n", &["no-games"]),
    ]);
}

#[test]
fn tags_are_checked() {
    assert_findings(&[
        ("[Event \"a]\n[Site \"b\"]\n1. d4 *", &["bad-tag"]),
        ("[Event 'a']\n[White 'b']\n1. d4 *", &["bad-tag"; 2]),
        ("1. c4\n\n[Event b]\n1. d4 *", &["missing-result", "bad-tag"]),
        ("[Event \"a\"]]\n[Site \"b\"]\n1. d4 *", &["bad-tag"]),
        ("[Event a]\n[Site \"b\"]\n1. d4 *", &["bad-tag"]),
        ("[Event \"a\"]\nSite \"b\"]\n[Round \"1\"]\n1. d4 *", &["bad-tag"]),
        ("[Event \"a\nb\"]\n[Round \"1\"]\n1. d4 *", &["bad-tag"]),
        ("[Board \"1\"]\n[BOARD \"2\"]\n1. d4 *", &["duplicate-tag"]),
        (
            "[Date \"2023.04.31\"]\n[WhiteElo \"high\"]\n[Result \"2-0\"]\n1. d4 *",
            &["bad-tag-value"; 3],
        ),
        (
            "[Date \"\"]\n[WhiteElo \"-\"]\n[Result \"?\"]\n[FEN \"\"]\n[Variant \"?\"]\n1. d4 *",
            &[],
        ),
        ("[Variant \"Bughouse\"]\n1. Zz *", &["unsupported-variant"]),
        ("[FEN \"8/8/8/8/8/8/8/4K3 w - - 0 1\"]\n{Only a king} *", &["odd-fen"]),
        ("[FEN \"8/8/8/8/8/8/8/4K3 w - - 0 1\"]\n1. Ke2 *", &["bad-fen"]),
        ("[FEN \"4k3/8/8/8/8/8/8/4K3 w - e6 0 1\"]\n1. Ke2 *", &["odd-fen"]),
    ]);
}

#[test]
fn results_are_weighed_against_each_other_and_the_board() {
    let stalemate = "[FEN \"7k/8/6K1/8/8/8/8/5Q2 w - - 0 1\"]\n1. Qf7";
    assert_findings(&[
        ("[Result \"*\"]\n1. d4 1-0", &["result-mismatch"]),
        ("[Result \"0-1\"]\n1. g4 e6 2. f3 Qh4# 1-0", &["result-mismatch"]),
        ("1. g4 e6 2. f3 Qh4# 1/2-1/2", &["result-contradicts-board"]),
        ("1. g4 e6 2. f3 Qh4# *", &[]),
        (&format!("{stalemate} 1-0"), &["result-contradicts-board"]),
        (&format!("{stalemate} 1/2-1/2"), &[]),
        ("[Result \"1-0\"]\n1. d4", &["missing-result"]),
        ("[Result \"1-0\"]\n{forfeit}", &[]),
    ]);
}

#[test]
fn moves_that_are_legal_but_suspect_are_warned_of() {
    let shuffle = "Nc3 Nc6 Nb1 Nb8 ".repeat(4);
    assert_findings(&[
        ("1. Nxc3+ e5# 2. d4 (2. e4+) *", &["false-mark@1", "false-mark@2", "false-mark@3"]),
        ("1. e4+- f5+= 2. Qh5++- *", &[]),
        (&format!("{shuffle} *"), &[]),
        (&format!("{shuffle} {shuffle} *"), &["play-after-draw@17"]),
        (
            "[FEN \"7k/8/8/8/8/8/8/RK6 w - - 149 90\"]\n90. Ra2 Kg8 91. Ra3 *",
            &["play-after-draw@2"],
        ),
        ("1. d4 d5 3. c4 e6 5. Nc3 *", &["move-number@3"]),
        (
            "[FEN \"7k/8/8/8/8/8/8/RK6 b - - 0 1\"]\n41... Kg8 42. Ra2 Kf8 44. Ra3 *",
            &["move-number@4"],
        ),
        ("1. d4 -- 2. c4 (2. -- e5) *", &["null-move@2"]),
        ("1. e4 f5 2. Qh5+ -- *", &["illegal-move/king-in-check@4"]),
        ("1. e4 e5 2. bf1b5 bfe7 *", &["guessed-notation@3"]),
        ("1. e4 e5 2. bb5 be7 *", &["guessed-notation@3"]),
    ]);
    assert!(
        first_message("1. d4 d5 3. c4 e6 4. Nc3 *")
            .ends_with("a pair of moves may be missing before it")
    );
    assert!(first_message("1. d4 d5 3. c4 e6 3. Nc3 *").ends_with("this is White's move 2"));
}

#[test]
fn a_language_is_guessed_only_if_the_game_replays_in_it() {
    assert_findings(&[
        ("1. e4 e5 2. Re2 Cf6 *", &["guessed-notation"]),
        ("1. Pf3 d5 2. e3 Lg4 *", &["guessed-notation"]),
        ("1. Sf3 d5 (1... Dd5) 2. e3 *", &["guessed-notation", "illegal-move/blocked@2"]),
        ("[FEN \"8/P7/8/8/8/8/8/K6k w - - 0 1\"]\n1. a8(D) *", &["guessed-notation"]),
        ("1. Sf3 Nf6 *", &["bad-token@1"]),
        ("1. Sf3 Sf5 *", &["bad-token@1"]),
    ]);
    assert_eq!(codes("1. Sf3 Sf5 *", &["--pieces", "de"]), ["illegal-move/unreachable@2"]);
    assert_eq!(codes("1. Sf3 *", &["--pieces", "en"]), ["bad-token@1"]);
}

#[test]
fn variants_have_their_own_rules() {
    assert_findings(&[
        (
            "[Variant \"Crazyhouse\"]\n1. e4 d5 2. exd5 Qxd5 3. @d4 P@e4 4. Q@e3 *",
            &["illegal-move@7"],
        ),
        ("[Variant \"Atomic\"]\n1. Nf3 a6 2. Ne5 a5 3. Nxf7# 1-0", &[]),
        (
            "[Variant \"Atomic\"]\n1. Nf3 a6 2. Ne5 a5 3. Nxf7# a4 0-1",
            &["illegal-move/game-over@6"],
        ),
        ("[Variant \"Antichess\"]\n1. d4 e5 2. c3 *", &["illegal-move@3"]),
        ("[Variant \"Horde\"]\n1. d5 e6 2. dxe6 *", &[]),
        (
            "[Variant \"King of the Hill\"]\n1. e3 a6 2. Ke2 a5 3. Kd3 a4 4. Kd4# 0-1",
            &["result-contradicts-board"],
        ),
        ("[Variant \"Racing Kings\"]\n1. Kh3 Ka3 *", &[]),
        (
            "[Variant \"Three-check\"]\n1. e4 e5 2. Bc4 a6 3. Bxf7+ Kxf7 4. Qh5+ g6 5. Qxg6# 1-0",
            &[],
        ),
        ("[Variant \"Fischer Random\"]\n[FEN \"4k3/8/8/8/8/8/8/5KR1 w G - 0 1\"]\n1. O-O *", &[]),
        ("1. e4 d5 2. exd5 Qxd5 3. P@d4 *", &["illegal-move/no-such-piece@5"]),
    ]);
}

/// The lanes take most of these games, and they look for no fault of layout.
#[test]
fn strict_notes_the_same_late_in_a_file_as_alone() {
    let game = |movetext: &str| format!("[Event \"A\"]\n\n{movetext}\n\n");
    let notes = |games: String| codes(games, &["--strict", "--allow=missing-tag"]);
    let sound = game("1. e4 e5 2. Nf3 *").repeat(20);
    for (movetext, expected) in [
        ("e4 e5 2. Nf3 *", "layout"),
        ("1. e4 e5 2. Ngf3 *", "non-standard-move@3"),
        ("1. e4 f5 2. Qh5 *", "missing-mark@3"),
    ] {
        assert_eq!(notes(game(movetext)), [expected], "{movetext}");
        assert_eq!(notes([&*sound, &game(movetext), &sound].concat()), [expected], "{movetext}");
    }
}

#[test]
fn strict_notes_each_departure_from_the_export_format() {
    let tags = ["Event", "Site", "Date", "Round", "White", "Black"]
        .map(|name| format!("[{name} \"?\"]\n"))
        .concat();
    let notes =
        |movetext: &str| codes(format!("{tags}[Result \"*\"]\n\n{movetext}\n"), &["--strict"]);
    assert!(notes("1. e4 f5 $2 2. Qh5+ {x} 2... g6 *").is_empty());
    assert_eq!(
        notes("1. e2e4 d5 2. ed5 Ngf6 3. Bb5 *"),
        ["non-standard-move@1", "missing-mark@3", "non-standard-move@4", "missing-mark@5"]
    );
    assert_eq!(notes("1. e4, e5 ( ) *"), ["layout"]);
    assert_eq!(notes("1. e4 (1. -- e5) *"), ["null-move@1"]);
    assert_eq!(
        codes(b"[White \"R\xe9ti\"]\n\n1. Nf3 *", &["--strict"]),
        ["missing-tag", "encoding"]
    );
}

#[test]
fn a_mistyped_result_is_not_mended_with_a_move() {
    for word in ["1:0", "1-O", "l-0", "1/2-1/"] {
        let (findings, _) = validate(format!("1. d4 d5 {word}"), &[]);
        assert!(findings[0]["message"].as_str().unwrap().contains("nor a result"), "{word}");
        assert_eq!(findings[0]["suggestions"], json!([]), "{word}");
    }
}

#[test]
fn plain_games_are_still_read_where_utf16_is_appended_to_them() {
    let appended = "\u{feff}1. c4 *\n"
        .repeat(20)
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect::<Vec<_>>();
    let findings = codes([b"[Event \"plain\"]\n1. d5 *\n", &appended[..]].concat(), &[]);
    assert!(findings[0].starts_with("illegal-move"), "{findings:?}");
}

#[test]
fn advice_is_in_the_games_letters_and_never_drops_half_a_move() {
    let short =
        |pgn, pieces| piped(pgn, &["validate", "--format", "short", "--pieces", pieces]).out;
    assert!(
        short("1. e4 e5 2. Sf4 Sc6 3. Sxe5 *", "de").ends_with("(perhaps 2. Sf3 instead of Sf4)\n")
    );
    assert!(!short("1. e4 e5 2. N f3 Nc6 *", "en").contains("without it"));
}

#[test]
fn a_result_glued_to_a_foreign_move_ends_the_game_for_every_command() {
    assert_eq!(piped("1. Sf31-0\n1. d4 *", &["filter", "--count"]).ok(), "2\n");
}

#[test]
fn a_letter_is_a_sign_only_where_it_is_no_half_of_a_move() {
    assert_findings(&[
        ("1. d4 D d5 (1... <> 2. c4) 2. c4 N e6 N 3. Nc3 *", &[]),
        ("1. d4 N f6 *", &["bad-token@2"]),
        ("1. Nf3 a6 2. Nc3 a5 3. Ne4 a4 4. a3 h6 N g5 *", &["bad-token@9"]),
        ("1. d4 d5 2. c4N f6 *", &[]),
        ("[Variant \"From Position\"] [FEN \"?\"] 1. e4 *", &["bad-fen"]),
        ("1. e4 e5 2. Nf3 (3. f4) Nc6 5. Bb5 *", &["move-number@3", "move-number@5"]),
        ("1. d4 d5 2. N f4 *", &["bad-token@3"]),
        ("1. d4 <> 2. c4 *", &["null-move@2"]),
        ("1. d4 * (=)", &["stray-text"]),
    ]);
}

#[test]
fn a_nested_comment_is_named_as_the_cause() {
    for rest in ["more words", "Nf3 was better", "5 times", "{two} more", "c5", "a) so"] {
        let message = first_message(&format!("1. d4 {{outer {{inner}} {rest}}} d5 *"));
        assert!(message.contains("comments don't nest"), "{message}");
    }
    assert!(!first_message("1. d4 {a { sign} more {b} d5 *").contains("nest"));
    assert_eq!(codes("; {\n[A \"\"]; {\ne4 e5 Sf3 * }", &[]), ["guessed-notation", "stray-text"]);
}

#[test]
fn a_comment_that_hides_a_game_is_a_warning_wherever_it_stands() {
    let hiding = "{oops 1-0\n\n[Event \"b\"]\n\n1. d4 }";
    let padding = format!("{{{}}}", " ".repeat(300));
    assert_findings(&[
        (&format!("1. e4 {padding} {hiding} e5 {padding} *"), &["game-in-comment"]),
        (&format!("1. e4 {} e5 *", hiding.replace("1-0\n\n", "* ")), &["game-in-comment"]),
        (&format!("1. e4 {} e5 *", hiding.replace("1-0", "½-½ {")), &["game-in-comment"]),
        (&format!("1. e5 {hiding} *"), &["illegal-move/wrong-turn@1", "game-in-comment"]),
        (&format!("{hiding}\n1. e4 *"), &["game-in-comment"]),
        (&format!("[White \"a\"]\n{hiding}\n[Black \"c\"]\n1. e4 *"), &["game-in-comment"]),
        ("1. e4 {it was 1-0 in the book [see \"Openings\"]} *", &[]),
    ]);
}

#[test]
fn a_game_with_an_unknown_start_is_not_replayed() {
    for (tags, code) in [
        ("[Variant \"Chess960\"]\n[FEN \"?\"]", "bad-fen"),
        ("[Variant \"Chess960\"]\n[SetUp \"1\"]", "bad-fen"),
        ("[SetUp \"1\"]\n[FEN \"\"]", "bad-fen"),
        ("[Event \"a\"]\n[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1]", "bad-tag"),
        ("[FEN 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1]", "bad-tag"),
        ("[Event \"a\"]\n[Variant Atomic]", "bad-tag"),
    ] {
        let pgn = format!("{tags}\n\n1. e4 Kd7 *");
        assert_eq!(codes(&pgn, &[]), [code], "{tags}");
        assert_eq!(validate(&pgn, &[]).1["plies"], 0, "{tags}");
    }
}

#[test]
fn play_after_a_draw_is_no_fault_before_july_2014() {
    for (tag, findings) in [
        ("Date \"2014.06.30\"", 0),
        ("Date \"2014.??.??\"", 0),
        ("EventDate \"1990\"", 0),
        ("Date \"2014.07.01\"", 1),
        ("Date \"????.??.??\"", 1),
    ] {
        let pgn = format!("[{tag}] {} *", "Nc3 Nc6 Nb1 Nb8 ".repeat(5));
        assert_eq!(codes(pgn, &[]).len(), findings, "{tag}");
    }
}

#[test]
fn variants_are_read_as_other_programs_write_them() {
    let giveaway = "[Variant \"Giveaway\"]\n1. g3 g6 2. Bh3 Bg7 3. Bxd7 Bxb2";
    assert_findings(&[
        ("[Variant \"crazyhouse\"]\n[FEN \"4k3/8/8/8/8/8/8/4K3[-] b - - 0 1\"]\n1... Kd7 *", &[]),
        (&format!("{giveaway} *"), &[]),
        ("[Variant \"Giveaway\"]\n1. Nf3 h6 2. g3 a6 3. Bg2 a5 4. O-O *", &["unsupported-variant"]),
    ]);
}

#[test]
fn a_result_in_a_variation_does_not_depend_on_text_after_the_games_end() {
    let game = "1. e4 (1. d4 * d5 (1... f5 * 1. c4 *";
    let games = |pgn: &str| validate(pgn, &[]).1["games"].clone();
    assert_eq!(games(&format!("{game} ))")), games(game));
}
