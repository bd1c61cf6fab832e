//! The sets of mistakes that explain a wrong result.

use super::mistake::Mistakes;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnosis {
    /// Each is a set of mistakes that gives the observed result.
    pub explanations: Vec<Mistakes>,
    /// The mistakes to name, which leaves out those that a simpler explanation makes needless.
    pub named: Mistakes,
    /// Whether the result has a second fault, which no mistake explains.
    pub is_partial: bool,
    /// Whether the explanation has a number that was fitted, and nothing left over to test it.
    pub is_fitted: bool,
}

impl Diagnosis {
    pub fn of(explanations: impl IntoIterator<Item = Mistakes>) -> Self {
        let mut explanations = Vec::from_iter(explanations);
        explanations.sort_by_key(|mistakes| Vec::from_iter(*mistakes));
        explanations.dedup();
        Self { named: explanations.iter().copied().sum(), explanations, ..Self::default() }
    }

    /// The diagnosis of a result that has both faults. If one is unexplained, an `allowed` other is
    /// not why the result is wrong, so it is left out.
    pub fn and(self, other: Self, allowed: Mistakes) -> Self {
        if self.explanations.is_empty() || other.explanations.is_empty() {
            let known = if self.explanations.is_empty() { other } else { self };
            let is_to_blame = !known.explanations.is_empty() && !known.is_within(allowed);
            return if is_to_blame { Self { is_partial: true, ..known } } else { Self::default() };
        }
        let both =
            self.explanations.iter().flat_map(|x| other.explanations.iter().map(move |y| *x | *y));
        Self { named: self.named | other.named, ..Self::of(both) }
    }

    pub fn has_unexplained_fault(&self) -> bool {
        self.explanations.is_empty() || self.is_partial
    }

    pub fn is_within(&self, mistakes: Mistakes) -> bool {
        self.explanations.iter().any(|found| found.is_subset(mistakes))
    }

    /// The explanations whose mistakes are named.
    pub fn simplest(&self) -> impl Iterator<Item = Mistakes> {
        self.explanations.iter().copied().filter(|found| found.is_subset(self.named))
    }
}
