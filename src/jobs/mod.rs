//! The commands: a scenario in, a report out.

pub mod check;
pub mod closing;
pub mod generate;
pub mod resolve;
pub mod results;
pub mod solve;

use self::results::{Cell, Output, Outputs};
use crate::scenario::{
    Scenario,
    fault::Checked,
    fields::{Field, Fields, Group},
    warning::Warnings,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Job {
    Resolve,
    Closing,
    Solve,
    Check {
        tolerance: f64,
    },
    /// The scenario is the result.
    Generate,
}

#[expect(
    clippy::large_enum_variant,
    reason = "one lives on the stack at a time; a box would allocate per row"
)]
pub enum Report {
    Resolved(resolve::Resolution),
    Closing(closing::Closing),
    Solved(solve::Solved),
    Checked(check::Judgement),
    Generated,
}

impl Job {
    #[inline]
    pub fn run(self, scenario: &Scenario<'_>) -> Checked<Report> {
        Ok(match self {
            Self::Resolve => Report::Resolved(resolve::run(scenario)?),
            Self::Closing => Report::Closing(closing::run(scenario)?),
            Self::Solve => Report::Solved(solve::run(scenario)?),
            Self::Check { tolerance } => Report::Checked(check::run(scenario, tolerance)?),
            Self::Generate => Report::Generated,
        })
    }

    /// The fields that the command reads. To any other command they are the user's own columns.
    pub fn fields(self) -> Fields {
        let before = Field::all(|spec| spec.group != Group::Afterwards);
        match self {
            Self::Check { .. } => Field::all(|_| true),
            Self::Solve => before | Fields::of(&[Field::VaAfter, Field::VbAfter]),
            _ => before,
        }
    }

    /// The results that are written unless `--fields` chooses, in order.
    pub fn outputs(self) -> &'static [Output] {
        match self {
            Self::Resolve => resolve::OUTPUTS,
            Self::Closing => closing::OUTPUTS,
            Self::Solve => solve::OUTPUTS,
            Self::Check { .. } => check::OUTPUTS,
            Self::Generate => &[],
        }
    }

    /// The results that only `--fields` brings out.
    pub fn extra_outputs(self) -> &'static [Output] {
        if self == Self::Resolve { resolve::EXTRA_OUTPUTS } else { &[] }
    }

    /// The results that a scenario with these fields can have, however its collision comes out.
    pub fn possible_outputs(self, given: Fields) -> Outputs {
        let all = self.outputs().iter().chain(self.extra_outputs());
        all.copied().filter(|output| self == Self::Solve || output.is_possible(given)).collect()
    }
}

impl Report {
    /// A result, if it applies.
    #[inline]
    pub fn get(&self, output: Output) -> Option<Cell<'_>> {
        match self {
            Self::Resolved(resolution) => resolution.get(output),
            Self::Closing(closing) => closing.get(output),
            Self::Solved(solved) => solved.get(output),
            Self::Checked(judgement) => judgement.get(output),
            Self::Generated => None,
        }
    }

    #[inline]
    pub fn warnings(&self) -> Warnings {
        match self {
            Self::Resolved(resolution) => resolution.warnings,
            Self::Closing(closing) => closing.encounter.warnings,
            Self::Solved(solved) => solved.warnings,
            Self::Checked(judgement) => judgement.expected.warnings,
            Self::Generated => Warnings::default(),
        }
    }
}
