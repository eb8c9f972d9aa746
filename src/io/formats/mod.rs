//! How text is stored in a file: suffixes, compression, archives and encodings.

pub(crate) mod archive;
pub(super) mod companions;
pub(crate) mod compression;
pub(crate) mod contents;
pub(crate) mod encoding;
pub(crate) mod foreign;
pub(crate) mod indexed;
mod indexed_end;
#[cfg(feature = "commands")]
pub(crate) mod packer;
#[cfg(feature = "commands")]
pub(crate) mod parquet;
pub(crate) mod readers;
pub(crate) mod suffix;
