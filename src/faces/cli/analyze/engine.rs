//! The arguments that choose an engine, and how long it searches.

use std::path::PathBuf;

use crate::running::engine::EngineSettings;
use crate::running::engine::Limit;

const HEADING: &str = "Engine";
const DEFAULT_DEPTH: u32 = 12;

#[derive(clap::Args)]
pub(super) struct EngineArgs {
    /// Take evaluations and best_move from this UCI engine, with one process for each thread
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::CommandName, help_heading = HEADING)]
    engine: Option<PathBuf>,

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
            program: self.engine.clone()?,
            limit: self.nodes.map_or(depth, Limit::Nodes),
        })
    }
}
