//! The arguments that name an engine and set it up, for every command that takes one.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::running::engine::{EngineOption, EngineProgram};

pub(super) const HEADING: &str = "Engine";

// Each command gives `--engine` its own help, with `mut_arg`.
#[derive(clap::Args)]
pub(super) struct EngineProgramArgs {
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::CommandName, help_heading = HEADING)]
    engine: Option<PathBuf>,

    /// Start the engine with this argument; may be repeated
    #[arg(long, value_name = "ARG", requires = "engine", allow_hyphen_values = true, help_heading = HEADING)]
    engine_arg: Vec<OsString>,

    /// Set one of the engine's UCI options, as in Hash=256; may be repeated
    #[arg(long, value_name = "NAME=VALUE", requires = "engine", help_heading = HEADING)]
    engine_option: Vec<EngineOption>,
}

impl EngineProgramArgs {
    pub fn program(&self) -> Option<EngineProgram> {
        Some(EngineProgram {
            path: self.engine.clone()?,
            args: self.engine_arg.clone(),
            options: self.engine_option.clone(),
        })
    }
}
