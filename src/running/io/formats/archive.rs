//! The PGN members of a zip archive, each readable by itself on any thread.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::readers::{Either, Slice, invalid_data};
use super::suffix::is_pgn_name;

pub(crate) struct Member {
    pub name: String,
    /// Where its packed bytes are in the archive.
    pub range: Range<u64>,
    method: Method,
    crc: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Stored,
    Deflated,
    Encrypted,
    Unknown,
}

/// The PGN members in the archive's order, and what is wrong with the archive itself.
pub(crate) fn members(file: &Arc<File>) -> (Vec<Member>, Option<io::Error>) {
    match listed(file) {
        Ok(found) if found.is_empty() => {
            (found, Some(invalid_data("there is no PGN file in this archive")))
        }
        Ok(found) => (found, None),
        Err(_) => {
            let mut found = salvaged(file);
            found.retain(|member| is_pgn_name(Path::new(&member.name)));
            // A member that is cut off says so itself.
            let size = file.metadata().map_or(0, |metadata| metadata.len());
            let is_told = found.last().is_some_and(|member| member.range.end > size);
            let cause = "truncated or corrupt: the zip archive's list of files can't be read";
            (found, (!is_told).then(|| io::Error::new(ErrorKind::UnexpectedEof, cause)))
        }
    }
}

/// Whether this is a sound archive of other things.
pub(crate) fn lacks_pgn(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| listed(&file).is_ok_and(|members| members.is_empty()))
}

fn listed(file: &File) -> io::Result<Vec<Member>> {
    let mut archive = ZipArchive::new(BufReader::new(file))?;
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let name = entry.name()?.into_owned();
        if entry.is_file() && is_pgn_name(Path::new(&name)) {
            let method = match entry.compression() {
                _ if entry.encrypted() => Method::Encrypted,
                CompressionMethod::Stored => Method::Stored,
                CompressionMethod::Deflated => Method::Deflated,
                _ => Method::Unknown,
            };
            let start = entry.data_start().ok_or(ErrorKind::InvalidData)?;
            let range = start..start.saturating_add(entry.compressed_size());
            members.push(Member { name, range, method, crc: Some(entry.crc32()) });
        }
    }
    Ok(members)
}

/// The list of members is at the end, so half a download has only the header before each member.
fn salvaged(file: &Arc<File>) -> Vec<Member> {
    let first = local_member(file, 0);
    let next = |previous: &Member| {
        // A member may be followed by its checksum and sizes, in one of four forms.
        let mut gaps = [0, 12, 16, 20, 24].into_iter();
        gaps.find_map(|gap| local_member(file, previous.range.end.checked_add(gap)?))
    };
    std::iter::successors(first, next).collect()
}

fn local_member(file: &Arc<File>, offset: u64) -> Option<Member> {
    const ENCRYPTED: u64 = 1;
    const SIZES_FOLLOW: u64 = 8;
    let header = Slice::array::<30>(file, offset).filter(|it| it.starts_with(b"PK\x03\x04"))?;
    let field = |at: Range<usize>| header[at].iter().rfold(0, |n, &byte| n << 8 | u64::from(byte));
    let (flags, size, name_end) = (field(6..8), field(18..22), offset + 30 + field(26..28));
    let method = match field(8..10) {
        _ if flags & ENCRYPTED != 0 => Method::Encrypted,
        0 => Method::Stored,
        8 => Method::Deflated,
        _ => Method::Unknown,
    };
    let mut name = Vec::new();
    Slice::new(file, offset + 30..name_end).read_to_end(&mut name).ok()?;
    let start = name_end + field(28..30);
    let end = if flags & SIZES_FOLLOW == 0 && size != u64::from(u32::MAX) {
        start + size
    } else if method == Method::Deflated {
        let mut data = DeflateDecoder::new(BufReader::new(Slice::new(file, start..u64::MAX)));
        io::copy(&mut data, &mut io::sink()).map_or(u64::MAX, |_| start + data.total_in())
    } else {
        return None;
    };
    let crc = (flags & SIZES_FOLLOW == 0).then_some(field(14..18) as u32);
    Some(Member { name: String::from_utf8_lossy(&name).into(), range: start..end, method, crc })
}

impl Member {
    /// Unpacks `packed`, which reads the member's `range`.
    pub(crate) fn unpack<R: Read>(&self, packed: R) -> io::Result<impl Read + use<R>> {
        let size = self.range.end - self.range.start;
        let bytes = match self.method {
            Method::Stored => Either::Left(packed.take(size)),
            Method::Deflated => {
                Either::Right(DeflateDecoder::new(BufReader::with_capacity(64 << 10, packed)))
            }
            Method::Encrypted => return Err(invalid_data("it is encrypted: unpack it first")),
            Method::Unknown => {
                return Err(invalid_data("its zip method is not supported: unpack it first"));
            }
        };
        Ok(Checked { bytes: CrcReader::new(bytes), crc: self.crc })
    }
}

/// Fails at its end unless all of the member was there and unchanged.
struct Checked<R> {
    bytes: CrcReader<Either<io::Take<R>, DeflateDecoder<BufReader<R>>>>,
    crc: Option<u32>,
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        match self.bytes.read(into)? {
            0 if matches!(self.bytes.get_ref(), Either::Left(stored) if stored.limit() > 0) => {
                Err(ErrorKind::UnexpectedEof.into())
            }
            0 if self.crc.is_some_and(|crc| crc != self.bytes.crc().sum()) => {
                Err(io::Error::new(ErrorKind::InvalidData, "the checksum does not match"))
            }
            count => Ok(count),
        }
    }
}
