//! `--find`: the values of one input at which a result meets a target, or is at its extreme.

use enumset::EnumSet;

use crate::{
    analysis::{find::Profile, turn_between},
    output::{Cell, Layout, Row, Selected, Settings, Source},
    record::DefaultUnits,
    value::{
        Bounds, Decimal, InputError, Kind, Notation, Parsed, Quantity, Result, ValueType, listed,
        quoted, significant,
    },
};

/// What is asked of one result. The input that varies is the sweep's last axis.
pub struct Question {
    pub column: Selected,
    pub aim: Aim,
    pub range: [f64; 2],
}

pub enum Aim {
    Number(f64, EnumSet<Notation>),
    Word(String),
    /// 1 for the maximum, and −1 for the minimum.
    Extreme(f64),
}

/// The aim as it is typed.
pub enum Wanted<'a> {
    Value(&'a str),
    Maximum,
    Minimum,
}

/// The answers, and the result along the range.
pub struct Sought {
    pub answers: Vec<f64>,
    pub samples: Vec<(f64, Option<f64>)>,
}

/// Runs the scenario with the input at a value, and passes its row on.
pub type Probe<'a> = &'a mut dyn FnMut(f64, &mut dyn FnMut(&Row<'_>) -> Result<()>) -> Result<()>;

/// What the runs have shown beside the result's numbers.
#[derive(Default)]
struct Seen {
    is_whole: bool,
    words: Vec<String>,
    first_error: Option<InputError>,
}

impl Question {
    pub fn new(
        name: &str,
        wanted: Wanted<'_>,
        range: [f64; 2],
        layout: &Layout,
        settings: &Settings,
        units: &DefaultUnits,
    ) -> Result<Self> {
        let column = layout.result_named(name.trim(), settings)?;
        let is_word = matches!(column.source, Source::Result(index, _) if layout.catalogue.results[index].is_word);
        let aim = match wanted {
            Wanted::Value(word) if is_word => Aim::Word(word.trim().into()),
            _ if is_word => {
                return Err(format!("{name} is a word, and has no extreme; use --where").into());
            }
            Wanted::Maximum => Aim::Extreme(1.0),
            Wanted::Minimum => Aim::Extreme(-1.0),
            Wanted::Value(text) => {
                let quantity = column.scale.quantity;
                let Parsed { value, notation } =
                    ValueType::new(Kind::Number(Bounds::Any), quantity)
                        .text(text, Decimal::Point)?;
                let value = value.as_number().filter(|number| number.is_finite());
                let mut target = Parsed {
                    value: value.ok_or(format!("{} is not one number", quoted(text)))?,
                    notation,
                };
                units.apply(&mut target, quantity);
                Aim::Number(target.value, target.notation)
            }
        };
        Ok(Self { column, aim, range })
    }

    /// The result as a number. A word is 1 where it is the one that is asked for.
    fn measure(&self, row: &Row<'_>, seen: &mut Seen) -> Result<Option<f64>> {
        let name = &self.column.name;
        if row.scenario.record.is_uncertain() {
            return Err("--find takes exact values; leave the uncertainties out, or let collide solve find the value with its error".into());
        }
        if let Aim::Number(_, notation) = self.aim
            && notation.contains(Notation::Bare)
            && self.column.scale.quantity != Quantity::Ratio
            && (row.scenario.notation.contains(Notation::OtherUnit)
                || self.column.scale.unit.is_some())
        {
            return Err(format!(
                "--where: the value of {name} has no unit, but others have; give it one"
            )
            .into());
        }
        Ok(match row.cell(&self.column) {
            None => None,
            Some(Cell::Number(number)) => Some(number),
            Some(Cell::Vector(vector)) if row.scenario.dimension == 1 => Some(vector.x),
            Some(Cell::Spin(spin)) if row.scenario.dimension < 3 => Some(spin.z),
            Some(Cell::Count(count)) => {
                seen.is_whole = true;
                Some(count as f64)
            }
            Some(Cell::Word(word)) => {
                if seen.words.iter().all(|earlier| earlier != word) {
                    seen.words.push(word.into());
                }
                Some(f64::from(matches!(&self.aim, Aim::Word(wanted) if wanted == word)))
            }
            Some(_) => {
                return Err(format!(
                    "{name} is not one number; name a part, such as {name}_x or {name}_speed"
                )
                .into());
            }
        })
    }

    /// Where the row of an answer lies on the curve of the result.
    pub fn height(&self, row: &Row<'_>) -> Option<f64> {
        match self.aim {
            Aim::Number(target, _) => Some(target),
            Aim::Word(_) | Aim::Extreme(_) => self.measure(row, &mut Seen::default()).ok()?,
        }
    }

    pub fn answer(&self, probe: Probe<'_>) -> Result<Sought> {
        let seen = std::cell::RefCell::new(Seen::default());
        let mut function = |x: f64| {
            let mut value = None;
            let seen = &mut *seen.borrow_mut();
            let outcome = probe(x, &mut |row| self.measure(row, seen).map(|found| value = found));
            if let Err(error) = outcome {
                seen.first_error.get_or_insert(error);
            }
            value
        };
        let mut curve = Profile::new(&mut function, self.range[0], self.range[1]);
        let name = &self.column.name;
        let Some(extent) = curve.extent() else {
            let error = seen.borrow_mut().first_error.take();
            return Err(error.unwrap_or_else(|| format!("{name} has no value anywhere in the range of --find; see what the scenario gives without it").into()));
        };
        let is_whole = seen.borrow().is_whole;
        let answers = match self.aim {
            Aim::Extreme(_) if extent[0] == extent[1] => Ok(Vec::new()),
            Aim::Extreme(sign) => Ok(Vec::from_iter(curve.extreme(sign))),
            Aim::Word(_) => curve.edges(1.0),
            Aim::Number(target, _) if is_whole => curve.edges(target),
            Aim::Number(target, _) if self.column.scale.quantity == Quantity::Angle => {
                curve.roots(&|angle| turn_between(target, angle))
            }
            Aim::Number(target, _) => curve.roots(&|value| value - target),
        };
        let answers = answers
            .map_err(|_| format!("{name} changes too often in the range of --find; narrow it"))?;
        if answers.is_empty() {
            return Err(self.no_answer(extent, &seen.borrow().words));
        }
        Ok(Sought { answers, samples: curve.samples().to_vec() })
    }

    fn no_answer(&self, extent: [f64; 2], words: &[String]) -> InputError {
        let scale = &self.column.scale;
        let [low, high] = extent.map(|end| significant(scale.convert(end), 6));
        let unit = scale.unit.as_ref().map_or(String::new(), |unit| format!(" {}", unit.name));
        let taken = match words {
            [] if low == high => format!("is {low}{unit} throughout"),
            [] => format!("goes from {low} to {high}{unit}"),
            words => format!("is only ever {}", listed(words, "or")),
        };
        let jumps =
            matches!(self.aim, Aim::Number(target, _) if extent[0] < target && target < extent[1]);
        let cause = if jumps { ", but jumps over the value" } else { "" };
        format!(
            "--find has no answer: in its range, {} {taken}{cause}; change the range or the target",
            self.column.name
        )
        .into()
    }
}
