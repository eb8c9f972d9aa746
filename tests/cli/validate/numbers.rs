//! The dots of a move number name a side.

use serde_json::json;

use super::{codes, validate};

const ROOKS: &str = "3r2k1/5ppp/8/8/8/8/5PPP/3R2K1";

#[test]
fn dots_that_name_the_other_side_are_a_warning() {
    for number in ["2...", "2..", "2. ...", "2…", "2. …", "2 ...", "2.\n...", "2... {so}"] {
        // Words are looked up in a table only from their second time on, and not near the end.
        let pgn = format!("1. d4 d5 {number} c4 e6 3. Nc3 {{{}}} *\n", " ".repeat(200)).repeat(3);
        assert_eq!(codes(&pgn, &[]), ["move-number@3"; 3], "{number}");
    }
    for (turn, number) in [("w", "1..."), ("b", "1."), ("w", "30...")] {
        let (findings, _) = validate(format!("[FEN \"{ROOKS} {turn}\"] {number} Rd4 *"), &[]);
        let message = findings[0]["message"].as_str().unwrap();
        assert_eq!(findings[0]["code"], "move-number");
        assert!(
            message.starts_with(&format!("`{number}`")) && message.contains("FEN"),
            "{message}"
        );
    }
}

#[test]
fn usual_and_harmless_dots_are_no_fault() {
    for pgn in [
        "1. d4 1... d5 2. c4 2. ... e6 3. Nc3 3…Nf6 4. Bg5 4. … Be7 5. e3 5..O-O *",
        "1. d4 {a} 1... d5 (1... Nf6 2. c4 (2. Nf3) 2... e6) 2. c4 2. {b} ... e6 *",
        "1. d4 ... d5 2. c4 $1 ... e6 3 Nc3 3 Nf6 *",
        "1. d4 1. d5 2. c4 2. e6 *",
        "[FEN \"3r2k1/8/8/8/8/8/8/4R1K1 b\"] 1. Rd4 2. Re2 *",
        "1. d4 -- 2. c4 2... e6 3. *",
    ] {
        assert!(codes(pgn, &["--allow", "null-move"]).is_empty(), "{pgn}");
    }
}

#[test]
fn an_illegal_move_is_quoted_as_written_with_its_cause() {
    for (pgn, quoted, cause) in [
        (
            &*format!("[FEN \"{ROOKS} w\"] 1... Rxd1+ *"),
            "1... Rxd1+",
            "the FEN gives the first move to White",
        ),
        (
            &format!("[FEN \"{ROOKS} b\"] 1. Rxd8+ *"),
            "1. Rxd8+",
            "the FEN gives the first move to Black",
        ),
        ("1. e4 e5 2. Nf3 2. Bc4 Nc6 *", "2. Bc4", "an alternative to 2. Nf3"),
        ("1. e4 e5 {or} 1... c5 2. Nf3 *", "1... c5", "an alternative to 1... e5"),
        ("1. e4 e5 2. Nf3 (2... Nc6 3. Bb5) Nf6 *", "2... Nc6", "continue the line after 2. Nf3"),
        ("1. e4 e5 (2. Nf3) 2. Bc4 *", "2. Nf3", "continue the line after 1... e5"),
        ("1. e4 e5 (1. d4 d5) 2. Nf3 *", "1. d4", "its variation belongs right after that move"),
    ] {
        let (findings, _) = validate(pgn, &[]);
        let error = findings.last().unwrap();
        let message = error["message"].as_str().unwrap();
        assert!(message.starts_with(&format!("{quoted} is illegal")), "{message}");
        assert!(message.contains(cause), "{message}");
        assert_eq!(error["suggestions"], json!([]), "{pgn}");
    }
}
