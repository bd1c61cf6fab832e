//! What a command provides: a [`Spec`] of data, and a [`Command`] that does its work. `batch` and
//! `cli` know commands only through these.

use std::{any::Any, path::PathBuf, sync::Arc};

use clap::{ArgMatches, Args};

use crate::{
    output::{ColumnSpec, Columns, Page, Printer, Report, Row, Settings},
    record::{DefaultUnits, Fields, KeySet, Record, RecordKind, Scenario},
    value::InputError,
};

/// What is known of a command before its options are read.
#[derive(Clone, Copy)]
pub struct Spec {
    pub name: &'static str,
    pub about: &'static str,
    /// Command lines for the help. The first is also shown by `collide --help`.
    pub examples: &'static [&'static str],
    /// The ids of the fields and options that `-h` shows. `--help` shows them all.
    pub main_options: &'static [&'static str],
    /// Its own words for fields, input options and `--plot`, by their ids. With none, it is hidden.
    pub option_help: &'static [(&'static str, &'static str)],
    /// The same command with other rows, each with the flag that asks for them.
    pub variants: &'static [(&'static str, &'static Spec)],

    /// The fields that it uses.
    pub fields: Fields,
    /// Fields that it accepts without listing them in its help. A name that is in neither set is
    /// the user's own column.
    pub unlisted_fields: Fields,
    /// Fields that have no default here, though they do in the table of fields.
    pub required_fields: Fields,
    /// Fields whose flags are among the command's own options.
    pub own_flags: Fields,
    /// The fields that have no effect beside these keys and flags, and no warning of their own to say so.
    pub idle_fields: fn(&KeySet, &Record) -> Fields,

    /// If false, it runs once on an empty scenario, and writes the scenarios that it emits.
    pub reads_input: bool,
    /// Whether a value afterwards may be NaN or infinite.
    pub reads_non_finite: bool,
    /// Whether a value may have an uncertainty. A scenario must then give one row.
    pub takes_uncertainty: bool,
    /// Whether `--find` can vary its input.
    pub takes_questions: bool,
    /// What an object of JSON describes, and what a row of a table does. Unless that is a scenario,
    /// an input goes to a [`Series`] as a whole.
    pub object_kind: RecordKind,
    pub row_kind: RecordKind,

    /// Whether it finds what the scenario leaves out. A result that has a field's name is then
    /// that field, completed.
    pub completes_scenario: bool,
    /// Whether a scenario gives any number of rows, which in text make a table.
    pub is_listed: bool,
    /// Whether its results are text on a terminal, whatever the format of the input.
    pub prefers_text: bool,
    /// Whether its reports have a working for `--explain`.
    pub explains: bool,
    /// What it can draw of one scenario. Any command's sweep can be charted.
    pub pictures: &'static [Picture],
    /// If one scenario can take long: what its steps are called, for the progress bar.
    pub steps: Option<&'static str>,

    pub results: fn() -> Vec<ColumnSpec>,
    pub add_options: fn(clap::Command) -> clap::Command,
    pub read_options: fn(&mut ArgMatches) -> Result<Box<dyn Command>, clap::Error>,
}

impl Spec {
    /// The defaults, for a command with the options `C` and the report `R`.
    pub const fn of<C: Command + Args + 'static, R: Columns>() -> Self {
        Self {
            name: "",
            about: "",
            examples: &[],
            main_options: &[],
            option_help: &[],
            variants: &[],
            fields: Fields::empty(),
            unlisted_fields: Fields::empty(),
            required_fields: Fields::empty(),
            own_flags: Fields::empty(),
            idle_fields: |_, _| Fields::empty(),
            reads_input: true,
            reads_non_finite: false,
            takes_uncertainty: true,
            takes_questions: true,
            object_kind: RecordKind::Scenario,
            row_kind: RecordKind::Scenario,
            completes_scenario: false,
            is_listed: false,
            prefers_text: false,
            explains: false,
            pictures: &[],
            steps: None,
            results: R::all_specs,
            add_options: C::augment_args,
            read_options: |matches| Ok(Box::new(C::from_arg_matches_mut(matches)?)),
        }
    }

    pub fn accepted_fields(&self) -> Fields {
        self.fields | self.unlisted_fields
    }
}

/// A command with its own options.
pub trait Command: Send + Sync {
    /// Emits any number of rows for one scenario. They are written as they come.
    fn run(&self, scenario: &Scenario<'_>, emit: Emit<'_>) -> Result<(), Stop>;

    fn needs(&self) -> Needs {
        Needs::default()
    }

    /// Gives the bare numbers of its own options the units of `--units`.
    fn apply_units(&mut self, _units: &DefaultUnits) {}

    /// Adds what its options give to a record, before validation, if [`Needs::prepares`].
    fn prepare(&self, _record: &mut Record) {}

    /// Takes a row of [`Needs::earlier_results`], which has an id and copied columns alone.
    fn remember(&mut self, _row: &Record) -> Result<(), InputError> {
        Ok(())
    }

    /// An empty series, for an input whose records are not scenarios themselves.
    fn series(&self) -> Option<Box<dyn Series>> {
        None
    }

    /// An empty pool, if all the scenarios of the run give one result together.
    fn pool(&self) -> Option<Box<dyn Pool>> {
        None
    }

    /// An empty summary, if it has something to say about a batch as a whole.
    fn summary(&self) -> Option<Box<dyn Summary>> {
        None
    }

    /// One of [`Spec::pictures`] as SVG.
    fn draw(
        &self,
        _scenario: &Scenario<'_>,
        _print: &Printer<'_>,
        picture: Picture,
    ) -> Result<String, InputError> {
        Err(format!(
            "{picture} has no picture of one scenario for this command; add --sweep for a chart"
        )
        .into())
    }
}

/// What a command's options ask of the run.
#[derive(Default)]
pub struct Needs {
    /// A file of the scenarios, where the input has only their ids and their values afterwards.
    pub scenarios: Option<PathBuf>,
    /// The output of an earlier run.
    pub earlier_results: Option<PathBuf>,
    /// Whether [`Command::prepare`] adds anything.
    pub prepares: bool,
    /// The results to write, which `--fields` would otherwise have to name.
    pub results: Vec<&'static str>,
    /// How many rows it will emit, for the progress bar.
    pub row_count: Option<u64>,
    /// How many rows the run has to have.
    pub required_rows: Option<u64>,
    /// Whether it is of use only on many rows, so that flags never stand for its input.
    pub takes_many_rows: bool,
    /// Whether it asks how many decimals a number was written with.
    pub counts_zeros: bool,
    /// Whether a run that its reader cuts short has failed.
    pub must_finish: bool,
    /// Where it tells how many [`Spec::steps`] it has done.
    pub gauge: Gauge,
}

/// Passes a command's steps on to whoever watches them.
#[derive(Clone, Default)]
pub struct Gauge(Arc<std::sync::OnceLock<Box<Watcher>>>);

type Watcher = dyn Fn(u64, f64) + Send + Sync;

impl Gauge {
    pub fn watch(&self, watcher: impl Fn(u64, f64) + Send + Sync + 'static) {
        _ = self.0.set(Box::new(watcher));
    }

    /// Takes a number of further steps, and what share of their scenario they were.
    pub fn add(&self, steps: u64, share: f64) {
        if let Some(watcher) = self.0.get() {
            watcher(steps, share);
        }
    }
}

/// Each is an SVG file, and is named after its flag.
#[derive(Clone, Copy, PartialEq, strum::Display)]
pub enum Picture {
    #[strum(serialize = "--plot")]
    Plot,
    #[strum(serialize = "--animate")]
    Animation,
}

/// Takes all the records of one input, and only then gives scenarios.
pub trait Series: Send + Sync {
    fn add(&mut self, record: &mut Record) -> Result<(), InputError>;

    /// Ends the input, and returns how many scenarios it gives.
    fn finish(&mut self, flags: &Record, notes: &mut Vec<String>) -> Result<u64, InputError>;

    fn fill(&self, index: u64, record: &mut Record) -> Result<(), InputError>;

    /// The records themselves as SVG, for `--plot`, even if they gave no scenario.
    fn picture(&self, _title: &str, _settings: &Settings) -> Option<String> {
        None
    }
}

/// Takes every scenario of a run, and only then gives one row.
pub trait Pool {
    fn add(&mut self, scenario: &Scenario<'_>) -> Result<(), InputError>;

    /// The most scenarios that it takes.
    fn limit(&self) -> usize;

    /// `last` is the last scenario, for the words of an error. `print` is for the picture.
    fn finish(
        &self,
        last: &Scenario<'_>,
        print: &Printer<'_>,
        notes: &mut Vec<String>,
    ) -> Result<Pooled, InputError>;
}

pub struct Pooled {
    pub report: Box<dyn Report>,
    /// SVG, for `--plot`.
    pub picture: String,
}

/// Takes one row: a scenario, and what was found for it.
pub type Emit<'a> = &'a mut dyn FnMut(&Scenario<'_>, &dyn Report) -> Result<(), Stop>;

/// Why a command did not finish a scenario.
#[derive(Debug)]
pub enum Stop {
    Invalid(InputError),
    /// No more rows are wanted.
    Cancelled,
}

impl<E: Into<InputError>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Invalid(error.into())
    }
}

/// What the rows of a batch add up to. Each thread fills its own, and they are merged in order.
pub trait Summary: Any + Send {
    fn add(&mut self, row: &Row<'_>);

    /// `later` is of the same type.
    fn merge(&mut self, later: Box<dyn Any>);

    /// Whether the exit status should be 1.
    fn has_wrong_result(&self) -> bool {
        false
    }

    /// For standard error. `failures` counts the scenarios that had an error.
    fn text(&self, _failures: u64) -> Option<String> {
        None
    }

    /// What ends the results where they are text.
    fn footer(&self, _page: &mut Page) {}

    /// An error, if a run should not have ended after this many rows.
    fn check_row_count(&self, _rows: u64, _required: Option<u64>) -> Option<String> {
        None
    }
}
