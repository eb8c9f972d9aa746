//! The rules of chess and its notations.
