//! What was probably meant, where a line of play breaks.

mod budget;
mod replace;
mod sheet;
mod spelling;

use self::budget::Budget;
use self::replace::Replacement;
use self::sheet::Sheet;
use super::walk::{BrokenLine, Script};
use super::{Finding, Suggestion};
use crate::chess::Rules;
use crate::pgn::Lexicon;

const MOST_SUGGESTIONS: usize = 3;

/// Adds suggestions and hints to the findings at which the lines of one game broke.
#[cold]
pub(super) fn mend<R: Rules>(
    script: Script,
    broken: &[BrokenLine<R>],
    lexicon: &mut Lexicon,
    findings: &mut [Finding],
) {
    let budget = Budget::default();
    // The main line has the first call on the budget.
    let (main, variations): (Vec<_>, Vec<_>) = broken.iter().partition(|line| line.is_main);
    for line in main.into_iter().chain(variations) {
        // Any remarks on the same token were made before the error that ends the line.
        let is_there = |finding: &&mut Finding| finding.span.start == line.at;
        if let Some(finding) = findings.iter_mut().rfind(is_there)
            && let Some(sheet) = Sheet::read(script, line, lexicon, &budget)
        {
            budget.allow_for(sheet.words.len());
            advise(&sheet, finding);
        }
    }
}

fn advise<R: Rules>(sheet: &Sheet<R>, finding: &mut Finding) {
    let Some(scene) = &mut finding.scene else { return };
    let found = replace::search(sheet);
    scene.is_sole_repair = found.is_exhaustive && found.mending.len() == 1;
    let best = found.mending.iter().take(MOST_SUGGESTIONS);
    scene.suggestions = best.map(|replacement| suggestion(sheet, replacement)).collect();
}

fn suggestion<R: Rules>(sheet: &Sheet<R>, replacement: &Replacement) -> Suggestion {
    let (index, at) = (replacement.index, sheet.words[replacement.index].at);
    Suggestion {
        ply: sheet.ply(index),
        span: at..at + sheet.written(index).len(),
        san: sheet.spell(index, replacement.mv),
        number: sheet.number(index),
    }
}
