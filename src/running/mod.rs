//! Layer 4: files, threads and processes.

pub(crate) mod batch;
pub(crate) mod book_file;
pub(crate) mod encoding_notice;
pub(crate) mod engine;
pub(crate) mod filter;
mod game_cutter;
pub(crate) mod in_place;
pub(crate) mod io;
pub(crate) mod library;
mod locale;
pub(crate) mod located_finding;
pub(crate) mod perft;
pub(crate) mod read_back;
pub(crate) mod selection;
pub(crate) mod side_file;
