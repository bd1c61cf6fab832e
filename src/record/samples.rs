//! The columns of a table of positions over time: their usual names, and advice where they have others.

use super::{
    field::Field,
    key::{Key, Scope},
    target::split_unit,
    usual::BODY_LABELS,
};
use crate::value::{AXES, Quantity, Unit, listed_briefly, normalise, quoted};

/// A message lists this many columns.
const MAX_NAMES: usize = 12;

/// The key of a name such as `T`, `x`, `y2`, `x_b` or `Position 1`, which only such a table has.
pub fn sample_key(name: &str) -> Option<Key> {
    // Loggers write `Latest: Position 1` and `Position, Ch 1`.
    let name = name.rsplit(':').next().unwrap_or(name);
    let name = normalise(name).replace(['{', '}'], "").replace(",ch", "");
    let rest = ["position", "pos", "height"].into_iter().find_map(|noun| name.strip_prefix(noun));
    let axes =
        AXES.into_iter().map(|axis| (axis.name(), Some(axis))).chain(rest.map(|_| ("", None)));
    let labels = BODY_LABELS.into_iter().chain([("", Scope::A)]);
    let mut spellings = axes.flat_map(|axis| labels.clone().map(move |label| (axis, label)));
    let position = spellings.find_map(|((axis, part), (label, body))| {
        // Without its noun, `ax` is an acceleration.
        let is_spelt = rest.unwrap_or(&name) == format!("{axis}{label}")
            || rest == Some(&format!("{label}{axis}"));
        is_spelt.then_some(Key { part, ..Field::Position.of(body) })
    });
    position.or(matches!(&*name, "t" | "time").then(|| Field::Time.into()))
}

/// In a header such as `t,x,y,x,y`, gives the second of each name to B. Returns whether there is one.
pub fn share_out_repeats(names: &[Option<&str>], keys: &mut [Option<Key>]) -> bool {
    let mut has_any = false;
    for (_, key) in
        keys.iter_mut().enumerate().filter(|(index, _)| names[..*index].contains(&names[*index]))
    {
        if let Some(key) = key.as_mut().filter(|key| key.whole() == Field::Position.of(Scope::A)) {
            (key.scope, has_any) = (Scope::B, true);
        }
    }
    has_any
}

/// The unit in a name such as `Position (cm) Run 1`, `t/ms` or `x_mm`, if it is one of this quantity.
pub fn unit_within(name: &str, quantity: Quantity) -> Option<Unit> {
    let pieces = name
        .split(['(', ')', '[', ']'])
        .skip(1)
        .chain(name.rsplit(['/', '_']).take(1).filter(|last| *last != name));
    pieces.filter_map(|piece| Unit::parse(piece.trim())).find(|unit| unit.quantity == quantity)
}

/// What to type for a table that has this many columns, and this header if it has one.
pub fn naming_advice(count: usize, header: Option<&[String]>) -> String {
    let in_order = match count {
        2 => "t,pa".into(),
        4 => "t,pa_x,pa_y,pa_z".into(),
        5 => "t,pa_x,pa_y,pb_x,pb_y".into(),
        7 => "t,pa_x,pa_y,pa_z,pb_x,pb_y,pb_z".into(),
        _ => format!("t,pa,pb{}", ",".repeat(count.clamp(3, MAX_NAMES) - 3)),
    };
    let Some(names) = header else {
        return format!(
            "the table has {count} columns and no header; name them in order, as in --columns {in_order}, where an empty name skips one"
        );
    };
    let with = |word: &'static str| {
        names.iter().filter(move |name| split_unit(name).0.to_lowercase().contains(word))
    };
    let time = with("time").next().or(names.first());
    let positions: Vec<&String> = match with("pos").next() {
        Some(_) => with("pos").collect(),
        None => names.iter().filter(|name| Some(*name) != time).collect(),
    };
    let fields =
        if positions.len() == 4 { &["pa_x", "pa_y", "pb_x", "pb_y"][..] } else { &["pa", "pb"] };
    let pairs = time.map(|name| (&"t", name)).into_iter().chain(fields.iter().zip(positions));
    let maps: Vec<String> = pairs
        .map(|(field, name)| format!("--map '{field}={}'", name.replace('\'', r"'\''")))
        .collect();
    format!(
        "the header does not name the time and a position; its columns are {}. Say which are which, as in {}",
        listed_briefly(names.iter().map(|name| quoted(name)), MAX_NAMES, "more"),
        maps.join(" ")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_names_spell_their_keys() {
        #[rustfmt::skip]
        let cases = [
            ("T", Some("t")), ("x", Some("pa_x")), ("Y2", Some("pb_y")), ("x_b", Some("pb_x")), ("x_{1}", Some("pa_x")), ("Position 2", Some("pb")),
            ("pos_a_z", Some("pa_z")), ("Position X", Some("pa_x")), ("height", Some("pa")),
            ("Latest: Time", Some("t")), ("Run 1: Position 2", Some("pb")), ("Position, Ch 1", Some("pa")), ("Latest: Velocity 1", None),
            ("ax", None), ("vx", None), ("x3", None), ("1", None), ("", None),
        ];
        for (name, expected) in cases {
            assert_eq!(sample_key(name).map(|key| key.to_string()).as_deref(), expected, "{name}");
        }
    }
}
