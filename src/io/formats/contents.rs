//! Which files of a folder or an archive are read.

use std::collections::HashSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::compression::{Compression, Unpacker};
use super::encoding;
use super::foreign::Foreign;
use super::readers::{BoxedReader, Peeked, invalid_data};
use super::suffix::{FileFormat, foreign_packing, format_suffix, has_suffix};
use crate::sources::{InputCutter, InputFormat};

bitflags::bitflags! {
    /// What a file holds. An archive may hold several of these.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Contents: u8 {
        /// Games in PGN or in a ChessBase base.
        const PGN = 1;
        const POSITIONS = 2;
        const TABLES = 4;
        /// Something that may be games, but can't be looked into. It is reported.
        const UNREADABLE = 8;
        /// JSON, which is as likely to describe the files beside it as to hold games.
        const JSON = 16;
        /// The table or the JSON has games with their players, and pgnkit did not write it.
        const PLAYED_GAMES = 32;
        /// The moves of a ChessBase base. Without its `.cbh` file, this one is reported.
        const MOVES_OF_BASE = 64;
    }
}

/// Where systems and programs keep copies, besides in files and folders whose names start with a dot.
const FOLDERS_OF_COPIES: &str = "\
    __MACOSX/_temporary/$RECYCLE.BIN/RECYCLER/System Volume Information/#recycle/#snapshot/@eaDir/\
    @Recycle/@Recently-Snapshot";

impl Contents {
    /// What a file's name promises. `look_inside` is asked about a zip archive, and `open` for a
    /// table and for a compressed file whose name does not say what it holds.
    pub(crate) fn of(
        name: &Path,
        open: &dyn Fn() -> io::Result<BoxedReader>,
        look_inside: &dyn Fn() -> Self,
    ) -> Self {
        let (suffix, compression) = (format_suffix(name), Compression::of_path(name));
        let has_no_format =
            suffix.as_ref().is_none_or(|it| it.starts_with(|c: char| c.is_ascii_digit()));
        let suffix = suffix.unwrap_or_default();
        let played = || match open().and_then(|packed| starts_with_played_games(packed, &suffix)) {
            Ok(true) => Self::PLAYED_GAMES,
            _ => Self::empty(),
        };
        match FileFormat::of_suffix(&suffix) {
            _ if has_pgn_suffix(name) => Self::PGN,
            _ if compression == Some(Compression::Zip) => look_inside(),
            _ if matches!(&*suffix, "cbh" | "cbv") => Self::PGN,
            _ if has_suffix(name, "cbg") => Self::MOVES_OF_BASE,
            _ if matches!(&*suffix, "json" | "jsonl" | "ndjson") => Self::JSON | played(),
            _ if compression.is_some() && has_no_format => match open().and_then(starts_as_pgn) {
                Ok(true) => Self::PGN,
                Ok(false) => Self::empty(),
                Err(_) => Self::UNREADABLE,
            },
            Some(FileFormat::Fen | FileFormat::Epd) => Self::POSITIONS,
            Some(FileFormat::Csv | FileFormat::Tsv) => Self::TABLES | played(),
            Some(FileFormat::Parquet) => Self::TABLES,
            _ if refusal_by_name(name).is_some() => Self::UNREADABLE,
            _ => Self::empty(),
        }
    }

    /// The files to read, and a notice that names the others. Those are read that hold the first of
    /// these `kinds` that any file holds, or else JSON, since tables and positions beside games were
    /// mostly made from them and would count twice. Played games are read too, unless a PGN file has
    /// their file's name, and so is what can't be read, so that it is reported.
    pub(crate) fn choose<T>(
        kinds: [Self; 3],
        files: Vec<(T, Self)>,
        name: fn(&T) -> &Path,
    ) -> (Vec<T>, Option<String>) {
        let is_held = |kind: &Self| files.iter().any(|file| file.1.contains(*kind));
        let reported = Self::UNREADABLE | Self::MOVES_OF_BASE;
        let wanted = kinds.into_iter().find(is_held).unwrap_or(Self::JSON) | reported;
        let of_pgn = files.iter().filter(|file| file.1.contains(Self::PGN));
        let stems: HashSet<_> = of_pgn.map(|file| stem(name(&file.0))).collect();
        let (mut chosen, mut others) = (Vec::new(), Vec::new());
        for (file, contents) in files.into_iter().filter(|file| !file.1.is_empty()) {
            let is_chosen = contents.intersects(wanted)
                || contents.contains(Self::PLAYED_GAMES) && !stems.contains(&stem(name(&file)));
            if is_chosen { &mut chosen } else { &mut others }.push(file);
        }
        let notice = others.split_first().map(|(first, rest)| {
            let first = name(first).display();
            let files = match rest {
                [] => first.to_string(),
                [second] => format!("{first} and {}", name(second).display()),
                _ => format!("{first} and {} more files of tables, JSON or positions", rest.len()),
            };
            format!(
                "passed over {files}, since such files beside games are mostly made from them; to \
                 read one, name it as an input"
            )
        });
        (chosen, notice)
    }
}

/// The name without the suffixes of its compression and its format.
fn stem(name: &Path) -> PathBuf {
    let unpacked = Compression::of_path(name).map(|_| name.with_extension(""));
    unpacked.as_deref().unwrap_or(name).with_extension("")
}

/// The first bytes of a file, once it is unpacked.
fn head_of(packed: BoxedReader, len: u64) -> io::Result<Vec<u8>> {
    let packed = Peeked::new(packed, Compression::MAGIC_LENGTH);
    let compression = Compression::of_content(packed.head()).filter(|&it| it != Compression::Zip);
    let mut head = Vec::new();
    Unpacker::new(packed, compression)?.take(len).read_to_end(&mut head)?;
    Ok(head)
}

fn starts_with_played_games(packed: BoxedReader, suffix: &str) -> io::Result<bool> {
    /// An indented record of Lichess's, with its clocks and evaluations, fits in so many bytes.
    const JUDGED: u64 = 64 << 10;

    let mut head = Vec::new();
    encoding::open(&head_of(packed, JUDGED)?[..], None)?.read_to_end(&mut head)?;
    let cutter = InputCutter::for_input(Some(suffix), &head, false, &InputFormat::new());
    Ok(cutter.is_ok_and(|cutter| cutter.is_table_of_played_games()))
}

/// Whether the name ends in `.pgn`, apart from compressions and the `.txt` that editors and browsers add.
fn has_pgn_suffix(name: &Path) -> bool {
    let is = |suffix| has_suffix(name, suffix);
    let is_added = is("txt") || Compression::of_path(name).is_some();
    is("pgn")
        || is("pgz")
        || is_added && name.file_stem().is_some_and(|stem| has_pgn_suffix(stem.as_ref()))
}

/// Whether a compressed text has a tag in its first lines, or starts with a first move.
fn starts_as_pgn(packed: BoxedReader) -> io::Result<bool> {
    let head = head_of(packed, 4096)?;
    let head = String::from_utf8_lossy(&head);
    let mut lines = head.split(['\n', '\r']).map(|line| line.trim_start_matches('\u{feff}').trim());
    let is_tag = |line: &str| {
        let name = line.strip_prefix('[').and_then(|rest| rest.split_once(" \""));
        name.is_some_and(|(name, rest)| {
            name.chars().all(char::is_alphanumeric) && rest.contains("\"]")
        })
    };
    let is_first_move = |line: &str| {
        let word = line.strip_prefix("1.").unwrap_or_default().trim_start();
        matches!(word.as_bytes(), [b'a'..=b'h', b'3' | b'4', ..] | [b'N', _, b'3', ..])
    };
    Ok(lines.clone().any(is_tag) || lines.find(|line| !line.is_empty()).is_some_and(is_first_move))
}

/// Whether a file or a folder with this name is another program's copy. A name such as
/// `...e5 lines.pgn` starts with a move of Black's.
pub(crate) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && name != "." && !name.starts_with("..")
        || FOLDERS_OF_COPIES.split('/').any(|folder| name.eq_ignore_ascii_case(folder))
}

/// The error for a file whose name shows a base, an archive or a compression that can't be read.
/// A name such as `notes.txt.lz4` shows that it holds no games, and gives none.
pub(crate) fn refusal_by_name(name: &Path) -> Option<io::Error> {
    if let Some(base) = Foreign::of(name).filter(|it| it.holds_games) {
        return Some(base.refusal(name));
    }
    let suffix = foreign_packing(name)?;
    let inside = format_suffix(Path::new(name.file_stem()?));
    let is_other =
        |inside: &String| matches!(&**inside, "txt" | "log" | "json" | "html" | "css" | "js");
    let cause = format_args!(".{suffix} files can't be read: unpack it first");
    (!inside.as_ref().is_some_and(is_other)).then(|| invalid_data(cause))
}
