//! The runs of one input, with a scenario for each of their impacts.

use std::collections::HashMap;

use collide::Vector;

use super::{
    plot,
    recording::{Recording, label_in},
    scenario, words,
};
use crate::{
    analysis::{
        SIDES, Side,
        tracking::{
            analysis::{Analysis, TrackOptions},
            impacts::{ImpactKind, Rig, TrackedImpact},
            jump::FitOptions,
        },
    },
    command::Series,
    output::{Printer, Settings},
    record::{Field, Record},
    value::{InputError, Notation, Parsed, Text, Value, quoted},
};

type Result<T> = std::result::Result<T, InputError>;

/// The samples and their fits are held in memory, which for this many is about 1.5 GiB.
const MAX_SAMPLES: usize = 10_000_000;
const MAX_RUNS: usize = 10_000;
/// The names of a column that says which run a row is of.
const RUN_COLUMNS: &[&str] = &["run", "trial", "runid", "trialid", "dataset"];

#[derive(Clone)]
pub struct TrackSettings {
    pub fit: FitOptions,
    /// Frames a second.
    pub rate: Option<f64>,
    pub normal: Option<Vector>,
    pub times: Vec<f64>,
    pub has_bare_window: bool,
}

pub struct Runs {
    settings: TrackSettings,
    runs: Vec<TrackRun>,
    by_label: HashMap<String, usize>,
    rows: usize,
    /// For each scenario, its run and its impact. A run that has failed has one, for its error.
    scenarios: Vec<(usize, usize)>,
}

pub struct TrackRun {
    pub label: String,
    pub recording: Recording,
    impacts: Result<Vec<TrackedImpact>>,
}

impl TrackRun {
    pub fn impacts(&self) -> &[TrackedImpact] {
        self.impacts.as_deref().unwrap_or_default()
    }
}

impl Runs {
    pub fn new(settings: TrackSettings) -> Self {
        Self {
            settings,
            runs: Vec::new(),
            by_label: HashMap::new(),
            rows: 0,
            scenarios: Vec::new(),
        }
    }

    fn run_called(&mut self, label: String) -> Result<&mut TrackRun> {
        let next = self.runs.len();
        let index = match self.runs.last() {
            Some(last) if last.label == label => next - 1,
            _ => *self.by_label.entry(label.clone()).or_insert(next),
        };
        if index == MAX_RUNS {
            return Err(
                "the input has more than the limit of 10,000 runs; split it into several files"
                    .into(),
            );
        } else if index == next {
            self.runs.push(TrackRun {
                label,
                recording: Recording::default(),
                impacts: Ok(Vec::new()),
            });
        }
        Ok(&mut self.runs[index])
    }
}

fn analyse(
    recording: &mut Recording,
    settings: &TrackSettings,
    flags: &Record,
    notes: &mut Vec<String>,
) -> Result<Vec<TrackedImpact>> {
    recording.complete(notes)?;
    let mass = |side: Side| {
        flags.get(Field::Mass.of(side)).or(recording.masses.get(Field::Mass.of(side)))?.as_number()
    };
    let masses = SIDES.map(mass);
    let (has_b, dimension) = (recording.has_b(), recording.dimension());
    if !has_b && masses[Side::B].is_some_and(f64::is_finite) {
        return Err("`mb` is given, but no column gives `pb`, so B would be a fixed wall; name that column with --map or --columns, or leave the mass out".into());
    }
    if settings
        .normal
        .is_some_and(|normal| normal.iter().skip(dimension).any(|number| *number != 0.0))
    {
        return Err(format!("--normal has more dimensions than the positions, which are {dimension}D; leave it out, or read their other columns with --map").into());
    }
    if recording.notation.is_superset(Notation::Bare | Notation::OtherUnit) {
        notes.push(
            "some positions have a unit and others have none, so those are taken to be in metres"
                .into(),
        );
    }
    if Notation::has_unit(flags.notation() | recording.masses.notation())
        && !Notation::has_unit(recording.notation)
    {
        notes.push("the positions have no unit, so they are taken to be in metres; a name such as \"pa (cm)\" in the header, --map or --columns gives one".into());
    }
    let rig = Rig { has_b, is_1d: recording.is_on_one_axis(), normal: settings.normal };
    let options = TrackOptions { fit: settings.fit, rig, masses, times: &settings.times };
    let mut found = Vec::new();
    let analysis = Analysis::new(&recording.samples, &options, &mut found);
    notes.extend(found.iter().map(|note| words::note(note, &options)));
    let Analysis { impacts, is_b_reversed } =
        analysis.map_err(|error| words::error(error, &options))?;
    if is_b_reversed {
        recording.reverse_b();
    }
    let unmoved = |side| impacts.iter().any(|impact| impact.kind == ImpactKind::Unmoved(side));
    if masses.contains(&None)
        && let Some(side) = Side::find(unmoved)
    {
        notes.push(words::unmoved(side, masses[side].is_some_and(f64::is_finite)));
    }
    Ok(impacts)
}

impl Series for Runs {
    fn add(&mut self, row: &mut Record) -> Result<()> {
        self.rows += 1;
        if self.rows > MAX_SAMPLES {
            return Err("the track has more than the limit of 10 million samples; split it into several files".into());
        }
        let is_in_other_unit = |time: &Parsed| time.notation.contains(Notation::OtherUnit);
        if self.settings.has_bare_window
            && row.parsed(Field::Time.into()).is_some_and(is_in_other_unit)
        {
            return Err("--window has no unit, but the times are not in seconds; write its unit after it, as in 100ms".into());
        }
        let label = match row.get(Field::Name) {
            Some(Value::Text(name)) => name.plain().into_owned(),
            _ => label_in(row, RUN_COLUMNS).unwrap_or_default(),
        };
        let rate = self.settings.rate;
        self.run_called(label)?.recording.add(row, rate)
    }

    fn finish(&mut self, flags: &Record, notes: &mut Vec<String>) -> Result<u64> {
        if self.runs.is_empty() {
            self.run_called(String::new())?;
        }
        let is_one = self.runs.len() == 1;
        for (index, run) in self.runs.iter_mut().enumerate() {
            let mut own = Vec::new();
            run.impacts = analyse(&mut run.recording, &self.settings, flags, &mut own);
            let prefix =
                if is_one { String::new() } else { format!("run {}: ", quoted(&run.label)) };
            notes.extend(own.iter().map(|note| format!("{prefix}{note}")));
            match &run.impacts {
                Err(error) if is_one => return Err(error.clone()),
                _ => self
                    .scenarios
                    .extend((0..run.impacts().len().max(1)).map(|impact| (index, impact))),
            }
        }
        Ok(self.scenarios.len() as u64)
    }

    fn fill(&self, index: u64, record: &mut Record) -> Result<()> {
        let (run, impact) = self.scenarios[index as usize];
        let run = &self.runs[run];
        if self.runs.len() > 1 {
            record.set_default(Field::Id, Value::Text(Text::Plain(run.label.as_str().into())));
        }
        scenario::fill(
            &run.impacts.as_ref().map_err(Clone::clone)?[impact],
            &run.recording,
            record,
        );
        Ok(())
    }

    fn picture(&self, title: &str, settings: &Settings) -> Option<String> {
        let runs = Vec::from_iter(self.runs.iter().filter(|run| run.recording.samples.len() > 1));
        let first = &runs.first()?.recording;
        let print = Printer::new(settings, first.dimension(), first.notation).for_picture();
        let shown = runs.iter().map(|run| plot::Shown {
            label: &run.label,
            recording: &run.recording,
            impacts: run.impacts(),
        });
        Some(plot::draw(title, &Vec::from_iter(shown), &print))
    }
}
