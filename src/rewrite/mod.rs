//! Games written anew.
