//! What each mistake changes in the code, in each of its usual forms.

use collide::{Friction, Inertia, Normal, Vector, length};

use super::{
    evidence::Evidence,
    inferred,
    model::{Bounce, BounceComponent, EngineModel, Sharing},
    solver::{FrictionState, Solver},
};
use crate::analysis::{
    audit::{
        mistake::Mistake::{self, *},
        observed::Bodies,
    },
    side::{Both, SIDES, Side},
};

/// Enough for sequential impulses to settle.
const MANY_PASSES: usize = 200;

/// A step of gravity adds at most 10 m/s² for 1/30 s, or in other units a small share of the approach.
const LARGEST_FALL: f64 = 0.34;
const LARGEST_FALL_SHARE: f64 = 0.1;

/// A alone, B alone, and both.
const BODY_CHOICES: [[bool; 2]; 3] = [[true, false], [false, true], [true, true]];

impl<'a> EngineModel<'a> {
    /// This code with the mistake too. The number and order of the forms depend on `evidence` alone.
    pub fn with(self, mistake: Mistake, evidence: &'a Evidence<'a>) -> Vec<Self> {
        let model = self;
        let [ma, mb] = evidence.collision.bodies.map(|body| body.mass.get());
        let [wa, wb] = model.inverse_masses;
        let is_rough = evidence.collision.contact.friction.get() > 0.0;
        let has_tangent = evidence.expected.dimension > 1;
        let wall = evidence.collision.wall();
        // These test no approach, as the axes or the bodies have no common one.
        let loose = Self { tests_approach: false, ..model };
        match mistake {
            ReversedNormal if may_be_reversed(evidence) => vec![model.reversed(evidence)],
            ContactMissing => {
                each(&evidence.mirrored, |points| Self { points, ..model.at(points[1]) })
            }
            OneContactOnly if !evidence.points.is_empty() => {
                let points = evidence.points.iter().copied().chain([Vector::zeros()]);
                each(points, |point| Self { points: &[], ..model.at(point) })
            }

            PointImpulsesAdded | PointImpulsesAveraged if !evidence.points.is_empty() => {
                let count = evidence.points.len() as f64;
                let share = if mistake == PointImpulsesAdded { 1.0 } else { 1.0 / count };
                vec![Self { sharing: Sharing::EachPoint { share }, ..model }]
            }

            NoResponse => vec![Self { gain: 0.0, ..model }],
            // Beside an impulse that pulls, code may clamp its friction to nothing.
            NoApproachTest if is_rough && model.skips() => {
                let mut smooth = loose;
                smooth.contact.friction = Friction::NONE;
                vec![loose, smooth]
            }
            NoApproachTest => vec![loose],
            SpeedForClosingSpeed if has_tangent => {
                vec![Self { closing_speed: |velocity, _| -length(velocity), ..model }]
            }
            SpinLeftOut => vec![Self { spin_weights: [0.0; 2], ..model }],
            SpinSign => each(BODY_CHOICES, |sides| Self { spin_weights: signs(sides), ..model }),
            WallVelocityIgnored if wall.is_some() => {
                let velocity_weights = SIDES.map(|side| f64::from(wall != Some(side)));
                let spin_weights = [model.spin_weights, velocity_weights];
                each(spin_weights, |spin_weights| Self { velocity_weights, spin_weights, ..model })
            }
            GravityInBounce => {
                evidence.falls.iter().flat_map(|fall| model.fitted_falls(fall, evidence)).collect()
            }

            EForOnePlusE => vec![Self { rebound: |e| e, ..model }],
            ScaledElasticImpulse => vec![Self { rebound: |e| 2.0 * e, ..model }],
            RestitutionDropped => vec![Self { rebound: |_| 1.0, ..model }],
            OneMinusE => vec![Self { rebound: |e| 1.0 - e, ..model }],
            RestitutionOnWholeVelocity => {
                vec![Self { rebound: |_| 2.0, damping: model.e, ..model }]
            }
            UnnormalisedNormal => {
                evidence.raw_normals.iter().flat_map(|raw| model.along(raw)).collect()
            }
            MassForInverseMass => [0.0, 1.0]
                .map(|turning_weight| Self { linear_k: ma + mb, turning_weight, ..model })
                .into_iter()
                .flat_map(|model| [model, Self { inverse_masses: [ma, mb], ..model }])
                .collect(),
            RotationLeftOut => {
                let model = Self { turning_weight: 0.0, ..model };
                let in_friction_too =
                    model.one_pass_of(|f| (f.slip_speed / f.linear_k).min(f.limit));
                let mut forms = vec![model];
                if is_rough {
                    forms.extend(in_friction_too);
                }
                forms
            }
            BodyFrameInertia => {
                each(inferred::unturned_inertias(evidence), |found| model.with_inertias(found))
            }
            InertiaNotInverted => {
                vec![model.with_inertias(model.before.map(|body| inferred::inverse(body.inertia)))]
            }
            ContactAsArm => each(evidence.world_point, |point| model.with_arms([point; 2])),
            BodyFrameArm => each(inferred::body_frame_arms(evidence), |arms| model.with_arms(arms)),

            PerAxis if has_tangent => vec![Self { component: BounceComponent::Each, ..loose }],
            ComponentReflection if has_tangent => {
                let alone = Sharing::Alone { only_inward: false };
                vec![
                    Self { component: BounceComponent::Components, sharing: alone, ..loose },
                    Self {
                        component: BounceComponent::Components,
                        sharing: alone,
                        rebound: |_| 2.0,
                        ..loose
                    },
                    Self { component: BounceComponent::Components, ..loose },
                ]
            }
            OtherBodyFixed => each([false, true], |only_inward| Self {
                sharing: Sharing::Alone { only_inward },
                ..loose
            }),
            StaleVelocity => vec![Self { sharing: Sharing::InTurn, ..model }],
            TangentReversed if has_tangent => vec![
                Self { finish: reverse_own_tangents, ..model },
                Self { finish: reverse_relative_tangent, ..model },
                // `(1 + e)(v·n)n − v`, a reflection with the wrong sign.
                Self { damping: -model.damping, ..model },
            ],

            FlippedImpulse => vec![
                Self { inverse_masses: [-wa, -wb], torque_signs: [-1.0; 2], ..model },
                Self { gain: -model.gain, ..model },
            ],
            // Against a wall, other mistakes cover these two.
            SameSign if wall.is_none() => {
                each(&BODY_CHOICES[..2], |&sides| model.scaled(signs(sides)))
            }
            OneBodyUpdated if wall.is_none() => {
                each(&BODY_CHOICES[..2], |sides| model.scaled(sides.map(f64::from)))
            }
            SwappedMasses => vec![Self { inverse_masses: [wb, wa], ..model }],
            OneShareForBoth if wall.is_none() => {
                each([wa, wb], |share| Self { inverse_masses: [share; 2], ..model })
            }
            MassLeftOut => each(BODY_CHOICES, |[a, b]| Self {
                inverse_masses: [if a { 1.0 } else { wa }, if b { 1.0 } else { wb }],
                ..model
            }),
            FlippedTorque => {
                each(BODY_CHOICES, |sides| Self { torque_signs: signs(sides), ..model })
            }
            InertiaLeftOut => {
                each(BODY_CHOICES, |sides| Self { uses_inertia: sides.map(|side| !side), ..model })
            }

            SinglePassFriction if is_rough => model.one_pass_of(FrictionState::coulomb).into(),
            FlippedFriction if is_rough => model.one_pass_of(|f| -f.coulomb()).into(),
            FrictionNormalMass if is_rough => {
                model.one_pass_of(|f| (f.slip_speed / f.normal_k).min(f.limit)).into()
            }
            FrictionOvershoot if is_rough => model.one_pass_of(|f| f.limit).into(),
            FrictionLeftOut if is_rough => vec![model.with_coefficient(0.0)],
            FrictionUnclamped if is_rough => {
                let [after, before] = model.one_pass_of(|f| f.slip_speed / f.k);
                vec![after, before, model.with_coefficient(1e12)]
            }
            SquareFriction if is_rough => inferred::tangent_axes(evidence)
                .into_iter()
                .flat_map(|axis| [1, MANY_PASSES].map(|passes| Solver::Square { axis, passes }))
                .map(|solver| Self { solver, ..model })
                .collect(),
            BounceAfterFriction if is_rough => {
                each([Bounce::Added, Bounce::ToTarget], |bounce| Self { bounce, ..model })
            }
            _ => Vec::new(),
        }
    }

    fn with_arms(mut self, arms: Both<Vector>) -> Self {
        [self.contact.arm_a, self.contact.arm_b] = arms;
        self
    }

    fn with_inertias(mut self, inertias: Both<Inertia>) -> Self {
        [self.before[0].inertia, self.before[1].inertia] = inertias;
        self
    }

    fn reversed(mut self, evidence: &Evidence<'_>) -> Self {
        let contact = &mut self.contact;
        contact.normal = contact.normal.reversed();
        if evidence.arms_are_radial {
            contact.arm_a = -contact.arm_a;
            contact.arm_b = -contact.arm_b;
        }
        self
    }

    /// The raw normal's length may enter the dot product, the update and the rotation terms.
    fn along(mut self, raw: &Vector) -> [Self; 3] {
        self.contact.normal = Normal::new(*raw).unwrap_or(self.contact.normal);
        let size = length(raw);
        [(size, 1.0), (size, size * size), (size * size, size * size)].map(|(gain, weight)| Self {
            gain: self.gain * gain,
            turning_weight: self.turning_weight * weight,
            ..self
        })
    }

    /// Beside a wall, the other body.
    fn free_side(&self) -> Side {
        if self.before[Side::A].mass.is_infinite() { Side::B } else { Side::A }
    }

    /// The free body may keep the fall, or only be bounced as if it had it.
    fn falling(self, gravity_delta_v: &Vector) -> [Self; 2] {
        let mut before = self.before;
        let free = self.free_side();
        before[free].velocity += gravity_delta_v;
        [Self { before, ..self }, Self { extra_velocity: gravity_delta_v * free.sign(), ..self }]
    }

    /// With the step of gravity along `down` that fits best, if it is small enough for one.
    fn fitted_falls(self, down: &Vector, evidence: &Evidence<'_>) -> Vec<Self> {
        let approach = -evidence.expected.impact.closing_speed;
        let largest = LARGEST_FALL.max(LARGEST_FALL_SHARE * approach);
        let free = self.free_side();
        let fitted = |form: usize| {
            let velocity =
                |size: f64| Some(self.falling(&(down * size))[form].run()?[free].velocity);
            let start = velocity(0.0)?;
            let rate = (velocity(0.1 * largest)? - start) / (0.1 * largest);
            let size =
                (evidence.observed.velocities[free] - start).dot(&rate) / rate.norm_squared();
            (size > 0.0 && size <= largest).then(|| self.falling(&(down * size))[form])
        };
        (0..2).filter_map(fitted).collect()
    }

    /// With each body's whole change of motion multiplied by its factor.
    fn scaled(mut self, factors: [f64; 2]) -> Self {
        for (factor, side) in factors.into_iter().zip(SIDES) {
            self.inverse_masses[side] *= factor;
            self.torque_signs[side] *= factor;
        }
        self
    }

    fn with_coefficient(mut self, friction: f64) -> Self {
        self.contact.friction = Friction::new(friction).unwrap_or(Friction::NONE);
        self
    }

    fn one_pass_of(self, size: fn(&FrictionState) -> f64) -> [Self; 2] {
        [false, true]
            .map(|slip_is_stale| Self { solver: Solver::OnePass { size, slip_is_stale }, ..self })
    }
}

fn each<T, U>(items: impl IntoIterator<Item = T>, form: impl FnMut(T) -> U) -> Vec<U> {
    items.into_iter().map(form).collect()
}

fn signs(flipped: [bool; 2]) -> [f64; 2] {
    flipped.map(|is_flipped| if is_flipped { -1.0 } else { 1.0 })
}

/// Positions tell which way a normal points. Without them, only parting bodies hint at it.
fn may_be_reversed(evidence: &Evidence<'_>) -> bool {
    let collision = evidence.collision;
    let normal = evidence.expected.normal();
    let manifold = collision.geometry.as_ref().and_then(|geometry| geometry.manifold.as_ref());
    match manifold.map(|manifold| manifold.normal.get()).or(collision.offset()) {
        Some(toward_b) => toward_b.dot(&normal) < 0.0,
        None => evidence.expected.impact.closing_speed > 0.0,
    }
}

fn reverse_own_tangents(model: &EngineModel<'_>, mut after: Bodies) -> Bodies {
    for body in after.iter_mut().filter(|body| !body.mass.is_infinite()) {
        body.velocity -= model.contact.normal.tangential(&body.velocity) * 2.0;
    }
    after
}

fn reverse_relative_tangent(model: &EngineModel<'_>, [mut a, mut b]: Bodies) -> Bodies {
    let impulse =
        model.contact.normal.tangential(&(b.velocity - a.velocity)) * (2.0 / model.linear_k);
    a.velocity += impulse * a.mass.inverse();
    b.velocity -= impulse * b.mass.inverse();
    [a, b]
}
