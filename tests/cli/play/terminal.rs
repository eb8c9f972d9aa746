//! The binary on a pseudo-terminal, and what its screen shows.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{BINARY, Scratch};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const END: &str = "\x1b[F";
pub const ESC: &str = "\x1b";

pub struct Terminal {
    master: Box<dyn MasterPty>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// The terminal's modes before the program started.
    modes: String,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn modes(master: &dyn MasterPty) -> String {
    format!("{:?}", master.get_termios().unwrap().local_flags)
}

impl Terminal {
    /// At 80 by 24, with colour and UTF-8.
    pub fn run(scratch: &Scratch, args: &[&str]) -> Self {
        Self::start(scratch, BINARY, args)
    }

    /// The same for a line of shell, in which `$0` is pgnkit.
    pub fn shell(scratch: &Scratch, line: &str) -> Self {
        Self::start(scratch, "/bin/sh", &["-c", line, BINARY])
    }

    fn start(scratch: &Scratch, program: &str, args: &[&str]) -> Self {
        let mut command = CommandBuilder::new(program);
        command.args(args);
        command.cwd(scratch.path(""));
        command.env("HOME", scratch.path(""));
        command.env("XDG_DATA_HOME", scratch.path("data-home"));
        command.env("TERM", "xterm-256color");
        command.env("LC_ALL", "C.UTF-8");
        ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"].iter().for_each(|name| command.env_remove(name));
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let modes = modes(&*pair.master);
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 16 << 10];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let parser = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Self { master: pair.master, child, keyboard, output, parser, modes }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Presses the mouse's button at one place, and lets it go at another.
    pub fn drag(&mut self, (row, column): (u16, u16), to: (u16, u16)) -> &mut Self {
        self.press(&format!(
            "\x1b[<0;{};{}M\x1b[<0;{};{}m",
            column + 1,
            row + 1,
            to.1 + 1,
            to.0 + 1
        ))
    }

    pub fn click(&mut self, at: (u16, u16)) -> &mut Self {
        self.drag(at, at)
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.master.resize(size(columns, rows)).unwrap();
        self
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(_) => panic!("waited in vain for {what} on\n{}", self.text()),
            }
        }
        self
    }

    /// Waits for `text`, whatever the spaces and line breaks in it.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        self.until(text, |terminal| squeezed(&terminal.text()).contains(text))
    }

    /// The row and the column where `text` starts.
    pub fn find(&self, text: &str) -> Option<(u16, u16)> {
        let mut rows = (0..).zip(self.screen().rows(0, u16::MAX));
        rows.find_map(|(row, line)| Some((row, line[..line.find(text)?].chars().count() as u16)))
    }

    /// The middle of a square, by the coordinates around the board.
    pub fn square(&self, name: &str) -> (u16, u16) {
        let (file, rank) = name.split_at(1);
        let rows: Vec<_> = self.screen().rows(0, u16::MAX).collect();
        let is_files =
            |row: &&String| row.split_whitespace().take(8).filter(|it| it.len() == 1).count() == 8;
        let files = rows.iter().filter(is_files).find(|row| row.trim().starts_with(['a', 'h']));
        let row = rows.iter().position(|row| row.split_whitespace().next() == Some(rank));
        (row.unwrap() as u16, files.unwrap().find(file).unwrap() as u16)
    }

    pub fn cell(&self, square: &str) -> &vt100::Cell {
        let (row, column) = self.square(square);
        self.screen().cell(row, column).unwrap()
    }

    pub fn terminate(&mut self) -> &mut Self {
        // SAFETY: this only sends a signal, to a child that has not been waited for.
        unsafe { libc::kill(self.child.process_id().unwrap() as i32, libc::SIGTERM) };
        self
    }

    /// Waits for the end, which must leave the terminal as it was found.
    #[track_caller]
    pub fn exits(&mut self, status: u32) -> &mut Self {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor(), "{}", self.text());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(modes(&*self.master), self.modes);
        assert_eq!(self.child.wait().unwrap().exit_code(), status, "{}", self.text());
        self
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
