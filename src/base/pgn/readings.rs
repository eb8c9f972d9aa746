//! The clock times and evaluations that programs write into comments.

use memchr::memchr;

use super::clock::{Millis, parse_clock, parse_decimal};

/// From White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Eval {
    Centipawns(i64),
    /// In moves, and never 0.
    Mate(i64),
}

impl Eval {
    /// The same from the other side, if `turned`.
    pub fn turned_if(self, turned: bool) -> Self {
        let sign = if turned { -1 } else { 1 };
        match self {
            Self::Centipawns(value) => Self::Centipawns(sign * value),
            Self::Mate(moves) => Self::Mate(sign * moves),
        }
    }

    /// `0.17`, `0.17,23`, `#-3`, `-#3` or `+#3`.
    fn of_command(value: &str) -> Option<Self> {
        /// ChessBase spells mates as numbers above this.
        const LARGEST: i64 = 30_000;
        let (score, depth) = value.split_once(',').unzip();
        let (is_negative, score) = split_sign(score.unwrap_or(value).trim_ascii());
        let eval = match score.strip_prefix('#').map(split_sign) {
            Some((is_negative, moves)) => Self::mate(moves.parse().ok()?)?.turned_if(is_negative),
            // ChessBase's `17,23` is in centipawns. Programs that count pawns write a point.
            None if depth.is_some() && !score.contains('.') => {
                Self::Centipawns(parse_decimal(score, 0).filter(|&value| value < LARGEST)?)
            }
            None => Self::Centipawns(parse_decimal(score, 2)?),
        };
        Some(eval.turned_if(is_negative))
    }

    /// `+0.31` or `-M6`, where a mate counts plies, from the one that has just been played.
    fn of_tournament(score: &str) -> Option<Self> {
        let (is_negative, score) = split_sign(score);
        let eval = match score.strip_prefix('M') {
            Some(plies) => Self::mate(plies.parse::<u16>().ok()? / 2)?,
            None => Self::Centipawns(parse_decimal(score, 2)?),
        };
        Some(eval.turned_if(is_negative))
    }

    fn mate(moves: u16) -> Option<Self> {
        (moves > 0).then_some(Self::Mate(moves.into()))
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

/// What the comments on one move say. Where they say a thing twice, the first counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Readings {
    /// The mover's time left.
    pub clock: Option<Millis>,
    pub spent: Option<Millis>,
    pub eval: Option<Eval>,
}

impl Readings {
    pub fn add(&mut self, comment: &str, is_blacks_move: bool) {
        let comment = comment.trim_ascii();
        let mut rest = comment;
        while let Some(at) = rest.bytes().position(|byte| byte == b'%') {
            let is_command = rest[..at].ends_with('[');
            rest = &rest[at + 1..];
            if is_command {
                let Some(end) = rest.bytes().position(|byte| byte == b']') else { break };
                self.add_command(&rest[..end]);
                rest = &rest[end + 1..];
            }
        }
        if !comment.starts_with('[') || !rest.is_empty() {
            self.add_cutechess(comment, is_blacks_move);
            if memchr(b'=', comment.as_bytes()).is_some() {
                self.add_tcec(comment);
            }
        }
    }

    fn add_command(&mut self, command: &str) {
        let value = |name: &str| {
            let value = command.strip_prefix(name)?;
            value.as_bytes().first()?.is_ascii_whitespace().then(|| value.trim_ascii())
        };
        if let Some(time) = value("clk") {
            self.clock = self.clock.or_else(|| parse_clock(time));
        } else if let Some(score) = value("eval") {
            self.eval = self.eval.or_else(|| Eval::of_command(score));
        } else if let Some(time) = value("emt") {
            self.spent = self.spent.or_else(|| parse_clock(time));
        }
    }

    /// `+0.31/14 0.5s`, or the time alone. Others write such scores from White's side, so it takes
    /// the time to know whose this is.
    fn add_cutechess(&mut self, comment: &str, is_blacks_move: bool) -> Option<()> {
        let mut words = comment.split(',').next()?.split_ascii_whitespace();
        let first = words.next()?;
        let (score, time) = match first.split_once('/') {
            Some((score, depth)) => (depth.parse::<u32>().ok().and(Some(score))?, words.next()?),
            None => ("", words.next().is_none().then_some(first)?),
        };
        let spent = parse_decimal(time.strip_suffix('s')?, 3)?;
        self.spent.get_or_insert(spent);
        self.eval.get_or_insert(Eval::of_tournament(score)?.turned_if(is_blacks_move));
        Some(())
    }

    /// `d=28, mt=9000, tl=171000, wv=0.47,`. Early seasons wrote times as `00:01:30`.
    fn add_tcec(&mut self, comment: &str) {
        let time = |value: &str| match value.contains(':') {
            true => parse_clock(value),
            false => parse_decimal(value, 0),
        };
        for field in comment.split(',') {
            match field.trim_ascii().split_once('=') {
                Some(("tl", value)) => self.clock = self.clock.or_else(|| time(value)),
                Some(("mt", value)) => self.spent = self.spent.or_else(|| time(value)),
                Some(("wv", value)) => self.eval = self.eval.or_else(|| Eval::of_tournament(value)),
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Eval::{Centipawns, Mate};
    use super::*;

    fn on_blacks_move(comment: &str) -> Readings {
        let mut readings = Readings::default();
        readings.add(comment, true);
        readings
    }

    #[test]
    fn each_program_s_evaluation_is_turned_to_white_s_side() {
        for (comment, eval) in [
            ("[%eval 0.17]", Centipawns(17)),
            ("good [%clk 0:01:00] [%eval\r\n-4.1,23] 5%", Centipawns(-410)),
            ("[%eval 2]", Centipawns(200)),
            ("[%eval 0.125]", Centipawns(13)),
            ("[%eval -31,14]", Centipawns(-31)),
            ("[%eval #-3]", Mate(-3)),
            ("[%eval -#3]", Mate(-3)),
            ("[%eval +#3,40]", Mate(3)),
            ("+0.31/14\n0.5s", Centipawns(-31)),
            ("+M7/30 0.1s, Black wins by adjudication", Mate(-3)),
            ("-M6/30 0s", Mate(3)),
            ("d=28, pv=a1=Q, wv=0.47, R50=50,", Centipawns(47)),
            ("d=28, wv=-M5,", Mate(-2)),
        ] {
            assert_eq!(on_blacks_move(comment).eval, Some(eval), "{comment}");
        }
    }

    #[test]
    fn times_are_read_to_the_millisecond() {
        for (comment, clock, spent) in [
            (" [%clk 1:30:57] ", Some(5_457_000), None),
            ("[%clk 0:02:53.5][%emt 0:00:07]", Some(173_500), Some(7_000)),
            ("[%clk 120:00:00] [%emt 1.234]", Some(432_000_000), Some(1_234)),
            ("0.073s", None, Some(73)),
            ("mt=9000, tl=171000,", Some(171_000), Some(9_000)),
            ("mt=00:01:30, tl=01:58:30,", Some(7_110_000), Some(90_000)),
        ] {
            assert_eq!(on_blacks_move(comment), Readings { clock, spent, eval: None }, "{comment}");
        }
    }

    #[test]
    fn what_only_resembles_a_reading_is_none() {
        for comment in [
            "book",
            "1990s theory",
            "0.31/14 5",
            "1/2 seems fair",
            "[%clk 0:61:00] [%emt -3] [%eval nan]",
            "[%clk 1:2:3:4] [%clkx 0:01:00] [%eval #0] [%eval 32766,0]",
            "[%clk 99999999999999999999:00:00] [%eval 1e99] [%clk 0:01:00",
        ] {
            assert_eq!(on_blacks_move(comment), Readings::default(), "{comment}");
        }
    }
}
