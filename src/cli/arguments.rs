//! Flags match by the same loose rule as keys and columns, so `--mass_A` and `--m1` are `--ma`.

use std::ffi::OsString;

use anyhow::{Result, bail};

use crate::record::{Fields, Key, Target, UsualName, V_MEANS_AFTER, v_means_after, without_sd};

pub struct Arguments {
    /// With each field's flag rewritten to the spelling that the parser knows.
    pub words: Vec<OsString>,
    /// The parts of vectors and the standard deviations that flags name. Declaring only these keeps
    /// start-up quick.
    pub parts: Vec<Target>,
    /// A reading that the user may not expect.
    pub note: Option<&'static str>,
}

impl Arguments {
    /// Only a field among `used` has usual names.
    pub fn new(words: &[OsString], used: Fields) -> Result<Self> {
        let flags =
            words.iter().enumerate().skip(1).take_while(|(_, word)| *word != "--").filter_map(
                |(index, word)| {
                    let long = word.to_str()?.strip_prefix("--")?;
                    Some((index, long.split_at(long.find('=').unwrap_or(long.len()))))
                },
            );
        let is_after = v_means_after(flags.clone().map(|(_, (name, _))| name));
        let note = is_after.then_some(V_MEANS_AFTER);
        let mut arguments = Self { words: words.to_vec(), parts: Vec::new(), note };
        let mut seen: Vec<(Target, &str)> = Vec::new();
        for (index, (name, value)) in flags {
            let stem = without_sd(name).unwrap_or(name);
            let usual = UsualName::parse(stem);
            let after = usual.filter(|_| is_after).and_then(UsualName::as_after);
            let usual =
                usual.map(|usual| usual.key).filter(|key| used.contains(key.field) || index == 1);
            let Some(key) = after.or_else(|| Key::named(stem)).or(usual) else { continue };
            let whole = Target::new(key, None);
            let Some(target) = (if stem == name { Some(whole) } else { whole.sd() }) else {
                continue;
            };
            if index == 1 {
                bail!("a command comes first, as in: collide resolve --{name} ...");
            }
            if let Some((_, earlier)) =
                seen.iter().find(|&&(known, earlier)| known == target && earlier != name)
            {
                bail!("--{earlier} and --{name} both give {target}; keep one");
            }
            seen.push((target, name));
            if (key.part.is_some() || target.is_sd) && !arguments.parts.contains(&target) {
                arguments.parts.push(target);
            }
            arguments.words[index] = format!("{}{value}", target.flag()).into();
        }
        Ok(arguments)
    }

    pub fn has(&self, flag: &str) -> bool {
        self.words.iter().take_while(|word| *word != "--").any(|word| word == flag)
    }
}
