//! The frames of the file that `--into` adds to.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use zstd::bulk::Decompressor;
use zstd::zstd_safe::get_frame_content_size;

use super::writing::{self, refusal};
use crate::io::spool::in_temporary_file;
use crate::io::{Compression, IndexFrame, Inputs, Options, all_frames};
use crate::pipeline::game_chunks::GameChunk;
use crate::pipeline::read_config::ReadConfig;
use crate::replay::Settings;
use crate::text::Place;

pub(super) struct Base {
    pub frames: Vec<IndexFrame>,
    /// The file exists and has a sound index, so it can stay if nothing is added.
    pub is_current: bool,
}

impl Base {
    /// A base whose index is missing or out of date is first indexed anew, into a temporary file.
    pub fn open(path: &Path, options: &Options) -> Result<Self> {
        let file = match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            opened => Some(Arc::new(opened?)),
        };
        let Some(file) = file.filter(|file| !file.metadata().is_ok_and(|it| it.len() == 0)) else {
            return Ok(Self { frames: Vec::new(), is_current: false });
        };
        if let Ok(frames) = all_frames(&file) {
            return Ok(Self { frames, is_current: true });
        }
        // The options on reading are about the new games.
        let Options { threads, block_size, progress, .. } = *options;
        let options = Options { threads, block_size, progress, ..Options::default() };
        let mut inputs = Inputs::new([path]);
        inputs.silent = true;
        let config = ReadConfig { inputs, options, settings: Settings::default() };
        let mut indexed = tempfile::tempfile().map_err(in_temporary_file)?;
        writing::write_all(&config, refusal_of_base, &mut indexed)?;
        Ok(Self { frames: all_frames(&Arc::new(indexed))?, is_current: false })
    }
}

fn refusal_of_base(chunk: &GameChunk, place: Place) -> Option<String> {
    let is_kept_whole = chunk.input.compression == Some(Compression::Zstd)
        && chunk.kind.is_pgn()
        && chunk.guessed.is_empty()
        && !chunk.input.transcoded;
    match is_kept_whole {
        true => refusal(chunk, place),
        false => {
            Some("it is no PGN in UTF-8 and zstd: make a base of it with `pgnkit index -o`".into())
        }
    }
}

/// The unpacked text of a frame.
pub(super) fn text_of(frame: &IndexFrame) -> Result<String> {
    let unpack = || {
        let (packed, mut text) = (frame.packed_text()?, Vec::new());
        let length = get_frame_content_size(&packed).ok().flatten().context("it has no length")?;
        text.try_reserve_exact(length.try_into()?)?;
        Decompressor::new()?.decompress_to_buffer(&packed, &mut text)?;
        anyhow::Ok(String::from_utf8(text)?)
    };
    unpack().context("its text is damaged")
}

/// Fails unless the file that was written has a sound index.
pub(super) fn check_written(path: &Path) -> Result<()> {
    ensure!(!all_frames(&Arc::new(File::open(path)?))?.is_empty(), "the new file is empty");
    Ok(())
}
