//! Reading an engine's `info` lines.

use crate::knowledge::search::Score;

/// What one `info` line reports. A count that the line lacks is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Info {
    pub depth: u64,
    /// Which of the position's moves is being searched at this depth.
    pub move_number: u64,
    pub nodes: u64,
    /// None also if the score is only a bound, or belongs to a second-best line.
    pub exact_score: Option<Score>,
}

impl Info {
    pub fn parse(line: &str) -> Self {
        // All that follows `string` is free text.
        let words: Vec<_> = line.split_whitespace().take_while(|&word| word != "string").collect();
        let after = |key| words.iter().position(|&word| word == key).map(|at| &words[at + 1..]);
        let count = |key| after(key).and_then(|rest| rest.first()?.parse().ok()).unwrap_or(0);
        let is_bound = words.iter().any(|word| matches!(*word, "lowerbound" | "upperbound"));
        let is_best_line = after("multipv").is_none() || count("multipv") == 1;
        let exact_score = match after("score").filter(|_| is_best_line && !is_bound) {
            Some(["cp", value, ..]) => value.parse().ok().map(Score::Centipawns),
            Some(["mate", moves, ..]) => moves.parse().ok().map(Score::Mate),
            _ => None,
        };
        let [depth, move_number, nodes] = ["depth", "currmovenumber", "nodes"].map(count);
        Self { depth, move_number, nodes, exact_score }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_score_are_read() {
        let info = Info::parse("info depth 9 seldepth 20 score mate -3 nodes 40 currmovenumber 2");
        let exact_score = Some(Score::Mate(-3));
        assert_eq!(info, Info { depth: 9, move_number: 2, nodes: 40, exact_score });
    }

    #[test]
    fn bounds_second_lines_and_strings_report_nothing() {
        for line in [
            "score cp 5 upperbound",
            "multipv 2 score cp 5",
            "string nodes 9 score cp 5",
            "score cp",
        ] {
            assert_eq!(Info::parse(line), Info::default(), "{line}");
        }
    }
}
