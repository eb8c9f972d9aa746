//! Games replayed over the rules.
