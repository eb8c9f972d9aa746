//! Finds the longest decisive game in any number of files and folders, on all cores.
//!
//!     cargo run --release --example longest_game -- games/

use std::io;
use std::ops::ControlFlow;

use pgnkit::{Filter, Game, ParallelReader};

fn main() -> io::Result<()> {
    let mut longest = (0, Game::new());
    ParallelReader::new().filter(Filter::new().result("1-0,0-1")?).run(
        std::env::args_os().skip(1),
        |game| (game.mainline().count(), game),
        |(plies, game)| {
            if plies > longest.0 {
                longest = (plies, game);
            }
            ControlFlow::Continue(())
        },
    )?;
    print!("{}", longest.1);
    Ok(())
}
