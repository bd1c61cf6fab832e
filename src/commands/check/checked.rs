//! A judgement as a row of the output.

use super::baseline::BaselineStatus;
use crate::analysis::audit::judgement::{Judgement, Verdict};

#[derive(Clone)]
pub struct Checked {
    pub judgement: Judgement,
    /// Against `--baseline`.
    pub status: Option<BaselineStatus>,
    pub is_written: bool,
}

impl Checked {
    /// Whether it makes the run fail.
    pub fn fails(&self) -> bool {
        self.judgement.verdict == Verdict::Wrong && self.status != Some(BaselineStatus::Known)
    }
}
