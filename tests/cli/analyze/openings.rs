//! The names of openings.

use super::{OPERA, rows};
use crate::support::Scratch;

const COLUMNS: &str = "book_eco,book_opening";

#[test]
fn the_last_named_position_counts_by_any_move_order() {
    let dance = "Nf3 Nf6 Ng1 Ng8 ".repeat(30);
    let games = format!(
        "{OPERA}Nf3 Nc6 e4 e5 Bb5 h5 *\n\n{dance} e4 c5 *\n\n[Event \"No moves\"] *\n\n[Variant \"Atomic\"]\n\ne4 c5 *"
    );
    assert_eq!(
        rows(&games, COLUMNS, &[]),
        ["C41,Philidor Defense", "C60,Ruy Lopez", "B20,Sicilian Defense", ",", ","]
    );
}

#[test]
fn a_book_is_a_lichess_tsv_or_a_pgn_file() {
    let scratch = Scratch::new();
    scratch.write("games.pgn", "Nf3 e5 e4 d6 *\n\nd4 *");
    scratch.write(
        "book.tsv",
        "eco\tname\tpgn\nB00\tKing\t1. e4\nC40\tKing: Knight\t1. e4 e5 2. Nf3\n",
    );
    scratch.write(
        "eco.pgn",
        "{Notes}\n\n[ECO \"C40\"]\n[Opening \"King\"]\n[Variation \"Knight\"]\n\n1. e4 e5 2. Nf3 *",
    );
    for book in ["book.tsv", "eco.pgn"] {
        let run = scratch.run(&["analyze", "--columns", COLUMNS, "--openings", book, "games.pgn"]);
        assert_eq!(run.ok(), "book_eco,book_opening\nC40,King: Knight\n,\n");
    }
}

#[test]
fn a_faulty_book_is_refused_with_the_line_and_the_cause() {
    for (book, fault) in [
        ("eco\tname\tpgn\nB00\tKing\t1. e5\n", "book:2: "),
        ("eco\tname\tpgn\n\nB00\tKing\n", "book:3: expected eco, name and pgn"),
        ("[ECO \"B00\"]\n\n1. e4\nKe3 *", "book:4: "),
        ("eco,name,pgn\n", "book: no openings"),
    ] {
        let run =
            Scratch::new().write("book", book).pipe("e4 *", &["analyze", "--openings", "book"]);
        assert!(run.err.contains(fault), "{run:?}");
        run.exits(2);
    }
}
