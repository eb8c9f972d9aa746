//! Reusing the written cells of a move's row that many other rows have too.

use super::cell_writer::CellWriter;
use super::digits::push_first;
use super::move_facts::{MaterialCounts, MoveReadings, PlayedMove};
use crate::chess::Move;
use crate::cpu;

/// Facts about a move that repeat often. Their columns are given nothing but these facts.
pub(super) trait Repeating {
    /// A number that is equal only for equal facts, or `None` if their cells are not to be kept.
    fn key(&self) -> Option<u32>;
}

impl Repeating for PlayedMove {
    #[inline(always)]
    fn key(&self) -> Option<u32> {
        // The UCI text follows from the move, except for castling, which Chess960 spells in its own way.
        let Self { mv, uci: _ } = *self;
        (!mv.is_castle()).then(|| u32::from_le_bytes(mv.to_bytes()))
    }
}

impl Repeating for MaterialCounts {
    #[inline(always)]
    fn key(&self) -> Option<u32> {
        let [white, black] = *self;
        Some((white << 16 | black) as u32)
    }
}

impl Repeating for MoveReadings {
    #[inline(always)]
    fn key(&self) -> Option<u32> {
        (*self == Self::default()).then_some(0)
    }
}

const SLOT_BITS: u32 = 13;
const HEAD: usize = 48;
const TAIL: usize = 64;

/// It fills one line of the cache.
#[derive(Clone)]
#[repr(align(64))]
struct MemoSlot {
    key: u64,
    len: u8,
    head: [u8; HEAD],
}

/// A cache of the bytes that a run of neighbouring columns was last written as, for each key.
#[derive(Default)]
pub(crate) struct CellMemo {
    slots: Vec<MemoSlot>,
    /// For each slot, the bytes that its head has no room for. CSV seldom has any.
    tails: Vec<[u8; TAIL]>,
}

/// The key of a run's cells, and the index of their slot.
#[inline(always)]
fn locate(run: usize, key: u32) -> (u64, usize) {
    let key = (run as u64) << 32 | u64::from(key);
    (key, (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize)
}

impl CellMemo {
    /// Has the processor fetch the cells of `mv`. The slots are too many for its nearest caches.
    #[inline(always)]
    pub(super) fn expect(&self, run: usize, mv: Move) {
        let (_, index) = locate(run, u32::from_le_bytes(mv.to_bytes()));
        self.slots.get(index).inspect(|&slot| cpu::prefetch(slot));
    }

    /// Appends to `writer` what `write` would for `facts`. `run` tells runs of columns apart.
    #[inline(always)]
    pub(super) fn write<Facts: Repeating>(
        &mut self,
        run: usize,
        facts: &Facts,
        writer: &mut CellWriter,
        write: impl Fn(&Facts, &mut CellWriter),
    ) {
        let Some(key) = facts.key() else { return write(facts, writer) };
        let (key, index) = locate(run, key);
        let Some(slot) = self.slots.get(index).filter(|slot| slot.key == key) else {
            let start = writer.bytes.len();
            write(facts, writer);
            return self.keep(index, key, &writer.bytes[start..]);
        };
        let len = usize::from(slot.len);
        push_first(&mut writer.bytes, &slot.head, len.min(HEAD));
        if len > HEAD {
            push_first(&mut writer.bytes, &self.tails[index], len - HEAD);
        }
    }

    #[inline(never)]
    fn keep(&mut self, index: usize, key: u64, written: &[u8]) {
        if self.slots.is_empty() {
            self.slots = vec![MemoSlot { key: u64::MAX, len: 0, head: [0; _] }; 1 << SLOT_BITS];
            self.tails = vec![[0; _]; 1 << SLOT_BITS];
        }
        let (head, tail) = written.split_at(written.len().min(HEAD));
        if let Some(room) = self.tails[index].get_mut(..tail.len()) {
            let slot = &mut self.slots[index];
            room.copy_from_slice(tail);
            slot.head[..head.len()].copy_from_slice(head);
            (slot.key, slot.len) = (key, written.len() as u8);
        }
    }
}
