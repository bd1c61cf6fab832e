//! Everything that the command line decides, validated and ready to run.

use std::path::{Path, PathBuf};

use super::{find::Question, scenarios::Scenarios};
use crate::{
    command::{Needs, Picture, Spec},
    input::ReadOptions,
    output::{Format, Layout, Settings},
    record::{Defaults, Leniency, Record, Sweep, Vocabulary},
};

#[derive(PartialEq)]
pub enum Origin {
    /// The command makes its own scenarios.
    None,
    /// The flags are one scenario.
    Flags,
    /// `-` is standard input.
    Files(Vec<PathBuf>),
}

pub struct Plan {
    pub input: Origin,
    pub spec: &'static Spec,
    pub needs: Needs,
    /// Those of `needs`, once they are read.
    pub scenarios: Option<Scenarios>,
    /// The fields that flags set in every scenario.
    pub flags: Record,
    pub defaults: Defaults,
    pub sweep: Sweep,
    pub question: Option<Question>,
    /// `--samples`
    pub samples: Option<usize>,
    pub leniency: Leniency,
    pub vocabulary: Vocabulary,
    pub reading: ReadOptions,
    pub format: Option<Format>,
    /// Whether a table is for a spreadsheet.
    pub excel: bool,
    /// `--uncertainty`: whether a table has columns for standard deviations in any case.
    pub adds_deviations: bool,
    pub layout: Layout,
    pub settings: Settings,
    pub explain: bool,
    /// `None` is standard output.
    pub output: Option<PathBuf>,
    pub pictures: Vec<(Picture, PathBuf)>,
    /// `None` is one for each core.
    pub threads: Option<usize>,
    pub fail_fast: bool,
}

impl Plan {
    /// Whether running a scenario can take far longer than reading it.
    pub fn is_slow(&self) -> bool {
        self.spec.steps.is_some() || self.question.is_some()
    }
    pub fn has_flags(&self) -> bool {
        !self.flags.given().is_empty() || self.flags.is_uncertain()
    }

    pub fn is_sweep(&self) -> bool {
        !self.sweep.axes.is_empty()
    }

    /// Whether the command runs only once. An error is then a usage error, and has no row.
    pub fn is_single(&self) -> bool {
        self.files().is_empty() && self.sweep.axes.len() == usize::from(self.question.is_some())
    }

    pub fn files(&self) -> &[PathBuf] {
        match &self.input {
            Origin::Files(paths) => paths,
            _ => &[],
        }
    }
}

/// Whether the path is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}
