//! The typed value that a column gives for a row.

use std::borrow::Cow;
use std::fmt;

use crate::pgn::{Date, Tag};
use crate::text::ShortWord;

/// The type of a column's values. Any value may also be null, though of the booleans only `solved` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColumnType {
    /// A whole number.
    Integer,
    /// A number with a fraction, such as a time in seconds.
    Decimal,
    /// True or false.
    Boolean,
    /// Text, which is never empty.
    Text,
}

impl ColumnType {
    pub(crate) fn name(self) -> &'static str {
        ["integer", "decimal", "boolean", "text"][self as usize]
    }
}

/// One value of a table. It borrows its text from the game.
#[derive(Clone)]
pub(crate) enum Cell<'a> {
    /// The value is unknown or does not apply.
    Null,
    Boolean(bool),
    Integer(i64),
    /// A number in thousandths, which is never negative.
    Decimal(i64),
    Text(Text<'a>),
}

/// Text that is not empty. The variants say what it may contain, so that a writer can leave out
/// the checks for quoting. Anything else calls `to_str`.
#[derive(Clone)]
pub(crate) enum Text<'a> {
    /// ASCII text that pgnkit has made, in which nothing needs a quote or an escape.
    Word(&'a [u8]),
    /// A `Word` that fits in a register.
    Short(&'a ShortWord),
    /// A date, whose day or month may be unknown.
    Date(Date),
    /// A tag's value with its escapes still in it, and the whole text that the tag is in.
    Tag(&'a str, Tag<'a>),
    Any(Cow<'a, str>),
}

/// Each of these is a type that a column may name in the `columns!` macro.
impl<'a> Cell<'a> {
    #[inline(always)]
    pub fn boolean(value: bool) -> Self {
        Self::Boolean(value)
    }

    pub fn optional_boolean(value: Option<bool>) -> Self {
        value.map_or(Self::Null, Self::Boolean)
    }

    #[inline(always)]
    pub fn integer(value: Option<i64>) -> Self {
        value.map_or(Self::Null, Self::Integer)
    }

    #[inline(always)]
    pub fn decimal(thousandths: Option<i64>) -> Self {
        thousandths.map_or(Self::Null, Self::Decimal)
    }

    /// Text that fits `Text::Word`.
    #[inline(always)]
    pub fn word(value: Option<&'a (impl AsRef<[u8]> + ?Sized)>) -> Self {
        match value {
            Some(word) => Self::Text(Text::Word(word.as_ref())),
            None => Self::Null,
        }
    }

    /// Text that fits `Text::Short`. The empty word is null.
    #[inline(always)]
    pub fn short(word: &'a ShortWord) -> Self {
        if *word == ShortWord::EMPTY { Self::Null } else { Self::Text(Text::Short(word)) }
    }

    /// What `san` gives for one move.
    #[inline(always)]
    pub fn short_san(word: &'a ShortWord) -> Self {
        match word.padded() {
            [b'A'..=b'z', ..] => Self::Text(Text::Short(word)),
            _ => Self::text(str::from_utf8(word.as_bytes()).ok()),
        }
    }

    /// Moves in SAN. They are words, unless they start with a null move's `-` or a drop's `@`.
    #[inline(always)]
    pub fn san(moves: &'a str) -> Self {
        match moves.as_bytes() {
            [b'A'..=b'z', ..] => Self::word(Some(moves)),
            _ => Self::text(Some(moves)),
        }
    }

    #[inline(always)]
    pub fn date(date: Option<Date>) -> Self {
        date.map_or(Self::Null, |date| Self::Text(Text::Date(date)))
    }

    /// Any text. Empty text is null.
    #[inline(always)]
    pub fn text(value: Option<impl Into<Cow<'a, str>>>) -> Self {
        match value.map(Into::into) {
            Some(text) if !text.is_empty() => Self::Text(Text::Any(text)),
            _ => Self::Null,
        }
    }

    /// The value of a tag in `source`. An empty value and `?` are null.
    #[inline(always)]
    pub fn tag((source, tag): (&'a str, Option<Tag<'a>>)) -> Self {
        match tag {
            Some(tag) if !matches!(source.as_bytes()[tag.value_span()], [] | [b'?']) => {
                Self::Text(Text::Tag(source, tag))
            }
            _ => Self::Null,
        }
    }
}

impl Text<'_> {
    /// The text as a short word, if it is one that pgnkit has made.
    #[inline(always)]
    pub(super) fn to_short(&self) -> Option<ShortWord> {
        match *self {
            Self::Word(word) => ShortWord::of_few(word),
            Self::Short(word) => Some(*word),
            _ => None,
        }
    }

    pub fn to_str(&self) -> Cow<'_, str> {
        match self {
            Self::Word(word) => String::from_utf8_lossy(word),
            Self::Short(word) => String::from_utf8_lossy(word.as_bytes()),
            Self::Date(date) => date.to_string().into(),
            Self::Tag(_, tag) => tag.value(),
            Self::Any(text) => Cow::Borrowed(text),
        }
    }
}

/// The value as plain text, with no quoting. Null is empty.
impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => Ok(()),
            Self::Boolean(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Decimal(thousandths) => (*thousandths as f64 / 1_000.0).fmt(f),
            Self::Text(text) => f.write_str(&text.to_str()),
        }
    }
}
