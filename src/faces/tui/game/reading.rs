//! Making a game's tree by watching its replay, and hanging the findings on it.

use std::mem;
use std::ops::ControlFlow;

use super::{Ending, Game, Node, ROOT};
use crate::base::chess::{Board, Line, Move, Notation, Rules, Setup};
use crate::base::pgn::GameResult;
use crate::games::replay::{
    Annotation, Code, Finding, Games, Observer, Severity, Verdict, shortened,
};
use crate::running::io::{Locator, Place};

/// Several times the longest game that the rules allow. It bounds memory, and the work of drawing.
const MOST_MOVES: usize = 50_000;
/// In characters.
const LONGEST_UNREAD: usize = 2000;

/// A finding, ready to be shown.
#[derive(Clone, Debug)]
pub(in crate::faces::tui) struct Remark {
    pub code: Code,
    pub severity: Severity,
    pub place: Place,
    pub message: String,
    /// Best first, each like `2. Nf3 instead of Nf4`.
    pub suggestions: Vec<String>,
}

struct Builder {
    game: Game,
    /// Where each open variation goes back to.
    returns: Vec<usize>,
    /// The comments of a variation that has no move yet.
    preface: Option<Vec<String>>,
    /// The move being played, and where it is written.
    playing: (String, usize),
}

impl Builder {
    fn new() -> Self {
        let game = Game::rooted(Node::bare(Board::EMPTY));
        Self { game, returns: Vec::new(), preface: None, playing: Default::default() }
    }
}

impl Observer for Builder {
    fn watches_variations(&self) -> bool {
        true
    }

    fn watches_annotations(&self) -> bool {
        true
    }

    fn clear(&mut self) {
        *self = Self::new();
    }

    fn start<R: Rules>(&mut self, position: &R) {
        self.game.nodes[ROOT] = Node::of(&Line::new(position.clone()));
        self.game.start = position.standard().cloned();
    }

    #[inline(never)]
    fn playing<R: Rules>(&mut self, before: &Line<R>, mv: Move, at: usize) {
        self.playing = (Notation::San.spell(before.position(), mv), at);
    }

    #[inline(never)]
    fn played<R: Rules>(&mut self, after: &Line<R>, mv: Move) -> ControlFlow<()> {
        let (san, at) = mem::take(&mut self.playing);
        let preface = self.preface.take().unwrap_or_default();
        self.game.append(Node { mv: Some(mv), san, at, preface, ..Node::of(after) });
        if self.game.nodes.len() > MOST_MOVES {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    #[inline(never)]
    fn annotation(&mut self, annotation: Annotation<'_>, _at: usize) {
        let node = &mut self.game.nodes[self.game.here];
        match (annotation, &mut self.preface) {
            (Annotation::Comment(text), Some(preface)) => preface.push(text.to_owned()),
            (Annotation::Comment(text), None) => node.comments.push(text.to_owned()),
            (Annotation::Nag(nag), None) => node.nags.push(nag),
            (Annotation::Escape(_), _) => self.game.omitted = Some("a % line"),
            _ => self.game.omitted = Some("an annotation that belongs to no move"),
        }
    }

    fn enter_variation(&mut self) {
        self.returns.push(self.game.here);
        self.game.back();
        self.preface = Some(Vec::new());
    }

    fn leave_variation(&mut self) {
        self.game.go(self.returns.pop());
        if self.preface.take().is_some_and(|comments| !comments.is_empty()) {
            self.game.omitted = Some("a variation without a move");
        }
    }
}

impl Game {
    /// The game that `games` has advanced to, at its start. The text begins at `origin`.
    pub fn read(games: &mut Games, origin: Place) -> (Self, Verdict) {
        let mut builder = Builder::new();
        let verdict = games.replay(&mut builder);
        let mut game = builder.game;
        let name = |name: &str| if name.is_empty() { "FEN" } else { name }.to_owned();
        game.tags = games.tags().iter().map(|tag| (name(tag.name()), tag.value().into())).collect();
        if games.tags().repeats().next().is_some() {
            game.omitted = Some("a repeated tag");
        } else if games.tags().comments().next().is_some() || !games.tags().broken().is_empty() {
            game.omitted = Some("text among its tags");
        }
        game.result = verdict.result.filter(|&result| result != GameResult::Unfinished);

        let (text, end) = (games.source().text, games.span().end);
        let mut unread = end;
        if game.nodes[ROOT].board == Board::EMPTY {
            // Nothing could be replayed, but there may still be something to look at.
            let board = |fen| Setup::parse(fen).map_or(Board::EMPTY, |setup| setup.board);
            game.nodes[ROOT].board = game.tag("FEN").map_or(Board::START, board);
            unread = games.head().movetext;
        }
        let mut locator = Locator::new(text, origin);
        let played = game.nodes.len();
        for finding in games.findings().listed() {
            let id = game.place_of(finding, text, played);
            let node = &mut game.nodes[id];
            if node.is_unplayable() && node.depth == 0 {
                unread = finding.span.end;
            }
            node.remarks.push(Remark::new(finding, text, &mut locator));
        }
        let rest = text.get(unread..end).unwrap_or_default();
        game.unread = rest.trim().chars().take(LONGEST_UNREAD).collect();

        game.go(ROOT);
        game.go_to_end_of_line();
        if verdict.stopped {
            game.unread = format!("(only the first {MOST_MOVES} moves are shown)");
        } else if !game.now().is_unplayable() {
            game.declare(game.result.map(Ending::Recorded));
        }
        game.go(ROOT);
        (game, verdict)
    }

    /// The move that a finding is about. One that can't be played is added to its line, after the
    /// `played` ones, which are in the order of the text.
    fn place_of(&mut self, finding: &Finding, text: &str, played: usize) -> usize {
        let at = finding.span.start;
        let earlier = &self.nodes[..self.nodes[..played].partition_point(|node| node.at <= at)];
        let Some(scene) = &finding.context else {
            return earlier.iter().rposition(|node| node.depth == 0).unwrap_or(ROOT);
        };
        let leads_there = |node: &Node| node.ply + 1 == scene.ply && node.board == scene.board;
        let breaks_line =
            matches!(finding.code, Code::IllegalMove | Code::AmbiguousMove | Code::BadToken);
        let Some(parent) = earlier.iter().rposition(leads_there).filter(|_| breaks_line) else {
            return earlier.len() - 1;
        };
        let Node { board, turn, fullmoves, is_check, state, pockets, .. } =
            self.nodes[parent].clone();
        let san = shortened(&text[finding.span.clone()]);
        self.go(parent);
        self.append(Node {
            san,
            at,
            turn,
            fullmoves,
            is_check,
            state,
            pockets,
            ..Node::bare(board)
        });
        self.here
    }

    /// The places that have an error, in the order of the text.
    pub fn errors(&self) -> Vec<usize> {
        let mut errors: Vec<_> =
            (0..self.nodes.len()).filter(|&id| self.nodes[id].error().is_some()).collect();
        errors.sort_by_key(|&id| self.nodes[id].at);
        errors
    }

    pub fn next_error(&self) -> Option<usize> {
        let is_later = |id: usize| (self.nodes[id].at, id) > (self.now().at, self.here);
        self.errors().into_iter().find(|&id| is_later(id))
    }
}

impl Node {
    pub fn error(&self) -> Option<&Remark> {
        self.remarks.iter().find(|remark| remark.severity == Severity::Error)
    }
}

impl Remark {
    fn new(finding: &Finding, text: &str, locator: &mut Locator) -> Self {
        let suggestions = finding.context.iter().flat_map(|scene| &scene.suggestions);
        Self {
            code: finding.code,
            severity: finding.severity,
            place: locator.locate(finding.span.start),
            message: finding.message.clone(),
            suggestions: suggestions.map(|suggestion| suggestion.describe(text)).collect(),
        }
    }
}
