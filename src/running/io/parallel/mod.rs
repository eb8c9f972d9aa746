//! Running a job over all chunks on many threads, with its results in input order.

pub(super) mod driver;
mod queue;
pub(super) mod turns;
mod turnstile;
