//! Commands that a program runs on bytes in memory.

use std::io::{Cursor, ErrorKind};

use pgnkit::Invocation;

use crate::support::piped;

const GAMES: &[u8] =
    b"[White \"Ren\xe9\"]\n[Black \"Bo\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 1-0\n\n\
    [White \"Bo\"]\n[Black \"Al\"]\n\n1. e4 e5 2. Nf4 Nc6 3. Nxe5 Nxe5 0-1\n";

#[test]
fn a_program_gets_the_output_the_notices_and_the_status_of_the_command() {
    for (line, input) in [
        ("validate", GAMES),
        ("repair --accept best", GAMES),
        ("fmt", GAMES),
        ("fmt --to html", GAMES),
        ("analyze --per move", GAMES),
        ("standings --format html", GAMES),
        ("stats", GAMES),
        ("filter --limit 1", GAMES),
        ("merge", GAMES),
        ("validate", b"\0\0\0\x01"),
        ("moves", b"4k3/8/8/8/8/8/8/4K3 w K\nnonsense\n"),
        ("show --format svg", b"startpos\n"),
    ] {
        let args: Vec<_> = line.split(' ').chain(["-"]).collect();
        let invocation = Invocation::new(&args[1..]).stdin("-", Cursor::new(input));
        let monitor = invocation.monitor();
        let (status, out) = invocation.run(args[0], Vec::new()).unwrap();
        let err: String =
            monitor.take_notices().iter().map(|it| format!("pgnkit: {it}\n")).collect();
        let wanted = piped(input, &args).exits(status.into());
        assert_eq!((String::from_utf8_lossy(&out).into(), err), (wanted.out, wanted.err), "{line}");
    }
}

#[test]
fn a_program_s_run_writes_no_file_and_asks_nothing() {
    for line in ["fmt -o a.pgn -", "fmt -i a.pgn", "repair --interactive a.pgn", "play", "help"] {
        let args: Vec<_> = line.split(' ').collect();
        let error = Invocation::new(&args[1..]).run(args[0], Vec::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported, "{line}");
    }
}

#[test]
fn batches_hold_all_rows_whatever_their_size() {
    use pgnkit::{TypedColumn, Values};

    let batches = |rows| {
        let games = Cursor::new("1. e4 {[%clk 0:00:01.5]} d5 2. exd5 *\n\n".repeat(1_000));
        let args = ["-", "--per=move", "--columns=captured,clock,ply,check,fen,default"];
        let mut batches = Vec::new();
        let keep = |batch| {
            batches.push(batch);
            std::ops::ControlFlow::Continue(())
        };
        Invocation::new(args).stdin("-", games).batches(rows, keep).unwrap();
        batches
    };
    let [whole] = <[Vec<TypedColumn>; 1]>::try_from(batches(None)).unwrap();
    assert_eq!(whole[0].is_known, [false, false, true].repeat(1_000));
    assert_eq!(whole[1].values, Values::Decimal([1.5, 0.0, 0.0].repeat(1_000)));
    assert_eq!(whole[2].values, Values::Integer([1, 2, 3].repeat(1_000)));

    let mut parts = batches(Some(1_400));
    assert!(parts.iter().map(|part| part[0].is_known.len()).eq([1_400, 1_400, 200]));
    let mut joined = parts.remove(0);
    for part in &parts {
        joined.iter_mut().zip(part).for_each(|(column, more)| column.append(more));
    }
    assert!(joined == whole);
}
