//! Dealing games into files.

use std::fs;

use super::{collection, indices};
use crate::support::Scratch;

fn listing(scratch: &Scratch, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(scratch.path(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn players() -> Scratch {
    let scratch = Scratch::new();
    let games = [
        ("White=a", "1. e4 *"),
        ("White=../A", "*"),
        ("White=A", "*"),
        ("", "1. d4 *"),
        ("White=a", "*"),
    ];
    scratch.write("in.pgn", collection(&games));
    scratch
}

#[test]
fn each_value_gets_a_file_of_its_own() {
    let scratch = players();
    scratch.run(&["filter", "--split-by", "white", "--out-dir", "by/white", "in.pgn"]).ok();
    assert_eq!(listing(&scratch, "by/white"), ["A~2.pgn", "_.._A.pgn", "a.pgn", "unknown.pgn"]);
    assert_eq!(indices(&scratch.read("by/white/a.pgn")), [0, 4]);
}

#[test]
fn any_game_column_can_part_the_games() {
    let scratch = players();
    scratch.run(&["filter", "--split-by", "plies", "--out-dir", "by", "in.pgn"]).ok();
    assert_eq!(listing(&scratch, "by"), ["0.pgn", "1.pgn"]);
    assert_eq!(indices(&scratch.read("by/1.pgn")), [0, 3]);
    let run = scratch.run(&["filter", "--split-by", "whte", "--out-dir", "no", "in.pgn"]).exits(2);
    assert!(run.err.contains("whte") && !scratch.path("no").exists(), "{}", run.err);
}

#[test]
fn parts_are_numbered_in_input_order() {
    let scratch = players();
    scratch.run(&["filter", "--split-every=2", "--skip=1", "--out-dir=parts", "in.pgn"]).ok();
    assert_eq!(listing(&scratch, "parts"), ["part-0001.pgn", "part-0002.pgn"]);
    assert_eq!(indices(&scratch.read("parts/part-0002.pgn")), [3, 4]);
}

#[test]
fn nothing_is_overwritten_unless_forced() {
    let scratch = players();
    scratch.write("parts/part-0002.pgn", "old");
    let split = ["filter", "--split-every", "2", "--out-dir", "parts", "in.pgn"];
    assert!(scratch.run(&split).exits(2).err.contains("--force"));
    assert_eq!(listing(&scratch, "parts"), ["part-0002.pgn"]);
    assert_eq!(scratch.read("parts/part-0002.pgn"), "old");
    scratch.run(&[&split[..], &["--force"]].concat()).ok();
    assert_eq!(indices(&scratch.read("parts/part-0002.pgn")), [2, 3]);
    assert_eq!(listing(&scratch, "parts").len(), 3);
}

#[test]
fn not_even_force_overwrites_an_input() {
    let scratch = Scratch::new();
    let text = collection(&[("White=a", "*"), ("White=b", "*")]);
    let run = scratch.write("b.pgn", &text).run(&[
        "filter",
        "--split-by=white",
        "--out-dir=.",
        "--force",
        "b.pgn",
    ]);
    assert!(run.exits(2).err.contains("also an input"));
    assert_eq!((listing(&scratch, "."), scratch.read("b.pgn")), (vec!["b.pgn".into()], text));
}

#[test]
fn a_failed_run_leaves_nothing_behind() {
    let scratch = players();
    scratch
        .run(&["filter", "--split-every=1", "--out-dir=new/parts", "in.pgn", "missing.pgn"])
        .exits(2);
    assert_eq!(listing(&scratch, "."), ["in.pgn"]);
}

#[test]
fn a_split_replays_only_for_a_column_about_the_play() {
    let scratch = Scratch::new();
    let games = collection(&[("White=unknown", "1. e4 1-0"), ("", "1. e5 *")]);
    for (column, files, replays) in [
        ("white", ["unknown.pgn", "unknown~2.pgn"], false),
        ("game", ["1.pgn", "2.pgn"], false),
        ("plies", ["0.pgn", "1.pgn"], true),
        ("result", ["1-0.pgn", "_.pgn"], true),
        ("error", ["illegal-move.pgn", "unknown.pgn"], true),
    ] {
        let run = scratch.pipe(&games, &["filter", "--split-by", column, "--out-dir", column]);
        assert_eq!(run.exits(0).err.contains("invalid game"), replays, "{column}");
        assert_eq!(listing(&scratch, column), files);
    }
    assert_eq!(indices(&scratch.read("white/unknown.pgn")), [1]);
}

#[cfg(unix)]
#[test]
fn a_forced_part_follows_a_link_and_keeps_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let scratch = Scratch::new();
    scratch.write("kept.pgn", "old").write("parts/notes", "");
    std::fs::set_permissions(scratch.path("kept.pgn"), PermissionsExt::from_mode(0o600)).unwrap();
    symlink("../kept.pgn", scratch.path("parts/part-0001.pgn")).unwrap();
    let args = ["filter", "--split-every", "1", "--out-dir", "parts", "--force"];
    scratch.pipe("1. e4 *", &args).ok();
    assert!(scratch.path("parts/part-0001.pgn").is_symlink());
    assert_eq!(scratch.read("kept.pgn").trim(), "1. e4 *");
    assert_eq!(scratch.path("kept.pgn").metadata().unwrap().permissions().mode() & 0o777, 0o600);

    symlink("../kept.pgn", scratch.path("parts/part-0002.pgn")).unwrap();
    assert!(scratch.pipe("1. d4 *\n1. c4 *", &args).exits(2).err.contains("are one file"));
    assert_eq!(scratch.read("kept.pgn").trim(), "1. e4 *");
}
