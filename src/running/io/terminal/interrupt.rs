//! Tidying up on Ctrl-C or a request to terminate.

use std::sync::{Mutex, Once};

use crate::running::io::lock::lock;

type Tidy = Box<dyn Fn() + Send>;

static TIDIES: Mutex<Vec<Tidy>> = Mutex::new(Vec::new());

/// Has `tidy` called if the process is interrupted, before it exits with status 130. A process can
/// have only one handler, so all that needs one goes through here.
pub(crate) fn on_interrupt(tidy: impl Fn() + Send + 'static) {
    static INSTALL: Once = Once::new();
    lock(&TIDIES).push(Box::new(tidy));
    INSTALL.call_once(|| {
        let under_nohup = ignore_hangups();
        // Without a handler the work can still be done, and no file is lost but a temporary one.
        let _ = ctrlc::set_handler(|| {
            super::progress::clear_screen();
            lock(&TIDIES).iter().for_each(|tidy| tidy());
            std::process::exit(130);
        });
        // ctrlc takes hang-ups over even where they were ignored.
        if under_nohup {
            ignore_hangups();
        }
    });
}

/// Returns whether they were ignored already.
#[cfg(unix)]
fn ignore_hangups() -> bool {
    // SAFETY: ignoring a signal runs no code.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangups() -> bool {
    false
}
