//! The results of `resolve` that a record reports, each beside the right one.

use collide::{Vector, length};

use crate::{
    analysis::{
        audit::{claim::Claim, judgement::Judgement, observed::relative, rules::Tolerance},
        turn_between,
    },
    commands::pair::{precision::Precision, results::COLUMNS},
    output::Cell,
    record::{Field, Fields, Key, RESULTS, Scenario},
    value::{InputError, Kind, Quantity, Value, is_same_name},
};

/// What follows from a velocity is allowed this many of that velocity's errors.
const ERROR_GROWTH: f64 = 4.0;

/// When the engine finds that the bodies touch: never is infinite.
pub fn impact_time(scenario: &Scenario<'_>) -> Option<f64> {
    let record = scenario.record;

    let is_miss = record
        .passthrough()
        .iter()
        .any(|(column, text)| is_same_name(&column.name, "status") && text.plain() == "miss");
    match scenario.number(Field::ImpactTime) {
        Some(time) if time >= 0.0 => Some(time),
        Some(_) => Some(f64::INFINITY),
        None if is_miss || (record.blank | record.not_finite).has(Field::ImpactTime) => {
            Some(f64::INFINITY)
        }
        None => None,
    }
}

/// For a reported result that the scenario has too little for.
pub fn cannot_check(key: Key) -> InputError {
    let needs = match key.field {
        Field::ImpactTime => "both bodies' positions, and their shapes or radii",
        Field::AverageForce => "the masses and `duration`",
        Field::BiasSpeed => "`dt`, and baumgarte as `correction_method`",
        Field::Correction | Field::PenetrationAfter => "`penetration`",
        Field::AngularMomentumBefore | Field::AngularMomentumAfter => {
            "the masses and the positions"
        }
        _ => "the masses",
    };
    key.error(format!("cannot be checked without {needs}; give that, or leave this out (in a file, with --ignore {key})"))
}

/// The keys of the reported results that depend on the response.
pub fn keys(scenario: &Scenario<'_>) -> impl Iterator<Item = Key> {
    let reported = scenario.record.given() | scenario.record.not_finite;
    let is_result = |key: &Key| RESULTS.contains(key.field) && key.field != Field::ImpactTime;
    reported.iter().filter(is_result)
}

pub fn of_response(
    scenario: &Scenario<'_>,
    judgement: &Judgement,
) -> Result<Vec<Claim>, InputError> {
    let mut claims = Vec::new();
    for key in keys(scenario) {
        // As with positions, any correction is right unless the scenario names one.
        let is_open = matches!(key.field, Field::Correction | Field::PenetrationAfter)
            && !scenario.has(Field::CorrectionFactor);
        // A body at rest has no direction to measure an angle from.
        let is_angle = key.quantity() == Quantity::Angle;
        let right = match right_value(key, judgement) {
            _ if is_open => continue,
            Some(right) => right,
            None if is_angle || key.field == Field::FractionLost => continue,
            None => return Err(cannot_check(key)),
        };
        let comparison = Comparison { scenario, judgement, size: length(&right) };
        match scenario.record.get(key) {
            Some(Value::Vector(parts)) => {
                for (part, number) in parts.iter() {
                    let right = part.of(&right, || None).unwrap_or(number);
                    claims.push(comparison.claim(key.with_part(part), number, right));
                }
            }
            value => {
                let number = value.and_then(Value::as_number).unwrap_or(f64::NAN);
                let axis = if key.field.spec().kind == Kind::Spin { 2 } else { 0 };
                claims.push(comparison.claim(key, number, right[axis]));
            }
        }
    }
    Ok(claims)
}

pub fn quantity(claim: &Claim) -> Quantity {
    Key::named_among(&claim.name, Fields::all()).map_or(Quantity::Ratio, Key::quantity)
}

fn right_value(key: Key, judgement: &Judgement) -> Option<Vector> {
    let name = key.to_string();
    match COLUMNS.iter().find(|column| column.spec.name == name)?.get(&judgement.expected) {
        Some(Cell::Number(number)) => Some(Vector::x() * number),
        Some(Cell::Vector(vector) | Cell::Spin(vector)) => Some(vector),
        _ if key.field == Field::FrictionImpulse => Some(Vector::zeros()),
        _ => None,
    }
}

struct Comparison<'a> {
    scenario: &'a Scenario<'a>,
    judgement: &'a Judgement,
    /// Of the whole result.
    size: f64,
}

impl Comparison<'_> {
    fn claim(&self, key: Key, reported: f64, right: f64) -> Claim {
        let Judgement { motion, rules, .. } = self.judgement;
        let difference = match key.quantity() {
            Quantity::Angle => turn_between(right, reported),
            // Engines count these either way.
            _ if matches!(key.field, Field::ClosingSpeed | Field::Impulse) => {
                reported.abs() - right.abs()
            }
            _ => reported - right,
        };
        let rounding = match rules.tolerance {
            Tolerance::Printed => {
                Precision::printed(self.scenario.record, RESULTS).half_unit(key, reported)
            }
            Tolerance::Fraction(_) => 0.0,
        };
        // An error of the motion is counted there, and so is the rounding of the scenario.
        let of_motion = motion.size + (motion.tolerance - rules.tolerance.fraction()).max(0.0);
        let error = relative((difference.abs() - rounding).max(0.0), self.scale(key.quantity()));
        let error =
            if reported.is_nan() { 1.0 } else { (error - ERROR_GROWTH * of_motion).max(0.0) };
        Claim::of_numbers(&key.to_string(), reported, right, error)
    }

    /// What a value of this quantity is judged against.
    fn scale(&self, quantity: Quantity) -> f64 {
        let Judgement { expected, observed, .. } = self.judgement;
        let [ma, mb] = expected.collision.bodies.map(|body| body.mass.get());
        let speed = observed.speed_scale;
        let impulse = ma.min(mb) * speed;
        let typical = match quantity {
            Quantity::Angle => return 180.0,
            Quantity::Speed => speed,
            Quantity::Impulse => impulse,
            Quantity::Energy => impulse * speed,
            Quantity::AngularMomentum => impulse * observed.max_reach(),
            Quantity::Length => observed.length_scale,
            Quantity::Ratio => 1.0,
            _ => 0.0,
        };
        typical.max(self.size)
    }
}
