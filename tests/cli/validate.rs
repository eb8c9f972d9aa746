//! `pgnkit validate`
