//! Writing a move.

use std::fmt;

#[cfg(feature = "commands")]
use super::Color;
use super::square::{file_letter, rank_digit};
use super::{Bitboard, Move, MoveKind, Piece, Position, Role, Rules, Square, attacks};
use crate::text::ShortWord;

/// A way to write moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Notation {
    /// `Nxf3+`
    #[default]
    San,
    /// `g1f3`
    Uci,
    /// `Ng1xf3+`
    Lan,
    /// `♘xf3+`
    #[cfg(feature = "commands")]
    Figurine,
}

impl Notation {
    #[cfg(feature = "commands")]
    pub const ALL: [Self; 4] = [Self::San, Self::Uci, Self::Lan, Self::Figurine];

    #[cfg(feature = "commands")]
    pub fn name(self) -> &'static str {
        ["san", "uci", "lan", "figurine"][self as usize]
    }

    /// The text of `mv`, a legal move of `position`, with its `+` or `#`.
    pub fn spell(self, position: &impl Rules, mv: Move) -> String {
        let mut text = String::new();
        self.write(position, mv, &mut text);
        text
    }

    /// Appends what `spell` returns.
    pub fn write(self, position: &impl Rules, mv: Move, out: &mut String) {
        self.write_unmarked(position, mv, out);
        if self != Self::Uci {
            out.extend(mark_of_move(position, mv).map(char::from));
        }
    }

    /// Writes `mv` without its `+` or `#`. A caller who plays the move anyway adds that with
    /// [`mark`], unless this is UCI.
    #[inline(always)]
    pub fn write_unmarked(self, position: &impl Rules, mv: Move, out: &mut String) {
        let word = self.word(position, mv);
        #[cfg(feature = "commands")]
        if self == Self::Figurine {
            return write_figurines(word, out);
        }
        word.push_to(out);
    }

    /// What `write_unmarked` writes, with letters for figurines. SAN leaves room for its mark.
    #[inline(always)]
    pub fn word(self, position: &impl Rules, mv: Move) -> ShortWord {
        match self {
            Self::Uci => uci(mv, position.is_chess960()),
            Self::Lan => lan(mv),
            _ => san(position, mv),
        }
    }
}

#[inline(always)]
pub(crate) const fn square_word(square: Square) -> ShortWord {
    ShortWord::EMPTY.then(b'a' + square.file()).then(b'1' + square.rank())
}

/// The SAN of `mv` if it needs no hint and promotes nothing. It is looked up, since a processor
/// would often guess wrong at a branch on the piece or the capture.
#[inline(always)]
pub(crate) fn simple_san(mv: Move) -> ShortWord {
    /// What comes before the target square, by role, by the file that is left, and by capture.
    static STARTS: [[[ShortWord; 2]; 8]; 7] = {
        let (mut starts, mut index) = ([[[ShortWord::EMPTY; 2]; 8]; 7], 8);
        while index < 7 * 8 {
            let (role, file) = (index / 8, index % 8);
            let is_pawn = role == Role::Pawn as usize;
            let letter = if is_pawn { b'a' + file as u8 } else { b" PNBRQK"[role] };
            let named = ShortWord::EMPTY.then(letter);
            starts[role][file] = [if is_pawn { ShortWord::EMPTY } else { named }, named.then(b'x')];
            index += 1;
        }
        starts
    };
    let start = &STARTS[mv.role as usize][usize::from(mv.from.file())];
    start[usize::from(mv.captured.is_some())].join(square_word(mv.target))
}

#[inline(always)]
fn san(position: &impl Rules, mv: Move) -> ShortWord {
    if !matches!(mv.kind, MoveKind::Normal | MoveKind::EnPassant) {
        return lan(mv);
    }
    let may_have_rivals =
        position.standard().map_or(mv.role != Role::Pawn, |it| it.may_have_rivals(mv));
    let rivals = if may_have_rivals { position.rivals(mv) } else { Bitboard::EMPTY };
    if rivals.is_empty() { with_promotion(simple_san(mv), mv) } else { hinted_san(mv, rivals) }
}

fn hinted_san(mv: Move, rivals: Bitboard) -> ShortWord {
    let [needs_file, needs_rank] = needed_hints(rivals, mv.from);
    let parts = [
        (true, mv.role.letter()),
        (needs_file, file_letter(mv.from.file())),
        (needs_rank, rank_digit(mv.from.rank())),
        (mv.captured.is_some(), 'x'),
    ];
    let written = parts.into_iter().filter(|part| part.0);
    written
        .fold(ShortWord::EMPTY, |word, part| word.then(part.1 as u8))
        .join(square_word(mv.target))
}

/// Whether SAN has the file and the rank of `from`. It has as much as tells the piece from its `rivals`.
#[inline]
pub(crate) fn needed_hints(rivals: Bitboard, from: Square) -> [bool; 2] {
    let shares_file = (rivals & Bitboard::file(from.file())).any();
    let shares_rank = (rivals & Bitboard::rank(from.rank())).any();
    [rivals.any() && !shares_file || shares_rank, shares_file]
}

/// SAN spells a null move, castling and a drop in the same way.
fn lan(mv: Move) -> ShortWord {
    let letter = ShortWord::EMPTY.then(mv.role.letter() as u8);
    let piece = if mv.role == Role::Pawn { ShortWord::EMPTY } else { letter };
    let start = match (mv.kind, mv.wing()) {
        (MoveKind::Null, _) => return ShortWord::of("--"),
        (_, Some(wing)) => return ShortWord::of(wing.san()),
        (MoveKind::Drop, _) => piece.then(b'@'),
        _ => piece.join(square_word(mv.from)).then(if mv.captured.is_some() { b'x' } else { b'-' }),
    };
    with_promotion(start.join(square_word(mv.target)), mv)
}

#[inline(always)]
fn with_promotion(word: ShortWord, mv: Move) -> ShortWord {
    mv.promotion.map_or(word, |role| word.then(b'=').then(role.letter() as u8))
}

#[inline(always)]
fn uci(mv: Move, chess960: bool) -> ShortWord {
    let start = match mv.kind {
        MoveKind::Null => return ShortWord::of("0000"),
        MoveKind::Drop => ShortWord::EMPTY.then(mv.role.letter() as u8).then(b'@'),
        _ => square_word(mv.from),
    };
    let word = start.join(square_word(if chess960 { mv.target } else { mv.to() }));
    mv.promotion.map_or(word, |role| word.then(role.letter().to_ascii_lowercase() as u8))
}

#[cfg(feature = "commands")]
fn write_figurines(san: ShortWord, out: &mut String) {
    for &byte in &san.padded()[..san.len()] {
        let piece = Piece::from_letter(byte.into()).filter(|piece| piece.color == Color::White);
        out.push(piece.map_or(byte.into(), Piece::figurine));
    }
}

/// The `+` or `#` of the move that led to `after`.
#[inline(always)]
pub(crate) fn mark(after: &impl Rules) -> Option<u8> {
    if after.is_won() { Some(b'#') } else { after.is_check().then_some(b'+') }
}

/// The [`mark`] of `mv`, for a caller that does not play it.
#[inline]
pub(crate) fn mark_of_move(before: &impl Rules, mv: Move) -> Option<u8> {
    if before.standard().is_some_and(|it| !it.gives_check(mv)) {
        return None;
    }
    let mut after = before.clone();
    after.play(mv);
    mark(&after)
}

/// A move made in `before` with its number, as in `12. Nf3` or `12... Nf6`.
pub(crate) fn label(before: &impl Rules, written: &str) -> String {
    format!("{}{} {written}", before.fullmoves(), [".", "..."][before.turn() as usize])
}

/// Long algebraic notation without `+` or `#`, which needs no position: `Ng1-f3`, `e5xd6`,
/// `e7-e8=Q`, `O-O`. [`Position::parse_move`] reads it back.
///
/// ```
/// let mv = pgnkit::Position::default().parse_move("Nf3")?;
/// assert_eq!(mv.to_string(), "Ng1-f3");
/// # Ok::<(), pgnkit::MoveError>(())
/// ```
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        lan(*self).push_to(&mut text);
        f.pad(&text)
    }
}

impl Position {
    /// Whether `mv` is no pawn's, and another piece of its kind would reach its target on an empty
    /// board. That is seldom so, and is found without a branch.
    #[inline(always)]
    fn may_have_rivals(&self, mv: Move) -> bool {
        let reach = attacks::threats(Piece { color: self.turn(), role: mv.role }, mv.target);
        (reach & (self.ours(mv.role) ^ mv.from) & !self.board().by_role(Role::Pawn)).any()
    }

    /// The standard algebraic notation of `mv`, if it is legal here.
    ///
    /// ```
    /// let position = pgnkit::Position::default();
    /// let mv = position.parse_move("g1-f3")?;
    /// assert_eq!(position.san(mv).as_deref(), Some("Nf3"));
    /// assert_eq!(position.uci(mv).as_deref(), Some("g1f3"));
    /// # Ok::<(), pgnkit::MoveError>(())
    /// ```
    pub fn san(&self, mv: Move) -> Option<String> {
        self.is_legal(mv).then(|| Notation::San.spell(self, mv))
    }

    /// The UCI notation of `mv`, if it is legal here. Castling is `e1g1`, or king takes rook
    /// where the position began with the castling rights of Chess960.
    pub fn uci(&self, mv: Move) -> Option<String> {
        self.is_legal(mv).then(|| Notation::Uci.spell(self, mv))
    }
}

/// `moves` as UCI spells them, with spaces between.
#[cfg(feature = "commands")]
pub(crate) fn spell_for_uci(start: &impl Rules, moves: &[Move]) -> String {
    let (mut position, mut text) = (start.clone(), String::new());
    for &mv in moves {
        Notation::Uci.write_unmarked(&position, mv, &mut text);
        text.push(' ');
        position.play(mv);
    }
    text.trim_end().to_owned()
}
