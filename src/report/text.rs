//! A finding for people: the source line with a caret, the board, and what was probably meant.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Entry, printable};
use crate::chess::{Bitboard, Square};
use crate::draw::{Diagram, Mark, Theme};
use crate::replay::{Code, Severity};

/// A long line is cut to so many characters before the caret, and so many in all.
const BEFORE_CARET: usize = 56;
const WIDTH: usize = 90;

/// The part of its line that is shown around `span`, and where `span` is in that.
fn window(text: &str, span: &Range<usize>) -> (String, Range<usize>) {
    let is_in_line = |c: &char| !matches!(c, '\n' | '\r');
    let mut before: Vec<char> =
        text[..span.start].chars().rev().take_while(is_in_line).take(WIDTH + 1).collect();
    let mut after: Vec<char> =
        text[span.start..].chars().take_while(is_in_line).take(WIDTH + 1).collect();
    let room_before = BEFORE_CARET.max(WIDTH.saturating_sub(after.len()));
    if before.len() > room_before {
        before.splice(room_before - 1.., ['…']);
    }
    let room_after = WIDTH - before.len();
    if after.len() > room_after {
        after.splice(room_after - 1.., ['…']);
    }
    let marked = text[span.clone()].chars().take(after.len()).count();
    let shown = |chars: &mut dyn Iterator<Item = &char>| {
        printable(&chars.collect::<String>()).replace('\u{feff}', "")
    };
    let mut line = shown(&mut before.iter().rev());
    let start = line.len();
    line += &shown(&mut after[..marked].iter());
    let end = line.len();
    (line + &shown(&mut after[marked..].iter()), start..end)
}

/// The squares that `message` names, so that the board shows what it speaks of.
fn named_squares(message: &str) -> Bitboard {
    let words = message.split(|c: char| !c.is_ascii_alphanumeric());
    words.filter_map(Square::from_name).collect()
}

pub(super) fn render(entry: &Entry, title: &str, coloured: bool) -> String {
    let finding = entry.finding;
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let heading = level.primary_title(printable(&finding.message)).id(finding.code.name());
    let (line, column) = (entry.place.line as usize, entry.place.column as usize);
    let mut group = Group::with_title(heading)
        .element(Origin::path(printable(entry.file)).line(line).char_column(column));
    let (source, span) = window(entry.text, &finding.span);
    if !source.trim().is_empty() {
        group = group.element(
            Snippet::source(source).line_start(line).annotation(AnnotationKind::Primary.span(span)),
        );
    }

    let plain = || Level::NOTE.no_name();
    if let Some(game) = entry.game.filter(|_| !title.is_empty()) {
        group = group.element(plain().message(format!("game {game}: {}", printable(title))));
    }
    let is_move = matches!(finding.code, Code::IllegalMove | Code::AmbiguousMove);
    if let Some(scene) =
        finding.scene.as_ref().filter(|scene| is_move || !scene.suggestions.is_empty())
    {
        let diagram =
            Diagram::new(&scene.board).marked(named_squares(&finding.message), Mark::Chosen);
        let board = diagram.lines(Theme::suited(coloured), coloured).join("\n");
        group = group.element(plain().message(format!("position: {}\n{board}", scene.fen)));
    }
    for (index, (suggestion, place)) in entry.suggestions().enumerate() {
        let (replacement, line, column) = (entry.replacement(suggestion), place.line, place.column);
        let help = match index {
            0 => format!("{replacement} (line {line}, column {column}) makes the rest legal"),
            _ => format!("so does {replacement} (line {line}, column {column})"),
        };
        group = group.element(Level::HELP.message(printable(&help).into_owned()));
    }
    let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
    // The window has made the line short enough, whatever the width of its characters.
    renderer.term_width(4 * WIDTH).render(&[group]) + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_around_the_caret() {
        let text = format!("above\n{}Ke3{}\nbelow", "é".repeat(3000), "x".repeat(3000));
        let at = text.find('K').unwrap();
        let (line, span) = window(&text, &(at..at + 3));
        assert_eq!(line, format!("…{}Ke3{}…", "é".repeat(55), "x".repeat(30)));
        assert_eq!(&line[span], "Ke3");
    }

    #[test]
    fn a_window_never_leaves_its_width() {
        for before in 0..200 {
            for after in [0, 1, 33, 34, 35, 89, 90, 91, 200] {
                let text = "a".repeat(before) + &"b".repeat(after);
                let (line, span) = window(&text, &(before..text.len()));
                assert!(
                    line.chars().count() <= WIDTH && line[span].starts_with('b') == (after > 0)
                );
            }
        }
    }
}
