//! Fits the network with which `pgnkit repair` judges how likely a move is.
//!
//! ```sh
//! cargo run --release --example fit_move_model -- games.pgn src/repair/weights.bin
//! ```
//!
//! It needs parts of the crate that are not public, so it includes their source files.

// The tests in those files belong to the library.
#![cfg(not(test))]

#[path = "../src/chess/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only the rules and the lexer are used here")]
mod chess;
#[path = "../src/cpu.rs"]
#[allow(dead_code, unused_imports, reason = "only the rules and the lexer are used here")]
mod cpu;
#[path = "../src/repair/network.rs"]
mod network;
#[path = "../src/pgn/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only the rules and the lexer are used here")]
mod pgn;
#[path = "../src/text/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only the rules and the lexer are used here")]
mod text;

use anyhow::{Context, Result, bail, ensure};
use chess::{Letters, Move, Position};
use network::{BIASES, MoveFeatures, ROWS, STEPS_PER_UNIT, Scene, TRAITS, WIDTH};
use pgn::{TagList, TagName, Token, lex, read_head};

/// The size of the first step of gradient descent. It falls evenly to zero.
const FIRST_RATE: f32 = 0.012;
const LARGEST_WEIGHT: f32 = i8::MAX as f32 / STEPS_PER_UNIT;

type Row = [f32; WIDTH];

/// The weights before they are rounded to the bytes that `src/repair/likely_moves.rs` works with.
struct Network {
    rows: Vec<Row>,
    biases: Vec<f32>,
}

impl Network {
    /// The sum of the position's rows, with negative numbers set to zero.
    fn describe(&self, scene: &Scene) -> Row {
        let mut sum = [0.0; WIDTH];
        scene.each_row(|row| sum.iter_mut().zip(&self.rows[row]).for_each(|(sum, x)| *sum += x));
        sum.map(|x: f32| x.max(0.0))
    }

    /// A move's chance is proportional to the exponential of its score.
    fn score(&self, description: &Row, features: &MoveFeatures) -> f32 {
        let [from, to] = features.rows.map(|row| &self.rows[row]);
        // Eight separate sums let the compiler use vector instructions.
        let mut sums = [0.0; 8];
        for at in (0..WIDTH).step_by(8) {
            for lane in 0..8 {
                sums[lane] += description[at + lane] * (from[at + lane] + to[at + lane]);
            }
        }
        let mut biases = [0.0; 2];
        for nth in 0..TRAITS {
            biases[nth % 2] += self.biases[features.biases[nth]];
        }
        sums.iter().sum::<f32>() + (biases[0] + biases[1])
    }
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, output] = &arguments[..] else { bail!("usage: fit_move_model GAMES.pgn WEIGHTS") };
    let bytes = std::fs::read(input).with_context(|| format!("can't read {}", input.display()))?;
    let mut games = main_lines(&String::from_utf8_lossy(&bytes));
    ensure!(!games.is_empty(), "{} holds no game from the start position", input.display());

    let mut random = fastrand::Rng::with_seed(1);
    random.shuffle(&mut games);
    let mut small = || (random.f32() - 0.5) * 0.2;
    let rows = (0..ROWS).map(|_| std::array::from_fn(|_| small())).collect();
    let mut network = Network { rows, biases: vec![0.0; BIASES] };
    let mut done = 0;
    for part in games.chunks(games.len().div_ceil(10)) {
        let (mut loss, mut plies) = (0.0, 0);
        for game in part {
            let rate = FIRST_RATE * (1.0 - done as f32 / games.len() as f32);
            let (mut position, mut last) = (Position::START, None);
            for &mv in game {
                loss += f64::from(learn(&mut network, &position, last, mv, rate));
                position.play(mv);
                last = Some(mv);
            }
            (done, plies) = (done + 1, plies + game.len());
        }
        eprintln!("{done} games: {:.3} nats a move, before learning it", loss / plies as f64);
    }

    let weights = network.rows.as_flattened().iter().chain(&network.biases);
    let bytes: Vec<u8> =
        weights.map(|weight| (weight * STEPS_PER_UNIT).round() as i8 as u8).collect();
    std::fs::write(output, bytes).with_context(|| format!("can't write {}", output.display()))
}

/// The moves of each game from the start position, up to its first variation or error.
fn main_lines(text: &str) -> Vec<Vec<Move>> {
    let (mut games, mut tags, mut at) = (Vec::new(), TagList::default(), 0);
    while let (_, Some(head)) = read_head(text, at, &mut tags) {
        let (mut position, mut moves) = (Position::START, Vec::new());
        let mut goes_on =
            [TagName::Fen, TagName::Variant].iter().all(|&name| tags.of(text).get(name).is_none());
        at = head.movetext;
        loop {
            let (token, span) = lex(text, at, Letters::English);
            at = span.end;
            match token {
                Token::Move(san) if goes_on => match position.resolve(&san) {
                    Ok(mv) if !mv.is_null() => {
                        position.play(mv);
                        moves.push(mv);
                    }
                    _ => goes_on = false,
                },
                Token::Open | Token::Bad => goes_on = false,
                Token::Result(_) | Token::End => break,
                _ => {}
            }
        }
        games.extend((!moves.is_empty()).then_some(moves));
    }
    games
}

/// Takes one step towards predicting `played`, and returns how surprising that move was.
fn learn(
    network: &mut Network,
    position: &Position,
    last: Option<Move>,
    played: Move,
    rate: f32,
) -> f32 {
    let scene = Scene::new(position, last);
    let description = network.describe(&scene);
    let mut moves = Vec::with_capacity(64);
    position.each_legal_move(|mv| {
        let features = scene.features(mv);
        moves.push((mv, network.score(&description, &features).exp(), features));
    });
    let total: f32 = moves.iter().map(|(_, weight, _)| weight).sum();
    let (mut loss, mut description_step) = (0.0, [0.0; WIDTH]);
    for (mv, weight, features) in &moves {
        let chance = weight / total;
        if *mv == played {
            loss = -chance.ln();
        }
        let step = rate * (f32::from(*mv == played) - chance);
        for at in features.biases {
            network.biases[at] = (network.biases[at] + step).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
        for row in features.rows {
            for (nth, weight) in network.rows[row].iter_mut().enumerate() {
                description_step[nth] += step * *weight;
                *weight += step * description[nth];
            }
        }
    }
    for (step, value) in description_step.iter_mut().zip(description) {
        *step *= f32::from(value > 0.0);
    }
    scene.each_row(|row| {
        network.rows[row]
            .iter_mut()
            .zip(description_step)
            .for_each(|(weight, step)| *weight += step);
    });
    loss
}
