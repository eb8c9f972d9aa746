//! What the columns of a table mean, judged by their titles.

use super::sites::{Site, SiteColumns, SiteTag, bare};
use super::tags::{self, ColumnTag, Purpose};
use crate::pgn::TagName;
use crate::pgn::typed_date::DateOrder;
use crate::replay::Variant;
use crate::sources::format::InputFormat;
use crate::text::is_title;

/// In order of preference. Lichess writes `initialFen`, and `analyze` the second, the third and the last.
const FEN_TITLES: [&str; 6] =
    ["fen", "start fen", "tag:fen", "initial fen", "initialfen", "fen before"];
pub(super) const MOVES_TITLES: [&str; 8] =
    ["pgn", "movetext", "moves", "moves san", "moves uci", "move", "san", "uci"];

pub(crate) struct Layout {
    pub(super) titles: Vec<String>,
    /// The tag that each column gives. The positions and the moves give none.
    pub(super) tags: Vec<Option<ColumnTag>>,
    /// The tags of a site's table, each with the columns that it is made from.
    pub(super) site_tags: Vec<SiteColumns>,
    /// The columns of the clocks and of the evaluations of the moves.
    pub(super) move_notes: [Option<usize>; 2],
    /// The table is a site's whose other records may have moves, though this one has none.
    pub may_gain_moves: bool,
    /// `analyze` wrote the table, and may have given it this column `end_reason`.
    pub(super) is_from_analyze: bool,
    pub(super) end_reason: Option<usize>,
    /// A cell may have a `'` that keeps a spreadsheet from running it.
    pub(super) may_be_guarded: bool,
    pub(super) fen: Option<usize>,
    /// Neither the user nor the title says that the position is the start.
    pub(super) fen_may_be_last: bool,
    pub(super) moves: Option<usize>,
    pub(super) date_order: Option<DateOrder>,
    /// The rules of the rows that name none.
    pub(super) variant: Option<Variant>,
}

/// Whether a cell under a title such as `moves` is a plain number, and so counts the moves.
pub(crate) fn is_count(title: &str, cell: &str) -> bool {
    let digits = cell.strip_suffix(".0").unwrap_or(cell);
    !digits.is_empty()
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && is_title(title, &MOVES_TITLES)
}

/// The column whose title the user has `named`, in any letter case.
pub(super) fn named_column(titles: &[String], named: &str) -> Option<usize> {
    let named = named.trim();
    (titles.iter().position(|title| title == named))
        .or_else(|| titles.iter().position(|title| title.to_lowercase() == named.to_lowercase()))
}

/// The columns of the positions and of the moves, of those that are named or `is_open`. One that is
/// named is never taken for the other.
pub(super) fn game_columns(
    titles: &[String],
    is_open: &dyn Fn(usize) -> bool,
    format: &InputFormat,
) -> [Option<usize>; 2] {
    let column = |named: &Option<String>, usual: &[&str]| match named {
        Some(named) => named_column(titles, named),
        None => usual.iter().find_map(|usual| {
            (0..titles.len()).find(|&index| is_title(&titles[index], &[usual]) && is_open(index))
        }),
    };
    let fen = column(&format.fen_column, &FEN_TITLES);
    let moves = column(&format.moves_column, &MOVES_TITLES);
    match format.moves_column {
        _ if fen != moves => [fen, moves],
        Some(_) => [None, moves],
        None => [fen, None],
    }
}

impl Layout {
    /// `holds_no_moves` tells the columns that give a tag even if their title is that of moves.
    pub fn new(
        titles: Vec<String>,
        holds_no_moves: &dyn Fn(usize) -> bool,
        format: &InputFormat,
    ) -> Self {
        let mut purposes = vec![Purpose::Open; titles.len()];
        let mut bare_titles: Vec<_> = titles.iter().map(|title| bare(title)).collect();
        let site = Site::of(&bare_titles);
        for (title, tag) in &format.columns {
            if let Some(index) = named_column(&titles, title) {
                purposes[index] = if tag.is_empty() { Purpose::NoTag } else { Purpose::Tag(tag) };
                bare_titles[index].clear();
            }
        }

        let column = |title: &str| bare_titles.iter().position(|it| it == title && !it.is_empty());
        let with_columns = |tag: &'static SiteTag| {
            let mut titles = tag.titles.split(' ');
            let columns = [(); 4].map(|()| titles.next().and_then(column));
            SiteColumns { tag, known: TagName::from_name(tag.name), columns }
        };
        let mut site_tags: Vec<_> = site.iter().flat_map(|it| it.tags).map(with_columns).collect();
        let move_notes = site.map_or([None; 2], |site| site.move_notes.map(column));
        let is_unused = |&index: &usize| {
            site.iter().flat_map(|it| it.unused).any(|it| bare_titles[index].starts_with(it))
        };
        let of_site = site_tags.iter().flat_map(|tag| tag.columns).flatten();
        for index in of_site.chain((0..titles.len()).filter(is_unused)) {
            purposes[index] = Purpose::NoTag;
        }

        let is_open = |index: usize| purposes[index] == Purpose::Open && !holds_no_moves(index);
        let [fen, moves] = game_columns(&titles, &is_open, format);
        [fen, moves].into_iter().flatten().for_each(|index| purposes[index] = Purpose::NoTag);
        let is_from_analyze = tags::are_from_analyze(&titles)
            && format.fen_column.is_none()
            && format.moves_column.is_none();
        let tags = tags::of_columns(&titles, &purposes, is_from_analyze, format.variant.is_some());
        let has_column = |name| tags.iter().flatten().any(|it| it.name.eq_ignore_ascii_case(name));
        let is_never_given = |it: &SiteColumns| {
            let mut value = String::new();
            it.tag.push_value([None; 4], &mut value);
            it.columns == [None; 4] && value.is_empty() && it.known != Some(TagName::Result)
        };
        site_tags.retain(|it| !has_column(it.tag.name) && !is_never_given(it));
        Self {
            end_reason: titles.iter().position(|title| is_from_analyze && title == "end_reason"),
            fen_may_be_last: format.fen_column.is_none()
                && fen.is_some_and(|fen| is_title(&titles[fen], &["fen"])),
            titles,
            tags,
            site_tags,
            move_notes,
            may_gain_moves: fen.or(moves).is_none() && site.is_some_and(|it| it.omits_some_moves),
            is_from_analyze,
            may_be_guarded: false,
            fen,
            moves,
            date_order: format.date_order,
            variant: format.variant,
        }
    }

    pub fn has_moves(&self) -> bool {
        self.moves.is_some()
    }

    /// The title and the tag of each column that could have been taken for the moves, if none was.
    pub fn moves_read_as_tags(&self) -> impl Iterator<Item = (String, String)> {
        let columns = self.titles.iter().zip(&self.tags).filter(|_| !self.has_moves());
        let columns = columns.filter(|(title, _)| is_title(title, &MOVES_TITLES));
        columns.filter_map(|(title, tag)| Some((title.clone(), tag.as_ref()?.name.clone())))
    }

    /// Whether the table has positions or moves.
    pub fn has_games(&self) -> bool {
        self.fen.or(self.moves).is_some()
    }
}
