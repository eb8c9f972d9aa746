//! The time that a move took, from the clocks before and after it.

use crate::base::chess::Color;
use crate::base::pgn::{Millis, SECOND, Stage, TagName, Tags, TimeControl};

const DAY: Millis = 86_400 * SECOND;

/// Follows both clocks through a game.
#[derive(Default)]
pub(crate) struct Timekeeper {
    control: Option<TimeControl>,
    is_lichess: bool,
    /// It starts from a position that the players may have reached with their clocks running.
    may_be_resumed: bool,
    /// The number of its first move.
    first_number: Option<u32>,
    sides: [Side; 2],
}

#[derive(Clone, Copy, Default)]
struct Side {
    moves: u32,
    /// After its last move.
    clock: Option<Millis>,
    is_berserk: bool,
    /// Its clock had been running before its first move here.
    is_resumed: bool,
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
        let may_be_resumed =
            tags.value(TagName::Fen).is_some() && !is_lichess && !is_engine_match(tags);
        Self { control, is_lichess, may_be_resumed, ..Self::default() }
    }

    /// To be told of every move, with the mover's clock after it.
    pub fn spent(
        &mut self,
        mover: Color,
        number: u32,
        clock: Option<Millis>,
        ends_game: bool,
    ) -> Option<Millis> {
        let side = &mut self.sides[mover as usize];
        side.moves += 1;
        let first_number = *self.first_number.get_or_insert(number);
        if self.may_be_resumed && side.moves == 1 {
            // Many FENs say move 1 whatever the position, so the clock has to agree.
            let base = self.control.and_then(|control| control.first()).map_or(0, |it| it.time);
            side.is_resumed = first_number > 1 || clock.is_some_and(|clock| clock < base / 2);
        }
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
        if side.is_resumed {
            let (before, gain) = (previous?, control.gain(number)?);
            // The stages may not have been counted by the move numbers, so a new one has to show.
            let is_borne_out = gain <= control.gain(number.saturating_add(1))? || clock > before;
            return Some(before - clock + gain).filter(|&spent| spent >= 0 && is_borne_out);
        }
        let before = if side.moves == 1 { first.time } else { previous? };
        let earns = !(side.is_berserk || self.is_lichess && ends_game);
        let gain = if earns { control.gain(side.moves)? } else { 0 };
        Some(before - clock + gain).filter(|&spent| spent >= 0)
    }
}

/// Engines get full clocks where the book ends. GameDuration is from cutechess and its like.
fn is_engine_match(tags: Tags) -> bool {
    let is_program = |name| tags.find(name).is_some_and(|tag| tag.raw() == "program");
    tags.find("GameDuration").is_some() || is_program("WhiteType") && is_program("BlackType")
}
