//! An impact as a scenario, whose deviations are the errors of its fits.

use collide::Vector;
use enumset::EnumSet;

use super::recording::Recording;
use crate::{
    analysis::{
        Phase, SIDES, Side,
        tracking::{
            impacts::TrackedImpact,
            jump::Jump,
            normal::{NormalFrom, TrackNormal},
        },
    },
    record::{Deviation, Field, IMPACT_KINDS, Key, NORMAL_SOURCES, Record, Size, Step},
    value::{AXES, Notation, Parsed, Parts, Value},
};

/// One number that is fitted.
#[derive(Clone, Copy)]
struct FittedNumber {
    phase: Phase,
    side: Side,
    axis: usize,
}

impl FittedNumber {
    fn key(self) -> Key {
        let field =
            if self.phase == Phase::Before { Field::Velocity } else { Field::VelocityAfter };
        field.of(self.side).with_part(AXES[self.axis])
    }
}

pub fn fill(impact: &TrackedImpact, recording: &Recording, record: &mut Record) {
    let jump = &impact.jump;
    let dimension = recording.dimension();
    record.overlay(&recording.masses);
    record.set_default(Field::Time, Value::Number(jump.time));
    record.set_default(Field::ImpactKind, Value::Word(IMPACT_KINDS.word(impact.kind)));
    // The velocities are in base units by now.
    let mut notation =
        recording.notation & (Notation::BaseUnit | Notation::Pixels | Notation::RealLength);
    if recording.notation.contains(Notation::OtherUnit) {
        notation |= Notation::BaseUnit;
    }
    let mut components = Vec::new();
    for phase in [Phase::Before, Phase::After] {
        for &side in &SIDES[..recording.bodies()] {
            components.extend((0..dimension).map(|axis| FittedNumber { phase, side, axis }));
            let value =
                Parts::components(&jump.velocity(phase, side).value.as_slice()[..dimension]).into();
            record.set_default(
                FittedNumber { phase, side, axis: 0 }.key().whole(),
                Parsed { value, notation },
            );
        }
    }
    record.deviations.extend(deviations(jump, &components));
    if let Ok(normal) = impact.normal
        && normal.source != NormalFrom::Impulse
    {
        let value = Parts::components(&normal.direction.as_slice()[..dimension]).into();
        record.set_default(Field::Normal, Parsed { value, notation: EnumSet::empty() });
        record.set_default(Field::NormalFrom, Value::Word(NORMAL_SOURCES.word(normal.source)));
        record.deviations.extend(tilts(&normal, dimension));
    }
}

/// One for each component, and one for the time. An error in a position moves the crossing, and a body
/// that accelerates has another velocity there.
fn deviations(jump: &Jump, components: &[FittedNumber]) -> Vec<Deviation> {
    let time = jump.time;
    let later = |delay: f64| {
        let mut steps = vec![Step::new(Field::Time.into(), delay)];
        for component in components {
            let acceleration = jump.curve(component.phase, component.side).acceleration(time);
            steps.push(Step::new(component.key(), acceleration[component.axis] * delay));
        }
        steps.retain(|step| step.length != 0.0);
        steps
    };
    let pulls = jump.pulls();
    let mut deviations = Vec::new();
    let mut time_variance = 0.0;
    for &component @ FittedNumber { phase, side, axis } in components {
        let curve = jump.curve(phase, side);
        let error = curve.velocity_variances(time)[axis].sqrt();
        if error > 0.0 {
            // The part of the position's error that goes with the velocity's.
            let shift = curve.mixed_covariances(time)[axis] / error;
            let pull = if phase == Phase::Before { pulls[side][axis] } else { -pulls[side][axis] };
            time_variance +=
                pull * pull * (curve.position_variances(time)[axis] - shift * shift).max(0.0);
            let steps = [vec![Step::new(component.key(), error)], later(pull * shift)].concat();
            deviations.push(Deviation {
                key: component.key().whole(),
                steps,
                size: Size::AsValue,
                is_uniform: false,
            });
        }
    }
    deviations.push(Deviation {
        key: Field::Time.into(),
        steps: later(time_variance.sqrt()),
        size: Size::AsValue,
        is_uniform: false,
    });
    deviations
}

/// The error of a normal, as a turn toward each axis.
fn tilts(normal: &TrackNormal, dimension: usize) -> Vec<Deviation> {
    let key = Key::from(Field::Normal);
    let tilt = |axis: usize| {
        let turn =
            (Vector::ith(axis, 1.0) - normal.direction * normal.direction[axis]) * normal.error;
        let steps =
            (0..dimension).map(|axis| Step::new(key.with_part(AXES[axis]), turn[axis])).collect();
        (turn != Vector::zeros()).then_some(Deviation {
            key,
            steps,
            size: Size::AsValue,
            is_uniform: false,
        })
    };
    (0..dimension).filter_map(tilt).collect()
}
