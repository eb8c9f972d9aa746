//! Listing the moves of a plain movetext as words of eight bytes, 64 bytes of text at a time.
//!
//! The scan checks all that lies between the moves: numbers, comments, signs such as `?!`, and the
//! result. Whether a word is a move is left to `spelling`.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x16, u8x64, u64x8};

use crate::pgn::{COMMENT_REACH, GameResult};

/// The words that a scan may write for one game. It is a power of two, so a mask bounds an index.
pub(super) const ROOM: usize = 1024;
/// A block has at most 32 words, so this many may stand before it.
const MOST_WORDS: usize = ROOM - 65;

/// A block of text, after the eight bytes that come before it.
type Window = [u8; 8 + 64];

/// A movetext that is plain up to its result, or to the end of the line that its game has to itself.
#[derive(Clone, Copy)]
pub(super) struct Scanned {
    pub plies: usize,
    pub result: Option<GameResult>,
    /// Where the result starts, or else the line end.
    pub result_at: usize,
    /// The last move has a `#`. Its word has a `+` in that place.
    pub claims_mate: bool,
}

/// For each count of moves, the number that may follow them, such as `12.` or `12...`, as the end of
/// a word.
struct Numbers {
    words: [u64; ROOM],
    /// The bits that must agree. Those of the byte before the number show that it is no digit or letter.
    masks: [u64; ROOM],
}

static NUMBERS: Numbers = {
    let (mut numbers, mut plies) = (Numbers { words: [0; ROOM], masks: [0; ROOM] }, 0);
    while plies < ROOM {
        let (mut bytes, mut at, mut number) = ([b'.'; 8], 7 - 2 * (plies % 2), plies / 2 + 1);
        while number > 0 {
            at -= 1;
            (bytes[at], number) = (b'0' + (number % 10) as u8, number / 10);
        }
        numbers.words[plies] = u64::from_le_bytes(bytes);
        numbers.masks[plies] = !0 << (8 * at) | 0xd0 << (8 * (at - 1));
        plies += 1;
    }
    numbers
};

/// Writes to `words`, for each move of the movetext at `from`, the eight bytes that end with it.
/// If the movetext is not plain, the error is how far it was read. With `LINES`, a game ends with its line.
#[inline(always)]
pub(super) fn scan<S: Simd, const LINES: bool>(
    simd: S,
    text: &[u8],
    from: usize,
    words: &mut [u64; ROOM],
) -> Result<Scanned, usize> {
    let (mut at, mut count) = (from, 0);
    let (mut carries, mut last_window) = (Carries::default(), [0; _]);
    // Past this length, a comment's `}` may be too far off to count.
    while count <= MOST_WORDS && at - from < COMMENT_REACH - 64 {
        let window = match text.get(at.wrapping_sub(8)..).and_then(<[u8]>::first_chunk) {
            Some(window) => window,
            None => padded(text, at, &mut last_window),
        };
        let Places { moves, numbers, stops, ends_line } = carries.places::<S, LINES>(simd, window);
        let slots = words[count..].first_chunk_mut().expect("there is room for a block");
        let fits = S::u8s::LEN == 64 && moves.count_ones() < 16 && numbers.count_ones() <= 8;
        let are_true = if fits {
            take_at_once(simd, window, [moves, numbers], count, slots)
        } else {
            list_moves(window, moves, slots);
            are_numbers_true(window, [moves, numbers], count)
        };
        count += moves.count_ones() as usize;

        if stops != 0 || !are_true {
            let stop = at + stops.trailing_zeros() as usize;
            let ending = match ends_line {
                true => Some((None, stop)),
                false => result_at(text, stop).map(|(result, at)| (Some(result), at)),
            };
            let (result, result_at) = ending.filter(|_| are_true).ok_or(stop)?;
            let last = words.get_mut(count.wrapping_sub(1)).ok_or(stop)?;
            let claims_mate = *last >> 56 == u64::from(b'#');
            *last ^= u64::from(claims_mate) * (u64::from(b'#' ^ b'+') << 56);
            return Ok(Scanned { plies: count, result, result_at, claims_mate });
        }
        at += 64;
    }
    Err(at)
}

/// The eight bytes that come before the first of `places`.
#[inline(always)]
fn word_before(window: &Window, places: u64) -> u64 {
    let word = window[places.trailing_zeros() as usize..].first_chunk();
    u64::from_le_bytes(*word.unwrap_or(&[0; 8]))
}

/// Writes the word before each of the places of `moves`. It works in fixed runs, past the last place
/// if need be, since a loop that ended with the places would be mispredicted in most blocks. The
/// first run is enough where each move has a comment, and the second where none has.
#[inline(always)]
fn list_moves(window: &Window, mut moves: u64, slots: &mut [u64; 32]) {
    let mut fill = |slots: &mut [u64]| {
        for slot in slots {
            *slot = word_before(window, moves);
            moves &= moves.wrapping_sub(1);
        }
        moves == 0
    };
    let _ = fill(&mut slots[..3]) || fill(&mut slots[3..13]) || fill(&mut slots[13..]);
}

/// Whether a block's numbers fit its moves, which follow `count` others.
#[inline(always)]
fn are_numbers_true(window: &Window, [moves, mut numbers]: [u64; 2], count: usize) -> bool {
    let (due, masks) = (&NUMBERS.words[count..][..65], &NUMBERS.masks[count..][..65]);
    let mut wrong = 0;
    loop {
        for _ in 0..3 {
            let earlier = (moves << (!numbers.trailing_zeros() % 64)).count_ones() as usize;
            let differences = (word_before(window, numbers) ^ due[earlier]) & masks[earlier];
            wrong |= select_unpredictable(numbers == 0, 0, differences);
            numbers &= numbers.wrapping_sub(1);
        }
        if numbers == 0 {
            return wrong == 0;
        }
    }
}

/// Does the work of `list_moves` and `are_numbers_true` for up to 15 moves and 8 numbers, by moving
/// bytes across a whole block. Only AVX-512 does that in one step.
#[inline(always)]
fn take_at_once<S: Simd>(
    simd: S,
    window: &Window,
    [moves, numbers]: [u64; 2],
    count: usize,
    slots: &mut [u64; 32],
) -> bool {
    let places = u8x64::from_fn(simd, |place| place as u8);
    let (word, byte) = (places >> 3, places & 7);
    let before = u64x8::splat(simd, word_before(window, 1)).to_bytes();
    let block = u8x64::from_slice(simd, &window[8..]);

    // The word before a place starts 56 bytes later in `before` and `block` together.
    let starts = (places + 56).compress(mask8x64::from_bitmask(simd, moves));
    for (slots, word) in slots.chunks_exact_mut(8).zip([word, word + 8]) {
        let words = before.concat_swizzle_dyn(block, starts.swizzle_dyn(word) + byte);
        words.bitcast::<u64x8<S>>().store_slice(slots);
    }

    let is_number = mask8x64::from_bitmask(simd, numbers);
    let starts = (places + 56).compress(is_number).swizzle_dyn(word);
    let written = before.concat_swizzle_dyn(block, starts + byte);
    // A number's index among all words, less its index among the numbers, counts the moves before it.
    let indices = places.expand(mask8x64::from_bitmask(simd, moves | numbers)).compress(is_number);
    let earlier = (indices - places).swizzle_dyn(word);
    let entries = (earlier << 3) + byte;
    let (due, masks) = (&NUMBERS.words[count..], &NUMBERS.masks[count..]);
    let differences = (written ^ bytes_at(due, entries)) & bytes_at(masks, entries);
    (differences.simd_eq(0) | starts.simd_eq(0)).all_true()
}

/// The bytes at these `indices` in the first 16 of `words`.
#[inline(always)]
fn bytes_at<S: Simd>(words: &[u64], indices: u8x64<S>) -> u8x64<S> {
    let low = u64x8::from_slice(indices.token(), &words[..8]).to_bytes();
    let high = u64x8::from_slice(indices.token(), &words[8..16]).to_bytes();
    low.concat_swizzle_dyn(high, indices)
}

/// The window for a block at the very start or end of the text. A quotation mark ends the scan there.
#[cold]
fn padded<'a>(text: &[u8], at: usize, window: &'a mut Window) -> &'a Window {
    let rest = text.get(at.wrapping_sub(8)..).unwrap_or_default();
    window.fill(b'"');
    window[..rest.len()].copy_from_slice(rest);
    window
}

/// The result that a scan has stopped in, and where it starts. It must have space on both sides.
#[inline(always)]
fn result_at(text: &[u8], stop: usize) -> Option<(GameResult, usize)> {
    let (result, start, rest) = match text.get(stop.checked_sub(2)?..)? {
        [_, b'1', b'-', b'0', rest @ ..] => (GameResult::WhiteWins, stop - 1, rest),
        [_, b'0', b'-', b'1', rest @ ..] => (GameResult::BlackWins, stop - 1, rest),
        [_, b'1', b'/', b'2', b'-', b'1', b'/', b'2', rest @ ..] => {
            (GameResult::Draw, stop - 1, rest)
        }
        [_, _, b'*', rest @ ..] => (GameResult::Unfinished, stop, rest),
        _ => return None,
    };
    let is_space = |byte: &u8| matches!(byte, b' ' | b'\n' | b'\r');
    (is_space(&text[start - 1]) && rest.first().is_none_or(is_space)).then_some((result, start))
}

/// A bit for each byte of a block.
struct Places {
    /// The bytes that follow a word which is no number, up to the first stop.
    moves: u64,
    /// The bytes that follow a row of dots, up to the first stop.
    numbers: u64,
    /// The bytes that follow a result's first digit, are a `*`, or show that the movetext is not plain.
    stops: u64,
    /// The first stop is instead the line end at which the game ends. A move may end there too.
    ends_line: bool,
}

/// Each is 1 if the last byte of the block before was part of such a thing.
#[derive(Default)]
struct Carries {
    comment: u64,
    word: u64,
    number: u64,
    dots: u64,
}

impl Carries {
    #[inline(always)]
    fn places<S: Simd, const LINES: bool>(&mut self, simd: S, window: &Window) -> Places {
        let block = u8x64::from_slice(simd, &window[8..]);
        // A carry starts at each `{`, and runs until a `}` absorbs it.
        let (open, not_close) = (find(block, *b"{"), !find(block, *b"}"));
        let (sum, carries) = not_close.overflowing_add(open.wrapping_add(self.comment));
        let inside = sum ^ not_close ^ open;
        let outside = !(inside | open);
        self.comment = carries.into();

        let in_words = outside & !find(block, *b" \n\r.!?");
        let after_words = in_words << 1 | self.word;
        let dots = outside & find(block, *b".");
        let after_dots = dots << 1 | self.dots;
        (self.word, self.dots) = (in_words >> 63, dots >> 63);

        // Another starts at each digit that starts a word, and runs to the byte after the digits.
        let digits = find(block, *b"0123456789");
        let (sum, carries) = digits.overflowing_add(digits & in_words & !after_words | self.number);
        let after_numbers = sum & !digits;
        self.number = carries.into();

        // A quotation mark or a second `{` in a comment may show that it hides a game.
        let suspect = find(block, *b"\"") | open & inside;
        let stops = after_numbers & !dots | outside & find(block, *b"*") | suspect;
        let line_ends = if LINES { find(block, *b"\n\r") } else { 0 };
        let plain_ends = line_ends & outside & !stops;
        let stops = stops | line_ends;
        let before_stop = (!stops | plain_ends) & (stops ^ stops.wrapping_sub(1));
        Places {
            moves: after_words & !in_words & !after_numbers & before_stop,
            numbers: after_dots & !dots & before_stop,
            stops,
            ends_line: plain_ends & before_stop != 0,
        }
    }
}

/// A bit for each byte of `block` that is one of `wanted`.
#[inline(always)]
fn find<S: Simd, const N: usize>(block: u8x64<S>, wanted: [u8; N]) -> u64 {
    is_one_of(block, wanted).to_bitmask()
}

/// Which of `bytes` are among `wanted`, which differ in their low four bits.
#[inline(always)]
pub(super) fn is_one_of<S: Simd, V: ByteVector<S>, const N: usize>(
    bytes: V,
    wanted: [u8; N],
) -> V::Mask {
    if let [byte] = wanted[..] {
        return bytes.simd_eq(byte);
    }
    // Each wanted byte stands at the index of its low bits, and no other entry has the low bits of its index.
    let mut table = [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    for byte in wanted {
        table[usize::from(byte % 16)] = byte;
    }
    look_up(table, bytes).simd_eq(bytes)
}

/// The entries of `table` at the low four bits of `indices`.
#[inline(always)]
pub(super) fn look_up<S: Simd, V: ByteVector<S>>(table: [u8; 16], indices: V) -> V {
    V::block_splat(u8x16::simd_from(indices.token(), table)).swizzle_dyn_within_blocks(indices & 15)
}

/// A vector of bytes, of any length.
pub(super) trait ByteVector<S: Simd>:
    SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = Self>
{
}

impl<S: Simd, V: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = V>> ByteVector<S> for V {}

/// Where the first line after `from` starts that is neither a tag nor empty. That is only a guess at
/// the next movetext, which the careful reading of the tags confirms.
#[inline(always)]
pub(super) fn next_movetext<S: Simd>(simd: S, text: &[u8], from: usize) -> Option<usize> {
    let mut follows_line_end = false;
    for (index, block) in text.get(from..)?.as_chunks::<64>().0.iter().enumerate() {
        let block = u8x64::from_slice(simd, block);
        let line_ends = find(block, *b"\n");
        let starts = (line_ends << 1 | u64::from(follows_line_end)) & !find(block, *b"[\n\r");
        if starts != 0 {
            return Some(from + 64 * index + starts.trailing_zeros() as usize);
        }
        follows_line_end = line_ends >> 63 != 0;
    }
    None
}

/// The same guess for games that each have a line: the first place from `from` on that starts a line or
/// follows `] `, and starts no tag.
#[inline(always)]
pub(super) fn next_movetext_in_lines<S: Simd>(simd: S, text: &[u8], from: usize) -> Option<usize> {
    // The blocks overlap by the two bytes that come before such a place.
    let mut at = from.saturating_sub(2);
    loop {
        let block = u8x64::from_slice(simd, text.get(at..at + 64)?);
        let line_ends = find(block, *b"\n\r");
        let gaps = line_ends | find(block, *b"]") << 1 & find(block, *b" ");
        let starts = gaps << 1 & !(line_ends | find(block, *b"[") | 3);
        if starts != 0 {
            return Some(at + starts.trailing_zeros() as usize);
        }
        at += 62;
    }
}
