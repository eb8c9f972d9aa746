mod book;

pub(super) use book::BookArgs;

use super::Outcome;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args) -> anyhow::Result<Outcome> {
    anyhow::bail!("`analyze` is not built yet")
}
