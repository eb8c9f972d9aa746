//! Words that fit in a register, and so are copied by one store whatever their length. With
//! `push_str`, the branches on the length cost more than playing the move does.

const ASCII: u64 = 0x7f7f_7f7f_7f7f_7f7f;

/// Up to seven bytes of ASCII, the first lowest. The highest byte is their count.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(8))]
pub(crate) struct ShortWord([u8; 8]);

impl ShortWord {
    pub const EMPTY: Self = Self([0; 8]);

    #[inline(always)]
    const fn of_bits(bits: u64) -> Self {
        Self(bits.to_le_bytes())
    }

    #[inline(always)]
    const fn bits(self) -> u64 {
        u64::from_le_bytes(self.0)
    }

    /// `text` must be ASCII, and fit in seven bytes.
    #[inline(always)]
    pub const fn of(text: &str) -> Self {
        let (mut word, mut rest) = (Self::EMPTY, text.as_bytes());
        while let [first, after @ ..] = rest {
            (word, rest) = (word.then(*first), after);
        }
        word
    }

    /// The digits of a number below 1,000, for tables that are made while compiling.
    pub const fn number(number: usize) -> Self {
        let before = if number < 10 { Self::EMPTY } else { Self::number(number / 10) };
        before.then(b'0' + (number % 10) as u8)
    }

    /// The word of two to six bytes of ASCII, which are read without a branch on their count.
    #[inline(always)]
    pub fn of_few(bytes: &[u8]) -> Option<Self> {
        let last = bytes.len().checked_sub(2).filter(|&last| last <= 4)?;
        let pair =
            |at: usize| u64::from(u16::from_le_bytes([bytes[at], bytes[at + 1]])) << (8 * at);
        Some(Self::of_bits(pair(0) | pair(last / 2) | pair(last) | (bytes.len() as u64) << 56))
    }

    /// Appends any `word`, in one store if it has two to six bytes of ASCII.
    #[inline(always)]
    pub fn push_str(word: &str, text: &mut String) {
        match Self::of_few(word.as_bytes()).filter(|short| short.bits() & !ASCII == 0) {
            Some(short) => short.push_to(text),
            None => text.push_str(word),
        }
    }

    #[inline(always)]
    pub const fn len(self) -> usize {
        (self.bits() >> 56) as usize & 7
    }

    /// This word with `byte` after it. The result must fit in seven bytes.
    #[inline(always)]
    pub const fn then(self, byte: u8) -> Self {
        self.join(Self::of_bits(byte as u64 | 1 << 56))
    }

    /// This word with `other` after it. The result must fit in seven bytes.
    #[inline(always)]
    pub const fn join(self, other: Self) -> Self {
        debug_assert!(self.len() + other.len() < 8);
        Self::of_bits(
            self.bits() + (other.letters() << (8 * self.len())) + ((other.len() as u64) << 56),
        )
    }

    #[inline(always)]
    const fn letters(self) -> u64 {
        self.bits() << 8 >> 8
    }

    /// Whether `text` goes on with this word from `at`. The answer is always no within the last
    /// seven bytes of the text.
    #[inline(always)]
    pub fn stands_at(self, text: &str, at: usize) -> bool {
        let there = text.as_bytes().get(at..at + 8).and_then(|there| there.try_into().ok());
        let mask = (1 << (8 * self.len())) - 1;
        there.is_some_and(|there| (u64::from_le_bytes(there) ^ self.bits()) & mask == 0)
    }

    /// The bytes of the word, padded to eight with bytes that must be ignored.
    #[inline(always)]
    #[cfg(feature = "commands")]
    pub fn padded(self) -> [u8; 8] {
        self.0
    }

    /// The word whose `padded` bytes these are.
    #[inline(always)]
    #[cfg(feature = "commands")]
    pub fn of_padded(bytes: [u8; 8]) -> Self {
        Self(bytes)
    }

    #[inline(always)]
    #[cfg(feature = "commands")]
    pub fn as_bytes(&self) -> &[u8] {
        &self.0[..self.len()]
    }

    /// A number that orders words as their bytes do.
    #[cfg(feature = "commands")]
    pub fn sort_key(self) -> u64 {
        self.letters().swap_bytes()
    }

    #[inline(always)]
    pub fn push_to(self, text: &mut String) {
        // SAFETY: only ASCII is appended, and no more than that is taken off again.
        let text = unsafe { text.as_mut_vec() };
        let len = text.len() + self.len();
        text.extend_from_slice(&(self.bits() & ASCII).to_le_bytes());
        text.truncate(len);
    }
}

#[cfg(feature = "commands")]
impl serde::Serialize for ShortWord {
    #[inline]
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bytes = (self.bits() & ASCII).to_le_bytes();
        // SAFETY: the mask has left only ASCII.
        serializer.serialize_str(unsafe { str::from_utf8_unchecked(&bytes[..self.len()]) })
    }
}
