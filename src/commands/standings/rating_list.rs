//! `--ratings`: adding up the games of each two players, and rating them all.
//!
//! No game is kept, so memory grows with the pairs that have met.

mod seen_games;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, bail};

use self::seen_games::SeenGames;
use super::HashMap;
use super::fingerprint::Fingerprint;
use super::game_list::player_names;
use super::names::letters_and_digits;
use super::warnings::{WarningsOfAKind, one_player};
use crate::chess::Color;
use crate::columns::EndReason;
use crate::identity::{EntryId, FideId, Person, Roster, fide_id};
use crate::io::Console;
use crate::pgn::GameResult;
use crate::pipeline::read_config::ReadConfig;
use crate::pipeline::selection::Totals;
use crate::query::Selection;
use crate::ratings::{Encounter, Rating, Unrated, rating_list};
use crate::replay::GameCursor;
use crate::text::{counted, grouped, nearest, sort_by_name};

/// Further players without a rating are only counted.
const MOST_NAMED: usize = 10;

/// The player whose rating is given.
#[derive(Clone)]
pub(crate) struct Anchor {
    name: String,
    rating: f64,
}

impl FromStr for Anchor {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.rsplit_once('=').and_then(|(name, rating)| {
            let rating = rating.trim().parse().ok().filter(|it: &f64| it.abs() <= 100_000.0)?;
            Some(Self { name: name.trim().into(), rating })
        });
        parts.ok_or("expected a name and a rating, as in \"Stockfish 17=3600\"")
    }
}

/// The results of each two players who have met.
#[derive(Default)]
pub(crate) struct Results {
    roster: Roster,
    /// The lower number comes first, and the losses, draws and wins are that player's.
    pairs: HashMap<[EntryId; 2], [u32; 3]>,
    left_out: u64,
    seen: SeenGames,
}

/// The names are ranges of the thread's buffer. A game that says nothing of strength has no score.
struct Draft {
    players: [Range<usize>; 2],
    fide_ids: [Option<FideId>; 2],
    whites_half_points: Option<u8>,
    fingerprint: Fingerprint,
}

impl Draft {
    fn of(games: &mut GameCursor, names: &mut String) -> Self {
        let (fingerprint, termination) = Fingerprint::of(games);
        let result = games.tags().result().or(termination).unwrap_or(GameResult::Unfinished);
        let score = result.half_points().filter(|[white, black]| white + black == 2);
        let score = score.filter(|_| !EndReason::is_unplayed(games, result));
        Self {
            players: player_names(games.tags(), names),
            fide_ids: Color::BOTH.map(|side| fide_id(games.tags(), side)),
            whites_half_points: score.map(|it| it[0]),
            fingerprint,
        }
    }
}

pub(super) struct RatingRow {
    pub rank: Option<i64>,
    pub name: Arc<str>,
    pub rating: Result<Rating, Unrated>,
    pub games: i64,
    pub half_points: i64,
}

pub(super) struct RatingList {
    /// The best come first, and those without a rating last.
    pub rows: Vec<RatingRow>,
    pub anchor: Option<Arc<str>>,
    pub games: u64,
}

impl Results {
    pub fn read(selection: &Selection, config: &ReadConfig) -> anyhow::Result<(Self, Totals)> {
        let mut results = Self::default();
        let totals = selection.run(
            config,
            &mut results,
            || Ok(String::new()),
            |names, games, _| (Draft::of(games, names), None),
            |names, _, _, chosen, _, steps| {
                steps.write(|results| {
                    chosen.iter().for_each(|it| results.add(&it.gathered, names));
                    Ok(())
                })?;
                names.clear();
                Ok(())
            },
        )?;
        Ok((results, totals))
    }

    fn add(&mut self, draft: &Draft, names: &str) {
        let players =
            [0, 1].map(|side| (&names[draft.players[side].clone()], draft.fide_ids[side]));
        let are_two =
            players[0] != players[1] && players.iter().all(|it| !matches!(it.0, "" | "BYE"));
        let Some(score) = draft.whites_half_points.filter(|_| are_two) else {
            self.left_out += 1;
            return;
        };
        let [white, black] = self.roster.add_game(players);
        if self.seen.is_copy([white, black], score, draft.fingerprint) {
            return;
        }
        let own = if white < black { score } else { 2 - score };
        self.pairs.entry([white.min(black), white.max(black)]).or_default()[usize::from(own)] += 1;
    }

    /// Standard error is told which games and players the list leaves out.
    pub(super) fn rate(
        self,
        anchor: Option<&Anchor>,
        console: &Console,
    ) -> anyhow::Result<RatingList> {
        let people = self.roster.people();
        name_joined_spellings(&people, &self.roster, console);
        let (mut rows, encounters) = rows_and_encounters(people, self.pairs);
        let fixed = anchor.map(|anchor| find_anchor(&rows, &anchor.name)).transpose()?;
        let ratings = rating_list(rows.len(), encounters, fixed.map(|it| it as u32));
        let zero = anchor.map_or(0.0, |anchor| anchor.rating);
        for (row, rating) in rows.iter_mut().zip(ratings) {
            row.rating = rating.map(|it| Rating { elo: it.elo + zero, ..it });
        }
        let anchor = fixed.map(|index| Arc::clone(&rows[index].name));
        if let Some(RatingRow { name, rating: Err(why), .. }) = fixed.map(|index| &rows[index]) {
            let why = match why {
                Unrated::WonAll => "has won every game",
                Unrated::LostAll => "has lost every game",
                _ => "has only won or only lost against each opponent",
            };
            bail!("--anchor: `{name}` {why}, so no rating can be measured from there");
        }
        let order = |row: &RatingRow| {
            (row.rating.err(), row.rating.ok().map(|it| Reverse((it.elo * 100.0).round() as i64)))
        };
        rows.sort_by_key(order);
        let mut rank = 1;
        for equals in rows.chunk_by_mut(|a, b| order(a) == order(b)) {
            sort_by_name(equals, |row| &row.name);
            equals.iter_mut().for_each(|row| row.rank = row.rating.is_ok().then_some(rank));
            rank += equals.len() as i64;
        }
        self.seen.tell_of_copies(console);
        if self.left_out > 0 {
            console.say(format_args!(
                "warning: the list leaves out {} that two named players did not play to a win or a draw",
                counted(self.left_out, "game")
            ));
        }
        name_the_unrated(&rows, console);
        let games = rows.iter().map(|row| row.games as u64).sum::<u64>() / 2;
        Ok(RatingList { rows, anchor, games })
    }
}

/// A row for each player, and the encounters of those rows, in an order that does not depend on the
/// hash table.
fn rows_and_encounters(
    people: Vec<Person>,
    pairs: HashMap<[EntryId; 2], [u32; 3]>,
) -> (Vec<RatingRow>, Vec<Encounter>) {
    let (mut rows, mut row_of) = (Vec::new(), HashMap::default());
    for (person, row) in people.into_iter().zip(0..) {
        row_of.extend(person.entries.iter().map(|&entry| (entry, row)));
        rows.push(RatingRow {
            rank: None,
            name: person.name,
            rating: Err(Unrated::Apart),
            games: 0,
            half_points: 0,
        });
    }
    let mut encounters =
        Vec::from_iter(pairs.into_iter().map(|(players, results)| Encounter { players, results }));
    encounters.sort_unstable_by_key(|it| u64::from(it.players[0]) << 32 | u64::from(it.players[1]));
    for Encounter { players, results } in &mut encounters {
        *players = players.map(|entry| row_of[&entry]);
        let [losses, draws, wins] = results.map(i64::from);
        for (&player, won) in players.iter().zip([wins, losses]) {
            rows[player as usize].games += losses + draws + wins;
            rows[player as usize].half_points += 2 * won + draws;
        }
    }
    encounters.retain(|it| it.players[0] != it.players[1]);
    (rows, encounters)
}

/// The row with exactly this name, or else the only one with its letters and digits.
fn find_anchor(rows: &[RatingRow], name: &str) -> anyhow::Result<usize> {
    let only_alike = || {
        let key = letters_and_digits(name);
        let mut alike = (0..rows.len()).filter(|&it| letters_and_digits(&rows[it].name) == key);
        alike.next().filter(|_| alike.next().is_none())
    };
    rows.iter().position(|row| *row.name == *name).or_else(only_alike).with_context(|| {
        let names = || rows.iter().map(|row| &*row.name);
        let like = names().find(|it| it.starts_with(name)).or_else(|| nearest(name, names()));
        let tip = like.map(|like| format!("; did you mean `{like}`?")).unwrap_or_default();
        format!("--anchor: `{name}` has no finished game{tip}")
    })
}

fn name_joined_spellings(people: &[Person], roster: &Roster, console: &Console) {
    let joined = people.iter().filter(|person| {
        person.entries.array_windows().any(|&[a, b]| roster.spelling(a) != roster.spelling(b))
    });
    let mut warnings = WarningsOfAKind::default();
    for person in joined {
        let spellings = person.entries.iter().map(|&entry| roster.spelling(entry));
        warnings.add(|| one_player(&person.name, spellings));
    }
    warnings.say(console);
}

fn name_the_unrated(rows: &[RatingRow], console: &Console) {
    let mut unrated = BTreeMap::<_, Vec<_>>::new();
    for row in rows {
        row.rating
            .err()
            .into_iter()
            .for_each(|why| unrated.entry(why).or_default().push(&row.name));
    }
    for (why, names) in unrated {
        let why = match why {
            Unrated::WonAll => "who won every game",
            Unrated::LostAll => "who lost every game",
            Unrated::OneSided => {
                "whose games with the rated players, or those of their opponents, all went one way"
            }
            Unrated::Apart => "who never met the rated players, not even through others",
        };
        let named: Vec<_> = names.iter().take(MOST_NAMED).map(|name| format!("`{name}`")).collect();
        let more = match names.len() - named.len() {
            0 => String::new(),
            more => format!(" and {} more", grouped(more as u64)),
        };
        let players = counted(names.len() as u64, "player");
        console.say(format_args!(
            "warning: no rating for {players} {why}: {}{more}",
            named.join(", ")
        ));
    }
    if rows.iter().any(|row| matches!(row.rating, Err(Unrated::Apart))) {
        console.say("one group is rated at a time, and `--anchor NAME=RATING` chooses it");
    }
}
