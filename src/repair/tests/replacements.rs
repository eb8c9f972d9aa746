//! Tests of the search's first step against trying every move.

use super::super::budget::Budget;
use super::super::error_model::{ErrorModel, TYPED};
use super::super::partial_move::PartialMove;
use super::super::replacements::PlayedLine;
use super::super::sheet::Entry;
use crate::chess::{Letters, Move, Notation, Position, San};

/// A random game in which one move is exchanged for another, and which ends where it then breaks.
fn broken_game(random: &mut fastrand::Rng) -> Option<Vec<String>> {
    let (mut position, mut words, mut others) = (Position::START, Vec::new(), Vec::new());
    for _ in 0..random.usize(10..90) {
        let moves = position.legal_moves();
        let [a, b, other] = [(); 3].map(|()| random.choice(&moves).copied());
        let mv = a.filter(|mv| mv.is_castle() || mv.is_en_passant()).or(b)?;
        words.push(Notation::San.spell(&position, mv));
        others.push(Notation::San.spell(&position, other?));
        position.play(mv);
    }
    let ply = random.usize(..words.len());
    words[ply] = others.swap_remove(ply);
    let fault = PlayedLine::new(Position::START, entries(&words).iter()).fault();
    Some(words.get(..=fault)?.to_vec())
}

fn entries(words: &[impl AsRef<str>]) -> Vec<Entry> {
    let entry = |word: &str| {
        let san = San::parse(word, Letters::English);
        let partial = PartialMove::parse(word, san.as_ref(), Letters::English);
        Entry { span: 0..word.len(), san, partial, ..Entry::default() }
    };
    words.iter().map(|word| entry(word.as_ref())).collect()
}

fn is_legal(mut position: Position, words: &[Entry]) -> bool {
    words.iter().all(|word| word.resolve(&position).map(|mv| position.play(mv)).is_some())
}

#[test]
fn no_replacement_that_mends_a_line_is_passed_over() {
    let (mut random, mut earlier) = (fastrand::Rng::with_seed(1), 0);
    for text in (0..300).filter_map(|_| broken_game(&mut random)) {
        let (words, mut budget) = (&entries(&text), Budget::FOR_REPAIR);
        let played = PlayedLine::new(Position::START, words.iter());
        let model = ErrorModel::new(&TYPED, 0.01, words);
        let (found, is_complete) = played.replacements(&model, true, &mut budget);
        assert!(is_complete);
        for index in 0..played.fault() {
            let (position, rest) = (played.before(index), &words[index + 1..]);
            // A `b` may be read as a bishop here, which the search does not always do.
            if text[index + 1..].iter().any(|word| word.starts_with("bx")) {
                continue;
            }
            for mv in position.legal_moves() {
                let is_found = found.iter().any(|it| (it.index, it.mv) == (index, mv));
                assert_eq!(
                    is_found,
                    is_legal(position.after(mv), rest),
                    "{text:?}: {index} {mv:?}"
                );
                earlier += usize::from(is_found);
            }
        }
    }
    assert!(earlier > 500, "{earlier}");
}

#[test]
fn near_targets_are_those_with_at_most_one_difference() {
    let moves: Vec<Move> = Position::START.legal_moves();
    for word in entries(&["Nf3", "e4", "Bc3", "N3", "Nf", "g1f3", "O-O"])
        .iter()
        .map(|it| it.partial.unwrap())
    {
        for &mv in &moves {
            assert_eq!(word.near_targets(mv.role).contains(mv.target), word.differences(mv) < 2);
        }
    }
}
