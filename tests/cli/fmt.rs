//! `pgnkit fmt`
