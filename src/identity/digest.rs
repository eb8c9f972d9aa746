//! What is kept of each record to find the others of its game.
//!
//! A record's key is its start and its main line. Where one record may be a cut-off copy of another,
//! its key is the start of the other's, so that sorting brings them together.

use std::ops::{ControlFlow, Range};

use xxhash_rust::xxh3::{xxh3_64, xxh3_128_with_seed};

use super::particulars::{Particulars, TELLING_PLIES, known};
use crate::chess::{Line, Move, Position, Rules};
use crate::cpu::Cpu;
use crate::pgn::{GameResult, Lexicon, Movetext, TagName, Tags, Token, is_space, token_text};
use crate::replay::{Annotation, GameCursor, Interest, Observer, OrdinaryGame, Verdict};

/// Ends a part of a key. No move and no byte of UTF-8 has this value.
const END: u8 = 0xff;

const DECIDED: [GameResult; 6] = {
    use GameResult::*;
    [WhiteWins, BlackWins, Draw, BothLose, WhiteHalf, BlackHalf]
};

/// What a record has to give to its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Content {
    /// The moves after an error count as one more ply.
    pub(super) plies: u32,
    /// A hash of the movetext if it has a comment, a NAG or a variation, and else 0.
    pub(super) notes: u64,
    /// `*` is no result.
    pub(super) result: Option<GameResult>,
    /// How many of its tags, and of the month and the day, are known.
    pub(super) known_tags: u8,
}

impl Content {
    const LENGTH: usize = 14;

    fn write(self, out: &mut Vec<u8>) {
        out.extend(self.notes.to_le_bytes());
        out.extend(self.plies.to_le_bytes());
        let result = DECIDED.iter().position(|&it| Some(it) == self.result);
        out.extend([result.unwrap_or(DECIDED.len()) as u8, self.known_tags]);
    }

    /// The content in a digest's body, and the bytes of the record's particulars.
    pub(super) fn read(body: &[u8]) -> (Self, &[u8]) {
        let (particulars, bytes) = body.split_at(body.len() - Self::LENGTH);
        let content = Self {
            notes: u64::from_le_bytes(bytes.as_chunks().0[0]),
            plies: u32::from_le_bytes(bytes.as_chunks().0[2]),
            result: DECIDED.get(usize::from(bytes[12])).copied(),
            known_tags: bytes[13],
        };
        (content, particulars)
    }
}

/// Where one record's digest is among the [`Digests`].
pub(crate) struct DigestPlace {
    body: Range<usize>,
    end: usize,
}

/// The digests of some records. Each thread has one, and clears it when it has handed them on.
#[derive(Default)]
pub(crate) struct Digests {
    bytes: Vec<u8>,
    line: MainLine,
    lexicon: Lexicon,
}

impl Digests {
    pub fn clear(&mut self) {
        self.bytes.clear();
    }

    /// A digest's key and its body.
    pub fn get(&self, place: &DigestPlace) -> [&[u8]; 2] {
        [&self.bytes[place.body.end..place.end], &self.bytes[place.body.clone()]]
    }

    /// Replays the game that `games` is at, and adds its digest.
    pub fn add(&mut self, games: &mut GameCursor) -> (DigestPlace, Verdict) {
        let (verdict, source) = (games.replay(&mut self.line), games.source());
        let (movetext, played) = (games.head().movetext..games.span().end, self.line.bytes.len());
        let has_movetext = source.content.has_movetext();
        if !verdict.is_valid() && has_movetext {
            self.add_unplayed(games, &verdict);
        }
        let (tags, start) = (games.tags(), self.bytes.len());
        let occasion = Particulars::write(tags, &mut self.bytes);
        let movetext = source.text.as_bytes().get(movetext).unwrap_or_default();
        let has_notes = self.line.has_notes
            || memchr::memchr(b'(', movetext).is_some()
            || (self.line.is_ordinary || !verdict.is_valid()) && has_sign_of_note(movetext);
        let content = Content {
            plies: verdict.plies as u32 + u32::from(self.line.bytes.len() > played),
            notes: if has_notes && has_movetext { xxh3_64(movetext.trim_ascii()) | 1 } else { 0 },
            result: verdict.result.filter(|it| has_movetext && DECIDED.contains(it)),
            known_tags: if has_movetext { count_known(tags) } else { 0 },
        };
        content.write(&mut self.bytes);
        let body = start..self.bytes.len();

        let line = &mut self.line.bytes;
        if self.line.start_length == 0 {
            // There was no position to start from.
            let rules = [TagName::Fen, TagName::Variant].map(|name| tags.get(name));
            line.extend(rules.iter().flatten().flat_map(|tag| tag.raw().bytes()));
        }
        let variant = verdict.variant.map_or(END, |variant| variant as u8).into();
        let (hashed, seed) = match verdict.plies {
            TELLING_PLIES.. => (self.line.start_length + 2 * TELLING_PLIES, variant),
            _ => (line.len(), occasion ^ variant),
        };
        self.bytes.extend(xxh3_128_with_seed(&line[..hashed], seed).to_le_bytes());
        self.bytes.extend_from_slice(&line[hashed..]);
        (DigestPlace { body, end: self.bytes.len() }, verdict)
    }

    /// Adds the moves after an error, since games that break at the same ply may differ after it.
    #[cold]
    fn add_unplayed(&mut self, games: &GameCursor, verdict: &Verdict) {
        let (text, at, letters) = (games.source().text, games.head().movetext, verdict.letters);
        let mut tokens = Movetext::new(text, at, letters, games.tags().result(), &mut self.lexicon);
        let (mut plies, mut unplayed) = (0, Vec::new());
        loop {
            let (at, &token) = tokens.next(Cpu::BASELINE);
            match token {
                Token::Result(_) | Token::End => break,
                Token::Move(_) if tokens.depth() == 0 && plies < verdict.plies => plies += 1,
                Token::Move(_) | Token::Bad if tokens.depth() > 0 => {}
                Token::Move(_) | Token::Bad | Token::UnclosedComment => {
                    // An unclosed comment takes in the blank lines after its game.
                    let word = token_text(text, at, letters).trim_end_matches(is_space);
                    unplayed.extend(word.bytes().chain([END]));
                }
                _ => {}
            }
        }
        if !unplayed.is_empty() {
            self.line.bytes.extend([END; 2].into_iter().chain(xxh3_64(&unplayed).to_le_bytes()));
        }
    }
}

fn has_sign_of_note(movetext: &[u8]) -> bool {
    memchr::memchr3(b'{', b';', b'$', movetext)
        .or_else(|| memchr::memchr2(b'!', b'?', movetext))
        .is_some()
}

fn count_known(tags: Tags) -> u8 {
    let of_date =
        tags.date().map_or(0, |date| usize::from(date.month > 0) + usize::from(date.day > 0));
    let count = tags.iter().filter(|tag| !known(tag.raw()).is_empty()).count() + of_date;
    count.try_into().unwrap_or(u8::MAX)
}

/// The start, and then two bytes for each move.
#[derive(Default)]
struct MainLine {
    bytes: Vec<u8>,
    start_length: usize,
    has_notes: bool,
    /// The lanes have replayed the game, and they tell of no notes.
    is_ordinary: bool,
}

/// A null move has the squares and the role of a king's drop, which no rules allow.
#[inline(always)]
fn bytes_of(mv: Move) -> [u8; 2] {
    let role = mv.promotion.unwrap_or(mv.role) as u16;
    (mv.from as u16 | (mv.target as u16) << 6 | role << 12).to_le_bytes()
}

impl Observer for MainLine {
    #[inline(always)]
    fn watches_annotations(&self) -> bool {
        true
    }

    fn clear(&mut self) {
        self.bytes.clear();
        (self.start_length, self.has_notes, self.is_ordinary) = (0, false, false);
    }

    fn start<R: Rules>(&mut self, position: &R) {
        match position.standard() {
            Some(position) => {
                // 64 bits would be too few for a file of billions of positions.
                let halves = [position.fingerprint(), position.board().fingerprint(u64::MAX)];
                self.bytes.extend_from_slice(halves.map(u64::to_le_bytes).as_flattened());
            }
            None => {
                let mut epd = String::new();
                position.write_epd(&mut epd);
                self.bytes.extend(epd.bytes().chain([END]));
            }
        }
        self.start_length = self.bytes.len();
    }

    #[inline(always)]
    fn played<R: Rules>(&mut self, _: &Line<R>, mv: Move) -> ControlFlow<()> {
        self.bytes.extend_from_slice(&bytes_of(mv));
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn annotation(&mut self, _: Annotation<'_>, _: usize) {
        self.has_notes = true;
    }

    fn interest(&self) -> Interest {
        Interest::Moves
    }

    fn take_ordinary(&mut self, game: &OrdinaryGame) -> bool {
        self.start(&Position::START);
        self.bytes.resize(self.start_length + 2 * game.plies(), 0);
        let mut slots = self.bytes[self.start_length..].as_chunks_mut().0.iter_mut();
        game.each_move(
            #[inline(always)]
            |_, mv| slots.next().into_iter().for_each(|slot| *slot = bytes_of(mv)),
        );
        self.is_ordinary = true;
        true
    }
}
