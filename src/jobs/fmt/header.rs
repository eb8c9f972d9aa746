//! The edits that are made to a game's tags.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::base::pgn::TagName;
pub(super) use crate::games::header::Header;
use crate::games::header::{RULE_TAGS, TagPair};
use crate::games::results::Results;
use crate::knowledge::openings::Opening;

#[derive(Default)]
pub(crate) struct TagEdits {
    /// Keep only the seven tag roster, and the tags that give the rules and the start position.
    pub only_roster: bool,
    /// Keep only the tags that give the rules and the start position.
    pub only_rule_tags: bool,
    pub set: Vec<(String, String)>,
    pub dropped: Vec<String>,
    /// Maps a player's old name, in Unicode's composed form (NFC), to the new one.
    pub renamings: HashMap<String, String>,
}

impl TagEdits {
    /// The value that `--set-tag` gives this tag.
    pub(super) fn value_of(&self, name: TagName) -> Option<&str> {
        let edit = self.set.iter().rfind(|(set, _)| set.eq_ignore_ascii_case(name.name()));
        edit.map(|(_, value)| value.as_str())
    }

    fn new_name(&self, old: &str) -> Option<&String> {
        if old.is_ascii() {
            self.renamings.get(old)
        } else {
            self.renamings.get(&old.nfc().collect::<String>())
        }
    }

    fn drops(&self, name: &str) -> bool {
        self.dropped.iter().any(|dropped| dropped.eq_ignore_ascii_case(name))
    }

    /// Whether games lose their Result tag.
    pub(super) fn drops_result(&self) -> bool {
        self.only_rule_tags || self.drops(TagName::Result.name())
    }

    /// Whether a game may be left without any tag.
    pub(super) fn may_leave_none(&self) -> bool {
        self.only_rule_tags || TagName::ROSTER.iter().all(|name| self.drops(name.name()))
    }
}

impl<'a> Header<'a> {
    /// Sets the result, and makes the user's edits in the order that the manual gives.
    pub fn edit(&mut self, edits: &'a TagEdits, results: Results, opening: Option<Opening<'a>>) {
        if let Some(result) = results.tag {
            self.set(TagName::Result, result.name());
        }
        if edits.only_rule_tags || edits.only_roster {
            let roster: &[_] = if edits.only_rule_tags { &[] } else { &TagName::ROSTER };
            self.0.retain(|pair| pair.is_among(&RULE_TAGS) || pair.is_among(roster));
        }
        if !edits.renamings.is_empty() {
            for pair in &mut self.0 {
                if pair.is_among(&[TagName::White, TagName::Black])
                    && let Some(new) = edits.new_name(pair.value.trim())
                {
                    pair.value = new.into();
                }
            }
        }
        if let Some(Opening { eco, name }) = opening {
            let named = [(TagName::Eco, eco), (TagName::Opening, name)];
            named.iter().filter(|tag| !tag.1.is_empty()).for_each(|tag| self.set(tag.0, tag.1));
        }
        for (name, value) in &edits.set {
            let is_variant = name.eq_ignore_ascii_case(TagName::Variant.name());
            if is_variant && self.0.iter().any(TagPair::names_other_rules) {
                continue;
            }
            self.0.retain(|pair| !pair.name.eq_ignore_ascii_case(name));
            self.insert(name, value.into());
        }
        if !edits.dropped.is_empty() {
            self.0.retain(|pair| !edits.drops(pair.name) || pair.names_other_rules());
        }
    }
}
