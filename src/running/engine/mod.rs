//! Other people's chess engines, run as child processes.

mod pool;
mod program;
mod uci;

pub(crate) use pool::{EngineSettings, Engines, Pending, Wanted};
pub(crate) use program::{EngineOption, EngineProgram, Purpose};
pub(crate) use uci::{Engine, Limit};
