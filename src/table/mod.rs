//! `analyze`'s work: the columns, and the formats that rows are written in.

mod end_reason;

pub(crate) use end_reason::EndReason;
