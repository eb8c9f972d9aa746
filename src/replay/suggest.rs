//! What was probably meant, where a line of play breaks.

use super::Finding;
use super::walk::{BrokenLine, Script};
use crate::chess::Rules;
use crate::pgn::Lexicon;

/// Adds suggestions and hints to the findings at which the lines of one game broke.
pub(super) fn mend<R: Rules>(
    _script: Script,
    _broken: &[BrokenLine<R>],
    _lexicon: &mut Lexicon,
    _findings: &mut [Finding],
) {
}
