//! Inputs, outputs and exit statuses, which all commands share.
