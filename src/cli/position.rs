//! Arguments shared by the commands that take a position.
