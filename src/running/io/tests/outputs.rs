//! Output files.

use std::fs;
use std::io::Write;

use super::*;

fn written(path: &Path, text: &str) -> Output {
    let mut output = Output::create(Some(path), &Inputs::default()).unwrap();
    output.write_all(text.as_bytes()).unwrap();
    output
}

#[test]
fn a_file_changes_only_when_it_is_finished() {
    let folder = TempDir::new().unwrap();
    let path = write(&folder, "a.csv", "old");
    drop(written(&path, "discarded"));
    let output = written(&path, "new");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    output.finish().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn the_suffix_chooses_the_compression() {
    let folder = TempDir::new().unwrap();
    for name in ["a.pgn.gz", "a.pgn.ZST", "a.pgn.bz2", "a.pgn.zip"] {
        let path = folder.path().join(name);
        written(&path, "1. e4 *\n").finish().unwrap();
        let mut chunks = Chunks::<Lines>::from_path(&path, &options(1, 99));
        let (chunk, _) = chunks.next().unwrap().unwrap();
        assert_eq!(chunk.text, "1. e4 *\n");
        assert!(chunk.input.compression.is_some());
        assert_eq!(chunk.input.compression, Compression::of_path(&path));
        assert_eq!(format_suffix(&path).unwrap(), "pgn");
    }
}

#[test]
fn compressed_bytes_do_not_depend_on_the_sizes_of_writes() {
    let (folder, text) = (TempDir::new().unwrap(), numbered_lines(8000));
    for name in ["a.gz", "a.zst", "a.bz2", "a.zip"] {
        let path = folder.path().join(name);
        let [small, large] = [777, 200_000].map(|size| {
            let mut output = written(&path, "");
            text.as_bytes().chunks(size).for_each(|piece| output.write_all(piece).unwrap());
            output.finish().unwrap();
            fs::read(&path).unwrap()
        });
        assert!(small == large, "{name}");
    }
}

#[test]
fn an_input_is_refused_under_any_name() {
    let folder = TempDir::new().unwrap();
    let input = write(&folder, "club/a.pgn", "1. e4 *");
    let link = folder.path().join("link.csv");
    fs::hard_link(&input, &link).unwrap();
    for path in [&input, &link] {
        let refusal = Output::create(Some(path), &Inputs::new([folder.path()])).err().unwrap();
        assert!(refusal.to_string().ends_with("the output file is also an input"));
    }
}

#[cfg(unix)]
#[test]
fn a_link_and_its_targets_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = TempDir::new().unwrap();
    let (target, link) = (write(&folder, "a.pgn", "old"), folder.path().join("link.pgn"));
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("a.pgn", &link).unwrap();
    let mut output = Output::replace(&link).unwrap();
    output.write_all(b"new").unwrap();
    output.finish().unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), "new");
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn an_error_names_the_file() {
    let path = TempDir::new().unwrap().path().join("gone/a.csv");
    let error = Output::create(Some(&path), &Inputs::default()).err().unwrap().to_string();
    assert!(error.starts_with(&format!("{}: ", path.display())), "{error}");
    assert!(!error.contains(".pgnkit-"), "{error}");
}
