//! The columns that were chosen, and how their cells are joined into rows.

use std::ops::Range;

use anyhow::{Result, bail, ensure};

use super::column::{Column, Fill, Kind, Needs};
use super::list::{ORIGIN, Origin, game, ply};
use super::memo::{Basis, Memo};
use super::survey::Game;
use super::walker::Ply;
use super::{Cells, Format, Style};
use crate::base::text::printable;
use crate::knowledge::query::Selection;

/// What a row is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Per {
    Game,
    Move,
}

impl Per {
    pub(crate) fn defaults(self) -> impl Iterator<Item = &'static Column> {
        match self {
            Self::Game => ORIGIN.iter().chain(game::DEFAULT),
            Self::Move => ORIGIN[..2].iter().chain(ply::DEFAULT),
        }
    }

    pub(crate) fn on_request(self) -> &'static [Column] {
        match self {
            Self::Game => game::ON_REQUEST,
            Self::Move => ply::ON_REQUEST,
        }
    }

    /// Where a name comes twice, the first one counts.
    fn all(self) -> impl Iterator<Item = &'static Column> {
        [self, Self::Game].into_iter().flat_map(|per| per.defaults().chain(per.on_request()))
    }
}

/// The options that were given, of those that some columns need.
#[derive(Clone, Copy)]
pub(crate) struct Offers {
    pub engine: bool,
    pub player: bool,
    pub search: bool,
    /// The games are those that the conditions leave out.
    pub is_inverted: bool,
}

impl Offers {
    /// With no engine.
    pub fn of(selection: &Selection) -> Self {
        Self {
            engine: false,
            player: selection.has_player(),
            search: selection.has_search(),
            is_inverted: selection.invert,
        }
    }

    fn lacking(self, column: &Column) -> Option<&'static str> {
        let options = [
            (Needs::ENGINE, self.engine, "--engine"),
            (Needs::PLAYER, self.player, "--player"),
            (Needs::SEARCH, self.search, "--position, --contains, --material or --starts-with"),
        ];
        let lacks = |&(needs, is_given, _): &(_, bool, _)| column.needs.has(needs) && !is_given;
        options.into_iter().find(lacks).map(|(.., option)| option)
    }
}

const TAG_PREFIX: &str = "tag:";

struct Slot {
    name: String,
    kind: Kind,
    /// None for `tag:NAME`.
    fill: Option<Fill>,
    /// What goes before the cell: in JSON, its key.
    lead: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Origin,
    Game,
    Ply(Basis),
}

pub(crate) struct Layout {
    pub(crate) per: Per,
    pub(crate) style: Style,
    slots: Vec<Slot>,
    /// Neighbouring slots with one subject.
    runs: Vec<(Subject, Range<usize>)>,
    pub(crate) game_needs: Needs,
    pub(crate) ply_needs: Needs,
}

/// Cells that were written ahead of their rows, a piece for each run.
pub(crate) struct Pieces {
    cells: Cells,
    /// Where each piece starts, and then where the last one ends.
    bounds: Vec<usize>,
}

impl Pieces {
    pub fn new(style: Style) -> Self {
        Self { cells: Cells::new(style), bounds: vec![0] }
    }

    pub fn clear(&mut self) {
        self.cells.bytes.clear();
        self.bounds.truncate(1);
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn from(&self, first: usize) -> impl Iterator<Item = &[u8]> {
        self.bounds[first..].array_windows().map(|&[start, end]| &self.cells.bytes[start..end])
    }
}

impl Layout {
    /// `names` are those of columns, `default`, `all` and `tag:NAME`. A column comes only once.
    pub fn new(per: Per, names: &[impl AsRef<str>], offers: Offers, style: Style) -> Result<Self> {
        let (game_needs, ply_needs) = Default::default();
        let mut layout =
            Self { per, style, slots: Vec::new(), runs: Vec::new(), game_needs, ply_needs };
        for name in names.iter().map(|name| name.as_ref().trim()) {
            if name == "default" {
                per.defaults().for_each(|column| layout.add_column(column));
            } else if name == "all" {
                let offered = per.all().filter(|column| offers.lacking(column).is_none());
                offered.for_each(|column| layout.add_column(column));
            } else if let Some(tag) = name.strip_prefix(TAG_PREFIX) {
                ensure!(!tag.is_empty(), "`tag:` needs the name of a tag, as in tag:WhiteTitle");
                layout.add(name, Kind::Text, None, Needs::NOTHING);
            } else {
                let Some(column) = per.all().find(|column| column.name == name) else {
                    bail!(unknown(name));
                };
                ensure!(
                    !(offers.is_inverted && column.needs.has(Needs::PLAYER.with(Needs::SEARCH))),
                    "the column `{name}` does not go with --invert, which takes the games that did not match"
                );
                if let Some(option) = offers.lacking(column) {
                    bail!("the column `{name}` needs {option}");
                }
                layout.add_column(column);
            }
        }
        Ok(layout)
    }

    fn add_column(&mut self, column: &Column) {
        self.add(column.name, column.kind, Some(column.fill), column.needs);
    }

    fn add(&mut self, name: &str, kind: Kind, fill: Option<Fill>, needs: Needs) {
        if self.slots.iter().any(|slot| slot.name.eq_ignore_ascii_case(name)) {
            return;
        }
        let (subject, all_needs) = match fill {
            Some(Fill::Origin(_)) => (Subject::Origin, &mut self.game_needs),
            Some(Fill::Game(_)) | None => (Subject::Game, &mut self.game_needs),
            Some(Fill::Ply(_)) => (Subject::Ply(Basis::of(needs)), &mut self.ply_needs),
        };
        *all_needs = all_needs.with(needs);
        let index = self.slots.len();
        match self.runs.last_mut() {
            Some((last, run)) if *last == subject => run.end += 1,
            _ => self.runs.push((subject, index..index + 1)),
        }
        let lead = match self.style.format {
            Format::Jsonl => {
                format!("{}{}:", if index == 0 { "{" } else { "" }, serde_json::Value::from(name))
            }
            _ => String::new(),
        };
        self.slots.push(Slot { name: name.into(), kind, fill, lead: lead.into() });
    }

    /// Whether an engine would fill any column.
    pub fn has_evals(&self) -> bool {
        self.game_needs.with(self.ply_needs).has(Needs::EVALS.with(Needs::ENGINE))
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = (&str, Kind)> {
        self.slots.iter().map(|slot| (slot.name.as_str(), slot.kind))
    }

    pub(crate) fn header(&self) -> Vec<u8> {
        let mut cells = Cells::new(self.style);
        if matches!(self.style.format, Format::Csv | Format::Tsv) {
            self.fields().for_each(|(name, _)| cells.text(Some(name)));
            cells.end_row(0);
        }
        cells.bytes
    }

    pub(crate) fn write_origin(&self, origin: &Origin, pieces: &mut Pieces) {
        self.write_pieces(Subject::Origin, pieces, |slot, cells| {
            if let Some(Fill::Origin(fill)) = slot.fill {
                fill(origin, cells);
            }
        });
    }

    pub(crate) fn write_game(&self, game: &Game, pieces: &mut Pieces) {
        self.write_pieces(Subject::Game, pieces, |slot, cells| match slot.fill {
            Some(Fill::Game(fill)) => fill(game, cells),
            _ => cells.tag((game.source, game.tags.find(&slot.name[TAG_PREFIX.len()..]))),
        });
    }

    /// Joins the pieces of an origin and a game, and the cells of `ply`.
    #[inline]
    pub(crate) fn write_row<'a>(
        &self,
        mut origin: impl Iterator<Item = &'a [u8]>,
        mut game: impl Iterator<Item = &'a [u8]>,
        mut ply: Option<(&Ply, &mut Memo)>,
        cells: &mut Cells,
    ) {
        let start = cells.bytes.len();
        for (subject, run) in &self.runs {
            match subject {
                Subject::Origin => cells.bytes.extend_from_slice(origin.next().unwrap_or_default()),
                Subject::Game => cells.bytes.extend_from_slice(game.next().unwrap_or_default()),
                Subject::Ply(basis) => {
                    let Some((ply, memo)) = &mut ply else { continue };
                    match basis.key(ply) {
                        Some(key) => memo
                            .write(run.start, key, cells, |cells| self.write_ply(run, ply, cells)),
                        None => self.write_ply(run, ply, cells),
                    }
                }
            }
        }
        cells.end_row(start);
    }

    #[inline(always)]
    fn write_ply(&self, run: &Range<usize>, ply: &Ply, cells: &mut Cells) {
        self.write_run(run, cells, |slot, cells| {
            if let Some(Fill::Ply(fill)) = slot.fill {
                fill(ply, cells);
            }
        });
    }

    #[inline(always)]
    fn write_pieces(
        &self,
        subject: Subject,
        pieces: &mut Pieces,
        fill: impl Fn(&Slot, &mut Cells),
    ) {
        for (_, run) in self.runs.iter().filter(|run| run.0 == subject) {
            self.write_run(run, &mut pieces.cells, &fill);
            pieces.bounds.push(pieces.cells.bytes.len());
        }
    }

    #[inline(always)]
    fn write_run(&self, run: &Range<usize>, cells: &mut Cells, fill: impl Fn(&Slot, &mut Cells)) {
        for slot in &self.slots[run.clone()] {
            if !slot.lead.is_empty() {
                cells.bytes.extend_from_slice(&slot.lead);
            }
            fill(slot, cells);
        }
    }
}

fn unknown(name: &str) -> String {
    let hint = if Per::Move.all().any(|column| column.name == name) {
        "it is a column of `analyze --per move`".into()
    } else if name.starts_with(|c: char| c.is_ascii_uppercase()) {
        format!("for a tag, write {TAG_PREFIX}{name}")
    } else {
        "`pgnkit analyze --list-columns` names them all".into()
    };
    printable(&format!("unknown column `{name}`: {hint}")).into_owned()
}
