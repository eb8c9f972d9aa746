//! Words of up to eight bytes, which are appended by one store whatever their length. With
//! `push_str`, the branches on the length cost more than playing the move does.

use std::ops::Range;

/// ASCII, with its first byte lowest and zeros after its last.
#[derive(Clone, Copy)]
pub(crate) struct ShortWord {
    bytes: u64,
    len: u32,
}

const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

impl ShortWord {
    pub const EMPTY: Self = Self { bytes: 0, len: 0 };

    /// That part of `text`, if it is short and ASCII, and not at the very end.
    #[inline(always)]
    pub fn within(text: &str, part: Range<usize>) -> Option<Self> {
        let len = u32::try_from(part.len()).ok().filter(|&len| len < 8)?;
        let bytes = load(text, part.start)? & mask(len);
        (bytes & HIGH_BITS == 0).then_some(Self { bytes, len })
    }

    /// With `byte` after it, unless that is 0. For words that stay under eight bytes.
    #[inline(always)]
    pub fn then(self, byte: u8) -> Self {
        debug_assert!(self.len < 7 && byte.is_ascii());
        let bytes = self.bytes | u64::from(byte) << (8 * self.len);
        Self { bytes, len: self.len + u32::from(byte != 0) }
    }

    /// Whether `text` goes on with this word from `at`. It may be missed at the very end.
    #[inline(always)]
    pub fn stands_at(self, text: &str, at: usize) -> bool {
        load(text, at).is_some_and(|there| there & mask(self.len) == self.bytes)
    }

    #[inline(always)]
    pub fn push_to(self, text: &mut String) {
        // SAFETY: only ASCII is appended, and no more than that is taken off again.
        let text = unsafe { text.as_mut_vec() };
        let len = text.len() + self.len as usize;
        text.extend_from_slice(&(self.bytes & !HIGH_BITS).to_le_bytes());
        text.truncate(len);
    }
}

#[inline(always)]
fn load(text: &str, at: usize) -> Option<u64> {
    text.as_bytes().get(at..)?.first_chunk().map(|&bytes| u64::from_le_bytes(bytes))
}

#[inline(always)]
fn mask(len: u32) -> u64 {
    (1 << (8 * len)) - 1
}
