//! Names that spell no field of the command, but may be meant as one.

use super::{
    advice::unit_within,
    phrase::{Phrase, Subject, element_fields},
    target::split_unit,
    words::Moment,
};
use crate::{
    record::{
        RESULTS, TOTALS,
        fields::{
            field::{Field, Fields},
            key::{BODIES, Key, Scope},
            key_set::KeySet,
        },
    },
    value::{CARTESIAN, InputError, Kind, Part, Unit, is_same_name, normalise, quoted},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// It is a typing mistake away from this key.
    Misspelt(Key),
    /// It has this key's word among others. Unless it `names_body`, the key stands for either body's.
    Mentions { key: Key, names_body: bool },
    /// It is physics that a scene does not model.
    Unmodelled,
}

/// What stands beside a scene's or a ball's values without changing them.
const LABELS: Fields = enumset::enum_set!(
    Field::Id | Field::Name | Field::Time | Field::Frame | Field::Dt | Field::DerivedFields
);

impl Doubt {
    /// `used` are the fields that have an effect on the subject.
    pub(super) fn of(
        name: &str,
        unit: Option<&str>,
        subject: Subject,
        used: Fields,
    ) -> Option<Self> {
        let phrase = Phrase::parse(name);
        // People have many an `energy` of their own, and no answer needs one.
        let figures = RESULTS - TOTALS;
        let used = used - figures;
        if phrase.field.is_some_and(|field| figures.contains(field)) {
            return None;
        }
        if matches!(subject, Subject::Scene | Subject::Element(_)) && is_unmodelled(&phrase, used) {
            return Some(Self::Unmodelled);
        }
        // A field that another command reads is no mistake.
        if phrase.key(subject).is_some() {
            return None;
        }
        let misspelt_field =
            || misspelt_key(name, subject, used).filter(|key| phrase.field != Some(key.field));
        if let Some(key) = misspelt_part(name, subject).or_else(misspelt_field) {
            return used.contains(key.field).then_some(Self::Misspelt(key));
        }
        let key = mentioned_key(&phrase, name, subject)?;
        let has_other_unit =
            unit.and_then(Unit::parse).is_some_and(|unit| unit.quantity != key.quantity());
        let has_numbers = key.field.spec().kind.has_numbers();
        let is_used =
            used.contains(key.field) || key.field == Field::Angle && used.contains(Field::Velocity);
        if has_other_unit || !has_numbers || !is_used || phrase.is_sd {
            return None;
        }
        Some(Self::Mentions { key, names_body: phrase.body.is_some() })
    }
}

impl Doubt {
    /// Whether these keys give what the name may be meant as, so that it is the user's own.
    pub fn is_settled_by(self, given: KeySet) -> bool {
        let given = given.with_derived();
        match self {
            Self::Misspelt(key) => key.part.is_none() && given.has(key),
            Self::Mentions { key, names_body } => {
                let fields = match key.field {
                    Field::Time | Field::Frame => Field::Time | Field::Frame,
                    Field::Angle | Field::Orientation => Field::Angle | Field::Orientation,
                    Field::Contact | Field::Contacts => Field::Contact | Field::Contacts,
                    Field::Radius | Field::Shape => Field::Radius | Field::Shape,
                    field => field.stands_for().map_or(field.into(), |whole| field | whole),
                };
                let is_given = |scope: Scope| !given.of(scope).is_disjoint(fields);
                let is_of_either = !names_body && BODIES.into_iter().any(is_given);
                let is_of_whole = key.part.is_none() || !names_body;
                is_of_whole && (is_given(key.scope) || is_given(Scope::Scenario) || is_of_either)
            }
            Self::Unmodelled => false,
        }
    }

    /// What to say of the column or key of this name.
    pub fn error(self, name: &str) -> InputError {
        let shown = quoted(name);
        let ignore = format!("--ignore {}", quoted(split_unit(name).0));
        InputError::new(match self {
            Self::Misspelt(key) => {
                format!("{shown} is not a field; did you mean {key}? If not, add {ignore}")
            }
            Self::Mentions { key: key @ Key { part: Some(Part::Angle), .. }, .. } => {
                let bearing = key.with_part(Part::Bearing);
                format!(
                    "{shown} may be {key}, which is not given; add --map {key}={shown} if it is counter-clockwise from +x, --map {bearing}={shown} if it is by the compass, or else {ignore}"
                )
            }
            Self::Mentions { key, .. } => {
                let map = match unit_within(name, key.quantity()) {
                    Some(unit) if split_unit(name).1.is_none() => {
                        format!("\"{key} ({unit})\"={shown}")
                    }
                    _ => format!("{key}={shown}"),
                };
                format!(
                    "{shown} may be {key}, which is not given; if it is, add --map {map}, and if not, {ignore}"
                )
            }
            Self::Unmodelled if Key::of_element(Field::Pairs, name).is_some() => {
                format!(
                    "{shown} is not modelled for one ball; give that for the scene, a wall or a pair, or add {ignore}"
                )
            }
            Self::Unmodelled => format!(
                "{shown} is not modelled in a scene; remove it, or add {ignore} to run without it"
            ),
        })
    }
}

fn is_unmodelled(phrase: &Phrase, used: Fields) -> bool {
    let is_foreign = phrase.field.is_some_and(|field| {
        let is_renamed = field == Field::Gravity && used.contains(Field::Acceleration);
        !(used | LABELS).contains(field) && !is_renamed
    });
    // A letter alone may stand for anything.
    let is_plain_word = phrase.term.len() > 1 || phrase.term == "e" || phrase.body.is_some();
    phrase.is_unmodelled || is_foreign && is_plain_word && !phrase.has_surplus
}

fn mentioned_key(phrase: &Phrase, name: &str, subject: Subject) -> Option<Key> {
    let (field, part) = phrase.field_and_part(subject)?;
    let is_common_velocity = field == Field::Velocity && phrase.moment == Some(Moment::After);
    let is_faint = phrase.term.len() <= 1
        && phrase.term != "e"
        && phrase.contact != "contact"
        && !is_common_velocity;
    let is_normal_part = field == Field::Normal && phrase.has_axis();
    let needs_body = matches!(subject, Subject::TwoBodies | Subject::Scene);
    if is_faint && needs_body && phrase.body.is_none() && !is_normal_part && field != Field::Angle {
        return None;
    }
    let field = match field {
        // `at` is too common a word.
        Field::At => return None,
        // An object under `contact` need not have a point.
        Field::Contact if phrase.field.is_none() && name.contains('.') => Field::Normal,
        _ => phrase.at_moment(field).unwrap_or(field),
    };
    let key = match subject {
        Subject::Element(_) => field.of(Scope::Scenario),
        _ if field.is_of_a_body() => field.of(phrase.body.unwrap_or(Scope::A)),
        _ => field.into(),
    };
    Some(part.and_then(|part| key.checked_part(part)).unwrap_or(key))
}

/// The part that was meant by a vector's name with a suffix such as `_angel` or `_yy`.
fn misspelt_part(name: &str, subject: Subject) -> Option<Key> {
    let (stem, suffix) = name.rsplit_once(['_', '-', '.', ' '])?;
    let key = Phrase::parse(stem).key(subject)?;
    let suffix = normalise(suffix);
    let is_near = |part: &Part| {
        if CARTESIAN.contains(*part) {
            suffix == part.name().repeat(2)
        } else {
            is_slip(&suffix, part.name())
        }
    };
    key.value_type().parts().iter().find(is_near).map(|part| key.with_part(part))
}

/// The key with a spelling that is a typing mistake away from `name`.
fn misspelt_key(name: &str, subject: Subject, used: Fields) -> Option<Key> {
    let name = normalise(name);
    let stem = Part::split_direct(&name).map(|(stem, _)| stem);
    let mut spellings: Vec<(String, Key)> = Vec::new();
    if let Subject::Element(list) = subject {
        let keys = element_fields(list).iter().map(|field| field.of(Scope::Scenario));
        spellings.extend(keys.map(|key| (key.to_string(), key)));
    } else {
        for key in Key::all(used) {
            spellings.extend(key.spellings().into_iter().map(|spelling| (spelling, key)));
        }
    }
    let mut nearest: Option<(usize, Key)> = None;
    for (spelling, key) in spellings {
        let known = normalise(&spelling);
        let is_vector = matches!(key.field.spec().kind, Kind::Vector | Kind::Spin);
        let without_part = if is_vector { stem } else { None };
        for typed in [Some(name.as_str()), without_part].into_iter().flatten() {
            // `mass` alone lacks its body, and is not misspelt.
            let lacks_body = key.field.spec().noun.is_some_and(|noun| is_same_name(noun, typed));
            if !lacks_body && is_slip(typed, &known) {
                let found = (strsim::osa_distance(typed, &known), key);
                nearest = Some(nearest.map_or(found, |nearest| nearest.min(found)));
            }
        }
    }
    nearest.map(|(_, key)| key)
}

/// Short names must have the same letters: `stop` is a word of its own, and `slpo` is not.
fn is_slip(typed: &str, known: &str) -> bool {
    let sorted = |text: &str| {
        let mut bytes = text.as_bytes().to_vec();
        bytes.sort_unstable();
        bytes
    };
    let allowed = if known.len() >= 9 { 2 } else { 1 };
    if typed.len().abs_diff(known.len()) > allowed || known.len() < 3 {
        return false;
    }
    (known.len() >= 5 || sorted(typed) == sorted(known))
        && strsim::osa_distance(typed, known) <= allowed
}
