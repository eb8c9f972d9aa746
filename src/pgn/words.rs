//! The table of words that have been read before, so that most tokens cost one lookup.

use super::Token;
use super::scan::{MOST_BYTES, SEPARATORS};
use crate::chess::Form;

const SLOT_BITS: u32 = 15;
/// No word has this key, since none starts with a separator.
const UNUSED: u64 = SEPARATORS[0] as u64;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct KnownWord {
    /// The bytes of the token and of the separators after it.
    key: u64,
    token: Token,
}

const _: () = assert!(size_of::<KnownWord>() == 32);

type Slots = [KnownWord; 1 << SLOT_BITS];

/// A hash table with one word to a slot. A word whose own slot is taken goes to the other one in the
/// same line of the cache, and replaces what is there.
pub(super) struct Words {
    slots: Box<Slots>,
}

#[inline(always)]
fn slot(key: u64) -> usize {
    // Of some thousands of random factors, this gave the common words the fewest collisions.
    (key.wrapping_mul(0x943b_a0ff_0995_e99f) >> (64 - SLOT_BITS)) as usize
}

#[inline(always)]
fn token_of(slots: &Slots, key: u64) -> Option<&Token> {
    let word = &slots[slot(key)];
    if word.key == key {
        return Some(&word.token);
    }
    std::hint::cold_path();
    let word = &slots[slot(key) ^ 1];
    (word.key == key).then_some(&word.token)
}

/// The first `len` of eight bytes. `len` is less than a scan can cover.
#[inline(always)]
fn first_bytes(bytes: u64, len: usize) -> u64 {
    // With an entry for every length, no comparison is needed. Only the first few are much used.
    static MASKS: [u64; MOST_BYTES] = {
        let (mut masks, mut len) = ([!0; MOST_BYTES], 0);
        while len < 8 {
            masks[len] = (1 << (8 * len)) - 1;
            len += 1;
        }
        masks
    };
    bytes & MASKS[len % MOST_BYTES]
}

/// The key of what lies between two starts of a scan of `text`.
///
/// # Safety
/// `text` must have at least eight bytes from `start` on.
#[inline(always)]
pub(super) unsafe fn key_at(text: &str, start: usize, next: usize) -> u64 {
    debug_assert!(start + 8 <= text.len());
    // SAFETY: the caller vouches for the eight bytes, and the load needs no alignment.
    let bytes = unsafe { text.as_ptr().add(start).cast::<u64>().read_unaligned() };
    first_bytes(u64::from_le(bytes), next - start)
}

/// The key of a short `word` that ends its text. No scan gives such a key, since no text has the
/// byte 255. A word that starts with no letter has none, since it may be an arbiter's result.
#[inline]
pub(super) fn key_of_last(word: &str) -> Option<u64> {
    let is_kept = word.len() < 8 && word.as_bytes().first()?.is_ascii_alphabetic();
    is_kept.then(|| word.bytes().rfold(0xff, |key, byte| key << 8 | u64::from(byte)))
}

/// By `MoveNumber::plies`: the key of `12. ` or `12... `, and the bits of its space, which may be
/// left out.
static NUMBER_KEYS: [[u64; 2]; 512] = {
    let (mut keys, mut plies) = ([[UNUSED, 0]; _], 2);
    while plies < keys.len() {
        let dots = if plies % 2 == 0 { *b". \0\0" } else { *b"... " };
        let (mut key, mut rest) = (u32::from_le_bytes(dots) as u64, plies as u64 / 2);
        while rest > 0 {
            (key, rest) = (key << 8 | (b'0' as u64 + rest % 10), rest / 10);
        }
        keys[plies] = [key, 1 << key.ilog2()];
        plies += 1;
    }
    keys
};

impl Words {
    #[cold]
    pub fn new() -> Self {
        let slots = vec![KnownWord { key: UNUSED, token: Token::Bad }; 1 << SLOT_BITS].try_into();
        Self { slots: slots.unwrap_or_else(|_| unreachable!("the lengths are the same")) }
    }

    #[inline(always)]
    pub fn look_up(&self, key: u64) -> Option<&Token> {
        if key as u8 == b'{' { Some(&Token::Comment) } else { token_of(&self.slots, key) }
    }

    /// For the key of a known move with a sign such as `?!` glued to it: the move and its length.
    #[inline]
    pub fn move_before_sign(&self, key: u64) -> Option<(Token, usize)> {
        let bytes = key.to_le_bytes();
        let len = bytes.iter().position(|byte| b"!?".contains(byte))?;
        let ([_, b'!' | b'?', after, ..] | [_, after, ..]) = bytes[len..] else { return None };
        if !SEPARATORS.contains(&after) || bytes[..len].iter().any(|it| SEPARATORS.contains(it)) {
            return None;
        }
        let token = *token_of(&self.slots, first_bytes(key, len) | u64::from(b' ') << (8 * len))?;
        matches!(token, Token::Move(san) if san.form == Form::Plain).then_some((token, len))
    }

    pub fn remember(&mut self, key: u64, token: Token) {
        let own = slot(key);
        let free = if self.slots[own].key == UNUSED { own } else { own ^ 1 };
        self.slots[free] = KnownWord { key, token };
    }

    /// # Safety
    /// `text` must have at least eight bytes from each of `starts` on.
    #[inline(always)]
    pub unsafe fn known<'a>(&'a self, text: &'a str, starts: &'a [u32]) -> Known<'a> {
        Known { text, slots: &self.slots, starts }
    }
}

/// A cursor over the tokens of a scan, for as long as they are comments or words of the table.
pub(crate) struct Known<'a> {
    text: &'a str,
    slots: &'a Slots,
    /// Eight bytes of `text` can be read at each of these.
    starts: &'a [u32],
}

/// A later place of a [`Known`], and the word of the table that stands there.
pub(crate) struct Ahead<'a> {
    starts: &'a [u32],
    word: Option<(usize, &'a Token)>,
}

impl<'a> Known<'a> {
    pub(super) fn starts_left(&self) -> usize {
        self.starts.len()
    }

    /// The offset and the key of the next token.
    #[inline(always)]
    fn key(&self) -> Option<(usize, u64)> {
        let &[start, next, ..] = self.starts else { return None };
        // SAFETY: `start` is one of `self.starts`.
        Some((start as usize, unsafe { key_at(self.text, start as usize, next as usize) }))
    }

    /// Goes past the next token if it is a comment in braces, and returns its offset.
    #[inline(always)]
    pub fn take_comment(&mut self) -> Option<usize> {
        let &[start, _, ..] = self.starts else { return None };
        // SAFETY: `start` is one of `self.starts`.
        if unsafe { *self.text.as_bytes().get_unchecked(start as usize) } != b'{' {
            return None;
        }
        self.pass();
        Some(start as usize)
    }

    /// Goes past the next token if it is the move number with these `MoveNumber::plies`, written in
    /// the usual way. That saves a look in the table of words.
    #[inline(always)]
    fn take_number(&mut self, plies: u64) {
        if let Some((_, key)) = self.key()
            && let Some(&[number, space]) = NUMBER_KEYS.get(plies as usize)
            && key | space == number
        {
            self.pass();
        }
    }

    /// The next token and its offset, if it is a word of the table.
    #[inline(always)]
    pub fn peek(&self) -> Option<(usize, &'a Token)> {
        let (at, key) = self.key()?;
        Some((at, token_of(self.slots, key)?))
    }

    /// Goes past the token that `peek` gave.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.starts = &self.starts[1..];
    }

    /// Looks past the next `tokens`, any comments, and the number with these `plies`.
    #[inline(always)]
    pub fn look_ahead(&self, tokens: usize, plies: u64) -> Ahead<'a> {
        let mut there = Self { starts: &self.starts[tokens..], ..*self };
        while there.take_comment().is_some() {}
        there.take_number(plies);
        Ahead { starts: there.starts, word: there.peek() }
    }

    /// Goes to the token that `look_ahead` has found, and returns what `peek` would.
    #[inline(always)]
    pub fn go_to(&mut self, ahead: Ahead<'a>) -> Option<(usize, &'a Token)> {
        self.starts = ahead.starts;
        ahead.word
    }
}

#[cfg(test)]
#[test]
fn a_number_is_taken_only_where_the_lexer_reads_that_number() {
    use super::{move_number::MoveNumber, token::lex};

    let words = Words::new();
    for (value, tail) in (0..300).flat_map(|it| [".", ". ", "...", "... "].map(|tail| (it, tail))) {
        let number = format!("{value}{tail}");
        let text = format!("d4 {{a}} {{b}} {number}e4       ");
        let starts = [0, 3, 7, 11, 11 + number.len() as u32];
        let token = lex(&text, 11, Default::default()).0;
        for plies in 0..600 {
            // SAFETY: nine bytes follow the number.
            let mut known = unsafe { words.known(&text, &starts) };
            known.go_to(known.look_ahead(1, plies));
            let fits = (2..512).contains(&plies) && token == Token::Number(MoveNumber { plies });
            assert_eq!(known.starts_left(), if fits { 1 } else { 2 }, "{number} {plies}");
        }
    }
}
