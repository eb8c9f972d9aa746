//! Sorting what a job writes for each game, in bounded memory.
//!
//! A record is the lengths of a key and a body, each in eight bytes, and then the two themselves.
//! Records that don't fit in memory are sorted in runs, which go to temporary files without a name.

use std::cmp::Ordering;
use std::collections::binary_heap::{BinaryHeap, PeekMut};
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};

use anyhow::Result;

use crate::io::spool::in_temporary_file;
use crate::query::Sort;

const HEADER_LEN: usize = 16;
const MOST_HELD: usize = 32 << 20;
/// So many runs of one size are merged into a longer one, so that few files are open.
const MOST_RUNS: usize = 32;

/// Writes the start of a record, whose body is to follow. Returns what `end_record` needs.
pub(crate) fn begin_record(records: &mut Vec<u8>, write_key: impl FnOnce(&mut Vec<u8>)) -> usize {
    let start = records.len();
    records.extend([0; HEADER_LEN]);
    write_key(records);
    let key_len = (records.len() - start - HEADER_LEN) as u64;
    records[start..][..8].copy_from_slice(&key_len.to_le_bytes());
    start
}

/// Makes all that follows the key of the record at `start` its body.
pub(crate) fn end_record(records: &mut [u8], start: usize) {
    let record = &mut records[start..];
    let body_len = (record.len() - HEADER_LEN - lengths(record)[0]) as u64;
    record[8..HEADER_LEN].copy_from_slice(&body_len.to_le_bytes());
}

/// The lengths of the key and the body of the record that `bytes` begin with.
fn lengths(bytes: &[u8]) -> [usize; 2] {
    let words = bytes.as_chunks().0;
    [words[0], words[1]].map(|word| u64::from_le_bytes(word) as usize)
}

fn key(record: &[u8]) -> &[u8] {
    &record[HEADER_LEN..][..lengths(record)[0]]
}

/// The first 15 bytes of a record's key, and then its length, or 16 for any greater one. That settles
/// most comparisons without a look at the record.
#[derive(Clone, Copy, PartialEq, Eq)]
struct KeyStart(u128);

impl KeyStart {
    fn of(record: &[u8]) -> Self {
        let (key, mut bytes) = (key(record), [0; 16]);
        let length = key.len().min(16);
        bytes[..length].copy_from_slice(&key[..length]);
        bytes[15] = length as u8;
        Self(u128::from_be_bytes(bytes))
    }
}

/// The order of two records' keys.
#[inline]
fn compare(
    (KeyStart(start), record): (KeyStart, &[u8]),
    (KeyStart(other_start), other): (KeyStart, &[u8]),
) -> Ordering {
    match start.cmp(&other_start) {
        Ordering::Equal if start as u8 == 16 => key(record).cmp(key(other)),
        order => order,
    }
}

/// Takes one whole record after another.
type Emit<'a> = &'a mut dyn FnMut(&[u8]) -> Result<()>;

/// Takes records in input order, and gives their bodies back in the order of their keys. Records
/// with equal keys keep their order.
pub(crate) struct Sorter {
    skip: u64,
    /// No record after so many is wanted.
    end: usize,
    most_held: usize,
    held: Vec<u8>,
    /// The runs from oldest to newest, each with the number of merges behind it.
    runs: Vec<(u32, File)>,
}

impl Sorter {
    pub fn new(sort: &Sort) -> Self {
        Self::with_bounds(sort.skip, sort.limit, MOST_HELD)
    }

    /// A sorter of all records, which holds about so many bytes in memory.
    pub fn holding(most_held: usize) -> Self {
        Self::with_bounds(0, None, most_held)
    }

    fn with_bounds(skip: u64, limit: Option<u64>, most_held: usize) -> Self {
        let end = limit.and_then(|limit| skip.saturating_add(limit).try_into().ok());
        Self { skip, end: end.unwrap_or(usize::MAX), most_held, held: Vec::new(), runs: Vec::new() }
    }

    /// Adds any number of whole records.
    pub fn add(&mut self, records: &[u8]) -> Result<()> {
        self.held.extend_from_slice(records);
        if self.held.len() >= self.most_held { self.spill() } else { Ok(()) }
    }

    /// Adds a record whose body has these parts.
    pub fn add_one(&mut self, key: &[u8], body: &[&[u8]]) -> Result<()> {
        let start = begin_record(&mut self.held, |held| held.extend_from_slice(key));
        body.iter().for_each(|part| self.held.extend_from_slice(part));
        end_record(&mut self.held, start);
        self.add(&[])
    }

    /// Calls `write` with each body that `--skip` and `--limit` leave, and returns their number.
    pub fn finish(self, mut write: impl FnMut(&[u8]) -> Result<()>) -> Result<u64> {
        self.finish_with_keys(|_, body| write(body))
    }

    /// The same, with each key before its body.
    pub fn finish_with_keys(
        mut self,
        mut write: impl FnMut(&[u8], &[u8]) -> Result<()>,
    ) -> Result<u64> {
        let (skip, mut count) = (self.skip, 0_u64);
        let mut emit = |record: &[u8]| {
            count += 1;
            let (key, body) = record[HEADER_LEN..].split_at(lengths(record)[0]);
            if count > skip { write(key, body) } else { Ok(()) }
        };
        if self.runs.is_empty() {
            self.emit_held(&mut emit)?;
        } else {
            self.spill()?;
            merge(self.runs, self.end, &mut emit)?;
        }
        Ok(count.saturating_sub(skip))
    }

    fn emit_held(&self, emit: Emit) -> Result<()> {
        let (mut records, mut rest) = (Vec::new(), &self.held[..]);
        while !rest.is_empty() {
            let record;
            (record, rest) = rest.split_at(HEADER_LEN + lengths(rest).iter().sum::<usize>());
            records.push((KeyStart::of(record), record));
        }
        records.sort_by(|&one, &other| compare(one, other));
        records.into_iter().take(self.end).try_for_each(|(_, record)| emit(record))
    }

    fn spill(&mut self) -> Result<()> {
        let run = write_run(|emit| self.emit_held(emit))?;
        self.held.clear();
        self.runs.push((0, run));
        while let Some(first) = self.runs.len().checked_sub(MOST_RUNS)
            && let merges = self.runs[first].0
            && self.runs[first..].iter().all(|run| run.0 == merges)
        {
            let alike = self.runs.split_off(first);
            self.runs.push((merges + 1, write_run(|emit| merge(alike, self.end, emit))?));
        }
        Ok(())
    }
}

fn on_disk<T>(result: io::Result<T>) -> Result<T> {
    Ok(result.map_err(in_temporary_file)?)
}

/// A file of the records that `fill` emits, ready to be read.
fn write_run(fill: impl FnOnce(Emit) -> Result<()>) -> Result<File> {
    let mut file = on_disk(tempfile::tempfile())?;
    let mut writer = BufWriter::with_capacity(1 << 16, &file);
    fill(&mut |record| on_disk(writer.write_all(record)))?;
    on_disk(writer.flush())?;
    drop(writer);
    on_disk(file.rewind())?;
    Ok(file)
}

/// Emits the first `count` records of all the runs together.
fn merge(runs: Vec<(u32, File)>, count: usize, emit: Emit) -> Result<()> {
    let mut readers: Vec<_> =
        runs.into_iter().map(|(_, file)| BufReader::with_capacity(1 << 16, file)).collect();
    let mut heads = BinaryHeap::new();
    for (run, reader) in readers.iter_mut().enumerate() {
        let mut record = Vec::new();
        if on_disk(read_record(reader, &mut record))? {
            heads.push(RunHead { start: KeyStart::of(&record), record, run });
        }
    }
    for _ in 0..count {
        let Some(mut head) = heads.peek_mut() else { break };
        emit(&head.record)?;
        let RunHead { start, record, run } = &mut *head;
        if on_disk(read_record(&mut readers[*run], record))? {
            *start = KeyStart::of(record);
        } else {
            PeekMut::pop(head);
        }
    }
    Ok(())
}

/// The next record of a run. The one that comes first is the greatest, as a heap needs it.
#[derive(PartialEq, Eq)]
struct RunHead {
    start: KeyStart,
    record: Vec<u8>,
    run: usize,
}

impl Ord for RunHead {
    fn cmp(&self, other: &Self) -> Ordering {
        compare((other.start, &other.record), (self.start, &self.record))
            .then(other.run.cmp(&self.run))
    }
}

impl PartialOrd for RunHead {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Returns whether there was another record.
fn read_record(reader: &mut BufReader<File>, record: &mut Vec<u8>) -> io::Result<bool> {
    if reader.fill_buf()?.is_empty() {
        return Ok(false);
    }
    record.resize(HEADER_LEN, 0);
    reader.read_exact(record)?;
    record.resize(HEADER_LEN + lengths(record).iter().sum::<usize>(), 0);
    reader.read_exact(&mut record[HEADER_LEN..])?;
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_is_the_same_in_memory_and_through_runs_of_runs() {
        let mut random = fastrand::Rng::with_seed(1);
        // Some keys differ only after their first 15 bytes, and some only in the zeros that they end in.
        let mut key =
            || [vec![0; [0, 1, 14, 15, 16][random.usize(..5)]], vec![random.u8(..3)]].concat();
        let games: Vec<(Vec<u8>, u16)> = (0..1_500).map(|number| (key(), number)).collect();
        let mut sorted = games.clone();
        sorted.sort_by(|one, other| one.0.cmp(&other.0));
        for (most_held, skip, limit) in
            [(MOST_HELD, 0, None), (MOST_HELD, 5, Some(7)), (300, 0, None), (300, 40, Some(200))]
        {
            let mut sorter = Sorter::with_bounds(skip, limit, most_held);
            for (key, number) in &games {
                let mut record = Vec::new();
                let start = begin_record(&mut record, |record| record.extend(key));
                record.extend(number.to_le_bytes());
                end_record(&mut record, start);
                sorter.add(&record).unwrap();
            }
            let mut numbers = Vec::new();
            let count = sorter.finish(|body| {
                numbers.push(u16::from_le_bytes(body.try_into()?));
                Ok(())
            });
            let wanted = sorted.iter().skip(skip as usize).take(limit.unwrap_or(9_999) as usize);
            assert_eq!(numbers, wanted.map(|&(_, number)| number).collect::<Vec<_>>());
            assert_eq!(count.unwrap(), numbers.len() as u64);
        }
    }
}
