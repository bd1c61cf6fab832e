//! The figures that wrong results have in common.

use std::{collections::BTreeMap, ops::Range};

use strum::VariantArray;

use crate::{
    analysis::audit::symptoms::{Fault, Symptom},
    commands::check::words,
    value::{capitalised, significant},
};

/// The width of a bin, as a share of its figures. Three bins in a row count as one figure.
const BIN: f64 = 0.002;

/// They have to hold this share of the nine bins around them, or they are only the top of a spread.
const PEAK: f64 = 0.75;

/// Figures beyond this many of a symptom's units share a bin, which bounds the memory.
const MAX_UNITS: f64 = 1e15;

/// A figure is reported if all of at least `FEW` results have it, or at least `MANY` and `SHARE` of them.
const FEW: u64 = 3;
const MANY: u64 = 10;
const SHARE: f64 = 0.2;

#[derive(Default)]
pub struct Figures {
    count: u64,
    histograms: [BTreeMap<i32, Bin>; Symptom::VARIANTS.len()],
}

#[derive(Clone, Copy)]
struct Bin {
    count: u64,
    sum: f64,
    least: f64,
    most: f64,
}

impl Bin {
    fn with(self, other: Self) -> Self {
        let least = self.least.min(other.least);
        let most = self.most.max(other.most);
        Self { count: self.count + other.count, sum: self.sum + other.sum, least, most }
    }
}

impl Figures {
    pub fn add(&mut self, fault: &Fault<'_>) {
        self.count += 1;
        for &symptom in Symptom::VARIANTS {
            let Some(figure) = fault.figure(symptom) else { continue };
            let units = (figure / symptom.unit()).clamp(-MAX_UNITS, MAX_UNITS);
            let bin = Bin { count: 1, sum: figure, least: figure, most: figure };
            self.add_bin(symptom as usize, (units.asinh() / BIN).round() as i32, bin);
        }
    }

    fn add_bin(&mut self, index: usize, place: i32, bin: Bin) {
        self.histograms[index].entry(place).and_modify(|old| *old = old.with(bin)).or_insert(bin);
    }

    pub fn merge(&mut self, later: Self) {
        self.count += later.count;
        for (index, bins) in later.histograms.into_iter().enumerate() {
            for (place, bin) in bins {
                self.add_bin(index, place, bin);
            }
        }
    }

    /// For each group of measures, what holds most often.
    pub fn statements(&self) -> Vec<String> {
        let modes = Symptom::VARIANTS.iter().copied().zip(&self.histograms);
        let mut modes: Vec<_> =
            modes.filter_map(|(symptom, bins)| Some((symptom, mode(bins)?))).collect();
        // Beside a figure that holds throughout, a rarer one tends to be its consequence.
        let is_described = modes.iter().any(|(_, bin)| bin.count == self.count);
        let fewest = if is_described { 0.5 } else { SHARE } * self.count as f64;
        let is_common = |bin: &Bin| bin.count >= MANY && bin.count as f64 >= fewest;
        modes.retain(|(_, bin)| is_common(bin) || bin.count == self.count && bin.count >= FEW);
        let leads = |(symptom, bin): &&(Symptom, Bin)| {
            modes
                .iter()
                .all(|(rival, its)| rival.aspect() != symptom.aspect() || its.count <= bin.count)
        };
        let statement = |(symptom, bin): &(Symptom, Bin)| {
            self.statement(*symptom, &figure(*symptom, bin.sum / bin.count as f64), bin.count)
        };
        let statements: Vec<_> = modes.iter().filter(leads).map(statement).collect();
        if statements.is_empty() {
            self.range_of_impulse().into_iter().collect()
        } else {
            statements
        }
    }

    /// With no one figure, the impulse may still be too small, or too large, throughout.
    fn range_of_impulse(&self) -> Option<String> {
        let symptom = Symptom::ImpulseRatio;
        let all = self.histograms[symptom as usize].values().copied().reduce(Bin::with)?;
        let range = format!("{} to {}", figure(symptom, all.least), figure(symptom, all.most));
        let is_one_sided = all.most < 1.0 || all.least > 1.0;
        if is_one_sided && all.count == self.count && all.count >= MANY {
            Some(self.statement(symptom, &range, all.count))
        } else {
            None
        }
    }

    fn statement(&self, symptom: Symptom, figure: &str, count: u64) -> String {
        let statement = capitalised(&words::statement(symptom, figure));
        let share = if count == self.count {
            format!(" in all {count}")
        } else {
            format!(" in {count} of {}", self.count)
        };
        match words::remedy(symptom) {
            Some(remedy) => format!("{statement}{share}; {remedy}."),
            None => format!("{statement}{share}."),
        }
    }
}

/// The three bins in a row that hold the most figures, if they stand out from those beside them.
fn mode(bins: &BTreeMap<i32, Bin>) -> Option<Bin> {
    let sum = |places: Range<i32>| bins.range(places).map(|(_, bin)| *bin).reduce(Bin::with);
    let windows = bins.keys().filter_map(|&place| Some((place, sum(place..place + 3)?)));
    let (place, mode) = windows.max_by_key(|(_, bin)| bin.count)?;
    let around = sum(place - 3..place + 6)?;
    (mode.count as f64 >= PEAK * around.count as f64).then_some(mode)
}

/// To three digits; more if those would round a ratio to 1, which is no fault.
pub fn figure(symptom: Symptom, value: f64) -> String {
    let is_noise = value.abs() < BIN * symptom.unit();
    let digits = if (value - 1.0).abs() < 0.01 { 5 } else { 3 };
    significant(if is_noise { 0.0 } else { value }, digits)
}
