//! Arguments that say how games are read.
