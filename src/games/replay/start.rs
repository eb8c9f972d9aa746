//! The rules and the position that a game's tags set.

use std::ops::Range;

use super::findings::shortened;
use super::variant::VariantPosition;
use super::{Code, Findings, Variant};
use crate::base::chess::{Board, FenError, Position, Rules, Setup};
use crate::base::pgn::{Tag, TagName, Tags};

pub(super) enum Start {
    Usual,
    SetUp(Box<Position>),
    Variant(Box<VariantPosition>),
    /// A king is missing. Whether that is an error depends on whether moves follow.
    Diagram(Range<usize>, String),
    /// It has been reported.
    Unusable,
}

/// The game's variant, unless it is unknown, and what it starts from.
#[inline]
pub(super) fn read(tags: Tags, findings: &mut Findings) -> (Option<Variant>, Start) {
    let known = |name| tags.get(name).filter(|tag| !matches!(tag.raw().trim(), "" | "?"));
    match (known(TagName::Variant), known(TagName::Fen)) {
        (None, None) => (Some(Variant::Standard), Start::Usual),
        (variant, fen) => read_set_up(variant, fen, findings),
    }
}

#[inline(never)]
fn read_set_up(
    tag: Option<Tag>,
    fen: Option<Tag>,
    findings: &mut Findings,
) -> (Option<Variant>, Start) {
    let Some(variant) = tag.map_or(Some(Variant::Standard), |tag| Variant::from_tag(tag.raw()))
    else {
        if let Some(tag) = tag {
            let message =
                || format!("pgnkit does not know the rules of `{}`", shortened(tag.raw()));
            findings.add(Code::UnsupportedVariant, tag.value_span(), message);
        }
        return (None, Start::Unusable);
    };
    let start = match (variant, fen) {
        (Variant::Standard, None) => Start::Usual,
        (Variant::Chess960, None) => {
            let setup = Setup { castling: "KQkq".into(), ..Setup::new(Board::START) };
            setup
                .position(true)
                .map_or(Start::Usual, |(position, _)| Start::SetUp(Box::new(position)))
        }
        (Variant::Standard | Variant::Chess960, Some(fen)) => {
            read_fen(fen, variant == Variant::Chess960, findings)
        }
        _ => match VariantPosition::new(variant, fen.map(Tag::raw)) {
            Ok(position) => Start::Variant(Box::new(position)),
            Err(cause) => {
                let span = fen.map_or(0..0, Tag::value_span);
                findings.add(Code::BadFen, span, || {
                    format!("the FEN is no position of {}: {cause}", variant.name())
                });
                Start::Unusable
            }
        },
    };
    let is_chess960 = matches!(&start, Start::SetUp(position) if position.is_chess960());
    (Some(if is_chess960 { Variant::Chess960 } else { variant }), start)
}

fn read_fen(tag: Tag, chess960: bool, findings: &mut Findings) -> Start {
    let (fen, span) = (tag.raw(), tag.value_span());
    let mut refuse = |error: FenError, kind: &str| {
        let field = fen[error.at..].split([' ', '\t']).next().unwrap_or_default();
        let at = span.start + error.at;
        findings.add(Code::BadFen, at..at + field.len(), || format!("{kind}: {error}"));
        Start::Unusable
    };
    let setup = match Setup::parse(fen) {
        Ok(setup) => setup,
        Err(error) => return refuse(error, "the FEN is malformed"),
    };
    match setup.position(chess960) {
        Ok((position, oddities)) => {
            if !oddities.is_empty() {
                findings.add(Code::OddFen, span, || oddities.join("; "));
            }
            Start::SetUp(Box::new(position))
        }
        Err(error) if setup.lacks_a_king() => Start::Diagram(span, error.to_string()),
        Err(error) => refuse(error, "the position is impossible"),
    }
}
