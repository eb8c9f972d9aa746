//! `pgnkit moves`
