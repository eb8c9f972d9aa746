//! `pgnkit stats`
