//! PGN text as tags and tokens.
