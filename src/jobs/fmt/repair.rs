//! Putting the one move that mends a line in the place of what was written.

use crate::base::chess::{Color, Letters, Piece, Role};
use crate::games::replay::{Finding, Games, Replayer, Severity, Suggestion};

/// A mended line may lead to variations that had not been reached, and are broken too.
const MOST_ROUNDS: usize = 8;

pub(super) struct Repaired {
    /// A valid game.
    pub text: String,
    /// Such as `2. Nf3 instead of Nf4`.
    pub replacements: Vec<String>,
}

/// The invalid game that `games` has just replayed, if each of its errors has exactly one repair.
pub(super) fn repair(
    games: &mut Games,
    letters: Letters,
    spare: &mut Replayer,
) -> Option<Repaired> {
    let (span, mut replacements) = (games.span(), Vec::new());
    let source = &games.source().text[..span.end];
    let mut text = patch(source, span.start, games.findings().listed(), &mut replacements)?;
    for _ in 0..MOST_ROUNDS {
        let mut games = spare.games(text.as_str());
        games.advance().then_some(())?;
        if games.replay_in(Some(letters), &mut ()).is_valid() {
            return Some(Repaired { text, replacements });
        }
        text = patch(&text, 0, games.findings().listed(), &mut replacements)?;
    }
    None
}

/// `text` from `from` on, with the repair of each error and a comment on what stood there.
fn patch(
    text: &str,
    mut from: usize,
    findings: &[Finding],
    replacements: &mut Vec<String>,
) -> Option<String> {
    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error);
    let mut repairs = errors.map(sole_repair).collect::<Option<Vec<_>>>()?;
    repairs.sort_by_key(|repair| repair.span.start);
    let mut patched = String::new();
    for Suggestion { span, san, number, .. } in repairs {
        let written = &text[span.clone()];
        patched.extend([text.get(from..span.start)?, " "]);
        // A figurine is read in any language.
        patched.extend(san.chars().map(|c| match Role::from_letter(c) {
            Some(role) if c.is_ascii_uppercase() => Piece { color: Color::White, role }.figurine(),
            _ => c,
        }));
        patched.extend([" {written as ", written, "} "]);
        replacements.push(format!("{number} {san} instead of {written}"));
        from = span.end;
    }
    Some(patched + &text[from..])
}

fn sole_repair(error: &Finding) -> Option<&Suggestion> {
    error.context.as_ref().filter(|scene| scene.is_sole_repair)?.suggestions.first()
}
