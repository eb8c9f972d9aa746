//! Remembering the cells of a move's row that many other rows have too.

use super::Cells;
use super::column::Needs;
use super::digits::push_first;
use super::walker::Ply;
use crate::base::chess::Role;
use crate::base::pgn::Readings;

/// What alone decides a column's cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Basis {
    Move,
    Material,
    Readings,
    Anything,
}

impl Basis {
    pub fn of(needs: Needs) -> Self {
        let bases = [
            (Needs::MOVE_ALONE, Self::Move),
            (Needs::MATERIAL, Self::Material),
            (Needs::CLOCKS.with(Needs::EVALS), Self::Readings),
        ];
        bases.into_iter().find(|basis| needs.has(basis.0)).map_or(Self::Anything, |basis| basis.1)
    }

    /// Plies with one key have the same cells.
    #[inline(always)]
    pub fn key(self, ply: &Ply) -> Option<u32> {
        let (mv, role) = (ply.mv, |role: Option<Role>| role.map_or(0, |role| role as u32));
        match self {
            // Chess960 spells castling in its own way.
            Self::Move => (!mv.is_castle()).then(|| {
                let roles = (mv.role as u32) << 6 | role(mv.captured) << 3 | role(mv.promotion);
                (mv.kind as u32) << 21 | roles << 12 | (mv.from as u32) << 6 | mv.target as u32
            }),
            Self::Material => Some((ply.material[0] << 16 | ply.material[1]) as u32),
            Self::Readings => (ply.readings == Readings::default()).then_some(0),
            Self::Anything => None,
        }
    }
}

const SLOTS: usize = 1 << 12;

#[derive(Clone)]
struct Entry {
    key: u64,
    len: u8,
    bytes: [u8; 112],
}

/// The latest bytes for each run of columns and each key.
#[derive(Default)]
pub(crate) struct Memo(Vec<Entry>);

impl Memo {
    /// Appends to `cells` what `write` would.
    #[inline(always)]
    pub fn write(
        &mut self,
        run: usize,
        key: u32,
        cells: &mut Cells,
        write: impl FnOnce(&mut Cells),
    ) {
        if self.0.is_empty() {
            self.0.resize(SLOTS, Entry { key: u64::MAX, len: 0, bytes: [0; _] });
        }
        let key = (run as u64) << 32 | u64::from(key);
        let entry = &mut self.0[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 52) as usize % SLOTS];
        if entry.key == key {
            return push_first(&mut cells.bytes, &entry.bytes, entry.len.into());
        }
        let start = cells.bytes.len();
        write(cells);
        let written = &cells.bytes[start..];
        if let Some(room) = entry.bytes.get_mut(..written.len()) {
            room.copy_from_slice(written);
            (entry.key, entry.len) = (key, written.len() as u8);
        }
    }
}
