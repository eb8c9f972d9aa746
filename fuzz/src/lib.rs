//! The checks behind the fuzz targets. pgnkit's modules are compiled in, so none need be public.
#![allow(dead_code, unused_imports)]

#[path = "../../src/chess/mod.rs"]
mod chess;
#[path = "../../src/cpu.rs"]
mod cpu;
#[path = "../../src/io/mod.rs"]
mod io;
#[path = "../../src/pgn/mod.rs"]
mod pgn;
#[path = "../../src/replay/mod.rs"]
mod replay;
#[path = "../../src/report/printable.rs"]
mod report;
#[path = "../../src/pgn/tests/survey.rs"]
mod survey;

mod differential;
mod games;
mod notation;

pub use differential::differential;
pub use games::pgn;
pub use notation::{fen, san};
