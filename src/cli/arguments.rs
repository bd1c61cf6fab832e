//! Flags match by the same loose rule as keys and columns, so `--mass_A` is `--ma`.

use std::ffi::OsString;

use anyhow::{Result, bail};

use crate::record::Key;

/// What textbooks and other calculators call things, and what to write here.
const FOREIGN_NAMES: [(&[&str], &str); 5] = [
    (&["m1", "m2"], "--ma and --mb for the masses"),
    (
        &["v1", "v2", "u1", "u2"],
        "--va and --vb for the velocities before, and --va-after and --vb-after for those after",
    ),
    (&["elastic"], "-e 1"),
    (&["inelastic", "plastic"], "--stick, or -e 0 for bodies that may slide past each other"),
    (&["cor", "elasticity", "bounciness"], "--restitution"),
];

pub struct Arguments {
    /// With each field's flag rewritten to the spelling that the parser knows.
    pub words: Vec<OsString>,
    /// The parts of vectors that flags name. Declaring only these keeps start-up quick.
    pub parts: Vec<Key>,
}

impl Arguments {
    pub fn new(words: impl Iterator<Item = OsString>) -> Result<Self> {
        let mut arguments = Self { words: words.collect(), parts: Vec::new() };
        for (index, word) in
            arguments.words.iter_mut().enumerate().skip(1).take_while(|(_, word)| *word != "--")
        {
            let Some(long) = word.to_str().and_then(|word| word.strip_prefix("--")) else {
                continue;
            };
            let (name, value) = long.split_at(long.find('=').unwrap_or(long.len()));
            if let Some((_, ours)) = FOREIGN_NAMES.iter().find(|(names, _)| names.contains(&name)) {
                bail!("--{name} is not an option; write {ours}");
            }
            let Some(key) = Key::named(name) else { continue };
            if index == 1 {
                bail!("a command comes first, as in: collide resolve --{name} ...");
            }
            if key.part.is_some() && !arguments.parts.contains(&key) {
                arguments.parts.push(key);
            }
            *word = format!("{}{value}", key.flag()).into();
        }
        Ok(arguments)
    }

    pub fn subcommand(&self) -> Option<&str> {
        self.words.get(1)?.to_str()
    }
}
