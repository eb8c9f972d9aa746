//! `pgnkit filter`
