//! What a command provides. `batch` and `cli` know commands only through this trait.

use std::{path::PathBuf, sync::Arc};

use crate::{
    output::{Printer, Report, Row, Settings},
    record::{Fields, KeySet, Record, RecordKind, Scenario},
    value::InputError,
};

/// A subcommand. The type that implements it holds the command's own options.
pub trait Command: clap::Args + Send + Sync + 'static {
    type Report: Report;
    /// `()` if the command has nothing to say about a batch as a whole.
    type Summary: Summary<Self::Report>;

    const NAME: &str;
    const ABOUT: &str;
    /// Command lines for the help. The first is also shown by `collide --help`.
    const EXAMPLES: &[&str];

    /// The fields that it uses.
    const FIELDS: Fields;
    /// Fields that it accepts without listing them in its help. A name that is in neither set is
    /// the user's own column.
    const UNLISTED_FIELDS: Fields = Fields::empty();
    /// Fields that have no default here, though they do in the table of fields.
    const REQUIRED_FIELDS: Fields = Fields::empty();
    /// If false, it runs once on an empty scenario, and writes the scenarios that it emits.
    const READS_INPUT: bool = true;
    /// Whether a value afterwards may be NaN or infinite.
    const READS_NON_FINITE: bool = false;
    /// Whether a value may have an uncertainty. A scenario must then give one row.
    const TAKES_UNCERTAINTY: bool = Self::READS_INPUT;
    /// Fields whose flags are among the command's own options.
    const OWN_FLAGS: Fields = Fields::empty();

    /// What an object of JSON describes, and what a row of a table does. Unless that is a scenario,
    /// an input goes to [`Self::series`] as a whole.
    const OBJECT_KIND: RecordKind = RecordKind::Scenario;
    const ROW_KIND: RecordKind = Self::OBJECT_KIND;
    /// If one scenario can take long: what its steps are called, for the progress bar.
    const STEPS: Option<&str> = None;

    /// The ids of the fields and options that `-h` shows. `--help` shows them all.
    const MAIN_OPTIONS: &[&str];
    /// For a command that draws a scenario without a result.
    const DRAW: Option<Draw> = None;
    /// Its own words for fields, input options and `--plot`, by their ids.
    const OPTION_HELP: &[(&str, &str)] = &[];
    /// Whether its results are text on a terminal, whatever the format of the input.
    const PREFERS_TEXT: bool = false;

    /// What makes scenarios of an input whose records are not scenarios themselves.
    fn series(&self) -> Option<NewSeries> {
        None
    }

    /// Takes where to tell how many [`Self::STEPS`] have been done.
    fn watch(&mut self, _gauge: Gauge) {}

    /// The files that its options name.
    fn side_files(&self) -> SideFiles {
        SideFiles::default()
    }

    /// Takes a row of [`SideFiles::earlier_results`], which has an id and copied columns alone.
    fn remember(&mut self, _row: &Record) -> Result<(), InputError> {
        Ok(())
    }

    /// What its options add to each record before validation, if they add anything.
    fn preparation(&self) -> Option<impl Fn(&mut Record)> {
        None::<fn(&mut Record)>
    }

    /// The results that its options ask for, which `--fields` would otherwise have to name.
    fn asked_results(&self) -> &'static [&'static str] {
        &[]
    }

    /// Emits any number of rows for one scenario. They are written as they come.
    fn run(&self, scenario: &Scenario<'_>, emit: impl Emit<Self::Report>) -> Result<(), Stop>;

    /// The fields that have no effect beside these keys and flags, and no warning of their own to say so.
    fn idle_fields(_given: &KeySet, _flags: &Record) -> Fields {
        Fields::empty()
    }

    /// How many rows it will emit, if its options tell. The progress bar uses this.
    fn row_count(&self) -> Option<u64> {
        None
    }

    /// How many rows the run has to have, if its options say.
    fn required_rows(&self) -> Option<u64> {
        None
    }

    /// An error, if a run should not have ended after this many rows.
    fn check_row_count(&self, _rows: u64) -> Option<String> {
        None
    }
}

/// Takes a number of further steps, and what share of their scenario they were.
pub type Gauge = Arc<dyn Fn(u64, f64) + Send + Sync>;

pub type Draw = fn(&Scenario<'_>, &Printer<'_>, Picture) -> Result<String, InputError>;

/// Each is an SVG file, and is named after its flag.
#[derive(Clone, Copy, PartialEq, strum::Display)]
pub enum Picture {
    #[strum(serialize = "--plot")]
    Plot,
    #[strum(serialize = "--animate")]
    Animation,
}

pub type NewSeries = Box<dyn Fn() -> Box<dyn Series> + Send>;

/// Takes all the records of one input, and only then gives scenarios.
pub trait Series: Send + Sync {
    fn add(&mut self, record: &mut Record) -> Result<(), InputError>;

    /// Ends the input, and returns how many scenarios it gives.
    fn finish(&mut self, flags: &Record, notes: &mut Vec<String>) -> Result<u64, InputError>;

    fn fill(&self, index: u64, record: &mut Record);

    /// The records themselves as SVG, for `--plot`, even if they gave no scenario.
    fn picture(&self, _title: &str, _settings: &Settings) -> Option<String> {
        None
    }
}

/// Files that are read before the input.
#[derive(Default)]
pub struct SideFiles {
    /// The scenarios, where the input has only their ids and their values afterwards.
    pub scenarios: Option<PathBuf>,
    /// The output of an earlier run.
    pub earlier_results: Option<PathBuf>,
}

/// Every field that a command accepts.
pub fn accepted_fields<C: Command>() -> Fields {
    C::FIELDS | C::UNLISTED_FIELDS
}

/// Takes one row: a scenario, and what was found for it.
pub trait Emit<R>: FnMut(&Scenario<'_>, &R) -> Result<(), Stop> {}

impl<R, F: FnMut(&Scenario<'_>, &R) -> Result<(), Stop>> Emit<R> for F {}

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
pub trait Summary<R>: Default + Send + 'static {
    fn add(&mut self, _row: &Row<'_, R>) {}

    fn merge(&mut self, _later: Self) {}

    /// Whether the exit status should be 1.
    fn has_wrong_result(&self) -> bool {
        false
    }

    /// For standard error. `failures` counts the scenarios that had an error.
    fn text(&self, _failures: u64) -> Option<String> {
        None
    }
}

impl<R> Summary<R> for () {}
