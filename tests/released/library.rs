//! A program that uses every public item of version 1, with the types that it had.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, ErrorKind, Read};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::rc::Rc;

use pgnkit::{
    Code, Color, FenError, Finding, Game, GameReader, Move, MoveError, Piece, Position, Reason,
    Role, Severity, Square, State,
};

/// Fails to compile unless each of the types has all of the traits.
macro_rules! implement {
    ($($type:ty),+: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

implement!(
    Code, Color, FenError, Finding, Game, Move, MoveError, Piece, Position, Reason, Role, Severity,
    Square, State: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
);
implement!(Code, Color, Move, Piece, Reason, Role, Severity, Square, State: Copy + Eq + Hash);
implement!(Code, Reason, Role, Severity, Square, State: Ord);
implement!(Code, Color, Finding, Position, Role, Square, State: Display);
implement!(FenError, Finding, MoveError: Eq);
implement!(FenError, MoveError: Error);
implement!(Game, Position: Default);
implement!(GameReader<std::fs::File>: Iterator<Item = io::Result<Game>> + Send + Unpin);

const _: fn() -> ExitCode = pgnkit::run;
const _: [u8; 2] = [Square::A1.file(), Square::A1.rank()];

/// Checks each value's name, and that the values still sort in this order.
#[track_caller]
fn assert_named_in_order<T: Copy + Ord + Debug>(table: &[(T, &str)], name: fn(T) -> &'static str) {
    for &(value, expected) in table {
        assert_eq!(name(value), expected);
    }
    assert!(table.is_sorted_by_key(|&(value, _)| value), "{table:?}");
}

#[test]
fn codes_keep_their_names_and_order() {
    let codes = [
        (Code::IllegalMove, "illegal-move"),
        (Code::AmbiguousMove, "ambiguous-move"),
        (Code::BadToken, "bad-token"),
        (Code::BadFen, "bad-fen"),
        (Code::BadTag, "bad-tag"),
        (Code::UnclosedComment, "unclosed-comment"),
        (Code::UnbalancedVariation, "unbalanced-variation"),
        (Code::UnsupportedVariant, "unsupported-variant"),
        (Code::LimitExceeded, "limit-exceeded"),
        (Code::CrossCheck, "cross-check"),
        (Code::ResultMismatch, "result-mismatch"),
        (Code::ResultContradictsBoard, "result-contradicts-board"),
        (Code::FalseMark, "false-mark"),
        (Code::PlayAfterDraw, "play-after-draw"),
        (Code::MoveNumber, "move-number"),
        (Code::MissingResult, "missing-result"),
        (Code::GuessedNotation, "guessed-notation"),
        (Code::OddFen, "odd-fen"),
        (Code::NullMove, "null-move"),
        (Code::BadTagValue, "bad-tag-value"),
        (Code::DuplicateTag, "duplicate-tag"),
        (Code::StrayText, "stray-text"),
        (Code::NoGames, "no-games"),
        (Code::NonStandardMove, "non-standard-move"),
        (Code::MissingMark, "missing-mark"),
        (Code::MissingTag, "missing-tag"),
        (Code::Encoding, "encoding"),
        (Code::Layout, "layout"),
    ];
    assert_named_in_order(&codes, Code::name);
    assert_eq!(Code::BadFen.to_string(), "bad-fen");
}

#[test]
fn reasons_and_states_keep_their_names_and_order() {
    let reasons = [
        (Reason::GameOver, "game-over"),
        (Reason::CastlingRights, "castling-rights"),
        (Reason::CastlingBlocked, "castling-blocked"),
        (Reason::CastlingAttacked, "castling-attacked"),
        (Reason::IntoCheck, "into-check"),
        (Reason::KingInCheck, "king-in-check"),
        (Reason::Pinned, "pinned"),
        (Reason::Promotion, "promotion"),
        (Reason::OwnPiece, "own-piece"),
        (Reason::Blocked, "blocked"),
        (Reason::EnPassant, "en-passant"),
        (Reason::NothingToCapture, "nothing-to-capture"),
        (Reason::WrongTurn, "wrong-turn"),
        (Reason::NoSuchPiece, "no-such-piece"),
        (Reason::Unreachable, "unreachable"),
    ];
    assert_named_in_order(&reasons, Reason::name);
    let states = [
        (State::Checkmate, "checkmate"),
        (State::Stalemate, "stalemate"),
        (State::InsufficientMaterial, "insufficient-material"),
        (State::SeventyFiveMoves, "seventy-five-moves"),
        (State::FivefoldRepetition, "fivefold-repetition"),
        (State::ThreefoldRepetition, "threefold-repetition"),
        (State::FiftyMoves, "fifty-moves"),
        (State::Check, "check"),
        (State::Normal, "normal"),
    ];
    assert_named_in_order(&states, State::name);
    assert_eq!(State::FiftyMoves.to_string(), "fifty-moves");
}

/// These types are not `non_exhaustive`, so a new variant or field would break a user's code.
#[test]
fn sides_pieces_and_severities_are_complete() {
    use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
    use Severity::{Error, Note, Warning};

    let piece = Piece { color: !Color::White, role: Knight };
    let (Color::White | Color::Black) = piece.color;
    let (Pawn | Knight | Bishop | Rook | Queen | King) = piece.role;
    let _: fn(Severity) = |(Note | Warning | Error)| ();

    let roles = [Pawn, Knight, Bishop, Rook, Queen, King];
    let names = ["pawn", "knight", "bishop", "rook", "queen", "king"];
    assert_named_in_order(&roles.into_iter().zip(names).collect::<Vec<_>>(), Role::name);
    assert_eq!(roles.map(|role| role as u8), [1, 2, 3, 4, 5, 6]);
    assert_named_in_order(
        &[(Note, "note"), (Warning, "warning"), (Error, "error")],
        Severity::name,
    );
    assert_eq!([Color::White, Color::Black].map(Color::name), ["white", "black"]);
    assert_eq!(format!("{} {}", piece.color, piece.role), "Black knight");
}

#[test]
fn squares_keep_their_names_and_numbers() {
    use Square::*;
    #[rustfmt::skip]
    let squares = [
        A1, B1, C1, D1, E1, F1, G1, H1,
        A2, B2, C2, D2, E2, F2, G2, H2,
        A3, B3, C3, D3, E3, F3, G3, H3,
        A4, B4, C4, D4, E4, F4, G4, H4,
        A5, B5, C5, D5, E5, F5, G5, H5,
        A6, B6, C6, D6, E6, F6, G6, H6,
        A7, B7, C7, D7, E7, F7, G7, H7,
        A8, B8, C8, D8, E8, F8, G8, H8,
    ];
    for (index, square) in (0..).zip(squares) {
        let name: &'static str = square.name();
        assert_eq!((square as u8, square.file(), square.rank()), (index, index % 8, index / 8));
        assert_eq!(name.as_bytes(), [b'a' + index % 8, b'1' + index / 8]);
        assert_eq!((Square::from_name(name), square.to_string()), (Some(square), name.to_owned()));
    }
    assert_eq!(Square::from_name("i9"), None);
}

#[test]
fn a_position_lists_reads_writes_and_plays_moves() -> Result<(), Box<dyn Error>> {
    let mut position: Position = "r3k3/1P6/8/3Pp3/8/8/8/4K2R w K e6".parse()?;
    assert_eq!(position.to_string(), "r3k3/1P6/8/3Pp3/8/8/8/4K2R w K e6 0 1");
    let moves: Vec<Move> = position.legal_moves();
    assert_eq!((moves.len(), Position::default().legal_moves().len()), (25, 20));

    let [castle, en_passant, promotion] = ["e1g1", "dxe6", "b7xa8=Q"].map(|text| {
        let parsed: Result<Move, MoveError> = position.parse_move(text);
        parsed.unwrap()
    });
    assert_eq!((castle.role(), castle.from(), castle.to()), (Role::King, Square::E1, Square::G1));
    assert!(castle.is_castle() && en_passant.is_en_passant() && !castle.is_en_passant());
    assert_eq!(
        (promotion.captured(), promotion.promotion()),
        (Some(Role::Rook), Some(Role::Queen))
    );
    assert_eq!(position.san(promotion), Some(String::from("bxa8=Q+")));
    assert_eq!(position.uci(castle), Some(String::from("e1g1")));

    let () = position.play_move(promotion)?;
    assert_eq!((position.turn(), position.is_check()), (Color::Black, true));
    assert_eq!(position.state(), State::Check);
    let queen = Piece { color: Color::White, role: Role::Queen };
    assert_eq!(position.piece_at(Square::A8), Some(queen));

    assert_eq!((position.san(castle), position.uci(castle)), (None, None));
    let refused: MoveError = position.play_move(castle).unwrap_err();
    assert_eq!(refused.reason(), None);
    assert_eq!(position.parse_move("e4").unwrap_err().reason(), Some(Reason::KingInCheck));
    let no_kings: FenError = "8/8/8/8/8/8/8/8 w".parse::<Position>().unwrap_err();
    assert!(no_kings.to_string().contains("king"));
    Ok(())
}

#[test]
fn a_reader_gives_games_with_their_tags_moves_and_findings() -> io::Result<()> {
    let pgn = "[White \"A \\\"B\\\"\"]\n[Result \"1-0\"]\n\n1. e4 {good} (1. d4) e5 -- 1-0\n\n\
               1. d4 e6 2. Nc3 Bb4 3. Ne4 *\n\n[Variant \"Atomic\"]\n\n1. e4 *\n";
    let games: Vec<Game> = GameReader::new(pgn.as_bytes()).collect::<io::Result<_>>()?;
    let [sound, broken, variant] = &games[..] else { panic!("{games:?}") };

    let tags: Vec<(&str, &str)> = sound.tags().collect();
    assert_eq!(tags, [("White", "A \"B\""), ("Result", "1-0")]);
    assert_eq!((sound.tag("WHITE"), sound.tag("Black")), (Some("A \"B\""), None));
    assert_eq!((sound.result(), sound.is_valid()), (Some("1-0"), true));
    let (start, moves): (Option<&Position>, &[Move]) = (sound.start(), sound.moves());
    assert_eq!((start.unwrap().san(moves[0]).as_deref(), moves.len()), (Some("e4"), 2));

    assert_eq!((broken.is_valid(), broken.moves().len()), (false, 4));
    let findings: &[Finding] = broken.findings();
    let Finding { code, severity, reason, line, column, ply, message, .. } = findings[0].clone();
    assert_eq!(
        (code, severity, reason),
        (Code::IllegalMove, Severity::Error, Some(Reason::Pinned))
    );
    assert_eq!((line, column, ply), (6_u64, 24_u64, Some(5_usize)));
    let message: String = message;
    assert_eq!(findings[0].to_string(), format!("6:24: error[illegal-move]: {message}"));

    assert!(variant.is_valid() && variant.start().is_none() && variant.moves().is_empty());
    let empty = Game::default();
    assert!(!empty.is_valid() && empty.start().is_none() && empty.result().is_none());
    Ok(())
}

#[test]
fn a_reader_takes_any_input_packed_or_not_and_refuses_other_text() {
    let count = |input: &mut dyn Read| GameReader::new(input).map(Result::unwrap).count();
    assert_eq!(count(&mut &include_bytes!("data/games.pgn.zst")[..]), 4);
    // This input can't be sent to another thread.
    let local: Rc<[u8]> = Rc::from(&b"4k3/8/8/8/8/8/8/4K3 w - - 0 1\n"[..]);
    let game = GameReader::new(io::Cursor::new(local)).next().unwrap().unwrap();
    assert_eq!(game.tag("FEN"), Some("4k3/8/8/8/8/8/8/4K3 w - - 0 1"));
    let error = GameReader::new(&b"<html>"[..]).next().unwrap().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidData);
}
