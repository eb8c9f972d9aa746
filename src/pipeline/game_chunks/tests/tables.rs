//! Tables and JSON with changed bytes, and with odd text in their cells.

use super::survey::{check_table, strict_replayer};
use crate::pgn::{InputKind, push_record_fault};
use crate::replay::{Code, Source};
use crate::{GameReader, InputFormat};

const SEEDS: [&[u8]; 4] = [
    include_bytes!("../../../../fuzz/seeds/table/csv"),
    include_bytes!("../../../../fuzz/seeds/table/lichess"),
    include_bytes!("../../../../fuzz/seeds/table/list"),
    include_bytes!("../../../../fuzz/seeds/table/tree"),
];

#[test]
fn cutting_a_damaged_table_changes_nothing() {
    const SIGNS: &[u8] = b"\"\\,;:\t\n\r []{}()0e-.`#%*\0";
    let (mut random, mut replayer) = (fastrand::Rng::with_seed(1), strict_replayer());
    for seed in SEEDS {
        assert!(check_table(seed, &mut replayer) >= 2);
        for _ in 0..1000 {
            let mut bytes = seed.to_vec();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..bytes.len());
                let end = bytes.len().min(at + random.usize(..3));
                bytes.splice(at..end, random.bool().then(|| SIGNS[random.usize(..SIGNS.len())]));
            }
            check_table(&bytes, &mut replayer);
        }
    }
}

fn random_text(random: &mut fastrand::Rng, pieces: &[&str], most: usize) -> String {
    (0..random.usize(1..=most)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

#[test]
fn any_text_comes_back_as_the_value_of_its_tag() {
    let (random, long) = (&mut fastrand::Rng::with_seed(2), "x".repeat(5000));
    let pieces = ["\"]", "\"][", "\"", "\\", "[", "]", " ", "Word", "“", "”", "{", ";", &long];
    for _ in 0..1000 {
        let name = format!("a{}", random_text(random, &pieces, 6)).trim_end().to_owned();
        let csv = format!("white,black,moves\n\"{}\",b,e4\n", name.replace('"', "\"\""));
        let json = serde_json::json!({"white": name, "black": "b", "moves": "e4"}).to_string();
        let read = |text: &str| {
            let mut games = GameReader::with_format(text.as_bytes(), InputFormat::new());
            let game = games.next().unwrap().unwrap();
            assert_eq!([game.tag("White"), game.tag("Black")], [Some(&*name), Some("b")]);
            assert!(game.is_valid() && game.moves().len() == 1, "{text}");
            game.to_string()
        };
        read(&read(&csv));
        read(&json);
    }
}

#[test]
fn a_record_is_bad_whatever_the_name_of_its_file() {
    let (mut text, mut replayer) = (String::new(), strict_replayer());
    push_record_fault("“My” \"base\" [1].cbg is cut off", &mut text);
    let content = InputKind::GameRecords;
    let mut games = replayer.games(Source { content, ..text.as_str().into() });
    assert!(games.advance());
    assert_eq!(games.replay(&mut ()).error, Some((Code::BadRecord, None)));
}

#[test]
fn a_row_is_read_the_same_after_any_other() {
    #[rustfmt::skip]
    const PIECES: [&str; 24] = [
        "N", "D", "TN", "!?", " ", " ", "e4", "e5", "Nf6", "f3", "1.", "1...", "2.", "…", "(", ")",
        "{", "}", "{a}", "*", "$146", "<br>", "[A \"b\"]", "é",
    ];
    let (random, mut replayer) = (&mut fastrand::Rng::with_seed(3), strict_replayer());
    let mut read_last = |above: &str, row: &str| {
        let (text, mut told) = ([above, row].concat(), String::new());
        let content = InputKind::GameLines;
        let mut games = replayer.games(Source { content, ..text.as_str().into() });
        while games.advance() {
            let verdict = games.replay(&mut ());
            if games.head().start >= above.len() {
                told += &format!("{verdict:?}");
                for it in games.findings().listed() {
                    told += &format!("{} {}", &text[it.span.clone()], it.message);
                }
            }
        }
        told
    };
    assert!(read_last("e4\n", "N").contains("BadToken"));
    for _ in 0..20_000 {
        let [above, row] = [(); 2].map(|()| random_text(random, &PIECES, 3) + "\n");
        assert_eq!(read_last(&above, &row), read_last("", &row), "{above}{row}");
    }
}
