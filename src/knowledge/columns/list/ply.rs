//! The columns about one move.

use crate::base::chess::{MoveKind, Role, Wing};
use crate::base::pgn::Eval;
use crate::knowledge::columns::column::{Column, Fill, Kind, Needs, columns};
use crate::knowledge::columns::judgement::{Judgement, centipawn_loss};

pub(in crate::knowledge::columns) static DEFAULT: &[Column] = columns! {
    Ply as ply;

    /// The move's place in the main line; the first move of the record is 1.
    ply: integer = Some(ply.number as i64);
    /// The number that the move has in a FEN.
    move_number: integer = Some(ply.move_number.into());
    /// `white` or `black`: who moved.
    color: word = Some(ply.color.name());
    /// The move in standard SAN, however it was written; `--` is a null move.
    san: san [SAN] = &ply.san;
    /// The move in UCI notation; `0000` is a null move.
    uci: word [UCI, MOVE_ALONE] = Some(&ply.uci);
    /// `pawn`, `knight`, `bishop`, `rook`, `queen` or `king`.
    piece: word [MOVE_ALONE] = (!ply.mv.is_null()).then(|| ply.mv.role.name());
    /// The square that the piece left; empty for a drop.
    from: word [MOVE_ALONE] =
        (!ply.mv.is_null() && ply.mv.kind != MoveKind::Drop).then(|| ply.mv.from.name());
    /// The square that it landed on: the king's, in castling.
    to: word [MOVE_ALONE] = (!ply.mv.is_null()).then(|| ply.mv.to().name());
    /// The piece that was taken.
    captured: word [MOVE_ALONE] = ply.mv.captured.map(Role::name);
    /// What the pawn became.
    promotion: word [MOVE_ALONE] = ply.mv.promotion.map(Role::name);
    /// `kingside` or `queenside`.
    castle: word [MOVE_ALONE] = ply.mv.wing().map(Wing::name);
    /// Whether the move captured en passant.
    en_passant: boolean [MOVE_ALONE] = ply.mv.is_en_passant();
    /// Whether the move gave check, mate included.
    check: boolean = ply.is_check;
    /// Whether the move gave mate.
    checkmate: boolean = ply.is_checkmate;
    /// White's material after the move, counting 1, 3, 3, 5, 9.
    white_material: integer [MATERIAL] = Some(ply.material[0]);
    /// Black's material after the move.
    black_material: integer [MATERIAL] = Some(ply.material[1]);
    /// White's material less Black's, after the move.
    material_balance: integer [MATERIAL] = Some(ply.material[0] - ply.material[1]);
    /// The seconds that the mover had left after the move.
    clock: decimal [CLOCKS] = ply.readings.clock;
    /// The seconds that the move took.
    time_spent: decimal [CLOCKS] = ply.readings.spent;
    /// The evaluation after the move, in centipawns from White's side; empty for a mate.
    eval_cp: integer [EVALS] = match ply.readings.eval {
        Some(Eval::Centipawns(value)) => Some(value),
        _ => None,
    };
    /// The moves to a forced mate after the move; negative if Black mates.
    eval_mate: integer [EVALS] = match ply.readings.eval {
        Some(Eval::Mate(moves)) => Some(moves),
        _ => None,
    };
    /// The centipawns that the mover lost, at least 0, with evaluations capped at 1,000.
    cp_loss: integer [EVALS] = ply.swing().map(centipawn_loss);
    /// The position after the move.
    fen: word [FEN] = ply.fen.text();
};

pub(in crate::knowledge::columns) static ON_REQUEST: &[Column] = columns! {
    Ply as ply;

    /// How many legal moves the mover had to choose from.
    legal_moves: integer [LEGAL_MOVES] = Some(ply.legal_moves as i64);
    /// The comments after the move, `[%…]` commands included, joined on one line.
    comment: text [NOTES] = Some(&ply.comment);
    /// The move's glyphs, as in `$2 $19`; `!` is `$1`.
    nags: text [NOTES] = Some(&ply.nags);
    /// `inaccuracy`, `mistake` or `blunder`, as on Lichess.
    judgement: word [EVALS] = ply.swing().and_then(Judgement::of).map(Judgement::name);
    /// What `--engine` would have played instead, or the same move, in SAN.
    best_move: san [ENGINE] = &ply.best_move;
};
