//! The screen of `play`.

mod hand;
mod menus;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::style::Style;
use ratatui::text::Line;

use super::command::{self, Verb};
use super::contest::{Contest, Player, Refusal, Thought};
use super::screen::{
    self, ACCENT, Choice, FAINT, FAULT, Keys, Look, Menu, Prompt, STRONG, Scene, Stage, Typed,
    WARNING, span,
};
use super::terminal::{self, Input, Screen};
use crate::chess::{Color, Move, Rules};
use crate::draw::Mark;
use hand::Hand;
use menus::Action;

/// The least time for a move where the computer plays itself, so that the game can be followed.
const PACE: Duration = Duration::from_millis(400);

const KEYS: &Keys = &[
    ("Space", "pick"),
    (":", "type"),
    ("u", "undo"),
    ("r", "redo"),
    ("h", "hint"),
    ("f", "flip"),
    ("t", "theme"),
    ("?", "help"),
    ("q", "menu"),
];

const HELP: &Keys = &[
    ("Arrows, w a s d", "Move the cursor"),
    ("Space", "Pick a piece up, or put it down"),
    ("Mouse", "Click a piece and then its square, or drag it"),
    ("Esc", "Let the piece go"),
    (": or Enter", "Type a move (Nf3, O-O, g1f3), or a command such as save NAME or fen"),
    ("u, r", "Undo, redo"),
    ("h", "Hint"),
    ("c", "Claim a draw by repetition or the fifty-move rule"),
    ("o", "Choose the opponent"),
    ("f, t", "Flip the board; change between letters and figurines"),
    ("PgUp, PgDn", "Scroll the moves"),
    ("q", "The menu: save, load, resign, quit"),
    ("Ctrl-C", "Leave at once, without saving"),
];

/// Plays on the terminal until the user quits, from the opening menu if `asks_first`. An engine
/// that has failed on the way is an error at the end.
pub(crate) fn play(contest: Contest, look: Look, asks_first: bool) -> anyhow::Result<()> {
    let mut play = Play::new(contest, look);
    if asks_first {
        play.has_begun = false;
        play.act(Action::Back);
    }
    terminal::run(&mut play)?;
    play.failure.map_or(Ok(()), Err)
}

/// What a prompt is for.
#[derive(Clone)]
enum Question {
    Command,
    /// With what to do once the game is saved.
    SaveName(Action),
    LoadName,
}

/// What the other thread is looking for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Reply,
    Hint,
}

pub(super) struct Play {
    contest: Contest,
    pub stage: Stage,
    hand: Hand,
    menu: Option<Menu<Action>>,
    prompt: Option<(Prompt, Question)>,
    thought: Option<(Thought, Goal, Instant)>,
    hint: Option<Move>,
    message: Option<(String, Style)>,
    /// The opening menu is behind us.
    has_begun: bool,
    is_closed: bool,
    failure: Option<anyhow::Error>,
}

impl Play {
    pub fn new(contest: Contest, mut look: Look) -> Self {
        look.flipped |= contest.lone_human() == Some(Color::Black);
        Self {
            hand: Hand::new(contest.lone_human().unwrap_or(contest.position().turn())),
            contest,
            stage: Stage::new(look),
            menu: None,
            prompt: None,
            thought: None,
            hint: None,
            message: None,
            has_begun: true,
            is_closed: false,
            failure: None,
        }
    }

    pub fn say(&mut self, outcome: Result<String, Refusal>) {
        self.message = Some(outcome.map_or_else(|why| (why, FAULT), |said| (said, Style::new())));
    }

    /// Changes the game, and forgets all that was about the old position.
    fn change(&mut self, change: impl FnOnce(&mut Contest) -> Result<String, Refusal>) {
        let outcome = change(&mut self.contest);
        if outcome.is_ok() {
            (self.thought, self.hint, self.hand.picked) = (None, None, None);
        }
        self.say(outcome);
    }

    fn make(&mut self, mv: Move) {
        self.change(|contest| {
            contest.play(mv);
            Ok(String::new())
        });
    }

    fn ask_for_hint(&mut self) {
        match self.contest.ensure_human_turn() {
            Ok(()) if self.thought.is_some() => {}
            Ok(()) => {
                self.thought = Some((self.contest.think_of_hint(), Goal::Hint, Instant::now()))
            }
            Err(why) => self.say(Err(why)),
        }
    }

    fn press(&mut self, key: KeyCode) {
        let letter = if let KeyCode::Char(letter) = key { letter } else { '\0' };
        match (key, letter.to_ascii_lowercase()) {
            (KeyCode::Up, _) | (_, 'w') => self.hand.shift(0, 1, &self.stage.look),
            (KeyCode::Down, _) | (_, 's') => self.hand.shift(0, -1, &self.stage.look),
            (KeyCode::Left, _) | (_, 'a') => self.hand.shift(-1, 0, &self.stage.look),
            (KeyCode::Right, _) | (_, 'd') => self.hand.shift(1, 0, &self.stage.look),
            (KeyCode::PageUp, _) => self.stage.moves.scroll(-8),
            (KeyCode::PageDown, _) => self.stage.moves.scroll(8),
            (KeyCode::Esc, _) => (self.hand.picked, self.hint, self.message) = (None, None, None),
            (KeyCode::Enter, _) | (_, ':') => self.ask("Move:", String::new(), Question::Command),
            (_, ' ') => self.touch(self.hand.cursor),
            (_, 'u') => self.obey(Verb::Undo, ""),
            (_, 'r') => self.obey(Verb::Redo, ""),
            (_, 'h') => self.obey(Verb::Hint, ""),
            (_, 'c') => self.obey(Verb::Claim, ""),
            (_, 'f') => self.obey(Verb::Flip, ""),
            (_, '?') => self.obey(Verb::Help, ""),
            (_, 't') => self.stage.look.theme = self.stage.look.theme.next(),
            (_, 'o') => self.act(Action::Opponents),
            (_, 'q') => self.act(Action::MatchMenu),
            _ => {}
        }
    }

    fn ask(&mut self, label: &'static str, text: String, question: Question) {
        (self.prompt, self.message) = (Some((Prompt::new(label, text), question)), None);
    }

    fn answer(&mut self, question: Question, text: &str) {
        match question {
            _ if text.is_empty() => self.act(Action::Back),
            Question::SaveName(then) => self.act(Action::Save(text.into(), then.into())),
            Question::LoadName => self.act(Action::Load(text.into())),
            Question::Command => {
                if let Some((verb, argument)) = command::parse(text) {
                    self.obey(verb, argument);
                }
            }
        }
    }

    fn obey(&mut self, verb: Verb, argument: &str) {
        let silently = |()| String::new();
        match verb {
            Verb::Move => self.try_move(argument),
            Verb::Undo => self.change(Contest::undo),
            Verb::Redo => self.change(Contest::redo),
            Verb::Claim => self.change(|contest| contest.claim().map(silently)),
            Verb::Agree => self.change(|contest| contest.agree().map(silently)),
            Verb::Resign => self.change(|contest| contest.resign().map(silently)),
            Verb::Hint => self.ask_for_hint(),
            Verb::Moves => self.say(self.contest.list_moves(argument)),
            Verb::Fen => self.say(Ok(self.contest.position().fen())),
            Verb::History => self.say(Ok(self.contest.history())),
            Verb::Board => {}
            Verb::Flip => self.stage.look.flipped ^= true,
            Verb::Help => self.menu = Some(Menu::table("Keys", HELP)),
            Verb::Save | Verb::SaveAnyway if argument.is_empty() => {
                self.act(Action::AskName(Action::Back.into()));
            }
            Verb::Save | Verb::SaveAnyway => {
                self.act(Action::Save(argument.into(), Action::Back.into()))
            }
            Verb::Load if argument.is_empty() => self.act(Action::Saves.guarded()),
            Verb::Load => self.act(Action::Load(argument.into()).guarded()),
            Verb::Quit => self.act(Action::Quit.guarded()),
        }
    }

    fn conclude(&mut self, thought: Thought, goal: Goal) {
        match (thought.wait(), goal) {
            (Ok(mv), Goal::Reply) => {
                self.make(mv);
                let now = self.contest.game().now();
                self.say(Ok(format!("{} played {}.", now.mover, now.label())));
            }
            (Ok(mv), Goal::Hint) => {
                self.hint = Some(mv);
                self.say(Ok(format!("Hint: {}", self.contest.san(mv))));
            }
            (Err(error), _) => {
                self.contest.dismiss_engine();
                let note = format!("Stopped: {error:#}. If you resume, pgnkit plays in its place.");
                (self.menu, self.failure) = (Some(self.match_menu().note(note)), Some(error));
            }
        }
    }

    fn status(&self) -> Line<'static> {
        let game = self.contest.game();
        let style = match () {
            () if game.ending().is_some() => ACCENT,
            () if game.now().is_check => FAULT,
            () => STRONG,
        };
        let aside = match &self.thought {
            Some((_, Goal::Reply, _)) => span("· thinking", FAINT),
            Some((_, Goal::Hint, _)) => span("· looking for a hint", FAINT),
            None if self.contest.claimable().is_some() => span("(press c)", WARNING),
            None => span("", FAINT),
        };
        Line::from(vec![span(&self.contest.status(), style), aside])
    }
}

impl Screen for Play {
    fn draw(&mut self, buffer: &mut Buffer) {
        let (contest, game) = (&self.contest, self.contest.game());
        let mut diagram = screen::diagram(game);
        if let Some(from) = self.hand.picked {
            diagram = diagram.with_moves_from(contest.position(), from);
        } else if let Some(mv) = self.hint {
            diagram = diagram.marked(mv.from(), Mark::Chosen).marked(mv.to(), Mark::Destination);
        }
        let name = |side: Color| match contest.name(side) {
            Some(name) => format!("{side}: {name}"),
            None if contest.lone_human() == Some(side) => format!("{side}: you"),
            None => side.to_string(),
        };
        let saved = contest.save_name().map(|name| {
            format!("  {name}{}", if contest.is_unsaved() { " (changed)" } else { "" })
        });
        let scene = Scene {
            game,
            diagram,
            cursor: Some(self.hand.cursor).filter(|_| self.has_begun && game.ending().is_none()),
            title: Line::from(vec![
                span("pgnkit", STRONG),
                span(&saved.unwrap_or_default(), FAINT),
            ]),
            names: Color::BOTH.map(name),
            status: self.status(),
            message: self.message.iter().cloned().collect(),
            prompt: self.prompt.as_ref().map(|(prompt, _)| prompt),
            keys: match () {
                () if self.menu.is_some() => {
                    &[("↑↓", "move"), ("Enter", "choose"), ("Esc", "back")]
                }
                () if self.prompt.is_some() => &[("Enter", "done"), ("Esc", "cancel")],
                () => KEYS,
            },
        };
        self.stage.draw(scene, buffer);
        if let Some(menu) = &mut self.menu {
            menu.draw(self.stage.side, &self.stage.look, buffer);
        }
        self.stage.look.reduce(buffer);
    }

    fn take(&mut self, input: Input) {
        if let Some(mut menu) = self.menu.take() {
            match menu.take(input) {
                Choice::Made(action) => self.act(action),
                Choice::Cancelled => self.act(Action::Back),
                Choice::Pending => self.menu = Some(menu),
            }
        } else if let Some((mut prompt, question)) = self.prompt.take() {
            match prompt.take(input) {
                Typed::Entered => self.answer(question, prompt.text.trim()),
                Typed::Cancelled => self.act(Action::Back),
                Typed::Pending => self.prompt = Some((prompt, question)),
            }
        } else {
            match input {
                Input::Key(key) => self.press(key),
                Input::Press(at) => self.click(at),
                Input::Release(at) => self.release(at),
                Input::Wheel(lines) => self.stage.moves.scroll(2 * lines),
                Input::Control(_) => {}
            }
        }
    }

    fn tick(&mut self) -> bool {
        // The game stands still under a menu, so that what is saved is what was seen.
        if self.menu.is_some() || !matches!(self.prompt, None | Some((_, Question::Command))) {
            return false;
        }
        let pace =
            if self.contest.players.contains(&Player::Human) { Duration::ZERO } else { PACE };
        let is_due = |(thought, _, began): &mut (Thought, Goal, Instant)| {
            thought.is_finished() && began.elapsed() >= pace
        };
        if let Some((thought, goal, _)) = self.thought.take_if(is_due) {
            self.conclude(thought, goal);
        }
        if self.thought.is_none() && self.menu.is_none() && self.contest.awaits_computer() {
            self.thought = Some((self.contest.think(), Goal::Reply, Instant::now()));
        }
        self.thought.is_some()
    }

    fn is_closed(&self) -> bool {
        self.is_closed
    }
}
