//! A game's time control, from its tag or from the user.

use std::str::FromStr;

use crate::base::pgn::{TagName, Tags, TimeControl};

/// The time control of games that lack one.
#[derive(Clone)]
pub(crate) struct SuppliedControl {
    pub written: String,
    control: TimeControl,
}

impl FromStr for SuppliedControl {
    type Err = &'static str;

    fn from_str(written: &str) -> Result<Self, Self::Err> {
        let control = TimeControl::parse(written).ok_or(
            "expected seconds, as in 180+2 or 40/7200:3600, or words, as in \"15 min + 10 s\"",
        )?;
        Ok(Self { written: written.into(), control })
    }
}

/// A tag that can't be read still says that the game had a control of its own.
pub(crate) fn time_control(tags: Tags, supplied: Option<&SuppliedControl>) -> Option<TimeControl> {
    match tags.value(TagName::TimeControl) {
        Some(value) => TimeControl::parse(&value),
        None => Some(supplied?.control),
    }
}
