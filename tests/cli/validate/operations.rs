//! The operations of EPD lines are checked.

use super::{codes, validate};

const POSITION: &str = "4k3/8/8/8/8/8/4P3/R3K3 w - -";

#[test]
fn sound_operations_have_no_finding() {
    for operations in [
        "bm Ra7 Ra8+! e2e4; am Kd1, Kf1; sm e4; pm Ra2;",
        "pv Ra7 Kd8 e4; id \"bm Rb7; fmvn x\";",
        "pv 1. Ra7 Kd8 2.e4 *; bm;",
        "bm #1; bm #-12; ep; 00:00;",
        "0 1 bm Ra7",
    ] {
        assert!(codes(format!("{POSITION} {operations}"), &[]).is_empty(), "{operations}");
    }
}

#[test]
fn a_bad_operation_is_a_warning_at_its_place() {
    for (operations, place, message) in [
        ("bm Ra7 Rb7;", "Rb7", "Rb7 in `bm` is illegal: the rook on a1 can't reach b7"),
        ("id \"x\"; am e5;", "e5", "e5 in `am` is illegal"),
        ("sm \"Ke3\";", "Ke3", "Ke3 in `sm` is illegal"),
        ("pm Zz9;", "Zz9", "`Zz9` in `pm` is not a move"),
        ("pv Ra7 Ke7 Qh5;", "Ke7", "Ke7 in `pv` is illegal: the king would be in check"),
        ("id \"open; bm Ra7;", "\"open", "this string has no closing"),
    ] {
        let line = format!("{POSITION} {operations}");
        let (findings, summary) = validate(&line, &[]);
        assert_eq!((findings.len(), summary["valid"].as_u64()), (1, Some(1)), "{operations}");
        assert_eq!(findings[0]["code"], "bad-operation");
        assert_eq!(findings[0]["column"], line.find(place).unwrap() + 1, "{operations}");
        assert!(findings[0]["message"].as_str().unwrap().starts_with(message), "{findings:?}");
    }
}
