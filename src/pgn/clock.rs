//! Times, as tags and comments write them.

/// A time in thousandths of a second.
pub(crate) type Millis = i64;

pub(crate) const SECOND: Millis = 1_000;

/// `12` or `12.345` in units of the decimal place `places`, rounded. It has no sign, and too few
/// digits for any sum of such numbers to overflow.
pub(super) fn parse_decimal(text: &str, places: usize) -> Option<i64> {
    let (mut number, mut decimals) = (0, None::<usize>);
    for (index, byte) in text.bytes().enumerate() {
        let digit = i64::from(byte.wrapping_sub(b'0'));
        match (byte, &mut decimals) {
            (b'0'..=b'9', None) if index < 9 => number = number * 10 + digit,
            (b'0'..=b'9', Some(count)) => {
                number = match (*count).cmp(&places) {
                    std::cmp::Ordering::Less => number * 10 + digit,
                    std::cmp::Ordering::Equal => number + i64::from(digit >= 5),
                    std::cmp::Ordering::Greater => number,
                };
                *count += 1;
            }
            (b'.', None) if text.len() > 1 => decimals = Some(0),
            _ => return None,
        }
    }
    let missing = places.saturating_sub(decimals.unwrap_or(0));
    (!text.is_empty()).then(|| number * 10_i64.pow(missing as u32))
}
