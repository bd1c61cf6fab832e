//! The working of an impact by the method that is taught for its kind, where there is one.

use collide::{Body, Vector};

use super::school::{SchoolProblem, Variable};
use crate::{
    analysis::{Side, setup::resolution::Resolution},
    output::Steps,
    value::Quantity as Q,
};

/// Writes nothing, and returns false, if the impact needs the steps of an impulse.
pub fn explain(resolution: &Resolution, steps: &mut Steps<'_>) -> bool {
    let collision = &resolution.collision;
    let contact = &collision.contact;
    let is_plain = resolution.impact.acted
        && contact.friction.get() == 0.0
        && contact.bias_speed == 0.0
        && contact.restitution_threshold == 0.0
        && collision.points().len() <= 1
        && !resolution.has_given_penetration;
    if !is_plain {
        return false;
    }
    let is_central = |side: Side| {
        contact.normal.tangential(&collision.arms()[side]).norm()
            <= 1e-12 * collision.arms()[side].norm()
            && !contact.stick
            || collision.arms()[side] == Vector::zeros()
    };
    match Side::find(|side| collision.bodies[side].is_pivoted()) {
        Some(hinged)
            if resolution.dimension == 2
                && is_central(hinged.other())
                && !collision.bodies[hinged.other()].mass.is_infinite() =>
        {
            about_hinge(resolution, hinged, steps);
            true
        }
        None if is_central(Side::A) && is_central(Side::B) => along_normal(resolution, steps),
        _ => false,
    }
}

fn along_normal(resolution: &Resolution, steps: &mut Steps<'_>) -> bool {
    let contact = &resolution.collision.contact;
    let [a, b] = resolution.collision.bodies;
    let velocities =
        [a.velocity, b.velocity, resolution.impact.a.velocity, resolution.impact.b.velocity];
    let problem = |velocities: [Vector; 4]| SchoolProblem {
        masses: [a.mass.get(), b.mass.get()],
        velocities,
        restitution: (!contact.stick).then_some(resolution.impact.restitution),
        unknown: Variable::VaAfter | Variable::VbAfter,
    };
    let dimension = steps.print.dimension;
    if dimension == 1 || contact.stick {
        let title =
            if contact.stick { "Momentum and sticking" } else { "Momentum and restitution" };
        return problem(velocities).explain(title, steps);
    }
    let normal = resolution.normal();
    let speeds = velocities.map(|velocity| velocity.dot(&normal));
    let in_line = problem(speeds.map(|speed| Vector::x() * speed));
    if !in_line.can_explain(1) {
        return false;
    }
    let collision = &resolution.collision;
    super::common::normal(steps, &contact.normal, collision.normal_source, collision.offset());
    let n = steps.vector_term(&normal, Q::Ratio);
    steps.step("Parts along the normal");
    for (index, name) in ["va", "vb"].into_iter().enumerate() {
        let velocity = steps.vector_term(&velocities[index], Q::Speed);
        steps.say(&format!(
            "{name} · n = {velocity} · {n} = {}",
            steps.number(speeds[index], Q::Speed)
        ));
    }
    steps.print.dimension = 1;
    in_line.explain("Momentum and restitution, for those parts", steps);
    steps.print.dimension = dimension;
    steps.step("New velocities: the surfaces are smooth, so only those parts change");
    for (index, name) in ["va", "vb"].into_iter().enumerate() {
        let [after, before] =
            [speeds[index + 2], speeds[index]].map(|speed| steps.term(speed, Q::Speed));
        let numbers = format!(
            "{} + ({after} − {before})·{n}",
            steps.vector_term(&velocities[index], Q::Speed)
        );
        let result = steps.vector(&velocities[index + 2], Q::Speed);
        steps.derive(
            &format!("{name}′"),
            &[&format!("{name} + (new part − old part)·n"), &numbers, &result],
        );
    }
    true
}

/// The hinge's force has no moment about it, so angular momentum is kept there.
fn about_hinge(resolution: &Resolution, hinged: Side, steps: &mut Steps<'_>) {
    let collision = &resolution.collision;
    let [turning, free]: [Body; 2] = [hinged, hinged.other()].map(|side| collision.bodies[side]);
    let after = resolution.bodies_after();
    let arm = collision.arms()[hinged];
    let inertia = turning.inertia.matrix().m33;
    // A body that sticks moves across the arm, and one that bounces along the normal.
    let sticks = collision.contact.stick;
    let direction = if sticks { Vector::z().cross(&arm).normalize() } else { resolution.normal() };
    let direction = direction * arm.cross(&direction).z.signum();
    let lever = arm.cross(&direction).z;
    let speed = free.velocity.dot(&direction);
    let mass = free.mass.get();
    let total = inertia * turning.spin.z + mass * lever * speed;
    let [i, m, d, v, w] = steps.terms([
        (inertia, Q::Inertia),
        (mass, Q::Mass),
        (lever, Q::Length),
        (speed, Q::Speed),
        (turning.spin.z, Q::Spin),
    ]);
    let [own, other] = [hinged, hinged.other()].map(Side::letter);

    steps.step("Angular momentum about the hinge, whose force has no moment there");
    steps.say(&format!(
        "I = {} is {own}'s inertia about the hinge, and w its spin.",
        steps.number(inertia, Q::Inertia)
    ));
    steps.say(&format!(
        "v = {} is {other}'s speed along {}, on a line d = {} from the hinge.",
        steps.number(speed, Q::Speed),
        steps.vector(&direction, Q::Ratio),
        steps.number(lever, Q::Length)
    ));
    steps.say("(1) I·w + m·d·v = I·w′ + m·d·v′");
    steps.derive(
        "L",
        &[
            "I·w + m·d·v",
            &format!("{i}·{w} + {m}·{d}·{v}"),
            &steps.number(total, Q::AngularMomentum),
        ],
    );
    let total = steps.term(total, Q::AngularMomentum);
    let spin = steps.spin(&after[hinged].spin, Q::Spin);
    let new_speed = steps.number(after[hinged.other()].velocity.dot(&direction), Q::Speed);
    if sticks {
        steps.step("Sticking");
        steps.say("(2) v′ = d·w′. Put (2) into (1):");
        steps.derive("w′", &["L / (I + m·d²)", &format!("{total} / ({i} + {m}·{d}²)"), &spin]);
        steps.derive("v′", &[&format!("d·w′ = {new_speed}")]);
    } else {
        let parting = resolution.impact.restitution * (speed - lever * turning.spin.z);
        steps.step("Restitution");
        steps.say(&format!(
            "(2) d·w′ − v′ = e·(v − d·w) = {} = s. Put (2) into (1):",
            steps.number(parting, Q::Speed)
        ));
        let s = steps.term(parting, Q::Speed);
        steps.derive(
            "w′",
            &[
                "(L + m·d·s) / (I + m·d²)",
                &format!("({total} + {m}·{d}·{s}) / ({i} + {m}·{d}²)"),
                &spin,
            ],
        );
        steps.derive("v′", &[&format!("d·w′ − s = {new_speed}")]);
    }
}
