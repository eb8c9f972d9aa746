//! The tags that a table's columns give.

use std::borrow::Cow;
use std::collections::HashSet;

use super::values::{dotted_date, filled, plain_number};
use crate::pgn::typed_date::{DateOrder, is_date_tag};
use crate::pgn::{TagName, tag};

/// The lexer takes no tag whose name is much longer.
const LONGEST_NAME: usize = 64;

/// The columns of `analyze` that no game has as tags, since it works them out. A test holds this
/// list to the table of columns, which lies in a higher layer.
const WORKED_OUT: &str = "\
    file game line white_score plies white_checks black_checks white_captures black_captures \
    white_castle black_castle promotions en_passants final_state white_material black_material \
    material_balance final_material final_fen start_fen moves_san moves_uci base_seconds \
    increment_seconds speed end_reason white_acpl black_acpl white_blunders black_blunders book_eco \
    book_opening match_ply player_color player_score opponent opponent_elo has_evals has_clocks \
    month white_accuracy black_accuracy engine_move engine_cp engine_mate solved left_ply left_by \
    expected opening_family warnings error_reason novelty_ply";

/// These columns of `analyze` are tags of an invalid game, since they alone show that its moves stop early.
const ERROR_COLUMNS: [&str; 3] = ["valid", "error", "error_ply"];

/// The values of `end_reason` that the moves don't show.
const STATED_ENDS: [&str; 7] = [
    "resignation",
    "timeout",
    "agreement",
    "forfeit",
    "abandoned",
    "adjudication",
    "rules-infraction",
];

pub(super) struct ColumnTag {
    pub name: String,
    pub known: Option<TagName>,
    pub spelling: Spelling,
    /// A value that says what every game without the tag has.
    usual: &'static str,
}

/// How a cell differs from the value of its tag.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    /// Not at all. A player may be called `None`.
    Literal,
    /// It may have a placeholder such as `NA`, and so may the next two.
    Text,
    Rating,
    Date,
}

impl ColumnTag {
    /// The tag's value for a cell. If it is empty, there is no tag.
    pub fn value<'a>(&self, cell: &'a str, date_order: Option<DateOrder>) -> Cow<'a, str> {
        match self.spelling {
            _ if !self.usual.is_empty() && cell == self.usual => "".into(),
            Spelling::Literal => cell.into(),
            Spelling::Text => filled(cell).into(),
            Spelling::Rating => plain_number(filled(cell)),
            Spelling::Date => dotted_date(filled(cell), date_order).unwrap_or(cell.into()),
        }
    }
}

/// Whether these are all titles of the table of games that `analyze` writes.
pub(super) fn are_from_analyze(titles: &[String]) -> bool {
    titles.iter().all(|title| {
        let is_lower_case = !title.contains(|c: char| c.is_uppercase() || c == ' ');
        is_worked_out(title)
            || ERROR_COLUMNS.contains(&&**title)
            || title.starts_with("tag:")
            || title.starts_with("op:")
            || is_lower_case && standard_tag(title).is_some_and(|tag| tag != TagName::Fen)
    })
}

/// The Termination tag for a game that has none, from its cell of `end_reason`. The result such as
/// `+/-`, the comment or the clock that gave the reason is not in the table.
pub(super) fn termination(end_reason: &str) -> &str {
    if STATED_ENDS.contains(&end_reason) { end_reason } else { "" }
}

fn is_worked_out(title: &str) -> bool {
    WORKED_OUT.split(' ').any(|column| column == title)
}

/// The standard tag that a title such as `white_elo` or `Time Control` stands for.
fn standard_tag(title: &str) -> Option<TagName> {
    TagName::from_name(&title.replace(|c: char| !c.is_alphanumeric(), ""))
}

/// What is settled about a column before its title is looked at.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose<'a> {
    Open,
    /// The user has named its tag.
    Tag(&'a str),
    /// It is left out, or it gives the position, the moves or a site's tags.
    NoTag,
}

/// The tag of each column. If `names_rules`, a game without a Variant tag is not one of standard chess.
pub(super) fn of_columns(
    titles: &[String],
    purposes: &[Purpose],
    is_from_analyze: bool,
    names_rules: bool,
) -> Vec<Option<ColumnTag>> {
    // A column that is called `fen` but was not chosen must not set the position.
    let mut taken = HashSet::from(["fen".to_owned()]);
    let mut tags: Vec<_> = titles.iter().map(|_| None).collect();
    // Of the columns that would give one tag, the one that the user has named has it, or else the
    // one whose title is most like its name.
    let mut columns: Vec<_> = titles.iter().enumerate().collect();
    columns.sort_by_key(|&(index, title)| {
        let is_open = purposes[index] == Purpose::Open;
        (is_open, !title.starts_with("tag:"), TagName::from_name(title).is_none())
    });
    for (index, title) in columns {
        let (title, is_computed) = match purposes[index] {
            Purpose::Open => (title.as_str(), is_from_analyze),
            Purpose::Tag(name) => (name, false),
            Purpose::NoTag => continue,
        };
        let written = title.strip_prefix("tag:");
        let standard = standard_tag(title).filter(|_| written.is_none());
        let is_taken = |name: &str| taken.contains(&name.to_lowercase());
        let is_repeat = is_taken(standard.map_or(written.unwrap_or(title), |tag| tag.name()));
        if is_computed && (is_repeat || is_worked_out(title)) {
            continue;
        }
        let respelled = standard.filter(|_| !is_repeat);
        let wanted = respelled.map_or(written.unwrap_or(title), |tag| tag.name());
        let name = free_name(wanted, index, &mut taken);
        let known = TagName::from_name(&name);
        let spelling = match known {
            // A rating that a spreadsheet has saved again needs mending under any title.
            Some(TagName::WhiteElo | TagName::BlackElo) => Spelling::Rating,
            Some(TagName::White | TagName::Black) => Spelling::Literal,
            // `analyze` writes the `-` of a game without clocks as it is.
            Some(TagName::TimeControl) if is_from_analyze => Spelling::Literal,
            _ if written.is_some() => Spelling::Literal,
            _ if is_date_tag(&name) => Spelling::Date,
            _ => Spelling::Text,
        };
        let usual = match respelled {
            Some(TagName::Variant) if !names_rules => "standard",
            _ if is_from_analyze && title == "valid" => "true",
            _ => "",
        };
        tags[index] = Some(ColumnTag { name, known, spelling, usual });
    }
    tags
}

/// A name that PGN allows and that is not `taken` yet, for the column with this title and index.
fn free_name(title: &str, index: usize, taken: &mut HashSet<String>) -> String {
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let mut name = words.join("_").trim_matches('_').to_owned();
    name.truncate(name.floor_char_boundary(LONGEST_NAME));
    if !tag::is_name(name.as_bytes()) {
        name = format!("column_{}", index + 1);
    }
    while !taken.insert(name.to_lowercase()) {
        name += &format!("_{}", index + 1);
    }
    name
}
