//! Columns and their sinks.
