//! Which values are written, and in what order: `--fields`, `--echo` and what is swept.

use super::style::{NamedUnit, Scale, Style};
use crate::{
    jobs::{
        Job,
        results::{Output, Shape},
    },
    scenario::{
        fault::{Checked, Fault, quoted},
        fields::{Field, Kind, Part},
        names::{Target, fold, is_same_name, nearest},
        sweep::Sweep,
        units::Quantity,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Result(Output),
    Given(Field),
    /// One of the user's own keys or columns, by the name that it is written under.
    Carried,
    /// All of them.
    AllCarried,
    Warnings,
    Error,
    Line,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    /// `"name":`
    pub json_key: Vec<u8>,
    pub source: Source,
    pub part: Option<Part>,
    pub shape: Shape,
    pub quantity: Quantity,
    pub scale: Scale,
    /// The result, if it is a whole number or vector that needs no conversion or rounding.
    pub plain_result: Option<Output>,
    /// Asked for by name or swept, so that a table has it whether or not it applies.
    pub is_named: bool,
    pub is_swept: bool,
}

#[derive(Clone, Debug)]
pub struct Selection {
    pub job: Job,
    pub columns: Vec<Column>,
    /// Whether `--fields` chose the results.
    pub is_chosen: bool,
    echoes: bool,
}

impl Column {
    pub fn new(source: Source, part: Option<Part>, style: &Style) -> Self {
        let (name, shape, quantity) = match source {
            Source::Result(output) => (output.name(), output.spec().shape, output.spec().quantity),
            Source::Given(field) => {
                let shape = match field.spec().kind {
                    Kind::Vector => Shape::Vector,
                    Kind::Spin => Shape::Spin,
                    _ => Shape::Single,
                };
                (field.name(), shape, field.spec().quantity)
            }
            Source::Carried | Source::AllCarried => ("", Shape::Single, Quantity::Ratio),
            Source::Warnings => ("warnings", Shape::Single, Quantity::Ratio),
            Source::Error => ("error", Shape::Single, Quantity::Ratio),
            Source::Line => ("line", Shape::Single, Quantity::Ratio),
        };
        let (name, shape, quantity) = match part {
            Some(part) => {
                (format!("{name}_{}", part.name()), Shape::Single, part.quantity(quantity))
            }
            None => (name.to_owned(), shape, quantity),
        };
        let mut scale = style.scale(quantity);
        // Rounding what was given would change the scenario.
        scale.digits = scale.digits.filter(|_| matches!(source, Source::Result(_)));
        let plain_result = match source {
            Source::Result(output)
                if part.is_none() && shape != Shape::Spin && scale.is_plain() =>
            {
                Some(output)
            }
            _ => None,
        };
        let column = Self {
            plain_result,
            name: String::new(),
            json_key: Vec::new(),
            source,
            part,
            shape,
            quantity,
            scale,
            is_named: false,
            is_swept: false,
        };
        column.called(&name)
    }

    pub fn called(self, name: &str) -> Self {
        let mut json_key = Vec::new();
        super::json::string(name, &mut json_key);
        json_key.push(b':');
        Self { name: name.to_owned(), json_key, ..self }
    }

    fn named(self) -> Self {
        Self { is_named: true, ..self }
    }

    /// The name without its part.
    fn stem(&self) -> &str {
        match self.source {
            Source::Result(output) => output.name(),
            Source::Given(field) => field.name(),
            _ => &self.name,
        }
    }
}

impl Selection {
    pub fn new(
        job: Job,
        names: &[String],
        echoes: bool,
        sweep: &Sweep,
        style: &Style,
    ) -> Checked<Self> {
        let column = |source: Source| Column::new(source, None, style);
        let results = |outputs: &'static [Output]| {
            outputs.iter().map(|&output| column(Source::Result(output)))
        };
        let mut chosen: Vec<Column> = Vec::new();
        let is_whole = names.is_empty() || names.iter().any(|name| is_same_name(name, "all"));
        if names.is_empty() {
            chosen.extend(results(job.outputs()));
        }
        for name in names {
            if is_same_name(name, "all") {
                chosen.extend(results(job.outputs()).chain(results(job.extra_outputs())));
            } else {
                chosen.push(Self::by_name(job, name.trim(), style)?.named());
            }
        }
        if is_whole && job != Job::Generate {
            chosen.extend([Source::Warnings, Source::Error].map(column));
        }

        let is_echoed = |column: &&Column| {
            Target::named(column.stem()).is_some_and(|target| job.fields().has(target.field))
        };
        if let Some(part) =
            chosen.iter().filter(|column| echoes && column.part.is_some()).find(is_echoed)
        {
            return Err(Fault::new(format!(
                "--echo writes the whole of {}, so {} would give it twice; drop one of the two",
                part.stem(),
                part.name
            )));
        }
        let mut columns = Vec::new();
        if is_whole || echoes {
            columns.push(column(Source::Given(Field::Id)));
        }
        columns.extend(Self::swept(job, &chosen, sweep, echoes, style));
        if echoes {
            columns.extend(Self::echo(job, &chosen, style));
        }
        if is_whole || echoes {
            columns.push(column(Source::AllCarried));
        }
        columns.retain(|column| !chosen.iter().any(|other| other.name == column.name));
        for column in chosen {
            if !columns.iter().any(|earlier| earlier.name == column.name) {
                columns.push(column);
            }
        }
        Ok(Self { job, columns, is_chosen: !names.is_empty(), echoes })
    }

    fn by_name(job: Job, name: &str, style: &Style) -> Checked<Column> {
        let is_ours = |output: &Output| {
            job.outputs().contains(output) || job.extra_outputs().contains(output)
        };
        let bookkeeping = [Source::Warnings, Source::Error, Source::Line]
            .map(|source| Column::new(source, None, style));
        let target = Target::named(name).filter(|target| job.fields().has(target.field));
        // An alias such as `e` names the result too, where there is one.
        let canonical = target.map_or_else(|| name.to_owned(), |target| target.to_string());
        Ok(
            if let Some((output, part)) =
                Output::named(&canonical).filter(|(output, _)| is_ours(output))
            {
                Column::new(Source::Result(output), part, style)
            } else if let Some(target) = target {
                Column::new(Source::Given(target.field), target.part, style)
            } else if let Some(column) =
                bookkeeping.into_iter().find(|column| is_same_name(&column.name, name))
            {
                column
            } else if name.is_empty() {
                return Err(Fault::new("a name is empty; separate the names with single commas"));
            } else {
                Column::new(Source::Carried, None, style).called(name)
            },
        )
    }

    /// The scenario's fields, such that reading them back gives the same scenario.
    fn echo(job: Job, chosen: &[Column], style: &Style) -> Vec<Column> {
        let has_result = |output: Output| {
            chosen
                .iter()
                .any(|column| column.source == Source::Result(output) && column.part.is_none())
        };
        let source = |field: Field| match Output::named(field.name()) {
            // Part of a vector may have been given, and the result is the whole of it.
            Some((output, _)) if job == Job::Solve && job.outputs().contains(&output) => {
                Source::Result(output)
            }
            _ => Source::Given(field),
        };
        // The result's normal has been turned to point from A to B already.
        let is_spent = |field: Field| {
            field == Field::NormalDirection && (has_result(Output::Normal) || job == Job::Solve)
        };
        let fields = job.fields().iter().filter(|&field| field != Field::Id && !is_spent(field));
        fields.map(|field| Column::new(source(field), None, style)).collect()
    }

    fn swept(
        job: Job,
        chosen: &[Column],
        sweep: &Sweep,
        echoes: bool,
        style: &Style,
    ) -> Vec<Column> {
        let columns = sweep.axes.iter().filter_map(|axis| {
            let mut column = Column {
                is_swept: true,
                ..Column::new(Source::Given(axis.target.field), axis.target.part, style).named()
            };
            let as_typed = axis
                .target
                .unit
                .zip(axis.unit_name.clone())
                .map(|(unit, name)| NamedUnit { unit, name });
            column.scale.unit =
                column.scale.unit.or(as_typed.filter(|typed| !typed.unit.is_base()));
            let is_component = column.part.is_some_and(|part| Part::AXES.contains(&part));
            let is_shadowed =
                is_component && chosen.iter().any(|result| result.name == column.stem());
            // An echo shows every swept value but a speed or an angle, and `solve` shows its components.
            match (echoes, is_shadowed) {
                (true, _) if is_component || column.part.is_none() => None,
                (_, true) if job == Job::Solve => None,
                (false, false) => Some(column),
                _ => Some(column.clone().called(&format!("input_{}", column.name))),
            }
        });
        columns.collect()
    }

    /// The folded names that the user's own must make way for.
    pub fn written_names(&self) -> Vec<String> {
        let own = self
            .columns
            .iter()
            .filter(|column| !matches!(column.source, Source::Carried | Source::AllCarried));
        let units =
            self.columns.iter().any(|column| column.scale.unit.is_some()).then_some("units");
        // An echo is read again, so no other spelling of a field may stand in it either.
        let spellings = self
            .job
            .fields()
            .iter()
            .filter(|_| self.echoes)
            .flat_map(|field| field.spec().spellings());
        own.map(Column::stem)
            .chain(units)
            .map(fold)
            .chain(spellings.map(|name| fold(&name)))
            .collect()
    }

    pub fn has(&self, source: &Source) -> bool {
        self.columns.iter().any(|column| column.source == *source)
    }

    /// Refuses a name in `--fields` that is not among the input's own either.
    pub fn check_carried(&self, carried: &[String]) -> Checked<()> {
        let is_unknown = |column: &&Column| {
            column.source == Source::Carried
                && !carried.iter().any(|name| is_same_name(name, &column.name))
        };
        let Some(column) = self.columns.iter().find(is_unknown) else { return Ok(()) };
        let results = || {
            self.job.outputs().iter().chain(self.job.extra_outputs()).map(|output| output.name())
        };
        let remedy =
            match nearest(&column.name, results().chain(carried.iter().map(String::as_str))) {
                Some(guess) => format!("did you mean {guess}?"),
                None => format!("choose from all, {}", results().collect::<Vec<_>>().join(", ")),
            };
        Err(Fault::new(format!(
            "--fields: {} is neither a result of this command nor in the input; {remedy}",
            quoted(&column.name)
        )))
    }
}
