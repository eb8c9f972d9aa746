//! Finding games by the words in their tags, on another thread.

use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Library, NAP, lock};
use crate::pgn::{TagName, Tags};

const SEARCHED: [TagName; 11] = [
    TagName::White,
    TagName::Black,
    TagName::Event,
    TagName::Site,
    TagName::Date,
    TagName::UtcDate,
    TagName::Result,
    TagName::Eco,
    TagName::Opening,
    TagName::Variant,
    TagName::Fen,
];

#[derive(Default)]
pub(in crate::tui) struct Hits {
    /// Ascending.
    pub games: Vec<usize>,
    pub is_complete: bool,
}

/// A search that is under way or done. Dropping it calls it off.
pub(in crate::tui) struct Search {
    pub query: String,
    hits: Arc<Mutex<Hits>>,
}

impl Search {
    /// For the games that have each word of `query` somewhere in their main tags.
    pub fn start(library: &Library, query: &str) -> Self {
        let mut words = String::new();
        fold(query, &mut words);
        let hits = Arc::<Mutex<Hits>>::default();
        let (library, wanted) = (library.clone(), Arc::downgrade(&hits));
        thread::spawn(move || {
            let (mut replayer, mut text, mut page) = (library.replayer(), String::new(), 0);
            while let Some(hits) = wanted.upgrade() {
                let catalogue = library.catalogue();
                let (is_there, is_complete) = (page < catalogue.pages.len(), catalogue.is_complete);
                drop(catalogue);
                if !is_there && is_complete {
                    return lock(&hits).is_complete = true;
                } else if !is_there {
                    thread::sleep(NAP);
                    continue;
                }
                let searched = library.leaf_through(page, &mut replayer, |number, games, _| {
                    if has_words(games.tags(), &words, &mut text) {
                        lock(&hits).games.push(number);
                    }
                });
                let failure = searched.err().map(|error| format!("temporary file: {error}"));
                library.catalogue().failures.extend(failure);
                page += 1;
            }
        });
        Self { query: query.to_owned(), hits }
    }

    pub fn hits(&self) -> MutexGuard<'_, Hits> {
        lock(&self.hits)
    }
}

fn has_words(tags: Tags, words: &str, text: &mut String) -> bool {
    text.clear();
    for value in SEARCHED.into_iter().filter_map(|name| tags.value(name)) {
        fold(&value, text);
        text.push(' ');
    }
    // As the list shows it.
    text.extend(tags.date().map(|date| date.to_string()));
    words.split_whitespace().all(|word| text.contains(word))
}

/// Appends `text` in small letters without accents.
fn fold(text: &str, out: &mut String) {
    if text.is_ascii() {
        out.extend(text.chars().map(|c| c.to_ascii_lowercase()));
    } else {
        out.extend(text.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase));
    }
}
