//! `pgnkit completions`

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Outcome};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The shell that will read the script
    shell: Shell,
}

const EXAMPLES: &str = "\
Examples:
  pgnkit completions bash > ~/.local/share/bash-completion/completions/pgnkit
  pgnkit completions zsh > ~/.zfunc/_pgnkit
  pgnkit completions fish > ~/.config/fish/completions/pgnkit.fish";

pub(super) fn run(args: Args) -> anyhow::Result<Outcome> {
    // clap_complete panics when a write fails, so it gets a buffer and not the pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "pgnkit", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Outcome::Done)
}
