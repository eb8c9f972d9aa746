//! A game's moves in the order in which PGN has them.

use super::{Game, ROOT};
use crate::base::chess::Color;
use crate::base::pgn::Writer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::faces::tui) enum Entry {
    Move(usize),
    Open,
    Close,
}

impl Game {
    pub fn entries(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        self.list_after(ROOT, &mut entries);
        entries
    }

    fn list_after(&self, mut id: usize, entries: &mut Vec<Entry>) {
        while let Some((&next, variations)) = self.nodes[id].children.split_first() {
            entries.push(Entry::Move(next));
            for &first in variations {
                entries.extend([Entry::Open, Entry::Move(first)]);
                self.list_after(first, entries);
                entries.push(Entry::Close);
            }
            id = next;
        }
    }

    /// Whether it holds more than moves.
    pub fn is_annotated(&self) -> bool {
        self.nodes.iter().any(|node| node.depth + node.comments.len() + node.nags.len() > 0)
    }

    /// Writes the movetext up to here, annotations and all, without a result.
    pub fn write_moves(&self, writer: &mut Writer) {
        let mut played = self.clone();
        played.forget_what_follows();
        self.nodes[ROOT].comments.iter().for_each(|comment| writer.comment(comment));
        for entry in played.entries() {
            match entry {
                Entry::Open => writer.open_variation(),
                Entry::Close => writer.close_variation(),
                Entry::Move(id) => {
                    let node = &self.nodes[id];
                    node.preface.iter().for_each(|comment| writer.comment(comment));
                    writer.number(node.number, node.mover == Color::Black);
                    writer.token(&node.san);
                    node.nags.iter().for_each(|&nag| writer.nag(nag));
                    node.comments.iter().for_each(|comment| writer.comment(comment));
                }
            }
        }
    }
}
