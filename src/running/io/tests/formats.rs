//! Compression, archives, encodings and folders.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::*;

const ALL: [Compression; 4] =
    [Compression::Zstd, Compression::Gzip, Compression::Bzip2, Compression::Zip];

fn read(content: &[u8]) -> (String, Vec<String>) {
    pulled(Chunks::from_reader("a.pgn", content, &options(1, 5000)))
}

fn archive(members: &[(&str, &str)], method: zip::CompressionMethod) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        archive.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn compression_is_known_by_content_and_members_may_follow_each_other() {
    let text = numbered_lines(500).into_bytes();
    for compression in ALL {
        let size = if compression == Compression::Zip { text.len() } else { 7001 };
        let content: Vec<_> = text.chunks(size).flat_map(|it| packed(it, compression)).collect();
        assert_eq!(read(&content), read(&text), "{compression:?}");
    }
}

#[test]
fn the_text_before_a_truncation_comes_before_the_error() {
    let text = numbered_lines(30_000).into_bytes();
    for compression in ALL {
        let content = packed(&text, compression);
        let (described, errors) = read(&content[..content.len() - 1000]);
        assert!(described.contains("a.pgn:20001:1 20000 "), "{compression:?}");
        assert!(described.ends_with("!>"), "{compression:?}");
        assert!(matches!(&errors[..], [one] if one.contains("a.pgn: truncated")), "{errors:?}");
    }
}

#[test]
fn a_file_that_breaks_off_before_any_text_has_no_chunk() {
    let (described, errors) = read(&packed(b"1. e4 e5 *", Compression::Zstd)[..8]);
    assert_eq!(described, "");
    assert_eq!(errors, ["a.pgn: truncated: the zstd data ends too soon"]);
}

#[test]
fn a_broken_frame_ends_a_dump_at_the_same_place_on_any_threads() {
    let mut content = sized_frames(numbered_lines(3000).as_bytes(), 2000);
    let magic = memchr::memmem::find_iter(&content, b"\x28\xb5\x2f\xfd").nth(20).unwrap();
    content[magic] = 0;
    let folder = TempDir::new().unwrap();
    let paths = [write(&folder, "a", content), write(&folder, "b", "x")];
    let (text, finished) = driven(&paths, &options(1, 700));
    assert!(text.contains(":1001:1 1000 ") && text.ends_with("!><b:1:1 x;>"));
    assert_eq!((finished.read, finished.failed), (2, 1));
    assert_eq!(driven(&paths, &options(6, 700)), (text, finished));
}

#[test]
fn each_pgn_member_of_an_archive_is_an_input() {
    let members = [("z.PGN", "a"), ("notes.txt", "b"), ("__MACOSX/._z.pgn", "c"), ("w/y.pgn", "d")];
    let content = archive(&members, zip::CompressionMethod::Deflated);
    assert_eq!(read(&content), ("<z.PGN:1:1 a;><y.pgn:1:1 d;>".into(), vec![]));
    let mut chunks = Chunks::<Lines, _>::from_reader("a.zip", &content[..], &options(1, 99));
    assert_eq!(chunks.next().unwrap().unwrap().0.input.name, "a.zip/z.PGN");

    let (described, errors) = read(&content[..content.len() - 30]);
    assert_eq!(described, "<z.PGN:1:1 a;><y.pgn:1:1 d;>");
    assert!(errors[0].starts_with("a.pgn: truncated"), "{errors:?}");
}

#[test]
fn a_changed_member_fails_its_checksum() {
    let mut content = archive(&[("b.pgn", "1. e4 *")], zip::CompressionMethod::Stored);
    let at = memchr::memmem::find(&content, b"1. e4").unwrap();
    content[at + 3] = b'd';
    assert_eq!(read(&content).1, ["a.pgn/b.pgn: corrupt zip data: the checksum does not match"]);
}

#[test]
fn utf16_is_read_with_a_bom_or_without() {
    let text = "[White \"Réti\"]\r\n\r\n1. ♘f3 ½-½\r\n".repeat(300);
    for bom in ["\u{feff}", ""] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let content: Vec<_> = format!("{bom}{text}").encode_utf16().flat_map(order).collect();
            assert_eq!(read(&content), read(text.as_bytes()));
        }
    }
}

#[test]
fn a_named_encoding_is_not_a_guess() {
    let options = Options { encoding: Some(encoding_rs::WINDOWS_1251), ..options(1, 2) };
    let chunks = Chunks::from_reader("a", &b"\xd2\xe0\xeb\xfc"[..], &options);
    assert_eq!(pulled(chunks).0, "<a:1:1 Таль;>");
}

#[test]
fn binary_data_is_refused_but_padding_is_not() {
    let mut noise = vec![0; 3000];
    fastrand::Rng::with_seed(1).fill(&mut noise);
    assert_eq!(read(&noise), (String::new(), vec!["a.pgn: not PGN: this is binary data".into()]));
    assert!(read(b"\xfd7zXZ\0\0").1[0].contains("xz -dc"));
    let padded = [&b"1. e4 {\x1b\x07} *\n"[..], &[0; 5000], b"\x1a"].concat();
    assert_eq!(read(&padded).1, [""; 0]);
}

#[test]
fn a_folder_gives_its_pgn_in_path_order() {
    let folder = TempDir::new().unwrap();
    write(&folder, "d.zip", archive(&[("e.pgn", "4")], zip::CompressionMethod::Stored));
    write(&folder, "c.pgn.GZ", packed(b"3", Compression::Gzip));
    write(&folder, "b/round 2.PGN", "2");
    write(&folder, "a.pgn", "1");
    write(&folder, "photos.zip", archive(&[("x.jpg", "")], zip::CompressionMethod::Stored));
    let notes = write(&folder, "notes/a.txt", "no");
    let wanted = "<a.pgn:1:1 1;><round 2.PGN:1:1 2;><c.pgn.GZ:1:1 3;><e.pgn:1:1 4;>";
    assert_eq!(pulled(Chunks::from_path(folder.path(), &options(1, 99))), (wanted.into(), vec![]));
    let (_, errors) = pulled(Chunks::from_path(notes.parent().unwrap(), &options(1, 99)));
    assert!(errors[0].ends_with("notes: there is no PGN file in this folder"), "{errors:?}");
}
