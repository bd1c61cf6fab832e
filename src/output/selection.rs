//! Which columns are written, and in what order: `--fields`, `--echo` and the swept values.

use enumset::EnumSet;

use super::{
    catalogue::Catalogue,
    outline::Outline,
    selected::{STATUS_COLUMNS, Selected, Source},
    settings::Settings,
};
use crate::{
    record::{Field, Fields, Key, Record, Scope, Sweep, without_sd},
    value::{DISTANCES, INDIRECT, InputError, Part, Result, is_same_name, nearest, quoted},
};

/// The JSON key under which converted values name their units.
pub const UNITS_KEY: &str = "units";

#[derive(Clone, Debug)]
pub struct Selection {
    pub catalogue: Catalogue,
    pub columns: Vec<Selected>,
    /// Whether `--fields` chose the results.
    pub is_chosen: bool,
    /// Whether the standard deviations are written without being named.
    adds_deviations: bool,
    echoes: bool,
    /// The heights and skids among the columns.
    distances: Vec<(Part, Scope)>,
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
            sweep
                .axes
                .iter()
                .enumerate()
                .filter_map(|axis| catalogue.swept(axis, &chosen, echoes, settings)),
        );
        if echoes {
            columns.extend(catalogue.echo(&chosen, settings)?);
        }
        columns.extend(copies_input.then(|| Selected::text(("", Source::AllPassthrough))));
        // A result that shapes bring shares the column of the input that has its name.
        for input in &mut columns {
            let shared = chosen.iter().enumerate().find_map(|(index, result)| {
                Some((
                    index,
                    catalogue
                        .or_input(result, input.source)
                        .filter(|_| result.name == input.name)?,
                ))
            });
            if let Some((index, result)) = shared {
                let (is_named, is_swept) =
                    (chosen.remove(index).is_named || input.is_named, input.is_swept);
                *input = Selected { is_named, is_swept, scale: input.scale.clone(), ..result };
            }
        }
        // So does one that takes the place of a field.
        for input in columns.iter_mut().filter(|input| input.fallback.is_some()) {
            input.is_named |=
                chosen.iter().any(|result| result.name == input.name && result.is_named);
            chosen.retain(|result| result.name != input.name);
        }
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
        chosen.iter_mut().for_each(|column| column.is_named |= names.contains(&column.name));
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
        // Until `for_input` has seen the input, such a name may be one of its columns.
        for column in
            columns.iter_mut().filter(|column| !copies_input && catalogue.gives_way(column))
        {
            let own = Selected::text((&column.name, Source::Passthrough));
            *column = Selected { is_named: true, ..own };
        }
        Ok(Self { catalogue, columns, is_chosen, adds_deviations: copies_input, echoes, distances })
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
                _ => column.asked_by.is_empty() || column.is_swept,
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

    /// What is written in place of these columns, which are some of its own, where there is an uncertainty.
    pub(super) fn if_uncertain(&self, columns: &[Selected], settings: &Settings) -> Vec<Selected> {
        if self.adds_deviations {
            self.catalogue.with_deviations(columns, settings)
        } else {
            columns.to_vec()
        }
    }

    pub fn has(&self, source: Source) -> bool {
        self.columns.iter().any(|column| column.source == source)
    }

    /// Settles each name in `--fields` that may be a column of the input. If it is not, it is a
    /// result that would have given way, a usual name, a stand-in, a standard deviation or an error.
    pub fn for_input(&self, outline: &Outline, settings: &Settings) -> Result<Self> {
        let (mut selection, passthrough) = (self.clone(), outline.passthrough_names());
        for column in
            selection.columns.iter_mut().filter(|column| column.source == Source::Passthrough)
        {
            let is_in_input = passthrough.iter().any(|name| is_same_name(name, &column.name));
            if let Some(result) = self.displaced_by(column, settings) {
                if !is_in_input || self.catalogue.is_asked_for(&result, outline.given.fields()) {
                    *column = result;
                }
            } else if !is_in_input {
                let field = self
                    .usual(&column.name, settings)
                    .or_else(|| self.deviation(&column.name, settings));
                let field = field.ok_or_else(|| self.unknown(column, &passthrough))?;
                *column = Selected { name: column.name.clone(), is_named: true, ..field };
            }
        }
        Ok(selection)
    }

    /// The names under which the input's own column is written in place of a result.
    pub fn displaced_results(&self, settings: &Settings) -> impl Iterator<Item = String> {
        self.columns.iter().filter_map(|column| Some(self.displaced_by(column, settings)?.name))
    }

    fn displaced_by(&self, column: &Selected, settings: &Settings) -> Option<Selected> {
        let name = (column.source == Source::Passthrough).then_some(&column.name)?;
        self.catalogue.named(name, settings).ok().filter(|result| self.catalogue.gives_way(result))
    }

    fn deviation(&self, name: &str, settings: &Settings) -> Option<Selected> {
        let stem = without_sd(name)?;
        let named = self.catalogue.named(stem, settings).ok();
        let named = named.filter(|column| column.source != Source::Passthrough);
        let named = named.or_else(|| self.usual(stem, settings))?;
        self.catalogue.deviation(&Selected { is_named: true, ..named }, settings)
    }

    fn usual(&self, name: &str, settings: &Settings) -> Option<Selected> {
        self.catalogue.of_key(Key::spelt(name)?, settings)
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
