//! The flags that come from the table of fields.

use clap::{Arg, ArgAction, ArgMatches, builder::PossibleValuesParser};

use crate::{
    command::Spec,
    record::{Field, Fields, Key, Record, Target, without_flags},
    value::{Decimal, Kind, Quantity, Result, quoted},
};

/// What a parser has flags for, if its command accepts them.
#[derive(Clone)]
pub struct Declared {
    pub fields: Fields,
    /// Parts of vectors, and standard deviations.
    pub parts: Vec<Target>,
}

impl Declared {
    /// Every whole field, and these parts.
    pub fn all_fields(parts: Vec<Target>) -> Self {
        Self { fields: Fields::all(), parts }
    }
}

/// The whole keys, then the parts.
fn targets(spec: &Spec, declared: &Declared) -> impl Iterator<Item = Target> {
    let fields = (spec.accepted_fields() - spec.own_flags) & declared.fields;
    let parts = declared.parts.iter().copied().filter(move |part| fields.contains(part.key.field));
    Key::all(fields).map(|key| Target::new(key, None)).chain(parts)
}

/// Each part of a vector that the command uses, and the standard deviation of each whole value.
pub fn all_parts(spec: &Spec) -> Vec<Target> {
    let of_key = |key: Key| {
        let whole = Target::new(key, None);
        let parts = whole.value_type.parts().iter().filter_map(move |part| whole.part(part));
        parts.chain(if spec.takes_uncertainty { whole.sd() } else { None })
    };
    Key::all(spec.fields).flat_map(of_key).collect()
}

pub fn arguments(spec: &Spec, declared: &Declared) -> impl Iterator<Item = Arg> {
    let mut targets: Vec<Target> = targets(spec, declared).collect();
    targets.sort_by_key(|target| target.key.field.spec().group);
    targets
        .into_iter()
        .map(|target| if target.is_sd { deviation(target) } else { argument(spec, target.key) })
}

/// The values that the flags give.
pub fn record(spec: &Spec, matches: &ArgMatches, declared: &Declared) -> Result<Record> {
    let mut record = Record::default();
    for target @ Target { key, is_sd, .. } in targets(spec, declared) {
        let texts: Vec<&String> =
            matches.get_many(&target.to_string()).into_iter().flatten().collect();
        if let (true, [text]) = (is_sd, &texts[..]) {
            record
                .read_deviation(&target, text, Decimal::Point)
                .map_err(|error| error.at(target.flag()))?;
            continue;
        }
        if key.field.element_noun().is_some() {
            for text in texts {
                let added = record.add_typed_element(key.field, text);
                added.map_err(|error| {
                    without_flags(&error).at(format!("{} {}", key.flag(), quoted(text)))
                })?;
            }
            continue;
        }
        for text in &texts {
            record.note_zeros(text, Decimal::Point);
        }
        let parse = |text: &&String| {
            key.value_type().text(text, Decimal::Point).map_err(|error| key.error(error))
        };
        let values = texts.iter().map(parse).collect::<Result<Vec<_>>>()?;
        if key == Field::Contact.into() && values.len() > 1 && spec.fields.contains(Field::Contacts)
        {
            record.set_contacts(&values).map_err(|error| key.error(error))?;
            continue;
        }
        for parsed in values {
            record.set(&key, parsed)?;
        }
    }
    Ok(record)
}

fn argument(spec: &Spec, key: Key) -> Arg {
    let field = key.field.spec();
    let kind = key.value_type().kind;
    let default = match kind {
        _ if key.part.is_some() => None,
        Kind::Choice(_) => key.field.default_word(),
        _ if spec.completes_scenario || spec.required_fields.contains(key.field) => None,
        _ => field.default,
    };
    let mut arg = Arg::new(key.to_string())
        .long(key.flag().split_off(2))
        .value_name(value_name(kind, key.quantity()))
        .help(
            key.help()
                + &default.map(|default| format!(" [default: {default}]")).unwrap_or_default(),
        )
        .help_heading(<&str>::from(field.group))
        .hide(!spec.fields.contains(key.field));
    if key.part.is_none() && kind != Kind::Elements {
        for alias in field.aliases.iter() {
            arg = match alias.as_bytes() {
                &[letter] => arg.short(char::from(letter)),
                _ => arg.visible_alias(alias.replace('_', "-")),
            };
        }
    }
    // Several flags may give one value, if they agree.
    arg = arg.action(ArgAction::Append);
    match kind {
        Kind::Elements => arg,
        Kind::Switch => arg.num_args(0..=1).require_equals(true).default_missing_value("true"),
        Kind::Choice(words) => arg.value_parser(PossibleValuesParser::new(words)).ignore_case(true),
        _ => arg.allow_hyphen_values(true),
    }
}

fn deviation(target: Target) -> Arg {
    let name = target.to_string();
    Arg::new(&name)
        .long(name.replace('_', "-"))
        .value_name("SD")
        .help(format!("Standard deviation of {}", target.key.flag()))
        .help_heading(<&str>::from(target.key.field.spec().group))
        .allow_hyphen_values(true)
}

fn value_name(kind: Kind, quantity: Quantity) -> &'static str {
    match (kind, quantity) {
        (Kind::Switch, _) => "BOOL",
        (Kind::Choice(_), _) => "WORD",
        (Kind::Text, _) => "TEXT",
        (Kind::Vector, _) => "VECTOR",
        (Kind::Spin, _) => "SPIN",
        (Kind::Inertia(_), _) => "INERTIA",
        (Kind::Shape, _) => "SHAPE",
        (Kind::Orientation, _) => "TURN",
        (Kind::Elements, _) => "VALUES",
        (Kind::Points, _) => "POINTS",
        (_, Quantity::Angle) => "ANGLE",
        (_, Quantity::Mass) => "MASS",
        (_, Quantity::Length) => "LENGTH",
        (_, Quantity::Time) => "TIME",
        (_, Quantity::Speed) => "SPEED",
        _ => "NUMBER",
    }
}
