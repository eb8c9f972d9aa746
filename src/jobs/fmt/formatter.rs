//! One thread's work on a chunk: each game written, repaired or passed through, and what lies
//! between them kept.

use super::between::{self, Ending};
use super::chunk_output::ChunkOutput;
use super::game_writer::GameWriter;
use super::header::Header;
use super::repair::repair;
use super::sink::Sink;
use super::{Style, Target, json};
use crate::base::chess::Letters;
use crate::base::pgn::{self, Content, Writer, is_space};
use crate::games::replay::{Finding, Games, Replayer, Settings, Severity, Verdict};
use crate::running::io::{Chunk, Locator, Place, Turns};
use crate::running::located_finding::LocatedFinding as Entry;

const BOM: &str = "\u{feff}";

/// What the user is told once the chunk's place is known.
enum Note {
    Invalid(Finding),
    /// With the offset that it is about.
    Mended(usize, String),
}

pub(super) struct Formatter<'a> {
    writer: Writer,
    /// A file that is rewritten keeps its byte order mark, by which some programs know UTF-8.
    keeps_bom: bool,
    editor: Editor<'a>,
}

struct Editor<'a> {
    style: &'a Style,
    letters: Option<Letters>,
    scribe: GameWriter<'a>,
    /// For games that are being repaired.
    spare: Replayer,
    notes: Vec<Note>,
}

impl<'a> Formatter<'a> {
    pub fn new(style: &'a Style, settings: &Settings, keeps_bom: bool) -> Self {
        let (scribe, spare) = (GameWriter::new(style), Replayer::new(settings.clone()));
        let editor = Editor { style, letters: settings.letters, scribe, spare, notes: Vec::new() };
        Self { writer: Writer::new(style.width), keeps_bom, editor }
    }

    pub fn format(
        &mut self,
        chunk: &Chunk<Content>,
        games: &mut Games,
        turns: &mut Turns<u64, Sink>,
    ) -> anyhow::Result<()> {
        let (editor, mut outlet) =
            (&mut self.editor, ChunkOutput::new(&mut self.writer, chunk, turns));
        editor.notes.clear();
        if self.keeps_bom && chunk.first && chunk.text.starts_with(BOM) {
            outlet.writer.verbatim(BOM);
        }
        let mut count = 0;
        loop {
            let is_game = games.advance();
            if !chunk.oversize || is_game {
                editor.keep_gap(games, count > 0, &mut outlet);
            }
            if !is_game || chunk.oversize {
                break;
            }
            count += 1;
            editor.rewrite(games, chunk.truncated, &mut outlet)?;
        }

        let invalid = editor.notes.iter().filter(|note| matches!(note, Note::Invalid(_))).count();
        let place = outlet.turns.admit(count, |ledger, start| {
            *ledger += invalid as u64;
            start.place
        })?;
        let mut locator = Locator::new(chunk.text, place);
        for note in &editor.notes {
            outlet.turns.say(describe(note, chunk, &mut locator));
        }
        let loss = chunk.oversize.then(|| {
            let line = locator.line(if games.met_any() { games.head().start } else { 0 });
            format!("the game at line {line} is longer than 64 MiB, so it can't be passed through")
        });
        outlet.close(loss)
    }
}

fn describe(note: &Note, chunk: &Chunk<Content>, locator: &mut Locator) -> String {
    let file = &chunk.input.name;
    match note {
        Note::Invalid(error) => Entry::new(file, None, chunk.text, error, locator).short(),
        Note::Mended(at, how) => {
            let Place { line, column } = locator.locate(*at);
            format!("{file}:{line}:{column}: {how}")
        }
    }
}

impl Editor<'_> {
    #[inline]
    fn keep_gap(&mut self, games: &Games, follows_game: bool, outlet: &mut ChunkOutput) {
        let source = games.source();
        let gap = &source.text[games.gap()];
        if pgn::trim_end(gap, 0..gap.len()) == 0 {
            return;
        }
        let unclosed = first_error(games);
        if self.style.target == Target::Pgn {
            let lexicon = &mut self.scribe.lexicon;
            let hides_result = outlet.ending == Ending::ArbitersResult
                && between::without_comments(gap, lexicon).is_none();
            if hides_result || source.content == Content::Positions {
                write_escaped(gap, outlet.writer);
            } else {
                between::write_gap(gap, follows_game, self.style, lexicon, outlet.writer);
                if unclosed.is_some() {
                    outlet.ending = Ending::Comment;
                }
            }
        }
        self.notes.extend(unclosed.map(Note::Invalid));
    }

    fn rewrite(
        &mut self,
        games: &mut Games,
        is_truncated: bool,
        outlet: &mut ChunkOutput,
    ) -> anyhow::Result<()> {
        let verdict = self.scribe.replay(games, self.letters);
        // A game that was cut off must not be given a result, and so pass for a whole one.
        let is_cut_off = is_truncated && verdict.termination.is_none() && {
            let (text, end) = (games.source().text, games.span().end);
            self.style.target == Target::Pgn && pgn::trim_end(text, end..text.len()) == end
        };
        let start = games.head().start;
        if verdict.is_valid() && !is_cut_off {
            let fix = self.scribe.write(games, &verdict, outlet)?;
            self.notes.extend(fix.map(|fix| Note::Mended(start, format!("fixed: {fix}"))));
            return Ok(());
        }
        let error = first_error(games);
        if self.style.repairs
            && let Some(error) = error.as_ref().filter(|_| !is_cut_off)
            && let Some(repaired) = repair(games, verdict.letters, &mut self.spare)
        {
            let mut games = self.spare.games(repaired.text.as_str());
            games.advance();
            let verdict = self.scribe.replay(&mut games, Some(verdict.letters));
            let fix = self.scribe.write(&mut games, &verdict, outlet)?;
            let how = repaired.replacements.into_iter().chain(fix).collect::<Vec<_>>().join("; ");
            self.notes.push(Note::Mended(error.span.start, format!("repaired: {how}")));
            return Ok(());
        }
        self.notes.extend(error.map(Note::Invalid));
        self.pass_through(games, &verdict, outlet)
    }

    fn pass_through(
        &mut self,
        games: &mut Games,
        verdict: &Verdict,
        outlet: &mut ChunkOutput,
    ) -> anyhow::Result<()> {
        outlet.offer()?;
        let source = games.source();
        let text = &source.text[games.span()];
        match (self.style.target, verdict.error) {
            (Target::Pgn, _) if source.content == Content::Positions => {
                write_escaped(text, outlet.writer)
            }
            (Target::Pgn, _) => {
                outlet.writer.compose(|out| out.extend([text, "\n\n"]));
                outlet.ending = Ending::of_game(games, &mut self.scribe.lexicon);
            }
            (Target::Json, Some((code, _))) => {
                let header = Header::of(source.text, games.tags());
                outlet.writer.compose(|out| json::write_invalid(&header, code, text, out));
            }
            _ => {}
        }
        Ok(())
    }
}

fn first_error(games: &Games) -> Option<Finding> {
    games.findings().listed().iter().find(|finding| finding.severity == Severity::Error).cloned()
}

/// Keeps text that must not be read as PGN.
fn write_escaped(lines: &str, writer: &mut Writer) {
    let lines = between::escaped(&between::with_line_feeds(lines.trim_matches(is_space)));
    writer.compose(|out| out.extend([&lines, "\n\n"]));
}
