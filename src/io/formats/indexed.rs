//! The frames of an indexed zstd file, as docs/reference/index.md describes them.
//!
//! ```text
//! start mark │ index frame, text frame │ index frame, text frame │ … │ end mark
//! ```
//!
//! All but the text frames are skippable ones. What an index frame says of its games is not known
//! here: it is data in pages, each with a checksum.

use std::fs::File;
use std::io::{self};
#[cfg(feature = "commands")]
use std::io::{Read, Write};
use std::ops::Range;
#[cfg(feature = "commands")]
use std::path::Path;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::readers::{Slice, invalid_data};
use crate::text::Extent;

/// It must grow whenever the same text would get an index with another meaning. A test in
/// `tests/cli/index/version.rs` fails if the reading changes and this does not.
const VERSION: u32 = 3;
/// Where a mark has the version.
const VERSION_FIELD: Range<usize> = 20..24;
const SKIPPABLE: [u8; 4] = [0x5c, 0x2a, 0x4d, 0x18];
const SIGNATURE: &[u8; 12] = b"pgnkit index";
const MARK_LENGTH: usize = HEAD_LENGTH;
pub(super) const HEAD_LENGTH: usize = 32;
const PAGE: usize = 4096;

/// The error for an index frame that is not as it was written.
pub(crate) fn damaged() -> io::Error {
    invalid_data("it is damaged")
}

/// `offset` is where the mark stands in the file.
fn mark(offset: u64) -> Vec<u8> {
    let length = (MARK_LENGTH as u32 - 8).to_le_bytes();
    [&SKIPPABLE[..], &length, SIGNATURE, &VERSION.to_le_bytes(), &offset.to_le_bytes()].concat()
}

/// Whether `bytes` are a mark of any version that was written at `offset`.
pub(super) fn is_mark(bytes: &[u8; MARK_LENGTH], offset: u64) -> bool {
    let mut wanted = mark(offset);
    wanted[VERSION_FIELD].copy_from_slice(&bytes[VERSION_FIELD]);
    *bytes == *wanted
}

/// The part of a file between its marks. It is `None` if the file was never indexed, and an error
/// if its index can't be trusted.
pub(crate) fn between_marks(file: &Arc<File>, size: u64) -> Option<io::Result<Range<u64>>> {
    let last = size.checked_sub(MARK_LENGTH as u64)?;
    let marks = [Slice::array::<MARK_LENGTH>(file, 0)?, Slice::array(file, last)?];
    let signed = marks.iter().find(|found| found[8..].starts_with(SIGNATURE))?;
    Some(if marks[0] == *mark(0) && marks[1] == *mark(last) {
        Ok(MARK_LENGTH as u64..last)
    } else if (1..VERSION).any(|older| signed[VERSION_FIELD] == older.to_le_bytes()) {
        Err(invalid_data("an older version made it, which read some games otherwise"))
    } else if signed[VERSION_FIELD] != VERSION.to_le_bytes() {
        Err(invalid_data("its version is unknown"))
    } else {
        Err(invalid_data("the file has changed since it was indexed"))
    })
}

/// Whether the file at `path` has an index, even one that can't be trusted.
#[cfg(feature = "commands")]
pub(crate) fn has_index(path: &Path) -> bool {
    let with_size = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
    with_size.is_ok_and(|(size, file)| between_marks(&Arc::new(file), size).is_some())
}

/// The frames of a file, if it has an index that can be trusted.
#[cfg(feature = "commands")]
pub(crate) fn all_frames(file: &Arc<File>) -> io::Result<Vec<IndexFrame>> {
    let mut rest = between_marks(file, file.metadata()?.len()).ok_or_else(damaged)??;
    let mut frames = Vec::new();
    while !rest.is_empty() {
        let frame = IndexFrame::at(file, &rest)?;
        rest.start = frame.head.text.end;
        frames.push(frame);
    }
    Ok(frames)
}

/// Writes an indexed file from start to end.
#[cfg(feature = "commands")]
pub(crate) struct IndexedWriter<W> {
    to: W,
    written: u64,
}

#[cfg(feature = "commands")]
impl<W: Write> IndexedWriter<W> {
    pub(crate) fn new(to: W) -> Self {
        Self { to, written: 0 }
    }

    /// Writes a `packed` text that has this `extent`, after the `data` about it.
    pub(crate) fn add(&mut self, data: &[u8], packed: &[u8], extent: Extent) -> io::Result<()> {
        if self.written == 0 {
            self.write(&mark(0))?;
        }
        let length = HEAD_LENGTH - 8 + 8 * data.len().div_ceil(PAGE) + data.len();
        let Extent { line_ends, columns } = extent;
        let mut head = SKIPPABLE.to_vec();
        for number in [length as u64, data.len() as u64, packed.len() as u64, line_ends, columns] {
            head.extend(u32::try_from(number).map_err(invalid_data)?.to_le_bytes());
        }
        let checksum = xxh3_64_with_seed(&head, self.written);
        head.extend(checksum.to_le_bytes());
        for (number, page) in data.chunks(PAGE).enumerate() {
            head.extend(page_checksum(page, number, checksum));
        }
        [&head, data, packed].into_iter().try_for_each(|bytes| self.write(bytes))
    }

    /// Ends the file, to which a text must have been added.
    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.write(&mark(self.written))
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.written += bytes.len() as u64;
        self.to.write_all(bytes)
    }
}

#[cfg(feature = "commands")]
fn page_checksum(page: &[u8], number: usize, head_checksum: u64) -> [u8; 8] {
    (xxh3_64_with_seed(page, 0) ^ head_checksum.wrapping_add(number as u64)).to_le_bytes()
}

/// What the first bytes of an index frame say.
pub(crate) struct Head {
    #[cfg(feature = "commands")]
    checksum: u64,
    /// Where the checksums of the pages are in the file. The data follows them.
    #[cfg(feature = "commands")]
    page_checksums: Range<u64>,
    /// Where the frame of the text is in the file.
    pub text: Range<u64>,
    /// The lines and columns of that text.
    pub extent: Extent,
}

impl Head {
    /// The head in these bytes, if they are sound and were written at `offset`.
    pub(super) fn read(bytes: &[u8; HEAD_LENGTH], offset: u64) -> Option<Self> {
        let number = |index: usize| u64::from(u32::from_le_bytes(bytes.as_chunks().0[index]));
        let checksum = xxh3_64_with_seed(&bytes[..24], offset);
        let end = offset + HEAD_LENGTH as u64;
        let page_checksums = end..end + 8 * number(2).div_ceil(PAGE as u64);
        let text_start = page_checksums.end + number(2);
        let text = text_start..text_start + number(3);
        let extent = Extent { line_ends: number(4), columns: number(5) };
        let head = Self {
            #[cfg(feature = "commands")]
            checksum,
            #[cfg(feature = "commands")]
            page_checksums,
            text,
            extent,
        };
        (bytes[24..] == checksum.to_le_bytes()).then_some(head)
    }
}

/// An index frame whose head is sound.
pub(crate) struct IndexFrame {
    #[cfg(feature = "commands")]
    file: Arc<File>,
    pub head: Head,
}

impl IndexFrame {
    /// The frame at the start of `rest`, within which it and its text must lie.
    pub(crate) fn at(file: &Arc<File>, rest: &Range<u64>) -> io::Result<Self> {
        let head = Slice::array(file, rest.start).and_then(|bytes| Head::read(&bytes, rest.start));
        let head = head.filter(|head| head.text.end <= rest.end).ok_or_else(damaged)?;
        Ok(Self {
            #[cfg(feature = "commands")]
            file: Arc::clone(file),
            head,
        })
    }

    #[cfg(feature = "commands")]
    pub(crate) fn data(&self) -> io::Result<IndexData<'_>> {
        let mut checksums = Vec::new();
        self.append(self.head.page_checksums.clone(), &mut checksums)?;
        let length = (self.head.text.start - self.head.page_checksums.end) as usize;
        Ok(IndexData { frame: self, checksums, length })
    }

    /// The zstd frame of the text.
    #[cfg(feature = "commands")]
    pub(crate) fn packed_text(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.append(self.head.text.clone(), &mut bytes).map(|()| bytes)
    }

    #[cfg(feature = "commands")]
    fn append(&self, range: Range<u64>, bytes: &mut Vec<u8>) -> io::Result<()> {
        let start = bytes.len();
        bytes.resize(start + (range.end - range.start) as usize, 0);
        Slice::new(&self.file, range).read_exact(&mut bytes[start..])
    }
}

/// The data of an index frame. Only the pages that are asked for are read and checked.
#[cfg(feature = "commands")]
pub(crate) struct IndexData<'a> {
    frame: &'a IndexFrame,
    checksums: Vec<u8>,
    pub length: usize,
}

#[cfg(feature = "commands")]
impl IndexData<'_> {
    pub(crate) fn read(&self, mut range: Range<usize>) -> io::Result<Vec<u8>> {
        let mut bytes = self.read_scattered(&mut [&mut range])?;
        bytes.truncate(range.end);
        bytes.drain(..range.start);
        Ok(bytes)
    }

    /// Reads the pages that `ranges` touch, and moves each range to its place in the result.
    pub(crate) fn read_scattered(&self, ranges: &mut [&mut Range<usize>]) -> io::Result<Vec<u8>> {
        let checksums = self.checksums.as_chunks::<8>().0;
        let mut is_wanted = vec![false; checksums.len()];
        for range in ranges.iter_mut() {
            if range.start > range.end || range.end > self.length {
                return Err(damaged());
            } else if range.start < range.end {
                is_wanted[range.start / PAGE..range.end.div_ceil(PAGE)].fill(true);
            }
        }
        let mut bytes = Vec::with_capacity(PAGE * is_wanted.iter().filter(|&&it| it).count());
        // For each page, how many bytes before it have not been read.
        let mut left_out = Vec::with_capacity(is_wanted.len());
        for run in is_wanted.chunk_by(|one, other| one == other) {
            let (first, filled) = (left_out.len(), bytes.len());
            left_out.resize(first + run.len(), first * PAGE - filled);
            if run[0] {
                let in_file = |page: usize| {
                    self.frame.head.page_checksums.end + self.length.min(page * PAGE) as u64
                };
                self.frame.append(in_file(first)..in_file(first + run.len()), &mut bytes)?;
            }
            for (number, page) in (first..).zip(bytes[filled..].chunks(PAGE)) {
                if page_checksum(page, number, self.frame.head.checksum) != checksums[number] {
                    return Err(damaged());
                }
            }
        }
        for range in ranges {
            let shift =
                if range.start < range.end { left_out[range.start / PAGE] } else { range.end };
            **range = range.start - shift..range.end - shift;
        }
        Ok(bytes)
    }
}
