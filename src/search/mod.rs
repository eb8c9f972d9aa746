//! Looking ahead: our own player, other people's engines, and forced mates.

mod computer;
mod mate;
mod uci;

pub(crate) use computer::Computer;
pub(crate) use mate::{Mate, MateSolver};
pub(crate) use uci::{Analysis, Engine, Limit, Score};
