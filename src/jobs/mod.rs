//! The commands: a scenario in, a report out.

pub mod check;
pub mod closing;
pub mod generate;
pub mod resolve;
pub mod results;
pub mod solve;

use self::{
    resolve::Resolution,
    results::{Cell, Output, Outputs},
};
use crate::scenario::{
    Scenario,
    fault::{Checked, Fault},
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

pub enum Report<'a> {
    Resolved(Resolution<'a>),
    Closing(&'a closing::Closing),
    Solved(&'a solve::Solved),
    Checked(&'a check::Judgement<'a>),
    Generated,
}

impl Job {
    /// Lends the report to `visit`. Returning it would copy a kilobyte a row, several times over.
    #[inline(always)]
    pub fn run<T>(
        self,
        scenario: &Scenario<'_>,
        visit: impl FnOnce(&Report<'_>) -> Checked<T>,
    ) -> Checked<T> {
        let (impact, closing, solved, judgement);
        let (mut collision, mut other_impact) = (None, None);
        visit(&match self {
            Self::Resolve | Self::Check { .. } => {
                let collision = scenario.collision(&mut collision)?;
                impact = resolve::impact(collision);
                let resolution =
                    Resolution::new(scenario, collision, impact.as_ref().map_err(|error| *error)?);
                if let Self::Check { tolerance } = self {
                    judgement = check::run(scenario, resolution, &mut other_impact, tolerance);
                    Report::Checked(judgement.as_ref().map_err(Fault::clone)?)
                } else {
                    Report::Resolved(resolution)
                }
            }
            Self::Closing => {
                closing = closing::run(scenario)?;
                Report::Closing(&closing)
            }
            Self::Solve => {
                solved = solve::run(scenario)?;
                Report::Solved(&solved)
            }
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

impl Report<'_> {
    /// A result, if it applies.
    #[inline(always)]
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
