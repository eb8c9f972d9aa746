//! One name as a list of words, and what its form says of them.

use super::words::{is_initial, is_same_word, word_hash, words};
use crate::text::fold;

const TITLES: [&str; 12] =
    ["GM", "IM", "FM", "CM", "NM", "WGM", "WIM", "WFM", "WCM", "WNM", "Dr", "Prof"];

/// Words that may follow a surname.
const SUFFIXES: [&str; 9] = ["jr", "jnr", "junior", "sr", "snr", "senior", "ii", "iii", "iv"];

/// A longer text is not taken for a person's name, which keeps the work for each name small.
const LONGEST_NAME: usize = 80;

/// Some of a name's words, with a bit for each. A name has no more than 40.
pub(super) type WordSet = u64;

#[derive(Clone, Debug)]
pub(crate) struct Spelling {
    /// The words in small letters, without accents and titles, with a space between them.
    pub(super) text: String,
    /// The words that the name's form shows to be its surname. `Hans Lind` has no such word.
    pub(super) surname: WordSet,
    /// The last word, apart from a suffix such as `Jr`.
    pub(super) last: WordSet,
    pub(super) has_comma: bool,
    /// A name without a space, in small letters. Its punctuation tells two accounts apart.
    pub(super) handle: Option<String>,
    /// What a name such as `Lind, Per (SWE)` ends in. It may tell namesakes apart.
    federation: Option<[u8; 3]>,
    has_accents: bool,
    key: u64,
    /// The digits tell engines and accounts apart, so such a name must match in every character.
    pub has_digits: bool,
}

/// A word as it is written.
#[derive(Clone, Copy)]
struct Written<'a> {
    text: &'a str,
    is_before_comma: bool,
}

impl Spelling {
    /// It is `None` for a text without a word, and for a very long one.
    pub fn of(name: &str, scratch: &mut String) -> Option<Self> {
        if name.len() > 4 * LONGEST_NAME {
            return None;
        }
        let (name, federation) = split_federation(name.trim());
        // An apostrophe does not part a word here, so that `O'Kelly` has no initial.
        let joined = name.contains(['\'', '’']).then(|| name.replace(['\'', '’'], ""));
        let plain = joined.as_deref().unwrap_or(name);
        let (before, after) = plain.split_once([',']).unwrap_or(("", plain));
        let of_part =
            |part, is_before_comma| words(part).map(move |text| Written { text, is_before_comma });
        let mut written: Vec<_> = of_part(before, true).chain(of_part(after, false)).collect();
        let has_space = name.contains(|c: char| c.is_whitespace() || matches!(c, ',' | '.'));
        if has_space {
            drop_titles(&mut written);
        }
        let has_comma = written.first()?.is_before_comma;
        let has_small_letters = written.iter().any(|it| it.text.contains(char::is_lowercase));

        let (mut text, mut count) = (String::with_capacity(name.len()), 0);
        let [mut before_comma, mut in_capitals, mut initials]: [WordSet; 3] = [0; 3];
        let mut last = 1;
        for word in &written {
            let is_set_off = has_small_letters && word.text.chars().all(char::is_uppercase);
            let is_split = is_set_off && has_space && is_two_initials(*word, has_comma);
            let folded = fold(word.text, scratch);
            let is_suffix = count > 0 && !is_split && SUFFIXES.contains(&folded);
            for (index, c) in folded.chars().filter(|c| c.is_alphanumeric()).enumerate() {
                if index == 0 || is_split {
                    text.extend((count > 0).then_some(' '));
                    let bit = WordSet::checked_shl(1, count)?;
                    count += 1;
                    last = if is_suffix { last } else { bit };
                    before_comma |= if word.is_before_comma { bit } else { 0 };
                    if is_split || is_initial(folded) {
                        initials |= bit;
                    } else if is_set_off && !is_suffix {
                        in_capitals |= bit;
                    }
                }
                text.push(c);
            }
        }
        if text.is_empty() || text.len() > LONGEST_NAME {
            return None;
        }
        let is_handle = !has_space || count == 1;
        let surname = match () {
            _ if is_handle => (1 << count) - 1,
            _ if has_comma => before_comma,
            _ if in_capitals != 0 => in_capitals,
            _ if initials & last != 0 || name.ends_with('.') && last >> (count - 1) != 0 => {
                1 & !initials
            }
            _ if initials & 1 != 0 => last,
            _ => 0,
        };
        let handle =
            is_handle.then(|| if has_space { text.clone() } else { fold(name, scratch).into() });
        let (has_digits, has_accents) = (text.contains(char::is_numeric), !name.is_ascii());
        let key = text.split_ascii_whitespace().map(word_hash).fold(0, u64::wrapping_add);
        Some(Self {
            text,
            surname,
            last,
            has_comma,
            handle,
            federation,
            has_accents,
            key,
            has_digits,
        })
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.split_ascii_whitespace()
    }

    pub(super) fn words_in(&self, set: WordSet) -> impl Iterator<Item = &str> + Clone {
        self.words().enumerate().filter(move |(at, _)| set >> at & 1 != 0).map(|(_, word)| word)
    }

    pub fn is_one_word(&self) -> bool {
        !self.text.contains(' ')
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }

    /// Whether the names have the same words in the same order.
    pub fn has_order_of(&self, other: &Self) -> bool {
        self.words().count() == other.words().count()
            && self.words().zip(other.words()).all(|(ours, theirs)| is_same_word(ours, theirs))
    }

    /// A hash that is the same for the same words in any order.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Whether the names differ only in case, accents, punctuation, titles or order.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (&self.handle, &other.handle) {
            // The accounts `blue` and `blu` are two, but `Müller` is `Mueller`.
            (Some(ours), Some(theirs)) => {
                ours == theirs
                    || (self.has_accents || other.has_accents) && is_same_word(ours, theirs)
            }
            _ => {
                self.key == other.key
                    && self.federation == other.federation
                    && (!self.has_digits || self.has_order_of(other))
            }
        }
    }

    pub(super) fn has_other_federation_than(&self, other: &Self) -> bool {
        self.federation.zip(other.federation).is_some_and(|(ours, theirs)| ours != theirs)
    }

    /// Whether both have a comma, and other words before it, as `Wang, Li` and `Li, Wang` do.
    pub fn names_another_surname(&self, other: &Self) -> bool {
        let is_shared = |ours| other.words_in(other.surname).any(|it| is_same_word(ours, it));
        self.has_comma && other.has_comma && !self.words_in(self.surname).any(is_shared)
    }
}

/// Takes three capitals in brackets off the end of a person's name. A name that was cut to the
/// width of a field may lack the last bracket.
fn split_federation(name: &str) -> (&str, Option<[u8; 3]>) {
    let split = || {
        let open = name.strip_suffix(')').unwrap_or(name);
        let (rest, code) = open.split_at_checked(open.len().checked_sub(3)?)?;
        let (rest, letters) = (rest.strip_suffix('(')?, <[u8; 3]>::try_from(code.as_bytes()).ok()?);
        let is_code = letters.iter().all(u8::is_ascii_uppercase) && !TITLES.contains(&code);
        let rest = rest.trim_end();
        let is_person = rest.contains([' ', ',']) && !rest.contains(char::is_numeric);
        (is_code && is_person).then_some((rest, Some(letters)))
    };
    split().unwrap_or((name, None))
}

/// A title leads a name, or comes on top of a whole one. In `Hill,GM` the letters are initials, and
/// in `Im, Sung` and `Im Sung Ho` they are the surname.
fn drop_titles(written: &mut Vec<Written>) {
    let is_title = |word: &Written| {
        word.text.len() <= 4
            && !matches!(word.text, "Im" | "Wim")
            && TITLES.iter().any(|title| title.eq_ignore_ascii_case(word.text))
    };
    while let [first, second, ..] = &written[..]
        && is_title(first)
        && first.is_before_comma == second.is_before_comma
    {
        written.remove(0);
    }
    let others = || written.iter().filter(|word| !is_title(word));
    if others().count() >= 2 && others().any(|word| !word.is_before_comma) {
        // In a name that is all in capitals or small letters, `WIM` is a given name.
        let has_both_cases = others().any(|it| it.text.contains(char::is_lowercase))
            && others().any(|it| it.text.contains(char::is_uppercase));
        written.retain(|word| {
            !is_title(word) || !has_both_cases && word.text.eq_ignore_ascii_case("wim")
        });
    }
}

/// Whether a word in capitals is two initials, as in `Short,ND`, and no name, as in `Wesley SO`.
fn is_two_initials(word: Written, has_comma: bool) -> bool {
    let vowels = word.text.matches(['A', 'E', 'I', 'O', 'U']).count();
    word.text.chars().count() == 2 && !word.is_before_comma && (has_comma || vowels != 1)
}
