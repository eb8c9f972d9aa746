//! `pgnkit mate`
