//! Spelling a rank of a FEN without a branch.

use super::{Board, Color};

/// A rank as a FEN has it.
#[derive(Clone, Copy)]
pub(crate) struct RankText {
    /// The first character is in the lowest byte.
    pub text: u64,
    pub len: u8,
}

/// How to spell a rank that has pieces on certain files.
#[derive(Clone, Copy)]
struct RankTemplate {
    /// The rank with only its digits filled in.
    digits: RankText,
    /// Each piece's letter starts in the byte of its file. These are the bytes that then move
    /// towards the start by one place, by two places and by four.
    moved: [u64; 3],
}

/// The template for each set of occupied files.
static RANK_TEMPLATES: [RankTemplate; 256] = {
    let mut templates = [RankTemplate { digits: RankText { text: 0, len: 0 }, moved: [0; 3] }; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (occupied, file) = (index / 8, index % 8);
        let RankTemplate { digits, moved } = &mut templates[occupied];
        let is_empty = occupied >> file & 1 == 0;
        let follows_empty = file > 0 && occupied >> (file - 1) & 1 == 0;
        digits.len += !(is_empty && follows_empty) as u8;
        let place = digits.len as usize - 1;
        if is_empty {
            digits.text += (if follows_empty { 1 } else { b'1' as u64 }) << (8 * place);
        }
        let (distance, mut step) = (file - place, 0);
        while !is_empty && step < 3 {
            if distance >> step & 1 == 1 {
                moved[step] |= 0xff << (8 * (file - distance % (1 << step)));
            }
            step += 1;
        }
        index += 1;
    }
    templates
};

/// For the roles on four squares, three bits for each, their letters.
static CAPITALS: [u32; 4096] = {
    let (mut table, mut roles) = ([0; 4096], 1);
    while roles < 4096 {
        table[roles] = table[roles / 8] << 8 | b"\0PNBRQK\0"[roles % 8] as u32;
        roles += 1;
    }
    table
};

impl Board {
    #[inline(always)]
    pub(crate) fn spell_rank(&self, index: u8) -> RankText {
        let occupied = usize::from((self.occupied().0 >> (8 * index)) as u8);
        let roles = self.roles_of_rank(index);
        let pairs = (roles | roles >> 5) & 0x003f_003f_003f_003f;
        let fours = pairs | pairs >> 10;
        let half = |shift: u32| u64::from(CAPITALS[(fours >> shift) as usize % 4096]) << shift;
        let lower_case = u64::from(b'a' - b'A') * self.by_color(Color::Black).bytes_of_rank(index);
        let mut letters = half(0) | half(32) | lower_case;
        let RankTemplate { digits, moved } = &RANK_TEMPLATES[occupied];
        for (mask, bits) in [(moved[0], 8), (moved[1], 16), (moved[2], 32)] {
            letters = letters & !mask | (letters & mask) >> bits;
        }
        RankText { text: digits.text | letters, len: digits.len }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;

    #[test]
    fn a_rank_is_spelled_rightly_whichever_files_are_occupied() {
        for files in 0..=255 {
            let letter =
                |file: usize| if files >> file & 1 == 1 { &"PnBpNbPp"[file..=file] } else { "1" };
            let mut rank: String = (0..8).map(letter).collect();
            for empty in (2..=8).rev() {
                rank = rank.replace(&"1".repeat(empty), &empty.to_string());
            }
            let position: Position = format!("k7/8/8/8/{rank}/8/8/K7 w - - 0 1").parse().unwrap();
            let RankText { text, len } = position.board().spell_rank(3);
            assert_eq!(&text.to_le_bytes()[..len.into()], rank.as_bytes());
        }
    }
}
