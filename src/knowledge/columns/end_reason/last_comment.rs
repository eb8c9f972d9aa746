//! The sentence that cutechess, fastchess and their like put into a game's last comment, as in
//! `{-0.20/12 0.4s, White loses on time}`.

use super::EndReason;
use crate::base::pgn::GameResult;

/// What may follow `White` or `Black`, for the side that has lost.
const OF_THE_LOSER: [(&str, EndReason); 6] = [
    (" loses on time", EndReason::Timeout),
    (" forfeits on time", EndReason::Timeout),
    (" resigns", EndReason::Resignation),
    (" makes an illegal move", EndReason::RulesInfraction),
    (" disconnects", EndReason::Abandoned),
    ("'s connection stalls", EndReason::Abandoned),
];

const OF_THE_WINNER: [(&str, EndReason); 2] =
    [(" wins by adjudication", EndReason::Adjudication), (" wins on time", EndReason::Timeout)];

/// What may follow `Draw`.
const OF_A_DRAW: [(&str, EndReason); 9] = [
    (" by adjudication", EndReason::Adjudication),
    (" by timeout", EndReason::Timeout),
    (" by timeout vs insufficient material", EndReason::Timeout),
    (" by disconnection", EndReason::Abandoned),
    (" by stalled connection", EndReason::Abandoned),
    (" by agreement", EndReason::Agreement),
    (" by 3-fold repetition", EndReason::Repetition),
    (" by fifty moves rule", EndReason::FiftyMoves),
    (" by insufficient mating material", EndReason::InsufficientMaterial),
];

/// The reason that the comment before the game's result gives, if it agrees with `result`.
#[inline]
pub(super) fn reason(movetext: &str, result: GameResult) -> Option<EndReason> {
    // Only a result and some space may follow the comment.
    const REACH: usize = 16;
    let from_end = movetext.bytes().rev().take(REACH).position(|byte| byte == b'}')?;
    let (before, after) = movetext.split_at(movetext.len() - from_end - 1);
    // Online games end in a clock, and are turned away here.
    if before.trim_ascii_end().ends_with(']') || GameResult::parse(after[1..].trim_ascii()).is_err()
    {
        return None;
    }
    before.rsplit_once('{')?.1.split(',').find_map(|sentence| of_sentence(sentence, result))
}

/// Only whole sentences count, since an annotator's `White resigns too early in such positions`
/// says nothing of this game. Details may follow a colon or a bracket.
fn of_sentence(sentence: &str, result: GameResult) -> Option<EndReason> {
    let sentence = sentence.split([':', '(', '[', '.']).next()?.trim_ascii_start();
    let (subject, rest) = ["White", "Black", "Draw"]
        .into_iter()
        .find_map(|subject| Some((subject, sentence.strip_prefix(subject)?)))?;
    let phrases: &[_] = match (subject, result) {
        ("White", GameResult::WhiteWins) | ("Black", GameResult::BlackWins) => &OF_THE_WINNER,
        ("White", GameResult::BlackWins) | ("Black", GameResult::WhiteWins) => &OF_THE_LOSER,
        ("Draw", GameResult::Draw) => &OF_A_DRAW,
        _ => return None,
    };
    // A line may be wrapped anywhere in the sentence.
    let is_said = |phrase: &str| phrase.split_ascii_whitespace().eq(rest.split_ascii_whitespace());
    phrases.iter().find(|(phrase, _)| is_said(phrase)).map(|&(_, reason)| reason)
}
