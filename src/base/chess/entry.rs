//! Moves that come from a person or a caller, one or a run of them, and so may be anything.

use super::{Form, Letters, Line, Move, MoveError, Position, Rules, San, Unresolved, label};

const RESULTS: [&str; 8] = ["1-0", "0-1", "1–0", "0–1", "1/2-1/2", "½-½", "1/2", "*"];

impl Position {
    /// The legal move that `text` names, in SAN, UCI or long algebraic notation.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        Line::new(self.clone()).parse_move(text)
    }

    /// Plays `mv`. A move that is not legal here is refused, and changes nothing.
    pub fn play_move(&mut self, mv: Move) -> Result<(), MoveError> {
        if !self.legal_moves().contains(&mv) {
            return Err(MoveError::plain("the move belongs to another position"));
        }
        self.play(mv);
        Ok(())
    }
}

impl<R: Rules> Line<R> {
    /// The move that `text` names in English letters, in any notation.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let san = San::parse(text, Letters::English).filter(|san| san.form != Form::Null);
        let san =
            san.ok_or_else(|| MoveError::plain("a move is written like e4, Nf3, O-O or g1f3"))?;
        self.position().resolve(&san).map_err(|unresolved| self.refuse(&san, unresolved))
    }

    /// Plays the moves of `text`, in English letters and any notation, and returns them. Move
    /// numbers, comments, variations, annotations and a closing result are passed over. After an
    /// error, which names the move, the line ends with the last good one.
    pub fn play_text(&mut self, text: &str) -> Result<Vec<Move>, MoveError> {
        self.play_text_in(text, Letters::English)
    }

    /// The same with the piece letters of any language.
    pub(crate) fn play_text_in(
        &mut self,
        text: &str,
        letters: Letters,
    ) -> Result<Vec<Move>, MoveError> {
        let (mut rest, mut moves) = (skip_to_move(text)?, Vec::new());
        while !is_finished(rest) {
            let Some((san, len)) = leading_move(rest, letters) else {
                let word = rest.split_whitespace().next().unwrap_or(rest);
                return Err(MoveError::plain(if RESULTS.contains(&word) {
                    format!("there is more after the result `{word}`")
                } else {
                    format!("`{word:.24}` is not a move: one is written like e4, Nf3, O-O or g1f3")
                }));
            };
            let mv = self.position().resolve(&san).map_err(|unresolved| {
                let MoveError { reason, message } = self.refuse(&san, unresolved);
                let fault = if unresolved == Unresolved::Illegal { "illegal" } else { "ambiguous" };
                let written = label(self.position(), &rest[..len]);
                MoveError { reason, message: format!("{written} is {fault}: {message}") }
            })?;
            self.play(mv);
            moves.push(mv);
            rest = skip_to_move(&rest[len..])?;
        }
        Ok(moves)
    }
}

/// Whether `text` is empty, or a result with no move after it.
fn is_finished(text: &str) -> bool {
    let mut after_result = RESULTS.iter().filter_map(|result| text.strip_prefix(result));
    text.is_empty() || after_result.any(|rest| skip_to_move(rest) == Ok(""))
}

/// The move that `text` starts with and its length, unless it is only the start of a word.
fn leading_move(text: &str, letters: Letters) -> Option<(San, usize)> {
    let (san, len) = San::parse_prefix(text, letters)?;
    let rest = &text[len..];
    let ends = !rest.starts_with(char::is_alphanumeric) || is_finished(rest);
    (ends && san.form != Form::Null).then_some((san, len))
}

/// Passes over all that may stand between two moves.
fn skip_to_move(mut text: &str) -> Result<&str, MoveError> {
    let unclosed = |what| MoveError::plain(format!("a {what} is never closed"));
    let mut open_variations = 0_usize;
    while let Some(first) = text.chars().next() {
        let after = &text[first.len_utf8()..];
        text = match first {
            '{' => after.split_once('}').ok_or_else(|| unclosed("comment"))?.1,
            ';' => after.split_once('\n').map_or("", |(_, next_line)| next_line),
            '(' => {
                open_variations += 1;
                after
            }
            _ if open_variations > 0 => {
                open_variations -= usize::from(first == ')');
                after
            }
            _ if RESULTS.iter().any(|result| text.starts_with(result)) => break,
            '$' | '1'..='9' => after.trim_start_matches(|c: char| c.is_ascii_digit()),
            'e' if after.starts_with(".p") => &after[2..],
            '+' | '=' => after.trim_start_matches(['-', '/']),
            '-' if after.starts_with(['+', '/']) => after.trim_start_matches('/'),
            _ if first.is_whitespace() || ".…,!?#±∓⩲⩱∞\u{feff}".contains(first) => after,
            _ => break,
        };
    }
    if open_variations > 0 { Err(unclosed("variation")) } else { Ok(text) }
}
