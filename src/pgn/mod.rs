//! PGN text as tags and tokens with byte spans. Nothing here knows of positions.

mod clock;
mod comment;
mod cut;
mod expected_tags;
mod game_line;
mod head;
mod input_kind;
mod layout;
mod lost_brace;
mod markup;
#[cfg(feature = "commands")]
pub(crate) mod move_list;
mod move_number;
mod movetext;
mod next_line;
mod pasted;
mod readings;
pub(crate) mod row_fault;
mod scan;
mod signs;
mod skim;
mod space;
pub(crate) mod tag;
mod tag_name;
mod tags;
#[cfg(feature = "commands")]
mod time_control;
mod token;
pub(crate) mod typed_date;
mod values;
mod vector;
mod words;
mod write;

#[cfg(feature = "commands")]
pub(crate) use clock::{MINUTE, Millis, SECOND, clock_face};
pub(crate) use comment::REACH as COMMENT_REACH;
#[cfg(feature = "commands")]
pub(crate) use comment::without_commands;
pub(crate) use cut::{Cut, GAME_LIMIT, GameCutter, OVERSIZE_HEAD, cut_point};
pub(crate) use game_line::{COMMENT_STARTS, line_as_pgn, stray_after_game, without_game_mark};
pub(crate) use head::{Gap, Head, comments_after_result, read_head};
pub(crate) use input_kind::{InputKind, is_position_line};
pub(crate) use layout::first_departure;
#[cfg(feature = "commands")]
pub(crate) use layout::is_plain_movetext;
pub(crate) use lost_brace::{is_in_nested_comment, swallows_game};
pub(crate) use move_number::DottedNumber;
pub(crate) use movetext::{DEPTH_LIMIT, Lexicon, Movetext, is_doubled_forfeit};
pub(crate) use next_line::are_two_lines;
#[cfg(feature = "commands")]
pub(crate) use pasted::without_pasted;
pub(crate) use pasted::{PASTED, pasted_pieces};
pub use readings::Eval;
#[cfg(feature = "commands")]
pub(crate) use readings::arena_fields;
pub(crate) use readings::{EvalProfile, Readings};
pub(crate) use row_fault::{ROW_TAG, push_record_fault, record_fault, row_fault};
pub(crate) use signs::{DIAGRAM, NOVELTY};
pub(crate) use skim::plain_end_of_game;
pub(crate) use space::{count_line_ends, is_space, line_end, trim_end, trim_pasted};
pub(crate) use tag_name::TagName;
pub(crate) use tags::{Tag, TagList, Tags};
#[cfg(feature = "commands")]
pub(crate) use time_control::{ControlSource, Speed, Stage, SuppliedControl, TimeControl};
pub(crate) use token::{Token, comment_text, lex, lex_in_game, move_len, token_text, tokens_from};
#[cfg(feature = "commands")]
pub(crate) use values::Impossible;
pub(crate) use values::{Date, GameResult, parse_rating, without_time_of_day};
pub(crate) use write::{EXPORT_WIDTH, MOVE_NUMBERS, Writer};
#[cfg(feature = "commands")]
pub(crate) use write::{comment_words, tidy_comment};
