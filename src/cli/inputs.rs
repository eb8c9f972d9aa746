//! Arguments shared by the commands that read games.
