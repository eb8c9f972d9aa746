//! The text of a game with the edits of a reading made, and a comment on each.

use std::ops::Range;

use super::{Change, Reading, SURE, Sheet};
use crate::base::pgn::Token;
use crate::games::replay::EditKind;

impl Sheet {
    /// The game with its tags, comments, NAGs and variations, and its moves in standard SAN. The
    /// text is not laid out, and has only the first move number.
    pub fn mended(&self, reading: &Reading) -> String {
        let first_word = self.lines[0].entries.first().map_or(0, |entry| entry.span.start);
        let mut patches: Vec<(Range<usize>, String)> = Vec::new();
        if !self.is_set_up && !self.lines[0].entries.is_empty() {
            patches.push((first_word..first_word, "1.".into()));
        }
        for (token, span) in self.tokens() {
            match token {
                // A game from a set-up position takes its numbering from its first number.
                Token::Number(_) if self.is_set_up && span.start < first_word => {}
                Token::Number(_) => {
                    let rest = &self.text[span.end..self.movetext.end];
                    let dots = rest.len() - rest.trim_start_matches(['.', '…']).len();
                    patches.push((span.start..span.end + dots, String::new()));
                }
                // A sign such as `N` is only read as one directly after its move.
                Token::Nag(nag) => patches.push((span, format!("${nag}"))),
                _ => {}
            }
        }
        patches.extend(reading.kept.iter().cloned());
        patches.extend(reading.edits.iter().map(|change| self.patch(change)));
        patches.sort_by_key(|(span, _)| (span.start, span.end));

        let (mut text, mut copied) = (String::new(), 0);
        for (span, patch) in &patches {
            // The last line may be a comment that starts with `;`.
            let space = if span.start == self.text.len() { "\n" } else { " " };
            text.extend([&self.text[copied..span.start], space, patch, " "]);
            copied = span.end;
        }
        text + &self.text[copied..]
    }

    fn patch(&self, Change { edit, confidence, .. }: &Change) -> (Range<usize>, String) {
        let span = edit.span.start - self.offset..edit.span.end - self.offset;
        // A brace would end the comment, and a bracket could be read as a command in it.
        let written = self.text[span.clone()].replace(['}', ']'], ")").replace(['{', '['], "(");
        let guess = if *confidence < SURE { "a guess: " } else { "" };
        let patch = match &edit.kind {
            EditKind::Replace { san, .. } => format!("{san} {{{guess}written as {written}}}"),
            EditKind::Insert { san } => format!("{san} {{{guess}not on the sheet}}"),
            EditKind::Delete { .. } => {
                format!("{{{guess}left out {written}, which is on the sheet}}")
            }
        };
        (span, patch)
    }
}
