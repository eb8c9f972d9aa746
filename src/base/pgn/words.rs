//! The table of words that have been read before, so that most tokens cost one lookup.

use super::Token;
use super::scan::SEPARATORS;

const SLOT_BITS: u32 = 15;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct KnownWord {
    /// The bytes of the token and of the separators after it.
    key: u64,
    token: Token,
}

const _: () = assert!(size_of::<KnownWord>() == 32);

/// A hash table with one word to a slot. A new word replaces the one that it collides with.
pub(super) struct Words(Box<[KnownWord; 1 << SLOT_BITS]>);

#[inline(always)]
fn slot(key: u64) -> usize {
    // Of some thousands of random factors, this gave the common words the fewest collisions.
    (key.wrapping_mul(0x943b_a0ff_0995_e99f) >> (64 - SLOT_BITS)) as usize
}

impl Words {
    #[cold]
    pub fn new() -> Self {
        // No word starts with a separator.
        let unused = KnownWord { key: u64::from(SEPARATORS[0]), token: Token::Bad };
        let slots = vec![unused; 1 << SLOT_BITS].try_into();
        Self(slots.unwrap_or_else(|_| unreachable!("the lengths are the same")))
    }

    /// The token between two starts of a scan of `text`, or else the key that the table lacks.
    ///
    /// # Safety
    /// `text` must have at least eight bytes from `start` on.
    #[inline(always)]
    pub unsafe fn look_up(&self, text: &str, start: usize, next: usize) -> Result<&Token, u64> {
        const FIRST_BYTES: [u64; 9] =
            [0, !0 >> 56, !0 >> 48, !0 >> 40, !0 >> 32, !0 >> 24, !0 >> 16, !0 >> 8, !0];
        debug_assert!(start + 8 <= text.len());
        // SAFETY: the caller vouches for the eight bytes, and the load needs no alignment.
        let bytes =
            u64::from_le(unsafe { text.as_ptr().add(start).cast::<u64>().read_unaligned() });
        if bytes as u8 == b'{' {
            return Ok(&Token::Comment);
        }
        let key = bytes & FIRST_BYTES[(next - start).min(8)];
        let word = &self.0[slot(key)];
        if word.key == key { Ok(&word.token) } else { Err(key) }
    }

    pub fn remember(&mut self, key: u64, token: Token) {
        self.0[slot(key)] = KnownWord { key, token };
    }
}
