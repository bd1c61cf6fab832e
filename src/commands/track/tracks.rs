//! The inputs of a run, with a scenario for each of their impacts.

use std::mem::take;

use enumset::EnumSet;

use super::{
    analysis::{Analysis, Method},
    estimate::Estimate,
    fit::of_body,
    plot,
    recording::Recording,
};
use crate::{
    command::Series,
    commands::pair::fields::{MASSES, VELOCITIES},
    output::{Printer, Settings},
    record::{BODIES, Field, Record},
    value::{Notation, Parsed, Parts, Result, Text, Value},
};

pub struct Tracks {
    method: Method,
    rate: Option<f64>,
    current: Recording,
    done: Vec<Track>,
    /// Each scenario's track, and its impact there. A track that has failed has one.
    scenarios: Vec<[usize; 2]>,
}

struct Track {
    name: String,
    /// Only the last keeps its samples, for the picture.
    recording: Recording,
    analysis: Result<Analysis>,
    /// Whether a flag or a column gives both masses.
    has_masses: bool,
}

impl Tracks {
    pub fn new(method: Method, rate: Option<f64>) -> Self {
        Self {
            method,
            rate,
            current: Recording::default(),
            done: Vec::new(),
            scenarios: Vec::new(),
        }
    }

    fn analyse(
        &self,
        recording: &mut Recording,
        flags: &Record,
        notes: &mut Vec<String>,
    ) -> Result<Analysis> {
        recording.complete(notes)?;
        let mass_b =
            flags.get(MASSES[1]).or(recording.masses.get(MASSES[1])).and_then(Value::as_number);
        if !recording.has_b() && mass_b.is_some_and(f64::is_finite) {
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
        Analysis::new(&recording.samples, recording.has_b(), self.method, notes)
    }
}

impl Series for Tracks {
    fn add(&mut self, row: &Record) -> Result<()> {
        self.current.add(row, self.rate)
    }

    fn finish(&mut self, name: &str, read: Result<()>, flags: &Record) -> Vec<String> {
        let (mut recording, mut notes) = (take(&mut self.current), Vec::new());
        let analysis = read.and_then(|()| {
            self.analyse(&mut recording, flags, &mut notes).map_err(|error| error.at(name))
        });
        let count = analysis.as_ref().map_or(1, |analysis| analysis.estimates.len());
        self.scenarios.extend((0..count).map(|index| [self.done.len(), index]));
        if let Some(earlier) = self.done.last_mut() {
            earlier.recording.samples = Vec::new();
        }
        let has_masses = (flags.given() | recording.masses.given()).both_have(Field::Mass);
        let track = Track { name: name.into(), recording, analysis, has_masses };
        let mut estimates = track.analysis.iter().flat_map(|analysis| &analysis.estimates);
        if let Some(body) = estimates.find_map(|estimate| track.unmoved(estimate)) {
            let letter = BODIES[body].letter();
            notes.push(format!("{letter} is not seen to recoil, so it is taken to be immovable; if it is not, give both masses"));
        }
        self.done.push(track);
        notes
    }

    fn count(&self) -> u64 {
        self.scenarios.len() as u64
    }

    fn fill(&self, index: u64, record: &mut Record) -> Result<()> {
        let [track, impact] = self.scenarios[index as usize];
        let track = &self.done[track];
        if self.done.len() > 1 {
            record.set_default(Field::Id, Value::Text(Text::Plain(track.name.as_str().into())));
        }
        let analysis = track.analysis.as_ref().map_err(Clone::clone)?;
        track.describe(&analysis.estimates[impact], analysis, record);
        Ok(())
    }

    fn picture(&self, settings: &Settings) -> Result<String> {
        let [Track { recording, analysis, name, .. }] = &self.done[..] else {
            return Err("--plot draws one track, but there are several files; name one".into());
        };
        if let (Err(error), true) = (analysis, recording.samples.len() < 2) {
            return Err(error.clone());
        }
        let print = Printer::new(settings, recording.dimension(), recording.notation).for_picture();
        Ok(plot::draw(
            name,
            recording,
            analysis.as_ref().map_or(&[], |analysis| &analysis.estimates),
            &print,
        ))
    }
}

impl Track {
    fn describe(&self, estimate: &Estimate, analysis: &Analysis, record: &mut Record) {
        let (bodies, dimension) = (self.recording.bodies(), self.recording.dimension());
        record.overlay(&self.recording.masses);
        record.set_default(Field::Time, Value::Number(estimate.time));
        // The velocities are in base units by now.
        let own = self.recording.notation;
        let notation = own & (Notation::BaseUnit | Notation::Pixels | Notation::RealLength)
            | EnumSet::from_iter(own.contains(Notation::OtherUnit).then_some(Notation::BaseUnit));
        for (index, key) in
            VELOCITIES.into_iter().enumerate().filter(|(index, _)| index % 2 < bodies)
        {
            let velocity =
                of_body(&estimate.sides[index / 2].fit.velocity(estimate.time), index % 2);
            let value = Parts::components(&velocity.as_slice()[..dimension]).into();
            record.set_default(key, Parsed { value, notation });
        }
        record.deviations.extend(estimate.deviations(&analysis.noise, bodies, dimension));
        if let Some(body) = self.unmoved(estimate) {
            record.set_default(MASSES[body], Value::Number(f64::INFINITY));
        }
    }

    /// The body that is taken to be immovable, as without its recoil no ratio of masses can be found.
    fn unmoved(&self, estimate: &Estimate) -> Option<usize> {
        if !self.recording.has_b() || self.has_masses {
            return None;
        }
        (0..2).find(|&body| !estimate.recoils(body) && estimate.recoils(1 - body))
    }
}
