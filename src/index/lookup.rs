//! Finding the games of an indexed file that may be among some new ones, without their text.

use std::collections::HashSet;
use std::io;
use std::ops::ControlFlow;

use foldhash::fast::RandomState;
use xxhash_rust::xxh3::xxh3_64;

use super::columns::{self, MOVES, OUTLINES, Outline};
use crate::chess::{Line, Move, MovePacker, Position, Rules};
use crate::identity::TELLING_PLIES;
use crate::io::{IndexFrame, damaged};
use crate::replay::{GameCursor, Observer};

/// So many bytes of packed moves are compared. Few games have so long a start in common.
const COMPARED: usize = 47;

/// The start of a main line from the usual position, packed as an index has it.
#[derive(Clone, Copy)]
pub(crate) struct LineStart {
    bytes: [u8; COMPARED],
    length: u8,
}

impl LineStart {
    /// It is `None` for a game with another start, whose moves no index has.
    pub fn of(games: &mut GameCursor) -> Option<Self> {
        let mut packing = Packing(None, Vec::new());
        games.replay(&mut packing);
        let Packing(packer, mut packed) = packing;
        let length = packed.len().min(COMPARED) as u8;
        packed.resize(COMPARED, 0);
        packer.and(packed.try_into().ok()).map(|bytes| Self { bytes, length })
    }

    fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }
}

struct Packing(Option<MovePacker>, Vec<u8>);

impl Observer for Packing {
    fn clear(&mut self) {
        self.0 = None;
        self.1.clear();
    }

    fn start<R: Rules>(&mut self, position: &R) {
        let is_usual =
            position.standard().is_some_and(|it| it.fingerprint() == Position::START.fingerprint());
        self.0 = is_usual.then_some(MovePacker::START);
    }

    fn played<R: Rules>(&mut self, after: &Line<R>, mv: Move) -> ControlFlow<()> {
        match &mut self.0 {
            Some(packer) if !mv.is_null() && self.1.len() < COMPARED => {
                packer.pack(!after.position().turn(), mv, &mut self.1);
                ControlFlow::Continue(())
            }
            _ => ControlFlow::Break(()),
        }
    }
}

/// The main lines of the new games.
pub(crate) struct NewLines {
    sorted: Vec<LineStart>,
    /// The hash of each one's `opening_of`. Most games of a base have another.
    openings: HashSet<u64, RandomState>,
}

fn opening_of(line: &[u8]) -> &[u8] {
    &line[..line.len().min(TELLING_PLIES)]
}

impl NewLines {
    pub fn new(mut lines: Vec<LineStart>) -> Self {
        lines.sort_unstable_by(|a, b| a.bytes().cmp(b.bytes()));
        lines.dedup_by(|a, b| a.bytes() == b.bytes());
        let openings = lines.iter().map(|line| xxh3_64(opening_of(line.bytes()))).collect();
        Self { sorted: lines, openings }
    }

    /// For each game of the frame, whether it may be one of the new ones. It is `None` if the index
    /// says nothing of this frame.
    pub fn candidates(&self, frame: &IndexFrame) -> io::Result<Option<Vec<bool>>> {
        let data = frame.data()?;
        if data.length == 0 {
            return Ok(None);
        }
        let columns = columns::locate(&data)?;
        let (outlines, moves) =
            (data.read(columns[OUTLINES].clone())?, data.read(columns[MOVES].clone())?);
        let is_candidate = |bytes| {
            let outline = Outline::read(bytes);
            let line = moves.get(outline.moves_start as usize..);
            let line = line.and_then(|it| it.get(..outline.moves_length.into()));
            Ok(outline.lacks_moves || self.may_have(line.ok_or_else(damaged)?))
        };
        outlines.as_chunks().0.iter().map(is_candidate).collect::<io::Result<_>>().map(Some)
    }

    /// Whether a new line is `line`, or is long enough to tell and starts it or is started by it.
    /// A move has at least one byte.
    fn may_have(&self, line: &[u8]) -> bool {
        let line = &line[..line.len().min(COMPARED)];
        let opening = opening_of(line);
        if !self.openings.contains(&xxh3_64(opening)) {
            return false;
        }
        let rest = &self.sorted[self.sorted.partition_point(|it| it.bytes() < opening)..];
        if line.len() < TELLING_PLIES {
            return rest.first().is_some_and(|it| it.bytes() == line);
        }
        let alike = &rest[..rest.partition_point(|it| it.bytes().starts_with(opening))];
        let next = |start: &[u8]| alike.get(alike.partition_point(|it| it.bytes() < start));
        next(line).is_some_and(|it| it.bytes().starts_with(line))
            || (TELLING_PLIES..line.len())
                .any(|end| next(&line[..end]).is_some_and(|it| it.bytes() == &line[..end]))
    }
}
