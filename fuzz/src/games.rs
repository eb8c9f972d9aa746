//! Any bytes as a file of games.

use std::cell::RefCell;

use crate::replay::Replayer;
use crate::survey;

thread_local! {
    static REPLAYER: RefCell<Replayer> = RefCell::new(survey::strict_replayer());
}

/// Reading never panics, every span is sound, and cutting changes nothing.
pub fn pgn(bytes: &[u8]) {
    REPLAYER.with_borrow_mut(|replayer| {
        let whole = survey::uncut(bytes, replayer);
        // A short input is only ever cut before a `{`.
        if bytes.contains(&b'{')
            && let Some((parts, 2..)) = survey::cut(bytes, 1 + bytes.len() % 61, replayer)
        {
            assert_eq!(parts, whole);
        }
    });
}
