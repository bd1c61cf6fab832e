//! The sets of mistakes that explain a wrong result.

use super::mistakes::Mistakes;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnosis {
    /// Each is a set of mistakes that gives the observed result.
    pub explanations: Vec<Mistakes>,
    /// The mistakes to name, which leaves out those that a simpler explanation makes needless.
    pub named: Mistakes,
}

impl Diagnosis {
    pub fn of(explanations: impl IntoIterator<Item = Mistakes>) -> Self {
        let mut explanations = Vec::from_iter(explanations);
        explanations.sort_by_key(|mistakes| Vec::from_iter(*mistakes));
        explanations.dedup();
        Self { named: explanations.iter().copied().sum(), explanations }
    }

    /// The diagnosis of a result that has both faults.
    pub fn and(self, other: Self) -> Self {
        let named = self.named | other.named;
        let explanations = match (&self.explanations[..], &other.explanations[..]) {
            (only, []) | ([], only) => only.to_vec(),
            (some, others) => {
                some.iter().flat_map(|x| others.iter().map(move |y| *x | *y)).collect()
            }
        };
        Self { named, ..Self::of(explanations) }
    }

    pub fn is_within(&self, mistakes: Mistakes) -> bool {
        self.explanations.iter().any(|found| found.is_subset(mistakes))
    }

    /// The explanations whose mistakes are named.
    pub fn simplest(&self) -> impl Iterator<Item = Mistakes> {
        self.explanations.iter().copied().filter(|found| found.is_subset(self.named))
    }
}
