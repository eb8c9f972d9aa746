//! An engine's process and its pipes. Nothing here blocks for long.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

/// Longer lines arrive in pieces, so that memory is bounded whatever the program writes.
const LONGEST_LINE: u64 = 16 * 1024;
/// The longest that `listen` waits, so that its caller can look at clocks and flags.
const TICK: Duration = Duration::from_millis(20);
/// How long a program gets to end by itself.
const GRACE: Duration = Duration::from_millis(250);

pub(super) enum Heard {
    Line(String),
    /// A line on standard error.
    Complaint(String),
    Silence,
    End,
}

pub(super) struct Process {
    child: Child,
    warden: Option<Child>,
    commands: Sender<String>,
    output: Receiver<Heard>,
    clock: Duration,
    last_listened: Instant,
}

impl Process {
    pub fn start(program: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut warden = appoint_warden(&mut command);
        let child = command.spawn().inspect_err(|_| dismiss(&mut warden))?;
        let (commands, unsent) = mpsc::channel::<String>();
        let (heard, output) = mpsc::sync_channel(256);
        let mut process = Self {
            child,
            warden,
            commands,
            output,
            clock: Duration::ZERO,
            last_listened: Instant::now(),
        };

        let child = &mut process.child;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three were piped");
        // A program that reads nothing would block a writer, so writing has a thread too.
        thread::Builder::new()
            .spawn(move || unsent.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        relay(stdout, Heard::Line, heard.clone())?;
        relay(stderr, Heard::Complaint, heard)?;
        Ok(process)
    }

    pub fn tell(&self, command: &str) {
        // If the program has gone, `listen` says so.
        let _ = self.commands.send(format!("{command}\n"));
    }

    /// The time spent listening. It stands still while we are suspended, as by Ctrl-Z, since that
    /// delay is not the program's.
    pub fn clock(&self) -> Duration {
        self.clock
    }

    pub fn listen(&mut self) -> Heard {
        let received = self.output.recv_timeout(TICK);
        let before = std::mem::replace(&mut self.last_listened, Instant::now());
        self.clock += (self.last_listened - before).min(2 * TICK);
        match received {
            Ok(heard) => heard,
            Err(RecvTimeoutError::Timeout) => Heard::Silence,
            Err(RecvTimeoutError::Disconnected) => Heard::End,
        }
    }

    /// How the program ended, if it has or does so in a moment.
    pub fn status(&mut self) -> Option<ExitStatus> {
        let since = Instant::now();
        while since.elapsed() < GRACE && matches!(self.child.try_wait(), Ok(None)) {
            thread::sleep(Duration::from_millis(2));
        }
        self.child.try_wait().ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.tell("quit");
        self.status();
        dismiss(&mut self.warden);
        // These fail only for a process that has gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn relay(
    pipe: impl Read + Send + 'static,
    kind: fn(String) -> Heard,
    heard: SyncSender<Heard>,
) -> io::Result<()> {
    let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
    let relay = move || {
        while matches!(pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line), Ok(1..))
            && heard.send(kind(String::from_utf8_lossy(&line).trim().to_owned())).is_ok()
        {
            line.clear();
        }
    };
    thread::Builder::new().spawn(relay).map(drop)
}

/// Starts a shell in a new process group, and has `engine` join it. The shell kills that group
/// when its input closes, which the system sees to however we end, by SIGKILL too. That needs no
/// signal handler, and it reaches the children of a wrapper script.
#[cfg(unix)]
fn appoint_warden(engine: &mut Command) -> Option<Child> {
    use std::os::unix::process::CommandExt;

    let mut shell = Command::new("/bin/sh");
    // The group is named by the shell's own id, so the signal can reach no other.
    shell.args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL -- -$$"]).process_group(0);
    let warden =
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?;
    engine.process_group(warden.id().cast_signed());
    Some(warden)
}

#[cfg(not(unix))]
fn appoint_warden(_engine: &mut Command) -> Option<Child> {
    None
}

fn dismiss(warden: &mut Option<Child>) {
    if let Some(mut warden) = warden.take() {
        // Waiting closes its input first.
        let _ = warden.wait();
    }
}
