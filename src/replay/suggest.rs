//! What was probably meant, where a line of play breaks.
//!
//! A suggestion is one move whose replacement makes the rest of the line legal. A hint is any other
//! explanation, and is added to the finding's message where it is likelier than every suggestion.

mod budget;
mod hints;
mod lost;
mod replace;
mod sheet;
mod spelling;

use self::budget::Budget;
use self::replace::Replacement;
use self::sheet::Sheet;
use self::spelling::ONE_SLIP;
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
    let main = broken.iter().filter(|line| line.is_main);
    for line in main.chain(broken.iter().filter(|line| !line.is_main)) {
        // Any remarks on the same token were made before the error that ends the line.
        let is_there = |finding: &&mut Finding| finding.span.start == line.at;
        if let Some(finding) = findings.iter_mut().rfind(is_there)
            && let Some(sheet) = Sheet::read(script, line, lexicon, &budget)
            && sheet.words.get(sheet.fault()).is_some_and(|word| word.at == line.at)
        {
            budget.allow_for(sheet.words.len());
            advise(&sheet, lexicon, finding);
        }
    }
}

fn advise<R: Rules>(sheet: &Sheet<R>, lexicon: &mut Lexicon, finding: &mut Finding) {
    let Some(scene) = &mut finding.scene else { return };
    let (mut mending, is_exhaustive) = replace::mending(sheet);
    let hint = hints::best(sheet, mending.first(), lexicon);
    scene.is_sole_repair = is_exhaustive && mending.len() == 1 && hint.is_none();
    if let Some(hint) = hint {
        finding.message = format!("{}; {}", finding.message, hint.text);
        if hint.is_no_move {
            // Nothing follows such a word, so any legal move would do in its place.
            mending.retain(|replacement| replacement.distance <= ONE_SLIP);
        }
    }
    let best = mending.iter().take(MOST_SUGGESTIONS);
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
