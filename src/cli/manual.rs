//! The man pages, which follow from the definitions of the arguments.
