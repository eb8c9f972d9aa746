//! A broken line of play as its score sheet would show it, and trying other moves on it.

use super::budget::{self, Budget};
use crate::chess::{Marks, Move, Notation, Rules, San};
use crate::cpu::Cpu;
use crate::pgn::{Lexicon, Token};
use crate::replay::faults::move_number;
use crate::replay::shortened;
use crate::replay::walk::{BrokenLine, Script};

/// What stands in the place of one move.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub at: usize,
    /// None if it is unreadable.
    pub san: Option<San>,
    /// The move number written before it.
    pub number: Option<u32>,
}

/// How a stretch of words fared on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Run {
    /// The first word that could not be played; past the last if all were.
    pub reach: usize,
    /// The marks that were false or missing, from the start of the sheet.
    pub clashes: u32,
}

/// The state of the line before one of its words.
#[derive(Clone)]
pub(super) struct Stage<R> {
    pub position: R,
    pub clashes: u32,
}

pub(super) struct Sheet<'a, R> {
    pub script: Script<'a>,
    pub line: &'a BrokenLine<R>,
    pub budget: &'a Budget,
    /// The line's own, without those of its variations.
    pub words: Vec<Word>,
    /// Before each word, up to and with the first that can't be played.
    pub stages: Vec<Stage<R>>,
    /// What the words before that one mean.
    pub moves: Vec<Move>,
    /// The line's first moves, left out because it has forgotten them.
    pub forgotten: usize,
    /// No unclosed comment or variation hides the end of the line.
    pub has_end: bool,
    /// Whether the writer marks captures, and checks: only then does a missing mark say anything.
    habits: [bool; 2],
}

impl<'a, R: Rules> Sheet<'a, R> {
    /// None if the line is too long for the budget.
    pub fn read(
        script: Script<'a>,
        line: &'a BrokenLine<R>,
        lexicon: &mut Lexicon,
        budget: &'a Budget,
    ) -> Option<Self> {
        let (mut words, has_end) = read_words(script, line, lexicon, budget)?;
        let (played, mut past) = (line.line.plies() - line.shared, line.line.past());
        let known = played.min(past.len());
        let start = past.nth(past.len() - known).map(|(before, _)| before);
        let position = start.unwrap_or_else(|| line.line.position().clone());
        let forgotten = played - known;
        words.drain(..forgotten.min(words.len()));
        let writes = |mark| words.iter().filter_map(|word| word.san).any(|san| san.marks.has(mark));
        let habits = [writes(Marks::CAPTURE), writes(Marks::CHECK)];
        let (stages, moves) = (vec![Stage { position, clashes: 0 }], Vec::new());
        let sheet = Self { script, line, budget, words, stages, moves, forgotten, has_end, habits };
        Some(sheet.played_on())
    }

    fn played_on(mut self) -> Self {
        let mut stage = self.stages[self.fault()].clone();
        self.stages.reserve(self.words.len() - self.fault());
        while let Some(mv) =
            self.words.get(self.fault()).and_then(|word| self.step(&mut stage, word))
        {
            self.moves.push(mv);
            self.stages.push(stage.clone());
        }
        self.budget.spend(self.stages.len());
        self
    }

    /// The first word that can't be played; past the last if there is none.
    pub fn fault(&self) -> usize {
        self.moves.len()
    }

    pub fn is_whole(&self, run: Run) -> bool {
        run.reach == self.words.len()
    }

    #[inline(always)]
    pub fn step(&self, stage: &mut Stage<R>, word: &Word) -> Option<Move> {
        let san = word.san.as_ref()?;
        let mv = stage.position.resolve(san).ok()?;
        stage.position.play(mv);
        if san.marks != Marks::of(mv.captured.is_some(), stage.position.is_check()) {
            stage.clashes += self.clashes(san.marks, mv, &stage.position);
        }
        Some(mv)
    }

    #[inline(never)]
    fn clashes(&self, marks: Marks, mv: Move, after: &R) -> u32 {
        let check = if marks.has(Marks::MATE) {
            (true, after.is_won())
        } else {
            (marks.has(Marks::CHECK), after.is_check())
        };
        let claims = [(marks.has(Marks::CAPTURE), mv.captured.is_some()), check];
        let clash = |((said, is_so), habit): ((bool, bool), bool)| said != is_so && (said || habit);
        claims.into_iter().zip(self.habits).filter(|&claim| clash(claim)).count() as u32
    }

    /// Plays `moves` from `stage`, and then the words from `next` on.
    #[inline(never)]
    pub fn follow(&self, stage: &Stage<R>, moves: &[Move], next: usize) -> Run {
        let mut stage = stage.clone();
        for &mv in moves {
            stage.position.play(mv);
        }
        let mut reach = next;
        while reach < self.words.len() && self.step(&mut stage, &self.words[reach]).is_some() {
            reach += 1;
        }
        self.budget.spend(moves.len() + 1 + reach - next);
        Run { reach, clashes: stage.clashes }
    }

    pub fn legal_moves(&self, position: &R) -> Vec<Move> {
        self.budget.spend(budget::MOVE_LIST);
        position.legal_moves()
    }

    pub fn written(&self, index: usize) -> &'a str {
        self.script.written(self.words[index].at)
    }

    /// Counted from 1 along the whole line.
    pub fn ply(&self, index: usize) -> usize {
        self.line.shared + self.forgotten + index + 1
    }

    /// `12.` or `12...`
    pub fn number(&self, index: usize) -> String {
        move_number(&self.stages[index].position, self.line.numbering)
    }

    /// The standard SAN of `mv` in the place of a word.
    pub fn spell(&self, index: usize, mv: Move) -> String {
        Notation::San.spell(&self.stages[index].position, mv)
    }
}

/// The words of a line, and whether the last of them is known to be its last.
fn read_words<R>(
    script: Script,
    line: &BrokenLine<R>,
    lexicon: &mut Lexicon,
    budget: &Budget,
) -> Option<(Vec<Word>, bool)> {
    let mut tokens = script.tokens(line.from, lexicon);
    let (mut words, mut number, mut last) = (Vec::new(), None, line.from);
    loop {
        let (at, &token) = tokens.next(Cpu::BASELINE);
        if !budget.read(at - last) {
            return None;
        }
        last = at;
        let is_own = tokens.depth() == 0;
        match token {
            Token::Move(san) if is_own => {
                words.push(Word { at, san: Some(san), number: number.take() });
            }
            Token::Bad if is_own => words.push(Word { at, san: None, number: number.take() }),
            Token::Number(written) if is_own => number = Some(written),
            // Reading began inside the variation, so its own `)` seems a stray one.
            Token::StrayClose if !line.is_main => return Some((words, true)),
            Token::UnclosedComment => return Some((words, false)),
            Token::Result(_) | Token::End => {
                let closes = || script.text[tokens.end()..].trim_start().starts_with(')');
                return Some((words, is_own && (line.is_main || closes())));
            }
            _ => {}
        }
    }
}
