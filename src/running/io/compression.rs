//! The kinds of compression: known by content when read, and by suffix when written.

use std::io::{self, BufReader, ErrorKind, Read};
use std::path::Path;

use bzip2::bufread::MultiBzDecoder;
use flate2::bufread::MultiGzDecoder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compression {
    Zstd,
    Gzip,
    Bzip2,
    Zip,
}

const SUFFIXES: [(&str, Compression); 5] = [
    ("zst", Compression::Zstd),
    ("zstd", Compression::Zstd),
    ("gz", Compression::Gzip),
    ("bz2", Compression::Bzip2),
    ("zip", Compression::Zip),
];

impl Compression {
    /// How many bytes [`Compression::of_content`] looks at.
    pub(super) const MAGIC_LENGTH: usize = 4;

    /// The compression that the last suffix of `path` names, in any letter case.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        let suffix = path.extension()?;
        SUFFIXES.iter().find(|(known, _)| suffix.eq_ignore_ascii_case(known)).map(|&(_, kind)| kind)
    }

    pub(super) fn of_content(head: &[u8]) -> Option<Self> {
        match head {
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Self::Bzip2),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            _ => None,
        }
    }

    /// Says what an error means that came up while this was being unpacked.
    pub(super) fn explain(self, error: &io::Error) -> String {
        let name = format!("{self:?}").to_lowercase();
        match error.kind() {
            _ if error.raw_os_error().is_some() => error.to_string(),
            ErrorKind::UnexpectedEof => format!("truncated: the {name} data ends too soon"),
            _ => format!("corrupt {name} data: {error}"),
        }
    }
}

/// The suffix under the compression one, in lower case: `csv` for `a.CSV` and for `a.csv.gz`.
pub(crate) fn format_suffix(path: &Path) -> Option<String> {
    let unpacked = match Compression::of_path(path) {
        Some(_) => Path::new(path.file_stem()?),
        None => path,
    };
    Some(unpacked.extension()?.to_str()?.to_ascii_lowercase())
}

/// Reads all the frames or members of a stream, one after the other.
pub(super) enum Unpacker<R> {
    Plain(R),
    Zstd(zstd::Decoder<'static, BufReader<R>>),
    Gzip(Box<MultiGzDecoder<BufReader<R>>>),
    Bzip2(MultiBzDecoder<BufReader<R>>),
}

impl<R: Read> Unpacker<R> {
    pub(super) fn new(reader: R, compression: Option<Compression>) -> io::Result<Self> {
        let buffered = |reader| BufReader::with_capacity(128 << 10, reader);
        Ok(match compression {
            None => Self::Plain(reader),
            Some(Compression::Zstd) => {
                let mut decoder = zstd::Decoder::with_buffer(buffered(reader))?;
                // The longest window there is, as `zstd --long=31` writes.
                decoder.window_log_max(if usize::BITS > 32 { 31 } else { 30 })?;
                Self::Zstd(decoder)
            }
            Some(Compression::Gzip) => Self::Gzip(Box::new(MultiGzDecoder::new(buffered(reader)))),
            Some(Compression::Bzip2) => Self::Bzip2(MultiBzDecoder::new(buffered(reader))),
            Some(Compression::Zip) => {
                return Err(io::Error::other("an archive inside an archive: unpack it first"));
            }
        })
    }
}

impl<R: Read> Read for Unpacker<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(reader) => reader.read(into),
            Self::Zstd(reader) => reader.read(into),
            Self::Gzip(reader) => reader.read(into),
            Self::Bzip2(reader) => reader.read(into),
        }
    }
}
