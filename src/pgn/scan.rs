//! The first pass over movetext: where its words and comments start, found 64 bytes at a time.

use super::vector::find;
use crate::cpu::Cpu;

/// The bytes that separate words in nearly every file. A full stop only ever follows a move number.
pub(super) const SEPARATORS: [u8; 4] = *b" \n\r.";

/// A scan stops once it has enough starts, or a few if it is brief, or has read so many blocks.
const ENOUGH: usize = 256;
const FEW: usize = 12;
const MOST_BLOCKS: usize = 64;
/// Two starts of one scan are less than this far apart.
pub(super) const MOST_BYTES: usize = 64 * MOST_BLOCKS;
/// A power of two, so that a mask bounds an index. There is room for one block past `ENOUGH`.
const ROOM: usize = 512;

/// The bytes of a block that follow a comment's `{`, up to and with its `}`. `in_comment` says
/// whether the block starts in a comment, and is set for the next block.
#[inline(always)]
pub(super) fn commented(open: u64, close: u64, in_comment: &mut bool) -> u64 {
    // The last brace wins: a carry starts at each `{` and runs until a `}` absorbs it.
    let sum;
    (sum, *in_comment) = (!close).carrying_add(open, *in_comment);
    sum ^ !close ^ open
}

/// The offsets at which a stretch of movetext has a word or a brace comment.
///
/// Between one and the next lie only that word or comment, and separators. Nothing is known of
/// what follows the last.
pub(super) struct Starts {
    offsets: [u32; ROOM],
    pub len: usize,
    /// Where the scan stopped.
    pub end: usize,
    /// The last game was left after its first words, so the next scan looks for only a few.
    pub is_brief: bool,
}

impl Starts {
    pub fn new() -> Self {
        Self { offsets: [0; ROOM], len: 0, end: 0, is_brief: false }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> usize {
        self.offsets[index % ROOM] as usize
    }

    #[inline(always)]
    pub fn from(&self, index: usize) -> &[u32] {
        &self.offsets[index..self.len]
    }

    pub fn set(&mut self, index: usize, offset: usize) {
        self.offsets[index] = offset as u32;
    }

    /// Scans from `from`, which is outside any comment. Eight bytes can be read at each start,
    /// because the last bytes of the text are not scanned.
    ///
    /// The scan ends at a quotation mark. Nearly always that is the next game's first tag; in a
    /// comment it may be a tag line, which decides whether the comment is closed at all. It
    /// also ends at a `{` inside a comment, which may show that the comment hides a game.
    #[inline(always)]
    pub fn scan(&mut self, cpu: Cpu, text: &[u8], from: usize) {
        let blocks = text.get(from..text.len().saturating_sub(8)).unwrap_or_default().as_chunks().0;
        let (mut in_comment, mut in_word, mut len) = (false, false, 0);
        let enough = if std::mem::take(&mut self.is_brief) { FEW } else { ENOUGH };
        self.end = from;
        for (index, block) in blocks.iter().take(MOST_BLOCKS).enumerate() {
            let open = find(cpu, block, *b"{");
            let commented = match open != 0 || in_comment {
                true => commented(open, find(cpu, block, *b"}"), &mut in_comment),
                false => 0,
            };
            let words = !(find(cpu, block, SEPARATORS) | commented | open);
            let starts = words & !(words << 1 | u64::from(in_word)) | open & !commented;
            in_word = words >> 63 != 0;

            let quotes = find(cpu, block, *b"\"") | open & commented;
            let up_to_quote = quotes ^ quotes.wrapping_sub(1);
            len = self.append(len, starts & up_to_quote, (from + 64 * index) as u32);
            self.end += quotes.trailing_zeros() as usize;
            if quotes != 0 || len >= enough {
                break;
            }
        }
        self.len = len;
    }

    /// Appends an offset for each of `bits`. It writes in fixed runs, past the last bit if need be:
    /// a loop that ends with the bits would be mispredicted in most blocks.
    #[inline(always)]
    fn append(&mut self, len: usize, mut bits: u64, base: u32) -> usize {
        let count = bits.count_ones() as usize;
        let slots = &mut self.offsets[len % ENOUGH..][..64];
        let mut fill = |slots: &mut [u32]| {
            for slot in slots {
                *slot = base + bits.trailing_zeros();
                bits &= bits.wrapping_sub(1);
            }
        };
        fill(&mut slots[..8]);
        if count > 8 {
            fill(&mut slots[8..20]);
            if count > 20 {
                fill(&mut slots[20..count]);
            }
        }
        len + count
    }
}
