//! The arguments that choose an engine, and how long it searches.

use crate::faces::cli::engine::{EngineProgramArgs, HEADING};
use crate::running::engine::{EngineSettings, Limit};

const DEFAULT_DEPTH: u32 = 12;

#[derive(clap::Args)]
#[command(mut_arg("engine", |engine| engine.help("Take evaluations and best moves from this UCI engine, with one process for each thread")))]
pub(super) struct EngineArgs {
    #[command(flatten)]
    program: EngineProgramArgs,

    /// Search each position so many plies deep [default: 12]
    #[arg(long, value_name = "N", requires = "engine", value_parser = clap::value_parser!(u32).range(1..=245), help_heading = HEADING)]
    depth: Option<u32>,

    /// Search so many nodes of each position instead
    #[arg(long, value_name = "N", requires = "engine", conflicts_with = "depth", value_parser = clap::value_parser!(u64).range(1..), help_heading = HEADING)]
    nodes: Option<u64>,
}

impl EngineArgs {
    pub fn settings(&self) -> Option<EngineSettings> {
        let depth = Limit::Depth(self.depth.unwrap_or(DEFAULT_DEPTH));
        Some(EngineSettings {
            program: self.program.program()?,
            limit: self.nodes.map_or(depth, Limit::Nodes),
        })
    }
}
