use super::Outcome;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args) -> anyhow::Result<Outcome> {
    anyhow::bail!("`show` is not built yet")
}
