//! Guessing the language of a game's piece letters.

use std::ops::Range;

use super::walk::{Script, Walked, walk};
use super::{Findings, Levels, Severity};
use crate::chess::{Letters, Line, Rules, San};
use crate::cpu::Cpu;
use crate::pgn::{Lexicon, Token};

/// The language in which a game that broke in English replays, and its first move that English
/// can't read.
///
/// The main line must replay whole. A bad variation does not refute a language that mends the
/// main line: it is better reported for what it is.
#[cold]
pub(super) fn guess<R: Rules>(
    script: Script,
    start: &R,
    english: &Walked<R>,
    lexicon: &mut Lexicon,
) -> Option<(Letters, Range<usize>)> {
    let at = first_foreign_move(script, lexicon)?;
    let written = script.written(at);
    let breaks_main = |walked: &Walked<R>| walked.broken.iter().any(|broken| broken.is_main);
    let mut findings = Findings::new(Levels::down_to(Severity::Error));
    let replays = |&letters: &Letters| {
        findings.clear();
        let walked = walk(
            Script { letters, ..script },
            &mut Line::new(start.clone()),
            lexicon,
            &mut findings,
            &mut (),
        );
        walked.broken.is_empty() || breaks_main(english) && !breaks_main(&walked)
    };
    let mut candidates = Letters::ALL.into_iter().filter(|&letters| reads(written, letters));
    Some((candidates.find(replays)?, at..at + written.len()))
}

fn reads(word: &str, letters: Letters) -> bool {
    San::parse_prefix(word, letters)
        .is_some_and(|(_, len)| !word[len..].starts_with(char::is_alphabetic))
}

fn first_foreign_move(script: Script, lexicon: &mut Lexicon) -> Option<usize> {
    let mut tokens = script.tokens(script.at, lexicon);
    loop {
        match tokens.next(Cpu::BASELINE) {
            (at, Token::Bad) => {
                let word = script.written(at);
                if !reads(word, Letters::English)
                    && Letters::ALL.iter().any(|&letters| reads(word, letters))
                {
                    return Some(at);
                }
            }
            (_, Token::Result(_) | Token::End) => return None,
            _ => {}
        }
    }
}
