//! Which columns are written, and in what order: `--fields`, `--echo` and the swept values.

use enumset::EnumSet;

use super::{
    column::{ColumnSpec, Listing, Spread},
    settings::{NamedUnit, Scale, Settings},
};
use crate::{
    record::{
        Axis, Field, Fields, Key, KeySet, RESERVES, Record, SLOWING, STAND_INS, Scope, Sweep,
        conditional_fields,
    },
    value::{
        CARTESIAN, DISTANCES, INDIRECT, InputError, Part, Quantity, Result, is_same_name, nearest,
        normalise, quoted,
    },
};

/// Columns that any command can write beside its results.
pub const STATUS_COLUMNS: [(&str, Source); 3] =
    [("warnings", Source::Warnings), ("error", Source::Error), ("line", Source::Line)];

/// The JSON key under which converted values name their units.
pub const UNITS_KEY: &str = "units";

/// Where a column's value comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// The command's column of this index, or a part of it.
    Result(usize, Option<Part>),
    Given(Key),
    /// A value that was marked with `?`, and that no result shows.
    Found(Key),
    /// The passthrough column that is written under the same name.
    Passthrough,
    AllPassthrough,
    Warnings,
    Error,
    Line,
}

/// One column of the output.
#[derive(Clone, Debug)]
pub struct Selected {
    pub name: String,
    /// The name without its part.
    stem: String,
    pub source: Source,
    pub spread: Spread,
    pub scale: Scale,
    /// Named in `--fields` or swept, so a table has it whether or not it applies.
    pub is_named: bool,
    pub is_swept: bool,
    /// If there are any, it is written only where one of these fields is given.
    asked_by: Fields,
    /// Whose drag factor its skid takes.
    pub body: Scope,
}

/// The columns that one command has to choose from.
#[derive(Clone, Debug)]
pub struct Catalogue {
    pub results: Vec<ColumnSpec>,
    pub fields: Fields,
    /// Whether a result that has a field's name is that field, with its unknown parts filled in.
    pub completes_scenario: bool,
    /// The fields that flags and sweeps set.
    pub preset: Fields,
}

#[derive(Clone, Debug)]
pub struct Selection {
    pub catalogue: Catalogue,
    pub columns: Vec<Selected>,
    /// Whether `--fields` chose the results.
    pub is_chosen: bool,
    echoes: bool,
    /// The heights and skids among the columns.
    distances: Vec<(Part, Scope)>,
}

impl Selected {
    fn new(source: Source, stem: &str, part: Option<Part>, spread: Spread, scale: Scale) -> Self {
        let (name, spread) = match part {
            Some(part) => (format!("{stem}_{}", part.name()), Spread::One),
            None => (stem.to_owned(), spread),
        };
        let body = Key::named(stem).map_or(Scope::Scenario, |key| key.scope);
        let (stem, asked_by) = (stem.into(), Fields::empty());
        Self { name, stem, source, spread, scale, is_named: false, is_swept: false, asked_by, body }
    }

    #[inline(always)]
    pub fn is_asked_by(&self, given: &KeySet) -> bool {
        self.asked_by.is_empty() || !self.asked_by.is_disjoint(given.fields())
    }

    fn given(key: Key, settings: &Settings) -> Self {
        // Rounding what was given would change the scenario.
        let scale = Scale { digits: None, ..settings.scale(key.quantity()) };
        let spread = Spread::of(key.field.spec().kind);
        Self::new(Source::Given(key), &key.whole().to_string(), key.part, spread, scale)
    }

    fn text((name, source): (&str, Source)) -> Self {
        Self::new(
            source,
            name,
            None,
            Spread::One,
            Scale { quantity: Quantity::Ratio, unit: None, digits: None },
        )
    }

    fn part(&self) -> Option<Part> {
        match self.source {
            Source::Result(_, part) | Source::Given(Key { part, .. }) => part,
            _ => None,
        }
    }
}

impl Catalogue {
    pub fn result(&self, index: usize, part: Option<Part>, settings: &Settings) -> Selected {
        let ColumnSpec { name, spread, quantity, .. } = self.results[index];
        let scale = settings.scale(part.map_or(quantity, |part| part.quantity(quantity)));
        Selected::new(Source::Result(index, part), name, part, spread, scale)
    }

    fn results(&self, with_extras: bool, settings: &Settings) -> impl Iterator<Item = Selected> {
        let listed = move |index: usize| {
            let column = self.result(index, None, settings);
            match self.results[index].listing {
                _ if with_extras => Some(column),
                Listing::OnRequest => None,
                Listing::AskedBy { input, flags } if self.preset.is_disjoint(input | flags) => {
                    Some(Selected { asked_by: input, ..column })
                }
                _ => Some(column),
            }
        };
        (0..self.results.len()).filter_map(listed)
    }

    /// A column for each value that may be marked with `?`, unless a result has its name.
    fn found(&self, settings: &Settings) -> impl Iterator<Item = Selected> {
        let is_own_column = |key: &Key| {
            key.value_type().kind.is_numeric()
                && self.result_named(&key.to_string(), settings).is_none()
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
                part.is_none_or(|part| spec.parts().contains(part)).then(|| {
                    let Selected { source, scale, .. } = self.result(index, part, settings);
                    Selected::new(source, spelling, part, spec.spread, scale)
                })
            })
        };
        find(name, None).or_else(|| {
            let name = normalise(name);
            let (stem, part) = Part::split(&name)?;
            find(stem, Some(part))
        })
    }

    /// A key names the result too, where there is one.
    fn of_key(&self, key: Key, settings: &Settings) -> Option<Selected> {
        let given = || self.fields.contains(key.field).then(|| Selected::given(key, settings));
        self.result_named(&key.to_string(), settings).or_else(given)
    }

    /// An echo writes a stand-in as the field that it stands for, and a height as a velocity.
    fn echoed_fields(&self) -> Fields {
        self.fields - STAND_INS - SLOWING - RESERVES
    }

    /// The fields whose names mean them in any input.
    fn own_names(&self) -> Fields {
        self.fields - conditional_fields(self.completes_scenario)
    }

    /// The column for one name of `--fields`.
    fn named(&self, name: &str, settings: &Settings) -> Result<Selected> {
        if name.is_empty() {
            return Err("a name is empty; separate the names with single commas".into());
        }
        let key = Key::named_among(name, self.own_names()).filter(|key| !key.is_indirect());
        let field = key.and_then(|key| self.of_key(key, settings));
        let column = field.or_else(|| self.result_named(name, settings)).unwrap_or_else(|| {
            let status = STATUS_COLUMNS.into_iter().find(|(status, _)| is_same_name(status, name));
            Selected::text(status.unwrap_or((name, Source::Passthrough)))
        });
        Ok(Selected { is_named: true, ..column })
    }

    /// The scenario's fields, such that reading them back gives the same scenario.
    fn echo(&self, chosen: &[Selected], settings: &Settings) -> Result<Vec<Selected>> {
        let is_field = |column: &&Selected| Key::named_among(&column.stem, self.fields).is_some();
        if let Some(Selected { name, stem, .. }) =
            chosen.iter().filter(|column| column.part().is_some()).find(is_field)
        {
            return Err(InputError::new(format!(
                "--echo writes the whole of {stem}, so {name} would give it twice; drop one of the two"
            )));
        }
        let column = |key: Key| {
            let is_completed = self.completes_scenario && self.own_names().contains(key.field);
            let completed = is_completed.then(|| self.result_named(&key.to_string(), settings));
            completed.flatten().unwrap_or_else(|| Selected::given(key, settings))
        };
        let mut columns: Vec<Selected> =
            Key::all(self.echoed_fields() - Field::Id).map(column).collect();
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
    fn swept(
        &self,
        axis: &Axis,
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
            column.scale.unit = (!unit.is_base()).then(|| NamedUnit { unit, name: name.clone() });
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

impl Selection {
    /// `names` are those of `--fields`.
    pub fn new(
        catalogue: Catalogue,
        names: &[String],
        echoes: bool,
        sweep: &Sweep,
        settings: &Settings,
    ) -> Result<Self> {
        let is_all = |name: &String| is_same_name(name, "all");
        let is_full = names.is_empty() || names.iter().any(is_all);
        let (mut chosen, is_chosen) = (Vec::new(), !names.is_empty());
        if names.is_empty() {
            chosen.extend(catalogue.results(false, settings));
        }
        for name in names {
            if is_all(name) {
                chosen.extend(catalogue.results(true, settings));
            } else {
                chosen.push(catalogue.named(name.trim(), settings)?);
            }
        }
        if is_full && !echoes && catalogue.completes_scenario {
            chosen.extend(catalogue.found(settings));
        }
        if is_full && !catalogue.results.is_empty() {
            let status = STATUS_COLUMNS.into_iter().filter(|(_, source)| *source != Source::Line);
            chosen.extend(status.map(Selected::text));
        }

        let copies_input = is_full || echoes;
        let mut columns =
            Vec::from_iter(copies_input.then(|| Selected::given(Field::Id.into(), settings)));
        columns.extend(
            sweep.axes.iter().filter_map(|axis| catalogue.swept(axis, &chosen, echoes, settings)),
        );
        if echoes {
            columns.extend(catalogue.echo(&chosen, settings)?);
        }
        columns.extend(copies_input.then(|| Selected::text(("", Source::AllPassthrough))));
        // A value that is swept or named is written whether or not it was found.
        let names: Vec<_> = columns
            .iter()
            .chain(&chosen)
            .filter(|column| column.is_named)
            .map(|column| column.name.clone())
            .collect();
        chosen.retain(|column| {
            !matches!(column.source, Source::Found(_)) || !names.contains(&column.name)
        });
        columns.retain(|column| !chosen.iter().any(|other| other.name == column.name));
        for column in chosen {
            if !columns.iter().any(|earlier| earlier.name == column.name) {
                columns.push(column);
            }
        }
        let distance = |column: &Selected| {
            Some((column.part().filter(|part| DISTANCES.contains(*part))?, column.body))
        };
        let distances = columns.iter().filter_map(distance).collect();
        Ok(Self { catalogue, columns, is_chosen, echoes, distances })
    }

    /// The heights and skids that are written.
    pub fn distances(&self) -> EnumSet<Part> {
        self.distances.iter().map(|(part, _)| *part).collect()
    }

    /// Refuses a record that lacks what they take.
    #[inline(always)]
    pub fn check_has_distances(&self, record: &Record) -> Result<()> {
        self.distances
            .iter()
            .try_for_each(|&(part, body)| record.deceleration(part, body).map(drop))
    }

    /// The names that are written only where one of some fields is given.
    pub fn conditional_names(&self) -> Vec<(String, Fields)> {
        let conditional = self.columns.iter().filter(|column| !column.asked_by.is_empty());
        conditional.map(|column| (column.name.clone(), column.asked_by)).collect()
    }

    /// The output's own names. A clashing input column is renamed `input_NAME`.
    pub fn output_names(&self) -> Vec<String> {
        let own = self.columns.iter().filter(|column| {
            let is_conditional = |key: Key| !self.catalogue.own_names().contains(key.field);
            match column.source {
                Source::Passthrough | Source::AllPassthrough | Source::Found(_) => false,
                Source::Given(key) if is_conditional(key) => column.is_swept,
                _ => column.asked_by.is_empty(),
            }
        });
        let is_indirect =
            |column: &Selected| column.part().is_some_and(|part| INDIRECT.contains(part));
        let name = |column: &Selected| {
            if is_indirect(column) { &column.name } else { &column.stem }.clone()
        };
        let mut names: Vec<String> = own.map(name).collect();
        if self.columns.iter().any(|column| column.scale.unit.is_some()) {
            names.push(UNITS_KEY.into());
        }
        // An echo is meant to be read again, so it must not have a field under another spelling.
        if self.echoes {
            names.extend(Key::all(self.catalogue.own_names()).flat_map(Key::spellings));
        }
        names
    }

    pub fn has(&self, source: Source) -> bool {
        self.columns.iter().any(|column| column.source == source)
    }

    /// Settles each name in `--fields` that is not a column of the input: it is a usual name or a
    /// stand-in, and is written as it was typed, or else it is an error.
    pub fn for_input(&self, passthrough: &[String], settings: &Settings) -> Result<Self> {
        let mut selection = self.clone();
        for column in &mut selection.columns {
            if column.source == Source::Passthrough
                && !passthrough.iter().any(|name| is_same_name(name, &column.name))
            {
                let field =
                    Key::spelt(&column.name).and_then(|key| self.catalogue.of_key(key, settings));
                let field = field.ok_or_else(|| self.unknown(column, passthrough))?;
                *column = Selected { name: column.name.clone(), is_named: true, ..field };
            }
        }
        Ok(selection)
    }

    fn unknown(&self, column: &Selected, passthrough: &[String]) -> InputError {
        let results: Vec<&str> = self.catalogue.results.iter().map(|spec| spec.name).collect();
        let candidates = results.iter().copied().chain(passthrough.iter().map(String::as_str));
        let remedy = match nearest(&column.name, candidates) {
            Some(guess) => format!("did you mean {guess}?"),
            None => format!("choose from all, {}", results.join(", ")),
        };
        InputError::new(format!(
            "--fields: {} is neither a result of this command nor in the input; {remedy}",
            quoted(&column.name)
        ))
    }
}
