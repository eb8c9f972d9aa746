//! The list of players to rename.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, bail};

use crate::running::io::decode;

/// Reads a CSV with an old and a new name on each line.
pub(crate) fn read_renamings(path: &Path) -> anyhow::Result<HashMap<String, String>> {
    let name = path.display();
    let bytes = fs::read(path).with_context(|| name.to_string())?;
    let decoded = decode(&bytes);
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(decoded.text().as_bytes());
    let mut renamings = HashMap::new();
    for row in reader.into_records() {
        let row = row.with_context(|| name.to_string())?;
        let line = row.position().map_or(1, csv::Position::line);
        let (old, new) = match row.iter().collect::<Vec<_>>()[..] {
            [""] | ["", ""] => continue,
            [old, new] if !old.is_empty() && !new.is_empty() => (old, new),
            _ => bail!(
                "{name}:{line}: expected an old and a new name, as in Tal M,\"Tal, Mikhail\" \
                 (a name with a comma needs its quotes, and no space before them)"
            ),
        };
        if let Some(other) = renamings.insert(old.to_owned(), new.to_owned())
            && other != new
        {
            bail!("{name}:{line}: `{old}` is renamed to both `{other}` and `{new}`");
        }
    }
    Ok(renamings)
}
