//! Talking to a chess engine over the Universal Chess Interface.

mod process;
#[cfg(all(test, unix))]
mod tests;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow};

use crate::base::chess::{Move, Notation, Position, Rules};
use crate::knowledge::search::{Analysis, Score};
use process::{Heard, Process};

/// Lines in answer to one command. The deepest search writes a quarter of this.
const FLOOD: u32 = 200_000;

/// When a search ends. Only depth and nodes give the same result each time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Depth(u32),
    Nodes(u64),
    Time(Duration),
}

/// A running engine. Its process, and any that it started, end when this is dropped or when
/// pgnkit ends in any way. After an error it is of no more use.
pub(crate) struct Engine {
    process: Process,
    program: PathBuf,
    name: Option<String>,
    patience: Duration,
    /// Whether `UCI_Chess960` is on, if the engine has that option.
    chess960: Option<bool>,
    /// How many `isready` have had no answer yet.
    unanswered: u32,
    /// Since the last command that asks for an answer.
    lines_heard: u32,
    last_words: String,
}

impl Engine {
    /// Enough for an engine to load its network on a busy machine.
    pub const PATIENCE: Duration = Duration::from_secs(15);

    /// Starts `program`, a path or a name in `PATH`. It has `patience` to answer each question.
    pub fn start(program: &Path, patience: Duration) -> Result<Self> {
        let process = Process::start(program)
            .with_context(|| format!("the engine {} can't be started", program.display()))?;
        let mut engine = Self {
            process,
            program: program.to_owned(),
            name: None,
            patience,
            chess960: None,
            unanswered: 0,
            lines_heard: 0,
            last_words: String::new(),
        };
        engine.shake_hands().map_err(|error| anyhow!("{error}; is it a UCI engine?"))?;
        engine.new_game()?;
        Ok(engine)
    }

    /// What the engine calls itself, or else its path.
    pub fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.program.display().to_string())
    }

    /// Has the engine forget all earlier searches, so that they can't change the next ones.
    pub fn new_game(&mut self) -> Result<()> {
        self.process.tell("ucinewgame");
        self.synchronize()
    }

    /// Searches the position after `moves`. Setting `stop` asks for the result so far.
    pub fn search(
        &mut self,
        start: &Position,
        moves: &[Move],
        limit: Limit,
        stop: &AtomicBool,
    ) -> Result<Analysis> {
        let (command, position) = position_command(start, moves);
        if !position.has_legal_move() {
            // Engines disagree on what to answer here, and some crash.
            let score = if position.is_check() { Score::Mate(0) } else { Score::Centipawns(0) };
            return Ok(Analysis { score: Some(score), best: None });
        }
        self.set_chess960(start.is_chess960())?;
        self.process.tell(&command);
        self.process.tell(&match limit {
            Limit::Depth(depth) => format!("go depth {depth}"),
            Limit::Nodes(nodes) => format!("go nodes {nodes}"),
            Limit::Time(time) => format!("go movetime {}", time.as_millis().max(1)),
        });
        let (score, answer) = self.await_best_move(limit, stop)?;
        let mut legal = position.legal_moves().into_iter();
        match legal.find(|&mv| Notation::Uci.spell(&position, mv).eq_ignore_ascii_case(&answer)) {
            Some(mv) => Ok(Analysis { score, best: Some(mv) }),
            None => {
                Err(self.fault(format!("chose `{answer:.20}`, not a legal move in {position}")))
            }
        }
    }

    fn shake_hands(&mut self) -> Result<()> {
        self.process.tell("uci");
        let asked = self.process.clock();
        loop {
            let line = self.answer("uci", asked)?;
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["uciok"] => return Ok(()),
                ["uci"] => return Err(self.fault("only repeats what it is told")),
                ["id", "name", ref name @ ..] => self.name = Some(name.join(" ")),
                ["option", "name", "UCI_Chess960", ..] => self.chess960 = Some(false),
                // Several threads race each other, and give another result each time.
                ["option", "name", "Threads", "type", ..] => {
                    self.process.tell("setoption name Threads value 1");
                }
                _ => {}
            }
        }
    }

    fn set_chess960(&mut self, wanted: bool) -> Result<()> {
        match self.chess960 {
            None if wanted => Err(self.fault("does not play Chess960")),
            Some(now) if now != wanted => {
                self.chess960 = Some(wanted);
                self.process.tell(&format!("setoption name UCI_Chess960 value {wanted}"));
                self.synchronize()
            }
            _ => Ok(()),
        }
    }

    fn ask_if_ready(&mut self) {
        self.process.tell("isready");
        self.unanswered += 1;
    }

    fn synchronize(&mut self) -> Result<()> {
        self.ask_if_ready();
        self.lines_heard = 0;
        let asked = self.process.clock();
        while self.unanswered > 0 {
            self.answer("isready", asked)?;
        }
        Ok(())
    }

    fn await_best_move(
        &mut self,
        limit: Limit,
        stop: &AtomicBool,
    ) -> Result<(Option<Score>, String)> {
        self.lines_heard = 0;
        let began = self.process.clock();
        let (mut heard, mut stopped, mut score) = (began, None, None);
        // An engine can answer `isready` and yet never search, so it must report now and then.
        let mut report_due = 3 * self.patience;
        loop {
            let overdue = match limit {
                Limit::Time(time) => self.since(began) > time + self.patience,
                _ if self.since(began) <= report_due => false,
                _ => return Err(self.fault("has stalled: it is awake, but reports no search")),
            };
            if stopped.is_none() && (overdue || stop.load(Ordering::Relaxed)) {
                self.process.tell("stop");
                stopped = Some(self.process.clock());
            }
            let line = match stopped {
                Some(asked) => self.answer("stop", asked)?,
                None if self.unanswered > 0 => self.answer("isready", heard)?,
                None => self.next_line()?,
            };
            let mut words = line.split_whitespace();
            match words.next() {
                Some("bestmove") => return Ok((score, words.next().unwrap_or("").to_owned())),
                Some("info") if words.next() != Some("string") => {
                    score = exact_score(&line).or(score);
                    // Each depth takes a few times as long as all before it.
                    report_due = 20 * (self.since(began) + self.patience);
                    heard = self.process.clock();
                }
                Some(_) => heard = self.process.clock(),
                None if self.unanswered == 0 && self.since(heard) > self.patience / 4 => {
                    self.ask_if_ready();
                    heard = self.process.clock();
                }
                None => {}
            }
        }
    }

    /// The next line, unless the answer to `question` is overdue.
    fn answer(&mut self, question: &str, asked: Duration) -> Result<String> {
        if self.since(asked) > self.patience {
            let seconds = self.patience.as_secs_f32();
            let what = format!("has stalled: no answer to `{question}` in {seconds} seconds");
            return Err(self.fault(what));
        }
        self.next_line()
    }

    fn since(&self, then: Duration) -> Duration {
        self.process.clock() - then
    }

    /// The next line of output, or an empty one after a short silence.
    fn next_line(&mut self) -> Result<String> {
        let (line, is_answer) = match self.process.listen() {
            Heard::Line(line) => (line, true),
            Heard::Complaint(line) => (line, false),
            Heard::Silence => return Ok(String::new()),
            Heard::End => return Err(self.obituary()),
        };
        self.lines_heard += 1;
        if self.lines_heard > FLOOD {
            return Err(self.fault("floods its output and gives no answer"));
        }
        if line == "readyok" {
            self.unanswered = self.unanswered.saturating_sub(1);
        } else if !line.is_empty() && (!is_answer || line.starts_with("info string")) {
            self.last_words.clone_from(&line);
        }
        Ok(if is_answer { line } else { String::new() })
    }

    fn obituary(&mut self) -> Error {
        let mut what = match self.process.status() {
            Some(status) => format!("ended without an answer ({status})"),
            None => "closed its output without an answer".to_owned(),
        };
        if !self.last_words.is_empty() {
            what += &format!(", after saying `{:.200}`", self.last_words);
        }
        self.fault(what)
    }

    fn fault(&self, what: impl Display) -> Error {
        anyhow!("the engine {} {what}", self.program.display())
    }
}

/// The command that sets up the position after `moves`, and that position.
fn position_command(start: &Position, moves: &[Move]) -> (String, Position) {
    let (mut position, mut fen, mut played) = (start.clone(), start.fen(), String::new());
    for &mv in moves {
        played.push_str(if played.is_empty() { " moves " } else { " " });
        Notation::Uci.write_unmarked(&position, mv, &mut played);
        position.play(mv);
        // Engines stop reading at a null move, so the game starts again after it.
        if mv.is_null() {
            (fen, played) = (position.fen(), String::new());
        }
    }
    (format!("position fen {fen}{played}"), position)
}

/// The score in an `info` line, unless it is only a bound or belongs to a second-best line.
fn exact_score(info: &str) -> Option<Score> {
    let words: Vec<_> = info.split_whitespace().take_while(|&word| word != "string").collect();
    let after = |key| words.iter().position(|&word| word == key).map(|at| &words[at + 1..]);
    let is_bound = words.iter().any(|word| matches!(*word, "lowerbound" | "upperbound"));
    if is_bound || after("multipv").is_some_and(|rest| rest.first() != Some(&"1")) {
        return None;
    }
    match after("score")? {
        ["cp", value, ..] => value.parse().ok().map(Score::Centipawns),
        ["mate", moves, ..] => moves.parse().ok().map(Score::Mate),
        _ => None,
    }
}
