//! A game as a tree of moves, with one place in it that is being looked at.

mod ending;
mod reading;
#[cfg(test)]
mod tests;
mod writing;

use std::iter::successors;

use crate::base::chess::{
    Board, Color, Line, Move, Notation, Piece, Position, Role, Rules, Square, State,
};
use crate::base::pgn::GameResult;
pub(super) use ending::Ending;
pub(super) use reading::Remark;
pub(super) use writing::Entry;

/// The place before the first move.
pub(super) const ROOT: usize = 0;

/// A move, and the position after it. Whatever the rules, it holds all that is shown of them.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub parent: Option<usize>,
    /// The move that goes on in this line, and then the variations that replace it.
    pub children: Vec<usize>,
    /// None at the root, and for a written move that can't be played.
    pub mv: Option<Move>,
    pub san: String,
    pub number: u32,
    pub mover: Color,
    pub ply: usize,
    /// How many variations deep it is.
    pub depth: usize,
    /// Where it is written in its chunk.
    at: usize,
    pub board: Board,
    pub turn: Color,
    fullmoves: u32,
    pub is_check: bool,
    pub state: State,
    /// The pieces in hand, in Crazyhouse.
    pub pockets: Option<Vec<Piece>>,
    by_rule: Option<Ending>,
    /// An end that the players made.
    declared: Option<Ending>,
    /// The comments before the first move of a variation.
    pub preface: Vec<String>,
    pub comments: Vec<String>,
    pub nags: Vec<u8>,
    pub remarks: Vec<Remark>,
}

impl Node {
    fn of<R: Rules>(line: &Line<R>) -> Self {
        let (position, state) = (line.position(), line.state());
        let fen = position.standard().is_none().then(|| position.fen());
        let pockets = fen.as_ref().and_then(|fen| fen.split(['[', ']']).nth(1));
        Self {
            turn: position.turn(),
            fullmoves: position.fullmoves(),
            is_check: position.is_check(),
            state,
            pockets: pockets.map(|held| held.chars().filter_map(Piece::from_letter).collect()),
            by_rule: Ending::by_rule(position, state),
            ..Self::bare(position.board().into_owned())
        }
    }

    fn bare(board: Board) -> Self {
        Self {
            parent: None,
            children: Vec::new(),
            mv: None,
            san: String::new(),
            number: 0,
            mover: Color::White,
            ply: 0,
            depth: 0,
            at: 0,
            board,
            turn: Color::White,
            fullmoves: 1,
            is_check: false,
            state: State::Normal,
            pockets: None,
            by_rule: None,
            declared: None,
            preface: Vec::new(),
            comments: Vec::new(),
            nags: Vec::new(),
            remarks: Vec::new(),
        }
    }

    /// `12.` or `12...`
    pub fn numbering(&self) -> String {
        format!("{}{}", self.number, [".", "..."][self.mover as usize])
    }

    /// `12. Nf3` or `12... Nf6`
    pub fn label(&self) -> String {
        format!("{} {}", self.numbering(), self.san)
    }

    pub fn is_over_by_rule(&self) -> bool {
        self.by_rule.is_some()
    }

    pub fn is_unplayable(&self) -> bool {
        self.mv.is_none() && self.parent.is_some()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Game {
    pub tags: Vec<(String, String)>,
    /// As the input gave it.
    pub result: Option<GameResult>,
    /// The start of the movetext that follows an error in the main line.
    pub unread: String,
    /// Something in the text that it was read from, and that would not be written back.
    pub omitted: Option<&'static str>,
    /// None unless the rules are those of standard chess or Chess960.
    start: Option<Position>,
    nodes: Vec<Node>,
    here: usize,
}

impl Game {
    pub fn new(start: Position) -> Self {
        let root = Node::of(&Line::new(start.clone()));
        Self { start: Some(start), ..Self::rooted(root) }
    }

    fn rooted(root: Node) -> Self {
        let (tags, unread) = Default::default();
        Self {
            tags,
            result: None,
            unread,
            omitted: None,
            start: None,
            nodes: vec![root],
            here: ROOT,
        }
    }

    /// A tag's value, unless it is missing or unknown.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().rfind(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(value.trim()).filter(|value| !matches!(*value, "" | "?" | "-" | "????.??.??"))
    }

    pub fn node(&self, id: usize) -> &Node {
        &self.nodes[id]
    }

    pub fn here(&self) -> usize {
        self.here
    }

    pub fn now(&self) -> &Node {
        &self.nodes[self.here]
    }

    /// From here back to the root.
    pub fn past(&self) -> impl Iterator<Item = &Node> {
        successors(Some(self.now()), |node| node.parent.map(|parent| &self.nodes[parent]))
    }

    /// The moves that lead here.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves: Vec<_> = self.past().filter_map(|node| node.mv).collect();
        moves.reverse();
        moves
    }

    pub fn start(&self) -> Option<&Position> {
        self.start.as_ref()
    }

    /// What `color` has taken so far, the most valuable first.
    pub fn captures(&self, color: Color) -> Vec<Role> {
        let own = self.past().filter(|node| node.mover == color);
        let mut taken: Vec<_> = own.filter_map(|node| node.mv?.captured()).collect();
        taken.sort_by(|a, b| b.cmp(a));
        taken
    }

    pub fn checked_king(&self) -> Option<Square> {
        let now = self.now();
        now.board.pieces(now.turn, Role::King).first().filter(|_| now.is_check)
    }

    pub fn ending(&self) -> Option<Ending> {
        self.now().by_rule.or(self.now().declared)
    }

    /// How the game has ended, or else whose turn it is.
    pub fn status(&self) -> String {
        let Node { turn, is_check, .. } = *self.now();
        let turn = || format!("{turn} to move{}", if is_check { ", in check" } else { "" });
        self.ending().map_or_else(turn, |ending| ending.to_string())
    }

    /// Sets or takes back an end that the players make.
    pub fn declare(&mut self, ending: Option<Ending>) -> Option<Ending> {
        std::mem::replace(&mut self.nodes[self.here].declared, ending)
    }

    /// Goes to `id`, if there is such a place.
    pub fn go(&mut self, id: impl Into<Option<usize>>) -> bool {
        id.into().map(|id| self.here = id).is_some()
    }

    pub fn back(&mut self) -> bool {
        self.go(self.now().parent)
    }

    pub fn forward(&mut self) -> bool {
        self.go(self.now().children.first().copied())
    }

    pub fn go_to_end_of_line(&mut self) {
        while self.forward() {}
    }

    /// Goes along the main line, and says whether it is that long.
    pub fn go_to_ply(&mut self, ply: usize) -> bool {
        self.go(ROOT);
        (0..ply).all(|_| self.forward())
    }

    /// The move `id` and its alternatives, with its own place among them.
    fn rivals(&self, id: usize) -> (&[usize], usize) {
        let rivals = self.nodes[id].parent.map_or(&[][..], |parent| &self.nodes[parent].children);
        (rivals, rivals.iter().position(|&rival| rival == id).unwrap_or(0))
    }

    /// The next variation that replaces this move, or else the first that replaces the next move.
    pub fn variation(&self) -> Option<usize> {
        let (rivals, own) = self.rivals(self.here);
        rivals.get(own + 1).or(self.now().children.get(1)).copied()
    }

    /// The first variation from here on, in this line.
    pub fn next_variation(&self) -> Option<usize> {
        let mut line =
            successors(Some(self.now()), |node| Some(&self.nodes[*node.children.first()?]));
        self.variation().or_else(|| line.find_map(|node| node.children.get(1).copied()))
    }

    /// The move, or the earlier variation, that the present variation is an alternative to.
    pub fn way_out(&self) -> Option<usize> {
        successors(Some(self.here), |&id| self.nodes[id].parent).find_map(|id| {
            let (rivals, own) = self.rivals(id);
            Some(rivals[own.checked_sub(1)?])
        })
    }

    /// Plays a legal move of `line`, which is the line that leads here, in place of whatever
    /// followed.
    pub fn play(&mut self, line: &mut Line, mv: Move) {
        let san = Notation::San.spell(line.position(), mv);
        line.play(mv);
        self.forget_what_follows();
        self.append(Node { mv: Some(mv), san, ..Node::of(line) });
    }

    pub fn forget_what_follows(&mut self) {
        self.nodes[self.here].children.clear();
        self.result = None;
    }

    /// Adds a move after this one, as a variation if there is one already, and goes there.
    fn append(&mut self, node: Node) {
        let (id, parent) = (self.nodes.len(), &mut self.nodes[self.here]);
        let node = Node {
            parent: Some(self.here),
            number: parent.fullmoves,
            mover: parent.turn,
            ply: parent.ply + 1,
            depth: parent.depth + usize::from(!parent.children.is_empty()),
            ..node
        };
        parent.children.push(id);
        self.nodes.push(node);
        self.here = id;
    }
}
