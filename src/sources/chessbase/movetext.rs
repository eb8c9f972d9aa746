//! A game's moves in the order in which they are stored, and writing them in the order of PGN.

use std::hint::select_unpredictable;

use super::annotations::Annotations;
use crate::chess::{Color, Move, Notation, Position, SimpleMove};
use crate::pgn::MOVE_NUMBERS;
use crate::text::ShortWord;

/// The moves are counted from 1 as they are stored, and 0 is the start of the game.
pub(super) type NodeId = u32;

/// The root is nobody's child or sibling, so its number can stand for none.
const NONE: NodeId = MoveTree::ROOT;

#[derive(Clone, Copy, Default)]
struct Node {
    /// Where the move's text ends. It begins where that of the node before it ends.
    end: u32,
    /// The move's number if it is Black's, whose text has none. It is 0 for White's.
    black_number: u32,
    /// A first child is always the next node, since moves are stored depth first.
    last_child: NodeId,
    next_sibling: NodeId,
}

#[derive(Default)]
pub(super) struct MoveTree {
    nodes: Vec<Node>,
    /// Each move and a space, with a number before those of White.
    text: String,
    has_variations: bool,
}

/// What is left to write. A stack of these takes the place of recursion.
enum Task {
    /// A move, the other moves in its place, and the rest of its line.
    Line(NodeId),
    /// The line from this move in parentheses, and then those of its later siblings.
    Variation(NodeId),
    Close,
}

impl MoveTree {
    pub const ROOT: NodeId = 0;

    /// Makes this the tree of a game without moves.
    pub fn restart(&mut self) {
        self.nodes.clear();
        self.nodes.push(Node::default());
        self.text.clear();
        self.has_variations = false;
    }

    /// How many moves there are in all lines.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.nodes.len() - 1
    }

    /// Adds a legal move after `parent`, whose `position` it is played on. A mate is marked as a check.
    #[inline(never)]
    pub fn play(&mut self, parent: NodeId, position: &mut Position, mv: Move) -> NodeId {
        let black_number = self.write_number(position, position.turn());
        Notation::San.write_unmarked(position, mv, &mut self.text);
        position.play(mv);
        self.text.push_str(if position.is_check() { "+ " } else { " " });
        self.add(parent, black_number)
    }

    /// The same as [`Self::play`], for the usual move. It is inlined and has few branches.
    #[inline(always)]
    pub fn play_simple(
        &mut self,
        parent: NodeId,
        position: &mut Position,
        mv: SimpleMove,
    ) -> NodeId {
        let black_number = self.write_number(position, mv.color);
        Notation::San.word(position, mv.to_move()).push_to(&mut self.text);
        position.play_simple(mv);
        select_unpredictable(position.is_check(), ShortWord::of("+ "), ShortWord::of(" "))
            .push_to(&mut self.text);
        self.add(parent, black_number)
    }

    /// Turns the mark of the move at `id`, if there is one, into that of mate.
    #[cold]
    pub fn mark_mate(&mut self, id: NodeId) {
        if let Some(mark) = (self.nodes[id as usize].end as usize).checked_sub(2) {
            self.text.replace_range(mark..=mark, "#");
        }
    }

    /// Writes the number before a move of White's and returns 0, or returns that of Black's move.
    #[inline(always)]
    fn write_number(&mut self, position: &Position, color: Color) -> u32 {
        let number = position.fullmove_number();
        match MOVE_NUMBERS.get(number as usize) {
            _ if color == Color::Black => return number,
            Some(dotted) => dotted.then(b' ').push_to(&mut self.text),
            None => self.text.extend([itoa::Buffer::new().format(number), ". "]),
        }
        0
    }

    /// Adds the node for the move that has just been written.
    #[inline(always)]
    fn add(&mut self, parent: NodeId, black_number: u32) -> NodeId {
        let id = self.nodes.len() as NodeId;
        self.nodes.push(Node { end: self.text.len() as u32, black_number, ..Node::default() });
        let sibling = std::mem::replace(&mut self.nodes[parent as usize].last_child, id);
        if parent + 1 != id {
            self.nodes[sibling as usize].next_sibling = id;
            self.has_variations = true;
        }
        id
    }

    /// The plies of the main line. It is stored first, so this is also its last node.
    pub fn plies(&self) -> usize {
        match self.has_variations {
            true => self.nodes.iter().take_while(|node| node.last_child != NONE).count(),
            false => self.len(),
        }
    }

    /// Appends the movetext without a result. It is empty or ends in a space.
    pub fn write(&self, annotations: &Annotations, out: &mut String) {
        annotations.write_of_game(out);
        if self.len() == 0 {
            return annotations.write_past(0, out);
        } else if !self.has_variations && !annotations.are_on_moves() {
            self.write_black_number(1, out);
            return out.push_str(&self.text);
        }
        let (mut tasks, last) = (vec![Task::Line(1)], self.plies() as NodeId);
        // After anything but White's move, Black's needs its number.
        let (mut white_end, mut next_note) = (usize::MAX, 0);
        while let Some(task) = tasks.pop() {
            let (mut id, mut shows_siblings) = match task {
                Task::Line(NONE) | Task::Variation(NONE) => continue,
                Task::Close => {
                    out.pop();
                    out.push_str(") ");
                    white_end = usize::MAX;
                    continue;
                }
                Task::Line(id) => (id, true),
                Task::Variation(id) => {
                    tasks.extend([
                        Task::Variation(self.nodes[id as usize].next_sibling),
                        Task::Close,
                    ]);
                    out.push('(');
                    (id, false)
                }
            };
            while id != NONE {
                let notes = annotations.next_at(Some(id - 1), &mut next_note);
                annotations.write_before(notes, out);
                if out.len() != white_end {
                    self.write_black_number(id, out);
                }
                self.write_move(id, out);
                Annotations::write_glyphs(notes, out);
                white_end = out.len();
                annotations.write_after(notes, out);
                if id == last {
                    annotations.write_past(self.len() as u32, out);
                }
                let Node { last_child, next_sibling, .. } = self.nodes[id as usize];
                id = if last_child == NONE { NONE } else { id + 1 };
                if std::mem::replace(&mut shows_siblings, true) && next_sibling != NONE {
                    tasks.extend([Task::Line(id), Task::Variation(next_sibling)]);
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn write_move(&self, id: NodeId, out: &mut String) {
        let [start, end] = [id - 1, id].map(|id| self.nodes[id as usize].end as usize);
        let past_move = out.len() + end - start;
        // Copying a fixed length spares the branches on the move's own.
        match self.text.get(start..start + 16).filter(|_| end - start <= 16) {
            Some(longer) => out.push_str(longer),
            None => out.push_str(&self.text[start..end]),
        }
        out.truncate(past_move);
    }

    #[inline(always)]
    fn write_black_number(&self, id: NodeId, out: &mut String) {
        if let number @ 1.. = self.nodes[id as usize].black_number {
            match MOVE_NUMBERS.get(number as usize) {
                Some(dotted) => dotted.push_to(out),
                None => out.extend([itoa::Buffer::new().format(number), "."]),
            }
            out.push_str(".. ");
        }
    }
}
