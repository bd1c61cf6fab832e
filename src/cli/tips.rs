//! What to say about a flag that the command does not have.

use crate::{
    record::{Field, Fields, Key, Scope},
    value::{is_same_name, listed, nearest},
};

/// What textbooks and other calculators call things, and what to write here.
const FOREIGN_NAMES: [(&[&str], &str); 7] = [
    (&["m", "mass"], "--ma and --mb"),
    (&["u", "v", "velocity", "speed"], "--va and --vb"),
    (&["elastic"], "-e 1"),
    (&["inelastic", "plastic"], "--stick, or -e 0 for bodies that may slide past each other"),
    (&["height", "h", "drop"], "--va-height for a fall, or --va-after-height for a rise"),
    (&["skid"], "--va-after-skid or --vb-after-skid, with --drag"),
    (&["bearing", "heading"], "--va-bearing or --vb-bearing"),
];

/// What a command's help offers.
pub struct Offer {
    pub parser: clap::Command,
    pub fields: Fields,
    pub results: Vec<&'static str>,
}

impl Offer {
    fn flags(&self) -> impl Iterator<Item = &str> {
        let shown = self.parser.get_arguments().filter(|argument| !argument.is_hide_set());
        shown.flat_map(|argument| argument.get_long_and_visible_aliases().unwrap_or_default())
    }

    fn has_flag(&self, name: &str) -> bool {
        let is_declared = |key: Key| self.flags().any(|flag| key.whole().flag()[2..] == *flag);
        Key::named_among(name, self.fields).is_some_and(is_declared)
            || self.flags().any(|flag| flag == name)
    }
}

/// `name` is the flag without its dashes.
pub fn unknown_flag(name: &str, own: &Offer, all: &[Offer]) -> String {
    let command = own.parser.get_name();
    let owners =
        all.iter().filter(|offer| offer.has_flag(name)).map(|offer| offer.parser.get_name());
    let owners = listed(owners, "and");
    let is_unfinished = |flag: &&str| name.len() >= 3 && flag.starts_with(name);
    let completions =
        listed(own.flags().filter(is_unfinished).map(|flag| format!("--{flag}")), "or");
    let result = own.results.iter().find(|result| is_same_name(result, name));
    let remedy = if let Some(key) = Key::mistaken(name, own.fields) {
        format!("write {}", key.flag())
    } else if own.fields.contains(Field::Bodies) && is_of_a_ball(name) {
        "a ball's values go together, as in --ball 'm=2 v=5'".into()
    } else if !owners.is_empty()
        && let Some(result) = result
    {
        format!("it belongs to {owners}, and is a result here, which --fields {result} shows")
    } else if !owners.is_empty() {
        format!("it belongs to {owners}")
    } else if let Some((_, ours)) = FOREIGN_NAMES.iter().find(|(names, _)| names.contains(&name)) {
        format!("write {ours}")
    } else if let Some(result) = result {
        format!("it is a result, which --fields {result} shows")
    } else if name.len() >= 3
        && let Some(guess) = nearest(name, own.flags())
    {
        format!("did you mean --{guess}?")
    } else if !completions.is_empty() {
        format!("did you mean {completions}?")
    } else {
        format!("collide {command} --help lists them")
    };
    format!("--{name} is not an option of {command}; {remedy}")
}

fn is_of_a_ball(name: &str) -> bool {
    Key::of_element(Field::Bodies, name).is_some()
        || Key::named(name).is_some_and(|key| key.scope != Scope::Scenario)
}
