//! `filter`'s work: the chosen games counted, copied as they came, or dealt into files.

mod copy;
mod file_name;
mod run;
mod split;

pub(crate) use split::Folder;
