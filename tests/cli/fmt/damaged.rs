//! Whatever `fmt` and `filter` write reads back as the same games with the same verdicts.
//!
//! `PGNKIT_TEST_SEEDS=200 cargo test --test cli damaged` tries more inputs than the usual run.

use std::ops::Range;

use fastrand::Rng;

use crate::support::{Run, Scratch};

#[rustfmt::skip]
const TAGS: [&str; 14] = [
    "", "", "[Event \"e\"]\n[White \"A\"]\n\n", "[Event \"e\"]\n[White \"B\"]\n[Result \"1-0\"]\n\n",
    "[Event \"e\"]\n[White \"C\"]\n\n", "[White \"A\"]\n[Event \"e\"]\n", "[White \"B\"] ", "[Black \"a}\"]\n",
    "[Result \"0-0\"]\n", "[Result \"+/-\"]\n", "[Site broken]\n[White \"A\"]\n", "[x] y\n[Event \"e\"]\n",
    "[x] y\n[Annotator \"n\"]\n", "[FEN \"k7/8/8/8/8/8/4P3/K7 w - - 0 9\"]\n",
];

#[rustfmt::skip]
const MOVES: [&str; 10] = [
    "", "e4", "1. e4 e5 2. Nf3", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6", "1. d4 {fine} d5 (1... f5 2. g3) 2. c4",
    "1. f3 e5 2. g4 Qh4#", "1. e4 e5 2. Ke3", "1. e4 (1. d4", "1. e4 e5 3. Sf3", "1. e4 e5 2. Nf4 Nc6 3. Nxe5",
];

const RESULTS: [&str; 9] = ["", "", " *", " *", " 1-0", " 1-0", " ½-½", " 0-0", " +/-"];

#[rustfmt::skip]
const DAMAGE: [&str; 35] = [
    "{", "{", " {", "}", "}", " } ", " {a} ", "{ b\n[Site \"s\"]\n}", "(", ")", " ) ", ";", " ; }\n", " ; {\n", "[", "]",
    "\"", "\"]", " * ", "\n", "\n\n", "\n%c\n", "\n% }\n", " %d ", " word ", " 7 ", " 1. ", ",", " [Event x", "\n[y]\n",
    "\u{feff}", " $1 ", " (=) ", "[Event\n", "\n\"v\"]",
];

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn damaged_game(random: &mut Rng) -> String {
    let parts = [&TAGS[..], &MOVES, &RESULTS, &["\n\n", "\n\n", "\n", " "]];
    let mut game = parts.map(|choices| pick(random, choices)).concat();
    for _ in 0..random.usize(..3) {
        let at = game.floor_char_boundary(random.usize(..game.len() + 4));
        game.insert_str(at, pick(random, &DAMAGE));
    }
    game
}

/// A folder `in` with many small files, so that games meet new neighbours at the files' ends too.
fn damaged_files(seed: u64) -> Scratch {
    let (scratch, mut random) = (Scratch::new(), Rng::with_seed(seed));
    for index in 0..150 {
        let mut games: Vec<_> = (0..random.usize(..8)).map(|_| damaged_game(&mut random)).collect();
        // A file without any game would be refused.
        games.insert(random.usize(..=games.len()), "\n[Event \"sound\"]\n\n1. c4 *\n".into());
        let text = games.concat().replace('\n', pick(&mut random, &["\n", "\n", "\r\n", "\r"]));
        scratch.write(&format!("in/{index:03}.pgn"), text);
    }
    scratch
}

fn seeds() -> Range<u64> {
    0..std::env::var("PGNKIT_TEST_SEEDS").map_or(1, |count| count.parse().unwrap())
}

/// A row for each game that `args` choose, with its verdict and its main line.
fn verdicts(scratch: &Scratch, args: &[&str]) -> Vec<String> {
    let analyze = ["analyze", "--columns", "valid,error,moves_uci,final_fen"];
    scratch.run(&[&analyze, args].concat()).ok().lines().map(String::from).collect()
}

#[track_caller]
fn assert_same_lines(got: &[impl AsRef<str>], wanted: &[impl AsRef<str>], context: &str) {
    let (got, wanted): (Vec<_>, Vec<_>) =
        (got.iter().map(AsRef::as_ref).collect(), wanted.iter().map(AsRef::as_ref).collect());
    let same = got.iter().zip(&wanted).take_while(|(got, wanted)| got == wanted).count();
    let near = |lines: &[&str]| lines[same.saturating_sub(8)..lines.len().min(same + 6)].join("\n");
    assert!(
        got == wanted,
        "{context}, line {same}:\n{}\n== instead of ==\n{}",
        near(&got),
        near(&wanted)
    );
}

#[track_caller]
fn assert_same_text(got: &str, wanted: &str, context: &str) {
    let [got, wanted]: [Vec<_>; 2] = [got, wanted].map(|text| text.split('\n').collect());
    assert_same_lines(&got, &wanted, context);
}

/// The output of a run on three threads, with the inputs cut into tiny chunks.
fn in_small_chunks(scratch: &Scratch, args: &[&str]) -> String {
    let mut command = scratch.command(&[args, &["-j3"]].concat());
    String::from_utf8(command.env("PGNKIT_BLOCK_SIZE", "61").output().unwrap().stdout).unwrap()
}

/// Options that keep each game's verdict and main line.
const STYLES: [&[&str]; 5] = [
    &[],
    &["--no-comments"],
    &["--no-tags", "--fix"],
    &["--no-tags", "--no-comments", "--no-move-numbers", "--no-variations"],
    &["--set-tag", "Result=0-0", "--notation", "uci", "-w9"],
];

#[test]
fn formatted_games_read_back_the_same_and_a_second_run_changes_nothing() {
    for seed in seeds() {
        let scratch = damaged_files(seed);
        let wanted = verdicts(&scratch, &["in"]);
        for style in STYLES {
            let context = format!("seed {seed}, {style:?}");
            let fmt = |input| [&["fmt", input], style].concat();
            let once = scratch.run(&fmt("in")).exits(1).out;
            scratch.write("once.pgn", &once);
            assert_same_lines(&verdicts(&scratch, &["once.pgn"]), &wanted, &context);
            assert_same_text(&in_small_chunks(&scratch, &fmt("in")), &once, &context);
            assert_same_text(&in_small_chunks(&scratch, &fmt("once.pgn")), &once, &context);
        }
    }
}

#[test]
fn files_that_are_rewritten_in_place_pass_their_read_back_and_are_then_tidy() {
    let reshaping: [&[&str]; 2] = [&["--repair"], &["--split-variations", "--max-depth", "3"]];
    for seed in seeds() {
        for style in STYLES.iter().chain(&reshaping) {
            let (scratch, context) = (damaged_files(seed), format!("seed {seed}, {style:?}"));
            let fmt = |mode| scratch.run(&[&["fmt", "in", mode], *style].concat());
            let wanted = verdicts(&scratch, &["in"]);
            let Run { status, err, .. } = fmt("--in-place");
            let refusal = err.lines().find(|line| line.contains("left as it is: "));
            assert_eq!((status, refusal), (Some(1), None), "{context}");
            if STYLES.contains(style) {
                assert_same_lines(&verdicts(&scratch, &["in"]), &wanted, &context);
            }
            let untidy = fmt("--check").out.lines().next().map(|name| scratch.read(name));
            assert_eq!(untidy, None, "{context}");
        }
    }
}

#[test]
fn filtered_games_read_back_the_same() {
    let conditions: [&[&str]; 4] = [&[], &["--invalid"], &["--white", "A"], &["--sample", "0.5"]];
    for seed in seeds() {
        let scratch = damaged_files(seed);
        for condition in conditions {
            let context = format!("seed {seed}, {condition:?}");
            let filter = [&["filter", "in"], condition].concat();
            let chosen = scratch.run(&filter).ok();
            scratch.write("out.pgn", &chosen);
            let wanted = verdicts(&scratch, &filter[1..]);
            assert_same_lines(&verdicts(&scratch, &["out.pgn"]), &wanted, &context);
            assert_same_text(&in_small_chunks(&scratch, &filter), &chosen, &context);
        }
    }
}

#[test]
fn split_games_read_back_the_same() {
    for seed in seeds() {
        let (scratch, context) = (damaged_files(seed), format!("seed {seed}"));
        let mut wanted = verdicts(&scratch, &["in"]);
        scratch.run(&["filter", "in", "--split-every", "7", "--out-dir", "parts"]).ok();
        assert_same_lines(&verdicts(&scratch, &["parts"]), &wanted, &context);

        scratch.run(&["filter", "in", "--split-by", "error", "--out-dir", "errors"]).ok();
        let mut got = verdicts(&scratch, &["errors"]);
        got.sort();
        wanted.sort();
        assert_same_lines(&got, &wanted, &context);
    }
}
