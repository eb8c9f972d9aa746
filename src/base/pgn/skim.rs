//! Finding the end of a game without reading its moves, where nothing but moves comes before it.
//!
//! A filter passes over nearly all movetext. Comments go by quickly in the lexer too, so a game
//! with one is left to the lexer.

use super::GameResult;
use crate::base::cpu;

const BLOCK: usize = 32;

const RESULTS: [GameResult; 4] =
    [GameResult::WhiteWins, GameResult::BlackWins, GameResult::Draw, GameResult::Unfinished];

/// Whether `byte` may be part of a result, a comment, a variation or a tag. It has no branch, so
/// that the compiler tests a block of bytes at once.
#[inline(always)]
fn is_mark(before: u8, byte: u8) -> bool {
    (byte.wrapping_sub(b'%') <= b'*' - b'%')
        | (byte == b'-') & (before != b'O')
        | (byte == b'/')
        | (byte | 1 == b';')
        | (byte == b'[')
        | (byte >= b'{')
}

/// The result and the offset just past it, if only plain moves lie between `from` and a plain result.
#[inline]
pub(super) fn plain_end(text: &[u8], from: usize) -> Option<(GameResult, usize)> {
    if is_mark(b' ', *text.get(from)?) {
        return None;
    }
    let mark = cpu::fastest(
        #[inline(always)]
        |_| first_mark(text, from),
    )?;
    let start = mark - usize::from(text[mark] != b'*');
    let result = RESULTS.into_iter().find(|it| text[start..].starts_with(it.name().as_bytes()))?;
    let end = start + result.name().len();
    let is_space = |at: usize| text.get(at).is_some_and(u8::is_ascii_whitespace);
    (start > from && is_space(start - 1) && is_space(end)).then_some((result, end))
}

/// The first mark after `from`, unless it is in the last few bytes of the text.
#[inline(always)]
fn first_mark(text: &[u8], mut from: usize) -> Option<usize> {
    loop {
        let bytes: &[u8; BLOCK + 1] = text[from..].first_chunk()?;
        let marks: [u8; BLOCK] = std::array::from_fn(|at| is_mark(bytes[at], bytes[at + 1]).into());
        if marks != [0; BLOCK] {
            return marks.iter().position(|&mark| mark != 0).map(|at| from + 1 + at);
        }
        from += BLOCK;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::chess::Letters;
    use crate::base::cpu::Cpu;
    use crate::base::pgn::{Lexicon, Movetext, Token};

    #[rustfmt::skip]
    const WORDS: [&str; 26] = [
        "1-0", "0-1", "1/2-1/2", "*", "1/2", "½-½", "0-0", "1:0", "0.5-0.5", "+--", "-", "{", "}", "(", ")", ";", "\n%",
        "[A \"b\"]", "\"", "1", "0", "O", "$1", "+", ",", "é",
    ];

    #[test]
    fn skimming_finds_the_end_that_the_lexer_finds() {
        let (mut random, mut skimmed) = (fastrand::Rng::with_seed(1), 0);
        let mut lexicon = Lexicon::default();
        for _ in 0..5000 {
            let declared = GameResult::parse(["1-0", "0-0", "*"][random.usize(..3)]).unwrap();
            let mut text = String::new();
            for _ in 0..30 {
                text += [" ", " ", "\n", "\r\n", ".", ""][random.usize(..6)];
                let words: &[&str] =
                    if random.u8(..5) == 0 { &WORDS } else { &["e4", "O-O", "Nf3+", "12."] };
                text += words[random.usize(..words.len())];
            }
            if let Some(quick) = plain_end(text.as_bytes(), 0) {
                let mut tokens = Movetext::new(&text, 0, Letters::English, declared, &mut lexicon);
                let last = loop {
                    if let (_, &last @ (Token::Result(_) | Token::End)) = tokens.next(Cpu::BASELINE)
                    {
                        break last;
                    }
                };
                assert_eq!((Token::Result(quick.0), quick.1), (last, tokens.end()), "{text:?}");
                skimmed += 1;
            }
        }
        assert!(skimmed > 100, "{skimmed}");
    }
}
