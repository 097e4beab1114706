//! A list that is searched by typing: of all commands, or of a model's clips.

use crate::browser::action::Action;
use crate::browser::keymap::Scope;
use crate::names;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Commands,
    /// With the one to go back to, since the selected clip plays at once.
    Clips(usize),
}

pub struct Choice {
    pub label: String,
    /// Other words that find it.
    pub synonyms: String,
    /// Its present value, or its length.
    pub note: String,
    pub keys: String,
    pub action: Action,
    /// What the action steps on to, if it is one of several values. Such a choice is listed only in a search.
    pub value: Option<String>,
    pub scope: Scope,
}

pub struct Picker {
    pub topic: Topic,
    pub input: tui_input::Input,
    choices: Vec<Choice>,
    /// Indices into `choices`.
    matches: Vec<usize>,
    /// An index into `matches`.
    pub cursor: usize,
    /// The first row that is on the screen.
    pub scroll: usize,
}

impl Picker {
    pub fn new(topic: Topic, choices: Vec<Choice>) -> Self {
        let mut picker = Self { topic, input: Default::default(), choices, matches: Vec::new(), cursor: 0, scroll: 0 };
        picker.search();
        picker
    }

    /// Lists what matches the input: by its label first, and then by its synonyms.
    pub fn search(&mut self) {
        let query = self.input.value();
        self.matches = names::ranked(self.choices.iter().map(|choice| &*choice.label), query);
        let all_words: Vec<String> = self.choices.iter().map(|it| format!("{} {}", it.label, it.synonyms)).collect();
        let mut is_listed = vec![false; self.choices.len()];
        self.matches.iter().for_each(|&index| is_listed[index] = true);
        let by_synonym = names::ranked(all_words.iter().map(String::as_str), query);
        self.matches.extend(by_synonym.into_iter().filter(|&index| !is_listed[index]));
        self.matches.retain(|&index| self.choices[index].value.is_none() || !query.trim().is_empty());
        self.cursor = 0;
    }

    pub fn count(&self) -> usize {
        self.matches.len()
    }

    pub fn get(&self, place: usize) -> Option<&Choice> {
        self.matches.get(place).map(|&index| &self.choices[index])
    }

    pub fn step(&mut self, rows: isize) {
        self.cursor = self.cursor.saturating_add_signed(rows).min(self.count().saturating_sub(1));
    }
}
