//! What was probably meant where a line of play breaks: the suggestions and the hint of a finding.
//!
//! A suggestion is one move whose replacement makes the rest of the line legal. Unless one of them
//! is plainly right, a narrow beam reads the line, and any other reading becomes the hint.

use super::budget::Budget;
use super::error_model::{ErrorModel, TYPED};
use super::hints::BrokenLine;
use super::line_search::QUICK_SLIP_RATE;
use super::reading::{Branch, Change, move_number};
use super::replacements::{MOST_SUGGESTIONS, PlayedLine, Replacement};
use super::sheet::Sheet;
use crate::chess::{Notation, Rules};
use crate::replay::{
    Code, Edit, EditKind, Finding, GameCursor, Suggestion, Verdict, is_like_a_result,
};

/// Suggestions are sought for the main line and so many variations of a game.
const MOST_BROKEN_VARIATIONS: usize = 16;
/// What a word costs at most with one usual slip, and with any one wrong character.
const USUAL_SLIP: f32 = 4.5;
const ANY_SLIP: f32 = 7.1;
/// A replacement of one character is plainly right if so many later words bear it out, and no two
/// moves seem to be swapped.
const LATER_WORDS: usize = 6;
/// The beam takes the words as right up to so many plies before the break.
const PLIES_DOUBTED: usize = 24;
/// A reading with this confidence is likelier than all others together.
const LIKELY: f64 = 0.5;
/// A reading needs this confidence to be named beside a replacement that is one usual slip.
const CONVINCING: f64 = 0.8;

/// Adds suggestions and hints to the findings of the game that `games` has just replayed. With
/// `finds_sole`, it takes more time to find out whether a suggestion is the only one.
#[inline]
pub(crate) fn suggest(games: &mut GameCursor, verdict: &Verdict, finds_sole: bool) {
    if games.findings().listed().iter().any(may_be_slip) {
        suggest_for_game(games, verdict, finds_sole);
    }
}

fn may_be_slip(finding: &Finding) -> bool {
    matches!(finding.code, Code::IllegalMove | Code::AmbiguousMove | Code::BadToken)
        && !finding.hint.as_ref().is_some_and(|hint| hint.cause.rules_out_typos())
}

#[cold]
fn suggest_for_game(games: &mut GameCursor, verdict: &Verdict, finds_sole: bool) {
    let Ok(sheet) = Sheet::read_any(games, verdict, Some(verdict.letters)) else { return };
    let (variant_start, budget) = (games.variant_start(), Budget::FOR_SUGGESTIONS);
    let mut suggester = Suggester { sheet: &sheet, finds_sole, budget };
    let findings = games.findings_mut();
    match variant_start {
        Some(start) => suggester.explain_all(&*start, findings),
        None => suggester.explain_all(sheet.start(), findings),
    }
}

struct Suggester<'a> {
    sheet: &'a Sheet,
    finds_sole: bool,
    budget: Budget,
}

impl Suggester<'_> {
    /// The main line goes first, in case the budget runs out.
    fn explain_all<R: Rules>(&mut self, start: &R, findings: &mut [Finding]) {
        let sheet = self.sheet;
        let mut faults: Vec<_> = findings.iter_mut().filter(|it| may_be_slip(it)).collect();
        let mut explained = 0;
        for (index, line) in sheet.lines.iter().enumerate() {
            let fault = line.words().find_map(|word| {
                let at = sheet.offset + word.span.start;
                faults.binary_search_by_key(&at, |finding| finding.span.start).ok()
            });
            let Some(finding) = fault.map(|nth| &mut *faults[nth]) else { continue };
            let Some((position, plies)) = self.start_of(index, start) else { continue };
            self.explain(index, position, plies, finding);
            explained += usize::from(index > 0);
            if explained == MOST_BROKEN_VARIATIONS {
                break;
            }
        }
    }

    /// The position that a line starts from, and the plies that lead to it.
    fn start_of<R: Rules>(&mut self, index: usize, start: &R) -> Option<(R, usize)> {
        let lines = &self.sheet.lines;
        let forks =
            std::iter::successors(lines[index].branches_from, |it| lines[it.0].branches_from);
        let (mut position, mut plies) = (start.clone(), 0);
        for (parent, open) in forks.collect::<Vec<_>>().into_iter().rev() {
            let before = lines[parent].words().take_while(|word| word.span.start < open).count();
            self.budget.pay_for_moves(before).then_some(())?;
            for word in lines[parent].words().take(before.checked_sub(1)?) {
                position.play(word.resolve(&position)?);
                plies += 1;
            }
        }
        Some((position, plies))
    }

    /// Explains the `finding` at which the line with this index breaks.
    fn explain<R: Rules>(&mut self, index: usize, start: R, plies: usize, finding: &mut Finding) {
        let (sheet, entries) = (self.sheet, &self.sheet.lines[index].entries);
        let played = PlayedLine::new(start.clone(), sheet.lines[index].words());
        let (fault, Some(context)) = (played.fault(), &mut finding.context) else { return };
        let Some(word) = played.words.get(fault) else { return };
        let written = sheet.written(word);
        if sheet.offset + word.span.start != finding.span.start
            || written == "}"
            || is_like_a_result(written)
        {
            return;
        }
        let model = ErrorModel::new(&TYPED, QUICK_SLIP_RATE, entries);
        let (mut found, is_complete) =
            played.replacements(&model, self.finds_sole, &mut self.budget);
        let first_ply =
            2 * i64::from(start.fullmoves().wrapping_add(sheet.number_shift)) + start.turn() as i64;
        let line = BrokenLine { sheet, index, words: &played.words, fault, first_ply };
        let is_within = |it: &Replacement, slip: f32| {
            played.words[it.index].partial.is_some() && it.cost_of_words < model.slip + slip
        };
        let is_usual = |it: &Replacement| is_within(it, USUAL_SLIP);
        let is_plain = found.first().is_some_and(|it| is_within(it, ANY_SLIP))
            && played.words.len() - fault > LATER_WORDS
            && line.skipped_plies().is_none()
            && !played.is_mended_by_a_swap();

        let mut hint = line.other_language(&start);
        let mut reading = None;
        if let Some(start) = start.standard().filter(|_| hint.is_none())
            && (self.finds_sole || !is_plain)
            && line.skipped_plies().is_none_or(|(_, plies)| plies <= 2)
        {
            let doubted = fault.saturating_sub(PLIES_DOUBTED);
            let fixed = &played.moves[..found.first().map_or(doubted, |it| it.index.min(doubted))];
            let start = Branch { at: 0, before: start.clone(), plies };
            reading = sheet.quick_reading(index, start, fixed, &mut self.budget).ok();
            let enough = match found.first() {
                None => 0.0,
                Some(best) if is_usual(best) => CONVINCING,
                Some(_) => LIKELY,
            };
            let likely = reading.as_ref().filter(|reading| reading.confidence >= enough);
            hint = likely.and_then(|reading| line.describe(reading, !found.is_empty()));
        }
        let hint = hint.or_else(|| line.skipped_numbers().filter(|_| found.is_empty()));

        let suggestion = |it: &Replacement| {
            let (span, before) = (&played.words[it.index].span, played.before(it.index));
            Suggestion {
                ply: plies + it.index + 1,
                span: sheet.offset + span.start..sheet.offset + span.end,
                san: Notation::San.spell(before, it.mv),
                letters: sheet.letters(),
                number: move_number(before, sheet.number_shift),
            }
        };
        let drops_word = |edit: &Edit| edit.is_deletion() && edit.span.start == finding.span.start;
        let is_sole = is_complete && found.len() == 1 && hint.is_none() && !sheet.is_damaged;
        if hint.as_ref().is_some_and(|hint| hint.edits.iter().any(drops_word)) {
            // Often nothing follows such a word, so any legal move would do in its place.
            found.retain(is_usual);
        }
        context.suggestions = found.iter().take(MOST_SUGGESTIONS).map(suggestion).collect();
        context.is_sole_repair =
            is_sole && reading.is_none_or(|it| is_only_edit(&it.edits, &context.suggestions[0]));
        context.may_be_repaired = start.standard().is_some();
        if let Some(hint) = hint {
            finding.set_hint(hint);
        }
    }
}

fn is_only_edit(changes: &[Change], suggestion: &Suggestion) -> bool {
    matches!(changes, [Change { edit: Edit { span, kind: EditKind::Replace { san, .. }, .. }, .. }]
        if (span, san) == (&suggestion.span, &suggestion.san))
}
