//! The figures that wrong results have in common. Each is fitted as a constant, by weighted least
//! squares, and is given only if it passes a χ² test.

use strum::VariantArray;

use crate::{
    analysis::audit::{rules::Rules, symptoms::Symptom},
    commands::check::words,
    value::{capitalised, significant},
};

/// A figure is told to three digits, so its error is at least this share of it.
const PRECISION: f64 = 0.001;

/// The errors are bounds, so a figure that holds has a mean χ² well below this.
const MAX_MEAN_SQUARE: f64 = 2.0;

/// A figure is reported if all of at least `FEW` results have it, or at least `MANY` and `SHARE` of them.
const FEW: u64 = 3;
const MANY: u64 = 10;
const SHARE: f64 = 0.5;

#[derive(Default)]
pub struct Figures {
    count: u64,
    fits: [Option<Constant>; Symptom::VARIANTS.len()],
}

/// The weighted mean of some figures.
#[derive(Clone, Copy)]
struct Constant {
    count: u64,
    weight: f64,
    mean: f64,
    chi_squared: f64,
    least: f64,
    most: f64,
}

impl Constant {
    /// By the update of Chan, Golub and LeVeque, which loses no digits.
    fn with(self, other: Self) -> Self {
        let weight = self.weight + other.weight;
        let difference = other.mean - self.mean;
        let between = difference.powi(2) * self.weight * (other.weight / weight);
        Self {
            count: self.count + other.count,
            weight,
            mean: self.mean + difference * (other.weight / weight),
            chi_squared: self.chi_squared + other.chi_squared + between,
            least: self.least.min(other.least),
            most: self.most.max(other.most),
        }
    }

    fn holds(&self) -> bool {
        self.chi_squared <= MAX_MEAN_SQUARE * self.count as f64
    }
}

impl Figures {
    /// Takes each symptom of one result, with its figure and the error of that.
    pub fn add(&mut self, measured: &[(Symptom, f64, f64)]) {
        self.count += 1;
        for &(symptom, mean, error) in measured {
            let weight = error.max(PRECISION * mean.abs().max(symptom.unit())).powi(-2);
            let one =
                Constant { count: 1, weight, mean, chi_squared: 0.0, least: mean, most: mean };
            self.add_fit(symptom as usize, one);
        }
    }

    fn add_fit(&mut self, index: usize, fit: Constant) {
        self.fits[index] = Some(self.fits[index].map_or(fit, |earlier| earlier.with(fit)));
    }

    pub fn merge(&mut self, later: Self) {
        self.count += later.count;
        for (index, fit) in later.fits.into_iter().enumerate() {
            if let Some(fit) = fit {
                self.add_fit(index, fit);
            }
        }
    }

    /// For each aspect, what holds for the most results.
    pub fn statements(&self, rules: &Rules) -> Vec<String> {
        let is_common = |count: u64| {
            count >= MANY && count as f64 >= SHARE * self.count as f64
                || count >= FEW && count == self.count
        };
        let fits = Symptom::VARIANTS.iter().zip(self.fits);
        let mut fits = Vec::from_iter(fits.filter_map(|(symptom, fit)| Some((*symptom, fit?))));
        fits.retain(|(_, fit)| fit.holds() && is_common(fit.count));
        let leads = |(symptom, fit): &&(Symptom, Constant)| {
            fits.iter()
                .all(|(rival, its)| rival.aspect() != symptom.aspect() || its.count <= fit.count)
        };
        let statement = |(symptom, fit): &(Symptom, Constant)| {
            self.statement(*symptom, &figure(*symptom, fit.mean), fit.count, rules)
        };
        let statements = Vec::from_iter(fits.iter().filter(leads).map(statement));
        if statements.is_empty() {
            Vec::from_iter(self.range_of_impulse(rules))
        } else {
            statements
        }
    }

    /// With no one figure, the impulse may still be too small, or too large, throughout.
    fn range_of_impulse(&self, rules: &Rules) -> Option<String> {
        let symptom = Symptom::ImpulseRatio;
        let all = self.fits[symptom as usize]?;
        let [least, most] = [all.least, all.most].map(|end| figure(symptom, end));
        let is_one_sided = all.most < 1.0 || all.least > 1.0;
        if is_one_sided && all.count == self.count && all.count >= MANY {
            Some(self.statement(symptom, &format!("between {least} and {most}"), all.count, rules))
        } else {
            None
        }
    }

    fn statement(&self, symptom: Symptom, figure: &str, count: u64, rules: &Rules) -> String {
        let statement = capitalised(&words::statement(symptom, figure));
        let share = if count == self.count {
            format!(" in all {count}")
        } else {
            format!(" in {count} of {}", self.count)
        };
        match words::remedy(symptom, rules) {
            Some(remedy) => format!("{statement}{share}; {remedy}."),
            None => format!("{statement}{share}."),
        }
    }
}

/// To three digits; more if those would round a ratio to 1, which is no fault.
pub fn figure(symptom: Symptom, value: f64) -> String {
    let is_noise = value.abs() < 2.0 * PRECISION * symptom.unit();
    let digits = if (value - 1.0).abs() < 0.01 { 5 } else { 3 };
    significant(if is_noise { 0.0 } else { value }, digits)
}
