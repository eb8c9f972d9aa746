//! Writing to standard output or a file, and replacing a file safely.

pub(super) mod destination;
mod staged;
