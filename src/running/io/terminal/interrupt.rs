//! Cleaning up on Ctrl-C or a request to terminate.

use std::sync::{Mutex, Once};

use crate::running::io::lock::lock;

type Cleanup = Box<dyn Fn() + Send>;

static CLEANUPS: Mutex<Vec<Cleanup>> = Mutex::new(Vec::new());

/// Registers `cleanup` to be called if the process is interrupted, before it exits with status 130.
/// A process can have only one handler, so all code that needs one uses this function.
pub(crate) fn on_interrupt(cleanup: impl Fn() + Send + 'static) {
    static INSTALL: Once = Once::new();
    lock(&CLEANUPS).push(Box::new(cleanup));
    INSTALL.call_once(|| {
        let under_nohup = ignore_hangups();
        // Without a handler the work can still be done. An interrupt then leaves a temporary file
        // behind.
        let _ = ctrlc::set_handler(|| {
            super::progress::clear_screen();
            lock(&CLEANUPS).iter().for_each(|cleanup| cleanup());
            std::process::exit(130);
        });
        // ctrlc also handles SIGHUP, even under `nohup`, so that signal is ignored again.
        if under_nohup {
            ignore_hangups();
        }
    });
}

/// Ignores SIGHUP, and returns whether it was ignored already.
#[cfg(unix)]
fn ignore_hangups() -> bool {
    // SAFETY: ignoring a signal runs no code.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangups() -> bool {
    false
}
