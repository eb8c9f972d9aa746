//! CSV, TSV, JSON Lines and Parquet.

use std::fs::{self, File};

use parquet::basic::ColumnOrder;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use serde_json::{Value, json};

use super::OPERA;
use crate::support::{Scratch, piped};

/// A tag's value as it is written and as it is meant, and whether a spreadsheet would run it.
const TEXTS: [(&str, &str, bool); 18] = [
    ("Réti, R.", "Réti, R.", false),
    (r#"\"Doc\" C:\\"#, r#""Doc" C:\"#, false),
    ("a\tb\x01", "a\tb\x01", false),
    ("thirty-two bytes, and then a few, too", "thirty-two bytes, and then a few, too", false),
    ("?!", "?!", false),
    ("-", "-", false),
    ("+4", "+4", false),
    ("-0.5", "-0.5", false),
    ("-inf", "-inf", true),
    ("=1+1", "=1+1", true),
    ("@a, b", "@a, b", true),
    ("\tx", "\tx", true),
    ("＝1+1", "＝1+1", true),
    ("＋a", "＋a", true),
    ("－a", "－a", true),
    ("＠a", "＠a", true),
    ("'=1", "'=1", true),
    ("'t Hart", "'t Hart", false),
];

fn games_of_texts() -> String {
    TEXTS.map(|(written, ..)| format!("[Event \"{written}\"]\n\n1. e4 *\n\n")).concat()
}

#[test]
fn csv_and_tsv_read_back_with_formulas_guarded_unless_raw() {
    for (option, delimiter, guards) in
        [("--format=csv", b',', true), ("--format=tsv", b'\t', true), ("--raw-text", b',', false)]
    {
        let table = piped(games_of_texts(), &["analyze", "--columns", "event,plies", option]).ok();
        let mut reader =
            csv::ReaderBuilder::new().delimiter(delimiter).from_reader(table.as_bytes());
        let events: Vec<_> = reader.records().map(|row| row.unwrap()[0].to_owned()).collect();
        let guard = |is_formula| if guards && is_formula { "'" } else { "" };
        assert_eq!(events, TEXTS.map(|(_, text, is_formula)| [guard(is_formula), text].concat()));
    }
}

#[test]
fn a_cell_that_a_spreadsheet_might_split_is_quoted_in_every_table() {
    let game = "[White \"x;=1+1\"] [Black \"y\t=2\"] 1. e4 1-0";
    for command in [&["analyze"][..], &["stats", "--by=player"], &["standings"]] {
        for format in ["--format=csv", "--format=tsv"] {
            let table = piped(game, &[command, &[format]].concat()).ok();
            assert!(table.contains("\"x;=1+1\"") && table.contains("\"y\t=2\""), "{table}");
        }
    }
}

#[test]
fn json_has_plain_text_and_real_types() {
    let args = ["analyze", "--format", "jsonl", "--columns", "event,plies,valid,error"];
    let wanted =
        TEXTS.map(|(_, text, _)| json!({"event": text, "plies": 1, "valid": true, "error": null}));
    assert_eq!(piped(games_of_texts(), &args).json_lines(), wanted);
}

#[test]
fn a_lone_empty_cell_is_no_blank_line() {
    assert_eq!(piped("e4 *", &["analyze", "--columns", "white"]).ok(), "white\n\"\"\n");
}

#[test]
fn numbers_of_every_length_are_written_whole() {
    let values = [-100_000, -100, -99, -1, 0, 9, 10, 999, 1_000, 1_001, 20_304, 1_000_000];
    let games: String =
        values.map(|cp| format!("e4 {{[%eval {:.2}]}} *\n", f64::from(cp) / 100.0)).concat();
    assert_eq!(super::move_rows(&games, "eval_cp"), values.map(|cp| cp.to_string()));
}

/// The default columns of a move are written in one call, and in another order one at a time.
#[test]
fn the_default_columns_of_a_move_are_the_same_together_as_apart() {
    let rare = "[TimeControl \"1800+0\"]\n\n1. e4 {[%clk 0:29:59.3] [%eval -12.4]} -- {[%clk 0:03:00]} \
        2. e5 f5 3. exf6 e6 4. fxg7 Ke7 5. gxf8=Q+ *\n\n[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 a6 3. @e6 *\n\n";
    let (scratch, games) = (Scratch::new(), [OPERA, rare].concat());
    for (format, delimiter) in [("csv", ','), ("tsv", '\t')] {
        let [together, apart] = ["default,nags", "fen,default,nags"].map(|columns| {
            let args = ["analyze", "--per=move", "--format", format, "--columns", columns];
            scratch.pipe(&games, &[&args[..], &["-o", "table"]].concat()).ok();
            let cells = |line: &str| Vec::from_iter(line.split(delimiter).map(String::from));
            Vec::from_iter(scratch.read("table").lines().map(cells))
        });
        assert_eq!([together.len(), apart.len()], [1 + 33 + 9 + 5; 2]);
        for (together, mut apart) in together.into_iter().zip(apart) {
            apart.split_last_mut().unwrap().1.rotate_left(1);
            assert_eq!(together, apart);
        }
    }
}

/// Once the lanes are at work, a game without comments gets its rows from the moves that they found.
#[test]
fn a_game_has_the_same_rows_late_in_a_file_as_alone() {
    let movetexts = [
        "1. e4 d5 2. e5 f5 3. exf6 Nc6 4. fxg7 Bf5 5. gxh8=N! Qd7 6. Nf3 O-O-O 7. Be2 a6 8. O-O *",
        "1. f3 e5 2. g4 Qh4# 0-1",
        "1. d4 {[%clk 0:01:00]} d5 *",
        "1. c4 c5 * {[%eval 0.3]}",
        "1. Nf3 ;[%eval 0.1]\nNf6 *",
    ];
    let scratch = Scratch::new();
    let games = movetexts.map(|movetext| format!("[Event \"A\"]\n\n{movetext}\n\n"));
    for columns in ["ply,san,uci,captured,checkmate,white_material,clock,eval_cp,fen", "san,nags"] {
        let args = ["analyze", "--per=move", "--format=jsonl", "--columns", columns];
        let rows = |games: &str| scratch.pipe(games, &args).json_lines();
        let alone = games.each_ref().map(|game| rows(game));
        let order = [0, 1, 0, 2, 0, 1, 3, 1, 0, 4].repeat(5);
        let expected = Vec::from_iter(order.iter().flat_map(|&index| alone[index].clone()));
        assert_eq!(expected.len(), 5 * (4 * 15 + 3 * 4 + 3 * 2));
        assert_eq!(rows(&String::from_iter(order.iter().map(|&index| &*games[index]))), expected);
    }
}

#[test]
fn the_suffix_sets_the_format_unless_one_is_named() {
    let scratch = Scratch::new();
    for (name, options, table) in [
        ("a.TSV", &[][..], "game\tplies\n1\t33\n"),
        ("a.jsonl", &[], "{\"game\":1,\"plies\":33}\n"),
        ("a.txt", &[], "game,plies\n1,33\n"),
        ("a.parquet", &["--format", "csv"], "game,plies\n1,33\n"),
    ] {
        scratch
            .pipe(OPERA, &[&["analyze", "--columns", "game,plies", "-o", name], options].concat())
            .ok();
        assert_eq!(scratch.read(name), table);
    }
}

fn read_parquet(scratch: &Scratch, name: &str) -> Vec<Value> {
    let cell = |field: &Field| match field {
        Field::Null => Value::Null,
        Field::Bool(value) => json!(value),
        Field::Long(value) => json!(value),
        Field::Double(value) if value.fract() == 0.0 => json!(*value as i64),
        Field::Double(value) => json!(value),
        Field::Str(value) => json!(value),
        other => panic!("{other:?}"),
    };
    let reader = SerializedFileReader::new(File::open(scratch.path(name)).unwrap()).unwrap();
    let rows = reader.get_row_iter(None).unwrap().map(Result::unwrap);
    rows.map(|row| row.get_column_iter().map(|(name, field)| (name.clone(), cell(field))).collect())
        .collect()
}

#[test]
fn parquet_holds_the_same_rows_as_json() {
    let scratch = Scratch::new();
    let timed = "[TimeControl \"60+0.5\"]\n\n1. e4 {[%clk 0:00:59.3] [%eval -0.4]} Ke3 1/2-1/2\n\n";
    for games in [[OPERA, timed, &games_of_texts()].concat(), String::new()] {
        for per in ["game", "move"] {
            let args = ["analyze", "--per", per, "--columns", "all,tag:ECO"];
            scratch.pipe(&games, &[&args[..], &["-o", "a.parquet"]].concat()).ok();
            let json = scratch.pipe(&games, &[&args[..], &["--format", "jsonl"]].concat());
            assert_eq!(read_parquet(&scratch, "a.parquet"), json.json_lines());
        }
    }
}

#[test]
fn parquet_keeps_values_and_bounds_over_many_pages() {
    let scratch = Scratch::new();
    // Events never repeat, so their dictionary is given up. The other tags have runs and gaps.
    let game = |number: usize| {
        let (event, site) =
            (format!("{number:05}{}", "é".repeat(40)), "x".repeat(number / 40 % 12));
        let elo = if number.is_multiple_of(7) { 0 } else { 1_000 + number % 900 };
        let moves = if number.is_multiple_of(11) { "Ke3" } else { "e4" };
        format!("[Event \"{event}\"]\n[Site \"{site}\"]\n[WhiteElo \"{elo}\"]\n\n1. {moves} *\n\n")
    };
    scratch.write("a.pgn", (0..17_001).map(game).collect::<String>());
    let args = ["analyze", "a.pgn", "--columns", "game,event,site,white_elo,valid,round"];
    scratch.pipe("", &[&args[..], &["-o", "a.parquet"]].concat()).ok();
    let json = scratch.pipe("", &[&args[..], &["--format", "jsonl"]].concat()).json_lines();
    assert!(read_parquet(&scratch, "a.parquet") == json);

    let reader = SerializedFileReader::new(File::open(scratch.path("a.parquet")).unwrap()).unwrap();
    let of_column = |index| reader.metadata().row_group(0).column(index).statistics().unwrap();
    let bounds = |index| [of_column(index).min_bytes_opt(), of_column(index).max_bytes_opt()];
    assert_eq!(bounds(0), [Some(&1_i64.to_le_bytes()[..]), Some(&17_001_i64.to_le_bytes())]);
    let cut = [format!("00000{}", "é".repeat(29)), format!("17000{}ê", "é".repeat(28))];
    assert_eq!(bounds(1), cut.each_ref().map(|text| Some(text.as_bytes())));
    assert_eq!(bounds(2), [Some(&b"x"[..]), Some(b"xxxxxxxxxxx")]);
    assert_eq!(bounds(4), [Some(&[0][..]), Some(&[1])]);
    assert_eq!((bounds(5), of_column(5).null_count_opt()), ([None, None], Some(17_001)));
}

#[test]
fn the_bytes_are_the_same_for_any_threads_and_chunks() {
    let scratch = Scratch::new();
    // More than a batch of Parquet, and one game whose rows are written in several pieces.
    let endless = "Nf3 Nf6 Ng1 Ng8 ".repeat(4_000);
    scratch.write("a.pgn", format!("{0}{endless}*\n\n{0}", OPERA.repeat(20)));
    for (per, name) in [("game", "a.csv"), ("move", "a.csv"), ("move", "a.parquet")] {
        let [one, many] = [("-j1", "1000000"), ("-j4", "700")].map(|(threads, block_size)| {
            let args = [
                "analyze",
                "a.pgn",
                "--per",
                per,
                "--columns=game,line,plies,default",
                threads,
                "-o",
                name,
            ];
            assert!(
                scratch
                    .command(&args)
                    .env("PGNKIT_BLOCK_SIZE", block_size)
                    .status()
                    .unwrap()
                    .success()
            );
            fs::read(scratch.path(name)).unwrap()
        });
        assert!(one == many, "{per} {name}");
    }
    assert_eq!(scratch.read("a.csv").lines().count(), 1 + 16_000 + 40 * 33);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_in_the_same_words_for_parquet() {
    let scratch = Scratch::new();
    let mut random = fastrand::Rng::with_seed(1);
    let game = |_| {
        let event = String::from_iter(std::iter::repeat_with(|| random.alphanumeric()).take(200));
        format!("[Event \"{event}\"]\n\n1. e4 *\n\n")
    };
    // The table is large enough to be passed on before its footer.
    scratch.write("a.pgn", (0..3_000).map(game).collect::<String>());
    let [csv, parquet] = ["csv", "parquet"].map(|format| {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let mut command = scratch.command(&["analyze", "a.pgn", "--format", format]);
        let output = command.stdout(full).output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    });
    assert!(csv.1.contains("No space left"), "{csv:?}");
    assert_eq!(parquet, csv);
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_neither_parquet_nor_control_characters() {
    use crate::play::terminal::Terminal;

    let scratch = Scratch::new();
    scratch.write("a.pgn", "[Event \"\x1b[2Jx\"]\n\n1. e4 *");
    let mut parquet = Terminal::run(&scratch, &["analyze", "a.pgn", "--format", "parquet"]);
    assert!(parquet.exits(2).text().contains("not for a terminal"));
    let mut csv = Terminal::run(&scratch, &["analyze", "a.pgn", "--columns", "event"]);
    assert!(csv.exits(0).text().contains("␛[2Jx"));
}

#[test]
fn parquet_marks_doubles_with_the_order_that_old_readers_know() {
    let scratch = Scratch::new();
    for columns in ["white_score", "all"] {
        scratch.pipe("1. e4 1-0", &["analyze", "--columns", columns, "-o", "t.parquet"]).exits(0);
        let file = std::fs::File::open(scratch.path("t.parquet")).unwrap();
        let reader = SerializedFileReader::new(file).unwrap();
        let orders = reader.metadata().file_metadata().column_orders().unwrap();
        assert!(orders.iter().all(|order| matches!(order, ColumnOrder::TYPE_DEFINED_ORDER(_))));
    }
}
