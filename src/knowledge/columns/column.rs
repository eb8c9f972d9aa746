//! What a column is.

use super::Cells;
use super::list::Origin;
use super::survey::Game;
use super::walker::Ply;

pub(crate) struct Column {
    pub name: &'static str,
    pub kind: Kind,
    pub about: &'static str,
    pub needs: Needs,
    pub fill: Fill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Integer,
    Decimal,
    Boolean,
    Text,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["integer", "decimal", "boolean", "text"][self as usize]
    }
}

/// Writes a column's cell, from what is known at one of three times.
#[derive(Clone, Copy)]
pub(crate) enum Fill {
    /// Once the game has been admitted.
    Origin(fn(&Origin, &mut Cells)),
    Game(fn(&Game, &mut Cells)),
    Ply(fn(&Ply, &mut Cells)),
}

/// The work that is only done for the columns that ask for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Needs(u32);

impl Needs {
    pub const NOTHING: Self = Self(0);
    /// The counts of checks, captures and special moves.
    pub const COUNTS: Self = Self(1);
    pub const STATE: Self = Self(1 << 1);
    pub const MATERIAL: Self = Self(1 << 2);
    pub const FEN: Self = Self(1 << 3);
    pub const START_FEN: Self = Self(1 << 4);
    pub const BOOK: Self = Self(1 << 5);
    pub const SAN: Self = Self(1 << 6);
    pub const UCI: Self = Self(1 << 7);
    pub const CLOCKS: Self = Self(1 << 8);
    pub const EVALS: Self = Self(1 << 9);
    pub const NOTES: Self = Self(1 << 10);
    pub const LEGAL_MOVES: Self = Self(1 << 11);
    pub const LINE: Self = Self(1 << 12);
    /// These three need an option, too.
    pub const ENGINE: Self = Self(1 << 13);
    pub const PLAYER: Self = Self(1 << 14);
    pub const SEARCH: Self = Self(1 << 15);
    /// The cell follows from the move, whatever the position, and so can be remembered.
    pub const MOVE_ALONE: Self = Self(1 << 16);
    /// What any replay finds out, such as the result and the first error.
    pub const VERDICT: Self = Self(1 << 17);

    /// Whether the game's moves have to be read.
    pub const fn has_play(self) -> bool {
        self.0 & !Self::LINE.with(Self::PLAYER).with(Self::SEARCH).0 != 0
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn only(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    /// Whether any of `others` is needed.
    #[inline(always)]
    pub const fn has(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }
}

/// A list of columns that are filled from one type, each as `/// about` and
/// `name: method [NEEDS] = value;`. The method is that of [`Cells`], and sets the column's kind.
macro_rules! columns {
    ($from:ident as $row:ident; $(
        $(#[doc = $about:literal])+
        $name:ident: $method:ident $([$($need:ident),+])? = $value:expr;
    )+) => {
        &[$(Column {
            name: stringify!($name),
            kind: columns!(@kind $method),
            about: concat!($($about),+).trim_ascii_start(),
            needs: Needs::NOTHING $($(.with(Needs::$need))+)?,
            fill: Fill::$from(|$row, cells| cells.$method($value)),
        }),+]
    };
    (@kind integer) => { Kind::Integer };
    (@kind decimal) => { Kind::Decimal };
    (@kind boolean) => { Kind::Boolean };
    (@kind $text:ident) => { Kind::Text };
}

pub(crate) use columns;
