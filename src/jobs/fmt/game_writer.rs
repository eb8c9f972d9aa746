//! Replaying one game, and writing it if it is valid.

use super::between::Ending;
use super::chunk_output::ChunkOutput;
use super::export::{self, Game};
use super::header::Header;
use super::record::{Item, Record, line_from};
use super::recorder::Recorder;
use super::results::{Results, is_arbiters};
use super::{Style, Target, json, lines, positions};
use crate::base::chess::{Color, Letters};
use crate::base::cpu::Cpu;
use crate::base::pgn::{Content, GameResult, Lexicon, Movetext, TagName, Token, Writer};
use crate::games::replay::{Games, Replayer, Settings, Verdict};
use crate::knowledge::openings::{Book, Follower, Opening};

pub(super) struct GameWriter<'a> {
    style: &'a Style,
    record: Record<'a>,
    pub lexicon: Lexicon,
    examiner: Examiner<'a>,
}

impl<'a> GameWriter<'a> {
    pub fn new(style: &'a Style) -> Self {
        let examiner = Examiner {
            follower: style.book.as_ref().map(Book::follower),
            replayer: Replayer::new(Settings::default()),
        };
        Self { style, record: Record::new(style), lexicon: Lexicon::default(), examiner }
    }

    pub fn replay(&mut self, games: &mut Games, letters: Option<Letters>) -> Verdict {
        if matches!(self.style.target, Target::Fen | Target::Epd) {
            return games.replay_in(letters, &mut ());
        }
        let tags = games.tags();
        let wants_fen = self.style.target == Target::Json || tags.get(TagName::Fen).is_some();
        self.record.begin(games.source().text, tags.comments(), wants_fen);
        games.replay_in(letters, &mut Recorder::new(&mut self.record, games.source().text))
    }

    /// Writes the game that has just been replayed. Returns what was fixed in it.
    pub fn write(
        &mut self,
        games: &mut Games,
        verdict: &Verdict,
        outlet: &mut ChunkOutput,
    ) -> anyhow::Result<Option<String>> {
        let style = self.style;
        if matches!(style.target, Target::Fen | Target::Epd) {
            return positions::write(games, verdict, style, outlet).map(|()| None);
        }
        let mut header = Header::of(games.source().text, games.tags());
        header.complete();
        if header.has_fen() {
            self.read_set_up(games, verdict, &mut header);
        }
        let written = Results::written(games.tags(), verdict.termination);
        let results = if style.fixes { written.fixed(verdict.decision) } else { written };
        let keeps_result =
            results.tag == written.tag && style.tags.value_of(TagName::Result).is_none();
        let is_forfeit = keeps_result && games.tags().is_walkover();

        let Self { record, examiner, .. } = self;
        let opening = examiner.follower.as_mut().and_then(|it| it.opening(games, verdict));
        let mut write_line = |mut header: Header<'_>, items: &[Item], is_main: bool| {
            let (mut results, mut opening) = (results, opening);
            if !is_main || record.is_cut {
                header.recount(line_from(items, 0).filter(|item| item.is_move()).count());
                let termination = GameResult::Unfinished;
                let line = Game { header: &header, record, items, termination };
                let (end, reached) = examiner.examine(line, style);
                (results, opening) = (if is_main { results } else { end }, reached);
            }
            if is_main && is_forfeit {
                header.note_forfeit();
            }
            write_game(header, record, items, results, opening, style, outlet)
        };
        if style.splits_variations {
            lines::each_line(&record.items, |line, is_main| {
                write_line(header.clone(), line, is_main)
            })?;
        } else {
            write_line(header, &record.items, true)?;
        }
        Ok((results != written).then(|| {
            format!("the result is {} instead of {}", results.describe(), written.describe())
        }))
    }

    /// Takes from a game with a FEN tag what its replay does not tell.
    #[cold]
    fn read_set_up(&mut self, games: &Games, verdict: &Verdict, header: &mut Header) {
        let (source, declared) = (games.source(), games.tags().result());
        let from = games.head().movetext;
        let tokens = Movetext::new(source.text, from, verdict.letters, declared, &mut self.lexicon);
        let Some(first) = &mut self.record.first_move else {
            return self.record.add_diagram(source.text, tokens);
        };
        if source.content == Content::Games {
            // Comments speak of the moves by the numbers that they were written with.
            first.number = first_number(tokens, first.turn).unwrap_or(first.number);
        }
        let written = header.get(TagName::Fen).unwrap_or_default();
        let fields = written.split(' ').filter(|field| !field.is_empty());
        let is_plain = |field: &str| field.starts_with(|c: char| c.is_ascii_digit() || c == '+');
        let has_operations = fields.clone().skip(4).any(|field| !is_plain(field));
        if has_operations {
            let operations: Vec<_> = fields.clone().skip(4).skip_while(|it| is_plain(it)).collect();
            self.record.prepend_comment(&operations.join(" "));
        }
        if has_operations || fields.count() < 6 {
            header.set(TagName::Fen, self.record.fen.clone().unwrap_or_default());
        }
    }
}

/// The number of the first move, by the first that is written in the main line.
fn first_number(mut tokens: Movetext, turn: Color) -> Option<u32> {
    let mut plies = u32::from(turn == Color::Black);
    loop {
        match *tokens.next(Cpu::BASELINE).1 {
            Token::Number(number) => return number.checked_sub(plies / 2).filter(|&it| it > 0),
            Token::Move(_) => plies += 1,
            Token::Open | Token::Result(_) | Token::End => return None,
            _ => {}
        }
    }
}

fn write_game<'a>(
    mut header: Header<'a>,
    record: &Record,
    items: &[Item],
    results: Results,
    opening: Option<Opening<'a>>,
    style: &'a Style,
    outlet: &mut ChunkOutput,
) -> anyhow::Result<()> {
    header.edit(&style.tags, results, opening);
    let set =
        style.tags.value_of(TagName::Result).and_then(|value| GameResult::parse(value).ok()?);
    let mut termination = set.unwrap_or(results.termination);
    let needs_king_check = is_arbiters(termination) || results.tag.is_some_and(is_arbiters);
    let lacks_moves = header.is_empty() && !items.iter().any(|item| item.is_move());
    if style.target == Target::Pgn && (needs_king_check || lacks_moves) {
        // Without a tag the one would not be a result, and the other not a game.
        if header.get(TagName::Result).is_none() {
            header.set(TagName::Result, results.tag.unwrap_or(termination).name());
        }
        if is_arbiters(termination) && style.tags.may_leave_none() {
            termination = GameResult::Unfinished;
        }
    }
    if header.get(TagName::Result).is_none() {
        // The tag outranks the end of the moves, which now has to speak for it.
        termination =
            results.tag.filter(|&tag| tag != GameResult::Unfinished).unwrap_or(termination);
    }
    outlet.offer()?;
    let game = Game { header: &header, record, items, termination };
    if style.target == Target::Json {
        outlet.writer.compose(|text| json::write(game, text));
    } else {
        export::write(game, outlet.writer);
        if is_arbiters(termination) {
            outlet.ending = Ending::ArbitersResult;
        }
    }
    Ok(())
}

/// Looks at a line of play that is not the whole main line, as the game that it becomes.
struct Examiner<'a> {
    follower: Option<Follower<'a>>,
    replayer: Replayer,
}

impl<'a> Examiner<'a> {
    fn examine(&mut self, line: Game, style: &Style) -> (Results, Option<Opening<'a>>) {
        let unfinished = Results::both(GameResult::Unfinished);
        if self.follower.is_none() && !style.fixes {
            return (unfinished, None);
        }
        let mut writer = Writer::new(0);
        line.header.iter().for_each(|(name, value)| writer.tag(name, value));
        line_from(line.items, 0)
            .for_each(|item| export::write_move(line.record, item, &mut writer));
        let mut games = self.replayer.games(writer.text());
        games.advance();
        let verdict = games.replay(&mut ());
        let opening = self.follower.as_mut().and_then(|it| it.opening(&mut games, &verdict));
        (unfinished.fixed(verdict.decision.filter(|_| style.fixes)), opening)
    }
}
