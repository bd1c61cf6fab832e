//! The samples of one input, with a scenario for each of their impacts.

use enumset::EnumSet;

use super::{plot, recording::Recording, words};
use crate::{
    analysis::{
        SIDES, VELOCITIES,
        tracking::{
            analysis::{Analysis, FitOptions},
            estimate::Estimate,
            sample::of_body,
        },
    },
    command::Series,
    commands::pair::inputs::velocity_key,
    output::{Printer, Settings},
    record::{Field, Record},
    value::{Notation, Parsed, Parts, Result, Value},
};

pub struct Samples {
    method: FitOptions,
    rate: Option<f64>,
    recording: Recording,
    analysis: Option<Analysis>,
    /// Each body's, if a flag or a column gives it.
    masses: [Option<f64>; 2],
}

impl Samples {
    pub fn new(method: FitOptions, rate: Option<f64>) -> Self {
        Self { method, rate, recording: Recording::default(), analysis: None, masses: [None; 2] }
    }

    fn analyse(&mut self, flags: &Record, notes: &mut Vec<String>) -> Result<Analysis> {
        let recording = &mut self.recording;
        recording.complete(notes)?;
        self.masses = SIDES
            .map(|side| Field::Mass.of(side))
            .map(|key| flags.get(key).or(recording.masses.get(key)).and_then(Value::as_number));
        if !recording.has_b() && self.masses[1].is_some_and(f64::is_finite) {
            return Err("`mb` is given, but no column gives `pb`, so B would be a fixed wall; name that column with --map or --columns, or leave the mass out".into());
        }
        if recording.notation.is_superset(Notation::Bare | Notation::OtherUnit) {
            notes.push("some positions have a unit and others have none, so those are taken to be in metres".into());
        }
        if Notation::has_unit(flags.notation() | recording.masses.notation())
            && !Notation::has_unit(recording.notation)
        {
            notes.push("the positions have no unit, so they are taken to be in metres; a name such as \"pa (cm)\" in the header, --map or --columns gives one".into());
        }
        let has_b = recording.has_b();
        let mut found = Vec::new();
        let analysis = Analysis::new(&recording.samples, has_b, self.method, &mut found);
        notes.extend(found.iter().map(|note| words::note(note, has_b, self.method)));
        analysis.map_err(|error| words::error(error, has_b, self.method))
    }

    fn estimates(&self) -> &[Estimate] {
        self.analysis.as_ref().map_or(&[], |analysis| &analysis.estimates)
    }

    fn describe(&self, estimate: &Estimate, analysis: &Analysis, record: &mut Record) {
        let bodies = self.recording.bodies();
        let dimension = self.recording.dimension();
        record.overlay(&self.recording.masses);
        record.set_default(Field::Time, Value::Number(estimate.time));
        // The velocities are in base units by now.
        let own = self.recording.notation;
        let notation = own & (Notation::BaseUnit | Notation::Pixels | Notation::RealLength)
            | EnumSet::from_iter(own.contains(Notation::OtherUnit).then_some(Notation::BaseUnit));
        for (index, key) in VELOCITIES
            .map(velocity_key)
            .into_iter()
            .enumerate()
            .filter(|(index, _)| index % 2 < bodies)
        {
            let velocity =
                of_body(&estimate.sides[index / 2].fit.velocity(estimate.time), index % 2);
            let value = Parts::components(&velocity.as_slice()[..dimension]).into();
            record.set_default(key, Parsed { value, notation });
        }
        record.deviations.extend(estimate.deviations(&analysis.noise, bodies, dimension));
        if let Some(body) = self.unmoved(estimate) {
            record.set_default(Field::Mass.of(SIDES[body]), Value::Number(f64::INFINITY));
        }
    }

    /// The body whose recoil is too small to give a ratio of masses, where one is needed. It is taken
    /// to be immovable unless it has a mass.
    fn unmoved(&self, estimate: &Estimate) -> Option<usize> {
        if !self.recording.has_b() || !self.masses.contains(&None) {
            return None;
        }
        (0..2).find(|&body| !estimate.recoils(body) && estimate.recoils(1 - body))
    }
}

impl Series for Samples {
    fn add(&mut self, row: &mut Record) -> Result<()> {
        self.recording.add(row, self.rate)
    }

    fn finish(&mut self, flags: &Record, notes: &mut Vec<String>) -> Result<u64> {
        self.analysis = Some(self.analyse(flags, notes)?);
        if let Some(body) = self.estimates().iter().find_map(|estimate| self.unmoved(estimate)) {
            let [own, other] = [body, 1 - body].map(|body| SIDES[body].letter());
            notes.push(if self.masses[body].is_some_and(f64::is_finite) { format!("{own}'s recoil is too small to give {other}'s mass; give both masses") } else { format!("{own} is not seen to recoil, so it is taken to be immovable; if it is not, give both masses") });
        }
        Ok(self.estimates().len() as u64)
    }

    fn fill(&self, index: u64, record: &mut Record) {
        if let Some(analysis) = &self.analysis {
            self.describe(&analysis.estimates[index as usize], analysis, record);
        }
    }

    fn picture(&self, title: &str, settings: &Settings) -> Option<String> {
        let recording = Some(&self.recording).filter(|recording| recording.samples.len() > 1)?;
        let print = Printer::new(settings, recording.dimension(), recording.notation).for_picture();
        Some(plot::draw(title, recording, self.estimates(), &print))
    }
}
