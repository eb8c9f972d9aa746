//! Players' names, compared as people compare them: word by word, whatever the case and accents.

use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The letters that Unicode does not take apart into a plain one and an accent.
#[rustfmt::skip]
const PLAIN_LETTERS: [(char, &str); 11] = [
    ('ß', "ss"), ('æ', "ae"), ('œ', "oe"), ('ø', "o"), ('ł', "l"), ('đ', "d"), ('ð', "d"), ('þ', "th"),
    ('ı', "i"), ('ħ', "h"), ('ς', "σ"),
];

/// Words that belong to the surname after them.
const PARTICLES: [&str; 14] =
    ["da", "de", "del", "den", "der", "di", "dos", "du", "la", "le", "ten", "ter", "van", "von"];

/// Words that must all be in a player's name.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    words: Vec<String>,
}

impl FromStr for Name {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words: Vec<_> = words(fold(text, &mut String::new())).map(str::to_owned).collect();
        if words.is_empty() {
            return Err("a name needs a letter or a digit");
        }
        Ok(Self { words })
    }
}

impl Name {
    #[inline]
    pub(super) fn fits(&self, name: &str, scratch: &mut String) -> bool {
        if name.is_ascii() {
            let words = || name.as_bytes().split(|byte| !byte.is_ascii_alphanumeric());
            let has = |wanted: &[u8]| words().any(|word| word.eq_ignore_ascii_case(wanted));
            return self.words.iter().all(|wanted| has(wanted.as_bytes()));
        }
        let name = fold(name, scratch);
        self.words.iter().all(|wanted| words(name).any(|word| word == wanted))
    }
}

pub(super) fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// `name` in small letters without accents.
pub(crate) fn fold<'a>(name: &str, scratch: &'a mut String) -> &'a str {
    scratch.clear();
    if name.is_ascii() {
        scratch.push_str(name);
        scratch.make_ascii_lowercase();
        return scratch;
    }
    for c in name.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase) {
        match PLAIN_LETTERS.iter().find(|&&(letter, _)| letter == c) {
            Some((_, plain)) => scratch.push_str(plain),
            None => scratch.push(c),
        }
    }
    scratch
}

/// The surname in a folded name. What does not look like a person's name, such as an account's or
/// an engine's, is kept whole: to miss a duplicate does less harm than to drop a game.
pub(super) fn surname(name: &str) -> &str {
    if let Some((surname, _)) = name.split_once(',') {
        return surname;
    }
    let mut name = name.trim();
    while let Some((rest, last)) = name.rsplit_once(' ')
        && last.contains('.')
        && words(last)
            .all(|word| word.chars().count() == 1 && word.starts_with(char::is_alphabetic))
    {
        name = rest.trim_end();
    }
    let Some((mut given, last)) = name.rsplit_once(' ') else { return name };
    if last.chars().count() < 2 || !name.chars().all(|c| c.is_alphabetic() || " .-'’".contains(c))
    {
        return name;
    }
    loop {
        match given.rsplit_once(' ') {
            Some((rest, word)) if PARTICLES.contains(&word) => given = rest,
            None if PARTICLES.contains(&given) => return name,
            _ => return &name[given.len() + 1..],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fits(wanted: &str, name: &str) -> bool {
        wanted.parse::<Name>().unwrap().fits(name, &mut String::new())
    }

    #[test]
    fn whole_words_match_in_any_order_case_and_accent() {
        assert!(fits("richard RETI", "Réti, Richard"));
        assert!(fits("Réti", "RETI,R."));
        assert!(fits("reti", "Re\u{301}ti"));
        assert!(fits("moller", "Møller, Jørgen"));
        assert!(fits("weiss", "Weiß, Max"));
        assert!(fits("ТАЛЬ", "Михаил Таль"));
        assert!(!fits("Lask", "Lasker, Emanuel"));
        assert!(!fits("Edward Lasker", "Lasker, Emanuel"));
    }

    #[test]
    fn a_surname_is_found_in_every_usual_form() {
        for (name, wanted) in [
            ("reti, richard", "reti"),
            ("richard reti", "reti"),
            ("r. reti", "reti"),
            ("reti r.", "reti"),
            ("capablanca j.r.", "capablanca"),
            ("louis de la bourdonnais", "de la bourdonnais"),
            ("de la bourdonnais", "de la bourdonnais"),
            ("stockfish 15.1", "stockfish 15.1"),
            ("player a", "player a"),
            ("white_1", "white_1"),
        ] {
            assert_eq!(surname(name), wanted);
        }
    }
}
