//! What the names of one header or object mean together.
//!
//! A usual name or a stand-in gives its value only where the field's own name is absent. Beside
//! that name it is the user's own column, which an older file may well have. So is a field that
//! would have no effect, such as `gravity` without a height.

use enumset::EnumSet;

use super::{
    field::{Field, Fields, GEOMETRY, RESERVES, SLOWING, STAND_INS, conditional_fields},
    key::{BODIES, Key},
    key_set::KeySet,
    passthrough::Passthrough,
    resolver::{KeyResolver, Meaning, RecordKind},
    samples::{sample_key, share_out_repeats},
    target::{Target, split_unit, without_sd},
    usual::{UsualName, V_MEANS_AFTER, v_means_after},
};
use crate::value::{
    CARTESIAN, DISTANCES, MAGNITUDES, Part, Quantity, Result, is_same_name, listed, quoted,
};

pub struct Interpretation {
    /// One for each name.
    pub meanings: Vec<Result<Meaning>>,
    /// The readings that the user may not expect.
    pub notes: Vec<String>,
}

impl KeyResolver {
    /// `inner` are the heights and skids that are given inside the values of these names.
    pub fn interpret(&self, names: &[&str], inner: &[Key]) -> Interpretation {
        let mut meanings: Vec<_> = names.iter().map(|name| self.meaning(name)).collect();
        let free: Vec<_> = names.iter().map(|name| self.free_name(name)).collect();
        let mut notes = Vec::new();
        let is_mapped = self
            .mappings
            .iter()
            .any(|mapping| mapping.target.key.field == Field::Velocity && !mapping.target.is_sd);
        let is_after = !is_mapped && v_means_after(free.iter().flatten().copied());
        let mut others: Vec<_> = free.iter().map(|name| self.other_spelling((*name)?)).collect();
        if is_after {
            notes.push(V_MEANS_AFTER.into());
            for (index, name) in free.iter().enumerate() {
                let Some(usual) = name.and_then(UsualName::parse) else { continue };
                if let Some(key) = usual.as_after().or(usual.is_u().then_some(usual.key)) {
                    meanings[index] = self.meaning_as(names[index], key);
                    others[index] = None;
                }
            }
        }

        if self.reads(RecordKind::Sample) && share_out_repeats(&free, &mut others) {
            notes.push(
                "a position's name comes twice, so the first is read as A's and the second as B's"
                    .into(),
            );
        }
        let has_own_velocity = keys(&meanings).any(|key| key.field == Field::Velocity) && !is_after;

        // Each round's names are read in the light of the earlier rounds'.
        let round_of = |key: Key| match key.field {
            field if field.combines().is_some() => 2,
            field if STAND_INS.contains(field) => 1,
            _ if key.is_indirect() => 1,
            field if conditional_fields(self.finds_unknowns).contains(field) => 2,
            _ => 0,
        };
        for round in 0..3 {
            let named: Vec<Key> = keys(&meanings).chain(inner.iter().copied()).collect();
            for (index, key) in others.iter().enumerate() {
                match key.filter(|&key| round_of(key) == round) {
                    Some(key) if RESERVES.contains(key.field) => {
                        self.hold_in_reserve(&mut meanings[index], names[index], key, &named)
                    }
                    Some(key) if self.is_needed(key, &named) => {
                        meanings[index] = self.meaning_as(names[index], key)
                    }
                    _ => {}
                }
            }
        }

        // Where one velocity has its own name, it is less sure what another's usual name means.
        let doubtful = free.iter().zip(others).zip(&meanings).filter(|_| has_own_velocity);
        let doubtful = doubtful
            .filter_map(|((&name, key), meaning)| Some((name?, key?, meaning.as_ref().ok()?)));
        notes.extend(self.notes_on_doubts(&free, doubtful));
        for index in 0..names.len() {
            if let Some(meaning) = self.as_deviation(names, index, &meanings) {
                meanings[index] = meaning;
            }
        }
        self.read_echoed_list(&free, &mut meanings);
        Interpretation { meanings, notes }
    }

    /// The list that an echo has written under this name, as a result has its own.
    fn echoed_list(&self, name: &str) -> Option<Key> {
        self.own_key(name.strip_prefix("input_")?).filter(|key| key.field.element_noun().is_some())
    }

    /// In an echo the scenario's list is `input_NAME`. Beside it, `NAME` and unknown names are results.
    fn read_echoed_list(&self, names: &[Option<&str>], meanings: &mut [Result<Meaning>]) {
        let Some(list) = names.iter().flatten().find_map(|name| self.echoed_list(name)) else {
            return;
        };
        for (name, meaning) in names.iter().zip(meanings) {
            match meaning {
                _ if name.is_some_and(|name| self.echoed_list(name) == Some(list)) => {
                    *meaning = Ok(Meaning::Field(Target::new(list, None)))
                }
                Ok(Meaning::Field(target)) if target.key == list => {
                    let name = format!("earlier_{list}").into();
                    *meaning = Ok(Meaning::Passthrough(Passthrough { name, ..Default::default() }))
                }
                Ok(Meaning::Passthrough(column)) => {
                    (column.resembles, column.is_unknown) = (None, false)
                }
                _ => {}
            }
        }
    }

    /// `X_sd` goes with whatever `X` is read as, and has its unit unless it has one of its own.
    fn as_deviation(
        &self,
        names: &[&str],
        index: usize,
        meanings: &[Result<Meaning>],
    ) -> Option<Result<Meaning>> {
        let read_as = |index: usize| match meanings[index].as_ref().ok()? {
            Meaning::Field(target) => Some(*target),
            Meaning::Passthrough(column) => column.reserve.as_deref().copied(),
            _ => None,
        };
        let own = match &meanings[index] {
            Ok(Meaning::Deviation(mapped)) => *mapped,
            _ => {
                let stem = self.sd_stem(names[index])?;
                let sibling = names.iter().position(|name| is_same_name(split_unit(name).0, stem));
                let key = match sibling
                    .filter(|&at| !matches!(meanings[at], Ok(Meaning::Replaced(..))))
                {
                    Some(at) => read_as(at)?.key,
                    None => Key::spelt(stem).filter(|key| self.used.contains(key.field))?,
                };
                match Target::new(key, None).sd()?.in_unit(split_unit(names[index]).1) {
                    Ok(target) => target,
                    Err(error) => return Some(Err(error)),
                }
            }
        };
        // A column that a flag replaces still has its unit.
        let of_value = names.iter().enumerate().find_map(|(at, name)| {
            let replaced =
                || Target::with_unit(Key::spelt(split_unit(name).0)?, split_unit(name).1).ok();
            let value = if matches!(meanings[at], Ok(Meaning::Replaced(..))) {
                replaced()
            } else {
                read_as(at)
            };
            value.filter(|value| value.key == own.key)?.value_type.unit
        });
        let unit = own.value_type.unit.or(of_value);
        Some(Ok(Meaning::Deviation(Target::new(own.key, unit).sd()?)))
    }

    /// The `X` of `X_sd`, if such names are read.
    fn sd_stem<'t>(&self, text: &'t str) -> Option<&'t str> {
        without_sd(self.free_name(text).filter(|_| self.reads_deviations)?)
    }

    /// What to say of names that run together, and of the velocities among these other spellings.
    fn notes_on_doubts<'a>(
        &self,
        names: &[Option<&'a str>],
        others: impl Iterator<Item = (&'a str, Key, &'a Meaning)>,
    ) -> Vec<String> {
        let run_together = |&name: &&'a str| Some((name, self.run_together(name)?));
        let mut guesses: Vec<_> = names.iter().flatten().filter_map(run_together).collect();
        let mut notes = Vec::new();
        for (name, key, meaning) in others.filter(|(_, key, _)| !key.is_indirect()) {
            match (key.field, meaning) {
                (Field::Velocity, Meaning::Passthrough(_)) if !self.replaced.has(key) => {
                    let (name, key) = (quoted(name), key.whole());
                    notes.push(format!(
                        "{name} is not read, as {key} is given too; if {name} is the velocity before, add --map {key}={name} --ignore {key}"
                    ));
                }
                (Field::Velocity | Field::VelocityAfter, Meaning::Field(_)) => {
                    guesses.push((name, key))
                }
                _ => {}
            }
        }
        notes.extend(note_on_guesses(&guesses));
        notes
    }

    /// Whether [`Self::interpret`] may find more in this name than [`Self::meaning`] does.
    pub fn needs_interpreting(&self, text: &str) -> bool {
        let name = self.free_name(text);
        name.is_some_and(|name| {
            self.other_spelling(name)
                .or(self.run_together(name))
                .or(self.echoed_list(name))
                .is_some()
        }) || self.sd_stem(text).is_some()
    }

    /// Whether the text is a usual name or a stand-in that the command has a use for.
    pub fn is_other_spelling(&self, text: &str) -> bool {
        let key = self.free_name(text).and_then(|name| self.other_spelling(name));
        key.is_some_and(|key| !(RESERVES | SLOWING).contains(key.field))
    }

    /// Whether a key of JSON gives a mass or a velocity, or may have one inside it.
    pub fn describes_a_body(&self, text: &str) -> bool {
        let key = Key::spelt(split_unit(text).0).map(|key| key.stands_for().unwrap_or(key));
        key.is_some_and(|key| matches!(key.field, Field::Mass | Field::Velocity))
            || self.own_key(text) == Some(Field::Bodies.into())
            || BODIES.iter().any(|body| body.letter().eq_ignore_ascii_case(text))
            || self.mapping(text).is_some()
            || self.leads_to_mapping(text)
    }

    /// The name without its unit, unless `--ignore` or `--map` has settled what it means.
    fn free_name<'t>(&self, text: &'t str) -> Option<&'t str> {
        let name = split_unit(text).0;
        (!self.ignores(name) && !self.ignores(text) && self.mapping(text).is_none()).then_some(name)
    }

    fn other_spelling(&self, name: &str) -> Option<Key> {
        match Key::named(name) {
            Some(key) => ((self.fields - GEOMETRY).contains(key.field)
                && self.own_key(name).is_none())
            .then_some(key),
            None => {
                let of_sample = || self.reads(RecordKind::Sample).then(|| sample_key(name))?;
                let key = UsualName::parse(name).map(|usual| usual.key).or_else(of_sample);
                key.filter(|key| self.used.contains(key.field))
            }
        }
    }

    /// Whether another spelling of `key` has an effect beside the keys that are already `named`.
    fn is_needed(&self, key: Key, keys: &[Key]) -> bool {
        let named = keys.iter().copied().collect::<KeySet>() | self.replaced;
        let keys = [keys, &self.preset].concat();
        let parts = |is_wanted: &dyn Fn(Key) -> bool| -> EnumSet<Part> {
            keys.iter().filter(|&&key| is_wanted(key)).filter_map(|key| key.part).collect()
        };
        let distances = |is_wanted| (parts(is_wanted) & DISTANCES) | self.written_distances;
        match (key.field, key.part.filter(|_| key.is_indirect())) {
            (Field::Gravity, _) => return !distances(&|_| true).is_empty(),
            (Field::Drag, _) => return distances(&|_| true).contains(Part::Skid),
            (Field::BodyDrag, _) => {
                return distances(&|other| other.scope == key.scope).contains(Part::Skid);
            }
            (Field::SpinAfter, _) => return named.has(Field::Inertia.of(key.scope)),
            (field, Some(part)) => {
                let own = parts(&|other| other.whole() == key.whole());
                // A place needs a distance to go with its bearing.
                let is_a_place = key.whole().quantity() == Quantity::Length;
                return !keys.contains(&key.whole())
                    && own.is_disjoint(CARTESIAN | part.rivals())
                    && self.used.contains(field)
                    && !(is_a_place && own.is_disjoint(MAGNITUDES));
            }
            _ => {}
        }
        if let Some(each) = key.field.combines() {
            return named.body_fields().contains(each);
        }
        let has_all_velocities = BODIES
            .iter()
            .all(|&body| named.of(body).is_superset(Field::Velocity | Field::VelocityAfter));
        match key.stands_for() {
            Some(whole) => !named.has(whole),
            // These leave no room for a restitution, so the column is the user's own result.
            None if key.field == Field::Restitution
                && (named.has(Field::Stick) || self.finds_unknowns && has_all_velocities) =>
            {
                false
            }
            None => !named.has(key),
        }
    }

    /// Has a copied column give `key` too, unless a flag does.
    fn hold_in_reserve(&self, meaning: &mut Result<Meaning>, text: &str, key: Key, named: &[Key]) {
        let Ok(Meaning::Passthrough(column)) = meaning else { return };
        let is_written = |(name, needs): &(String, Fields)| {
            is_same_name(name, split_unit(text).0)
                && named.iter().any(|key| needs.contains(key.field))
        };
        column.clashes |= self.conditional_names.iter().any(is_written);
        match self.field(text, key) {
            Ok(Meaning::Field(target)) => column.reserve = Some(Box::new(target)),
            Ok(_) => {}
            Err(_) => column.is_unknown = true,
        }
    }

    /// The meaning of a name that is known to spell `key`.
    fn meaning_as(&self, text: &str, key: Key) -> Result<Meaning> {
        if self.fields.contains(key.field) {
            return self.field(text, key);
        }
        let clashes = self.is_output_name(split_unit(text).0);
        Ok(Meaning::Passthrough(Passthrough {
            name: text.into(),
            clashes,
            ..Passthrough::default()
        }))
    }

    /// The part that a name such as `pax` spells only because it is all one word.
    fn run_together(&self, name: &str) -> Option<Key> {
        let is_one_word = name.bytes().all(|byte| byte.is_ascii_alphabetic());
        self.own_key(name)
            .filter(|key| key.part.is_some() && is_one_word && !self.reads(RecordKind::Body))
    }
}

fn keys(meanings: &[Result<Meaning>]) -> impl Iterator<Item = Key> {
    meanings.iter().filter_map(|meaning| match meaning {
        Ok(Meaning::Field(target)) => Some(target.key),
        _ => None,
    })
}

/// Names that are read as these keys, but may be the user's own.
fn note_on_guesses(guesses: &[(&str, Key)]) -> Option<String> {
    let verb = if guesses.len() == 1 { "is" } else { "are" };
    (!guesses.is_empty()).then(|| {
        let names = listed(guesses.iter().map(|(name, _)| quoted(name)), "and");
        let keys = listed(guesses.iter().map(|(_, key)| key.to_string()), "and");
        format!("{names} {verb} read as {keys}; name a column of your own in --ignore")
    })
}
