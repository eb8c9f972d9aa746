use std::io::Write;

use super::Outcome;
use super::position::PositionArgs;
use crate::chess::perft;

/// Count move paths
#[derive(clap::Args)]
pub(super) struct Args {
    /// How many plies to play
    #[arg(value_parser = clap::value_parser!(u32).range(..=20))]
    depth: u32,

    #[command(flatten)]
    position: PositionArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<Outcome> {
    args.position.each(|line| {
        writeln!(std::io::stdout(), "{}", perft::count(line.position(), args.depth))?;
        Ok(Outcome::Done)
    })
}
