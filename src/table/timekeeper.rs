//! The time that a move took, from the clocks before and after it.

use crate::chess::Color;
use crate::pgn::{Millis, SECOND, Stage, TagName, Tags, TimeControl};

const DAY: Millis = 86_400 * SECOND;

/// Follows both clocks through a game.
#[derive(Default)]
pub(super) struct Timekeeper {
    control: Option<TimeControl>,
    is_lichess: bool,
    sides: [Side; 2],
}

#[derive(Clone, Copy, Default)]
struct Side {
    moves: u32,
    /// After its last move.
    clock: Option<Millis>,
    is_berserk: bool,
}

impl Timekeeper {
    pub fn new(tags: Tags, control: Option<TimeControl>) -> Self {
        // Clocks that gain the opponent's time, or are set anew for each move, don't add up.
        let is_daily = |stage: Stage| stage.moves == Some(1) && stage.time >= DAY;
        let control = control
            .filter(|control| !control.is_hourglass && !control.first().is_some_and(is_daily));
        // Broadcasts and studies are of games that were played on other clocks.
        let site = tags.get(TagName::Site).map_or("", |tag| tag.raw());
        let is_lichess = site.split_once("lichess.org").is_some_and(|(_, path)| {
            !path.starts_with("/broadcast/") && !path.starts_with("/study/")
        });
        Self { control, is_lichess, sides: Default::default() }
    }

    /// To be told of every move, with the mover's clock after it.
    pub fn spent(
        &mut self,
        mover: Color,
        clock: Option<Millis>,
        ends_game: bool,
    ) -> Option<Millis> {
        let side = &mut self.sides[mover as usize];
        side.moves += 1;
        let previous = std::mem::replace(&mut side.clock, clock);
        let (clock, control) = (clock?, self.control.as_ref()?);
        let first = control.first()?;
        if self.is_lichess && side.moves == 1 {
            let start = if first.time == 0 { first.increment.max(3 * SECOND) } else { first.time };
            let halves = first.time > 0 && first.time >= 40 * first.increment;
            // Half of 15 seconds is shown as a whole number.
            side.is_berserk = halves && clock != start && (clock - start / 2).abs() < SECOND;
            return (clock == start || side.is_berserk).then_some(0);
        }
        let before = if side.moves == 1 { first.time } else { previous? };
        let earns = !(side.is_berserk || self.is_lichess && ends_game);
        let gain = if earns { control.gain(side.moves)? } else { 0 };
        Some(before - clock + gain).filter(|&spent| spent >= 0)
    }
}
