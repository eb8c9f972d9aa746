//! Drawing bars, and fitting names into columns of text.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::base::text::printable;

/// The columns of a small terminal, less one so that no line wraps.
pub(super) const SCREEN_WIDTH: usize = 79;

/// This is shown for a name that no tag gives.
pub(super) const UNKNOWN: &str = "(unknown)";

/// A bar that fills `part / whole` of `width` columns, in eighths of a column. Only 0 has no bar.
pub(super) fn bar(part: u64, whole: u64, width: usize) -> String {
    let eighths = (part * 8 * width as u64).div_ceil(whole.max(1)) as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Wins, draws and losses side by side, in `width` columns together.
pub(super) fn stacked_bar(parts: [u64; 3], width: usize) -> String {
    let (whole, mut sum, mut drawn, mut bar) = (parts.iter().sum::<u64>(), 0, 0, String::new());
    for (part, shade) in parts.into_iter().zip(["█", "▒", "░"]) {
        sum += part;
        let end = ((sum * width as u64 + whole / 2) / whole.max(1)) as usize;
        bar += &shade.repeat(end - drawn);
        drawn = end;
    }
    bar
}

/// `text`, safe for a terminal, and padded or cut to `width` columns.
pub(super) fn fit_to_width(text: &str, width: usize) -> String {
    let mut text = printable(text).into_owned();
    if text.width() > width {
        let mut used = 0;
        text.retain(|c| {
            used += c.width().unwrap_or(0);
            used < width
        });
        text.push('…');
    }
    let padding = width.saturating_sub(text.width());
    text + &" ".repeat(padding)
}
