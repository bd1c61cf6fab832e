//! The pieces that collision code is made of, from which the mistakes are built.

use collide::{Body, Contact, Friction, Law, Restitution, Vector, length};

use crate::{
    commands::pair::resolution::Resolution,
    record::{Field, Scenario},
};

pub type Pair = [Body; 2];

/// A scenario in the symbols of the mistakes' formulas.
pub struct Trial {
    pub before: Pair,
    pub contact: Contact,
    pub n: Vector,
    /// The closing speed.
    pub u: f64,
    /// `1/ma + 1/mb` plus the rotation terms.
    pub k: f64,
    pub e: f64,
    /// `−(1 + e)·u / k`, even where that is negative.
    pub j: f64,
    /// The right impulse on B, friction included.
    pub right: Vector,
    /// What careless code might take for the normal: `pb − pa`, and the normal as given.
    pub raw_normals: Vec<Vector>,
}

/// The inputs of a rule for the friction impulse.
pub struct FrictionState {
    pub slip_speed: f64,
    /// `k` along the slip.
    pub k: f64,
    /// `μ·j`
    pub limit: f64,
}

impl FrictionState {
    pub fn coulomb(&self) -> f64 {
        (self.slip_speed / self.k).min(self.limit)
    }
}

impl Trial {
    pub fn new(scenario: &Scenario<'_>, expected: &Resolution) -> Self {
        let (collision, impact) = (&expected.collision, &expected.impact);
        let (n, u, k, e) = (
            collision.contact.normal.get(),
            impact.closing_speed,
            1.0 / impact.effective_mass,
            impact.restitution,
        );
        let given = scenario.vector(Field::Normal).ok().flatten().map(|raw| n * length(&raw));
        Self {
            before: collision.bodies,
            contact: collision.contact,
            n,
            u,
            k,
            e,
            j: -(1.0 + e) * u / k,
            right: impact.impulse_vector,
            raw_normals: collision
                .offset()
                .into_iter()
                .chain(given)
                .filter(|raw| (length(raw) - 1.0).abs() > 1e-6)
                .collect(),
        }
    }

    pub fn has_friction(&self) -> bool {
        self.contact.friction.get() > 0.0
    }

    pub fn inverse_masses(&self) -> [f64; 2] {
        self.before.map(|body| body.mass.inverse())
    }

    /// `1/ma + 1/mb`
    pub fn linear_k(&self) -> f64 {
        self.inverse_masses().iter().sum()
    }

    /// `1/ma + 1/mb` plus the rotation terms for `direction`.
    pub fn k_along(&self, direction: &Vector) -> f64 {
        let turning = |body: &Body, arm: &Vector| {
            arm.cross(direction).dot(&body.inertia.spin_change(&arm.cross(direction)))
        };
        self.linear_k()
            + turning(&self.before[0], &self.contact.arm_a)
            + turning(&self.before[1], &self.contact.arm_b)
    }

    pub fn relative_velocity(&self, [a, b]: &Pair) -> Vector {
        self.contact.relative_velocity(a, b)
    }

    /// Gives `impulse` to B and takes it from A.
    pub fn strike(&self, [a, b]: &Pair, impulse: Vector) -> Pair {
        [a.struck(&self.contact.arm_a, &-impulse), b.struck(&self.contact.arm_b, &impulse)]
    }

    /// The bodies with other velocities, and their spin untouched.
    pub fn moving(&self, velocity: impl Fn(usize, Vector) -> Vector) -> Pair {
        let mut bodies = self.before;
        for (index, body) in bodies.iter_mut().enumerate() {
            body.velocity = velocity(index, body.velocity);
        }
        bodies
    }

    /// One body as it should be, and the other as in `wrong`. Against a wall, other mistakes cover this.
    pub fn mixed_with(&self, wrong: Pair) -> Vec<Pair> {
        let right = self.strike(&self.before, self.right);
        if self.inverse_masses().contains(&0.0) {
            vec![]
        } else {
            vec![[right[0], wrong[1]], [wrong[0], right[1]]]
        }
    }

    /// A normal impulse `j`, then one friction impulse against the slip from before or after it.
    pub fn then_friction(&self, j: f64, rule: impl Fn(&FrictionState) -> f64) -> Vec<Pair> {
        let bounced = self.strike(&self.before, self.n * j);
        let with_friction = |measured: &Pair| {
            let slip = self.contact.normal.tangential(&self.relative_velocity(measured));
            let (slip_speed, along) = (length(&slip), slip.try_normalize(0.0)?);
            let friction = FrictionState {
                slip_speed,
                k: self.k_along(&along),
                limit: self.contact.friction.get() * j.abs(),
            };
            Some(self.strike(&bounced, along * -rule(&friction)))
        };
        [&self.before, &bounced]
            .into_iter()
            .filter(|_| self.has_friction())
            .filter_map(with_friction)
            .collect()
    }

    /// The impulse on B with which a converged solver changes the closing speed by `change`.
    pub fn converged(&self, change: f64, friction: Friction) -> Option<Vector> {
        let [a, mut b] = self.before;
        b.velocity -= self.n * (self.u + change);
        let mut contact = self.contact;
        (contact.restitution, contact.friction, contact.law, contact.bias_speed) =
            (Restitution::PLASTIC, friction, Law::Newton, 0.0);
        collide::resolve(&a, &b, &contact).ok().map(|impact| impact.impulse_vector)
    }

    /// The results of the normal impulse `j`, under each usual treatment of friction.
    pub fn with_impulse(&self, j: f64) -> Vec<Pair> {
        let mut results = self.then_friction(j, FrictionState::coulomb);
        results.push(self.strike(&self.before, self.n * j));
        if self.has_friction() {
            let converged = self.converged(j * self.k, self.contact.friction);
            results.extend(converged.map(|impulse| self.strike(&self.before, impulse)));
        }
        results
    }
}
