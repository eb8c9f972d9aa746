//! One column of a Parquet file: the cells of a batch, and the pages of a row group.

use std::io::Write;
use std::mem;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use parquet::column::page::{CompressedPage, PageWriteSpec, PageWriter};
use parquet::column::writer::{ColumnWriter, get_column_writer};
use parquet::data_type::ByteArray;
use parquet::errors::Result;
use parquet::file::properties::WriterPropertiesPtr;
use parquet::file::writer::{SerializedPageWriter, SerializedRowGroupWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;
use xxhash_rust::xxh3::xxh3_64;

use crate::knowledge::columns::{ColumnType, unpack_cell};

pub(super) struct ColumnEncoder {
    kind: ColumnType,
    column: ColumnDescPtr,
    properties: WriterPropertiesPtr,
    /// For each cell, 0 if it is null and else 1.
    levels: Vec<i16>,
    /// For each cell that is not null, its number or the length of its text.
    numbers: Vec<i64>,
    text: Vec<u8>,
    writer: ColumnWriter<'static>,
    pages: Pages,
}

impl ColumnEncoder {
    pub fn new(kind: ColumnType, column: &ColumnDescPtr, properties: &WriterPropertiesPtr) -> Self {
        let pages = Pages(Arc::new(Mutex::new(TrackedWrite::new(Vec::new()))));
        Self {
            kind,
            column: column.clone(),
            properties: properties.clone(),
            levels: Vec::new(),
            numbers: Vec::new(),
            text: Vec::new(),
            writer: get_column_writer(column.clone(), properties.clone(), Box::new(pages.clone())),
            pages,
        }
    }

    /// Moves the first cell of `packed` into the batch.
    #[inline]
    pub fn take_cell(&mut self, packed: &mut &[u8]) {
        let cell = unpack_cell(self.kind, packed);
        self.levels.push(cell.is_some().into());
        if let Some((number, text)) = cell {
            self.numbers.push(number);
            if self.kind == ColumnType::Text {
                self.text.extend_from_slice(text);
            }
        }
    }

    /// Encodes the cells that were taken.
    pub fn encode(&mut self) -> Result<()> {
        let (levels, numbers) = (Some(&self.levels[..]), self.numbers.iter());
        match &mut self.writer {
            ColumnWriter::Int64ColumnWriter(writer) => {
                writer.write_batch(&self.numbers, levels, None)
            }
            ColumnWriter::DoubleColumnWriter(writer) => {
                let values: Vec<_> =
                    numbers.map(|&thousandths| thousandths as f64 / 1_000.0).collect();
                writer.write_batch(&values, levels, None)
            }
            ColumnWriter::BoolColumnWriter(writer) => {
                writer.write_batch(&numbers.map(|&bit| bit == 1).collect::<Vec<_>>(), levels, None)
            }
            ColumnWriter::ByteArrayColumnWriter(writer) => {
                // The writer emits no page while it is still building a dictionary.
                let has_dictionary = self.pages.lock().bytes_written() == 0;
                let split = if has_dictionary { copies } else { slices };
                writer.write_batch(&split(&self.text, &self.numbers), levels, None)
            }
            _ => unreachable!("no kind of column has another type"),
        }?;
        self.levels.clear();
        self.numbers.clear();
        self.text.clear();
        Ok(())
    }

    /// About how much memory the row group takes.
    pub fn size(&self) -> usize {
        self.pages.lock().bytes_written()
    }

    /// Writes the column's share of a row group, and starts on the next.
    pub fn append_to<W: Write + Send>(
        &mut self,
        group: &mut SerializedRowGroupWriter<W>,
    ) -> Result<()> {
        let next = Self::new(self.kind, &self.column, &self.properties);
        let Self { writer, pages, .. } = mem::replace(self, next);
        let closed = writer.close()?;
        let bytes = mem::replace(&mut *pages.lock(), TrackedWrite::new(Vec::new())).into_inner()?;
        group.append_column(&into_buffer(bytes, ByteArray::set_data), closed)
    }
}

fn spans(lengths: &[i64]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    lengths.iter().map(move |&len| {
        end += len as usize;
        end - len as usize..end
    })
}

/// Splits `text` into values that share one buffer.
fn slices(text: &[u8], lengths: &[i64]) -> Vec<ByteArray> {
    let all = ByteArray::from(text);
    spans(lengths).map(|span| all.slice(span.start, span.len())).collect()
}

/// Splits `text` into copies, because a slice in a dictionary would keep its whole batch in memory.
/// Most values repeat, and share one copy.
fn copies(text: &[u8], lengths: &[i64]) -> Vec<ByteArray> {
    const SLOTS: usize = 1 << 10;
    let mut recent: Vec<Option<ByteArray>> = vec![None; SLOTS];
    let copy = |value: &[u8]| match &mut recent[xxh3_64(value) as usize % SLOTS] {
        Some(known) if known.data() == value => known.clone(),
        slot => slot.insert(value.into()).clone(),
    };
    spans(lengths).map(|span| &text[span]).map(copy).collect()
}

/// `bytes` as the buffer type that the parquet crate takes but does not export.
fn into_buffer<B: From<Vec<u8>>>(bytes: Vec<u8>, _taker: fn(&mut ByteArray, B)) -> B {
    bytes.into()
}

/// Finished pages, in memory.
#[derive(Clone)]
struct Pages(Arc<Mutex<TrackedWrite<Vec<u8>>>>);

impl Pages {
    fn lock(&self) -> MutexGuard<'_, TrackedWrite<Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PageWriter for Pages {
    fn write_page(&mut self, page: CompressedPage) -> Result<PageWriteSpec> {
        SerializedPageWriter::new(&mut self.lock()).write_page(page)
    }

    fn close(&mut self) -> Result<()> {
        Ok(())
    }
}
