//! The rows of one input, checked and gathered as samples.

use collide::Vector;
use enumset::EnumSet;

use crate::{
    analysis::{
        Side,
        tracking::{
            noise::ranges,
            sample::{Coordinates, Sample, of_body},
        },
    },
    record::{BODIES, Field, Key, Phrase, Record, Scope, sample_mappings},
    value::{
        AXES, CARTESIAN, InputError, Notation, Parsed, Result, Value, is_same_name, listed,
        listed_briefly, quoted, shortest,
    },
};

/// A message lists this many columns.
const MAX_NAMES: usize = 8;

/// The names of a column that says which body a row is of, beside `id`.
const BODY_COLUMNS: &[&str] = &[
    "body",
    "object",
    "particle",
    "ball",
    "cart",
    "puck",
    "name",
    "label",
    "track",
    "trackid",
    "objectid",
    "bodyid",
    "particleid",
];

/// The text in the user's own column of one of these names.
pub fn label_in(row: &Record, names: &[&str]) -> Option<String> {
    let (_, text) = row
        .passthrough()
        .iter()
        .find(|(column, _)| names.iter().any(|name| is_same_name(name, &column.name)))?;
    Some(text.plain().trim().into())
}

#[derive(Default)]
pub struct Recording {
    /// A missing number is NaN, until [`Self::complete`].
    pub samples: Vec<Sample>,
    /// Which coordinates any row has.
    has: [bool; 6],
    /// How the times and positions were written.
    pub notation: EnumSet<Notation>,
    /// The masses, where the input has columns for them.
    pub masses: Record,
    unread: Vec<String>,
    has_uncertain_sample: bool,
    without_time: usize,
    rows: usize,
    /// Whether B has a column, even if it is empty.
    names_b: bool,
    /// Of the first two bodies, where each row is of one.
    labels: Vec<String>,
    /// Whether the labels are too many to be those of bodies.
    ignores_labels: bool,
    /// The rows of the second label.
    second_body: Vec<Sample>,
}

impl Recording {
    pub fn has_b(&self) -> bool {
        self.has[3..].contains(&true)
    }

    /// How many bodies have positions.
    pub fn bodies(&self) -> usize {
        1 + usize::from(self.has_b())
    }

    pub fn dimension(&self) -> usize {
        (0..6).filter(|&index| self.has[index]).map(|index| index % 3 + 1).max().unwrap_or(1)
    }

    /// Whether only one coordinate of each body ever changes.
    pub fn is_on_one_axis(&self) -> bool {
        let ranges = ranges(&self.samples);
        (of_body(&ranges, Side::A) + of_body(&ranges, Side::B))
            .iter()
            .filter(|range| **range > 0.0)
            .count()
            <= 1
    }

    pub fn reverse_b(&mut self) {
        for sample in &mut self.samples {
            sample.position.fixed_rows_mut::<3>(3).neg_mut();
        }
    }

    /// `rate` is the number of frames a second.
    pub fn add(&mut self, row: &Record, rate: Option<f64>) -> Result<()> {
        if self.samples.is_empty() {
            let unread = row.passthrough().iter().filter(|(column, _)| column.is_unknown);
            self.unread = unread.map(|(column, _)| column.name.to_string()).collect();
        }
        self.rows += 1;
        let pb = Field::Position.of(Side::B);
        self.names_b |= row.blank.has(pb) || row.given().has(pb);
        row.check_doubts(self.dimension())?;
        let mut position = Coordinates::repeat(f64::NAN);
        let mut notation = EnumSet::empty();
        for (key, parsed) in row.entries() {
            match key.field {
                Field::Mass => self.add_mass(key, parsed, row)?,
                Field::Position => {
                    position
                        .fixed_rows_mut::<3>(3 * key.scope as usize)
                        .copy_from(&components(key, &parsed.value)?);
                    notation |= parsed.notation;
                }
                _ => {}
            }
        }
        self.has_uncertain_sample |=
            row.deviations.iter().any(|deviation| deviation.key.field != Field::Mass);
        if position.iter().all(|number| number.is_nan()) {
            return Ok(());
        }
        let Some(time) = time(row, rate, self.rows - 1)? else {
            self.without_time += 1;
            return Ok(());
        };
        let is_zero_vector = |index: usize| {
            !index.is_multiple_of(3)
                && row.get(Field::Position.of(BODIES[index / 3])) == Some(&Value::Number(0.0))
        };
        for index in 0..6 {
            self.has[index] |= !position[index].is_nan() && !is_zero_vector(index)
        }
        self.notation |= notation;
        let is_second = self.is_of_second_body(row)?;
        push(
            if is_second { &mut self.second_body } else { &mut self.samples },
            Sample { time, position },
        )
    }

    /// Two labels are the two bodies. More are only the rows' own, unless their times overlap.
    fn is_of_second_body(&mut self, row: &Record) -> Result<bool> {
        if self.names_b || self.ignores_labels {
            return Ok(false);
        }
        let Some(label) = label_in(row, BODY_COLUMNS).or_else(|| row.id_key().map(String::from))
        else {
            return Ok(false);
        };
        if !self.labels.contains(&label) {
            self.labels.push(label.clone());
        }
        if self.labels.len() <= 2 {
            return Ok(label != self.labels[0]);
        }
        self.ignores_labels = true;
        let names = listed(self.labels.iter().map(|label| quoted(label)), "and");
        self.join_rows().map_err(|_| InputError::new(format!("the rows are of more than two bodies, such as {names}; keep those of the two that collide")))?;
        Ok(false)
    }

    /// Takes the rows of the second label for later ones of the same body.
    fn join_rows(&mut self) -> Result<()> {
        std::mem::take(&mut self.second_body)
            .into_iter()
            .try_for_each(|sample| push(&mut self.samples, sample))
    }

    /// Makes the rows of the second label B's, at the times at which A has one too.
    fn pair_rows(&mut self, notes: &mut Vec<String>) -> Result<()> {
        let Some(first) = self.second_body.first() else { return Ok(()) };
        if self.samples.last().is_none_or(|last| last.time < first.time) {
            return self.join_rows();
        }
        if comes_after(&self.labels[0], &self.labels[1]) {
            self.labels.swap(0, 1);
            std::mem::swap(&mut self.samples, &mut self.second_body);
        }
        let of_b = std::mem::take(&mut self.second_body);
        for sample in &mut self.samples {
            if let Ok(index) = of_b.binary_search_by(|other| other.time.total_cmp(&sample.time)) {
                sample
                    .position
                    .fixed_rows_mut::<3>(3)
                    .copy_from(&of_body(&of_b[index].position, Side::A));
            }
        }
        self.has.copy_within(..3, 3);
        notes.push(format!(
            "the rows of {} are A, and those of {} are B",
            quoted(&self.labels[0]),
            quoted(&self.labels[1])
        ));
        Ok(())
    }

    fn add_mass(&mut self, key: Key, mass: &Parsed, row: &Record) -> Result<()> {
        if self.masses.get(key).is_some_and(|earlier| *earlier != mass.value) {
            return Err(key.error("differs from the rows above; give each run as its own file"));
        }
        self.masses.replace(key, mass.clone());
        let own = row.deviations.iter().filter(|deviation| deviation.key == key);
        self.masses.replace_deviations(&Vec::from_iter(own.cloned()));
        Ok(())
    }

    /// Leaves out the samples with a gap in them, and adds to `notes` what was not used.
    pub fn complete(&mut self, notes: &mut Vec<String>) -> Result<()> {
        self.pair_rows(notes)?;
        let is_label = |name: &&String| {
            self.labels.len() > 1 && BODY_COLUMNS.iter().any(|label| is_same_name(label, name))
        };
        let unread = Vec::from_iter(self.unread.iter().filter(|name| !is_label(name)));
        let unread = listed_briefly(unread.iter().map(|name| quoted(name)), MAX_NAMES, "more");
        let missing = |name: &str| match sample_mappings(
            &self.unread,
            name == "t",
            name.starts_with("pb"),
        ) {
            Some(maps) => format!(
                "no row gives {name}, and the other columns are {unread}; say which are which, as in {maps}"
            ),
            None if name == "t" => {
                "no row gives t; name its column with --map, or number the rows with --fps".into()
            }
            None => {
                format!("no row gives {name}; name the columns in order, as in --columns t,pa,pb")
            }
        };
        if self.samples.is_empty() && self.without_time == 0 && unread.is_empty() {
            return Err(
                "there are no samples; give a row for each time, under a header such as t,pa,pb"
                    .into(),
            );
        }
        if !self.has[..3].contains(&true) {
            return Err(missing(if self.without_time > 0 { "t" } else { "pa" }).into());
        }
        if self.has_b()
            && let Some(axis) = (0..3).find(|&axis| self.has[axis] != self.has[axis + 3])
        {
            let lacking =
                Field::Position.of(BODIES[usize::from(self.has[axis])]).with_part(AXES[axis]);
            return Err(missing(&lacking.to_string()).into());
        }
        if self.names_b && !self.has_b() {
            return Err("`pb` has a column, but no row has a position in it; fill it in, or if B is a fixed wall, give its name to --ignore".into());
        }
        if !self.has_b() && !unread.is_empty() {
            notes.push(format!("B is a fixed wall, as no column gives pb; not read: {unread}"));
        }
        let has = self.has;
        let count = self.samples.len();
        self.samples.retain_mut(|sample| {
            for index in (0..6).filter(|&index| !has[index]) {
                sample.position[index] = 0.0;
            }
            !sample.position.sum().is_nan()
        });
        match count - self.samples.len() + self.without_time {
            0 => {}
            1 => notes.push("1 row lacks its time or a position, and is left out".into()),
            gaps => {
                notes.push(format!("{gaps} rows lack their time or a position, and are left out"))
            }
        }
        if self.has_uncertain_sample {
            notes.push("the uncertainties of the samples are not used, as their scatter about the fits shows them".into());
        }
        Ok(())
    }
}

/// Whether the first label is plainly that of the second body: `B`, `cart 2` or the greater number.
fn comes_after(first: &str, second: &str) -> bool {
    match (first.parse::<f64>(), second.parse::<f64>()) {
        (Ok(first), Ok(second)) => first > second,
        _ => {
            Phrase::parse(first).body() == Some(Scope::B)
                && Phrase::parse(second).body() == Some(Scope::A)
        }
    }
}

fn push(samples: &mut Vec<Sample>, sample: Sample) -> Result<()> {
    let Sample { time, position } = sample;
    match samples.last() {
        Some(last) if time < last.time => Err(InputError::new(format!(
            "time runs backwards, from {} to {}; sort the rows, or give each run its own file or a column `run`",
            shortest(last.time),
            shortest(time)
        ))),
        Some(last)
            if time == last.time
                && last.position.iter().zip(&position).all(|(x, y)| x.total_cmp(y).is_eq()) =>
        {
            Ok(())
        }
        Some(last) if time == last.time => Err(InputError::new(format!(
            "two rows have the time {}; if they are of two bodies, name the column that says which with --map id=NAME, and if not, write the time with more digits or use `frame` with --fps",
            shortest(time)
        ))),
        _ => {
            samples.push(sample);
            Ok(())
        }
    }
}

/// `index` counts the rows from 0.
fn time(row: &Record, rate: Option<f64>, index: usize) -> Result<Option<f64>> {
    let has_column = |field: Field| row.blank.has(field) || row.given().has(field);
    let [time, frame] =
        [Field::Time, Field::Frame].map(|field| row.get(field).and_then(Value::as_number));
    let time = match (time, frame, rate) {
        (_, Some(frame), Some(rate)) => Some(frame / rate),
        (None, None, Some(rate)) if !has_column(Field::Time) && !has_column(Field::Frame) => {
            Some(index as f64 / rate)
        }
        (Some(_), None, Some(_)) => {
            return Err(
                "--fps is given, but this row has a `t` and no `frame`; leave it out to use `t`, or give that column to --ignore"
                    .into(),
            );
        }
        (None, Some(_), None) => {
            return Err(
                "there is a `frame` but no `t`; give the frames a second, as in --fps 30".into()
            );
        }
        _ => time,
    };
    Ok(time.filter(|time| time.is_finite()))
}

/// NaN for those that are not given. A plain 0 is the origin in any number of dimensions.
fn components(key: Key, value: &Value) -> Result<Vector> {
    match value {
        Value::Number(0.0) => Ok(Vector::zeros()),
        Value::Vector(parts) if !parts.given().is_subset(CARTESIAN) => {
            Err(key.error("is given by a distance and an angle; give its components"))
        }
        Value::Vector(parts) => Ok(AXES.map(|axis| parts.get(axis).unwrap_or(f64::NAN)).into()),
        _ => Ok(Vector::new(value.as_number().unwrap_or(f64::NAN), f64::NAN, f64::NAN)),
    }
}
