//! One object of JSON as a row of a table.

use std::borrow::Cow;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::sources::table::is_count;

/// An object that lies deeper in a record is one cell.
const DEEPEST_COLUMN: usize = 4;

/// The name of a member.
#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

/// The members of an object, in their order, each with the text of its value.
pub(super) struct Object<'a>(pub Vec<(Cow<'a, str>, &'a str)>);

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(json: D) -> Result<Self, D::Error> {
        struct Members;

        impl<'a> Visitor<'a> for Members {
            type Value = Object<'a>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Object<'a>, M::Error> {
                let mut members = Vec::with_capacity(20);
                while let Some((Key(key), value)) = map.next_entry::<_, &RawValue>()? {
                    members.push((key, value.get()));
                }
                Ok(Object(members))
            }
        }

        json.deserialize_map(Members)
    }
}

impl<'a> Object<'a> {
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().rfind(|member| member.0 == key).map(|member| member.1)
    }
}

/// The cell for a value. A string loses its quotes and escapes, and a list of strings becomes its
/// values with spaces between them.
pub(super) fn cell(value: &str) -> Cow<'_, str> {
    match value.as_bytes() {
        b"null" | b"[]" => "".into(),
        [b'"', .., b'"'] => {
            let inside = &value[1..value.len() - 1];
            // Half of a surrogate pair is no text, and is kept as it is written.
            let unescaped = inside.contains('\\').then(|| serde_json::from_str(value).ok());
            unescaped.flatten().map_or(inside.into(), Cow::Owned)
        }
        [b'[', rest @ ..] if rest.trim_ascii_start().starts_with(b"\"") => {
            let words = serde_json::from_str::<Vec<Key>>(value);
            let joined = |words: Vec<Key>| Vec::from_iter(words.iter().map(|it| &*it.0)).join(" ");
            words.map_or(value.into(), |words| joined(words).into())
        }
        _ => value.into(),
    }
}

/// A record's cells. A member of an inner object has its path as its title, as in `clock_initial`.
#[derive(Default)]
pub(super) struct Row<'a> {
    /// All that the row's layout depends on. Each title has `#` before it if its cell is a count of
    /// moves and else a space, and a NUL after it.
    pub shape: String,
    pub cells: Vec<Cow<'a, str>>,
    /// The text of each cell's value and, if its title is one of moves, whether it is a count.
    pub values: Vec<(&'a str, Option<bool>)>,
    path: String,
}

impl<'a> Row<'a> {
    pub fn fill(&mut self, record: &Object<'a>) {
        self.shape.clear();
        self.cells.clear();
        self.values.clear();
        self.add(record, 0);
    }

    fn add(&mut self, object: &Object<'a>, depth: usize) {
        /// A longer key is cut, since it is repeated in the title of each member under it.
        const LONGEST_KEY: usize = 64;

        let path_len = self.path.len();
        for &(ref key, value) in &object.0 {
            let key = &key[..key.floor_char_boundary(LONGEST_KEY)];
            let key = if key.contains('\0') { "" } else { key };
            let is_object = value.starts_with('{') && depth < DEEPEST_COLUMN;
            if let Some(Ok(inner)) = is_object.then(|| serde_json::from_str(value)) {
                if depth > 0 || !matches!(key, "tags" | "headers") {
                    self.path.extend([key, "_"]);
                }
                self.add(&inner, depth + 1);
                self.path.truncate(path_len);
            } else {
                let cell = cell(value);
                let counts = (path_len == 0 && is_count(key, "1")).then(|| is_count(key, &cell));
                self.values.push((value, counts));
                self.shape.push(if counts == Some(true) { '#' } else { ' ' });
                self.shape.push_str(&self.path);
                self.shape.push_str(key);
                self.shape.push('\0');
                self.cells.push(cell);
            }
        }
    }

    /// Each column's title, and whether its cell is a count of moves.
    pub fn columns(&self) -> (Vec<String>, Vec<bool>) {
        let columns = self.shape.split_terminator('\0');
        columns.map(|column| (column[1..].trim().to_owned(), column.starts_with('#'))).unzip()
    }
}
