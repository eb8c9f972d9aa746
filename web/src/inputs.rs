//! The user's files and options, as a command's arguments.

#[path = "../../src/io/formats/companions.rs"]
mod companions;

use std::io;

use serde::Deserialize;

use companions::with_companions;

#[derive(Deserialize)]
pub struct Inputs {
    files: Vec<String>,
    /// As they would be typed in a shell.
    options: String,
}

impl Inputs {
    /// The files that are named to a command. The others belong to a ChessBase base.
    pub fn names(&self) -> Vec<&str> {
        let files = with_companions(self.files.iter().collect(), |&name| name.clone());
        files.into_iter().map(|(name, _)| name.as_str()).collect()
    }

    /// The job's `own` options, then the user's, and then the inputs.
    pub fn arguments(&self, own: &[&str]) -> io::Result<Vec<String>> {
        let options = shell_words::split(&self.options)
            .map_err(|error| io::Error::other(format!("the options can't be read: {error}")))?;
        let own = own.iter().map(|&option| option.into());
        Ok(own.chain(options).chain(self.names().into_iter().map(path)).collect())
    }
}

/// A file's name in a form that can't be taken for an option.
pub fn path(name: &str) -> String {
    if name.starts_with('-') { format!("./{name}") } else { name.into() }
}
