//! The bodies before and after an impact, and the results that follow from them alone.

use collide::{Body, Vector};

use super::{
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
    pub parting_speed: Option<f64>,
    pub energy_lost: f64,
    /// False where a mass of 1 stands for any mass, against an immovable body.
    pub has_mass: bool,
    pub dimension: usize,
}

impl Outcome {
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
                let up = if normal.z.abs() > normal.y.abs() { Vector::z() } else { Vector::y() };
                up * velocity.dot(&up)
            }
            _ => velocity,
        }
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
