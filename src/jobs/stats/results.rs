//! Results added up from one side.

use super::records;
use crate::base::chess::Color;
use crate::base::pgn::{GameResult, TagName};
use crate::games::replay::{Games, Verdict};
use crate::knowledge::columns::{Cell, EndReason};

/// FIDE's rating differences for scores of 50% to 100%.
const DIFFERENCES: [i64; 51] = [
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158,
    166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366,
    383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
];

/// The result of one game, seen from one side.
#[derive(Clone, Copy)]
pub(super) struct SideResult {
    result: GameResult,
    /// The player's side, or `None` if results are counted by colour.
    side: Option<Color>,
    /// It is `None` for a forfeit, which does not count for the performance.
    opponent_rating: Option<u16>,
}

impl SideResult {
    /// The result of the game that `games` is at. Pass its `verdict` if it has been replayed.
    pub fn of(games: &mut Games, verdict: Option<&Verdict>, side: Option<Color>) -> Self {
        let result = match verdict {
            Some(verdict) => verdict.result,
            None => games.result(),
        };
        let opponent = side.map(|side| [TagName::BlackElo, TagName::WhiteElo][side as usize]);
        let (result, tags) = (result.unwrap_or(GameResult::Unfinished), games.tags());
        let opponent_rating = opponent.and_then(|tag| tags.rating(tag));
        let opponent_rating = opponent_rating.filter(|_| !EndReason::is_forfeit(tags, result));
        Self { result, side, opponent_rating }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct ResultCounts {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The results that are none of those three for a colour: `0-0`, `1/2-0` and `0-1/2`.
    pub penalized: u64,
    /// The games that count for the performance, the half points from them, and the sum of the
    /// opponents' ratings.
    rated: u64,
    rated_half_points: u64,
    ratings: u64,
}

impl ResultCounts {
    pub fn add(&mut self, SideResult { result, side, opponent_rating }: SideResult) {
        self.games += 1;
        let Some([white, black]) = result.half_points() else { return };
        let half_points = match side {
            // An arbiter's 0-0 is a loss for each player, but no win for either colour.
            None if white + black != 2 => {
                self.penalized += 1;
                return;
            }
            Some(Color::Black) => black,
            _ => white,
        };
        *[&mut self.losses, &mut self.draws, &mut self.wins][usize::from(half_points)] += 1;
        if let Some(rating) = opponent_rating {
            self.rated += 1;
            self.rated_half_points += u64::from(half_points);
            self.ratings += u64::from(rating);
        }
    }

    pub fn finished(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The points as a share of the finished games, such as `62.5%`; empty without any.
    pub fn percentage(&self) -> String {
        match self.finished() {
            0 => String::new(),
            finished => format!("{:.1}%", 100.0 * self.points() / finished as f64),
        }
    }

    /// The opponents' mean rating, plus FIDE's difference for the score against them.
    pub fn performance(&self) -> Option<i64> {
        let mean =
            |sum: u64| (sum + self.rated / 2).checked_div(self.rated).map(|mean| mean as i64);
        let lead = mean(50 * self.rated_half_points)? - 50;
        Some(mean(self.ratings)? + lead.signum() * DIFFERENCES[lead.unsigned_abs() as usize])
    }

    pub fn columns(by_player: bool) -> &'static [&'static str] {
        if by_player {
            &["games", "wins", "draws", "losses", "score", "performance"]
        } else {
            &["games", "white_wins", "draws", "black_wins"]
        }
    }

    pub fn cells<'a>(&self, by_player: bool) -> impl Iterator<Item = Cell<'a>> {
        let counts = [self.games, self.wins, self.draws, self.losses].map(records::count);
        let scores = [
            Cell::Decimal(500 * (2 * self.wins + self.draws) as i64),
            Cell::integer(self.performance()),
        ];
        counts.into_iter().chain(scores).take(Self::columns(by_player).len())
    }
}
