//! Joining blocks of bytes into chunks of whole games.

pub(super) mod chunk;
pub(super) mod chunks;
pub(super) mod stitch;
