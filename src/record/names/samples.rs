//! The columns of a track together: runs side by side, and which columns hold the positions.

use super::{
    phrase::Phrase,
    target::split_unit,
    vocabulary::{Meaning, RecordKind, Vocabulary},
};
use crate::{
    record::fields::{field::Field, key::Scope},
    value::{AXES, InputError, Quantity, Unit, listed_briefly, quoted},
};

type Result<T> = std::result::Result<T, InputError>;

/// A message lists this many columns.
const MAX_NAMES: usize = 12;
/// Each run has a header as wide as the table.
const MAX_RUNS: usize = 200;
/// What loggers call a run, before its number.
const RUN_WORDS: [&str; 4] = ["run", "trial", "data set", "dataset"];
/// Parts of the names of what is no position.
const OTHER_QUANTITIES: [&str; 7] = ["acc", "vel", "speed", "force", "frame", "angle", "index"];

pub(super) fn is_run(heading: &str) -> bool {
    let lower = heading.to_ascii_lowercase();
    RUN_WORDS.iter().any(|word| lower.contains(word))
}

/// The run that a name such as `Run 2: Time (s)` or `Time (s) Run #2` is of, and the name without it.
fn run_of(name: &str) -> Option<(&str, String)> {
    let lower = name.to_ascii_lowercase();
    if let Some((run, rest)) = name.split_once(':')
        && RUN_WORDS.iter().chain(&["latest"]).any(|word| lower[..run.len()].contains(word))
    {
        return Some((run.trim(), rest.trim().into()));
    }
    RUN_WORDS.iter().find_map(|word| {
        let start = lower.rfind(word)?;
        let number = lower[start + word.len()..].trim_start_matches([' ', '#', '_']);
        let rest = number.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let end = name.len() - rest.len();
        let others = format!("{}{}", &name[..start], &name[end..]);
        (rest.len() < number.len())
            .then(|| (&name[start..end], others.trim_matches([' ', ',', '_']).into()))
    })
}

/// Where a header has several runs: the name of each, with the header's names as that run sees them.
/// Those of the other runs are empty, and those of no run are shared.
pub fn split_runs(names: &[String], vocabulary: &Vocabulary) -> Result<Vec<(String, Vec<String>)>> {
    if vocabulary.kind != RecordKind::Sample {
        return Ok(Vec::new());
    }
    let is_ignored =
        |name: &String| vocabulary.ignores(name) || vocabulary.ignores(split_unit(name).0);
    let columns =
        Vec::from_iter(names.iter().map(|name| if is_ignored(name) { None } else { run_of(name) }));
    let mut runs: Vec<(String, Vec<String>)> = Vec::new();
    for (run, _) in columns.iter().flatten() {
        if runs.iter().any(|(known, _)| known == run) {
            continue;
        } else if runs.len() == MAX_RUNS {
            return Err(format!(
                "the header has more than the limit of {MAX_RUNS} runs; split the file"
            )
            .into());
        }
        let own_name = |(column, name): (&Option<(&str, String)>, &String)| match column {
            Some((other, rest)) if other == run => rest.clone(),
            Some(_) => String::new(),
            None => name.clone(),
        };
        runs.push((run.to_string(), columns.iter().zip(names).map(own_name).collect()));
    }
    // A `--map` that names a column with its run chooses that one.
    if runs.len() < 2 || vocabulary.unused_mapping(&runs[0].1).is_some() {
        runs.clear();
    }
    Ok(runs)
}

/// Whether a name that is not read is that of a position, or of a second body.
pub(super) fn may_be_second_body(name: &str) -> bool {
    let last_piece = split_unit(name).0.rsplit(':').next().unwrap_or_default();
    let phrase = Phrase::parse(last_piece);
    let is_position = phrase.field == Some(Field::Position) && phrase.term.len() > 1;
    let names_body = phrase.body == Some(Scope::B)
        && (phrase.has_noun() || phrase.has_axis() || !phrase.has_surplus);
    may_be_position(name) && (is_position || names_body)
}

/// Without a column for B, a track is of a body and a wall. So one that may be B's is an error.
pub(super) fn refuse_unread_body(names: &[&str], meanings: &mut [Result<Meaning>]) {
    let is_of_b = |meaning: &Meaning| matches!(meaning, Meaning::Field(target) if target.key.whole() == Field::Position.of(Scope::B));
    if meanings.iter().flatten().any(is_of_b) {
        return;
    }
    let all = Vec::from_iter(names.iter().map(|name| name.to_string()));
    for (name, meaning) in names.iter().zip(meanings) {
        if matches!(meaning, Ok(Meaning::Passthrough(column)) if column.is_unknown)
            && may_be_second_body(name)
        {
            let maps = position_mappings(&all, false).unwrap_or_else(|| mapping("pb", name));
            let ignored = quoted(split_unit(name).0);
            *meaning = Err(format!("this may be a body's position, and no column gives `pb`; say which are which, as in {maps}, or if B is a fixed wall, add --ignore {ignored}").into());
        }
    }
}

fn is_time(name: &str) -> bool {
    let (stem, unit) = split_unit(name);
    let has_time_unit =
        unit.and_then(Unit::parse).is_some_and(|unit| unit.quantity == Quantity::Time);
    has_time_unit
        || stem.to_lowercase().contains("time")
        || Phrase::parse(stem).field == Some(Field::Time)
}

fn may_be_position(name: &str) -> bool {
    let (stem, unit) = split_unit(name);
    let lower = stem.to_lowercase();
    let phrase = Phrase::parse(stem);
    let is_other_field = phrase.field.is_some_and(|field| {
        field != Field::Position && (phrase.term.len() > 1 || !phrase.has_surplus)
    });
    let is_acceleration = matches!(lower.as_str(), "ax" | "ay" | "az" | "a_x" | "a_y" | "a_z");
    let has_other_unit =
        unit.and_then(Unit::parse).is_some_and(|unit| unit.quantity != Quantity::Length);
    let is_other = is_other_field
        || is_acceleration
        || has_other_unit
        || phrase.is_sd
        || OTHER_QUANTITIES.iter().any(|word| lower.contains(word));
    !(name.is_empty() || is_other || is_time(name))
}

fn mapping(field: &str, name: &str) -> String {
    format!("--map '{field}={}'", name.replace('\'', r"'\''"))
}

/// The `--map` for each of these columns that may be a position. They are A's and then B's, or all B's.
fn position_mappings(names: &[String], are_of_b: bool) -> Option<String> {
    let axis_of = |name: &str| {
        AXES.iter().position(|axis| Phrase::parse(split_unit(name).0).part == Some(*axis))
    };
    let mut columns = Vec::from_iter(names.iter().filter(|name| may_be_position(name)));
    let is_plainly_one = |name: &&String| {
        name.to_lowercase().contains("pos") || axis_of(name).is_some() || may_be_second_body(name)
    };
    if columns.iter().any(is_plainly_one) {
        columns.retain(is_plainly_one);
    }
    let named: Option<Vec<usize>> = columns.iter().map(|name| axis_of(name)).collect();
    let dimension = match columns.len() {
        3 | 6 => 3,
        4 => 2,
        count if are_of_b => count.clamp(1, 3),
        _ => 1,
    };
    let axes = named.unwrap_or_else(|| (0..columns.len()).map(|index| index % dimension).collect());
    let mut maps = Vec::new();
    for (index, (name, &axis)) in columns.iter().zip(&axes).enumerate() {
        let earlier = axes[..index].iter().filter(|&&other| other == axis).count();
        let Some(body) = ["pa", "pb"].get(earlier + usize::from(are_of_b)) else { continue };
        let is_1d = axes.iter().all(|&axis| axis == 0);
        maps.push(mapping(
            &if is_1d { body.to_string() } else { format!("{body}_{}", AXES[axis].name()) },
            name,
        ));
    }
    (!maps.is_empty()).then(|| maps.join(" "))
}

/// The options that read what a track lacks from these columns: the time, or else positions.
pub fn sample_mappings(names: &[String], lacks_time: bool, lacks_b: bool) -> Option<String> {
    if lacks_time {
        names.iter().find(|name| is_time(name)).or(names.first()).map(|name| mapping("t", name))
    } else {
        position_mappings(names, lacks_b)
    }
}

/// What to type for a table that has this many columns, and this header if it has one.
pub fn naming_advice(count: usize, header: Option<&[String]>) -> String {
    let Some(names) = header else {
        let in_order = match count {
            2 => "t,pa".into(),
            4 => "t,pa_x,pa_y,pa_z".into(),
            5 => "t,pa_x,pa_y,pb_x,pb_y".into(),
            7 => "t,pa_x,pa_y,pa_z,pb_x,pb_y,pb_z".into(),
            _ => format!("t,pa,pb{}", ",".repeat(count.clamp(3, MAX_NAMES) - 3)),
        };
        return format!(
            "the table has {count} columns and no header; name them in order, as in --columns {in_order}, where an empty name skips one"
        );
    };
    let time = names.iter().position(|name| is_time(name)).unwrap_or(0);
    let mut others = names.to_vec();
    let time = mapping("t", &others.remove(time));
    format!(
        "the header does not name the time and a position; its columns are {}. Say which are which, as in {time} {}",
        listed_briefly(names.iter().map(|name| quoted(name)), MAX_NAMES, "more"),
        position_mappings(&others, false).unwrap_or_else(|| "--map pa=NAME".into())
    )
}
