//! The library's `Table` and `Filter`, held to the command.

use std::io::ErrorKind;
use std::ops::ControlFlow;

use pgnkit::{Filter, State, Table, Value};
use serde_json::{Value as Json, json};

use super::columns::GAMES;
use crate::support::Scratch;

fn json_rows(table: &Table, scratch: &Scratch) -> Vec<Json> {
    let to_json = |value: &Value| match *value {
        Value::Boolean(value) => json!(value),
        Value::Integer(value) => json!(value),
        Value::Decimal(value) if value.fract() == 0.0 => json!(value as i64),
        Value::Decimal(value) => json!(value),
        value => json!(value.as_str()),
    };
    let mut rows = Vec::new();
    let run = table.run([scratch.path("games.pgn")], |row| {
        rows.push(table.columns().map(|(name, _)| name).zip(row.iter().map(to_json)).collect());
        ControlFlow::Continue(())
    });
    run.unwrap();
    rows
}

fn command_rows(args: &[&str], scratch: &Scratch) -> Vec<Json> {
    let path = scratch.path("games.pgn");
    let command = ["analyze", path.to_str().unwrap(), "--format", "jsonl"];
    scratch.run(&[&command, args].concat()).exits(0).json_lines()
}

#[test]
fn a_table_has_the_command_s_rows() {
    let scratch = Scratch::new();
    scratch.write("games.pgn", GAMES);
    for (builder, per) in [(Table::per_game(), "game"), (Table::per_move(), "move")] {
        let table = builder.columns(["all", "tag:Event"]).build().unwrap();
        let wanted = command_rows(&["--per", per, "--columns", "all,tag:Event"], &scratch);
        assert_eq!(json_rows(&table, &scratch), wanted);
    }
}

#[test]
fn each_condition_chooses_its_games() -> std::io::Result<()> {
    let scratch = Scratch::new();
    scratch.write(
        "games.pgn",
        format!("{GAMES}\n[White \"Bob\"] [Black \"Ann\"] f3 e5 g4 Qh4# 0-1\n"),
    );
    let all = Filter::new;
    for (filter, wanted) in [
        (all().player("ann")?.player("cy")?, &[3][..]),
        (all().white("Bob")?, &[2, 4]),
        (all().black("Bob")?, &[1]),
        (all().min_elo(1500).max_elo(1600), &[1]),
        (all().max_elo(1599), &[]),
        (all().since("2020-05")?.until("2020")?, &[1]),
        (all().result("*,1-0")?, &[3]),
        (all().eco("A00,B")?, &[1]),
        (all().tag("Termination~^N")?, &[2]),
        (all().valid(false), &[3]),
        (all().min_plies(3).max_plies(4), &[2, 4]),
        (all().final_state(State::Checkmate), &[2, 4]),
        (all().starts_with("1. e4 a6")?, &[1, 3]),
        (all().position("rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR")?, &[2, 4]),
        (all().material("KQQR*B*N*P*vKQR*B*N*P*")?, &[1]),
        (all().unique(), &[1, 2, 3]),
        (all().skip(1).limit(2), &[2, 3]),
    ] {
        let rows =
            json_rows(&Table::per_game().columns(["game"]).filter(filter).build()?, &scratch);
        assert_eq!(rows, wanted.iter().map(|game| json!({"game": game})).collect::<Vec<_>>());
    }
    Ok(())
}

#[test]
fn rows_come_in_order_and_end_when_the_callback_breaks() {
    let scratch = Scratch::new();
    scratch.write("games.pgn", GAMES.repeat(3_000));
    let table = Table::per_game().columns(["game"]).threads(4).build().unwrap();
    let mut seen = 0;
    let run = table.run([scratch.path("games.pgn")], |row| {
        seen += 1;
        assert_eq!(row, [Value::Integer(seen)]);
        if seen < 5_000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!((run.ok(), seen), (Some(()), 5_000));
}

#[test]
fn errors_have_the_kind_of_their_cause() {
    let errors = [
        Filter::new().position("8/8").unwrap_err(),
        Filter::new().since("soon").unwrap_err(),
        Table::per_game().columns(["san"]).build().unwrap_err(),
        Table::per_game().columns(["opponent"]).build().unwrap_err(),
        Table::per_game().columns([""; 0]).build().unwrap_err(),
        Table::per_game().filter(Filter::new().min_elo(2).max_elo(1)).build().unwrap_err(),
    ];
    assert_eq!(errors.map(|error| error.kind()), [ErrorKind::InvalidInput; 6]);

    let scratch = Scratch::new();
    scratch.write("games.pgn", GAMES).write("prose.pgn", "Dear reader,\n");
    let table = Table::per_game().build().unwrap();
    for (name, kind) in
        [("missing.pgn", ErrorKind::NotFound), ("prose.pgn", ErrorKind::InvalidData)]
    {
        let (paths, mut rows) = (["games.pgn", name, "games.pgn"].map(|it| scratch.path(it)), 0);
        let run = table.run(paths, |_| {
            rows += 1;
            ControlFlow::Continue(())
        });
        let error = run.unwrap_err();
        assert_eq!((error.kind(), rows), (kind, 3));
        assert!(error.to_string().contains(name), "{error}");
    }
}
