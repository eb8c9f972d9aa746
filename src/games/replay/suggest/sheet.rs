//! A broken line of play as its score sheet would show it, and trying other moves on it.

use super::budget::{self, Budget};
use crate::base::chess::{Color, Form, Letters, Marks, Move, Notation, Role, Rules, San};
use crate::base::cpu::{self, Cpu};
use crate::base::pgn::{DottedNumber, Lexicon, Token};
use crate::games::replay::hint::{Edit, EditKind, QuotedMove};
use crate::games::replay::shortened;
use crate::games::replay::walk::{BrokenLine, MovetextSource};

const USUAL_LENGTH: usize = 128;

/// What stands in the place of one move.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub at: usize,
    /// None if it is unreadable.
    pub san: Option<San>,
    /// What the number before it says: twice that for White's move, and one more for Black's.
    pub numbered: Option<i64>,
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

impl<R: Rules> Stage<R> {
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.position.play(mv);
        next
    }
}

pub(super) struct Sheet<'a, R> {
    pub script: MovetextSource<'a>,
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
        script: MovetextSource<'a>,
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
        Some(sheet.played_on().with_b_for_pawns())
    }

    /// From a writer who has shown that bishops get a capital, `bxc5` is a pawn's move, and no
    /// reason to bring a bishop within reach of c5.
    fn with_b_for_pawns(mut self) -> Self {
        let is_small = |word: &Word| word.san.is_some_and(|san| san.form == Form::SmallB);
        let mut played = self.words.iter().zip(&self.moves);
        let is_careless = played.any(|(word, mv)| is_small(word) && mv.role() == Role::Bishop);
        let has_capital = |word: &Word| word.san.is_some_and(|san| san.role == Role::Bishop);
        if !is_careless && self.words.iter().any(has_capital) {
            let small = self.words.iter_mut().filter(|word| is_small(word));
            small.flat_map(|word| &mut word.san).for_each(|san| san.form = Form::Plain);
        }
        self
    }

    /// The same sheet with `mv` written in the place of one word.
    pub fn with(&self, index: usize, mv: Move) -> Self {
        let mut words = self.words.clone();
        words[index].san = San::parse(&self.spell(index, mv), Letters::English);
        let (stages, moves) = (self.stages[..=index].to_vec(), self.moves[..index].to_vec());
        self.budget.spend(words.len());
        Self { words, stages, moves, ..*self }.played_on()
    }

    fn played_on(mut self) -> Self {
        let mut stage = self.stages[self.fault()].clone();
        self.stages.reserve(self.words.len().min(USUAL_LENGTH));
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

    pub fn unreadable(&self) -> impl Iterator<Item = usize> {
        (self.fault()..self.words.len()).filter(|&index| self.words[index].san.is_none())
    }

    pub fn is_whole(&self, run: Run) -> bool {
        run.reach == self.words.len()
    }

    /// Whether `run` is at least as true to the marks as the moves before the break are.
    pub fn adds_no_clash(&self, run: Run) -> bool {
        run.clashes <= self.stages[self.fault()].clashes
    }

    #[inline(always)]
    fn step(&self, stage: &mut Stage<R>, word: &Word) -> Option<Move> {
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
    #[inline]
    pub fn follow(&self, stage: &Stage<R>, moves: &[Move], next: usize) -> Run {
        cpu::fastest(
            #[inline(always)]
            |_| self.follow_inline(stage, moves, next),
        )
    }

    #[inline(always)]
    fn follow_inline(&self, stage: &Stage<R>, moves: &[Move], next: usize) -> Run {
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

    /// The run of a line that has `words` in the place of those from `index` to `next`, if all of
    /// it is legal.
    pub fn follow_after<'w>(
        &self,
        index: usize,
        words: impl Iterator<Item = &'w Word>,
        next: usize,
    ) -> Option<Run> {
        let mut stage = self.stages[index].clone();
        for word in words {
            self.budget.spend(1);
            self.step(&mut stage, word)?;
        }
        Some(self.follow(&stage, &[], next)).filter(|&run| self.is_whole(run))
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

    /// What `Word::numbered` is where the numbers are true.
    pub fn counted(&self, index: usize) -> i64 {
        let start = &self.stages[0].position;
        let number = start.fullmoves().wrapping_add(self.line.numbering);
        2 * i64::from(number) + start.turn() as i64 + index as i64
    }

    /// `12.` or `12...`
    pub fn number(&self, index: usize) -> String {
        let counted = self.counted(index);
        format!("{}{}", counted / 2, [".", "..."][counted as usize % 2])
    }

    /// A word, cut to a length that suits a message.
    pub fn quote(&self, index: usize) -> String {
        shortened(self.written(index))
    }

    /// `12. Nf3`
    pub fn label(&self, index: usize) -> QuotedMove {
        QuotedMove { number: self.number(index), text: self.quote(index) }
    }

    /// An edit at the word `index`, whose place in the edited line is that of the word `edited_index`.
    pub fn edit(&self, index: usize, edited_index: usize, kind: EditKind) -> Edit {
        let len =
            if matches!(kind, EditKind::Insert { .. }) { 0 } else { self.written(index).len() };
        let at = self.words[index].at;
        Edit {
            ply: self.ply(edited_index),
            span: at..at + len,
            number: self.number(edited_index),
            kind,
        }
    }

    /// The edit that writes `san` in the place of a word.
    pub fn replacement(&self, index: usize, san: String) -> Edit {
        self.edit(index, index, EditKind::Replace { written: self.quote(index), san })
    }

    /// The edits that delete the words at `indices`, which ascend.
    pub fn deletions(&self, indices: impl Iterator<Item = usize>) -> Vec<Edit> {
        let delete = |(deleted, index)| {
            self.edit(index, index - deleted, EditKind::Delete { written: self.quote(index) })
        };
        indices.enumerate().map(delete).collect()
    }

    /// The standard SAN of `mv` in the place of a word.
    pub fn spell(&self, index: usize, mv: Move) -> String {
        Notation::San.spell(&self.stages[index].position, mv)
    }
}

/// The words of a line, and whether the last of them is known to be its last.
fn read_words<R>(
    script: MovetextSource,
    line: &BrokenLine<R>,
    lexicon: &mut Lexicon,
    budget: &Budget,
) -> Option<(Vec<Word>, bool)> {
    let mut tokens = script.tokens(line.from, lexicon);
    let (mut words, mut numbered, mut last) = (Vec::new(), None, line.from);
    loop {
        let (at, &token) = tokens.next(Cpu::BASELINE);
        if !budget.read(at - last) {
            return None;
        }
        last = at;
        let is_own = tokens.depth() == 0;
        match token {
            Token::Move(san) if is_own => {
                words.push(Word { at, san: Some(san), numbered: numbered.take() });
            }
            Token::Bad if is_own => words.push(Word { at, san: None, numbered: numbered.take() }),
            Token::Number(number) if is_own => {
                let is_black = DottedNumber::side_at(script.text, at) == Some(Color::Black);
                numbered = Some(2 * i64::from(number.value()) + i64::from(is_black));
            }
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
