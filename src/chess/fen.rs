//! FEN and EPD, read and written. `setup` checks whether the position is possible.

use std::fmt;
use std::iter::once;
use std::str::FromStr;

use super::fen_fields::{Field, fields, operations_start};
use super::square::file_letter;
use super::{
    Bitboard, Board, Color, FenError, Operand, Operations, Piece, Position, Quoting, Role, Rules,
    Setup, Square, Wing,
};
use crate::cpu;

/// A larger counter is a mistake, and could overflow during play.
const LARGEST_COUNTER: u32 = 1_000_000_000;

impl Field<'_> {
    fn error(self, name: &str, expected: &str) -> FenError {
        FenError { at: self.0, message: format!("the {name} is `{:.24}`, but {expected}", self.1) }
    }

    #[inline(always)]
    fn counter(self, name: &str) -> Result<u32, FenError> {
        let number = self.1.parse().ok().filter(|&number| number <= LARGEST_COUNTER);
        number.ok_or_else(|| self.error(name, "must be a number from 0 to 1000000000"))
    }
}

impl Setup {
    /// Reads a FEN, X-FEN, Shredder-FEN or EPD line. Any of the last fields may be missing.
    pub fn parse(text: &str) -> Result<Self, FenError> {
        cpu::fastest(
            #[inline(always)]
            |_| Self::read_fields(text),
        )
    }

    #[inline(always)]
    fn read_fields(text: &str) -> Result<Self, FenError> {
        let head = &text[..operations_start(text)];
        let mut words = fields(head);
        let mut setup = Self::new(parse_board(words.next().unwrap_or(Field(0, "")))?);
        if let Some(field) = words.next() {
            setup.turn = match field.1 {
                "w" | "W" => Color::White,
                "b" | "B" => Color::Black,
                _ => return Err(field.error("side to move", "must be `w` or `b`")),
            };
        }
        if let Some(field) = words.next().filter(|field| field.1 != "-") {
            let known = |c: char| matches!(c.to_ascii_lowercase(), 'k' | 'q' | 'a'..='h');
            if field.1.len() > 4 || !field.1.chars().all(known) {
                let expected = "must be `-`, or up to four of `KQkq` and the rooks' files";
                return Err(field.error("castling field", expected));
            }
            setup.castling = field.1.to_owned();
        }
        if let Some(field) = words.next().filter(|field| field.1 != "-") {
            let error = || field.error("en passant square", "must be `-` or a square such as `e3`");
            setup.en_passant = Some(Square::from_name(field.1).ok_or_else(error)?);
        }
        if let Some(field) = words.next() {
            setup.halfmoves = field.counter("halfmove clock")?;
            if let Some(field) = words.next() {
                setup.fullmoves = field.counter("move number")?;
            }
        } else if ["hmvc", "fmvn"].iter().any(|name| text[head.len()..].contains(name)) {
            setup.read_counter_operations(text)?;
        }
        match words.next() {
            Some(field) => Err(field.error("seventh field", "a FEN has six")),
            None => Ok(setup),
        }
    }

    fn read_counter_operations<'a>(&mut self, text: &'a str) -> Result<(), FenError> {
        for operation in Operations::of(text) {
            // Where the `;` is left out, the name of a counter follows as a bare operand.
            let bare =
                |operand: &Operand<'a>| (operand.quoting == Quoting::Bare).then_some(operand.raw);
            let names = once(Some(operation.name)).chain(operation.operands.iter().map(bare));
            for (name, operand) in names.zip(&operation.operands) {
                let field = Field(operand.at, operand.raw);
                match name {
                    Some("hmvc") => self.halfmoves = field.counter("halfmove clock")?,
                    Some("fmvn") => self.fullmoves = field.counter("move number")?,
                    _ => {}
                }
            }
        }
        Ok(())
    }
}

/// What a byte of a FEN's first field stands for.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Sign {
    /// How many squares it takes, or else `A_SLASH`.
    width: u32,
    role: Option<Role>,
    /// Twice the role and the index of the colour, or else one of the constants below.
    kind: u8,
}

impl Sign {
    const COUNT: u8 = 0;
    const SLASH: u8 = 1;
    const UNKNOWN: u8 = 15;
    /// Slashes are counted above the squares.
    const A_SLASH: u32 = 1 << 16;

    #[inline(always)]
    fn of(byte: u8) -> &'static Self {
        static SIGNS: [Sign; 256] = {
            let mut signs = [Sign { width: 1, role: None, kind: Sign::UNKNOWN }; _];
            signs[b'/' as usize] = Sign { width: Sign::A_SLASH, role: None, kind: Sign::SLASH };
            let mut index = 0;
            while index < 12 {
                let (color, role) = (Color::BOTH[index % 2], Role::ALL[index / 2]);
                signs[Piece { color, role }.letter() as usize] =
                    Sign { width: 1, role: Some(role), kind: 2 * role as u8 + color as u8 };
                let width = index as u32 % 9 + 1;
                signs[b'0' as usize + width as usize] =
                    Sign { width, role: None, kind: Sign::COUNT };
                index += 1;
            }
            signs
        };
        &SIGNS[usize::from(byte)]
    }
}

/// It has no branch on the bytes, since a processor can't guess them.
#[inline(always)]
fn parse_board(Field(start, placement): Field) -> Result<Board, FenError> {
    /// Where the seven slashes stand: at the start of each rank but the eighth.
    const SLASHES: u64 = 0x0001_0101_0101_0101;

    let placement = placement.strip_suffix('/').unwrap_or(placement);
    let (mut by_kind, mut roles, mut widths) = ([0_u64; 16], [None; 64], 0);
    // A board has at most 64 signs for its squares, and seven slashes.
    for &byte in &placement.as_bytes()[..placement.len().min(72)] {
        let (sign, square) = (Sign::of(byte), (widths % 64) ^ 56);
        by_kind[usize::from(sign.kind % 16)] |= 1 << square;
        roles[square as usize] = sign.role;
        widths += sign.width;
    }
    let [slashed, unknown] = [Sign::SLASH, Sign::UNKNOWN].map(|kind| by_kind[usize::from(kind)]);
    if (widths, slashed, unknown) != (64 + 7 * Sign::A_SLASH, SLASHES, 0) {
        let (at, what) = placement_fault(placement);
        return Err(FenError { at: start + at, message: format!("the piece placement {what}") });
    }
    let (mut by_role, mut by_color) = ([Bitboard::EMPTY; 7], [Bitboard::EMPTY; 2]);
    for kind in 2..14 {
        by_role[kind / 2].0 |= by_kind[kind];
        by_color[kind % 2].0 |= by_kind[kind];
    }
    Ok(Board::of(by_role, by_color, roles))
}

/// The byte at which a `placement` goes wrong, and how it does.
#[cold]
fn placement_fault(placement: &str) -> (usize, String) {
    match placement.split('/').count() {
        8 => {}
        _ if placement.is_empty() => return (0, "is missing".into()),
        1 => return (0, format!("is `{placement:.24}`, but must be 8 ranks parted by `/`")),
        ranks => return (0, format!("has {ranks} ranks, not 8")),
    }
    let mut at = 0;
    for (rank, row) in (1..=8).rev().zip(placement.split('/')) {
        let is_unknown = |c: char| !c.is_ascii() || Sign::of(c as u8).kind == Sign::UNKNOWN;
        if let Some((index, c)) = row.match_indices(is_unknown).next() {
            let what = "which is neither a piece (KQRBNP, kqrbnp) nor a count from 1 to 8";
            return (at + index, format!("has `{c}` in rank {rank}, {what}"));
        }
        let squares: usize = row.bytes().map(|byte| Sign::of(byte).width as usize).sum();
        if squares != 8 {
            return (at, format!("has {squares} squares in rank {rank} (`{row:.24}`), not 8"));
        }
        at += row.len() + 1;
    }
    unreachable!("eight ranks of eight squares are a board")
}

impl Board {
    /// Writes the first field of a FEN.
    pub fn write_placement(&self, out: &mut String) {
        let mut text = [0; 72];
        let mut len = 0;
        for rank in (0..8).rev() {
            let spelled = self.spell_rank(rank);
            text[len..][..8].copy_from_slice(&spelled.text.to_le_bytes());
            len += usize::from(spelled.len) + 1;
            text[len - 1] = b'/';
        }
        out.push_str(str::from_utf8(&text[..len - 1]).unwrap_or_default());
    }
}

impl Position {
    /// Writes the four fields that FEN and EPD share, castling as in X-FEN.
    pub(crate) fn write_epd(&self, out: &mut String) {
        self.board.write_placement(out);
        out.push_str([" w ", " b "][self.turn as usize]);
        let before_castling = out.len();
        for color in Color::BOTH {
            for wing in Wing::BOTH {
                let Some(rook) = self.castling_rook(color, wing) else { continue };
                let outermost =
                    wing.outermost(self.king(color), self.board.pieces(color, Role::Rook));
                let letter = if outermost == Some(rook) {
                    ['k', 'q'][wing as usize]
                } else {
                    file_letter(rook.file())
                };
                out.push(if color == Color::White { letter.to_ascii_uppercase() } else { letter });
            }
        }
        out.push_str(if out.len() == before_castling { "- " } else { " " });
        out.push_str(self.en_passant_square().map_or("-", Square::name));
    }

    pub(crate) fn write_fen(&self, out: &mut String) {
        self.write_epd(out);
        for counter in [self.halfmoves, self.fullmoves] {
            out.push(' ');
            out.push_str(itoa::Buffer::new().format(counter));
        }
    }
}

/// Reads a FEN, X-FEN, Shredder-FEN or EPD line. Castling rights and an en passant square that are
/// impossible are dropped.
///
/// ```
/// use pgnkit::Position;
///
/// let position: Position = "4k3/8/8/8/8/8/8/R3K3 w A".parse()?;
/// assert_eq!(position.to_string(), "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1");
/// assert!("8/8/8/8/8/8/8/4K3".parse::<Position>().is_err());
/// # Ok::<(), pgnkit::FenError>(())
/// ```
impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        Ok(Setup::parse(text)?.position(false)?.0)
    }
}

/// The X-FEN, with an en passant square only where the capture is legal.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.fen())
    }
}
