//! Games that come from an index instead of from text. They drive the same observers.

use std::ops::ControlFlow;

#[cfg(feature = "commands")]
use super::Variant;
use super::{GameCursor, Observer, StoredGame, StoredGames, StoredTag, Verdict};
use crate::chess::{Line, Move, MoveUnpacker, Rules};
use crate::cpu;
use crate::pgn::Head;

impl<'a> GameCursor<'a> {
    /// The present game, if it comes from an index.
    #[inline]
    pub fn stored(&self) -> Option<&'a StoredGame> {
        self.source.stored?.listed.get(self.stored_passed.checked_sub(1)?)
    }

    #[inline(never)]
    pub(super) fn advance_in(&mut self, stored: &StoredGames) -> bool {
        let Some(game) = stored.listed.get(self.stored_passed) else { return false };
        self.stored_passed += 1;
        let (text, tags) = (stored.tag_lines.as_str(), &mut self.replayer.tags);
        (self.head, self.end) =
            (Head { start: text.len(), movetext: text.len() }, Some(text.len()));
        tags.clear();
        for &StoredTag { name, start, ref offsets } in &stored.tags {
            let at = start + offsets.get(game.index).map_or(0, |&offset| usize::from(offset));
            let line = text.get(at..).filter(|_| at > start).unwrap_or_default();
            if let Some(length) = line.bytes().position(|byte| byte == b'\n') {
                tags.push_known(name, start..start + name.name().len(), at..at + length);
            }
        }
        true
    }

    /// Plays the main line for `observer`. Bytes that are no legal move end it.
    #[inline(never)]
    pub(super) fn replay_stored(
        &mut self,
        stored: &StoredGames,
        observer: &mut impl Observer,
    ) -> Verdict {
        let game = self.stored().expect("a game is replayed after `advance` has found it");
        let mut bytes = stored.moves.get(game.moves.clone()).unwrap_or_default();
        let line = self.replayer.start_line(observer);
        let (mut unpacker, mut checks) = (MoveUnpacker::new(), 0);
        let stopped = cpu::fastest(
            #[inline(always)]
            |_| {
                while let [first, rest @ ..] = bytes {
                    let flow = if let Some(simple) = unpacker.unpack_short(line.position(), *first)
                    {
                        bytes = rest;
                        observer.playing(line, simple.to_move(), 0);
                        line.play_simple(simple);
                        observer.played(line, simple.to_move())
                    } else if let Some((&pair, rest)) = bytes.split_first_chunk()
                        && let Some(mv) = unpacker.unpack_long(line.position(), pair)
                    {
                        bytes = rest;
                        play_long(line, mv, observer)
                    } else {
                        break;
                    };
                    checks += u32::from(line.position().is_check());
                    if flow.is_break() {
                        return true;
                    }
                }
                false
            },
        );
        let mut verdict = Verdict {
            #[cfg(feature = "commands")]
            variant: Some(Variant::Standard),
            result: game.result,
            plies: line.plies(),
            checks,
            decision: if stopped { None } else { line.position().decision() },
            stopped,
            ..Verdict::default()
        };
        verdict.note_mate(line.position());
        observer.finish(line);
        verdict
    }
}

#[inline(never)]
fn play_long(line: &mut Line, mv: Move, observer: &mut impl Observer) -> ControlFlow<()> {
    observer.playing(line, mv, 0);
    line.play(mv);
    observer.played(line, mv)
}
