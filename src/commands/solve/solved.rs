//! A problem with its answers.

use super::{
    answer::Answer,
    candidates::{answers, no_real_solution},
    knowns::Knowns,
    sensitivity::is_ill_conditioned,
};
use crate::{
    record::{Scenario, Warning, Warnings},
    value::Result,
};

pub struct Solved {
    pub knowns: Knowns,
    pub answer: Answer,
    /// The other answers to the same problem. They have no alternatives or warnings of their own.
    pub alternatives: Vec<Solved>,
    pub warnings: Warnings,
}

impl Solved {
    pub fn new(scenario: &Scenario<'_>) -> Result<Self> {
        let knowns = Knowns::new(scenario)?;
        let mut answers = answers(&knowns)?.into_iter();
        let answer = answers.next().ok_or_else(no_real_solution)?;
        let mut warnings = knowns.warnings | answer.warnings(&knowns);
        let collides = !warnings.contains(Warning::NoCollision);
        warnings |= Warning::IllConditioned.when(collides && is_ill_conditioned(&knowns, &answer));
        let alternative = |answer| Self {
            knowns: knowns.clone(),
            answer,
            alternatives: Vec::new(),
            warnings: Warnings::empty(),
        };
        Ok(Self { alternatives: answers.map(alternative).collect(), knowns, answer, warnings })
    }
}
