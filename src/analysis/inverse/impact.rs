//! A whole setup as a function of a point. The point's first coordinates are those of the unknowns.
//! Each of the others corrects one number that is given, and is 0 where that is as given.

use std::cell::RefCell;

use collide::{Normal, Vector, length};

use super::{
    given::{ContactFigures, Given, Measure, Prediction},
    problem::Problem,
    unknown::{self, Unknown},
    unsolved::Unsolved,
};
use crate::analysis::{
    Input, Outcome, energy,
    fit::Numbers,
    setup::{Setup, SetupError, resolution::Resolution},
};

pub struct ImpactModel {
    /// With the latest trial values.
    setup: RefCell<Setup>,
    pub unknowns: Vec<Unknown>,
    /// The inputs that are given in full and corrected, with their values.
    given: Vec<(Input, Vector)>,
    corrections: Vec<(Input, Adjustment)>,
    /// A restitution that is sought is Newton's, whatever the given velocities do to the energy.
    is_pure: bool,
}

/// What a coordinate of 1 does to a value.
#[derive(Clone, Copy)]
enum Adjustment {
    Shift(Vector),
    /// By a factor of e.
    Scale,
    /// By a radian about z.
    Turn,
}

impl ImpactModel {
    pub fn new(problem: &Problem) -> Result<Self, Unsolved> {
        let setup = problem.setup.clone();
        let unknowns = unknown::all(problem)?;
        let mut given = Vec::new();
        let mut corrections = Vec::new();
        for number in problem.givens.iter().filter(|given| given.measure.is_input()) {
            let input = number.measure.input();
            let is_listed = unknowns.iter().any(|unknown| unknown.input == input)
                || given.iter().any(|(own, _)| *own == input);
            if !is_listed {
                let Some(value) = setup.get(input) else { continue };
                given.push((input, value));
            }
            corrections.push((input, Adjustment::of(number, &setup)));
        }
        Ok(Self {
            is_pure: setup.contact.restitution.is_none(),
            setup: setup.into(),
            unknowns,
            given,
            corrections,
        })
    }

    pub fn unknown_count(&self) -> usize {
        self.unknowns.iter().map(Unknown::count).sum()
    }

    pub fn count(&self) -> usize {
        self.unknown_count() + self.corrections.len()
    }

    /// The index of an unknown's first coordinate.
    pub fn coordinate_of(&self, input: Input) -> Option<usize> {
        let place = self.unknowns.iter().position(|unknown| unknown.input == input)?;
        Some(self.unknowns[..place].iter().map(Unknown::count).sum())
    }

    /// The point that has these coordinates for the unknowns, and every given as it is.
    pub fn as_given(&self, point: &Numbers) -> Numbers {
        point.rows(0, self.unknown_count()).into_owned().resize_vertically(self.count(), 0.0)
    }

    /// The unknowns, and then the inputs that are corrected.
    pub fn values(&self, point: &Numbers) -> Vec<(Input, Vector)> {
        let mut coordinates = point.iter().copied();
        let mut values = Vec::with_capacity(self.unknowns.len() + self.given.len());
        values.extend(
            self.unknowns.iter().map(|unknown| (unknown.input, unknown.value(&mut coordinates))),
        );
        values.extend_from_slice(&self.given);
        for ((input, adjustment), amount) in self.corrections.iter().zip(coordinates) {
            if amount != 0.0
                && let Some((_, value)) = values.iter_mut().find(|(own, _)| own == input)
            {
                *value = adjustment.applied(*value, amount);
            }
        }
        values
    }

    /// The setup with these values.
    pub fn setup(&self, values: &[(Input, Vector)]) -> std::cell::RefMut<'_, Setup> {
        let mut setup = self.setup.borrow_mut();
        for &(input, value) in values {
            // A coefficient that is corrected past its bound is reflected there.
            setup.set(
                input,
                match input {
                    Input::Restitution | Input::Friction => value.abs(),
                    Input::TangentialRestitution => {
                        Vector::x() * (1.0 - (1.0 - value.x.abs()).abs()).max(0.0)
                    }
                    _ => value,
                },
            );
        }
        setup
    }

    pub fn resolve(&self, values: &[(Input, Vector)]) -> Result<Resolution, SetupError> {
        let setup = self.setup(values);
        if self.is_pure { Resolution::by_pure_law(&setup) } else { Resolution::new(&setup) }
    }

    /// `None` where the bodies do not collide.
    pub fn prediction(&self, point: &Numbers) -> Option<Prediction> {
        let values = self.values(point);
        let resolution = self.resolve(&values).ok().filter(|resolution| resolution.impact.acted)?;
        Some(prediction(&resolution, resolution.outcome(), values))
    }
}

/// `outcome` is that of the resolution, or near it.
pub fn prediction(
    resolution: &Resolution,
    outcome: Outcome,
    values: Vec<(Input, Vector)>,
) -> Prediction {
    let impact = &resolution.impact;
    Prediction {
        masses: outcome.before.map(|body| body.mass.get()),
        velocities: outcome.velocities(),
        spins_after: outcome.after.map(|body| body.spin),
        normal: resolution.normal(),
        restitution: resolution.given_restitution(),
        impulse: length(&outcome.impulse),
        normal_impulse: outcome.impulse.dot(&resolution.normal()).abs(),
        effective_mass: impact.effective_mass,
        closing_speed: impact.closing_speed,
        energy_before: energy(&outcome.before),
        energy_lost: outcome.energy_lost,
        details: Some(Box::new(ContactFigures { outcome, values })),
    }
}

impl Adjustment {
    fn of(given: &Given, setup: &Setup) -> Self {
        match given.measure {
            Measure::Mass(_)
            | Measure::Speed(_)
            | Measure::Input(Input::Inertia(_) | Input::Radius(_), _) => Self::Scale,
            Measure::Angle(_) => Self::Turn,
            Measure::Across(tangent) => {
                let size = setup
                    .contact
                    .normal
                    .and_then(|normal| Some(normal.dot(&Normal::new(normal).ok()?.get())));
                Self::Shift(tangent * size.unwrap_or(1.0))
            }
            Measure::Component(_, axis) | Measure::Input(_, axis) => {
                Self::Shift(Vector::ith(axis, given.scale))
            }
            _ => Self::Shift(Vector::x()),
        }
    }

    fn applied(self, value: Vector, amount: f64) -> Vector {
        match self {
            Self::Shift(step) => value + step * amount,
            Self::Scale => value * amount.exp(),
            Self::Turn => value * amount.cos() + Vector::z().cross(&value) * amount.sin(),
        }
    }
}
