//! Proving forced mates. As in a chess problem, nobody claims a draw by repetition or fifty moves.

use std::cmp::Reverse;

use crate::chess::{Bitboard, Move, MoveKind, Notation, Position, Role, Rules, attacks};

/// A shortest forced mate.
#[derive(Debug)]
pub(crate) struct Mate {
    /// How many moves the mating side needs.
    pub moves: u8,
    /// Every first move that mates that soon, in the byte order of their SAN.
    pub keys: Vec<Move>,
    /// The moves from the first key move to mate, against the longest defence.
    pub line: Vec<Move>,
}

/// What is known about how many moves the attacker needs to mate from one position.
#[derive(Clone, Copy)]
struct KnownBounds {
    key: u64,
    /// The fewest moves that are known to suffice.
    mates_within: u8,
    /// The most moves that are known not to suffice.
    no_mate_within: u8,
    /// The move that decided the last search of this position. It is tried first.
    decisive_move: Option<Move>,
}

impl KnownBounds {
    fn unknown(key: u64) -> Self {
        Self { key, mates_within: u8::MAX, no_mate_within: 0, decisive_move: None }
    }
}

/// Finds mates up to a depth. What it remembers between positions changes only its speed.
pub(crate) struct MateSolver {
    depth: u8,
    table: Vec<KnownBounds>,
    /// The last two decisive moves, for each number of moves left and for each side.
    killers: Vec<[[Option<Move>; 2]; 2]>,
    spare_lists: Vec<Vec<(u32, Move)>>,
    /// How many more positions may be searched. At 0, only mates in one are found.
    budget: u64,
}

impl MateSolver {
    pub const DEEPEST: u8 = 100;

    /// Makes a solver for mates in at most `depth` moves.
    pub fn new(depth: u8) -> Self {
        Self::with_budget(depth, u64::MAX)
    }

    /// Makes a solver that gives up once it has searched so many positions in all.
    pub fn with_budget(depth: u8, budget: u64) -> Self {
        debug_assert!(depth <= Self::DEEPEST);
        Self {
            depth,
            budget,
            table: Vec::new(),
            killers: vec![[[None; 2]; 2]; usize::from(depth) + 1],
            spare_lists: Vec::new(),
        }
    }

    /// The shortest mate that the side to move can force.
    pub fn solve(&mut self, start: &Position) -> Option<Mate> {
        let moves = self.shortest(start, self.depth)?;
        let keys: Vec<_> = self.keys(start, moves).collect();
        let mut line = vec![*keys.first()?];
        let mut position = start.after(line[0]);
        for left in (1..moves).rev() {
            let defence = self.longest_defence(&position, left)?;
            position.play(defence);
            let attack = self.keys(&position, left).next()?;
            position.play(attack);
            line.extend([defence, attack]);
        }
        Some(Mate { moves, keys, line })
    }

    pub fn is_exhausted(&self) -> bool {
        self.budget == 0
    }

    /// The moves that are proved to mate within `at_most` moves, the quickest first.
    pub fn mating_moves(&mut self, position: &Position, at_most: u8) -> Vec<Move> {
        let (mut open, mut found) = (in_san_order(position), Vec::new());
        open.sort_by_cached_key(|&mv| replies_after(position, mv));
        for moves in 1..=at_most {
            self.grow_table(moves);
            found.extend(open.extract_if(.., |mv| self.is_lost(&position.after(*mv), moves - 1)));
        }
        found
    }

    /// The move that puts off for longest a mate that comes within `at_most` moves.
    pub fn longest_defence(&mut self, position: &Position, at_most: u8) -> Option<Move> {
        let resistance = |&mv: &Move| Reverse(self.shortest(&position.after(mv), at_most));
        in_san_order(position).into_iter().min_by_key(resistance).filter(|_| !self.is_exhausted())
    }

    fn shortest(&mut self, position: &Position, at_most: u8) -> Option<u8> {
        (1..=at_most).find(|&moves| {
            self.grow_table(moves);
            self.mates(position, moves)
        })
    }

    /// The table grows with the depth, up to 48 MiB, so an easy problem starts at once.
    fn grow_table(&mut self, moves: u8) {
        let size = 1 << (3 * u32::from(moves) + 6).min(21).min(self.budget.max(1).ilog2());
        if self.table.len() < size {
            self.table = vec![KnownBounds::unknown(0); size];
        }
    }

    fn keys(&mut self, position: &Position, moves: u8) -> impl Iterator<Item = Move> {
        let wins = move |&mv: &Move| self.is_lost(&position.after(mv), moves - 1);
        in_san_order(position).into_iter().filter(wins)
    }

    /// Whether the side to move forces mate within `moves`, which is at least 1.
    fn mates(&mut self, position: &Position, moves: u8) -> bool {
        if moves == 1 {
            return mates_at_once(position);
        }
        let board = position.board();
        let has_force = board.by_color(position.turn()).several();
        has_force && !board.is_insufficient_material() && self.attacker_mates(position, moves, true)
    }

    /// Whether the side to move is mated, or will be within `moves` of the other side.
    fn is_lost(&mut self, position: &Position, moves: u8) -> bool {
        if !position.has_legal_move() {
            return position.is_check();
        }
        moves > 0 && self.attacker_mates(position, moves, false)
    }

    /// Whether the attacker mates within `moves`. One move settles it: the attacker's that wins,
    /// or the defender's that does not lose.
    fn attacker_mates(&mut self, position: &Position, moves: u8, attacking: bool) -> bool {
        let key = position.fingerprint() ^ u64::from(attacking);
        let slot = key as usize & (self.table.len() - 1);
        let mut entry = self.table[slot];
        if entry.key != key {
            entry = KnownBounds::unknown(key);
        }
        if moves >= entry.mates_within || moves <= entry.no_mate_within {
            return moves >= entry.mates_within;
        }

        if self.is_exhausted() {
            return false;
        }
        self.budget -= 1;

        let killers = self.killers[usize::from(moves)][usize::from(attacking)];
        let mut list = self.spare_lists.pop().unwrap_or_default();
        list.clear();
        position.each_legal_move(|mv| {
            let rank = match () {
                () if entry.decisive_move == Some(mv) => 0,
                () if attacking => replies_after(position, mv),
                () => defensive_rank(position, mv, moves),
            };
            list.push((if killers.contains(&Some(mv)) { rank.min(2) } else { rank }, mv));
        });
        list.sort_by_key(|&(rank, _)| rank);
        let decisive = list.iter().map(|&(_, mv)| mv).find(|&mv| {
            let next = position.after(mv);
            if attacking { self.is_lost(&next, moves - 1) } else { !self.mates(&next, moves) }
        });
        self.spare_lists.push(list);

        if decisive.is_some() && decisive != killers[0] {
            self.killers[usize::from(moves)][usize::from(attacking)] = [decisive, killers[0]];
        }
        let is_mate = decisive.is_some() == attacking;
        *(if is_mate { &mut entry.mates_within } else { &mut entry.no_mate_within }) = moves;
        self.table[slot] = KnownBounds { decisive_move: decisive.or(entry.decisive_move), ..entry };
        is_mate
    }
}

/// How many replies `mv` leaves. Trying the attacks with the fewest first puts checks first.
fn replies_after(position: &Position, mv: Move) -> u32 {
    position.after(mv).count_legal_moves()
}

/// The order in which to try defences: checks, captures and king moves are the likeliest to hold.
fn defensive_rank(position: &Position, mv: Move, moves: u8) -> u32 {
    match mv.captured {
        _ if moves > 1 && position.gives_check(mv) => 1,
        Some(role) => 12 - role.value(),
        None if mv.role == Role::King => 12,
        None => 13,
    }
}

fn mates_at_once(position: &Position) -> bool {
    let (board, us) = (position.board(), position.turn());
    let (king, occupied) = (position.king(!us), board.occupied());
    // Nearly all the time goes here, so a move is played only if it could be a check.
    let (straight, diagonal) = (attacks::rook(king, occupied), attacks::bishop(king, occupied));
    let checks_from = [
        attacks::pawn(!us, king) | Bitboard::BACK_RANKS,
        attacks::knight(king),
        diagonal,
        straight,
        straight | diagonal,
        Bitboard::EMPTY,
    ];
    let may_uncover_check = straight | diagonal;
    let mut is_mate = false;
    position.each_legal_move(|mv| {
        let may_check = checks_from[mv.role as usize - 1].contains(mv.target)
            || may_uncover_check.contains(mv.from)
            || mv.kind != MoveKind::Normal;
        is_mate = is_mate || may_check && position.after(mv).is_checkmate();
    });
    is_mate
}

fn in_san_order(position: &Position) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(|&mv| Notation::San.spell(position, mv));
    moves
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The definition, with no table and no short cut.
    fn forces_mate(position: &Position, mv: Move, moves: u8) -> bool {
        let after = position.after(mv);
        let loses = |reply| {
            let next = after.after(reply);
            next.legal_moves().into_iter().any(|mv| forces_mate(&next, mv, moves - 1))
        };
        after.is_checkmate()
            || moves > 1 && after.has_legal_move() && after.legal_moves().into_iter().all(loses)
    }

    #[test]
    fn solver_agrees_with_the_definition_in_random_games() {
        let (mut random, mut solver) = (fastrand::Rng::with_seed(1), MateSolver::new(2));
        let mut found = [0; 3];
        for _ in 0..25 {
            let mut position = Position::START;
            for _ in 0..150 {
                let Some(mv) = random.choice(position.legal_moves()) else { break };
                position.play(mv);
                let expected = (1..=2).find_map(|moves| {
                    let mut keys = in_san_order(&position);
                    keys.retain(|&mv| forces_mate(&position, mv, moves));
                    (!keys.is_empty()).then_some((moves, keys))
                });
                let mate = solver.solve(&position).map(|mate| (mate.moves, mate.keys));
                assert_eq!(mate, expected, "{position}");
                found[mate.map_or(0, |(moves, _)| usize::from(moves))] += 1;
            }
        }
        assert!(found.iter().all(|&count| count > 20), "{found:?}");
    }
}
