//! A pool of engines that analyse whole games, first come first served.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, Once, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Error, Result, anyhow, bail};

use super::program::{EngineProgram, Purpose};
use super::uci::{Engine, Limit};
use crate::base::chess::{Color, Move, Position, Role};
use crate::knowledge::columns::{GameAnalysis, LastAnalysis};
use crate::running::io::say;

#[derive(Clone)]
pub(crate) struct EngineSettings {
    pub program: EngineProgram,
    pub limit: Limit,
}

/// Which positions of a game are searched.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub each_position: bool,
    pub last_position: bool,
}

/// One game to analyse.
struct Task {
    start: Position,
    moves: Vec<Move>,
    wanted: Wanted,
    reply: Sender<Result<GameAnalysis>>,
}

/// The analysis of a game, when it is done.
pub(crate) struct Pending(Option<Receiver<Result<GameAnalysis>>>);

impl Pending {
    /// The analysis is empty for a game that no engine can play.
    pub fn wait(self) -> Result<GameAnalysis> {
        self.0.map_or(Ok(GameAnalysis::default()), |reply| {
            reply.recv().context("the engine's thread has ended")?
        })
    }
}

/// What the threads of the pool have in common.
struct Shared {
    settings: EngineSettings,
    tasks: Mutex<Receiver<Task>>,
    /// The engine that was started to see if it works, until a thread takes it.
    first: Mutex<Option<Engine>>,
    stop: AtomicBool,
    /// Why the run is ending.
    failure: OnceLock<String>,
    short_search_warning: Once,
}

/// Each thread has one process, which it starts for its first game. Dropping this ends them all.
pub(crate) struct Engines {
    shared: Arc<Shared>,
    queue: Option<Sender<Task>>,
    threads: Vec<JoinHandle<()>>,
}

impl Engines {
    pub fn start(settings: &EngineSettings, count: usize) -> Result<Self> {
        let (queue, tasks) = mpsc::channel();
        let shared = Arc::new(Shared {
            settings: settings.clone(),
            tasks: Mutex::new(tasks),
            first: Mutex::new(Some(Engine::start(&settings.program, Purpose::Analysis)?)),
            stop: AtomicBool::new(false),
            failure: OnceLock::new(),
            short_search_warning: Once::new(),
        });
        let mut engines = Self { shared, queue: Some(queue), threads: Vec::new() };
        for _ in 0..count.min(1_024) {
            let shared = Arc::clone(&engines.shared);
            let thread = thread::Builder::new().spawn(move || shared.serve());
            engines.threads.push(thread.context("can't start a thread for each engine")?);
        }
        Ok(engines)
    }

    /// Puts a game in the queue. `start` is none for a variant, which engines can't analyse.
    pub fn analyse(
        &self,
        start: Option<Position>,
        moves: Vec<Move>,
        mut wanted: Wanted,
    ) -> Pending {
        wanted.each_position &= !moves.is_empty();
        let has_work = wanted.each_position || wanted.last_position;
        let start = start.filter(|start| has_work && has_possible_material(start));
        Pending(start.zip(self.queue.as_ref()).map(|(start, queue)| {
            let (reply, receiver) = mpsc::channel();
            // If no thread is left to take the task, `wait` reports that.
            let _ = queue.send(Task { start, moves, wanted, reply });
            receiver
        }))
    }

    /// Fails all games that are still waiting, since the run is over.
    pub fn give_up(&self, cause: &Error) {
        self.shared.give_up(cause);
    }
}

impl Drop for Engines {
    fn drop(&mut self) {
        self.shared.give_up(&anyhow!("the run has ended"));
        self.queue = None;
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}

impl Shared {
    fn serve(&self) {
        let next = || self.tasks.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
        let mut engine = None;
        while let Some(task) = next() {
            let analyses = self.analyse(&mut engine, &task);
            if let Err(error) = &analyses {
                self.give_up(error);
            }
            let _ = task.reply.send(analyses);
        }
    }

    fn analyse(&self, engine: &mut Option<Engine>, task: &Task) -> Result<GameAnalysis> {
        self.ensure_running()?;
        let engine = match engine {
            Some(engine) => engine,
            None => {
                let first = self.first.lock().unwrap_or_else(PoisonError::into_inner).take();
                let start = || Engine::start(&self.settings.program, Purpose::Analysis);
                engine.insert(first.map_or_else(start, Ok)?)
            }
        };
        let search = |engine: &mut Engine, plies| {
            let analysis =
                engine.search(&task.start, &task.moves[..plies], self.settings.limit, &self.stop);
            // A search that was stopped is not the one that was asked for.
            self.ensure_running().and(analysis)
        };
        let mut analyses = GameAnalysis::default();
        if task.wanted.each_position {
            engine.new_game()?;
            let plies = (0..=task.moves.len()).map(|plies| search(engine, plies));
            analyses.plies = plies.collect::<Result<_>>()?;
        }
        if task.wanted.last_position {
            // A fresh search gives the same cells whichever other columns are chosen.
            engine.new_game()?;
            let analysis = search(engine, task.moves.len())?;
            let mut position = task.start.clone();
            task.moves.iter().for_each(|&mv| position.play(mv));
            analyses.last =
                Some(LastAnalysis { position, analysis, is_start: task.moves.is_empty() });
        }
        if engine.has_cut_a_search_short() {
            self.short_search_warning.call_once(|| {
                say(format!(
                    "the engine {} made no progress in a search and was stopped, so some \
                     evaluations are less deep than was asked",
                    self.settings.program.path.display()
                ));
            });
        }
        Ok(analyses)
    }

    fn ensure_running(&self) -> Result<()> {
        match self.failure.get() {
            Some(failure) => bail!("{failure}"),
            None => Ok(()),
        }
    }

    fn give_up(&self, cause: &Error) {
        self.failure.get_or_init(|| format!("{cause:#}"));
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// Engines take for granted that a game could have led to the position, and crash otherwise.
fn has_possible_material(position: &Position) -> bool {
    Color::BOTH.into_iter().all(|color| {
        let count = |role| position.board().pieces(color, role).len();
        let usual = [(Role::Queen, 1), (Role::Rook, 2), (Role::Bishop, 2), (Role::Knight, 2)];
        let promoted: u32 =
            usual.iter().map(|&(role, usual)| count(role).saturating_sub(usual)).sum();
        count(Role::Pawn) + promoted <= 8
    })
}
