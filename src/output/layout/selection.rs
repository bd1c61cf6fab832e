//! Which columns are written, and in what order: `--fields`, `--echo` and the swept values.

use enumset::EnumSet;

use super::{
    catalogue::Catalogue,
    outline::Outline,
    renaming::Renaming,
    selected::{ENDS, STATUS_COLUMNS, Selected, Source},
};
use crate::{
    output::settings::Settings,
    record::{Field, Fields, Key, Passthrough, Record, Scope, Sweep, without_sd},
    value::{DISTANCES, InputError, Part, Quantity, Result, is_same_name, nearest, quoted},
};

/// The name in `--fields` for every result.
const ALL: &str = "all";

/// The JSON key under which converted values name their units.
pub const UNITS_KEY: &str = "units";

#[derive(Clone, Debug)]
pub struct Layout {
    pub catalogue: Catalogue,
    pub columns: Vec<Selected>,
    /// Whether `--fields` chose the results.
    pub is_chosen: bool,
    /// Whether the standard deviations are written without being named.
    adds_deviations: bool,
    pub renaming: Renaming,
    /// The heights and skids among the columns.
    distances: Vec<(Part, Scope)>,
}

/// What the user asks to have written.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// `--fields`
    pub names: &'a [String],
    pub echoes: bool,
    pub sweep: &'a Sweep,
    pub settings: &'a Settings,
}

impl Layout {
    pub fn new(catalogue: Catalogue, request: Request<'_>) -> Result<Self> {
        let Request { names, echoes, sweep, settings } = request;
        let is_full = names.is_empty() || names.iter().any(|name| is_same_name(name, ALL));
        let copies_input = is_full || echoes;
        let mut chosen = chosen_columns(&catalogue, request, is_full)?;
        let mut columns = Vec::new();
        if copies_input {
            columns.push(Selected::given(Field::Id.into(), settings));
        }
        for axis in sweep.axes.iter().enumerate() {
            columns.extend(catalogue.swept(axis, &chosen, echoes, settings));
        }
        if echoes {
            columns.extend(catalogue.echo(&chosen, settings)?);
        }
        if copies_input {
            columns.push(Selected::text(("", Source::AllPassthrough)));
        }
        share_columns(&mut columns, &mut chosen);
        append_results(&mut columns, chosen);
        let is_chosen = !names.is_empty();
        let distance = |column: &Selected| {
            Some((column.part().filter(|part| DISTANCES.contains(*part))?, column.body))
        };
        let distances = columns.iter().filter_map(distance).collect();
        let renaming = renaming(&catalogue, &columns, echoes);
        Ok(Self {
            catalogue,
            columns,
            is_chosen,
            adds_deviations: copies_input,
            renaming,
            distances,
        })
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

    /// What is written in place of these columns, which are some of its own, where there is an uncertainty.
    pub fn if_uncertain(&self, columns: &[Selected], settings: &Settings) -> Vec<Selected> {
        if self.adds_deviations {
            self.catalogue.with_deviations(columns, settings)
        } else {
            columns.to_vec()
        }
    }

    /// Whether any number that is written, in some format, may be of this quantity.
    pub fn may_write(&self, quantity: Quantity) -> bool {
        let Catalogue { results, fields, completes_scenario, .. } = &self.catalogue;
        let is_open = |column: &Selected| match column.source {
            Source::Result(index, _) => results[index].is_nested && column.is_named,
            source => source == Source::Passthrough,
        };
        // Text and nested results show more than the columns do.
        let shows_fields = *completes_scenario || fields.contains(Field::Bodies);
        let is_in_text = quantity == Quantity::Angle
            || results.iter().any(|result| result.quantity == quantity)
            || shows_fields;
        self.columns.iter().any(|column| column.scale.quantity == quantity || is_open(column))
            || !self.is_chosen && is_in_text
    }

    pub fn has(&self, source: Source) -> bool {
        self.columns.iter().any(|column| column.source == source)
    }

    /// Settles each name in `--fields` that may be a column of the input. If it is not, it is
    /// another name for a field, a standard deviation or an error.
    pub fn for_input(&self, outline: &Outline, settings: &Settings) -> Result<Self> {
        let mut layout = self.clone();
        let written: Vec<String> =
            self.renaming.names(outline.passthrough.iter()).map(String::from).collect();
        for column in
            layout.columns.iter_mut().filter(|column| column.source == Source::Passthrough)
        {
            let by_written = written.iter().position(|name| is_same_name(name, &column.name));
            let is_its_own =
                |own: &Passthrough| !own.is_result && is_same_name(&own.name, &column.name);
            if let Some(index) =
                by_written.or_else(|| outline.passthrough.iter().position(is_its_own))
            {
                column.stem = outline.passthrough[index].name.to_string();
                continue;
            }
            let field = self
                .usual(&column.name, settings)
                .or_else(|| self.deviation(&column.name, settings));
            let field = field.ok_or_else(|| self.unknown(column, &written))?;
            *column = Selected {
                name: column.name.clone(),
                is_named: true,
                needs: Fields::empty(),
                ..field
            };
        }
        Ok(layout)
    }

    fn deviation(&self, name: &str, settings: &Settings) -> Option<Selected> {
        let of_end = |(suffix, source)| Some((name.strip_suffix::<&str>(suffix)?, source));
        let of_deviation = without_sd(name).map(|stem| (stem, Source::Deviation));
        let (stem, source) = of_deviation.or_else(|| ENDS.into_iter().find_map(of_end))?;
        let named = self.catalogue.named(stem, settings).ok();
        let named = named.filter(|column| column.source != Source::Passthrough);
        let named = named.or_else(|| self.usual(stem, settings))?;
        let deviation =
            self.catalogue.deviation(&Selected { is_named: true, ..named }, settings)?;
        Some(Selected { source, ..deviation })
    }

    /// The column of a result or a field, or of a part of one.
    pub fn result_named(&self, name: &str, settings: &Settings) -> Result<Selected> {
        let column = self.catalogue.named(name, settings)?;
        if column.source != Source::Passthrough {
            return Ok(column);
        }
        self.usual(name, settings).ok_or_else(|| {
            let results = self.catalogue.results.iter().map(|spec| spec.name);
            let remedy = nearest(name, results)
                .map_or("--fields all shows them".into(), |guess| format!("did you mean {guess}?"));
            format!("{} is no result of this command; {remedy}", quoted(name)).into()
        })
    }

    fn usual(&self, name: &str, settings: &Settings) -> Option<Selected> {
        self.catalogue.of_key(Key::named(name)?, settings)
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

/// The results that `--fields` names, or else the usual ones.
fn chosen_columns(
    catalogue: &Catalogue,
    request: Request<'_>,
    is_full: bool,
) -> Result<Vec<Selected>> {
    let settings = request.settings;
    let mut chosen = Vec::new();
    if request.names.is_empty() {
        chosen.extend(catalogue.results(false, settings));
    }
    for name in request.names {
        if is_same_name(name, ALL) {
            chosen.extend(catalogue.results(true, settings));
        } else {
            chosen.push(catalogue.named(name.trim(), settings)?);
        }
    }
    if is_full && !request.echoes && catalogue.completes_scenario {
        chosen.extend(catalogue.found(settings));
    }
    if is_full && !catalogue.results.is_empty() {
        let status = STATUS_COLUMNS.into_iter().filter(|(_, source)| *source != Source::Line);
        chosen.extend(status.map(Selected::text));
    }
    Ok(chosen)
}

/// A result that takes the place of a field is written in that field's column.
fn share_columns(inputs: &mut [Selected], results: &mut Vec<Selected>) {
    for input in inputs.iter_mut().filter(|input| input.fallback.is_some()) {
        for result in results.iter().filter(|result| result.name == input.name) {
            input.is_named |= result.is_named;
            input.needs &= result.needs;
        }
        results.retain(|result| result.name != input.name);
    }
}

/// Each name is written once, where its result stands.
fn append_results(columns: &mut Vec<Selected>, results: Vec<Selected>) {
    let all = columns.iter().chain(&results);
    let named: Vec<String> =
        all.filter(|column| column.is_named).map(|column| column.name.clone()).collect();
    let mut added: Vec<Selected> = Vec::new();
    for mut result in results {
        // A value that is swept or named is written whether or not it was found.
        let is_named = named.contains(&result.name);
        if is_named && matches!(result.source, Source::Found(_))
            || added.iter().any(|earlier| earlier.name == result.name)
        {
            continue;
        }
        result.is_named = is_named;
        columns.retain(|input| input.name != result.name);
        added.push(result);
    }
    columns.append(&mut added);
}

fn renaming(catalogue: &Catalogue, columns: &[Selected], echoes: bool) -> Renaming {
    let mut renaming = Renaming::default();
    for column in columns {
        let is_echo = echoes && !column.is_swept && matches!(column.source, Source::Given(_));
        if !is_echo && matches!(column.source, Source::Given(_) | Source::Swept(_) | Source::Line)
            || column.is_swept
        {
            renaming.taken.push(column.name.clone());
        }
    }
    if columns.iter().any(|column| column.scale.unit.is_some()) {
        renaming.taken.push(UNITS_KEY.into());
    }
    if echoes {
        let results = catalogue.results.iter().filter_map(|spec| Key::named(spec.name));
        renaming.echoed = Key::all(catalogue.fields).chain(results).collect();
    }
    renaming
}
