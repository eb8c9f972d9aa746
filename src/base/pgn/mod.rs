//! PGN text as tags and tokens with byte spans. Nothing here knows of positions.

mod clock;
mod comment;
mod cut;
mod head;
mod layout;
mod movetext;
mod readings;
mod scan;
mod short_word;
mod skim;
mod space;
mod tag;
mod tags;
mod time_control;
mod token;
mod values;
mod vector;
mod words;
mod write;

pub(crate) use clock::{MINUTE, Millis, SECOND};
pub(crate) use comment::REACH as COMMENT_REACH;
pub(crate) use cut::{Content, Cut, GAME_LIMIT, GameCutter};
pub(crate) use head::{Gap, Head, read_head, read_position_line};
pub(crate) use layout::{first_departure, is_plain_movetext};
pub(crate) use movetext::{DEPTH_LIMIT, Lexicon, Movetext, Taken};
pub use readings::Eval;
pub(crate) use readings::{EvalProfile, Readings};
pub(crate) use short_word::ShortWord;
pub(crate) use space::{count_line_ends, is_space, trim_end};
pub(crate) use tags::{Tag, TagList, TagName, Tags};
pub(crate) use time_control::{ControlSource, Speed, SuppliedControl, TimeControl};
pub(crate) use token::{Token, comment_text, lex, move_len, token_text, tokens_from};
pub(crate) use values::{Date, GameResult, Impossible, parse_rating};
pub(crate) use write::{EXPORT_WIDTH, Writer, comment_words};
