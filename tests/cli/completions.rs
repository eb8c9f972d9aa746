//! `pgnkit completions`
