//! Tests of the search, on sheets that are written here.

mod replacements;
mod suggestions;

use super::*;
use crate::chess::{Letters, Position, San};
use crate::replay::{EditKind, Replayer, Settings};

/// Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
const OPERA: &str = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 \
    8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 \
    15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0";

/// The first game of `text` as a sheet, and whether it needs repair.
fn examine(text: &str) -> (Result<Sheet, NoReading>, bool) {
    let mut settings = Settings::default();
    crate::export::rewrite_guard::RewriteGuard::prepare(&mut settings.levels);
    let mut replayer = Replayer::new(settings);
    let mut games = replayer.games(text);
    assert!(games.advance(), "{text}");
    let verdict = games.replay(&mut ());
    (Sheet::read(&mut games, &verdict, None), needs_repair(&mut games, &verdict))
}

fn sheet(text: &str) -> Sheet {
    examine(text).0.unwrap()
}

fn best(text: &str, search: &Search) -> Reading {
    let sheet = sheet(text);
    let readings = sheet.readings(search).unwrap();
    assert!(readings.iter().map(|reading| reading.confidence).sum::<f64>() < 1.001);
    let mended = sheet.mended(&readings[0]);
    let (again, is_faulty) = examine(&mended);
    assert!(!is_faulty, "{mended}");
    assert_eq!(
        moves(&again.unwrap().readings(&Search::default()).unwrap()[0]),
        moves(&readings[0])
    );
    readings[0].clone()
}

fn moves(reading: &Reading) -> String {
    reading.plies.iter().map(|ply| ply.san.as_str()).collect::<Vec<_>>().join(" ")
}

fn edits(text: &str) -> Vec<String> {
    best(text, &Search::default()).edits.iter().map(|change| change.edit.to_string()).collect()
}

fn mended(text: &str) -> String {
    let text = sheet(text).mended(&best(text, &Search::default()));
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn cause(text: &str) -> NoReading {
    examine(text).0.and_then(|sheet| sheet.readings(&Search::default())).unwrap_err()
}

fn opera_with(slips: &[(&str, &str)]) -> String {
    slips.iter().fold(OPERA.into(), |text, (right, wrong)| {
        assert!(text.contains(right), "{right}");
        text.replacen(right, wrong, 1)
    })
}

fn without_numbers(text: &str) -> String {
    text.split(' ').filter(|word| !word.ends_with('.')).collect::<Vec<_>>().join(" ")
}

fn assert_is_opera(text: &str, search: &Search) {
    assert_eq!(moves(&best(text, search)) + " 1-0", without_numbers(OPERA), "{text}");
}

#[test]
fn each_kind_of_slip_is_mended() {
    let slips: [&[_]; 7] = [
        &[("Bc4", "Bc5"), ("Nf6", "Nf3"), ("Rd1", "Qd1"), ("Nbd7", "Nd7")],
        &[("Qxf3", "Qx"), ("Bg5", "B5"), ("Nxb8", "NxQ"), ("cxb5", "cb")],
        &[("Bxf3 ", ""), ("10. Nxb5", "10...")],
        &[("13. Rxd7 Rxd7 ", "")],
        &[("8. Nc3 c6", "8. Nc3 c6 8. Nc3 c6")],
        &[("dxe5 Bxf3 5. Qxf3", "Qxf3 Bxf3 5. dxe5")],
        &[("Qe7", "Qe7 draw offered"), ("Rd8#", "Rd8# resigns")],
    ];
    for slips in slips {
        assert_is_opera(&opera_with(slips), &Search::default());
    }
}

#[test]
fn lost_moves_are_found_without_the_help_of_numbers() {
    for lost in ["13. Rxd7 Rxd7 ", "cxb5 "] {
        assert_is_opera(&without_numbers(&opera_with(&[(lost, "")])), &Search::default());
    }
}

#[test]
fn only_errors_and_skipped_moves_need_repair() {
    for sound in [
        "1. e4 e5 2. Nf3 *",
        "1. e4 1. e5 2. Nf3 *",
        "1. e4 e5 7. Nf3 Nc6 3. Bb5 *",
        "1. e4 2. e5 3. Nf3 4. Nc6 *",
    ] {
        assert!(!examine(sound).1, "{sound}");
    }
    for faulty in ["1. e4 e5 2. Nf4 *", "1. e4 e5 3. Bb5 a6 4. Ba4 *", "1. e4 (1. e5) e5 *"] {
        assert!(examine(faulty).1, "{faulty}");
    }
}

#[test]
fn an_edit_has_its_ply_and_its_place_in_the_chunk() {
    let text = "\n\n1. e4 d5 2. exd5 3. Nc3 oops Qa5 *";
    let reading = best(text, &Search::default());
    let [inserted, deleted] = [0, 1].map(|nth| &reading.edits[nth].edit);
    assert_eq!((inserted.ply, &inserted.kind), (4, &EditKind::Insert { san: "Qxd5".into() }));
    assert_eq!(inserted.span, 22..22);
    assert_eq!((deleted.ply, &text[deleted.span.clone()]), (6, "oops"));
}

#[test]
fn tags_comments_and_variations_stay_and_variations_are_mended() {
    let text =
        "[Event \"a\"]\n\n1. e4 e5 2. Nf6! {mine} (2. f4 exf5 3. Nf3) 2... Nc6 3. Nxe5 Nxe5 1-0";
    assert_eq!(
        mended(text),
        "[Event \"a\"] 1. e4 e5 Nf3 {written as Nf6} $1 {mine} ( f4 exf4 {written as exf5} Nf3 ) Nc6 Nxe5 Nxe5 1-0"
    );
}

#[test]
fn a_guess_is_called_a_guess() {
    let text = "1. e4 e5 2. Nf3 3. Bc4 *";
    assert!(mended(text).contains("{a guess: not on the sheet}"));
    let readings = sheet(text).readings(&Search::default()).unwrap();
    assert!(readings.len() == 3 && !readings[0].is_sure());
    assert_eq!(readings[0].plies[3].choices[1].0, readings[1].plies[3].mv);
}

#[test]
fn the_language_is_guessed() {
    let text = "1. e4 e5 2. Sf3 Sc6 3. Lb6 a6 4. Lxc6 dxc6 *";
    assert_eq!(sheet(text).letters(), Letters::German);
    assert_eq!(edits(text), ["3. Bb5 instead of Lb6"]);
}

#[test]
fn the_king_moves_of_an_electronic_board_are_dropped() {
    assert_eq!(edits("1. e4 e5 2. Nf3 Nc6 3. Ke4 Kd5 1-0"), ["3. without Ke4", "3. without Kd5"]);
}

#[test]
fn a_set_up_position_and_chess960_are_read() {
    let ending = "[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1\"]\n\n40... Kh8 41. Rb8# 1-0";
    assert_eq!(edits(ending), ["41. Ra8# instead of Rb8#"]);
    let shuffled = "[Variant \"Chess960\"]\n[FEN \"nrbqnkrb/pppppppp/8/8/8/8/PPPPPPPP/NRBQNKRB w KQkq - 0 1\"]\n\n\
        1. O-O O-O 2. Nb6 Nb6 3. Nc5 *";
    assert_eq!(edits(shuffled), ["2. Nb3 instead of Nb6"]);
}

#[test]
fn a_second_sheet_fills_the_gaps_of_the_first() {
    let first = opera_with(&[("8. Nc3 c6 9. Bg5 b5 ", ""), ("16. Qb8+ Nxb8 17. Rd8# ", "")]);
    let second = sheet(&opera_with(&[("3. d4 Bg4 ", ""), ("Qe6", "Qe3")]));
    assert_is_opera(&first, &Search { second: Some(&second), ..Search::default() });
    assert!(sheet(OPERA).agrees_with(&sheet(OPERA)) && !sheet(OPERA).agrees_with(&second));
}

#[test]
fn answers_fix_the_start_of_the_game() {
    let mut position = Position::START;
    let fixed = ["e4", "e5", "Nh3"].map(|word| {
        let mv = position.resolve(&San::parse(word, Letters::English).unwrap()).unwrap();
        position.play(mv);
        mv
    });
    let (text, search) =
        ("1. e4 e5 2. Nf4 Nc6 3. Bb5 *", Search { fixed: &fixed, ..Search::default() });
    let reading = best(text, &search);
    assert_eq!((moves(&reading).as_str(), reading.edits[0].confidence), ("e4 e5 Nh3 Nc6 Bb5", 1.0));
    let reading = best(text, &Search { inserted: &[2], dropped: &[12], ..search });
    assert_eq!((moves(&reading).as_str(), reading.edits.len()), ("e4 e5 Nh3 Nc6 Bb5", 2));
}

#[test]
fn text_that_has_no_reading_gets_its_cause() {
    assert_eq!(cause("[Event \"a\"]\n\nthe round was played on a Sunday *"), NoReading::NoGame);
    assert_eq!(cause("[Event \"a\"]\n\n1. P-K4 P-K4 2. Kt-KB3 N-QB3 *"), NoReading::Descriptive);
    assert_eq!(cause("[Variant \"Atomic\"]\n\n1. e5 *"), NoReading::Variant);
    assert_eq!(cause("[FEN \"8/8\"]\n\n1. e5 *"), NoReading::UnknownStart);
    assert_eq!(cause("1. e4 (1. d4 e5 *"), NoReading::Damaged);
    assert_eq!(cause(&format!("1. e5 {}*", "Nf3 ".repeat(2000))), NoReading::TooLong);
}

#[test]
fn a_forecast_is_broken_off_only_beyond_the_most_misfits() {
    let sheet = sheet("1. e4 e5 2. Nf4 Nc5 3. Ba7 Bh1 *");
    let misfits = |most| {
        forecast::misfits(&Position::START, sheet.entries(), Default::default(), 6, 0.0, most).later
    };
    let all = misfits(f32::INFINITY);
    assert!(all > 3.0 && misfits(all) == all, "{all}");
    assert!((1.5..2.0).contains(&misfits(1.5)));
}

#[test]
fn random_words_get_a_legal_reading_without_confidence() {
    let mut random = fastrand::Rng::with_seed(1);
    let words =
        ["Nf3", "Qxh7+", "a5", "Rc2", "Kb6", "exd3", "Bg6", "O-O", "h8=Q", "PxP", "--", "K2"];
    for _ in 0..2 {
        let text: Vec<_> = (0..14).map(|_| words[random.usize(..words.len())]).collect();
        assert!(best(&format!("1. e5 {} *", text.join(" ")), &Search::default()).confidence < 0.1);
    }
}
