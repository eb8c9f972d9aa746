//! What a line of play may be searched for, and when it is no use to search on.

use super::material::{Army, Material};
use crate::base::chess::{Bitboard, Board, Color, Line, Move, MoveKind, Position, Role, Rules};

#[derive(Clone, Debug)]
pub(crate) enum Search {
    Opening(Opening),
    Position(Target),
    /// Its pieces are there, whatever else is.
    Pieces(Placement),
    Material(Material),
}

impl Search {
    pub fn start() -> Self {
        Self::Position(Target::new(Position::START, 4))
    }

    /// The search for games that begin with `moves`, from the usual start.
    pub fn opening(moves: Vec<Move>) -> Result<Self, &'static str> {
        if moves.is_empty() {
            return Err("expected moves, such as \"1. e4 c5\"");
        }
        Ok(Self::Opening(Opening { moves }))
    }

    /// The search for the position that `read` makes of `fen`. Fields that `fen` leaves out are
    /// not compared.
    pub fn position<E>(fen: &str, read: impl Fn(&str) -> Result<Position, E>) -> Result<Self, E> {
        if fen.trim() == "startpos" {
            return Ok(Self::start());
        }
        let fields = fen.split([' ', '\t', '_']).filter(|field| !field.is_empty()).count();
        let position = match read(fen) {
            // With no side to move, either king may be in check.
            Err(error) if fields <= 1 => read(&format!("{fen} b")).or(Err(error)),
            position => position,
        };
        Ok(Self::Position(Target::new(position?, fields)))
    }

    pub fn pieces(board: Board) -> Self {
        Self::Pieces(Placement::new(board))
    }

    /// Whether `line` has arrived. A `Material` is only seen by the move that brings it about.
    #[inline(always)]
    pub fn is_met<R: Rules>(&self, line: &Line<R>, last: Option<Move>) -> bool {
        let position = line.position();
        match self {
            Self::Opening(opening) => line.plies() == opening.moves.len() && opening.is(line),
            Self::Position(target) => {
                position.occupied() == target.placement.board.occupied() && target.is(position)
            }
            Self::Pieces(placement) => {
                (placement.board.occupied() & !position.occupied()).is_empty()
                    && placement.is_on(&position.board())
            }
            Self::Material(material) => {
                last.is_none_or(changes_material) && material.fits(&position.board())
            }
        }
    }

    /// Whether, after `last`, neither `line` nor any line that goes on from it can arrive.
    #[inline(always)]
    pub fn is_lost<R: Rules>(&self, line: &Line<R>, last: Move) -> bool {
        // In the variants, pieces come back and pawns stand anywhere.
        let board = line.position().standard().map(Position::board);
        match self {
            Self::Opening(opening) => opening.moves.get(line.plies() - 1) != Some(&last),
            Self::Position(Target { placement, .. }) | Self::Pieces(placement) => {
                board.is_some_and(|board| !placement.may_follow(board, last))
            }
            Self::Material(material) => {
                changes_material(last) && board.is_some_and(|board| !material.may_follow(board))
            }
        }
    }
}

#[inline(always)]
fn changes_material(mv: Move) -> bool {
    mv.captured.is_some() | mv.promotion.is_some() | (mv.kind == MoveKind::Drop)
}

/// The first moves of a game from the usual start.
#[derive(Clone, Debug)]
pub(crate) struct Opening {
    moves: Vec<Move>,
}

impl Opening {
    #[inline(never)]
    fn is<R: Rules>(&self, line: &Line<R>) -> bool {
        line.last_move() == self.moves.last().copied()
            && line.past().next().is_some_and(|(start, _)| is_usual_start(&start))
            && line.past().map(|(_, mv)| mv).eq(self.moves.iter().copied())
    }
}

fn is_usual_start(start: &impl Rules) -> bool {
    match start.standard() {
        Some(start) => start.repeats(&Position::START),
        // Antichess starts without castling rights.
        None => *start.board() == Board::START && start.turn() == Color::White,
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Placement {
    board: Board,
    armies: [Army; 2],
    /// Each side's pawns that have not moved.
    home_pawns: [Bitboard; 2],
}

impl Placement {
    fn new(board: Board) -> Self {
        let at_home =
            |color: Color| board.pieces(color, Role::Pawn) & Bitboard::rank(color.rank(1));
        Self {
            armies: Color::BOTH.map(|color| Army::at_least(&board, color)),
            home_pawns: Color::BOTH.map(at_home),
            board,
        }
    }

    #[inline(always)]
    fn is_on(&self, board: &Board) -> bool {
        let within = |ours: Bitboard, theirs: Bitboard| (ours & !theirs).is_empty();
        Color::BOTH.iter().all(|&color| within(self.board.by_color(color), board.by_color(color)))
            && Role::ALL.iter().all(|&role| within(self.board.by_role(role), board.by_role(role)))
    }

    #[inline(always)]
    fn may_follow(&self, board: &Board, last: Move) -> bool {
        let left_home =
            |color: Color| self.home_pawns[color as usize] & !board.pieces(color, Role::Pawn);
        let suffices = |color: Color| self.armies[color as usize].may_follow(board, color);
        (left_home(Color::White) | left_home(Color::Black)).is_empty()
            && (!changes_material(last) || suffices(Color::White) && suffices(Color::Black))
    }
}

/// A position, whatever its counters.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    placement: Placement,
    position: Position,
    /// How many of the side to move, the castling rights and the en passant square were given.
    fields: usize,
}

impl Target {
    /// Only the first `fields` fields of the FEN are compared.
    fn new(position: Position, fields: usize) -> Self {
        let placement = Placement::new(position.board().clone());
        Self { placement, position, fields: fields.clamp(1, 4) - 1 }
    }

    #[inline(never)]
    fn is(&self, position: &impl Rules) -> bool {
        let ours = &self.position;
        if *position.board() != *ours.board() {
            return false;
        }
        let rooks = |position: &Position| Color::BOTH.map(|color| position.castling_rooks(color));
        let agree = match position.standard() {
            Some(theirs) => [
                ours.turn() == theirs.turn(),
                rooks(ours) == rooks(theirs),
                ours.en_passant_square() == theirs.en_passant_square(),
            ],
            None => {
                let fens = [ours.fen(), position.fen()];
                [1, 2, 3].map(|at| fens[0].split(' ').nth(at) == fens[1].split(' ').nth(at))
            }
        };
        !agree[..self.fields].contains(&false)
    }
}
