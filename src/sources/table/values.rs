//! Dates, ratings and gaps, as spreadsheets, data frames and databases write them.

use std::borrow::Cow;

use chrono::{DateTime, Datelike, NaiveDateTime};

use crate::pgn::typed_date::{self, DateOrder, Doubt};
use crate::pgn::{Date, without_time_of_day};
use crate::text::ShortWord;

/// The cell, or nothing if it only stands for a gap.
pub(super) fn filled(cell: &str) -> &str {
    match cell {
        "-" | "NA" | "N/A" | "n/a" | "#N/A" | "<NA>" | "NULL" | "null" | "\\N" | "None" | "nan"
        | "NaN" | "NaT" => "",
        _ => cell,
    }
}

/// The moment that a number stands for: the days of a spreadsheet, or the seconds or milliseconds
/// since 1970. Their ranges lie apart from each other, from years, and from dates such as `20230409`.
pub(super) fn moment(cell: &str) -> Option<NaiveDateTime> {
    /// What a spreadsheet counts for the first day of 1970.
    const DAYS_BEFORE_1970: f64 = 25_569.0;

    let seconds = match cell.parse::<f64>().ok()? {
        days @ 1e4..8e4 => (days - DAYS_BEFORE_1970) * 86_400.0,
        seconds @ 1e8..1e10 => seconds,
        millis @ 1e11..1e13 => millis / 1000.0,
        _ => return None,
    };
    Some(DateTime::from_timestamp(seconds.floor() as i64, 0)?.naive_utc())
}

pub(super) fn push_day(moment: NaiveDateTime, out: &mut String) {
    let year = moment.year().unsigned_abs();
    two_digits(year / 100).join(two_digits(year)).push_to(out);
    fields(b'.', [moment.month(), moment.day()]).push_to(out);
}

/// Each of the `numbers` as two digits after a `separator`.
#[inline(always)]
pub(super) fn fields(separator: u8, numbers: [u32; 2]) -> ShortWord {
    let [first, second] = numbers.map(|it| ShortWord::EMPTY.then(separator).join(two_digits(it)));
    first.join(second)
}

/// The last two digits of `number`.
#[inline(always)]
pub(super) fn two_digits(number: u32) -> ShortWord {
    ShortWord::EMPTY.then(b'0' + (number / 10 % 10) as u8).then(b'0' + (number % 10) as u8)
}

/// The date as PGN writes it. One that PGN's readers take with its time of day keeps that.
pub(super) fn dotted_date(cell: &str, order: Option<DateOrder>) -> Result<Cow<'_, str>, Doubt> {
    let day = without_time_of_day(cell);
    let is_dotted = day.len() == 10 && day.as_bytes()[4] == b'.';
    if cell.is_empty() || (is_dotted || day.len() < cell.len()) && Date::parse(cell).is_ok() {
        return Ok(cell.into());
    } else if let Some(moment) = moment(cell) {
        let mut day = String::new();
        push_day(moment, &mut day);
        return Ok(day.into());
    }
    // Those who write full stops put the day first.
    let order = order.or((day.matches('.').count() == 2).then_some(DateOrder::DayFirst));
    match typed_date::fixed(day, order) {
        // `analyze` writes a month so.
        Err(Doubt::Season) if day.len() == 7 && day.contains('-') && Date::parse(day).is_ok() => {
            Ok((day.replace('-', ".") + ".??").into())
        }
        fixed => Ok(fixed?.map_or(day.into(), Cow::Owned)),
    }
}

/// A number without what pandas or a spreadsheet has added to it, as in `2500.0`, `2,500` and `2.5E+03`.
pub(super) fn plain_number(cell: &str) -> Cow<'_, str> {
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    if is_number(cell) {
        return cell.into();
    }
    // A keyboard for Japanese or Chinese types digits of full width.
    let narrow = |c| char::from_digit(u32::from(c).checked_sub('０'.into())?, 10);
    if let Some(digits) = cell.chars().map(narrow).collect::<Option<String>>() {
        return digits.into();
    }
    let whole =
        [".0", ",0", ".00", ",00"].iter().find_map(|it| cell.strip_suffix(it)).unwrap_or(cell);
    match whole.split_once([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}', '\u{2009}']) {
        None if is_number(whole) => whole.into(),
        Some((thousands, rest))
            if (thousands.len(), rest.len()) == (1, 3)
                && is_number(thousands)
                && is_number(rest) =>
        {
            [thousands, rest].concat().into()
        }
        _ => match cell.replace(',', ".").parse::<f64>() {
            Ok(number @ 0.0..1e9) if number.fract() == 0.0 => number.to_string().into(),
            _ => cell.into(),
        },
    }
}
