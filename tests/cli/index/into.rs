//! `index --into`, and conditions for `index`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::{bytes_of, indexed};
use crate::filter::unique::{line, record};
use crate::support::{Scratch, fixture};

const BASE: &str = "games.pgn.zst";

fn game(round: usize, plies: usize, note: &str) -> String {
    record(&format!("[Round \"{round}\"]"), &format!("{} {note}*", line(plies)))
}

/// What standard error says when `text` is added.
#[track_caller]
fn add(scratch: &Scratch, text: &str) -> String {
    scratch.pipe(text, &["index", "--into", BASE]).exits(0).err
}

fn text_of(scratch: &Scratch) -> String {
    String::from_utf8(zstd::decode_all(&bytes_of(scratch, BASE)[..]).unwrap()).unwrap()
}

fn names(scratch: &Scratch) -> Vec<String> {
    let entries = fs::read_dir(scratch.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_base_is_made_added_to_and_improved() {
    let scratch = Scratch::new();
    let told = add(&scratch, &[game(1, 24, ""), game(2, 4, ""), game(1, 22, "")].concat());
    assert_eq!(told, "pgnkit: games.pgn.zst: 2 games added, 0 improved, 1 already there\n");
    let week = [game(3, 30, ""), game(1, 30, "{good} "), game(2, 4, "")].concat();
    assert!(add(&scratch, &week).contains("1 game added, 1 improved, 1 already there"));
    assert_eq!(
        text_of(&scratch),
        [game(1, 30, "{good} "), game(2, 4, ""), game(3, 30, "")].concat()
    );
    let before = bytes_of(&scratch, BASE);
    assert!(add(&scratch, &week).contains("0 games added, 0 improved, 3 already there"));
    assert_eq!((bytes_of(&scratch, BASE), names(&scratch)), (before, vec![BASE.to_owned()]));
}

#[test]
fn all_other_text_stays_in_every_frame_and_the_index_answers() {
    let scratch = Scratch::new();
    let old = |round| format!("% before {round}\n{}", game(round, 20 + round % 20, ""));
    let text = (0..600).map(old).collect::<String>() + "[White \"Open\"]\n\n1. d4 {never closed";
    indexed(&scratch, &text);
    let week = [game(5, 44, ""), game(599, 30, ""), game(600, 30, "{new} ")].concat();
    assert!(add(&scratch, &week).contains("1 game added, 1 improved, 1 already there"));
    assert!(text_of(&scratch).starts_with(&text.replace(&game(5, 25, ""), &game(5, 44, ""))));
    let count =
        |condition: &[&str]| scratch.run(&[&["filter", "--count", BASE], condition].concat());
    assert_eq!([count(&[]).out, count(&["--min-plies", "44"]).out], ["602\n", "1\n"]);
    assert_eq!(count(&[]).err, "");
}

#[test]
fn a_better_record_does_not_cost_the_base_its_tags() {
    let scratch = Scratch::new();
    add(&scratch, &record("[WhiteElo \"2310\"]", &format!("{} *", line(40))));
    add(
        &scratch,
        &record("", &format!("{} {{note}} *", line(40))).replace("Hill, Jonas", "Hill,J"),
    );
    let text = text_of(&scratch);
    assert!(["2310", "Hill, Jonas", "{note}"].iter().all(|it| text.contains(it)), "{text}");
}

#[test]
fn a_record_adds_its_tags_and_its_fuller_names() {
    let (scratch, moves) = (Scratch::new(), format!("{} *", line(40)));
    let first = record("[ECO \"C95\"]\n[Site \"Lund\"]\n[WhiteElo \"0\"]", &moves);
    add(&scratch, &first.replace("Hill, Jonas", "Hill,J"));
    let rated = record("[WhiteElo \"2310\"]", &moves);
    assert!(add(&scratch, &rated).contains("0 games added, 1 improved"));
    let text = text_of(&scratch);
    assert!(["2310", "Hill, Jonas", "C95", "Lund"].iter().all(|it| text.contains(it)), "{text}");
    assert!(add(&scratch, &(first + &rated)).contains("0 games added, 0 improved"));
}

#[test]
fn records_that_cannot_be_merged_are_added_only_once() {
    let [sound, broken] = ["e4 {a} e5 *", "e4 e5 (Ke3 {b}) *"].map(|it| record("", it));
    for week in [[&*sound, &broken].concat(), [&*broken, &sound].concat()] {
        let scratch = Scratch::new();
        assert!(add(&scratch, &week).contains("2 games added"));
        assert!(add(&scratch, &week).contains("0 games added, 0 improved, 2 already there"));
        assert_eq!(text_of(&scratch), week);
    }
}

#[test]
fn a_game_with_an_unclosed_comment_is_added_only_once_whatever_lines_follow_it() {
    let scratch = Scratch::new();
    let broken = |end| format!("[Event \"Club\"]\n\n1. e4 {{never closed{end}");
    assert!(add(&scratch, &broken("")).contains("1 game added"));
    for end in ["", "\n", "\r\n\r\n", " \n\n\n"] {
        assert!(add(&scratch, &broken(end)).contains("0 games added, 0 improved, 1 already there"));
    }
    assert!(add(&scratch, &broken(", 1... e5\n")).contains("1 game added"));
}

#[test]
fn the_base_is_no_input_of_its_own() {
    let scratch = Scratch::new();
    let with = |result: &str| record("", &format!("{} {result}", line(40)));
    add(&scratch, &with("1-0"));
    fs::write(scratch.path("corrected.pgn"), with("0-1")).unwrap();
    let add_file = |input| scratch.pipe("", &["index", "--into", BASE, input]).exits(0).err;
    assert!(add_file(".").contains("0 games added, 1 improved, 0 already there"));
    assert!(add_file(BASE).contains("0 games added, 0 improved, 0 already there"));
    assert_eq!(text_of(&scratch), with("0-1"));
}

#[test]
fn a_failed_run_leaves_the_base_as_it_is() {
    let scratch = Scratch::new();
    add(&scratch, &game(1, 4, ""));
    let before = bytes_of(&scratch, BASE);
    scratch.write("new.pgn", game(2, 4, "")).write("a.fen", "4k3/8/8/8/8/8/8/4K3 w - - 0 1\n");
    for bad in ["none.pgn", "a.fen"] {
        let run = scratch.run(&["index", "--into", BASE, "new.pgn", bad]).exits(2);
        assert!(run.err.contains("is left as it is"), "{}", run.err);
        assert_eq!(bytes_of(&scratch, BASE), before);
    }
    for damaged in [&before[..before.len() - 40], b"1. e4 *\n"] {
        scratch.write(BASE, damaged).run(&["index", "--into", BASE, "new.pgn"]).exits(2);
        assert_eq!(bytes_of(&scratch, BASE), damaged);
    }
    assert_eq!(names(&scratch), ["a.fen", BASE, "new.pgn"]);
}

#[test]
fn a_base_whose_text_is_damaged_is_left_as_it_is() {
    let scratch = Scratch::new();
    add(&scratch, &game(1, 24, ""));
    let sound = bytes_of(&scratch, BASE);
    let frame = sound.windows(4).position(|it| it == b"\x28\xb5\x2f\xfd").unwrap();
    // The bytes are in the frame's flags, in the length that it states, and in its text.
    for at in [4, 5, 40] {
        let mut damaged = sound.clone();
        damaged[frame + at] ^= 0xc1;
        scratch.write(BASE, &damaged);
        let run = scratch.pipe(game(1, 30, ""), &["index", "--into", BASE]).exits(2);
        assert!(run.err.contains("is left as it is: its text is damaged"), "{}", run.err);
        assert_eq!(bytes_of(&scratch, BASE), damaged);
    }
}

#[test]
fn a_base_without_a_current_index_gets_one() {
    let scratch = Scratch::new();
    let plain = zstd::encode_all(game(1, 4, "").as_bytes(), 1).unwrap();
    for old in [plain, fs::read(fixture("indexed-v1.pgn.zst")).unwrap()] {
        let text = text_of(scratch.write(BASE, old));
        assert!(add(&scratch, &game(2, 4, "")).contains("1 game added"));
        assert!(text_of(&scratch).starts_with(&text));
        let run = scratch.run(&["filter", "--count", "--tag", "Round=2", "--player", "Moss", BASE]);
        assert_eq!((run.out.as_str(), run.err.as_str()), ("1\n", ""));
    }
}

#[test]
fn a_second_run_waits_for_the_first() {
    let scratch = Scratch::new();
    let lock = File::create(scratch.path(".games.pgn.zst.lock")).unwrap();
    lock.lock().unwrap();
    let runs = [1, 2].map(|round| {
        let name = format!("{round}.pgn");
        let mut command =
            scratch.write(&name, game(round, 4, "")).command(&["index", "--into", BASE, &name]);
        let mut run = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(run.stderr.take().unwrap()).lines();
        assert!(said.next().unwrap().unwrap().contains("waiting for another run"));
        (run, said)
    });
    drop(lock);
    for (mut run, _said) in runs {
        assert!(run.wait().unwrap().success());
    }
    assert_eq!(scratch.run(&["filter", "--count", BASE]).ok(), "2\n");
}

#[test]
fn conditions_choose_what_is_indexed_or_added() {
    let (scratch, games) =
        (Scratch::new(), [game(1, 4, ""), game(2, 6, ""), game(1, 4, "")].concat());
    scratch.pipe(&games, &["index", "--unique", "--max-plies", "4", "-o", BASE]).ok();
    assert_eq!(text_of(&scratch), game(1, 4, ""));
    scratch.pipe(games + &game(3, 8, ""), &["index", "--into", BASE, "--min-plies", "8"]).ok();
    assert_eq!(text_of(&scratch), game(1, 4, "") + &game(3, 8, ""));
}
