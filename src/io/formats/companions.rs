//! Which files belong to a ChessBase base. The page for a browser includes this file too.

use std::collections::HashMap;

/// Whether ChessBase keeps a file with this suffix, in small letters, beside a `.cbh` file.
fn is_companion(suffix: &str) -> bool {
    let holds_own_games = matches!(suffix, "cbf" | "cbh" | "cbone" | "cbv" | "cbz" | "csv");
    suffix.starts_with('c') && !holds_own_games || matches!(suffix, "flags" | "ini" | "pgi")
}

/// Gives each `.cbh` file the other files of its base, which leave the list.
pub(crate) fn with_companions<T>(files: Vec<T>, name: impl Fn(&T) -> String) -> Vec<(T, Vec<T>)> {
    let stem_if = |file: &T, is_wanted: fn(&str) -> bool| {
        let name = name(file);
        let (stem, suffix) = name.rsplit_once('.')?;
        is_wanted(&suffix.to_ascii_lowercase()).then(|| stem.to_lowercase())
    };
    let base = |file: &T| stem_if(file, |suffix| suffix == "cbh");
    let mut by_stem: HashMap<_, _> =
        files.iter().filter_map(base).map(|it| (it, Vec::new())).collect();
    let mut others = Vec::new();
    for file in files {
        match stem_if(&file, is_companion).and_then(|stem| by_stem.get_mut(&stem)) {
            Some(companions) => companions.push(file),
            None => others.push(file),
        }
    }
    let with_own = |file: T| {
        let companions = base(&file).and_then(|stem| by_stem.remove(&stem));
        (file, companions.unwrap_or_default())
    };
    others.into_iter().map(with_own).collect()
}
