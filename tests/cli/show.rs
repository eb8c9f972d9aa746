//! `pgnkit show`
