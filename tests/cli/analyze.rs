//! `pgnkit analyze`
