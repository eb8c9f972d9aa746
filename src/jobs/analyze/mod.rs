//! `analyze`'s work: the chosen games turned into rows, and the rows into a file.

mod parquet;
mod run;

pub(crate) use run::Table;
