//! Reading a pipe in a way that can be given up.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use crate::running::io::formats::readers::{Owned, fill};

/// What a pipe holds on most systems.
const SIP: usize = 64 << 10;
const SIPS_AHEAD: usize = 8;
const PATIENCE: Duration = Duration::from_millis(20);

/// A read from a silent pipe can't be interrupted, and a run waits for its workers. So the pipe is
/// read by a thread that nobody waits for, and a worker waits for that only until it is cancelled.
pub(crate) struct Pump {
    sips: Receiver<io::Result<Vec<u8>>>,
    current: Cursor<Vec<u8>>,
    error: Option<io::Error>,
    cancelled: Arc<AtomicBool>,
}

impl Pump {
    /// `open` runs on the new thread, since opening a named pipe waits for its writer.
    pub(crate) fn start(
        open: impl FnOnce() -> io::Result<Owned> + Send + 'static,
        cancelled: Arc<AtomicBool>,
    ) -> io::Result<Self> {
        let (sender, sips) = sync_channel(SIPS_AHEAD);
        std::thread::Builder::new().spawn(move || {
            if let Err(error) = open().and_then(|pipe| pump(pipe, &sender)) {
                let _ = sender.send(Err(error));
            }
        })?;
        Ok(Self { sips, current: Cursor::default(), error: None, cancelled })
    }
}

fn pump(mut pipe: Owned, sender: &SyncSender<io::Result<Vec<u8>>>) -> io::Result<()> {
    let mut sip = vec![0; SIP];
    loop {
        let (count, end) = fill(&mut pipe, &mut sip, 1);
        if let Some(end) = end {
            return end;
        }
        if sender.send(Ok(sip[..count].to_vec())).is_err() {
            return Ok(());
        }
    }
}

impl Read for Pump {
    /// Gives all that has arrived, and waits only if that is nothing.
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let mut filled = self.current.read(into)?;
        while filled < into.len() && self.error.is_none() {
            match self.sips.recv_timeout(if filled == 0 { PATIENCE } else { Duration::ZERO }) {
                Ok(Ok(sip)) => self.current = Cursor::new(sip),
                Ok(Err(error)) => self.error = Some(error),
                Err(RecvTimeoutError::Timeout) if filled == 0 => {
                    if self.cancelled.load(Ordering::Relaxed) {
                        return Err(io::Error::other("the run was stopped"));
                    }
                }
                Err(_) => break,
            }
            filled += self.current.read(&mut into[filled..])?;
        }
        self.error.take_if(|_| filled == 0).map_or(Ok(filled), Err)
    }
}
