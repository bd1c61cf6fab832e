//! The working that shapes, several points and a weld add to an impact's.

use collide::{Body, Vector, nalgebra::Rotation3};

use super::impulse::SUBSCRIPTS;
use crate::{
    analysis::{
        SIDES, Side, momentum, reduced_mass,
        setup::{geometry::Geometry, resolution::Resolution, solid::Solid},
    },
    output::{Steps, without_rounding},
    present::phrases::trend,
    value::Quantity as Q,
};

/// The inertia of each body that takes it from its shape.
pub fn inertias(geometry: &Geometry, bodies: &[Body; 2], steps: &mut Steps<'_>) {
    let mut title = Some("Inertia of a uniform body, about its centroid");
    for index in SIDES {
        let body = &bodies[index];
        let symbol = format!("I{}", SUBSCRIPTS[index].0);
        if let Some(Solid { shape, name: Some(name), sizes, .. }) = &geometry.solids[index]
            && let Ok(own) = shape.inertia(body.mass, &Rotation3::identity())
            && !(own.is_infinite() || geometry.has_given_inertia[index])
        {
            if let Some(title) = title.take() {
                steps.step(title);
            }
            let sizes: Vec<String> =
                sizes.iter().map(|size| steps.term(*size, Q::Length)).collect();
            let m = steps.term(body.mass.get(), Q::Mass);
            let is_flat = steps.print.dimension < 3;
            let (formula, numbers) = match (*name, &sizes[..]) {
                ("ball", [r]) if is_flat => ("½·m·r², for a disc".into(), format!("½·{m}·{r}²")),
                ("ball", [r]) => ("⅖·m·r²".into(), format!("⅖·{m}·{r}²")),
                ("box", [w, h]) => ("m·(w² + h²) / 12".into(), format!("{m}·({w}² + {h}²) / 12")),
                ("rod", [l]) if is_flat => ("m·L² / 12".into(), format!("{m}·{l}² / 12")),
                _ => (format!("∫ r² dm over the {name}"), String::new()),
            };
            let result = if is_flat || *name == "ball" {
                steps.number(own.matrix().m33, Q::Inertia)
            } else {
                format!(
                    "{}, about its own x, y and z",
                    steps.vector(&own.matrix().diagonal(), Q::Inertia)
                )
            };
            let lines = [formula, numbers, result];
            steps.derive(
                &symbol,
                &Vec::from_iter(lines.iter().map(String::as_str).filter(|line| !line.is_empty())),
            );
        }
    }
}

pub fn points(resolution: &Resolution, geometry: &Geometry, steps: &mut Steps<'_>) {
    let count = geometry.points.len();
    if geometry.has_given_points && count == 1 || count == 0 {
        return;
    }
    steps.step(if count == 1 { "Contact point" } else { "Contact points" });
    if !geometry.has_given_points && geometry.solids.iter().flatten().any(Solid::is_ball) {
        steps.say("It lies along n from the ball's centre, midway between the two surfaces.");
    } else if !geometry.has_given_points {
        steps.say(
            "Seen along n, each corner or crossing of edges that reaches the other body counts,",
        );
        steps.say("midway between the two surfaces.");
    }
    for (index, point) in geometry.points.iter().enumerate() {
        steps.derive(&format!("c{}", index + 1), &[&steps.vector(point, Q::Length)]);
    }
    if resolution.collision.depth() > 0.0 {
        steps.derive("penetration", &[&steps.number(resolution.collision.depth(), Q::Length)]);
    }
}

/// Each point's speed along the normal, for the bodies before or after.
fn speeds(resolution: &Resolution, geometry: &Geometry, [a, b]: &[Body; 2]) -> Vec<f64> {
    let contact = &resolution.collision.contact;
    let middle = geometry.middle();
    let at_middle = contact.relative_velocity(a, b);
    let scale = resolution.impact.relative_velocity.amax().max(at_middle.amax()) * 1e3;
    let speed = |point: &Vector| {
        let speed =
            (at_middle + (b.spin - a.spin).cross(&(point - middle))).dot(&contact.normal.get());
        without_rounding(Vector::x() * speed, scale).x
    };
    geometry.points.iter().map(speed).collect()
}

pub fn speeds_before(resolution: &Resolution, geometry: &Geometry, steps: &mut Steps<'_>) {
    steps.step("Closing speed at each point");
    steps.derive("un", &["((vb + wb × (c − pb)) − (va + wa × (c − pa))) · n"]);
    for (index, speed) in
        speeds(resolution, geometry, &resolution.collision.bodies).into_iter().enumerate()
    {
        let result = format!("{} ({})", steps.number(speed, Q::Speed), trend(speed));
        steps.derive(&format!("un{}", index + 1), &[&result]);
    }
}

pub fn joint_impulse(resolution: &Resolution, geometry: &Geometry, steps: &mut Steps<'_>) {
    let collision = &resolution.collision;
    let impact = &resolution.impact;
    steps.step("Impulse, at all points together");
    if collision.contact.stick {
        steps.say("Every point is pinned, so at each the two bodies leave with one velocity.");
    } else {
        let e = steps.term(impact.restitution, Q::Ratio);
        steps.say(&format!(
            "Each point can only push. It parts at no less than e = {e} times its approach, and at"
        ));
        steps.say("exactly that if it pushes. The points' shares are not unique, but their total is found.");
        if collision.contact.bias_speed > 0.0 {
            let bias = steps.number(collision.contact.bias_speed, Q::Speed);
            steps.say(&format!("Where the bias speed of {bias} is higher, it is used instead."));
        }
        if collision.contact.friction.get() > 0.0 {
            let mu = steps.term(collision.contact.friction.get(), Q::Ratio);
            steps.say(&format!("Friction at a point is at most μ = {mu} times its push, and opposes the slip that is left."));
        }
    }
    steps.derive("j", &[&steps.number(impact.impulse, Q::Impulse)]);
    if collision.contact.stick || collision.contact.friction.get() > 0.0 {
        steps.derive("jt", &[&steps.vector(&impact.friction_impulse, Q::Impulse)]);
    }
    let moment = steps.spin(&resolution.angular_impulse, Q::AngularMomentum);
    let middle = steps.vector(&geometry.middle(), Q::Length);
    steps.derive("M", &[&format!("{moment}, their moment about the mean of the points, {middle}")]);
    for ((side, _), arm) in
        SUBSCRIPTS.into_iter().zip(collision.arms()).filter(|(_, arm)| *arm != Vector::zeros())
    {
        let from = format!(
            "{}, from the centre of {} to that mean",
            steps.vector(&arm, Q::Length),
            side.to_uppercase()
        );
        steps.derive(&format!("r{side}"), &[&from]);
    }
}

pub fn speeds_after(resolution: &Resolution, geometry: &Geometry, steps: &mut Steps<'_>) {
    steps.step("Parting speed at each point");
    for (index, speed) in
        speeds(resolution, geometry, &resolution.bodies_after()).into_iter().enumerate()
    {
        steps.derive(&format!("un{}′", index + 1), &[&steps.number(speed, Q::Speed)]);
    }
}

pub fn weld(resolution: &Resolution, steps: &mut Steps<'_>) {
    let bodies = &resolution.collision.bodies;
    let after = resolution.bodies_after();
    let [a, b] = bodies;
    steps.step("One body");
    if let Some(wall) =
        Side::find(|side| bodies[side].mass.is_infinite() && bodies[side].inertia.is_infinite())
    {
        return steps.say(&format!(
            "{} is immovable, so the other body takes on its motion.",
            wall.letter()
        ));
    }
    let [arm_a, arm_b] = resolution.collision.arms();
    let offset = arm_a - arm_b;
    let centre = resolution.outcome().centre_velocity();
    let reduced = reduced_mass([a.mass.get(), b.mass.get()]);
    let [ma, mb] = bodies.map(|body| steps.term(body.mass.get(), Q::Mass));
    let m = steps.term(reduced, Q::Mass);
    let d = steps.vector_term(&offset, Q::Length);
    if bodies.iter().all(|body| !body.mass.is_infinite()) {
        let numbers =
            format!("{} / ({ma} + {mb})", steps.vector_term(&momentum(bodies), Q::Impulse));
        steps.derive(
            "vc",
            &["(ma·va + mb·vb) / (ma + mb)", &numbers, &steps.vector(&centre, Q::Speed)],
        );
    } else {
        steps.derive("vc", &[&format!("{}, that of the pivot", steps.vector(&centre, Q::Speed))]);
    }
    if steps.print.dimension == 1 {
        return steps.say("Both leave at this velocity.");
    }
    steps.derive(
        "m",
        &["1 / (1/ma + 1/mb)", &format!("1 / (1/{ma} + 1/{mb})"), &steps.number(reduced, Q::Mass)],
    );
    steps.derive("d", &["pb − pa", &steps.vector(&offset, Q::Length)]);

    steps.step("Spin, from the angular momentum about the common centre");
    let spin = steps.spin(&after[0].spin, Q::Spin);
    if bodies.iter().any(|body| body.inertia.is_infinite()) {
        steps.derive("w′", &[&format!("{spin}, as one body's inertia is infinite")]);
    } else {
        let [own_a, own_b] = bodies.map(|body| body.inertia.angular_momentum(&body.spin));
        let total = own_a + own_b + offset.cross(&(b.velocity - a.velocity)) * reduced;
        let in_units =
            |momentum: Vector| steps.spin_term(&(momentum / steps.unit(Q::AngularMomentum)));
        let total_term = in_units(total);
        let velocity = steps.vector_term(&(b.velocity - a.velocity), Q::Speed);
        let numbers = format!("{} + {} + {m}·{d} × {velocity}", in_units(own_a), in_units(own_b));
        steps.derive(
            "L",
            &["Ia·wa + Ib·wb + m·d × (vb − va)", &numbers, &steps.spin(&total, Q::AngularMomentum)],
        );
        if steps.print.dimension == 3 {
            steps.derive("w′", &["(Ia + Ib + m·(|d|² − d·dᵀ))⁻¹ L", &spin]);
        } else {
            let [ia, ib] = bodies.map(|body| steps.term(body.inertia.matrix().m33, Q::Inertia));
            let numbers = format!(
                "{total_term} / ({ia} + {ib} + {m}·{}²)",
                steps.term(offset.norm(), Q::Length)
            );
            steps.derive("w′", &["L / (Ia + Ib + m·|d|²)", &numbers, &spin]);
        }
    }
    steps.step("New velocities");
    for ((side, sign), body) in SUBSCRIPTS.into_iter().zip(after) {
        let formula = format!("vc {sign} w′ × d·m / m{side}");
        steps.derive(&format!("v{side}′"), &[&formula, &steps.vector(&body.velocity, Q::Speed)]);
    }
}
