//! The one pass over a chunk that counts its line ends and sees whether it is all ASCII.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

/// What `scan` found in some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scan {
    /// LF, CRLF and CR count one each. So does a CR that is the last byte.
    pub line_ends: u64,
    pub ascii: bool,
}

pub(super) fn scan(bytes: &[u8]) -> Scan {
    dispatch!(Level::new(), simd => scan_with(simd, bytes))
}

#[inline(always)]
fn scan_with<S: Simd>(simd: S, bytes: &[u8]) -> Scan {
    let following = bytes.get(1..).unwrap_or_default().as_chunks::<64>().0;
    let (body, tail) = bytes.split_at(following.len() * 64);
    // The tail has up to 64 bytes. It is read as one more block, which needs a byte after it too.
    let mut padded = [0; 65];
    padded[..tail.len()].copy_from_slice(tail);
    let mut bits = u8x64::from_slice(simd, &padded[..64]);
    let mut line_ends = ends(bits, &padded[1..]).to_bitmask().count_ones().into();
    let (zero, minus_one) = (u8x64::splat(simd, 0), u8x64::splat(simd, !0));
    // A lane counts in a byte, so it is emptied every 255 blocks.
    for (stripe, following) in body.as_chunks::<64>().0.chunks(255).zip(following.chunks(255)) {
        let mut counts = zero;
        for (block, next) in stripe.iter().zip(following) {
            let block = u8x64::from_slice(simd, block);
            counts -= ends(block, next).select(minus_one, zero);
            bits |= block;
        }
        line_ends += u64::from(counts.as_slice().iter().map(|&it| u16::from(it)).sum::<u16>());
    }
    Scan { line_ends, ascii: bits.reduce_max().is_ascii() }
}

/// Which bytes of `block` end a line. `next` has the byte after each.
#[inline(always)]
fn ends<S: Simd>(block: u8x64<S>, next: &[u8]) -> mask8x64<S> {
    let next = u8x64::from_slice(block.token(), next);
    block.simd_eq(b'\n') | block.simd_eq(b'\r') & !next.simd_eq(b'\n')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn levels() -> impl Iterator<Item = Level> {
        let best = Level::new();
        let between: [Option<Level>; _] = cfg_select! {
            target_arch = "x86_64" => {
                [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            }
            _ => { [] }
        };
        between.into_iter().flatten().chain([Level::baseline(), best])
    }

    #[test]
    fn every_path_counts_as_replacing_crlf_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in (0..200).chain([16_320, 16_321, 16_322, 40_000]) {
            for alphabet in [&["\n"][..], &["\r", "\n", "a"], &["\r", "\n", "a", "a", "é"]] {
                let text: String =
                    (0..length).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
                let line_ends = text.replace("\r\n", "\n").matches(['\r', '\n']).count() as u64;
                let wanted = Scan { line_ends, ascii: text.is_ascii() };
                assert_eq!(scan(text.as_bytes()), wanted);
                for level in levels() {
                    let found = dispatch!(level, simd => scan_with(simd, text.as_bytes()));
                    assert_eq!(found, wanted, "{level:?}");
                }
            }
        }
    }
}
