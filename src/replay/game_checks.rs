//! The checks on what surrounds the moves: the tags, the result, the text between games.

use super::findings::shortened;
use super::{Code, Findings, Source};
use crate::chess::{Color, Decision, Letters, Rules};
use crate::pgn::{
    Date, GameResult, Gap, Head, ROW_TAG, TagName, Tags, first_departure, parse_rating,
    record_fault, row_fault, stray_after_game, swallows_game,
};

#[inline]
pub(super) fn gap(text: &str, gap: &Gap, findings: &mut Findings) {
    if let Some(stray) = &gap.stray {
        let mut lines =
            text[stray.clone()].split(['\n', '\r']).filter(|line| !line.trim().is_empty());
        let first = lines.next().unwrap_or_default().trim_end();
        findings.add(Code::StrayText, stray.start..stray.start + first.len(), || {
            match lines.count() {
                0 => format!("`{}` is part of no game", shortened(first)),
                1 => format!("`{}` and the next line are part of no game", shortened(first)),
                more => {
                    format!("`{}` and the next {more} lines are part of no game", shortened(first))
                }
            }
        });
    }
    if let Some(at) = gap.swallowing_comment {
        comment(text, at, findings);
    }
    if let Some(at) = gap.unclosed_comment {
        findings.add(Code::UnclosedComment, at..at + 1, || {
            "this comment between games has no `}`".into()
        });
    }
}

/// Warns if the comment at `at` seems to have swallowed the start of another game.
#[inline]
pub(super) fn comment(text: &str, at: usize, findings: &mut Findings) {
    if findings.levels.shows(Code::GameInComment) && swallows_game(text, at) {
        findings.add(Code::GameInComment, at..at + 1, || {
            "this comment holds the start of a game, so it may lack its `}` and hide that game"
                .into()
        });
    }
}

#[inline]
pub(super) fn tags(text: &str, tags: Tags, findings: &mut Findings) {
    if !findings.listed().is_empty() {
        excuse_play_after_draw(tags, findings);
    }
    for at in tags.comments() {
        comment(text, at, findings);
    }
    for (span, fault) in tags.broken() {
        match row_fault(&text[span.clone()]) {
            Some(fault) => {
                let row = tags.find(ROW_TAG).map_or(span.clone(), |row| row.value_span());
                findings.add(Code::BadRow, row, || fault.into())
            }
            None => match record_fault(&text[span.clone()]) {
                Some(cause) => findings.add(Code::BadRecord, span.clone(), || cause.into()),
                None => findings.add(Code::BadTag, span.clone(), || (*fault).into()),
            },
        }
    }
    for tag in tags.repeats() {
        let message =
            || format!("the game has a {} tag already; the last one counts", shortened(tag.name()));
        findings.add(Code::DuplicateTag, tag.name_span(), message);
    }
    if findings.levels.shows(Code::BadTagValue) {
        values(tags, findings);
    }
}

/// For a game that has `line` to itself, and ends before it does.
#[cold]
pub(super) fn rest_of_line(line: &str, end: usize, findings: &mut Findings) {
    if let Some(stray) = stray_after_game(line, end) {
        let text = line[stray.clone()].trim_end();
        findings.add(Code::StrayText, stray.start..stray.start + text.len(), || {
            format!("`{}` follows the game's result", shortened(text))
        });
    }
}

/// For a game without moves that ends at `end`. An error that has been found says more than this.
#[cold]
pub(super) fn no_moves(end: usize, findings: &mut Findings) {
    if findings.sort_and_find_error().is_none() {
        findings.add(Code::NoMoves, end..end, || "the game has no move".into());
    }
}

/// Takes `play-after-draw` back if the game may be older than the laws that end a game unclaimed.
#[cold]
fn excuse_play_after_draw(tags: Tags, findings: &mut Findings) {
    const LAWS_CHANGED: Date = Date { year: 2014, month: 7, day: 0 };

    let event_date = || Date::parse(tags.get(TagName::EventDate)?.raw()).ok()?;
    if tags.date().or_else(event_date).is_some_and(|date| date < LAWS_CHANGED) {
        findings.forget_code(Code::PlayAfterDraw);
    }
}

fn values(tags: Tags, findings: &mut Findings) {
    let mut check = |name, is_possible: fn(&str) -> bool, wanted: &str| {
        if let Some(tag) = tags.get(name).filter(|tag| !is_possible(tag.raw())) {
            let message = || {
                format!(
                    "the {} tag has `{}`, which is no {wanted}",
                    name.name(),
                    shortened(tag.raw())
                )
            };
            findings.add(Code::BadTagValue, tag.value_span(), message);
        }
    };
    for name in [TagName::Date, TagName::UtcDate, TagName::EventDate] {
        check(name, |value| Date::parse(value).is_ok(), "day of the calendar as year.month.day");
    }
    for name in [TagName::WhiteElo, TagName::BlackElo] {
        check(name, |value| parse_rating(value).is_ok(), "rating");
    }
    check(
        TagName::Result,
        |value| GameResult::parse(value).is_ok(),
        "result such as 1-0, 0-1, 1/2-1/2 or *",
    );
}

/// Compares the Result tag with the end of the movetext, which is at `end`. `written` is the
/// result there, and where it starts.
#[inline]
pub(super) fn termination(
    declared: Option<GameResult>,
    written: Option<(GameResult, usize)>,
    needs_result: bool,
    end: usize,
    findings: &mut Findings,
) {
    match (declared, written) {
        (Some(declared), Some((written, at))) if declared != written => {
            findings.add(Code::ResultMismatch, at..end, || {
                format!(
                    "the game ends in {}, but its Result tag says {}",
                    written.name(),
                    declared.name()
                )
            });
        }
        (_, None) if needs_result => {
            findings.add(Code::MissingResult, end..end, || match declared {
                Some(declared) => format!(
                    "the moves stop without a result; the Result tag says {}",
                    declared.name()
                ),
                None => "the game stops without a result".into(),
            });
        }
        _ => {}
    }
}

/// Compares the game's result with an end that the board has settled. `written` is the result
/// in the movetext.
pub(super) fn decision(
    last: &impl Rules,
    decision: Decision,
    tags: Tags,
    written: Option<(GameResult, std::ops::Range<usize>)>,
    findings: &mut Findings,
) {
    let declared = tags
        .result()
        .zip(tags.get(TagName::Result))
        .map(|(result, tag)| (result, tag.value_span()));
    // Where the two agree, the finding points at the one after the last move.
    let said = match (declared, written) {
        (Some(declared), Some(written)) if declared.0 == written.0 => Some(written),
        (declared, written) => declared.or(written),
    };
    let Some((result, span)) = said else { return };
    let Some([white, black]) = result.half_points() else { return };
    let (is_wrong, right) = match decision {
        Decision::Win(Color::White) => (black > 0, GameResult::WhiteWins),
        Decision::Win(Color::Black) => (white > 0, GameResult::BlackWins),
        Decision::Draw => (white.max(black) == 2, GameResult::Draw),
    };
    if is_wrong {
        findings.add(Code::ResultContradictsBoard, span, || {
            let board = match decision {
                _ if last.variant_decision().is_some() => {
                    "the variant's rules have ended the game".into()
                }
                Decision::Win(_) => format!("{} is checkmated", last.turn()),
                Decision::Draw => format!("{} is stalemated", last.turn()),
            };
            format!("the result is {}, but {board}: it should be {}", result.name(), right.name())
        });
    }
}

/// The departures from the export format that concern a game as a whole. `letters` are those of a
/// movetext whose layout is still to be checked.
#[cold]
pub(super) fn form(
    source: &Source,
    head: Head,
    end: usize,
    tags: Tags,
    letters: Option<Letters>,
    findings: &mut Findings,
) {
    let (text, here) = (source.text, head.start..head.start);
    let lacks_set_up = tags.get(TagName::Fen).is_some().then_some(TagName::SetUp);
    let missing =
        TagName::ROSTER.into_iter().chain(lacks_set_up).filter(|&name| tags.get(name).is_none());
    let missing: Vec<_> = missing.map(TagName::name).collect();
    if !missing.is_empty() {
        let noun = if missing.len() == 1 { "tag" } else { "tags" };
        findings.add(Code::MissingTag, here.clone(), || {
            format!("the game lacks the {noun} {}", missing.join(", "))
        });
    }

    let guessed = source.guessed.get(source.guessed.partition_point(|&line| line < head.start));
    let foreign = guessed
        .filter(|&&line| line < end)
        .and_then(|&line| Some(line + text[line..end].find(|c: char| !c.is_ascii())?));
    let before = &text[..head.start];
    if let Some(at) = foreign {
        let message = || "the line is not UTF-8, and was read as Windows-1252".into();
        findings.add(Code::Encoding, at..text.ceil_char_boundary(at + 1), message);
    } else if source.opens_transcoded
        && before.trim_start_matches('\u{feff}').trim_start().is_empty()
    {
        findings.add(Code::Encoding, here, || "the input is not UTF-8".into());
    } else if before.ends_with('\u{feff}') {
        findings.add(Code::Encoding, here, || "a byte order mark stands before the game".into());
    }

    if findings.levels.shows(Code::Layout)
        && let Some((span, fault)) = first_departure(text, head, end, tags, letters)
    {
        findings.add(Code::Layout, span, || fault.into());
    }
}
