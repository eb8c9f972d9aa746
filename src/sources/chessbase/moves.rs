//! Decoding the moves of a game on our own board.
//!
//! A game's moves are stored depth first, so a variation follows the whole line that it leaves.
//! One mark remembers a position that has a further move, and another goes back to it.

use std::sync::LazyLock;

use super::files::Fault;
use super::keys::{KEY_0, KEY_4, KEY_5, KEY_10};
use super::movetext::{MoveTree, NodeId};
use super::pieces::{NumberedPieces, STEPS};
use super::start::square;
use crate::chess::{Bitboard, Color, Move, Position, Role, Rules, SimpleMove, Square, Wing, label};
use crate::cpu;

const NULL_MOVE: u8 = 0;
const SHORT_CASTLING: u8 = 9;
const LONG_CASTLING: u8 = 10;
/// The next two bytes have the move's squares.
const LONG_FORM: u8 = 235;
const FILLER: u8 = 236;
const BRANCH: u8 = 254;
const LINE_END: u8 = 255;

/// These keep the memory for one record bounded.
const MOST_MOVES: usize = 1_000_000;
const MOST_BRANCHES: usize = 50_000;

/// One of the ways in which a game's moves are stored. Its number is in the game's first byte.
#[derive(Clone, Copy)]
pub(super) struct Mode(pub u8);

impl Mode {
    pub fn is_chess960(self) -> bool {
        matches!(self.0, 10 | 11)
    }

    /// The name of the game, if it is neither chess nor Chess960.
    pub fn other_game(self) -> Option<&'static str> {
        match self.0 {
            8 | 9 => Some("losing chess"),
            12..=19 => Some("a variant of chess"),
            _ => None,
        }
    }

    fn key(self) -> Option<&'static [u8; 256]> {
        match self.0 {
            0 => Some(&KEY_0),
            4 => Some(&KEY_4),
            5 => Some(&KEY_5),
            10 => Some(&KEY_10),
            _ => None,
        }
    }

    /// Whether every move takes two bytes.
    fn is_long(self) -> bool {
        self.0 < 8 && self.0 % 2 == 1
    }
}

/// The bytes of the moves. Each is hidden with the key and with the count of the moves before it.
struct Codes<'a> {
    bytes: std::slice::Iter<'a, u8>,
    key: &'static [u8; 256],
    /// Whether the count is taken off before the key is applied, or after.
    is_count_first: bool,
}

impl Codes<'_> {
    #[inline(always)]
    fn next(&mut self, moves_before: usize) -> Option<u8> {
        let (byte, count) = (*self.bytes.next()?, moves_before as u8);
        Some(match self.is_count_first {
            true => self.key[usize::from(byte.wrapping_sub(count))],
            false => self.key[usize::from(byte)].wrapping_sub(count),
        })
    }

    fn next_pair(&mut self, moves_before: usize) -> Option<u16> {
        Some(u16::from_be_bytes([self.next(moves_before)?, self.next(moves_before)?]))
    }
}

/// Where the decoder stands in the game.
#[derive(Clone)]
struct State {
    position: Position,
    pieces: NumberedPieces,
    node: NodeId,
}

impl State {
    /// Plays the move of `color` if `code` is an ordinary and legal step, and says whether it is.
    #[inline(always)]
    fn play_step(&mut self, color: Color, code: u8, tree: &mut MoveTree) -> bool {
        let Self { position, pieces, node } = self;
        if let Some(step) = STEPS[usize::from(code)]
            && let Some((role, from, to)) = pieces.locate(color, step)
            && let Some(simple) = position.simple_move(role, from, to)
            && tree.len() < MOST_MOVES
        {
            let simple = SimpleMove { color, ..simple };
            pieces.play_step(step, simple);
            *node = tree.play_simple(*node, position, simple);
            return true;
        }
        false
    }
}

static USUAL_PIECES: LazyLock<NumberedPieces> =
    LazyLock::new(|| NumberedPieces::of(&Position::START));

/// Adds the moves in `bytes` to the empty `tree`, up to the first that can't be decoded. Without a
/// `start`, the game begins as usual. `stated_moves` is the length of a game that is known to have
/// no variations, in whole moves.
pub(super) fn decode(
    bytes: &[u8],
    mode: Mode,
    start: Option<Position>,
    stated_moves: Option<u32>,
    tree: &mut MoveTree,
) -> Result<(), Fault> {
    let key = match mode.key() {
        _ if bytes.is_empty() => return Ok(()),
        Some(key) => key,
        None => {
            return Err(format!(
                "the moves are in encoding {}, which pgnkit can't read: export this game from \
                 ChessBase as PGN",
                mode.0
            ));
        }
    };
    let codes = Codes { bytes: bytes.iter(), key, is_count_first: mode.0 < 4 };
    let pieces = start.as_ref().map_or_else(|| USUAL_PIECES.clone(), NumberedPieces::of);
    let state = State { position: start.unwrap_or_default(), pieces, node: MoveTree::ROOT };
    let mut decoder = Decoder { codes, state, branches: Vec::new(), tree };
    let first = decoder.state.position.fullmove_number();
    let read = match mode.is_long() {
        true => decoder.read_long_moves(),
        false => cpu::fastest(
            #[inline(always)]
            |_| decoder.read_short_moves(),
        ),
    };
    decoder.end_line();
    // A few real games have no end mark, and are followed by what is left of other records. Damage
    // to a last move would leave no more than that move and the mark.
    let last = &decoder.state.position;
    let moves = last.fullmove_number() - first + last.turn() as u32;
    let is_whole = stated_moves == Some(moves) && decoder.codes.bytes.len() > 3;
    // Damage can also make an end mark of a move, or shorten the record so that it has none.
    let is_short = stated_moves.is_some_and(|stated| moves < stated);
    match read {
        Ok(has_mark) if is_short && (!has_mark || decoder.codes.bytes.len() > 0) => {
            Err("the stored moves end before the last move that the list of games states".into())
        }
        Err(fault) if !is_whole => Err(fault),
        _ => Ok(()),
    }
}

struct Decoder<'a> {
    codes: Codes<'a>,
    state: State,
    /// The positions that have a further move to come.
    branches: Vec<State>,
    tree: &'a mut MoveTree,
}

impl Decoder<'_> {
    /// Some real games lack the mark that ends their last line, so the end of the bytes does too.
    /// Returns whether that mark was there.
    #[inline(always)]
    fn read_short_moves(&mut self) -> Result<bool, Fault> {
        while let Some(code) = self.codes.next(self.tree.len()) {
            // Each side has a copy of the code, in which its colour is a constant.
            let is_played = match self.state.position.turn() {
                Color::White => self.state.play_step(Color::White, code, self.tree),
                Color::Black => self.state.play_step(Color::Black, code, self.tree),
            };
            if is_played {
                continue;
            } else if code != LINE_END {
                self.read_unusual(code)?;
            } else if !self.go_back() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(never)]
    fn read_unusual(&mut self, code: u8) -> Result<(), Fault> {
        let State { position, pieces, .. } = &self.state;
        let mv = match code {
            NULL_MOVE => Some(Move::NULL),
            SHORT_CASTLING => castling(position, Wing::King),
            LONG_CASTLING => castling(position, Wing::Queen),
            LONG_FORM => {
                self.codes.next_pair(self.tree.len()).and_then(|it| long_move(position, it))
            }
            FILLER => return Ok(()),
            BRANCH => return self.branch(),
            _ => STEPS[usize::from(code)]
                .and_then(|step| pieces.locate(position.turn(), step))
                .map(|(role, from, to)| ordinary_move(position, role, from, to)),
        };
        self.play(mv)
    }

    /// The two highest bits of a move are the marks before and after it.
    fn read_long_moves(&mut self) -> Result<bool, Fault> {
        while let Some(code) = self.codes.next_pair(self.tree.len()) {
            if code & 0x8000 != 0 {
                self.branch()?;
            }
            self.play(long_move(&self.state.position, code))?;
            if code & 0x4000 != 0 && !self.go_back() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn branch(&mut self) -> Result<(), Fault> {
        if self.branches.len() == MOST_BRANCHES {
            return Err("more than 50,000 variations branch off one line".into());
        }
        self.branches.push(self.state.clone());
        Ok(())
    }

    fn end_line(&mut self) {
        if self.state.position.is_checkmate() {
            self.tree.mark_mate(self.state.node);
        }
    }

    /// Returns false if no position is left to go back to, and so the game is over.
    fn go_back(&mut self) -> bool {
        self.end_line();
        self.branches.pop().map(|state| self.state = state).is_some()
    }

    fn play(&mut self, mv: Option<Move>) -> Result<(), Fault> {
        let State { position, pieces, node } = &mut self.state;
        let is_legal = |&mv: &Move| position.is_legal(mv) || mv.is_null() && !position.is_check();
        let Some(mv) = mv.filter(is_legal) else { return Err(refusal(position, mv)) };
        if self.tree.len() == MOST_MOVES {
            return Err("the game has more than 1,000,000 moves".into());
        }
        pieces.play(position.turn(), mv);
        *node = self.tree.play(*node, position, mv);
        Ok(())
    }
}

#[cold]
fn refusal(position: &Position, mv: Option<Move>) -> Fault {
    match mv {
        Some(mv) => format!("the stored move {} is illegal", label(position, &mv.to_string())),
        None => format!("the stored move {}", label(position, "can't be decoded")),
    }
}

/// A move that neither castles nor promotes. It may be illegal.
fn ordinary_move(position: &Position, role: Role, from: Square, to: Square) -> Move {
    let captured = position.piece_at(to).map(|piece| piece.role);
    match role == Role::Pawn && captured.is_none() && from.file() != to.file() {
        true => Move::en_passant(from, to),
        false => Move::normal(role, from, to, captured),
    }
}

fn castling(position: &Position, wing: Wing) -> Option<Move> {
    let color = position.turn();
    Some(Move::castle(position.king(color), position.castling_rook(color, wing)?))
}

/// The move with six bits for each of its squares, the first lowest, and two for a promotion.
fn long_move(position: &Position, code: u16) -> Option<Move> {
    const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
    let (from, to) = (square(code as u8), square((code >> 6) as u8));
    let is_king_leap =
        from == position.king(position.turn()) && from.file().abs_diff(to.file()) > 1;
    // Castling in Chess960 is stored as a move from the king's landing square to itself.
    if from == to || is_king_leap {
        return match to.file() {
            _ if from == to && to == Square::A1 => Some(Move::NULL),
            _ if to.rank() != position.turn().rank(0) => None,
            6 => castling(position, Wing::King),
            2 => castling(position, Wing::Queen),
            _ => None,
        };
    }
    let role = position.piece_at(from)?.role;
    let promotes = role == Role::Pawn && Bitboard::BACK_RANKS.contains(to);
    let promotion = promotes.then_some(PROMOTIONS[usize::from(code >> 12 & 3)]);
    Some(Move { promotion, ..ordinary_move(position, role, from, to) })
}
