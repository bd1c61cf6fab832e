//! The mistakes that collision code makes. Each is diagnosed by running it.

use collide::{Friction, Mass, Vector};

use super::trial::{FrictionState, Pair, Trial};

pub struct Mistake {
    pub id: &'static str,
    /// What the wrong code does, with `u` the closing speed and `k = 1/ma + 1/mb` plus the rotation terms.
    pub explanation: &'static str,
    pub remedy: &'static str,
    pub(super) formula: Formula,
}

/// Each formula gives every result that the usual forms of its mistake would.
pub(super) enum Formula {
    /// The code tests for approach, so only approaching bodies show the mistake.
    OnApproach(fn(&Trial) -> Vec<Pair>),
    Always(fn(&Trial) -> Vec<Pair>),
    /// From the masses and the right shares: A's and B's moves along the normal, per unit of correction.
    Position(fn([Mass; 2], [f64; 2]) -> Vec<[f64; 2]>),
}

use Formula::{Always, OnApproach, Position};

pub static MISTAKES: [Mistake; 29] = [
    Mistake {
        id: "flipped-impulse",
        explanation: "the impulse is added to A and taken from B",
        remedy: "Use va -= j·n/ma and vb += j·n/mb",
        formula: OnApproach(|t| {
            [t.with_impulse(-t.j), vec![t.strike(&t.before, -t.right)]].concat()
        }),
    },
    Mistake {
        id: "no-response",
        explanation: "approaching bodies are left as they are",
        remedy: "Point the normal from A to B, and skip only when (vb − va)·n ≥ 0",
        formula: OnApproach(|t| vec![t.before]),
    },
    Mistake {
        id: "no-approach-test",
        explanation: "the impulse is applied to bodies that are already parting",
        remedy: "Return early when (vb − va)·n ≥ 0",
        formula: Always(|t| if t.u > 0.0 { t.with_impulse(t.j) } else { vec![] }),
    },
    Mistake {
        id: "e-for-one-plus-e",
        explanation: "j = −e·u/k, which leaves out the impulse that stops the approach",
        remedy: "Use j = −(1 + e)·u/k",
        formula: OnApproach(|t| t.with_impulse(-t.e * t.u / t.k)),
    },
    Mistake {
        id: "scaled-elastic-impulse",
        explanation: "j = −2e·u/k, the elastic impulse times e",
        remedy: "Use j = −(1 + e)·u/k",
        formula: OnApproach(|t| t.with_impulse(-2.0 * t.e * t.u / t.k)),
    },
    Mistake {
        id: "restitution-dropped",
        explanation: "j = −u/k, so nothing bounces",
        remedy: "Use j = −(1 + e)·u/k, or give the engine's restitution_threshold",
        formula: OnApproach(|t| if t.e > 0.0 { t.with_impulse(-t.u / t.k) } else { vec![] }),
    },
    Mistake {
        id: "one-minus-e",
        explanation: "j = −(1 − e)·u/k",
        remedy: "Use j = −(1 + e)·u/k",
        formula: OnApproach(|t| t.with_impulse(-(1.0 - t.e) * t.u / t.k)),
    },
    Mistake {
        id: "same-sign",
        explanation: "both bodies are pushed the same way",
        remedy: "Use va -= j·n/ma and vb += j·n/mb",
        formula: OnApproach(|t| t.mixed_with(t.strike(&t.before, -t.right))),
    },
    Mistake {
        id: "one-body-updated",
        explanation: "only one of the bodies receives its impulse",
        remedy: "Update both, and check that neither is a copy",
        formula: OnApproach(|t| t.mixed_with(t.before)),
    },
    Mistake {
        id: "unnormalised-normal",
        explanation: "the normal is used without making its length 1",
        remedy: "Divide the normal by its length before the dot product and the update",
        formula: OnApproach(|t| {
            let results = |raw: &Vector| {
                let (size, unit) = (raw.norm(), raw.normalize());
                let change = -(1.0 + t.e) * t.relative_velocity(&t.before).dot(&unit);
                let sizes =
                    [size / t.k_along(&unit), size / t.k_along(raw), size * size / t.k_along(raw)];
                let is_along_normal = (unit - t.n).amax() < 1e-6;
                sizes.map(|j| {
                    if is_along_normal {
                        t.with_impulse(change * j)
                    } else {
                        vec![t.strike(&t.before, unit * (change * j))]
                    }
                })
            };
            t.raw_normals.iter().flat_map(results).flatten().collect()
        }),
    },
    Mistake {
        id: "mass-for-inverse-mass",
        explanation: "masses are used in place of inverse masses: j = −(1 + e)·u/(ma + mb)",
        remedy: "Divide by 1/ma + 1/mb, and change each velocity by j·n/m",
        formula: OnApproach(|t| {
            let [ma, mb] = t.before.map(|body| body.mass.get());
            let results = [ma + mb, ma + mb + t.k - t.linear_k()].map(|k| {
                let j = -(1.0 + t.e) * t.u / k;
                [t.with_impulse(j), vec![t.moving(|body, v| v + t.n * j * [-ma, mb][body])]]
                    .concat()
            });
            results.concat()
        }),
    },
    Mistake {
        id: "swapped-masses",
        explanation: "A is updated with B's mass, and B with A's",
        remedy: "Use va -= j·n/ma and vb += j·n/mb",
        formula: OnApproach(|t| {
            let mut swapped = t.before;
            (swapped[0].mass, swapped[1].mass) = (t.before[1].mass, t.before[0].mass);
            vec![t.strike(&swapped, t.n * t.j), t.strike(&swapped, t.right)]
        }),
    },
    Mistake {
        id: "per-axis",
        explanation: "the 1D formula is applied to each axis, so the velocity along the surface bounces too",
        remedy: "Apply it to the component along the normal alone",
        formula: Always(|t| {
            let relative = t.before[1].velocity - t.before[0].velocity;
            let (impulse, [wa, wb]) =
                (relative * (-(1.0 + t.e) / t.linear_k()), t.inverse_masses());
            let is_oblique = t.contact.normal.tangential(&relative) != Vector::zeros();
            is_oblique
                .then(|| t.moving(|body, v| v + impulse * [-wa, wb][body]))
                .into_iter()
                .collect()
        }),
    },
    Mistake {
        id: "restitution-on-whole-velocity",
        explanation: "the elastic result is computed, and then both velocities are multiplied by e",
        remedy: "Put e in the impulse: j = −(1 + e)·u/k",
        formula: OnApproach(|t| {
            let damped = |mut bodies: Pair| {
                bodies.iter_mut().for_each(|body| body.velocity *= t.e);
                bodies
            };
            t.with_impulse(-2.0 * t.u / t.k).into_iter().map(damped).collect()
        }),
    },
    Mistake {
        id: "other-body-fixed",
        explanation: "each body bounces as if off a wall: v − (1 + e)(v·n)n",
        remedy: "Compute one impulse from the relative velocity and both masses",
        formula: Always(|t| {
            let reflected = |body: usize, v: Vector| {
                if t.before[body].mass.is_infinite() {
                    v
                } else {
                    v - t.n * ((1.0 + t.e) * v.dot(&t.n))
                }
            };
            let if_inward = |body: usize, v: Vector| {
                if v.dot(&t.n) * [1.0, -1.0][body] > 0.0 { reflected(body, v) } else { v }
            };
            vec![t.moving(reflected), t.moving(if_inward)]
        }),
    },
    Mistake {
        id: "stale-velocity",
        explanation: "A is updated first, and B's impulse is computed from A's new velocity",
        remedy: "Compute j once, before changing either body",
        formula: OnApproach(|t| {
            let a = t.strike(&t.before, t.n * t.j)[0];
            let j = -(1.0 + t.e) * t.relative_velocity(&[a, t.before[1]]).dot(&t.n) / t.k;
            vec![[a, t.strike(&t.before, t.n * j)[1]]]
        }),
    },
    Mistake {
        id: "rotation-left-out",
        explanation: "k lacks the (r × n)²/I terms, though the torque is applied",
        remedy: "Use k = 1/ma + 1/mb + (ra × n)²/Ia + (rb × n)²/Ib",
        formula: OnApproach(|t| {
            let j = -(1.0 + t.e) * t.u / t.linear_k();
            let in_friction_too = t.then_friction(j, |friction| {
                (friction.slip_speed / t.linear_k()).min(friction.limit)
            });
            let is_off_centre = t.k > t.linear_k() * (1.0 + 1e-9);
            [if is_off_centre { t.with_impulse(j) } else { vec![] }, in_friction_too].concat()
        }),
    },
    Mistake {
        id: "flipped-torque",
        explanation: "the velocities are right, but the spins change the wrong way",
        remedy: "Use wa -= (ra × J)/Ia and wb += (rb × J)/Ib, with r from the centre to the contact",
        formula: OnApproach(|t| {
            let (right, mut flipped) =
                (t.strike(&t.before, t.right), t.strike(&t.before, -t.right));
            (flipped[0].velocity, flipped[1].velocity) = (right[0].velocity, right[1].velocity);
            vec![flipped]
        }),
    },
    Mistake {
        id: "spin-left-out",
        explanation: "the closing speed is taken between the centres, without the spin",
        remedy: "Use u = (vb + wb × rb − va − wa × ra)·n",
        formula: Always(|t| {
            let u = (t.before[1].velocity - t.before[0].velocity).dot(&t.n);
            if u == t.u { vec![] } else { t.with_impulse(-(1.0 + t.e) * u.min(0.0) / t.k) }
        }),
    },
    Mistake {
        id: "flipped-friction",
        explanation: "friction pushes along the slip instead of against it",
        remedy: "Give B the friction impulse against its slip past A, and A the opposite",
        formula: OnApproach(|t| t.then_friction(t.j, |friction| -friction.coulomb())),
    },
    Mistake {
        id: "friction-left-out",
        explanation: "the normal impulse is right, but there is no friction",
        remedy: "Add the friction impulse; in an engine, see how it combines two bodies' coefficients",
        formula: OnApproach(|t| {
            if t.has_friction() { vec![t.strike(&t.before, t.n * t.j)] } else { vec![] }
        }),
    },
    Mistake {
        id: "friction-normal-mass",
        explanation: "the sticking impulse is sized with the normal's k",
        remedy: "Compute k again for the tangent t, with (r × t)²/I",
        formula: OnApproach(|t| {
            t.then_friction(t.j, |friction| (friction.slip_speed / t.k).min(friction.limit))
        }),
    },
    Mistake {
        id: "friction-unclamped",
        explanation: "friction always stops the slip, even beyond μ·j",
        remedy: "Limit the friction impulse to μ·j",
        formula: OnApproach(|t| {
            let unlimited = Friction::new(1e12).ok().filter(|_| t.has_friction());
            let converged = unlimited.and_then(|friction| t.converged(t.j * t.k, friction));
            let mut results = t.then_friction(t.j, |friction| friction.slip_speed / friction.k);
            results.extend(converged.map(|impulse| t.strike(&t.before, impulse)));
            results
        }),
    },
    Mistake {
        id: "friction-overshoot",
        explanation: "friction is always μ·j, even where that reverses the slip",
        remedy: "Use the lesser of μ·j and the impulse that stops the slip",
        formula: OnApproach(|t| t.then_friction(t.j, |friction| friction.limit)),
    },
    Mistake {
        id: "single-pass-friction",
        explanation: "one normal impulse, then one friction impulse, though off-centre each changes what the other needs. Many engines choose this approximation",
        remedy: "For the exact result, repeat both with accumulated impulses until they settle",
        formula: OnApproach(|t| t.then_friction(t.j, FrictionState::coulomb)),
    },
    Mistake {
        id: "bounce-after-friction",
        explanation: "the contact is solved with e = 0, and the bounce is added without friction. Box2D 3 chooses this approximation",
        remedy: "For the exact result, aim at the parting speed −e·u while solving friction",
        formula: OnApproach(|t| {
            let stopped = t.converged(-t.u, t.contact.friction).filter(|_| t.has_friction());
            stopped
                .map(|impulse| t.strike(&t.before, impulse + t.n * (-t.e * t.u / t.k)))
                .into_iter()
                .collect()
        }),
    },
    Mistake {
        id: "pulled-together",
        explanation: "the position correction moves the bodies toward each other",
        remedy: "Move A against the normal and B along it",
        formula: Position(|_, [a, b]| vec![[a, -b]]),
    },
    Mistake {
        id: "whole-overlap-each",
        explanation: "each body is moved by the whole correction",
        remedy: "Give each its share, so that the shares add up to 1",
        formula: Position(|_, _| vec![[-1.0, 1.0]]),
    },
    Mistake {
        id: "wall-moved",
        explanation: "the position correction moves an immovable body",
        remedy: "Share it by inverse mass, so that the other body takes it all",
        formula: Position(|masses, [a, b]| {
            if masses.iter().any(|mass| mass.is_infinite()) {
                vec![[-0.5, 0.5], [-1.0, 1.0], [-b, a]]
            } else {
                vec![]
            }
        }),
    },
];
