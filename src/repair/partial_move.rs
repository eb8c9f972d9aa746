//! What a word says about a move, even if the word is wrong or only half written.

use crate::chess::{Bitboard, Form, Letters, Move, Role, San, Wing};

/// The parts of a move that can be made out in a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PartialMove {
    /// None if the word names two squares and no piece, or starts with an unknown letter.
    pub role: Option<Role>,
    pub castles: Option<Wing>,
    pub from_file: Option<u8>,
    pub from_rank: Option<u8>,
    pub file: Option<u8>,
    pub rank: Option<u8>,
    /// The piece that is said to be taken, as in `BxN`.
    pub victim: Option<Role>,
    pub promotion: Option<Role>,
    pub captures: bool,
    pub checks: bool,
    /// The piece comes from the hand, as in Crazyhouse.
    pub drops: bool,
}

const LONGEST_MOVE: usize = 9;

impl PartialMove {
    /// None if nothing in the word looks like a move. `san` is what the lexer made of the word.
    pub fn parse(word: &str, san: Option<&San>, letters: Letters) -> Option<Self> {
        let word = &*letters.with_latin_twins(word);
        let checks = word.contains(['+', '#', '†', '‡']);
        let word = word.trim_end_matches(['+', '#', '†', '‡', '!', '?', '.']);
        let word = word.strip_suffix("e.p").or(word.strip_suffix("ep")).unwrap_or(word);
        let word = word.trim_end_matches('+');
        let blank = Self { checks, ..Self::default() };
        let rings = || word.matches(['O', 'o', '0']).count();
        let castles = match san.map(|san| san.form) {
            Some(Form::Castle(wing)) => Some(wing),
            Some(Form::Null) => return None,
            None if rings() > 0 && word.chars().all(|c| "Oo0-".contains(c)) => {
                Some(if rings() > 2 { Wing::Queen } else { Wing::King })
            }
            _ => None,
        };
        if castles.is_some() {
            return Some(Self { castles, role: Some(Role::King), ..blank });
        }
        if word.len() > LONGEST_MOVE && word.chars().count() > LONGEST_MOVE {
            return None;
        }

        let (mut partial, mut unknown) = (Self { role: Some(Role::Pawn), ..blank }, 0);
        let mut names_piece = false;
        for (nth, c) in word.chars().enumerate() {
            let may_be_piece = !matches!(c, 'a'..='h' | '1'..='8' | 'x');
            match (c, may_be_piece.then(|| letters.role(c)).flatten()) {
                ('a'..='h', _) => {
                    if partial.file.is_some() || partial.rank.is_some() {
                        partial.take_square_as_start();
                    }
                    partial.file = Some(c as u8 - b'a');
                }
                ('1'..='8', _) => _ = partial.rank.get_or_insert(c as u8 - b'1'),
                ('x' | 'X' | ':' | '×', _) => {
                    partial.captures = true;
                    if partial.file.is_none() || !word.ends_with(c) {
                        partial.take_square_as_start();
                    }
                }
                ('@', _) => partial.drops = true,
                ('-' | '–' | '=' | '/' | '(' | ')' | '\u{fe0e}' | '\u{fe0f}', _) => {}
                (_, Some(role)) if nth == 0 => (partial.role, names_piece) = (Some(role), true),
                (_, Some(role)) if partial.rank.is_some() || word.contains('=') => {
                    partial.promotion = Some(role);
                }
                (_, Some(role)) if !c.is_lowercase() => partial.victim = Some(role),
                _ if nth == 0 => (partial.role, unknown) = (None, 1),
                _ => unknown += 1,
            }
        }
        if !names_piece && partial.from_file.is_some() && partial.from_rank.is_some() {
            partial.role = None;
        }
        let has_part = partial.file.or(partial.rank).is_some() || names_piece;
        let has_digit = partial.rank.is_some() || word.ends_with(['0', '9']);
        let is_wordlike = word.len() > 2 && !has_digit && !partial.captures;
        let is_move = has_part && unknown <= usize::from(!is_wordlike);
        (is_move || san.is_some()).then_some(partial)
    }

    fn take_square_as_start(&mut self) {
        self.from_file = self.from_file.or(self.file.take());
        self.from_rank = self.from_rank.or(self.rank.take());
        (self.file, self.rank) = (None, None);
    }

    pub fn origins(&self) -> Bitboard {
        squares(self.from_file, self.from_rank)
    }

    pub fn targets(&self) -> Bitboard {
        squares(self.file, self.rank)
    }

    /// The piece, and a number for the square or the way to castle, as far as the word tells them.
    pub fn destination(&self) -> (Option<Role>, Option<u8>) {
        let square = self.file.zip(self.rank).map(|(file, rank)| 8 * rank + file);
        (self.role, self.castles.map(|wing| 64 + wing as u8).or(square))
    }

    /// How many of the piece, the file and the rank the word gives otherwise than `mv` has them.
    pub fn differences(&self, mv: Move) -> usize {
        usize::from(self.role.is_some_and(|role| role != mv.role))
            + usize::from(self.file.is_some_and(|file| file != mv.target.file()))
            + usize::from(self.rank.is_some_and(|rank| rank != mv.target.rank()))
    }

    /// The targets with which a move of a `role` has at most one of those `differences`.
    #[inline]
    pub fn near_targets(&self, role: Role) -> Bitboard {
        if self.role.is_some_and(|written| written != role) {
            self.targets()
        } else {
            squares(self.file, None) | squares(None, self.rank)
        }
    }

    pub fn has_whole_square(&self) -> bool {
        self.file.is_some() && self.rank.is_some()
    }

    /// Whether the word says enough that it is unlikely to be a word of a language.
    pub fn is_clearly_a_move(&self) -> bool {
        self.has_whole_square() || self.castles.is_some() || self.captures
    }

    /// Whether this puts a king on one of the squares that tell an electronic board the result.
    pub fn is_king_to_centre(&self) -> bool {
        self.role == Some(Role::King)
            && matches!((self.file, self.rank), (Some(3 | 4), Some(3 | 4)))
    }
}

fn squares(file: Option<u8>, rank: Option<u8>) -> Bitboard {
    file.map_or(Bitboard::FULL, Bitboard::file) & rank.map_or(Bitboard::FULL, Bitboard::rank)
}
