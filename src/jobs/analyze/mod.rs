//! `analyze`'s work: the chosen games turned into rows, and the rows into a file or a callback.

mod file;
mod parquet;
mod public;
mod run;

pub use public::{Table, TableBuilder, Value};
pub(crate) use run::TableJob;
