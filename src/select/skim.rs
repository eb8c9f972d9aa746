//! Finding the end of a game without reading its moves, where nothing but moves comes before it.
//!
//! A filter on tags passes over nearly all movetext. Comments go by quickly in the lexer too, so a
//! game with one is left to that.

use crate::cpu;
use crate::pgn::{Content, GameResult};
use crate::replay::Games;

const BLOCK: usize = 32;

const RESULTS: [GameResult; 4] =
    [GameResult::WhiteWins, GameResult::BlackWins, GameResult::Draw, GameResult::Unfinished];

impl Games<'_> {
    /// If the movetext is plain moves and a plain result, notes its end and gives that result.
    #[inline]
    pub(super) fn skim(&mut self) -> Option<GameResult> {
        let source = self.source();
        if source.content == Content::Positions || source.oversize {
            return None;
        }
        let (result, end) = plain_end(source.text.as_bytes(), self.head().movetext)?;
        self.seek(end);
        Some(result)
    }

    /// From the Result tag, else from the movetext, with no replay.
    pub(crate) fn result(&mut self) -> Option<GameResult> {
        self.tags().result().or_else(|| self.skim()).or_else(|| self.termination())
    }
}

/// Whether `byte` may be part of a result, a comment, a variation or a tag. Without a branch, so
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

fn plain_end(text: &[u8], from: usize) -> Option<(GameResult, usize)> {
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
    use crate::replay::{Replayer, Settings};

    #[rustfmt::skip]
    const WORDS: [&str; 26] = [
        "1-0", "0-1", "1/2-1/2", "*", "1/2", "½-½", "0-0", "1:0", "0.5-0.5", "+--", "-", "{", "}", "(", ")", ";", "\n%",
        "[A \"b\"]", "\"", "1", "0", "O", "$1", "+", ",", "é",
    ];

    #[test]
    fn skimming_finds_the_end_that_the_lexer_finds() {
        let (mut random, mut skimmed) = (fastrand::Rng::with_seed(1), 0);
        let mut replayer = Replayer::new(Settings::default());
        for _ in 0..5000 {
            let mut text = format!("[Result \"{}\"]", ["1-0", "0-0", "*"][random.usize(..3)]);
            for _ in 0..30 {
                text += [" ", " ", "\n", "\r\n", ".", ""][random.usize(..6)];
                let words: &[&str] =
                    if random.u8(..5) == 0 { &WORDS } else { &["e4", "O-O", "Nf3+", "12."] };
                text += words[random.usize(..words.len())];
            }
            let mut games = replayer.games(text.as_str());
            assert!(games.advance());
            if let Some(result) = games.skim() {
                let quick = (Some(result), games.span());
                assert_eq!(quick, (games.termination(), games.span()), "{text:?}");
                skimmed += 1;
            }
        }
        assert!(skimmed > 100, "{skimmed}");
    }
}
