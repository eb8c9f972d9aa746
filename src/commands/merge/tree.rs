//! The merged tree. A node is a move in one line, and nodes that reach the same position share its figures.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter::successors;
use std::ops::Index;

use foldhash::fast::RandomState;

use super::figures::{Counts, Figures, MoveFigures};
use super::history::History;
use super::note::Note;
use crate::chess::{Color, Move, Notation, Position};
use crate::tree::Game;

/// It stands for a node that is not there.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Node {
    /// A root has a null move.
    pub mv: Move,
    /// The fingerprint of the position after the move.
    pub key: u64,
    pub parent: u32,
    pub first_child: u32,
    pub next_sibling: u32,
    /// The oldest node that has the same position. That one holds the position's figures.
    pub position: u32,
}

/// A start position, and the tags that all games from it agree on.
pub(super) struct Root {
    pub node: u32,
    pub position: Position,
    pub tags: Vec<(String, String)>,
}

/// A node on the way from a root, and the position after its move.
pub(super) struct Visited {
    pub node: u32,
    pub position: Position,
}

#[derive(Default)]
pub(crate) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// An entry for each node, or none at all if the run needs no figures.
    pub(super) counts: Vec<Counts>,
    /// An entry for each node, but only if a page is written.
    pub(super) histories: Vec<History>,
    /// In the order of their nodes.
    pub(super) roots: Vec<Root>,
    /// In the order of their nodes, and for each node as PGN writes them.
    pub(super) notes: Vec<Note>,
    /// Results are those of `--player`, and not White's.
    pub(super) by_player: bool,
    /// For a page: that player's name in the first game, and whether they had White and Black.
    pub(super) player: Option<String>,
    pub(super) player_sides: [bool; 2],
    /// The games whose text may hide lost moves, to be written after the trees.
    pub(super) copies: Vec<Game>,
    /// Some chosen games could not be merged whole.
    pub lacks_moves: bool,
}

impl Index<u32> for Tree {
    type Output = Node;

    #[inline(always)]
    fn index(&self, id: u32) -> &Node {
        &self.nodes[id as usize]
    }
}

impl Tree {
    pub fn is_empty(&self) -> bool {
        self.roots.is_empty()
    }

    pub fn has_moves(&self) -> bool {
        self.roots.iter().any(|root| self[root.node].first_child != NONE)
    }

    pub(super) fn has_results(&self) -> bool {
        self.roots.iter().any(|root| self.figures(root.node).results != [0; 3])
    }

    pub(super) fn children(&self, id: u32) -> impl Iterator<Item = u32> {
        let some = |id| Some(id).filter(|&id| id != NONE);
        successors(some(self[id].first_child), move |&child| some(self[child].next_sibling))
    }

    /// The node, and those before it back to its root.
    pub(super) fn way_back(&self, id: u32) -> impl Iterator<Item = u32> {
        successors(Some(id), |&id| Some(self[id].parent).filter(|&id| id != NONE))
    }

    /// The figures of the position after the move, by any move order.
    pub(super) fn figures(&self, id: u32) -> &Figures {
        &self.counts[self[id].position as usize].position
    }

    pub(super) fn history(&self, id: u32) -> &History {
        &self.histories[self[id].position as usize]
    }

    /// The figures of the move from its position, however that was reached.
    pub(super) fn played(&self, id: u32) -> MoveFigures {
        self.counts[id as usize].played
    }

    pub(super) fn notes(&self, id: u32) -> &[Note] {
        let notes = &self.notes[self.notes.partition_point(|note| note.owner < id)..];
        &notes[..notes.iter().take_while(|note| note.owner == id).count()]
    }

    pub(super) fn has_comment(&self, id: u32, text: &str) -> bool {
        self.notes(id).iter().any(|note| note.remark.comment() == Some(text))
    }

    /// Sets each node's `position`.
    fn find_oldest_nodes(&mut self) {
        // Most positions stand once, and a map of them all would be far larger than the caches. So
        // each group of keys has a bit for "met once" and one for "met twice", and only the keys
        // of a group that is met twice go into the map.
        let mut met = vec![[0_u64; 2]; (self.nodes.len() / 8).next_power_of_two()];
        let last = met.len() - 1;
        let place = |key: u64| ((key / 64) as usize & last, 1 << (key % 64));
        for node in &self.nodes {
            let (index, bit) = place(node.key);
            let [once, twice] = met[index];
            met[index] = [once | bit, twice | once & bit];
        }
        let mut oldest = HashMap::with_hasher(RandomState::default());
        for node in &mut self.nodes {
            let (index, bit) = place(node.key);
            if met[index][1] & bit != 0 {
                node.position = *oldest.entry(node.key).or_insert(node.position);
            }
        }
    }

    /// Finds the nodes that have the same position, and adds up their figures.
    pub(super) fn join_transpositions(&mut self) {
        self.find_oldest_nodes();
        if self.counts.is_empty() {
            return;
        }
        let mut is_shared = vec![false; self.nodes.len()];
        for (id, node) in self.nodes.iter().enumerate() {
            if node.position as usize != id {
                let own = self.counts[id].position;
                self.counts[node.position as usize].position.join(&own);
                if let Some(own) = self.histories.get_mut(id).map(std::mem::take) {
                    self.histories[node.position as usize].join(&own);
                }
                (is_shared[id], is_shared[node.position as usize]) = (true, true);
            }
        }
        // A move is known by the positions before and after it.
        let shared_moves = || {
            let moves = self.nodes.iter().enumerate();
            let moves = moves.filter(|&(id, node)| is_shared[id] && node.parent != NONE);
            moves.map(|(id, node)| (id, (self.nodes[node.parent as usize].position, node.position)))
        };
        let mut sums: HashMap<_, MoveFigures, RandomState> = HashMap::default();
        for (id, positions) in shared_moves() {
            let (sum, own) = (sums.entry(positions).or_default(), self.counts[id].played);
            sum.games += own.games;
            sum.weight += own.weight;
        }
        shared_moves().for_each(|(id, positions)| self.counts[id].played = sums[&positions]);
    }

    /// Ends each line before its first position that is in fewer than `min_games` games, and may
    /// put the commonest move of each fork first.
    pub(super) fn arrange(&mut self, min_games: u32, by_frequency: bool) {
        let mut roots = std::mem::take(&mut self.roots);
        roots.retain(|root| self.figures(root.node).games >= min_games);
        let mut waiting: Vec<_> = roots.iter().map(|root| root.node).collect();
        self.roots = roots;
        while let Some(parent) = waiting.pop() {
            let older = waiting.len();
            waiting.extend(self.children(parent).filter(|&id| self.figures(id).games >= min_games));
            let children = &mut waiting[older..];
            if by_frequency {
                children.sort_by_key(|&id| Reverse(self.played(id).games));
            }
            let mut next = NONE;
            for &child in children.iter().rev() {
                self.nodes[child as usize].next_sibling = std::mem::replace(&mut next, child);
            }
            self.nodes[parent as usize].first_child = next;
        }
    }

    /// Calls `visit` for the root and for every node under it, with the whole way to that node. A
    /// line is followed to its end before the lines that branch off from it.
    pub(super) fn walk<E>(
        &self,
        root: &Root,
        mut visit: impl FnMut(&[Visited]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut path = vec![Visited { node: root.node, position: root.position.clone() }];
        loop {
            visit(&path)?;
            let mut node = self[path[path.len() - 1].node].first_child;
            while node == NONE {
                let Some(left) = path.pop() else { return Ok(()) };
                node = self[left.node].next_sibling;
            }
            let position = path[path.len() - 1].position.after(self[node].mv);
            path.push(Visited { node, position });
        }
    }

    /// The moves of `nodes`, which are given from last to first and follow `start`: `2... e6 3. Nc3`.
    pub(super) fn spell(&self, start: &Position, nodes: &[u32]) -> String {
        spell(start, nodes.iter().rev().map(|&node| self[node].mv))
    }
}

/// The `moves` that follow `start`, with their numbers.
pub(super) fn spell(start: &Position, moves: impl IntoIterator<Item = Move>) -> String {
    let (mut position, mut text) = (start.clone(), String::new());
    for mv in moves {
        let is_first = text.is_empty();
        text.extend((!is_first).then_some(' '));
        if is_first || position.turn() == Color::White {
            let dots = [". ", "... "][position.turn() as usize];
            text.extend([itoa::Buffer::new().format(position.fullmove_number()), dots]);
        }
        Notation::San.write(&position, mv, &mut text);
        position.play(mv);
    }
    text
}

#[cfg(test)]
#[test]
fn each_node_is_given_the_oldest_one_with_its_key() {
    let mut random = fastrand::Rng::with_seed(1);
    for count in [0, 1, 7, 8, 9, 100, 2000] {
        let keys: Vec<_> = (0..=count).map(|_| random.u64(..)).collect();
        let [parent, first_child, next_sibling] = [NONE; 3];
        let node = |position| {
            let key = keys[random.usize(..keys.len())];
            Node { mv: Move::NULL, key, parent, first_child, next_sibling, position }
        };
        let mut tree = Tree { nodes: (0..count).map(node).collect(), ..Tree::default() };
        tree.find_oldest_nodes();
        for node in &tree.nodes {
            let oldest = tree.nodes.iter().position(|other| other.key == node.key);
            assert_eq!(Some(node.position as usize), oldest);
        }
    }
}
