//! The text of `resolve`.

use collide::{Body, Vector, length};

use crate::{
    commands::pair::{
        collision::Correction,
        meeting::Meeting,
        outcome::momentum,
        resolution::Resolution,
        text::{closing_speed, delta_v, distances, energy_limit, kinetic_energy, slip},
    },
    output::{PLAIN, Page, Printer, STRONG, without_rounding},
    record::{BODIES, Field, Scenario},
    value::{Part, Quantity as Q},
};

pub fn describe(
    resolution: &Resolution,
    scenario: &Scenario<'_>,
    print: &Printer<'_>,
    page: &mut Page,
) {
    contact(resolution, scenario, print, page);
    page.headings("before", "after");
    bodies(resolution, print, page);
    let outcome = resolution.outcome();
    distances(&outcome, scenario, print, page);
    if outcome.has_mass && print.has_mass_unit {
        momenta(resolution, print, page);
    }
    kinetic_energy(&outcome, print, page);
    // Crash reports have these.
    if !scenario.record.parts_given().is_disjoint(Part::Bearing | Part::Skid) {
        delta_v(&outcome, print, page);
    }
}

fn contact(resolution: &Resolution, scenario: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
    let (collision, impact) = (&resolution.collision, &resolution.impact);
    let contact = &collision.contact;
    if let Meeting::After(time) = collision.meeting
        && time > 0.0
    {
        page.line("First touch", &format!("at time {}", print.number(time, Q::Time)));
    }
    points(resolution, print, page);
    page.line("Closing speed", &closing_speed(impact.closing_speed, print));
    let none = |reason: &str| format!("none: {reason}");
    match collision.meeting {
        Meeting::Never => {
            let bodies = if collision.solid(0).is_some() { "shapes" } else { "balls" };
            let limit = scenario.number(Field::Within).filter(|within| within.is_finite());
            let until =
                limit.map(|within| format!(" up to time {}", print.number(within, Q::Time)));
            page.row([
                ("Impulse", PLAIN),
                (
                    &none(&format!("the {bodies} miss each other{}", until.unwrap_or_default())),
                    STRONG,
                ),
            ])
        }
        _ if !impact.acted => {
            page.row([("Impulse", PLAIN), (&none("the bodies are not approaching"), STRONG)])
        }
        _ if collision.has_mass && print.has_mass_unit => impulse(resolution, print, page),
        _ if contact.friction.get() > 0.0 => page.line("Friction", slip(impact.slip)),
        _ => {}
    }
    energy_limit(resolution, print, page);
    if let Some(force) = resolution.average_force().filter(|_| print.has_mass_unit) {
        page.line("Average force", &print.number(force, Q::Force));
    }
    match (collision.correction, collision.overlap.filter(|overlap| overlap.depth() > 0.0)) {
        (Correction::Baumgarte { .. }, _) => {
            page.line("Bias speed", &print.number(contact.bias_speed, Q::Speed))
        }
        (_, Some(overlap)) => page.line(
            "Correction",
            &print.vector(&(contact.normal.get() * overlap.correction()), Q::Length),
        ),
        _ => {}
    }
}

fn points(resolution: &Resolution, print: &Printer<'_>, page: &mut Page) {
    const PER_LINE: usize = 4;
    let points = resolution.points();
    let mut label = if points.len() == 1 { "Contact point" } else { "Contact points" };
    for line in points.chunks(PER_LINE) {
        let texts: Vec<String> = line.iter().map(|point| print.vector(point, Q::Length)).collect();
        page.line(std::mem::take(&mut label), &texts.join(", "));
    }
}

fn impulse(resolution: &Resolution, print: &Printer<'_>, page: &mut Page) {
    let (contact, impact) = (&resolution.collision.contact, &resolution.impact);
    let along = |size: f64, direction: Vector| {
        let direction = match print.dimension {
            1 => if direction.x < 0.0 { "-x" } else { "+x" }.into(),
            _ if print.uses_compass => print.direction(&direction),
            _ => print.vector(&direction, Q::Ratio),
        };
        format!("{} along {direction}", print.number(size, Q::Impulse))
    };
    let along_normal = along(impact.impulse.abs(), contact.normal.get() * impact.impulse.signum());
    let whole = length(&impact.impulse_vector);
    let along_surface = without_rounding(impact.friction_impulse, whole);
    let on_surface =
        format!("{} on B ({})", print.vector(&along_surface, Q::Impulse), slip(impact.slip));
    // Sticking is one impulse, however it lies to the normal.
    if resolution.collision.geometry.as_ref().is_some_and(|geometry| geometry.is_weld) {
        let direction = impact.impulse_vector.try_normalize(0.0);
        let text =
            direction.map_or(print.number(0.0, Q::Impulse), |direction| along(whole, direction));
        page.row([("Impulse", PLAIN), (&text, STRONG)]);
    } else if contact.stick && along_surface != Vector::zeros() {
        page.row([("Impulse", PLAIN), (&along(whole, impact.impulse_vector / whole), STRONG)]);
        page.line("Along normal", &along_normal);
        page.line("Along surface", &on_surface);
    } else {
        page.row([("Impulse", PLAIN), (&along_normal, STRONG)]);
        if contact.friction.get() > 0.0 {
            page.line("Friction", &on_surface);
        }
    }
}

fn bodies(resolution: &Resolution, print: &Printer<'_>, page: &mut Page) {
    let collision = &resolution.collision;
    let (before, after) = (collision.bodies, resolution.bodies_after());
    let velocity = print
        .velocities(&[before, after].concat().iter().map(|body| body.velocity).collect::<Vec<_>>());
    let mut change = |index: usize, noun: &str, before: String, after: String| {
        page.row([
            (&format!("{} {noun}", BODIES[index].letter()), PLAIN),
            (&before, PLAIN),
            (&after, STRONG),
        ]);
    };
    for index in 0..2 {
        change(
            index,
            "velocity",
            velocity(&before[index].velocity),
            velocity(&after[index].velocity),
        );
    }
    let is_no_plane =
        |index: &usize| collision.solid(*index).is_none_or(|solid| !solid.shape.is_plane());
    for index in (0..2).filter(is_no_plane) {
        if let Some(spin_after) = resolution.spin_after(index) {
            change(
                index,
                "spin",
                print.spin(&before[index].spin, Q::Spin),
                print.spin(&spin_after, Q::Spin),
            );
        }
    }
    for index in (0..2).filter(is_no_plane) {
        if let (Some(before), Some(after)) =
            (collision.positions[index], resolution.position_after(index))
        {
            change(
                index,
                "position",
                print.vector(&before, Q::Length),
                print.vector(&after, Q::Length),
            );
        }
    }
    if let (Some(overlap), Some(after)) =
        (collision.overlap.filter(|overlap| overlap.depth() > 0.0), resolution.penetration_after())
    {
        page.pair(
            "Penetration",
            &print.number(overlap.depth(), Q::Length),
            &print.number(after, Q::Length),
        );
    }
}

fn momenta(resolution: &Resolution, print: &Printer<'_>, page: &mut Page) {
    let (before, after, contact) =
        (&resolution.collision.bodies, &resolution.bodies_after(), &resolution.collision.contact);
    let largest =
        |size: &dyn Fn(&Body) -> f64| before.iter().chain(after).map(size).fold(0.0, f64::max);
    let scale = largest(&|body| length(&body.momentum()));
    let linear =
        |bodies: &[Body; 2]| print.vector(&without_rounding(momentum(bodies), scale), Q::Impulse);
    let remark = if before.iter().any(|body| body.mass.is_infinite()) {
        " (without the immovable body)"
    } else {
        ""
    };
    page.pair(
        "Momentum",
        &linear(before),
        &(linear(after) + if resolution.impact.acted { remark } else { "" }),
    );
    if before.iter().any(|body| !body.inertia.is_infinite()) {
        let scale = scale * (length(&contact.arm_a) + length(&contact.arm_b))
            + largest(&|body| length(&body.inertia.angular_momentum(&body.spin)));
        let angular = |[a, b]: &[Body; 2]| {
            print.spin(&without_rounding(contact.angular_momentum(a, b), scale), Q::AngularMomentum)
        };
        let centre = match resolution.points().len() {
            _ if before.iter().any(Body::is_pivoted) => "pivot",
            0 if resolution.collision.meeting == Meeting::Never
                && resolution.collision.solid(0).is_some() =>
            {
                "middle of the gap"
            }
            0 | 1 => "contact",
            _ => "middle of the points",
        };
        page.pair(
            "Angular momentum",
            &angular(before),
            &format!("{} (about the {centre})", angular(after)),
        );
    }
}
