//! What holds of any input.

use fastrand::Rng;
use serde_json::Value;

use super::lenient::Tree;
use crate::support::{Run, Scratch, piped};

/// Names the first line that differs, where `assert_eq!` would print both texts whole.
#[track_caller]
fn assert_same(got: &str, wanted: &str) {
    let differing = got.lines().zip(wanted.lines()).find(|(got, wanted)| got != wanted);
    assert_eq!(differing, None);
    assert_eq!(got.len(), wanted.len());
}

fn games_of(pgn: &str) -> Vec<Value> {
    piped(pgn, &["fmt", "--to", "json"]).json_lines()
}

#[test]
fn a_tree_in_any_lenient_form_formats_to_the_same_text_and_reads_back() {
    let mut random = Rng::with_seed(1);
    let trees: Vec<_> = (0..120).map(|_| Tree::random(&mut random)).collect();
    let mut formatted = |args: &[&str]| {
        let pgn: String = trees.iter().map(|tree| tree.write(&mut random)).collect();
        piped(pgn, &[&["fmt"], args].concat()).ok()
    };
    let text = formatted(&[]);
    assert_same(&formatted(&[]), &text);
    for args in [["--width", "1"], ["--notation", "uci"], ["--notation", "figurine"]] {
        assert_same(&piped(formatted(&args), &["fmt"]).ok(), &text);
    }
    assert_same(&piped(&text, &["fmt"]).ok(), &text);

    let games = games_of(&text);
    assert_eq!(games.len(), trees.len());
    for (game, tree) in games.iter().zip(&trees) {
        assert_eq!(
            [&game["tags"]["White"], &game["result"], &game["moves"]],
            tree.meaning().each_ref()
        );
    }
}

#[rustfmt::skip]
const SOUP: [&str; 48] = [
    " ", " ", " ", "\n", "\n", "\n\n", "\r\n", "\u{feff}", "\u{a0}", ".", "1. e4 ", "1. e4 ", "e5 ", "2. Nf3 ", "-- ", "Ke3 ", "7",
    "(", ")", "(d4)", "{a}", "{ b\n\n% c }", "{", "; d\n", "; { }\n", "%e\n", "\n%f \n", "$1", "!?", "+-", "*", " * ", " 1-0 ", "0-0",
    "word ", "é", "[", "[x]\n", "[Event \"a\"]\n", "[Event \"b\"]", "[White \"A\"]\n", "[note \"1\"]", "[Result \"0-0\"]",
    "[Result \"1-0\"]\n", "[FEN \"8/8/8/8/8/8/8/K7 w\"]", "[FEN \"k7/8/8/8/8/8/4P3/K7 w - - 0 9\"]", "\n[Event \"c\"] ", "\"",
];

fn soup(random: &mut Rng, len: usize) -> String {
    (0..len).map(|_| SOUP[random.usize(..SOUP.len())]).collect()
}

/// Each file of the folder is an input of its own, which saves starting a process for each.
#[test]
fn formatting_token_soup_twice_changes_nothing_and_keeps_its_games() {
    let mut random = Rng::with_seed(2);
    for args in [&[][..], &["--no-comments", "-w5"], &["--split-variations", "--fix"]] {
        let (scratch, mut soups) = (Scratch::new(), Vec::new());
        for index in 0..150 {
            soups.push(format!("{}\n[Event \"z\"] *", soup(&mut random, 5 + index % 40)));
            scratch.write(&format!("soup/{index}.pgn"), &soups[index]);
        }
        let run = |more: &[&str]| scratch.run(&[&["fmt", "soup"], args, more].concat());
        let before = run(&["--to", "json"]).json_lines();
        run(&["--in-place"]).exits(1);
        if let Some(name) = run(&["--check"]).out.lines().next() {
            let index: usize =
                name.trim_matches(char::is_alphabetic)[1..].trim_end_matches('.').parse().unwrap();
            panic!("{:?} with {args:?} is still untidy as {:?}", soups[index], scratch.read(name));
        }
        let after = run(&["--to", "json"]).json_lines();
        // A tag with an unknown value may have been added, to keep two invalid games apart.
        let known_tags = |game: &Value| {
            let mut tags = game["tags"].clone();
            tags.as_object_mut().unwrap().retain(|_, value| value != "?");
            tags
        };
        for (after, before) in after.iter().zip(&before) {
            assert_eq!(
                [&known_tags(after), &after["moves"], &after["comments"]],
                [&known_tags(before), &before["moves"], &before["comments"]]
            );
        }
        assert_eq!(after.len(), before.len());
    }
}

#[test]
fn output_and_reports_do_not_depend_on_threads_or_blocks() {
    let scratch = Scratch::new();
    scratch.write("soup.pgn", soup(&mut Rng::with_seed(3), 30_000));
    for args in [&[][..], &["--no-tags"]] {
        let run = |threads: &str, block_size: &str| {
            let mut command = scratch.command(&[&["fmt", "soup.pgn", threads], args].concat());
            let output = command.env("PGNKIT_BLOCK_SIZE", block_size).output().unwrap();
            let [out, err] =
                [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
            Run { status: output.status.code(), out, err }.exits(1)
        };
        let (whole, parted) = (run("-j1", "9000000"), run("-j3", "61"));
        assert_same(&parted.out, &whole.out);
        assert_same(&parted.err, &whole.err);
    }
}
