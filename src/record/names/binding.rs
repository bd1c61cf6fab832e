//! What the names of one header or object mean together.
//!
//! A name means what it does alone, with these exceptions: `v` beside `u`, a position that a track
//! names twice, the unit of a standard deviation, and the two lists of a scene's echo.

use super::{
    passthrough::{Passthrough, UnitOf},
    phrase::{Phrase, Subject},
    samples::{may_be_second_body, refuse_unread_body},
    target::Target,
    vocabulary::{Meaning, Reading, RecordKind, Vocabulary},
};
use crate::{
    record::fields::{
        field::Field,
        key::{BODIES, Key, Scope},
        key_set::KeySet,
    },
    value::{Quantity, Result, normalise, quoted},
};

/// What to tell the user when [`v_means_after`].
pub const V_MEANS_AFTER: &str = "there is a u beside each v, so u is read as the velocity before and v as the velocity afterwards";

pub struct Binding {
    /// One for each name.
    pub meanings: Vec<Result<Meaning>>,
    /// The readings that the user may not expect.
    pub notes: Vec<String>,
}

pub fn bind(names: &[&str], vocabulary: &Vocabulary) -> Binding {
    let mut readings: Vec<Reading<'_>> = names.iter().map(|name| vocabulary.read(name)).collect();
    let mut notes = Vec::new();
    if read_v_as_after(&mut readings) {
        notes.push(V_MEANS_AFTER.into());
    }
    if vocabulary.kind == RecordKind::Sample && give_repeats_to_b(names, &mut readings) {
        notes.push(
            "a position's name comes twice, so the first is read as A's and the second as B's"
                .into(),
        );
    }
    let mut meanings = Vec::new();
    for (name, reading) in names.iter().zip(&readings) {
        meanings.push(vocabulary.meaning_of(name, reading));
        if let Some(key) = spelt_as_one_word(reading, vocabulary) {
            notes.push(format!(
                "{} is read as {key}; name a column of your own in --ignore",
                quoted(name)
            ));
        }
    }
    if vocabulary.kind == RecordKind::Sample {
        refuse_unread_body(names, &mut meanings);
    }
    give_units_to_deviations(&mut meanings);
    read_echoed_list(names, &mut meanings, vocabulary);
    Binding { meanings, notes }
}

/// Whether [`bind`] may find more in this name than [`Vocabulary::meaning`] does.
pub fn needs_binding(text: &str, vocabulary: &Vocabulary) -> bool {
    let reading = vocabulary.read(text);
    let depends_on_others = match &reading {
        Reading::Words { phrase, .. } => phrase.term == "u" || phrase.is_sd,
        Reading::Mapped(target) => target.as_ref().is_ok_and(|target| target.is_sd),
        Reading::Ignored | Reading::UnitOf(_) => false,
    };
    depends_on_others
        || vocabulary.kind == RecordKind::Sample && may_be_second_body(text)
        || spelt_as_one_word(&reading, vocabulary).is_some()
        || echoed_list(text, vocabulary).is_some()
}

/// Whether a plain `v` is a velocity afterwards: each body that has one has a `u` too, and nothing
/// else is named as a velocity afterwards.
pub fn v_means_after(phrases: &[Phrase]) -> bool {
    let has = |body: Scope, is_wanted: fn(&Phrase) -> bool| {
        phrases.iter().any(|phrase| phrase.body == Some(body) && is_wanted(phrase))
    };
    let is_u = |phrase: &Phrase| phrase.term == "u" && !phrase.has_surplus;
    let is_after = |phrase: &Phrase| {
        phrase.key(Subject::TwoBodies).is_some_and(|key| key.field == Field::VelocityAfter)
    };
    // Beside one `u`, a name such as `va_angle` more likely completes it.
    let is_whole = |phrase: &Phrase| (phrase.part.is_none() || phrase.has_axis()) && !phrase.is_sd;
    let has_both_us = BODIES.into_iter().all(|body| has(body, is_u));
    phrases.iter().any(|phrase| phrase.is_plain_v() && (has_both_us || is_whole(phrase)))
        && BODIES.into_iter().all(|body| has(body, is_u) || !has(body, Phrase::is_plain_v))
        && !phrases.iter().any(is_after)
}

fn read_v_as_after(readings: &mut [Reading<'_>]) -> bool {
    let mut phrases = Vec::new();
    for reading in readings.iter() {
        match reading {
            Reading::Words { phrase, .. } => phrases.push(*phrase),
            Reading::Mapped(Ok(target)) if target.key.field == Field::Velocity => return false,
            _ => {}
        }
    }
    if !v_means_after(&phrases) {
        return false;
    }
    for reading in readings {
        if let Reading::Words { phrase, .. } = reading {
            *phrase = phrase.with_v_after();
        }
    }
    true
}

/// In a header such as `t,x,y,x,y`, gives the second of each name to B. Returns whether there is one.
fn give_repeats_to_b(names: &[&str], readings: &mut [Reading<'_>]) -> bool {
    let mut has_any = false;
    for (index, reading) in readings.iter_mut().enumerate() {
        let Reading::Words { phrase, .. } = reading else { continue };
        let is_position =
            phrase.key(Subject::Sample).is_some_and(|key| key.field == Field::Position);
        if is_position && phrase.body.is_none() && names[..index].contains(&names[index]) {
            phrase.body = Some(Scope::B);
            has_any = true;
        }
    }
    has_any
}

/// The key of a name such as `pax` or `way`, which may as well be a word of the user's.
fn spelt_as_one_word(reading: &Reading<'_>, vocabulary: &Vocabulary) -> Option<Key> {
    let Reading::Words { name, phrase, .. } = reading else { return None };
    let is_word = name.len() == 3 && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    if is_word && phrase.has_axis() && phrase.body.is_some() {
        vocabulary.key(phrase)
    } else {
        None
    }
}

/// `X_sd` has the unit of `X`, unless it has one of its own.
fn give_units_to_deviations(meanings: &mut [Result<Meaning>]) {
    let mut values: Vec<Target> = Vec::new();
    for meaning in meanings.iter().flatten() {
        if let Meaning::Field(target) | Meaning::Replaced(_, target) = meaning {
            values.push(*target);
        }
    }
    for meaning in meanings.iter_mut().flatten() {
        if let Meaning::Deviation(target) = meaning
            && target.value_type.unit.is_none()
            && let Some(value) = values.iter().find(|value| value.key == target.key)
        {
            target.value_type.unit = value.value_type.unit;
        }
    }
}

/// The list that an echo has written under this name, as a result has its own.
fn echoed_list(name: &str, vocabulary: &Vocabulary) -> Option<Key> {
    let key = vocabulary.key_named(name.strip_prefix("input_")?)?;
    (key.field.element_noun().is_some() && !vocabulary.ignores(name)).then_some(key)
}

/// In an echo the scenario's list is `input_NAME`. Beside it, `NAME` and unknown names are results.
fn read_echoed_list(names: &[&str], meanings: &mut [Result<Meaning>], vocabulary: &Vocabulary) {
    let Some((place, list)) = names
        .iter()
        .enumerate()
        .find_map(|(index, name)| Some((index, echoed_list(name, vocabulary)?)))
    else {
        return;
    };
    for meaning in meanings.iter_mut().flatten() {
        match meaning {
            Meaning::Field(target) if target.key == list => {
                let name = format!("earlier_{list}").into();
                *meaning = Meaning::Passthrough(Passthrough { name, ..Passthrough::default() });
            }
            Meaning::Passthrough(column) => {
                column.doubt = None;
                column.is_unknown = false;
            }
            _ => {}
        }
    }
    meanings[place] = Ok(Meaning::Field(Target::new(list, None)));
}

/// In a header such as `ma,unit,va,unit`, gives each `unit` to the fields beside it. Programs that
/// need names to differ write the second as `unit.1`.
pub fn share_out_units(meanings: &mut [Result<Meaning>]) {
    // The fields before each such column, and those after the last.
    let mut groups = Vec::new();
    let mut group = KeySet::default();
    let mut columns = Vec::new();
    for meaning in meanings.iter_mut().flatten() {
        match meaning {
            Meaning::Field(Target { key, .. }) | Meaning::Replaced(key, _) => _ = group.insert(key),
            Meaning::Deviation(_) => {}
            Meaning::Passthrough(column) => {
                let name = normalise(&column.name);
                let is_unit = matches!(name.trim_end_matches(char::is_numeric), "unit" | "units");
                if column.unit_of == Some(UnitOf::Anything) || is_unit && column.is_unknown {
                    groups.push(std::mem::take(&mut group));
                    columns.push(column);
                }
            }
        }
    }
    groups.push(group);
    let units_come_first =
        groups[0].fields().iter().all(|field| field.spec().quantity == Quantity::Ratio);
    if columns.len() > 1 {
        for (column, &keys) in columns.into_iter().zip(&groups[usize::from(units_come_first)..]) {
            column.unit_of = Some(UnitOf::Among(keys));
        }
    }
}
