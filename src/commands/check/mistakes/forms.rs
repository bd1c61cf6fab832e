//! What each mistake changes in the code, in each of its usual forms.

use collide::{Friction, Normal, Vector, length};

use super::{
    Mistake::{self, *},
    code::{Axes, Bounce, Code, Sharing},
    inferred,
    solver::{FrictionState, Solver},
    trial::Trial,
};
use crate::commands::check::observed::{Pair, SIGNS};

/// Enough for sequential impulses to settle.
const MANY_PASSES: usize = 200;

/// A alone, B alone, and both.
const SIDES: [[bool; 2]; 3] = [[true, false], [false, true], [true, true]];

impl<'a> Code<'a> {
    /// This code with the mistake too. The number and order of the forms depend on `trial` alone.
    pub fn with(self, mistake: Mistake, trial: &'a Trial<'a>) -> Vec<Self> {
        let code = self;
        let [ma, mb] = trial.collision.bodies.map(|body| body.mass.get());
        let [wa, wb] = code.inverse_masses;
        let is_rough = trial.collision.contact.friction.get() > 0.0;
        let is_oblique = trial.expected.dimension > 1;
        let wall = trial.collision.wall();
        // These test no approach, as the axes or the bodies have no common one.
        let loose = Self { tests_approach: false, ..code };
        match mistake {
            ReversedNormal if may_be_reversed(trial) => vec![code.reversed(trial)],
            ContactMissing => each(&trial.mirrored, |points| Self { points, ..code.at(points[1]) }),
            OneContactOnly if !trial.points.is_empty() => {
                let points = trial.points.iter().copied().chain([Vector::zeros()]);
                each(points, |point| Self { points: &[], ..code.at(point) })
            }

            NoResponse => vec![Self { gain: 0.0, ..code }],
            NoApproachTest => vec![loose],
            SpeedForClosingSpeed if is_oblique => {
                vec![Self { closing_speed: |velocity, _| -length(velocity), ..code }]
            }
            SpinLeftOut => vec![Self { spin_weights: [0.0; 2], ..code }],
            SpinSign => each(SIDES, |sides| Self { spin_weights: signs(sides), ..code }),
            WallVelocityIgnored if wall.is_some() => {
                let velocity_weights = [0, 1].map(|index| f64::from(wall != Some(index)));
                let spin_weights = [code.spin_weights, velocity_weights];
                each(spin_weights, |spin_weights| Self { velocity_weights, spin_weights, ..code })
            }
            GravityInBounce => trial.falls.iter().flat_map(|fall| code.falling(fall)).collect(),

            EForOnePlusE => vec![Self { rebound: |e| e, ..code }],
            ScaledElasticImpulse => vec![Self { rebound: |e| 2.0 * e, ..code }],
            RestitutionDropped => vec![Self { rebound: |_| 1.0, ..code }],
            OneMinusE => vec![Self { rebound: |e| 1.0 - e, ..code }],
            RestitutionOnWholeVelocity => vec![Self { rebound: |_| 2.0, damping: code.e, ..code }],
            UnnormalisedNormal => {
                trial.raw_normals.iter().flat_map(|raw| code.along(raw)).collect()
            }
            MassForInverseMass => [0.0, 1.0]
                .map(|turning_weight| Self { linear_k: ma + mb, turning_weight, ..code })
                .into_iter()
                .flat_map(|code| [code, Self { inverse_masses: [ma, mb], ..code }])
                .collect(),
            RotationLeftOut => {
                let code = Self { turning_weight: 0.0, ..code };
                let in_friction_too =
                    code.one_pass_of(|f| (f.slip_speed / f.linear_k).min(f.limit));
                [code].into_iter().chain(in_friction_too.into_iter().filter(|_| is_rough)).collect()
            }
            BodyFrameInertia => each(inferred::unturned_inertias(trial), |inertias| {
                let mut before = code.before;
                (before[0].inertia, before[1].inertia) = inertias.into();
                Self { before, ..code }
            }),

            PerAxis if is_oblique => vec![Self { axes: Axes::Each, ..loose }],
            ComponentReflection if is_oblique => {
                let alone = Sharing::Alone { only_inward: false };
                vec![
                    Self { axes: Axes::Components, sharing: alone, ..loose },
                    Self { axes: Axes::Components, sharing: alone, rebound: |_| 2.0, ..loose },
                    Self { axes: Axes::Components, ..loose },
                ]
            }
            OtherBodyFixed => each([false, true], |only_inward| Self {
                sharing: Sharing::Alone { only_inward },
                ..loose
            }),
            StaleVelocity => vec![Self { sharing: Sharing::InTurn, ..code }],
            TangentReversed if is_oblique => vec![
                Self { finish: reverse_own_tangents, ..code },
                Self { finish: reverse_relative_tangent, ..code },
                // `(1 + e)(v·n)n − v`, a reflection with the wrong sign.
                Self { damping: -code.damping, ..code },
            ],

            FlippedImpulse => vec![
                Self { inverse_masses: [-wa, -wb], torque_signs: [-1.0; 2], ..code },
                Self { gain: -code.gain, ..code },
            ],
            // Against a wall, other mistakes cover these two.
            SameSign if wall.is_none() => each(&SIDES[..2], |&sides| code.scaled(signs(sides))),
            OneBodyUpdated if wall.is_none() => {
                each(&SIDES[..2], |sides| code.scaled(sides.map(f64::from)))
            }
            SwappedMasses => vec![Self { inverse_masses: [wb, wa], ..code }],
            MassLeftOut => each(SIDES, |[a, b]| Self {
                inverse_masses: [if a { 1.0 } else { wa }, if b { 1.0 } else { wb }],
                ..code
            }),
            FlippedTorque => each(SIDES, |sides| Self { torque_signs: signs(sides), ..code }),
            InertiaLeftOut => {
                each(SIDES, |sides| Self { uses_inertia: sides.map(|side| !side), ..code })
            }

            SinglePassFriction if is_rough => code.one_pass_of(FrictionState::coulomb).into(),
            FlippedFriction if is_rough => code.one_pass_of(|f| -f.coulomb()).into(),
            FrictionNormalMass if is_rough => {
                code.one_pass_of(|f| (f.slip_speed / f.normal_k).min(f.limit)).into()
            }
            FrictionOvershoot if is_rough => code.one_pass_of(|f| f.limit).into(),
            FrictionLeftOut if is_rough => vec![code.with_coefficient(0.0)],
            FrictionUnclamped if is_rough => {
                let [after, before] = code.one_pass_of(|f| f.slip_speed / f.k);
                vec![after, before, code.with_coefficient(1e12)]
            }
            SquareFriction if is_rough => inferred::tangent_axes(trial)
                .into_iter()
                .flat_map(|axis| [1, MANY_PASSES].map(|passes| Solver::Square { axis, passes }))
                .map(|solver| Self { solver, ..code })
                .collect(),
            BounceAfterFriction if is_rough => {
                each([Bounce::Added, Bounce::ToTarget], |bounce| Self { bounce, ..code })
            }
            _ => Vec::new(),
        }
    }

    /// With the contact moved by `offset`.
    fn at(mut self, offset: Vector) -> Self {
        self.contact.arm_a += offset;
        self.contact.arm_b += offset;
        self
    }

    fn reversed(mut self, trial: &Trial<'_>) -> Self {
        let contact = &mut self.contact;
        contact.normal = contact.normal.reversed();
        if trial.arms_are_radial {
            (contact.arm_a, contact.arm_b) = (-contact.arm_a, -contact.arm_b);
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

    /// The free body may keep the fall, or only be bounced as if it had it.
    fn falling(self, fall: &Vector) -> [Self; 2] {
        let (mut before, free) = (self.before, usize::from(self.before[0].mass.is_infinite()));
        before[free].velocity += fall;
        [Self { before, ..self }, Self { extra_velocity: fall * SIGNS[free], ..self }]
    }

    /// With each body's whole change of motion multiplied by its factor.
    fn scaled(mut self, factors: [f64; 2]) -> Self {
        for (index, factor) in factors.into_iter().enumerate() {
            self.inverse_masses[index] *= factor;
            self.torque_signs[index] *= factor;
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
fn may_be_reversed(trial: &Trial<'_>) -> bool {
    let (collision, normal) = (trial.collision, trial.expected.normal());
    let manifold = collision.geometry.as_ref().and_then(|geometry| geometry.manifold.as_ref());
    match manifold.map(|manifold| manifold.normal.get()).or(collision.offset()) {
        Some(toward_b) => toward_b.dot(&normal) < 0.0,
        None => trial.expected.impact.closing_speed > 0.0,
    }
}

fn reverse_own_tangents(code: &Code<'_>, mut after: Pair) -> Pair {
    for body in after.iter_mut().filter(|body| !body.mass.is_infinite()) {
        body.velocity -= code.contact.normal.tangential(&body.velocity) * 2.0;
    }
    after
}

fn reverse_relative_tangent(code: &Code<'_>, [mut a, mut b]: Pair) -> Pair {
    let impulse =
        code.contact.normal.tangential(&(b.velocity - a.velocity)) * (2.0 / code.linear_k);
    a.velocity += impulse * a.mass.inverse();
    b.velocity -= impulse * b.mass.inverse();
    [a, b]
}
