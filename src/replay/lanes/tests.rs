//! The lanes against the careful loop, on random games and on games with something changed.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::{Lanes, OrdinaryGame};
use crate::chess::{Color, Line, Move, Notation, Position, Role, Rules, Square, State, Wing};
use crate::cpu::Vectors;
use crate::pgn::InputKind;
use crate::replay::{Interest, Levels, Observer, Replayer, Settings, Severity, Source};

/// All that an observer can learn of an ordinary game, from either source.
#[derive(Debug, Default, PartialEq)]
struct Facts {
    moves: Vec<(Color, Move)>,
    /// For each side: its checks, captures, promotions and captures en passant.
    counts: [[u32; 4]; 2],
    castled: [Option<Wing>; 2],
    /// The last position, with the fields that its FEN leaves out.
    last: String,
}

#[derive(Default)]
struct Watcher {
    facts: Facts,
    is_from_lanes: bool,
    repetitions: Option<u32>,
}

impl Observer for Watcher {
    fn clear(&mut self) {
        *self = Self::default();
    }

    fn played<R: Rules>(&mut self, after: &Line<R>, mv: Move) -> ControlFlow<()> {
        let (color, facts) = (!after.position().turn(), &mut self.facts);
        facts.moves.push((color, mv));
        let (captures, promotes) = (mv.captured.is_some(), mv.promotion.is_some());
        let events = [after.position().is_check(), captures, promotes, mv.is_en_passant()];
        for (count, event) in facts.counts[color as usize].iter_mut().zip(events) {
            *count += u32::from(event);
        }
        facts.castled[color as usize] = facts.castled[color as usize].or(mv.wing());
        ControlFlow::Continue(())
    }

    fn finish<R: Rules>(&mut self, line: &Line<R>) {
        self.facts.last = format!("{:?}", line.position().standard());
        self.repetitions = [5, 3, 1].into_iter().find(|&times| line.has_occurred(times as usize));
    }

    fn interest(&self) -> Interest {
        Interest::Moves
    }

    fn take_ordinary(&mut self, game: &OrdinaryGame) -> bool {
        game.each_move(|color, mv| self.facts.moves.push((color, mv)));
        self.facts.counts = Color::BOTH.map(|by| {
            [game.checks(by), game.captures(by), game.promotions(by), game.en_passants(by)]
        });
        self.facts.castled = Color::BOTH.map(|color| game.castled(color));
        self.facts.last = format!("{:?}", Some(game.last()));
        (self.is_from_lanes, self.repetitions) = (true, game.repetitions());
        true
    }
}

/// Replays `text` with each kind of vector and without, and checks that all agree. Returns for each
/// game whether the lanes have taken it, and whether it has no finding.
fn compare(text: &str) -> Vec<(bool, bool)> {
    compare_as(InputKind::Pgn, text)
}

fn compare_as(content: InputKind, text: &str) -> Vec<(bool, bool)> {
    compare_down_to(Severity::Note, content, text);
    compare_down_to(Severity::Warning, content, text)
}

fn compare_down_to(least: Severity, content: InputKind, text: &str) -> Vec<(bool, bool)> {
    let replay = |vectors| {
        let levels = Levels::down_to(least);
        let mut replayer = Replayer::new(Settings { levels, ..Settings::default() });
        replayer.lanes = Lanes::new(vectors);
        let (mut games, mut all) = (replayer.games(Source { content, ..text.into() }), Vec::new());
        while games.advance() {
            // The lanes get every game, however few of them are ordinary.
            games.replayer.lanes.streak = 100;
            let mut watcher = Watcher::default();
            let verdict = games.replay(&mut watcher);
            let findings = games.findings().listed();
            let (told, is_clean) = (format!("{verdict:?} {findings:?}"), findings.is_empty());
            all.push((games.span(), told, is_clean, watcher));
        }
        all
    };
    let (careful, mut outcomes) = (replay(None), Vec::new());
    for vectors in Vectors::all() {
        let quick = replay(Some(vectors));
        for (quick, careful) in quick.iter().zip(&careful) {
            let game = &text[careful.0.clone()];
            assert_eq!((&quick.0, &quick.1), (&careful.0, &careful.1), "{game}");
            assert_eq!(quick.3.facts, careful.3.facts, "{game}");
            assert_eq!(
                quick.3.repetitions.or(careful.3.repetitions),
                careful.3.repetitions,
                "{game}"
            );
        }
        assert_eq!(quick.len(), careful.len());
        outcomes = quick.iter().map(|game| (game.3.is_from_lanes, game.2)).collect();
    }
    outcomes
}

/// A game's moves in SAN, and its last position. Rare kinds of move are favoured.
fn random_moves(random: &mut Rng, plies: usize) -> (Vec<String>, Position) {
    let (mut position, mut moves) = (Position::START, Vec::new());
    let favourite = Role::ALL[random.usize(..6)];
    for _ in 0..plies {
        let legal = position.legal_moves();
        let weight = |mv: &Move| match mv.role {
            _ if mv.is_castle() || mv.is_en_passant() => 40,
            Role::King | Role::Rook if moves.len() < 30 => 2,
            role => 4 + 3 * u32::from(role == favourite || role == Role::Pawn),
        };
        let Some(mv) = legal.into_iter().max_by_key(|mv| random.u32(..1000 * weight(mv))) else {
            break;
        };
        moves.push(Notation::San.spell(&position, mv).to_string());
        position.play(mv);
    }
    (moves, position)
}

/// A game in one of the usual layouts.
fn write_game(random: &mut Rng, moves: &[String]) -> String {
    let result = ["1-0", "0-1", "1/2-1/2", "*"][random.usize(..4)];
    let (line_end, gap) = (["\n", "\r\n"][random.usize(..2)], ["", " "][random.usize(..2)]);
    let mut text = format!("[Event \"?\"]{line_end}[Result \"{result}\"]{line_end}{line_end}");
    let (comments, mut follows_comment) = ([0, 0, 1, 8][random.usize(..4)], false);
    for (ply, mv) in moves.iter().enumerate() {
        if ply % 2 == 0 || follows_comment {
            text += &format!("{}{}{gap}", ply / 2 + 1, [".", "..."][ply % 2]);
        }
        text += mv;
        follows_comment = random.u8(..8) < comments;
        if follows_comment {
            text += ["", "", "?!", "!"][random.usize(..4)];
            text += [" { [%clk 0:01:00] }", " {1. e4 (1-0) *\n[é}", "{}"][random.usize(..3)];
        }
        text += if random.u8(..12) == 0 { line_end } else { " " };
    }
    [&text, result, line_end, line_end].concat()
}

fn write_games(random: &mut Rng, games: &[Vec<String>]) -> String {
    games.iter().map(|moves| write_game(random, moves)).collect()
}

fn share(outcomes: &[(bool, bool)], counts: impl Fn(&(bool, bool)) -> bool) -> f64 {
    outcomes.iter().filter(|it| counts(it)).count() as f64 / outcomes.len() as f64
}

#[test]
fn the_lanes_take_sound_games_and_find_what_the_careful_loop_finds() {
    let random = &mut Rng::with_seed(1);
    let games: Vec<_> = (0..900).map(|game| random_moves(random, 1 + game % 300).0).collect();
    let outcomes = compare(&write_games(random, &games));
    assert!(outcomes.is_empty() || share(&outcomes, |it| it.0) > 0.97);
}

#[test]
fn where_notes_are_wanted_the_lanes_take_only_standard_spellings() {
    let (random, mut standard, mut others) = (&mut Rng::with_seed(10), Vec::new(), Vec::new());
    for plies in 20..220 {
        let (moves, position) = random_moves(random, plies);
        for mv in position.legal_moves() {
            let san = Notation::San.spell(&position, mv);
            let with = |last: String| [&moves[..], &[last]].concat();
            if san.ends_with(['+', '#']) {
                others.push(with(san.trim_end_matches(['+', '#']).into()));
                others.extend(san.ends_with('#').then(|| with(san.replace('#', "+"))));
            }
            if mv.role == Role::Pawn || position.rivals(mv).is_empty() && random.u8(..20) > 0 {
                continue;
            }
            let (from, to) = (mv.from.to_string(), mv.to().to_string());
            let Some(rest) = san.find('x').or(san.rfind(&to)).map(|at| &san[at..]) else {
                continue;
            };
            for hint in [&from[..1], &from[1..], &from] {
                let last = format!("{}{hint}{rest}", mv.role.letter());
                if last == san { &mut standard } else { &mut others }.push(with(last));
            }
        }
    }
    others.extend(["Qh4+", "Qh4"].map(|last| ["f3", "e5", "g4", last].map(String::from).to_vec()));
    let [standard, others] = [standard, others]
        .map(|games| compare_down_to(Severity::Note, InputKind::Pgn, &write_games(random, &games)));
    assert!(standard.is_empty() || share(&standard, |it| it.0) > 0.9);
    assert!(others.iter().all(|it| !it.0));
}

#[test]
fn the_lanes_count_repetitions_as_the_careful_loop_does() {
    let (random, mut games) = (&mut Rng::with_seed(7), Vec::new());
    for game in 0..300 {
        let (mut moves, mut position) = random_moves(random, game % 60);
        let mut origins = [None; 2];
        for ply in 0..16 {
            // Most moves go back to where the side's last move came from.
            let back = origins[ply % 2].filter(|_| random.u8(..12) > 0);
            let rank = |mv: &Move| (Some(mv.to()) == back, mv.role != Role::Pawn, random.u32(..));
            let Some(mv) = position.legal_moves().into_iter().max_by_key(rank) else { break };
            moves.push(Notation::San.spell(&position, mv).to_string());
            position.play(mv);
            origins[ply % 2] = Some(mv.from);
            games.extend((ply >= 7).then(|| moves.clone()));
        }
    }
    // Two knights change places, so the squares have been occupied three times by other pieces.
    let swap = "Nf3 Nf6 Nd4 Nd5 Nb3 Nb6 Nc5 Nc4 Ne4 Ne5 Nc5 Nc4 Ne4 Ne5 Ng5 Ng4 Nf3 Nf6 Ne5 Ne4";
    games.push(swap.split(' ').map(String::from).collect());
    let outcomes = compare(&write_games(random, &games));
    assert!(outcomes.is_empty() || share(&outcomes, |it| it.0) > 0.9);
}

/// A word that has the shape of a move, and often names a piece that is near its square.
fn likely_move(random: &mut Rng, position: &Position) -> String {
    if random.u8(..8) == 0 {
        return ["O-O", "O-O-O", "O-O+"][random.usize(..3)].into();
    }
    let ours: Vec<_> = position.board().by_color(position.turn()).collect();
    let from = ours[random.usize(..ours.len())];
    let role = position.board().role_at(from).unwrap();
    let reach = if matches!(role, Role::Pawn | Role::King | Role::Knight) { 2 } else { 7 };
    let is_near = |to: &Square| {
        let (files, ranks) = (to.file().abs_diff(from.file()), to.rank().abs_diff(from.rank()));
        files.max(ranks) <= reach && (files == ranks || files * ranks <= 2)
    };
    let squares = (0..64).map(Square::new);
    let to = random.choice(squares.filter(is_near).collect::<Vec<_>>()).unwrap();
    let (from, mut word) = (from.to_string(), String::new());
    let is_capture = match role {
        Role::Pawn => from[..1] != to.to_string()[..1],
        _ => position.board().role_at(to).is_some(),
    };
    let promotes = role == Role::Pawn && to.rank().is_multiple_of(7);
    let (letter, promotion) =
        (role.letter().to_string(), ["=Q", "=N", "=R", "=K"][random.usize(..4)]);
    for (part, is_usual) in [
        (letter.as_str(), role != Role::Pawn),
        (&from[..1], role == Role::Pawn && is_capture),
        (&from[1..], false),
        ("x", is_capture),
        (&to.to_string(), true),
        (promotion, promotes),
        (["+", "#"][random.usize(..2)], false),
    ] {
        if is_usual != (random.u8(..16) == 0) {
            word += part;
        }
    }
    word
}

#[test]
fn the_lanes_take_no_last_move_that_the_careful_loop_objects_to() {
    let (random, mut games) = (&mut Rng::with_seed(2), Vec::new());
    for plies in 0..150 {
        // A third of the positions are checks.
        let mut tries = (0..50).map(|_| random_moves(random, plies));
        let found = tries.find(|(_, position)| plies % 3 > 0 || position.is_check());
        let Some((moves, position)) = found else { continue };
        let legal = position.legal_moves().into_iter();
        // Without its file or rank, a move may be ambiguous, or have a rival that is pinned.
        let unhinted = legal.filter(|&mv| mv.role != Role::Pawn && position.rivals(mv).any());
        let unhinted = unhinted.map(|mv| format!("{}{}", mv.role.letter(), mv.to()));
        let likely = (0..30).map(|_| likely_move(random, &position));
        games.extend(likely.chain(unhinted).map(|last| [&moves[..], &[last]].concat()));
    }
    let outcomes = compare(&write_games(random, &games));
    assert!(outcomes.is_empty() || (0.05..0.6).contains(&share(&outcomes, |it| it.0)));
}

#[rustfmt::skip]
const INSERTS: [&str; 56] = [
    " ", "\n", "\n\n", "\r", "\t", "\0", ".", "..", "...", "…", "!", "?", "+", "#", "=", "x", "-", "/", "*", "**", ",",
    "{", "}", "{}", "(", ")", "\"", ";", "\n%", "$1", "0", "1", "2", "8", "9", "a", "b", "h", "i", "B", "K", "N", "O", "P",
    "J", "é", "1.", "\n1. ", "\n\n1. e4 ", " 1-0 ", " 0-0 ", "O-O", " -- ", "=Q", "[", "\n[A \"b\"]\n",
];

/// Changes one or two places of `game` after its first `kept` bytes.
fn damage(random: &mut Rng, game: &mut String, kept: usize) {
    for _ in 0..random.usize(1..3) {
        let at = game.floor_char_boundary(random.usize(kept..game.len().max(1)));
        let end = game.ceil_char_boundary(at + [0, 0, 0, 1, 1, 3][random.usize(..6)]);
        let insert = INSERTS[random.usize(..INSERTS.len())];
        game.replace_range(at..end, if random.u8(..6) == 0 { "" } else { insert });
    }
}

#[test]
fn the_lanes_take_no_changed_text_that_the_careful_loop_reads_otherwise() {
    let (random, mut text) = (&mut Rng::with_seed(3), String::new());
    for game in 0..400 {
        let moves = random_moves(random, 1 + game % 16).0;
        for _ in 0..40 {
            let mut game = write_game(random, &moves);
            damage(random, &mut game, 24);
            text += &game;
        }
    }
    let outcomes = compare(&text);
    assert!(outcomes.is_empty() || (0.05..0.6).contains(&share(&outcomes, |it| it.0)));
}

/// A game on a line of its own. Its tags, its numbers and its result may each be missing.
fn write_line(random: &mut Rng, moves: &[String]) -> String {
    let tags = ["", "[Result \"1-0\"] ", "[Event \"?\"] [Result \"0-0\"] [White \"[a]\"] "];
    let game = write_game(random, moves).replace(['\n', '\r'], " ");
    let (numbered, result) = game.rsplit_once("\"]").unwrap().1.trim().rsplit_once(' ').unwrap();
    let moves = [numbered, &moves.join(" "), &moves.join(" { [%clk 0:01:00] } ")]
        [random.usize(..3)]
    .to_owned();
    let ending = ["", " ", &format!(" {result}"), " * {a}"][random.usize(..4)].to_owned();
    [tags[random.usize(..3)], &moves, &ending, ["\n", "\n", "\r\n", "\n\n"][random.usize(..4)]]
        .concat()
}

#[test]
fn the_lanes_take_sound_games_that_each_have_a_line() {
    let random = &mut Rng::with_seed(8);
    let games: Vec<_> = (0..600).map(|game| random_moves(random, 1 + game % 200).0).collect();
    let text: String = games.iter().map(|moves| write_line(random, moves)).collect();
    for kind in [InputKind::GameLines, InputKind::GameRows, InputKind::GameRecords] {
        let outcomes = compare_as(kind, &text);
        assert!(outcomes.is_empty() || share(&outcomes, |it| it.0) > 0.97);
    }
}

#[test]
fn the_lanes_take_no_changed_line_that_the_careful_loop_reads_otherwise() {
    let (random, mut text) = (&mut Rng::with_seed(9), String::new());
    for game in 0..400 {
        let moves = random_moves(random, 1 + game % 16).0;
        for _ in 0..30 {
            let mut line = write_line(random, &moves);
            damage(random, &mut line, 0);
            text += &line;
            text += ["", "", "", "[Event \"No moves\"] \n"][random.usize(..4)];
        }
    }
    let outcomes = compare_as(InputKind::GameLines, &text);
    assert!(outcomes.is_empty() || (0.05..0.6).contains(&share(&outcomes, |it| it.0)));
}

#[test]
fn a_text_may_break_off_anywhere() {
    let game =
        format!("[Event \"?\"]\n\n1. e4{:64}{{ * 1-0 }} 1... e5 2. Nf3!? {{}} 1/2-1/2\n\n", "");
    for end in 0..game.len() {
        compare(&(game.repeat(4) + &game[..end]));
        let line = game.replacen("\n\n", "  ", 1);
        compare_as(InputKind::GameRows, &(line.repeat(4) + &line[..end]));
    }
}

#[test]
fn a_cursor_that_skips_and_jumps_gets_each_game_for_what_it_is() {
    let random = &mut Rng::with_seed(5);
    let games: Vec<_> = (0..700).map(|game| random_moves(random, 1 + game % 40).0).collect();
    let texts = [write_games(random, &games[..400]), write_games(random, &games[400..])];
    let follow = |vectors| {
        let (mut replayer, mut random) = (Replayer::new(Settings::default()), Rng::with_seed(6));
        replayer.lanes = Lanes::new(vectors);
        let (mut told, mut from_lanes) = (Vec::new(), 0);
        for text in texts.iter().cycle().take(4) {
            let (mut games, mut starts) = (replayer.games(text.as_str()), Vec::new());
            while games.advance() {
                starts.push(games.head().start);
                let mut watcher = Watcher::default();
                match random.u8(..100) {
                    0 => games.seek(starts[starts.len() - 1 - random.usize(..starts.len().min(9))]),
                    1..3 => {}
                    3..80 => told.push(format!("{:?}", games.replay(&mut ()))),
                    _ => told.push(format!("{:?} {:?}", games.replay(&mut watcher), watcher.facts)),
                }
                from_lanes += usize::from(watcher.is_from_lanes);
            }
        }
        (told, from_lanes)
    };
    for vectors in Vectors::all() {
        let (told, from_lanes) = follow(Some(vectors));
        assert!(told == follow(None).0 && from_lanes > 200, "{from_lanes}");
    }
}

#[test]
fn play_after_a_draw_and_very_long_games_are_left_to_the_careful_loop() {
    let random = &mut Rng::with_seed(4);
    let shuffle = ["Nf3", "Nf6", "Ng1", "Ng8"].map(String::from).into_iter().cycle();
    let mut games: Vec<Vec<_>> =
        (1..24).map(|plies| shuffle.clone().take(plies).collect()).collect();
    // These games put off captures and pawn moves for about 75 moves at a time.
    for quiet in (140..160).chain([100; 4]) {
        let (mut moves, mut position) = random_moves(random, 20);
        while moves.len() < if quiet == 100 { 1100 } else { 200 } {
            let is_quiet = |mv: &Move| mv.role != Role::Pawn && mv.captured.is_none();
            let is_wanted = |mv: &Move| {
                (
                    is_quiet(mv) == (position.halfmoves() < quiet),
                    position.after(*mv).state() != State::Checkmate,
                )
            };
            let legal = position.legal_moves().into_iter();
            let Some(mv) = legal.max_by_key(|mv| (is_wanted(mv), random.u32(..))) else { break };
            moves.push(Notation::San.spell(&position, mv).to_string());
            position.play(mv);
        }
        games.push(moves);
    }
    let outcomes = compare(&write_games(random, &games));
    if !outcomes.is_empty() {
        assert!(outcomes[..15].iter().all(|it| it.0) && outcomes[16..23].iter().all(|it| !it.1));
        assert!(outcomes[23..43].iter().any(|it| it.0) && outcomes[23..43].iter().any(|it| !it.1));
    }
}
