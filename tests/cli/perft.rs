//! `pgnkit perft`
