//! The conditions that separate the scenarios with wrong results from those with right ones.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use collide::{Body, Slip, Vector, length};

use crate::{
    analysis::{Side, setup::resolution::Resolution},
    value::{listed, shortest, significant},
};

/// How many scenarios with right results are kept for comparison.
const SAMPLE: usize = 1024;

/// A condition has to rule out this share of the right results.
const MIN_SHARE: f64 = 0.2;

/// The greatest probability that a condition would separate as well by chance: for one that rules
/// out every right result, and for any other. About 30 are tried.
const MAX_CHANCE: [f64; 2] = [1e-3, 1e-5];

const MIN_WRONG: u64 = 3;

/// A number about a scenario, or 0 and 1 for no and yes.
struct Property {
    of: fn(&Resolution) -> f64,
    /// How to say that it is low, and that it is high. `{}` stands for the bound.
    phrases: [&'static str; 2],
}

const fn property(low: &'static str, high: &'static str, of: fn(&Resolution) -> f64) -> Property {
    Property { of, phrases: [low, high] }
}

/// Of two that separate equally well, the first is named.
#[rustfmt::skip]
static PROPERTIES: [Property; 21] = [
    property("between two free bodies", "against walls", |r| wall(r).is_some().into()),
    property("", "against moving walls", |r| wall(r).is_some_and(|wall| wall.velocity != Vector::zeros()).into()),
    property("where A is free", "where A is the wall", |r| (r.collision.wall() == Some(Side::A)).into()),
    property("where B is free", "where B is the wall", |r| (r.collision.wall() == Some(Side::B)).into()),
    property("with one contact point", "with several contact points", |r| (r.collision.points().len() > 1).into()),
    property("in central impacts", "off-centre", |r| is_off_centre(r).into()),
    property("without spin", "with spin", |r| r.collision.bodies.iter().any(|body| body.spin != Vector::zeros()).into()),
    property("without friction", "with friction", |r| (r.collision.contact.friction.get() > 0.0).into()),
    property("where friction stops the slip", "where the surfaces keep sliding", |r| (r.impact.slip == Slip::Slides).into()),
    property("without an overlap", "with an overlap", |r| (r.collision.depth() > 0.0).into()),
    property("where the normal is along an axis", "where the normal is not along an axis", |r| (r.normal().amax() < 1.0).into()),
    property("where e is 0", "where e is above 0", |r| (r.impact.restitution > 0.0).into()),
    property("where e is below 1", "where e is 1", |r| (r.impact.restitution >= 1.0).into()),
    property("below an approach of {}", "above an approach of {}", |r| -r.impact.closing_speed),
    property("where e is below {}", "where e is above {}", |r| r.impact.restitution),
    property("where μ is below {}", "where μ is above {}", |r| r.collision.contact.friction.get()),
    property("below an overlap of {}", "above an overlap of {}", |r| r.collision.depth()),
    property("below an impulse of {}", "above an impulse of {}", |r| r.impact.impulse),
    property("below a speed of {}", "above a speed of {}", |r| top_speed(r.collision.bodies)),
    property("below a speed afterwards of {}", "above a speed afterwards of {}", |r| top_speed(r.bodies_after())),
    property("below a mass ratio of {}", "above a mass ratio of {}", mass_ratio),
];

fn wall(found: &Resolution) -> Option<&Body> {
    Some(&found.collision.bodies[found.collision.wall()?])
}

fn is_off_centre(found: &Resolution) -> bool {
    let is_aside = |arm: &Vector| length(&arm.cross(&found.normal())) > 1e-6 * length(arm);
    found.collision.arms().iter().any(is_aside)
}

fn top_speed([a, b]: [Body; 2]) -> f64 {
    length(&a.velocity).max(length(&b.velocity))
}

fn mass_ratio(found: &Resolution) -> f64 {
    let [ma, mb] = found.collision.bodies.map(|body| body.mass.get());
    ma.max(mb) / ma.min(mb)
}

type Values = [f64; PROPERTIES.len()];

#[derive(Default)]
pub struct Conditions {
    wrong: u64,
    /// The least and the greatest of each property, among the wrong results.
    ranges: Option<[Values; 2]>,
    /// How many wrong results should have had no impulse.
    wrong_parting: u64,
    /// The right results with the least hashes, which is a fair sample in any order of arrival,
    /// each with whether it had an impulse.
    sample: BTreeMap<u64, (bool, Values)>,
}

/// A bound that all wrong results keep to.
struct Bound {
    property: usize,
    /// Whether they are above it.
    is_high: bool,
    /// The wrong result that is nearest to it.
    edge: f64,
}

impl Bound {
    fn admits(&self, values: &Values) -> bool {
        if self.is_high {
            values[self.property] >= self.edge
        } else {
            values[self.property] <= self.edge
        }
    }

    fn phrase(&self) -> &'static str {
        PROPERTIES[self.property].phrases[usize::from(self.is_high)]
    }
}

impl Conditions {
    pub fn add(&mut self, expected: &Resolution, is_wrong: bool) {
        let values = PROPERTIES.each_ref().map(|property| (property.of)(expected));
        if is_wrong {
            self.wrong += 1;
            self.wrong_parting += u64::from(!expected.impact.acted);
            return self.widen([values; 2]);
        }
        // The velocity tells apart scenarios that differ only in direction.
        let impact = &expected.impact;
        let mut hasher = DefaultHasher::new();
        (values.map(f64::to_bits), impact.a.velocity.sum().to_bits()).hash(&mut hasher);
        let hash = hasher.finish();
        if self.sample.len() < SAMPLE
            || self.sample.last_key_value().is_some_and(|(last, _)| hash < *last)
        {
            self.keep(hash, (impact.acted, values));
        }
    }

    fn widen(&mut self, [low, high]: [Values; 2]) {
        let [least, most] = self.ranges.get_or_insert([low, high]);
        for index in 0..PROPERTIES.len() {
            least[index] = least[index].min(low[index]);
            most[index] = most[index].max(high[index]);
        }
    }

    fn keep(&mut self, hash: u64, entry: (bool, Values)) {
        self.sample.entry(hash).or_insert(entry);
        if self.sample.len() > SAMPLE {
            self.sample.pop_last();
        }
    }

    pub fn merge(&mut self, later: Self) {
        self.wrong += later.wrong;
        self.wrong_parting += later.wrong_parting;
        if let Some(ranges) = later.ranges {
            self.widen(ranges);
        }
        for (hash, entry) in later.sample {
            self.keep(hash, entry);
        }
    }

    pub fn statement(&self) -> Option<String> {
        if self.wrong < MIN_WRONG {
            return None;
        }
        let [least, most] = self.ranges?;
        if self.wrong_parting == self.wrong {
            let has_right_impact = self.sample.values().any(|(acted, _)| *acted);
            return if has_right_impact {
                Some("It fails only where the bodies are not approaching.".into())
            } else {
                None
            };
        }
        // That parting bodies are rightly left alone is no news.
        let is_comparable = |(acted, _): &&(bool, Values)| *acted || self.wrong_parting > 0;
        let mut right: Vec<_> =
            self.sample.values().filter(is_comparable).map(|(_, values)| values).collect();
        let bounds = (0..PROPERTIES.len()).flat_map(|property| {
            [(false, most[property]), (true, least[property])].map(|(is_high, edge)| Bound {
                property,
                is_high,
                edge,
            })
        });
        let bounds: Vec<_> =
            bounds.filter(|bound| !bound.phrase().is_empty() && bound.edge >= 0.0).collect();
        let mut phrases = Vec::new();
        loop {
            let left = |bound: &&Bound| right.iter().filter(|values| bound.admits(values)).count();
            let best = bounds.iter().min_by_key(left)?;
            if !self.separates(right.len(), left(&best)) {
                break;
            }
            let beyond = right
                .iter()
                .filter(|values| !best.admits(values))
                .map(|values| values[best.property]);
            let nearest = beyond.reduce(if best.is_high { f64::max } else { f64::min })?;
            phrases.push(best.phrase().replace("{}", &roundest(best.edge, nearest)));
            right.retain(|values| best.admits(values));
        }
        if !phrases.is_empty() {
            Some(format!("It fails only {}.", listed(phrases, "and")))
        } else {
            None
        }
    }

    /// Whether a bound that leaves `left` of these right results is more than chance. If results
    /// went wrong at random, each right one that it rules out could have been a wrong one.
    fn separates(&self, right: usize, left: usize) -> bool {
        let chance: f64 =
            (left + 1..=right).map(|n| n as f64 / (n as f64 + self.wrong as f64)).product();
        (right - left) as f64 >= MIN_SHARE * right as f64
            && chance <= MAX_CHANCE[usize::from(left > 0)]
    }
}

/// The number with the fewest digits from a wrong result's value to a right one's, and of those the
/// nearest to the middle. A threshold that someone typed is such a number.
fn roundest(wrong: f64, right: f64) -> String {
    let low = wrong.min(right);
    let high = wrong.max(right);
    let first_place = high.abs().max(low.abs()).log10().ceil();
    let on_grid = |step: f64| {
        let multiple = (low.midpoint(high) / step).round() * step;
        let slack = 1e-9 * step;
        (multiple != 0.0 && (low - slack..=high + slack).contains(&multiple)).then_some(multiple)
    };
    let steps = (0..12).map(|digit| 10_f64.powf(first_place - f64::from(digit)));
    let found = steps.flat_map(|step| [step, step / 2.0]).find_map(on_grid);
    found.map_or_else(
        || shortest(if low.is_finite() { low } else { high }),
        |number| significant(number, 12),
    )
}
