//! Tests of the search, on sheets that are written here.
