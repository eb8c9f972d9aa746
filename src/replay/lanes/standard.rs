//! Whether an ordinary game's moves are also written just as the export format has them.

use super::OrdinaryGame;
use super::spelling::{CASTLES, CHECKS, PAWN};
use crate::chess::{Color, Decision, Position, Rules, needed_hints};
use crate::cpu;

impl OrdinaryGame<'_> {
    /// The lanes let a `+` or `#` be missing, and a file or rank be written without need. This says
    /// that the game has neither. It takes `Interest::Moves`.
    pub fn is_standard(&self) -> bool {
        let marked = self.codes().iter().filter(|code| code.to_le_bytes()[1] & CHECKS != 0).count();
        marked as u32 == self.checks(Color::White) + self.checks(Color::Black)
            && self.claims_mate() == matches!(self.decision, Some(Decision::Win(_)))
            && cpu::fastest(
                #[inline(always)]
                |_| self.has_only_needed_hints(),
            )
    }

    #[inline(always)]
    fn has_only_needed_hints(&self) -> bool {
        let (mut position, mut codes, mut are_needed) =
            (Position::START, self.codes().iter(), true);
        self.each_move(
            #[inline(always)]
            |_, mv| {
                let [_, flags, files, ranks] = codes.next().map_or([0; 4], |it| it.to_le_bytes());
                if (flags & (PAWN | CASTLES) == 0) & (files & ranks != !0) {
                    let written = [files != !0, ranks != !0];
                    are_needed &= written == needed_hints(position.rivals(mv), mv.from);
                }
                position.play(mv);
            },
        );
        are_needed
    }
}
