//! Proving forced mates. As in a chess problem, nobody claims a draw by repetition or fifty moves.

use std::cmp::Reverse;

use crate::base::chess::{Bitboard, Move, MoveKind, Notation, Position, Role, Rules, attacks};

/// A shortest forced mate.
#[derive(Debug)]
pub(crate) struct Mate {
    /// Of the mating side.
    pub moves: u8,
    /// Every first move that mates that soon, in the byte order of their SAN.
    pub keys: Vec<Move>,
    /// From the first key to mate, against the longest defence.
    pub line: Vec<Move>,
}

/// What is known of a position with the attacker's moves counted from there.
#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    /// This many moves are enough.
    enough: u8,
    /// This many are not.
    too_few: u8,
    /// The move that last settled the question.
    hint: Option<Move>,
}

impl Entry {
    fn unknown(key: u64) -> Self {
        Self { key, enough: u8::MAX, too_few: 0, hint: None }
    }
}

/// Finds mates up to a depth. What it remembers between positions changes only its speed.
pub(crate) struct MateSolver {
    depth: u8,
    table: Vec<Entry>,
    /// For the attacker and the defender, by the moves left: the last two that settled something.
    killers: Vec<[[Option<Move>; 2]; 2]>,
    spare_lists: Vec<Vec<(u32, Move)>>,
}

impl MateSolver {
    pub const DEEPEST: u8 = 100;

    /// For mates in at most `depth` moves.
    pub fn new(depth: u8) -> Self {
        debug_assert!(depth <= Self::DEEPEST);
        Self {
            depth,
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
            let lasts = |&mv: &Move| Reverse(self.shortest(&position.after(mv), left));
            let defence = in_san_order(&position).into_iter().min_by_key(lasts)?;
            position.play(defence);
            let attack = self.keys(&position, left).next()?;
            position.play(attack);
            line.extend([defence, attack]);
        }
        Some(Mate { moves, keys, line })
    }

    fn shortest(&mut self, position: &Position, at_most: u8) -> Option<u8> {
        (1..=at_most).find(|&moves| {
            // An easy problem should not wait for a hard one's memory. The most is 48 MiB.
            let size = 1 << (3 * u32::from(moves) + 6).min(21);
            if self.table.len() < size {
                self.table = vec![Entry::unknown(0); size];
            }
            self.mates(position, moves)
        })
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
        has_force && !board.is_insufficient_material() && self.settle(position, moves, true)
    }

    /// Whether the side to move is mated, or will be within `moves` of the other side.
    fn is_lost(&mut self, position: &Position, moves: u8) -> bool {
        if !position.has_legal_move() {
            return position.is_check();
        }
        moves > 0 && self.settle(position, moves, false)
    }

    /// Whether the attacker mates within `moves`. One move settles it: the attacker's that wins,
    /// or the defender's that does not lose.
    fn settle(&mut self, position: &Position, moves: u8, attacking: bool) -> bool {
        let key = position.fingerprint() ^ u64::from(attacking);
        let slot = key as usize & (self.table.len() - 1);
        let mut entry = self.table[slot];
        if entry.key != key {
            entry = Entry::unknown(key);
        }
        if moves >= entry.enough || moves <= entry.too_few {
            return moves >= entry.enough;
        }

        let killers = self.killers[usize::from(moves)][usize::from(attacking)];
        let mut list = self.spare_lists.pop().unwrap_or_default();
        list.clear();
        position.each_legal_move(|mv| {
            let rank = match () {
                () if entry.hint == Some(mv) => 0,
                () if attacking => freedom_after(position, mv),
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
        *(if is_mate { &mut entry.enough } else { &mut entry.too_few }) = moves;
        self.table[slot] = Entry { hint: decisive.or(entry.hint), ..entry };
        is_mate
    }
}

/// Lower for attacking moves that leave fewer replies, which puts checks first.
fn freedom_after(position: &Position, mv: Move) -> u32 {
    position.after(mv).count_legal_moves()
}

/// Lower for defences that tend to be cheaply shown to hold: checks, captures, the king's flight.
fn defensive_rank(position: &Position, mv: Move, moves: u8) -> u32 {
    match mv.captured {
        _ if moves > 1 && position.after(mv).is_check() => 1,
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
    let shields = straight | diagonal;
    let mut is_mate = false;
    position.each_legal_move(|mv| {
        let may_check = checks_from[mv.role as usize - 1].contains(mv.target)
            || shields.contains(mv.from)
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
