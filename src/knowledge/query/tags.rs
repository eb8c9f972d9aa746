//! Conditions that need no replay.

use std::ops::RangeInclusive;
use std::str::FromStr;

use regex::Regex;

use super::bounds::Bounds;
use super::names::{Name, words};
use crate::base::chess::Color;
use crate::base::pgn::{Date, GameResult, Speed, SuppliedControl, TagName, Tags};
use crate::games::replay::Games;

/// A game must match one entry of each of `results`, `ecos` and `speeds`, unless that list is empty.
/// Every other condition must hold.
#[derive(Clone, Default)]
pub(crate) struct TagConditions {
    /// Columns and results are from the side of the first of these players.
    pub players: Vec<Name>,
    pub white: Option<Name>,
    pub black: Option<Name>,
    pub results: Vec<GameResult>,
    pub ratings: Bounds<u16>,
    pub since: Option<Date>,
    pub until: Option<Date>,
    pub ecos: Vec<EcoRange>,
    pub speeds: Vec<Speed>,
    pub time_control: Option<SuppliedControl>,
    pub tests: Vec<TagTest>,
}

impl TagConditions {
    /// Returns `None` if the game fails. Otherwise the value holds the colour of the first of
    /// `players`, if there is one.
    #[inline]
    pub(crate) fn judge(&self, games: &mut Games, scratch: &mut String) -> Option<Option<Color>> {
        let tags = games.tags();
        let player = match self.players.first() {
            Some(player) => Some(side_of(player, tags, scratch)?),
            None => None,
        };
        let mut is_named_as = |name: &Option<Name>, tag| {
            name.as_ref().is_none_or(|name| is_named(name, tag, tags, scratch))
        };
        let is_rated = |tag| tags.rating(tag).is_some_and(|rating| self.ratings.contains(rating));
        let holds = is_named_as(&self.white, TagName::White)
            && is_named_as(&self.black, TagName::Black)
            && self.players.iter().skip(1).all(|name| side_of(name, tags, scratch).is_some())
            && (!self.ratings.is_set()
                || is_rated(TagName::WhiteElo) && is_rated(TagName::BlackElo))
            && self.is_in_period(tags)
            && (self.ecos.is_empty() || self.ecos.iter().any(|range| range.holds(tags)))
            && (self.speeds.is_empty()
                || games
                    .control(self.time_control.as_ref())
                    .of_game()
                    .is_some_and(|control| self.speeds.contains(&control.speed())))
            && self.tests.iter().all(|test| test.holds(tags))
            && (self.results.is_empty()
                || games.result().is_some_and(|result| self.results.contains(&result)));
        holds.then_some(player)
    }

    /// A date that is known only in part must be inside whatever its missing parts are.
    fn is_in_period(&self, tags: Tags) -> bool {
        self.since.is_none() && self.until.is_none()
            || tags.date().is_some_and(|date| {
                self.since.is_none_or(|since| since.first_day() <= date.first_day())
                    && self.until.is_none_or(|until| date.last_day() <= until.last_day())
            })
    }
}

pub(crate) fn parse_result(text: &str) -> Result<GameResult, &'static str> {
    GameResult::parse(text).ok().flatten().ok_or("expected 1-0, 0-1, 1/2-1/2 or *")
}

pub(crate) fn parse_date(text: &str) -> Result<Date, &'static str> {
    Date::parse(text).ok().flatten().ok_or("expected a date such as 2023, 2023-04 or 2023-04-09")
}

impl Date {
    pub(crate) fn first_day(self) -> Self {
        Self { month: self.month.max(1), day: self.day.max(1), ..self }
    }

    pub(crate) fn last_day(self) -> Self {
        let month = if self.month == 0 { 12 } else { self.month };
        let divides = |years| self.year.is_multiple_of(years);
        let day = match month {
            _ if self.day > 0 => self.day,
            2 => 28 + u8::from(divides(4) && (!divides(100) || divides(400))),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        Self { month, day, ..self }
    }
}

#[inline]
fn is_named(name: &Name, tag: TagName, tags: Tags, scratch: &mut String) -> bool {
    // An escape is no part of a word, so the raw value will do.
    tags.get(tag).is_some_and(|tag| name.fits(tag.raw(), scratch))
}

/// The side that `name` plays. Where it fits both, the name with fewer other words is meant.
fn side_of(name: &Name, tags: Tags, scratch: &mut String) -> Option<Color> {
    let length = |tag| tags.get(tag).map_or(0, |tag| words(tag.raw()).count());
    match [TagName::White, TagName::Black].map(|tag| is_named(name, tag, tags, scratch)) {
        [false, false] => None,
        [true, true] if length(TagName::Black) < length(TagName::White) => Some(Color::Black),
        [true, _] => Some(Color::White),
        [false, true] => Some(Color::Black),
    }
}

/// `B20-B99`, `B20`, or the first one or two characters of a code.
#[derive(Clone, Debug)]
pub(crate) struct EcoRange(RangeInclusive<[u8; 3]>);

impl FromStr for EcoRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let code = |text: &str, filler| {
            let (text, mut code) = (text.trim().as_bytes(), [filler; 3]);
            code.get_mut(..text.len())?.copy_from_slice(text);
            eco_code(&code)
        };
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match code(first, b'0').zip(code(last, b'9')) {
            None => Err("expected a code from A00 to E99, a range such as B20-B99, or a letter"),
            Some((first, last)) if first > last => Err("the range ends before it begins"),
            Some((first, last)) => Ok(Self(first..=last)),
        }
    }
}

impl EcoRange {
    fn holds(&self, tags: Tags) -> bool {
        let code = tags.get(TagName::Eco).and_then(|tag| eco_code(tag.raw().trim().as_bytes()));
        code.is_some_and(|code| self.0.contains(&code))
    }
}

/// The code that `text` starts with: some programs add a letter of their own.
fn eco_code(text: &[u8]) -> Option<[u8; 3]> {
    let &[letter, tens, ones] = text.first_chunk()?;
    let code = [letter.to_ascii_uppercase(), tens, ones];
    matches!(code, [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9']).then_some(code)
}

/// `NAME=VALUE` or `NAME~REGEX`, where `White|Black` is either tag.
#[derive(Clone, Debug)]
pub(crate) struct TagTest {
    names: Vec<(String, Option<TagName>)>,
    value: TagPattern,
}

#[derive(Clone, Debug)]
enum TagPattern {
    Exactly(String),
    Like(Regex),
}

impl FromStr for TagTest {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let at = text.find(['=', '~']).ok_or("expected NAME=VALUE or NAME~REGEX")?;
        let names: Vec<_> = text[..at].split('|').map(str::trim).collect();
        if names.contains(&"") {
            return Err("the tag's name is missing".into());
        }
        if text[..at].contains(['!', '<', '>', '"', '[', ']']) {
            return Err("expected NAME=VALUE or NAME~REGEX; for the opposite, add --invert".into());
        }
        let value = match text[at..].split_at(1) {
            ("=", value) => TagPattern::Exactly(value.into()),
            (_, regex) => TagPattern::Like(Regex::new(regex).map_err(|error| error.to_string())?),
        };
        let names = names.into_iter().map(|name| (name.into(), TagName::from_name(name)));
        Ok(Self { names: names.collect(), value })
    }
}

impl TagTest {
    fn holds(&self, tags: Tags) -> bool {
        let find = |(name, known): &(String, Option<TagName>)| match *known {
            Some(known) => tags.get(known),
            None => tags.find(name),
        };
        self.names.iter().filter_map(find).any(|tag| match &self.value {
            TagPattern::Exactly(value) => tag.value() == *value,
            TagPattern::Like(regex) => regex.is_match(&tag.value()),
        })
    }
}
