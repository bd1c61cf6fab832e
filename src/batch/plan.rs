//! Everything that the command line decides, checked and ready to run.

use std::path::PathBuf;

use crate::{
    jobs::{Job, generate::Recipe},
    output::{Format, selection::Selection, style::Style},
    scenario::{Leniency, numbers::Decimal, record::Record, sweep::Sweep, vocabulary::Vocabulary},
};

pub enum Input {
    /// One scenario, which the flags make.
    Flags,
    /// `-` is standard input.
    Files(Vec<PathBuf>),
    Generated {
        recipe: Recipe,
        count: u64,
    },
}

pub struct Plan {
    pub job: Job,
    pub input: Input,
    /// The fields that flags set in every scenario.
    pub flags: Record,
    pub sweep: Sweep,
    pub leniency: Leniency,
    pub vocabulary: Vocabulary,
    pub decimal: Option<Decimal>,
    pub format: Option<Format>,
    pub selection: Selection,
    pub style: Style,
    pub explain: bool,
    pub output: Option<PathBuf>,
    pub plot: Option<PathBuf>,
    /// All cores, unless this says otherwise.
    pub threads: Option<usize>,
    pub fail_fast: bool,
    pub expected_count: Option<u64>,
}

impl Plan {
    pub fn is_sweep(&self) -> bool {
        !self.sweep.axes.is_empty()
    }

    pub fn is_single(&self) -> bool {
        matches!(self.input, Input::Flags) && !self.is_sweep()
    }

    pub fn files(&self) -> &[PathBuf] {
        match &self.input {
            Input::Files(paths) => paths,
            _ => &[],
        }
    }
}
