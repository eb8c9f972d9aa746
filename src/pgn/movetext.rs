//! The tokens of one game's movetext, and where it ends.
//!
//! A scan finds where words start. A word of up to seven bytes is loaded as one number and looked
//! up among those seen before; anything else goes to `token::lex`, which fills that table.

use std::ops::ControlFlow;

use super::next_line::NextLine;
use super::scan::{SEPARATORS, Starts};
use super::space::{has_blank_line, is_space, skip};
use super::token::{Token, lex, lex_in_game};
use super::words::{Known, Words, key_at, key_of_last};
use super::{GameResult, comment, skim};
use crate::chess::Letters;
use crate::cpu::{self, Cpu};

/// Variations may nest this deep.
pub(crate) const DEPTH_LIMIT: usize = 1000;

/// The buffers and word tables that a thread keeps from game to game.
pub(crate) struct Lexicon {
    starts: Starts,
    /// A table of words for each language that has been met.
    words: [Option<Words>; Letters::ALL.len()],
}

impl Default for Lexicon {
    fn default() -> Self {
        Self { starts: Starts::new(), words: Default::default() }
    }
}

/// Reads one game's movetext. After `Token::Result` or `Token::End` it is finished.
pub(crate) struct Movetext<'a> {
    text: &'a str,
    /// Where the movetext starts.
    start: usize,
    words: &'a mut Words,
    /// Eight bytes of `text` can be read at each of these: `new` empties the list, a scan leaves
    /// that much room, and all else only writes an offset that is below a scanned one.
    starts: &'a mut Starts,
    /// The index in `starts` of the next token.
    index: usize,
    /// Where to go on once `starts` is used up.
    resume: usize,
    /// The last scan found too few words, so there is no new scan before this offset.
    no_scan_until: usize,
    /// The token that `next` gave last.
    token: Token,
    letters: Letters,
    /// What the Result tag says.
    declared: Option<GameResult>,
    depth: usize,
    outermost_open: usize,
    too_deep: Option<usize>,
    next_line: NextLine,
}

impl<'a> Movetext<'a> {
    #[inline]
    pub fn new(
        text: &'a str,
        at: usize,
        letters: Letters,
        declared: Option<GameResult>,
        lexicon: &'a mut Lexicon,
    ) -> Self {
        let Lexicon { starts, words } = lexicon;
        let words = words[letters as usize].get_or_insert_with(Words::new);
        starts.len = 0;
        let (token, too_deep) = (Token::Filler, None);
        Self {
            text,
            start: at,
            words,
            starts,
            index: 0,
            resume: at,
            no_scan_until: 0,
            token,
            letters,
            declared,
            depth: 0,
            outermost_open: 0,
            too_deep,
            next_line: NextLine::new(at),
        }
    }

    /// The next token and the offset that it starts at.
    #[inline(always)]
    pub fn next(&mut self, cpu: Cpu) -> (usize, &Token) {
        self.refill(cpu);
        if self.starts.len < 2 {
            return (self.read_unscanned(), &self.token);
        }
        let (start, next) = (self.starts.get(self.index), self.starts.get(self.index + 1));
        self.index += 1;
        // SAFETY: `start` is one of `self.starts`.
        let key = unsafe { key_at(self.text, start, next) };
        match self.words.look_up(key) {
            Some(&token) => {
                self.token = token;
                (start, &self.token)
            }
            None => (self.learn(start, key), &self.token),
        }
    }

    /// Lets `take` have the next tokens, for as long as they cost no more than a look in the table.
    /// It returns `Break` if it wants no more, and `Continue` if the cursor gives no more. Then it
    /// is called again if the scan was used up.
    ///
    /// This is `next` for the hot loop: with no call in it, its state stays in registers.
    #[inline(always)]
    pub fn take_known(&mut self, cpu: Cpu, mut take: impl FnMut(&mut Known) -> ControlFlow<()>) {
        loop {
            self.refill(cpu);
            let starts = self.starts.from(self.index);
            if starts.len() < 2 {
                return;
            }
            // SAFETY: these are some of `self.starts`.
            let mut known = unsafe { self.words.known(self.text, starts) };
            let flow = take(&mut known);
            self.index += starts.len() - known.starts_left();
            if flow.is_break() || self.index + 1 < self.starts.len {
                return;
            }
        }
    }

    /// The offset from which the text is still to be read.
    #[inline(always)]
    fn unread(&self) -> usize {
        if self.index < self.starts.len { self.starts.get(self.index) } else { self.resume }
    }

    /// Scans on if no two starts are left.
    #[inline(always)]
    fn refill(&mut self, cpu: Cpu) {
        if self.index + 1 >= self.starts.len && self.resume >= self.no_scan_until {
            self.resume = self.unread();
            self.starts.scan(cpu, self.text.as_bytes(), self.resume);
            self.index = 0;
            if self.starts.len < 2 {
                (self.starts.len, self.no_scan_until) = (0, self.starts.end);
            }
        }
    }

    /// Reads the word at `start`, and remembers it if its `key` alone settles what it is.
    #[cold]
    fn learn(&mut self, start: usize, key: u64) -> usize {
        if let Some((token, len)) = self.words.move_before_sign(key) {
            // The sign takes the place of the start that has been read.
            self.index -= 1;
            self.starts.set(self.index, start + len);
            (self.token, self.resume) = (token, start + len);
            return start;
        }
        let at = self.lex_slowly(start);
        // The number 1 may start the next game, which only `lex_slowly` can tell.
        if self.token == Token::End || self.token.is_number(1) {
            return at;
        }
        let bytes = key.to_le_bytes();
        let tail = bytes[..8 - key.leading_zeros() as usize / 8]
            .get(self.resume - start..)
            .unwrap_or_default();
        if matches!(self.token, Token::Move(_) | Token::Number(_) | Token::Nag(_))
            && at == start
            && !tail.is_empty()
            && tail.iter().all(|byte| SEPARATORS.contains(byte))
            && !(matches!(self.token, Token::Nag(_)) && bytes[0].is_ascii_alphabetic())
            && !self.text[start..].starts_with("0.")
            && GameResult::arbiters(&self.text[start..]).is_none()
        {
            self.words.remember(key, self.token);
        }
        at
    }

    /// Reads the next token where no scan reaches. In a table, that is often a row's only move.
    #[inline(never)]
    fn read_unscanned(&mut self) -> usize {
        let rest = &self.text[self.resume..];
        let word = rest.strip_prefix(' ').unwrap_or(rest);
        let (start, end) = (self.text.len() - word.len(), self.text.len());
        let Some(key) = key_of_last(word) else { return self.lex_slowly(self.resume) };
        if let Some(&token) = self.words.look_up(key).filter(|it| matches!(it, Token::Move(_))) {
            (self.token, self.resume, self.index, self.starts.len) = (token, end, 0, 0);
            return start;
        }
        let at = self.lex_slowly(self.resume);
        if matches!(self.token, Token::Move(_)) && (at, self.resume) == (start, end) {
            self.words.remember(key, self.token);
        }
        at
    }

    /// Reads the next token from `from` into `token`, and returns where it starts.
    #[inline(never)]
    fn lex_slowly(&mut self, from: usize) -> usize {
        let (mut token, mut span) = lex_in_game(self.text, self.start, from, self.letters);
        match token {
            Token::Open => {
                self.depth += 1;
                if self.depth == 1 {
                    self.outermost_open = span.start;
                } else if self.depth > DEPTH_LIMIT {
                    self.too_deep.get_or_insert(span.start);
                }
            }
            Token::Close if self.depth == 0 => token = Token::StrayClose,
            Token::Close => self.depth -= 1,
            Token::Result(result) if self.depth > 0 && self.closes_ahead(span.end) => {
                token = Token::LineResult(result);
            }
            Token::Number(number) if number.value() == 1 && self.depth == 0 => {
                if let Some(end) = self.next_line.end_before(self.text, span.start) {
                    (token, span) = (Token::End, end..end);
                }
            }
            Token::Move(_) | Token::Nag(_) | Token::Bad => {
                if let Some((result, len)) = GameResult::arbiters(&self.text[span.start..])
                    && self.declared == Some(result)
                    && (token == Token::Bad && self.depth == 0
                        || ends_ahead(self.text, span.start + len, self.letters))
                {
                    (token, span.end) = (Token::Result(result), span.start + len);
                }
            }
            _ => {}
        }
        (self.token, self.resume) = (token, span.end);
        // These tokens may hold braces that the scan took for comments, so its starts are dropped.
        if matches!(
            token,
            Token::Comment | Token::Escape | Token::UnclosedComment | Token::Result(_) | Token::End
        ) {
            (self.index, self.starts.len) = (0, 0);
        } else {
            self.rejoin_scan();
        }
        span.start
    }

    /// Makes `index` name the token after `resume`.
    fn rejoin_scan(&mut self) {
        let rest = &self.text.as_bytes()[self.resume..];
        let next = self.resume + rest.iter().take_while(|byte| SEPARATORS.contains(byte)).count();
        while self.index < self.starts.len && self.starts.get(self.index) < next {
            self.index += 1;
        }
        // The rest of a word, as in `e4)`, takes the place of the start that has been read.
        if (1..self.starts.len).contains(&self.index) && self.starts.get(self.index) > next {
            self.index -= 1;
            self.starts.set(self.index, next);
        } else if self.index == 0 {
            self.starts.len = 0;
        }
    }

    /// Whether a `)` comes soon after `at`, before the next result or game.
    fn closes_ahead(&self, at: usize) -> bool {
        // A few results of inner variations are passed. Without a bound, a file of unclosed ones
        // would make each of its games look the full distance ahead.
        let (mut from, mut opened, mut results_to_pass) = (at, 0, 16);
        // The inner depths that have had a result. A second one there would end the game.
        let mut depths_with_result = Vec::new();
        while from < at + comment::REACH {
            let (token, span) = lex(self.text, from, self.letters);
            match token {
                Token::Close if opened == 0 => return true,
                Token::Close => {
                    depths_with_result.pop_if(|depth| *depth == opened);
                    opened -= 1;
                }
                Token::Open => opened += 1,
                Token::Result(_)
                    if opened > 0
                        && results_to_pass > 0
                        && depths_with_result.last() != Some(&opened) =>
                {
                    results_to_pass -= 1;
                    depths_with_result.push(opened);
                }
                Token::Result(_) | Token::End => break,
                _ => {}
            }
            from = span.end;
        }
        false
    }

    /// Reads on to the end of the game, and returns the result that it ends with.
    pub fn skip_rest(&mut self) -> Option<GameResult> {
        let (text, unread) = (self.text.as_bytes(), self.unread());
        self.starts.is_brief = unread > self.start;
        // A first move on the line after the last token may start another game.
        let last = || text[..unread].iter().rposition(|it| !SEPARATORS.contains(it));
        let plain_end = || match unread == self.start {
            true => skim::plain_end_of_game(text, unread),
            false => skim::plain_end(text, last().map_or(0, |at| at + 1)),
        };
        if self.depth == 0
            && let Some((result, end)) = plain_end()
        {
            self.resume = end;
            return Some(result);
        }
        self.visit_rest(|_| {})
    }

    /// The same, and `visit` is given the moves of the main line, among some of its other tokens.
    #[inline(always)]
    pub fn visit_rest(&mut self, mut visit: impl FnMut(&Token)) -> Option<GameResult> {
        cpu::fastest(
            #[inline(always)]
            |cpu| loop {
                // No word in the table ends a game, or begins or ends a variation.
                let is_main_line = self.depth == 0;
                self.take_known(
                    cpu,
                    #[inline(always)]
                    |known| {
                        loop {
                            while known.take_comment().is_some() {}
                            let Some((_, token)) = known.peek() else {
                                return ControlFlow::Continue(());
                            };
                            if is_main_line {
                                visit(token);
                            }
                            known.pass();
                        }
                    },
                );
                match *self.next(Cpu::BASELINE).1 {
                    Token::Result(result) => break Some(result),
                    Token::End => break None,
                    token if is_main_line => visit(&token),
                    _ => {}
                }
            },
        )
    }

    /// After the last token: the offset just past the result, or else where the next game starts.
    pub fn end(&self) -> usize {
        self.resume
    }

    /// Whether the game has ended because the next starts at move 1. What stands before that number
    /// has then been given as tokens, although it lies past `end`.
    pub fn meets_next_line(&self) -> bool {
        self.next_line.end.is_some()
    }

    /// How many variations are open.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The `(` of the outermost variation that is open.
    pub fn open_variation(&self) -> Option<usize> {
        (self.depth > 0).then_some(self.outermost_open)
    }

    /// The first `(` that went past `DEPTH_LIMIT`.
    pub fn too_deep(&self) -> Option<usize> {
        self.too_deep
    }
}

/// Whether the game has nothing but comments after `from`: the next game follows, or a blank
/// line and then a title or a first move.
fn ends_ahead(text: &str, mut from: usize, letters: Letters) -> bool {
    let mut has_paused = false;
    loop {
        let (token, span) = lex(text, from, letters);
        has_paused |= has_blank_line(&text[from..span.start]);
        match token {
            Token::Comment | Token::Escape | Token::Filler => from = span.end,
            _ if token == Token::Bad || token.is_shorthand() || token.is_number(1) => {
                return has_paused;
            }
            _ => return token == Token::End,
        }
    }
}

/// Whether the game's last words are `0-0 0-0`, and start at `at`.
#[cold]
pub(crate) fn is_doubled_forfeit(text: &str, at: usize) -> bool {
    let past_forfeit = |from: usize| {
        let start = skip(text, from, is_space);
        let (result, len) = GameResult::arbiters(&text[start..])?;
        (result == GameResult::BothLose).then_some(start + len)
    };
    let end = past_forfeit(at).and_then(past_forfeit);
    end.is_some_and(|end| ends_ahead(text, end, Letters::English))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rustfmt::skip]
    const PIECES: [&str; 52] = [
        "**", "<br />", "<p class=\"a\">", "```", "\u{200e}", "е4",
        " ", " ", " ", " ", " ", "\n", "\r\n", ".", ". ", "...", "\t", "\0", "\u{a0}", "…", "e4", "Nf3", "exd8=Q+", "O-O",
        "0-0", "e.p.", "12", "0", "5", "$1", "!?", "?", "b4", "+", "-", "±", "(", ")", "{", "}", "{a} ", "{ [%clk 0:01:00] }", ";",
        "%", "\"", ",", "é", "          ", "N", "D ", "(=)", "↑",
    ];

    /// The scan and the table of words are only a faster way to the answers of `lex`.
    #[test]
    fn the_quick_path_gives_the_tokens_of_the_careful_one() {
        let (mut random, mut lexicon) = (fastrand::Rng::with_seed(1), Lexicon::default());
        for _ in 0..3000 {
            let text: String =
                (0..random.usize(..600)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
            let mut movetext = Movetext::new(&text, 0, Letters::English, None, &mut lexicon);
            let mut from = 0;
            loop {
                let (expected, span) = lex(&text, from, Letters::English);
                let (at, token) = match movetext.next(Cpu::BASELINE) {
                    (_, Token::End) if expected.is_number(1) => break,
                    (at, Token::StrayClose) => (at, Token::Close),
                    (at, &Token::LineResult(result)) => (at, Token::Result(result)),
                    (at, &token) => (at, token),
                };
                assert_eq!((at, token), (span.start, expected), "{text:?}");
                if matches!(token, Token::End | Token::Result(_)) {
                    break;
                }
                from = span.end;
            }
        }
    }
}
