//! Totals over many games.
