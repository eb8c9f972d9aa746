//! The columns about one move.

use crate::chess::{Color, MoveKind, Wing};
use crate::columns::cell::{Cell, ColumnType};
use crate::columns::cell_writer::{CellWriter, short_cell};
use crate::columns::column::{Column, Source, columns, default_move_columns};
use crate::columns::judgement::{Judgement, centipawn_loss, centipawns, moves_to_mate};
use crate::columns::mistake::MistakeKind;
use crate::columns::move_facts::MoveFacts;
use crate::columns::needs::Needs;
use crate::columns::{accuracy, names};
use crate::text::FileFormat;

default_move_columns! {
    MoveFacts as ply {
        /// The move's place in its line of play; the first move of the record is 1.
        ply: integer = Some(ply.number as i64);
        /// The number that the move has in a FEN.
        move_number: integer = Some(ply.move_number.into());
        /// `white` or `black`: who moved.
        color: short = names::color(ply.color);
        /// The move in standard SAN, however it was written; `--` is a null move.
        san: short_san [SAN] = &ply.san;
    }
    PlayedMove as played {
        /// The move in UCI notation; `0000` is a null move.
        uci: short [UCI] = &played.uci;
        /// `pawn`, `knight`, `bishop`, `rook`, `queen` or `king`.
        piece: short = names::role((!played.mv.is_null()).then_some(played.mv.role));
        /// The square that the piece left; empty for a drop.
        from: short = names::square(
            (!played.mv.is_null() && played.mv.kind != MoveKind::Drop).then_some(played.mv.from),
        );
        /// The square that it landed on: the king's, in castling.
        to: short = names::square((!played.mv.is_null()).then(|| played.mv.to()));
        /// The piece that was taken.
        captured: short = names::role(played.mv.captured);
        /// What the pawn became.
        promotion: short = names::role(played.mv.promotion);
        /// `kingside` or `queenside`.
        castle: word = played.mv.wing().map(Wing::name);
        /// Whether the move captured en passant.
        en_passant: boolean = played.mv.is_en_passant();
    }
    MoveFacts as ply {
        /// Whether the move gave check, mate included.
        check: boolean = ply.is_check;
        /// Whether the move gave mate.
        checkmate: boolean = ply.is_checkmate;
    }
    MaterialCounts as material {
        /// White's material after the move, counting 1, 3, 3, 5, 9.
        white_material: integer [MATERIAL] = Some(material[0]);
        /// Black's material after the move.
        black_material: integer [MATERIAL] = Some(material[1]);
        /// White's material less Black's, after the move.
        material_balance: integer [MATERIAL] = Some(material[0] - material[1]);
    }
    MoveReadings as readings {
        /// The seconds that the mover had left after the move.
        clock: decimal [CLOCKS] = readings.clock;
        /// The seconds that the move took.
        time_spent: decimal [CLOCKS, SPENT] = readings.spent;
        /// The evaluation after the move, in centipawns from White's side; empty for a mate.
        eval_cp: integer [EVALS] = centipawns(readings.eval);
        /// The moves to a forced mate after the move; negative if Black mates.
        eval_mate: integer [EVALS] = moves_to_mate(readings.eval);
        /// The centipawns that the mover lost, at least 0, with evaluations capped at 1,000.
        cp_loss: integer [EVALS] = readings.change.map(centipawn_loss);
    }
    MoveFacts as ply {
        /// The position after the move.
        fen: word [FEN] = ply.fen.text();
    }
}

pub(in crate::columns) static ON_REQUEST: &[Column] = columns! {
    MoveFacts as ply {
        /// How many legal moves the mover had to choose from.
        legal_moves: integer [LEGAL_MOVES] = Some(ply.legal_moves as i64);
        /// The comments after the move, `[%…]` commands included, joined on one line.
        comment: text [NOTES] = Some(&ply.comment);
        /// The move's glyphs, as in `$2 $19`; `!` is `$1`.
        nags: text [NOTES] = Some(&ply.nags);
    }
    MoveReadings as readings {
        /// `inaccuracy`, `mistake` or `blunder`, as on Lichess; never for the engine's own choice.
        judgement: word [EVALS] = readings.judgement().map(Judgement::name);
    }
    MoveFacts as ply {
        /// For a move with a `judgement`: `allowed-mate`, `missed-mate`, `hung-piece`,
        /// `allowed-fork`, `missed-material` or `other`. All but the mates take `--engine`.
        mistake: word [EVALS, MISTAKE] = ply.extras.mistake.map(MistakeKind::name);
        /// What `--engine` would have played instead, or the same move, in SAN.
        best_move: san [ENGINE] = &ply.best_move;
        /// The line that `--engine` expects from before the move, in SAN; it starts with `best_move`.
        best_line: san [ENGINE, BEST_LINE] = &ply.extras.best_line;
        /// The position before the move.
        fen_before: word [FEN_BEFORE] = ply.extras.fen_before.text();
        /// The seconds that the mover had before the move: the last `clock`, or at first the base time.
        clock_before: decimal [CLOCKS, CLOCK_BEFORE] = ply.extras.clock_before;
        /// The evaluation before the move, in centipawns from White's side; empty for a mate.
        eval_cp_before: integer [EVALS] = centipawns(ply.shown_eval_before());
        /// The moves to a forced mate before the move; negative if Black mates.
        eval_mate_before: integer [EVALS] = moves_to_mate(ply.eval_before);
        /// The mover's rating, from the WhiteElo or BlackElo tag.
        mover_elo: integer [RATINGS] = ply.extras.ratings[ply.color as usize].map(i64::from);
        /// Polyglot's key of the position after the move, as 16 hex digits; empty in other variants
        /// than Chess960.
        position_key: text [POSITION_KEY] = Some(&ply.extras.position_key);
        /// How often the position after the move has stood in the game, this time included.
        repetitions: integer [REPETITIONS] = Some(ply.extras.repetitions as i64);
        /// The depth of the search that gave the evaluation after the move.
        depth: integer [EVALS, EFFORT] = ply.extras.depth;
        /// The nodes of that search.
        nodes: integer [EVALS, EFFORT] = ply.extras.nodes;
        /// 0 in the main line; with `--side-lines`, 1 in its variations, 2 in theirs, and so on.
        variation_depth: integer = Some(ply.variation_depth as i64);
        /// The position after the move, as a FEN without its two counters.
        epd: word [EPD] = ply.extras.epd.text();
        /// The `position_key` of the position before the move.
        position_key_before: text [POSITION_KEY_BEFORE] = Some(&ply.extras.position_key_before);
        /// The pieces after the move, as in `KRPvKR`.
        material: word [PIECES] = Some(&ply.extras.pieces);
        /// The square on which the moved piece began the game: the king's in castling, and the pawn's
        /// for a promoted piece.
        origin: short [ORIGINS] = names::square(ply.extras.origin);
        /// The seconds that the mover's opponent had: its last `clock`, or at first the base time.
        opponent_clock: decimal [CLOCKS, CLOCK_BEFORE] = ply.extras.opponent_clock;
        /// The mover's chances after the move, from 0 to 100, as on Lichess.
        win_percent: decimal [EVALS] = ply.readings.eval.map(|eval| {
            accuracy::thousandths(accuracy::win_percent(eval.turned_if(ply.color == Color::Black)))
        });
    }
    MoveReadings as readings {
        /// From 0 to 100, as on Lichess; empty where `cp_loss` is.
        accuracy: decimal [EVALS] = readings.change.map(accuracy::of_move);
    }
};

/// In a run without `--player`, a row about a move has these in place of the game columns of the same names.
pub(in crate::columns) static WITHOUT_PLAYER: &[Column] = columns! {
    MoveFacts as ply {
        /// The name of the mover's opponent.
        opponent: text [NAMES] = ply.extras.names[!ply.color as usize].as_deref();
        /// The rating of the mover's opponent.
        opponent_elo: integer [RATINGS] = ply.extras.ratings[!ply.color as usize].map(i64::from);
    }
};
