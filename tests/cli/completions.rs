//! `pgnkit completions`

use crate::support::{Scratch, pgnkit};

#[test]
fn every_shell_gets_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = pgnkit(&["completions", shell]).ok();
        for word in ["pgnkit", "validate", "perft", "divide"] {
            assert!(script.contains(word), "the script for {shell} lacks {word}");
        }
    }
}

#[test]
fn unknown_shell_is_refused_with_the_known_ones() {
    let run = pgnkit(&["completions", "csh"]).exits(2);
    assert!(run.out.is_empty() && run.err.contains("zsh"), "{run:?}");
}

#[test]
fn closed_pipe_ends_the_run_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Scratch::new().command(&["completions", "bash"]).stdout(writer).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
}
