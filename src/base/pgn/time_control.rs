//! The TimeControl tag: how much time the players have, and the class of speed that makes.

use super::clock::{Millis, SECOND, parse_decimal};

/// No tournament has more.
const MOST_STAGES: usize = 4;

/// Lichess's classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Speed {
    Ultrabullet,
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Correspondence,
}

impl Speed {
    pub const ALL: [Self; 6] = [
        Self::Ultrabullet,
        Self::Bullet,
        Self::Blitz,
        Self::Rapid,
        Self::Classical,
        Self::Correspondence,
    ];

    pub fn name(self) -> &'static str {
        ["ultrabullet", "bullet", "blitz", "rapid", "classical", "correspondence"][self as usize]
    }
}

/// A period of a time control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stage {
    /// None for the rest of the game.
    pub moves: Option<u32>,
    pub time: Millis,
    pub increment: Millis,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TimeControl {
    stages: [Stage; MOST_STAGES],
    /// 0 for `-`, which is no limit at all.
    len: usize,
    /// What one side uses, the other gains.
    pub is_hourglass: bool,
}

impl TimeControl {
    /// Reads `180+2`, `40/7200:3600`, `*60`, `-`, or words such as `15 min. + 10 s. per move`.
    pub fn parse(value: &str) -> Option<Self> {
        match value.trim_ascii() {
            "-" => Some(Self::default()),
            value => Self::parse_standard(value).or_else(|| Self::parse_words(value)),
        }
    }

    fn parse_standard(value: &str) -> Option<Self> {
        let seconds = |text: &str| parse_decimal(text.trim_ascii(), 3);
        let hourglass = value.strip_prefix('*');
        let mut control = Self { is_hourglass: hourglass.is_some(), ..Self::default() };
        for field in hourglass.unwrap_or(value).split(':') {
            let (moves, rest) = match field.split_once('/') {
                Some((moves, rest)) => (Some(moves.trim_ascii().parse().ok()?), rest),
                None => (None, field),
            };
            let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
            control.push(Stage { moves, time: seconds(time)?, increment: seconds(increment)? })?;
        }
        Some(control)
    }

    #[cold]
    fn parse_words(value: &str) -> Option<Self> {
        let value = value.to_lowercase().replace("then", "+").replace("with", "+");
        let phrases = value.split(['+', ',', ';']).filter(|phrase| !phrase.trim().is_empty());
        let mut control = Self::default();
        for phrase in phrases {
            let Phrase { moves, time, is_per_move, is_seconds } = Phrase::parse(phrase)?;
            if control.len > 0 && moves.is_none() && (is_per_move || is_seconds) {
                control.stages[..control.len].iter_mut().for_each(|stage| stage.increment = time);
            } else {
                let increment = control.first().map_or(0, |stage| stage.increment);
                control.push(Stage {
                    moves: moves.or(is_per_move.then_some(1)),
                    time,
                    increment,
                })?;
            }
        }
        control.first().map(|_| control)
    }

    /// Fails where no stage can follow.
    fn push(&mut self, stage: Stage) -> Option<()> {
        let is_open = self.stages().last().is_none_or(|last| last.moves.is_some());
        *self.stages.get_mut(self.len).filter(|_| is_open && stage.moves != Some(0))? = stage;
        self.len += 1;
        Some(())
    }

    fn stages(&self) -> &[Stage] {
        &self.stages[..self.len]
    }

    /// The base time and the increment, unless there is no limit.
    pub fn first(&self) -> Option<Stage> {
        self.stages().first().copied()
    }

    /// What a side's clock gains with its `nth` move, from 1: the increment, and on a stage's last
    /// move the time of the next. The last stage repeats.
    pub fn gain(&self, nth: u32) -> Option<Millis> {
        let (last, earlier) = self.stages().split_last()?;
        let mut nth = nth;
        for (stage, next) in earlier.iter().zip(&self.stages()[1..]) {
            let moves = stage.moves?;
            if nth <= moves {
                return Some(stage.increment + if nth == moves { next.time } else { 0 });
            }
            nth -= moves;
        }
        let starts_over = last.moves.is_some_and(|moves| nth.is_multiple_of(moves));
        Some(last.increment + if starts_over { last.time } else { 0 })
    }

    pub fn speed(&self) -> Speed {
        const LIMITS: [Millis; 5] = [30, 180, 480, 1_500, 21_600];
        let total = self.first().map_or(Millis::MAX, |first| first.time + 40 * first.increment);
        Speed::ALL[LIMITS.partition_point(|limit| limit * SECOND <= total)]
    }
}

/// One part of a time control in words: `90 minutes for 40 moves`, `30 s. per move`.
#[derive(Default)]
struct Phrase {
    moves: Option<u32>,
    time: Millis,
    is_per_move: bool,
    /// The time is given in seconds alone.
    is_seconds: bool,
}

const UNITS: [(Millis, &[&str]); 4] = [
    (1, &["s", "sec", "secs", "second", "seconds", "\"", "''"]),
    (60, &["m", "mn", "min", "mins", "minute", "minutes", "'"]),
    (3_600, &["h", "hr", "hrs", "hour", "hours"]),
    (86_400, &["day", "days"]),
];
const PER_MOVE: [&str; 3] = ["move", "inc", "increment"];
const FILLERS: [&str; 14] = [
    "per", "a", "an", "each", "for", "in", "the", "of", "first", "next", "rest", "game", "end",
    "all",
];

impl Phrase {
    /// A word that is not known might change the meaning, as `delay` does, so it is refused.
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim().trim_end_matches('.');
        let endings = ["starting from move 1", "from move 1", "from move one"];
        let text = endings.iter().find_map(|end| text.strip_suffix(end)).unwrap_or(text);
        let (mut phrase, mut largest_unit, mut words) = (Self::default(), None, words(text));
        while let Some(word) = words.next() {
            let Some(amount) = parse_decimal(word, 3) else {
                phrase.is_per_move |= PER_MOVE.contains(&word);
                (PER_MOVE.contains(&word) || FILLERS.contains(&word)).then_some(())?;
                continue;
            };
            match words.next()? {
                "moves" => phrase.moves = Some(word.parse().ok()?),
                name => {
                    let &(unit, _) = UNITS.iter().find(|(_, names)| names.contains(&name))?;
                    phrase.time =
                        phrase.time.checked_add(amount * unit).filter(|&t| t < 1 << 40)?;
                    largest_unit = largest_unit.max(Some(unit));
                }
            }
        }
        Some(Self { is_seconds: largest_unit? == 1, ..phrase })
    }
}

/// The numbers and the words, glued together or not.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, '.' | '/' | '(' | ')');
    std::iter::from_fn(move || {
        text = text.trim_start_matches(is_gap);
        let end = match text.chars().next()? {
            '0'..='9' => text.find(|c| !matches!(c, '0'..='9' | '.')),
            _ => text.find(|c: char| is_gap(c) || c.is_ascii_digit()),
        };
        let word;
        (word, text) = text.split_at(end.unwrap_or(text.len()));
        Some(word)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_mean_the_same_as_the_standard_form() {
        for (words, standard) in [
            ("15 min. + 10 s. per move", "900+10"),
            ("90'+30\"", "5400+30"),
            ("1h30m + 30sec/move", "5400+30"),
            ("5 Minutes", "300"),
            ("3 days per move", "1/259200"),
            ("40 moves in 2 hours, then 1 hour", "40/7200:3600"),
            ("90 min/40 moves + 30 min + 30 s increment from move 1", "40/5400+30:1800+30"),
        ] {
            assert!(TimeControl::parse(standard).is_some(), "{standard}");
            assert_eq!(TimeControl::parse(words), TimeControl::parse(standard), "{words}");
        }
    }

    #[test]
    fn what_is_not_understood_is_no_time_control() {
        for value in ["", "?", "blitz", "60+", "0/60", "60:60", "5 min + 3 s delay", "1e3", "-5"] {
            assert_eq!(TimeControl::parse(value), None, "{value}");
        }
    }

    #[test]
    fn speed_counts_forty_increments() {
        let speed = |value| TimeControl::parse(value).unwrap().speed();
        assert_eq!(["29", "30", "100+2", "479+0.05", "1500", "21600"].map(speed), Speed::ALL);
        assert_eq!(speed("-"), Speed::Correspondence);
    }

    #[test]
    fn a_stage_s_last_move_gains_the_next_stage_and_the_last_stage_repeats() {
        let control = TimeControl::parse("2/100+1:3/50+2").unwrap();
        let gains = [1, 2, 3, 4, 5, 8].map(|nth| control.gain(nth).unwrap() / SECOND);
        assert_eq!(gains, [1, 51, 2, 2, 52, 52]);
    }
}
