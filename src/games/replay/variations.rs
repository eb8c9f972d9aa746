//! The replay loop's way into and out of variations, and past a line that has broken.

use std::mem;
use std::ops::ControlFlow::{self, Continue};

use super::Observer;
use super::walk::{Progress, Walk};
use crate::base::chess::Rules;
use crate::base::cpu::Cpu;
use crate::base::pgn::{DEPTH_LIMIT, Movetext, Token};

impl<R: Rules> Walk<'_, R> {
    pub fn open_variation<O: Observer>(
        &mut self,
        at: usize,
        tokens: &mut Movetext,
        observer: &mut O,
    ) -> ControlFlow<()> {
        let depth = tokens.depth();
        if depth > DEPTH_LIMIT {
            return self.skip_to_depth(None, tokens);
        }
        if self.script.main_line_only {
            return self.skip_to_depth(Some(depth - 1), tokens);
        }
        let has_own_move = self.line.plies() > self.progress.shared;
        let Some(branch) = has_own_move.then(|| self.line.branch()).flatten() else {
            if self.script.text[at + 1..].trim_start().starts_with(')') {
                return self.skip_to_depth(Some(depth - 1), tokens);
            }
            self.refuse_token(Token::Open, at);
            return self.abandon_line(tokens, observer);
        };
        let wary_from = if self.progress.wary_from == 0 { 0 } else { u32::MAX };
        let progress = Progress { from: at + 1, shared: branch.plies(), checks: 0, wary_from };
        self.parents
            .push((mem::replace(self.line, branch), mem::replace(&mut self.progress, progress)));
        if observer.watches_variations() {
            observer.enter_variation();
        }
        Continue(())
    }

    pub fn close_variation<O: Observer>(&mut self, observer: &mut O) -> ControlFlow<()> {
        if let Some(parent) = self.parents.pop() {
            (*self.line, self.progress) = parent;
        }
        if observer.watches_variations() {
            observer.leave_variation();
        }
        Continue(())
    }

    /// Passes over the rest of the present line, which has met an error.
    #[cold]
    pub fn abandon_line<O: Observer>(
        &mut self,
        tokens: &mut Movetext,
        observer: &mut O,
    ) -> ControlFlow<()> {
        self.walked.is_whole &= !self.parents.is_empty();
        self.skip_to_depth(self.parents.len().checked_sub(1), tokens)?;
        self.close_variation(observer)
    }

    /// Reads on until only `depth` variations are open. `Break` if the game ends first.
    #[inline(never)]
    fn skip_to_depth(&mut self, depth: Option<usize>, tokens: &mut Movetext) -> ControlFlow<()> {
        loop {
            let (at, &token) = tokens.next(Cpu::BASELINE);
            if token == Token::Close && Some(tokens.depth()) == depth && tokens.too_deep().is_none()
            {
                return Continue(());
            }
            self.take_ending(token, at)?;
        }
    }
}
