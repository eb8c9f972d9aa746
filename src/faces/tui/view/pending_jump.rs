//! Going to a place that the reading may not have reached yet.

use anyhow::anyhow;

use super::View;
use crate::base::text::{counted, grouped, printable};

/// Where to go, as soon as the reading has got that far.
#[derive(Clone, Copy)]
pub(super) enum PendingJump {
    /// Open the game on the board, if there is only one.
    LoneGame,
    /// Without a game that `is_required`, there is nothing to show.
    Game { number: usize, ply: usize, is_required: bool },
    /// Go to the first error in the game with this number, or in a later one.
    Error(usize),
}

impl View {
    /// Returns the jump if it must wait.
    pub(super) fn try_jump(&mut self, pending_jump: PendingJump) -> Option<PendingJump> {
        let mut catalogue = self.store.catalogue();
        let (count, is_complete) = (catalogue.len(), catalogue.is_complete);
        let from = if let PendingJump::Error(from) = pending_jump { from } else { 0 };
        let invalid = &catalogue.invalid;
        let next_invalid = invalid.get(invalid.partition_point(|&number| number < from)).copied();
        let verdict = match (&catalogue.stray_error, invalid.len()) {
            (Some(error), _) => format!("No more errors in games, but one outside them: {error}."),
            (None, 0) => "No errors: every game is valid.".into(),
            (None, _) => "No more errors from here on.".into(),
        };
        catalogue.keep_reading();
        drop(catalogue);
        match pending_jump {
            PendingJump::LoneGame if count > 1 => {}
            PendingJump::Game { number, ply, .. } if number < count => {
                let game = &mut self.open(number)?.game;
                if !game.go_to_ply(ply) {
                    self.message = Some(format!("The game ends at ply {}.", game.now().ply));
                }
            }
            PendingJump::Error(_) if next_invalid.is_some() => {
                let game = &mut self.open(next_invalid?)?.game;
                game.go(game.errors().first().copied());
            }
            _ if !is_complete => return Some(pending_jump),
            PendingJump::LoneGame => drop(self.open(0)),
            PendingJump::Error(_) => self.message = Some(verdict),
            PendingJump::Game { number, is_required, .. } => {
                let (number, games) = (grouped(number as u64 + 1), counted(count as u64, "game"));
                let lack = format!("no game {number}: {} has {games}", self.list.name);
                self.message = Some(format!("There is {lack}."));
                self.exit = is_required.then(|| Err(anyhow!("there is {}", printable(&lack))));
            }
        }
        None
    }
}
