//! Layer 4: files, threads and processes.

pub(crate) mod batch;
pub(crate) mod engine;
pub(crate) mod io;
pub(crate) mod library;
pub(crate) mod selection;
