//! The options that commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint, value_parser};
use encoding_rs::Encoding;

use crate::{output::Format, record::QuaternionOrder, value::Decimal};

#[derive(Args, Default)]
#[group(skip)]
#[command(next_help_heading = "Input")]
pub struct InputOptions {
    /// Scenarios as JSON, CSV, TSV, .xlsx or .ods, optionally gzipped. Reads standard input if FILE
    /// is -, or if no file or body flag is given. A flag sets its field in every scenario
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = None)]
    pub files: Vec<PathBuf>,
    /// Vary a number over START:STOP:STEP or A,B,C; repeat the option for a grid
    #[arg(long, value_name = "FIELD=RANGE")]
    pub sweep: Vec<String>,
    /// Vary a number over LOW:HIGH until --where holds, or to the --max or --min of a result
    #[arg(long, value_name = "FIELD=RANGE", requires = "aim")]
    pub find: Option<String>,
    /// For --find: every value at which a result is this, such as closest_distance=0
    #[arg(long, value_name = "RESULT=VALUE", group = "aim", requires = "find")]
    pub r#where: Option<String>,
    /// For --find: the value at which this result is greatest
    #[arg(long, value_name = "RESULT", group = "aim", requires = "find")]
    pub max: Option<String>,
    /// For --find: the value at which this result is least
    #[arg(long, value_name = "RESULT", group = "aim", requires = "find")]
    pub min: Option<String>,
    /// Find the errors from this many samples [default: 1000, where first order does not hold]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(20..=100_000))]
    pub samples: Option<u32>,
    /// Read a field, or a whole body, from a column or key with another name: ma=weight, a=player; pb=-x2 reverses its sign
    #[arg(long, value_name = "FIELD=NAME", value_delimiter = ',')]
    pub map: Vec<String>,
    /// Copy a column or key to the output without reading it as a field
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub ignore: Vec<String>,
    /// The units of numbers that have none, such as mph,lb; or SI
    #[arg(long, value_name = "UNITS", value_delimiter = ',')]
    pub units: Vec<String>,

    /// A value for the records that leave this field out, such as restitution=1
    #[arg(long, value_name = "FIELD=VALUE", value_delimiter = ',')]
    pub default: Vec<String>,

    /// Name the columns of a table that has no header; an empty name skips one
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pub columns: Vec<String>,
    /// Leave out the rows of a table that start with one of these words, such as Total,Source
    #[arg(long, value_name = "WORDS", value_delimiter = ',')]
    pub skip: Vec<String>,
    /// The sheet of a workbook, by name or number [default: the first that is visible]
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// The decimal mark of a table whose numbers are ambiguous
    #[arg(long, value_name = "MARK")]
    pub decimal: Option<DecimalMark>,
    /// The encoding of text that is not UTF-8 and has no byte order mark, such as windows-1252
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
    /// Where w is in a quaternion of four bare numbers
    #[arg(long, value_name = "ORDER")]
    pub quaternion_order: Option<QuaternionLetters>,
    /// Give a table columns for standard deviations even if its first row has none
    #[arg(long)]
    pub uncertainty: bool,
    /// Allow a restitution above 1
    #[arg(long)]
    pub superelastic: bool,
    /// Read a mass of 0 as immovable, as many engines do
    #[arg(long)]
    pub zero_mass_fixed: bool,
    /// Stop at the first bad record
    #[arg(long)]
    pub fail_fast: bool,
}

#[derive(Args, Default)]
#[group(skip)]
#[command(next_help_heading = "Output")]
pub struct ResultOptions {
    /// Show the working, step by step
    #[arg(long)]
    pub explain: bool,
    /// Draw the scenario, or a chart of the sweep
    #[arg(long, value_name = "FILE.svg", value_hint = ValueHint::FilePath)]
    pub plot: Option<PathBuf>,
    /// Write an animation that plays in a browser
    #[arg(long, value_name = "FILE.svg", value_hint = ValueHint::FilePath)]
    pub animate: Option<PathBuf>,
    /// Draw with y pointing down, as screen coordinates have it
    #[arg(long)]
    pub y_down: bool,
    /// Units for the results, such as mph,kJ
    #[arg(long, value_name = "UNITS", value_delimiter = ',')]
    pub to: Vec<String>,
    /// The results to write, in order, or all
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pub fields: Vec<String>,
    /// Write each scenario's input fields too
    #[arg(long)]
    pub echo: bool,
    /// Significant digits [default: 6 in text, otherwise all]
    #[arg(long, value_name = "DIGITS", value_parser = value_parser!(u8).range(1..=17))]
    pub precision: Option<u8>,
}

#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Output")]
pub struct OutputOptions {
    /// Output format [default: text for flags, otherwise that of the input]
    #[arg(long, ignore_case = true)]
    pub format: Option<Format>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// Write a table for a spreadsheet: with a byte order mark, and the input's separator and
    /// decimal mark
    #[arg(long, conflicts_with = "json")]
    pub excel: bool,
    /// Write to this file, replacing it only when the run completes
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    /// Threads to use [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub jobs: Option<u16>,
    /// Show no warnings, notes or progress bar
    #[arg(short, long)]
    pub quiet: bool,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("no encoding has this name; use one such as windows-1252, windows-1251, shift_jis or utf-16le")
}

#[derive(Clone, Copy, ValueEnum)]
pub enum QuaternionLetters {
    Xyzw,
    Wxyz,
}

impl From<QuaternionLetters> for QuaternionOrder {
    fn from(letters: QuaternionLetters) -> Self {
        match letters {
            QuaternionLetters::Xyzw => Self::ScalarLast,
            QuaternionLetters::Wxyz => Self::ScalarFirst,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum DecimalMark {
    Point,
    Comma,
}

impl From<DecimalMark> for Decimal {
    fn from(mark: DecimalMark) -> Self {
        match mark {
            DecimalMark::Point => Self::Point,
            DecimalMark::Comma => Self::Comma,
        }
    }
}
