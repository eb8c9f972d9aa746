//! The errors that the replay loop meets, and their wording.

use std::mem;
use std::ops::Range;

use super::findings::{MoveContext, shortened};
use super::hint::Cause;
use super::move_numbers::spell_number;
use super::walk::{BrokenLine, Walk};
use super::{Code, Severity};
use crate::chess::{Letters, Rules, San, Unresolved};
use crate::pgn::{DEPTH_LIMIT, DottedNumber, Movetext, Token, is_in_nested_comment, lex};

/// So many broken variations of a game are noted at most.
const MOST_BROKEN_LINES: usize = 16;

impl<R: Rules> Walk<'_, R> {
    pub fn span(&self, at: usize) -> Range<usize> {
        at..at + self.movetext.written(at).len()
    }

    /// `12. Nf3`, for the token at `at`, with the number that the game's text would give it.
    pub fn label(&self, before: &R, at: usize) -> String {
        let number = spell_number(self.number_of(before), before.turn());
        format!("{number} {}", shortened(self.movetext.written(at)))
    }

    /// Whether the word at `at` seems to be the rest of a comment that has another inside it.
    pub fn is_in_nested_comment(&self, at: usize) -> bool {
        is_in_nested_comment(self.movetext.text, self.movetext.at, at)
    }

    /// Whether the letter at `at`, which could be a sign, makes a legal move with the word after
    /// it, as in `N f6`. Reading that as a novelty and a pawn's move could change the game.
    #[cold]
    pub fn is_split_move(&self, at: usize) -> bool {
        let (letter, letters) = (self.span(at), self.movetext.letters);
        let (_, next) = lex(self.movetext.text, letter.end, letters);
        let joined = [&self.movetext.text[letter], &self.movetext.text[next]].concat();
        let is_glued = self.movetext.text[..at].ends_with(|c: char| c.is_ascii_digit());
        let is_possible = |san| self.line.position().resolve(&san) != Err(Unresolved::Illegal);
        !is_glued && San::parse(&joined, letters).is_some_and(is_possible)
    }

    /// Reports the token at `at`, which stands where the line's next move would.
    pub fn report_as(
        &mut self,
        code: Code,
        severity: Option<Severity>,
        at: usize,
        message: String,
    ) {
        let context = || MoveContext::new(self.line.position(), self.line.plies() + 1);
        self.findings.add_as(code, severity, self.span(at), || (message, Some(context())));
    }

    /// Reports the token at `at` with the code's usual severity, if the code is shown at all.
    pub fn report(&mut self, code: Code, at: usize, message: impl FnOnce(&Self) -> String) {
        if let severity @ Some(_) = self.findings.levels.of(code) {
            self.report_as(code, severity, at, message(self));
        }
    }

    pub fn report_once(&mut self, code: Code, at: usize, message: impl FnOnce(&Self) -> String) {
        if !mem::replace(&mut self.reported[code as usize], true) {
            self.report(code, at, message);
        }
    }

    #[cold]
    pub fn report_refused_move(&mut self, san: &San, unresolved: Unresolved, at: usize) {
        let (code, verdict) = match unresolved {
            Unresolved::Illegal => (Code::IllegalMove, "is illegal"),
            Unresolved::Ambiguous => (Code::AmbiguousMove, "is ambiguous"),
        };
        let position = self.line.position();
        let number = self.movetext.number_before(at);
        let cause = match number {
            _ if self.is_in_nested_comment(at) => Some(Cause::NestedComment),
            Some(number) if unresolved == Unresolved::Illegal => {
                self.explain_misnumbered(san, number)
            }
            _ => None,
        };
        let label = match number.filter(|number| number.side != position.turn() || cause.is_some())
        {
            Some(DottedNumber { value, side, .. }) => {
                format!("{} {}", spell_number(value, side), self.movetext.written(at))
            }
            None => self.label(position, at),
        };
        let line = &*self.line;
        self.findings.add_as(code, self.findings.levels.of(code), self.span(at), || {
            let (explanation, context) = MoveContext::of_refused(line, san, unresolved);
            (format!("{label} {verdict}: {explanation}"), Some(context))
        });
        self.findings.explain_last(at, cause);
        self.note_broken_line(at);
    }

    fn note_broken_line(&mut self, at: usize) {
        let is_main = self.parents.is_empty();
        if is_main || self.walked.broken.len() < MOST_BROKEN_LINES {
            self.walked.broken.push(BrokenLine { from: self.progress.from, is_main, at });
        }
    }

    /// Reports a token that has no place in a line of play.
    #[cold]
    pub fn report_bad_token(&mut self, token: Token, at: usize) {
        let written = self.movetext.written(at);
        let is_nested = written != "}" && self.is_in_nested_comment(at);
        let (code, message) = match token {
            Token::StrayClose => (Code::UnbalancedVariation, "this `)` closes no variation".into()),
            Token::Open => {
                (Code::BadToken, "the variation has no move before it to replace".into())
            }
            _ if written == "}" => {
                (Code::BadToken, "this `}` closes no comment (comments don't nest)".into())
            }
            _ => {
                if !is_like_a_result(written) {
                    self.note_broken_line(at);
                }
                let message = if is_nested {
                    format!("`{}` is not a move", shortened(written))
                } else {
                    describe_bad_word(written, self.movetext.letters)
                };
                (Code::BadToken, message)
            }
        };
        self.report(code, at, |_| message);
        self.findings.explain_last(at, is_nested.then_some(Cause::NestedComment));
    }

    #[cold]
    pub fn report_unclosed_comment(&mut self, at: usize) {
        (self.walked.end_is_hidden, self.walked.is_whole) = (true, false);
        let message = || "this comment has no `}`, and swallows the rest of the game".into();
        self.findings.add(Code::UnclosedComment, at..at + 1, message);
    }

    /// Reports, at the end of a game, that its variations went too deep or are still open.
    #[cold]
    pub fn report_open_variations(&mut self, tokens: &Movetext) {
        if let Some(at) = tokens.too_deep() {
            let message = || format!("variations are nested more than {DEPTH_LIMIT} deep");
            self.findings.forget_from(self.movetext.at);
            self.walked.broken.clear();
            self.findings.add(Code::LimitExceeded, at..at + 1, message);
        } else if let Some(at) = tokens.open_variation().filter(|_| !self.walked.end_is_hidden) {
            // The rest of the main line was taken for the variation, so its faults are not real.
            // But the first shows where the variation should have ended.
            let is_own = |broken: &&BrokenLine| broken.from == at + 1;
            let cause = (self.walked.broken.iter().find(is_own)).map(|broken| {
                Cause::MissingClose { before: shortened(self.movetext.written(broken.at)) }
            });
            self.findings.forget_from(at);
            self.walked.broken.retain(|broken| broken.at < at);
            self.findings
                .add(Code::UnbalancedVariation, at..at + 1, || "this `(` has no `)`".into());
            self.findings.explain_last(at, cause);
        }
        (self.walked.end_is_hidden, self.walked.is_whole) = (true, false);
    }
}

/// Whether the word is a mistyped result, such as `1:0`, `1-O` or `1/2-1/`, and so no move.
pub(crate) fn is_like_a_result(word: &str) -> bool {
    let has_score = word.contains(['1', 'l', 'I', '½']) && word.contains(['-', '–', ':', '/']);
    has_score && word.len() <= 8 && word.chars().all(|c| "012OolI½-–:/".contains(c))
}

/// Whether the word is a move such as `P-K4`, `Kt-KB3ch` or `QxKP`.
pub(crate) fn is_descriptive(word: &str) -> bool {
    let word = word.trim_end_matches(['+', '#', '!', '?']).trim_end_matches("ch");
    let names_pieces = |part: &str| {
        (1..=4).contains(&part.len()) && part.chars().all(|letter| "KQRBNPt".contains(letter))
    };
    match word.split_once(['-', '–', '—']) {
        Some((piece, square)) => {
            let file = square.strip_suffix(|rank| matches!(rank, '1'..='8'));
            names_pieces(piece) && file.is_some_and(names_pieces)
        }
        // `BxN` is read as shorthand.
        None => word.split_once('x').is_some_and(|(piece, victim)| {
            names_pieces(piece) && victim.len() > 1 && names_pieces(victim)
        }),
    }
}

/// Whether the word is a Russian move in Windows-1251 that was read as Windows-1252.
fn is_misread_cyrillic(word: &str) -> bool {
    let bytes = encoding_rs::WINDOWS_1252.encode(word).0;
    let cyrillic = encoding_rs::WINDOWS_1251.decode_without_bom_handling(&bytes).0;
    San::parse(&cyrillic, Letters::Russian).is_some()
}

/// The message for a word that is no token, with the likely cause if its shape shows one.
fn describe_bad_word(word: &str, letters: Letters) -> String {
    let reads_in = |letters: &&Letters| San::parse(word, **letters).is_some();
    let languages: Vec<_> = Letters::ALL.iter().filter(reads_in).collect();
    let core = word.trim_end_matches(['+', '#', '!', '?']).as_bytes();
    let shown = shortened(word);
    let why = match core {
        _ if !languages.is_empty() => {
            let codes: Vec<_> = languages.iter().map(|letters| letters.code()).collect();
            format!(
                " in {} piece letters (it is one with --pieces {})",
                letters.name(),
                codes.join(" or ")
            )
        }
        _ if is_misread_cyrillic(word) => {
            ": if the text is in Russian letters, give --encoding windows-1251".into()
        }
        _ if is_like_a_result(word) => {
            return format!(
                "`{shown}` is neither a move nor a result such as 1-0, 0-1 or 1/2-1/2 (an arbiter's needs a Result tag that says the same)"
            );
        }
        _ if is_descriptive(word) => {
            ": it is in descriptive notation, and pgnkit reads only algebraic, such as e4 or Nf3"
                .into()
        }
        [b'$', ..] => return format!("`{shown}` is not a NAG: those run from $0 to $255"),
        [b'[', ..] => {
            ": square brackets belong around a tag, and variations go in round ones".into()
        }
        _ if core.len() > 7 => "; a remark belongs in braces".into(),
        [.., b'a'..=b'h', rank @ (b'0' | b'9')] => {
            format!(": there is no rank {}", char::from(*rank))
        }
        [.., file @ b'i'..=b'z', b'1'..=b'8'] if *file != b'x' => {
            format!(": there is no {}-file", char::from(*file))
        }
        [b'a'..=b'h', b'a'..=b'h'] | [b'a'..=b'h', b'x', b'a'..=b'h'] => {
            ": a pawn captures only on the next file".into()
        }
        [b'K' | b'Q' | b'R' | b'B' | b'N' | b'O'] => ": a move has no space in it".into(),
        [.., b'A'..=b'H', b'1'..=b'8'] => ": a file is written in lower case".into(),
        [first @ b'A'..=b'Z', .., b'a'..=b'h', b'1'..=b'8']
            if letters.role(char::from(*first)).is_none() =>
        {
            format!(": no piece has the letter {}", char::from(*first))
        }
        _ if core.len() > 1 && !core.iter().any(u8::is_ascii_digit) => {
            "; a remark belongs in braces".into()
        }
        _ => String::new(),
    };
    format!("`{shown}` is not a move{why}")
}
