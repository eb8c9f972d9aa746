//! The lines of play of a game, each from its first move.

use std::ops::Range;

use super::record::{Item, line_from};

/// Calls `visit` with the main line, then with each variation in the order of the text, and with
/// whether it is the main line. No line has a variation in it.
pub(super) fn each_line(
    items: &[Item],
    mut visit: impl FnMut(&[Item], bool) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut line: Vec<_> = line_from(items, 0).collect();
    visit(&line, true)?;

    // What has been passed of each line that is open, one after the other.
    let mut trail = Vec::new();
    // For each line that waits: the part of `trail` before its last move, and where it ends.
    let mut waiting: Vec<(Range<usize>, usize)> = Vec::new();
    let mut shared = 0..0;
    for (index, &item) in items.iter().enumerate() {
        match item {
            Item::Open(_) => {
                waiting.push((shared, trail.len()));
                shared = trail.len()..trail.len();
                line.clear();
                waiting.iter().for_each(|(part, _)| line.extend_from_slice(&trail[part.clone()]));
                line.extend(line_from(items, index + 1));
                visit(&line, false)?;
            }
            Item::Close => {
                let (part, end) = waiting.pop().unwrap_or_default();
                trail.truncate(end);
                shared = part;
            }
            Item::Plain(_) | Item::Move(_) => {
                shared.end = trail.len();
                trail.push(item);
            }
            _ => trail.push(item),
        }
    }
    Ok(())
}
