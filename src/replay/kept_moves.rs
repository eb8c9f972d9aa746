//! Keeping the moves that the lanes find, so that a second look at a game need not read its text.

use std::ops::Range;

use super::{GameCursor, Interest, Observer, OrdinaryGame, Verdict};
use crate::chess::Move;
use crate::cpu;

/// The moves of those ordinary games that have no comments.
#[derive(Default)]
pub(crate) struct KeptMoves {
    pub moves: Vec<Move>,
    /// The last game had comments. The next is likely to have some too, so its moves are not asked for.
    pauses: bool,
}

impl Observer for KeptMoves {
    fn interest(&self) -> Interest {
        if self.pauses { Interest::End } else { Interest::Moves }
    }

    fn take_ordinary(&mut self, game: &OrdinaryGame) -> bool {
        if !self.pauses {
            game.each_move(|_, mv| self.moves.push(mv));
        }
        true
    }
}

impl GameCursor<'_> {
    /// Replays the game, and returns where its moves are in `kept`. That is empty if they were not kept.
    pub fn replay_keeping(&mut self, kept: &mut KeptMoves) -> (Verdict, Range<usize>) {
        let start = kept.moves.len();
        let verdict = self.replay(kept);
        let movetext = self.source.text.get(self.head.movetext..self.span().end);
        kept.pauses =
            movetext.is_none_or(|text| memchr::memchr2(b'{', b';', text.as_bytes()).is_some());
        if kept.pauses {
            kept.moves.truncate(start);
        }
        (verdict, start..kept.moves.len())
    }

    /// Plays a game's kept `moves` for `observer`, which is not told of signs such as `!`.
    pub fn replay_kept(&mut self, moves: &[Move], observer: &mut impl Observer) {
        let line = self.replayer.start_line(observer);
        cpu::fastest(
            #[inline(always)]
            |_| {
                for &mv in moves {
                    observer.playing(line, mv, 0);
                    line.play(mv);
                    if observer.played(line, mv).is_break() {
                        break;
                    }
                }
            },
        );
        observer.finish(line);
    }
}
