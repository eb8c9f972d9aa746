//! Copies games, and adds a variation wherever a player missed a mate in one.
//!
//!     cargo run --release --example mark_missed_mates -- games.pgn > marked.pgn

use std::error::Error;
use std::fs::File;
use std::io;

use pgnkit::{GameReader, GameWriter, Move, Position, State};

fn gives_mate(position: &Position, mv: Move) -> bool {
    let mut after = position.clone();
    after.play_move(mv).is_ok() && after.state() == State::Checkmate
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a PGN file")?;
    let mut output = GameWriter::new(io::stdout().lock());
    for game in GameReader::new(File::open(path)?) {
        let mut game = game?;

        let mut missed = Vec::new();
        game.walk(|node, before| {
            if node.mv().is_some_and(|played| !gives_mate(before, played)) {
                let mate = before.legal_moves().into_iter().find(|&mv| gives_mate(before, mv));
                missed.extend(mate.map(|mate| (node.id(), mate)));
            }
        });

        let mut cursor = game.cursor();
        for (id, mate) in missed {
            cursor.go_to(id);
            cursor.add_nag(2);
            cursor.back();
            cursor.play(mate)?;
            cursor.add_comment("This was mate.");
        }
        output.write(&game)?;
    }
    Ok(())
}
