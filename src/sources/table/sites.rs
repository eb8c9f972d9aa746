//! The layouts of well-known tables, each as a row of data.
//!
//! A title is written here in lower case and without the signs in it, so `players_white_rating` from
//! JSON or Parquet and pandas's `players.white.rating` are both `playerswhiterating`.

use chrono::Timelike;

use super::values::{dotted_date, fields, filled, moment, plain_number, push_day, two_digits};
use crate::pgn::TagName;
use crate::replay::Variant;

pub(super) struct Site {
    /// A table is this site's if it has all the titles of one of these lists.
    marks: &'static [&'static str],
    pub tags: &'static [SiteTag],
    /// The columns of the clocks and of the evaluations of the moves.
    pub move_notes: [&'static str; 2],
    /// Columns whose titles start so give no tag of their own, and no position.
    pub unused: &'static [&'static str],
    /// Some games have no member for their moves, so the first records need not show one.
    pub omits_some_moves: bool,
}

/// The cells that a tag is made from. Those that the table lacks are empty.
type Cells<'a> = [&'a str; 4];

pub(super) struct SiteTag {
    pub name: &'static str,
    /// Up to four titles.
    pub titles: &'static str,
    /// Appends the value. If it is empty, there is no tag.
    write: fn(Cells, &mut String),
}

/// A site's tag in one table.
pub(super) struct SiteColumns {
    pub tag: &'static SiteTag,
    pub known: Option<TagName>,
    pub columns: [Option<usize>; 4],
}

const fn tag(name: &'static str, titles: &'static str, write: fn(Cells, &mut String)) -> SiteTag {
    SiteTag { name, titles, write }
}

#[rustfmt::skip]
static SITES: [Site; 3] = [
    // Lichess's API
    Site {
        marks: &[
            "playerswhiteusername", "playerswhiteuserid", "playerswhiteailevel",
            "playersblackusername", "playersblackuserid", "playersblackailevel", "createdat status perf",
        ],
        tags: &[
            tag("Event", "rated perf speed", event),
            tag("Site", "id", address),
            tag("Date", "createdat", day),
            tag("White", "playerswhiteusername playerswhiteuserid playerswhitename playerswhiteailevel", player),
            tag("Black", "playersblackusername playersblackuserid playersblackname playersblackailevel", player),
            tag("Result", "winner status", result),
            tag("GameId", "id", first),
            tag("UTCDate", "createdat", day),
            tag("UTCTime", "createdat", time_of_day),
            tag("WhiteElo", "playerswhiterating", rating),
            tag("BlackElo", "playersblackrating", rating),
            tag("WhiteRatingDiff", "playerswhiteratingdiff", signed),
            tag("BlackRatingDiff", "playersblackratingdiff", signed),
            tag("WhiteTitle", "playerswhiteusertitle", first),
            tag("BlackTitle", "playersblackusertitle", first),
            tag("WhiteTeam", "playerswhiteteam", first),
            tag("BlackTeam", "playersblackteam", first),
            tag("Variant", "variant", variant),
            tag("TimeControl", "clockinitial clockincrement", seconds_and_increment),
            tag("ECO", "openingeco", first),
            tag("Opening", "openingname", first),
            tag("Termination", "status", termination),
        ],
        move_notes: ["clocks", "analysis"],
        unused: &["players", "clock", "analysis", "opening", "division", "last", "fen", "source", "fullid", "daysperturn"],
        omits_some_moves: false,
    },
    // Kaggle's table of Lichess games
    Site {
        marks: &["whiteid winner", "victorystatus winner"],
        tags: &[
            tag("White", "whiteid", first),
            tag("Black", "blackid", first),
            tag("Result", "winner", result),
            tag("WhiteElo", "whiterating", rating),
            tag("BlackElo", "blackrating", rating),
            tag("TimeControl", "incrementcode", minutes_and_increment),
            tag("ECO", "openingeco", first),
            tag("Opening", "openingname", first),
            tag("Termination", "victorystatus", termination),
        ],
        move_notes: ["", ""],
        unused: &[],
        omits_some_moves: false,
    },
    // chess.com's archives, whose `pgn` has the other tags. A game of bughouse has no `pgn`.
    Site {
        marks: &["whiteusername timeclass"],
        tags: &[
            tag("White", "whiteusername", first),
            tag("Black", "blackusername", first),
            tag("WhiteElo", "whiterating", rating),
            tag("BlackElo", "blackrating", rating),
        ],
        move_notes: ["", ""],
        unused: &["fen", "initialsetup", "tcn", "eco", "uuid", "whiteuuid", "blackuuid", "whiteid", "blackid"],
        omits_some_moves: true,
    },
];

/// A title, or a word in a cell, as it is written in this file.
pub(super) fn bare(title: &str) -> String {
    title.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
}

impl Site {
    /// The site whose table has these `bare` titles.
    pub fn of(titles: &[String]) -> Option<&'static Self> {
        let are_there =
            |marks: &&str| marks.split(' ').all(|mark| titles.iter().any(|it| it == mark));
        SITES.iter().find(|site| site.marks.iter().any(are_there))
    }
}

impl SiteTag {
    /// Appends the tag's value. If it is empty, there is no tag.
    #[inline(always)]
    pub fn push_value(&self, cells: [Option<&str>; 4], out: &mut String) {
        let mut texts = cells.map(|cell| cell.map_or("", filled));
        // A player may be called `None`, unless the cell is a gap in the row of Lichess's computer.
        if matches!(self.name, "White" | "Black") && texts[3].is_empty() {
            texts[0] = cells[0].unwrap_or_default();
        }
        (self.write)(texts, out);
    }
}

fn first(cells: Cells, out: &mut String) {
    out.push_str(cells[0]);
}

fn rating(cells: Cells, out: &mut String) {
    out.push_str(&plain_number(cells[0]));
}

fn signed(cells: Cells, out: &mut String) {
    let number = cells[0].strip_suffix(".0").unwrap_or(cells[0]);
    out.extend(number.starts_with(|c: char| c.is_ascii_digit()).then_some('+'));
    out.push_str(number);
}

fn address([id, ..]: Cells, out: &mut String) {
    if !id.is_empty() {
        out.extend(["https://lichess.org/", id]);
    }
}

fn event([rated, perf, speed, _]: Cells, out: &mut String) {
    let kind = if perf.is_empty() { speed } else { perf };
    let mode = match rated {
        "true" | "True" | "TRUE" if !kind.is_empty() => "Rated ",
        "false" | "False" | "FALSE" if !kind.is_empty() => "Casual ",
        _ => return,
    };
    let is_speed = matches!(kind, "bullet" | "blitz" | "rapid" | "classical");
    let variant = if is_speed { None } else { Variant::from_tag(kind) };
    out.extend([mode, variant.map_or(kind, |it| it.tag_value()), " game"]);
}

fn player([name, id, imported, level]: Cells, out: &mut String) {
    match [name, id, imported].into_iter().find(|name| !name.is_empty()) {
        Some(name) => out.push_str(name),
        None if level.is_empty() => out.push_str("Anonymous"),
        None => out.extend(["lichess AI level ", &plain_number(level)]),
    }
}

fn day([cell, ..]: Cells, out: &mut String) {
    match moment(cell) {
        Some(moment) => push_day(moment, out),
        None => out.push_str(&dotted_date(cell, None).unwrap_or(cell.into())),
    }
}

fn time_of_day([cell, ..]: Cells, out: &mut String) {
    if let Some(time) = moment(cell) {
        two_digits(time.hour()).push_to(out);
        fields(b':', [time.minute(), time.second()]).push_to(out);
    }
}

fn result([winner, status, ..]: Cells, out: &mut String) {
    let is = |word| winner.eq_ignore_ascii_case(word);
    out.push_str(match status {
        _ if is("white") => "1-0",
        _ if is("black") => "0-1",
        _ if is("draw") => "1/2-1/2",
        _ if !winner.is_empty() => winner,
        "created" | "started" | "aborted" | "noStart" | "unknownFinish" => "*",
        "draw" | "stalemate" | "insufficientMaterialClaim" => "1/2-1/2",
        // These are draws where the other side can't win.
        "outoftime" | "timeout" | "variantEnd" => "1/2-1/2",
        _ => "",
    });
}

fn termination([status, ..]: Cells, out: &mut String) {
    let spelled = (!status.bytes().all(|byte| byte.is_ascii_lowercase())).then(|| bare(status));
    out.push_str(match spelled.as_deref().unwrap_or(status) {
        "mate" | "resign" | "stalemate" | "draw" | "variantend" => "Normal",
        "outoftime" | "timeout" => "Time forfeit",
        "aborted" | "nostart" => "Abandoned",
        "created" | "started" => "Unterminated",
        "cheat" => "Rules infraction",
        "insufficientmaterialclaim" => "Insufficient material",
        "unknownfinish" => "Unknown",
        _ => status,
    });
}

fn variant([name, ..]: Cells, out: &mut String) {
    out.push_str(match name {
        "" => "",
        "standard" => "Standard",
        "fromPosition" => "From Position",
        _ => Variant::from_tag(name).map_or(name, |it| it.tag_value()),
    });
}

fn seconds_and_increment([seconds, increment, ..]: Cells, out: &mut String) {
    match (plain_number(seconds), plain_number(increment)) {
        (seconds, _) if seconds.is_empty() => out.push('-'),
        (seconds, increment) if increment.is_empty() => out.push_str(&seconds),
        (seconds, increment) => out.extend([&seconds, "+", &increment]),
    }
}

/// Turns the minutes of `15+2` into seconds.
fn minutes_and_increment([code, ..]: Cells, out: &mut String) {
    let seconds = || {
        let (minutes, increment) = code.split_once('+')?;
        Some(format!("{}+{}", minutes.trim().parse::<f64>().ok()? * 60.0, increment.trim()))
    };
    out.push_str(seconds().as_deref().unwrap_or(code));
}
