//! What may be wrong with the games of a table, which `validate` can't see in any one of them.

mod teams;

use std::collections::BTreeMap;

use super::event::{Event, Gap, Pairing, Rules, System, TeamNames};
use super::fingerprint::doubt_about_copies;
use super::game_list::{GameList, NameId, Round, UNKNOWN};
use super::matches::Match;
use super::names::{Likenesses, alike_names, sorted_set};
use super::scores::games_per_round;
use crate::io::Console;
use crate::text::{counted, grouped};

/// Further warnings of one kind are only counted.
const MOST_OF_A_KIND: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Copy,
    PossibleCopies,
    EventNames,
    NoEvent,
    JoinedSpellings,
    Spellings,
    UnclearName,
    TeamSpellings,
    TwoTeams,
    NoTeam,
    AgainstOwnTeam,
    EmptyBoard,
    OpenMatch,
    NoName,
    AgainstSelf,
    TwiceInRound,
    NoRound,
    NamedRound,
    EmptyRound,
    MissedRound,
    AlmostRoundRobin,
    UnreadableResult,
    NoResult,
    TwoResults,
    Unpaired,
    SingleGames,
}

/// The first warnings of one kind, and how many more there are.
#[derive(Default)]
pub(super) struct WarningsOfAKind {
    messages: Vec<String>,
    more: u64,
}

impl WarningsOfAKind {
    pub fn add(&mut self, message: impl FnOnce() -> String) {
        if self.messages.len() < MOST_OF_A_KIND {
            self.messages.push(message());
        } else {
            self.more += 1;
        }
    }

    pub fn say(self, console: &Console) {
        self.messages.iter().for_each(|message| console.say(format_args!("warning: {message}")));
        if self.more > 0 {
            console.say(format_args!("and {} more of this kind", grouped(self.more)));
        }
    }
}

pub(super) struct Warnings<'a> {
    list: &'a GameList,
    kinds: BTreeMap<Kind, WarningsOfAKind>,
}

impl<'a> Warnings<'a> {
    pub fn new(list: &'a GameList) -> Self {
        Self { list, kinds: BTreeMap::new() }
    }

    fn add(&mut self, kind: Kind, message: impl FnOnce() -> String) {
        self.kinds.entry(kind).or_default().add(message);
    }

    /// Adds the warnings of `other`, which must be of other kinds.
    pub fn with(mut self, other: Self) -> Self {
        self.kinds.extend(other.kinds);
        self
    }

    pub fn say(self, console: &Console) {
        for (kind, warnings) in self.kinds {
            warnings.say(console);
            if kind == Kind::Spellings {
                console
                    .say("--suggest-names writes these names as a file for `fmt --rename-players`");
            }
        }
    }

    /// The warnings about games that don't count, or not in full, or under another name.
    pub fn of_games(list: &'a GameList) -> Self {
        let mut warnings = Self::new(list);
        for (index, game) in list.games.iter().enumerate() {
            let mut add = |kind, fault: &dyn Fn() -> String| {
                let [white, black] = game.players;
                let name = |id| if id == UNKNOWN { "?" } else { list.players.get(id) };
                warnings.add(kind, || {
                    format!("{}: {} - {} {}", list.place(index), name(white), name(black), fault())
                });
            };
            if let Some(kept) = game.copy_of.map(|it| it as usize) {
                add(Kind::Copy, &|| {
                    let (place, result) = (list.place(kept), list.games[kept].result);
                    match result.half_points() == game.result.half_points() {
                        true => format!("is also in {place}, and counts once"),
                        false => {
                            format!("is also in {place}, and counts once, as {}", result.name())
                        }
                    }
                });
                continue;
            }
            if game.is_against_self() {
                add(Kind::AgainstSelf, &|| "has a player against himself, and is left out".into());
            } else if game.players.contains(&UNKNOWN) {
                add(Kind::NoName, &|| "lacks a player's name".into());
            }
            match (game.result.half_points(), game.other_result.map(|it| it.name())) {
                (points, _) if game.has_unreadable_result_tag => {
                    add(Kind::UnreadableResult, &|| {
                        let outcome = match points {
                            Some(_) => format!("counts as its moves' {}", game.result.name()),
                            None => "gives no points".into(),
                        };
                        format!("has a Result tag that can't be read, and {outcome}")
                    })
                }
                (None, None) => {
                    add(Kind::NoResult, &|| "has no result, and gives no points".into())
                }
                (None, Some(other)) => add(Kind::NoResult, &|| {
                    format!("has no result in its tag; `fmt --fix` copies the moves' {other} there")
                }),
                (Some(_), Some(other)) => add(Kind::TwoResults, &|| {
                    format!(
                        "counts as its tag's {}, but its moves end in {other}",
                        game.result.name()
                    )
                }),
                (Some(_), None) => {}
            }
        }
        if let Some(&first) = list.possible_copies.iter().min() {
            warnings.add(Kind::PossibleCopies, || {
                let doubt = doubt_about_copies(list.possible_copies.len() as u64);
                format!("{}: {doubt}", list.place(first as usize))
            });
        }
        for forms in list.spellings() {
            let (shown, first) = (forms[0].player, forms[0].spelling);
            if forms.iter().any(|it| it.spelling != first) {
                warnings.add(Kind::JoinedSpellings, || {
                    let spellings = forms.iter().map(|it| list.players.get(it.spelling));
                    one_player(list.players.get(shown), spellings)
                });
            }
        }
        warnings
    }

    pub fn check_names(&mut self, likenesses: &Likenesses) {
        let list = self.list;
        let quoted = |&id: &NameId| format!("`{}`", list.players.get(id));
        for names in &likenesses.split {
            self.add(Kind::Spellings, || {
                let names: Vec<_> = names.iter().map(quoted).collect();
                format!("{} look like one player", names.join(" and "))
            });
        }
        self.check_unclear_names(&likenesses.unclear);
    }

    pub fn check_unclear_names(&mut self, unclear: &[[NameId; 3]]) {
        for names in unclear {
            let [short, one, other] = names.map(|id| self.list.players.get(id));
            self.add(Kind::UnclearName, || format!("`{short}` could be `{one}` or `{other}`"));
        }
    }

    pub fn check_events(&mut self, events: &[Event], team_names: &TeamNames, rules: Rules) {
        self.check_event_names(events);
        if events.iter().any(|event| event.teams.is_some()) {
            self.check_team_spellings(team_names);
        }
        for event in events {
            self.check_teams(event, team_names);
            event.teams.iter().for_each(|teams| self.check_rounds(teams));
            self.check_rounds(event);
            self.check_missed_rounds(event.paired(), rules.byes.is_some());
            if rules.system.is_none() {
                self.check_system(event.paired());
            }
        }
    }

    fn check_event_names(&mut self, events: &[Event]) {
        let names: Vec<_> = events.iter().map(|event| event.name).collect();
        for [first, name] in alike_names(&names).iter().map(|pair| pair.map(|it| names[it])) {
            self.add(Kind::EventNames, || {
                format!("`{first}` and `{name}` look like one event, but each has its own table")
            });
        }
        let list = self.list;
        if events.len() > 1 && events.iter().any(|event| event.name.is_empty()) {
            for (_, index) in list.originals().filter(|it| list.events.get(it.0.event).is_empty()) {
                self.add(Kind::NoEvent, || {
                    format!(
                        "{}: the game has no event, so it is in a table apart",
                        list.place(index as usize)
                    )
                });
            }
        }
    }

    /// The two systems have different tie-breaks, and here the games hardly tell them apart.
    fn check_system(&mut self, event: &Event) {
        if event.unmet.leaves_doubt_of(event.system) {
            self.add(Kind::AlmostRoundRobin, || {
                let (name, missing) = (name_of(event), event.unmet.pairs);
                let games = if event.is_of_teams() { matches(missing) } else { counted(missing as u64, "game") };
                match event.system {
                    System::RoundRobin => format!("`{name}` is ranked as a round robin, but lacks {games}; if it is a Swiss, add `--system swiss`"),
                    System::Swiss => format!("`{name}` is ranked as a Swiss, but lacks only {games} of a round robin; if it is one, add `--system round-robin`"),
                }
            });
        }
    }

    fn check_rounds(&mut self, event: &Event) {
        let list = self.list;
        let has_mini_matches = games_per_round(event) > 1;
        let board = |pairing: &Pairing| list.games[game_of(event, pairing)].board;
        let is_mini_match = |a: &Pairing, b: &Pairing| {
            has_mini_matches
                && a.opponent == b.opponent
                && (a.color, board(a)) != (b.color, board(b))
        };
        for player in &event.players {
            for pairings in player.by_round() {
                let Some([a, b]) = pairings.array_windows().find(|[a, b]| !is_mini_match(a, b))
                else {
                    continue;
                };
                self.add(Kind::TwiceInRound, || {
                    let [first, second] = [a, b].map(|it| list.place(game_of(event, it)));
                    let (name, round) = (event.names.get(player.name), list.round_name(a.round));
                    format!("`{name}` plays twice in round {round}: {first} and {second}")
                });
            }
        }
        if event.teams.is_none() && event.system == System::Swiss && !event.rounds.is_empty() {
            self.check_swiss_rounds(event);
        }
    }

    /// The tie-breaks of a Swiss depend on which rounds each player has missed.
    fn check_swiss_rounds(&mut self, event: &Event) {
        let list = self.list;
        let pairings = event.players.iter().flat_map(|player| player.without_round());
        for game in sorted_set(pairings.map(|pairing| game_of(event, pairing))) {
            self.add(Kind::NoRound, || format!("{}: the game has no round", list.place(game)));
        }
        let (name, mut expected) = (name_of(event), 1);
        for &round in &event.rounds {
            let Round::Number(number) = round else {
                self.add(Kind::NamedRound, || {
                    let round = list.round_name(round);
                    format!("`{name}` has the round `{round}`, which is no number and counts as an extra round")
                });
                continue;
            };
            if number > expected {
                self.add(Kind::EmptyRound, || match number - 1 {
                    last if last == expected => format!("`{name}` has no game in round {last}"),
                    last => format!("`{name}` has no game in rounds {expected} to {last}"),
                });
            }
            expected = number.saturating_add(1);
        }
    }

    /// A bye that nobody typed changes the points. With `has_byes`, those that are plain to see
    /// have been added, and the user needs to know which have not.
    fn check_missed_rounds(&mut self, event: &Event, has_byes: bool) {
        let list = self.list;
        for gap in event.gaps().iter().filter(|gap| has_byes || gap.lone_player().is_some()) {
            self.add(Kind::MissedRound, || {
                let Gap { round, player, returning, leaving } = *gap;
                let (player, name) = (event.player_name(player), name_of(event));
                let place = format!("no game in round {} of `{name}`", list.round_name(round));
                let advice = "add a game against `BYE` for each bye";
                match (returning, leaving) {
                    (1, _) => format!("`{player}` has {place}, which gives no points; if it was a bye, add `--byes POINTS`"),
                    (0, 1) => format!("`{player}` has {place} or later, and counts as withdrawn; {advice}"),
                    (0, all) => format!("`{player}` and {} more have {place} or later, and count as withdrawn; {advice}", all - 1),
                    (all, _) => format!("{all} have {place} but play later, so --byes gives them nothing; {advice}"),
                }
            });
        }
    }

    pub fn check_pairs(&mut self, games: &Match) {
        let Match { player, opponent, .. } = games;
        if games.unpaired_games() == 0 {
            return;
        }
        if games.is_pentanomial() {
            self.add(Kind::Unpaired, || {
                let unpaired = counted(games.unpaired_games(), "game");
                format!(
                    "{player} - {opponent}: the pentanomial figures leave out {unpaired} without \
                     a finished pair"
                )
            });
        } else {
            self.add(Kind::SingleGames, || {
                format!("{player} - {opponent}: too few games are in pairs, so the figures are from single games")
            });
        }
    }
}

/// Says that the `spellings` are counted under the name `shown`.
pub(super) fn one_player<'a>(shown: &'a str, spellings: impl Iterator<Item = &'a str>) -> String {
    let others = sorted_set(spellings.filter(|&it| it != shown));
    format!("`{shown}` and `{}` count as one player", others.join("` and `"))
}

/// The index of the pairing's game, or of the first game of its match. It must not be a bye that
/// has been added.
fn game_of(event: &Event, pairing: &Pairing) -> usize {
    let index = pairing.game.unwrap_or_default() as usize;
    event.matches.get(index).map_or(index, |it| it.boards[0].game as usize)
}

fn name_of<'a>(event: &Event<'a>) -> &'a str {
    if event.name.is_empty() { "?" } else { event.name }
}

fn matches(count: usize) -> String {
    format!("{} {}", grouped(count as u64), if count == 1 { "match" } else { "matches" })
}
