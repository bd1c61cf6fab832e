//! What follows from the velocities around one impact.

use collide::{Body, Mass, Normal, Vector, length};

use super::{impacts::ImpactKind, normal::NormalFrom};
use crate::analysis::{
    Both, LARGE_MISS, Outcome, SIDES, Side, Warning, Warnings, energy, momentum, reduced_mass,
    setup::Setup,
};

#[derive(Clone)]
pub struct Measured {
    pub time: f64,
    /// Where no mass is given, A's is 1 in it.
    pub outcome: Outcome,
    pub normal: Normal,
    pub normal_from: NormalFrom,
    pub kind: ImpactKind,
    /// Those that are given, or that the recoil shows.
    pub masses: Both<Option<f64>>,
    /// `mb / ma`, unless both are given or one is infinite.
    pub mass_ratio: Option<f64>,
    pub is_wall: bool,
}

/// What a track shows beside the setup.
pub struct Sighting {
    pub time: f64,
    pub after: Both<Vector>,
    pub normal_from: NormalFrom,
    pub kind: ImpactKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Unmeasured {
    /// The two velocities do not change in opposite directions.
    NoMassRatio,
    Physics(collide::Error),
}

impl Measured {
    /// B is a wall at rest if the setup gives it no velocity.
    pub fn new(
        setup: &Setup,
        Sighting { time, after, normal_from, kind }: Sighting,
    ) -> Result<Self, Unmeasured> {
        let is_wall = setup.bodies[Side::B].velocity.is_none();
        let before = setup.bodies.each_ref().map(|body| body.velocity.unwrap_or_default());
        let changes = SIDES.map(|side| after[side] - before[side]);
        let change = changes[Side::B] - changes[Side::A];
        let normal =
            Normal::new(setup.contact.normal.unwrap_or(change)).map_err(Unmeasured::Physics)?;

        let mut masses = setup.bodies.each_ref().map(|body| body.mass.map(Mass::get));
        let immovable = match kind {
            _ if is_wall => Some(Side::B),
            ImpactKind::Unmoved(side)
                if masses.contains(&None) && masses[side.other()] != Some(f64::INFINITY) =>
            {
                Some(side)
            }
            _ => Side::find(|side| masses[side] == Some(f64::INFINITY)),
        };
        let mut mass_ratio = None;
        let mut used = masses.map(|mass| mass.unwrap_or(1.0));
        if let Some(side) = immovable {
            used[side] = f64::INFINITY;
            masses[side].get_or_insert(f64::INFINITY);
        } else if masses.contains(&None) {
            // ma·Δva + mb·Δvb = 0, along the change of the relative velocity.
            let ratio = -changes[Side::A].dot(&change) / changes[Side::B].dot(&change);
            if !(ratio.is_normal() && ratio > 0.0) {
                return Err(Unmeasured::NoMassRatio);
            }
            mass_ratio = Some(ratio);
            let ma = masses[Side::B].map_or(used[Side::A], |mb| mb / ratio);
            used = [ma, masses[Side::B].unwrap_or(ma * ratio)];
            if masses != [None; 2] {
                masses = used.map(Some);
            }
        }

        let [ma, mb] = used.map(|mass| Mass::new(mass).map_err(Unmeasured::Physics));
        let used_masses = [ma?, mb?];
        let bodies = |velocities: Both<Vector>| {
            SIDES.map(|side| Body::new(used_masses[side], velocities[side]))
        };
        let [approach, parting] = [before, after].map(|[va, vb]| vb - va);
        let energy_lost = match immovable {
            Some(_) => {
                reduced_mass(used) * (approach.norm_squared() - parting.norm_squared()) / 2.0
            }
            None => energy(&bodies(before)) - energy(&bodies(after)),
        };
        let outcome = Outcome {
            energy_lost,
            has_mass: !masses.contains(&None),
            ..Outcome::between(bodies(before), bodies(after), Some(normal.get()), setup.dimension)
        };
        Ok(Self { time, outcome, normal, normal_from, kind, masses, mass_ratio, is_wall })
    }

    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// Bodies that spring apart have none.
    pub fn restitution(&self) -> Option<f64> {
        let [a, b] = &self.outcome.before;
        let approach = (a.velocity - b.velocity).dot(&self.normal.get());
        let restitution = self.outcome.parting_speed? / approach;
        (self.kind != ImpactKind::Explosion && restitution.is_finite()).then_some(restitution)
    }

    /// Along the normal.
    pub fn impulse(&self) -> Option<f64> {
        self.outcome.if_mass_known(|outcome| outcome.impulse.dot(&self.normal.get()))
    }

    /// The impulse along the surface over that along the normal, unless the normal is the impulse's.
    pub fn friction(&self) -> Option<f64> {
        let impulse = self.outcome.impulse;
        let ratio = length(&self.normal.tangential(&impulse)) / impulse.dot(&self.normal.get());
        let is_known = self.normal_from != NormalFrom::Impulse && self.outcome.dimension > 1;
        (is_known && ratio.is_finite()).then_some(ratio)
    }

    /// Momentum that gave the ratio of the masses cannot be a test as well.
    pub fn momentum_residual(&self) -> Option<Vector> {
        let Outcome { before, after, .. } = &self.outcome;
        let is_test = self.mass_ratio.is_none() && !self.outcome.has_immovable_body();
        is_test.then(|| momentum(after) - momentum(before))
    }

    /// The residual as a share of the bodies' momenta, each counted as positive. In 1D it has the sign
    /// of a gain.
    pub fn momentum_change(&self) -> Option<f64> {
        let residual = self.momentum_residual()?;
        let bodies = if self.kind == ImpactKind::Explosion {
            &self.outcome.after
        } else {
            &self.outcome.before
        };
        let scale: f64 = bodies.iter().map(|body| length(&body.momentum())).sum();
        let total = momentum(&self.outcome.before).x;
        let sign = if total < -LARGE_MISS * scale { -1.0 } else { 1.0 };
        Some(
            if self.outcome.dimension == 1 { sign * residual.x } else { length(&residual) } / scale,
        )
    }

    /// Unless an immovable body may move, whose energy is not known, or there was hardly any before.
    pub fn fraction_lost(&self) -> Option<f64> {
        if !self.is_wall && self.outcome.has_immovable_body() || self.kind == ImpactKind::Explosion
        {
            return None;
        }
        self.outcome.fraction_lost()
    }

    pub fn warnings(&self) -> Warnings {
        let restitution = self.restitution().unwrap_or(0.0);

        Warning::MomentumNotConserved
            .when(self.momentum_change().is_some_and(|change| change.abs() > LARGE_MISS))
            | Warning::of_restitution(restitution, self.outcome.dimension > 1)
    }

    /// The amount that a warning is about.
    pub fn excess(&self, warning: Warning) -> Option<f64> {
        warning.excess_of_restitution(self.restitution())
    }
}
