//! What `--map` makes of a name.

use super::{
    advice::unit_within,
    mapping::{Mapped, Mapping},
    passthrough::UnitOf,
    phrase::Phrase,
    target::Target,
    vocabulary::{Reading, RecordKind, Vocabulary},
};
use crate::{
    record::fields::{field::Field, key::Key},
    value::{Quantity, Result, Unit, is_same_name, quoted},
};

impl Vocabulary {
    /// What a `--map` of a field makes of the name, or of one that goes on with a part, `sd` or `unit`.
    pub(super) fn mapped_field<'t>(
        &self,
        text: &str,
        name: &str,
        unit: Option<&str>,
    ) -> Option<Reading<'t>> {
        let mut longer = None;
        for mapping in &self.mappings {
            let Mapped::Field(target) = mapping.to else { continue };
            if matches!(self.kind, RecordKind::Element(_))
                && !self.fields.contains(target.key.field)
            {
                continue;
            }
            let is_literal = mapping.rest_of(text) == Some("");
            let Some(rest) = (if is_literal { Some("") } else { mapping.rest_of(name) }) else {
                continue;
            };
            // Where `--map` spells out the brackets too, they need not hold a unit.
            let unit = unit.filter(|unit| !is_literal || Unit::parse(unit).is_some());
            if rest.is_empty() {
                mapping.mark_used();
                return Some(Reading::Mapped(self.with_unit_of_name(target, text, unit)));
            }
            if is_same_name(rest, "unit") || is_same_name(rest, "units") {
                longer = Some(Reading::UnitOf(UnitOf::Key(target.key)));
            } else if let Some(target) = target.extended(&Phrase::parse(rest)) {
                mapping.mark_used();
                longer = Some(Reading::Mapped(self.with_unit_of_name(target, text, unit)));
            }
        }
        longer
    }

    /// The unit in a name of the user's own, which `--map` or `--columns` gives to this key.
    pub(super) fn unit_of_replaced<'t>(&self, name: &'t str, key: Key) -> Result<Option<&'t str>> {
        if key.quantity() == Quantity::Ratio {
            return Ok(None);
        }
        let Some(unit) = unit_within(name, key.quantity()) else { return Ok(None) };
        // `r_in` may be an inner radius, and `m_t` a target's mass. A track has only positions and times.
        let may_be_word = ["in", "t", "u"].contains(&unit) && name.ends_with(unit);
        if may_be_word && self.kind != RecordKind::Sample {
            return Err(format!(
                "the end of {} may be the unit {unit}, or only a label; write the unit after the field's name, as '{key} ({unit})' or '{key} ({})'",
                quoted(name),
                key.quantity().base_unit()
            )
            .into());
        }
        Ok(Some(unit))
    }

    fn with_unit_of_name(
        &self,
        mut target: Target,
        text: &str,
        unit: Option<&str>,
    ) -> Result<Target> {
        if target.value_type.unit.is_none() {
            let within = self.unit_of_replaced(text, target.key)?;
            target.value_type.unit = within.and_then(Unit::parse);
        }
        if target.value_type.unit.is_some() { Ok(target) } else { target.in_unit(unit) }
    }

    /// The name with `a`, `b` or `contact` in place of the user's own word for that.
    pub(super) fn mapped_object(&self, name: &str) -> Option<String> {
        for mapping in &self.mappings {
            let object = match mapping.to {
                Mapped::Body(body) => body.letter(),
                Mapped::Field(target) if target.key == Field::Contact.into() => "contact",
                Mapped::Field(_) => continue,
            };
            let Some(rest) = mapping.rest_of(name) else { continue };
            let renamed = format!("{object}.{rest}");
            let is_inside = name[..name.len() - rest.len()].ends_with('.');
            if rest.is_empty() || is_inside || self.key(&Phrase::parse(&renamed)).is_some() {
                mapping.mark_used();
                return Some(renamed);
            }
        }
        None
    }

    /// A `--map` that none of these names has a use for.
    pub fn unused_mapping(&self, names: &[String]) -> Option<&Mapping> {
        self.mappings.iter().find(|mapping| {
            let alone =
                Self { mappings: vec![mapping.unmarked()], ignored: Vec::new(), ..self.clone() };
            names.iter().for_each(|name| _ = alone.read(name));
            !alone.mappings[0].was_used()
        })
    }
}
