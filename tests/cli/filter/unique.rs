//! `--unique`: which records are one game, and what that game holds.

use super::{chosen, collection};
use crate::support::{Scratch, piped};

/// A legal main line of so many plies, up to 44, that never repeats a position.
pub(crate) fn line(plies: usize) -> String {
    let moves = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 Nbd2 Bb7 \
        Bc2 Re8 Nf1 Bf8 Ng3 g6 a4 c5 d5 c4 Bg5 h6 Be3 Nc5 Qd2 h5 Bg5 Be7 Ra3 Rb8 Rea1 Kg7";
    moves.split(' ').take(plies).collect::<Vec<_>>().join(" ")
}

/// A record of Hill against Moss, with further `tags`.
pub(crate) fn record(tags: &str, movetext: &str) -> String {
    format!("[White \"Hill, Jonas\"]\n[Black \"Moss, Eva\"]\n{tags}\n\n{movetext}\n\n")
}

fn unique(records: &[&str]) -> String {
    piped(records.concat(), &["filter", "--unique"]).ok()
}

/// How many games there are in records with these tags and plies.
fn games(records: &[(&str, usize)]) -> usize {
    let lines: Vec<_> = records.iter().map(|it| line(it.1) + " *").collect();
    let records: Vec<_> = records.iter().zip(&lines).map(|(it, line)| (it.0, &**line)).collect();
    let text = collection(&records).replace("[Event", "[Source");
    piped(text, &["filter", "--unique", "--count"]).ok().trim().parse().unwrap()
}

#[test]
fn the_longer_the_moves_the_less_the_tags_must_say() {
    let [may, june] = ["Date=2020.05.04;Round=1", "Date=2020.06.??"];
    for (records, count) in [
        ([(may, 40), (june, 40)], 1),
        ([(may, 40), ("Date=2021.05.04", 40)], 2),
        ([(may, 39), (june, 39)], 2),
        ([(may, 44), (june, 42)], 2),
        ([(may, 44), ("Date=2020.??.??;Round=01.3", 20)], 1),
        ([(may, 30), ("Round=2", 30)], 2),
        ([(may, 44), (may, 19)], 2),
        ([(may, 19), (may, 19)], 1),
        ([(may, 0), ("Date=2020.05.04;Round=3", 0)], 2),
        ([(may, 19), ("Date=2020.05.04", 19)], 2),
        ([("Round=1;Board=3", 0), ("Round=1;Board=4", 0)], 2),
        ([("Round=1;Board=3", 0), ("Round=1", 0)], 1),
        ([("Board=3", 44), ("Board=4", 44)], 1),
        ([("Black=bye;WhiteTeam=Lund", 0), ("Black=bye;WhiteTeam=Oslo", 0)], 2),
        ([("White=Hill;WhiteTeam=Lund", 0), ("White=Hill;WhiteTeam=Lunds SK", 0)], 1),
        ([("Site=https://lichess.org/aaaaaaaa", 44), ("GameId=aaaaaaaa", 44)], 1),
        ([("Site=https://lichess.org/aaaaaaaa", 44), ("GameId=bbbbbbbb", 44)], 2),
        (
            [
                ("Link=https://chess.com/game/live/1", 44),
                ("Link=https://chess.com/game/live/2", 44),
            ],
            2,
        ),
        ([("White=Ding Liren", 44), ("White=Ding,L;Black=NN", 44)], 1),
        ([("White=Hill, Jon", 44), ("White=Hill, Pia", 44)], 2),
        ([("White=Hill, Jon", 44), ("Black=Hill, Jon", 44)], 2),
        ([("White=Korchnoi;WhiteFideId=7", 44), ("White=Kortschnoj;WhiteFideId=7", 44)], 1),
        ([("White=Hill;WhiteFideId=7", 44), ("White=Hill;WhiteFideId=8", 44)], 2),
    ] {
        assert_eq!(games(&records), count, "{records:?}");
    }
}

#[test]
fn a_copy_gives_its_notes_among_games_that_are_replayed_together() {
    let others: String =
        (1..40).map(|plies| format!("[White \"Lind\"]\n\n{} *\n\n", line(plies))).collect();
    let plain = record("", &format!("{} *", line(44)));
    for ending in [" {A note} *", "! *", "?? *", " * {A note}", " * ; A note"] {
        let noted = record("", &(line(44) + ending));
        let alone = unique(&[&plain, &noted]);
        assert!(alone.contains(ending), "{alone}");
        assert!(unique(&[&others, &plain, &noted, &others]).ends_with(&alone), "{ending}");
    }
}

#[test]
fn a_year_alone_does_not_join_records_from_other_places_or_with_other_endings() {
    let count = |date: &str, records: [(&str, &str, usize, &str); 2]| {
        let records = records.map(|(event, site, plies, result)| {
            let tags = format!("[Event \"{event}\"] [Site \"{site}\"] [Date \"{date}\"]");
            record(&format!("{tags} [Result \"{result}\"]"), &format!("{} {result}", line(plies)))
        });
        piped(records.concat(), &["filter", "--unique", "--count"]).ok().trim().to_owned()
    };
    let draw = ("Cup", "Malmö", 30, "1/2-1/2");
    for (other, games) in [
        (("Open", "Oslo", 30, "1/2-1/2"), "2"),
        (("Open", "Oslo", 44, "1/2-1/2"), "2"),
        (("Cup", "Malmö", 44, "1-0"), "2"),
        (("Cup", "Malmö", 30, "1-0"), "1"),
        (("Cup", "Malmö", 24, "*"), "1"),
        (("Cup", "Oslo", 44, "1/2-1/2"), "1"),
        (("5th Cup", "9, MALMOE SWE", 44, "1/2-1/2"), "1"),
        (("Study", "https://lichess.org/study/abcdefgh", 44, "1/2-1/2"), "1"),
        (("?", "Oslo", 44, "1/2-1/2"), "1"),
    ] {
        assert_eq!(count("1996.??.??", [draw, other]), games, "{other:?}");
        assert_eq!(count("1996.05.04", [draw, other]), "1", "{other:?}");
    }
}

#[test]
fn a_record_that_fits_two_games_stays_wherever_it_stands() {
    for mut records in [
        [("White=Hill,J", 44), ("White=Hill, Jonas", 44), ("White=Hill, Julia", 44)],
        [("", 44), ("Date=2020", 44), ("Date=2021", 44)],
        [("", 24), ("Round=1", 30), ("Round=2", 36)],
    ] {
        for _ in 0..3 {
            records.rotate_left(1);
            assert_eq!(games(&records), 3, "{records:?}");
        }
    }
}

#[test]
fn many_games_with_one_main_line_each_find_their_own_copy() {
    let surname = |number: u8| {
        format!("Van{}{}", char::from(b'f' + number / 15), char::from(b'f' + number % 15))
    };
    let spellings = (0..200)
        .map(surname)
        .flat_map(|it| [format!("White={it}, Jonas"), format!("White=J. {it}")]);
    let tags: Vec<_> = spellings.collect();
    assert_eq!(games(&tags.iter().map(|it| (it.as_str(), 0)).collect::<Vec<_>>()), 200);
}

#[test]
fn a_complete_record_is_copied_to_where_the_first_stood() {
    let other = "[White \"Other\"]\n\n1. d4 *\n\n";
    let cut_off = record("[Round \"1\"]", &format!("{} {{so  far}} *", line(24)));
    let whole = line(44).replacen("Re8", "Re8 {so\nfar}", 1).replacen("e5", "e5!  (c5)", 1);
    let whole = record("[Annotator \"Ann\"]", &format!("{whole} 1-0")).replace('\n', "\r\n");
    let all = [&cut_off, other, &whole].concat();
    let run = piped(&all, &["filter", "--unique"]);
    assert_eq!(run.out, [&whole, other].concat());
    assert!(
        run.err.contains("dropped 1 record") && run.err.contains("improved 1 game"),
        "{}",
        run.err
    );
    assert_eq!(piped(&all, &["filter", "--unique", "--invert"]).ok(), cut_off);
    assert_eq!(piped(&all, &["filter", "--unique", "--limit", "1"]).ok(), whole);
    assert_eq!(piped(&all, &["filter", "--unique", "--skip", "1"]).ok(), other);
    let columns = ["analyze", "--unique", "--columns", "game,line,plies,result"];
    assert_eq!(piped(&all, &columns).ok(), "game,line,plies,result\n1,1,44,1-0\n2,7,1,*\n");
}

#[test]
fn the_notes_and_tags_of_all_records_are_merged() {
    let first = record(
        "[WhiteElo \"2310\"]\n[PlyCount \"22\"]",
        &format!("{} (Bb7 Bc2) {{end}} *", line(22)),
    );
    let second = line(24).replacen("e5", "e5 $1 {open} (c5 Nf3)", 1) + " 1-0";
    let third = line(24).replacen("e5", "e5 {open} {old} (c5 c3)", 1) + " *";
    let merged = unique(&[&first, &record("[Date \"2020.05.04\"]", &second), &record("", &third)]);
    let words = merged.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in [
        "[WhiteElo \"2310\"]",
        "[Date \"2020.05.04\"]",
        "1. e4 e5 $1 {open} {old} (1... c5 2. Nf3 (2. c3)) 2. Nf3",
        "(11... Bb7 12. Bc2) {end} 12. Bc2 Re8 1-0",
    ] {
        assert!(words.contains(part), "{part} is not in {words}");
    }
    assert!(!merged.contains("PlyCount"));
    assert_eq!(unique(&[&merged, &first, &record("", &third)]), merged);
}

#[test]
fn the_latest_result_counts_and_is_told() {
    let with = |result: &str| record(&format!("[Result \"{result}\"]"), &format!("e4 e5 {result}"));
    let [won, lost, open] = ["1-0", "0-1", "*"].map(with);
    assert_eq!(unique(&[&won, &lost, &open]), lost);
    assert_eq!(unique(&[&won, &lost, &won]), won);
    let annotated = won.replace("e5", "e5 {level}");
    let run = piped(annotated + &lost, &["filter", "--unique"]);
    assert!(run.out.contains("[Result \"0-1\"]") && run.out.contains("{level} 0-1"), "{}", run.out);
    let told = "- (game 1): Hill, Jonas - Moss, Eva: the latest record has 0-1, which counts";
    assert!(run.err.contains(told), "{}", run.err);
}

#[test]
fn a_broken_record_goes_only_if_it_adds_nothing() {
    let [plain, noted, other] =
        ["e4 e5 Ke3 b6 *", "e4 {a} e5 Ke3 b6 *", "e4 e5 Ke3 a6 *"].map(|it| record("", it));
    assert_eq!(unique(&[&plain, &noted, &other]), [noted.as_str(), &other].concat());
    let [sound, broken] = ["e4 {a} e5 *", "e4 e5 (Ke3 {b}) *"].map(|it| record("", it));
    assert_eq!(unique(&[&broken, &sound]), [broken, sound].concat());
}

#[test]
fn a_merged_game_is_read_in_english_whatever_the_language_of_its_records() {
    let records = ["Sf3 {a} d5 *", "Sf3 d5 {b} *"].map(|it| record("", it)).concat();
    let text = piped(records, &["fmt", "--unique", "--pieces", "de", "--no-tags"]).ok();
    assert_eq!(text, "1. Nf3 {a} 1... d5 {b} *\n\n");
}

#[test]
fn conditions_choose_the_records_first() {
    let games = [("White=Hill", "e4 *"), ("White=Moss", "e4 *")];
    assert_eq!(chosen(&games, &["--unique", "--player", "Moss"]), [1]);
    let all = [record("", "e4 *"), record("", "e4 {a} *")].concat();
    let columns = ["analyze", "--unique", "--player", "Moss", "--columns", "player_color"];
    assert_eq!(piped(all, &columns).ok(), "player_color\nblack\n");
}

#[test]
fn files_pipes_indexes_and_threads_give_the_same_games() {
    let game = |number: usize, plies, note| {
        record(&format!("[Round \"{number}\"]"), &format!("{} {note} *", line(plies)))
    };
    let first: String = (0..1_500).map(|number| game(number, 30, "")).collect();
    let later: String = (0..1_500).step_by(7).map(|number| game(number, 26, "{note}")).collect();
    let scratch = Scratch::new();
    scratch
        .write("a.pgn", &first)
        .write("b.pgn", &later)
        .run(&["index", "a.pgn", "-o", "a.pgn.zst"])
        .ok();
    let wanted = scratch.pipe(first + &later, &["filter", "--unique", "-j1"]).ok();
    assert_eq!((wanted.matches("[White").count(), wanted.matches("{note}").count()), (1_500, 215));
    for input in ["a.pgn", "a.pgn.zst"] {
        let mut command =
            scratch.command(&["filter", "--unique", "-j3", "--player", "Hill", input, "b.pgn"]);
        let output = command.env("PGNKIT_BLOCK_SIZE", "1000").output().unwrap();
        assert!(output.stdout == wanted.as_bytes(), "{input}");
    }
    let run =
        scratch.run(&["filter", "--unique", "--count", "a.pgn", "none.pgn", "b.pgn"]).exits(2);
    assert_eq!((run.out.as_str(), run.err.matches("none.pgn").count()), ("1500\n", 1));
}
