//! The columns that a command can write, found by name or by their purpose.

use super::selected::{STATUS_COLUMNS, Selected, Source};
use crate::{
    output::{
        column::{ColumnSpec, Listing, Spread},
        settings::{NamedUnit, Settings},
    },
    record::{Axis, Field, Fields, Key, RESULTS, SLOWING, STAND_INS},
    value::{CARTESIAN, InputError, Part, Result, is_same_name, normalise},
};

/// The columns that one command has to choose from.
#[derive(Clone, Debug)]
pub struct Catalogue {
    pub results: Vec<ColumnSpec>,
    pub fields: Fields,
    /// Whether a result that has a field's name is that field, with its unknown parts filled in.
    pub completes_scenario: bool,
    pub takes_uncertainty: bool,
    /// `--ignore`
    pub ignored: Vec<String>,
}

impl Catalogue {
    pub fn result(&self, index: usize, part: Option<Part>, settings: &Settings) -> Selected {
        let ColumnSpec { name, spread, quantity, .. } = self.results[index];
        let scale = settings.scale(part.map_or(quantity, |part| part.quantity(quantity)));
        Selected::new(Source::Result(index, part), name, part, spread, scale)
    }

    pub fn results(
        &self,
        with_extras: bool,
        settings: &Settings,
    ) -> impl Iterator<Item = Selected> {
        let listed = move |index: usize| {
            let column = self.result(index, None, settings);
            match self.results[index].listing {
                _ if with_extras => Some(column),
                Listing::OnRequest => None,
                Listing::With(needs) => Some(Selected { needs, ..column }),
                _ => Some(column),
            }
        };
        (0..self.results.len()).filter_map(listed)
    }

    /// A column for each value that may be marked with `?`, unless a result has its name.
    pub fn found(&self, settings: &Settings) -> impl Iterator<Item = Selected> {
        let is_own_column = |key: &Key| {
            key.value_type().kind.is_numeric() && self.result_of(*key, settings).is_none()
        };
        Key::all(self.fields).filter(is_own_column).map(|key| Selected {
            source: Source::Found(key),
            scale: settings.scale(key.quantity()),
            ..Selected::given(key, settings)
        })
    }

    fn result_named(&self, name: &str, settings: &Settings) -> Option<Selected> {
        let find = |stem: &str, part: Option<Part>| {
            self.results.iter().enumerate().find_map(|(index, spec)| {
                let mut spellings = [spec.name].into_iter().chain(spec.alias);
                let spelling = spellings.find(|spelling| is_same_name(spelling, stem))?;
                if part.is_none_or(|part| spec.parts().contains(part)) {
                    let Selected { source, scale, .. } = self.result(index, part, settings);
                    Some(Selected::new(source, spelling, part, spec.spread, scale))
                } else {
                    None
                }
            })
        };
        find(name, None).or_else(|| {
            let name = normalise(name);
            let (stem, part) = Part::split(&name)?;
            find(stem, Some(part))
        })
    }

    /// The result that has a key's name. `va_skid` only looks like a part of `va`.
    fn result_of(&self, key: Key, settings: &Settings) -> Option<Selected> {
        self.result_named(&key.to_string(), settings)
            .filter(|result| result.part().is_none() || key.part.is_some())
    }

    /// A key names the result too, where there is one.
    pub fn of_key(&self, key: Key, settings: &Settings) -> Option<Selected> {
        let given = || {
            if self.fields.contains(key.field) {
                Some(Selected::given(key, settings))
            } else {
                None
            }
        };
        let result = self.result_of(key, settings);
        result.map(|result| self.overriding(key, settings).unwrap_or(result)).or_else(given)
    }

    /// The field as it was used, if a result can take the place of the given value.
    fn overriding(&self, key: Key, settings: &Settings) -> Option<Selected> {
        let index = self.results.iter().position(|spec| spec.overrides == Some(key.field))?;
        let needs = if let Listing::With(needs) = self.results[index].listing {
            needs
        } else {
            Fields::empty()
        };
        Some(Selected {
            source: Source::Result(index, None),
            fallback: Some(key),
            needs,
            ..Selected::given(key, settings)
        })
    }

    /// An echo writes a stand-in as the field that it stands for, and a height as a velocity.
    fn echoed_fields(&self) -> Fields {
        let completed = if self.completes_scenario { RESULTS } else { Fields::empty() };
        self.fields - STAND_INS - SLOWING - completed
    }

    /// The column for one name of `--fields`. Any name that is not surely its own is left for the
    /// input's columns to settle.
    pub fn named(&self, name: &str, settings: &Settings) -> Result<Selected> {
        if name.is_empty() {
            return Err("a name is empty; separate the names with single commas".into());
        }
        let is_ignored = self.ignored.iter().any(|ignored| is_same_name(ignored, name));
        let key =
            Key::named_among(name, self.fields).filter(|key| !is_ignored && key.is_listed_as(name));
        let column = key
            .and_then(|key| self.of_key(key, settings))
            .or_else(|| self.result_named(name, settings));
        let status = STATUS_COLUMNS.into_iter().find(|(status, _)| is_same_name(status, name));
        let column =
            column.unwrap_or_else(|| Selected::text(status.unwrap_or((name, Source::Passthrough))));
        Ok(Selected { is_named: true, needs: Fields::empty(), ..column })
    }

    /// The column of a column's standard deviation, if it has numbers.
    pub fn deviation(&self, column: &Selected, settings: &Settings) -> Option<Selected> {
        let has_numbers = match column.source {
            Source::Result(index, _) => {
                !self.results[index].is_word
                    && self.results[index].overrides != Some(Field::DerivedFields)
            }
            Source::Given(key) | Source::Found(key) => key.value_type().kind.has_unit(),
            _ => false,
        };
        if has_numbers && self.takes_uncertainty { Some(column.deviation(settings)) } else { None }
    }

    /// These columns, each with that of its standard deviation after it. A swept value has none.
    pub fn with_deviations(&self, columns: &[Selected], settings: &Settings) -> Vec<Selected> {
        let is_new = |new: &Selected| columns.iter().all(|column| column.name != new.name);
        let both = |column: &Selected| {
            let deviation =
                self.deviation(column, settings).filter(|new| !column.is_swept && is_new(new));
            [column.clone()].into_iter().chain(deviation)
        };
        columns.iter().flat_map(both).collect()
    }

    /// The scenario's fields, such that reading them back gives the same scenario.
    pub fn echo(&self, chosen: &[Selected], settings: &Settings) -> Result<Vec<Selected>> {
        let is_field = |column: &&Selected| Key::named_among(&column.stem, self.fields).is_some();
        if let Some(Selected { name, stem, .. }) =
            chosen.iter().filter(|column| column.part().is_some()).find(is_field)
        {
            return Err(InputError::new(format!(
                "--echo writes the whole of {stem}, so {name} would give it twice; drop one of the two"
            )));
        }
        let column = |key: Key| {
            let is_completed = self.completes_scenario && key.field.spec().kind.is_numeric();
            self.result_of(key, settings)
                .filter(|_| is_completed)
                .or_else(|| self.overriding(key, settings))
                .unwrap_or_else(|| Selected::given(key, settings))
        };
        let mut columns: Vec<Selected> =
            Key::all(self.echoed_fields() - Field::Id).map(column).collect();
        // A skid before the impact stays a length, and so still needs what slows it.
        for key in Key::all(self.fields & SLOWING) {
            columns.push(Selected {
                needs: Field::BrakingSkid.into(),
                ..Selected::given(key, settings)
            });
        }
        let is_other_value = |name: &str| {
            self.results.iter().any(|result| result.is_later_state && result.name == name)
                && chosen.iter().any(|result| result.name == name)
        };
        for column in columns.iter_mut().filter(|column| is_other_value(&column.name)) {
            column.name.insert_str(0, "input_");
        }
        // A result's normal already points from A to B.
        let is_result_normal = |column: &Selected| {
            matches!(column.source, Source::Result(..)) && column.name == Field::Normal.spec().name
        };
        if chosen.iter().chain(&columns).any(is_result_normal) {
            columns.retain(|column| column.source != Source::Given(Field::NormalDirection.into()));
        }
        Ok(columns)
    }

    /// The column that shows a swept value, unless another column already does.
    pub fn swept(
        &self,
        (index, axis): (usize, &Axis),
        chosen: &[Selected],
        echoes: bool,
        settings: &Settings,
    ) -> Option<Selected> {
        let key = axis.target.key;
        let mut column =
            Selected { is_named: true, is_swept: true, ..Selected::given(key, settings) };
        if let (None, Some(unit), Some(name)) =
            (&column.scale.unit, axis.target.value_type.unit, &axis.unit_name)
        {
            column.scale.unit =
                if unit.is_base() { None } else { Some(NamedUnit { unit, name: name.clone() }) };
        }
        if axis.element.is_some() {
            let source = Source::Swept(index);
            let spread = Spread::One;
            return Some(Selected {
                name: axis.name(),
                stem: axis.name(),
                source,
                spread,
                ..column
            });
        } else if axis.target.is_sd {
            return Some(column.deviation(settings));
        }
        let is_component = key.part.is_some_and(|part| CARTESIAN.contains(part));
        let clashes = is_component && chosen.iter().any(|other| other.name == column.stem);
        // An echo shows every swept value but a speed, an angle or a stand-in.
        let is_echoed =
            (is_component || key.part.is_none()) && self.echoed_fields().contains(key.field);
        if echoes && is_echoed || clashes && self.completes_scenario {
            return None;
        }
        if echoes || clashes {
            column.name = format!("input_{}", column.name);
        }
        Some(column)
    }
}
