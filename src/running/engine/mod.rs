//! Other people's chess engines, run as child processes.

mod pool;
mod uci;

pub(crate) use pool::{EngineSettings, Engines, Pending};
pub(crate) use uci::{Engine, Limit};
