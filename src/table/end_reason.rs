//! Why a game ended, from its last position and its tags.

use crate::chess::State;
use crate::pgn::{GameResult, TagName, Tags};
use crate::replay::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum EndReason {
    Checkmate,
    Resignation,
    Timeout,
    Agreement,
    Repetition,
    Stalemate,
    InsufficientMaterial,
    FiftyMoves,
    Forfeit,
    Abandoned,
    Adjudication,
    RulesInfraction,
    /// A variant's own rule, such as a third check.
    VariantRule,
}

/// What a Termination tag may hold. The first that fits counts, as in `timeout vs insufficient
/// material` and `time forfeit`.
const WORDS: [(&str, EndReason); 19] = [
    ("time", EndReason::Timeout),
    ("resign", EndReason::Resignation),
    ("agree", EndReason::Agreement),
    ("repetition", EndReason::Repetition),
    ("stalemate", EndReason::Stalemate),
    ("checkmate", EndReason::Checkmate),
    ("mate", EndReason::Checkmate),
    ("insufficient", EndReason::InsufficientMaterial),
    ("50", EndReason::FiftyMoves),
    ("fifty", EndReason::FiftyMoves),
    ("abandon", EndReason::Abandoned),
    ("disconnect", EndReason::Abandoned),
    ("stalled", EndReason::Abandoned),
    ("adjudicat", EndReason::Adjudication),
    ("infraction", EndReason::RulesInfraction),
    ("illegal", EndReason::RulesInfraction),
    ("cheat", EndReason::RulesInfraction),
    ("forfeit", EndReason::Forfeit),
    ("default", EndReason::Forfeit),
];

impl EndReason {
    pub const ALL: [Self; 13] = [
        Self::Checkmate,
        Self::Resignation,
        Self::Timeout,
        Self::Agreement,
        Self::Repetition,
        Self::Stalemate,
        Self::InsufficientMaterial,
        Self::FiftyMoves,
        Self::Forfeit,
        Self::Abandoned,
        Self::Adjudication,
        Self::RulesInfraction,
        Self::VariantRule,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::Resignation => "resignation",
            Self::Timeout => "timeout",
            Self::Agreement => "agreement",
            Self::Repetition => "repetition",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient-material",
            Self::FiftyMoves => "fifty-moves",
            Self::Forfeit => "forfeit",
            Self::Abandoned => "abandoned",
            Self::Adjudication => "adjudication",
            Self::RulesInfraction => "rules-infraction",
            Self::VariantRule => "variant-rule",
        }
    }

    /// Of a game whose last position is in `state`. None if it has not ended, or nothing says how.
    pub fn of(tags: Tags, verdict: &Verdict, state: Option<State>) -> Option<Self> {
        match verdict.mate {
            Some(State::Checkmate) => return Some(Self::Checkmate),
            Some(_) => return Some(Self::Stalemate),
            None if verdict.decision.is_some() => return Some(Self::VariantRule),
            None => {}
        }
        match tags.get(TagName::Termination).map_or("", |tag| tag.raw().trim_ascii()) {
            "Time forfeit" => Some(Self::Timeout),
            "" | "?" | "Normal" | "normal" | "NORMAL" => Self::of_normal_end(tags, verdict, state),
            words => Self::of_words(words),
        }
    }

    fn of_words(termination: &str) -> Option<Self> {
        // chess.com starts with the winner's name, which may hold any word.
        let cause = termination.rsplit(" won ").next()?.to_ascii_lowercase();
        let has = |word: &str| match word {
            "mate" => cause.split(' ').any(|whole| matches!(whole, "mate" | "mates" | "mated")),
            _ => cause.contains(word),
        };
        WORDS.iter().find(|(word, _)| has(word)).map(|&(_, reason)| reason)
    }

    fn of_normal_end(tags: Tags, verdict: &Verdict, state: Option<State>) -> Option<Self> {
        let is_walkover = tags.get(TagName::Result).is_some_and(|tag| tag.raw().contains('+'));
        if is_walkover || verdict.result == Some(GameResult::BothLose) {
            return Some(Self::Forfeit);
        }
        // The last position of an invalid game may not be where it ended.
        let state = state.filter(|_| verdict.is_valid() && verdict.plies > 0)?;
        match (verdict.result.unwrap_or(GameResult::Unfinished), state) {
            (GameResult::WhiteWins | GameResult::BlackWins, _) => Some(Self::Resignation),
            (_, State::InsufficientMaterial) => Some(Self::InsufficientMaterial),
            (_, State::FivefoldRepetition) => Some(Self::Repetition),
            (_, State::SeventyFiveMoves) => Some(Self::FiftyMoves),
            (GameResult::Draw, State::ThreefoldRepetition) => Some(Self::Repetition),
            (GameResult::Draw, State::FiftyMoves) => Some(Self::FiftyMoves),
            (GameResult::Draw, _) => Some(Self::Agreement),
            _ => None,
        }
    }
}
