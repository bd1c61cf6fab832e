//! The rows of one input, checked and gathered as samples.

use collide::Vector;
use enumset::EnumSet;

use crate::{
    analysis::tracking::sample::{Coordinates, Sample},
    record::{BODIES, Field, Key, Record},
    value::{
        AXES, CARTESIAN, InputError, Notation, Parsed, Result, Value, listed_briefly, quoted,
        shortest,
    },
};

/// A message lists this many columns.
const MAX_NAMES: usize = 8;

/// The samples and their fits are held in memory, which for this many is about 1 GiB.
const MAX_SAMPLES: usize = 10_000_000;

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

    /// `rate` is the number of frames a second.
    pub fn add(&mut self, row: &Record, rate: Option<f64>) -> Result<()> {
        if self.samples.is_empty() {
            self.unread =
                row.passthrough().iter().map(|(column, _)| quoted(&column.name)).collect();
        }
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
        let Some(time) = time(row, rate)? else {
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
        match self.samples.last() {
            Some(last) if time < last.time => Err(InputError::new(format!(
                "time runs backwards, from {} to {}; sort the rows, or give each run as its own file",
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
                "two rows have the time {}; put both bodies in one row, and write the time with more digits or use `frame` with --fps",
                shortest(time)
            ))),
            _ if self.samples.len() == MAX_SAMPLES => {
                Err("the track has more than the limit of 10 million samples; split it into several files".into())
            }
            _ => {
                self.samples.push(Sample { time, position });
                Ok(())
            }
        }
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
        let unread = listed_briefly(self.unread.iter().cloned(), MAX_NAMES, "more");
        let missing = |name: &str| match unread.as_str() {
            "" => {
                format!("no row gives {name}; name the columns in order, as in --columns t,pa,pb")
            }
            _ => format!(
                "no row gives {name}, and the other columns are {unread}; name one, as in --map {name}={}",
                self.unread[0]
            ),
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

fn time(row: &Record, rate: Option<f64>) -> Result<Option<f64>> {
    let [time, frame] =
        [Field::Time, Field::Frame].map(|field| row.get(field).and_then(Value::as_number));
    let time = match (time, frame, rate) {
        (_, Some(frame), Some(rate)) => Some(frame / rate),
        (Some(_), None, Some(_)) => {
            return Err(
                "--fps needs a column `frame`, and this row has none; leave it out to use `t`"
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
