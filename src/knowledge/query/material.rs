//! Patterns of material, such as `KRP*vKRP*`.

use std::str::FromStr;

use crate::base::chess::{Board, Color, Role};

const FORM: &str = "expected two sides' pieces, as in KRPvKR or KQ*P*vKRP*";

/// What two sides have, whichever is White.
#[derive(Clone, Debug)]
pub(crate) struct Material([Army; 2]);

/// One side's pieces, counted by role.
#[derive(Clone, Debug, Default)]
pub(super) struct Army {
    least: [u32; 7],
    may_be_more: [bool; 7],
}

impl FromStr for Material {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (one, other) = text.split_once(['v', 'V']).ok_or(FORM)?;
        Ok(Self([one.parse()?, other.parse()?]))
    }
}

impl FromStr for Army {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (mut army, mut letters) = (Self::default(), text.trim().chars().peekable());
        while let Some(letter) = letters.next() {
            let unknown = || format!("{letter:?} is no piece (KQRBNP): {FORM}");
            let role = Role::from_letter(letter).ok_or_else(unknown)? as usize;
            match letters.next_if_eq(&'*') {
                Some(_) => army.may_be_more[role] = true,
                None => army.least[role] += 1,
            }
        }
        if army.least[Role::King as usize] != 1 && !army.may_be_more[Role::King as usize] {
            return Err(format!("each side has one king: {FORM}"));
        }
        Ok(army)
    }
}

impl Material {
    #[inline(always)]
    pub(super) fn fits(&self, board: &Board) -> bool {
        let [one, other] = &self.0;
        one.fits(board, Color::White) && other.fits(board, Color::Black)
            || one.fits(board, Color::Black) && other.fits(board, Color::White)
    }

    /// Whether captures and promotions might still lead to it.
    #[inline(always)]
    pub(super) fn may_follow(&self, board: &Board) -> bool {
        let [one, other] = &self.0;
        one.may_follow(board, Color::White) && other.may_follow(board, Color::Black)
            || one.may_follow(board, Color::Black) && other.may_follow(board, Color::White)
    }
}

impl Army {
    /// At least the pieces that `color` has on `board`.
    pub fn at_least(board: &Board, color: Color) -> Self {
        let mut army = Self { may_be_more: [true; 7], ..Self::default() };
        for role in Role::ALL {
            army.least[role as usize] = board.pieces(color, role).len();
        }
        army
    }

    #[inline(always)]
    fn fits(&self, board: &Board, color: Color) -> bool {
        Role::ALL.iter().all(|&role| {
            let (count, least) = (board.pieces(color, role).len(), self.least[role as usize]);
            count == least || count > least && self.may_be_more[role as usize]
        })
    }

    /// Whether there are pawns enough to stay and to become the pieces that are lacking.
    #[inline(always)]
    pub fn may_follow(&self, board: &Board, color: Color) -> bool {
        let mut pawns_needed = self.least[Role::Pawn as usize];
        for role in Role::PROMOTIONS {
            pawns_needed +=
                self.least[role as usize].saturating_sub(board.pieces(color, role).len());
        }
        board.pieces(color, Role::Pawn).len() >= pawns_needed
    }
}
