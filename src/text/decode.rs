//! Decoding bytes. Each line is UTF-8 if it is valid as that, and Windows-1252 if not.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use encoding_rs::WINDOWS_1252;
use memchr::{memchr2, memrchr2};

use super::line_ends::scan;
use super::place::{BOM, Extent};

/// Decoded text, which can map its offsets back to the bytes that it came from.
pub(crate) struct Decoded<'a> {
    pub(crate) text: Cow<'a, str>,
    /// The offsets in `text` of the lines that were read as Windows-1252.
    pub(crate) guessed: Vec<usize>,
}

/// Decodes `raw`, with no copy if all of it is UTF-8. BOMs are kept.
pub(crate) fn decode(raw: &[u8]) -> Decoded<'_> {
    let (mut text, mut guessed, mut rest) = (String::new(), Vec::new(), raw);
    loop {
        let bad = match simdutf8::compat::from_utf8(rest) {
            Ok(all) if guessed.is_empty() => return Decoded { text: all.into(), guessed },
            Ok(end) => return Decoded { text: (text + end).into(), guessed },
            Err(error) => error.valid_up_to(),
        };
        if guessed.is_empty() {
            text.reserve(raw.len() + raw.len() / 16);
        }
        let start = memrchr2(b'\n', b'\r', &rest[..bad]).map_or(0, |end| end + 1);
        let end = memchr2(b'\n', b'\r', &rest[bad..]).map_or(rest.len(), |length| bad + length);
        // SAFETY: these bytes were found valid, and they end with an ASCII line end if there are any.
        text.push_str(unsafe { str::from_utf8_unchecked(&rest[..start]) });
        guessed.push(text.len());
        push_windows_1252(&mut text, &rest[start..end]);
        rest = &rest[end..];
    }
}

/// `bytes` as text, if they are all ASCII and in `range`. For a few bytes, this takes less time than
/// a check for UTF-8.
#[inline(always)]
pub(crate) fn ascii_within(bytes: &[u8], range: RangeInclusive<u8>) -> Option<&str> {
    let (least, most) = (*range.start(), 0x7f.min(*range.end()));
    let fit = |part: &[u8]| part.iter().fold(true, |all, &it| all & (least <= it) & (it <= most));
    let all_fit = match bytes.last_chunk::<8>() {
        Some(last) => bytes.as_chunks::<8>().0.iter().fold(fit(last), |all, part| all & fit(part)),
        None => fit(bytes),
    };
    // SAFETY: ASCII is UTF-8.
    all_fit.then(|| unsafe { str::from_utf8_unchecked(bytes) })
}

fn push_windows_1252(text: &mut String, mut line: &[u8]) {
    if let Some(rest) = line.strip_prefix(BOM.as_bytes()) {
        text.push_str(BOM);
        line = rest;
    }
    // Decoding in pieces keeps a huge line from being held in memory a third time.
    for piece in line.chunks(4096) {
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(piece).0);
    }
}

/// Decodes a chunk and measures it, in a single pass if it is ASCII.
pub(crate) fn decode_and_measure(raw: &[u8]) -> (Decoded<'_>, Extent) {
    let found = scan(raw);
    let decoded = if found.ascii {
        // SAFETY: ASCII is UTF-8.
        Decoded { text: unsafe { str::from_utf8_unchecked(raw) }.into(), guessed: Vec::new() }
    } else {
        decode(raw)
    };
    (decoded, Extent::new(raw, found.line_ends))
}

impl Decoded<'_> {
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Where the character at `text_offset` (or the end) was in the bytes. This goes through the
    /// Windows-1252 lines before it, so it is too slow to call for every token.
    pub(crate) fn raw_offset(&self, text_offset: usize) -> usize {
        let before = &self.text[..text_offset];
        let starts = self.guessed.iter().take_while(|&&start| start < text_offset);
        let growth = starts.map(|&start| {
            let rest = &before[start..];
            let line = &rest[..memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len())];
            let line = line.strip_prefix(BOM).unwrap_or(line);
            line.len() - line.chars().count()
        });
        text_offset - growth.sum::<usize>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf8_is_not_copied() {
        assert!(matches!(decode("Réti ½".as_bytes()).text, Cow::Borrowed("Réti ½")));
    }

    #[test]
    fn each_line_has_its_own_encoding() {
        let raw = b"\xef\xbb\xbfR\xe9ti a\rR\xc3\xa9ti b\r\n\x80 \xc3\xa9 c\nd";
        let decoded = decode(raw);
        assert_eq!(decoded.text(), "\u{feff}Réti a\rRéti b\r\n€ Ã© c\nd");
        assert_eq!(decoded.guessed, [0, decoded.text().find('€').unwrap()]);
        for letter in ['R', 'a', 'b', 'c', 'd'] {
            let offset = decoded.raw_offset(decoded.text().find(letter).unwrap());
            assert_eq!(char::from(raw[offset]), letter);
        }
        assert_eq!(decoded.raw_offset(decoded.text().len()), raw.len());
    }
}
