//! The moves and remarks that wait in a temporary file under `--min-games`, until it is known
//! which positions are common enough for the tree.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::census::Census;
use super::figures::GameFigures;
use super::history::Source;
use super::note::Remark;
use super::ply::Ply;
use crate::chess::{Color, Move};
use crate::io::spool::{Spool, SpoolReader};

/// A node of the tree, or else the hash of a line that leads out of it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Spot(u64);

impl Spot {
    pub fn of(node: u32) -> Self {
        Self(node.into())
    }

    pub fn node(self) -> Option<u32> {
        self.0.try_into().ok()
    }

    pub fn after(self, mv: Move) -> Self {
        Self(xxh3_64_with_seed(&mv.to_bytes(), self.0) | 1 << 63)
    }
}

/// What a game adds to the figures of its positions.
#[derive(Clone, Default)]
pub(super) struct Contribution {
    pub figures: GameFigures,
    pub source: Option<Arc<Source>>,
}

pub(super) enum Deferred {
    /// What follows is of the next game.
    Game,
    /// Without a `mover`, the move is not counted, and gets a node however rare it is.
    Move {
        from: Spot,
        ply: Ply,
        mover: Option<Color>,
    },
    Remark {
        at: Spot,
        remark: Remark,
        order: u64,
        is_before_move: bool,
    },
}

// An entry starts with a byte of flags, whose lowest three bits give its kind.
const GAME: u8 = 0;
const COUNTED_MOVES: [u8; 2] = [1, 2];
const UNCOUNTED_MOVE: u8 = 3;
const NAG: u8 = 4;
const COMMENT: u8 = 5;
const ESCAPE: u8 = 6;
const KIND: u8 = 7;
/// The spot comes next, because it is not the one that the last move has led to.
const JUMPS: u8 = 8;
const MAIN_LINE: u8 = 16;
const REPEATS_POSITION: u8 = 32;
const REPEATS_MOVE: u8 = 64;
const BEFORE_MOVE: u8 = 128;

#[derive(Default)]
pub(super) struct Backlog {
    spool: Spool,
    /// The entries of the present game.
    entries: Vec<u8>,
    last: Spot,
    pub games: Vec<Contribution>,
    pub census: Census,
}

impl Backlog {
    /// Returns the spot that the move leads to.
    pub fn add_move(&mut self, from: Spot, ply: &Ply, mover: Option<Color>) -> Spot {
        let flags = mover.map_or(UNCOUNTED_MOVE, |side| COUNTED_MOVES[side as usize])
            | (u8::from(ply.is_main_line) * MAIN_LINE)
            | (u8::from(ply.repeats_position) * REPEATS_POSITION)
            | (u8::from(ply.repeats_move) * REPEATS_MOVE);
        self.start_entry(flags, from);
        self.entries.extend(ply.key.to_le_bytes());
        self.entries.extend(ply.mv.to_bytes());
        if mover.is_some() && !ply.repeats_position {
            self.census.add(ply.key);
        }
        self.last = from.after(ply.mv);
        self.last
    }

    pub fn add_remark(&mut self, at: Spot, remark: &Remark, order: u64, is_before_move: bool) {
        let (kind, number, text) = match remark {
            Remark::Nag(nag) => (NAG, u32::from(*nag), ""),
            Remark::Comment(text) => (COMMENT, text.len() as u32, &**text),
            Remark::Escape(text) => (ESCAPE, text.len() as u32, &**text),
        };
        self.start_entry(kind | (u8::from(is_before_move) * BEFORE_MOVE), at);
        self.entries.extend(order.to_le_bytes());
        self.entries.extend(number.to_le_bytes());
        self.entries.extend_from_slice(text.as_bytes());
    }

    fn start_entry(&mut self, flags: u8, spot: Spot) {
        if spot == self.last {
            self.entries.push(flags);
        } else {
            self.entries.push(flags | JUMPS);
            self.entries.extend(spot.0.to_le_bytes());
        }
    }

    /// Stores what has been added for one game.
    pub fn end_game(&mut self, game: &Contribution) -> io::Result<()> {
        if !self.entries.is_empty() {
            self.games.push(game.clone());
            self.entries.push(GAME);
            self.spool.append(&self.entries)?;
            self.entries.clear();
        }
        self.census.store()
    }

    pub fn reader(&self) -> BacklogReader<'_> {
        let bytes = BufReader::with_capacity(64 << 10, SpoolReader(&self.spool, 0));
        BacklogReader { bytes, last: Spot::default() }
    }
}

pub(super) struct BacklogReader<'a> {
    bytes: BufReader<SpoolReader<&'a Spool>>,
    last: Spot,
}

impl BacklogReader<'_> {
    #[inline]
    pub fn next(&mut self) -> io::Result<Option<Deferred>> {
        if self.bytes.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let [flags] = self.take()?;
        let (kind, has) = (flags & KIND, |flag| flags & flag != 0);
        let spot = if has(JUMPS) { Spot(u64::from_le_bytes(self.take()?)) } else { self.last };
        if kind == GAME {
            return Ok(Some(Deferred::Game));
        }
        if kind <= UNCOUNTED_MOVE {
            let ply = Ply {
                key: u64::from_le_bytes(self.take()?),
                mv: Move::from_bytes(self.take()?),
                // The figures only tell a move from the start, whose depth is 0.
                before: 0,
                depth: 1,
                is_main_line: has(MAIN_LINE),
                repeats_position: has(REPEATS_POSITION),
                repeats_move: has(REPEATS_MOVE),
            };
            let mover = Color::BOTH.into_iter().find(|&side| COUNTED_MOVES[side as usize] == kind);
            self.last = spot.after(ply.mv);
            return Ok(Some(Deferred::Move { from: spot, ply, mover }));
        }
        let (order, number) = (u64::from_le_bytes(self.take()?), u32::from_le_bytes(self.take()?));
        let remark = match kind {
            NAG => Remark::Nag(number as u8),
            COMMENT => Remark::Comment(self.take_text(number)?),
            _ => Remark::Escape(self.take_text(number)?),
        };
        Ok(Some(Deferred::Remark { at: spot, remark, order, is_before_move: has(BEFORE_MOVE) }))
    }

    #[inline]
    fn take<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.bytes.read_exact(&mut bytes).map(|()| bytes)
    }

    fn take_text(&mut self, length: u32) -> io::Result<Box<str>> {
        let mut text = vec![0; length as usize];
        self.bytes.read_exact(&mut text)?;
        Ok(String::from_utf8(text).map_err(io::Error::other)?.into())
    }
}
