//! An engine's process and its pipes. Nothing here blocks for long.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

/// Longer lines arrive in pieces, so that memory is bounded whatever the program writes.
const LONGEST_LINE: u64 = 16 * 1024;
/// The longest that `receive` waits, so that its caller can look at clocks and flags.
const TICK: Duration = Duration::from_millis(20);
/// How long a program gets to end by itself.
const EXIT_WAIT: Duration = Duration::from_millis(250);

pub(super) enum Received {
    /// A line on standard output.
    Output(String),
    /// A line on standard error.
    ErrorOutput(String),
    /// No line has come for a moment.
    Nothing,
    /// The program has closed both pipes.
    End,
}

pub(super) struct Process {
    child: Child,
    group_killer: Option<Child>,
    commands: Sender<String>,
    output: Receiver<Received>,
    clock: Duration,
    last_received: Instant,
}

impl Process {
    pub fn start(program: &Path, args: &[OsString]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group_killer = start_group_killer(&mut command);
        let child = command.spawn().inspect_err(|_| kill_group(&mut group_killer))?;
        let (commands, unsent) = mpsc::channel::<String>();
        let (sender, output) = mpsc::sync_channel(256);
        let mut process = Self {
            child,
            group_killer,
            commands,
            output,
            clock: Duration::ZERO,
            last_received: Instant::now(),
        };

        let child = &mut process.child;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three were piped");
        // A program that reads nothing would block a writer, so writing has a thread too.
        thread::Builder::new()
            .spawn(move || unsent.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        relay(stdout, Received::Output, sender.clone())?;
        relay(stderr, Received::ErrorOutput, sender)?;
        Ok(process)
    }

    pub fn send(&self, command: &str) {
        // If the program has gone, `receive` says so.
        let _ = self.commands.send(format!("{command}\n"));
    }

    /// The time spent waiting for the program. It stands still while pgnkit is suspended, as by
    /// Ctrl-Z, since the program is not to blame for that delay.
    pub fn clock(&self) -> Duration {
        self.clock
    }

    pub fn receive(&mut self) -> Received {
        let received = self.output.recv_timeout(TICK);
        let before = std::mem::replace(&mut self.last_received, Instant::now());
        self.clock += (self.last_received - before).min(2 * TICK);
        match received {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => Received::Nothing,
            Err(RecvTimeoutError::Disconnected) => Received::End,
        }
    }

    /// How the program ended, if it has or does so in a moment.
    pub fn status(&mut self) -> Option<ExitStatus> {
        let since = Instant::now();
        while since.elapsed() < EXIT_WAIT && matches!(self.child.try_wait(), Ok(None)) {
            thread::sleep(Duration::from_millis(2));
        }
        self.child.try_wait().ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        self.status();
        kill_group(&mut self.group_killer);
        // These fail only for a process that has gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Starts a thread that passes each line of `pipe` on to `sender`.
fn relay(
    pipe: impl Read + Send + 'static,
    kind: fn(String) -> Received,
    sender: SyncSender<Received>,
) -> io::Result<()> {
    let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
    let relay = move || {
        while matches!(pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line), Ok(1..))
            && sender.send(kind(String::from_utf8_lossy(&line).trim().to_owned())).is_ok()
        {
            line.clear();
        }
    };
    thread::Builder::new().spawn(relay).map(drop)
}

/// Starts a shell in a new process group, and has `engine` join it. The shell kills that group
/// when its input closes, which happens however pgnkit ends, even by SIGKILL. That needs no
/// signal handler, and it reaches the children of a wrapper script.
#[cfg(unix)]
fn start_group_killer(engine: &mut Command) -> Option<Child> {
    use std::os::unix::process::CommandExt;

    let mut shell = Command::new("/bin/sh");
    // The group is named by the shell's own id, so the signal can reach no other.
    shell.args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL -- -$$"]).process_group(0);
    let group_killer =
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?;
    engine.process_group(group_killer.id().cast_signed());
    Some(group_killer)
}

#[cfg(not(unix))]
fn start_group_killer(_engine: &mut Command) -> Option<Child> {
    None
}

fn kill_group(group_killer: &mut Option<Child>) {
    if let Some(mut group_killer) = group_killer.take() {
        // `wait` first closes the shell's input, which makes the shell kill the group.
        let _ = group_killer.wait();
    }
}
