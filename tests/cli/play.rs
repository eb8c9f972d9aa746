//! `pgnkit play`
