//! Seeded random games, played here and by shakmaty side by side.

use std::collections::HashSet;

use fastrand::Rng;
use shakmaty::fen::{Epd, Fen};
use shakmaty::san::{San as TheirSan, SanError, SanPlus};
use shakmaty::zobrist::Zobrist64;
use shakmaty::{CastlingMode, CastlingSide, Chess, EnPassantMode, Position as _};

use crate::chess::{
    Color, Letters, Line, Move, MoveKind, Notation, Position, Role, Rules, San, Setup, Square,
    State, Unresolved, Wing,
};

/// One game, held both by our rules and by shakmaty's.
struct PairedGame {
    ours: Line,
    theirs: Chess,
    mode: CastlingMode,
    /// shakmaty's positions so far, this one included.
    seen: Vec<Chess>,
}

/// Calls `visit` at every ply of a game for each seed. Odd seeds play Chess960.
fn play_games(seeds: std::ops::Range<u64>, mut visit: impl FnMut(&PairedGame, &mut Rng)) {
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        let mut game = PairedGame::new(seed % 2 == 1, &mut rng);
        // A few games run on to bare kings or the 75-move rule.
        for _ in 0..if seed % 16 < 2 { 600 } else { 60 } {
            visit(&game, &mut rng);
            let Some(mv) = game.choose(&mut rng) else { break };
            game.ours.play(game.ours.parse_move(&mv.to_uci(game.mode).to_string()).unwrap());
            game.theirs.play_unchecked(mv);
            game.seen.push(game.theirs.clone());
        }
    }
}

impl PairedGame {
    fn new(chess960: bool, rng: &mut Rng) -> Self {
        let mut back = *b"rnbqkbnr";
        if chess960 {
            rng.shuffle(&mut back);
            // The bishops stand on squares of both colours.
            while (0..8).filter(|&file| back[file] == b'b').sum::<usize>() % 2 == 0 {
                rng.shuffle(&mut back);
            }
            let castlers = back.iter_mut().filter(|letter| b"rk".contains(letter));
            castlers.zip(b"rkr").for_each(|(letter, in_order)| *letter = *in_order);
        }
        let back = str::from_utf8(&back).unwrap();
        let fen = format!("{back}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq - 0 1", back.to_uppercase());
        let mode = CastlingMode::from_chess960(chess960);
        let theirs: Chess = fen.parse::<Fen>().unwrap().into_position(mode).unwrap();
        let ours = Line::new(Setup::parse(&fen).unwrap().position(chess960).unwrap().0);
        Self { ours, seen: vec![theirs.clone()], theirs, mode }
    }

    /// Picks a random move. It favours castling, en passant and repetitions, which are rare.
    fn choose(&self, rng: &mut Rng) -> Option<shakmaty::Move> {
        let moves = self.theirs.legal_moves();
        let (preference, rooks) = (rng.u8(..8), self.theirs.castles().castling_rights());
        let earlier = self.seen.len().checked_sub(4).map(|ply| self.seen[ply].board());
        let preferred = moves.iter().filter(|mv| match preference {
            0..3 => mv.is_castle() || mv.is_en_passant() || mv.is_promotion(),
            3..5 => earlier == Some(self.theirs.clone().play(**mv).unwrap().board()),
            5..7 => mv.role() != shakmaty::Role::King && !rooks.contains(mv.from().unwrap()),
            _ => true,
        });
        rng.choice(preferred.collect::<Vec<_>>()).or_else(|| rng.choice(&moves[..])).copied()
    }

    fn position(&self) -> &Position {
        self.ours.position()
    }

    fn their_state(&self) -> State {
        let (now, halfmoves) = (&self.theirs, self.theirs.halfmoves());
        let epd = |position| Epd::from_position(position, EnPassantMode::Legal);
        let same = |old| Chess::board(old) == now.board() && epd(old) == epd(now);
        let times = self.seen.iter().filter(|&old| same(old)).count();
        let states = [
            (now.is_checkmate(), State::Checkmate),
            (now.is_stalemate(), State::Stalemate),
            (now.is_insufficient_material(), State::InsufficientMaterial),
            (halfmoves >= 150, State::SeventyFiveMoves),
            (times >= 5, State::FivefoldRepetition),
            (times >= 3, State::ThreefoldRepetition),
            (halfmoves >= 100, State::FiftyMoves),
            (now.is_check(), State::Check),
        ];
        states.into_iter().find(|(holds, _)| *holds).map_or(State::Normal, |(_, state)| state)
    }

    /// What shakmaty makes of `san`, in UCI, whether or not its `x` is true.
    fn their_reading(&self, san: TheirSan) -> Result<String, Unresolved> {
        let mut other = san;
        // Only the `x` makes a capture of a pawn's move that names no other file.
        if let TheirSan::Normal { role, file, capture, to, .. } = &mut other
            && (*role != shakmaty::Role::Pawn || file.is_some())
        {
            *capture = match role {
                shakmaty::Role::Pawn => *file != Some(to.file()),
                _ => self.theirs.them().contains(*to),
            };
        }
        match other.to_move(&self.theirs) {
            Ok(mv) => Ok(mv.to_uci(self.mode).to_string()),
            Err(SanError::AmbiguousSan) => Err(Unresolved::Ambiguous),
            Err(SanError::IllegalSan) => Err(Unresolved::Illegal),
        }
    }
}

#[test]
fn moves_notation_fen_and_state_agree_at_every_ply() {
    let mut states = HashSet::new();
    play_games(0..2000, |game, _| {
        let (position, state) = (game.position(), game.ours.state());
        let fen = Fen::from_position(&game.theirs, EnPassantMode::Legal).to_string();
        assert_eq!(position.fen(), fen);
        assert_eq!(state, game.their_state(), "{fen}");
        states.insert(state);

        let ours = |mv| (position.uci(mv).unwrap(), position.san(mv).unwrap());
        let theirs = |mv: shakmaty::Move| {
            let san = SanPlus::from_move(game.theirs.clone(), mv);
            (mv.to_uci(game.mode).to_string(), san.to_string())
        };
        let mut ours: Vec<_> = position.legal_moves().into_iter().map(ours).collect();
        let mut theirs: Vec<_> = game.theirs.legal_moves().into_iter().map(theirs).collect();
        ours.sort_unstable();
        theirs.sort_unstable();
        assert_eq!(ours, theirs, "{fen}");
        assert_eq!(position.count_legal_moves() as usize, theirs.len(), "{fen}");
    });
    assert_eq!(states, HashSet::from(State::ALL), "the games must reach every state");
}

#[test]
fn every_move_and_position_reads_back_as_it_was_written() {
    play_games(2000..2200, |game, _| {
        let position = game.position();
        for (mv, notation) in position.legal_moves().into_iter().flat_map(in_each_notation) {
            let text = notation.spell(position, mv);
            assert_eq!(game.ours.parse_move(&text), Ok(mv), "{text} in {position}");
        }
        for mv in position.legal_moves() {
            assert_eq!(position.parse_move(&mv.to_string()), Ok(mv), "{mv} in {position}");
        }
        let (again, oddities) = Setup::parse(&position.fen()).unwrap().position(false).unwrap();
        assert!(oddities.is_empty() && again.repeats(position), "{position}: {oddities:?}");
        assert_eq!((again.fen(), again.fingerprint()), (position.fen(), position.fingerprint()));
    });
}

#[test]
fn counters_rights_keys_and_repetitions_agree_at_every_ply() {
    let mut most_repetitions = 0;
    play_games(5000..5200, |game, _| {
        let (ours, theirs) = (game.position(), &game.theirs);
        let counters = (theirs.halfmoves(), theirs.fullmoves().get());
        assert_eq!((ours.halfmove_clock(), ours.fullmove_number()), counters, "{ours}");
        let our_index = |square: Option<Square>| square.map(|square| square as u8);
        let en_passant = theirs.ep_square(EnPassantMode::Legal).map(u8::from);
        assert_eq!(our_index(ours.en_passant_square()), en_passant, "{ours}");
        for (color, their_color) in Color::BOTH.into_iter().zip(shakmaty::Color::ALL) {
            for (wing, side) in Wing::BOTH.into_iter().zip(CastlingSide::ALL) {
                let rook = theirs.castles().rook(their_color, side).map(u8::from);
                assert_eq!(our_index(ours.castling_rook(color, wing)), rook, "{ours}");
            }
        }
        let key: Zobrist64 = theirs.zobrist_hash(EnPassantMode::PseudoLegal);
        assert_eq!(ours.polyglot_key(), key.0, "{ours}");

        let (earlier, moves): (Vec<_>, Vec<_>) = game.ours.past().unzip();
        let times = game.seen.iter().filter(|&old| old == theirs).count();
        assert_eq!(earlier.first().unwrap_or(ours).repetitions_after(&moves), Ok(times), "{ours}");
        most_repetitions = most_repetitions.max(times);
    });
    assert!(most_repetitions >= 3);
}

#[test]
fn move_of_any_position_is_accepted_exactly_when_it_is_in_the_move_list() {
    let mut seen = HashSet::from([Move::NULL]);
    play_games(6000..6300, |game, _| seen.extend(game.position().legal_moves()));
    // Variants have drops, promotions to a king and captures of a king.
    let of_variants = |mv: Move| {
        let drop = Move { kind: MoveKind::Drop, from: mv.target, ..mv };
        let king = |role: Option<Role>| role.map(|_| Role::King);
        let capture = Move { captured: king(mv.captured), ..mv };
        let others = [drop, Move { promotion: king(mv.promotion), ..mv }, capture];
        others.into_iter().filter(move |_| mv.kind == MoveKind::Normal).chain([mv])
    };
    let candidates: HashSet<_> = seen.into_iter().flat_map(of_variants).collect();

    let mut accepted_kinds = HashSet::new();
    play_games(6000..6300, |game, rng| {
        let (position, legal) = (game.position(), game.position().legal_moves());
        let is_unusual = position.is_check() || legal.iter().any(|mv| mv.kind != MoveKind::Normal);
        if rng.u8(..if is_unusual { 4 } else { 40 }) > 0 {
            return;
        }
        let accepted: HashSet<_> = candidates
            .iter()
            .chain(&legal)
            .copied()
            .filter(|&mv| position.uci(mv).is_some())
            .collect();
        assert_eq!(accepted, legal.iter().copied().collect(), "{position}");
        accepted_kinds.extend(accepted.iter().map(|mv| (mv.kind, mv.promotion.is_some())));

        for (_, mv) in game.ours.past() {
            let (mut played, is_legal) = (position.clone(), legal.contains(&mv));
            assert_eq!(position.san(mv).is_some(), is_legal, "{mv} in {position}");
            assert_eq!(played.play_move(mv).is_ok(), is_legal, "{mv} in {position}");
            assert_eq!(played.fen() != position.fen(), is_legal, "{mv} in {position}");
        }
    });
    assert_eq!(accepted_kinds.len(), 4, "castling, en passant and promotion must all occur");
}

fn in_each_notation(mv: Move) -> [(Move, Notation); 4] {
    Notation::ALL.map(|notation| (mv, notation))
}

/// Every piece, hint, `x`, square and promotion, in our reading and in shakmaty's.
fn conceivable_moves() -> Vec<(San, TheirSan)> {
    use shakmaty::{File, Rank, Role, Square};
    fn or_none<T>(all: impl IntoIterator<Item = T>) -> impl Iterator<Item = Option<T>> {
        all.into_iter().map(Some).chain([None])
    }
    let mut all = CastlingSide::ALL.map(TheirSan::Castle).to_vec();
    for (role, to) in Role::ALL.into_iter().flat_map(|role| Square::ALL.map(|to| (role, to))) {
        for (file, rank) in or_none(File::ALL).flat_map(|f| or_none(Rank::ALL).map(move |r| (f, r)))
        {
            let is_unhinted = file.is_none() && rank.is_none();
            for promotion in or_none(Role::ALL).filter(|it| it.is_none() || role == Role::Pawn) {
                let normal =
                    |capture| TheirSan::Normal { role, file, rank, capture, to, promotion };
                if promotion.is_none()
                    || is_unhinted
                    || matches!(to.rank(), Rank::First | Rank::Eighth)
                {
                    all.extend([normal(false), normal(true)]);
                }
            }
        }
    }
    // Without its `P`, a pawn's move with two squares would be that of whatever stands there.
    let read = |san: TheirSan| {
        let text = match san {
            TheirSan::Normal { role: Role::Pawn, file: Some(_), rank: None, .. } => san.to_string(),
            TheirSan::Normal {
                role: Role::Pawn, file: None, rank: None, capture: false, ..
            } => san.to_string(),
            TheirSan::Normal { role: Role::Pawn, .. } => format!("P{san}"),
            _ => san.to_string(),
        };
        (San::parse(&text, Letters::English).expect(&text), san)
    };
    all.into_iter().map(read).collect()
}

#[test]
fn any_conceivable_san_is_accepted_exactly_when_it_is_legal() {
    let (conceivable, mut accepted) = (conceivable_moves(), 0);
    play_games(3000..3080, |game, rng| {
        let (position, moves) = (game.position(), game.position().legal_moves());
        let is_rare = |mv: &Move| mv.is_castle() || mv.is_en_passant() || mv.promotion.is_some();
        if rng.u8(..if position.is_check() || moves.iter().any(is_rare) { 8 } else { 60 }) > 0 {
            return;
        }
        for (san, their_san) in &conceivable {
            let settled = san.settled(position.board(), position.turn());
            let ours = position.resolve(san);
            // Two forms are wider than SAN: `bc4` for a bishop, and `Ke1g1` for castling.
            if settled.role != san.role
                || san.origin.rank().is_some() && ours.is_ok_and(Move::is_castle)
            {
                assert!(ours.is_err() || ours.is_ok_and(|mv| moves.contains(&mv)));
                continue;
            }
            let uci = ours.map(|mv| Notation::Uci.spell(position, mv));
            assert_eq!(uci, game.their_reading(*their_san), "{their_san} in {position}");
            assert_eq!(ours, position.resolve_fully(san), "{their_san} in {position}");
            accepted += usize::from(ours.is_ok());
        }
    });
    assert!(accepted > 20_000, "only {accepted} were legal");
}

#[test]
fn any_illegal_san_has_a_reason() {
    let conceivable = conceivable_moves();
    play_games(4000..4050, |game, rng| {
        for _ in 0..20 {
            let (san, their_san) = rng.choice(&conceivable).unwrap();
            if game.position().resolve(san) == Err(Unresolved::Illegal) {
                let error = game.ours.refuse(san, Unresolved::Illegal);
                let is_whole = error.message.split(' ').all(|word| !word.is_empty());
                assert!(error.reason.is_some() && is_whole, "{their_san} in {}", game.position());
            }
        }
    });
}

#[test]
#[cfg(feature = "commands")]
fn a_check_is_foreseen_exactly_when_the_move_gives_it() {
    let mut checks = 0;
    play_games(7000..7100, |game, _| {
        let position = game.position();
        for mv in position.legal_moves() {
            assert_eq!(
                position.gives_check(mv),
                position.after(mv).is_check(),
                "{position} {mv:?}"
            );
            checks += usize::from(position.gives_check(mv));
        }
    });
    assert!(checks > 1000, "{checks}");
}
