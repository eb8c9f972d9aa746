//! An index holds the reading of its day, so a new reading needs a new version.

use std::fs;

use super::{frames, indexed};
use crate::support::{Scratch, fixture};

/// The index's version, and the digest of what it says of `fixtures/readings.pgn`.
const READING: (u32, u64) = (3, 14128090301614864702);

#[test]
fn the_reading_changes_only_with_the_version() {
    let file = indexed(&Scratch::new(), fs::read(fixture("readings.pgn")).unwrap());
    let number = |at: usize| u32::from_le_bytes(*file[at..].first_chunk().unwrap());
    // Only the data counts: the rest of the frame depends on how well zstd has packed the text.
    let [_, frame, _, _] = &frames(&file)[..] else { panic!("the corpus is one frame") };
    let data = &file[frame.end - number(frame.start + 8) as usize..frame.end];
    assert_eq!(
        (number(20), xxhash_rust::xxh3::xxh3_64(data)),
        READING,
        "Games are read or indexed otherwise than before, and old indexes would give old answers. \
         Raise the index's VERSION, unless no release has this one yet, and then copy the left \
         value to READING."
    );
}
