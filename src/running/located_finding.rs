//! A finding together with its place in the input.

use std::fmt::Write;

use crate::base::pgn::{TagName, Tags};
use crate::base::text::{Locator, Place, printable};
use crate::games::replay::{Finding, Suggestion, shortened};

pub(crate) struct LocatedFinding<'a> {
    pub file: &'a str,
    /// The game's number, counted from 1 in its file. None between games.
    pub game: Option<u64>,
    /// The chunk that the finding's spans are in.
    pub text: &'a str,
    pub finding: &'a Finding,
    pub place: Place,
    /// The place of each suggestion.
    places: Vec<Place>,
}

impl<'a> LocatedFinding<'a> {
    pub fn new(
        file: &'a str,
        game: Option<u64>,
        text: &'a str,
        finding: &'a Finding,
        locator: &mut Locator,
    ) -> Self {
        let place = locator.locate(finding.span.start);
        let suggestions = finding.context.iter().flat_map(|context| &context.suggestions);
        // Suggestions lie further back, so a copy of the locator finds them and this one stays in
        // place.
        let places =
            suggestions.map(|suggestion| locator.clone().locate(suggestion.span.start)).collect();
        Self { file, game, text, finding, place, places }
    }

    pub fn suggestions(&self) -> impl Iterator<Item = (&'a Suggestion, Place)> {
        self.finding
            .context
            .iter()
            .flat_map(|context| &context.suggestions)
            .zip(self.places.iter().copied())
    }

    /// `FILE:LINE:COLUMN: LEVEL[CODE]: MESSAGE`, with the best suggestion.
    pub fn short(&self) -> String {
        let (Finding { code, severity, message, .. }, Place { line, column }) =
            (self.finding, self.place);
        let mut short =
            format!("{}:{line}:{column}: {}[{code}]: {message}", self.file, severity.name());
        if let Some((suggestion, _)) = self.suggestions().next() {
            let _ = write!(short, " (perhaps {})", suggestion.describe(self.text));
        }
        printable(&short).into_owned()
    }
}

/// A short name for a game, such as `Morphy – Anderssen, Paris, round 3`.
pub(crate) fn game_title(tags: Tags) -> String {
    let value = |name| tags.value(name).map(|value| shortened(&value));
    let players = match (value(TagName::White), value(TagName::Black)) {
        (Some(white), Some(black)) => Some(format!("{white} – {black}")),
        (white, black) => white.or(black),
    };
    let round =
        value(TagName::Round).filter(|round| round != "-").map(|round| format!("round {round}"));
    [players, value(TagName::Event), round].into_iter().flatten().collect::<Vec<_>>().join(", ")
}
