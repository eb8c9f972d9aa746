//! `pgnkit view`
