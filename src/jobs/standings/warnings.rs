//! What may be wrong with the games of a table, which `validate` can't see in any one of them.

use std::collections::BTreeMap;

use super::HashMap;
use super::event::{Event, Pairing, System};
use super::game_list::{GameList, NameId, Round, UNKNOWN};
use super::matches::Match;
use super::names::Likenesses;
use super::scores::games_per_round;
use crate::base::text::{counted, grouped};
use crate::knowledge::query::fold;
use crate::running::io::say;

/// Further warnings of one kind are only counted.
const MOST_OF_A_KIND: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    EventNames,
    Spellings,
    UnclearName,
    NoName,
    AgainstSelf,
    TwiceInRound,
    NoRound,
    EmptyRound,
    NoResult,
    TwoResults,
    Unpaired,
}

pub(super) struct Warnings<'a> {
    list: &'a GameList,
    /// The first messages of each kind, and how many more there are.
    kinds: BTreeMap<Kind, (Vec<String>, u64)>,
}

impl<'a> Warnings<'a> {
    pub fn new(list: &'a GameList) -> Self {
        Self { list, kinds: BTreeMap::new() }
    }

    fn add(&mut self, kind: Kind, message: impl FnOnce() -> String) {
        let (messages, more) = self.kinds.entry(kind).or_default();
        if messages.len() < MOST_OF_A_KIND {
            messages.push(message());
        } else {
            *more += 1;
        }
    }

    pub fn say(self) {
        for (kind, (messages, more)) in self.kinds {
            messages.iter().for_each(|message| say(format_args!("warning: {message}")));
            if more > 0 {
                say(format_args!("and {} more of this kind", grouped(more)));
            }
            if kind == Kind::Spellings {
                say("--suggest-names writes these names as a file for `fmt --rename-players`");
            }
        }
    }

    /// The warnings about games that don't count, or not in full.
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
            if game.is_against_self() {
                add(Kind::AgainstSelf, &|| "has a player against himself, and is left out".into());
            } else if game.players.contains(&UNKNOWN) {
                add(Kind::NoName, &|| "lacks a player's name".into());
            }
            match (game.result.half_points(), game.other_result.map(|it| it.name())) {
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
        warnings
    }

    pub fn check_names(&mut self, likenesses: &Likenesses) {
        let list = self.list;
        let quoted = |&id: &NameId| format!("`{}`", list.players.get(id));
        for person in likenesses.people.iter().filter(|person| person.is_split) {
            self.add(Kind::Spellings, || {
                let others: Vec<_> = person.others.iter().map(quoted).collect();
                format!(
                    "{} and {} look like one player",
                    quoted(&person.best),
                    others.join(" and ")
                )
            });
        }
        self.check_unclear_names(likenesses);
    }

    pub fn check_unclear_names(&mut self, likenesses: &Likenesses) {
        for names in &likenesses.unclear {
            let [short, one, other] = names.map(|id| self.list.players.get(id));
            self.add(Kind::UnclearName, || format!("`{short}` could be `{one}` or `{other}`"));
        }
    }

    pub fn check_event_names(&mut self, events: &[Event]) {
        let (mut first_names, mut scratch) = (HashMap::default(), String::new());
        for &Event { name, .. } in events {
            let letters = fold(name, &mut scratch).replace(|c: char| !c.is_alphanumeric(), "");
            let first = *first_names.entry(letters).or_insert(name);
            if first != name {
                self.add(Kind::EventNames, || {
                    format!(
                        "`{first}` and `{name}` look like one event, but each has its own table"
                    )
                });
            }
        }
    }

    pub fn check_rounds(&mut self, event: &Event) {
        let list = self.list;
        let has_mini_matches = games_per_round(event) > 1;
        let board = |pairing: &Pairing| list.games[pairing.game as usize].board;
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
                    let [first, second] = [a, b].map(|it| list.place(it.game as usize));
                    let (name, round) = (list.players.get(player.name), list.round_name(a.round));
                    format!("`{name}` plays twice in round {round}: {first} and {second}")
                });
            }
        }
        if event.system == System::Swiss && !event.rounds.is_empty() {
            self.check_swiss_rounds(event);
        }
    }

    /// The tie-breaks of a Swiss depend on which rounds each player has missed.
    fn check_swiss_rounds(&mut self, event: &Event) {
        let list = self.list;
        let pairings = event.players.iter().flat_map(|player| player.without_round());
        let mut games: Vec<_> = pairings.map(|pairing| pairing.game as usize).collect();
        games.sort_unstable();
        games.dedup();
        for game in games {
            self.add(Kind::NoRound, || format!("{}: the game has no round", list.place(game)));
        }
        let gap = event.rounds.array_windows().find_map(|rounds| match *rounds {
            [Round::Number(before), Round::Number(after)] if after - before > 1 => Some(before + 1),
            _ => None,
        });
        if let Some(round) = gap {
            let name = if event.name.is_empty() { "?" } else { event.name };
            self.add(Kind::EmptyRound, || format!("`{name}` has no game in round {round}"));
        }
    }

    pub fn check_pairs(&mut self, games: &Match) {
        let Match { player, opponent, .. } = games;
        if games.is_pentanomial() && games.unpaired_games() > 0 {
            self.add(Kind::Unpaired, || {
                let unpaired = counted(games.unpaired_games(), "game");
                format!(
                    "{player} - {opponent}: the pentanomial figures leave out {unpaired} without \
                     a finished pair"
                )
            });
        }
    }
}
