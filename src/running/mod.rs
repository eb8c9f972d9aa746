//! Layer 4: files, threads and processes.

#[cfg(feature = "full")]
pub(crate) mod batch;
#[cfg(feature = "full")]
pub(crate) mod book_file;
#[cfg(feature = "full")]
pub(crate) mod encoding_notice;
#[cfg(feature = "full")]
pub(crate) mod engine;
#[cfg(feature = "full")]
pub(crate) mod filter;
pub(crate) mod game_chunks;
#[cfg(feature = "full")]
pub(crate) mod in_place;
pub(crate) mod io;
pub(crate) mod library;
#[cfg(feature = "full")]
pub(crate) mod located_finding;
#[cfg(feature = "full")]
pub(crate) mod perft;
#[cfg(feature = "full")]
pub(crate) mod read_back;
#[cfg(feature = "full")]
pub(crate) mod selection;
#[cfg(feature = "full")]
pub(crate) mod side_file;
