//! The names of sides, pieces and squares, as words that a cell is written from without a branch.

use crate::chess::{Color, Role, Square, square_word};
use crate::text::ShortWord;

#[inline(always)]
pub(super) fn color(color: Color) -> &'static ShortWord {
    static NAMES: [ShortWord; 2] =
        [ShortWord::of(Color::White.name()), ShortWord::of(Color::Black.name())];
    &NAMES[color as usize]
}

/// No role has the empty word.
#[inline(always)]
pub(super) fn role(role: Option<Role>) -> &'static ShortWord {
    static NAMES: [ShortWord; 7] = {
        let (mut names, mut index) = ([ShortWord::EMPTY; _], 0);
        while index < Role::ALL.len() {
            names[Role::ALL[index] as usize] = ShortWord::of(Role::ALL[index].name());
            index += 1;
        }
        names
    };
    &NAMES[role.map_or(0, |role| role as usize)]
}

/// No square has the empty word.
#[inline(always)]
pub(super) fn square(square: Option<Square>) -> &'static ShortWord {
    static NAMES: [ShortWord; 65] = {
        let (mut names, mut index) = ([ShortWord::EMPTY; _], 0);
        while index < 64 {
            names[index] = square_word(Square::new(index as u32));
            index += 1;
        }
        names
    };
    &NAMES[square.map_or(64, |square| square as usize)]
}
