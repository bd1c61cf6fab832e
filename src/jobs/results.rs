//! The table of result fields. It drives JSON keys, columns, `--fields` and unit conversion.

use collide::Vector;

use super::{
    check::{diagnosis::Diagnosis, laws::Violation},
    solve::Answer,
};
use crate::scenario::{
    fields::{Field, Fields, Part},
    names::{fold, is_same_name, split_part},
    record::Text,
    set::{Row, Set},
    units::Quantity,
    warning::Warnings,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Output {
    Status, Normal, RelativeVelocity, ClosingSpeed, NormalVelocity, TangentialVelocity,
    Impulse, FrictionImpulse, Slip, ImpulseVector, AverageForce,
    VaAfter, VbAfter, WaAfter, WbAfter, DeltaVa, DeltaVb,
    MomentumBefore, MomentumAfter, EnergyBefore, EnergyAfter, EnergyLost,
    Correction, BiasSpeed, PaAfter, PbAfter, PenetrationAfter,
    Distance, ClosestTime, ClosestDistance, ImpactTime,
    Ma, Mb, Va, Vb, Restitution, MomentumResidual, Alternatives,
    Verdict, Deviation, ExpectedVaAfter, ExpectedVbAfter, ExpectedWaAfter, ExpectedWbAfter,
    ExpectedPaAfter, ExpectedPbAfter, Violations, Diagnosis,
}

pub type Outputs = Set<Output>;

/// One value of a result, in base units.
#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Number(f64),
    /// A vector or a spin.
    Vector(Vector),
    Word(&'static str),
    Switch(bool),
    Count(u64),
    Text(Text<'a>),
    /// An inertia's three moments, or the nine entries of its tensor.
    Moments(&'a [f64]),
    Warnings(Warnings),
    Violations(&'a [Violation]),
    Diagnosis(Diagnosis),
    Alternatives(&'a [Answer]),
}

/// How many columns a result takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Single,
    Vector,
    /// One in 2D, three in 3D.
    Spin,
}

pub struct Spec {
    pub output: Output,
    pub name: &'static str,
    pub shape: Shape,
    pub quantity: Quantity,
}

#[rustfmt::skip]
pub static OUTPUTS: [Spec; 48] = {
    use {Output as O, Quantity as Q, Shape::*};
    const fn spec(output: Output, name: &'static str, shape: Shape, quantity: Quantity) -> Spec {
        Spec { output, name, shape, quantity }
    }
    [
        spec(O::Status, "status", Single, Q::Ratio),
        spec(O::Normal, "normal", Vector, Q::Ratio),
        spec(O::RelativeVelocity, "relative_velocity", Vector, Q::Speed),
        spec(O::ClosingSpeed, "closing_speed", Single, Q::Speed),
        spec(O::NormalVelocity, "normal_velocity", Vector, Q::Speed),
        spec(O::TangentialVelocity, "tangential_velocity", Vector, Q::Speed),
        spec(O::Impulse, "impulse", Single, Q::Impulse),
        spec(O::FrictionImpulse, "friction_impulse", Vector, Q::Impulse),
        spec(O::Slip, "slip", Single, Q::Ratio),
        spec(O::ImpulseVector, "impulse_vector", Vector, Q::Impulse),
        spec(O::AverageForce, "average_force", Single, Q::Force),
        spec(O::VaAfter, "va_after", Vector, Q::Speed),
        spec(O::VbAfter, "vb_after", Vector, Q::Speed),
        spec(O::WaAfter, "wa_after", Spin, Q::Spin),
        spec(O::WbAfter, "wb_after", Spin, Q::Spin),
        spec(O::DeltaVa, "delta_va", Vector, Q::Speed),
        spec(O::DeltaVb, "delta_vb", Vector, Q::Speed),
        spec(O::MomentumBefore, "momentum_before", Vector, Q::Impulse),
        spec(O::MomentumAfter, "momentum_after", Vector, Q::Impulse),
        spec(O::EnergyBefore, "energy_before", Single, Q::Energy),
        spec(O::EnergyAfter, "energy_after", Single, Q::Energy),
        spec(O::EnergyLost, "energy_lost", Single, Q::Energy),
        spec(O::Correction, "correction", Vector, Q::Length),
        spec(O::BiasSpeed, "bias_speed", Single, Q::Speed),
        spec(O::PaAfter, "pa_after", Vector, Q::Length),
        spec(O::PbAfter, "pb_after", Vector, Q::Length),
        spec(O::PenetrationAfter, "penetration_after", Single, Q::Length),
        spec(O::Distance, "distance", Single, Q::Length),
        spec(O::ClosestTime, "closest_time", Single, Q::Time),
        spec(O::ClosestDistance, "closest_distance", Single, Q::Length),
        spec(O::ImpactTime, "impact_time", Single, Q::Time),
        spec(O::Ma, "ma", Single, Q::Mass),
        spec(O::Mb, "mb", Single, Q::Mass),
        spec(O::Va, "va", Vector, Q::Speed),
        spec(O::Vb, "vb", Vector, Q::Speed),
        spec(O::Restitution, "restitution", Single, Q::Ratio),
        spec(O::MomentumResidual, "momentum_residual", Vector, Q::Impulse),
        spec(O::Alternatives, "alternatives", Single, Q::Ratio),
        spec(O::Verdict, "verdict", Single, Q::Ratio),
        spec(O::Deviation, "deviation", Single, Q::Ratio),
        spec(O::ExpectedVaAfter, "expected_va_after", Vector, Q::Speed),
        spec(O::ExpectedVbAfter, "expected_vb_after", Vector, Q::Speed),
        spec(O::ExpectedWaAfter, "expected_wa_after", Spin, Q::Spin),
        spec(O::ExpectedWbAfter, "expected_wb_after", Spin, Q::Spin),
        spec(O::ExpectedPaAfter, "expected_pa_after", Vector, Q::Length),
        spec(O::ExpectedPbAfter, "expected_pb_after", Vector, Q::Length),
        spec(O::Violations, "violations", Single, Q::Ratio),
        spec(O::Diagnosis, "diagnosis", Single, Q::Ratio),
    ]
};

/// Names that any result may have beside the table's.
pub const BOOKKEEPING: [&str; 4] = ["warnings", "error", "line", "units"];

impl Row for Output {
    fn index(self) -> usize {
        self as usize
    }

    fn at(index: usize) -> Self {
        OUTPUTS[index].output
    }
}

impl Shape {
    pub fn parts(self) -> &'static [Part] {
        match self {
            Self::Single => &[],
            Self::Vector => &Part::ALL,
            Self::Spin => &Part::AXES,
        }
    }
}

impl Output {
    #[inline]
    pub fn spec(self) -> &'static Spec {
        &OUTPUTS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }

    /// The result, or part of one, that `name` spells.
    pub fn named(name: &str) -> Option<(Self, Option<Part>)> {
        let whole = |name: &str| OUTPUTS.iter().find(|spec| is_same_name(spec.name, name));
        whole(name).map(|spec| (spec.output, None)).or_else(|| {
            let folded = fold(name);
            let (stem, part) = split_part(&folded)?;
            whole(stem)
                .filter(|spec| spec.shape.parts().contains(&part))
                .map(|spec| (spec.output, Some(part)))
        })
    }

    /// Whether a scenario with these fields can have this result.
    pub fn is_possible(self, given: Fields) -> bool {
        use Field as F;
        let balls = given.has_all(&[F::Pa, F::Pb, F::Ra, F::Rb]);
        match self {
            Self::FrictionImpulse | Self::Slip => given.has(F::Friction),
            Self::WaAfter => given.has_any(&[F::Wa, F::Ia]),
            Self::WbAfter => given.has_any(&[F::Wb, F::Ib]),
            Self::ExpectedWaAfter => given.has_any(&[F::Wa, F::Ia, F::WaAfter]),
            Self::ExpectedWbAfter => given.has_any(&[F::Wb, F::Ib, F::WbAfter]),
            Self::PaAfter | Self::ExpectedPaAfter => given.has(F::Pa),
            Self::PbAfter | Self::ExpectedPbAfter => given.has(F::Pb),
            Self::Correction | Self::PenetrationAfter => balls || given.has(F::Penetration),
            Self::BiasSpeed => given.has_all(&[F::CorrectionMethod, F::Dt]),
            Self::Distance | Self::ClosestTime | Self::ClosestDistance => {
                given.has_all(&[F::Pa, F::Pb])
            }
            Self::ImpactTime => balls,
            Self::AverageForce => given.has(F::Duration),
            _ => true,
        }
    }
}

/// Whether `name` is one that some command writes.
pub fn is_result(name: &str) -> bool {
    let name = name.trim_start_matches("input_");
    Output::named(name).is_some() || BOOKKEEPING.iter().any(|own| is_same_name(own, name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_stand_in_the_order_of_the_enum() {
        for (index, spec) in OUTPUTS.iter().enumerate() {
            assert_eq!(spec.output.index(), index, "{}", spec.name);
        }
    }
}
