//! What a written move says, apart from any position: SAN, LAN, UCI and their careless forms.

use super::{Bitboard, Board, Color, Letters, Role, Square, Wing, attacks};

/// A move as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct San {
    /// For each side, where the piece could start on an empty board. Empty for every form that
    /// the quick path of `resolve` must leave alone.
    pub(super) origins: [Bitboard; 2],
    pub form: Form,
    pub role: Role,
    pub file: Option<u8>,
    pub rank: Option<u8>,
    pub to: Square,
    pub promotion: Option<Role>,
    pub marks: Marks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// The role is known.
    Plain,
    /// Two squares and no letter: whatever stands on the first one moves.
    Squares,
    /// It starts with `b`, which is a file or a careless bishop.
    SmallB,
    Castle(Wing),
    Drop,
    Null,
}

/// The claims `x`, `+` and `#`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Marks(u8);

impl Marks {
    pub const NONE: Self = Self(0);
    pub const CAPTURE: Self = Self(1);
    pub const CHECK: Self = Self(2);
    pub const MATE: Self = Self(4);

    /// The marks that a move deserves, if it is no mate.
    #[inline(always)]
    pub fn of(capture: bool, check: bool) -> Self {
        Self(u8::from(capture) | u8::from(check) << 1)
    }

    #[inline(always)]
    pub fn has(self, mark: Self) -> bool {
        self.0 & mark.0 != 0
    }
}

const DASHES: [char; 6] = ['-', '\u{2010}', '\u{2011}', '–', '—', '−'];

/// The text that is still to be read.
#[derive(Clone, Copy)]
struct Rest<'a>(&'a str);

impl Rest<'_> {
    fn take<T>(&mut self, read: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let mut chars = self.0.chars();
        let value = read(chars.next()?)?;
        self.0 = chars.as_str();
        Some(value)
    }

    fn skip(&mut self, any_of: &[char]) -> bool {
        self.take(|c| any_of.contains(&c).then_some(())).is_some()
    }

    fn skip_word(&mut self, word: &str) -> bool {
        self.0.strip_prefix(word).map(|rest| self.0 = rest).is_some()
    }

    /// Runs `read`, and goes back if it finds nothing.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    fn file(&mut self) -> Option<u8> {
        self.take(|c| matches!(c, 'a'..='h').then(|| c as u8 - b'a'))
    }

    fn rank(&mut self) -> Option<u8> {
        self.take(|c| matches!(c, '1'..='8').then(|| c as u8 - b'1'))
    }

    fn square(&mut self) -> Option<Square> {
        self.attempt(|rest| Some(Square::at(rest.file()?, rest.rank()?)))
    }

    fn castling(&mut self) -> Option<San> {
        const RINGS: [char; 3] = ['O', '0', 'o'];
        self.skip(&RINGS).then_some(())?;
        let dashed = self.skip(&DASHES);
        self.skip(&RINGS).then_some(())?;
        let third =
            self.attempt(|rest| (rest.skip(&DASHES) == dashed && rest.skip(&RINGS)).then_some(()));
        let wing = if third.is_some() { Wing::Queen } else { Wing::King };
        Some(San::new(Form::Castle(wing), Role::King, Square::A1))
    }

    fn null(&mut self) -> Option<San> {
        let found = self.skip_word("---") || self.skip_word("--") || self.skip_word("Z0");
        found.then(|| San::new(Form::Null, Role::King, Square::A1))
    }

    fn piece_move(&mut self, letters: Letters) -> Option<San> {
        let named = self.take(|c| letters.role(c).filter(|_| !matches!(c, 'a'..='h')));
        // Figurines are sometimes followed by a selector that asks for their text form.
        self.skip(&['\u{fe0e}', '\u{fe0f}']);
        let role = named.unwrap_or(Role::Pawn);
        if self.skip(&['@']) {
            return Some(San::new(Form::Drop, role, self.square()?));
        }
        let with_hints = self.attempt(|rest| {
            let (file, rank) = (rest.file(), rest.rank());
            let capture = rest.skip(&['x', ':', 'X', '×']);
            // Without a letter or a file, `2e4` is a move number and a move.
            let is_move = named.is_some() || file.is_some();
            if !capture && (file.is_some() == rank.is_some() || named.is_some()) {
                rest.skip(&DASHES);
            }
            let marks = if capture { Marks::CAPTURE } else { Marks::NONE };
            let to = rest.square().filter(|_| is_move)?;
            Some(San { file, rank, marks, ..San::new(Form::Plain, role, to) })
        });
        let mut san = with_hints.or_else(|| Some(San::new(Form::Plain, role, self.square()?)))?;
        if named.is_none() && san.rank.is_some() {
            san.form = Form::Squares;
        } else if named.is_none() && san.file == Some(1) && letters == Letters::English {
            san.form = Form::SmallB;
        }
        san.promotion = self.attempt(|rest| rest.promotion(letters, role));
        Some(san)
    }

    fn promotion(&mut self, letters: Letters, role: Role) -> Option<Role> {
        let signed = self.skip(&['=', '/']);
        let bracketed = self.skip(&['(']);
        (signed || role == Role::Pawn).then_some(())?;
        // UCI is English in every country.
        let english = |c: char| Role::from_letter(c).filter(|_| c.is_ascii_lowercase());
        let promotion = self.take(|c| letters.role(c).or_else(|| english(c)))?;
        (!bracketed || self.skip(&[')'])).then_some(promotion)
    }

    fn en_passant_note(&mut self) {
        let _ = self.skip_word("e.p.") || self.skip_word("e.p") || self.skip_word("ep");
    }

    fn check_mark(&mut self) -> Marks {
        let plus = |rest: &mut Self| {
            // The `+` that begins `+-`, `+/=` or `+=` belongs to the assessment.
            let found = rest.skip(&['+', '†']);
            (found && !rest.0.starts_with(DASHES) && !rest.0.starts_with(['/', '='])).then_some(())
        };
        if self.skip(&['#', '‡']) {
            Marks::MATE
        } else if self.attempt(plus).is_none() {
            Marks::NONE
        } else if self.skip(&['#']) {
            Marks::MATE
        } else {
            self.attempt(plus);
            Marks::CHECK
        }
    }
}

impl San {
    const fn new(form: Form, role: Role, to: Square) -> Self {
        let (origins, marks) = ([Bitboard::EMPTY; 2], Marks::NONE);
        Self { origins, form, role, file: None, rank: None, to, promotion: None, marks }
    }

    /// Reads the move that `text` starts with, and says how many bytes it takes.
    pub fn parse_prefix(text: &str, letters: Letters) -> Option<(Self, usize)> {
        let mut rest = Rest(text);
        let mut san = (rest.attempt(|rest| rest.piece_move(letters)))
            .or_else(|| rest.attempt(Rest::castling))
            .or_else(|| rest.attempt(Rest::null))?;
        rest.en_passant_note();
        san.marks.0 |= rest.check_mark().0;
        rest.en_passant_note();
        san.origins = Color::BOTH.map(|color| san.quick_origins(color));
        Some((san, text.len() - rest.0.len()))
    }

    /// Reads a move that stands alone, but for any `!` and `?` after it.
    pub fn parse(text: &str, letters: Letters) -> Option<Self> {
        let text = text.trim().trim_end_matches(['!', '?']);
        Self::parse_prefix(text, letters).filter(|&(_, len)| len == text.len()).map(|(san, _)| san)
    }

    fn quick_origins(&self, color: Color) -> Bitboard {
        let is_pawn = self.role == Role::Pawn;
        let simple = matches!(self.form, Form::Plain | Form::Squares | Form::SmallB)
            && self.promotion.is_none()
            && !(is_pawn && Bitboard::BACK_RANKS.contains(self.to))
            && !(is_pawn && self.is_pawn_capture() != self.marks.has(Marks::CAPTURE));
        if simple { self.reach(color) } else { Bitboard::EMPTY }
    }

    /// Whether, read as a pawn's move, it leaves its file.
    pub(super) fn is_pawn_capture(&self) -> bool {
        self.file.map_or(self.marks.has(Marks::CAPTURE), |file| file != self.to.file())
    }

    /// The squares that the written file and rank leave for the piece to start on.
    pub fn hinted(&self) -> Bitboard {
        let is_push = self.role == Role::Pawn && !self.is_pawn_capture();
        let file = if is_push { Some(self.to.file()) } else { self.file };
        file.map_or(Bitboard::FULL, Bitboard::file)
            & self.rank.map_or(Bitboard::FULL, Bitboard::rank)
    }

    /// The squares from which the piece would make this move on an empty board.
    pub(super) fn reach(&self, color: Color) -> Bitboard {
        let backwards = if self.role != Role::Pawn || self.is_pawn_capture() {
            attacks::of(!color, self.role, self.to, Bitboard::EMPTY)
        } else {
            let single = Bitboard::of(self.to).advanced(!color);
            single | single.advanced(!color) & Bitboard::rank(color.rank(1))
        };
        backwards & self.hinted()
    }

    /// The same move with what only the board can tell filled in: who stands on the first of two
    /// squares, whether a king's step is castling, and what a `b` is.
    pub fn settled(&self, board: &Board, turn: Color) -> Self {
        let mut san = *self;
        let from = self.file.zip(self.rank).map(|(file, rank)| Square::at(file, rank));
        if let Some(piece) = from.and_then(|from| board.piece_at(from))
            && self.form == Form::Squares
            && piece.color == turn
        {
            (san.form, san.role) = (Form::Plain, piece.role);
        }
        if let Some(from) = from
            && san.form == Form::Plain
            && san.role == Role::King
            && board.pieces(turn, Role::King).contains(from)
            && [from.rank(), self.to.rank()] == [turn.rank(0); 2]
        {
            let two_steps = from.file() == 4 && matches!(self.to.file(), 2 | 6);
            if two_steps || board.pieces(turn, Role::Rook).contains(self.to) {
                san.form = Form::Castle(Wing::of(from, self.to));
            }
        }
        if self.form == Form::SmallB {
            let bishop = Self { role: Role::Bishop, file: None, ..san };
            let stands = |san: &Self| (san.reach(turn) & board.pieces(turn, san.role)).any();
            if !stands(self) && (stands(&bishop) || self.to.file() > 2) {
                san = bishop;
            }
            san.form = Form::Plain;
        }
        san
    }
}
