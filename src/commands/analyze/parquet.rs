//! Writing packed rows as a Parquet file.
//!
//! Rows are sorted into columns, which are encoded and compressed a batch at a time, so a row group
//! takes little more memory than it takes in the file. Where a batch or a group ends depends
//! only on the rows, and not on the chunks, so the file is the same for any number of threads.

mod column;
mod sink;
mod texts;

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::{Result, ensure};
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical, ZstdLevel};
use parquet::errors::ParquetError;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use crate::columns::{ColumnType, Layout, RowSplitter};
use crate::pipeline::workers::Workers;
use column::Column;
use sink::Sink;

/// The cells of so many rows stay in the cache until they are encoded.
const BATCH_ROWS: usize = 1 << 11;
/// The footer is kept in memory and grows with each group, so they are large.
const GROUP_ROWS: usize = 1 << 20;
/// Long rows end a batch or a group sooner: after so many packed bytes, and so many encoded ones.
const BATCH_BYTES: usize = 8 << 20;
const GROUP_BYTES: usize = 64 << 20;
/// The crate copies a page several times, which is quickest while it stays in the cache.
const PAGE_BYTES: usize = 256 << 10;
/// The longest column takes a third of the work or more, so more threads would only wait.
const MOST_THREADS: usize = 4;

pub(super) struct ParquetWriter<W: Write> {
    file: SerializedFileWriter<Sink<W>>,
    batch: RowSplitter,
    /// The columns of the present row group.
    columns: Vec<Column>,
    workers: Workers,
    group_rows: usize,
}

impl<W: Write + Send> ParquetWriter<W> {
    pub fn new(output: W, layout: &Layout, threads: usize) -> Result<Self> {
        let types = layout.fields().map(|(name, kind)| field(name, kind));
        let types = types.collect::<Result<_, _>>()?;
        let schema = Type::group_type_builder("pgnkit").with_fields(types).build()?;
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::try_new(1)?))
            .set_write_batch_size(BATCH_ROWS)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_data_page_size_limit(PAGE_BYTES)
            .set_offset_index_disabled(true);
        // Each row group has nearly all moves and squares, so their bounds would rule none out.
        let properties = layout.texts_of_moves().fold(properties, |properties, name| {
            properties.set_column_statistics_enabled(name.into(), EnabledStatistics::None)
        });
        let sink = Sink { output, held: Vec::new(), is_at_footer: false };
        let file = SerializedFileWriter::new(sink, schema.into(), properties.build().into())?;
        let (batch, columns) = (RowSplitter::new(layout), new_columns(&file));
        let workers = Workers::new(threads.min(MOST_THREADS));
        Ok(Self { file, batch, columns, workers, group_rows: 0 })
    }

    /// Adds packed rows, which must be whole.
    pub fn write(&mut self, mut rows: &[u8]) -> Result<()> {
        while !rows.is_empty() {
            let most_rows = BATCH_ROWS.min(GROUP_ROWS - self.group_rows);
            if self.batch.take(&mut rows, most_rows, BATCH_BYTES) {
                self.end_batch()?;
                if self.group_rows == GROUP_ROWS
                    || self.columns.iter().map(Column::size).sum::<usize>() >= GROUP_BYTES
                {
                    self.end_group().map_err(unwrapped)?;
                }
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.end_batch()?;
        if self.group_rows > 0 {
            self.end_group().map_err(unwrapped)?;
        }
        self.file.inner_mut().is_at_footer = true;
        let Sink { mut output, held: mut end, .. } = self.file.into_inner()?;
        use_type_defined_order(&mut end, self.columns.len())?;
        Ok(output.write_all(&end)?)
    }

    fn end_batch(&mut self) -> Result<(), ParquetError> {
        self.group_rows += self.batch.end_batch();
        // The slowest column, the FEN, is usually last, so encoding starts from the end.
        let columns = self.columns.iter_mut().zip(&mut self.batch.columns).rev();
        self.workers.map(columns, |(column, cells)| column.encode(cells)).into_iter().collect()
    }

    fn end_group(&mut self) -> Result<(), ParquetError> {
        self.group_rows = 0;
        let columns = std::mem::replace(&mut self.columns, new_columns(&self.file));
        let mut group = self.file.next_row_group()?;
        columns.into_iter().try_for_each(|column| column.append_to(&mut group))?;
        group.close().map(drop)
    }
}

/// An error of the output, without the words that the crate puts before it.
fn unwrapped(error: ParquetError) -> anyhow::Error {
    match error {
        ParquetError::External(cause) => {
            cause.downcast::<io::Error>().map_or_else(anyhow::Error::from_boxed, |it| (*it).into())
        }
        _ => error.into(),
    }
}

fn new_columns(file: &SerializedFileWriter<impl Write + Send>) -> Vec<Column> {
    let columns = file.schema_descr().columns().iter();
    columns.map(|column| Column::new(column.clone(), file.properties().clone())).collect()
}

fn field(name: &str, kind: ColumnType) -> Result<Arc<Type>, ParquetError> {
    let (physical, logical) = match kind {
        ColumnType::Integer => (Physical::INT64, None),
        ColumnType::Decimal => (Physical::DOUBLE, None),
        ColumnType::Boolean => (Physical::BOOLEAN, None),
        ColumnType::Text => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
    };
    let builder = Type::primitive_type_builder(name, physical).with_logical_type(logical);
    builder.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
}

/// The parquet crate marks a column of doubles with the IEEE 754 total order, and has no option
/// against it. Polars before 1.43 and DataFusion 47 refuse such a file. The older, type-defined
/// order differs only for NaN and −0, which no column has, so the mark is changed to that one.
fn use_type_defined_order(footer: &mut [u8], columns: usize) -> Result<()> {
    /// The two orders, as Thrift's compact protocol writes them.
    const TYPE_DEFINED: [u8; 3] = [0x1c, 0, 0];
    const TOTAL: [u8; 3] = [0x2c, 0, 0];
    // The orders are the footer's last field. A stop byte, the footer's length and `PAR1` follow.
    let start = footer.len().saturating_sub(3 * columns + 1 + 4 + 4);
    for order in footer[start..].as_chunks_mut().0.iter_mut().take(columns) {
        ensure!([TYPE_DEFINED, TOTAL].contains(order), "the Parquet footer has an unexpected form");
        *order = TYPE_DEFINED;
    }
    Ok(())
}
