//! A judgement as a row of the output.

use crate::analysis::audit::{
    claim::Claim,
    judgement::{Judgement, Verdict},
};

#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum BaselineStatus {
    New,
    Worse,
    Known,
    Fixed,
}

#[derive(Clone)]
pub struct Checked {
    pub judgement: Judgement,
    /// Against `--baseline`.
    pub status: Option<BaselineStatus>,
    pub is_written: bool,
    /// Whether it has a restitution, and yet reports nothing but its contact.
    pub lacks_response: bool,
    /// False where masses and a restitution were made up, as only the contact is checked.
    pub has_response: bool,
}

/// The remedy for a record that an engine seems to have left as it was.
pub const NO_RESPONSE: &str = "give the velocity that the engine computed, or to check the contact alone add --ignore restitution";

/// The name of a wrong claim among the violations.
pub fn violation_name(claim: &Claim) -> String {
    format!("wrong_{}", claim.name)
}

/// The names of the laws that it breaks, and of the results that it has wrong.
pub fn faults(judgement: &Judgement) -> impl Iterator<Item = String> {
    let laws = judgement.violations.iter().map(|violation| violation.invariant.name().into());
    laws.chain(judgement.wrong_claims.iter().map(violation_name))
}

impl Checked {
    /// Whether it makes the run fail.
    pub fn fails(&self) -> bool {
        self.judgement.verdict == Verdict::Wrong && self.status != Some(BaselineStatus::Known)
    }
}
