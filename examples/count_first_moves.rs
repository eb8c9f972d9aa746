//! Counts the first moves of the games in which White is rated 2400 or more.
//!
//!     cargo run --release --example count_first_moves -- games.pgn.zst

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::File;

use pgnkit::GameReader;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a PGN file")?;
    let strong_games = GameReader::new(File::open(path)?).filter_by_tags(|tags| {
        tags.get("WhiteElo").and_then(|elo| elo.parse::<u16>().ok()) >= Some(2400)
    });

    let mut counts = BTreeMap::<String, u64>::new();
    for game in strong_games {
        if let Some(first_move) = game?.root().next().and_then(|node| node.san()) {
            *counts.entry(first_move).or_default() += 1;
        }
    }
    for (first_move, count) in counts {
        println!("{first_move:6}{count:>9}");
    }
    Ok(())
}
