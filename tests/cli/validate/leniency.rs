//! However a game is saved and spelled, it gives the rows of the clean file.

use super::codes;
use crate::support::piped;

/// Castling on both wings, en passant, a promotion with a capture, checks and a draw.
const MOVES: &str = "1. e4 Nf6 2. e5 d5 3. exd6 Bg4 4. dxc7 Nc6 5. cxd8=Q+ Rxd8 6. Nf3 e6 \
                     7. Bb5 Bc5 8. Nc3 O-O 9. d3 h6 10. Be3 a6 11. Qd2 axb5 12. O-O-O";
const TAGS: &str =
    "[Event \"Open\"]\n[Date \"1924.03.22\"]\n[White \"Réti\"]\n[Result \"1/2-1/2\"]\n";

fn clean() -> String {
    format!("{TAGS}\n{MOVES} 1/2-1/2\n\n").repeat(2)
}

fn rows(pgn: impl AsRef<[u8]>) -> String {
    piped(pgn, &["analyze", "--columns", "event,date,white,result,valid,plies,final_fen"]).ok()
}

#[test]
fn every_spelling_reads_as_the_clean_file() {
    let expected = rows(clean());
    assert!(expected.ends_with("Open,1924-03-22,Réti,1/2-1/2,true,23,3r1rk1/1p3pp1/2n1pn1p/1pb5/6b1/2NPBN2/PPPQ1PPP/2KR3R b - - 1 12\n"));
    for (from, to) in [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\n\n"),
        ("\n", " "),
        ("\n", " \n\t"),
        ("\n\n", "\0\0\n\x1a"),
        ("[Event", "\u{feff}[ event "),
        ("1924.03.22", "1924-3-22"),
        (". ", "."),
        (". ", " "),
        (" ", "\u{a0}"),
        (" ", "\t"),
        ("\"]", "\"\u{a0}]"),
        (" Nf6", " 1…Nf6"),
        (" d5", " 2. ... d5"),
        ("O-O", "0-0"),
        ("O-O-O", "o–o–o"),
        ("O-O-O", "e1c1"),
        ("8. Nc3 O-O", "8. nc3 OO"),
        ("=Q+", "Q"),
        ("=Q+", "(Q) +"),
        ("cxd8=Q+", "c7d8q++"),
        ("exd6", "ed6ep"),
        ("exd6", "Pe5:d6 e.p."),
        ("Nf3", "♘g1-f3!?,"),
        ("Bb5", "f1b5 ± ( ) +- $14"),
        ("Bg4", "Bg4 ; a { remark\n% an escape\n"),
        ("Bg4", "Bg4(=) D"),
        ("Nc6", "Nc6!N"),
        ("Be3", "Be3 TN"),
        ("h6", "h6N"),
        ("[White ", "[\nWhite\r\n  "),
        ("\"]", "\"\n]"),
        ("[Date", "[Variant \"Regular\"]\n[Date"),
        ("1/2-1/2", "½–½"),
        (" 1/2-1/2", "1/2"),
    ] {
        let pgn = clean().replace(from, to);
        assert_eq!(
            (codes(&pgn, &[]), rows(&pgn)),
            (vec![], expected.clone()),
            "{from:?} as {to:?}"
        );
    }
}

#[test]
fn every_encoding_reads_as_the_clean_file() {
    let (text, expected) = (clean(), rows(clean()));
    let units = || std::iter::once(0xfeff).chain(text.encode_utf16());
    assert_eq!(rows(units().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), expected);
    assert_eq!(rows(units().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), expected);
    assert_eq!(rows(text.chars().map(|c| c as u8).collect::<Vec<_>>()), expected);
    let args = ["analyze", "--encoding", "windows-1251", "--columns", "white"];
    assert_eq!(piped(b"[White \"\xd2\xe0\xeb\xfc\"]\n*", &args).ok(), "white\nТаль\n");
}

#[test]
fn foreign_letters_read_as_the_clean_file() {
    for letters in ["DTLS", "DTFC", "DTAC", "DTLP"] {
        let translate =
            |c| "QRBN".find(c).and_then(|index| letters.chars().nth(index)).unwrap_or(c);
        let pgn = clean().replace(MOVES, &MOVES.chars().map(translate).collect::<String>());
        assert_eq!(codes(&pgn, &[]), ["guessed-notation"; 2], "{letters}");
        assert_eq!(rows(&pgn), rows(clean()), "{letters}");
    }
}

#[test]
fn a_tag_value_ends_at_its_quote_and_bracket() {
    let pgn =
        r#"[Event "The "Open" [A]"] [Site "D:\club\"] [White "a \"b\"] \\"] [Board No: 1 "3" ] *"#;
    let args = ["analyze", "--format", "jsonl", "--columns", "event,site,white,tag:Board No: 1"];
    let row = piped(pgn, &args).json_lines().remove(0);
    let values = ["event", "site", "white", "tag:Board No: 1"].map(|column| row[column].as_str());
    assert_eq!(values, [r#"The "Open" [A]"#, r"D:\club\", r#"a "b"] \"#, "3"].map(Some));
}

#[test]
fn each_sign_is_one_annotation() {
    for (sign, written) in [
        ("(=)", "{(=)}"),
        ("( = )", "{(=)}"),
        ("↑↑", "$32"),
        ("↑", "$36"),
        ("→→", "$40"),
        ("<=>", "$132"),
        ("~/=", "$44"),
        ("++--", "$20"),
        ("±±", "$18"),
        ("±\u{fe0f}", "$16"),
        ("N", "$146"),
        ("D", "$220"),
        ("± ↑", "$16 $36"),
    ] {
        let out = piped(format!("1. d4 d5 {sign} 2. c4 *"), &["fmt", "--no-tags"]).ok();
        assert_eq!(out.replace("{ (=) }", "{(=)}").trim(), format!("1. d4 d5 {written} 2. c4 *"));
    }
    let formatted = |sign| piped(format!("1. d4{sign} *"), &["fmt"]).ok();
    assert_eq!([formatted("!!!"), formatted("???")], [formatted("!!"), formatted("??")]);
}
