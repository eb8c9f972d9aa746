//! A quick guess at how many of the coming words a position can't play.
//!
//! A wrong reading often shows only many moves later. The search ranks its positions by this guess,
//! so that it keeps the costly reading that will turn out right. The words are played without
//! regard to checks, and a word that doesn't fit is forced onto the board.

use super::alignment::Cursor;
use super::partial_move::PartialMove;
use super::sheet::Entry;
use crate::chess::{Bitboard, Board, Color, Piece, Position, Role, Square, Wing, attacks};

/// How much a wrong `x`, a wrong `+` or an ambiguous word counts, where an illegal word counts 1.
const FALSE_CAPTURE: f32 = 0.7;
const SMALL_MISFIT: f32 = 0.4;

/// The board grows less reliable with each ply, so later misfits weigh less.
const KEPT_WITH_A_PLY: f32 = 0.97;
const LEAST_WEIGHT: f32 = 0.15;

#[derive(Clone, Copy, Default)]
pub(super) struct Misfits {
    /// Those of the next ply.
    pub next: f32,
    pub later: f32,
}

/// Plays the boxes from `cursor` up to box `end`, or until there are more than the `most` misfits.
pub(super) fn misfits(
    position: &Position,
    entries: &[Entry],
    cursor: Cursor,
    end: usize,
    lost_with_a_misfit: f32,
    most: f32,
) -> Misfits {
    let (mut board, mut turn) = (position.board().clone(), position.turn());
    let (mut misfits, mut weight) = (Misfits::default(), 1.0);
    for (nth, read) in cursor.upcoming(end.min(entries.len())).enumerate() {
        if let Some(at) = read {
            let entry = &entries[at];
            if nth > 0 || !cursor.is_after_empty_white_box() {
                turn = entry.side.unwrap_or(turn);
            }
            match &entry.partial {
                Some(word) => {
                    let misfit = play(&mut board, turn, word).unwrap_or_else(|| {
                        turn = likely_side(&board, turn, word, entries.get(at + 1), entry);
                        force(&mut board, turn, word);
                        1.0
                    });
                    *(if nth == 0 { &mut misfits.next } else { &mut misfits.later }) +=
                        weight * misfit;
                    weight *= 1.0 - lost_with_a_misfit * misfit;
                }
                None if entry.is_empty() || entry.san.is_some() => {}
                None => continue,
            }
        }
        turn = !turn;
        weight *= KEPT_WITH_A_PLY;
        if weight < LEAST_WEIGHT || misfits.next + misfits.later > most {
            break;
        }
    }
    misfits
}

/// The side of a word that `turn` can't play. It is the other side's if no number says otherwise,
/// and this word and the next both fit that way round, as they do after a single lost move.
fn likely_side(
    board: &Board,
    turn: Color,
    word: &PartialMove,
    next: Option<&Entry>,
    entry: &Entry,
) -> Color {
    let fits = |side, word: &PartialMove| find(board, side, word).is_some();
    let next = next.filter(|next| next.side.or(entry.side).is_none()).and_then(|next| next.partial);
    let is_shifted =
        next.is_some_and(|next| fits(!turn, word) && fits(turn, &next) && !fits(!turn, &next));
    if is_shifted { !turn } else { turn }
}

/// The pieces that can play the word, and the square that they go to.
#[inline]
fn find(board: &Board, side: Color, word: &PartialMove) -> Option<(Bitboard, Square)> {
    let (occupied, mut targets) = (board.occupied(), word.targets() & !board.by_color(side));
    if !word.has_whole_square() {
        targets &= word.victim.map_or(occupied, |victim| board.by_role(victim));
    }
    let role =
        word.role.or_else(|| board.role_at((word.origins() & board.by_color(side)).first()?))?;
    let pieces = board.pieces(side, role) & word.origins();
    let pawn_captures = word.captures || word.from_file.is_some_and(|file| Some(file) != word.file);
    (targets & !board.by_role(Role::King)).find_map(|to| {
        let origins = if role != Role::Pawn {
            attacks::of(side, role, to, occupied)
        } else if pawn_captures {
            let passed = Bitboard::of(to).advanced(!side) & board.pieces(!side, Role::Pawn);
            let has_victim = occupied.contains(to) || to.rank() == side.rank(5) && passed.any();
            if has_victim { attacks::pawn(!side, to) } else { Bitboard::EMPTY }
        } else {
            let single = (Bitboard::of(to) & !occupied).advanced(!side);
            single | (single & !occupied).advanced(!side) & Bitboard::rank(side.rank(1))
        } & pieces;
        origins.any().then_some((origins, to))
    })
}

/// Plays the word if it fits, and says how badly its marks do.
#[inline]
fn play(board: &mut Board, side: Color, word: &PartialMove) -> Option<f32> {
    if let Some(wing) = word.castles {
        return castle(board, side, wing).map(|()| 0.0);
    }
    let Some((origins, to)) = find(board, side, word) else {
        let says_too_little = !word.has_whole_square() && !word.captures;
        return says_too_little.then_some(0.0);
    };
    let (from, mut captures) = (origins.lowest(), board.occupied().contains(to));
    if !captures && board.by_role(Role::Pawn).contains(from) && from.file() != to.file() {
        board.remove(Square::at(to.file(), from.rank()), Piece { color: !side, role: Role::Pawn });
        captures = true;
    }
    shift(board, side, from, to, word.promotion);
    let is_attacked = |color: Color| {
        let king = board.pieces(color, Role::King).lowest();
        board.is_attacked(king, !color, board.occupied())
    };
    let is_king_unsafe = word.role == Some(Role::King) && is_attacked(side);
    let small = [
        origins.several(),
        captures && !word.captures,
        word.checks && !is_attacked(!side),
        is_king_unsafe,
    ];
    let false_capture = f32::from(word.captures && !captures) * FALSE_CAPTURE;
    Some(false_capture + SMALL_MISFIT * small.into_iter().map(f32::from).sum::<f32>())
}

#[inline]
fn shift(board: &mut Board, color: Color, from: Square, to: Square, promotion: Option<Role>) {
    let Some(role) = board.role_at(from) else { return };
    board.move_piece(Piece { color, role }, from, to, board.role_at(to));
    if role == Role::Pawn && Bitboard::BACK_RANKS.contains(to) {
        board.remove(to, Piece { color, role });
        let role = promotion.filter(|role| Role::PROMOTIONS.contains(role)).unwrap_or(Role::Queen);
        board.put(to, Piece { color, role });
    }
}

fn castle(board: &mut Board, color: Color, wing: Wing) -> Option<()> {
    let home = Bitboard::rank(color.rank(0));
    let king = (board.pieces(color, Role::King) & home).first()?;
    let rook = wing.outermost(king, board.pieces(color, Role::Rook) & home)?;
    let landings = [wing.king_landing(king), wing.rook_landing(king)];
    let path = attacks::between(king, rook) | landings[0] | landings[1];
    (path & board.occupied() & !(Bitboard::of(king) | rook)).is_empty().then_some(())?;
    let pieces = [Role::King, Role::Rook].map(|role| Piece { color, role });
    board.remove(king, pieces[0]);
    board.remove(rook, pieces[1]);
    board.put(landings[0], pieces[0]);
    board.put(landings[1], pieces[1]);
    Some(())
}

/// Puts the nearest piece of the word's kind on the word's square, if the square can take it.
fn force(board: &mut Board, side: Color, word: &PartialMove) {
    let free = word.targets() & !board.by_color(side) & !board.by_role(Role::King);
    let (Some(role), Some(to), true) = (word.role, free.first(), word.has_whole_square()) else {
        return;
    };
    let distance = |from: &Square| {
        let (files, ranks) = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
        match role {
            Role::Pawn => 4 * from.file().abs_diff(word.from_file.unwrap_or(to.file())) + ranks,
            Role::Bishop => (files + ranks) % 2 * 8 + files.abs_diff(ranks),
            Role::Rook => files.min(ranks),
            _ => files + ranks,
        }
    };
    if let Some(from) = board.pieces(side, role).min_by_key(distance) {
        shift(board, side, from, to, word.promotion);
    }
}
