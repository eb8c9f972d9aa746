//! Writing the FEN of one position after another, which is most of the work in a table of moves.

use super::digits::small_number;
use crate::chess::{Bitboard, Board, Color, Position, RankText, Role, Rules, Square, square_word};
use crate::cpu;
use crate::text::ShortWord;

/// Writes what [`Rules::write_fen`] does, but spells only the ranks that have changed since the last
/// position.
pub(crate) struct FenWriter {
    board: Board,
    ranks: [RankText; 8],
    /// The text, and after it bytes that mean nothing.
    buffer: Vec<u8>,
    len: usize,
}

/// For each set of the rights K, Q, k and q, the castling field and the space before it.
static CASTLING_FIELDS: [ShortWord; 16] = {
    let (mut fields, mut index) = ([ShortWord::of(" "); 16], 0);
    fields[0] = ShortWord::of(" -");
    while index < 16 * 4 {
        let (rights, nth) = (index / 4, index % 4);
        if rights >> nth & 1 == 1 {
            fields[rights] = fields[rights].then(b"KQkq"[nth]);
        }
        index += 1;
    }
    fields
};

/// Eight bytes fit at any offset that a `u8` can hold, so no offset has to be checked.
const BUFFER_LEN: usize = 256 + 8;

impl Default for FenWriter {
    fn default() -> Self {
        let ranks = [Board::EMPTY.spell_rank(0); 8];
        Self { board: Board::EMPTY, ranks, buffer: Vec::new(), len: 0 }
    }
}

impl FenWriter {
    /// The last FEN, unless it has been cleared.
    #[inline]
    pub fn text(&self) -> Option<&[u8]> {
        Some(&self.buffer[..self.len]).filter(|text| !text.is_empty())
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn write(&mut self, position: &impl Rules) {
        let field = |counter: u32| Some(ShortWord::of(" ").join(small_number(counter.into())?));
        if let Some(position) = position.standard().filter(|position| !position.is_chess960())
            && let Some(halfmoves) = field(position.halfmoves())
            && let Some(fullmoves) = field(position.fullmoves())
        {
            return self.write_standard(position, [halfmoves, fullmoves]);
        }
        self.set(position.fen());
    }

    /// Writes the FEN without its two counters.
    pub fn write_epd(&mut self, position: &impl Rules) {
        match position.standard().filter(|position| !position.is_chess960()) {
            Some(position) => self.write_standard(position, [ShortWord::EMPTY; 2]),
            None => {
                let mut epd = String::new();
                position.write_epd(&mut epd);
                self.set(epd);
            }
        }
    }

    fn set(&mut self, text: String) {
        (self.len, self.buffer) = (text.len(), text.into_bytes());
    }

    #[inline(always)]
    fn write_standard(&mut self, position: &Position, counters: [ShortWord; 2]) {
        if self.buffer.len() < BUFFER_LEN {
            self.buffer.resize(BUFFER_LEN, 0);
        }
        cpu::fastest(
            #[inline(always)]
            |_| self.spell(position, counters),
        );
    }

    #[inline(always)]
    fn spell(&mut self, position: &Position, [halfmoves, fullmoves]: [ShortWord; 2]) {
        self.update_ranks(position.board());
        let (text, mut len) = (&mut self.buffer[..BUFFER_LEN], 0_u8);
        let mut push = |bytes: [u8; 8], kept: u8| {
            text[usize::from(len)..][..8].copy_from_slice(&bytes);
            len = len.wrapping_add(kept);
        };
        for (index, rank) in self.ranks.iter().enumerate().rev() {
            push(rank.text.to_le_bytes(), rank.len);
            push([b'/'; 8], u8::from(index > 0));
        }
        let rooks = position.castling_rooks(Color::White) | position.castling_rooks(Color::Black);
        let right = |corner, nth: u32| usize::from(rooks.contains(corner)) << nth;
        let rights = right(Square::H1, 0)
            | right(Square::A1, 1)
            | right(Square::H8, 2)
            | right(Square::A8, 3);
        let turn = const { [ShortWord::of(" w"), ShortWord::of(" b")] }[position.turn() as usize];
        let en_passant = match position.en_passant_square() {
            Some(square) => ShortWord::of(" ").join(square_word(square)),
            None => ShortWord::of(" -"),
        };
        for field in [turn, CASTLING_FIELDS[rights], en_passant, halfmoves, fullmoves] {
            push(field.padded(), field.len() as u8);
        }
        self.len = len.into();
    }

    /// Spells anew the ranks in which `board` differs from the last board.
    #[inline(always)]
    fn update_ranks(&mut self, board: &Board) {
        let mut changed = Bitboard::EMPTY;
        for color in Color::BOTH {
            changed |= board.by_color(color) ^ self.board.by_color(color);
        }
        for role in Role::ALL {
            changed |= board.by_role(role) ^ self.board.by_role(role);
        }
        // A move changes one rank or two. Taking two at a time saves a branch that is hard to predict.
        while changed.any() {
            for index in [changed.0.trailing_zeros() / 8, changed.0.ilog2() / 8] {
                self.ranks[index as usize % 8] = board.spell_rank(index as u8 % 8);
                changed &= !Bitboard::rank(index as u8);
            }
        }
        self.board.clone_from(board);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_fen_is_the_plain_one_whatever_came_before() {
        let (mut writer, mut random) = (FenWriter::default(), fastrand::Rng::with_seed(1));
        let starts = [
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
            "r3k2r/pPppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PpPBBPPP/R3K2R w KQkq - 98 999",
            "rr2k3/8/8/8/8/8/8/RR2K3 w Bb - 0 1",
        ];
        for start in starts.repeat(20) {
            let mut position: Position = start.parse().unwrap();
            for _ in 0..100 {
                writer.write(&position);
                assert_eq!(writer.text().map(str::from_utf8), Some(Ok(&*position.fen())));
                let Some(mv) = random.choice(position.legal_moves()) else { break };
                position.play(mv);
            }
        }
    }
}
