//! A game's annotations, written as the comments, glyphs and commands of ChessBase's own PGN.

use std::fmt::Write;

use super::files::big_endian;
use super::start::square;
use super::text::{TextDecoder, plain_comment};

/// The bytes before a game's first annotation. The last four are the size of the whole record.
pub(super) const ANNOTATIONS_HEADER: usize = 14;

const TEXT_AFTER: u8 = 0x02;
const GLYPHS: u8 = 0x03;
const SQUARES: u8 = 0x04;
const ARROWS: u8 = 0x05;
const TIME_SPENT: u8 = 0x07;
const QUOTATION: u8 = 0x13;
const WHITE_CLOCK: u8 = 0x16;
const BLACK_CLOCK: u8 = 0x17;
const WEB_LINK: u8 = 0x1c;
const EVALUATION: u8 = 0x21;
const MEDALS: u8 = 0x22;
const TIME_CONTROL: u8 = 0x24;
const EVALUATIONS: u8 = 0x26;
const TEXT_BEFORE: u8 = 0x82;

pub(super) struct Annotation<'a> {
    /// The move that it is on, counted from 0 as the moves are stored. None is the whole game.
    place: Option<u32>,
    kind: u8,
    data: &'a [u8],
}

pub(super) struct Annotations<'a> {
    /// They are sorted by their places.
    list: Vec<Annotation<'a>>,
    text: &'a TextDecoder,
}

impl<'a> Annotations<'a> {
    pub fn new(text: &'a TextDecoder) -> Self {
        Self { list: Vec::new(), text }
    }

    /// Reads the bytes after the header. Returns false if they are malformed from some place on.
    pub fn read(&mut self, mut bytes: &'a [u8]) -> bool {
        self.list.reserve(bytes.len() / 20);
        while let Some(head) = bytes.first_chunk::<6>()
            && let Some(data) = bytes.get(6..big_endian(&head[4..]) as usize)
        {
            let place = (head[0] < 0x80).then(|| big_endian(&head[..3]) as u32);
            self.list.push(Annotation { place, kind: head[3], data });
            bytes = &bytes[6 + data.len()..];
        }
        self.list.sort_by_key(|annotation| annotation.place);
        bytes.is_empty()
    }

    pub fn are_on_moves(&self) -> bool {
        self.list.last().is_some_and(|last| last.place.is_some())
    }

    fn at(&self, place: Option<u32>) -> &[Annotation<'a>] {
        self.next_at(place, &mut 0)
    }

    /// The annotations at `place`. They are looked for first at the index `next`, which is left past them.
    #[inline(always)]
    pub fn next_at(&self, place: Option<u32>, next: &mut usize) -> &[Annotation<'a>] {
        let (before, after) = self.list.split_at(*next);
        if before.last().is_some_and(|it| it.place >= place)
            || after.first().is_some_and(|it| it.place < place)
        {
            *next = self.list.partition_point(|it| it.place < place);
        }
        let rest = &self.list[*next..];
        let count = rest.iter().take_while(|it| it.place == place).count();
        *next += count;
        &rest[..count]
    }

    /// The tags that are stored among the annotations.
    pub fn tags(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.at(None).iter().filter_map(|&Annotation { kind, data, .. }| match kind {
            WHITE_CLOCK => Some(("WhiteClock", clock(data)?)),
            BLACK_CLOCK => Some(("BlackClock", clock(data)?)),
            TIME_CONTROL => Some(("TimeControl", time_control(data)?)),
            _ => None,
        })
    }

    pub fn write_of_game(&self, out: &mut String) {
        self.write_comment(self.at(None), |_| true, out);
    }

    #[inline(always)]
    pub fn write_before(&self, of_move: &[Annotation], out: &mut String) {
        self.write_comment(of_move, |kind| kind == TEXT_BEFORE, out);
    }

    #[inline(always)]
    pub fn write_glyphs(of_move: &[Annotation], out: &mut String) {
        for Annotation { data, .. } in of_move.iter().filter(|it| it.kind == GLYPHS) {
            // The third is a prefix such as "better is", which ChessBase writes first.
            for glyph in [2, 0, 1].iter().filter_map(|&at| data.get(at)).filter(|&&it| it != 0) {
                let _ = write!(out, "${glyph} ");
            }
        }
    }

    #[inline(always)]
    pub fn write_after(&self, of_move: &[Annotation], out: &mut String) {
        self.write_comment(of_move, |kind| kind != TEXT_BEFORE, out);
    }

    /// Writes what is on moves that a game with so many `moves` lacks, so that it is not lost.
    pub fn write_past(&self, moves: u32, out: &mut String) {
        let first = self.list.partition_point(|it| it.place < Some(moves));
        self.write_comment(&self.list[first..], |_| true, out);
    }

    /// Writes one comment and a space, if the annotations that are `wanted` say anything.
    #[inline(always)]
    fn write_comment(&self, list: &[Annotation], wanted: fn(u8) -> bool, out: &mut String) {
        if !list.iter().any(|it| wanted(it.kind)) {
            return;
        }
        if let [Annotation { kind: TEXT_AFTER, data: [_, _, text @ ..], .. }] = list
            && let Some(text) = plain_comment(text).filter(|text| !text.is_empty())
        {
            out.push('{');
            out.push_str(text);
            return out.push_str("} ");
        }
        self.write_any_comment(list, wanted, out);
    }

    fn write_any_comment(&self, list: &[Annotation], wanted: fn(u8) -> bool, out: &mut String) {
        let (list, start) = (list.iter().filter(|it| wanted(it.kind)), out.len());
        out.push('{');
        for command in list.clone().filter_map(command) {
            out.extend(["[%", &command, "] "]);
        }
        let mut push = |text: &[u8]| {
            let before = out.len();
            self.text.push_comment(text, out);
            out.extend((out.len() > before).then_some(' '));
        };
        for annotation in list {
            match annotation.kind {
                // The second byte is the language. Like ChessBase, we write the texts of them all.
                TEXT_BEFORE | TEXT_AFTER => push(annotation.data.get(2..).unwrap_or_default()),
                QUOTATION => push(&quotation(annotation.data).unwrap_or_default()),
                WEB_LINK => push(Fields(annotation.data).link().unwrap_or_default()),
                _ => {}
            }
        }
        out.pop();
        if out.len() > start {
            out.push_str("} ");
        }
    }
}

/// The command for an annotation that has one, without its `[%` and `]`.
fn command(&Annotation { kind, data, .. }: &Annotation) -> Option<String> {
    Some(match (kind, data) {
        (SQUARES, _) => format!("csl {}", marks(data, 1)?),
        (ARROWS, _) => format!("cal {}", marks(data, 2)?),
        (TIME_SPENT, [hours, minutes @ ..60, seconds @ ..60, hundredths]) => match hundredths {
            1..100 => format!("emt {hours}:{minutes:02}:{seconds:02}.{hundredths:02}"),
            _ => format!("emt {hours}:{minutes:02}:{seconds:02}"),
        },
        (EVALUATION, &[low, high, unit @ (0 | 1), 0, depth, _]) => {
            let (score, mate) = (i16::from_le_bytes([low, high]), ["", "#"][usize::from(unit)]);
            (unit == 0 || score != 0).then(|| format!("eval {mate}{score},{depth}"))?
        }
        (EVALUATIONS, [_, _, entries @ ..]) => {
            let entries = entries.as_chunks().0;
            let mut command = format!("evp 0,{}", entries.len().checked_sub(1)?);
            for &[unit, _depth, high, low] in entries {
                // A mate is 30,000 less its plies, and 32,767 is no evaluation.
                let score = match (unit, i32::from(i16::from_be_bytes([high, low]))) {
                    (0, centipawns) => centipawns,
                    (1, plies @ 1..) => 30_000 - plies,
                    (1, plies) => -30_000 - plies,
                    _ => 32_767,
                };
                let _ = write!(command, ",{score}");
            }
            command
        }
        (MEDALS, [_, _, _, _]) => format!("mdl {}", big_endian(data)),
        _ => return None,
    })
}

/// A list such as `Ge2e4,Rd7d5`. Each mark is a colour and so many `squares`, which count from 1.
fn marks(data: &[u8], squares: usize) -> Option<String> {
    let marks = data.chunks_exact(1 + squares).filter_map(|mark| {
        // A colour that has no letter is drawn in the usual one.
        let colour = match mark[0] {
            3 => "Y",
            4 => "R",
            7 => "B",
            _ => "G",
        };
        let names = mark[1..].iter().map(|it| (1..=64).contains(it).then(|| square(it - 1).name()));
        std::iter::once(Some(colour)).chain(names).collect::<Option<String>>()
    });
    Some(marks.collect::<Vec<_>>().join(",")).filter(|list| !list.is_empty())
}

/// A time in hundredths of a second, as `1:05:00`.
fn clock(data: &[u8]) -> Option<String> {
    let seconds = u32::try_from(i32::from_be_bytes(data.try_into().ok()?)).ok()? / 100;
    Some(format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60))
}

/// Each of three stages has its time and its increment, in hundredths of a second, and its moves.
fn time_control(data: &[u8]) -> Option<String> {
    const REST_OF_GAME: u64 = 1000;
    let mut stages = Vec::new();
    for stage in data.as_chunks::<11>().0.iter().take(3) {
        let [time, increment] = [0, 4].map(|at| big_endian(&stage[at..at + 4]) / 100);
        if time + increment == 0 {
            break;
        }
        let moves = Some(big_endian(&stage[8..10])).filter(|it| (1..REST_OF_GAME).contains(it));
        let mut text = moves.map_or(time.to_string(), |moves| format!("{moves}/{time}"));
        text.extend((increment > 0).then(|| format!("+{increment}")));
        stages.push(text);
        if moves.is_none() {
            break;
        }
    }
    (!stages.is_empty()).then(|| stages.join(":"))
}

/// Fields that follow each other.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn take(&mut self, len: usize) -> Option<&'a [u8]> {
        self.0.split_off(..len)
    }

    fn number(&mut self, len: usize) -> Option<u64> {
        self.take(len).map(big_endian)
    }

    /// A length, so many bytes and a NUL.
    fn text(&mut self) -> Option<&'a [u8]> {
        let len = self.number(1)? as usize;
        self.take(len + 1)?.split(|&byte| byte == 0).next().map(<[u8]>::trim_ascii)
    }

    fn link(&mut self) -> Option<&'a [u8]> {
        self.take(2)?;
        self.text()
    }
}

/// A game that a comment refers to, as `1-0 Tal,M (2700)-Larsen,B Bled 1965 (10)`. The names are
/// not decoded yet.
fn quotation(data: &[u8]) -> Option<Vec<u8>> {
    let mut fields = Fields(data.get(6..)?);
    let players = [fields.text()?, fields.text()?];
    let (ratings, _opening) = ([fields.number(2)?, fields.number(2)?], fields.take(2)?);
    let (event, site, year) = (fields.text()?, fields.text()?, fields.number(4)? >> 9 & 0xfff);
    let &[.., subround, round, result] = fields.take(11)? else { return None };

    let results: [&[u8]; 3] = [b"0-1 ", b"1/2-1/2 ", b"1-0 "];
    let mut text = results.get(usize::from(result)).map_or(Vec::new(), |it| it.to_vec());
    for ((name, rating), end) in players.into_iter().zip(ratings).zip(*b"- ") {
        let mut parts = name.splitn(2, |&byte| byte == b',');
        text.extend(parts.next()?);
        match parts.next().map(<[u8]>::trim_ascii) {
            Some([initial @ ..0x80, ..]) => text.extend([b',', *initial]),
            Some(first @ [_, ..]) => text.extend([b",", first].concat()),
            _ => {}
        }
        if rating > 0 {
            text.extend(format!(" ({rating})").bytes());
        }
        text.push(end);
    }
    text.extend(event);
    let year = if year > 0 { year.to_string() } else { String::new() };
    for part in [site, year.as_bytes()] {
        if memchr::memmem::find(event, part).is_none() {
            text.extend([b" ", part].concat());
        }
    }
    match (round, subround) {
        (0, _) => {}
        (_, 0) => text.extend(format!(" ({round})").bytes()),
        _ => text.extend(format!(" ({round}.{subround})").bytes()),
    }
    Some(text)
}
