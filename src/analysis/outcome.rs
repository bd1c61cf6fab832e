//! The bodies before and after an impact, and the results that follow from them alone.

use collide::{Body, Normal, Vector, length};

use super::{
    PHASES, Phase, SIDES,
    angle::{bearing_of, within_turn},
    setup::normal::COLLINEAR,
    side::{Both, Side},
};

#[derive(Clone, Debug)]
pub struct Outcome {
    pub before: Both<Body>,
    pub after: Both<Body>,
    /// Each body's change of velocity, which may be too small to show in the velocities.
    pub changes: Both<Vector>,
    /// Whether each body's spin is worth reporting.
    pub has_spin: Both<bool>,
    /// The whole impulse on B.
    pub impulse: Vector,
    pub normal: Option<Vector>,
    pub closing_speed: Option<f64>,
    pub parting_speed: Option<f64>,
    /// From the point that angular momentum is taken about to each centre, where that is known.
    pub places: Both<Option<Vector>>,
    /// What a skid before the impact took from each body's squared speed.
    pub braking: Both<Option<f64>>,
    pub energy_lost: f64,
    /// False where a mass of 1 stands for any mass, against an immovable body.
    pub has_mass: bool,
    pub dimension: usize,
}

impl Outcome {
    /// Of bodies that do not turn, with no more known than the velocities tell.
    pub fn between(
        before: Both<Body>,
        after: Both<Body>,
        normal: Option<Vector>,
        dimension: usize,
    ) -> Self {
        let changes = SIDES.map(|side| after[side].velocity - before[side].velocity);
        let along_normal = |[a, b]: &Both<Body>| Some((b.velocity - a.velocity).dot(&normal?));
        Self {
            before,
            after,
            changes,
            has_spin: [false; 2],
            impulse: (changes[Side::B] - changes[Side::A])
                * reduced_mass(before.map(|body| body.mass.get())),
            normal,
            closing_speed: along_normal(&before),
            parting_speed: along_normal(&after),
            places: [None; 2],
            braking: [None; 2],
            energy_lost: energy(&before) - energy(&after),
            has_mass: true,
            dimension,
        }
    }

    pub fn bodies(&self, phase: Phase) -> &Both<Body> {
        if phase == Phase::Before { &self.before } else { &self.after }
    }

    /// A body that has no momentum needs no place.
    pub fn angular_momentum(&self, phase: Phase) -> Option<Vector> {
        let mut total = Vector::zeros();
        for (body, place) in self.bodies(phase).iter().zip(self.places) {
            let place = if body.momentum() == Vector::zeros() { Vector::zeros() } else { place? };
            total += body.angular_momentum(&-place);
        }
        Some(total)
    }

    /// The angle between a body's velocities before and after, in degrees.
    pub fn deflection(&self, side: Side) -> Option<f64> {
        let [before, after] =
            PHASES.map(|phase| Normal::new(self.bodies(phase)[side].velocity).ok());
        let (before, after) = (before?.get(), after?.get());
        Some(before.cross(&after).norm().atan2(before.dot(&after)).to_degrees())
    }

    /// The speed at which a skid before the impact began.
    pub fn braking_speed(&self, side: Side) -> Option<f64> {
        Some((self.before[side].velocity.norm_squared() + self.braking[side]?).sqrt())
    }
    /// A value that is in proportion to the masses, if they are known.
    pub fn if_mass_known<T>(&self, value: impl FnOnce(&Self) -> T) -> Option<T> {
        if self.has_mass { Some(value(self)) } else { None }
    }

    /// The part of a body's velocity afterwards that lifts it. One that leaves an immovable body at a
    /// slant flies free, so only its vertical part does: along y, or along z where a floor faces that.
    /// Any other may be guided, as a pendulum is, and turn all of its speed into height.
    pub fn rising_velocity(&self, side: Side) -> Vector {
        let velocity = self.after[side].velocity;
        let has_wall = self.has_immovable_body();
        match self.normal {
            Some(normal)
                if has_wall && velocity.cross(&normal).amax() > COLLINEAR * velocity.amax() =>
            {
                let axis = if normal.z.abs() > normal.y.abs() { Vector::z() } else { Vector::y() };
                // Up is the side of the floor that the body is on, whichever way the axis points.
                let up = if normal.dot(&axis) * side.sign() < 0.0 { -axis } else { axis };
                up * velocity.dot(&up).max(0.0)
            }
            _ => velocity,
        }
    }

    /// Of either body, before or after. Rounding error in a sum of momenta is judged beside it.
    pub fn largest_momentum(&self) -> f64 {
        let bodies = self.before.iter().chain(&self.after);
        bodies.map(|body| length(&body.momentum())).fold(0.0, f64::max)
    }

    pub fn has_immovable_body(&self) -> bool {
        self.before.iter().any(|body| body.mass.is_infinite())
    }

    /// In the order of [`VELOCITIES`](super::VELOCITIES).
    pub fn velocities(&self) -> [Vector; 4] {
        let [a, b] = &self.before;
        let [a_after, b_after] = &self.after;
        [a.velocity, b.velocity, a_after.velocity, b_after.velocity]
    }

    pub fn fraction_lost(&self) -> Option<f64> {
        let before = energy(&self.before);
        if before > 0.0 { Some(self.energy_lost / before) } else { None }
    }

    /// `(ma·va + mb·vb) / (ma + mb)`, which an immovable body has to itself.
    pub fn centre_velocity(&self) -> Vector {
        let [a, b] = &self.before;
        let share = |own: &Body, other: &Body| 1.0 / (1.0 + other.mass.get() / own.mass.get());
        a.velocity * share(a, b) + b.velocity * share(b, a)
    }

    /// The principal direction of force: where it comes from, in degrees clockwise from the body's travel.
    pub fn pdof(&self, side: Side) -> Option<f64> {
        let travel = self.before[side].velocity;
        let change = self.changes[side];
        if self.dimension < 3 && travel != Vector::zeros() && change != Vector::zeros() {
            Some(within_turn(bearing_of(&-change) - bearing_of(&travel)))
        } else {
            None
        }
    }
}

pub fn momentum([a, b]: &Both<Body>) -> Vector {
    a.momentum() + b.momentum()
}

pub fn energy([a, b]: &Both<Body>) -> f64 {
    a.kinetic_energy() + b.kinetic_energy()
}

pub fn reduced_mass([ma, mb]: Both<f64>) -> f64 {
    1.0 / (1.0 / ma + 1.0 / mb)
}
