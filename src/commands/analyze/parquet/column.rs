//! One column of a Parquet file, and its pages in a row group.

use std::io::Write;
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use parquet::column::page::{CompressedPage, PageWriteSpec, PageWriter};
use parquet::column::writer::{ColumnWriter, get_column_writer};
use parquet::errors::Result;
use parquet::file::properties::WriterPropertiesPtr;
use parquet::file::writer::{SerializedPageWriter, SerializedRowGroupWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::texts::with_texts;
use crate::columns::PackedColumn;
use crate::io::lock;

/// Where all rows have one text, as in `file`, the same values serve for so many rows at a time.
const REPEATED_ROWS: usize = 128;

pub(super) struct Column {
    /// The bytes of text that the writer has been given. Its dictionary may keep them all alive.
    text_given: usize,
    writer: ColumnWriter<'static>,
    pages: Pages,
}

/// Finished pages. They wait in memory, since a file has all of one column before the next.
#[derive(Clone)]
struct Pages(Arc<Mutex<TrackedWrite<Vec<u8>>>>);

impl PageWriter for Pages {
    fn write_page(&mut self, page: CompressedPage) -> Result<PageWriteSpec> {
        SerializedPageWriter::new(&mut lock(&self.0)).write_page(page)
    }

    fn close(&mut self) -> Result<()> {
        Ok(lock(&self.0).flush()?)
    }
}

impl Column {
    pub fn new(column: ColumnDescPtr, properties: WriterPropertiesPtr) -> Self {
        let pages = Pages(Arc::new(Mutex::new(TrackedWrite::new(Vec::new()))));
        let writer = get_column_writer(column, properties, Box::new(pages.clone()));
        Self { text_given: 0, writer, pages }
    }

    /// Hands the cells to the writer, and empties `cells`.
    pub fn encode(&mut self, cells: &mut PackedColumn) -> Result<()> {
        let rows = cells.split_off_nulls();
        let (levels, known) = (Some(&rows[..]), cells.heads.iter());
        match &mut self.writer {
            ColumnWriter::Int64ColumnWriter(it) => {
                it.write_batch(&Vec::from_iter(known.map(|head| head.integer())), levels, None)
            }
            ColumnWriter::BoolColumnWriter(it) => {
                it.write_batch(&Vec::from_iter(known.map(|head| head.boolean())), levels, None)
            }
            ColumnWriter::DoubleColumnWriter(it) => {
                it.write_batch(&Vec::from_iter(known.map(|head| head.decimal())), levels, None)
            }
            ColumnWriter::ByteArrayColumnWriter(it) => {
                self.text_given += cells.long_texts.len();
                let is_constant =
                    known.len() == rows.len() && cells.heads.array_windows().all(|[a, b]| a == b);
                let step = if is_constant { REPEATED_ROWS } else { usize::MAX };
                cells.heads.truncate(step);
                with_texts(cells, |texts| {
                    rows.chunks(step).try_fold(0, |_, rows| it.write_batch(texts, Some(rows), None))
                })
            }
            _ => unreachable!("the schema has no other types"),
        }?;
        cells.clear();
        Ok(())
    }

    /// About how much memory the row group takes. No page is finished while a dictionary grows.
    pub fn size(&self) -> usize {
        match lock(&self.pages.0).bytes_written() {
            0 => self.text_given,
            written => written,
        }
    }

    /// Writes the column's share of a row group.
    pub fn append_to(self, group: &mut SerializedRowGroupWriter<impl Write + Send>) -> Result<()> {
        let closed = self.writer.close()?;
        let pages = std::mem::take(lock(&self.pages.0).inner_mut());
        group.append_column(&Bytes::from(pages), closed)
    }
}
